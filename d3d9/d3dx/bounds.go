package d3dx

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Bounds is a box along the axes. That of no points at all has Min above Max.
type Bounds struct{ Min, Max mgl32.Vec3 }

func emptyBounds() Bounds {
	const far = math.MaxFloat32
	return Bounds{mgl32.Vec3{far, far, far}, mgl32.Vec3{-far, -far, -far}}
}

// Empty reports whether the box holds no point.
func (b Bounds) Empty() bool {
	return b.Min[0] > b.Max[0] || b.Min[1] > b.Max[1] || b.Min[2] > b.Max[2]
}

// Center returns the middle of the box.
func (b Bounds) Center() mgl32.Vec3 { return b.Min.Mul(0.5).Add(b.Max.Mul(0.5)) }

// Radius returns that of the sphere through the box's corners, or 0 if it is empty.
func (b Bounds) Radius() float32 {
	if b.Empty() {
		return 0
	}
	half := b.Max.Sub(b.Center())
	return float32(math.Hypot(math.Hypot(float64(half[0]), float64(half[1])), float64(half[2])))
}

// add grows the box to hold a point. Comparing, unlike min and max, passes over a NaN.
func (b *Bounds) add(p mgl32.Vec3) {
	for i, x := range p {
		if x < b.Min[i] {
			b.Min[i] = x
		}
		if x > b.Max[i] {
			b.Max[i] = x
		}
	}
}

// transform returns the box around this one's corners in another space.
func (b Bounds) transform(m mgl32.Mat4) Bounds {
	moved := emptyBounds()
	for _, x := range [2]float32{b.Min[0], b.Max[0]} {
		for _, y := range [2]float32{b.Min[1], b.Max[1]} {
			for _, z := range [2]float32{b.Min[2], b.Max[2]} {
				moved.add(mgl32.TransformCoordinate(mgl32.Vec3{x, y, z}, m))
			}
		}
	}
	return moved
}
