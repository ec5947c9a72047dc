// Package polygon cuts polygons into triangles, and works out normals, for the readers of model files.
package polygon

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// stepsPerCorner bounds the work on a polygon, so that the time stays linear. Real outlines take a small part of it.
const stepsPerCorner = 400

// A Cutter cuts polygons into triangles. It keeps its memory from one to the next.
type Cutter struct {
	corners []corner
	dents   []int // the corners that are not convex, in order of x
	steps   int   // that are left
}

// A corner is in a ring, in the plane in which the polygon runs anticlockwise.
type corner struct {
	at             mgl64.Vec2
	previous, next int
	cut            bool
}

// Triangulate appends a polygon's n-2 triangles, as indices into it and with its winding. A convex one becomes a fan,
// as in D3DX; a concave one, where a fan would spill over the outline, has its ears cut off. The result is false if the
// outline was too tangled for that, so that part of it became a fan.
func (c *Cutter) Triangulate(dst []int, polygon []uint32, positions []mgl32.Vec3) (triangles []int, ok bool) {
	if len(polygon) < 3 {
		return dst, true
	}
	if len(polygon) == 3 {
		return append(dst, 0, 1, 2), true
	}
	c.flatten(polygon, positions)
	c.steps = stepsPerCorner * min(len(polygon), math.MaxInt/stepsPerCorner)
	tip, left := 0, len(polygon)
	concave := c.findDents()
	for misses := 0; concave && left > 3 && misses < left && c.steps > 0; {
		if !c.isEar(tip) {
			tip = c.corners[tip].next
			misses++
			continue
		}
		ear := &c.corners[tip]
		dst = append(dst, ear.previous, tip, ear.next)
		ear.cut = true
		c.corners[ear.previous].next = ear.next
		c.corners[ear.next].previous = ear.previous
		tip = c.corners[ear.next].next // passing over a corner keeps the triangles small
		left--
		misses = 0
	}
	for i := c.corners[tip].next; c.corners[i].next != tip; i = c.corners[i].next {
		dst = append(dst, tip, i, c.corners[i].next)
	}
	return dst, c.steps > 0
}

// flatten drops the axis that is nearest to the polygon's normal.
func (c *Cutter) flatten(polygon []uint32, positions []mgl32.Vec3) {
	normal := Normal(polygon, positions)
	nearest := 0
	for axis := range normal {
		if mgl32.Abs(normal[axis]) > mgl32.Abs(normal[nearest]) {
			nearest = axis
		}
	}
	x, y := (nearest+1)%3, (nearest+2)%3
	if normal[nearest] < 0 {
		x, y = y, x
	}
	n := len(polygon)
	c.corners = c.corners[:0]
	for i, index := range polygon {
		at := mgl64.Vec2{float64(positions[index][x]), float64(positions[index][y])}
		c.corners = append(c.corners, corner{at: at, previous: (i + n - 1) % n, next: (i + 1) % n})
	}
}

// findDents lists the corners that could lie inside an ear, and reports whether any turns inwards.
func (c *Cutter) findDents() (concave bool) {
	c.dents = c.dents[:0]
	for i := range c.corners {
		bend := c.bend(i)
		if bend <= 0 {
			c.dents = append(c.dents, i)
		}
		concave = concave || bend < 0
	}
	slices.SortFunc(c.dents, func(a, b int) int { return cmp.Compare(c.corners[a].at[0], c.corners[b].at[0]) })
	return concave
}

// turn is positive if the way from a through b to c turns left.
func turn(a, b, c mgl64.Vec2) float64 {
	return float64((b[0]-a[0])*(c[1]-a[1])) - float64((b[1]-a[1])*(c[0]-a[0]))
}

func (c *Cutter) bend(i int) float64 {
	here := &c.corners[i]
	return turn(c.corners[here.previous].at, here.at, c.corners[here.next].at)
}

// isEar reports whether the triangle at a corner lies inside what is left of the polygon.
func (c *Cutter) isEar(tip int) bool {
	c.steps--
	bend := c.bend(tip)
	if bend <= 0 {
		return bend == 0 // a triangle with no area covers nothing
	}
	ear := &c.corners[tip]
	p, q, r := c.corners[ear.previous].at, ear.at, c.corners[ear.next].at
	low, high := min(p[0], q[0], r[0]), max(p[0], q[0], r[0])
	first := sort.Search(len(c.dents), func(i int) bool { return c.corners[c.dents[i]].at[0] >= low })
	for _, index := range c.dents[first:] {
		dent := &c.corners[index]
		if dent.at[0] > high {
			break
		}
		c.steps--
		if dent.cut || dent.at == p || dent.at == q || dent.at == r { // the edges to a hole have their ends twice
			continue
		}
		if turn(p, q, dent.at) >= 0 && turn(q, r, dent.at) >= 0 && turn(r, p, dent.at) >= 0 {
			return false
		}
	}
	return true
}
