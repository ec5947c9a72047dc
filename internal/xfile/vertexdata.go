package xfile

import (
	"encoding/binary"

	"github.com/cascade9/cascade9/internal/driver"
	"github.com/go-gl/mathgl/mgl32"
)

// DeclData and FVFData hold further vertex attributes as the DWORDs of a vertex buffer.

// Values of D3DDECLUSAGE.
const (
	usagePosition  = 0
	usageNormal    = 3
	usagePointSize = 4
	usageTexCoord  = 5
	usageTangent   = 6
	usageBinormal  = 7
	usageColor     = 10
)

// An element's type is a D3DDECLTYPE, and the one after the last is UNUSED.
type element struct {
	declType          driver.ElementType
	usage, usageIndex uint32
}

const dwordBytes = 4

func (e element) dwords() int {
	if e.declType == driver.ElementTypes {
		return 0
	}
	return e.declType.Size() / dwordBytes
}

func (p *parser) decode(e element, data []uint32) mgl32.Vec4 {
	var bytes [4 * dwordBytes]byte
	for i, dword := range data[:e.dwords()] {
		binary.LittleEndian.PutUint32(bytes[i*dwordBytes:], dword)
	}
	v := e.declType.Decode(bytes[:])
	for i, x := range v {
		v[i] = float32(p.finite(float64(x)))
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
		elements[i].declType = driver.ElementType(p.index("element type", int(driver.ElementTypes)+1))
		p.dword() // the tessellator's method
		elements[i].usage = p.dword()
		elements[i].usageIndex = p.dword()
	}
	p.unpack(m, elements, p.dwords(), func(index uint32, set TexCoords) {
		if index >= uint32(len(m.TexCoords)) {
			p.warnOfSets(m)
			return
		}
		m.TexCoords[index] = set
	})
}

// The fields of an FVF.
const (
	fvfPosition       = 0x00E
	fvfNormal         = 0x010
	fvfPointSize      = 0x020
	fvfDiffuse        = 0x040
	fvfSpecular       = 0x080
	fvfSetsShift      = 8
	fvfSetSizesShift  = 16
	fvfBitsForSetSize = 2
)

func fvfElements(fvf uint32) []element {
	var elements []element
	for _, field := range []struct {
		bit uint32
		element
	}{
		{fvfNormal, element{driver.Float3, usageNormal, 0}},
		{fvfPointSize, element{driver.Float1, usagePointSize, 0}},
		{fvfDiffuse, element{driver.Color, usageColor, 0}},
		{fvfSpecular, element{driver.Color, usageColor, 1}},
	} {
		if fvf&field.bit != 0 {
			elements = append(elements, field.element)
		}
	}
	types := [...]driver.ElementType{driver.Float2, driver.Float3, driver.Float4, driver.Float1}
	for set := range min(8, fvf>>fvfSetsShift&0xF) {
		code := fvf >> (fvfSetSizesShift + fvfBitsForSetSize*set) & 3
		elements = append(elements, element{types[code], usageTexCoord, set})
	}
	return elements
}

func (p *parser) fvfData(m *meshReader) {
	fvf := p.dword()
	data := p.dwords()
	elements := fvfElements(fvf)
	// D3DX sets the position bit, yet leaves positions out. Other writers put them in.
	withPositions := append([]element{{driver.Float3, usagePosition, 0}}, elements...)
	if fvf&fvfPosition != 0 && len(data) == stride(withPositions)*len(m.Positions) {
		elements = withPositions
	}
	p.unpack(m, elements, data, func(_ uint32, set TexCoords) { m.fvfTexCoords = append(m.fvfTexCoords, set) })
}

// unpack takes the attributes out of interleaved vertices.
func (p *parser) unpack(m *meshReader, elements []element, data []uint32, addSet func(index uint32, set TexCoords)) {
	if p.err != nil || len(data) == 0 {
		return
	}
	size := stride(elements)
	if int64(len(data)) != int64(size)*int64(len(m.Positions)) {
		p.warn("mesh %.80q has %d DWORDs for %d vertices of %d each, which are left out",
			m.Name, len(data), len(m.Positions), size)
		return
	}
	for _, e := range elements {
		switch {
		case e.dwords() == 0:
		case e.usage == usagePosition && e.usageIndex == 0: // the mesh has them already
		case e.usage == usageNormal && e.usageIndex == 0:
			m.normals, m.cornerNormals = column(p, e, data, size, mgl32.Vec4.Vec3), nil
		case e.usage == usageTangent && e.usageIndex == 0:
			m.Tangents = column(p, e, data, size, mgl32.Vec4.Vec3)
		case e.usage == usageBinormal && e.usageIndex == 0:
			m.Binormals = column(p, e, data, size, mgl32.Vec4.Vec3)
		case e.usage == usageColor && e.usageIndex < uint32(len(m.Colors)):
			m.Colors[e.usageIndex] = column(p, e, data, size, packColor)
		case e.usage == usageTexCoord:
			addSet(e.usageIndex, p.texCoordColumn(e, data, size))
		default:
			p.warn("mesh %.80q has vertex elements of D3DDECLUSAGE %d that are left out", m.Name, e.usage)
		}
		data = data[e.dwords():]
	}
}

// column returns one element of every vertex. The first is at the start of data.
func column[T any](p *parser, e element, data []uint32, stride int, convert func(mgl32.Vec4) T) []T {
	values := make([]T, 0, len(data)/stride+1)
	for start := 0; start < len(data); start += stride {
		values = append(values, convert(p.decode(e, data[start:])))
	}
	return values
}

func (p *parser) texCoordColumn(e element, data []uint32, stride int) TexCoords {
	set := TexCoords{Size: int(e.declType.At(0, 0).Components)}
	for start := 0; start < len(data); start += stride {
		value := p.decode(e, data[start:])
		set.Values = append(set.Values, value[:set.Size]...)
	}
	return set
}
