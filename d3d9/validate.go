package d3d9

import (
	"cmp"
	"math/bits"

	"github.com/cascade9/cascade9/caps"
	"github.com/cascade9/cascade9/internal/driver"
)

// ValidateDevice reports whether the present state can be drawn in one pass, as it is meant.
// If so it returns 1. If not, its error has Direct3D's code for the first obstacle.
//
// Some states that it refuses still draw, as they do on Windows: a filter that the caps lack
// acts as the nearest that they have, and a colour-only operation works on alpha.
func (d *Device) ValidateDevice() (passes int, err error) {
	survey(&d.state.State)
	err = cmp.Or(d.checkFilters(), d.chooseSurfaces().err(), d.checkShaders(), d.checkCaps(whenValidating))
	if err != nil {
		return 0, d.conclude("ValidateDevice", err)
	}
	return 1, nil
}

// filterFlags has each filter state and its flag for TEXF_POINT. The other filters' flags follow that one.
var filterFlags = [...]struct {
	state SamplerState
	point caps.FilterCaps
}{
	{SAMP_MINFILTER, caps.PTFILTERCAPS_MINFPOINT},
	{SAMP_MAGFILTER, caps.PTFILTERCAPS_MAGFPOINT},
	{SAMP_MIPFILTER, caps.PTFILTERCAPS_MIPFPOINT},
}

func (d *Device) checkFilters() error {
	s := &d.state
	for sampler := range driver.PixelSamplers {
		active := sampler < s.Cascade.Length || s.Sampled.Has(sampler)
		have := d.filterCapsFor(s.Textures[sampler])
		for _, f := range filterFlags {
			filter := TextureFilter(s.Sampler[sampler][f.state])
			bad := f.state != SAMP_MIPFILTER
			if filter != TEXF_NONE {
				bad = active && (filter > TEXF_ANISOTROPIC || have&(f.point<<(filter-TEXF_POINT)) == 0)
			}
			if bad {
				return ErrUnsupportedTextureFilter.because("sampler %d cannot have %v as its %v", sampler, filter, f.state)
			}
		}
	}
	return nil
}

func (d *Device) filterCapsFor(t *driver.Texture) caps.FilterCaps {
	switch {
	case t != nil && t.Shape == driver.Cube:
		return d.hardware.CubeTextureFilterCaps
	case t != nil && t.Shape == driver.Volume:
		return d.hardware.VolumeTextureFilterCaps
	}
	return d.hardware.TextureFilterCaps
}

// occasion says who asks checkCaps. A draw lets pass the cascades that give a picture on
// Windows, though Direct3D does not say which.
type occasion bool

const (
	whenDrawing    occasion = false
	whenValidating occasion = true
)

// checkCaps returns the obstacle whose kind ValidateDevice reports first.
func (d *Device) checkCaps(asked occasion) error {
	s, have := &d.state, d.GetDeviceCaps()
	if err := s.checkCascadeSize(&have); err != nil {
		return err
	}
	var colorOp, alphaOp, colorArg, alphaArg, format error
	for i := range s.Cascade.Length {
		stage := &s.Stage[i]
		color, alpha := TextureOp(stage[TSS_COLOROP]), TextureOp(stage[TSS_ALPHAOP])
		colorSources := colorHalf.sources(stage) | sourceOf(TextureArg(stage[TSS_RESULTARG]))
		colorOp = cmp.Or(colorOp, checkOp(i, color, &have, ErrUnsupportedColorOperation))
		colorArg = cmp.Or(colorArg, checkSources(i, colorSources, &have, ErrUnsupportedColorArg))
		if color != TOP_DOTPRODUCT3 && !color.bumps() { // which ignore the alpha operation
			alphaOp = cmp.Or(alphaOp, checkOp(i, alpha, &have, ErrUnsupportedAlphaOperation))
			alphaArg = cmp.Or(alphaArg, checkSources(i, alphaHalf.sources(stage), &have, ErrUnsupportedAlphaArg))
		}
		if asked == whenDrawing {
			continue
		}
		if alpha >= TOP_MODULATEALPHA_ADDCOLOR && alpha <= TOP_BUMPENVMAPLUMINANCE {
			alphaOp = cmp.Or(alphaOp, ErrUnsupportedAlphaOperation.because("stage %d: %v is only a colour operation", i, alpha))
		}
		t := s.textures[i]
		if color.bumps() && t != nil && !t.spec.format.info().Signed {
			format = cmp.Or(format,
				ErrWrongTextureFormat.because("stage %d: %v needs a bump format, not %v", i, color, t.spec.format))
		}
	}
	return cmp.Or(colorOp, alphaOp, colorArg, alphaArg, s.checkBlending(&have), s.checkVertexBlending(&have), format)
}

func (s *settings) checkCascadeSize(have *caps.Caps) error {
	stages := s.Cascade.Length
	textures := bits.OnesCount32(uint32(s.Sampled) & (1<<stages - 1))
	switch {
	case stages > have.MaxTextureBlendStages:
		return ErrTooManyOperations.because("the cascade has %d stages, and the caps allow %d", stages, have.MaxTextureBlendStages)
	case textures > have.MaxSimultaneousTextures:
		return ErrTooManyOperations.because("the cascade reads %d textures, and the caps allow %d",
			textures, have.MaxSimultaneousTextures)
	}
	return nil
}

func checkOp(stage int, op TextureOp, have *caps.Caps, code Code) error {
	if have.TextureOpCaps&(1<<(op-1)) == 0 {
		return code.because("stage %d: the caps lack %v", stage, op)
	}
	return nil
}

func checkSources(stage int, used sourceSet, have *caps.Caps, code Code) error {
	switch {
	case used.has(TA_TEMP) && have.PrimitiveMiscCaps&caps.PMISCCAPS_TSSARGTEMP == 0:
		return code.because("stage %d: the caps lack TA_TEMP", stage)
	case used.has(TA_CONSTANT) && have.PrimitiveMiscCaps&caps.PMISCCAPS_PERSTAGECONSTANT == 0:
		return code.because("stage %d: the caps lack TA_CONSTANT", stage)
	}
	return nil
}

func (s *settings) checkBlending(have *caps.Caps) error {
	if !s.Render[RS_ALPHABLENDENABLE].Bool() {
		return nil
	}
	err := s.checkBlendFactors(RS_SRCBLEND, RS_DESTBLEND, have)
	if err == nil && s.Render[RS_SEPARATEALPHABLENDENABLE].Bool() {
		return s.checkBlendFactors(RS_SRCBLENDALPHA, RS_DESTBLENDALPHA, have)
	}
	return err
}

func (s *settings) checkBlendFactors(source, dest RenderState, have *caps.Caps) error {
	check := func(state RenderState, allowed caps.BlendCaps) error {
		factor := Blend(s.Render[state])
		if allowed&(1<<(min(factor, BLEND_BLENDFACTOR)-1)) == 0 {
			return ErrConflictingRenderState.because("%v: the caps lack %v", state, factor)
		}
		return nil
	}
	err := check(source, have.SrcBlendCaps)
	overridesDest := Blend(s.Render[source]) == BLEND_BOTHSRCALPHA || Blend(s.Render[source]) == BLEND_BOTHINVSRCALPHA
	if err != nil || overridesDest {
		return err
	}
	return check(dest, have.DestBlendCaps)
}

// blendMode returns RS_VERTEXBLEND, or VBF_DISABLE if it does not apply to the vertices.
func (s *settings) blendMode() VertexBlendFlags {
	if s.VertexShader != nil || s.Layout != nil && s.Layout.Transformed {
		return VBF_DISABLE
	}
	return VertexBlendFlags(s.Render[RS_VERTEXBLEND])
}

// matrices returns how many a vertex blends. The mode must not be VBF_TWEENING.
func (mode VertexBlendFlags) matrices() int { return int(mode%VBF_0WEIGHTS) + 1 }

func (s *settings) checkVertexBlending(have *caps.Caps) error {
	const cure = "use software vertex processing"
	mode := s.blendMode()
	switch {
	case mode == VBF_DISABLE:
	case mode == VBF_TWEENING:
		if have.VertexProcessingCaps&caps.VTXPCAPS_TWEENING == 0 {
			return ErrConflictingRenderState.because("the caps lack VBF_TWEENING; %s", cure)
		}
	case mode.matrices() > have.MaxVertexBlendMatrices:
		return ErrConflictingRenderState.because("%v needs more than the caps' %d matrices; %s",
			mode, have.MaxVertexBlendMatrices, cure)
	case s.Render[RS_INDEXEDVERTEXBLENDENABLE].Bool() && have.MaxVertexBlendMatrixIndex == 0:
		return ErrConflictingRenderState.because("the caps lack indexed vertex blending; %s", cure)
	}
	return nil
}

// checkMatrixIndices holds a draw to a profile's MaxVertexBlendMatrixIndex.
func (d *Device) checkMatrixIndices(draw *driver.Draw) error {
	s := &d.state
	mode, limit := s.blendMode(), d.hardware.MaxVertexBlendMatrixIndex
	indexed := s.Render[RS_INDEXEDVERTEXBLENDENABLE].Bool() && s.Layout.Has(driver.BlendIndices)
	if !indexed || mode == VBF_DISABLE || mode == VBF_TWEENING || d.software || limit == driver.Worlds-1 {
		return nil
	}
	for i := range draw.Count {
		indices := draw.FetchIndices(s.Layout.Elements[driver.BlendIndices], draw.VertexAt(i))
		for _, index := range indices[:mode.matrices()] {
			if int(index) > limit {
				return ErrConflictingRenderState.because(
					"a vertex names matrix %d, and the caps' MaxVertexBlendMatrixIndex is %d; use software vertex processing",
					index, limit)
			}
		}
	}
	return nil
}
