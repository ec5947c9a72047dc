package xfile

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// DeclData and FVFData hold further vertex attributes as the DWORDs of a vertex buffer.

// The D3DDECLUSAGE values that a fixed-function model can use.
const (
	usageNormal   = 3
	usageTexCoord = 5
	usageColor    = 10
	usageOther    = math.MaxUint32
)

// The D3DDECLTYPE values that an FVF can stand for, beside FLOAT1 to FLOAT4, which are 0 to 3.
const (
	typeFloat1 = 0
	typeFloat3 = 2
	typeColor  = 4
)

type element struct{ declType, usage, usageIndex uint32 }

// declTypes describes each D3DDECLTYPE: a number of components, each of some bits, and what their value means.
var declTypes = [...]struct {
	components, bits int
	value            func(raw uint32) float64
}{
	{1, 32, single}, {2, 32, single}, {3, 32, single}, {4, 32, single},
	{4, 8, unsigned(255)},                          // D3DCOLOR, blue first
	{4, 8, unsigned(1)},                            // UBYTE4
	{2, 16, signed(16, 1)}, {4, 16, signed(16, 1)}, // SHORT2, SHORT4
	{4, 8, unsigned(255)},                                  // UBYTE4N
	{2, 16, signed(16, 32767)}, {4, 16, signed(16, 32767)}, // SHORT2N, SHORT4N
	{2, 16, unsigned(65535)}, {4, 16, unsigned(65535)}, // USHORT2N, USHORT4N
	{3, 10, unsigned(1)}, {3, 10, signed(10, 511)}, // UDEC3, DEC3N
	{2, 16, half}, {4, 16, half},
	{0, 32, nil}, // UNUSED
}

func single(raw uint32) float64 { return float64(math.Float32frombits(raw)) }

func unsigned(scale float64) func(uint32) float64 {
	return func(raw uint32) float64 { return float64(raw) / scale }
}

func signed(bits int, scale float64) func(uint32) float64 {
	return func(raw uint32) float64 { return float64(int32(raw<<(32-bits))>>(32-bits)) / scale }
}

// half moves the fields to a float32's places, and then makes up for the difference in exponent bias.
func half(raw uint32) float64 { return single(raw&0x8000<<16|raw&0x7FFF<<13) * 0x1p112 }

func (e element) dwords() int {
	t := declTypes[e.declType]
	return (t.components*t.bits + 31) / 32
}

func (p *parser) decode(e element, data []uint32) mgl32.Vec4 {
	t, v := declTypes[e.declType], mgl32.Vec4{3: 1}
	for i := range t.components {
		raw := data[i*t.bits/32] >> (i * t.bits % 32) & (math.MaxUint32 >> (32 - t.bits))
		v[i] = float32(p.finite(t.value(raw)))
	}
	if e.declType == typeColor {
		v[0], v[2] = v[2], v[0]
	}
	return v
}

func stride(elements []element) (dwords int) {
	for _, e := range elements {
		dwords += e.dwords()
	}
	return dwords
}

func (p *parser) dwords() []uint32 {
	data := make([]uint32, p.count("DWORDs", 1))
	for i := range data {
		data[i] = p.dword()
	}
	return data
}

func (p *parser) declData(m *meshReader) {
	elements := make([]element, p.count("elements", 4))
	for i := range elements {
		elements[i].declType = p.index("element type", len(declTypes))
		p.dword() // the tessellator's method
		elements[i].usage, elements[i].usageIndex = p.dword(), p.dword()
	}
	p.unpack(m, elements, p.dwords(), func(index uint32, set []mgl32.Vec2) {
		if index < uint32(len(m.TexCoords)) {
			m.TexCoords[index] = set
		}
	})
}

func (p *parser) fvfData(m *meshReader) {
	fvf := p.dword()
	var elements []element
	for bit, e := range []element{{typeFloat3, usageNormal, 0}, {typeFloat1, usageOther, 0}, {typeColor, usageColor, 0}, {typeColor, usageColor, 1}} {
		if fvf&(0x10<<bit) != 0 {
			elements = append(elements, e)
		}
	}
	for set := range min(8, fvf>>8&0xF) {
		size := fvf >> (16 + 2*set) & 3 // the codes for 2, 3, 4 and 1 floats
		elements = append(elements, element{(size + 1) % 4, usageTexCoord, set})
	}
	// D3DX sets the position bit, yet leaves positions out. Other writers put them in.
	data := p.dwords()
	if fvf&0xE != 0 && len(data) == (stride(elements)+3)*len(m.Positions) {
		elements = append([]element{{typeFloat3, usageOther, 0}}, elements...)
	}
	p.unpack(m, elements, data, func(_ uint32, set []mgl32.Vec2) { m.fvfTexCoords = append(m.fvfTexCoords, set) })
}

// unpack takes the normals, colours and texture coordinates out of interleaved vertices.
func (p *parser) unpack(m *meshReader, elements []element, data []uint32, addTexCoords func(index uint32, set []mgl32.Vec2)) {
	if p.err != nil || len(data) == 0 {
		return
	}
	size := stride(elements)
	if int64(len(data)) != int64(size)*int64(len(m.Positions)) {
		p.fail("there are %d DWORDs for %d vertices of %d each", len(data), len(m.Positions), size)
		return
	}
	for _, e := range elements {
		switch {
		case e.dwords() == 0:
		case e.usage == usageNormal && e.usageIndex == 0:
			m.normals, m.cornerNormals = column(p, e, data, size, mgl32.Vec4.Vec3), nil
		case e.usage == usageColor && e.usageIndex < uint32(len(m.Colors)):
			m.Colors[e.usageIndex] = column(p, e, data, size, packColor)
		case e.usage == usageTexCoord:
			addTexCoords(e.usageIndex, column(p, e, data, size, mgl32.Vec4.Vec2))
		}
		data = data[e.dwords():]
	}
}

// column returns one element of every vertex. The first is at the start of data.
func column[T any](p *parser, e element, data []uint32, stride int, convert func(mgl32.Vec4) T) []T {
	values := make([]T, (len(data)+stride-1)/stride)
	for i := range values {
		values[i] = convert(p.decode(e, data[i*stride:]))
	}
	return values
}
