//go:build cgo

package main

import (
	"slices"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl32"
)

const bumpVertexGLSL = `
uniform vec4 matrices[7];
layout(location = 0) in vec4 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 texcoord;
layout(location = 3) in vec3 tangent;
out vec2 uv;
out vec3 place;
out mat3 surface;
void main() {
	mat3x4 world = mat3x4(matrices[4], matrices[5], matrices[6]);
	gl_Position = position * mat4(matrices[0], matrices[1], matrices[2], matrices[3]);
	uv = texcoord;
	place = position * world;
	vec3 t = tangent * mat3(world), n = normal * mat3(world);
	surface = mat3(t, cross(n, t), n);
}`

const bumpFragmentGLSL = `
uniform sampler2D paint, normals;
uniform vec4 material[2], lighting[6];
in vec2 uv;
in vec3 place;
in mat3 surface;
out vec4 color;
float facing(vec3 a, vec3 b) { return clamp(dot(a, b), 0.0, 1.0); }
void main() {
	vec3 normal = normalize(surface * (texture(normals, uv).xyz * 2.0 - 1.0));
	vec3 mirrored = reflect(normalize(place - lighting[0].xyz), normal);
	vec3 toSun = lighting[1].xyz, toLamp = lighting[3].xyz - place;
	float fading = 1.0 / (1.0 + lighting[3].w * dot(toLamp, toLamp));
	toLamp = normalize(toLamp);
	vec3 sun = lighting[2].rgb * facing(normal, toSun);
	vec3 lamp = lighting[4].rgb * (facing(normal, toLamp) * fading);
	float power = material[1].w;
	vec3 highlights = sun * pow(facing(mirrored, toSun), power) + lamp * pow(facing(mirrored, toLamp), power);
	color = texture(paint, uv) * material[0];
	color.rgb = color.rgb * (lighting[5].rgb + sun + lamp) + highlights * material[1].rgb;
}`

// byHand keeps each mesh in a static vertex array, sets two uniforms for each object, and binds only what changes.
func (p perPixel) byHand(c *canvas) func() {
	uniform := c.useProgram(bumpVertexGLSL, bumpFragmentGLSL)
	gl.Uniform4fv(uniform("lighting"), int32(len(p.lighting)), &p.lighting[0][0])
	gl.Uniform1i(uniform("normals"), 1)
	matrices := uniform("matrices")
	material := uniform("material")

	paints := c.mipmappedTextures(p.paints)
	normals := c.mipmappedTextures(p.normals)
	arrays := make([]uint32, len(p.meshes))
	for i, m := range p.meshes {
		arrays[i] = m.vertexArray(3, 3, 2, 3)
	}
	gl.Enable(gl.CULL_FACE)
	gl.Enable(gl.DEPTH_TEST)
	gl.DepthFunc(gl.LEQUAL)

	list := slices.Clone(p.list)
	for i := range list {
		rows := list[i].matrices
		toScreen := c.fromDirect3D().Mul4(mgl32.Mat4FromRows(rows[0], rows[1], rows[2], rows[3]))
		list[i].matrices = append(registers(toScreen), rows[4:]...)
	}

	var bound bindings
	return func() {
		for i := range list {
			it := &list[i]
			bound.setArray(arrays[it.mesh])
			bound.setTexture(0, paints[it.paint])
			bound.setTexture(1, normals[it.normals])
			gl.Uniform4fv(matrices, int32(len(it.matrices)), &it.matrices[0][0])
			gl.Uniform4fv(material, int32(len(it.material)), &it.material[0][0])
			gl.DrawElementsWithOffset(gl.TRIANGLES, int32(len(p.meshes[it.mesh].indices)), gl.UNSIGNED_SHORT, 0)
			c.stats.GLDraws++
		}
	}
}
