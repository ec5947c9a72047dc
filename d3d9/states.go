package d3d9

import (
	"fmt"

	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
)

// The samplers besides 0 to 15. They keep a texture and sampler state, but only a tessellator
// or a vertex shader would read them.
const (
	DMAPSAMPLER           = 256
	VERTEXTEXTURESAMPLER0 = 257
	VERTEXTEXTURESAMPLER1 = 258
	VERTEXTEXTURESAMPLER2 = 259
	VERTEXTEXTURESAMPLER3 = 260
)

const pixelSamplers = 16

var (
	errNoStage   = invalid("the stages are 0 to 7")
	errNoSampler = invalid("the samplers are 0 to 15, DMAPSAMPLER and VERTEXTEXTURESAMPLER0 to 3")
	errNoState   = invalid("there is no such state")
)

// samplerSlot numbers the samplers without a gap.
func samplerSlot(sampler int) (slot int, ok bool) {
	if sampler >= DMAPSAMPLER && sampler <= VERTEXTEXTURESAMPLER3 {
		return sampler - DMAPSAMPLER + pixelSamplers, true
	}
	return sampler, sampler >= 0 && sampler < pixelSamplers
}

// SetRenderState sets a render state. A valid value that the caps lack is stored, and
// [Device.ValidateDevice] reports it.
func (d *Device) SetRenderState(state RenderState, value Value) error {
	r := ruleFor(renderRules[:], state)
	w, typed := r.read(value)
	switch {
	case typed && d.state.Render[state] == w && d.recording == nil:
		return nil
	case !typed || !r.allows(w):
		return d.reject(fmt.Sprintf("SetRenderState(%v)", state), r.refusal(value))
	}
	if r.suspects(w) {
		d.warnIntegerForFloat(state, w)
	}
	s := d.writable(item{renderItem, 0, uint32(state)})
	s.SetWord(&s.Render[state], w, r.dirty)
	return nil
}

// SetRenderStateBool turns a render state on or off.
func (d *Device) SetRenderStateBool(state RenderState, on bool) error {
	return d.SetRenderState(state, boolOf(on))
}

// SetRenderStateFloat sets a float-valued render state, such as RS_FOGSTART.
func (d *Device) SetRenderStateFloat(state RenderState, value float32) error {
	return d.SetRenderState(state, bitsOf(value))
}

// GetRenderState returns a render state as it was set.
func (d *Device) GetRenderState(state RenderState) (DWORD, error) {
	if ruleFor(renderRules[:], state) == nil {
		return 0, d.reject(fmt.Sprintf("GetRenderState(%v)", state), errNoState)
	}
	return DWORD(d.state.Render[state]), nil
}

// SetTextureStageState sets a state of one of the cascade's stages, 0 to 7.
func (d *Device) SetTextureStageState(stage int, state TextureStageState, value Value) error {
	r := ruleFor(stageRules[:], state)
	w, typed := r.read(value)
	var err error
	switch {
	case stage < 0 || stage >= driver.Stages:
		err = errNoStage
	case typed && d.state.Stage[stage][state] == w && d.recording == nil:
		return nil
	case !typed || !r.allows(w):
		err = r.refusal(value)
	}
	if err != nil {
		return d.reject(fmt.Sprintf("SetTextureStageState(%d, %v)", stage, state), err)
	}
	if r.suspects(w) {
		d.warnIntegerForFloat(state, w)
	}
	s := d.writable(item{stageItem, stage, uint32(state)})
	s.SetWord(&s.Stage[stage][state], w, r.dirty)
	return nil
}

// SetTextureStageStateFloat sets a float-valued stage state, such as TSS_BUMPENVMAT00.
func (d *Device) SetTextureStageStateFloat(stage int, state TextureStageState, value float32) error {
	return d.SetTextureStageState(stage, state, bitsOf(value))
}

// GetTextureStageState returns a stage state as it was set.
func (d *Device) GetTextureStageState(stage int, state TextureStageState) (DWORD, error) {
	err := errNoState
	if stage < 0 || stage >= driver.Stages {
		err = errNoStage
	} else if ruleFor(stageRules[:], state) != nil {
		return DWORD(d.state.Stage[stage][state]), nil
	}
	return 0, d.reject(fmt.Sprintf("GetTextureStageState(%d, %v)", stage, state), err)
}

// SetSamplerState sets a state of a sampler. Stage n of the cascade uses sampler n.
func (d *Device) SetSamplerState(sampler int, state SamplerState, value Value) error {
	r := ruleFor(samplerRules[:], state)
	w, typed := r.read(value)
	slot, ok := samplerSlot(sampler)
	var err error
	switch {
	case !ok:
		err = errNoSampler
	case typed && d.state.Sampler[slot][state] == w && d.recording == nil:
		return nil
	case !typed || !r.allows(w):
		err = r.refusal(value)
	}
	if err != nil {
		return d.reject(fmt.Sprintf("SetSamplerState(%d, %v)", sampler, state), err)
	}
	if r.suspects(w) {
		d.warnIntegerForFloat(state, w)
	}
	s := d.writable(item{samplerItem, slot, uint32(state)})
	s.SetWord(&s.Sampler[slot][state], w, r.dirty)
	return nil
}

// SetSamplerStateBool turns SAMP_SRGBTEXTURE on or off.
func (d *Device) SetSamplerStateBool(sampler int, state SamplerState, on bool) error {
	return d.SetSamplerState(sampler, state, boolOf(on))
}

// SetSamplerStateFloat sets SAMP_MIPMAPLODBIAS.
func (d *Device) SetSamplerStateFloat(sampler int, state SamplerState, value float32) error {
	return d.SetSamplerState(sampler, state, bitsOf(value))
}

// GetSamplerState returns a sampler state as it was set.
func (d *Device) GetSamplerState(sampler int, state SamplerState) (DWORD, error) {
	err := errNoState
	if slot, ok := samplerSlot(sampler); !ok {
		err = errNoSampler
	} else if ruleFor(samplerRules[:], state) != nil {
		return DWORD(d.state.Sampler[slot][state]), nil
	}
	return 0, d.reject(fmt.Sprintf("GetSamplerState(%d, %v)", sampler, state), err)
}

// SetTexture binds tex to a sampler, and keeps it alive while it is bound; nil unbinds. A stage
// whose first colour argument is an unbound texture ends the cascade.
//
// A POOL_SCRATCH texture is refused, and so is a POOL_SYSTEMMEM one unless the caps have
// DEVCAPS_TEXTURESYSTEMMEMORY.
func (d *Device) SetTexture(sampler int, tex BaseTexture) error {
	var t *texture
	if tex != nil {
		t = tex.base()
	}
	err := errNoSampler
	slot, ok := samplerSlot(sampler)
	if ok {
		err = d.bindable(t)
	}
	if err != nil {
		return d.reject(fmt.Sprintf("SetTexture(%d)", sampler), err)
	}
	d.writable(item{kind: textureItem, index: slot}).setTexture(slot, t)
	return nil
}

// GetTexture returns the texture bound to a sampler, or nil.
func (d *Device) GetTexture(sampler int) (BaseTexture, error) {
	slot, ok := samplerSlot(sampler)
	if !ok {
		return nil, d.reject(fmt.Sprintf("GetTexture(%d)", sampler), errNoSampler)
	}
	if t := d.state.textures[slot]; t != nil {
		return t.outer, nil
	}
	return nil, nil
}

const maxPalettes = 1 << 16

func checkPalette(n int) error {
	if n < 0 || n >= maxPalettes {
		return invalid("palette %d is not from 0 to %d", n, maxPalettes-1)
	}
	return nil
}

// SetPaletteEntries fills one of the palettes that FMT_P8 and FMT_A8P8 textures look up.
func (d *Device) SetPaletteEntries(palette int, entries [256]Color) error {
	if err := checkPalette(palette); err != nil {
		return d.reject("SetPaletteEntries", err)
	}
	var p pixel.Palette
	for i, c := range entries {
		p[i] = uint32(c)
	}
	if old := d.palettes[palette]; old == nil || *old != p {
		changed := p // queued draws keep the old one
		d.palettes[palette] = &changed
		d.state.Dirty |= driver.DirtyTextures
	}
	return nil
}

// GetPaletteEntries returns a palette. One that was never set is opaque white.
func (d *Device) GetPaletteEntries(palette int) (entries [256]Color, err error) {
	if err := checkPalette(palette); err != nil {
		return entries, d.reject("GetPaletteEntries", err)
	}
	p := d.palettes[palette]
	for i := range entries {
		if entries[i] = 0xffffffff; p != nil {
			entries[i] = Color(p[i])
		}
	}
	return entries, nil
}

// SetCurrentTexturePalette chooses the palette for all stages.
func (d *Device) SetCurrentTexturePalette(palette int) error {
	if err := checkPalette(palette); err != nil {
		return d.reject("SetCurrentTexturePalette", err)
	}
	s := d.writable(item{kind: paletteItem})
	store(s, &s.palette, palette, driver.DirtyTextures)
	return nil
}

// GetCurrentTexturePalette returns the number of the palette in use, at first 0.
func (d *Device) GetCurrentTexturePalette() int { return d.state.palette }
