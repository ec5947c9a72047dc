package blocks

import (
	"math"

	"github.com/cascade9/cascade9/internal/bytecode"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
	"github.com/go-gl/mathgl/mgl32"
)

// What differs between merged draws is in one texture of integers. Each vertex or instance knows
// where its draw's Record starts, and the record where the rest is, so draws share what did not change.

// Texel is the unit of that texture. Floats travel as their bits.
type Texel [4]int32

// DataWidth is the width of that texture where it must have two dimensions.
const DataWidth = 1024

// TexelOf returns the bits of four floats.
func TexelOf(v mgl32.Vec4) (t Texel) {
	for i, f := range v {
		t[i] = int32(math.Float32bits(f))
	}
	return t
}

// Record is the head of one draw's data. The fields that end in At are places in the texture.
type Record struct {
	PaletteAt, MaterialAt, TextureMatricesAt int32
	TweenFactor                              float32

	Layers [driver.PixelSamplers]uint8 // of each sampler's array texture

	VertexLayers                        [driver.VertexSamplers]uint8
	TextureFactor                       int32 // a D3DCOLOR
	VertexConstantsAt, PixelConstantsAt int32
}

// PaletteEntry is the products of one world matrix. While clip planes are on, the world matrices
// themselves run backwards from the first entry.
type PaletteEntry struct {
	WorldView mgl32.Mat4
	Normal    [3]mgl32.Vec4
}

// Material has the power in place of emissive alpha, which means nothing.
type Material struct {
	Diffuse, Ambient, Specular pixel.RGBA
	Emissive                   mgl32.Vec3
	Power                      float32
}

// ConstantLayout says where AppendConstants puts each kind of register. Those of one kind are in
// the order of their bytecode.Constants.Read, except that a shader with a relative read gets
// every float register, and before them their number.
type ConstantLayout struct{ Ints, Bools, FloatCount, Floats int }

// LayoutOf returns the layout for a shader.
func LayoutOf(p *bytecode.Program) (l ConstantLayout) {
	l.Bools = l.Ints + len(p.Ints.Read)
	l.FloatCount = l.Bools + len(p.Bools.Read)
	l.Floats = l.FloatCount
	if p.Floats.Relative {
		l.Floats++
	}
	return l
}

// AsRead returns a float constant as a shader sees it. ps_1_x clamps them.
func AsRead(version bytecode.Version, value mgl32.Vec4) mgl32.Vec4 {
	if version < bytecode.PS11 || version > bytecode.PS14 {
		return value
	}
	for i, v := range value {
		value[i] = -1 // for NaN too
		if v > -1 {
			value[i] = min(v, 1)
		}
	}
	return value
}

// AppendConstants appends the constants that a shader can read.
func AppendConstants(data []Texel, p *bytecode.Program, c *driver.Constants) []Texel {
	for _, register := range p.Ints.Read {
		data = append(data, c.Int(register))
	}
	for _, register := range p.Bools.Read {
		data = append(data, Texel{int32(BoolOf(c.Bool(register)))})
	}
	if !p.Floats.Relative {
		for _, register := range p.Floats.Read {
			data = append(data, TexelOf(AsRead(p.Version, c.Float(register))))
		}
		return data
	}
	reachable := c.Reachable()
	count := max(len(reachable), p.Floats.Count)
	data = append(data, Texel{int32(count)})
	start := len(data)
	for _, value := range reachable {
		data = append(data, TexelOf(value))
	}
	data = append(data, make([]Texel, count-len(reachable))...)
	for _, own := range p.Floats.Defined {
		data[start+own.Index] = TexelOf(own.Value)
	}
	return data
}
