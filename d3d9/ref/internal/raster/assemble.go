package raster

import (
	"slices"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/ref/internal/exact"
	"github.com/cascade9/cascade9/d3d9/ref/internal/vertex"
)

// Geometry is one draw, ready to be turned into triangles on any core.
type Geometry struct {
	Primitive  d3d9.PrimitiveType
	Primitives int // in each instance
	Source     vertex.Source
	Vertices   *vertex.Stage
	Setup      *Setup
	Tag        int32 // for the triangles
}

// PrimitivesIn returns how many primitives some vertices make.
func PrimitivesIn(primitive d3d9.PrimitiveType, vertices int) int {
	switch primitive {
	case d3d9.PT_LINESTRIP, d3d9.PT_TRIANGLESTRIP, d3d9.PT_TRIANGLEFAN:
		return vertices - cornersOf(primitive) + 1
	}
	return vertices / cornersOf(primitive)
}

func cornersOf(primitive d3d9.PrimitiveType) int {
	switch primitive {
	case d3d9.PT_POINTLIST:
		return 1
	case d3d9.PT_LINELIST, d3d9.PT_LINESTRIP:
		return 2
	}
	return 3
}

// placesOf says which of a draw's vertices are the corners of primitive n. The first is the one
// that flat shading uses, and every triangle of a strip winds as the first does.
func placesOf(primitive d3d9.PrimitiveType, n int) (first, second, third int) {
	switch primitive {
	case d3d9.PT_LINELIST:
		return 2 * n, 2*n + 1, 0
	case d3d9.PT_TRIANGLELIST:
		return 3 * n, 3*n + 1, 3*n + 2
	case d3d9.PT_TRIANGLESTRIP:
		return n, n + 1 + n%2, n + 2 - n%2
	case d3d9.PT_TRIANGLEFAN:
		return n + 1, n + 2, 0
	}
	return n, n + 1, 0
}

// recentVertices is how many vertices are remembered, so that those shared by primitives are processed once.
const recentVertices = 4096

// Assembler is the scratch memory of one core.
type Assembler struct {
	Vertices vertex.Workspace

	setup *Setup
	tag   int32
	out   *Batch

	recent    [recentVertices]int32 // by a vertex's number: where in refs it may be
	refs      []vertex.Ref
	indices   []int32 // of each primitive's corners, into refs
	processed []vertex.Vertex
	corners   []corner // of processed

	adjusted      [2]vertex.Vertex
	quadrilateral [4]vertex.Vertex
	polygons      [2][]vertex.Vertex
}

// Assemble adds to a batch the triangles of some of a draw's primitives, which are counted on
// through its instances.
func (a *Assembler) Assemble(out *Batch, g *Geometry, first int64, count int) {
	a.setup, a.tag, a.out = g.Setup, g.Tag, out
	a.listVertices(g, first, count)
	a.processed = slices.Grow(a.processed[:0], len(a.refs))[:len(a.refs)]
	a.corners = slices.Grow(a.corners[:0], len(a.refs))[:len(a.refs)]
	g.Vertices.Process(a.processed, &g.Source, a.refs, &a.Vertices)
	for i := range a.corners {
		a.corners[i].outside = a.setup.outside(&a.processed[i])
		a.setup.project(&a.corners[i], &a.processed[i])
	}
	each := cornersOf(g.Primitive)
	for i := 0; i < len(a.indices); i += each {
		a.primitive(a.indices[i : i+each])
	}
}

func (a *Assembler) listVertices(g *Geometry, first int64, count int) {
	a.refs, a.indices = a.refs[:0], a.indices[:0]
	instance, n := int32(first/int64(g.Primitives)), int(first%int64(g.Primitives))
	each := cornersOf(g.Primitive)
	for range count {
		var places [3]int
		places[0], places[1], places[2] = placesOf(g.Primitive, n)
		for _, place := range places[:each] {
			ref := vertex.Ref{Vertex: int32(g.Source.VertexAt(place)), Instance: instance}
			known := &a.recent[uint32(ref.Vertex)%recentVertices]
			if int(*known) >= len(a.refs) || a.refs[*known] != ref {
				*known = int32(len(a.refs))
				a.refs = append(a.refs, ref)
			}
			a.indices = append(a.indices, *known)
		}
		n++
		if n == g.Primitives {
			instance, n = instance+1, 0
		}
	}
}

func (a *Assembler) primitive(indices []int32) {
	var corners [3]*corner
	var anyOutside planeSet
	for i, index := range indices {
		corners[i] = &a.corners[index]
		anyOutside |= corners[i].outside
	}
	if anyOutside&notFinite != 0 {
		return
	}
	var copies [2]corner
	if a.setup.adjusts {
		for i := 1; i < len(indices); i++ {
			copies[i-1] = *corners[i]
			copies[i-1].vertex = a.setup.adjust(&a.adjusted[i-1], corners[i].vertex, corners[0].vertex)
			corners[i] = &copies[i-1]
		}
	}
	switch {
	case len(indices) == 1:
		a.point(corners[0], &face{})
	case len(indices) == 2:
		a.line(*corners[0].vertex, *corners[1].vertex, &face{})
	case a.setup.Shape != Solid:
		a.outline(corners)
	case anyOutside == 0:
		a.addTriangle(corners[0], corners[1], corners[2], nil)
	case corners[0].outside&corners[1].outside&corners[2].outside == 0:
		a.clipTriangle(corners)
	}
}

// adjust makes a copy of a later vertex of a primitive that obeys flat shading and RS_WRAPn.
func (p *Setup) adjust(room, later, first *vertex.Vertex) *vertex.Vertex {
	*room = *later
	for slot := range p.slots {
		value := exact.Choose(p.flat[slot], first.Slots[slot], room.Slots[slot])
		room.Slots[slot] = wrapNear(value, first.Slots[slot], p.wrapped[slot])
	}
	return room
}

// wrapNear moves the chosen components of v by 1 where that brings them nearer to first.
func wrapNear(v, first exact.Vec, chosen exact.Channels) exact.Vec {
	moved := v.Array()
	for i, distance := range v.Sub(first).Array() {
		if distance > 0.5 {
			moved[i]--
		} else if distance < -0.5 {
			moved[i]++
		}
	}
	return exact.Choose(chosen, exact.FromArray(moved), v)
}
