// Package lake builds the scenery and the waves of the water demo.
package lake

import (
	"image"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/internal/demos/internal/art"
)

type (
	vec  = art.Vec
	mesh = art.Mesh[art.Vertex]
)

var (
	// ToSun is the direction of the setting sun.
	ToSun = vec{-0.56, 0.105, 0.82}.Normalize()
	// Haze is the colour of the horizon.
	Haze = art.RGB(0x4c3c58)
)

// skyDirection maps the sky's picture to the upper half of a sphere, with most rows near the horizon.
func skyDirection(u, v float32) vec {
	up := (1 - v) * (1 - v) * art.Turn / 4
	return vec{art.Cos(up) * art.Sin(art.Turn*u), art.Sin(up), art.Cos(up) * art.Cos(art.Turn*u)}
}

// Dome is the mesh for Sky.
func Dome() *mesh {
	m := new(mesh)
	m.Grid(96, 24, func(u, v float32) art.Vertex {
		return art.Vertex{Position: skyDirection(u, v).Mul(800), Color: 0xffffffff, UV: mgl32.Vec2{u, v}}
	})
	return m
}

// clearSky is the sky's colour without clouds, and glow is how near the sun a direction is.
func clearSky(d vec) (color vec, glow float32) {
	glow = art.Pow(d.Dot(ToSun), 7)
	away := art.Ramp(art.Pow(d.Y()*1.5, 0.7), 0xf0987c, 0xb87494, 0x585c9c, 0x2c3c78, 0x1c2858)
	near := art.Ramp(art.Pow(d.Y()*1.5, 0.7), 0xffc060, 0xffa868, 0xb87c90, 0x54588c, 0x2c3868)
	return art.Mix(away, near, glow), glow
}

// Sky returns the picture of the sky, which is made once.
var Sky = sync.OnceValue(func() image.Image {
	return art.Paint(1536, 192, func(u, v float32) (vec, float32) {
		d := skyDirection(u, v)
		color, glow := clearSky(d)
		onLayer := vec{d.X(), 0, d.Z()}.Mul(1.7 / (d.Y() + 0.1))
		cover := art.Noise(onLayer, 5)
		// A cloud is bright where there is less of it towards the sun.
		lit := 0.45 + 3.5*(cover-art.Noise(onLayer.Add(ToSun.Mul(0.3)), 3))
		cloud := art.Mix(art.Ramp(lit, 0x504070, 0xa05c84, 0xf89488), art.Ramp(lit, 0x985870, 0xf88858, 0xffd890), glow)
		color = art.Mix(color, cloud, 0.9*art.Step(0.48, 0.68, cover)*art.Step(0.04, 0.2, d.Y()))
		angle := d.Sub(ToSun).Len()
		return color.Add(vec{1, 0.7, 0.3}.Mul(0.55*art.Pow(1-angle*2.5, 4) + 2*art.Step(0.03, 0.022, angle))), 1
	})
})

// Hills is ranges all round the lake, each paler than the one before it.
func Hills() *mesh {
	m := new(mesh)
	for i, hills := range [...]struct{ radius, height, haze float32 }{{170, 17, 0.13}, {300, 44, 0.36}, {520, 98, 0.62}} {
		m.Grid(768, 2, func(u, v float32) art.Vertex {
			around := skyDirection(u, 1)
			color, glow := clearSky(around.Add(vec{0, 0.09, 0}).Normalize())
			ridge := art.Noise(around.Mul(3.4).Add(vec{0, 7.3 * float32(i+1), 0}), 7)
			top := hills.height * max(1.7*ridge-0.2-0.38*glow, 0.02)
			color = art.Mix(art.RGB(0x181c40), color, hills.haze+0.17*v)
			return art.Vertex{Position: around.Mul(hills.radius).Add(vec{0, top * (1 - v), 0}), Color: art.Pack(color, 1)}
		})
	}
	return m
}

// Gate is a shrine's gate that stands in the water.
func Gate() *mesh {
	m, red, black := new(mesh), art.RGB(0xf8482c), art.RGB(0x383440)
	post := func(at vec, radius, lean, top, bottom float32, color vec) {
		round := art.Lathe(at, func(v float32) (float32, float32) { return radius, art.Lerp(top, bottom, v) })
		leaning := func(u, v float32) vec {
			p := round(u, v)
			return p.Add(vec{lean * p.Y(), 0, 0})
		}
		m.Grid(20, 1, art.Plain(leaning, color))
	}
	// A beam's ends sweep up, and its top is longer than its bottom.
	beam := func(centre, size vec, sweep float32, color vec) {
		for _, face := range art.Box(vec{}, size) {
			m.Grid(16, 1, art.Plain(func(u, v float32) vec {
				p := face(u, v)
				return centre.Add(vec{p.X() * (1 + 0.2*sweep*p.Y()), p.Y() + sweep*art.Pow(art.Abs(p.X())/4, 2.6), p.Z()})
			}, color))
		}
	}
	for _, side := range [...]float32{-1, 1} {
		foot := vec{2.45 * side, 0, 0}
		post(foot, 0.32, -0.04*side, 5.6, 0, red)
		post(foot, 0.39, -0.04*side, 0.7, 0, black)
		for _, z := range [...]float32{-1.5, 1.5} {
			post(foot.Add(vec{0, 0, z}), 0.19, 0, 2.5, 0, red)
			post(foot.Add(vec{0, 0, z}), 0.24, 0, 0.5, 0, black)
			roof := art.Lathe(foot.Add(vec{0, 2.48, z}), func(v float32) (float32, float32) {
				return 0.42 * v, 0.3 * (1 - v) * (1 - v)
			})
			m.Grid(8, 3, art.Plain(roof, black))
		}
		for _, y := range [...]float32{1.15, 2} {
			beam(foot.Add(vec{-0.05 * side, y, 0}), vec{0.16, 0.26, 3.8}, 0, red)
		}
	}
	beam(vec{0, 4.25, 0}, vec{6.8, 0.4, 0.22}, 0, red)
	beam(vec{0, 4.9, 0}, vec{0.6, 1, 0.3}, 0, black)
	beam(vec{0, 4.9, 0}, vec{0.4, 0.7, 0.34}, 0, art.RGB(0xffc860))
	beam(vec{0, 5.55, 0}, vec{7.7, 0.46, 0.5}, 0.42, red)
	beam(vec{0, 5.9, 0}, vec{8.6, 0.24, 0.95}, 0.46, black)
	return m
}

// Lantern is a paper lantern on a raft, coloured as if lit from within.
func Lantern() *mesh {
	m := new(mesh)
	paper := art.Lathe(vec{}, func(v float32) (float32, float32) {
		return 0.17 * min(8*v, 1), 0.44 - 0.4*max(v-0.125, 0)/0.875
	})
	m.Grid(6, 8, func(u, v float32) art.Vertex {
		return art.Vertex{Position: paper(u, v), Color: art.Pack(art.Ramp(v, 0xe86830, 0xffa848, 0xfff0b8, 0xffc060), 1)}
	})
	for _, face := range art.Box(vec{0, 0.025, 0}, vec{0.42, 0.05, 0.42}) {
		m.Grid(1, 1, art.Plain(face, art.RGB(0x402428)))
	}
	return m
}

// Lanterns returns where the lanterns float at a time.
func Lanterns(seconds float64) (places [36]vec) {
	for i := range places {
		radius := 4.6 + 9.5*art.Hash(i, 1, 3)
		around := art.Turn * (0.618*float32(i) + art.Cycle(seconds, float64(60*radius)))
		bob := 0.012 * (1 + art.Sin(art.Turn*art.Cycle(seconds, 3)+float32(i)))
		places[i] = vec{radius * art.Sin(around), bob, radius * art.Cos(around)}
	}
	return places
}
