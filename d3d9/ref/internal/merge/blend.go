package merge

import (
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/ref/internal/exact"
	"github.com/cascade9/cascade9/d3d9/ref/internal/lanes"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/go-gl/mathgl/mgl32"
)

const alphaChannel = 3

// blender is the frame-buffer blend.
type blender struct {
	enabled      bool
	color, alpha blendRule
	constant     mgl32.Vec4
}

type blendRule struct {
	op           d3d9.BlendOp
	source, dest d3d9.Blend
}

func blendRuleOf(r *driver.RenderTable, op, source, dest d3d9.RenderState) blendRule {
	b := blendRule{d3d9.BlendOp(r[op]), d3d9.Blend(r[source]), d3d9.Blend(r[dest])}
	switch b.source {
	case d3d9.BLEND_BOTHSRCALPHA:
		b.source, b.dest = d3d9.BLEND_SRCALPHA, d3d9.BLEND_INVSRCALPHA
	case d3d9.BLEND_BOTHINVSRCALPHA:
		b.source, b.dest = d3d9.BLEND_INVSRCALPHA, d3d9.BLEND_SRCALPHA
	}
	return b
}

func (b *blender) prepare(r *driver.RenderTable) {
	b.enabled = r[d3d9.RS_ALPHABLENDENABLE].Bool()
	if !b.enabled {
		return
	}
	b.constant = exact.FromColor(r[d3d9.RS_BLENDFACTOR].Color()).Array()
	b.color = blendRuleOf(r, d3d9.RS_BLENDOP, d3d9.RS_SRCBLEND, d3d9.RS_DESTBLEND)
	b.alpha = b.color
	if r[d3d9.RS_SEPARATEALPHABLENDENABLE].Bool() {
		b.alpha = blendRuleOf(r, d3d9.RS_BLENDOPALPHA, d3d9.RS_SRCBLENDALPHA, d3d9.RS_DESTBLENDALPHA)
	}
}

// blendInputs is the two colours that are blended.
type blendInputs struct {
	n            lanes.Count
	source, dest lanes.Rows
	constant     *mgl32.Vec4
}

func (b *blender) blend(n lanes.Count, out, source, dest lanes.Rows, w *Workspace) {
	in := blendInputs{n, source, dest, &b.constant}
	for channel := range alphaChannel {
		b.color.apply(out[channel], &in, channel, w)
	}
	b.alpha.apply(out[alphaChannel], &in, alphaChannel, w)
}

func (r *blendRule) apply(out *lanes.Row, in *blendInputs, channel int, w *Workspace) {
	n, source, dest := in.n, in.source[channel], in.dest[channel]
	switch r.op {
	case d3d9.BLENDOP_MIN:
		n.Min(out, source, dest)
		return
	case d3d9.BLENDOP_MAX:
		n.Max(out, source, dest)
		return
	}
	sourceTerm, destTerm := &w.factors[0], &w.factors[1]
	n.Mul(sourceTerm, source, in.factor(r.source, channel, sourceTerm))
	n.Mul(destTerm, dest, in.factor(r.dest, channel, destTerm))
	switch r.op {
	case d3d9.BLENDOP_SUBTRACT:
		n.Sub(out, sourceTerm, destTerm)
	case d3d9.BLENDOP_REVSUBTRACT:
		n.Sub(out, destTerm, sourceTerm)
	default:
		n.Add(out, sourceTerm, destTerm)
	}
}

// factor returns one channel of a blend factor. If it must be computed, that is done in room.
func (in *blendInputs) factor(kind d3d9.Blend, channel int, room *lanes.Row) *lanes.Row {
	n := in.n
	switch kind {
	case d3d9.BLEND_SRCCOLOR:
		return in.source[channel]
	case d3d9.BLEND_SRCALPHA:
		return in.source[alphaChannel]
	case d3d9.BLEND_DESTCOLOR:
		return in.dest[channel]
	case d3d9.BLEND_DESTALPHA:
		return in.dest[alphaChannel]
	case d3d9.BLEND_INVSRCCOLOR:
		n.Complement(room, in.source[channel])
	case d3d9.BLEND_INVSRCALPHA:
		n.Complement(room, in.source[alphaChannel])
	case d3d9.BLEND_INVDESTCOLOR:
		n.Complement(room, in.dest[channel])
	case d3d9.BLEND_INVDESTALPHA:
		n.Complement(room, in.dest[alphaChannel])
	case d3d9.BLEND_BLENDFACTOR:
		n.Fill(room, in.constant[channel])
	case d3d9.BLEND_INVBLENDFACTOR:
		n.Fill(room, 1-in.constant[channel])
	case d3d9.BLEND_ZERO:
		n.Fill(room, 0)
	case d3d9.BLEND_SRCALPHASAT:
		if channel == alphaChannel {
			n.Fill(room, 1)
			break
		}
		n.Complement(room, in.dest[alphaChannel])
		n.Min(room, in.source[alphaChannel], room)
	default:
		n.Fill(room, 1)
	}
	return room
}
