package simplify

import (
	"cmp"
	"slices"
)

// A collapse moves one point onto a neighbour.
type collapse struct {
	from, to int
	cost     float64
}

// pass makes the cheapest collapses that do not touch each other.
func (m *Mesh) pass(excess int) {
	for i := range m.points {
		m.points[i].triangles = m.points[i].triangles[:0]
		m.points[i].changed = false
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
	cheap := 1 + max(len(best)/3, len(m.triangles)/100)
	for _, c := range best[:min(len(best), cheap)] {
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

// standIn finds the vertex at c.to that can replace triangle t's at c.from: the one across the edge on t's side of any
// seam.
func (m *Mesh) standIn(t int, c collapse) (vertex uint32, ok bool) {
	own := *m.corner(t, c.from)
	for _, other := range m.points[c.from].triangles {
		near, far := m.corner(other, c.from), m.corner(other, c.to)
		sameSide := m.triangles[other].Group == m.triangles[t].Group && m.vertices[*near].Look == m.vertices[own].Look
		if far == nil || !sameSide {
			continue
		}
		vertex, ok = *far, true
		if *near == own {
			break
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
		folds := before.Len() > 0 && before.Dot(after) <= leastCosine*before.Len()*after.Len()
		if _, ok := m.standIn(t, c); !ok || folds {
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
		corners = append(corners, m.corner(t, c.from))
		standIns = append(standIns, vertex)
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
