package ref

import (
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
)

// blender is the frame-buffer blend.
type blender struct {
	blends                 bool
	colorBlend, alphaBlend blendRule
	blendFactor            vec
}

type blendRule struct {
	op           d3d9.BlendOp
	source, dest d3d9.Blend
}

func blenderOf(r *driver.RenderTable) blender {
	rule := func(op, source, dest d3d9.RenderState) blendRule {
		b := blendRule{d3d9.BlendOp(r[op]), d3d9.Blend(r[source]), d3d9.Blend(r[dest])}
		switch b.source {
		case d3d9.BLEND_BOTHSRCALPHA:
			b.source, b.dest = d3d9.BLEND_SRCALPHA, d3d9.BLEND_INVSRCALPHA
		case d3d9.BLEND_BOTHINVSRCALPHA:
			b.source, b.dest = d3d9.BLEND_INVSRCALPHA, d3d9.BLEND_SRCALPHA
		}
		return b
	}
	b := blender{
		blends:      r[d3d9.RS_ALPHABLENDENABLE].Bool(),
		colorBlend:  rule(d3d9.RS_BLENDOP, d3d9.RS_SRCBLEND, d3d9.RS_DESTBLEND),
		blendFactor: colorOf(r[d3d9.RS_BLENDFACTOR].Color()),
	}
	if b.alphaBlend = b.colorBlend; r[d3d9.RS_SEPARATEALPHABLENDENABLE].Bool() {
		b.alphaBlend = rule(d3d9.RS_BLENDOPALPHA, d3d9.RS_SRCBLENDALPHA, d3d9.RS_DESTBLENDALPHA)
	}
	return b
}

var blendFactors = [...]func(source, dest, constant vec) vec{
	d3d9.BLEND_ZERO:           func(_, _, _ vec) vec { return vec{} },
	d3d9.BLEND_ONE:            func(_, _, _ vec) vec { return splat(1) },
	d3d9.BLEND_SRCCOLOR:       func(s, _, _ vec) vec { return s },
	d3d9.BLEND_INVSRCCOLOR:    func(s, _, _ vec) vec { return s.complement() },
	d3d9.BLEND_SRCALPHA:       func(s, _, _ vec) vec { return splat(s.w) },
	d3d9.BLEND_INVSRCALPHA:    func(s, _, _ vec) vec { return splat(1 - s.w) },
	d3d9.BLEND_DESTALPHA:      func(_, d, _ vec) vec { return splat(d.w) },
	d3d9.BLEND_INVDESTALPHA:   func(_, d, _ vec) vec { return splat(1 - d.w) },
	d3d9.BLEND_DESTCOLOR:      func(_, d, _ vec) vec { return d },
	d3d9.BLEND_INVDESTCOLOR:   func(_, d, _ vec) vec { return d.complement() },
	d3d9.BLEND_SRCALPHASAT:    func(s, d, _ vec) vec { return splat(min(s.w, 1-d.w)).withW(1) },
	d3d9.BLEND_BLENDFACTOR:    func(_, _, c vec) vec { return c },
	d3d9.BLEND_INVBLENDFACTOR: func(_, _, c vec) vec { return c.complement() },
}

func (b *blender) blend(source, dest vec) vec {
	out := b.colorBlend.apply(source, dest, b.blendFactor)
	if b.alphaBlend != b.colorBlend {
		out.w = b.alphaBlend.apply(source, dest, b.blendFactor).w
	}
	return out
}

func (r *blendRule) apply(s, d, constant vec) vec {
	sourceTerm, destTerm := s.mul(blendFactors[r.source](s, d, constant)), d.mul(blendFactors[r.dest](s, d, constant))
	switch r.op {
	case d3d9.BLENDOP_SUBTRACT:
		return sourceTerm.sub(destTerm)
	case d3d9.BLENDOP_REVSUBTRACT:
		return destTerm.sub(sourceTerm)
	case d3d9.BLENDOP_MIN:
		return vec{min(s.x, d.x), min(s.y, d.y), min(s.z, d.z), min(s.w, d.w)}
	case d3d9.BLENDOP_MAX:
		return vec{max(s.x, d.x), max(s.y, d.y), max(s.z, d.z), max(s.w, d.w)}
	}
	return sourceTerm.add(destTerm)
}
