package demos

import (
	"image"
	"sync"

	"github.com/cascade9/cascade9/internal/demos/internal/art"
)

// sunInView is the direction to the sun, which keeps its place as the camera moves.
var sunInView = art.Vec{-0.8, 0.42, -0.36}.Normalize()

// haloSize is the radius of the air's glow, in radii of the planet.
const haloSize = 1.5

// planetLayers describes each stage's texture.
var planetLayers = [stageCount]struct {
	name        string
	facesCamera bool
	drift       float32
}{
	{name: "normal map"}, {name: "land and sea"}, {name: "sun's glint", facesCamera: true}, {name: "sea mask"},
	{name: "city lights"}, {name: "clouds", drift: 1},
	{name: "air", facesCamera: true}, {name: "sunset", facesCamera: true},
}

type planet struct {
	layers [stageCount]image.Image
	halo   image.Image
	stars  []art.Spark
}

func packDirection(d art.Vec) art.Vec { return d.Mul(0.5).Add(art.Grey(0.5)) }

var makePlanet = sync.OnceValue(func() *planet {
	relief, colors, sea, cities := paintGround()
	globe := art.Sphere(art.Vec{}, 1)
	clouds := art.Paint(768, 384, func(u, v float32) (art.Vec, float32) {
		p := globe(u, v)
		swirl := art.Vec{art.Noise(p.Mul(2.5), 2), 0, art.Noise(p.Mul(-2.5), 2)}.Mul(2.6)
		cover := 0.95 * art.Step(0.54, 0.8, art.Noise(art.Times(p, art.Vec{2.6, 6, 2.6}).Add(swirl), 6))
		return art.Grey(cover), cover
	})
	glint := facingCamera(func(n art.Vec) art.Vec {
		mirror := n.Dot(sunInView.Add(art.Vec{0, 0, -1}).Normalize())
		return art.Grey(0.55*art.Pow(mirror, 90) + 0.22*art.Pow(mirror, 14))
	})
	air := facingCamera(func(n art.Vec) art.Vec {
		depth := 0.06 + 1.4*art.Pow(1+n.Z(), 2.6)
		daylight := 0.07 + art.Step(-0.35, 0.45, n.Dot(sunInView))
		return art.RGB(0x4aa0ff).Mul(depth * daylight)
	})
	sunset := facingCamera(func(n art.Vec) art.Vec {
		band := art.Step(0.2, 0, art.Abs(n.Dot(sunInView)-0.08))
		return art.Grey(0.5).Add(art.Vec{0.1, 0.025, -0.02}.Mul(band))
	})
	halo := art.Paint(256, 256, func(u, v float32) (art.Vec, float32) {
		at := art.Vec{2*u - 1, 1 - 2*v, 0}.Mul(haloSize)
		thin := (haloSize - max(at.Len(), 1)) / (haloSize - 1)
		lit := 0.08 + art.Step(-0.5, 0.6, at.Normalize().Dot(sunInView))
		return art.RGB(0x4a98ff).Mul(lit * (0.7*art.Pow(thin, 14) + 0.16*art.Pow(thin, 2.5))), 1
	})
	return &planet{[...]image.Image{relief, colors, glint, sea, cities, clouds, air, sunset}, halo, scatterStars()}
})

// facingCamera paints a picture that is looked up by the normal in camera space.
func facingCamera(color func(normal art.Vec) art.Vec) image.Image {
	return art.Paint(128, 128, func(u, v float32) (art.Vec, float32) {
		x, y := (u-0.5)/0.49, (0.5-v)/0.49
		return color(art.Vec{x, y, -art.Pow(1-x*x-y*y, 0.5)}.Normalize()), 1
	})
}

func paintGround() (relief, colors, sea, cities image.Image) {
	const width, height, seaLevel = 768, 384, 0.52
	globe, heights := art.Sphere(art.Vec{}, 1), make([]float32, width*height)
	art.Parallel(len(heights), func(i int) {
		p := globe((float32(i%width)+0.5)/width, (float32(i/width)+0.5)/height)
		heights[i] = art.Noise(p.Mul(1.9).Add(art.Vec{3, 1, 8}), 7) - seaLevel
	})
	at := func(u, v float32) float32 { return heights[min(int(v*height), height-1)*width+int(u*width)%width] }
	var ground art.Shape = func(u, v float32) art.Vec { return globe(u, v).Mul(1 + art.Pow(at(u, v), 1.3)*0.34) }

	relief = art.Paint(width, height, func(u, v float32) (art.Vec, float32) {
		return packDirection(ground.Normal(u, v)), 1
	})
	colors = art.Paint(width, height, func(u, v float32) (art.Vec, float32) {
		p, h := globe(u, v), at(u, v)
		water := art.Ramp(art.Pow(-h*6, 0.5), 0x2a8c8c, 0x124e78, 0x0a2e5e, 0x08244e)
		land := art.Ramp(h*3.6, 0x3e6a2c, 0x28501e, 0x4c5228, 0x665038, 0x908a84)
		land = art.Mix(land, art.RGB(0x9a7844), art.Step(0.5, 0.64, art.Noise(p.Mul(3), 4)+0.06-0.25*art.Abs(p.Y())))
		c := art.Mix(water, land, art.Step(-0.003, 0.003, h))
		return art.Mix(c, art.RGB(0xb8c4d0), art.Step(0.9, 0.92, art.Abs(p.Y())+0.5*h)), 1
	})
	sea = art.Paint(width/2, height/2, func(u, v float32) (art.Vec, float32) {
		return art.Grey(art.Step(0.004, -0.004, at(u, v))), 1
	})
	cities = art.Paint(width, height, func(u, v float32) (art.Vec, float32) {
		p, h := globe(u, v), at(u, v)
		lowland := art.Step(0, 0.004, h) * art.Step(0.2, 0, h)
		mild := art.Step(0.85, 0.7, art.Abs(p.Y()))
		settled := lowland * mild * art.Step(0.35, 0.7, art.Noise(p.Mul(11), 2))
		return art.RGB(0xffb050).Mul(settled * (0.1 + 1.3*art.Step(0.58, 0.85, art.Noise(p.Mul(75), 2)))), 1
	})
	return relief, colors, sea, cities
}

func scatterStars() []art.Spark {
	stars := make([]art.Spark, 6000)
	for i := range stars {
		y, a, size := 2*art.Hash(i, 0, 0)-1, art.Turn*art.Hash(i, 1, 0), art.Pow(art.Hash(i, 2, 0), 6)
		r := art.Pow(1-y*y, 0.5)
		color := art.Ramp(art.Hash(i, 3, 0), 0xa8c4ff, 0xffffff, 0xffd8b0).Mul(0.45 + size)
		direction := art.Vec{r * art.Cos(a), y, r * art.Sin(a)}
		stars[i] = art.Spark{Position: direction.Mul(30), Size: 0.22 + 0.3*size, Color: art.Pack(color, 1)}
	}
	return stars
}
