package d3d9

import (
	"cmp"

	"github.com/cascade9/cascade9/caps"
	"github.com/cascade9/cascade9/internal/driver"
)

// cascadeSummary is what validation and warnings need to know of the cascade.
type cascadeSummary struct {
	length   int
	cutShort bool // it ends for want of a texture
	samples  [driver.Stages]bool
}

// The states that hold the operation and arguments 0 to 2 of each half of a stage.
type stageHalf struct {
	op   TextureStageState
	args [3]TextureStageState
}

var (
	colorHalf = stageHalf{TSS_COLOROP, [3]TextureStageState{TSS_COLORARG0, TSS_COLORARG1, TSS_COLORARG2}}
	alphaHalf = stageHalf{TSS_ALPHAOP, [3]TextureStageState{TSS_ALPHAARG0, TSS_ALPHAARG1, TSS_ALPHAARG2}}
)

func (op TextureOp) bumps() bool { return op == TOP_BUMPENVMAP || op == TOP_BUMPENVMAPLUMINANCE }

// sources returns the sources that the half's arguments read, a bit for each.
func (h *stageHalf) sources(stage *driver.StageTable) (set uint) {
	args := h.args[1:]
	switch TextureOp(stage[h.op]) {
	case TOP_DISABLE, TOP_BUMPENVMAP, TOP_BUMPENVMAPLUMINANCE:
		return 0
	case TOP_SELECTARG1, TOP_PREMODULATE:
		args = h.args[1:2]
	case TOP_SELECTARG2:
		args = h.args[2:]
	case TOP_MULTIPLYADD, TOP_LERP:
		args = h.args[:]
	}
	for _, arg := range args {
		set |= 1 << (TextureArg(stage[arg]) & TA_SELECTMASK)
	}
	return set
}

// readsTexel reports whether the half needs the texel of a stage that follows previous.
func (h *stageHalf) readsTexel(stage, previous *driver.StageTable) bool {
	op, sources := TextureOp(stage[h.op]), h.sources(stage)
	return sources&(1<<TA_TEXTURE) != 0 || op == TOP_BLENDTEXTUREALPHA || op == TOP_BLENDTEXTUREALPHAPM ||
		previous != nil && TextureOp(previous[h.op]) == TOP_PREMODULATE && sources&(1<<TA_CURRENT) != 0
}

func (s *settings) summarizeCascade() (c cascadeSummary) {
	var previous *driver.StageTable
	for ; c.length < driver.Stages; c.length++ {
		stage := &s.Stage[c.length]
		op := TextureOp(stage[TSS_COLOROP])
		if op == TOP_DISABLE {
			break
		}
		if s.textures[c.length] != nil {
			c.samples[c.length] = op.bumps() || colorHalf.readsTexel(stage, previous) ||
				op != TOP_DOTPRODUCT3 && alphaHalf.readsTexel(stage, previous)
		} else if colorHalf.sources(stage)&(1<<TA_TEXTURE) != 0 ||
			!s.IgnoreUnusedArg1 && TextureArg(stage[TSS_COLORARG1])&TA_SELECTMASK == TA_TEXTURE {
			c.cutShort = true
			break
		}
		previous = stage
	}
	return c
}

// ValidateDevice reports whether the present state can be drawn in one pass, as it is meant.
// If so it returns 1. If not, its error has Direct3D's code for the first obstacle.
//
// Some states that it refuses still draw, as they do on Windows: a filter that the caps lack
// acts as the nearest that they have, and a colour-only operation works on alpha.
func (d *Device) ValidateDevice() (passes int, err error) {
	c := d.state.summarizeCascade()
	if err := cmp.Or(d.checkFilters(c), d.checkDepthBuffer(), d.checkCaps(c, true)); err != nil {
		return 0, d.reject("ValidateDevice", err)
	}
	return 1, nil
}

func (d *Device) checkFilters(c cascadeSummary) error {
	for sampler := range pixelSamplers {
		have := d.hardware.TextureFilterCaps
		if t := d.state.Textures[sampler]; t != nil {
			have = [...]caps.FilterCaps{driver.Flat: have, driver.Cube: d.hardware.CubeTextureFilterCaps, driver.Volume: d.hardware.VolumeTextureFilterCaps}[t.Shape]
		}
		for _, f := range [...]struct {
			state SamplerState
			point caps.FilterCaps // the flags of the other filters follow this one
		}{
			{SAMP_MINFILTER, caps.PTFILTERCAPS_MINFPOINT},
			{SAMP_MAGFILTER, caps.PTFILTERCAPS_MAGFPOINT},
			{SAMP_MIPFILTER, caps.PTFILTERCAPS_MIPFPOINT},
		} {
			filter := TextureFilter(d.state.Sampler[sampler][f.state])
			bad := f.state != SAMP_MIPFILTER
			if filter != TEXF_NONE {
				bad = sampler < c.length && (filter > TEXF_ANISOTROPIC || have&(f.point<<(filter-TEXF_POINT)) == 0)
			}
			if bad {
				return ErrUnsupportedTextureFilter.because("sampler %d cannot have %v as its %v", sampler, filter, f.state)
			}
		}
	}
	return nil
}

// checkDrawable finds what makes a draw fail as well as ValidateDevice.
func (d *Device) checkDrawable(c cascadeSummary) error {
	if err := d.checkDepthBuffer(); err != nil || d.config.Profile == caps.Full {
		return err
	}
	return d.checkCaps(c, false)
}

func (d *Device) checkDepthBuffer() error {
	s := &d.state
	if d.depthBuffer != nil && s.DepthBuffer.Texture == nil && (s.Render[RS_ZENABLE].Bool() || s.Render[RS_STENCILENABLE].Bool()) {
		return ErrConflictingRenderState.because("the depth buffer is in use, but is smaller than the render target or differs in multisampling")
	}
	return nil
}

// checkCaps returns the obstacle whose kind ValidateDevice reports first. Unless it is strict, it
// lets pass the cascades that draw, though Direct3D does not say what.
func (d *Device) checkCaps(c cascadeSummary, strict bool) error {
	s, have := &d.state, d.GetDeviceCaps()
	if err := c.checkSize(&have); err != nil {
		return err
	}
	var colorOp, alphaOp, colorArg, alphaArg, format error
	for i := range c.length {
		stage := &s.Stage[i]
		color, alpha := TextureOp(stage[TSS_COLOROP]), TextureOp(stage[TSS_ALPHAOP])
		colorOp = cmp.Or(colorOp, checkOp(i, color, &have, ErrUnsupportedColorOperation))
		colorArg = cmp.Or(colorArg, checkRegisters(i, colorHalf.sources(stage)|1<<stage[TSS_RESULTARG], &have, ErrUnsupportedColorArg))
		if color != TOP_DOTPRODUCT3 && !color.bumps() { // which ignore the alpha operation
			alphaOp = cmp.Or(alphaOp, checkOp(i, alpha, &have, ErrUnsupportedAlphaOperation))
			alphaArg = cmp.Or(alphaArg, checkRegisters(i, alphaHalf.sources(stage), &have, ErrUnsupportedAlphaArg))
		}
		if strict && alpha >= TOP_MODULATEALPHA_ADDCOLOR && alpha <= TOP_BUMPENVMAPLUMINANCE {
			alphaOp = cmp.Or(alphaOp, ErrUnsupportedAlphaOperation.because("stage %d: %v is only a colour operation", i, alpha))
		}
		if t := s.textures[i]; strict && color.bumps() && t != nil && !t.spec.format.info().Signed {
			format = cmp.Or(format, ErrWrongTextureFormat.because("stage %d: %v needs a bump format, not %v", i, color, t.spec.format))
		}
	}
	return cmp.Or(colorOp, alphaOp, colorArg, alphaArg, s.checkBlending(&have), s.checkVertexBlending(&have), format)
}

func (c *cascadeSummary) checkSize(have *caps.Caps) error {
	textures := 0
	for _, samples := range c.samples {
		textures += int(boolOf(samples))
	}
	switch {
	case c.length > have.MaxTextureBlendStages:
		return ErrTooManyOperations.because("the cascade has %d stages, and the caps allow %d", c.length, have.MaxTextureBlendStages)
	case textures > have.MaxSimultaneousTextures:
		return ErrTooManyOperations.because("the cascade reads %d textures, and the caps allow %d", textures, have.MaxSimultaneousTextures)
	}
	return nil
}

func checkOp(stage int, op TextureOp, have *caps.Caps, code Code) error {
	if have.TextureOpCaps&(1<<(op-1)) == 0 {
		return code.because("stage %d: the caps lack %v", stage, op)
	}
	return nil
}

// checkRegisters takes the sources that a stage uses, a bit for each.
func checkRegisters(stage int, used uint, have *caps.Caps, code Code) error {
	switch {
	case used&(1<<TA_TEMP) != 0 && have.PrimitiveMiscCaps&caps.PMISCCAPS_TSSARGTEMP == 0:
		return code.because("stage %d: the caps lack TA_TEMP", stage)
	case used&(1<<TA_CONSTANT) != 0 && have.PrimitiveMiscCaps&caps.PMISCCAPS_PERSTAGECONSTANT == 0:
		return code.because("stage %d: the caps lack TA_CONSTANT", stage)
	}
	return nil
}

func (s *settings) checkBlending(have *caps.Caps) error {
	states := []RenderState{RS_SRCBLEND, RS_DESTBLEND, RS_SRCBLENDALPHA, RS_DESTBLENDALPHA}
	if !s.Render[RS_ALPHABLENDENABLE].Bool() {
		return nil
	} else if !s.Render[RS_SEPARATEALPHABLENDENABLE].Bool() {
		states = states[:2]
	}
	for i, state := range states {
		factor, allowed := Blend(s.Render[state]), [...]caps.BlendCaps{have.SrcBlendCaps, have.DestBlendCaps}[i%2]
		if source := Blend(s.Render[states[i&^1]]); i%2 == 1 && (source == BLEND_BOTHSRCALPHA || source == BLEND_BOTHINVSRCALPHA) {
			continue // the source factor overrides this one
		}
		if allowed&(1<<(min(factor, BLEND_BLENDFACTOR)-1)) == 0 {
			return ErrConflictingRenderState.because("%v: the caps lack %v", state, factor)
		}
	}
	return nil
}

func (s *settings) checkVertexBlending(have *caps.Caps) error {
	switch mode := VertexBlendFlags(s.Render[RS_VERTEXBLEND]); {
	case mode == VBF_DISABLE || s.Layout != nil && s.Layout.Transformed:
	case mode == VBF_TWEENING:
		if have.VertexProcessingCaps&caps.VTXPCAPS_TWEENING == 0 {
			return ErrConflictingRenderState.because("the caps lack VBF_TWEENING; use software vertex processing")
		}
	case int(mode%VBF_0WEIGHTS) >= have.MaxVertexBlendMatrices:
		return ErrConflictingRenderState.because("%v needs more than the caps' %d matrices; use software vertex processing", mode, have.MaxVertexBlendMatrices)
	case s.Render[RS_INDEXEDVERTEXBLENDENABLE].Bool() && have.MaxVertexBlendMatrixIndex == 0:
		return ErrConflictingRenderState.because("the caps lack indexed vertex blending; use software vertex processing")
	}
	return nil
}
