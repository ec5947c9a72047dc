package d3dx_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
	"github.com/go-gl/mathgl/mgl32"
)

func ExamplePickRay() {
	viewport := d3d9.Viewport{Width: 640, Height: 480, MaxZ: 1}
	projection := d3dx.PerspectiveFovLH(math.Pi/4, 640.0/480, 1, 100)
	view := d3dx.LookAtLH(mgl32.Vec3{0, 0, -10}, mgl32.Vec3{}, mgl32.Vec3{0, 1, 0})

	ray := d3dx.PickRay(320, 240, viewport, projection, view)
	if distance, ok := d3dx.SphereBoundProbe(mgl32.Vec3{}, 2, ray); ok {
		fmt.Printf("the ball is hit at z = %.1f\n", ray.At(distance).Z())
	}
	// Output: the ball is hit at z = -2.0
}

func rayFrom(x, y, z float32, direction mgl32.Vec3) d3dx.Ray {
	return d3dx.Ray{Origin: mgl32.Vec3{x, y, z}, Direction: direction}
}

func TestProjectAndUnproject(t *testing.T) {
	type v = mgl32.Vec3
	viewport := d3d9.Viewport{X: 10, Y: 20, Width: 200, Height: 100, MinZ: 0.25, MaxZ: 0.75}
	projection := d3dx.PerspectiveFovLH(math.Pi/2, 2, 1, 9)
	view, world := mgl32.Translate3D(0, 0, 1), mgl32.Scale3D(2, 2, 2)
	for point, screen := range map[v]v{
		{0, 0, 0}:     {110, 70, 0.25},
		{-1, 0.5, 0}:  {10, 20, 0.25},
		{9, -4.5, 4}:  {210, 120, 0.75},
		{1.5, 0.0, 1}: {160, 70, 0.625},
	} {
		if got := d3dx.Project(point, viewport, projection, view, world); !(got.Sub(screen).Len() < 1e-4) {
			t.Errorf("%v projects to %v, want %v", point, got, screen)
		}
		if got := d3dx.Unproject(screen, viewport, projection, view, world); !(got.Sub(point).Len() < 1e-4) {
			t.Errorf("%v unprojects to %v, want %v", screen, got, point)
		}
	}
}

func TestPickRayPassesThroughWhatIsDrawnThere(t *testing.T) {
	viewport := d3d9.Viewport{X: 5, Width: 1920, Height: 1080, MinZ: 1, MaxZ: 1}
	eye := mgl32.Vec3{9000, 300, -7000}
	view := d3dx.LookAtLH(eye, eye.Add(mgl32.Vec3{1, -1, 2}), mgl32.Vec3{0, 1, 0})
	point := eye.Add(mgl32.Vec3{260, -150, 400})
	for name, projection := range map[string]mgl32.Mat4{
		"perspective":  d3dx.PerspectiveFovLH(1, 16.0/9, 0.05, 20000),
		"orthographic": d3dx.OrthoLH(1920, 1080, 1, 20000),
		"no far plane": {0: 1, 5: 1, 10: 1, 11: 1, 14: -0.1},
	} {
		screen := d3dx.Project(point, viewport, projection, view, mgl32.Ident4())
		ray := d3dx.PickRay(screen.X(), screen.Y(), viewport, projection, view)
		if _, ok := d3dx.SphereBoundProbe(point, 0.01, ray); !ok || !mgl32.FloatEqualThreshold(ray.Direction.Len(), 1, 1e-6) {
			t.Errorf("%s: %v misses %v", name, ray, point)
		}
	}
}

func TestIntersectTri(t *testing.T) {
	type v = mgl32.Vec3
	p0, p1, p2 := v{0, 0, 4}, v{4, 0, 4}, v{0, 2, 4}
	for ray, want := range map[d3dx.Ray]d3dx.Hit{
		rayFrom(1, 1, 0, v{0, 0, 1}):  {U: 0.25, V: 0.5, Distance: 4},
		rayFrom(1, 1, 0, v{0, 0, 2}):  {U: 0.25, V: 0.5, Distance: 2},
		rayFrom(1, 1, 5, v{0, 0, -1}): {U: 0.25, V: 0.5, Distance: 1},
		rayFrom(0, 0, 0, v{1, 0, 1}):  {U: 1, Distance: 4},
	} {
		if got, ok := d3dx.IntersectTri(p0, p1, p2, ray); !ok || got != want {
			t.Errorf("%v: got %v, %v, want %v", ray, got, ok, want)
		}
	}
	for name, ray := range map[string]d3dx.Ray{
		"beside":       rayFrom(3, 1, 0, v{0, 0, 1}),
		"behind":       rayFrom(1, 1, 5, v{0, 0, 1}),
		"in its plane": rayFrom(-1, 1, 4, v{1, 0, 0}),
		"no direction": rayFrom(1, 1, 4, v{}),
		"not a number": rayFrom(float32(math.NaN()), 1, 0, v{0, 0, 1}),
	} {
		if got, ok := d3dx.IntersectTri(p0, p1, p2, ray); ok {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestNoRaySlipsBetweenTriangles(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		a, b := mgl32.Vec3{0, -1, 5 + random.Float32()}, mgl32.Vec3{0, 1, 5 + random.Float32()}
		left, right := mgl32.Vec3{-1, random.Float32(), 5}, mgl32.Vec3{1, random.Float32(), 5}
		origin := mgl32.Vec3{random.Float32(), random.Float32(), 0}
		ray := d3dx.Ray{Origin: origin, Direction: a.Add(b).Mul(0.5).Sub(origin)}
		_, hitLeft := d3dx.IntersectTri(a, b, left, ray)
		_, hitRight := d3dx.IntersectTri(b, a, right, ray)
		if !hitLeft && !hitRight {
			t.Fatalf("%v passes the edge from %v to %v", ray, a, b)
		}
	}
}

func TestBoundProbes(t *testing.T) {
	type v = mgl32.Vec3
	const miss = -1
	box := d3dx.Bounds{Min: v{-5, -5, 5}, Max: v{5, 5, 15}}
	for _, c := range []struct {
		name        string
		ray         d3dx.Ray
		box, sphere float32
	}{
		{"head on", rayFrom(0, 0, 0, v{0, 0, 2}), 2.5, 2.5},
		{"off centre", rayFrom(3, 0, 20, v{0, 0, -1}), 5, 6},
		{"grazing", rayFrom(5, 0, 0, v{0, 0, 1}), 5, 10},
		{"through a corner", rayFrom(4, 4, 0, v{0, 0, 1}), 5, miss},
		{"from inside", rayFrom(1, 1, 9, v{1, 2, 3}), 0, 0},
		{"pointing away", rayFrom(0, 0, 0, v{0, 0, -1}), miss, miss},
		{"slanting past", rayFrom(0, 0, 0, v{2, 0, 1}), miss, miss},
		{"beside", rayFrom(6, 0, 0, v{0, 0, 1}), miss, miss},
		{"no direction", rayFrom(0, 0, 10, v{}), miss, miss},
		{"not a number", rayFrom(float32(math.NaN()), 0, 0, v{0, 0, 1}), miss, miss},
	} {
		if got, ok := d3dx.BoxBoundProbe(box, c.ray); ok != (c.box != miss) || ok && got != c.box {
			t.Errorf("%s: the box gives %v, %v, want %v", c.name, got, ok, c.box)
		}
		if got, ok := d3dx.SphereBoundProbe(box.Center(), 5, c.ray); ok != (c.sphere != miss) || ok && got != c.sphere {
			t.Errorf("%s: the sphere gives %v, %v, want %v", c.name, got, ok, c.sphere)
		}
	}
}

func TestTransformedRayKeepsItsDistances(t *testing.T) {
	m := d3dx.Multiply(mgl32.Scale3D(2, 3, 4), mgl32.HomogRotate3DY(1), mgl32.Translate3D(5, 6, 7))
	ray := rayFrom(1, 2, 3, mgl32.Vec3{0, 0.6, 0.8})
	if got, want := ray.Transform(m).At(7), mgl32.TransformCoordinate(ray.At(7), m); !(got.Sub(want).Len() < 1e-4) {
		t.Errorf("got %v, want %v", got, want)
	}
}
