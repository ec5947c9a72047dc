//go:build cgo

package main

import (
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9"
)

// wave runs from 0 to 1 and back once a turn.
func wave(turns float32) float32 { return 0.5 + 0.5*sin(turns) }

func sin(turns float32) float32 { return float32(math.Sin(2 * math.Pi * float64(turns))) }
func cos(turns float32) float32 { return sin(turns + 0.25) }

// hue gives neighbouring numbers unlike colours, none of them dark.
func hue(n int) d3d9.ColorValue {
	turns := float32(n) * (math.Phi - 1)
	return d3d9.ColorValue{R: 0.4 + 0.6*wave(turns), G: 0.4 + 0.6*wave(turns+1./3), B: 0.4 + 0.6*wave(turns+2./3), A: 1}
}

func vector(c d3d9.ColorValue) mgl32.Vec4 { return mgl32.Vec4{c.R, c.G, c.B, c.A} }

func matte(c d3d9.ColorValue) d3d9.Material { return d3d9.Material{Diffuse: c, Ambient: c} }

// patterns returns n different pictures that tile. They are smooth, so that renderers which
// round a coordinate differently still agree.
func patterns(n, size int) []*image.NRGBA {
	pictures := make([]*image.NRGBA, n)
	for i := range pictures {
		tint := hue(i)
		across, down := float32(1+i%3), float32(1+i/3%2)
		pictures[i] = paint(size, func(u, v float32) color.NRGBA {
			level := 130 + 125*wave(u*across)*wave(v*down)
			alpha := 100 + 120*wave(u+v)
			return color.NRGBA{uint8(level * tint.R), uint8(level * tint.G), uint8(level * tint.B), uint8(alpha)}
		})
	}
	return pictures
}

// paint makes a square picture, with u and v running from 0 to 1.
func paint(size int, at func(u, v float32) color.NRGBA) *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, size, size))
	for y := range size {
		for x := range size {
			picture.SetNRGBA(x, y, at(float32(x)/float32(size), float32(y)/float32(size)))
		}
	}
	return picture
}
