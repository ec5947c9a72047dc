package main

import (
	"image"
	"math/rand/v2"

	"github.com/cascade9/cascade9/d3d9"
)

const spritesWidth, spritesHeight = 320, 240

type sprite struct {
	quad    quad
	texture int
}

// sprites measures the cost of a draw: small blended quads, in runs of about 50 to a texture.
type sprites struct {
	list     []sprite
	pictures []*image.NRGBA
}

func newSprites(count int) sprites {
	s := sprites{list: make([]sprite, count), pictures: patterns(8, 16)}
	random, texture := rand.New(rand.NewPCG(1, 1)), 0
	// Eighths of a pixel that are odd keep every edge off the pixels' centres.
	place := func(limit int) float32 { return float32(2*random.IntN(4*limit)+1) / 8 }
	for i := range s.list {
		if random.IntN(50) == 0 {
			texture = (texture + 1) % len(s.pictures)
		}
		size, color := float32(2+random.IntN(4)), d3d9.Color(random.Uint32()|0x80808080)
		s.list[i] = sprite{newQuad(place(spritesWidth), place(spritesHeight), size, size, 1, color), texture}
	}
	return s
}

func (s sprites) scene() scene {
	return scene{"sprites", spritesWidth, spritesHeight, func(st *stage) func() {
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
	}}
}
