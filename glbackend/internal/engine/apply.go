package engine

import (
	"math"
	"math/bits"

	"github.com/cascade9/cascade9/internal/driver"
	"github.com/go-gl/gl/v3.3-core/gl"
)

func wordOf(f float32) driver.Word { return driver.Word(math.Float32bits(f)) }

// update stores a value and reports whether GL must be told of it.
func update[T comparable](x *executor, bound *T, value T) bool {
	changed := *bound != value || !x.bound.outputKnown
	*bound = value
	return changed
}

func setSwitch(which uint32, on bool) {
	if on {
		gl.Enable(which)
	} else {
		gl.Disable(which)
	}
}

// applyOutput makes the GL calls for what differs from the last output. The arguments of what
// is switched off are left as they are.
func (x *executor) applyOutput(o *output) {
	b := &x.bound.output
	if !x.bound.outputKnown {
		const unknown = math.MaxUint16 // no GL enum, and as a float a denormal that means nothing
		*b = output{
			enabled: ^o.enabled, cull: unknown, depthFunc: unknown, scissor: [4]int32{-1},
			blend: [2]blendState{{equation: unknown}}, stencil: [2]stencilState{{test: unknown}},
		}
	}
	x.bindTargets(o.color, o.depth)
	for changed := uint32(b.enabled^o.enabled) & (1<<len(switches) - 1); changed != 0; changed &= changed - 1 {
		n := bits.TrailingZeros32(changed)
		setSwitch(switches[n], o.enabled>>n&1 != 0)
	}
	b.enabled = o.enabled
	on := func(which switchSet) bool { return o.enabled&which != 0 }

	if w := o.writes; update(x, &b.writes, w) {
		gl.ColorMask(w.color[0], w.color[1], w.color[2], w.color[3])
		gl.DepthMask(w.depth)
		gl.StencilMask(uint32(w.stencil))
	}
	if near, far := update(x, &b.near, o.near), update(x, &b.far, o.far); near || far {
		gl.DepthRange(float64(o.near.Float()), float64(o.far.Float()))
	}
	if bias, slope := update(x, &b.bias, o.bias), update(x, &b.slope, o.slope); bias || slope {
		gl.PolygonOffset(o.slope.Float(), o.bias.Float()*x.features.depthSteps)
	}
	if update(x, &b.sampleMask, o.sampleMask) {
		gl.SampleMaski(0, o.sampleMask)
	}
	if update(x, &b.blendColor, o.blendColor) {
		c := o.blendColor.Color()
		gl.BlendColor(c.R, c.G, c.B, c.A)
	}
	if s := o.scissor; on(scissorTest) && update(x, &b.scissor, s) {
		gl.Scissor(s[0], s[1], s[2], s[3])
	}
	if on(culling) && update(x, &b.cull, o.cull) {
		gl.CullFace(uint32(o.cull))
	}
	if on(depthTest) && update(x, &b.depthFunc, o.depthFunc) {
		gl.DepthFunc(uint32(o.depthFunc))
	}
	if color, alpha := o.blend[0], o.blend[1]; on(blending) && update(x, &b.blend, o.blend) {
		gl.BlendEquationSeparate(uint32(color.equation), uint32(alpha.equation))
		gl.BlendFuncSeparate(uint32(color.source), uint32(color.dest), uint32(alpha.source), uint32(alpha.dest))
	}
	if on(stencilTest) && update(x, &b.stencil, o.stencil) {
		for i, face := range [...]uint32{gl.FRONT, gl.BACK} {
			s := &o.stencil[i]
			gl.StencilFuncSeparate(face, uint32(s.test), int32(s.ref), uint32(s.mask))
			gl.StencilOpSeparate(face, uint32(s.fail), uint32(s.depthFail), uint32(s.pass))
		}
	}
	x.bound.outputKnown, x.bound.outputIndex = true, -1
}

// applyState makes the GL calls for what differs from the last draw's state.
func (x *executor) applyState(b *batch, s *drawState) bool {
	bound := &x.bound
	if bound.outputIndex != s.output {
		x.applyOutput(&b.outputs[s.output])
		bound.outputIndex = s.output
	}
	if bound.program != s.program && !x.useProgram(s.program) {
		return false
	}
	for unit, t := range s.textures {
		if t == nil {
			continue
		}
		if bound.textures[unit] != t {
			x.bindTexture(unit, t)
		}
		if sampler := s.samplers[unit]; bound.samplers[unit] != sampler {
			gl.BindSampler(uint32(unit), x.samplerName(sampler))
			bound.samplers[unit] = sampler
		}
	}
	for block, at := range s.blocks {
		if at != noBlock && bound.blocks[block] != at {
			gl.BindBufferRange(gl.UNIFORM_BUFFER, uint32(block), x.streams[uniformStream], int(at), int(blockForms[block].size))
			bound.blocks[block] = at
		}
	}
	return true
}
