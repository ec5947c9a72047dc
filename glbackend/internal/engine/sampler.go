package engine

import (
	"math/bits"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/go-gl/gl/v3.3-core/gl"
)

// samplerState is a GL sampler's parameters, with whatever cannot matter left zero.
type samplerState struct {
	address      [3]uint16
	min, mag     uint16
	bias, border driver.Word
}

type sampler struct {
	samplerState
	name uint32
}

// samplers is emptied when it grows past maxSamplers, as it does if a program animates a LOD
// bias or a border colour.
type samplers map[samplerState]*sampler

const maxSamplers = 1024

var (
	addressModes = [...]uint16{
		d3d9.TADDRESS_WRAP: gl.REPEAT, d3d9.TADDRESS_MIRROR: gl.MIRRORED_REPEAT, d3d9.TADDRESS_CLAMP: gl.CLAMP_TO_EDGE,
		d3d9.TADDRESS_BORDER:     gl.CLAMP_TO_BORDER,
		d3d9.TADDRESS_MIRRORONCE: gl.CLAMP_TO_EDGE, // the shader mirrors
	}
	// filters is by mip filter, and then by whether texels are blended.
	filters = [...][2]uint16{
		d3d9.TEXF_NONE:   {gl.NEAREST, gl.LINEAR},
		d3d9.TEXF_POINT:  {gl.NEAREST_MIPMAP_NEAREST, gl.LINEAR_MIPMAP_NEAREST},
		d3d9.TEXF_LINEAR: {gl.NEAREST_MIPMAP_LINEAR, gl.LINEAR_MIPMAP_LINEAR},
	}
)

func (e *Engine) resolveTextures(s *driver.State, dirty driver.Dirty) {
	c := &e.current
	if len(e.samplers) > maxSamplers {
		e.dropSamplers()
	}
	sampled := c.recipe.needs.Samplers
	for stage := range bits.Len8(sampled | c.sampled) {
		if sampled>>stage&1 == 0 {
			c.state.textures[stage], c.state.samplers[stage], c.layers[stage] = nil, nil, 0
			continue
		}
		t, states := e.textures.all[s.Textures[stage].ID], &s.Sampler[stage]
		key := viewKey{srgb: t.srgb && states[d3d9.SAMP_SRGBTEXTURE]&1 != 0, base: t.LOD}
		if d3d9.TextureFilter(states[d3d9.SAMP_MIPFILTER]) != d3d9.TEXF_NONE {
			key.base = min(max(key.base, int(states[d3d9.SAMP_MAXMIPLEVEL])), t.Levels-1)
		}
		v := e.viewOf(t, key, s.Palette)
		if old := c.state.samplers[stage]; old == nil || dirty&driver.DirtySamplers != 0 || v.storage != c.state.textures[stage] {
			if state := samplerStateOf(states, t.Shape, v.storage.levels); old == nil || old.samplerState != state {
				c.state.samplers[stage] = e.samplers.get(state)
			}
			c.changed = true
		}
		c.state.textures[stage], c.layers[stage] = v.storage, float32(v.layer)
		if max(states[d3d9.SAMP_MINFILTER], states[d3d9.SAMP_MAGFILTER]) <= driver.Word(d3d9.TEXF_POINT) {
			c.layers[stage] += 0.25 // see settled in shaders/sampling.glsl
		}
	}
	c.sampled = sampled
}

func samplerStateOf(states *driver.SamplerTable, shape driver.Shape, levels int) (s samplerState) {
	filter := func(state d3d9.SamplerState) d3d9.TextureFilter { return d3d9.TextureFilter(states[state]) }
	blended := func(state d3d9.SamplerState) int { return pick(filter(state) >= d3d9.TEXF_LINEAR, 1, 0) }
	mip := pick(levels > 1, min(filter(d3d9.SAMP_MIPFILTER), d3d9.TEXF_LINEAR), d3d9.TEXF_NONE)
	s.min, s.mag = filters[mip][blended(d3d9.SAMP_MINFILTER)], filters[d3d9.TEXF_NONE][blended(d3d9.SAMP_MAGFILTER)]
	if s.min != s.mag {
		s.bias = states[d3d9.SAMP_MIPMAPLODBIAS]
	}
	s.address = [3]uint16{gl.CLAMP_TO_EDGE, gl.CLAMP_TO_EDGE, gl.CLAMP_TO_EDGE}
	for axis := range [...]int{driver.Flat: 2, driver.Cube: 0, driver.Volume: 3}[shape] {
		if s.address[axis] = addressModes[states[int(d3d9.SAMP_ADDRESSU)+axis]]; s.address[axis] == gl.CLAMP_TO_BORDER {
			s.border = states[d3d9.SAMP_BORDERCOLOR]
		}
	}
	return s
}

func (all samplers) get(state samplerState) *sampler {
	s := all[state]
	if s == nil {
		s = &sampler{samplerState: state}
		all[state] = s
	}
	return s
}

func (e *Engine) dropSamplers() {
	old := e.samplers
	e.samplers, e.current.state.samplers = samplers{}, [driver.Stages]*sampler{}
	e.call(func() {
		for _, s := range old {
			e.gl.objects.delete(samplerObject, s.name)
		}
	})
}

func (x *executor) samplerName(s *sampler) uint32 {
	if s.name != 0 {
		return s.name
	}
	s.name = x.objects.create(samplerObject)
	for axis, parameter := range [...]uint32{gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T, gl.TEXTURE_WRAP_R} {
		gl.SamplerParameteri(s.name, parameter, int32(s.address[axis]))
	}
	gl.SamplerParameteri(s.name, gl.TEXTURE_MIN_FILTER, int32(s.min))
	gl.SamplerParameteri(s.name, gl.TEXTURE_MAG_FILTER, int32(s.mag))
	gl.SamplerParameterf(s.name, gl.TEXTURE_LOD_BIAS, limit(s.bias.Float(), -64, 64))
	border := s.border.Color()
	gl.SamplerParameterfv(s.name, gl.TEXTURE_BORDER_COLOR, &border.R)
	return s.name
}
