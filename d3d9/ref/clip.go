package ref

import (
	"math"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
)

// Nothing is clipped to the viewport, whose edges the rasteriser keeps to exactly. The guard
// band only keeps fixed-point coordinates from overflowing.
const (
	guardBand = 1 << 20 // pixels
	leastW    = 1e-30
)

// clipPlane returns a vertex's distance from a plane, which is negative on the side cut away.
type clipPlane func(v *vertex) float64

var (
	depthPlanes = []clipPlane{
		func(v *vertex) float64 { return v.z },
		func(v *vertex) float64 { return v.w - v.z },
	}
	guardPlanes = []clipPlane{
		func(v *vertex) float64 { return mul(guardBand, v.w) + v.x },
		func(v *vertex) float64 { return mul(guardBand, v.w) - v.x },
		func(v *vertex) float64 { return mul(guardBand, v.w) + v.y },
		func(v *vertex) float64 { return mul(guardBand, v.w) - v.y },
		func(v *vertex) float64 { return v.w - leastW },
	}
	userPlanes = func() (planes [driver.ClipPlanes]clipPlane) {
		for i := range planes {
			planes[i] = func(v *vertex) float64 { return float64(v.planes[i]) }
		}
		return planes
	}()
)

func (a *assembler) choosePlanes() {
	s := a.state
	a.planes = a.planes[:0]
	if !s.Layout.Transformed || s.Render[d3d9.RS_ZENABLE].Bool() && s.DepthBuffer.Texture != nil {
		a.planes = append(a.planes, depthPlanes...)
	}
	for i, plane := range userPlanes {
		if a.vertices.planes>>i&1 != 0 {
			a.planes = append(a.planes, plane)
		}
	}
	a.planes = append(a.planes, guardPlanes...)
}

func (p *position) finite() bool {
	sum := p.x + p.y + p.z + p.w
	return !math.IsNaN(sum - sum)
}

// classify reports whether any plane crosses a primitive, and whether one cuts it all away.
func (a *assembler) classify(vertices []*vertex) (crossed, outside bool) {
	for _, plane := range a.planes {
		kept := 0
		for _, v := range vertices {
			if plane(v) >= 0 {
				kept++
			}
		}
		if kept == 0 {
			return true, true
		}
		crossed = crossed || kept < len(vertices)
	}
	return crossed, false
}

// clipPolygon returns what the planes leave of a triangle.
func (a *assembler) clipPolygon(v [3]*vertex) []vertex {
	in, out := append(a.polygons[0][:0], *v[0], *v[1], *v[2]), a.polygons[1]
	for _, plane := range a.planes {
		out = out[:0]
		for i := range in {
			from, to := &in[i], &in[(i+1)%len(in)]
			switch keepFrom, keepTo := plane(from) >= 0, plane(to) >= 0; {
			case keepFrom && keepTo:
				out = append(out, *from)
			case keepFrom:
				out = append(out, *from, crossing(plane, from, to))
			case keepTo:
				out = append(out, crossing(plane, to, from))
			}
		}
		in, out = out, in
	}
	a.polygons = [2][]vertex{in, out}
	return in
}

// clipLine moves a line's ends to inside the planes, and reports whether anything is left.
func (a *assembler) clipLine(from, to *vertex) bool {
	for _, plane := range a.planes {
		switch keepFrom, keepTo := plane(from) >= 0, plane(to) >= 0; {
		case !keepFrom && !keepTo:
			return false
		case !keepFrom:
			*from = crossing(plane, to, from)
		case !keepTo:
			*to = crossing(plane, from, to)
		}
	}
	return from.w > 0 && to.w > 0
}

// crossing always starts from the inside, so that triangles that share an edge share the point.
func crossing(plane clipPlane, inside, outside *vertex) vertex {
	return between(inside, outside, plane(inside)/(plane(inside)-plane(outside)))
}

func between(a, b *vertex, t float64) (v vertex) {
	v.position = position{a.x + mul(t, b.x-a.x), a.y + mul(t, b.y-a.y), a.z + mul(t, b.z-a.z), a.w + mul(t, b.w-a.w)}
	for i := range v.planes {
		v.planes[i] = a.planes[i] + mul(float32(t), b.planes[i]-a.planes[i])
	}
	for i := range v.varyings {
		v.varyings[i] = a.varyings[i].lerp(b.varyings[i], float32(t))
	}
	return v
}
