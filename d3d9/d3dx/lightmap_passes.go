package d3dx

import "github.com/cascade9/cascade9/d3d9"

func (p *lightMapPainter) writesDepth() bool {
	hasDepth := p.dev.GetDepthStencilSurface() != nil
	return hasDepth && p.render(d3d9.RS_ZENABLE).Bool() && p.render(d3d9.RS_ZWRITEENABLE).Bool()
}

func (p *lightMapPainter) changesStencil() bool {
	ops := []d3d9.RenderState{
		d3d9.RS_STENCILPASS, d3d9.RS_STENCILFAIL, d3d9.RS_STENCILZFAIL,
		d3d9.RS_CCW_STENCILPASS, d3d9.RS_CCW_STENCILFAIL, d3d9.RS_CCW_STENCILZFAIL,
	}
	if !p.render(d3d9.RS_TWOSIDEDSTENCILMODE).Bool() {
		ops = ops[:3]
	}
	for _, op := range ops {
		if d3d9.StencilOp(p.render(op)) != d3d9.STENCILOP_KEEP {
			return p.render(d3d9.RS_STENCILENABLE).Bool() && p.render(d3d9.RS_STENCILWRITEMASK) != 0
		}
	}
	return false
}

// obstacleToPasses names the state, if any, whose effect later passes could not reproduce.
func (p *lightMapPainter) obstacleToPasses() string {
	switch {
	case p.render(d3d9.RS_ALPHABLENDENABLE).Bool():
		return "alpha blending"
	case p.writesDepth():
		return ""
	case p.render(d3d9.RS_ALPHATESTENABLE).Bool():
		return "an alpha test without depth writes"
	case p.changesStencil():
		return "stencil changes without depth writes"
	}
	return ""
}

// startBlending makes later passes touch only the colour of the pixels that the first one drew.
func (p *lightMapPainter) startBlending() {
	if p.writesDepth() {
		p.setRender(d3d9.RS_ZFUNC, d3d9.CMP_EQUAL)
		p.setRender(d3d9.RS_ZWRITEENABLE, d3d9.FALSE)
		p.setRender(d3d9.RS_ALPHATESTENABLE, d3d9.FALSE)
		if p.changesStencil() { // it would no longer pass its own test
			p.setRender(d3d9.RS_STENCILENABLE, d3d9.FALSE)
		}
	}
	channels := d3d9.ColorWriteEnable(p.render(d3d9.RS_COLORWRITEENABLE))
	p.setRender(d3d9.RS_COLORWRITEENABLE, channels&^d3d9.COLORWRITEENABLE_ALPHA)
	p.setRender(d3d9.RS_ALPHABLENDENABLE, d3d9.TRUE)
	p.setRender(d3d9.RS_SEPARATEALPHABLENDENABLE, d3d9.FALSE)
	p.setRender(d3d9.RS_BLENDOP, d3d9.BLENDOP_ADD)
}

// blendPass joins the cascade's result to the frame buffer as op would join it to the colour so far.
func (p *lightMapPainter) blendPass(op d3d9.TextureOp) error {
	factors := lightMapBlends[op]
	p.setRender(d3d9.RS_SRCBLEND, factors[0])
	p.setRender(d3d9.RS_DESTBLEND, factors[1])
	return p.pass()
}

// blendMaps draws the maps that the first pass had no room for. Products may be regrouped, and so
// may sums, so a run of either shares a pass. Doubled products may not, as each is clamped.
func (p *lightMapPainter) blendMaps(maps []LightMap) error {
	for len(maps) > 0 {
		op, n := maps[0].op(), 1
		for op != d3d9.TOP_MODULATE2X && n <= p.fitting(1, maps[1:]) && maps[n].op() == op {
			n++
		}
		p.useMap(0, &maps[0], d3d9.TOP_SELECTARG1)
		p.useMaps(1, maps[1:n])
		if err := p.blendPass(op); err != nil {
			return err
		}
		maps = maps[n:]
	}
	return nil
}

// finish adds specular light and fog by drawing the surface in black or white with them on.
// Fog is f·colour + (1−f)·fog: white fogged to black gives f, and fogged black gives the rest.
func (p *lightMapPainter) finish() error {
	const black, white d3d9.Color = 0xff000000, 0xffffffff
	for _, step := range [...]struct {
		wanted          bool
		effect          d3d9.RenderState
		op              d3d9.TextureOp
		color, fogColor d3d9.Color
	}{
		{p.specular, d3d9.RS_SPECULARENABLE, d3d9.TOP_ADD, black, black},
		{p.fog, d3d9.RS_FOGENABLE, d3d9.TOP_MODULATE, white, black},
		{p.fog, d3d9.RS_FOGENABLE, d3d9.TOP_ADD, black, d3d9.Color(p.render(d3d9.RS_FOGCOLOR))},
	} {
		if !step.wanted {
			continue
		}
		p.useOp(0, d3d9.TOP_SELECTARG1, d3d9.TA_TFACTOR)
		p.useMaps(1, nil)
		p.setRender(d3d9.RS_TEXTUREFACTOR, step.color)
		p.setRender(d3d9.RS_FOGCOLOR, step.fogColor)
		p.setRender(step.effect, d3d9.TRUE)
		if err := p.blendPass(step.op); err != nil {
			return err
		}
		p.setRender(step.effect, d3d9.FALSE)
	}
	return nil
}
