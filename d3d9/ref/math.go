package ref

import (
	"math"
	"unsafe"

	"github.com/cascade9/cascade9/internal/pixel"
	"github.com/go-gl/mathgl/mgl32"
)

// Go may fuse x*y + z into one instruction with one rounding, and does on some processors.
// A conversion of the product forbids that, so every product that is added goes through mul.
func mul[F float32 | float64](a, b F) F { return F(a * b) }

// vec is a colour, a position or texture coordinates.
type vec struct{ x, y, z, w float32 }

func splat(v float32) vec       { return vec{v, v, v, v} }
func colorOf(c pixel.RGBA) vec  { return vec{c.R, c.G, c.B, c.A} }
func vecOf(v mgl32.Vec4) vec    { return vec{v[0], v[1], v[2], v[3]} }
func (a vec) rgba() pixel.RGBA  { return pixel.RGBA{R: a.x, G: a.y, B: a.z, A: a.w} }
func (a vec) array() mgl32.Vec4 { return mgl32.Vec4{a.x, a.y, a.z, a.w} }

// asRGBA shows package pixel the same memory under its own type.
func asRGBA(v []vec) []pixel.RGBA {
	return unsafe.Slice((*pixel.RGBA)(unsafe.Pointer(unsafe.SliceData(v))), len(v))
}

func (a vec) add(b vec) vec { return vec{a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w} }
func (a vec) sub(b vec) vec { return vec{a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w} }

func (a vec) mul(b vec) vec {
	return vec{float32(a.x * b.x), float32(a.y * b.y), float32(a.z * b.z), float32(a.w * b.w)}
}

func (a vec) scale(k float32) vec {
	return vec{float32(a.x * k), float32(a.y * k), float32(a.z * k), float32(a.w * k)}
}

// plus returns a + k·b.
func (a vec) plus(k float32, b vec) vec {
	return vec{a.x + float32(k*b.x), a.y + float32(k*b.y), a.z + float32(k*b.z), a.w + float32(k*b.w)}
}

// lerp goes from a, at t = 0, to b.
func (a vec) lerp(b vec, t float32) vec {
	return vec{a.x + float32(t*(b.x-a.x)), a.y + float32(t*(b.y-a.y)), a.z + float32(t*(b.z-a.z)), a.w + float32(t*(b.w-a.w))}
}

func (a vec) complement() vec     { return vec{1 - a.x, 1 - a.y, 1 - a.z, 1 - a.w} }
func (a vec) withW(w float32) vec { return vec{a.x, a.y, a.z, w} }
func (a vec) saturate() vec       { return vec{saturate(a.x), saturate(a.y), saturate(a.z), saturate(a.w)} }
func (a vec) dot3(b vec) float32  { return mul(a.x, b.x) + mul(a.y, b.y) + mul(a.z, b.z) }
func (a vec) length3() float32    { return sqrt(a.dot3(a)) }

// unit3 returns x, y and z at length 1, or zero for the zero vector.
func (a vec) unit3() vec {
	if length := a.length3(); length > 0 {
		return a.withW(0).scale(1 / length)
	}
	return vec{}
}

// times returns the row vector a times m.
func (a vec) times(m *mgl32.Mat4) vec {
	return a.rotate(m).plus(a.w, vec{m[12], m[13], m[14], m[15]})
}

// rotate is times for a direction, whose w is 0.
func (a vec) rotate(m *mgl32.Mat4) vec {
	return vec{m[0], m[1], m[2], m[3]}.scale(a.x).
		plus(a.y, vec{m[4], m[5], m[6], m[7]}).
		plus(a.z, vec{m[8], m[9], m[10], m[11]})
}

// saturate clamps to [0, 1], and makes NaN 0.
func saturate(v float32) float32 {
	if v > 1 {
		return 1
	}
	if v > 0 {
		return v
	}
	return 0
}

// clamp makes NaN lo, because the integer that a NaN converts to differs between processors.
func clamp[F float32 | float64](v, lo, hi F) F {
	if v > hi {
		return hi
	}
	if v > lo {
		return v
	}
	return lo
}

func abs(v float32) float32  { return math.Float32frombits(math.Float32bits(v) &^ (1 << 31)) }
func sqrt(v float32) float32 { return float32(math.Sqrt(float64(v))) }

// floor takes a value that fits an int32.
func floor(v float32) int { return int(math.Floor(float64(v))) }

// The standard library's logarithms and powers differ in their last bits between processors.
// These series do not, and are good to the last bit of a float32.

func log2(v float32) float64 {
	if !(v > 0) {
		return -1000
	}
	bits := math.Float64bits(float64(min(v, math.MaxFloat32)) * math.Sqrt2)
	exponent := int(bits>>52) - 1023
	m := mul(math.Float64frombits(bits&(1<<52-1)|1023<<52), 1/math.Sqrt2) // near 1
	s := (m - 1) / (m + 1)
	return float64(exponent) + mul(mul(2/math.Ln2, s), polynomial(s*s, 1, 1.0/3, 1.0/5, 1.0/7, 1.0/9, 1.0/11))
}

func exp2(v float64) float32 {
	v = clamp(v, -160, 130)
	whole := math.Floor(v + 0.5)
	x := (v - whole) * math.Ln2
	return float32(math.Ldexp(polynomial(x, 1, 1, 1.0/2, 1.0/6, 1.0/24, 1.0/120, 1.0/720, 1.0/5040, 1.0/40320), int(whole)))
}

func exp(v float32) float32    { return exp2(mul(float64(v), math.Log2E)) }
func pow(v, p float32) float32 { return exp2(mul(log2(v), float64(p))) }

func cos(v float32) float32 {
	x := math.Remainder(float64(v), 2*math.Pi) / 4
	c := polynomial(x*x, 1, -1.0/2, 1.0/24, -1.0/720, 1.0/40320, -1.0/3628800, 1.0/479001600)
	for range 2 {
		c = mul(2*c, c) - 1
	}
	return float32(c)
}

// polynomial takes the coefficients from the constant term up.
func polynomial(x float64, coefficients ...float64) (sum float64) {
	for i := len(coefficients) - 1; i >= 0; i-- {
		sum = mul(sum, x) + coefficients[i]
	}
	return sum
}
