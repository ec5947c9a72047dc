package driver

import (
	"encoding/binary"
	"math"

	"github.com/cascade9/cascade9/internal/pixel"
	"github.com/go-gl/mathgl/mgl32"
)

// ElementType is a D3DDECLTYPE.
type ElementType uint8

// The element types.
const (
	Float1 ElementType = iota
	Float2
	Float3
	Float4
	Color
	UByte4
	Short2
	Short4
	UByte4N
	Short2N
	Short4N
	UShort2N
	UShort4N
	UDec3
	Dec3N
	Half2
	Half4

	ElementTypes
)

var elementShapes = [ElementTypes]struct{ components, size uint8 }{
	Float1: {1, 4}, Float2: {2, 8}, Float3: {3, 12}, Float4: {4, 16},
	Color: {4, 4}, UByte4: {4, 4}, UByte4N: {4, 4},
	Short2: {2, 4}, Short2N: {2, 4}, UShort2N: {2, 4}, Half2: {2, 4},
	Short4: {4, 8}, Short4N: {4, 8}, UShort4N: {4, 8}, Half4: {4, 8},
	UDec3: {3, 4}, Dec3N: {3, 4},
}

// Size returns the bytes that an element of this type takes.
func (t ElementType) Size() int { return int(elementShapes[t].size) }

// At returns an element of this type at a place in one of a draw's streams.
func (t ElementType) At(stream, offset int) Element {
	shape := elementShapes[t]
	return Element{Components: shape.components, Type: t, Stream: uint8(stream), Size: shape.size, Offset: uint16(offset)}
}

// Decode reads the element at the start of data. Components that it lacks are those of (0, 0, 0, 1).
func (t ElementType) Decode(data []byte) mgl32.Vec4 {
	x, y, z, w := t.Components(data)
	return mgl32.Vec4{x, y, z, w}
}

// Components is Decode with a result that stays in registers.
func (t ElementType) Components(data []byte) (x, y, z, w float32) {
	switch t {
	case Float1:
		return floatAt(data, 0), 0, 0, 1
	case Float2:
		return floatAt(data, 0), floatAt(data, 1), 0, 1
	case Float3:
		return floatAt(data, 0), floatAt(data, 1), floatAt(data, 2), 1
	case Float4:
		return floatAt(data, 0), floatAt(data, 1), floatAt(data, 2), floatAt(data, 3)
	case Color:
		c := pixel.FromARGB(binary.LittleEndian.Uint32(data))
		return c.R, c.G, c.B, c.A
	}
	v := mgl32.Vec4{3: 1}
	for i := range v[:elementShapes[t].components] {
		v[i] = t.decodePacked(data, i)
	}
	return v[0], v[1], v[2], v[3]
}

func floatAt(data []byte, i int) float32 {
	return math.Float32frombits(binary.LittleEndian.Uint32(data[4*i : 4*i+4]))
}

func (t ElementType) decodePacked(data []byte, component int) float32 {
	switch t {
	case UByte4:
		return float32(data[component])
	case UByte4N:
		return float32(data[component]) / math.MaxUint8
	case UDec3:
		return float32(binary.LittleEndian.Uint32(data) >> (10 * component) & 1023)
	case Dec3N:
		signed := int32(binary.LittleEndian.Uint32(data)<<(22-10*component)) >> 22
		return max(float32(signed)/511, -1)
	}
	short := binary.LittleEndian.Uint16(data[2*component:])
	switch t {
	case Short2, Short4:
		return float32(int16(short))
	case Short2N, Short4N:
		return max(float32(int16(short))/math.MaxInt16, -1)
	case UShort2N, UShort4N:
		return float32(short) / math.MaxUint16
	}
	return pixel.HalfToFloat(short)
}

// DecodeIndices reads four palette indices. Those of a D3DCOLOR are its bytes; all others are
// rounded and kept within the palette.
func (t ElementType) DecodeIndices(data []byte) (indices [4]uint8) {
	switch t {
	case UByte4:
		return [4]uint8(data)
	case Color:
		return [4]uint8{data[2], data[1], data[0], data[3]}
	}
	for i, v := range t.Decode(data) {
		if v+0.5 > 0 {
			indices[i] = uint8(min(v+0.5, Worlds-1))
		}
	}
	return indices
}

// Fetch decodes an element of a vertex.
func (d *Draw) Fetch(e Element, vertex int) mgl32.Vec4 {
	return e.Type.Decode(d.Streams[e.Stream].Vertex(vertex)[e.Offset:])
}

// FetchIndices decodes the palette indices of a vertex.
func (d *Draw) FetchIndices(e Element, vertex int) [4]uint8 {
	return e.Type.DecodeIndices(d.Streams[e.Stream].Vertex(vertex)[e.Offset:])
}
