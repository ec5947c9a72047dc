package explain

import (
	"cmp"
	"fmt"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/bytecode"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/matrix"
)

// describeOutput lists what follows the cascade or the pixel shader, in order.
func (u *setup) describeOutput(l *listing) {
	s := u.state
	l.add("fog", describeFog(s))
	l.add("tests", describeTests(s)...)
	l.add("blend", describeBlend(&s.Render)...)
	writes := []string{describeEncoding(&s.Render), describeWriteMask(&s.Render, 0)}
	for index := 1; index < driver.Targets; index++ {
		if s.Targets[index].Exists() && colorsTarget(s, index) {
			writes = append(writes, describeWriteMask(&s.Render, index))
		}
	}
	l.add("write", writes...)
	l.add("targets", u.describeTargets()...)
}

func describeFog(s *driver.State) string {
	r := &s.Render
	if !r[d3d9.RS_FOGENABLE].Bool() || replacesFog(s.PixelShader) {
		return ""
	}
	table := d3d9.FogMode(r[d3d9.RS_FOGTABLEMODE])
	vertex := d3d9.FogMode(r[d3d9.RS_FOGVERTEXMODE])
	atVertices := vertex != d3d9.FOG_NONE && !s.Layout.Transformed
	switch {
	case table != d3d9.FOG_NONE && matrix.Affine(&s.Projection):
		return fmt.Sprintf("%v at each pixel, by depth", table)
	case table != d3d9.FOG_NONE:
		return fmt.Sprintf("%v at each pixel, by w", table)
	case s.VertexShader != nil:
		return describeShaderFog(s.VertexShader)
	case atVertices && r[d3d9.RS_RANGEFOGENABLE].Bool():
		return fmt.Sprintf("%v at each vertex, by range", vertex)
	case atVertices:
		return fmt.Sprintf("%v at each vertex, by camera-space z", vertex)
	case s.Layout.Has(driver.Specular):
		return "the factor is the vertex's specular alpha"
	}
	return "the factor is the vertex's specular alpha, and it has none, so there is no fog"
}

func describeShaderFog(vertexShader *driver.Shader) string {
	fog, written := outputOf(vertexShader, bytecode.UsageFog, 0)
	if written {
		return "the factor is the vertex shader's " + fog
	}
	specular, written := outputOf(vertexShader, bytecode.UsageColor, 1)
	if written {
		return "the factor is the alpha of the vertex shader's " + specular + ", since it writes no fog"
	}
	return "every pixel is RS_FOGCOLOR, since the vertex shader writes neither fog nor color1"
}

func describeTests(s *driver.State) []string {
	r := &s.Render
	function := func(state d3d9.RenderState) d3d9.CmpFunc { return d3d9.CmpFunc(r[state]) }
	var lines []string
	if r[d3d9.RS_ALPHATESTENABLE].Bool() {
		lines = append(lines, comparison("alpha", function(d3d9.RS_ALPHAFUNC), "RS_ALPHAREF"))
	}
	if !s.DepthBuffer.Exists() {
		return lines
	}
	if r[d3d9.RS_STENCILENABLE].Bool() {
		lines = append(lines, comparison("RS_STENCILREF", function(d3d9.RS_STENCILFUNC), "stored stencil"))
		if r[d3d9.RS_TWOSIDEDSTENCILMODE].Bool() {
			other := comparison("RS_STENCILREF", function(d3d9.RS_CCW_STENCILFUNC), "stored stencil")
			lines = append(lines, other+", for counter-clockwise triangles")
		}
	}
	if r[d3d9.RS_ZENABLE].Bool() {
		depth := "depth"
		if s.PixelShader != nil && s.PixelShader.WritesDepth {
			depth = "the pixel shader's depth"
		}
		test := comparison(depth, function(d3d9.RS_ZFUNC), "stored depth")
		if !r[d3d9.RS_ZWRITEENABLE].Bool() {
			test += ", with no depth write"
		}
		lines = append(lines, test)
	}
	return lines
}

var relations = map[d3d9.CmpFunc]string{
	d3d9.CMP_LESS:         "<",
	d3d9.CMP_EQUAL:        "=",
	d3d9.CMP_LESSEQUAL:    "≤",
	d3d9.CMP_GREATER:      ">",
	d3d9.CMP_NOTEQUAL:     "≠",
	d3d9.CMP_GREATEREQUAL: "≥",
}

func comparison(incoming string, f d3d9.CmpFunc, stored string) string {
	if f == d3d9.CMP_NEVER || f == d3d9.CMP_ALWAYS {
		return fmt.Sprintf("%s under %v", incoming, f)
	}
	return join(" ", incoming, relations[f], stored)
}

// blendFactors lacks BLEND_ONE and BLEND_ZERO, which a formula does not spell.
var blendFactors = map[d3d9.Blend]string{
	d3d9.BLEND_SRCCOLOR:       "source",
	d3d9.BLEND_INVSRCCOLOR:    "(1 − source)",
	d3d9.BLEND_SRCALPHA:       "source.a",
	d3d9.BLEND_INVSRCALPHA:    "(1 − source.a)",
	d3d9.BLEND_DESTCOLOR:      "dest",
	d3d9.BLEND_INVDESTCOLOR:   "(1 − dest)",
	d3d9.BLEND_DESTALPHA:      "dest.a",
	d3d9.BLEND_INVDESTALPHA:   "(1 − dest.a)",
	d3d9.BLEND_SRCALPHASAT:    "min(source.a, 1 − dest.a)",
	d3d9.BLEND_BLENDFACTOR:    "RS_BLENDFACTOR",
	d3d9.BLEND_INVBLENDFACTOR: "(1 − RS_BLENDFACTOR)",
}

// blend is the states that blend colour, or alpha by itself.
type blend struct {
	op, source, dest d3d9.RenderState
	suffix           string
}

var (
	colorBlend = blend{d3d9.RS_BLENDOP, d3d9.RS_SRCBLEND, d3d9.RS_DESTBLEND, ""}
	alphaBlend = blend{d3d9.RS_BLENDOPALPHA, d3d9.RS_SRCBLENDALPHA, d3d9.RS_DESTBLENDALPHA, ".a"}
)

func describeBlend(r *driver.RenderTable) []string {
	if !r[d3d9.RS_ALPHABLENDENABLE].Bool() {
		return nil
	}
	lines := []string{colorBlend.formula(r)}
	if r[d3d9.RS_SEPARATEALPHABLENDENABLE].Bool() {
		lines = append(lines, "alpha = "+alphaBlend.formula(r))
	}
	return lines
}

func (b blend) formula(r *driver.RenderTable) string {
	sourceFactor, destFactor := d3d9.Blend(r[b.source]), d3d9.Blend(r[b.dest])
	switch sourceFactor {
	case d3d9.BLEND_BOTHSRCALPHA:
		sourceFactor, destFactor = d3d9.BLEND_SRCALPHA, d3d9.BLEND_INVSRCALPHA
	case d3d9.BLEND_BOTHINVSRCALPHA:
		sourceFactor, destFactor = d3d9.BLEND_INVSRCALPHA, d3d9.BLEND_SRCALPHA
	}
	source, dest := "source"+b.suffix, "dest"+b.suffix
	sourceTerm, destTerm := blendTerm(source, sourceFactor), blendTerm(dest, destFactor)
	switch d3d9.BlendOp(r[b.op]) {
	case d3d9.BLENDOP_MIN:
		return fmt.Sprintf("min(%s, %s)", source, dest)
	case d3d9.BLENDOP_MAX:
		return fmt.Sprintf("max(%s, %s)", source, dest)
	case d3d9.BLENDOP_SUBTRACT:
		return join(" − ", cmp.Or(sourceTerm, "0"), destTerm)
	case d3d9.BLENDOP_REVSUBTRACT:
		return join(" − ", cmp.Or(destTerm, "0"), sourceTerm)
	}
	return cmp.Or(join(" + ", sourceTerm, destTerm), "0")
}

func blendTerm(name string, factor d3d9.Blend) string {
	if factor == d3d9.BLEND_ZERO {
		return ""
	}
	return join(" × ", name, blendFactors[factor])
}

func describeEncoding(r *driver.RenderTable) string {
	if !r[d3d9.RS_SRGBWRITEENABLE].Bool() {
		return ""
	}
	return "encoded as sRGB, if the target's format allows"
}

var writeMasks = [driver.Targets]d3d9.RenderState{
	d3d9.RS_COLORWRITEENABLE, d3d9.RS_COLORWRITEENABLE1, d3d9.RS_COLORWRITEENABLE2, d3d9.RS_COLORWRITEENABLE3,
}

func describeWriteMask(r *driver.RenderTable, target int) string {
	state := writeMasks[target]
	var masked []string
	for bit, channel := range []string{"red", "green", "blue", "alpha"} {
		if r[state]&(1<<bit) == 0 {
			masked = append(masked, channel)
		}
	}
	if len(masked) == 0 {
		return ""
	}
	return fmt.Sprintf("%v leaves out %s", state, join(", ", masked...))
}

// colorsTarget reports whether a draw computes a colour for a render target.
func colorsTarget(s *driver.State, index int) bool {
	if s.PixelShader == nil {
		return index == 0
	}
	return s.PixelShader.Targets&(1<<index) != 0
}

// describeTargets says what each target takes, unless there is simply one colour and one target.
func (u *setup) describeTargets() []string {
	var lines []string
	for index := range driver.Targets {
		lines = append(lines, u.describeTarget(index))
	}
	lines = withoutEmpty(lines)
	if len(lines) == 1 && u.call.targets[0] != d3d9.FMT_NULL {
		return nil
	}
	return lines
}

func (u *setup) describeTarget(index int) string {
	s, format := u.state, u.call.targets[index]
	colored := colorsTarget(s, index)
	output := "the cascade's result"
	if s.PixelShader != nil {
		output, _ = outputOf(s.PixelShader, bytecode.UsageColor, index)
	}
	switch {
	case format == d3d9.FMT_UNKNOWN && !colored:
		return ""
	case format == d3d9.FMT_UNKNOWN:
		return fmt.Sprintf("%d is not set, so %s is dropped", index, output)
	case format == d3d9.FMT_NULL:
		return fmt.Sprintf("%d is FMT_NULL, and takes no colour", index)
	case !s.Targets[index].Exists():
		return fmt.Sprintf("%d is %v, and is left out for its different multisampling", index, format)
	case !colored:
		return fmt.Sprintf("%d is %v, and keeps its picture, since nothing writes oC%d", index, format, index)
	}
	return fmt.Sprintf("%d is %v, and takes %s", index, format, output)
}
