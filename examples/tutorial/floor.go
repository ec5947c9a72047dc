package main

import (
	"image"
	"image/color"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
)

type floor struct {
	mesh  *d3dx.Mesh
	tiles *d3d9.Texture
}

func newFloor(dev *d3d9.Device) *floor {
	const size, tileSize = 512, 64
	colors := [2]color.RGBA{{200, 190, 170, 255}, {130, 120, 110, 255}}
	picture := image.NewRGBA(image.Rect(0, 0, size, size))
	for y := range size {
		for x := range size {
			picture.SetRGBA(x, y, colors[(x/tileSize+y/tileSize)%2])
		}
	}
	tiles, err := d3dx.CreateTextureFromImage(dev, picture, &d3dx.TextureOptions{MipLevels: d3dx.FullMipChain})
	check(err)
	mesh, err := d3dx.CreatePlane(dev, 6, 6, 1, 1)
	check(err)
	return &floor{mesh, tiles}
}

func (f *floor) prepare(dev *d3d9.Device) {
	dev.SetRenderStateBool(d3d9.RS_LIGHTING, false)
	dev.SetTexture(0, f.tiles)
	dev.SetSamplerState(0, d3d9.SAMP_MINFILTER, d3d9.TEXF_LINEAR)
	dev.SetSamplerState(0, d3d9.SAMP_MAGFILTER, d3d9.TEXF_LINEAR)
	dev.SetSamplerState(0, d3d9.SAMP_MIPFILTER, d3d9.TEXF_LINEAR)
}

func (f *floor) draw() error { return f.mesh.Draw() }
