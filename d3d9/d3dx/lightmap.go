package d3dx

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/cascade9/cascade9/caps"
	"github.com/cascade9/cascade9/d3d9"
)

// LightMapKind says how a light map acts on the colour beneath it.
type LightMapKind int

// The kinds of light map.
const (
	// LightMapColor multiplies by the map's red, green and blue. Direct3D's documentation calls
	// these colour light maps and diffuse light maps.
	LightMapColor LightMapKind = iota
	// LightMapMonochrome multiplies by the map's alpha, so FMT_A8 is enough to hold it.
	LightMapMonochrome
	// LightMapSpecular adds the map's red, green and blue.
	LightMapSpecular
)

// LightMap is one layer of light for [DrawLightMapped]. Only Texture is required.
type LightMap struct {
	Kind    LightMapKind
	Texture d3d9.BaseTexture
	// Coords is the vertices' coordinate set, or a generator such as TSS_TCI_SPHEREMAP. No
	// texture matrix applies.
	Coords d3d9.TexCoordIndex
	// Overbright doubles the product, so that mid-grey leaves the surface as it is and the map
	// can brighten it. A specular map cannot have it.
	Overbright bool
	Address    d3d9.TextureAddress // TADDRESS_CLAMP if zero
	Filter     d3d9.TextureFilter  // within and between levels; TEXF_LINEAR if zero
}

// DrawLightMapped draws a surface with light maps over it, in order: in one pass if the device's
// caps allow, and otherwise in several that the frame buffer blends. It returns the number of
// passes, and leaves the device's state as it found it, even after an error.
//
// The surface is whatever stage 0 gives as the device stands; later stages are not used. draw
// is called once a pass. It must make the same draws each time, and set no texture and no render,
// stage or sampler state.
//
// Several passes give the picture of one, except that each rounds to the target's precision.
// Specular lighting then takes a pass of its own, and fog two. Later passes find their pixels by
// equal depth, so a surface that does not write depth must not overlap itself. Alpha blending
// cannot be split into passes, nor can an alpha test or a stencil change without depth writes:
// the error then matches [d3d9.ErrConflictingRenderState], and nothing is drawn.
func DrawLightMapped(dev *d3d9.Device, maps []LightMap, draw func() error) (passes int, err error) {
	if err := checkLightMaps(dev, maps, draw); err != nil {
		return 0, fmt.Errorf("DrawLightMapped: %w", err)
	}
	p := lightMapPainter{stateLoan: borrowState(dev), have: dev.GetDeviceCaps(), draw: draw}
	defer func() {
		if err = errors.Join(err, p.giveBack()); err != nil {
			err = fmt.Errorf("DrawLightMapped: %w", err)
		}
	}()
	err = p.paint(maps)
	return p.passes, err
}

func checkLightMaps(dev *d3d9.Device, maps []LightMap, draw func() error) error {
	if dev == nil || draw == nil {
		return fmt.Errorf("%w: it needs a device and a function that draws", d3d9.ErrInvalidCall)
	}
	for i, m := range maps {
		var fault string
		switch {
		case m.Texture == nil:
			fault = "has no texture"
		case m.Kind < LightMapColor || m.Kind > LightMapSpecular:
			fault = "is of no known kind"
		case m.Kind == LightMapSpecular && m.Overbright:
			fault = "is specular, so it cannot be overbright"
		default:
			continue
		}
		return fmt.Errorf("%w: light map %d %s", d3d9.ErrInvalidCall, i, fault)
	}
	return nil
}

// op returns the stage operation that applies the map.
func (m *LightMap) op() d3d9.TextureOp {
	switch {
	case m.Kind == LightMapSpecular:
		return d3d9.TOP_ADD
	case m.Overbright:
		return d3d9.TOP_MODULATE2X
	}
	return d3d9.TOP_MODULATE
}

// lightMapBlends holds the source and destination factors that do what each operation does.
var lightMapBlends = map[d3d9.TextureOp][2]d3d9.Blend{
	d3d9.TOP_MODULATE:   {d3d9.BLEND_ZERO, d3d9.BLEND_SRCCOLOR},
	d3d9.TOP_MODULATE2X: {d3d9.BLEND_DESTCOLOR, d3d9.BLEND_SRCCOLOR},
	d3d9.TOP_ADD:        {d3d9.BLEND_ONE, d3d9.BLEND_ONE},
}

// lightMapPainter is one call of DrawLightMapped.
type lightMapPainter struct {
	*stateLoan
	have   caps.Caps
	draw   func() error
	passes int
}

func (p *lightMapPainter) paint(maps []LightMap) error {
	first := p.surfaceStages()
	n := p.fitting(first, maps)
	for i := n; i < len(maps); i++ { // a trial, to find a bad map before anything is drawn
		p.useMap(first, &maps[i], maps[i].op())
	}
	p.useMaps(first, maps[:n])
	if n == len(maps) {
		return p.pass()
	}
	if obstacle := p.obstacleToPasses(); obstacle != "" {
		return fmt.Errorf("%w: the caps call for several passes, which cannot have %s", d3d9.ErrConflictingRenderState, obstacle)
	}

	// Specular light and fog come after the whole cascade, so they wait for passes of their own.
	specular, fog := p.render(d3d9.RS_SPECULARENABLE).Bool(), p.render(d3d9.RS_FOGENABLE).Bool()
	if specular && p.render(d3d9.RS_LIGHTING).Bool() && first > 0 && p.surfaceReads(d3d9.TA_SPECULAR) {
		return fmt.Errorf("%w: the caps call for several passes, in which stage 0 cannot read a lit TA_SPECULAR", d3d9.ErrConflictingRenderState)
	}
	p.setRender(d3d9.RS_SPECULARENABLE, d3d9.FALSE)
	p.setRender(d3d9.RS_FOGENABLE, d3d9.FALSE)
	if err := p.pass(); err != nil {
		return err
	}
	p.startBlending()
	if err := p.blendMaps(maps[n:]); err != nil {
		return err
	}
	return p.finish(specular, fog)
}

// surfaceStages returns 1, or 0 if the cascade ends before stage 0 and leaves the diffuse colour.
func (p *lightMapPainter) surfaceStages() int {
	tex, _ := p.dev.GetTexture(0) // there is always a sampler 0
	namesTexture := d3d9.TextureArg(p.stage(0, d3d9.TSS_COLORARG1))&d3d9.TA_SELECTMASK == d3d9.TA_TEXTURE
	ends := p.surfaceReads(d3d9.TA_TEXTURE) || namesTexture && !p.dev.Config().IgnoreUnusedArg1
	if d3d9.TextureOp(p.stage(0, d3d9.TSS_COLOROP)) == d3d9.TOP_DISABLE || tex == nil && ends {
		return 0
	}
	p.setStage(0, d3d9.TSS_RESULTARG, d3d9.TA_CURRENT) // as it acts when it is the last stage
	return 1
}

// surfaceReads reports whether the colour operation of stage 0 reads a source.
func (p *lightMapPainter) surfaceReads(source d3d9.TextureArg) bool {
	is := func(arg d3d9.TextureStageState) bool {
		return d3d9.TextureArg(p.stage(0, arg))&d3d9.TA_SELECTMASK == source
	}
	switch d3d9.TextureOp(p.stage(0, d3d9.TSS_COLOROP)) {
	case d3d9.TOP_SELECTARG1, d3d9.TOP_PREMODULATE:
		return is(d3d9.TSS_COLORARG1)
	case d3d9.TOP_SELECTARG2:
		return is(d3d9.TSS_COLORARG2)
	case d3d9.TOP_MULTIPLYADD, d3d9.TOP_LERP:
		return is(d3d9.TSS_COLORARG0) || is(d3d9.TSS_COLORARG1) || is(d3d9.TSS_COLORARG2)
	}
	return is(d3d9.TSS_COLORARG1) || is(d3d9.TSS_COLORARG2)
}

// fitting returns how many of the maps the caps allow from a stage on.
func (p *lightMapPainter) fitting(stage int, maps []LightMap) int {
	room := min(p.have.MaxTextureBlendStages, p.have.MaxSimultaneousTextures) - stage
	n := 0
	for n < min(room, len(maps)) && p.have.TextureOpCaps&(1<<(maps[n].op()-1)) != 0 {
		n++
	}
	return n
}

// useMaps puts the maps in the stages from first on, and ends the cascade after them.
func (p *lightMapPainter) useMaps(first int, maps []LightMap) {
	for i := range maps {
		p.useMap(first+i, &maps[i], maps[i].op())
	}
	if end := first + len(maps); end < lightMapStages {
		p.setStage(end, d3d9.TSS_COLOROP, d3d9.TOP_DISABLE)
	}
}

func (p *lightMapPainter) useMap(stage int, m *LightMap, op d3d9.TextureOp) {
	texel := d3d9.TA_TEXTURE
	if m.Kind == LightMapMonochrome {
		texel |= d3d9.TA_ALPHAREPLICATE
	}
	p.setTexture(stage, m.Texture)
	p.useOp(stage, op, texel)
	p.setStage(stage, d3d9.TSS_TEXCOORDINDEX, m.Coords)
	p.setStage(stage, d3d9.TSS_TEXTURETRANSFORMFLAGS, d3d9.TTFF_DISABLE)

	address, filter := cmp.Or(m.Address, d3d9.TADDRESS_CLAMP), cmp.Or(m.Filter, d3d9.TEXF_LINEAR)
	for _, state := range [...]d3d9.SamplerState{d3d9.SAMP_ADDRESSU, d3d9.SAMP_ADDRESSV, d3d9.SAMP_ADDRESSW} {
		p.setSampler(stage, state, address)
	}
	p.setSampler(stage, d3d9.SAMP_MINFILTER, filter)
	p.setSampler(stage, d3d9.SAMP_MAGFILTER, filter)
	p.setSampler(stage, d3d9.SAMP_MIPFILTER, min(filter, d3d9.TEXF_LINEAR))
	// A map looks the same whichever sampler it lands on.
	for _, state := range [...]d3d9.SamplerState{d3d9.SAMP_BORDERCOLOR, d3d9.SAMP_MIPMAPLODBIAS, d3d9.SAMP_MAXMIPLEVEL, d3d9.SAMP_SRGBTEXTURE} {
		p.setSampler(stage, state, d3d9.DWORD(0))
	}
	p.setSampler(stage, d3d9.SAMP_MAXANISOTROPY, d3d9.DWORD(p.have.MaxAnisotropy))
}

// useOp makes a stage join arg to the colour so far, and pass alpha on.
func (p *lightMapPainter) useOp(stage int, op d3d9.TextureOp, arg d3d9.TextureArg) {
	p.setStage(stage, d3d9.TSS_COLOROP, op)
	p.setStage(stage, d3d9.TSS_COLORARG1, arg)
	p.setStage(stage, d3d9.TSS_COLORARG2, d3d9.TA_CURRENT)
	p.setStage(stage, d3d9.TSS_ALPHAOP, d3d9.TOP_SELECTARG1)
	p.setStage(stage, d3d9.TSS_ALPHAARG1, d3d9.TA_CURRENT)
	p.setStage(stage, d3d9.TSS_RESULTARG, d3d9.TA_CURRENT)
}

func (p *lightMapPainter) pass() error {
	if p.err != nil {
		return p.err
	}
	if err := p.draw(); err != nil {
		return err
	}
	p.passes++
	return nil
}
