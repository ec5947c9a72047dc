// Hello is the README's program. It writes a light-mapped triangle as PNG to standard output.
package main

import (
	"image"
	"image/png"
	"log"
	"os"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
	"github.com/cascade9/cascade9/glbackend"
	"github.com/cascade9/cascade9/glbackend/headless"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func main() {
	renderer := headless.Renderer(glbackend.Options{}) // or ref.Renderer(), in pure Go
	dev, err := d3d9.CreateDevice(renderer, d3d9.Config{Width: 256, Height: 256, OnError: check})
	check(err)
	defer dev.Close()

	// A monochrome light map: stage 0 multiplies the vertex colour by the texture's alpha.
	levels := &image.Alpha{Pix: []byte{255, 64}, Stride: 2, Rect: image.Rect(0, 0, 2, 1)}
	lightMap, err := d3dx.CreateTextureFromImage(dev, levels, nil)
	check(err)
	dev.SetTexture(0, lightMap)
	dev.SetTextureStageState(0, d3d9.TSS_COLORARG1, d3d9.TA_TEXTURE|d3d9.TA_ALPHAREPLICATE)
	dev.SetTextureStageState(0, d3d9.TSS_ALPHAOP, d3d9.TOP_SELECTARG2)

	type vertex struct {
		x, y, z, rhw float32
		color        d3d9.Color
		u, v         float32
	}
	const orange, fvf = 0xffff8000, d3d9.FVF_XYZRHW | d3d9.FVF_DIFFUSE | d3d9.FVF_TEX1
	triangle := []vertex{{0, 256, 0, 1, orange, 0, 0}, {128, 0, 0, 1, orange, 0.5, 0}, {256, 256, 0, 1, orange, 1, 0}}
	dev.SetFVF(fvf)
	dev.DrawPrimitiveUP(d3d9.PT_TRIANGLELIST, 1, d3d9.Bytes(triangle), fvf.Size())

	picture, err := dev.Image()
	check(err)
	check(png.Encode(os.Stdout, picture))
}
