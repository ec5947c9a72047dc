//go:build cgo

package main

import (
	"image"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
)

const (
	spritesWidth, spritesHeight = 320, 240
	spritesToATexture           = 50 // on average
)

type sprite struct {
	corner  mgl32.Vec3
	size    float32
	color   d3d9.Color
	quad    quad
	texture int
}

// sprites measures the cost of a draw: small blended quads, in runs that share a texture.
type sprites struct {
	list     []sprite
	pictures []*image.NRGBA
}

func newSprites(count int) sprites {
	s := sprites{list: make([]sprite, count), pictures: patterns(8, 16)}
	random := rand.New(rand.NewPCG(1, 1))
	texture := 0
	// Eighths of a pixel that are odd keep every edge off the pixels' centres.
	place := func(limit int) float32 { return float32(2*random.IntN(4*limit)+1) / 8 }
	for i := range s.list {
		if random.IntN(spritesToATexture) == 0 {
			texture = (texture + 1) % len(s.pictures)
		}
		size := float32(2 + random.IntN(4))
		color := d3d9.Color(random.Uint32() | 0x80808080) // bright, and at least half opaque
		x, y := place(spritesWidth), place(spritesHeight)
		s.list[i] = sprite{
			corner:  mgl32.Vec3{x, y, 0},
			size:    size,
			color:   color,
			quad:    newQuad(x, y, size, size, 1, color),
			texture: texture,
		}
	}
	return s
}

func (s sprites) scene() scene {
	return scene{width: spritesWidth, height: spritesHeight, build: s.build, byHand: s.byHand}
}

func (s sprites) build(st *stage) func() {
	textures := st.textures(s.pictures, 1)
	st.filter(0, d3d9.TEXF_NONE)
	st.blend()
	st.SetTextureStageState(0, d3d9.TSS_ALPHAOP, d3d9.TOP_MODULATE)
	st.SetFVF(screenFVF)
	return func() {
		for i := range s.list {
			st.SetTexture(0, textures[s.list[i].texture])
			st.drawQuad(&s.list[i].quad)
		}
	}
}

// batched draws the same picture through a d3dx.Sprite, which also has to work out the vertices.
func (s sprites) batched() scene {
	return scene{width: spritesWidth, height: spritesHeight, build: s.buildBatch, goOnly: true}
}

func (s sprites) buildBatch(st *stage) func() {
	textures := st.textures(s.pictures, 1)
	batch, err := d3dx.CreateSprite(st.dev)
	st.note(err)
	st.SetRenderState(d3d9.RS_ZENABLE, d3d9.ZB_FALSE)
	return func() {
		st.note(batch.Begin(d3dx.SPRITE_ALPHABLEND))
		st.SetSamplerState(0, d3d9.SAMP_ADDRESSU, d3d9.TADDRESS_WRAP)
		st.SetSamplerState(0, d3d9.SAMP_ADDRESSV, d3d9.TADDRESS_WRAP)
		for i := range s.list {
			sp := &s.list[i]
			batch.DrawStretched(textures[sp.texture], nil, sp.corner, mgl32.Vec2{sp.size, sp.size}, sp.color)
		}
		st.note(batch.End())
	}
}
