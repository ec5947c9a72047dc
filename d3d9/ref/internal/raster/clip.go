package raster

import (
	"math"
	"math/bits"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/ref/internal/exact"
	"github.com/cascade9/cascade9/d3d9/ref/internal/vertex"
	"github.com/cascade9/cascade9/internal/driver"
)

// Nothing is clipped to the viewport, whose edges the rasteriser keeps to exactly. The guard
// band only keeps fixed-point coordinates from overflowing.
const (
	guardBand = 1 << 20 // pixels
	leastW    = 1e-30
)

// The planes, in the order that they clip.
const (
	nearPlane = iota
	farPlane
	firstUserPlane
)

// The planes of the guard band come last.
const (
	leftGuard = firstUserPlane + driver.ClipPlanes + iota
	rightGuard
	topGuard
	bottomGuard
	eyePlane
	planeCount
)

// planeSet has a bit for each plane.
type planeSet uint16

const (
	depthPlanes planeSet = 1<<nearPlane | 1<<farPlane
	guardPlanes planeSet = 1<<planeCount - 1<<leftGuard
	notFinite   planeSet = 1 << planeCount // stands for a position that cannot be drawn
)

func (s planeSet) each(yield func(plane int) bool) {
	for ; s != 0; s &= s - 1 {
		if !yield(bits.TrailingZeros16(uint16(s))) {
			return
		}
	}
}

// distance is negative on the side of a plane that is cut away.
func distance(plane int, v *vertex.Vertex) float64 {
	switch plane {
	case nearPlane:
		return v.Z
	case farPlane:
		return v.W - v.Z
	case leftGuard:
		return exact.Mul(guardBand, v.W) + v.X
	case rightGuard:
		return exact.Mul(guardBand, v.W) - v.X
	case topGuard:
		return exact.Mul(guardBand, v.W) + v.Y
	case bottomGuard:
		return exact.Mul(guardBand, v.W) - v.Y
	case eyePlane:
		return v.W - leastW
	}
	return float64(v.Planes[plane-firstUserPlane])
}

func (p *Setup) choosePlanes(s *driver.State) {
	p.planes = guardPlanes
	if !s.Layout.Transformed || s.Render[d3d9.RS_ZENABLE].Bool() && s.DepthBuffer.Exists() {
		p.planes |= depthPlanes
	}
	if p.Shape == Solid {
		p.cuts = vertex.EnabledPlanes(s)
	} else {
		p.planes |= planeSet(vertex.EnabledPlanes(s)) << firstUserPlane
	}
}

// outside returns the planes that cut a vertex away.
func (p *Setup) outside(v *vertex.Vertex) (planes planeSet) {
	sum := v.X + v.Y + v.Z + v.W
	if math.IsNaN(sum - sum) {
		return notFinite
	}
	doubtful := p.planes
	reach := guardBand * v.W
	if v.W >= leastW && math.Abs(v.X) <= reach && math.Abs(v.Y) <= reach && v.Z >= 0 && v.Z <= v.W {
		doubtful &^= guardPlanes | depthPlanes // as for nearly every vertex
	}
	for plane := range doubtful.each {
		if !(distance(plane, v) >= 0) {
			planes |= 1 << plane
		}
	}
	return planes
}

// clipTriangle draws what the planes leave of a triangle.
func (a *Assembler) clipTriangle(corners [3]*corner) {
	in := append(a.polygons[0][:0], *corners[0].vertex, *corners[1].vertex, *corners[2].vertex)
	out := a.polygons[1]
	for plane := range a.setup.planes.each {
		in, out = a.setup.clipPolygon(out[:0], in, plane), in
	}
	a.polygons = [2][]vertex.Vertex{in, out}
	for i := 2; i < len(in); i++ {
		a.projectTriangle(&in[0], &in[i-1], &in[i], nil)
	}
}

func (p *Setup) clipPolygon(out, in []vertex.Vertex, plane int) []vertex.Vertex {
	for i := range in {
		from, to := &in[i], &in[(i+1)%len(in)]
		keepFrom, keepTo := distance(plane, from) >= 0, distance(plane, to) >= 0
		switch {
		case keepFrom && keepTo:
			out = append(out, *from)
		case keepFrom:
			out = append(out, *from, p.crossing(plane, from, to))
		case keepTo:
			out = append(out, p.crossing(plane, to, from))
		}
	}
	return out
}

// clipLine moves a line's ends to inside the planes, and reports whether anything is left.
func (p *Setup) clipLine(from, to *vertex.Vertex) bool {
	for plane := range p.planes.each {
		keepFrom, keepTo := distance(plane, from) >= 0, distance(plane, to) >= 0
		switch {
		case !keepFrom && !keepTo:
			return false
		case !keepFrom:
			*from = p.crossing(plane, to, from)
		case !keepTo:
			*to = p.crossing(plane, from, to)
		}
	}
	return from.W > 0 && to.W > 0
}

// crossing always starts from the inside, so that triangles that share an edge share the point.
func (p *Setup) crossing(plane int, inside, outside *vertex.Vertex) vertex.Vertex {
	return p.between(inside, outside, distance(plane, inside)/(distance(plane, inside)-distance(plane, outside)))
}

func (p *Setup) between(a, b *vertex.Vertex, t float64) (v vertex.Vertex) {
	v.X = a.X + exact.Mul(t, b.X-a.X)
	v.Y = a.Y + exact.Mul(t, b.Y-a.Y)
	v.Z = a.Z + exact.Mul(t, b.Z-a.Z)
	v.W = a.W + exact.Mul(t, b.W-a.W)
	for i := range v.Planes {
		v.Planes[i] = a.Planes[i] + exact.Mul(float32(t), b.Planes[i]-a.Planes[i])
	}
	for i := range p.slots {
		v.Slots[i] = a.Slots[i].Lerp(b.Slots[i], float32(t))
	}
	return v
}

// cut is a user's clip plane across a solid triangle: a function of a pixel that is negative on
// the side cut away. Clipping the triangle itself would give it new corners, and so another depth
// than in a pass with other planes.
type cut struct{ perX, perY, constant float64 }

func (c *cut) removes(x, y int) bool {
	return exact.Mul(c.perX, float64(x))+exact.Mul(c.perY, float64(y))+c.constant < 0
}

// cutOf counts a centre within 1/512 pixel as on the cut, and keeps it on a left or a top edge.
func (t *Triangle) cutOf(v [3]*vertex.Vertex, plane int) (c cut) {
	for i, e := range t.edges {
		share := exact.Mul(float64(v[i].Planes[plane])/v[i].W, t.perArea)
		c.perX += exact.Mul(share, float64(e.perX*subpixels))
		c.perY += exact.Mul(share, float64(e.perY*subpixels))
		c.constant += exact.Mul(share, float64(e.constant))
	}
	slope, inward := max(math.Abs(c.perX), math.Abs(c.perY)), c.perY
	const nearlyLevel = 1.0 / 4096
	if math.Abs(c.perX) > slope*nearlyLevel {
		inward = c.perX
	}
	c.constant += math.Copysign(slope/512, inward)
	return c
}
