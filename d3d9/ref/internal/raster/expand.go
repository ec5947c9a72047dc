package raster

import (
	"math"

	"github.com/cascade9/cascade9/d3d9/ref/internal/exact"
	"github.com/cascade9/cascade9/d3d9/ref/internal/vertex"
)

// Points and lines are drawn as quadrilaterals, under the rules for triangles.

// face is what the points and lines of a triangle's outline inherit from it.
type face struct {
	counterClockwise bool
	depthBias        float64
}

// column is one coordinate of three vertices.
type column [3]float64

func determinant(a, b, c column) float64 {
	minor := func(i, j int) float64 { return exact.Mul(b[i], c[j]) - exact.Mul(b[j], c[i]) }
	return exact.Mul(a[0], minor(1, 2)) + exact.Mul(a[1], minor(2, 0)) + exact.Mul(a[2], minor(0, 1))
}

// outline draws a triangle in FILL_WIREFRAME or FILL_POINT.
func (a *Assembler) outline(corners [3]*corner) {
	var x, y, z, w column
	for i, c := range corners {
		x[i], y[i], z[i], w[i] = c.vertex.X, c.vertex.Y, c.vertex.Z, c.vertex.W
	}
	// The determinant of the homogeneous positions gives the winding even behind the eye.
	area := determinant(x, y, w)
	const noArea = 1e-6 // square pixels: corners in a line give a little, from the rounding of x*w
	if math.Abs(area) < noArea*math.Abs(w[0]*w[1]*w[2]) {
		area = 0
	}
	f := face{counterClockwise: area < 0}
	if a.setup.culls(f.counterClockwise) {
		return
	}
	if a.setup.Shape == Points {
		for _, c := range corners {
			a.point(c, &f)
		}
		return
	}
	var perX, perY float64
	if area != 0 {
		perX, perY = determinant(z, y, w)/area, determinant(x, z, w)/area
	}
	f.depthBias = a.setup.depthBias(perX*a.setup.depth.Extent, perY*a.setup.depth.Extent)
	for i, c := range corners {
		a.line(*c.vertex, *corners[(i+1)%3].vertex, &f)
	}
}

func (a *Assembler) addQuadrilateral(f *face) {
	v := &a.quadrilateral
	a.projectTriangle(&v[0], &v[1], &v[2], f)
	a.projectTriangle(&v[2], &v[1], &v[3], f)
}

func (a *Assembler) point(centre *corner, f *face) {
	if centre.outside != 0 {
		return
	}
	for i := range a.quadrilateral {
		v, right, down := &a.quadrilateral[i], float32(i%2), float32(i/2)
		*v = *centre.vertex
		v.X += exact.Mul(float64(exact.Mul(right-0.5, v.PointSize)), v.W)
		v.Y += exact.Mul(float64(exact.Mul(down-0.5, v.PointSize)), v.W)
		for slot := range a.setup.slots {
			v.Slots[slot] = exact.Choose(a.setup.sprited[slot], exact.Vec{X: right, Y: down}, v.Slots[slot])
		}
	}
	a.addQuadrilateral(f)
}

// linePoint is a place in a line's own frame: along its longer axis, in the direction of
// travel, and across it.
type linePoint struct{ along, across float64 }

func snappedPoint(v *vertex.Vertex) linePoint {
	return linePoint{exact.Mul(float64(snap(v.X/v.W)), 1.0/subpixels), exact.Mul(float64(snap(v.Y/v.W)), 1.0/subpixels)}
}

// firstPixel returns the first column that a line from p lights. Each pixel has a diamond, and
// a line lights those whose diamonds it leaves.
func (p linePoint) firstPixel() float64 {
	column, row := math.Floor(p.along+0.5), math.Floor(p.across+0.5)
	if column < p.along && p.along-column+math.Abs(p.across-row) >= 0.5 {
		column++
	}
	return column
}

// line draws a parallelogram one pixel thick, which covers one pixel in each column or row.
func (a *Assembler) line(from, to vertex.Vertex, f *face) {
	if !a.setup.clipLine(&from, &to) {
		return
	}
	p, q := snappedPoint(&from), snappedPoint(&to)
	steep := math.Abs(q.across-p.across) > math.Abs(q.along-p.along)
	if steep {
		p, q = linePoint{p.across, p.along}, linePoint{q.across, q.along}
	}
	direction := 1.0
	if q.along < p.along {
		direction, p.along, q.along = -1, -p.along, -q.along
	}
	first, beyond := p.firstPixel(), q.firstPixel()
	if a.setup.lastPixel {
		beyond = math.Floor(q.along+0.5) + 1
	}
	if beyond <= first {
		return
	}
	for i, end := range [...]float64{first, first, beyond, beyond} {
		along, t := end-0.5, 0.0
		if q.along > p.along {
			t = (along - p.along) / (q.along - p.along)
		}
		x, y := along*direction, p.across+exact.Mul(t, q.across-p.across)+float64(i%2)-0.5
		if steep {
			x, y = y, x
		}
		v := &a.quadrilateral[i]
		*v = a.setup.between(&from, &to, unproject(t, from.W, to.W))
		v.X, v.Y = exact.Mul(x, v.W), exact.Mul(y, v.W)
	}
	a.addQuadrilateral(f)
}

// unproject turns a fraction of a line's length on screen into one of its length in space.
// The parallelogram reaches a little past the line's ends, but not towards the horizon.
func unproject(t, fromW, toW float64) float64 {
	t = exact.Clamp(t, -1, 2)
	if toW+exact.Mul(t, fromW-toW) < min(fromW, toW)/2 {
		t = exact.Clamp(t, 0, 1)
	}
	return exact.Mul(t, fromW) / (toW + exact.Mul(t, fromW-toW))
}
