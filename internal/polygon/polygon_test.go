package polygon

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

// checkCut compares the triangles' area with the outline's. They are equal only if none spills over or is turned round.
func checkCut(t *testing.T, outline []mgl32.Vec3) {
	t.Helper()
	polygon := make([]uint32, len(outline))
	var want mgl32.Vec3
	for i := range outline {
		polygon[i] = uint32(i)
		want = want.Add(outline[i].Cross(outline[(i+1)%len(outline)]))
	}
	corners, ok := new(Cutter).Triangulate(nil, polygon, outline)
	area := 0.0
	for triangle := range slices.Chunk(corners, 3) {
		a, b, c := outline[triangle[0]], outline[triangle[1]], outline[triangle[2]]
		area += float64(b.Sub(a).Cross(c.Sub(a)).Len())
	}
	if !ok || len(corners) != 3*(len(outline)-2) || math.Abs(area/float64(want.Len())-1) > 1e-4 {
		t.Errorf("%d corners gave %d triangles of area %v, want %v; ok is %t",
			len(outline), len(corners)/3, area/2, want.Len()/2, ok)
	}
}

func TestConcaveFacesStayInsideTheirOutline(t *testing.T) {
	u := []mgl32.Vec3{{0, 0}, {3, 0}, {3, 2}, {2, 2}, {2, 1}, {1, 1}, {1, 2}, {0, 2}}
	frame := []mgl32.Vec3{{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}}
	straightRuns := []mgl32.Vec3{{0, 0}, {1, 0}, {2, 0}, {2, 1}, {2, 2}, {1, 2}, {1, 1}, {0, 1}}
	for _, outline := range [][]mgl32.Vec3{u, frame, straightRuns} {
		for range 2 {
			for range outline {
				outline = append(outline[1:], outline[0])
				checkCut(t, outline)
			}
			slices.Reverse(outline)
		}
	}
}

func TestLargeStars(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, n := range []int{5, 66, 300, 2000} {
		outline := make([]mgl32.Vec3, n)
		for i := range outline {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(n))
			outline[i] = mgl32.Vec3{0, float32(sin), float32(cos)}.Mul(1 + random.Float32()/4)
		}
		checkCut(t, outline)
	}
}

func TestATangleStillGivesEveryTriangle(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	polygon, positions := make([]uint32, 20000), make([]mgl32.Vec3, 20000)
	for i := range positions {
		polygon[i] = uint32(i)
		positions[i] = mgl32.Vec3{random.Float32(), random.Float32(), 0}
	}
	if corners, _ := new(Cutter).Triangulate(nil, polygon, positions); len(corners) != 3*(len(polygon)-2) {
		t.Errorf("%d triangles", len(corners)/3)
	}
}

func TestSmoothNormalsWeighByAngle(t *testing.T) {
	// The corner of a box, of which one face is cut in two there.
	positions := []mgl32.Vec3{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 0}}
	normal := SmoothNormals([]uint32{0, 2, 4, 0, 4, 1, 0, 1, 3, 0, 3, 2}, positions)[0]
	if want := (mgl32.Vec3{-1, -1, -1}).Normalize(); normal.Sub(want).Len() > 1e-6 {
		t.Errorf("got %v, want %v", normal, want)
	}
}
