//go:build cgo

package main

import (
	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/cascade9/cascade9/d3d9"
)

const spriteGLSL = `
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
	uniform := c.useProgram(spriteGLSL, modulateGLSL)
	gl.Uniform2f(uniform("size"), spritesWidth, spritesHeight)
	textures := glTextures(s.pictures)
	gl.BindVertexArray(generate(gl.GenVertexArrays))
	gl.BindBuffer(gl.ARRAY_BUFFER, generate(gl.GenBuffers))
	attribute(0, 2, gl.FLOAT, screenStride, 0)
	attribute(1, 4, gl.UNSIGNED_BYTE, screenStride, 16)
	attribute(2, 2, gl.FLOAT, screenStride, 20)
	gl.Enable(gl.BLEND)
	gl.BlendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA)

	quads := make([]quad, len(s.list))
	var bound bindings
	return func() {
		for i := range s.list {
			quads[i] = s.list[i].quad
		}
		fillBuffer(gl.ARRAY_BUFFER, d3d9.Bytes(quads), gl.STREAM_DRAW)
		for i := range s.list {
			bound.setTexture(0, textures[s.list[i].texture])
			gl.DrawArrays(gl.TRIANGLE_STRIP, int32(4*i), 4)
			c.stats.GLDraws++
		}
	}
}
