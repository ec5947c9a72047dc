// Package hall builds the room of the light-map demo, and bakes its light.
package hall

import (
	"image"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/demos/internal/art"
)

type vec = art.Vec

// The hall is a vaulted nave along z, with a colonnade and an aisle on each side. Units are metres.
const (
	halfWidth, halfLength = 4.2, 8
	aisleHeight           = 4.1
	columnX, columnRadius = 2.6, 0.24
	bay                   = 3 // between columns, and between windows
	firstColumn, columns  = -3, 4
	vaultRadius           = columnX - 0.3
)

// Sunlight is the direction in which the sun shines.
var Sunlight = vec{1, -0.56, -0.2}.Normalize()

// Lamps are the places of the flames.
var Lamps = [...]vec{{-1.5, 1.75, 6.9}, {1.5, 1.75, 6.9}, {3.45, 2.6, 1.5}, {3.45, 2.6, 4.5}, {3.45, 2.6, -1.5}}

// Material is a kind of stonework.
type Material int

// The materials.
const (
	Floor Material = iota
	Wall
	Marble
	Vault
	Materials
)

// Vertex has coordinates in the stone, in Hall.Light and in Hall.Sheen.
type Vertex struct {
	Position            vec
	Stone, Light, Sheen mgl32.Vec2
}

// FVF describes a Vertex.
func (Vertex) FVF() d3d9.FVF { return d3d9.FVF_XYZ | d3d9.FVF_TEX3 }

// Hall is the room's meshes and pictures.
type Hall struct {
	Surfaces [Materials]art.Mesh[Vertex]
	Stone    [Materials]image.Image
	Light    *image.NRGBA // at half its brightness, with the monochrome version in alpha
	Sheen    image.Image  // what the floor reflects, as seen from the door

	Glass           image.Image
	Windows, Shafts art.Mesh[art.Vertex] // in Glass
	Fittings        art.Mesh[art.Vertex]
}

// surface is a shape to be meshed and lit.
type surface struct {
	shape         art.Shape
	material      Material
	columns, rows int
	density       float32 // texels of light in a metre
}

// block is a box that casts shadows.
type block struct{ centre, size vec }

// The blocks that belong to each column, about its axis, and those that stand alone.
var (
	columnBlocks = [...]block{{vec{0, 0.12, 0}, vec{0.76, 0.24, 0.76}}, {vec{0, 3.62, 0}, vec{0.76, 0.16, 0.76}}}
	loneBlocks   = [...]block{
		{vec{0, 0.08, 6.6}, vec{4.2, 0.16, 2.8}}, {vec{0, 0.24, 6.85}, vec{3.6, 0.16, 2.3}},
		{vec{0, 0.72, 7.1}, vec{1.5, 0.8, 0.7}}, {vec{0, 1.17, 7.1}, vec{1.8, 0.1, 0.9}},
	}
)

func columnProfile(v float32) (radius, y float32) {
	y = art.Lerp(3.54, 0.24, v)
	return columnRadius + 0.03*v + 0.13*art.Pow((y-3.2)/0.34, 2) + 0.08*art.Step(0.46, 0.32, y), y
}

func surfaces() (all []surface) {
	flat := func(m Material, density float32, shapes ...art.Shape) {
		for _, s := range shapes {
			all = append(all, surface{s, m, 1, 1, density})
		}
	}
	const w, l, top = halfWidth, halfLength, aisleHeight + vaultRadius
	flat(Floor, 22, art.Quad(vec{-w, 0, l}, vec{2 * w, 0, 0}, vec{0, 0, -2 * l}))
	flat(Wall, 10,
		art.Quad(vec{-w, top, l}, vec{2 * w, 0, 0}, vec{0, -top, 0}),
		art.Quad(vec{-w, aisleHeight, -l}, vec{0, 0, 2 * l}, vec{0, -aisleHeight, 0}),
		art.Quad(vec{w, aisleHeight, l}, vec{0, 0, -2 * l}, vec{0, -aisleHeight, 0}),
	)
	arch := func(radius, angle, z float32) vec {
		return vec{-radius * art.Cos(angle), aisleHeight + radius*art.Sin(angle), z}
	}
	barrel := func(u, v float32) vec { return arch(vaultRadius, u*art.Turn/2, l*(2*v-1)) }
	all = append(all, surface{barrel, Vault, 32, 1, 8})
	for _, x := range [...]float32{-columnX, columnX} {
		flat(Marble, 8, art.Box(vec{x, 3.9, 0}, vec{0.64, 0.4, 2 * l})...)
		corner := vec{x*(columnX+w)/(2*columnX) - (w-columnX)/2, aisleHeight, -l}
		flat(Wall, 6, art.Quad(corner, vec{w - columnX, 0, 0}, vec{0, 0, 2 * l}))
	}
	for i := range columns {
		z := float32(firstColumn + bay*i)
		rib := func(u, v float32) vec {
			return arch(vaultRadius-0.2*art.Sin(v*art.Turn/2), u*art.Turn/2, z-0.2*art.Cos(v*art.Turn/2))
		}
		all = append(all, surface{rib, Marble, 32, 6, 10})
		for _, x := range [...]float32{-columnX, columnX} {
			all = append(all, surface{art.Lathe(vec{x, 0, z}, columnProfile), Marble, 24, 40, 20})
			for _, b := range columnBlocks {
				flat(Marble, 14, art.Box(b.centre.Add(vec{x, 0, z}), b.size)...)
			}
		}
	}
	for _, b := range loneBlocks {
		flat(Marble, 14, art.Box(b.centre, b.size)[:5]...)
	}
	for _, w := range windows {
		all = append(all, surface{w.frame, Marble, 64, 5, 14})
	}
	return all
}

// tileSize is the metres that each material's picture covers.
var tileSize = [Materials]float32{Floor: 2.8, Wall: 2.4, Marble: 2, Vault: 1.8}

func paintStone() [Materials]image.Image {
	return [...]image.Image{
		Floor: art.Masonry(4, 4, 0, func(column, row int) vec {
			return art.RGB([...]uint32{0xcfc2ac, 0x9c9088}[(column+row)%2])
		}),
		Wall: art.Masonry(3, 8, 0.5, func(column, row int) vec {
			return art.Ramp(art.Hash(column, row, 0), 0xbaa68a, 0xc4b49c, 0xb09a80)
		}),
		Marble: art.Paint(256, 256, func(u, v float32) (vec, float32) {
			return art.RGB(0xd2c6b2).Mul(0.82 + 0.28*art.TileNoise(u, v, 9, 6)), 1
		}),
		Vault: art.Masonry(8, 4, 0.5, func(column, row int) vec {
			return art.Ramp(art.Hash(column, row, 0), 0xb08262, 0xc09a78)
		}),
	}
}

// length returns the length of a curve over t from 0 to 1.
func length(curve func(t float32) vec) (sum float32) {
	const steps = 32
	for i := range steps {
		sum += curve(float32(i+1) / steps).Sub(curve(float32(i) / steps)).Len()
	}
	return sum
}

// Build returns the hall, which is made once.
var Build = sync.OnceValue(func() *Hall {
	h := &Hall{Stone: paintStone(), Glass: paintGlass(), Sheen: bakeSheen()}
	all := surfaces()
	sizes, places := make([]mgl32.Vec2, len(all)), make([]image.Rectangle, len(all))
	for i, s := range all {
		across := length(func(t float32) vec { return s.shape(t, 0.5) })
		down := length(func(t float32) vec { return s.shape(0.5, t) })
		sizes[i] = mgl32.Vec2{across, down}
		places[i].Max = image.Pt(int(sizes[i].X()*s.density)+2, int(sizes[i].Y()*s.density)+2)
	}
	h.Light = image.NewNRGBA(pack(places))
	for i, s := range all {
		place, whole := places[i], h.Light.Rect.Size()
		bake(h.Light, place, s.shape)
		h.Surfaces[s.material].Grid(s.columns, s.rows, func(u, v float32) Vertex {
			// A surface's edges run through the centres of its outer texels, so no neighbour bleeds in.
			x, y := float32(place.Min.X)+0.5+u*float32(place.Dx()-1), float32(place.Min.Y)+0.5+v*float32(place.Dy()-1)
			stone := mgl32.Vec2{u * sizes[i].X(), v * sizes[i].Y()}.Mul(1 / tileSize[s.material])
			return Vertex{s.shape(u, v), stone, mgl32.Vec2{x / float32(whole.X), y / float32(whole.Y)}, mgl32.Vec2{u, v}}
		})
	}
	h.addGlass()
	h.addFittings()
	return h
})

// addFittings stands the lamps by the altar on stems, and hangs the others from the ceiling.
func (h *Hall) addFittings() {
	bronze := art.RGB(0x6a4420)
	for _, at := range Lamps {
		top, bottom := float32(aisleHeight), at.Y()-0.1
		if at.Z() > 6 {
			top, bottom = bottom, 0.3
		}
		stem := art.Lathe(vec{at.X(), 0, at.Z()}, func(v float32) (float32, float32) {
			return 0.016, art.Lerp(top, bottom, v)
		})
		bowl := art.Lathe(at, func(v float32) (float32, float32) {
			return 0.19 * art.Cos(v*art.Turn/4), -0.08 - 0.13*art.Sin(v*art.Turn/4)
		})
		h.Fittings.Grid(6, 1, art.Plain(stem, bronze))
		h.Fittings.Grid(16, 5, art.Plain(bowl, bronze))
	}
}
