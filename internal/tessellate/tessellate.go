// Package tessellate divides triangles into N-patches, the curved triangles of Vlachos, Peters, Boyd and Mitchell,
// "Curved PN Triangles" (2001).
//
// An edge gives the same bits from both of its triangles and on any processor, so a mesh does not crack.
package tessellate

import "github.com/go-gl/mathgl/mgl32"

// MaxSegments is the most steps along an edge. A patch then still has fewer than 65,536 vertices.
const MaxSegments = 256

// Segments returns the number of steps that an argument of SetNPatchMode asks for. 1 is the plain triangle.
func Segments(mode float32) int {
	if mode >= 2 {
		return int(min(mode, MaxSegments))
	}
	return 1
}

// PatchVertices returns the number of vertices in each patch.
func PatchVertices(segments int) int { return (segments + 1) * (segments + 2) / 2 }

// PresampledTexel returns the texel that DECLMETHOD_LOOKUPPRESAMPLED gives a patch's vertex, counted from 0 in each
// patch. offset is SAMP_DMAPOFFSET. After the map's last texel comes its first.
func PresampledTexel(vertex int, offset uint32, width, height int) (x, y int) {
	texel := int64(vertex) + int64(offset)
	return int(texel % int64(width)), int(texel / int64(width) % int64(height))
}

// Settings say how to divide triangles. A vertex is a run of elements, each decoded to four floats.
type Settings struct {
	Segments         int    // 1 to MaxSegments
	Position, Normal int    // which elements they are; unused if Segments is 1
	Stepped          uint64 // bit n is set if element n cannot be interpolated, and is the first corner's throughout
	LinearPosition   bool   // instead of cubic
	QuadraticNormal  bool   // instead of linear
}

// Mesh collects patches as an indexed triangle list. It keeps its memory from one Reset to the next.
type Mesh struct {
	// Vertices has the elements of one vertex after another. Those of each patch are in the order of [Mesh.Points].
	Vertices []mgl32.Vec4
	// Indices counts vertices, not elements. Each triangle has the winding of its patch.
	Indices []uint32

	settings Settings
	grid     grid
	count    uint32 // of vertices
}

// Reset empties the mesh, and sets how the next patches are made.
func (m *Mesh) Reset(s Settings) {
	m.Vertices = m.Vertices[:0]
	m.Indices = m.Indices[:0]
	m.count = 0
	m.settings = s
	if m.grid.segments != s.Segments {
		m.grid.divide(s.Segments)
	}
}

// Points returns where the vertices of a patch are. They come in rows, from the first corner to the opposite edge,
// and each row starts on the second corner's side.
func (m *Mesh) Points() []Point { return m.grid.points }

// Add appends the patch of one triangle. All vertices of a mesh must have the same number of elements.
func (m *Mesh) Add(a, b, c []mgl32.Vec4) {
	for _, index := range m.grid.indices {
		m.Indices = append(m.Indices, m.count+index)
	}
	m.count += uint32(len(m.grid.points))

	s := &m.settings
	if s.Segments == 1 {
		m.Vertices = append(append(append(m.Vertices, a...), b...), c...)
		return
	}
	corners := [3][]mgl32.Vec4{a, b, c}
	surface := newPatch(corners, s)
	for _, point := range m.grid.points {
		at := point.weights()
		first := len(m.Vertices)
		m.Vertices = append(m.Vertices, a...)
		vertex := m.Vertices[first:]
		for e := range vertex {
			if s.Stepped>>e&1 == 0 {
				vertex[e] = interpolate(a[e], b[e], c[e], at)
			}
		}
		if !s.LinearPosition {
			surface.position(at).store(&vertex[s.Position])
		}
		surface.normal(at, s.QuadraticNormal).store(&vertex[s.Normal])
	}
}

// Point is a vertex of a patch. Its barycentric coordinates are these numbers over their sum, the number of segments.
type Point [3]int

func (p Point) weights() weights {
	segments := float64(p[0] + p[1] + p[2])
	return weights{float64(p[0]) / segments, float64(p[1]) / segments, float64(p[2]) / segments}
}

// grid is the pattern that every patch repeats.
type grid struct {
	segments int
	points   []Point
	indices  []uint32
}

func (g *grid) divide(segments int) {
	g.segments = segments
	g.points = g.points[:0]
	g.indices = g.indices[:0]
	for row := 0; row <= segments; row++ {
		for column := 0; column <= row; column++ {
			here := uint32(len(g.points))
			below := here + uint32(row) + 1
			g.points = append(g.points, Point{segments - row, row - column, column})
			if row == segments {
				continue
			}
			g.indices = append(g.indices, here, below, below+1)
			if column < row {
				g.indices = append(g.indices, here, below+1, here+1)
			}
		}
	}
}
