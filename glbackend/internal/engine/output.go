package engine

import (
	"image"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/go-gl/gl/v3.3-core/gl"
)

// output is the GL state of everything after the shaders. What is switched off is zero, so that
// states that draw alike are equal. Floats are kept as bits, since a NaN equals nothing.
type output struct {
	color, depth attachment
	scissor      [4]int32
	enabled      switchSet
	sampleMask   uint32
	near, far    driver.Word
	bias, slope  driver.Word
	blendColor   driver.Word
	blend        [2]blendState // of colour, and of alpha
	stencil      [2]stencilState
	cull         uint16
	depthFunc    uint16
	writes       writeMask
}

type blendState struct{ equation, source, dest uint16 }

type stencilState struct {
	test, fail, depthFail, pass uint16
	ref, mask                   uint8
}

type writeMask struct {
	color   [4]bool
	depth   bool
	stencil uint8
}

// switchSet has a bit for each of switches.
type switchSet uint32

const (
	blending switchSet = 1 << iota
	culling
	depthTest
	stencilTest
	scissorTest
	depthOffset
	depthClamp
	srgbWrite
	multisample
	maskSamples
	firstClipPlane
)

var switches = [...]uint32{
	gl.BLEND, gl.CULL_FACE, gl.DEPTH_TEST, gl.STENCIL_TEST, gl.SCISSOR_TEST, gl.POLYGON_OFFSET_FILL, gl.DEPTH_CLAMP,
	gl.FRAMEBUFFER_SRGB, gl.MULTISAMPLE, gl.SAMPLE_MASK,
	gl.CLIP_DISTANCE0, gl.CLIP_DISTANCE1, gl.CLIP_DISTANCE2, gl.CLIP_DISTANCE3, gl.CLIP_DISTANCE4, gl.CLIP_DISTANCE5,
}

var (
	blendFactors = [...]uint16{
		d3d9.BLEND_ZERO: gl.ZERO, d3d9.BLEND_ONE: gl.ONE,
		d3d9.BLEND_SRCCOLOR: gl.SRC_COLOR, d3d9.BLEND_INVSRCCOLOR: gl.ONE_MINUS_SRC_COLOR,
		d3d9.BLEND_SRCALPHA: gl.SRC_ALPHA, d3d9.BLEND_INVSRCALPHA: gl.ONE_MINUS_SRC_ALPHA,
		d3d9.BLEND_DESTALPHA: gl.DST_ALPHA, d3d9.BLEND_INVDESTALPHA: gl.ONE_MINUS_DST_ALPHA,
		d3d9.BLEND_DESTCOLOR: gl.DST_COLOR, d3d9.BLEND_INVDESTCOLOR: gl.ONE_MINUS_DST_COLOR,
		d3d9.BLEND_SRCALPHASAT: gl.SRC_ALPHA_SATURATE,
		d3d9.BLEND_BLENDFACTOR: gl.CONSTANT_COLOR, d3d9.BLEND_INVBLENDFACTOR: gl.ONE_MINUS_CONSTANT_COLOR,
	}
	blendEquations = [...]uint16{
		d3d9.BLENDOP_ADD: gl.FUNC_ADD, d3d9.BLENDOP_SUBTRACT: gl.FUNC_SUBTRACT, d3d9.BLENDOP_REVSUBTRACT: gl.FUNC_REVERSE_SUBTRACT,
		d3d9.BLENDOP_MIN: gl.MIN, d3d9.BLENDOP_MAX: gl.MAX,
	}
	stencilOps = [...]uint16{
		d3d9.STENCILOP_KEEP: gl.KEEP, d3d9.STENCILOP_ZERO: gl.ZERO, d3d9.STENCILOP_REPLACE: gl.REPLACE, d3d9.STENCILOP_INVERT: gl.INVERT,
		d3d9.STENCILOP_INCRSAT: gl.INCR, d3d9.STENCILOP_DECRSAT: gl.DECR, d3d9.STENCILOP_INCR: gl.INCR_WRAP, d3d9.STENCILOP_DECR: gl.DECR_WRAP,
	}
)

// compareFunc relies on GL listing the comparisons in Direct3D's order.
func compareFunc(f driver.Word) uint16 { return uint16(gl.NEVER + f - driver.Word(d3d9.CMP_NEVER)) }

func (e *Engine) resolveOutput(s *driver.State) {
	c, b, r := &e.current, e.batch, &s.Render
	format := s.Targets[0].Texture.Format
	srgb := r[d3d9.RS_SRGBWRITEENABLE].Bool() && driver.HasSRGB(format)
	c.target = e.textures.all[s.Targets[0].Texture.ID]
	o := output{color: e.drawable(s.Targets[0], srgb), depth: e.depthAttachment(s.DepthBuffer)}
	o.enable(srgbWrite, srgb)
	// Channels that the format lacks hold 1, which is what sampling and blending must see.
	for channel, stored := range c.target.stored {
		o.writes.color[channel] = stored && r[d3d9.RS_COLORWRITEENABLE]>>channel&1 != 0
	}
	area := s.Viewport.Rect()
	if r[d3d9.RS_SCISSORTESTENABLE].Bool() {
		area = area.Intersect(s.Scissor)
	}
	o.keepTo(area, s.Targets[0].Bounds())
	o.setRaster(s, c.recipe)
	o.setBlend(r)
	if s.DepthBuffer.Texture != nil {
		o.setDepthAndStencil(s)
	}

	if last := c.state.output; int(last) < len(b.outputs) && (b.outputs[last].color != o.color || b.outputs[last].depth != o.depth) {
		e.reorder.floor = len(b.draws)
	}
	index, ok := b.outputIndex[o]
	if !ok {
		index = int32(len(b.outputs))
		b.outputs, b.outputIndex[o] = append(b.outputs, o), index
	}
	c.state.output = index
}

func (o *output) enable(which switchSet, on bool) {
	if on {
		o.enabled |= which
	}
}

// keepTo scissors to an area. GL's viewport is always the whole target, since shaders apply
// Direct3D's.
func (o *output) keepTo(area, whole image.Rectangle) {
	if area = area.Intersect(whole); area != whole {
		o.enabled |= scissorTest
		top, bottom := o.color.rows(area)
		o.scissor = [4]int32{int32(area.Min.X), min(top, bottom), int32(area.Dx()), int32(area.Dy())}
	}
}

func (o *output) setRaster(s *driver.State, recipe *recipe) {
	r, needs := &s.Render, &recipe.needs
	o.enabled |= (1<<needs.ClipPlanes - 1) * firstClipPlane
	o.enable(depthClamp, needs.Expands || !clipsDepth(s))
	if (s.Targets[0].Texture.Samples > 1 || o.color.storage.host) && r[d3d9.RS_MULTISAMPLEANTIALIAS].Bool() {
		o.enabled, o.sampleMask = o.enabled|multisample|maskSamples, uint32(r[d3d9.RS_MULTISAMPLEMASK])
	}
	near, far := depthRange(s)
	if needs.Expands {
		near, far = 0, 1
	} else {
		o.bias, o.slope = r[d3d9.RS_DEPTHBIAS], r[d3d9.RS_SLOPESCALEDEPTHBIAS]
		o.cull = [...]uint16{d3d9.CULL_CW: gl.FRONT, d3d9.CULL_CCW: gl.BACK}[r[d3d9.RS_CULLMODE]]
		o.enable(depthOffset, o.bias|o.slope != 0)
		o.enable(culling, o.cull != 0)
	}
	o.near, o.far = wordOf(near), wordOf(far)
}

func (o *output) setBlend(r *driver.RenderTable) {
	if !r[d3d9.RS_ALPHABLENDENABLE].Bool() {
		return
	}
	half := func(op, sourceState, destState d3d9.RenderState) blendState {
		source, dest := d3d9.Blend(r[sourceState]), d3d9.Blend(r[destState])
		switch source {
		case d3d9.BLEND_BOTHSRCALPHA:
			source, dest = d3d9.BLEND_SRCALPHA, d3d9.BLEND_INVSRCALPHA
		case d3d9.BLEND_BOTHINVSRCALPHA:
			source, dest = d3d9.BLEND_INVSRCALPHA, d3d9.BLEND_SRCALPHA
		}
		if max(source, dest) >= d3d9.BLEND_BLENDFACTOR {
			o.blendColor = r[d3d9.RS_BLENDFACTOR]
		}
		return blendState{blendEquations[r[op]], blendFactors[source], blendFactors[dest]}
	}
	o.enabled |= blending
	o.blend[0] = half(d3d9.RS_BLENDOP, d3d9.RS_SRCBLEND, d3d9.RS_DESTBLEND)
	if o.blend[1] = o.blend[0]; r[d3d9.RS_SEPARATEALPHABLENDENABLE].Bool() {
		o.blend[1] = half(d3d9.RS_BLENDOPALPHA, d3d9.RS_SRCBLENDALPHA, d3d9.RS_DESTBLENDALPHA)
	}
}

func (o *output) setDepthAndStencil(s *driver.State) {
	r := &s.Render
	if r[d3d9.RS_ZENABLE].Bool() {
		o.enabled |= depthTest
		o.depthFunc, o.writes.depth = compareFunc(r[d3d9.RS_ZFUNC]), r[d3d9.RS_ZWRITEENABLE].Bool()
	}
	if !r[d3d9.RS_STENCILENABLE].Bool() || infoOf(s.DepthBuffer.Texture.Format).StencilBits == 0 {
		return
	}
	side := func(test, fail, depthFail, pass d3d9.RenderState) stencilState {
		return stencilState{
			compareFunc(r[test]), stencilOps[r[fail]], stencilOps[r[depthFail]], stencilOps[r[pass]],
			uint8(r[d3d9.RS_STENCILREF]), uint8(r[d3d9.RS_STENCILMASK]),
		}
	}
	o.enabled, o.writes.stencil = o.enabled|stencilTest, uint8(r[d3d9.RS_STENCILWRITEMASK])
	o.stencil[0] = side(d3d9.RS_STENCILFUNC, d3d9.RS_STENCILFAIL, d3d9.RS_STENCILZFAIL, d3d9.RS_STENCILPASS)
	if o.stencil[1] = o.stencil[0]; r[d3d9.RS_TWOSIDEDSTENCILMODE].Bool() {
		o.stencil[1] = side(d3d9.RS_CCW_STENCILFUNC, d3d9.RS_CCW_STENCILFAIL, d3d9.RS_CCW_STENCILZFAIL, d3d9.RS_CCW_STENCILPASS)
	}
}
