//go:build cgo

package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
)

// The lighting of every lit scene: a white sun, and grey all round.
var sunDirection = mgl32.Vec3{0.4, -0.5, 0.75}.Normalize()

const ambientLevel = 0x40

func (st *stage) light() {
	white := d3d9.ColorValue{R: 1, G: 1, B: 1}
	st.SetLight(0, d3d9.Light{Type: d3d9.LIGHT_DIRECTIONAL, Direction: sunDirection, Diffuse: white})
	st.LightEnable(0, true)
	st.SetRenderState(d3d9.RS_AMBIENT, d3d9.XRGB(ambientLevel, ambientLevel, ambientLevel))
}

// facing returns the view and projection of a camera that just takes in a rectangle at z = 0,
// with one corner at the origin.
func facing(width, height float32) (view, projection mgl32.Mat4) {
	eye := eyeFacing(width, height)
	distance := -eye.Z()
	fieldOfView := 2 * float32(math.Atan2(float64(height/2), float64(distance)))
	view = d3dx.LookAtLH(eye, mgl32.Vec3{eye.X(), eye.Y(), 0}, mgl32.Vec3{0, 1, 0})
	projection = d3dx.PerspectiveFovLH(fieldOfView, width/height, distance/2, distance*2)
	return view, projection
}

// eyeFacing is where that camera stands.
func eyeFacing(width, height float32) mgl32.Vec3 {
	return mgl32.Vec3{width / 2, height / 2, -2 * height}
}

func (st *stage) camera(view, projection mgl32.Mat4) {
	st.SetTransform(d3d9.TS_VIEW, view)
	st.SetTransform(d3d9.TS_PROJECTION, projection)
}

// registers returns a matrix as the four constants that m4x4 multiplies by.
func registers(m mgl32.Mat4) []mgl32.Vec4 {
	return []mgl32.Vec4{m.Row(0), m.Row(1), m.Row(2), m.Row(3)}
}

// A box is a rectangle of pixels.
type box struct{ x, y, width, height float32 }

// placing returns the matrix that puts the unit square on a box of a target, with texels on the pixels' centres.
func (b box) placing(targetWidth, targetHeight int) mgl32.Mat4 {
	return d3dx.Multiply(
		mgl32.Scale3D(b.width, b.height, 1),
		mgl32.Translate3D(b.x-0.5, b.y-0.5, 0),
		d3dx.OrthoOffCenterLH(0, float32(targetWidth), float32(targetHeight), 0, 0, 1))
}
