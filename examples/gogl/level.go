//go:build cgo

package main

import (
	"errors"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl32"
)

// level is the part of the game that is plain OpenGL. It sets its GL state once, and counts on
// finding it so after the device has drawn.
type level struct{ camera, middle, size, color int32 }

// pillars has the x of each.
var pillars = [...]float32{-2.6, 0, 2.6}

// The shaders draw a box with no vertex buffer: bit i of each mask is a coordinate of corner i of
// a triangle strip.
const (
	vertexShader = `#version 330 core
uniform mat4 camera;
uniform vec3 middle, size;
out vec3 place;
void main() {
    place = middle + size * (vec3(ivec3(0x287a, 0x02af, 0x31e3) >> gl_VertexID & 1) - 0.5);
    gl_Position = camera * vec4(place, 1.0);
}`
	fragmentShader = `#version 330 core
uniform vec4 color;
in vec3 place;
out vec4 result;
void main() {
    vec3 normal = normalize(cross(dFdx(place), dFdy(place)));
    result = vec4(color.rgb * (0.55 + 0.45 * dot(normal, normalize(vec3(2, 4, 3)))), color.a);
}`
	boxCorners = 14
)

func newLevel() (*level, error) {
	program := gl.CreateProgram()
	for kind, source := range map[uint32]string{gl.VERTEX_SHADER: vertexShader, gl.FRAGMENT_SHADER: fragmentShader} {
		shader := gl.CreateShader(kind)
		text, free := gl.Strs(source + "\x00")
		gl.ShaderSource(shader, 1, text, nil)
		free()
		gl.CompileShader(shader)
		gl.AttachShader(program, shader)
	}
	gl.LinkProgram(program)
	var linked int32
	if gl.GetProgramiv(program, gl.LINK_STATUS, &linked); linked != gl.TRUE {
		return nil, errors.New("the level's shaders did not compile")
	}
	var vertexArray uint32
	gl.GenVertexArrays(1, &vertexArray)
	gl.BindVertexArray(vertexArray)
	gl.UseProgram(program)
	gl.ClearColor(0.09, 0.11, 0.18, 1)
	gl.Enable(gl.DEPTH_TEST)
	gl.Enable(gl.CULL_FACE)
	gl.Enable(gl.BLEND)
	gl.BlendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA)
	uniform := func(name string) int32 { return gl.GetUniformLocation(program, gl.Str(name+"\x00")) }
	return &level{uniform("camera"), uniform("middle"), uniform("size"), uniform("color")}, nil
}

func (l *level) drawSolids(camera mgl32.Mat4) {
	gl.Clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT)
	gl.UniformMatrix4fv(l.camera, 1, false, &camera[0])
	l.drawBox(mgl32.Vec3{0, -0.1, 0}, mgl32.Vec3{8, 0.2, 4}, mgl32.Vec4{0.35, 0.4, 0.5, 1})
	for _, x := range pillars {
		l.drawBox(mgl32.Vec3{x, 1.5, 0}, mgl32.Vec3{0.6, 3, 0.6}, mgl32.Vec4{0.8, 0.82, 0.88, 1})
	}
}

// drawGlass draws a pane through the pillars and the rings.
func (l *level) drawGlass() {
	l.drawBox(mgl32.Vec3{0, 1.2, 0}, mgl32.Vec3{7.6, 2.4, 0.04}, mgl32.Vec4{0.1, 0.7, 1, 0.45})
}

func (l *level) drawBox(middle, size mgl32.Vec3, color mgl32.Vec4) {
	gl.Uniform3f(l.middle, middle[0], middle[1], middle[2])
	gl.Uniform3f(l.size, size[0], size[1], size[2])
	gl.Uniform4f(l.color, color[0], color[1], color[2], color[3])
	gl.DrawArrays(gl.TRIANGLE_STRIP, 0, boxCorners)
}
