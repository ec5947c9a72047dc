// Package ui is what the demos and the viewer share: input as plain data, an orbiting camera, and
// text and panels drawn with a device.
package ui

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9/d3dx"
)

// Key is a typed character in lower case, or one of the arrows.
type Key rune

// The arrow keys.
const (
	Left  Key = '←'
	Up    Key = '↑'
	Right Key = '→'
	Down  Key = '↓'
)

// Input is what happened since the last frame. Distances are in the units of a [Canvas].
type Input struct {
	Seconds float64 // of animation, so 0 while it is paused
	Keys    []Key
	Pointer mgl32.Vec2
	Clicked bool
	Drag    mgl32.Vec2
	Wheel   float32 // notches away from the user
}

// Toggle flips a setting once for each press of a key.
func (in Input) Toggle(key Key, setting *bool) {
	*setting = *setting != (in.Count(key)%2 == 1)
}

// Count returns how many times a key was pressed.
func (in Input) Count(key Key) int {
	n := 0
	for _, k := range in.Keys {
		if k == key {
			n++
		}
	}
	return n
}

// Range is the values from Min to Max. The zero Range has no limits.
type Range struct{ Min, Max float32 }

func (r Range) clamp(x float32) float32 {
	if r == (Range{}) {
		return x
	}
	return mgl32.Clamp(x, r.Min, r.Max)
}

// Orbit is a camera that circles a target as the pointer drags, and nears it as the wheel turns.
// At a yaw and pitch of 0 it looks along +z.
type Orbit struct {
	Target                   mgl32.Vec3
	Yaw, Pitch, Distance     float32
	Yaws, Pitches, Distances Range
}

// Update moves the camera.
func (o *Orbit) Update(in Input) {
	const radiansPerUnit, zoomPerNotch = 0.006, 0.9
	o.Yaw = o.Yaws.clamp(o.Yaw + in.Drag.X()*radiansPerUnit)
	o.Pitch = o.Pitches.clamp(o.Pitch + in.Drag.Y()*radiansPerUnit)
	o.Distance = o.Distances.clamp(o.Distance * float32(math.Pow(zoomPerNotch, float64(in.Wheel))))
}

// Eye returns the camera's position.
func (o *Orbit) Eye() mgl32.Vec3 {
	forward := mgl32.TransformNormal(mgl32.Vec3{0, 0, 1}, d3dx.RotationYawPitchRoll(o.Yaw, o.Pitch, 0))
	return o.Target.Sub(forward.Mul(o.Distance))
}

// View returns the camera's view matrix.
func (o *Orbit) View() mgl32.Mat4 { return d3dx.LookAtLH(o.Eye(), o.Target, mgl32.Vec3{0, 1, 0}) }
