//go:build cgo

package main

import (
	"image"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
	"github.com/cascade9/cascade9/d3d9/ref"
)

// modulateGLSL is the fragment shader of the default cascade.
const modulateGLSL = `
uniform sampler2D picture;
in vec4 tint;
in vec2 uv;
out vec4 color;
void main() { color = texture(picture, uv) * tint; }`

// bindings remembers what is bound, so that nothing is bound twice.
type bindings struct {
	array    uint32
	unit     uint32
	textures [2]uint32
}

func (b *bindings) setArray(name uint32) {
	if name != b.array {
		gl.BindVertexArray(name)
		b.array = name
	}
}

func (b *bindings) setTexture(unit, name uint32) {
	if name == b.textures[unit] {
		return
	}
	if unit != b.unit {
		gl.ActiveTexture(gl.TEXTURE0 + unit)
		b.unit = unit
	}
	gl.BindTexture(gl.TEXTURE_2D, name)
	b.textures[unit] = name
}

// vertexArray puts a mesh in static buffers. Its vertices are attributes of so many floats each.
func (m mesh[V]) vertexArray(sizes ...int32) uint32 {
	const floatBytes = 4
	array := generate(gl.GenVertexArrays)
	gl.BindVertexArray(array)
	gl.BindBuffer(gl.ARRAY_BUFFER, generate(gl.GenBuffers))
	gl.BindBuffer(gl.ELEMENT_ARRAY_BUFFER, generate(gl.GenBuffers))
	fillBuffer(gl.ARRAY_BUFFER, d3d9.Bytes(m.vertices), gl.STATIC_DRAW)
	fillBuffer(gl.ELEMENT_ARRAY_BUFFER, d3d9.Bytes(m.indices), gl.STATIC_DRAW)
	var offset uintptr
	for location, size := range sizes {
		attribute(uint32(location), size, gl.FLOAT, int32(m.stride()), offset)
		offset += uintptr(size) * floatBytes
	}
	return array
}

func attribute(location uint32, size int32, kind uint32, stride int32, offset uintptr) {
	normalized := kind != gl.FLOAT
	gl.EnableVertexAttribArray(location)
	gl.VertexAttribPointerWithOffset(location, size, kind, normalized, stride, offset)
}

func fillBuffer(target uint32, data []byte, usage uint32) {
	gl.BufferData(target, len(data), gl.Ptr(&data[0]), usage)
}

func glTextures(pictures []*image.NRGBA) []uint32 {
	names := make([]uint32, len(pictures))
	for i, m := range pictures {
		names[i] = generate(gl.GenTextures)
		width, height := int32(m.Rect.Dx()), int32(m.Rect.Dy())
		gl.BindTexture(gl.TEXTURE_2D, names[i])
		gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(m.Pix))
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR)
	}
	return names
}

// mipmappedTextures uploads the levels that d3dx makes. A driver's own round differently, and a highlight
// magnifies that in a normal map.
func (c *canvas) mipmappedTextures(pictures []*image.NRGBA) []uint32 {
	names := make([]uint32, len(pictures))
	st, err := scene{width: 1, height: 1}.open(ref.Renderer())
	if err != nil {
		c.note(err)
		return names
	}
	defer st.dev.Close()
	textures := st.textures(pictures, d3dx.FullMipChain)
	if st.err != nil {
		c.note(st.err)
		return names
	}
	for i, texture := range textures {
		size := pictures[i].Rect.Dx()
		levels, err := readLevels(texture, size)
		c.note(err)
		names[i] = generate(gl.GenTextures)
		gl.BindTexture(gl.TEXTURE_2D, names[i])
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR)
		for level, texels := range levels {
			side := int32(size >> level)
			gl.TexImage2D(gl.TEXTURE_2D, int32(level), gl.RGBA8, side, side, 0, gl.BGRA, gl.UNSIGNED_BYTE, gl.Ptr(texels))
		}
	}
	return names
}
