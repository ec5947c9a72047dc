package host

import (
	"github.com/cascade9/cascade9/glbackend/internal/batch"
	"github.com/cascade9/cascade9/glbackend/internal/gl"
	"github.com/cascade9/cascade9/glbackend/internal/glapi"
	"github.com/cascade9/cascade9/internal/generate/blocks"
)

// drawBuffers is how many GL 3.3 promises, each with its own mask and blending.
const drawBuffers = 8

// walk visits all the state that the baseline and the executor change.
func (k *Keeper) walk() {
	for _, which := range k.later.switchesOff {
		k.keepSwitch(which)
	}
	for _, which := range batch.SwitchNames {
		k.keepSwitch(which)
	}
	for _, p := range pixelStores {
		value := int32(k.word(p.name))
		if k.restoring {
			k.gl.PixelStorei(p.name, value)
		}
	}
	keepBinding(k, gl.CLAMP_READ_COLOR, gl.CLAMP_READ_COLOR, k.gl.ClampColor)
	k.walkProgram()
	k.walkBuffers()
	k.walkUnits()
	k.walkViewports()
	k.walkRaster()
	k.walkColors()
	k.walkBlending()
	k.walkFramebuffers()
}

func (k *Keeper) walkProgram() {
	program, array := glapi.Program(k.word(gl.CURRENT_PROGRAM)), glapi.VertexArray(k.word(gl.VERTEX_ARRAY_BINDING))
	if !k.restoring {
		return
	}
	if !k.gl.IsProgram(program) {
		program = 0 // one that the host deleted while it was in use ended when another took its place
	}
	k.gl.UseProgram(program)
	k.gl.BindVertexArray(array)
}

func (k *Keeper) walkBuffers() {
	for block := range uint32(blocks.Count) {
		name := glapi.Buffer(k.integerAt(gl.UNIFORM_BUFFER_BINDING, block))
		start, size := k.integerAt(gl.UNIFORM_BUFFER_START, block), k.integerAt(gl.UNIFORM_BUFFER_SIZE, block)
		if k.restoring && name != 0 && size > 0 {
			k.gl.BindBufferRange(gl.UNIFORM_BUFFER, block, name, int(start), int(size))
		} else if k.restoring {
			k.gl.BindBufferBase(gl.UNIFORM_BUFFER, block, name)
		}
	}
	keepBinding(k, gl.RENDERBUFFER_BINDING, gl.RENDERBUFFER, k.gl.BindRenderbuffer)
	keepBinding(k, gl.UNIFORM_BUFFER_BINDING, gl.UNIFORM_BUFFER, k.gl.BindBuffer)
	keepBinding(k, gl.ARRAY_BUFFER_BINDING, gl.ARRAY_BUFFER, k.gl.BindBuffer)
	keepBinding(k, gl.PIXEL_PACK_BUFFER_BINDING, gl.PIXEL_PACK_BUFFER, k.gl.BindBuffer)
	keepBinding(k, gl.PIXEL_UNPACK_BUFFER_BINDING, gl.PIXEL_UNPACK_BUFFER, k.gl.BindBuffer)
	if k.later.queryBuffer {
		keepBinding(k, gl.QUERY_BUFFER_BINDING, gl.QUERY_BUFFER, k.gl.BindBuffer)
	}
}

func (k *Keeper) walkUnits() {
	active := k.enum(gl.ACTIVE_TEXTURE)
	for unit := range uint32(k.units) {
		k.gl.ActiveTexture(gl.TEXTURE0 + gl.Enum(unit))
		keepBinding(k, gl.TEXTURE_BINDING_2D, gl.TEXTURE_2D, k.gl.BindTexture)
		keepBinding(k, gl.TEXTURE_BINDING_2D_ARRAY, gl.TEXTURE_2D_ARRAY, k.gl.BindTexture)
		keepBinding(k, gl.TEXTURE_BINDING_3D, gl.TEXTURE_3D, k.gl.BindTexture)
		keepBinding(k, gl.TEXTURE_BINDING_CUBE_MAP, gl.TEXTURE_CUBE_MAP, k.gl.BindTexture)
		keepBinding(k, gl.TEXTURE_BINDING_BUFFER, gl.TEXTURE_BUFFER, k.gl.BindTexture)
		sampler := glapi.Sampler(k.word(gl.SAMPLER_BINDING))
		if k.restoring {
			k.gl.BindSampler(unit, sampler)
		}
	}
	k.gl.ActiveTexture(active)
}

// walkViewports keeps each one, since the calls of GL 3.3 set them all.
func (k *Keeper) walkViewports() {
	if k.later.viewports == 1 {
		v, s, depth := k.numeric(gl.VIEWPORT, 4), k.numeric(gl.SCISSOR_BOX, 4), k.numeric(gl.DEPTH_RANGE, 2)
		if k.restoring {
			k.gl.Viewport(int32(v[0]), int32(v[1]), int32(v[2]), int32(v[3]))
			k.gl.Scissor(int32(s[0]), int32(s[1]), int32(s[2]), int32(s[3]))
			k.gl.DepthRange(depth[0], depth[1])
		}
		return
	}
	for i := range k.later.viewports {
		v, s, depth := k.numericAt(gl.VIEWPORT, i, 4), k.numericAt(gl.SCISSOR_BOX, i, 4), k.numericAt(gl.DEPTH_RANGE, i, 2)
		if k.restoring {
			k.gl.ViewportIndexedf(i, float32(v[0]), float32(v[1]), float32(v[2]), float32(v[3]))
			k.gl.ScissorIndexed(i, int32(s[0]), int32(s[1]), int32(s[2]), int32(s[3]))
			k.gl.DepthRangeIndexed(i, depth[0], depth[1])
		}
		k.keepSwitchAt(gl.SCISSOR_TEST, i)
	}
}

func (k *Keeper) walkRaster() {
	k.keepEnum(gl.CULL_FACE_MODE, k.gl.CullFace)
	k.keepEnum(gl.FRONT_FACE, k.gl.FrontFace)
	k.keepEnum(gl.PROVOKING_VERTEX, k.gl.ProvokingVertex)
	modes := k.numeric(gl.POLYGON_MODE, 2) // only the compatibility profile has the second, for back faces
	factor, units := float32(k.numeric(gl.POLYGON_OFFSET_FACTOR, 1)[0]), float32(k.numeric(gl.POLYGON_OFFSET_UNITS, 1)[0])
	mask := uint32(k.integerAt(gl.SAMPLE_MASK_VALUE, 0))
	if k.restoring {
		k.gl.PolygonMode(gl.FRONT_AND_BACK, gl.Enum(modes[0]))
		if modes[1] != 0 && modes[1] != modes[0] {
			k.gl.PolygonMode(gl.BACK, gl.Enum(modes[1]))
		}
		k.gl.PolygonOffset(factor, units)
		k.gl.SampleMaski(0, mask)
	}
	if k.later.offsetClamp {
		clamp := float32(k.numeric(gl.POLYGON_OFFSET_CLAMP_EXT, 1)[0])
		if k.restoring {
			k.gl.PolygonOffsetClampEXT(factor, units, clamp)
		}
	}
	if k.later.clipControl {
		origin, depth := k.enum(gl.CLIP_ORIGIN), k.enum(gl.CLIP_DEPTH_MODE)
		if k.restoring {
			k.gl.ClipControl(origin, depth)
		}
	}
}

func (k *Keeper) walkColors() {
	cleared, blended := k.numeric(gl.COLOR_CLEAR_VALUE, 4), k.numeric(gl.BLEND_COLOR, 4)
	if k.restoring {
		k.gl.ClearColor(float32(cleared[0]), float32(cleared[1]), float32(cleared[2]), float32(cleared[3]))
		k.gl.BlendColor(float32(blended[0]), float32(blended[1]), float32(blended[2]), float32(blended[3]))
	}
	for buffer := range uint32(drawBuffers) {
		mask := k.keep(len(k.flags), func() {
			k.gl.GetBooleani_v(gl.COLOR_WRITEMASK, buffer, k.flags[:])
			for i, on := range k.flags {
				k.numbers[i] = number(on)
			}
		})
		if k.restoring {
			k.gl.ColorMaski(buffer, mask[0] != 0, mask[1] != 0, mask[2] != 0, mask[3] != 0)
		}
		k.keepSwitchAt(gl.BLEND, buffer)
	}
}

type blending struct{ sourceColor, destColor, sourceAlpha, destAlpha, colorEquation, alphaEquation gl.Enum }

func blendingFrom(keep func(gl.Enum) gl.Enum) blending {
	return blending{
		keep(gl.BLEND_SRC_RGB), keep(gl.BLEND_DST_RGB), keep(gl.BLEND_SRC_ALPHA), keep(gl.BLEND_DST_ALPHA),
		keep(gl.BLEND_EQUATION_RGB), keep(gl.BLEND_EQUATION_ALPHA),
	}
}

func (k *Keeper) walkBlending() {
	first := blendingFrom(k.enum)
	if k.restoring {
		k.gl.BlendFuncSeparate(first.sourceColor, first.destColor, first.sourceAlpha, first.destAlpha)
		if first.colorEquation == first.alphaEquation {
			k.gl.BlendEquation(first.colorEquation) // only this call takes the advanced equations
		} else {
			k.gl.BlendEquationSeparate(first.colorEquation, first.alphaEquation)
		}
	}
	for buffer := uint32(1); buffer < drawBuffers && k.later.blendEach; buffer++ {
		own := blendingFrom(func(name gl.Enum) gl.Enum { return gl.Enum(k.integerAt(name, buffer)) })
		if k.restoring && own != first {
			k.gl.BlendFuncSeparateiARB(buffer, own.sourceColor, own.destColor, own.sourceAlpha, own.destAlpha)
			k.gl.BlendEquationSeparateiARB(buffer, own.colorEquation, own.alphaEquation)
		}
	}
}

// walkFramebuffers keeps the bindings, and the state that can be read only with another bound.
func (k *Keeper) walkFramebuffers() {
	drawn, read := glapi.Framebuffer(k.word(gl.DRAW_FRAMEBUFFER_BINDING)), glapi.Framebuffer(k.word(gl.READ_FRAMEBUFFER_BINDING))
	if !k.restoring {
		k.exists = k.framebuffer == 0 || k.gl.IsFramebuffer(k.framebuffer)
		k.bindStencilled()
	}
	k.walkTests()
	if k.exists {
		k.walkTarget()
	}
	if k.restoring {
		k.gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, drawn)
		k.gl.BindFramebuffer(gl.READ_FRAMEBUFFER, read)
	}
}

func (k *Keeper) bindStencilled() {
	if k.stencilled != 0 {
		k.gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, k.stencilled)
		return
	}
	k.stencilled, k.stencil = k.gl.GenFramebuffer(), k.gl.GenRenderbuffer()
	k.gl.BindRenderbuffer(gl.RENDERBUFFER, k.stencil)
	k.gl.RenderbufferStorageMultisample(gl.RENDERBUFFER, 0, gl.DEPTH24_STENCIL8, 1, 1)
	k.gl.BindFramebuffer(gl.FRAMEBUFFER, k.stencilled)
	k.gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_STENCIL_ATTACHMENT, gl.RENDERBUFFER, k.stencil)
	k.gl.DrawBuffers(1, []gl.Enum{gl.NONE})
	k.gl.ReadBuffer(gl.NONE)
}

// walkTarget makes the host's framebuffer draw to and read from its first draw buffer alone.
func (k *Keeper) walkTarget() {
	k.gl.BindFramebuffer(gl.FRAMEBUFFER, k.framebuffer)
	for i := range k.buffers {
		k.buffers[i] = k.enum(gl.DRAW_BUFFER0 + gl.Enum(i))
	}
	first, read := k.buffers[0], k.enum(gl.READ_BUFFER)
	count, wanted := int32(1), first
	if k.restoring {
		count, wanted = drawBuffers, read
	}
	if k.framebuffer != 0 && k.buffers != [drawBuffers]gl.Enum{first} {
		k.gl.DrawBuffers(count, k.buffers[:])
	}
	if read != first {
		k.gl.ReadBuffer(wanted)
	}
}

var stencilStates = [...]struct{ face, test, reference, mask, fail, depthFail, pass, writeMask gl.Enum }{
	{gl.FRONT, gl.STENCIL_FUNC, gl.STENCIL_REF, gl.STENCIL_VALUE_MASK,
		gl.STENCIL_FAIL, gl.STENCIL_PASS_DEPTH_FAIL, gl.STENCIL_PASS_DEPTH_PASS, gl.STENCIL_WRITEMASK},
	{gl.BACK, gl.STENCIL_BACK_FUNC, gl.STENCIL_BACK_REF, gl.STENCIL_BACK_VALUE_MASK,
		gl.STENCIL_BACK_FAIL, gl.STENCIL_BACK_PASS_DEPTH_FAIL, gl.STENCIL_BACK_PASS_DEPTH_PASS, gl.STENCIL_BACK_WRITEMASK},
}

func (k *Keeper) walkTests() {
	k.keepEnum(gl.DEPTH_FUNC, k.gl.DepthFunc)
	writes, depth, stencil := k.word(gl.DEPTH_WRITEMASK), k.numeric(gl.DEPTH_CLEAR_VALUE, 1)[0], k.word(gl.STENCIL_CLEAR_VALUE)
	if k.restoring {
		k.gl.DepthMask(writes != 0)
		k.gl.ClearDepth(depth)
		k.gl.ClearStencil(int32(stencil))
	}
	for _, side := range stencilStates {
		test, reference, mask := k.enum(side.test), k.word(side.reference), k.word(side.mask)
		fail, depthFail, pass, writeMask := k.enum(side.fail), k.enum(side.depthFail), k.enum(side.pass), k.word(side.writeMask)
		if k.restoring {
			k.gl.StencilFuncSeparate(side.face, test, int32(reference), mask)
			k.gl.StencilOpSeparate(side.face, fail, depthFail, pass)
			k.gl.StencilMaskSeparate(side.face, writeMask)
		}
	}
}
