package lake

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/internal/demos/internal/art"
)

// WaveSize is the side of the bump map in texels, and tile is the same in metres.
const (
	WaveSize = 128
	tile     = 11
)

// wave is a train of ripples, with a whole number of crests across the tile each way.
type wave struct {
	x, y   int
	period float64
	slope  mgl32.Vec2 // at its steepest
	phase  float32
}

var waves = func() (all [40]wave) {
	for i := range all {
		crests, heading := 2.2*art.Pow(12, float32(i)/float32(len(all))), art.Turn/4+2.6*(art.Hash(i, 0, 1)-0.5)
		x, y := art.Floor(crests*art.Cos(heading)+0.5), art.Floor(crests*art.Sin(heading)+0.5)
		// In deep water the period goes with the root of the length.
		slope := mgl32.Vec2{float32(x), float32(y)}.Normalize().Mul(0.085)
		all[i] = wave{x, y, 7 / math.Sqrt(float64(crests)), slope, art.Hash(i, 1, 1)}
	}
	return all
}()

// WriteWaves fills a square of FMT_V8U8 texels with the water's slopes at a time. It leaves out
// the waves that are too fine for its size, so each mip level is filtered exactly.
func WriteWaves(bits []byte, pitch, size int, seconds float64) {
	slopes, heights := make([]mgl32.Vec2, size*size), make([]float32, size)
	for _, w := range waves {
		if 2*max(w.x, -w.x, w.y, -w.y) >= size {
			continue
		}
		phase := w.phase + art.Cycle(seconds, w.period)
		for i := range heights {
			heights[i] = art.Sin(art.Turn * ((float32(i)+0.5*float32(w.x+w.y))/float32(size) + phase))
		}
		for y := range size {
			for x := range size {
				h, s := heights[(x*w.x+y*w.y)&(size-1)], &slopes[y*size+x]
				s[0], s[1] = s[0]+h*w.slope[0], s[1]+h*w.slope[1]
			}
		}
	}
	for i, slope := range slopes {
		for axis, s := range slope {
			bits[i/size*pitch+i%size*2+axis] = byte(int8(127 * mgl32.Clamp(s, -1, 1)))
		}
	}
}

// Surface is the water: a disc with its vertices closest near the middle.
func Surface() (m mesh) {
	disc := art.Lathe(vec{}, func(v float32) (float32, float32) { return 60*v + 120*art.Pow(v, 6), 0 })
	m.Grid(48, 32, func(u, v float32) art.Vertex {
		p := disc(u, v)
		return art.Vertex{Position: p, UV: mgl32.Vec2{p.X(), p.Z()}.Mul(1.0 / tile)}
	})
	return m
}

// Shade colours the surface for an eye. Water reflects more the lower it is seen from.
func Shade(surface []art.Vertex, eye vec) {
	for i, v := range surface {
		steepness := eye.Sub(v.Position).Normalize().Y()
		surface[i].Color = art.Pack(art.RGB(0x0c2440), 0.3+0.62*art.Pow(1-steepness, 3))
	}
}
