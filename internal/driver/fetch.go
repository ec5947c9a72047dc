package driver

import (
	"encoding/binary"
	"math"

	"github.com/cascade9/cascade9/internal/pixel"
	"github.com/go-gl/mathgl/mgl32"
)

// The values of Element.Type, which are those of D3DDECLTYPE.
const (
	Float1 = iota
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
	_
	_
	Half2
	Half4
)

// Fetch decodes an element of a vertex. Components that it lacks are those of (0, 0, 0, 1).
func (d *Draw) Fetch(e Element, vertex int) mgl32.Vec4 {
	v := mgl32.Vec4{3: 1}
	data := d.Streams[e.Stream].Vertex(vertex)[e.Offset:]
	for i := range int(e.Components) {
		switch e.Type {
		case Float1, Float2, Float3, Float4:
			v[i] = math.Float32frombits(binary.LittleEndian.Uint32(data[4*i:]))
		case Color:
			v[i] = float32(data[[...]int{2, 1, 0, 3}[i]]) / 255
		case UByte4:
			v[i] = float32(data[i])
		case UByte4N:
			v[i] = float32(data[i]) / 255
		case Short2, Short4:
			v[i] = float32(int16(binary.LittleEndian.Uint16(data[2*i:])))
		case Short2N, Short4N:
			v[i] = max(float32(int16(binary.LittleEndian.Uint16(data[2*i:])))/32767, -1)
		case UShort2N, UShort4N:
			v[i] = float32(binary.LittleEndian.Uint16(data[2*i:])) / 65535
		case Half2, Half4:
			v[i] = pixel.HalfToFloat(binary.LittleEndian.Uint16(data[2*i:]))
		}
	}
	return v
}

// FetchIndices decodes a vertex's four palette indices. Those of a D3DCOLOR are its bytes;
// all others are rounded and kept within the palette.
func (d *Draw) FetchIndices(e Element, vertex int) (indices [4]uint8) {
	scale := float32(1)
	if e.Type == Color {
		scale = 255
	}
	for i, v := range d.Fetch(e, vertex) {
		if v = float32(v*scale) + 0.5; v > 0 {
			indices[i] = uint8(min(v, Worlds-1))
		}
	}
	return indices
}
