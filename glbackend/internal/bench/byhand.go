package main

import (
	"image"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
)

// A workload can also be drawn as a go-gl programmer would draw it: with a program made for the
// job, one GL draw for each thing, and no call that changes nothing.
type workload interface {
	scene() scene
	byHand(*canvas) (draw func())
}

const modulateShader = `
uniform sampler2D picture;
in vec4 tint;
in vec2 uv;
out vec4 color;
void main() { color = texture(picture, uv) * tint; }`

const spriteShader = `
uniform vec2 size;
layout(location = 0) in vec2 position;
layout(location = 1) in vec4 color;
layout(location = 2) in vec2 texcoord;
out vec4 tint;
out vec2 uv;
void main() {
	gl_Position = vec4((position + 0.5) / size * 2.0 - 1.0, 0.0, 1.0);
	tint = color.bgra;
	uv = texcoord;
}`

// byHand gathers the frame's vertices and streams them in one upload, which is far quicker than
// an upload for each sprite.
func (s sprites) byHand(c *canvas) func() {
	uniform := c.useProgram(spriteShader, modulateShader)
	gl.Uniform2f(uniform("size"), spritesWidth, spritesHeight)
	textures := glTextures(s.pictures)
	gl.BindVertexArray(generate(gl.GenVertexArrays))
	gl.BindBuffer(gl.ARRAY_BUFFER, generate(gl.GenBuffers))
	attribute(0, 2, gl.FLOAT, screenStride, 0)
	attribute(1, 4, gl.UNSIGNED_BYTE, screenStride, 16)
	attribute(2, 2, gl.FLOAT, screenStride, 20)
	gl.Enable(gl.BLEND)
	gl.BlendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA)

	quads, bound := make([]quad, len(s.list)), -1
	return func() {
		for i := range s.list {
			quads[i] = s.list[i].quad
		}
		fillBuffer(gl.ARRAY_BUFFER, d3d9.Bytes(quads), gl.STREAM_DRAW)
		for i := range s.list {
			if texture := s.list[i].texture; texture != bound {
				gl.BindTexture(gl.TEXTURE_2D, textures[texture])
				bound = texture
			}
			gl.DrawArrays(gl.TRIANGLE_STRIP, int32(4*i), 4)
			c.stats.GLDraws++
		}
	}
}

const objectShader = `
uniform mat4 world, camera;
uniform vec4 material;
uniform vec3 sun;
uniform float ambient;
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 texcoord;
out vec4 tint;
out vec2 uv;
void main() {
	gl_Position = camera * (world * vec4(position, 1.0));
	float light = ambient + max(-dot(mat3(world) * normal, sun), 0.0);
	tint = vec4(min(material.rgb * light, 1.0), material.a);
	uv = texcoord;
}`

// byHand keeps each mesh in a static vertex array, and sets two uniforms for each object.
func (o objects) byHand(c *canvas) func() {
	uniform := c.useProgram(objectShader, modulateShader)
	view, projection := facing(objectColumns, objectRows)
	// Direct3D's pixel centres, top row first, and depth from -1.
	toGL := mgl32.Translate3D(1./objectsWidth, 1./objectsHeight, -1).Mul4(mgl32.Scale3D(1, -1, 2))
	camera := d3dx.Multiply(view, projection, toGL)
	gl.UniformMatrix4fv(uniform("camera"), 1, false, &camera[0])
	gl.Uniform3f(uniform("sun"), sunDirection.X(), sunDirection.Y(), sunDirection.Z())
	gl.Uniform1f(uniform("ambient"), ambientLevel/255.)
	world, material := uniform("world"), uniform("material")

	textures, arrays, stride := glTextures(o.pictures), make([]uint32, len(o.meshes)), int32(d3dx.ShapeFVF.Size())
	for i, m := range o.meshes {
		arrays[i] = generate(gl.GenVertexArrays)
		gl.BindVertexArray(arrays[i])
		gl.BindBuffer(gl.ARRAY_BUFFER, generate(gl.GenBuffers))
		gl.BindBuffer(gl.ELEMENT_ARRAY_BUFFER, generate(gl.GenBuffers))
		fillBuffer(gl.ARRAY_BUFFER, d3d9.Bytes(m.vertices), gl.STATIC_DRAW)
		fillBuffer(gl.ELEMENT_ARRAY_BUFFER, d3d9.Bytes(m.indices), gl.STATIC_DRAW)
		attribute(0, 3, gl.FLOAT, stride, 0)
		attribute(1, 3, gl.FLOAT, stride, 12)
		attribute(2, 2, gl.FLOAT, stride, 24)
	}
	gl.Enable(gl.CULL_FACE)
	gl.Enable(gl.DEPTH_TEST)
	gl.DepthFunc(gl.LEQUAL)

	boundMesh, boundTexture := -1, -1
	return func() {
		for i := range o.list {
			it := &o.list[i]
			if it.mesh != boundMesh {
				gl.BindVertexArray(arrays[it.mesh])
				boundMesh = it.mesh
			}
			if it.texture != boundTexture {
				gl.BindTexture(gl.TEXTURE_2D, textures[it.texture])
				boundTexture = it.texture
			}
			gl.UniformMatrix4fv(world, 1, false, &it.world[0])
			gl.Uniform4fv(material, 1, &it.material.Diffuse.R)
			gl.DrawElementsWithOffset(gl.TRIANGLES, int32(len(o.meshes[it.mesh].indices)), gl.UNSIGNED_SHORT, 0)
			c.stats.GLDraws++
		}
	}
}

func attribute(location uint32, size int32, kind uint32, stride int32, offset uintptr) {
	gl.EnableVertexAttribArray(location)
	gl.VertexAttribPointerWithOffset(location, size, kind, kind != gl.FLOAT, stride, offset)
}

func fillBuffer(target uint32, data []byte, usage uint32) {
	gl.BufferData(target, len(data), gl.Ptr(&data[0]), usage)
}

func glTextures(pictures []*image.NRGBA) []uint32 {
	names := make([]uint32, len(pictures))
	for i, m := range pictures {
		names[i] = generate(gl.GenTextures)
		gl.BindTexture(gl.TEXTURE_2D, names[i])
		gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, int32(m.Rect.Dx()), int32(m.Rect.Dy()), 0, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(m.Pix))
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR)
	}
	return names
}
