// Package simplify lowers a mesh's detail by collapsing edges onto vertices that it already has,
// so that every level of detail can share one vertex buffer.
package simplify

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

const (
	outlineWeight = 4    // of the planes that hold borders and seams in place, against those of faces
	lengthWeight  = 1e-3 // favours short edges where the surface is flat
	bendWeight    = 0.1  // favours short edges at joints
	maxValence    = 128  // a point with more triangles is left alone, which keeps the time nearly linear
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
	m := &Mesh{vertices: vertices, triangles: slices.Clone(triangles), drift: drift, pointOf: make([]int, len(vertices))}
	at := make(map[mgl32.Vec3]int, len(vertices))
	for i, v := range vertices {
		index, ok := at[v.Position]
		if !ok {
			index = len(m.points)
			at[v.Position] = index
			m.points = append(m.points, point{position: mgl64.Vec3{float64(v.Position[0]), float64(v.Position[1]), float64(v.Position[2])}})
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
			if other, shared := sides[[2]int{ends[1], ends[0]}]; !shared || other != (side{s.group, s.to, s.from}) {
				along := b.position.Sub(a.position)
				wall := planeQuadric(a.position, along.Cross(normal), outlineWeight*along.Dot(along))
				a.quadric.add(wall)
				b.quadric.add(wall)
				a.border, b.border = a.border || !shared, b.border || !shared
			}
		}
	}
}

// Reduce collapses edges until at most target triangles are left, or until no more can go without tearing or folding
// the surface. It returns them in their original order. A later call carries on from there.
func (m *Mesh) Reduce(target int) []Triangle {
	for len(m.triangles) > target {
		before := len(m.triangles)
		if m.pass(before - target); before-len(m.triangles) <= before/1000 {
			break
		}
	}
	return slices.Clone(m.triangles)
}

type collapse struct {
	from, to int
	cost     float64
}

// pass makes the cheapest collapses that do not touch each other.
func (m *Mesh) pass(excess int) {
	for i := range m.points {
		m.points[i].triangles, m.points[i].changed = m.points[i].triangles[:0], false
	}
	for t, triangle := range m.triangles {
		for _, p := range m.pointsOf(triangle) {
			m.points[p].triangles = append(m.points[p].triangles, t)
		}
	}
	var best []collapse
	for from := range m.points {
		if c, ok := m.cheapest(from); ok {
			best = append(best, c)
		}
	}
	slices.SortFunc(best, func(a, b collapse) int { return cmp.Or(cmp.Compare(a.cost, b.cost), a.from-b.from) })
	// The dearer part waits, since the next pass may find cheaper ones that this pass had to put off.
	for _, c := range best[:min(len(best), max(len(best)/3, len(m.triangles)/100)+1)] {
		if excess > 0 && !m.points[c.from].changed && !m.points[c.to].changed {
			excess -= m.apply(c)
		}
	}
	m.dropCollapsed()
}

// cheapest finds the best neighbour for a point to move onto.
func (m *Mesh) cheapest(from int) (best collapse, ok bool) {
	a := &m.points[from]
	if len(a.triangles) > maxValence {
		return best, false
	}
	weight := lengthWeight + bendWeight*m.bend(from)
	for _, t := range a.triangles {
		for _, vertex := range m.triangles[t].Corners {
			to := m.pointOf[vertex]
			if to == from {
				continue
			}
			along := m.points[to].position.Sub(a.position)
			c := collapse{from, to, a.quadric.at(m.points[to].position) + weight*a.quadric.weight*along.Dot(along)}
			if (!ok || c.cost < best.cost) && m.allowed(c) {
				best, ok = c, true
			}
		}
	}
	return best, ok
}

// bend is the most that a point drifts from any neighbour.
func (m *Mesh) bend(point int) (most float64) {
	if m.drift == nil {
		return 0
	}
	for _, t := range m.points[point].triangles {
		for _, vertex := range m.triangles[t].Corners {
			most = max(most, m.drift(*m.corner(t, point), vertex))
		}
	}
	return most
}

// corner returns a triangle's corner at a point, or nil.
func (m *Mesh) corner(t, point int) *uint32 {
	for i, vertex := range m.triangles[t].Corners {
		if m.pointOf[vertex] == point {
			return &m.triangles[t].Corners[i]
		}
	}
	return nil
}

// standIn finds the vertex at c.to that can replace triangle t's at c.from: the one across the edge on t's side of any seam.
func (m *Mesh) standIn(t int, c collapse) (vertex uint32, ok bool) {
	own := *m.corner(t, c.from)
	for _, other := range m.points[c.from].triangles {
		near, far := m.corner(other, c.from), m.corner(other, c.to)
		if far != nil && m.triangles[other].Group == m.triangles[t].Group && m.vertices[*near].Look == m.vertices[own].Look {
			if vertex, ok = *far, true; *near == own {
				break
			}
		}
	}
	return vertex, ok
}

func (m *Mesh) allowed(c collapse) bool {
	a, b := &m.points[c.from], &m.points[c.to]
	if len(b.triangles) > maxValence {
		return false
	}
	var room [32]int
	shared, common := 0, room[:0] // triangles on the edge, and points next to both its ends
	for _, t := range a.triangles {
		points := m.pointsOf(m.triangles[t])
		for _, p := range points {
			if p != c.from && p != c.to && !slices.Contains(common, p) &&
				slices.ContainsFunc(b.triangles, func(t int) bool { return m.corner(t, p) != nil }) {
				common = append(common, p)
			}
		}
		if slices.Contains(points[:], c.to) {
			shared++
			continue
		}
		before := m.normal(points)
		points[slices.Index(points[:], c.from)] = c.to
		after := m.normal(points)
		if _, ok := m.standIn(t, c); !ok || before.Len() > 0 && before.Dot(after) <= before.Len()*after.Len()/4 {
			return false
		}
	}
	pinches := len(common) != shared
	leavesBorder := a.border && shared != 1
	vanishes := shared == len(a.triangles) && shared == len(b.triangles)
	return !pinches && !leavesBorder && !vanishes
}

// apply makes a collapse, and returns the number of triangles that lose their area.
func (m *Mesh) apply(c collapse) (gone int) {
	a := &m.points[c.from]
	corners, standIns := make([]*uint32, 0, maxValence), make([]uint32, 0, maxValence)
	for _, t := range a.triangles {
		vertex, _ := m.standIn(t, c)
		corners, standIns = append(corners, m.corner(t, c.from)), append(standIns, vertex)
		if m.corner(t, c.to) != nil {
			gone++
		}
		for _, p := range m.pointsOf(m.triangles[t]) {
			m.points[p].changed = true
		}
	}
	for i, corner := range corners {
		*corner = standIns[i]
	}
	m.points[c.to].quadric.add(a.quadric)
	return gone
}
