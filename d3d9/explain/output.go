package explain

import (
	"cmp"
	"fmt"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/matrix"
)

// describeOutput lists what follows the cascade, in order.
func describeOutput(l *listing, s *driver.State) {
	r := &s.Render
	on := func(state d3d9.RenderState) bool { return r[state].Bool() }
	depth := s.DepthBuffer.Texture != nil
	l.add("specular", when(on(d3d9.RS_SPECULARENABLE), "rgb = rgb + specular"))
	l.add("fog", describeFog(s))
	l.add("tests",
		when(on(d3d9.RS_ALPHATESTENABLE), comparison("alpha", d3d9.CmpFunc(r[d3d9.RS_ALPHAFUNC]), "RS_ALPHAREF")),
		when(depth && on(d3d9.RS_STENCILENABLE), comparison("RS_STENCILREF", d3d9.CmpFunc(r[d3d9.RS_STENCILFUNC]), "stored stencil")),
		when(depth && on(d3d9.RS_STENCILENABLE) && on(d3d9.RS_TWOSIDEDSTENCILMODE),
			comparison("RS_STENCILREF", d3d9.CmpFunc(r[d3d9.RS_CCW_STENCILFUNC]), "stored stencil")+", for counter-clockwise triangles"),
		when(depth && on(d3d9.RS_ZENABLE),
			comparison("depth", d3d9.CmpFunc(r[d3d9.RS_ZFUNC]), "stored depth")+when(!on(d3d9.RS_ZWRITEENABLE), ", with no depth write")))
	describeWrite(l, r)
}

func describeFog(s *driver.State) string {
	switch table, vertex := d3d9.FogMode(s.Render[d3d9.RS_FOGTABLEMODE]), d3d9.FogMode(s.Render[d3d9.RS_FOGVERTEXMODE]); {
	case !s.Render[d3d9.RS_FOGENABLE].Bool():
		return ""
	case table != d3d9.FOG_NONE:
		return fmt.Sprintf("%v at each pixel, by %s", table, either(matrix.Affine(&s.Projection), "depth", "w"))
	case vertex != d3d9.FOG_NONE && !s.Layout.Transformed:
		return fmt.Sprintf("%v at each vertex, by %s", vertex, either(s.Render[d3d9.RS_RANGEFOGENABLE].Bool(), "range", "camera-space z"))
	}
	return "the factor is the vertex's specular alpha" + when(!s.Layout.Has(driver.Specular), ", and it has none, so there is no fog")
}

var relations = [...]string{
	d3d9.CMP_LESS: "<", d3d9.CMP_EQUAL: "=", d3d9.CMP_LESSEQUAL: "≤", d3d9.CMP_GREATER: ">", d3d9.CMP_NOTEQUAL: "≠", d3d9.CMP_GREATEREQUAL: "≥",
}

func comparison(incoming string, f d3d9.CmpFunc, stored string) string {
	if f == d3d9.CMP_NEVER || f == d3d9.CMP_ALWAYS {
		return fmt.Sprintf("%s under %v", incoming, f)
	}
	return join(" ", incoming, relations[f], stored)
}

var blendFactors = [...]string{
	d3d9.BLEND_SRCCOLOR: "source", d3d9.BLEND_INVSRCCOLOR: "(1 − source)", d3d9.BLEND_SRCALPHA: "source.a", d3d9.BLEND_INVSRCALPHA: "(1 − source.a)",
	d3d9.BLEND_DESTCOLOR: "dest", d3d9.BLEND_INVDESTCOLOR: "(1 − dest)", d3d9.BLEND_DESTALPHA: "dest.a", d3d9.BLEND_INVDESTALPHA: "(1 − dest.a)",
	d3d9.BLEND_SRCALPHASAT: "min(source.a, 1 − dest.a)", d3d9.BLEND_BLENDFACTOR: "RS_BLENDFACTOR", d3d9.BLEND_INVBLENDFACTOR: "(1 − RS_BLENDFACTOR)",
}

func blendFormula(r *driver.RenderTable, op, sourceState, destState d3d9.RenderState, channel string) string {
	sourceFactor, destFactor := d3d9.Blend(r[sourceState]), d3d9.Blend(r[destState])
	switch sourceFactor {
	case d3d9.BLEND_BOTHSRCALPHA:
		sourceFactor, destFactor = d3d9.BLEND_SRCALPHA, d3d9.BLEND_INVSRCALPHA
	case d3d9.BLEND_BOTHINVSRCALPHA:
		sourceFactor, destFactor = d3d9.BLEND_INVSRCALPHA, d3d9.BLEND_SRCALPHA
	}
	term := func(name string, factor d3d9.Blend) string {
		return when(factor != d3d9.BLEND_ZERO, join(" × ", name+channel, blendFactors[factor]))
	}
	source, dest := term("source", sourceFactor), term("dest", destFactor)
	switch d3d9.BlendOp(r[op]) {
	case d3d9.BLENDOP_MIN:
		return fmt.Sprintf("min(source%s, dest%[1]s)", channel)
	case d3d9.BLENDOP_MAX:
		return fmt.Sprintf("max(source%s, dest%[1]s)", channel)
	case d3d9.BLENDOP_SUBTRACT:
		return join(" − ", cmp.Or(source, "0"), dest)
	case d3d9.BLENDOP_REVSUBTRACT:
		return join(" − ", cmp.Or(dest, "0"), source)
	}
	return cmp.Or(join(" + ", source, dest), "0")
}

// describeWrite lists the blend and whatever else comes between a colour and the target.
func describeWrite(l *listing, r *driver.RenderTable) {
	if r[d3d9.RS_ALPHABLENDENABLE].Bool() {
		l.add("blend", blendFormula(r, d3d9.RS_BLENDOP, d3d9.RS_SRCBLEND, d3d9.RS_DESTBLEND, ""),
			when(r[d3d9.RS_SEPARATEALPHABLENDENABLE].Bool(),
				"alpha = "+blendFormula(r, d3d9.RS_BLENDOPALPHA, d3d9.RS_SRCBLENDALPHA, d3d9.RS_DESTBLENDALPHA, ".a")))
	}
	var masked []string
	for i, channel := range [...]string{"red", "green", "blue", "alpha"} {
		if r[d3d9.RS_COLORWRITEENABLE]>>i&1 == 0 {
			masked = append(masked, channel)
		}
	}
	l.add("write", when(r[d3d9.RS_SRGBWRITEENABLE].Bool(), "encoded as sRGB, if the target's format allows"),
		when(masked != nil, "RS_COLORWRITEENABLE leaves out "+join(", ", masked...)))
}
