// Package exact is arithmetic that gives the same bits on every processor.
//
// Go may fuse x*y + z into one instruction with one rounding, and does on some processors. A
// conversion of the product forbids that, so every product that is added goes through [Mul] or
// float32(). The standard library's logarithms and powers differ in their last bits too, so this
// package has series of its own.
package exact

import (
	"math"
	"unsafe"

	"github.com/cascade9/cascade9/internal/pixel"
	"github.com/go-gl/mathgl/mgl32"
)

// Tiny stands in for a divisor of zero, so that the quotient is huge and not infinite.
const Tiny = 1e-30

// Mul returns a product that is rounded before anything is added to it.
func Mul[F float32 | float64](a, b F) F { return F(a * b) }

// Clamp makes NaN lo, because the integer that a NaN converts to differs between processors.
func Clamp[F float32 | float64](v, lo, hi F) F {
	if v > hi {
		return hi
	}
	if v > lo {
		return v
	}
	return lo
}

// Saturate clamps to between 0 and 1.
func Saturate(v float32) float32 { return Clamp(v, 0, 1) }

// Abs clears the sign.
func Abs(v float32) float32 { return math.Float32frombits(math.Float32bits(v) &^ (1 << 31)) }

// Sqrt returns the square root.
func Sqrt(v float32) float32 { return float32(math.Sqrt(float64(v))) }

// Floor rounds down.
func Floor(v float32) float32 { return float32(math.Floor(float64(v))) }

// Vec is a colour, a position or texture coordinates. It is a struct because the compiler keeps
// those in registers, and arrays in memory.
type Vec struct{ X, Y, Z, W float32 }

// Splat returns a Vec with four equal components.
func Splat(v float32) Vec { return Vec{v, v, v, v} }

// FromColor converts a colour.
func FromColor(c pixel.RGBA) Vec { return Vec{c.R, c.G, c.B, c.A} }

// FromArray converts an array.
func FromArray(v mgl32.Vec4) Vec { return Vec{v[0], v[1], v[2], v[3]} }

// Color is the inverse of FromColor.
func (a Vec) Color() pixel.RGBA { return pixel.RGBA{R: a.X, G: a.Y, B: a.Z, A: a.W} }

// Array is the inverse of FromArray.
func (a Vec) Array() mgl32.Vec4 { return mgl32.Vec4{a.X, a.Y, a.Z, a.W} }

// AsColors shows package pixel the same memory under its own type, which saves copying every texel.
func AsColors(v []Vec) []pixel.RGBA {
	return unsafe.Slice((*pixel.RGBA)(unsafe.Pointer(unsafe.SliceData(v))), len(v))
}

// Add returns a + b.
func (a Vec) Add(b Vec) Vec { return Vec{a.X + b.X, a.Y + b.Y, a.Z + b.Z, a.W + b.W} }

// Sub returns a − b.
func (a Vec) Sub(b Vec) Vec { return Vec{a.X - b.X, a.Y - b.Y, a.Z - b.Z, a.W - b.W} }

// Mul multiplies component by component.
func (a Vec) Mul(b Vec) Vec {
	return Vec{float32(a.X * b.X), float32(a.Y * b.Y), float32(a.Z * b.Z), float32(a.W * b.W)}
}

// Scale returns k·a.
func (a Vec) Scale(k float32) Vec {
	return Vec{float32(a.X * k), float32(a.Y * k), float32(a.Z * k), float32(a.W * k)}
}

// Plus returns a + k·b.
func (a Vec) Plus(k float32, b Vec) Vec {
	return Vec{a.X + float32(k*b.X), a.Y + float32(k*b.Y), a.Z + float32(k*b.Z), a.W + float32(k*b.W)}
}

// Lerp goes from a, at t = 0, to b.
func (a Vec) Lerp(b Vec, t float32) Vec { return a.Plus(t, b.Sub(a)) }

// WithW replaces the fourth component.
func (a Vec) WithW(w float32) Vec { return Vec{a.X, a.Y, a.Z, w} }

// Saturate clamps each component to between 0 and 1.
func (a Vec) Saturate() Vec { return Vec{Saturate(a.X), Saturate(a.Y), Saturate(a.Z), Saturate(a.W)} }

// Dot3 is the dot product of x, y and z.
func (a Vec) Dot3(b Vec) float32 { return float32(a.X*b.X) + float32(a.Y*b.Y) + float32(a.Z*b.Z) }

// Dot4 is the dot product of all four components.
func (a Vec) Dot4(b Vec) float32 { return a.Dot3(b) + float32(a.W*b.W) }

// Length3 is the length of x, y and z.
func (a Vec) Length3() float32 { return Sqrt(a.Dot3(a)) }

// Unit3 returns x, y and z at length 1, or zero for the zero vector.
func (a Vec) Unit3() Vec {
	length := a.Length3()
	if length > 0 {
		return a.WithW(0).Scale(1 / length)
	}
	return Vec{}
}

// Times returns the row vector a times m.
func (a Vec) Times(m *mgl32.Mat4) Vec {
	return Vec{
		float32(a.X*m[0]) + float32(a.Y*m[4]) + float32(a.Z*m[8]) + float32(a.W*m[12]),
		float32(a.X*m[1]) + float32(a.Y*m[5]) + float32(a.Z*m[9]) + float32(a.W*m[13]),
		float32(a.X*m[2]) + float32(a.Y*m[6]) + float32(a.Z*m[10]) + float32(a.W*m[14]),
		float32(a.X*m[3]) + float32(a.Y*m[7]) + float32(a.Z*m[11]) + float32(a.W*m[15]),
	}
}

// Rotate is Times for a direction, whose w is 0, and so needs only a matrix's first three rows.
func (a Vec) Rotate(m *[3]mgl32.Vec4) Vec {
	return Vec{
		float32(a.X*m[0][0]) + float32(a.Y*m[1][0]) + float32(a.Z*m[2][0]),
		float32(a.X*m[0][1]) + float32(a.Y*m[1][1]) + float32(a.Z*m[2][1]),
		float32(a.X*m[0][2]) + float32(a.Y*m[1][2]) + float32(a.Z*m[2][2]),
		float32(a.X*m[0][3]) + float32(a.Y*m[1][3]) + float32(a.Z*m[2][3]),
	}
}

// Channels is a set of components, with x or red as the lowest bit.
type Channels uint8

// AllChannels has all four.
const AllChannels Channels = 0b1111

// Has reports whether a component is in the set.
func (c Channels) Has(component int) bool { return c>>component&1 != 0 }

// Choose takes the chosen components from a and the others from b.
func Choose(chosen Channels, a, b Vec) Vec {
	if chosen.Has(0) {
		b.X = a.X
	}
	if chosen.Has(1) {
		b.Y = a.Y
	}
	if chosen.Has(2) {
		b.Z = a.Z
	}
	if chosen.Has(3) {
		b.W = a.W
	}
	return b
}
