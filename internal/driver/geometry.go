package driver

import (
	"encoding/binary"
	"math"
	"slices"
	"unsafe"

	"github.com/cascade9/cascade9/internal/pixel"
	"github.com/go-gl/mathgl/mgl32"
)

// Input is a part of a vertex that the fixed-function pipeline can read or, in a Shaded layout,
// the number of a vertex shader's input register.
type Input uint8

// The inputs.
const (
	Position Input = iota
	Normal
	Diffuse
	Specular
	PointSize
	BlendWeights
	BlendIndices
	Position2 // the second position and normal, for tweening
	Normal2
	TexCoord0 // the other sets follow

	Inputs = TexCoord0 + CoordSets
)

// Element says where an input lies in a vertex.
type Element struct {
	Components uint8 // 0 if the vertex lacks the input
	Type       ElementType
	Stream     uint8 // an index into Draw.Streams
	Size       uint8 // in bytes
	Offset     uint16
}

// Layout is a vertex declaration reduced to what the pipeline reads. The streams that it uses
// are numbered afresh from 0.
type Layout struct {
	Elements    [Inputs]Element
	Transformed bool // positions are XYZRHW
	Shaded      bool // it feeds a vertex shader
	StreamCount int
	Sources     [Streams]uint8  // the device's number for each stream
	Extents     [Streams]uint16 // the bytes of a vertex that are read from each stream
}

// Has reports whether vertices have an input.
func (l *Layout) Has(in Input) bool { return l.Elements[in].Components != 0 }

// Add makes an input read an element from one of the device's streams.
func (l *Layout) Add(in Input, source, offset int, t ElementType) {
	stream := slices.Index(l.Sources[:l.StreamCount], uint8(source))
	if stream < 0 {
		stream = l.StreamCount
		l.Sources[stream] = uint8(source)
		l.StreamCount++
	}
	l.Elements[in] = t.At(stream, offset)
	l.Extents[stream] = max(l.Extents[stream], uint16(offset+t.Size()))
}

// Stream is a source of vertices. A Stride of 0 gives every vertex the same data.
type Stream struct {
	Buffer *Buffer
	Offset int // where vertex 0 would be, which is before the start of a Transient buffer that begins later
	Stride int

	// PerInstance, unless it is 0, says that instance i reads element i/PerInstance for all its vertices.
	PerInstance int
}

// Vertex returns the stream's data from the start of a vertex on.
func (s *Stream) Vertex(n int) []byte { return s.Buffer.Data[s.Offset+n*s.Stride:] }

// Draw is the geometry of one draw call, which has at least one primitive.
type Draw struct {
	Primitive uint32 // a D3DPRIMITIVETYPE
	First     int    // the first index or, without Indices, the first vertex
	Count     int    // how many of them

	Indices    *Buffer // nil if the draw has none
	IndexSize  int     // 2 or 4
	BaseVertex int     // added to each index

	MinVertex, MaxVertex int // the least and the greatest vertex used
	Instances            int // at least 1; the whole draw is made for each in turn
	Streams              [Streams]Stream

	Rebuilt *Rebuilt // nil unless the device made the vertices; only tools need it
}

// Rebuilt is the draw that a program asked for, when the device drew other vertices in its place,
// such as those of N-patches.
type Rebuilt struct {
	Layout *Layout
	Draw   *Draw
	Piece  int // how many draws have already been made of it
}

// Instance returns one instance as a draw of its own.
func (d *Draw) Instance(i int) Draw {
	one := *d
	one.Instances = 1
	for n := range one.Streams {
		s := &one.Streams[n]
		if s.PerInstance != 0 {
			*s = Stream{Buffer: s.Buffer, Offset: s.Offset + i/s.PerInstance*s.Stride}
		}
	}
	return one
}

// VertexAt returns the number of the draw's i'th vertex.
func (d *Draw) VertexAt(i int) int {
	i += d.First
	switch {
	case d.Indices == nil:
		return i
	case d.IndexSize == 2:
		return d.BaseVertex + int(binary.LittleEndian.Uint16(d.Indices.Data[2*i:]))
	}
	return d.BaseVertex + int(binary.LittleEndian.Uint32(d.Indices.Data[4*i:]))
}

// ReadVertices fills to with VertexAt(first) and those after it, in much less time.
func (d *Draw) ReadVertices(to []uint32, first int) {
	first += d.First
	switch {
	case d.Indices == nil:
		for i := range to {
			to[i] = uint32(first + i)
		}
	case d.IndexSize == 2:
		addTo(to, indicesOf[uint16](d.Indices)[first:], uint32(d.BaseVertex))
	default:
		addTo(to, indicesOf[uint32](d.Indices)[first:], uint32(d.BaseVertex))
	}
}

// IndexRange returns the least and the greatest index of a draw that has indices.
func (d *Draw) IndexRange() (least, greatest uint32) {
	if d.IndexSize == 2 {
		return rangeOf(indicesOf[uint16](d.Indices)[d.First:][:d.Count])
	}
	return rangeOf(indicesOf[uint32](d.Indices)[d.First:][:d.Count])
}

type index interface{ uint16 | uint32 }

// indicesOf shows a buffer's memory as indices, which halves the time of a loop over them.
func indicesOf[T index](b *Buffer) []T {
	var one T
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(b.Data))), len(b.Data)/int(unsafe.Sizeof(one)))
}

func addTo[T index](to []uint32, indices []T, base uint32) {
	for i, index := range indices[:len(to)] {
		to[i] = base + uint32(index)
	}
}

// rangeOf takes four at a time, so that fewer comparisons wait for the one before.
func rangeOf[T index](indices []T) (least, greatest uint32) {
	least = math.MaxUint32
	for ; len(indices) >= 4; indices = indices[4:] {
		a, b, c, d := uint32(indices[0]), uint32(indices[1]), uint32(indices[2]), uint32(indices[3])
		least = min(least, min(min(a, b), min(c, d)))
		greatest = max(greatest, max(max(a, b), max(c, d)))
	}
	for _, index := range indices {
		least, greatest = min(least, uint32(index)), max(greatest, uint32(index))
	}
	return least, greatest
}

// ProcessedVertex is a vertex after transform and lighting.
type ProcessedVertex struct {
	Position          mgl32.Vec4 // x and y in pixels, depth, and 1/w
	Diffuse, Specular pixel.RGBA // vertex fog is in the specular alpha
	PointSize         float32
	TexCoords         [Stages]mgl32.Vec4
}
