package d3dx

import (
	"cmp"
	"errors"
	"fmt"
	"sync"

	"github.com/cascade9/cascade9/caps"
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx/modeldata"
)

// lightMapStages is the length of Direct3D's cascade.
const lightMapStages = 8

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

	laidAs *modeldata.Map // for a material's map, which has its own coordinates and sampler
}

// DrawLightMapped draws a surface with light maps over it, in order: in one pass if the device's
// caps allow, and otherwise in several that the frame buffer blends. It returns the number of
// passes, and leaves the device's state as it found it, even after an error.
//
// The surface is whatever stage 0 gives as the device stands; later stages are not used. draw
// is called once a pass. It must make the same draws each time, and set no texture and no render,
// stage or sampler state. It may call [Model.Draw], whose surface is each of its materials.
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
	p := newLightMapPainter(dev, maps, draw)
	before := setPainter(dev, p)
	defer setPainter(dev, before)
	passes, err = p.run()
	return passes, errorIn("DrawLightMapped", err)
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
		case m.Address > d3d9.TADDRESS_MIRRORONCE:
			fault = "has no known address mode"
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
	have caps.Caps
	maps []LightMap
	draw func() error

	inFirstPass   int // the number of maps
	specular, fog bool
	passes        int // drawn so far
	modelPasses   int // the most that a model took
}

var lightMapPainters = sync.Pool{New: func() any { return new(lightMapPainter) }}

// newLightMapPainter returns a painter for one run.
func newLightMapPainter(dev *d3d9.Device, maps []LightMap, draw func() error) *lightMapPainter {
	p := lightMapPainters.Get().(*lightMapPainter)
	p.stateLoan = borrowState(dev)
	p.have = dev.GetDeviceCaps()
	p.maps = append(p.maps, maps...)
	p.draw = draw
	return p
}

func (p *lightMapPainter) run() (passes int, err error) {
	defer func() {
		err = errors.Join(err, p.giveBack())
		clear(p.maps)
		*p = lightMapPainter{maps: p.maps[:0]}
		lightMapPainters.Put(p)
	}()
	err = p.paint()
	return max(p.passes, p.modelPasses), err
}

func (p *lightMapPainter) paint() error {
	if err := p.setUpFirstPass(); err != nil {
		return err
	}
	if err := p.pass(); err != nil {
		return err
	}
	if p.inFirstPass == len(p.maps) {
		return nil
	}
	p.startBlending()
	if err := p.blendMaps(p.maps[p.inFirstPass:]); err != nil {
		return err
	}
	return p.finish()
}

func (p *lightMapPainter) setUpFirstPass() error {
	first := p.surfaceStages()
	p.inFirstPass = p.fitting(first, p.maps)
	for i := p.inFirstPass; i < len(p.maps); i++ { // a trial, to find a bad map before anything is drawn
		p.useMap(first, &p.maps[i], p.maps[i].op())
	}
	p.useMaps(first, p.maps[:p.inFirstPass])
	if p.inFirstPass == len(p.maps) {
		return nil
	}
	obstacle := p.obstacleToPasses()
	if obstacle != "" {
		return fmt.Errorf("%w: the caps call for several passes, which cannot have %s",
			d3d9.ErrConflictingRenderState, obstacle)
	}

	// Specular light and fog come after the whole cascade, so they wait for passes of their own.
	p.specular = p.render(d3d9.RS_SPECULARENABLE).Bool()
	p.fog = p.render(d3d9.RS_FOGENABLE).Bool()
	if p.specular && p.render(d3d9.RS_LIGHTING).Bool() && first > 0 && p.surfaceReads(d3d9.TA_SPECULAR) {
		return fmt.Errorf("%w: the caps call for several passes, in which stage 0 cannot read a lit TA_SPECULAR",
			d3d9.ErrConflictingRenderState)
	}
	p.setRender(d3d9.RS_SPECULARENABLE, d3d9.FALSE)
	p.setRender(d3d9.RS_FOGENABLE, d3d9.FALSE)
	return nil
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
	for n < min(room, len(maps)) && p.hasOp(maps[n].op()) {
		n++
	}
	return n
}

// hasOp relies on the caps having a bit for each operation, in order.
func (p *lightMapPainter) hasOp(op d3d9.TextureOp) bool {
	return p.have.TextureOpCaps&(1<<(op-d3d9.TOP_DISABLE)) != 0
}

// useMaps puts the maps in the stages from first on, and ends the cascade after them.
func (p *lightMapPainter) useMaps(first int, maps []LightMap) {
	for i := range maps {
		p.useMap(first+i, &maps[i], maps[i].op())
	}
	end := first + len(maps)
	if end < lightMapStages {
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
	for _, state := range zeroSamplerStates {
		p.setSampler(stage, state, d3d9.DWORD(0))
	}
	p.setSampler(stage, d3d9.SAMP_MAXANISOTROPY, d3d9.DWORD(p.have.MaxAnisotropy))
	if m.laidAs != nil {
		p.layMap(stage, m.laidAs)
	}
}

var zeroSamplerStates = [...]d3d9.SamplerState{
	d3d9.SAMP_BORDERCOLOR, d3d9.SAMP_MIPMAPLODBIAS, d3d9.SAMP_MAXMIPLEVEL, d3d9.SAMP_SRGBTEXTURE,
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
