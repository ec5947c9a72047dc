package record

import (
	"image"
	"math"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/glbackend/internal/batch"
	"github.com/cascade9/cascade9/glbackend/internal/gl"
	"github.com/cascade9/cascade9/internal/driver"
)

var (
	blendFactors = [...]gl.Enum{
		d3d9.BLEND_ZERO: gl.ZERO, d3d9.BLEND_ONE: gl.ONE,
		d3d9.BLEND_SRCCOLOR: gl.SRC_COLOR, d3d9.BLEND_INVSRCCOLOR: gl.ONE_MINUS_SRC_COLOR,
		d3d9.BLEND_SRCALPHA: gl.SRC_ALPHA, d3d9.BLEND_INVSRCALPHA: gl.ONE_MINUS_SRC_ALPHA,
		d3d9.BLEND_DESTALPHA: gl.DST_ALPHA, d3d9.BLEND_INVDESTALPHA: gl.ONE_MINUS_DST_ALPHA,
		d3d9.BLEND_DESTCOLOR: gl.DST_COLOR, d3d9.BLEND_INVDESTCOLOR: gl.ONE_MINUS_DST_COLOR,
		d3d9.BLEND_SRCALPHASAT: gl.SRC_ALPHA_SATURATE,
		d3d9.BLEND_BLENDFACTOR: gl.CONSTANT_COLOR, d3d9.BLEND_INVBLENDFACTOR: gl.ONE_MINUS_CONSTANT_COLOR,
	}
	blendEquations = [...]gl.Enum{
		d3d9.BLENDOP_ADD: gl.FUNC_ADD, d3d9.BLENDOP_SUBTRACT: gl.FUNC_SUBTRACT, d3d9.BLENDOP_REVSUBTRACT: gl.FUNC_REVERSE_SUBTRACT,
		d3d9.BLENDOP_MIN: gl.MIN, d3d9.BLENDOP_MAX: gl.MAX,
	}
	stencilOps = [...]gl.Enum{
		d3d9.STENCILOP_KEEP: gl.KEEP, d3d9.STENCILOP_ZERO: gl.ZERO,
		d3d9.STENCILOP_REPLACE: gl.REPLACE, d3d9.STENCILOP_INVERT: gl.INVERT,
		d3d9.STENCILOP_INCRSAT: gl.INCR, d3d9.STENCILOP_DECRSAT: gl.DECR,
		d3d9.STENCILOP_INCR: gl.INCR_WRAP, d3d9.STENCILOP_DECR: gl.DECR_WRAP,
	}
	comparisons = [...]gl.Enum{
		d3d9.CMP_NEVER: gl.NEVER, d3d9.CMP_LESS: gl.LESS, d3d9.CMP_EQUAL: gl.EQUAL, d3d9.CMP_LESSEQUAL: gl.LEQUAL,
		d3d9.CMP_GREATER: gl.GREATER, d3d9.CMP_NOTEQUAL: gl.NOTEQUAL, d3d9.CMP_GREATEREQUAL: gl.GEQUAL, d3d9.CMP_ALWAYS: gl.ALWAYS,
	}
	writeMasks = [driver.Targets]d3d9.RenderState{
		d3d9.RS_COLORWRITEENABLE, d3d9.RS_COLORWRITEENABLE1, d3d9.RS_COLORWRITEENABLE2, d3d9.RS_COLORWRITEENABLE3,
	}
)

// commonSize returns the size of the part that all of a draw's surfaces have.
func commonSize(s *driver.State) image.Point {
	common := s.AnySurface().Bounds()
	for _, surface := range s.Targets {
		if surface.Exists() {
			common = common.Intersect(surface.Bounds())
		}
	}
	if s.DepthBuffer.Exists() {
		common = common.Intersect(s.DepthBuffer.Bounds())
	}
	return common.Size()
}

// chooseAreaTest leaves to the program the edges that the scissor would leak past.
func (r *Recorder) chooseAreaTest(s *driver.State) {
	c := &r.current
	needed := s.AnySurface().Texture.Samples > 1 && s.Area != image.Rectangle{Max: commonSize(s)}
	if needed != c.target.KeepsToArea {
		c.dirty |= driver.DirtyProgram
	}
	if needed || c.target.KeepsToArea {
		c.dirty |= driver.DirtyConstants
	}
	c.target.KeepsToArea = needed
}

// resolveOutput leaves out blending, which changes more often than the rest.
func (r *Recorder) resolveOutput(s *driver.State) {
	o := &r.current.unblended
	*o = batch.Output{}
	r.resolveTargets(s, o)
	r.setRaster(s, o)
	if s.DepthBuffer.Exists() {
		setDepthTest(&s.Render, o)
		if s.Render[d3d9.RS_STENCILENABLE].Bool() && r.textureOf(s.DepthBuffer).info.StencilBits > 0 {
			setStencilTest(&s.Render, o)
		}
	}
}

// resolveBlend completes the output, and finds its place in the batch.
func (r *Recorder) resolveBlend(s *driver.State) {
	b, o := r.batch, r.current.unblended
	setBlend(&s.Render, &o)
	index, known := r.pending.outputs[o]
	if !known {
		index = int32(len(b.Outputs))
		b.Outputs, r.pending.outputs[o] = append(b.Outputs, o), index
	}
	r.current.state.output = index
}

func (r *Recorder) resolveTargets(s *driver.State, o *batch.Output) {
	b, c := r.batch, &r.current
	targets := batch.Targets{Written: c.recipe.needs.targets, Size: commonSize(s)}
	bottomUp := false
	for i, surface := range s.Targets {
		o.Writes.Colors[i] = o.Writes.Colors[0] // if it does not matter, so that one GL call sets them all
		if !surface.Exists() {
			targets.Written &^= 1 << i
			continue
		}
		t := r.textureOf(surface)
		srgb := s.Render[d3d9.RS_SRGBWRITEENABLE].Bool() && t.hasSRGB
		o.Enabled.Set(batch.SRGBWrites, srgb)
		// Channels that the format lacks hold 1, which is what sampling and blending must see.
		o.Writes.Colors[i] = t.stored & batch.Channels(s.Render[writeMasks[i]])
		targets.Colors[i] = r.drawable(surface, srgb, targets.Size)
		bottomUp = bottomUp || t.newest.storage.owner == batch.HostColor
	}
	if s.DepthBuffer.Exists() {
		targets.Depth = r.drawable(s.DepthBuffer, false, targets.Size)
	}
	if targets.Colors == [driver.Targets]batch.Image{} {
		targets.Colors[0] = r.besideDepth(s.DepthBuffer)
		bottomUp = targets.Colors[0].Texture != 0
	}
	if len(b.Targets) == 0 || b.Targets[len(b.Targets)-1] != targets {
		b.Targets = append(b.Targets, targets)
		r.fence()
	}
	o.Targets = int32(len(b.Targets) - 1)
	if c.size != targets.Size || c.bottomUp != bottomUp {
		c.size, c.bottomUp = targets.Size, bottomUp
		c.dirty |= driver.DirtyConstants
	}
}

func (r *Recorder) setRaster(s *driver.State, o *batch.Output) {
	c, states := &r.current, &s.Render
	// GL's viewport is always the whole target, since programs apply Direct3D's.
	area, whole := s.Area, image.Rectangle{Max: c.size}
	if c.target.KeepsToArea {
		area = area.Inset(-1).Intersect(whole)
	}
	if area != whole {
		o.Enabled |= batch.Scissoring
		o.Scissor = [4]int32{int32(area.Min.X), int32(area.Min.Y), int32(area.Dx()), int32(area.Dy())}
	}
	if (s.AnySurface().Texture.Samples > 1 || c.bottomUp) && states[d3d9.RS_MULTISAMPLEANTIALIAS].Bool() {
		o.Enabled |= batch.Multisampling | batch.SampleMasking
		o.SampleMask = uint32(states[d3d9.RS_MULTISAMPLEMASK])
	}
	if c.recipe.needs.expands { // the program has clipped, culled and biased
		o.Enabled |= batch.DepthClamp
		o.Far = math.Float32bits(1)
		return
	}
	near, far := depthRange(s)
	o.Near, o.Far = math.Float32bits(near), math.Float32bits(far)
	o.Bias, o.Slope = uint32(states[d3d9.RS_DEPTHBIAS]), uint32(states[d3d9.RS_SLOPESCALEDEPTHBIAS])
	if r.Features.FloatDepth { // the program adds it
		o.Bias = 0
	}
	switch d3d9.Cull(states[d3d9.RS_CULLMODE]) {
	case d3d9.CULL_CW:
		o.Cull = uint16(gl.FRONT)
	case d3d9.CULL_CCW:
		o.Cull = uint16(gl.BACK)
	}
	o.Enabled.Set(batch.DepthClamp, !clipsDepth(s))
	o.Enabled.Set(batch.DepthOffset, o.Bias|o.Slope != 0)
	o.Enabled.Set(batch.Culling, o.Cull != 0)
}

func setBlend(r *driver.RenderTable, o *batch.Output) {
	if !r[d3d9.RS_ALPHABLENDENABLE].Bool() {
		return
	}
	o.Enabled |= batch.Blending
	o.Blend[0] = blendOf(r[d3d9.RS_BLENDOP], r[d3d9.RS_SRCBLEND], r[d3d9.RS_DESTBLEND])
	o.Blend[1] = o.Blend[0]
	if r[d3d9.RS_SEPARATEALPHABLENDENABLE].Bool() {
		o.Blend[1] = blendOf(r[d3d9.RS_BLENDOPALPHA], r[d3d9.RS_SRCBLENDALPHA], r[d3d9.RS_DESTBLENDALPHA])
	}
	for _, blend := range o.Blend {
		if isConstant(blend.Source) || isConstant(blend.Dest) {
			o.BlendColor = uint32(r[d3d9.RS_BLENDFACTOR])
		}
	}
}

func isConstant(factor uint16) bool {
	return gl.Enum(factor) == gl.CONSTANT_COLOR || gl.Enum(factor) == gl.ONE_MINUS_CONSTANT_COLOR
}

func blendOf(op, sourceState, destState driver.Word) batch.Blend {
	source, dest := d3d9.Blend(sourceState), d3d9.Blend(destState)
	switch source {
	case d3d9.BLEND_BOTHSRCALPHA:
		source, dest = d3d9.BLEND_SRCALPHA, d3d9.BLEND_INVSRCALPHA
	case d3d9.BLEND_BOTHINVSRCALPHA:
		source, dest = d3d9.BLEND_INVSRCALPHA, d3d9.BLEND_SRCALPHA
	}
	return batch.Blend{Equation: uint16(blendEquations[op]), Source: uint16(blendFactors[source]), Dest: uint16(blendFactors[dest])}
}

func setDepthTest(r *driver.RenderTable, o *batch.Output) {
	if r[d3d9.RS_ZENABLE].Bool() {
		o.Enabled |= batch.DepthTesting
		o.DepthTest, o.Writes.Depth = uint16(comparisons[r[d3d9.RS_ZFUNC]]), r[d3d9.RS_ZWRITEENABLE].Bool()
	}
}

func setStencilTest(r *driver.RenderTable, o *batch.Output) {
	side := func(test, fail, depthFail, pass d3d9.RenderState) batch.Stencil {
		return batch.Stencil{
			Test: uint16(comparisons[r[test]]), Reference: uint8(r[d3d9.RS_STENCILREF]), Mask: uint8(r[d3d9.RS_STENCILMASK]),
			Fail: uint16(stencilOps[r[fail]]), DepthFail: uint16(stencilOps[r[depthFail]]), Pass: uint16(stencilOps[r[pass]]),
		}
	}
	o.Enabled |= batch.StencilTesting
	o.Writes.Stencil = uint8(r[d3d9.RS_STENCILWRITEMASK])
	o.Stencil[0] = side(d3d9.RS_STENCILFUNC, d3d9.RS_STENCILFAIL, d3d9.RS_STENCILZFAIL, d3d9.RS_STENCILPASS)
	o.Stencil[1] = o.Stencil[0]
	if r[d3d9.RS_TWOSIDEDSTENCILMODE].Bool() {
		o.Stencil[1] = side(d3d9.RS_CCW_STENCILFUNC, d3d9.RS_CCW_STENCILFAIL, d3d9.RS_CCW_STENCILZFAIL, d3d9.RS_CCW_STENCILPASS)
	}
}
