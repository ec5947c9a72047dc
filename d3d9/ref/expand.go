package ref

import (
	"math"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
)

// Points and lines are drawn as quadrilaterals, under the rules for triangles.

// face is what the points and lines of a triangle's outline inherit from it.
type face struct {
	counterClockwise bool
	depthBias        float64
}

// outline draws a triangle in FILL_WIREFRAME or FILL_POINT.
func (a *assembler) outline(v [3]*vertex) {
	// The determinant of the homogeneous positions gives the winding even behind the eye.
	p, q, r := v[0], v[1], v[2]
	det := mul(p.x, mul(q.y, r.w)-mul(r.y, q.w)) + mul(q.x, mul(r.y, p.w)-mul(p.y, r.w)) + mul(r.x, mul(p.y, q.w)-mul(q.y, p.w))
	f := face{counterClockwise: det < 0}
	if a.culls(f.counterClockwise) {
		return
	}
	var perX, perY float64
	if det != 0 {
		perX = (mul(p.z, mul(q.y, r.w)-mul(r.y, q.w)) + mul(q.z, mul(r.y, p.w)-mul(p.y, r.w)) + mul(r.z, mul(p.y, q.w)-mul(q.y, p.w))) / det
		perY = (mul(p.x, mul(q.z, r.w)-mul(r.z, q.w)) + mul(q.x, mul(r.z, p.w)-mul(p.z, r.w)) + mul(r.x, mul(p.z, q.w)-mul(q.z, p.w))) / det
	}
	for i := range v {
		if a.pixels.shape == points {
			a.point(v[i], f)
		} else {
			f.depthBias = a.depthBias(mul(perX, a.depth.extent), mul(perY, a.depth.extent))
			a.line(v[i], v[(i+1)%3], f)
		}
	}
}

func (a *assembler) quadrilateral(c *[4]vertex, f face) {
	a.setUp([3]*vertex{&c[0], &c[1], &c[2]}, &f)
	a.setUp([3]*vertex{&c[2], &c[1], &c[3]}, &f)
}

func (a *assembler) point(v *vertex, f face) {
	if _, outside := a.classify([]*vertex{v}); outside {
		return
	}
	for i := range a.corners {
		corner, right, down := &a.corners[i], float32(i%2), float32(i/2)
		*corner = *v
		corner.x += mul(float64(mul(right-0.5, v.pointSize)), v.w)
		corner.y += mul(float64(mul(down-0.5, v.pointSize)), v.w)
		for stage := 0; stage < driver.Stages && a.pixels.sprites; stage++ {
			corner.varyings[coordVarying+stage] = vec{x: right, y: down}
		}
	}
	a.quadrilateral(&a.corners, f)
}

// linePoint is a place in a line's own frame: along its longer axis, in the direction of
// travel, and across it.
type linePoint struct{ along, across float64 }

// firstPixel returns the first column that a line from p lights. Each pixel has a diamond, and
// a line lights those whose diamonds it leaves.
func (p linePoint) firstPixel() float64 {
	column := math.Floor(p.along + 0.5)
	if column < p.along && p.along-column+math.Abs(p.across-math.Floor(p.across+0.5)) >= 0.5 {
		column++
	}
	return column
}

// line draws a parallelogram one pixel thick, which covers one pixel in each column or row.
func (a *assembler) line(start, end *vertex, f face) {
	from, to := &a.ends[0], &a.ends[1]
	if *from, *to = *start, *end; !a.clipLine(from, to) {
		return
	}
	onGrid := func(v, w float64) float64 { return mul(float64(snap(v/w)), 1.0/subpixels) }
	p, q := linePoint{onGrid(from.x, from.w), onGrid(from.y, from.w)}, linePoint{onGrid(to.x, to.w), onGrid(to.y, to.w)}
	steep := math.Abs(q.across-p.across) > math.Abs(q.along-p.along)
	if steep {
		p, q = linePoint{p.across, p.along}, linePoint{q.across, q.along}
	}
	direction := 1.0
	if q.along < p.along {
		direction, p.along, q.along = -1, -p.along, -q.along
	}
	first, beyond := p.firstPixel(), q.firstPixel()
	if a.state.Render[d3d9.RS_LASTPIXEL].Bool() {
		beyond = math.Floor(q.along+0.5) + 1
	}
	if beyond <= first {
		return
	}
	for i := range a.corners {
		along := [2]float64{first, beyond}[i/2] - 0.5
		t := 0.0
		if q.along > p.along {
			t = (along - p.along) / (q.along - p.along)
		}
		x, y := along*direction, p.across+mul(t, q.across-p.across)+float64(i%2)-0.5
		if steep {
			x, y = y, x
		}
		corner := &a.corners[i]
		*corner = between(from, to, unproject(t, from.w, to.w))
		corner.x, corner.y = mul(x, corner.w), mul(y, corner.w)
	}
	a.quadrilateral(&a.corners, f)
}

// unproject turns a fraction of a line's length on screen into one of its length in space.
// The parallelogram reaches a little past the line's ends, but not towards the horizon.
func unproject(t, fromW, toW float64) float64 {
	t = clamp(t, -1, 2)
	if toW+mul(t, fromW-toW) < min(fromW, toW)/2 {
		t = clamp(t, 0, 1)
	}
	return mul(t, fromW) / (toW + mul(t, fromW-toW))
}
