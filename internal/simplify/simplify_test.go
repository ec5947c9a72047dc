package simplify

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

// sheet is n by n quads over the unit square, mapped by shape. Its halves are two groups with vertices of their own.
func sheet(n int, shape func(u, v float64) mgl32.Vec3) (vertices []Vertex, triangles []Triangle) {
	for group := range 2 {
		base := len(vertices)
		for row := range n/2 + 1 {
			for col := range n + 1 {
				vertices = append(vertices, Vertex{shape(float64(col)/float64(n), float64(row+group*n/2)/float64(n)), group})
				if v, w := uint32(base+row*(n+1)+col), uint32(n+1); row > 0 && col > 0 {
					triangles = append(triangles, Triangle{[3]uint32{v, v - 1, v - w}, group}, Triangle{[3]uint32{v - w, v - 1, v - w - 1}, group})
				}
			}
		}
	}
	return vertices, triangles
}

func flat(u, v float64) mgl32.Vec3 { return mgl32.Vec3{float32(u), float32(v), 0} }

func torus(u, v float64) mgl32.Vec3 {
	y, r := math.Sincos(2 * math.Pi * math.Mod(u, 1))
	z, x := math.Sincos(2 * math.Pi * math.Mod(v, 1))
	return mgl32.Vec3{float32((3 + r) * x), float32(y), float32((3 + r) * z)}
}

func TestAFlatSheetKeepsItsOutlineAndSeam(t *testing.T) {
	vertices, triangles := sheet(16, flat)
	left := New(vertices, triangles, nil).Reduce(12)
	var areas [2]float32
	for _, triangle := range left {
		a, b, c := vertices[triangle.Corners[0]], vertices[triangle.Corners[1]], vertices[triangle.Corners[2]]
		if a.Look != triangle.Group || b.Look != triangle.Group || c.Look != triangle.Group {
			t.Errorf("%v has a vertex of the other group", triangle)
		}
		areas[triangle.Group] += b.Position.Sub(a.Position).Cross(c.Position.Sub(a.Position)).Len() / 2
	}
	if len(left) > 12 || areas != [2]float32{0.5, 0.5} {
		t.Errorf("%d triangles with areas %v", len(left), areas)
	}
}

func TestATorusStaysClosedAndKeepsItsVolume(t *testing.T) {
	vertices, triangles := sheet(48, torus)
	m := New(vertices, triangles, nil)
	for _, target := range []int{2000, 1000, 0} {
		left := m.Reduce(target)
		edges, volume := map[[2]mgl32.Vec3]int{}, 0.0
		for _, triangle := range left {
			at := func(i int) mgl32.Vec3 { return vertices[triangle.Corners[i%3]].Position }
			volume += float64(at(0).Dot(at(1).Cross(at(2)))) / 6
			for i := range 3 {
				edges[[2]mgl32.Vec3{at(i), at(i + 1)}]++
			}
		}
		for edge, n := range edges {
			if n != 1 || edges[[2]mgl32.Vec3{edge[1], edge[0]}] != 1 {
				t.Fatalf("target %d: edge %v is not between two triangles", target, edge)
			}
		}
		share := math.Abs(volume) / (2 * math.Pi * math.Pi * 3)
		if len(left) == 0 || target > 0 && (len(left) > target || len(left) < target-2 || share < 0.93) {
			t.Errorf("target %d: %d triangles hold %.2f of the volume", target, len(left), share)
		}
	}
}

func TestJointsKeepTheirVertices(t *testing.T) {
	vertices, triangles := sheet(16, flat)
	bend := func(v uint32) float64 { return float64(mgl32.Clamp(vertices[v].Position[0]*16-8, 0, 1)) }
	for _, triangle := range New(vertices, triangles, func(a, b uint32) float64 { return math.Abs(bend(a) - bend(b)) }).Reduce(100) {
		low, high := float32(1), float32(0)
		for _, v := range triangle.Corners {
			low, high = min(low, vertices[v].Position[0]), max(high, vertices[v].Position[0])
		}
		if low <= 0.5 && high > 0.5 && high-low > 0.2 {
			t.Errorf("a triangle spans the joint from x = %v to %v", low, high)
		}
	}
}

func BenchmarkReduce(b *testing.B) {
	for _, n := range []int{60, 190} {
		vertices, triangles := sheet(n, torus)
		b.Run(fmt.Sprint(len(triangles), "triangles"), func(b *testing.B) {
			for b.Loop() {
				New(vertices, triangles, nil).Reduce(len(triangles) / 8)
			}
		})
	}
}
