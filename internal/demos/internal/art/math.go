// Package art makes the demos' content from formulas: noise, pictures, meshes and a figure.
package art

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9"
)

// Vec is a point, a direction, or a colour with channels from 0 to 1.
type Vec = mgl32.Vec3

// Turn is a full circle in radians.
const Turn = 2 * math.Pi

// Sin is math.Sin for float32.
func Sin(x float32) float32 { return float32(math.Sin(float64(x))) }

// Cos is math.Cos for float32.
func Cos(x float32) float32 { return float32(math.Cos(float64(x))) }

// Pow is math.Pow for float32, with a negative base taken as 0.
func Pow(x, y float32) float32 { return float32(math.Pow(float64(max(x, 0)), float64(y))) }

// Hypot is the length of (x, y).
func Hypot(x, y float32) float32 { return float32(math.Sqrt(float64(x*x + y*y))) }

// Abs is math.Abs for float32.
func Abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// Floor returns the greatest integer that is not above x.
func Floor(x float32) int { return int(math.Floor(float64(x))) }

// Fract returns how far x is above its floor.
func Fract(x float32) float32 { return x - float32(Floor(x)) }

// Cycle returns the fraction, from 0 to 1, of a period that a clock has reached.
func Cycle(seconds, period float64) float32 {
	return float32(seconds/period - math.Floor(seconds/period))
}

// Lerp goes from a to b as t goes from 0 to 1.
func Lerp(a, b, t float32) float32 { return a + (b-a)*t }

// Step goes smoothly from 0 to 1 as x goes from one edge to the other.
func Step(from, to, x float32) float32 {
	t := mgl32.Clamp((x-from)/(to-from), 0, 1)
	return t * t * (3 - 2*t)
}

// Mix goes from a to b as t goes from 0 to 1.
func Mix(a, b Vec, t float32) Vec { return a.Add(b.Sub(a).Mul(t)) }

// Times multiplies two colours.
func Times(a, b Vec) Vec { return Vec{a[0] * b[0], a[1] * b[1], a[2] * b[2]} }

// RGB makes a colour from 0xRRGGBB.
func RGB(hex uint32) Vec {
	c := d3d9.Color(hex).Value()
	return Vec{c.R, c.G, c.B}
}

// Grey makes a colour with three equal channels.
func Grey(level float32) Vec { return Vec{level, level, level} }

// Ramp goes through colours, given as 0xRRGGBB, as t goes from 0 to 1.
func Ramp(t float32, stops ...uint32) Vec {
	t = mgl32.Clamp(t, 0, 1) * float32(len(stops)-1)
	i := min(int(t), len(stops)-2)
	return Mix(RGB(stops[i]), RGB(stops[i+1]), t-float32(i))
}

// Hue goes round the rainbow once for each unit of t.
func Hue(t float32) Vec {
	return Ramp(Fract(t), 0xf0483c, 0xffa02e, 0xf5dc46, 0x46c878, 0x32b4e6, 0x5a64f0, 0xdc5ad2, 0xf0483c)
}

// Value returns a colour as lights and materials take it.
func Value(c Vec) d3d9.ColorValue { return d3d9.ColorValue{R: c[0], G: c[1], B: c[2], A: 1} }

// Pack returns a colour as vertices and states take it.
func Pack(c Vec, alpha float32) d3d9.Color {
	return d3d9.ColorValue{R: c[0], G: c[1], B: c[2], A: alpha}.Color()
}

// Hash returns a number from 0 to 1 that looks random and depends only on its arguments.
func Hash(x, y, z int) float32 {
	h := uint32(x)*0x8da6b343 + uint32(y)*0xd8163841 + uint32(z)*0xcb1ab31f + 0x9e3779b9
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>12) * 0x297a2d39
	return float32(h>>8) / (1 << 24)
}

// Noise is smooth noise around 0.5, with features one unit across and finer ones for each octave.
func Noise(p Vec, octaves int) float32 {
	sum, weight := float32(0.5), float32(0.55)
	for range octaves {
		x, y, z := Floor(p[0]), Floor(p[1]), Floor(p[2])
		ease := func(t float32) float32 { return t * t * (3 - 2*t) }
		u, v, w := ease(p[0]-float32(x)), ease(p[1]-float32(y)), ease(p[2]-float32(z))
		plane := func(z int) float32 {
			return Lerp(Lerp(Hash(x, y, z), Hash(x+1, y, z), u), Lerp(Hash(x, y+1, z), Hash(x+1, y+1, z), u), v)
		}
		sum += weight * (Lerp(plane(z), plane(z+1), w) - 0.5)
		// Each octave is turned, so that the lattices do not line up.
		p = Vec{1.6*p[1] + 1.2*p[2], -1.6*p[0] + 0.72*p[1] - 0.96*p[2], -1.2*p[0] - 0.96*p[1] + 1.28*p[2] + 7}
		weight *= 0.52
	}
	return sum
}

// TileNoise is Noise that repeats with each unit of u and v, in which it has about size features.
func TileNoise(u, v, size float32, octaves int) float32 {
	r := size / Turn
	return Noise(Vec{r * (Cos(Turn*u) + Cos(Turn*v)), r * Sin(Turn*u), r * Sin(Turn*v)}, octaves)
}

// Cells scatters n by n points over a tile that repeats, and returns the distances from (u, v) to
// the nearest two, in cells, and a random number for the nearest.
func Cells(u, v float32, n int) (nearest, second, id float32) {
	x, y := u*float32(n), v*float32(n)
	nearest, second = 9, 9
	for j := Floor(y) - 1; j <= Floor(y)+1; j++ {
		for i := Floor(x) - 1; i <= Floor(x)+1; i++ {
			a, b := (i%n+n)%n, (j%n+n)%n
			d := Hypot(float32(i)+0.1+0.8*Hash(a, b, 1)-x, float32(j)+0.1+0.8*Hash(a, b, 2)-y)
			second = min(second, max(d, nearest))
			if d < nearest {
				nearest, id = d, Hash(a, b, 3)
			}
		}
	}
	return nearest, second, id
}
