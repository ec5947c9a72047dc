package d3dx_test

import (
	"math"
	"testing"

	"github.com/cascade9/cascade9/d3d9/d3dx"
	"github.com/go-gl/mathgl/mgl32"
)

func TestMatricesMapKnownPoints(t *testing.T) {
	type v = mgl32.Vec3
	const quarter = math.Pi / 2
	view := d3dx.LookAtLH(v{5, 1, 0}, v{0, 1, 0}, v{0, 1, 0})
	for _, c := range []struct {
		name     string
		m        mgl32.Mat4
		from, to v
	}{
		{"product applies left to right", d3dx.Multiply(mgl32.Scale3D(2, 2, 2), mgl32.Translate3D(1, 0, 0)), v{1, 1, 1}, v{3, 2, 2}},
		{"the target is ahead", view, v{0, 1, 0}, v{0, 0, 5}},
		{"looking down -x, +z is to the right", view, v{5, 3, 1}, v{1, 2, 0}},
		{"perspective near corner", d3dx.PerspectiveFovLH(quarter, 2, 1, 9), v{2, 1, 1}, v{1, 1, 0}},
		{"perspective far corner", d3dx.PerspectiveFovLH(quarter, 2, 1, 9), v{-18, 9, 9}, v{-1, 1, 1}},
		{"off-centre near corner", d3dx.PerspectiveOffCenterLH(1, 3, 2, 5, 2, 4), v{1, 5, 2}, v{-1, 1, 0}},
		{"off-centre far corner", d3dx.PerspectiveOffCenterLH(1, 3, 2, 5, 2, 4), v{6, 4, 4}, v{1, -1, 1}},
		{"ortho", d3dx.OrthoLH(4, 6, 1, 3), v{2, -3, 3}, v{1, -1, 1}},
		{"ortho in pixels", d3dx.OrthoOffCenterLH(0, 640, 480, 0, 2, 4), v{0, 0, 2}, v{-1, 1, 0}},
		{"roll, pitch, yaw", d3dx.RotationYawPitchRoll(quarter, quarter, quarter), v{1, 2, 3}, v{1, -3, 2}},
		{"mirror in y = 1", d3dx.Reflect(mgl32.Vec4{0, 2, 0, -2}), v{1, 4, 3}, v{1, -2, 3}},
		{"shadow of a lamp", d3dx.Shadow(mgl32.Vec4{0, 4, 0, 1}, mgl32.Vec4{0, 3, 0, 0}), v{1, 2, 1}, v{2, 0, 2}},
		{"shadow of the sun", d3dx.Shadow(mgl32.Vec4{1, 1, 0, 0}, mgl32.Vec4{0, 1, 0, 0}), v{0, 2, 1}, v{-2, 0, 1}},
	} {
		if got := mgl32.TransformCoordinate(c.from, c.m); !(got.Sub(c.to).Len() < 1e-5) {
			t.Errorf("%s: %v maps to %v, want %v", c.name, c.from, got, c.to)
		}
	}
}
