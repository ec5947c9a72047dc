// Package samples paints the textures that the playground's lessons load.
package samples

import (
	"bytes"
	"image"
	"image/png"

	"github.com/cascade9/cascade9/internal/demos/internal/art"
	"github.com/cascade9/cascade9/internal/imagefile"
	"github.com/cascade9/cascade9/internal/pixel"
)

const side = 256

// A painter gives the colour and the alpha at a texel's coordinates.
type painter func(u, v float32) (art.Vec, float32)

var painters = map[string]painter{
	"bricks.png":        bricks,
	"brick-normals.png": brickNormals,
	"chrome.png":        chrome,
	"grain.png":         grain,
	"lamp.png":          lamp,
	"moss.png":          moss,
	"neon.png":          neon,
	"sky.png":           sky,
	"tiles.png":         tiles,
}

// Files returns the contents of each texture's file, by its name.
func Files() (map[string][]byte, error) {
	files := map[string][]byte{}
	for name, paint := range painters {
		var file bytes.Buffer
		if err := png.Encode(&file, art.Paint(side, side, paint)); err != nil {
			return nil, err
		}
		files[name] = file.Bytes()
	}
	var file bytes.Buffer
	if err := imagefile.Single(ripples(), nil).WriteDDS(&file); err != nil {
		return nil, err
	}
	files["ripples.dds"] = file.Bytes()
	return files, nil
}

// speckle is noise round 0.5 that repeats with each unit of u and v. It has no streaks, as art.TileNoise has.
func speckle(u, v float32, cells, octaves int) float32 {
	sum, weight := float32(0.5), float32(0.55)
	for range octaves {
		x, y := (u+1)*float32(cells), (v+1)*float32(cells)
		at := func(right, down int) float32 {
			return art.Hash((art.Floor(x)+right)%cells, (art.Floor(y)+down)%cells, cells)
		}
		across, along := art.Step(0, 1, art.Fract(x)), art.Step(0, 1, art.Fract(y))
		value := art.Lerp(art.Lerp(at(0, 0), at(1, 0), across), art.Lerp(at(0, 1), at(1, 1), across), along)
		sum += weight * (value - 0.5)
		cells, weight = 2*cells+1, 0.55*weight
	}
	return sum
}

// brickAt returns the height of the wall, which is 0 in the mortar, and a random number for the brick.
func brickAt(u, v float32) (height, id float32) {
	const columns, rows = 4, 8
	y := v * rows
	x := u*columns + 0.5*float32(art.Floor(y))
	edge := min((0.5-art.Abs(art.Fract(x)-0.5))/columns, (0.5-art.Abs(art.Fract(y)-0.5))/rows)
	roughness := speckle(u, v, 12, 3)
	height = art.Step(0.003, 0.008+0.016*roughness, edge) * (0.7 + 0.6*roughness)
	return height, art.Hash(art.Floor(x)%columns, art.Floor(y), 1)
}

func bricks(u, v float32) (art.Vec, float32) {
	height, id := brickAt(u, v)
	clay := art.Ramp(id, 0xb8553a, 0xd07a4c, 0xc4684a, 0xdc9a68).Mul(0.45 + 0.55*height)
	return art.Mix(art.RGB(0xb4ada0), clay, art.Step(0.05, 0.4, height)), 1
}

// brickNormals has x to the right, y up and z out of the wall, each moved from -1..1 to 0..1.
func brickNormals(u, v float32) (art.Vec, float32) {
	const texel, steepness = 1.0 / side, 1.6
	left, _ := brickAt(u-texel, v)
	right, _ := brickAt(u+texel, v)
	above, _ := brickAt(u, v-texel)
	below, _ := brickAt(u, v+texel)
	normal := art.Vec{steepness * (left - right), steepness * (below - above), 1}.Normalize()
	return normal.Mul(0.5).Add(art.Grey(0.5)), 1
}

// chrome is a mirror ball under a sky.
func chrome(u, v float32) (art.Vec, float32) {
	x, y := 2*u-1, 1-2*v
	z := art.Pow(1-x*x-y*y, 0.5)
	height := 2*y*z + 0.25*(art.Noise(art.Vec{5 * x, 0, 3 * z}, 3)-0.5)
	air := art.Ramp(height, 0xfff0d8, 0x78b4f0, 0x2850a8)
	ground := art.Ramp(-height, 0x20140c, 0x684828, 0xa88050)
	sun := art.Step(0.16, 0.06, art.Hypot(x+0.35, y-0.42))
	return art.Mix(art.Mix(ground, air, art.Step(-0.02, 0.02, height)), art.Grey(1), sun), 1
}

// grain is mid-grey on average.
func grain(u, v float32) (art.Vec, float32) {
	return art.Grey(0.5 + 0.5*(speckle(u, v, 24, 3)-0.5)), 1
}

// lamp is a warm and a cool pool of light. Its alpha is the light of a window with four panes.
func lamp(u, v float32) (art.Vec, float32) {
	warm := art.RGB(0xffe0a8).Mul(art.Step(0.42, 0.02, art.Hypot(u-0.4, v-0.4)))
	cool := art.RGB(0x3878e0).Mul(art.Step(0.27, 0, art.Hypot(u-0.73, v-0.73)))
	pane := func(t float32) float32 { return art.Step(0.14, 0.11, art.Abs(art.Abs(t)-0.15)) }
	window := pane(u-0.5-0.3*(v-0.5)) * pane(v-0.5)
	return warm.Add(cool).Add(art.Grey(0.13)), art.Lerp(0.25, 1, window)
}

// moss is green all over, and its alpha is in patches.
func moss(u, v float32) (art.Vec, float32) {
	color := art.Ramp(2*speckle(u, v, 48, 2)-0.5, 0x24481c, 0x5c8c2c, 0xa8c048)
	return color, art.Step(0.48, 0.58, speckle(u, v, 5, 5))
}

// neon is a glowing figure 9 on black.
func neon(u, v float32) (art.Vec, float32) {
	const radius, middle, top, bottom = 0.14, 0.5, 0.38, 0.6
	distance := art.Abs(art.Hypot(u-middle, v-top) - radius)
	if v > bottom {
		distance = min(distance, art.Abs(art.Hypot(u-middle, v-bottom)-radius))
	} else if v > top {
		distance = min(distance, art.Abs(u-middle-radius))
	}
	distance = min(distance, art.Hypot(u-middle+radius, v-bottom))
	halo := art.RGB(0x10c8e8).Mul(0.8 * art.Pow(1-distance/0.16, 4))
	return halo.Add(art.Grey(art.Step(0.014, 0.004, distance))), 1
}

func sky(u, v float32) (art.Vec, float32) {
	cloud := art.Step(0.46, 0.62, speckle(u, v, 6, 4))
	sun := art.Step(0.11, 0.09, art.Hypot(u-0.62, v-0.36))
	blue := art.Mix(art.RGB(0x1c58b0), art.RGB(0x68b0e8), art.Step(0.6, 0, art.Hypot(u-0.62, v-0.36)))
	return art.Mix(art.Mix(blue, art.Grey(0.95), cloud), art.RGB(0xffe890), sun), 1
}

// tiles is a chequer board. Its alpha is gloss, which only the dark squares have.
func tiles(u, v float32) (art.Vec, float32) {
	const squares = 8
	square := image.Pt(art.Floor(u*squares), art.Floor(v*squares))
	if (square.X+square.Y)%2 == 0 {
		return art.RGB(0x182848), 0.9
	}
	return art.RGB(0xe8d8b8), 0
}

// ripples is the slope of rings on water, as signed bytes.
func ripples() pixel.Image {
	const rings, greatestSlope, texelSize = 14, 127, 2
	m := pixel.NewImage(pixel.V8U8, side, side, 1)
	for y := range side {
		row := m.Row(y, 0)
		for x := range side {
			u, v := (float32(x)+0.5)/side-0.45, (float32(y)+0.5)/side-0.55
			distance := art.Hypot(u, v)
			slope := greatestSlope * art.Sin(art.Turn*rings*distance) * art.Step(0.7, 0, distance)
			row[texelSize*x] = byte(int8(slope * u / distance))
			row[texelSize*x+1] = byte(int8(slope * v / distance))
		}
	}
	return m
}
