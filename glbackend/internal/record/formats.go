package record

import (
	"github.com/cascade9/cascade9/glbackend/internal/batch"
	"github.com/cascade9/cascade9/glbackend/internal/gl"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/generate/key"
)

// vertexFormat says how a layout's vertices reach a program's attributes.
type vertexFormat struct {
	inBuffers batch.Attributes

	// A streamed vertex is some pieces of the device's, side by side.
	streamed batch.Attributes
	pieces   []driver.Element
	stride   int
}

type formatKey struct {
	layout     *driver.Layout
	attributes key.Attributes
}

// widestStride is the largest that every driver takes.
const widestStride = 252

var attributeKinds = [driver.ElementTypes]struct {
	kind       gl.Enum
	normalized bool
}{
	driver.Float1: {gl.FLOAT, false}, driver.Float2: {gl.FLOAT, false},
	driver.Float3: {gl.FLOAT, false}, driver.Float4: {gl.FLOAT, false},
	driver.Color: {gl.UNSIGNED_BYTE, true}, driver.UByte4: {gl.UNSIGNED_BYTE, false}, driver.UByte4N: {gl.UNSIGNED_BYTE, true},
	driver.Short2: {gl.SHORT, false}, driver.Short4: {gl.SHORT, false},
	driver.Short2N: {gl.SHORT, true}, driver.Short4N: {gl.SHORT, true},
	driver.UShort2N: {gl.UNSIGNED_SHORT, true}, driver.UShort4N: {gl.UNSIGNED_SHORT, true},
	driver.UDec3: {gl.UNSIGNED_INT_2_10_10_10_REV, false}, driver.Dec3N: {gl.INT_2_10_10_10_REV, true},
	driver.Half2: {gl.HALF_FLOAT, false}, driver.Half4: {gl.HALF_FLOAT, false},
}

func attributeOf(e driver.Element, webGL bool) batch.Attribute {
	form := attributeKinds[e.Type]
	a := batch.Attribute{Kind: form.kind, Normalized: form.normalized, Size: uint16(e.Components), Stream: e.Stream, Offset: e.Offset}
	switch {
	case e.Type == driver.Color && !webGL:
		a.Size = uint16(gl.BGRA)
	case e.Type == driver.UDec3 || e.Type == driver.Dec3N:
		a.Size = 4
	}
	return a
}

func newFormat(k formatKey, webGL bool) *vertexFormat {
	f := new(vertexFormat)
	for location, in := range k.attributes {
		if in == key.NoInput || !k.layout.Has(in) {
			continue
		}
		e := k.layout.Elements[in]
		a := attributeOf(e, webGL)
		f.inBuffers[location] = a
		a.Stream, a.Offset = 0, uint16(f.stride)
		f.streamed[location] = a
		f.pieces, f.stride = append(f.pieces, e), f.stride+int(e.Size)
	}
	const leastStride = 4 // of a shader that reads no input
	f.stride = max(f.stride, leastStride)
	if extent := k.layout.Extents[0]; k.layout.StreamCount == 1 && extent <= widestStride {
		f.streamed, f.pieces, f.stride = f.inBuffers, []driver.Element{{Size: uint8(extent)}}, int(extent)
	}
	return f
}

// pulledFormat is that of a glsl.Pulled.
var pulledFormat = &vertexFormat{streamed: batch.Attributes{{Kind: gl.FLOAT, Size: 4}}, stride: 16}
