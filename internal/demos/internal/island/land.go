// Package island makes the content of the terrain demo: a height map, the pictures that go with it, and a forest.
package island

import (
	"image"
	"image/color"
	"math"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/internal/demos/internal/art"
)

// The island's measures in world units. The sea is at height 0.
const (
	Width    = 100 // of the square that the maps cover
	Lowest   = -4  // the height of black in the height map
	Highest  = 24  // and of white
	Steepest = 3   // the slope of white in the map of slopes
)

const texels = 512

// heights holds the height at the middle of each texel.
var heights = sync.OnceValue(func() *[texels][texels]float32 {
	table := new([texels][texels]float32)
	art.Parallel(texels, func(row int) {
		for column := range texels {
			x, z := (float32(column)+0.5)/texels-0.5, (float32(row)+0.5)/texels-0.5
			table[row][column] = mgl32.Clamp(shape(x, z), Lowest, Highest)
		}
	})
	return table
})

// shape gives the height at a place from -0.5 to 0.5: a ragged coast, hills, and ridges in the middle.
func shape(x, z float32) float32 {
	fromMiddle := art.Hypot(x, z)
	coast := fromMiddle + 0.42*(art.Noise(art.Vec{5 * x, 3.7, 5 * z}, 5)-0.5)
	land := art.Step(0.5, 0.24, coast) * art.Step(0.5, 0.42, fromMiddle)
	hills := 4 + 7*art.Noise(art.Vec{9 * x, 1.2, 9 * z}, 4)

	var ridges float32
	size, weight := float32(4.5), float32(1)
	for octave := range 5 {
		crest := 1 - art.Abs(art.Noise(art.Vec{size * x, 11.3 + 5*float32(octave), size * z}, 1)-0.5)/0.275
		ridges += weight * crest * crest
		size, weight = 2.1*size, 0.42*weight
	}
	mountains := art.Pow(art.Step(0.36, 0, art.Hypot(x-0.02, z-0.07)), 1.4)
	return Lowest + land*(hills+mountains*(3+11.5*ridges))
}

// ground describes the land at a place in the maps.
type ground struct {
	height   float32
	slope    mgl32.Vec2 // along x and z
	openness float32    // to the sky, from 0 to 1
	wood     float32    // how thickly trees grow, from 0 to 1
}

func groundAt(u, v float32) ground {
	const step, far = 2.0 * Width / texels, 9
	near := func(right, down int) float32 {
		column, row := art.Floor(u*texels)+right, art.Floor(v*texels)+down
		return heights()[min(max(row, 0), texels-1)][min(max(column, 0), texels-1)]
	}
	g := ground{height: near(0, 0), slope: mgl32.Vec2{near(1, 0) - near(-1, 0), near(0, 1) - near(0, -1)}.Mul(1 / step)}
	around := (near(far, 0) + near(-far, 0) + near(0, far) + near(0, -far)) / 4
	g.openness = mgl32.Clamp(0.85+0.4*(g.height-around), 0.4, 1)
	g.wood = art.Step(0.46, 0.54, art.Noise(art.Vec{11 * u, 8.5, 11 * v}, 2)) *
		art.Step(0.8, 1.4, g.height) * art.Step(10, 6, g.height) * art.Step(1.3, 0.9, g.slope.Len())
	return g
}

// Heights returns the height map.
func Heights() image.Image {
	m := image.NewGray16(image.Rect(0, 0, texels, texels))
	for row := range texels {
		for column, height := range &heights()[row] {
			m.SetGray16(column, row, color.Gray16{Y: uint16(math.MaxUint16 * (height - Lowest) / (Highest - Lowest))})
		}
	}
	return m
}

// Slopes returns the slopes along x and z in red and green, and the openness to the sky in blue.
func Slopes() image.Image {
	return art.Paint(texels, texels, func(u, v float32) (art.Vec, float32) {
		g := groundAt(u, v)
		return art.Vec{0.5 + 0.5*g.slope.X()/Steepest, 0.5 + 0.5*g.slope.Y()/Steepest, g.openness}, 1
	})
}

// Colors returns sand, grass, rock and snow, by height and slope.
func Colors() image.Image {
	return art.Paint(texels, texels, func(u, v float32) (art.Vec, float32) {
		g := groundAt(u, v)
		grain := art.Noise(art.Vec{60 * u, 0, 60 * v}, 3)
		height, steep := g.height+4*(grain-0.5), g.slope.Len()
		grass := art.Mix(art.Ramp(grain, 0x3c6a26, 0x6c9434, 0xa4a84a), art.RGB(0x35502a), 0.7*g.wood)
		rock := art.Ramp(grain, 0x4c4440, 0x82766c, 0xa89a8a)
		c := art.Mix(art.RGB(0xe0cc98), grass, art.Step(0.4, 0.9, g.height))
		c = art.Mix(c, rock, max(art.Step(1, 1.5, steep), art.Step(8, 11, height)))
		return art.Mix(c, art.RGB(0xf4f6fc), art.Step(13, 14.5, height-1.6*(steep-1))), 1
	})
}

// Ripples returns small slopes, for the sea and the ground, in red and green, as a tile.
func Ripples() image.Image {
	return art.Paint(128, 128, func(u, v float32) (art.Vec, float32) {
		return art.Vec{art.TileNoise(u, v, 12, 2), art.TileNoise(v+0.3, u+0.6, 12, 2), 0}, 1
	})
}

// Square returns a flat grid about the origin.
func Square(width float32, cells int) *art.Mesh[art.Vertex] {
	m := new(art.Mesh[art.Vertex])
	flat := art.Quad(art.Vec{-width / 2, 0, width / 2}, art.Vec{width, 0, 0}, art.Vec{0, 0, -width})
	m.Grid(cells, cells, art.Plain(flat, art.Grey(1)))
	return m
}

// Haze is the colour of the horizon.
var Haze = art.RGB(0xe6d8c8)

// Sky returns a dome.
func Sky() *art.Mesh[art.Vertex] {
	return art.Dome(900, func(d art.Vec) art.Vec {
		return art.Mix(Haze, art.Ramp(2.5*d.Y(), 0xa8c4dc, 0x5c94d0, 0x3468b4), art.Step(0, 0.14, d.Y()))
	})
}
