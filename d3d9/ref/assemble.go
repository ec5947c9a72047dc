package ref

import (
	"image"
	"slices"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
)

// shape is what a draw's primitives are finally drawn as.
type shape uint8

const (
	solid shape = iota
	lines
	points
)

func shapeOf(s *driver.State, d *driver.Draw) shape {
	switch primitive, fill := d3d9.PrimitiveType(d.Primitive), d3d9.FillMode(s.Render[d3d9.RS_FILLMODE]); {
	case primitive == d3d9.PT_POINTLIST || primitive >= d3d9.PT_TRIANGLELIST && fill == d3d9.FILL_POINT:
		return points
	case primitive < d3d9.PT_TRIANGLELIST || fill == d3d9.FILL_WIREFRAME:
		return lines
	}
	return solid
}

// assembler joins a draw's vertices into primitives, and turns each into queued triangles.
type assembler struct {
	state    *driver.State
	vertices *vertexStage
	pixels   *pixelStage
	queue    *queue

	area     image.Rectangle // the pixels that may be drawn
	depth    depthRange
	planes   []clipPlane
	cull     d3d9.Cull
	adjusted bool // a primitive's vertices depend on its first

	processed []vertex
	copies    [2]vertex
	ends      [2]vertex
	corners   [4]vertex
	polygons  [2][]vertex
}

// primitivesPerBatch bounds the memory that one huge draw takes.
const primitivesPerBatch = 1 << 14

func (a *assembler) draw(s *driver.State, d *driver.Draw, vertices *vertexStage, pixels *pixelStage, q *queue) {
	a.state, a.vertices, a.pixels, a.queue = s, vertices, pixels, q
	a.area = s.Area
	a.depth, a.cull = depthRangeOf(s), d3d9.Cull(s.Render[d3d9.RS_CULLMODE])
	a.choosePlanes()
	a.adjusted = d3d9.ShadeMode(s.Render[d3d9.RS_SHADEMODE]) == d3d9.SHADE_FLAT
	for stage, c := range vertices.coords {
		a.adjusted = a.adjusted || vertices.sampled.has(stage) && c.wrap != 0
	}

	t := topologies[d.Primitive]
	count := (d.Count-t.corners)/t.step + 1
	// Vertices are processed once each where that is less work than once for each corner.
	if used := d.MaxVertex - d.MinVertex + 1; used <= min(count, 4*primitivesPerBatch)*t.corners {
		a.process(d, used, inOrder)
		for n := range count {
			a.primitive(t, func(corner int) int { return d.VertexAt(t.vertex(n, corner)) - d.MinVertex })
		}
		return
	}
	for first := 0; first < count; first += primitivesPerBatch {
		batch := min(count-first, primitivesPerBatch)
		a.process(d, batch*t.corners, first)
		for n := range batch {
			a.primitive(t, func(corner int) int { return n*t.corners + corner })
		}
	}
}

const inOrder = -1

// process takes the corners of the primitives from first on or, for inOrder, the vertices from
// the draw's least on.
func (a *assembler) process(d *driver.Draw, count, first int) {
	a.processed = slices.Grow(a.processed[:0], count)[:count]
	if count <= verticesPerTask {
		a.processRange(d, first, 0, count) // without the closure, which allocates
		return
	}
	parallel(count, verticesPerTask, func(_, from, to int) { a.processRange(d, first, from, to) })
}

func (a *assembler) processRange(d *driver.Draw, first, from, to int) {
	t := &topologies[d.Primitive]
	for i := from; i < to; i++ {
		number := d.MinVertex + i
		if first != inOrder {
			number = d.VertexAt(t.vertex(first+i/t.corners, i%t.corners))
		}
		a.vertices.process(&a.processed[i], d, number)
	}
}

// topology says which of a draw's vertices are the corners of primitive n. Corner 0 is the one
// that flat shading uses, and every triangle of a strip winds as the first does.
type topology struct {
	corners, step int
	vertex        func(n, corner int) int
}

var topologies = [...]topology{
	d3d9.PT_POINTLIST:     {1, 1, func(n, _ int) int { return n }},
	d3d9.PT_LINELIST:      {2, 2, func(n, c int) int { return 2*n + c }},
	d3d9.PT_LINESTRIP:     {2, 1, func(n, c int) int { return n + c }},
	d3d9.PT_TRIANGLELIST:  {3, 3, func(n, c int) int { return 3*n + c }},
	d3d9.PT_TRIANGLESTRIP: {3, 1, func(n, c int) int { return n + [2][3]int{{0, 1, 2}, {0, 2, 1}}[n%2][c] }},
	d3d9.PT_TRIANGLEFAN:   {3, 1, func(n, c int) int { return [3]int{n + 1, n + 2, 0}[c] }},
}

func (a *assembler) primitive(t topology, index func(corner int) int) {
	var v [3]*vertex
	for corner := range t.corners {
		if v[corner] = &a.processed[index(corner)]; !v[corner].finite() {
			return
		}
	}
	if a.adjusted {
		a.adjust(v[:t.corners])
	}
	switch {
	case t.corners == 1:
		a.point(v[0], face{})
	case t.corners == 2:
		a.line(v[0], v[1], face{})
	case a.pixels.shape == solid:
		a.solidTriangle(v)
	default:
		a.outline(v)
	}
}

// adjust replaces a primitive's later vertices with copies that obey flat shading and RS_WRAPn.
func (a *assembler) adjust(v []*vertex) {
	for i := 1; i < len(v); i++ {
		c := &a.copies[i-1]
		*c, v[i] = *v[i], c
		if d3d9.ShadeMode(a.state.Render[d3d9.RS_SHADEMODE]) == d3d9.SHADE_FLAT {
			copy(c.varyings[:fogVarying], v[0].varyings[:])
		}
		for stage, source := range a.vertices.coords {
			if coord := &c.varyings[coordVarying+stage]; a.vertices.sampled.has(stage) {
				*coord = wrapNear(*coord, v[0].varyings[coordVarying+stage], source.wrap)
			}
		}
	}
}

func (a *assembler) culls(counterClockwise bool) bool {
	return a.cull == d3d9.CULL_CCW && counterClockwise || a.cull == d3d9.CULL_CW && !counterClockwise
}

func (a *assembler) solidTriangle(v [3]*vertex) {
	switch crossed, outside := a.classify(v[:]); {
	case outside:
	case !crossed:
		a.setUp(v, nil)
	default:
		polygon := a.clipPolygon(v)
		for i := 2; i < len(polygon); i++ {
			a.setUp([3]*vertex{&polygon[0], &polygon[i-1], &polygon[i]}, nil)
		}
	}
}

// depthRange maps z/w to the depth that is stored.
type depthRange struct{ near, extent float64 }

func depthRangeOf(s *driver.State) depthRange {
	if s.Layout.Transformed {
		return depthRange{0, 1}
	}
	return depthRange{float64(s.Viewport.MinZ), float64(s.Viewport.MaxZ) - float64(s.Viewport.MinZ)}
}

func (r depthRange) apply(z float64) float64 { return r.near + mul(z, r.extent) }

// depthBias returns what to add to the depth of a triangle with these slopes.
func (a *assembler) depthBias(perX, perY float64) float64 {
	bias := float64(a.state.Render[d3d9.RS_DEPTHBIAS].Float())
	return bias + mul(float64(a.state.Render[d3d9.RS_SLOPESCALEDEPTHBIAS].Float()), max(perX, -perX, perY, -perY))
}
