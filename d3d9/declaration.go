package d3d9

import (
	"fmt"
	"slices"

	"github.com/cascade9/cascade9/internal/driver"
)

// VertexElement is a D3DVERTEXELEMENT9: one part of a vertex.
type VertexElement struct {
	Stream     int
	Offset     int // in bytes, a multiple of 4
	Type       DeclType
	Method     DeclMethod
	Usage      DeclUsage
	UsageIndex int
}

// VertexDeclaration describes vertices, which may be spread over several streams. It holds
// nothing of the renderer's, so it needs no Release.
type VertexDeclaration struct {
	device   *Device
	elements []VertexElement
	fvf      FVF
	layout   *driver.Layout
}

const maxElements = 64

// declTypes has the number of components and bytes of each supported type.
var declTypes = [DECLTYPE_UNUSED]struct{ components, size uint8 }{
	DECLTYPE_FLOAT1: {1, 4}, DECLTYPE_FLOAT2: {2, 8}, DECLTYPE_FLOAT3: {3, 12}, DECLTYPE_FLOAT4: {4, 16},
	DECLTYPE_D3DCOLOR: {4, 4}, DECLTYPE_UBYTE4: {4, 4}, DECLTYPE_UBYTE4N: {4, 4},
	DECLTYPE_SHORT2: {2, 4}, DECLTYPE_SHORT2N: {2, 4}, DECLTYPE_USHORT2N: {2, 4}, DECLTYPE_FLOAT16_2: {2, 4},
	DECLTYPE_SHORT4: {4, 8}, DECLTYPE_SHORT4N: {4, 8}, DECLTYPE_USHORT4N: {4, 8}, DECLTYPE_FLOAT16_4: {4, 8},
}

// inputs gives, by usage and usage index, the parts of a vertex that the pipeline reads.
var inputs = map[DeclUsage][]driver.Input{
	DECLUSAGE_POSITION:     {driver.Position, driver.Position2},
	DECLUSAGE_POSITIONT:    {driver.Position},
	DECLUSAGE_NORMAL:       {driver.Normal, driver.Normal2},
	DECLUSAGE_COLOR:        {driver.Diffuse, driver.Specular},
	DECLUSAGE_PSIZE:        {driver.PointSize},
	DECLUSAGE_BLENDWEIGHT:  {driver.BlendWeights},
	DECLUSAGE_BLENDINDICES: {driver.BlendIndices},
	DECLUSAGE_TEXCOORD: {
		driver.TexCoord0, driver.TexCoord0 + 1, driver.TexCoord0 + 2, driver.TexCoord0 + 3,
		driver.TexCoord0 + 4, driver.TexCoord0 + 5, driver.TexCoord0 + 6, driver.TexCoord0 + 7,
	},
}

func (e VertexElement) check() error {
	switch {
	case e.Stream < 0 || e.Stream >= driver.Streams:
		return errNoStream
	case e.Type >= DECLTYPE_UNUSED || declTypes[e.Type].size == 0:
		return invalid("the caps lack %v", e.Type)
	case e.Offset < 0 || e.Offset%4 != 0 || e.Offset > maxStride-int(declTypes[e.Type].size):
		return invalid("offset %d is not a multiple of 4 within %d bytes", e.Offset, maxStride)
	case e.Method != DECLMETHOD_DEFAULT:
		return invalid("%v needs a tessellator, which the caps lack", e.Method)
	case e.Usage > DECLUSAGE_SAMPLE || e.UsageIndex < 0 || e.UsageIndex > 15:
		return invalid("%v with index %d is not a usage", e.Usage, e.UsageIndex)
	}
	return nil
}

// CreateVertexDeclaration makes a declaration. The list needs no end marker, and stops at one.
// Elements that only a shader could read, such as tangents, are kept and have no effect.
func (d *Device) CreateVertexDeclaration(elements []VertexElement) (*VertexDeclaration, error) {
	if end := slices.IndexFunc(elements, func(e VertexElement) bool { return e.Stream == 0xff }); end >= 0 {
		elements = elements[:end]
	}
	v, err := d.newDeclaration(slices.Clone(elements))
	return v, d.reject("CreateVertexDeclaration", err)
}

func (d *Device) newDeclaration(elements []VertexElement) (*VertexDeclaration, error) {
	if len(elements) > maxElements {
		return nil, invalid("%d elements are more than %d", len(elements), maxElements)
	}
	var l driver.Layout
	for i, e := range elements {
		if err := e.check(); err != nil {
			return nil, fmt.Errorf("element %d: %w", i, err)
		}
		if e.UsageIndex >= len(inputs[e.Usage]) {
			continue
		}
		in := inputs[e.Usage][e.UsageIndex]
		if l.Has(in) {
			return nil, invalid("element %d repeats %v %d", i, e.Usage, e.UsageIndex)
		}
		stream := slices.Index(l.Sources[:l.StreamCount], uint8(e.Stream))
		if stream < 0 {
			stream, l.Sources[l.StreamCount] = l.StreamCount, uint8(e.Stream)
			l.StreamCount++
		}
		t := declTypes[e.Type]
		l.Elements[in] = driver.Element{Components: t.components, Type: uint8(e.Type), Stream: uint8(stream), Size: t.size, Offset: uint16(e.Offset)}
		l.Extents[stream] = max(l.Extents[stream], uint16(e.Offset)+uint16(t.size))
		l.Transformed = l.Transformed || e.Usage == DECLUSAGE_POSITIONT
	}
	if d.layouts[l] == nil {
		d.layouts[l] = &l
	}
	return &VertexDeclaration{device: d, elements: elements, layout: d.layouts[l]}, nil
}

// GetDeclaration returns the elements, with no end marker.
func (v *VertexDeclaration) GetDeclaration() []VertexElement { return slices.Clone(v.elements) }

// VertexSize returns the bytes that a vertex takes in one stream.
func (v *VertexDeclaration) VertexSize(stream int) int { return vertexSize(v.elements, stream) }

func vertexSize(elements []VertexElement, stream int) (size int) {
	for _, e := range elements {
		if e.Stream == stream {
			size = max(size, e.Offset+int(declTypes[e.Type].size))
		}
	}
	return size
}

// SetVertexDeclaration says what vertices hold, in place of any FVF. Draws fail while it is nil.
func (d *Device) SetVertexDeclaration(v *VertexDeclaration) error {
	switch {
	case v == nil:
	case v.device == nil:
		return d.reject("SetVertexDeclaration", errBlank)
	case v.device != d:
		return d.reject("SetVertexDeclaration", errForeign)
	}
	d.writable(item{kind: declarationItem}).setDeclaration(v)
	return nil
}

// GetVertexDeclaration returns the declaration, which may be one made by SetFVF, or nil.
func (d *Device) GetVertexDeclaration() *VertexDeclaration { return d.state.declaration }
