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
	layout   *driver.Layout // for the fixed-function pipeline
	linked   map[inputSignature]*driver.Layout
	lookup   *VertexElement // the one that reads the displacement map, if any
}

const maxElements = 64

// size returns the bytes of an element of this type.
func (t DeclType) size() int {
	if t >= DECLTYPE_UNUSED {
		return 0
	}
	return driver.ElementType(t).Size()
}

// inputs gives, by usage and usage index, the parts of a vertex other than its coordinates.
var inputs = map[DeclUsage][]driver.Input{
	DECLUSAGE_POSITION:     {driver.Position, driver.Position2},
	DECLUSAGE_POSITIONT:    {driver.Position},
	DECLUSAGE_NORMAL:       {driver.Normal, driver.Normal2},
	DECLUSAGE_COLOR:        {driver.Diffuse, driver.Specular},
	DECLUSAGE_PSIZE:        {driver.PointSize},
	DECLUSAGE_BLENDWEIGHT:  {driver.BlendWeights},
	DECLUSAGE_BLENDINDICES: {driver.BlendIndices},
}

// input returns the part of a vertex that the fixed-function pipeline takes an element for, if any.
func (e VertexElement) input() (driver.Input, bool) {
	if e.Usage == DECLUSAGE_TEXCOORD {
		return driver.TexCoord0 + driver.Input(e.UsageIndex), true
	}
	if e.UsageIndex >= len(inputs[e.Usage]) {
		return 0, false
	}
	return inputs[e.Usage][e.UsageIndex], true
}

func (e VertexElement) looksUp() bool {
	return e.Method == DECLMETHOD_LOOKUP || e.Method == DECLMETHOD_LOOKUPPRESAMPLED
}

func (e VertexElement) check() error {
	switch {
	case e.Stream < 0 || e.Stream >= driver.Streams:
		return errNoStream
	case e.Type >= DECLTYPE_UNUSED && e.Method != DECLMETHOD_LOOKUPPRESAMPLED:
		return invalid("%v is not a type of data", e.Type)
	case e.Offset < 0 || e.Offset%4 != 0 || e.Offset > maxStride-e.Type.size():
		return invalid("offset %d is not a multiple of 4 within %d bytes", e.Offset, maxStride)
	case e.Method != DECLMETHOD_DEFAULT && !e.looksUp():
		return invalid("%v needs rectangle and triangle patches, which the caps lack", e.Method)
	case e.looksUp() != (e.Usage == DECLUSAGE_SAMPLE):
		return invalid("DECLUSAGE_SAMPLE and the two methods that look up a displacement map need each other")
	case e.Method == DECLMETHOD_LOOKUP && (e.Type < DECLTYPE_FLOAT2 || e.Type > DECLTYPE_FLOAT4):
		return invalid("DECLMETHOD_LOOKUP takes two to four floats, not %v", e.Type)
	case e.Method == DECLMETHOD_LOOKUPPRESAMPLED && (e.Type != DECLTYPE_UNUSED || e.Stream != 0 || e.Offset != 0):
		return invalid("DECLMETHOD_LOOKUPPRESAMPLED needs DECLTYPE_UNUSED, stream 0 and offset 0")
	case e.Usage > DECLUSAGE_SAMPLE || e.UsageIndex < 0 || e.UsageIndex > 15:
		return invalid("%v with index %d is not a usage", e.Usage, e.UsageIndex)
	}
	return nil
}

// CreateVertexDeclaration makes a declaration. The list needs no end marker, and stops at one.
// Some elements, such as tangents, are read only by a vertex shader.
func (d *Device) CreateVertexDeclaration(elements []VertexElement) (*VertexDeclaration, error) {
	const endMarker = 0xff
	end := slices.IndexFunc(elements, func(e VertexElement) bool { return e.Stream == endMarker })
	if end >= 0 {
		elements = elements[:end]
	}
	v, err := d.newDeclaration(slices.Clone(elements))
	for _, fvf := range [...]FVF{FVF_XYZ, FVF_XYZRHW} { // the only two that Windows recognises
		if err == nil && slices.Equal(elements, fvf.Elements()) {
			v.fvf = fvf
		}
	}
	return v, d.conclude("CreateVertexDeclaration", err)
}

func (d *Device) newDeclaration(elements []VertexElement) (*VertexDeclaration, error) {
	if len(elements) > maxElements {
		return nil, invalid("%d elements are more than %d", len(elements), maxElements)
	}
	v := &VertexDeclaration{device: d, elements: elements}
	var l driver.Layout
	for i, e := range elements {
		if err := e.check(); err != nil {
			return nil, fmt.Errorf("element %d: %w", i, err)
		}
		if e.looksUp() && v.lookup != nil {
			return nil, invalid("element %d is a second lookup", i)
		}
		if e.looksUp() {
			v.lookup = &elements[i]
		}
		in, read := e.input()
		if !read {
			continue
		}
		if l.Has(in) {
			return nil, invalid("element %d repeats %v %d", i, e.Usage, e.UsageIndex)
		}
		l.Add(in, e.Stream, e.Offset, driver.ElementType(e.Type))
		l.Transformed = l.Transformed || e.Usage == DECLUSAGE_POSITIONT
	}
	v.layout = d.intern(l)
	return v, nil
}

// find returns the element with a usage and index.
func (v *VertexDeclaration) find(usage DeclUsage, index int) (VertexElement, bool) {
	for _, e := range v.elements {
		if e.Usage == usage && e.UsageIndex == index {
			return e, true
		}
	}
	return VertexElement{}, false
}

// intern returns the one pointer that stands for a layout.
func (d *Device) intern(l driver.Layout) *driver.Layout {
	if d.layouts[l] == nil {
		d.layouts[l] = new(l)
	}
	return d.layouts[l]
}

// GetDeclaration returns the elements, with no end marker.
func (v *VertexDeclaration) GetDeclaration() []VertexElement { return slices.Clone(v.elements) }

// VertexSize returns the bytes that a vertex takes in one stream.
func (v *VertexDeclaration) VertexSize(stream int) int { return vertexSize(v.elements, stream) }

func vertexSize(elements []VertexElement, stream int) (size int) {
	for _, e := range elements {
		if e.Stream == stream {
			size = max(size, e.Offset+e.Type.size())
		}
	}
	return size
}

// SetVertexDeclaration says what vertices hold, in place of any FVF. Draws fail while it is nil.
func (d *Device) SetVertexDeclaration(v *VertexDeclaration) error {
	switch {
	case v == nil:
	case v.device == nil:
		return d.conclude("SetVertexDeclaration", errBlank)
	case v.device != d:
		return d.conclude("SetVertexDeclaration", errForeign)
	}
	d.writable(item{kind: declarationItem}).setDeclaration(v)
	return nil
}

// GetVertexDeclaration returns the declaration, which may be one made by SetFVF, or nil.
func (d *Device) GetVertexDeclaration() *VertexDeclaration { return d.state.declaration }
