package raster

import (
	"image"
	"math"

	"github.com/cascade9/cascade9/d3d9/ref/internal/exact"
	"github.com/cascade9/cascade9/d3d9/ref/internal/vertex"
	"github.com/cascade9/cascade9/internal/driver"
)

// subpixels is the grid that vertices snap to. Pixel centres are at whole numbers.
const (
	subpixelBits = 8
	subpixels    = 1 << subpixelBits
)

func snap(pixels float64) int64 {
	return int64(math.RoundToEven(exact.Clamp(pixels, -2*guardBand, 2*guardBand) * subpixels))
}

// pixelFrom returns the first pixel whose centre is at or after a place.
func pixelFrom(place int64) int { return int((place + subpixels - 1) >> subpixelBits) }

// corner is a vertex on the screen.
type corner struct {
	vertex  *vertex.Vertex
	x, y    int64 // in subpixels
	depth   float64
	perW    float32
	outside planeSet // if it is not empty, the numbers mean nothing
}

func (p *Setup) project(c *corner, v *vertex.Vertex) {
	c.vertex = v
	c.x, c.y = snap(v.X/v.W), snap(v.Y/v.W)
	c.depth, c.perW = p.depth.Apply(v.Z/v.W), float32(1/v.W)
}

// Triangle is ready to be scanned.
type Triangle struct {
	Tag              int32
	CounterClockwise bool
	Depth            DepthPlane

	bounds  image.Rectangle
	edges   [3]edge // edge i faces corner i
	perArea float64
	perW    [3]float32
	slots   []gradient
	cuts    []cut
}

// gradient is a slot's value at corner 0, and its differences to corners 1 and 2.
type gradient struct{ first, to1, to2 exact.Vec }

// edge is a function of a point, in subpixels, that is positive on the triangle's side.
type edge struct{ perX, perY, constant int64 }

func edgeThrough(a, b *corner) edge { return edge{a.y - b.y, b.x - a.x, a.x*b.y - b.x*a.y} }

func (e *edge) at(x, y int64) int64 { return e.perX*x + e.perY*y + e.constant }

// least is the lowest value at a covered point. Points on an edge belong to the triangle only
// if it is a left edge or a horizontal top edge.
func (e *edge) least() int64 {
	if e.perX > 0 || e.perX == 0 && e.perY > 0 {
		return 0
	}
	return 1
}

// DepthPlane gives depth as a function of a point, in pixels.
type DepthPlane struct{ X, Y, Depth, PerX, PerY float64 }

// At returns the depth at a point.
func (p *DepthPlane) At(x, y float64) float64 {
	return p.Depth + exact.Mul(x-p.X, p.PerX) + exact.Mul(y-p.Y, p.PerY)
}

// InPixels converts the offset of a sample.
func InPixels(sample image.Point) (x, y float64) {
	return exact.Mul(float64(sample.X), 1.0/subpixels), exact.Mul(float64(sample.Y), 1.0/subpixels)
}

// BandRows is the height of a band. It is even, so that no quad is split.
const BandRows = 8

// Batch holds triangles, sorted into bands of rows. Bands share no pixel, so cores can take them in any order.
type Batch struct {
	Triangles []Triangle
	Bands     [][]int32 // indices of Triangles
	Pixels    int64     // roughly how many they cover

	slots []gradient
	cuts  []cut
}

// Reset empties the batch, and keeps its memory.
func (b *Batch) Reset() {
	for i := range b.Bands {
		b.Bands[i] = b.Bands[i][:0]
	}
	b.Triangles, b.slots, b.cuts, b.Pixels = b.Triangles[:0], b.slots[:0], b.cuts[:0], 0
}

func (b *Batch) newTriangle(bounds image.Rectangle) *Triangle {
	last := (bounds.Max.Y - 1) / BandRows
	for last >= len(b.Bands) {
		b.Bands = append(b.Bands, nil)
	}
	for band := bounds.Min.Y / BandRows; band <= last; band++ {
		b.Bands[band] = append(b.Bands[band], int32(len(b.Triangles)))
	}
	b.Pixels += int64(bounds.Dx() * bounds.Dy())
	b.Triangles = append(b.Triangles, Triangle{bounds: bounds})
	return &b.Triangles[len(b.Triangles)-1]
}

func (a *Assembler) projectTriangle(v0, v1, v2 *vertex.Vertex, f *face) {
	var c [3]corner
	a.setup.project(&c[0], v0)
	a.setup.project(&c[1], v1)
	a.setup.project(&c[2], v2)
	a.addTriangle(&c[0], &c[1], &c[2], f)
}

// addTriangle takes a clipped triangle. A part of a point or line brings its face; any other
// triangle is culled, biased and cut here.
func (a *Assembler) addTriangle(c0, c1, c2 *corner, f *face) {
	p := a.setup
	area := (c1.x-c0.x)*(c2.y-c0.y) - (c2.x-c0.x)*(c1.y-c0.y)
	counterClockwise := area < 0
	if area == 0 || f == nil && p.culls(counterClockwise) {
		return
	}
	bounds := p.boundsOf(c0, c1, c2)
	if bounds.Empty() {
		return
	}
	if counterClockwise {
		c1, c2, area = c2, c1, -area
	}
	t := a.out.newTriangle(bounds)
	t.Tag, t.CounterClockwise = a.tag, counterClockwise
	t.edges[0], t.edges[1], t.edges[2] = edgeThrough(c1, c2), edgeThrough(c2, c0), edgeThrough(c0, c1)
	t.perArea, t.perW = 1/float64(area), [3]float32{c0.perW, c1.perW, c2.perW}
	t.findDepthPlane(c0, c1, c2)
	if f == nil {
		t.Depth.Depth += p.depthBias(t.Depth.PerX, t.Depth.PerY)
	} else {
		t.Depth.Depth += f.depthBias
		t.CounterClockwise = f.counterClockwise
	}
	vertices := [3]*vertex.Vertex{c0.vertex, c1.vertex, c2.vertex}
	a.out.addSlots(t, vertices, p.slots)
	if p.cuts != 0 {
		a.out.addCuts(t, vertices, p.cuts)
	}
	if p.noise != nil {
		t.disturb(p.noise, float64(c0.x+c1.x+c2.x), float64(c0.y+c1.y+c2.y))
	}
}

func (p *Setup) boundsOf(c0, c1, c2 *corner) (r image.Rectangle) {
	r.Min.X = max(pixelFrom(min(c0.x, c1.x, c2.x)-p.sampleReach), p.area.Min.X)
	r.Min.Y = max(pixelFrom(min(c0.y, c1.y, c2.y)-p.sampleReach), p.area.Min.Y)
	r.Max.X = min(pixelFrom(max(c0.x, c1.x, c2.x)+p.sampleReach), p.area.Max.X)
	r.Max.Y = min(pixelFrom(max(c0.y, c1.y, c2.y)+p.sampleReach), p.area.Max.Y)
	return r
}

func (t *Triangle) findDepthPlane(c0, c1, c2 *corner) {
	rise1 := exact.Mul(c1.depth-c0.depth, subpixels*t.perArea)
	rise2 := exact.Mul(c2.depth-c0.depth, subpixels*t.perArea)
	t.Depth = DepthPlane{
		X:     float64(c0.x) / subpixels,
		Y:     float64(c0.y) / subpixels,
		Depth: c0.depth,
		PerX:  exact.Mul(rise1, float64(t.edges[1].perX)) + exact.Mul(rise2, float64(t.edges[2].perX)),
		PerY:  exact.Mul(rise1, float64(t.edges[1].perY)) + exact.Mul(rise2, float64(t.edges[2].perY)),
	}
}

func (b *Batch) addSlots(t *Triangle, v [3]*vertex.Vertex, count int) {
	start := len(b.slots)
	for i, first := range v[0].Slots[:count] {
		b.slots = append(b.slots, gradient{first, v[1].Slots[i].Sub(first), v[2].Slots[i].Sub(first)})
	}
	t.slots = b.slots[start:]
}

func (b *Batch) addCuts(t *Triangle, v [3]*vertex.Vertex, enabled uint8) {
	start := len(b.cuts)
	for plane := range driver.ClipPlanes {
		whole := v[0].Planes[plane] >= 0 && v[1].Planes[plane] >= 0 && v[2].Planes[plane] >= 0
		if enabled>>plane&1 != 0 && !whole {
			b.cuts = append(b.cuts, t.cutOf(v, plane))
		}
	}
	t.cuts = b.cuts[start:]
}

// disturb slides depth and the slots apart from the triangle's edges, as they are in a driver
// that interpolates between the corners before they are snapped.
func (t *Triangle) disturb(noise *driver.Noise, x, y float64) {
	dx, dy, _ := noise.Move(x, y, 0)
	t.Depth.X += dx
	t.Depth.Y += dy
	share := func(e edge) float32 {
		return float32((exact.Mul(dx, float64(e.perX)) + exact.Mul(dy, float64(e.perY))) * subpixels / 4 * t.perArea)
	}
	for i := range t.slots {
		g := &t.slots[i]
		g.first = g.first.Plus(share(t.edges[1]), g.to1).Plus(share(t.edges[2]), g.to2)
	}
}
