package key

import (
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
)

// Vertex is the vertex side of a key.
type Vertex struct {
	// Of a vertex shader.
	Shader  string // its driver.Shader.Code
	Present InputSet
	Lookups [driver.VertexSamplers]Lookup

	// Of fixed function.
	Pretransformed             bool
	Weights                    uint8 // stored ones; there is one matrix more
	Indices                    Indices
	TweenPosition, TweenNormal bool
	Normal, Normalize          bool // the vertex has one, and something reads it
	LocalViewer                bool
	Diffuse, Specular          ColorSource
	MaterialSources            [materialColors]uint8 // each a d3d9.MaterialColorSource
	Lights                     [lightKinds]uint8     // how many of each kind
	Fog                        FogSource
	FogFormula                 uint8 // a d3d9.FogMode
	PointSize, ScalePoints     bool
	Coords                     [driver.CoordSets]Coords

	// Attributes that OpenGL does not deliver as Direct3D does: with red and blue exchanged, and with a w that is not 1.
	Swapped, TenBit LocationSet
}

// Indices says where the numbers of a vertex's world matrices come from.
type Indices uint8

// The sources of indices.
const (
	InOrder Indices = iota
	WholeIndices
	ColorIndices // from 0 to 1
)

// ColorSource is where an output colour comes from.
type ColorSource uint8

// The sources of colours.
const (
	UnusedColor ColorSource = iota
	DefaultColor
	VertexColor
	LitColor
)

// The indices of MaterialSources.
const (
	DiffuseMaterial = iota
	AmbientMaterial
	SpecularMaterial
	EmissiveMaterial
	materialColors
)

// The indices of Lights, which is also the order of the lights in their uniform block.
const (
	DirectionalLights = iota
	PointLights
	SpotLights
	lightKinds
)

// KindOfLight returns one of those.
func KindOfLight(l *driver.Light) int {
	switch d3d9.LightType(l.Type) {
	case d3d9.LIGHT_POINT:
		return PointLights
	case d3d9.LIGHT_SPOT:
		return SpotLights
	}
	return DirectionalLights
}

// Coords is how one set of texture coordinates is made.
type Coords struct {
	Generator Generator
	Set       uint8
	Size      uint8 // of the source; 0 gives zeros
	Count     uint8 // components kept of the matrix's result; 0 for no matrix
}

// Generator is the high half of a d3d9.TexCoordIndex.
type Generator uint8

// The generators.
const (
	PassThrough Generator = iota
	FromNormal
	FromPosition
	FromReflection
	FromSphereMap
)

func (c *Choices) coordsOf(n int) (coords Coords) {
	stage := c.stageOf(n)
	if stage.generator != PassThrough && !c.layout.Transformed {
		coords.Generator, coords.Size = stage.generator, 3
	} else if stage.set < driver.CoordSets && c.layout.Has(driver.TexCoord0+driver.Input(stage.set)) {
		coords.Set, coords.Size = stage.set, c.layout.Elements[driver.TexCoord0+driver.Input(stage.set)].Components
	}
	if coords.Size != 0 && !c.layout.Transformed {
		coords.Count = stage.count
	}
	return coords
}

func (v *Vertex) choose(c *Choices, p *Primitive, f *Fragment, wanted wants) {
	if c.vertexShader != nil {
		v.chooseShader(c)
	} else {
		v.chooseFixedFunction(c, p, f, wanted)
	}
	v.chooseConversions(c)
}

func (v *Vertex) chooseShader(c *Choices) {
	v.Shader = c.vertexShader.Code
	for _, input := range c.vertexShader.Inputs {
		if c.layout.Has(driver.Input(input.Register.Index)) {
			v.Present |= 1 << input.Register.Index
		}
	}
	for i := range v.Lookups {
		v.Lookups[i] = c.lookups[driver.FirstVertexSampler+i]
		v.Lookups[i].Anisotropic = false
	}
}

func (v *Vertex) chooseFixedFunction(c *Choices, p *Primitive, f *Fragment, wanted wants) {
	v.Pretransformed = c.layout.Transformed
	v.chooseColors(c, wanted)
	needsNormal := v.Lights != [lightKinds]uint8{}
	needsSight := needsNormal && v.Specular == LitColor
	for n := range v.Coords {
		if wanted.coords>>n&1 == 0 || p.Sprites {
			continue
		}
		v.Coords[n] = c.coordsOf(n)
		generator := v.Coords[n].Generator
		needsNormal = needsNormal || generator != PassThrough && generator != FromPosition
		needsSight = needsSight || generator >= FromReflection
	}
	v.Normal = needsNormal && c.layout.Has(driver.Normal)
	v.Normalize = v.Normal && c.normalize
	v.LocalViewer = needsSight && c.localViewer
	v.chooseBlending(c)
	if f.Fog == FogInterpolated {
		v.Fog, v.FogFormula = c.vertexFogSource()
	}
	if p.Shape == Points {
		v.PointSize, v.ScalePoints = c.layout.Has(driver.PointSize), c.scalePoints
	}
}

func (v *Vertex) chooseColors(c *Choices, wanted wants) {
	if wanted.diffuse {
		v.Diffuse = c.colorSource(c.lighting, driver.Diffuse)
	}
	if wanted.specular {
		v.Specular = c.colorSource(c.lighting && c.specular, driver.Specular)
	}
	if !v.Lit() {
		return
	}
	v.Lights = c.lights
	for i, source := range c.materialSources {
		output := v.Diffuse
		if i == SpecularMaterial {
			output = v.Specular
		}
		from := d3d9.MaterialColorSource(source)
		present := from == d3d9.MCS_COLOR1 && c.layout.Has(driver.Diffuse) || from == d3d9.MCS_COLOR2 && c.layout.Has(driver.Specular)
		if output == LitColor && present {
			v.MaterialSources[i] = source
		}
	}
}

func (c *Choices) colorSource(lit bool, in driver.Input) ColorSource {
	switch {
	case lit:
		return LitColor
	case c.layout.Has(in):
		return VertexColor
	}
	return DefaultColor
}

// Lit reports whether the program computes lighting.
func (v *Vertex) Lit() bool { return v.Diffuse == LitColor || v.Specular == LitColor }

func (v *Vertex) colorsVary() bool {
	return v.Shader != "" || max(v.Diffuse, v.Specular) > DefaultColor
}

func (v *Vertex) chooseBlending(c *Choices) {
	mode := d3d9.VertexBlendFlags(c.blending)
	if mode == d3d9.VBF_TWEENING {
		v.TweenPosition = c.layout.Has(driver.Position2)
		v.TweenNormal = v.Normal && c.layout.Has(driver.Normal2)
		return
	}
	if mode != d3d9.VBF_DISABLE && c.layout.Has(driver.BlendWeights) {
		v.Weights = uint8(mode)
	}
	if (v.Weights == 0 && !c.oneMatrix) || !c.indexed || !c.layout.Has(driver.BlendIndices) {
		return
	}
	v.Indices = WholeIndices
	if c.layout.Elements[driver.BlendIndices].Type == driver.Color {
		v.Indices = ColorIndices
	}
}

// Matrices returns how many world matrices one vertex blends.
func (v *Vertex) Matrices() int {
	if v.Pretransformed || v.Shader != "" {
		return 0
	}
	return int(v.Weights) + 1
}

// TextureMatrices returns how many stages, from 0 on, cover those that use theirs.
func (v *Vertex) TextureMatrices() (count int) {
	for stage, coords := range v.Coords {
		if coords.Count != 0 {
			count = stage + 1
		}
	}
	return count
}
