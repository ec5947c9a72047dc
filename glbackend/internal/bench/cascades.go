//go:build cgo

package main

import (
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
)

// mixers each read both of their arguments, so no stage that uses one can be simplified away.
var mixers = [...]d3d9.TextureOp{
	d3d9.TOP_MODULATE, d3d9.TOP_ADDSIGNED, d3d9.TOP_BLENDTEXTUREALPHA, d3d9.TOP_MODULATE2X,
	d3d9.TOP_BLENDFACTORALPHA, d3d9.TOP_ADDSMOOTH, d3d9.TOP_BLENDDIFFUSEALPHA, d3d9.TOP_BLENDCURRENTALPHA,
}

// mix passes on its texture's alpha, or else the last two mixers would be the same.
func (st *stage) mix(stage int, op d3d9.TextureOp) {
	st.SetTextureStageState(stage, d3d9.TSS_COLOROP, op)
	st.SetTextureStageState(stage, d3d9.TSS_COLORARG1, d3d9.TA_TEXTURE)
	st.SetTextureStageState(stage, d3d9.TSS_COLORARG2, d3d9.TA_CURRENT)
	st.SetTextureStageState(stage, d3d9.TSS_ALPHAOP, d3d9.TOP_SELECTARG1)
	st.SetTextureStageState(stage, d3d9.TSS_ALPHAARG1, d3d9.TA_TEXTURE)
	st.SetTextureStageState(stage, d3d9.TSS_ALPHAARG2, d3d9.TA_CURRENT)
	st.SetTextureStageState(stage, d3d9.TSS_TEXCOORDINDEX, d3d9.DWORD(0))
}

const tileStages = 3

// A cascade is one way to texture a tile.
type cascade struct {
	ops      [tileStages]d3d9.TextureOp
	textures [tileStages]*d3d9.Texture
	factor   d3d9.Value // converted beforehand, so that a frame allocates nothing
}

// newCascade returns the n'th of 512. The digits of n in base 8 choose the operations.
func newCascade(n int, textures []*d3d9.Texture) cascade {
	c := cascade{factor: d3d9.ARGB(uint8(64+n%128), 255, 255, 255)}
	digits := n
	for stage := tileStages - 1; stage >= 0; stage-- {
		c.ops[stage] = mixers[digits%len(mixers)]
		c.textures[stage] = textures[(n+stage)%len(textures)]
		digits /= len(mixers)
	}
	return c
}

// set sets every state that the cascade depends on, as an engine that tracks no state does.
func (c *cascade) set(st *stage) {
	st.SetFVF(screenFVF)
	st.SetRenderState(d3d9.RS_ZENABLE, d3d9.ZB_FALSE)
	st.SetRenderState(d3d9.RS_CULLMODE, d3d9.CULL_NONE)
	st.SetRenderStateBool(d3d9.RS_LIGHTING, false)
	st.SetRenderStateBool(d3d9.RS_FOGENABLE, false)
	st.SetRenderStateBool(d3d9.RS_ALPHATESTENABLE, false)
	st.SetRenderStateBool(d3d9.RS_ALPHABLENDENABLE, false)
	st.SetRenderState(d3d9.RS_TEXTUREFACTOR, c.factor)
	for stage := range tileStages {
		st.mix(stage, c.ops[stage])
		st.SetTexture(stage, c.textures[stage])
		st.filter(stage, d3d9.TEXF_NONE)
		st.SetSamplerState(stage, d3d9.SAMP_ADDRESSU, d3d9.TADDRESS_WRAP)
	}
	st.SetTextureStageState(tileStages, d3d9.TSS_COLOROP, d3d9.TOP_DISABLE)
}

// tiles draws squares of 4 pixels, each with the next of so many cascades.
func tiles(columns, rows, cascadeCount int) scene {
	const side = 4
	return scene{width: side * columns, height: side * rows, build: func(st *stage) func() {
		textures := st.textures(patterns(5, 16), 1)
		cascades := make([]cascade, cascadeCount)
		for n := range cascades {
			cascades[n] = newCascade(n, textures)
		}
		quads := make([]quad, columns*rows)
		for i := range quads {
			quads[i] = newQuad(float32(i%columns*side), float32(i/columns*side), side, side, 1, 0xa0e0d0c0)
		}
		return func() {
			for i := range quads {
				cascades[i%len(cascades)].set(st)
				st.drawQuad(&quads[i])
			}
		}
	}}
}

// fill8 measures fill rate: four blended layers, each through eight stages with a mipmapped texture.
func fill8(width, height int) scene {
	return scene{width: width, height: height, build: func(st *stage) func() {
		for stage, texture := range st.textures(patterns(len(mixers), 256), d3dx.FullMipChain) {
			st.mix(stage, mixers[stage])
			st.SetTexture(stage, texture)
			st.filter(stage, d3d9.TEXF_LINEAR)
		}
		st.SetRenderState(d3d9.RS_TEXTUREFACTOR, d3d9.Color(0x60ffffff))
		st.blend()
		st.SetFVF(screenFVF)
		var layers [4]quad
		for i := range layers {
			layers[i] = newQuad(0, 0, float32(width), float32(height), float32(2+2*i), 0x70ffffff)
		}
		return func() {
			for i := range layers {
				st.drawQuad(&layers[i])
			}
		}
	}}
}
