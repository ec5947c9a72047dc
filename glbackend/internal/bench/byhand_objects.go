//go:build cgo

package main

import (
	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/cascade9/cascade9/d3d9/d3dx"
)

const objectGLSL = `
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
	uniform := c.useProgram(objectGLSL, modulateGLSL)
	view, projection := facing(objectColumns, objectRows)
	camera := d3dx.Multiply(view, projection, c.fromDirect3D())
	gl.UniformMatrix4fv(uniform("camera"), 1, false, &camera[0])
	gl.Uniform3f(uniform("sun"), sunDirection.X(), sunDirection.Y(), sunDirection.Z())
	gl.Uniform1f(uniform("ambient"), ambientLevel/255.)
	world := uniform("world")
	material := uniform("material")

	textures := glTextures(o.pictures)
	arrays := make([]uint32, len(o.meshes))
	for i, m := range o.meshes {
		arrays[i] = m.vertexArray(3, 3, 2)
	}
	gl.Enable(gl.CULL_FACE)
	gl.Enable(gl.DEPTH_TEST)
	gl.DepthFunc(gl.LEQUAL)

	var bound bindings
	return func() {
		for i := range o.list {
			it := &o.list[i]
			bound.setArray(arrays[it.mesh])
			bound.setTexture(0, textures[it.texture])
			gl.UniformMatrix4fv(world, 1, false, &it.world[0])
			gl.Uniform4fv(material, 1, &it.material.Diffuse.R)
			gl.DrawElementsWithOffset(gl.TRIANGLES, int32(len(o.meshes[it.mesh].indices)), gl.UNSIGNED_SHORT, 0)
			c.stats.GLDraws++
		}
	}
}
