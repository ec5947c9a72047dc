package d3dx_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
	"github.com/go-gl/mathgl/mgl32"
)

func TestLineCoversItsPixels(t *testing.T) {
	e := newEasel(t, d3d9.Config{Width: 9, Height: 7})
	e.ok(e.line.SetWidth(3))
	e.ok(e.line.Draw([]mgl32.Vec2{{1, 1}, {7, 1}, {7, 1}, {7, 5}, {1, 5}, {1, 1}}, 0x80ffffff))
	e.expect("a closed strip blends each pixel once",
		"+++++++++",
		"+++++++++",
		"+++++++++",
		"+++...+++",
		"+++++++++",
		"+++++++++",
		"+++++++++")

	e.ok(e.line.Begin())
	e.ok(e.line.SetWidth(1))
	e.ok(e.line.Draw([]mgl32.Vec2{{-1e9, 6}, {1e9, 6}}, argbBlue))
	e.ok(e.line.SetPattern(0xfffffff9))
	e.ok(e.line.Draw([]mgl32.Vec2{{1, 0}, {8, 0}}, argbWhite))
	e.ok(e.line.SetPattern(0x55555555))
	e.ok(e.line.SetPatternScale(2))
	e.ok(e.line.Draw([]mgl32.Vec2{{0, 2}, {3, 2}, {9, 2}}, argbRed))
	e.ok(e.line.End())
	e.expect("dashes go on past a point",
		".#..####.",
		".........",
		"rr..rr..r",
		".........",
		".........",
		".........",
		"bbbbbbbbb")
}

// ink returns the area that white has covered.
func (e easel) ink() (area float64) {
	m := e.picture()
	for i := 0; i < len(m.Pix); i += 4 {
		area += float64(m.Pix[i]) / 255
	}
	e.clear()
	return area
}

func TestASmoothLineHasTheInkOfItsArea(t *testing.T) {
	e := newEasel(t, d3d9.Config{Width: 100, Height: 100})
	e.line.SetAntialias(true)
	const radius, sides = 40, 90
	var circle []mgl32.Vec2
	for i := range sides + 1 {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / sides)
		circle = append(circle, mgl32.Vec2{float32(50 + radius*cos), float32(50 + radius*sin)})
	}
	for _, width := range []float64{0.25, 1, 2.5, 9} {
		e.ok(e.line.SetWidth(float32(width)))
		e.ok(e.line.Draw(circle, argbWhite))
		if got, want := e.ink(), 2*math.Pi*radius*width; math.Abs(got/want-1) > 0.02 {
			t.Errorf("width %v covers %.1f pixels, want %.1f", width, got, want)
		}
	}
}

func TestASharpCornerHasNoSpike(t *testing.T) {
	e := newEasel(t, d3d9.Config{Width: 60, Height: 20})
	e.ok(e.line.SetWidth(8))
	e.ok(e.line.Draw([]mgl32.Vec2{{0, 5}, {30, 10}, {0, 15}}, argbWhite))
	if m := e.picture(); m.NRGBAAt(30, 10).R != 255 || m.NRGBAAt(32, 10).R != 0 {
		t.Error("the corner is not cut off just past its point")
	}
}

func TestLineInSpace(t *testing.T) {
	e := newEasel(t, d3d9.Config{Width: 8, Height: 4})
	projection := d3dx.PerspectiveFovLH(math.Pi/2, 2, 1, 9)
	// It crosses the near plane at x = -1.25, comes from behind the camera, and is hidden beyond z = 2.
	depthAtTwo := d3dx.Project(mgl32.Vec3{0, 0, 2}, e.dev.GetViewport(), projection, mgl32.Ident4(), mgl32.Ident4()).Z()
	e.ok(e.dev.Clear(nil, d3d9.CLEAR_ZBUFFER, 0, depthAtTwo, 0))
	e.ok(e.line.DrawTransform([]mgl32.Vec3{{-6.75, 0, -1}, {7, 0, 4}}, projection, argbWhite))
	e.expect("cut by the near plane and the depth buffer", "........", "........", "..####..", "........")
}

func TestAnyPointsCanBeDrawn(t *testing.T) {
	e := newEasel(t, d3d9.Config{Width: 16, Height: 16})
	random := rand.New(rand.NewPCG(1, 2))
	numbers := []float32{0, 1, 8, 8.001, -3, 1e-30, 1e30, -1e30, float32(math.NaN()), float32(math.Inf(1))}
	number := func() float32 { return numbers[random.IntN(len(numbers))] }
	for i := range 500 {
		e.line.SetAntialias(i%2 == 0)
		e.ok(e.line.SetWidth([]float32{1e-30, 3, math.MaxFloat32}[i%3]))
		var flat []mgl32.Vec2
		var solid []mgl32.Vec3
		for range random.IntN(6) {
			flat = append(flat, mgl32.Vec2{number(), number()})
			solid = append(solid, mgl32.Vec3{number(), number(), number()})
		}
		e.ok(e.line.Draw(flat, argbWhite))
		e.ok(e.line.DrawTransform(solid, d3dx.PerspectiveFovLH(1, 1, 1, 9), argbWhite))
	}
	if e.ink() == 0 {
		t.Error("nothing was drawn")
	}
}
