package main

import (
	"image"
	"image/color"
	"math"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
)

// poolOfLight is 1 in the middle, and fades to 0.1 at the edges.
func poolOfLight(u, v float64) float64 {
	distance := 2 * math.Hypot(u-0.5, v-0.5)
	return max(1-distance*distance, 0.1)
}

// bake makes a light map from a function that gives the light, from 0 to 1, at each place.
func bake(dev *d3d9.Device, light func(u, v float64) float64) []d3dx.LightMap {
	const size = 32
	levels := image.NewGray(image.Rect(0, 0, size, size))
	for y := range size {
		for x := range size {
			u, v := (float64(x)+0.5)/size, (float64(y)+0.5)/size
			levels.SetGray(x, y, color.Gray{Y: uint8(255 * light(u, v))})
		}
	}
	texture, err := d3dx.CreateTextureFromImage(dev, levels, nil)
	check(err)
	return []d3dx.LightMap{{Texture: texture}}
}

func drawUnder(dev *d3d9.Device, maps []d3dx.LightMap, draw func() error) {
	_, err := d3dx.DrawLightMapped(dev, maps, draw)
	check(err)
}
