package demos

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/internal/demos/internal/art"
)

var deepWater = art.RGB(0x083452)

func openSea() *art.Mesh[art.Vertex] {
	return art.Dome(100, func(d art.Vec) art.Vec {
		toward := 0.65 + 0.35*d.Dot(art.Vec{-0.6, 0, 0.8})
		return art.Mix(deepWater, art.RGB(0x2aa0b8), art.Step(0, 0.6, d.Y())*toward)
	})
}

// seaBed is dunes and boulders, darker beneath the octopus.
func seaBed() *art.Mesh[art.Vertex] {
	m := new(art.Mesh[art.Vertex])
	disc := art.Lathe(art.Vec{}, func(v float32) (float32, float32) { return 14*v + 46*v*v*v, 0 })
	var dunes art.Shape = func(u, v float32) art.Vec {
		p := disc(u, v)
		return p.Add(art.Vec{0, 1.1*art.Noise(p.Mul(0.22), 2) - 1.1, 0})
	}
	m.Grid(64, 40, func(u, v float32) art.Vertex {
		p := dunes(u, v)
		shade := art.Lerp(0.35, 1, art.Step(0.5, 4, art.Hypot(p.X()-0.6, p.Z())))
		uv := mgl32.Vec2{p.X(), p.Z()}.Mul(0.2)
		return art.Vertex{Position: p, Normal: dunes.Normal(u, v), Color: art.Pack(art.Grey(shade), 1), UV: uv}
	})
	ball := art.Sphere(art.Vec{}, 1)
	for i := range 44 {
		far := art.Hash(i, 1, 0)
		centre, size := dunes(art.Hash(i, 0, 0), 0.34+0.3*far), 0.25+1.3*far*art.Hash(i, 2, 0)
		boulder := func(u, v float32) art.Vec {
			d := ball(u, v)
			lumps := 0.4 + 1.2*art.Noise(d.Mul(1.2).Add(centre), 3)
			return centre.Add(art.Times(d, art.Vec{1.2, 0.75, 1}).Mul(size * lumps))
		}
		m.Grid(16, 10, art.Plain(boulder, art.Vec{0.5, 0.5, 0.62}))
	}
	return m
}

func rippledSand() image.Image {
	return art.Paint(256, 256, func(u, v float32) (art.Vec, float32) {
		ripple := art.Sin(art.Turn * (9*v + 2*u + 2.4*art.TileNoise(u, v, 4, 2)))
		return art.RGB(0xe8dcc0).Mul(0.74 + 0.07*ripple + 0.2*art.TileNoise(u, v, 70, 2)), 1
	})
}

func caustics() image.Image {
	return art.Paint(256, 256, func(u, v float32) (art.Vec, float32) {
		nearest, second, _ := art.Cells(u+0.16*art.TileNoise(u, v, 7, 2), v+0.16*art.TileNoise(v, u+0.3, 7, 2), 5)
		return art.Vec{0.4, 0.5, 0.5}.Mul(art.Pow(1-(second-nearest), 7)), 1
	})
}

// sunRays is a slanting curtain all round, streaked with light that fades as it goes down.
func sunRays() *art.Mesh[art.Vertex] {
	m := new(art.Mesh[art.Vertex])
	m.Grid(360, 4, func(u, v float32) art.Vertex {
		around := art.Vec{art.Sin(art.Turn * u), 0, art.Cos(art.Turn * u)}
		streak := art.Step(0.42, 0.85, art.Noise(around.Mul(11), 3)) * (1 - v) * (1 - v) * art.Step(0, 0.25, v)
		position := around.Mul(15 + 7*v).Add(art.Vec{8*v - 6, 18 * (1 - v), 0})
		return art.Vertex{Position: position, Color: art.Pack(art.Vec{0.22, 0.42, 0.42}.Mul(streak), 1)}
	})
	return m
}

func plankton(seconds float64) []art.Spark {
	specks := make([]art.Spark, 260)
	for i := range specks {
		rise := art.Fract(art.Hash(i, 1, 0) + art.Cycle(seconds, 70))
		at := art.Vec{22*art.Hash(i, 0, 0) - 11 + 0.3*art.Sin(20*rise), 9 * rise, 22*art.Hash(i, 2, 0) - 11}
		glow := art.Vec{0.3, 0.5, 0.55}.Mul(art.Sin(rise * art.Turn / 2))
		specks[i] = art.Spark{Position: at, Size: 0.06 + 0.1*art.Hash(i, 3, 0), Color: art.Pack(glow, 1)}
	}
	return specks
}
