//go:build cgo

package main

import (
	"image"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
)

func (st *stage) textures(pictures []*image.NRGBA, levels int) []*d3d9.Texture {
	options := &d3dx.TextureOptions{MipLevels: levels, Format: d3d9.FMT_A8R8G8B8}
	textures := make([]*d3d9.Texture, len(pictures))
	for i, picture := range pictures {
		texture, err := d3dx.CreateTextureFromImage(st.dev, picture, options)
		st.note(err)
		if st.script != nil && err == nil {
			st.note(st.script.defineTexture(texture, picture.Rect.Dx()))
		}
		textures[i] = texture
	}
	return textures
}

// readLevels returns the texels of each level of a square texture, as BGRA.
func readLevels(texture *d3d9.Texture, size int) ([][]byte, error) {
	const texelBytes = 4
	levels := make([][]byte, texture.GetLevelCount())
	for level := range levels {
		locked, err := texture.LockRect(level, nil, d3d9.LOCK_READONLY)
		if err != nil {
			return nil, err
		}
		side := size >> level
		for y := range side {
			row := locked.Bits[y*locked.Pitch:]
			levels[level] = append(levels[level], row[:side*texelBytes]...)
		}
		if err := texture.UnlockRect(level); err != nil {
			return nil, err
		}
	}
	return levels, nil
}

// A target is something to draw on. The back buffer has no texture.
type target struct {
	texture       *d3d9.Texture
	surface       *d3d9.Surface
	width, height int
}

const floatFormat = d3d9.FMT_A16B16G16R16F

func (st *stage) floatTarget(width, height int) target {
	texture, err := st.dev.CreateTexture(width, height, 1, d3d9.USAGE_RENDERTARGET, floatFormat, d3d9.POOL_DEFAULT)
	if err != nil {
		return target{}
	}
	surface, _ := texture.GetSurfaceLevel(0)
	t := target{texture, surface, width, height}
	if st.script != nil {
		st.script.defineFloatTarget(t)
	}
	return t
}

// buffers is a mesh on a device.
type buffers struct {
	vertices                       *d3d9.VertexBuffer
	indices                        *d3d9.IndexBuffer
	stride, vertexCount, triangles int
}

func (m mesh[V]) upload(st *stage) buffers {
	b := buffers{stride: m.stride(), vertexCount: len(m.vertices), triangles: len(m.indices) / 3}
	vertices := d3d9.Bytes(m.vertices)
	indices := d3d9.Bytes(m.indices)
	b.vertices, _ = st.dev.CreateVertexBuffer(len(vertices), d3d9.USAGE_WRITEONLY, 0, d3d9.POOL_MANAGED)
	b.indices, _ = st.dev.CreateIndexBuffer(len(indices), d3d9.USAGE_WRITEONLY, d3d9.FMT_INDEX16, d3d9.POOL_MANAGED)
	if st.err != nil {
		return b
	}
	b.vertices.Write(0, vertices)
	b.indices.Write(0, indices)
	if st.script != nil {
		st.script.defineBuffers(b, vertices, m.indices)
	}
	return b
}

func (st *stage) declaration(elements []d3d9.VertexElement) *d3d9.VertexDeclaration {
	declaration, _ := st.dev.CreateVertexDeclaration(elements)
	if st.script != nil {
		st.script.defineDeclaration(declaration, elements)
	}
	return declaration
}

func (st *stage) assemble(source string) []uint32 {
	tokens, err := d3dx.AssembleShader(source)
	st.note(err)
	return tokens
}

func (st *stage) vertexShader(source string) *d3d9.VertexShader {
	shader, _ := st.dev.CreateVertexShader(st.assemble(source))
	if st.script != nil {
		st.script.defineShader(shader, "CreateVertexShader", source)
	}
	return shader
}

func (st *stage) pixelShader(source string) *d3d9.PixelShader {
	shader, _ := st.dev.CreatePixelShader(st.assemble(source))
	if st.script != nil {
		st.script.defineShader(shader, "CreatePixelShader", source)
	}
	return shader
}
