package d3d9

import "github.com/cascade9/cascade9/internal/driver"

// The samplers besides 0 to 15: that of the displacement map, and those of a vertex shader.
const (
	DMAPSAMPLER           = 256
	VERTEXTEXTURESAMPLER0 = 257
	VERTEXTEXTURESAMPLER1 = 258
	VERTEXTEXTURESAMPLER2 = 259
	VERTEXTEXTURESAMPLER3 = 260
)

var (
	errNoStage   = invalid("the stages are 0 to 7")
	errNoSampler = invalid("the samplers are 0 to 15, DMAPSAMPLER and VERTEXTEXTURESAMPLER0 to 3")
	errNoState   = invalid("there is no such state")
)

// samplerSlot numbers the samplers without a gap.
func samplerSlot(sampler int) (slot int, ok bool) {
	if sampler >= DMAPSAMPLER && sampler <= VERTEXTEXTURESAMPLER3 {
		return sampler - DMAPSAMPLER + driver.DisplacementSampler, true
	}
	return sampler, sampler >= 0 && sampler < driver.PixelSamplers
}

// Windows ignores a state or a sampler that does not exist.

func (d *Device) ignoreState() error {
	return d.tolerate(unknownState, 0, func() error { return errNoState })
}

func (d *Device) ignoreSampler() error {
	return d.tolerate(unknownSampler, 0, func() error { return errNoSampler })
}

// checkStage returns the stage that a call acts on. Windows takes the last for any that is out of range.
func (d *Device) checkStage(stage int) (int, error) {
	if stage >= 0 && stage < driver.Stages {
		return stage, nil
	}
	return driver.Stages - 1, d.tolerate(stagePastLast, 0, func() error { return errNoStage })
}

// setQuickly makes the usual calls of the three setters: those that change nothing, and those
// that give a state a plain value. It reports whether the call was one of them.
func (d *Device) setQuickly(r *rule, given, effective *driver.Word, w driver.Word) bool {
	if *given == w {
		return true
	}
	if !r.isPlain(w) {
		return false
	}
	*given = w
	d.state.SetWord(effective, w, r.dirty)
	return true
}

// setWord is what the three setters do with any other call.
func setWord[S stateName](d *Device, kind itemKind, index int, state S, value Value) error {
	r := ruleFor(rulesOf(kind), state)
	if r == nil {
		return d.ignoreState()
	}
	w, err := d.checkValue(r, int(kind)*driver.RenderStates+int(state), value)
	if err != nil {
		return err
	}
	if r.suspects(w) {
		d.warnIntegerForFloat(state, w)
	}
	it := item{kind, index, uint32(state)}
	d.writable(it).setWord(it, w)
	return nil
}

type stateName interface {
	~uint32
	String() string
}

// SetRenderState sets a render state. A valid value that the caps lack is stored, and
// [Device.ValidateDevice] reports it.
func (d *Device) SetRenderState(state RenderState, value Value) error {
	s, r := &d.state, ruleFor(renderRules[:], state)
	w, typed := r.read(value)
	if typed && d.recording == nil && d.setQuickly(r, &s.given.render[state], &s.Render[state], w) {
		return nil
	}
	return concludeAt(d, setWord(d, renderItem, 0, state, value), "SetRenderState", state)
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
		return 0, concludeAt(d, d.ignoreState(), "GetRenderState", state)
	}
	return DWORD(d.state.given.render[state]), nil
}

// SetTextureStageState sets a state of one of the cascade's stages, 0 to 7.
func (d *Device) SetTextureStageState(stage int, state TextureStageState, value Value) error {
	s, r := &d.state, ruleFor(stageRules[:], state)
	w, typed := r.read(value)
	direct := typed && uint(stage) < driver.Stages && d.recording == nil
	if direct && d.setQuickly(r, &s.given.stage[stage][state], &s.Stage[stage][state], w) {
		return nil
	}
	index, err := d.checkStage(stage)
	if err == nil {
		err = setWord(d, stageItem, index, state, value)
	}
	return concludef(d, err, "SetTextureStageState(%d, %v)", stage, state)
}

// SetTextureStageStateFloat sets a float-valued stage state, such as TSS_BUMPENVMAT00.
func (d *Device) SetTextureStageStateFloat(stage int, state TextureStageState, value float32) error {
	return d.SetTextureStageState(stage, state, bitsOf(value))
}

// GetTextureStageState returns a stage state as it was set.
func (d *Device) GetTextureStageState(stage int, state TextureStageState) (DWORD, error) {
	var value driver.Word
	index, err := d.checkStage(stage)
	switch {
	case err != nil:
	case ruleFor(stageRules[:], state) == nil:
		err = d.ignoreState()
	default:
		value = d.state.given.stage[index][state]
	}
	return DWORD(value), concludef(d, err, "GetTextureStageState(%d, %v)", stage, state)
}

// SetSamplerState sets a state of a sampler. Stage n of the cascade uses sampler n.
func (d *Device) SetSamplerState(sampler int, state SamplerState, value Value) error {
	const call = "SetSamplerState(%d, %v)"
	slot, ok := samplerSlot(sampler)
	if !ok {
		return concludef(d, d.ignoreSampler(), call, sampler, state)
	}
	s, r := &d.state, ruleFor(samplerRules[:], state)
	w, typed := r.read(value)
	if typed && d.recording == nil && d.setQuickly(r, &s.given.sampler[slot][state], &s.Sampler[slot][state], w) {
		return nil
	}
	return concludef(d, setWord(d, samplerItem, slot, state, value), call, sampler, state)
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
	const call = "GetSamplerState(%d, %v)"
	slot, ok := samplerSlot(sampler)
	if !ok {
		return 0, concludef(d, d.ignoreSampler(), call, sampler, state)
	}
	if ruleFor(samplerRules[:], state) == nil {
		return 0, concludef(d, d.ignoreState(), call, sampler, state)
	}
	return DWORD(d.state.given.sampler[slot][state]), nil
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
	slot, ok := samplerSlot(sampler)
	if !ok {
		return concludeAt(d, d.ignoreSampler(), "SetTexture", sampler)
	}
	if t == d.state.textures[slot] && d.recording == nil {
		return nil
	}
	if err := d.bindable(t); err != nil {
		return concludeAt(d, err, "SetTexture", sampler)
	}
	d.writable(item{kind: textureItem, index: slot}).setTexture(slot, t)
	return nil
}

// GetTexture returns the texture bound to a sampler, or nil.
func (d *Device) GetTexture(sampler int) (BaseTexture, error) {
	slot, ok := samplerSlot(sampler)
	if !ok {
		return nil, concludeAt(d, d.ignoreSampler(), "GetTexture", sampler)
	}
	if d.state.textures[slot] == nil {
		return nil, nil
	}
	return d.state.textures[slot].outer, nil
}
