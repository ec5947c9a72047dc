package ref

import (
	"image"
	"math"
)

// subpixels is the grid that vertices snap to. Pixel centres are at whole numbers.
const subpixels = 256

func snap(pixels float64) int64 {
	return int64(math.RoundToEven(clamp(pixels, -2*guardBand, 2*guardBand) * subpixels))
}

// triangle is ready to rasterise.
type triangle struct {
	stage            *pixelStage
	bounds           image.Rectangle
	edges            [3]edge // edge i faces corner i
	perArea          float64
	perW             [3]float32
	depth            depthPlane
	counterClockwise bool

	// varyings is where, in the queue, each varying has its value at corner 0 and then its
	// differences to corners 1 and 2.
	varyings int
}

// edge is a function of a point, in subpixels, that is positive on the triangle's side.
type edge struct{ perX, perY, constant int64 }

func (e *edge) at(x, y int64) int64 { return e.perX*x + e.perY*y + e.constant }

// least is the lowest value at a covered point. Points on an edge belong to the triangle only
// if it is a left edge or a horizontal top edge.
func (e *edge) least() int64 {
	if e.perX > 0 || e.perX == 0 && e.perY > 0 {
		return 0
	}
	return 1
}

// depthPlane gives depth as a function of a point, in pixels.
type depthPlane struct{ x, y, depth, perX, perY float64 }

func (p *depthPlane) at(x, y float64) float64 {
	return p.depth + mul(x-p.x, p.perX) + mul(y-p.y, p.perY)
}

// setUp queues a clipped triangle. A part of a point or line brings its face; any other
// triangle is culled and biased here.
func (a *assembler) setUp(v [3]*vertex, f *face) {
	var x, y [3]int64
	for i := range v {
		x[i], y[i] = snap(v[i].x/v[i].w), snap(v[i].y/v[i].w)
	}
	area := (x[1]-x[0])*(y[2]-y[0]) - (x[2]-x[0])*(y[1]-y[0])
	t := triangle{stage: a.pixels, counterClockwise: area < 0, varyings: len(a.queue.varyings)}
	if area == 0 || f == nil && a.culls(t.counterClockwise) {
		return
	}
	if area < 0 {
		v[1], v[2], x[1], x[2], y[1], y[2], area = v[2], v[1], x[2], x[1], y[2], y[1], -area
	}
	reach := a.pixels.sampleReach
	t.bounds = a.area.Intersect(image.Rectangle{
		Min: image.Pt(ceilDiv(min(x[0], x[1], x[2])-reach, subpixels), ceilDiv(min(y[0], y[1], y[2])-reach, subpixels)),
		Max: image.Pt(ceilDiv(max(x[0], x[1], x[2])+reach, subpixels), ceilDiv(max(y[0], y[1], y[2])+reach, subpixels)),
	})
	if t.bounds.Empty() {
		return
	}

	t.perArea = 1 / float64(area)
	t.depth = depthPlane{x: float64(x[0]) / subpixels, y: float64(y[0]) / subpixels, depth: a.depth.apply(v[0].z / v[0].w)}
	for i := range v {
		j, k := (i+1)%3, (i+2)%3
		t.edges[i] = edge{y[j] - y[k], x[k] - x[j], x[j]*y[k] - x[k]*y[j]}
		t.perW[i] = float32(1 / v[i].w)
		rise := mul(a.depth.apply(v[i].z/v[i].w)-t.depth.depth, subpixels*t.perArea)
		t.depth.perX += mul(rise, float64(t.edges[i].perX))
		t.depth.perY += mul(rise, float64(t.edges[i].perY))
	}
	if f == nil {
		t.depth.depth += a.depthBias(t.depth.perX, t.depth.perY)
	} else {
		t.depth.depth += f.depthBias
		t.counterClockwise = f.counterClockwise
	}
	for i, first := range v[0].varyings[:a.pixels.varyings] {
		a.queue.varyings = append(a.queue.varyings, first, v[1].varyings[i].sub(first), v[2].varyings[i].sub(first))
	}
	if a.vertices.noise != nil {
		t.disturb(a.vertices.noise, x, y, a.queue.varyings[t.varyings:])
	}
	a.queue.add(&t)
}

// ceilDiv takes a positive divisor.
func ceilDiv(n, divisor int64) int {
	if n > 0 {
		n += divisor - 1
	}
	return int(max(min(n/divisor, math.MaxInt32), math.MinInt32))
}

// columns returns the run of pixels in a row whose sample at an offset is covered.
func (t *triangle) columns(row int, sample image.Point) (from, to int) {
	if row < t.bounds.Min.Y || row >= t.bounds.Max.Y {
		return 0, 0
	}
	from, to = t.bounds.Min.X, t.bounds.Max.X
	for i := range t.edges {
		e := &t.edges[i]
		switch margin := e.at(int64(sample.X), int64(row*subpixels+sample.Y)) - e.least(); {
		case e.perX > 0:
			from = max(from, ceilDiv(-margin, e.perX*subpixels))
		case e.perX < 0:
			to = min(to, ceilDiv(margin+1, -e.perX*subpixels))
		case margin < 0:
			return 0, 0
		}
	}
	return from, to
}

// samplePatterns has Direct3D's standard sample positions, in subpixels from a pixel's centre.
var samplePatterns = [...][]image.Point{
	1: {{0, 0}},
	2: {{64, 64}, {-64, -64}},
	4: {{-32, -96}, {96, -32}, {-96, 32}, {32, 96}},
	8: {{16, -48}, {-16, 48}, {80, 16}, {-48, -80}, {-80, 80}, {-112, -16}, {48, 112}, {112, -112}},
}

const maxSamples = len(samplePatterns) - 1
