package tessellate

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

// The vertices of these tests have a position, a normal and one more element.
const elements = 3

type triangle [3][]mgl32.Vec4

// octant is an eighth of the unit sphere.
var octant = triangle{
	{{1, 0, 0, 1}, {1, 0, 0, 1}, {6, 0, 0, 7}},
	{{0, 1, 0, 1}, {0, 1, 0, 1}, {0, 12, 0, 7}},
	{{0, 0, 1, 1}, {0, 0, 1, 1}, {0, 0, 18, 7}},
}

func divided(s Settings, triangles ...triangle) *Mesh {
	s.Normal = 1
	var m Mesh
	m.Reset(s)
	for _, t := range triangles {
		m.Add(t[0], t[1], t[2])
	}
	return &m
}

func vertexAt(m *Mesh, p Point) []mgl32.Vec4 {
	return m.Vertices[elements*slices.Index(m.Points(), p):][:elements]
}

func wantNear(t *testing.T, what string, got, want mgl32.Vec4) {
	t.Helper()
	if !(got.Sub(want).Len() < 1e-6) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestCubicPositions(t *testing.T) {
	// The control point next to x towards y is (2x + y + x)/3 = (1, 1/3, 0). So the middle of that edge is at
	// 1/8 + 3/8 + 1/8 = 5/8, and a third of the way along it are (8 + 12 + 2)/27 and (4 + 6 + 1)/27.
	// The six have the mean 4/9, the middle control point is 4/9 + (4/9 - 1/3)/2 = 1/2, and the centre of the
	// patch is (1 + 3·8/3 + 6/2)/27 = 4/9.
	m := divided(Settings{Segments: 6}, octant)
	for point, want := range map[Point]mgl32.Vec4{
		{6, 0, 0}: {1, 0, 0, 1},
		{3, 3, 0}: {5.0 / 8, 5.0 / 8, 0, 1},
		{3, 0, 3}: {5.0 / 8, 0, 5.0 / 8, 1},
		{0, 4, 2}: {0, 22.0 / 27, 11.0 / 27, 1},
		{2, 2, 2}: {4.0 / 9, 4.0 / 9, 4.0 / 9, 1},
	} {
		wantNear(t, "a position", vertexAt(m, point)[0], want)
	}
}

func TestTheLengthOfNormalsDoesNotMatter(t *testing.T) {
	long := octant
	long[0] = []mgl32.Vec4{octant[0][0], {5, 0, 0, 1}, octant[0][2]}
	if !slices.Equal(divided(Settings{Segments: 4}, long).Vertices, divided(Settings{Segments: 4}, octant).Vertices) {
		t.Error("a longer normal changed the patch")
	}
}

func TestLinearElements(t *testing.T) {
	vertex := vertexAt(divided(Settings{Segments: 6, LinearPosition: true}, octant), Point{1, 2, 3})
	wantNear(t, "the position", vertex[0], mgl32.Vec4{1.0 / 6, 2.0 / 6, 3.0 / 6, 1})
	wantNear(t, "the normal", vertex[1], mgl32.Vec3{1, 2, 3}.Normalize().Vec4(1))
	wantNear(t, "the other element", vertex[2], mgl32.Vec4{1, 4, 9, 7})

	vertex = vertexAt(divided(Settings{Segments: 6, Stepped: 1 << 2}, octant), Point{0, 3, 3})
	wantNear(t, "the stepped element", vertex[2], octant[0][2])
}

func TestQuadraticNormals(t *testing.T) {
	// Along an edge in x, normals that both lean to +x are mirrored to lean to -x. In the middle the three weigh
	// a quarter each: (0.6 + 0.6 - 0.6, 0, 3·0.8).
	leaning := mgl32.Vec4{0.6, 0, 0.8, 0}
	m := divided(Settings{Segments: 2, QuadraticNormal: true}, triangle{
		{{0, 0, 0, 1}, leaning, {}}, {{3, 0, 0, 1}, leaning, {}}, {{0, 3, 0, 1}, leaning, {}},
	})
	wantNear(t, "the normal across the lean", vertexAt(m, Point{1, 1, 0})[1], mgl32.Vec4{1, 0, 4, 0}.Normalize())
	wantNear(t, "the normal along the lean", vertexAt(m, Point{1, 0, 1})[1], leaning)
}

func TestOrderOfVertices(t *testing.T) {
	m := divided(Settings{Segments: 2}, octant, octant)
	points := []Point{{2, 0, 0}, {1, 1, 0}, {1, 0, 1}, {0, 2, 0}, {0, 1, 1}, {0, 0, 2}}
	if !slices.Equal(m.Points(), points) {
		t.Errorf("the points are %v, want %v", m.Points(), points)
	}
	second := []uint32{6, 7, 8, 7, 9, 10, 7, 10, 8, 8, 10, 11}
	if !slices.Equal(m.Indices[12:], second) {
		t.Errorf("the second patch has indices %v, want %v", m.Indices[12:], second)
	}
}

func TestTrianglesTileThePatch(t *testing.T) {
	for _, n := range []int{1, 2, 3, 7, MaxSegments} {
		m := divided(Settings{Segments: n}, octant)
		if len(m.Vertices) != elements*PatchVertices(n) || len(m.Indices) != 3*n*n {
			t.Fatalf("%d segments give %d elements and %d indices", n, len(m.Vertices), len(m.Indices))
		}
		edges := map[[2]uint32]bool{}
		for corners := range slices.Chunk(m.Indices, 3) {
			a, b, c := m.Points()[corners[0]], m.Points()[corners[1]], m.Points()[corners[2]]
			if area := (b[1]-a[1])*(c[2]-a[2]) - (b[2]-a[2])*(c[1]-a[1]); area != 1 {
				t.Fatalf("%d segments: %v %v %v has the signed area %d", n, a, b, c, area)
			}
			edges[[2]uint32(corners)] = true
			edges[[2]uint32(corners[1:])] = true
			edges[[2]uint32{corners[2], corners[0]}] = true
		}
		if len(edges) != len(m.Indices) {
			t.Errorf("%d segments: triangles overlap", n)
		}
	}
}

func TestSharedEdgesHaveTheSameBits(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	vertex := func() []mgl32.Vec4 {
		v := make([]mgl32.Vec4, elements)
		for i := range 4 * elements {
			v[i/4][i%4] = float32(rng.NormFloat64() * 100)
		}
		return v
	}
	for trial := range 200 {
		n := 2 + trial%13
		s := Settings{Segments: n, LinearPosition: trial%5 == 0, QuadraticNormal: trial%2 == 0}
		a, b, wild := vertex(), vertex(), vertex()
		wild[0][0] = float32(math.Inf(1))
		left := divided(s, triangle{a, b, vertex()})
		turned := divided(s, triangle{wild, b, a})
		wrapped := divided(s, triangle{a, vertex(), b})
		for i := range n + 1 {
			want := vertexAt(left, Point{i, n - i, 0})
			if !slices.Equal(vertexAt(turned, Point{0, n - i, i}), want) ||
				!slices.Equal(vertexAt(wrapped, Point{i, 0, n - i}), want) {
				t.Fatalf("trial %d: the edge cracks at step %d of %d", trial, i, n)
			}
		}
	}
}

func TestDegenerateTrianglesStayFinite(t *testing.T) {
	dot := []mgl32.Vec4{{1, 2, 3, 1}, {}, {}}
	m := divided(Settings{Segments: 3, QuadraticNormal: true}, triangle{dot, dot, dot})
	for i, element := range m.Vertices {
		wantNear(t, "an element", element, dot[i%elements])
	}
}

func TestSegments(t *testing.T) {
	for mode, want := range map[float64]int{
		-3: 1, 0: 1, 1.9: 1, 2: 2, 3.99: 3, 1e30: MaxSegments, math.Inf(1): MaxSegments, math.NaN(): 1,
	} {
		if got := Segments(float32(mode)); got != want {
			t.Errorf("Segments(%v) = %d, want %d", mode, got, want)
		}
	}
}

func TestPresampledTexel(t *testing.T) {
	for _, c := range []struct {
		vertex int
		offset uint32
		x, y   int
	}{{0, 0, 0, 0}, {6, 0, 1, 1}, {2, 7, 4, 1}, {1, 14, 0, 0}, {1, math.MaxUint32, 1, 0}} {
		if x, y := PresampledTexel(c.vertex, c.offset, 5, 3); x != c.x || y != c.y {
			t.Errorf("%+v: got (%d, %d)", c, x, y)
		}
	}
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	var m Mesh
	frame := func() {
		for _, n := range []int{8, 3} {
			m.Reset(Settings{Segments: n, Normal: 1})
			m.Add(octant[0], octant[1], octant[2])
		}
	}
	if allocations := testing.AllocsPerRun(5, frame); allocations != 0 {
		t.Errorf("a frame allocates %v times", allocations)
	}
}

func BenchmarkPatchOf45Vertices(b *testing.B) {
	var m Mesh
	for b.Loop() {
		m.Reset(Settings{Segments: 8, Normal: 1})
		m.Add(octant[0], octant[1], octant[2])
	}
}
