package record

import (
	"hash/maphash"
	"math"
	"slices"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/glbackend/internal/batch"
	"github.com/cascade9/cascade9/glbackend/internal/gl"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/generate/blocks"
	"github.com/cascade9/cascade9/internal/generate/key"
)

// samplerState is all that decides how a texture is read, with whatever cannot matter left zero.
type samplerState struct {
	bias, border driver.Word
	tieBreak     driver.Word // the bits of a float, so that the whole is hashed in one piece
	address      [3]uint8    // each a d3d9.TextureAddress
	mip          uint8       // a d3d9.TextureFilter, up to LINEAR

	minLinear, magLinear  bool
	compares, decodesSRGB bool
	mostProbes            uint8
	baseLevel, lastLevel  uint8
	byTexels              bool
}

type sampler struct {
	samplerState
	handle batch.Sampler
}

// samplers is emptied when it grows past maxSamplers, as it does if a program animates a LOD bias
// or a border colour.
type samplers struct {
	known   map[samplerState]*sampler
	handles handles[batch.Sampler]
}

const maxSamplers = 1024

// slots is what the samplers that the current program reads are bound to.
type slots struct {
	inUse   driver.SamplerSet
	each    [driver.Samplers]slot
	changed bool // since drawState.bindings was found
}

type slot struct {
	storage *storage
	base    int
	sampler *sampler
}

// samplerChoice is the sampler that a program last had in one slot, and all that it was chosen
// from. A program tends to be drawn with the same again.
type samplerChoice struct {
	states                      driver.SamplerTable
	base, levels, width, height int32
	sampler                     *sampler
}

// bindingSet is the bindings of a draw, and the blocks that follow from them.
type bindingSet struct {
	batch.Span
	samplings, filterings int32
}

func (r *Recorder) resolveTextures(s *driver.State) {
	c := &r.current
	needs, slots := &c.recipe.needs, &c.slots
	if slots.inUse != needs.samplers {
		slots.inUse, slots.changed = needs.samplers, true
		clear(c.data.next.Layers[:])
	}
	mayDiffer := c.dirty&(driver.DirtySamplers|driver.DirtyProgram) != 0
	for n := range needs.samplers.All {
		t, states, slot := r.textures.all[s.Textures[n].ID], &s.Sampler[n], &slots.each[n]
		v := r.viewOf(t, t.keyFor(states))
		if mayDiffer || slot.storage != v.storage || slot.base != v.base {
			slots.bind(slot, v, r.chooseSampler(n, states, v))
		}
		if n < driver.PixelSamplers {
			c.data.next.Layers[n] = uint8(v.layer)
		} else {
			c.data.next.VertexLayers[n-driver.FirstVertexSampler] = uint8(v.layer)
		}
	}
	if slots.changed {
		c.state.bindings, slots.changed = r.bindingSet(), false
	}
	c.state.palette = batch.NoBlock
	if needs.palette {
		c.state.palette = r.paletteBlock(s)
	}
}

func (s *slots) bind(to *slot, v *view, sampler *sampler) {
	if to.storage != v.storage || to.sampler != sampler {
		s.changed = true
	}
	*to = slot{v.storage, v.base, sampler}
}

func (r *Recorder) chooseSampler(n int, states *driver.SamplerTable, v *view) *sampler {
	recipe, form := r.current.recipe, v.storage
	last := &recipe.samplers[n]
	base, levels, width, height := int32(v.base), int32(form.Levels), int32(form.Width), int32(form.Height)
	sameTexture := last.base == base && last.levels == levels && last.width == width && last.height == height
	if !sameTexture || last.states != *states {
		sampler := r.samplerFor(samplerStateOf(states, v.texture, v, recipe.key.Lookup(n)))
		*last = samplerChoice{*states, base, levels, width, height, sampler}
	}
	return last.sampler
}

var whitePalette = slices.Repeat([]uint32{0xffffffff}, 256)

func (r *Recorder) paletteBlock(s *driver.State) int32 {
	if s.Palette == nil {
		return r.uniform(batch.BytesOf(whitePalette))
	}
	return r.uniform(batch.BytesOf(s.Palette[:]))
}

func samplerStateOf(states *driver.SamplerTable, t *texture, v *view, lookup key.Lookup) samplerState {
	s := samplerState{
		minLinear: d3d9.TextureFilter(states[d3d9.SAMP_MINFILTER]) >= d3d9.TEXF_LINEAR,
		magLinear: d3d9.TextureFilter(states[d3d9.SAMP_MAGFILTER]) >= d3d9.TEXF_LINEAR,
		compares:  t.Reading == driver.AsComparison && !lookup.ByTexels,
		baseLevel: uint8(v.base),
		byTexels:  lookup.ByTexels,
	}
	if v.storage.Levels > 1 {
		s.mip = uint8(min(d3d9.TextureFilter(states[d3d9.SAMP_MIPFILTER]), d3d9.TEXF_LINEAR))
	}
	if s.mip != uint8(d3d9.TEXF_NONE) || s.minLinear != s.magLinear {
		s.bias = states[d3d9.SAMP_MIPMAPLODBIAS]
	}
	for axis := range s.address {
		s.address[axis] = uint8(d3d9.TADDRESS_CLAMP)
		if axis < lookup.Kind.Axes() {
			s.address[axis] = uint8(states[int(d3d9.SAMP_ADDRESSU)+axis])
		}
		if s.address[axis] == uint8(d3d9.TADDRESS_BORDER) {
			s.border = states[d3d9.SAMP_BORDERCOLOR]
		}
	}
	if lookup.Anisotropic {
		s.mostProbes = uint8(min(states[d3d9.SAMP_MAXANISOTROPY], driver.MaxAnisotropy))
	}
	if s.byTexels && s.mip != uint8(d3d9.TEXF_NONE) {
		s.lastLevel = uint8(v.storage.Levels - 1)
	}
	s.decodesSRGB = t.Reading == driver.ThroughPalette && states[d3d9.SAMP_SRGBTEXTURE]&1 != 0
	s.tieBreak = driver.Word(math.Float32bits(s.tieBreakFor(v.storage)))
	return s
}

// tieBreakFor returns how far point sampling moves its coordinates; see settled in sampling.glsl.
func (s *samplerState) tieBreakFor(storage *storage) float32 {
	const whole = 1.0 / (1 << 17)
	const unseenUpTo = 128 // texels a side, at which that is 1/1024 texel
	switch {
	case s.minLinear && s.magLinear:
		return 0
	case s.minLinear || s.magLinear: // the linear filter is moved too, which must not show
		return whole * min(1, unseenUpTo/float32(max(storage.Width, storage.Height)))
	}
	return whole
}

var (
	addressModes = [...]gl.Enum{
		d3d9.TADDRESS_WRAP: gl.REPEAT, d3d9.TADDRESS_MIRROR: gl.MIRRORED_REPEAT, d3d9.TADDRESS_CLAMP: gl.CLAMP_TO_EDGE,
		d3d9.TADDRESS_BORDER:     gl.CLAMP_TO_BORDER,
		d3d9.TADDRESS_MIRRORONCE: gl.CLAMP_TO_EDGE, // the program mirrors
	}
	pointFilters  = [...]gl.Enum{d3d9.TEXF_NONE: gl.NEAREST, d3d9.TEXF_POINT: gl.NEAREST_MIPMAP_NEAREST, d3d9.TEXF_LINEAR: gl.NEAREST_MIPMAP_LINEAR}
	linearFilters = [...]gl.Enum{d3d9.TEXF_NONE: gl.LINEAR, d3d9.TEXF_POINT: gl.LINEAR_MIPMAP_NEAREST, d3d9.TEXF_LINEAR: gl.LINEAR_MIPMAP_LINEAR}
)

func (s *samplerState) limitedBias() float32 {
	const beyondAnyLevel = 64
	return limit(s.bias.Float(), -beyondAnyLevel, beyondAnyLevel)
}

func (s *sampler) description() batch.NewSampler {
	made := batch.NewSampler{Sampler: s.handle, Min: pointFilters[s.mip], Mag: gl.NEAREST, Compares: s.compares}
	made.Address = [3]gl.Enum{gl.CLAMP_TO_EDGE, gl.CLAMP_TO_EDGE, gl.CLAMP_TO_EDGE}
	if s.byTexels {
		made.Min = gl.NEAREST_MIPMAP_NEAREST // which lets every level be fetched, of any format
		return made
	}
	if s.minLinear {
		made.Min = linearFilters[s.mip]
	}
	if s.magLinear {
		made.Mag = gl.LINEAR
	}
	for axis, mode := range s.address {
		made.Address[axis] = addressModes[mode]
	}
	made.Bias, made.Border = s.limitedBias(), s.border.Color()
	return made
}

func (r *Recorder) samplerFor(state samplerState) *sampler {
	all := &r.samplers
	if known := all.known[state]; known != nil {
		return known
	}
	if all.known == nil {
		all.known = map[samplerState]*sampler{}
	}
	made := &sampler{state, all.handles.take()}
	all.known[state] = made
	listed(r, batch.CreateSampler, &r.batch.NewSamplers, made.description())
	return made
}

// dropSamplers ends the batch, in which a handle stands for one state.
func (r *Recorder) dropSamplers() {
	for _, s := range r.samplers.known {
		r.command(batch.DeleteSampler, uint32(s.handle))
	}
	r.samplers, r.current.slots = samplers{}, slots{}
	for _, recipe := range r.programs.recipes {
		clear(recipe.samplers)
	}
	r.submit()
}

// bindingSet returns the place of the current slots in pending.bindings.
func (r *Recorder) bindingSet() int32 {
	b, p, slots := r.batch, &r.pending, &r.current.slots
	first := len(b.Bindings)
	for n := range slots.inUse.All {
		unit, slot := batch.UnitOf(n), &slots.each[n]
		b.Bindings = append(b.Bindings, batch.Binding{Unit: uint32(unit), Texture: slot.storage.handle, Sampler: slot.sampler.handle})
		b.Units = max(b.Units, unit+1)
	}
	wanted := b.Bindings[first:]
	hash := maphash.Bytes(hashSeed, batch.BytesOf(wanted))
	if index, seen := p.bound[hash]; seen {
		earlier := p.bindings[index]
		if slices.Equal(b.Bindings[earlier.First:][:earlier.Count], wanted) {
			b.Bindings = b.Bindings[:first]
			return index
		}
	}
	set := bindingSet{Span: batch.Span{First: int32(first), Count: int32(len(wanted))}}
	set.samplings, set.filterings = r.samplerBlocks()
	p.bound[hash], p.bindings = int32(len(p.bindings)), append(p.bindings, set)
	return int32(len(p.bindings) - 1)
}

// samplerBlocks writes each block only as far as the last sampler that needs it. But all the cascade's
// stages are written, so that the usual samplings are equal and need no new binding.
func (r *Recorder) samplerBlocks() (samplings, filterings int32) {
	room, slots := &r.current.blocks, &r.current.slots
	room.samplings, room.filterings = blocks.Samplings{}, blocks.Filterings{}
	sampled, filtered := driver.Stages, 0
	for n := range slots.inUse.All {
		s := slots.each[n].sampler
		room.samplings.Samplings[n] = blocks.Sampling{
			TieBreak: s.tieBreak.Float(), MostProbes: float32(s.mostProbes), Bias: s.limitedBias(), BaseLevel: float32(s.baseLevel),
		}
		sampled = max(sampled, n+1)
		if s.byTexels {
			room.filterings.Filterings[n], filtered = s.filtering(), n+1
		}
	}
	filterings = batch.NoBlock
	if filtered > 0 {
		filterings = r.uniform(batch.BytesOf(room.filterings.Filterings[:filtered]))
	}
	return r.uniform(batch.BytesOf(room.samplings.Samplings[:sampled])), filterings
}

func (s *samplerState) filtering() blocks.Filtering {
	return blocks.Filtering{
		Border:      s.border.Color(),
		Address:     [3]int32{int32(s.address[0]), int32(s.address[1]), int32(s.address[2])},
		LastLevel:   int32(s.lastLevel),
		MagLinear:   blocks.BoolOf(s.magLinear),
		MinLinear:   blocks.BoolOf(s.minLinear),
		MipLinear:   blocks.BoolOf(s.mip == uint8(d3d9.TEXF_LINEAR)),
		DecodesSRGB: blocks.BoolOf(s.decodesSRGB),
	}
}
