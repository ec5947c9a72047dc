package key

import (
	"math/bits"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/bytecode"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/matrix"
)

// Target is what a driver needs programs to do in its place.
type Target struct {
	// WebGL lacks border colours, BGRA attributes, filtered depth and cubes with seams.
	WebGL bool
	// UnfilteredFloats says that samplers cannot filter 32-bit floats, in which 16-bit fractions may be kept too.
	UnfilteredFloats bool
	// KeepsToArea says that the scissor test cannot be trusted for this draw.
	KeepsToArea bool
	// Software says that each uniform that a pixel reads takes time, which makes [Key.AllLinear] worth a program.
	Software bool
}

// Choices is the state that chooses a program, as it was set. [Choices.Key] can see nothing
// else, so equal Choices have one Key. They are much quicker to find than that is.
type Choices struct {
	layout                    *driver.Layout
	vertexShader, pixelShader *driver.Shader

	corners, clipPlanes uint8
	fill                uint8 // a d3d9.FillMode
	flat, sprites       bool
	wrap                [driver.CoordSets]Bits

	blending                       uint8 // a d3d9.VertexBlendFlags, but for...
	oneMatrix                      bool  // ...VBF_0WEIGHTS, which a byte cannot hold
	indexed, lighting, specular    bool
	normalize, localViewer         bool
	scalePoints                    bool
	materialSources                [materialColors]uint8
	lights                         [lightKinds]uint8
	fog, rangeFog, affine          bool
	tableFog, vertexFog, alphaFunc uint8

	cascadeLength uint8
	stages        [driver.Stages]stageChoices
	lookups       [driver.Samplers]Lookup
	allLinear     bool
	target        Target
}

type stageChoices struct {
	color, alpha Half
	toTemp       bool
	hasTexture   bool

	generator Generator
	set       uint8 // driver.CoordSets if there is no such set
	count     uint8 // of the matrix's result, or 0
	projected bool
}

// ampleLayout stands in if no vertex format is set.
var ampleLayout = func() (l driver.Layout) {
	l.Elements[driver.Position].Components = 3
	l.Elements[driver.Normal].Components = 3
	l.Elements[driver.Diffuse].Components = 4
	l.Elements[driver.Specular].Components = 4
	for set := range driver.Input(driver.Stages) {
		l.Elements[driver.TexCoord0+set].Components = 2
	}
	return l
}()

// Read fills c from a state whose Cascade and Sampled are up to date.
func (c *Choices) Read(s *driver.State, primitive d3d9.PrimitiveType, target Target) {
	*c = Choices{layout: s.Layout, vertexShader: s.VertexShader, pixelShader: s.PixelShader, target: target}
	if c.layout == nil {
		c.layout = &ampleLayout
	}
	c.readPrimitive(&s.Render, primitive)
	c.readVertex(s)
	c.readOutput(s)
	c.cascadeLength = uint8(s.Cascade.Length)
	for n := range s.Cascade.Length {
		c.stages[n].readOperations(&s.Stage[n], s.Textures[n] != nil)
		c.stages[n].readCoords(&s.Stage[n])
	}
	for n := 0; n < driver.Stages && c.pixelShader != nil; n++ {
		c.stages[n].readCoords(&s.Stage[n])
	}
	c.allLinear = target.Software
	for slot := range s.Sampled.All {
		c.lookups[slot].read(s.Textures[slot], &s.Sampler[slot], target)
		c.allLinear = c.allLinear && isLinear(&s.Sampler[slot])
	}
}

// Corners returns how many vertices one primitive has.
func Corners(primitive d3d9.PrimitiveType) int {
	switch primitive {
	case d3d9.PT_POINTLIST:
		return 1
	case d3d9.PT_LINELIST, d3d9.PT_LINESTRIP:
		return 2
	}
	return 3
}

func (c *Choices) readPrimitive(r *driver.RenderTable, primitive d3d9.PrimitiveType) {
	c.corners, c.fill = uint8(Corners(primitive)), uint8(r[d3d9.RS_FILLMODE])
	c.flat = d3d9.ShadeMode(r[d3d9.RS_SHADEMODE]) == d3d9.SHADE_FLAT
	c.sprites = r[d3d9.RS_POINTSPRITEENABLE].Bool()
	if r[d3d9.RS_CLIPPING].Bool() && !c.layout.Transformed {
		c.clipPlanes = uint8(bits.OnesCount32(uint32(r[d3d9.RS_CLIPPLANEENABLE]) & (1<<driver.ClipPlanes - 1)))
	}
	const half = driver.CoordSets / 2 // RS_WRAP8 does not follow RS_WRAP7
	first, second := (*[half]driver.Word)(r[d3d9.RS_WRAP0:]), (*[half]driver.Word)(r[d3d9.RS_WRAP8:])
	if *first == [half]driver.Word{} && *second == [half]driver.Word{} {
		return
	}
	for set := range half {
		c.wrap[set] = Bits(first[set]) & Bits(bytecode.MaskAll)
		c.wrap[half+set] = Bits(second[set]) & Bits(bytecode.MaskAll)
	}
}

var materialStates = [materialColors]d3d9.RenderState{
	DiffuseMaterial:  d3d9.RS_DIFFUSEMATERIALSOURCE,
	AmbientMaterial:  d3d9.RS_AMBIENTMATERIALSOURCE,
	SpecularMaterial: d3d9.RS_SPECULARMATERIALSOURCE,
	EmissiveMaterial: d3d9.RS_EMISSIVEMATERIALSOURCE,
}

func (c *Choices) readVertex(s *driver.State) {
	if c.layout.Transformed || c.vertexShader != nil {
		return
	}
	r := &s.Render
	c.blending, c.indexed = uint8(r[d3d9.RS_VERTEXBLEND]), r[d3d9.RS_INDEXEDVERTEXBLENDENABLE].Bool()
	c.oneMatrix = d3d9.VertexBlendFlags(r[d3d9.RS_VERTEXBLEND]) == d3d9.VBF_0WEIGHTS
	c.normalize, c.localViewer = r[d3d9.RS_NORMALIZENORMALS].Bool(), r[d3d9.RS_LOCALVIEWER].Bool()
	c.scalePoints, c.lighting = r[d3d9.RS_POINTSCALEENABLE].Bool(), r[d3d9.RS_LIGHTING].Bool()
	c.vertexFog, c.rangeFog = uint8(r[d3d9.RS_FOGVERTEXMODE]), r[d3d9.RS_RANGEFOGENABLE].Bool()
	if !c.lighting {
		return
	}
	for i := range s.Lights {
		c.lights[KindOfLight(&s.Lights[i])]++
	}
	if r[d3d9.RS_COLORVERTEX].Bool() {
		for i, state := range materialStates {
			c.materialSources[i] = uint8(r[state])
		}
	}
}

func (c *Choices) readOutput(s *driver.State) {
	r := &s.Render
	c.specular, c.fog = r[d3d9.RS_SPECULARENABLE].Bool(), r[d3d9.RS_FOGENABLE].Bool()
	if c.fog {
		c.tableFog, c.affine = uint8(r[d3d9.RS_FOGTABLEMODE]), matrix.Affine(&s.Projection)
	}
	if r[d3d9.RS_ALPHATESTENABLE].Bool() && d3d9.CmpFunc(r[d3d9.RS_ALPHAFUNC]) != d3d9.CMP_ALWAYS {
		c.alphaFunc = uint8(r[d3d9.RS_ALPHAFUNC])
	}
}

func (st *stageChoices) readOperations(t *driver.StageTable, hasTexture bool) {
	st.color.Op = Op(t[d3d9.TSS_COLOROP])
	st.color.Args[0], st.color.Args[1] = Arg(t[d3d9.TSS_COLORARG0]), Arg(t[d3d9.TSS_COLORARG1])
	st.color.Args[2] = Arg(t[d3d9.TSS_COLORARG2])
	st.alpha.Op = Op(t[d3d9.TSS_ALPHAOP])
	st.alpha.Args[0], st.alpha.Args[1] = Arg(t[d3d9.TSS_ALPHAARG0]), Arg(t[d3d9.TSS_ALPHAARG1])
	st.alpha.Args[2] = Arg(t[d3d9.TSS_ALPHAARG2])
	st.toTemp, st.hasTexture = d3d9.TextureArg(t[d3d9.TSS_RESULTARG]) == d3d9.TA_TEMP, hasTexture
}

func (st *stageChoices) readCoords(t *driver.StageTable) {
	index := t[d3d9.TSS_TEXCOORDINDEX]
	st.generator, st.set = Generator(index>>16), uint8(min(index&0xffff, driver.CoordSets))
	flags := d3d9.TextureTransformFlags(t[d3d9.TSS_TEXTURETRANSFORMFLAGS])
	st.projected = flags&d3d9.TTFF_PROJECTED != 0
	count := flags &^ d3d9.TTFF_PROJECTED
	if count >= d3d9.TTFF_COUNT2 && count <= d3d9.TTFF_COUNT4 {
		st.count = uint8(count)
	}
}
