package demos

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/demos/internal/art"
)

// beacon is the light on top of the tower.
var beacon = d3d9.Light{
	Type: d3d9.LIGHT_POINT, Position: art.Vec{0, 8.4, 0}, Diffuse: art.Value(art.Vec{1, 0.56, 0.22}),
	Range: 300, Attenuation0: 0.5, Attenuation2: 0.0003,
}

var duskHaze = art.RGB(0x3c2c58)

// duskSky is the afterglow, with two ranges of hills before it.
func duskSky() *art.Mesh[art.Vertex] {
	m := art.Dome(400, func(d art.Vec) art.Vec {
		return art.Ramp(art.Pow(d.Y()*2.2, 0.75), 0xf09868, 0xb85878, 0x583c80, 0x242858, 0x141a3c)
	})
	for i, hills := range [...]struct {
		radius, height float32
		color          uint32
	}{{300, 44, 0x6a4070}, {190, 17, 0x352850}} {
		m.Grid(256, 1, func(u, v float32) art.Vertex {
			around := art.Vec{art.Sin(art.Turn * u), 0, art.Cos(art.Turn * u)}
			top := hills.height * art.Noise(around.Mul(4).Add(art.Vec{0, float32(5 * i), 0}), 5)
			position := around.Mul(hills.radius).Add(art.Vec{0, (1 - v) * top, 0})
			return art.Vertex{Position: position, Color: art.Pack(art.Mix(art.RGB(hills.color), duskHaze, v), 1)}
		})
	}
	return m
}

// festivalGround is a disc, with its vertices closest where the beacon's light changes fastest.
func festivalGround() *art.Mesh[art.Vertex] {
	m := new(art.Mesh[art.Vertex])
	disc := art.Lathe(art.Vec{}, func(v float32) (float32, float32) { return 40*v + 160*art.Pow(v, 6), 0 })
	m.Grid(64, 40, func(u, v float32) art.Vertex {
		p := disc(u, v)
		uv := mgl32.Vec2{p.X(), p.Z()}.Mul(1.0 / 6)
		return art.Vertex{Position: p, Normal: art.Vec{0, 1, 0}, Color: 0xffffffff, UV: uv}
	})
	return m
}

func festivalPaving() image.Image {
	return art.Paint(256, 256, func(u, v float32) (art.Vec, float32) {
		nearest, second, id := art.Cells(u, v, 9)
		stone := art.Ramp(id, 0xb09080, 0xc0a08c).Mul(0.85 + 0.2*art.TileNoise(u, v, 20, 3))
		return stone.Mul(art.Lerp(0.72, 1, art.Step(0, 0.12, second-nearest))), 1
	})
}

// festivalTower is a pagoda of three storeys.
func festivalTower() *art.Mesh[art.Vertex] {
	m := new(art.Mesh[art.Vertex])
	turn := func(rows int, color uint32, profile func(v float32) (float32, float32)) {
		m.Grid(8, rows, art.Plain(art.Lathe(art.Vec{}, profile), art.RGB(color)))
	}
	turn(2, 0x706060, func(v float32) (float32, float32) { return 2.7 * min(2*v, 1), 0.4 * min(2-2*v, 1) })
	turn(1, 0xffd070, func(v float32) (float32, float32) { return 0.04 + 0.06*v, 7.9 - 1.1*v })
	for storey := range 3 {
		base, width := 0.4+2.1*float32(storey), 1-0.22*float32(storey)
		turn(1, 0xff5038, func(v float32) (float32, float32) { return 1.4 * width, base + 2.1*(1-v) })
		turn(5, 0x2c4058, func(v float32) (float32, float32) {
			return 2.8 * width * v, base + 1.5 + 1.5*art.Pow(1-v, 2.2)
		})
		turn(1, 0xffb070, func(v float32) (float32, float32) { return 2.8 * width * (1 - v), base + 1.5 })
	}
	return m
}

// festivalLanterns hang from the tower's eaves, and in strings from its top.
func festivalLanterns() []art.Spark {
	sparks := []art.Spark{
		{Position: beacon.Position, Size: 7, Color: 0xffc08040},
		{Position: beacon.Position, Size: 3, Color: 0xffffffe0},
	}
	hang := func(turns, radius, y, size float32, color d3d9.Color) {
		at := art.Vec{radius * art.Sin(art.Turn*turns), y, radius * art.Cos(art.Turn*turns)}
		sparks = append(sparks, art.Spark{Position: at, Size: size, Color: color})
	}
	for i := range 3 * 16 {
		storey := float32(i / 16)
		hang(float32(i)/16, 2.6*(1-0.22*storey), 1.65+2.1*storey, 1.1, 0xffffb860)
	}
	const strings, perString = 10, 22
	for i := range strings * perString {
		t := float32(i%perString+1) / perString
		color := [...]d3d9.Color{0xffffc070, 0xffff7048}[i%2]
		hang((float32(i/perString)+0.3)/strings, 24*t, 7.8-9*t+6.6*t*t, 0.75, color)
	}
	return sparks
}
