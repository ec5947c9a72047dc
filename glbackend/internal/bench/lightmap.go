//go:build cgo

package main

import (
	"image"
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
)

type wallVertex struct {
	position    mgl32.Vec3
	base, light mgl32.Vec2
}

// lightmap is a typical game's frame: a fogged tunnel of 5,120 triangles in 20 bays, with a
// trilinear base texture times a light map on every pixel.
func lightmap(width, height int) scene {
	const (
		fvf                     = d3d9.FVF_XYZ | d3d9.FVF_TEX2
		bays, bayLength, radius = 20, 3, 3
	)
	return scene{width: width, height: height, build: func(st *stage) func() {
		bases := st.textures(patterns(4, 256), d3dx.FullMipChain)
		var walls [bays]buffers
		for bay := range walls {
			walls[bay] = sheet(33, 5, func(u, v float32) wallVertex {
				r := radius - 0.2*wave(v)
				position := mgl32.Vec3{1.5 * r * sin(u), r * cos(u), (float32(bay) + v) * bayLength}
				return wallVertex{position, mgl32.Vec2{8 * u, 2 * v}, mgl32.Vec2{u, v}}
			}).upload(st)
		}
		st.SetTexture(1, st.textures([]*image.NRGBA{poolsOfLight(64)}, 1)[0])
		st.filter(0, d3d9.TEXF_LINEAR)
		st.filter(1, d3d9.TEXF_NONE)
		st.SetTextureStageState(0, d3d9.TSS_COLOROP, d3d9.TOP_SELECTARG1)
		st.SetTextureStageState(1, d3d9.TSS_COLOROP, d3d9.TOP_MODULATE2X)
		st.SetTextureStageState(1, d3d9.TSS_ALPHAOP, d3d9.TOP_SELECTARG2)
		st.SetRenderStateBool(d3d9.RS_LIGHTING, false)
		st.SetRenderStateBool(d3d9.RS_FOGENABLE, true)
		st.SetRenderState(d3d9.RS_FOGTABLEMODE, d3d9.FOG_LINEAR)
		st.SetRenderState(d3d9.RS_FOGCOLOR, background)
		st.SetRenderStateFloat(d3d9.RS_FOGEND, bays*bayLength/2)
		st.camera(d3dx.LookAtLH(mgl32.Vec3{0.7, -0.6, 0}, mgl32.Vec3{0, 0, 10}, mgl32.Vec3{0, 1, 0}),
			d3dx.PerspectiveFovLH(1, float32(width)/float32(height), 0.5, 100))
		st.SetFVF(fvf)
		return func() {
			for bay := range walls {
				st.SetTexture(0, bases[bay%len(bases)])
				st.bindMesh(&walls[bay])
				st.drawMesh(&walls[bay])
			}
		}
	}}
}

func poolsOfLight(size int) *image.NRGBA {
	return paint(size, func(u, v float32) color.NRGBA {
		glow := wave(3*u) * wave(v)
		return color.NRGBA{uint8(60 + 140*glow), uint8(60 + 120*glow), uint8(70 + 70*glow), 255}
	})
}
