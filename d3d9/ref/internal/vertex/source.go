package vertex

import (
	"encoding/binary"

	"github.com/cascade9/cascade9/d3d9/ref/internal/exact"
	"github.com/cascade9/cascade9/internal/driver"
)

// Ref names one vertex of one instance.
type Ref struct{ Vertex, Instance int32 }

// Source is the bytes of one draw.
type Source struct {
	streams   []stream
	indices   piece // from the draw's first on; nil if it has none
	indexSize int
	base      int // added to an index or, without indices, to a vertex's place in the draw
}

type stream struct {
	piece
	offset, stride, perInstance int
}

// piece is a part of a buffer.
type piece struct {
	data     []byte
	borrowed bool // it is the device's, and may change after the draw's call
}

// Buffers has copies of some of the device's.
type Buffers interface {
	// StableCopy returns bytes of a buffer that will not change while the draw needs them, or nil.
	StableCopy(b *driver.Buffer, start, end int) []byte
}

func pieceOf(b *driver.Buffer, start, end int, buffers Buffers) piece {
	if buffers != nil {
		stable := buffers.StableCopy(b, start, end)
		if stable != nil {
			return piece{data: stable}
		}
	}
	return piece{data: b.Data[start:end], borrowed: true}
}

func (p *piece) borrowedBytes() int {
	if !p.borrowed {
		return 0
	}
	return len(p.data)
}

func (p *piece) keep(arena []byte) []byte {
	if p.borrowed {
		arena = append(arena, p.data...)
		*p = piece{data: arena[len(arena)-len(p.data):]}
	}
	return arena
}

// Refer makes the source a draw's. It may read the device's buffers until Keep is called, and
// with nil for buffers it reads nothing else.
func (s *Source) Refer(layout *driver.Layout, d *driver.Draw, buffers Buffers) {
	s.indices, s.indexSize, s.base = piece{}, d.IndexSize, d.First
	if d.Indices != nil {
		s.indices = pieceOf(d.Indices, d.First*d.IndexSize, (d.First+d.Count)*d.IndexSize, buffers)
		s.base = d.BaseVertex
	}
	s.streams = s.streams[:0]
	for i := range layout.StreamCount {
		from := &d.Streams[i]
		first, last := d.MinVertex, d.MaxVertex
		if from.PerInstance != 0 {
			first, last = 0, (d.Instances-1)/from.PerInstance
		}
		start := from.Offset + first*from.Stride
		end := from.Offset + last*from.Stride + int(layout.Extents[i])
		s.streams = append(s.streams, stream{pieceOf(from.Buffer, start, end, buffers), -first * from.Stride, from.Stride, from.PerInstance})
	}
}

// Size returns how many bytes Keep would copy.
func (s *Source) Size() int {
	size := s.indices.borrowedBytes()
	for i := range s.streams {
		size += s.streams[i].borrowedBytes()
	}
	return size
}

// Keep copies the bytes that may change to the end of an arena, which it returns.
func (s *Source) Keep(arena []byte) []byte {
	arena = s.indices.keep(arena)
	for i := range s.streams {
		arena = s.streams[i].keep(arena)
	}
	return arena
}

// Forget lets go of the bytes.
func (s *Source) Forget() {
	s.indices = piece{}
	clear(s.streams)
}

// VertexAt returns the number of the draw's i'th vertex.
func (s *Source) VertexAt(i int) int {
	switch {
	case s.indices.data == nil:
		return s.base + i
	case s.indexSize == 2:
		return s.base + int(binary.LittleEndian.Uint16(s.indices.data[2*i:]))
	}
	return s.base + int(binary.LittleEndian.Uint32(s.indices.data[4*i:]))
}

func (s *Source) bytes(e *driver.Element, ref Ref) []byte {
	from, number := &s.streams[e.Stream], int(ref.Vertex)
	if from.perInstance != 0 {
		number = int(ref.Instance) / from.perInstance
	}
	return from.data[from.offset+number*from.stride+int(e.Offset):]
}

// input reads the parts of one vertex.
type input struct {
	layout *driver.Layout
	source *Source
	ref    Ref
}

func (in *input) get(part driver.Input, otherwise exact.Vec) exact.Vec {
	e := &in.layout.Elements[part]
	if e.Components == 0 {
		return otherwise
	}
	x, y, z, w := e.Type.Components(in.source.bytes(e, in.ref))
	return exact.Vec{X: x, Y: y, Z: z, W: w}
}

func (in *input) blendIndices() [4]uint8 {
	e := &in.layout.Elements[driver.BlendIndices]
	return e.Type.DecodeIndices(in.source.bytes(e, in.ref))
}
