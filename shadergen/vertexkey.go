package shadergen

import (
	mathbits "math/bits"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
)

type vertexKey struct {
	Pretransformed             bool  `json:",omitzero"`
	Weights                    uint8 `json:",omitzero"` // stored ones; there is one matrix more
	IndexScale                 uint8 `json:",omitzero"` // 0 without indexing, 255 for D3DCOLOR indices, or 1
	TweenPosition, TweenNormal bool  `json:",omitzero"`
	Normal, Normalize          bool  `json:",omitzero"` // the vertex has one, and something reads it
	LocalViewer                bool  `json:",omitzero"`

	Diffuse, Specular colorSource `json:",omitzero"`
	MaterialSources   [4]uint8    `json:",omitzero"` // a d3d9.MaterialColorSource for each of materialColors
	Lights            [3]uint8    `json:",omitzero"` // how many of each of lightKinds

	Fog                    fogSource `json:",omitzero"`
	FogFormula             uint8     `json:",omitzero"`
	PointSize, ScalePoints bool      `json:",omitzero"`

	Coords [driver.Stages]coordKey
}

// colorSource is where an output colour comes from. The general shader knows these numbers.
type colorSource uint8

const (
	unusedColor colorSource = iota
	defaultColor
	vertexColor
	litColor
)

// The indices of MaterialSources.
const (
	diffuseMaterial = iota
	ambientMaterial
	specularMaterial
	emissiveMaterial
)

var (
	materialStates = [...]d3d9.RenderState{
		d3d9.RS_DIFFUSEMATERIALSOURCE, d3d9.RS_AMBIENTMATERIALSOURCE, d3d9.RS_SPECULARMATERIALSOURCE, d3d9.RS_EMISSIVEMATERIALSOURCE,
	}
	lightKinds = [...]int{d3d9.LIGHT_DIRECTIONAL: 0, d3d9.LIGHT_POINT: 1, d3d9.LIGHT_SPOT: 2}
)

type coordKey struct {
	Generator generator `json:",omitzero"`
	Set       uint8     `json:",omitzero"`
	Size      uint8     `json:",omitzero"` // of the source; 0 gives zeros
	Count     uint8     `json:",omitzero"` // components kept of the matrix's result; 0 for no matrix
}

// generator is the high half of a d3d9.TexCoordIndex.
type generator uint8

const (
	passThrough generator = iota
	fromNormal
	fromPosition
	fromReflection
	fromSphereMap
)

// matrixCount returns how many components the flags take from the matrix, or 0.
func matrixCount(flags d3d9.TextureTransformFlags) uint8 {
	if count := flags &^ d3d9.TTFF_PROJECTED; count >= d3d9.TTFF_COUNT2 && count <= d3d9.TTFF_COUNT4 {
		return uint8(count)
	}
	return 0
}

func coordKeyOf(s *driver.State, layout *driver.Layout, stage int) (c coordKey) {
	index := s.Stage[stage][d3d9.TSS_TEXCOORDINDEX]
	if g, set := generator(index>>16), index&0xffff; g != passThrough && !layout.Transformed {
		c.Generator, c.Size = g, 3
	} else if in := driver.TexCoord0 + driver.Input(set); set < driver.Stages && layout.Has(in) {
		c.Set, c.Size = uint8(set), layout.Elements[in].Components
	}
	if c.Size != 0 && !layout.Transformed {
		c.Count = matrixCount(d3d9.TextureTransformFlags(s.Stage[stage][d3d9.TSS_TEXTURETRANSFORMFLAGS]))
	}
	return c
}

// choose runs last, since what the other stages of the program read decides what is computed.
func (v *vertexKey) choose(s *driver.State, layout *driver.Layout, k *Key) {
	on := func(state d3d9.RenderState) bool { return s.Render[state].Bool() && !layout.Transformed }
	v.Pretransformed = layout.Transformed
	v.chooseColors(s, layout, &k.link)
	lights := v.Lights != [3]uint8{}
	needsNormal, needsSight := lights, lights && v.Specular == litColor
	for stage := range v.Coords {
		if !k.link.Coords.has(stage) || k.geometry.Sprites {
			continue
		}
		c := coordKeyOf(s, layout, stage)
		v.Coords[stage] = c
		needsNormal = needsNormal || c.Generator != passThrough && c.Generator != fromPosition
		needsSight = needsSight || c.Generator >= fromReflection
		if set := s.Stage[stage][d3d9.TSS_TEXCOORDINDEX] & 0xffff; set < driver.Stages && k.geometry.Corners > 1 && c.Size != 0 {
			k.geometry.Wrap[stage] = bits(s.Render[d3d9.RS_WRAP0+d3d9.RenderState(set)] & 0xf)
		}
	}
	v.Normal = needsNormal && layout.Has(driver.Normal)
	v.Normalize = v.Normal && on(d3d9.RS_NORMALIZENORMALS)
	v.LocalViewer = needsSight && on(d3d9.RS_LOCALVIEWER)
	if !layout.Transformed {
		v.chooseBlending(s, layout)
	}
	if v.Fog, v.FogFormula = fogOf(s, layout); v.Fog >= fogFromDepth {
		if v.FogFormula = 0; v.Fog == fogFromW {
			v.Fog = noFog
		}
	}
	if k.geometry.Shape == points {
		v.PointSize, v.ScalePoints = layout.Has(driver.PointSize), on(d3d9.RS_POINTSCALEENABLE)
	}
	if on(d3d9.RS_CLIPPING) {
		k.link.ClipPlanes = uint8(mathbits.OnesCount8(uint8(s.Render[d3d9.RS_CLIPPLANEENABLE] & (1<<driver.ClipPlanes - 1))))
	}
	k.link.Flat = d3d9.ShadeMode(s.Render[d3d9.RS_SHADEMODE]) == d3d9.SHADE_FLAT && k.geometry.Corners > 1 &&
		max(v.Diffuse, v.Specular) > defaultColor
}

func (v *vertexKey) chooseColors(s *driver.State, layout *driver.Layout, link *linkKey) {
	lit := s.Render[d3d9.RS_LIGHTING].Bool() && !layout.Transformed
	source := func(used, lit bool, in driver.Input) colorSource {
		switch {
		case !used:
			return unusedColor
		case lit:
			return litColor
		case layout.Has(in):
			return vertexColor
		}
		return defaultColor
	}
	v.Diffuse = source(link.Diffuse, lit, driver.Diffuse)
	v.Specular = source(link.Specular, lit && s.Render[d3d9.RS_SPECULARENABLE].Bool(), driver.Specular)
	if !v.lit() {
		return
	}
	for i := range s.Lights {
		v.Lights[lightKinds[s.Lights[i].Type]]++
	}
	for i, state := range materialStates {
		output := v.Diffuse
		if i == specularMaterial {
			output = v.Specular
		}
		from := d3d9.MaterialColorSource(s.Render[state])
		present := from == d3d9.MCS_COLOR1 && layout.Has(driver.Diffuse) || from == d3d9.MCS_COLOR2 && layout.Has(driver.Specular)
		if output == litColor && present && s.Render[d3d9.RS_COLORVERTEX].Bool() {
			v.MaterialSources[i] = uint8(from)
		}
	}
}

func (v *vertexKey) lit() bool { return v.Diffuse == litColor || v.Specular == litColor }

func (v *vertexKey) chooseBlending(s *driver.State, layout *driver.Layout) {
	switch mode := d3d9.VertexBlendFlags(s.Render[d3d9.RS_VERTEXBLEND]); {
	case mode == d3d9.VBF_TWEENING:
		v.TweenPosition, v.TweenNormal = layout.Has(driver.Position2), v.Normal && layout.Has(driver.Normal2)
		return
	case mode == d3d9.VBF_0WEIGHTS:
	case mode == d3d9.VBF_DISABLE || !layout.Has(driver.BlendWeights):
		return
	default:
		v.Weights = uint8(mode)
	}
	if s.Render[d3d9.RS_INDEXEDVERTEXBLENDENABLE].Bool() && layout.Has(driver.BlendIndices) {
		if v.IndexScale = 1; layout.Elements[driver.BlendIndices].Type == driver.Color {
			v.IndexScale = 255
		}
	}
}
