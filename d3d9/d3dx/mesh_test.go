package d3dx_test

import (
	"errors"
	"image"
	"image/color"
	"math"
	"slices"
	"testing"
	"unsafe"

	"github.com/cascade9/cascade9/caps"
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
	"github.com/cascade9/cascade9/d3d9/ref"
	"github.com/go-gl/mathgl/mgl32"
)

const sceneSize = 96

// got returns a call's result. An error here is a fault in the test's own set-up.
func got[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func succeed(t testing.TB, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func sceneDevice(t testing.TB, profile caps.Profile) *d3d9.Device {
	dev := got(d3d9.CreateDevice(ref.Renderer(), d3d9.Config{Width: sceneSize, Height: sceneSize, Profile: profile}))
	t.Cleanup(func() { succeed(t, dev.Close()) })
	return dev
}

// colorAt reads the pixel at a point of clip space.
func colorAt(picture *image.NRGBA, x, y float32) color.NRGBA {
	return picture.NRGBAAt(int((1+x)*sceneSize/2), int((1-y)*sceneSize/2))
}

func closeTo(a, b mgl32.Vec3) bool { return a.Sub(b).Len() < 1e-3 }

func shapeVertices(data d3dx.MeshData) []d3dx.ShapeVertex {
	return unsafe.Slice((*d3dx.ShapeVertex)(unsafe.Pointer(&data.Vertices[0])), len(data.Vertices)/data.FVF.Size())
}

// volume is positive for a closed surface that is clockwise from outside.
func volume(mesh *d3dx.Mesh) (sum float64) {
	data := mesh.Data()
	v := shapeVertices(data)
	for tri := range slices.Chunk(data.Indices, 3) {
		sum += float64(v[tri[0]].Position.Dot(v[tri[1]].Position.Cross(v[tri[2]].Position))) / 6
	}
	return sum
}

func TestShapes(t *testing.T) {
	dev := sceneDevice(t, caps.Full)
	for name, c := range map[string]struct {
		mesh   *d3dx.Mesh
		faces  int
		corner mgl32.Vec3
		volume float64
	}{
		"box":      {got(d3dx.CreateBox(dev, 2, 4, 6)), 12, mgl32.Vec3{1, 2, 3}, 48},
		"plane":    {got(d3dx.CreatePlane(dev, 2, 4, 3, 5)), 30, mgl32.Vec3{1, 0, 2}, 0},
		"sphere":   {got(d3dx.CreateSphere(dev, 2, 64, 32)), 2 * 64 * 31, mgl32.Vec3{2, 2, 2}, 4.0 / 3 * math.Pi * 8},
		"cylinder": {got(d3dx.CreateCylinder(dev, 1, 1, 4, 64, 3)), 2 * 64 * 4, mgl32.Vec3{1, 1, 2}, math.Pi * 4},
		"cone":     {got(d3dx.CreateCylinder(dev, 2, 0, 3, 64, 1)), 2 * 64, mgl32.Vec3{2, 2, 1.5}, math.Pi * 4},
		"torus":    {got(d3dx.CreateTorus(dev, 1, 3, 48, 64)), 2 * 48 * 64, mgl32.Vec3{4, 4, 1}, 2 * math.Pi * math.Pi * 3},
	} {
		if b := c.mesh.Bounds(); c.mesh.NumFaces() != c.faces || !closeTo(b.Max, c.corner) || !closeTo(b.Min, c.corner.Mul(-1)) {
			t.Errorf("%s: %d faces within %v", name, c.mesh.NumFaces(), b)
		}
		if v := volume(c.mesh); math.Abs(v-c.volume) > c.volume/100 {
			t.Errorf("%s: volume %v, want %v", name, v, c.volume)
		}
		data := c.mesh.Data()
		v := shapeVertices(data)
		for tri := range slices.Chunk(data.Indices, 3) {
			facing := v[tri[1]].Position.Sub(v[tri[0]].Position).Cross(v[tri[2]].Position.Sub(v[tri[0]].Position)).Normalize()
			if cos := facing.Dot(v[tri[0]].Normal); !(cos > 0.99 && cos < 1.001) {
				t.Fatalf("%s: a triangle faces %v and has the normal %v", name, facing, v[tri[0]].Normal)
			}
		}
	}
}

func TestSubsetsDrawApartWithBothIndexSizes(t *testing.T) {
	for _, padding := range []int{0, 1 << 16} {
		dev := sceneDevice(t, caps.Full)
		vertices := append(make([]mgl32.Vec3, padding), mgl32.Vec3{-1, -1}, mgl32.Vec3{-1, 1}, mgl32.Vec3{1, 1}, mgl32.Vec3{1, -1})
		n := uint32(padding)
		mesh := got(d3dx.CreateMesh(dev, d3dx.MeshData{
			FVF: d3d9.FVF_XYZ, Vertices: d3d9.Bytes(vertices), Indices: []uint32{n, n + 1, n + 2, n, n + 2, n + 3}, Subsets: []int{2, 0},
		}))
		succeed(t, dev.SetRenderStateBool(d3d9.RS_LIGHTING, false))
		for subset, want := range [][2]uint8{{0, 255}, {0, 0}, {255, 0}, {0, 0}} {
			succeed(t, dev.Clear(nil, d3d9.CLEAR_TARGET, 0, 1, 0), mesh.DrawSubset(subset))
			picture := got(dev.Image())
			if seen := [2]uint8{colorAt(picture, -0.5, 0.5).R, colorAt(picture, 0.5, -0.5).R}; seen != want {
				t.Errorf("%d vertices, subset %d: the halves are %v, want %v", len(vertices), subset, seen, want)
			}
		}
		if mesh.NumSubsets() != 3 {
			t.Errorf("%d subsets, want 3", mesh.NumSubsets())
		}
	}
}

func TestLevelsOfDetailShareTheVertexBuffer(t *testing.T) {
	dev := sceneDevice(t, caps.Full)
	bound := func(mesh *d3dx.Mesh) *d3d9.VertexBuffer {
		succeed(t, mesh.Draw())
		buffer, _, _, err := dev.GetStreamSource(0)
		succeed(t, err, dev.SetStreamSource(0, nil, 0, 0))
		return buffer
	}
	full := got(d3dx.CreateTorus(dev, 1, 3, 32, 48))
	coarse := got(full.Simplify(800))
	if faces, share := coarse.NumFaces(), volume(coarse)/volume(full); faces > 800 || faces < 790 || share < 0.9 {
		t.Errorf("%d faces hold %.2f of the volume", faces, share)
	}
	buffer := bound(full)
	full.Release()
	full.Release()
	if bound(coarse) != buffer {
		t.Error("the levels have different vertex buffers")
	}
	coarse.Release()
	if _, err := buffer.Lock(0, 0, 0); err == nil {
		t.Error("the buffer outlives both meshes")
	}
}

func TestBadMeshes(t *testing.T) {
	dev := sceneDevice(t, caps.Full)
	failure := func(_ *d3dx.Mesh, err error) error { return err }
	create := func(fvf d3d9.FVF, size int, indices []uint32, subsets ...int) error {
		return failure(d3dx.CreateMesh(dev, d3dx.MeshData{FVF: fvf, Vertices: make([]byte, size), Indices: indices, Subsets: subsets}))
	}
	released := got(d3dx.CreateBox(dev, 1, 1, 1))
	released.Release()
	for name, err := range map[string]error{
		"no format":         create(0, 36, []uint32{0, 1, 2}),
		"no position":       create(d3d9.FVF_NORMAL, 36, []uint32{0, 1, 2}),
		"half a vertex":     create(d3d9.FVF_XYZ, 42, []uint32{0, 1, 2}),
		"no triangles":      create(d3d9.FVF_XYZ, 36, nil),
		"half a triangle":   create(d3d9.FVF_XYZ, 36, []uint32{0, 1, 2, 0}),
		"index too high":    create(d3d9.FVF_XYZ, 36, []uint32{0, 1, 3}),
		"too many subsets":  create(d3d9.FVF_XYZ, 36, []uint32{0, 1, 2}, 0, 1),
		"negative subset":   create(d3d9.FVF_XYZ, 36, []uint32{0, 1, 2}, -1),
		"no device":         failure(d3dx.CreateBox(nil, 1, 1, 1)),
		"negative size":     failure(d3dx.CreateBox(dev, 1, -1, 1)),
		"one stack":         failure(d3dx.CreateSphere(dev, 1, 8, 1)),
		"too many rings":    failure(d3dx.CreateTorus(dev, 1, 2, 8, 1<<30)),
		"draw released":     released.DrawSubset(0),
		"simplify released": failure(released.Simplify(4)),
	} {
		if !errors.Is(err, d3d9.ErrInvalidCall) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
