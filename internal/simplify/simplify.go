// Package simplify lowers a mesh's detail by collapsing edges onto vertices that it already has,
// so that every level of detail can share one vertex buffer.
package simplify

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

const (
	outlineWeight = 4    // of the planes that hold borders and seams in place, against those of faces
	lengthWeight  = 1e-3 // favours short edges where the surface is flat
	bendWeight    = 0.1  // favours short edges at joints
	leastCosine   = 0.25 // of the angle through which a collapse may turn a triangle
	maxValence    = 128  // a point with more triangles is left alone, which keeps the time nearly linear
	leastProgress = 1000 // a pass that removes no more than one triangle in so many is the last
)

// Vertex is what matters of a vertex. Those at one position are taken as one point of the surface.
type Vertex struct {
	Position mgl32.Vec3
	// Look is equal for two vertices at a point if one may stand in for the other. Where it is not, there is a seam.
	Look int
}

// Triangle is three indices of vertices. It only ever takes vertices that its own group uses.
type Triangle struct {
	Corners [3]uint32
	Group   int
}

// Mesh is a mesh in the course of being simplified.
type Mesh struct {
	vertices  []Vertex
	triangles []Triangle
	drift     func(a, b uint32) float64
	pointOf   []int
	points    []point
}

type point struct {
	position  mgl64.Vec3
	quadric   quadric
	border    bool
	triangles []int // as at the start of the pass
	changed   bool  // in this pass
}

// New prepares a mesh. If drift is not nil, it says from 0 to 1 how differently two vertices move when animated;
// collapsing beside such vertices is put off, so that joints can still bend.
func New(vertices []Vertex, triangles []Triangle, drift func(a, b uint32) float64) *Mesh {
	m := &Mesh{vertices: vertices, triangles: slices.Clone(triangles), drift: drift}
	m.pointOf = make([]int, len(vertices))
	at := make(map[mgl32.Vec3]int, len(vertices))
	for i, v := range vertices {
		index, ok := at[v.Position]
		if !ok {
			index = len(m.points)
			at[v.Position] = index
			x, y, z := v.Position.Elem()
			m.points = append(m.points, point{position: mgl64.Vec3{float64(x), float64(y), float64(z)}})
		}
		m.pointOf[i] = index
	}
	m.dropCollapsed()
	m.addQuadrics()
	return m
}

func (m *Mesh) pointsOf(t Triangle) [3]int {
	return [3]int{m.pointOf[t.Corners[0]], m.pointOf[t.Corners[1]], m.pointOf[t.Corners[2]]}
}

// normal has the length of twice the triangle's area.
func (m *Mesh) normal(points [3]int) mgl64.Vec3 {
	origin := m.points[points[0]].position
	return m.points[points[1]].position.Sub(origin).Cross(m.points[points[2]].position.Sub(origin))
}

func (m *Mesh) dropCollapsed() {
	m.triangles = slices.DeleteFunc(m.triangles, func(t Triangle) bool {
		p := m.pointsOf(t)
		return p[0] == p[1] || p[1] == p[2] || p[2] == p[0]
	})
}

func (m *Mesh) addQuadrics() {
	type side struct{ group, from, to int } // the looks of an edge's ends, in one triangle
	sides := make(map[[2]int]side, 3*len(m.triangles))
	edge := func(t Triangle, i int) ([2]int, side) {
		a, b := t.Corners[i], t.Corners[(i+1)%3]
		return [2]int{m.pointOf[a], m.pointOf[b]}, side{t.Group, m.vertices[a].Look, m.vertices[b].Look}
	}
	for _, t := range m.triangles {
		for i := range 3 {
			ends, s := edge(t, i)
			sides[ends] = s
		}
	}
	for _, t := range m.triangles {
		normal := m.normal(m.pointsOf(t))
		for i := range 3 {
			ends, s := edge(t, i)
			a, b := &m.points[ends[0]], &m.points[ends[1]]
			a.quadric.add(planeQuadric(a.position, normal, normal.Len()))
			other, shared := sides[[2]int{ends[1], ends[0]}]
			if !shared || other != (side{s.group, s.to, s.from}) {
				along := b.position.Sub(a.position)
				wall := planeQuadric(a.position, along.Cross(normal), outlineWeight*along.Dot(along))
				a.quadric.add(wall)
				b.quadric.add(wall)
				a.border = a.border || !shared
				b.border = b.border || !shared
			}
		}
	}
}

// Reduce collapses edges until at most target triangles are left, or until no more can go without tearing or folding
// the surface. It returns them in their original order. A later call carries on from there.
func (m *Mesh) Reduce(target int) []Triangle {
	for len(m.triangles) > target {
		before := len(m.triangles)
		m.pass(before - target)
		if before-len(m.triangles) <= before/leastProgress {
			break
		}
	}
	return slices.Clone(m.triangles)
}
