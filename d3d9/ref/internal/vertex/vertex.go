// Package vertex is the reference renderer's first step. It turns the bytes of a vertex into a
// position and the values to interpolate, by fixed function or with a vertex shader.
package vertex

import (
	"github.com/cascade9/cascade9/d3d9/ref/internal/exact"
	"github.com/cascade9/cascade9/internal/bytecode"
	"github.com/cascade9/cascade9/internal/driver"
)

// Position is homogeneous: X/W and Y/W are in pixels, and Z/W runs from 0 to 1 before the
// viewport's depth range applies.
type Position struct{ X, Y, Z, W float64 }

// Vertex is a processed vertex.
type Vertex struct {
	Position
	Planes    [driver.ClipPlanes]float32 // distances from the enabled clip planes
	PointSize float32
	Slots     [MaxSlots]exact.Vec // as a Signature says
}

// MaxSlots is enough for two colours, fog and eight sets of coordinates.
const MaxSlots = 3 + driver.Stages

// FogFactor is the usage of the value that fixed fog takes from vertices, in x.
const FogFactor = bytecode.Usage(0xff)

// Varying says what some components of a slot hold.
type Varying struct {
	Usage    bytecode.Usage
	Index    int
	Slot     int
	Channels exact.Channels
}

// Signature is the values that the shading step wants from vertices.
type Signature struct {
	Varyings []Varying
	Slots    int
}

// Reset empties the signature.
func (s *Signature) Reset() { s.Varyings, s.Slots = s.Varyings[:0], 0 }

// Add gives a value a slot of its own, and returns that.
func (s *Signature) Add(usage bytecode.Usage, index int) (slot int) {
	s.Varyings = append(s.Varyings, Varying{usage, index, s.Slots, exact.AllChannels})
	s.Slots++
	return s.Slots - 1
}

func (v *Vertex) set(varying *Varying, value exact.Vec) {
	if varying.Channels != exact.AllChannels {
		value = exact.Choose(varying.Channels, value, v.Slots[varying.Slot])
	}
	v.Slots[varying.Slot] = value
}

// toPixels applies the viewport to a clip-space position, without dividing by w.
func toPixels(clip exact.Vec, v *driver.Viewport) Position {
	x, y, w := float64(clip.X), float64(clip.Y), float64(clip.W)
	return Position{
		X: exact.Mul(float64(v.X), w) + exact.Mul(w+x, float64(v.Width)/2),
		Y: exact.Mul(float64(v.Y), w) + exact.Mul(w-y, float64(v.Height)/2),
		Z: float64(clip.Z),
		W: w,
	}
}

// DepthRange maps Z/W to the depth that is stored.
type DepthRange struct{ Near, Extent float64 }

// DepthRangeOf returns the viewport's range, which pretransformed vertices ignore.
func DepthRangeOf(s *driver.State) DepthRange {
	if s.Layout.Transformed {
		return DepthRange{0, 1}
	}
	return DepthRange{float64(s.Viewport.MinZ), float64(s.Viewport.MaxZ) - float64(s.Viewport.MinZ)}
}

// Apply maps a depth.
func (r DepthRange) Apply(z float64) float64 { return r.Near + exact.Mul(z, r.Extent) }
