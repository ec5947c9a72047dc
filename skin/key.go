package skin

import (
	"sort"

	"github.com/go-gl/mathgl/mgl32"
)

// Interpolation says how a value moves from one key to the next.
type Interpolation int

const (
	// Linear moves at constant speed, and turns a rotation the short way round.
	Linear Interpolation = iota
	// Step holds each key's value until the next key.
	Step
	// CubicSpline follows the Hermite curve through the keys' values and tangents, as in glTF.
	CubicSpline
)

// Value is what a key can hold: a morph weight, a vector or a rotation.
type Value interface {
	float32 | mgl32.Vec3 | mgl32.Quat
}

// Key is a value at a time in seconds.
type Key[T Value] struct {
	Time  float32
	Value T
	// In and Out are the value's change per second as it reaches the key and as it leaves. Only CubicSpline reads them.
	In, Out T
}

// A curve is the arithmetic of one type of value.
type curve[T Value] struct {
	linear func(from, to T, f float32) T
	spline func(from, to *Key[T], h hermite) T
}

var (
	scalarCurve   = curve[float32]{lerpScalar, splineScalar}
	vectorCurve   = curve[mgl32.Vec3]{lerp, splineVector}
	rotationCurve = curve[mgl32.Quat]{Slerp, splineRotation}
)

// sample stores in dst the value that keys give at a time. With no keys it leaves dst alone.
func (c *curve[T]) sample(dst *T, keys []Key[T], how Interpolation, time float32) {
	if len(keys) == 0 {
		return
	}
	next := sort.Search(len(keys), func(i int) bool { return keys[i].Time > time })
	if next == 0 {
		*dst = keys[0].Value
		return
	}
	from := &keys[next-1]
	if next == len(keys) || how == Step {
		*dst = from.Value
		return
	}
	to := &keys[next]
	seconds := to.Time - from.Time
	f := (time - from.Time) / seconds
	if how == CubicSpline {
		*dst = c.spline(from, to, hermiteAt(f, seconds))
		return
	}
	*dst = c.linear(from.Value, to.Value, f)
}

// hermite holds the weights of two keys' values and of the tangents between them.
type hermite struct{ from, out, to, in float32 }

// hermiteAt returns the weights a fraction f of the way between keys that are some seconds apart.
func hermiteAt(f, seconds float32) hermite {
	g := 1 - f
	return hermite{
		from: g * g * (1 + f + f),
		out:  g * g * f * seconds,
		to:   f * f * (1 + g + g),
		in:   -f * f * g * seconds,
	}
}

func (h hermite) sum(from, out, to, in float32) float32 {
	return float32(h.from*from) + float32(h.out*out) + float32(h.to*to) + float32(h.in*in)
}

func (h hermite) sumVectors(from, out, to, in mgl32.Vec3) (v mgl32.Vec3) {
	for i := range v {
		v[i] = h.sum(from[i], out[i], to[i], in[i])
	}
	return v
}

func splineScalar(from, to *Key[float32], h hermite) float32 {
	return h.sum(from.Value, from.Out, to.Value, to.In)
}

func splineVector(from, to *Key[mgl32.Vec3], h hermite) mgl32.Vec3 {
	return h.sumVectors(from.Value, from.Out, to.Value, to.In)
}

func splineRotation(from, to *Key[mgl32.Quat], h hermite) mgl32.Quat {
	return mgl32.Quat{
		W: h.sum(from.Value.W, from.Out.W, to.Value.W, to.In.W),
		V: h.sumVectors(from.Value.V, from.Out.V, to.Value.V, to.In.V),
	}.Normalize()
}
