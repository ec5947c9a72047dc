package engine

import (
	"github.com/go-gl/gl/v3.3-core/gl"
)

// walk visits all the GL state that the executor changes.
func (h *hostState) walk(x *executor) {
	f := &x.features
	for _, list := range [...][]uint32{f.switchesOff, switches[:]} {
		for _, which := range list {
			h.word(which, func(on uint32) { setSwitch(which, on != 0) })
		}
	}
	for _, p := range pixelStores {
		h.word(p[0], func(v uint32) { gl.PixelStorei(p[0], int32(v)) })
	}
	h.binding(gl.CLAMP_READ_COLOR, gl.CLAMP_READ_COLOR, gl.ClampColor)
	h.walkBindings(f)
	h.walkViewports(f)
	h.walkRaster(f)
	h.walkBlending(f)
	h.walkFramebuffers(x)
}

func (h *hostState) walkBindings(f *features) {
	// A program that the host deleted while it was in use ends when another takes its place.
	h.word(gl.CURRENT_PROGRAM, func(name uint32) { gl.UseProgram(pick(gl.IsProgram(name), name, 0)) })
	h.word(gl.VERTEX_ARRAY_BINDING, gl.BindVertexArray)
	h.binding(gl.RENDERBUFFER_BINDING, gl.RENDERBUFFER, gl.BindRenderbuffer)
	for block := range uint32(blockCount) {
		switch w := h.indexed(block, gl.UNIFORM_BUFFER_BINDING, gl.UNIFORM_BUFFER_START, gl.UNIFORM_BUFFER_SIZE); {
		case h.restoring && w[0] != 0 && w[2] > 0:
			gl.BindBufferRange(gl.UNIFORM_BUFFER, block, uint32(w[0]), int(w[1]), int(w[2]))
		case h.restoring:
			gl.BindBufferBase(gl.UNIFORM_BUFFER, block, uint32(w[0]))
		}
	}
	h.binding(gl.UNIFORM_BUFFER_BINDING, gl.UNIFORM_BUFFER, gl.BindBuffer)
	h.binding(gl.ARRAY_BUFFER_BINDING, gl.ARRAY_BUFFER, gl.BindBuffer)
	h.binding(gl.PIXEL_PACK_BUFFER_BINDING, gl.PIXEL_PACK_BUFFER, gl.BindBuffer)
	h.binding(gl.PIXEL_UNPACK_BUFFER_BINDING, gl.PIXEL_UNPACK_BUFFER, gl.BindBuffer)
	if f.queryBuffer {
		h.binding(gl.QUERY_BUFFER_BINDING, gl.QUERY_BUFFER, gl.BindBuffer)
	}

	active := h.words(gl.ACTIVE_TEXTURE)[0]
	for unit := range uint32(unitCount) {
		gl.ActiveTexture(gl.TEXTURE0 + unit)
		h.binding(gl.TEXTURE_BINDING_2D, gl.TEXTURE_2D, gl.BindTexture)
		h.binding(gl.TEXTURE_BINDING_2D_ARRAY, gl.TEXTURE_2D_ARRAY, gl.BindTexture)
		h.binding(gl.TEXTURE_BINDING_3D, gl.TEXTURE_3D, gl.BindTexture)
		h.binding(gl.TEXTURE_BINDING_CUBE_MAP, gl.TEXTURE_CUBE_MAP, gl.BindTexture)
		h.binding(gl.TEXTURE_BINDING_BUFFER, gl.TEXTURE_BUFFER, gl.BindTexture)
		h.binding(gl.SAMPLER_BINDING, unit, gl.BindSampler)
	}
	gl.ActiveTexture(active)
}

// walkViewports keeps each one, since the calls of GL 3.3 set them all.
func (h *hostState) walkViewports(f *features) {
	if f.viewports == 1 {
		if v, ok := h.numeric(gl.VIEWPORT, 4); ok {
			gl.Viewport(int32(v[0]), int32(v[1]), int32(v[2]), int32(v[3]))
		}
		if v, ok := h.numeric(gl.SCISSOR_BOX, 4); ok {
			gl.Scissor(int32(v[0]), int32(v[1]), int32(v[2]), int32(v[3]))
		}
		if v, ok := h.numeric(gl.DEPTH_RANGE, 2); ok {
			gl.DepthRange(v[0], v[1])
		}
		return
	}
	for i := range f.viewports {
		if v, ok := h.keep(4, func() { gl.GetDoublei_v(gl.VIEWPORT, i, &h.numbers[0]) }); ok {
			gl.ViewportIndexedf(i, float32(v[0]), float32(v[1]), float32(v[2]), float32(v[3]))
		}
		if v, ok := h.keep(4, func() { gl.GetDoublei_v(gl.SCISSOR_BOX, i, &h.numbers[0]) }); ok {
			gl.ScissorIndexed(i, int32(v[0]), int32(v[1]), int32(v[2]), int32(v[3]))
		}
		if v, ok := h.keep(2, func() { gl.GetDoublei_v(gl.DEPTH_RANGE, i, &h.numbers[0]) }); ok {
			gl.DepthRangeIndexed(i, v[0], v[1])
		}
		h.indexedSwitch(gl.SCISSOR_TEST, i)
	}
}

func (h *hostState) walkRaster(f *features) {
	// Only the compatibility profile has a second mode, for back faces.
	if v, ok := h.keep(2, func() { h.numbers[1] = 0; gl.GetDoublev(gl.POLYGON_MODE, &h.numbers[0]) }); ok {
		if gl.PolygonMode(gl.FRONT_AND_BACK, uint32(v[0])); v[1] != 0 && v[1] != v[0] {
			gl.PolygonMode(gl.BACK, uint32(v[1]))
		}
	}
	factor, _ := h.numeric(gl.POLYGON_OFFSET_FACTOR, 1)
	units, _ := h.numeric(gl.POLYGON_OFFSET_UNITS, 1)
	if h.restoring {
		gl.PolygonOffset(float32(factor[0]), float32(units[0]))
	}
	if f.offsetClamp {
		if clamp, ok := h.numeric(gl.POLYGON_OFFSET_CLAMP_EXT, 1); ok {
			gl.PolygonOffsetClampEXT(float32(factor[0]), float32(units[0]), float32(clamp[0]))
		}
	}
	h.word(gl.CULL_FACE_MODE, gl.CullFace)
	h.word(gl.FRONT_FACE, gl.FrontFace)
	h.word(gl.PROVOKING_VERTEX, gl.ProvokingVertex)
	if w := h.indexed(0, gl.SAMPLE_MASK_VALUE); h.restoring {
		gl.SampleMaski(0, uint32(w[0]))
	}
	if f.clipControl {
		if w := h.words(gl.CLIP_ORIGIN, gl.CLIP_DEPTH_MODE); h.restoring {
			gl.ClipControl(w[0], w[1])
		}
	}
}

func (h *hostState) walkBlending(f *features) {
	if v, ok := h.numeric(gl.COLOR_CLEAR_VALUE, 4); ok {
		gl.ClearColor(float32(v[0]), float32(v[1]), float32(v[2]), float32(v[3]))
	}
	if v, ok := h.numeric(gl.BLEND_COLOR, 4); ok {
		gl.BlendColor(float32(v[0]), float32(v[1]), float32(v[2]), float32(v[3]))
	}
	names := [...]uint32{gl.BLEND_SRC_RGB, gl.BLEND_DST_RGB, gl.BLEND_SRC_ALPHA, gl.BLEND_DST_ALPHA, gl.BLEND_EQUATION_RGB, gl.BLEND_EQUATION_ALPHA}
	first := h.words(names[:]...)
	if h.restoring {
		gl.BlendFuncSeparate(first[0], first[1], first[2], first[3])
		if first[4] == first[5] {
			gl.BlendEquation(first[4]) // only this call takes the advanced equations
		} else {
			gl.BlendEquationSeparate(first[4], first[5])
		}
	}
	for buffer := range uint32(drawBuffers) {
		if v, ok := h.keep(4, func() {
			gl.GetBooleani_v(gl.COLOR_WRITEMASK, buffer, &h.flags[0])
			for i, on := range h.flags {
				h.numbers[i] = pick(on, 1.0, 0)
			}
		}); ok {
			gl.ColorMaski(buffer, v[0] != 0, v[1] != 0, v[2] != 0, v[3] != 0)
		}
		h.indexedSwitch(gl.BLEND, buffer)
		if !f.blendEach || buffer == 0 {
			continue
		}
		var own [8]uint32
		for i, v := range h.indexed(buffer, names[:]...) {
			own[i] = uint32(v)
		}
		if h.restoring && own != first {
			gl.BlendFuncSeparateiARB(buffer, own[0], own[1], own[2], own[3])
			gl.BlendEquationSeparateiARB(buffer, own[4], own[5])
		}
	}
}

// walkFramebuffers keeps the bindings, and the state that can be read only with another bound.
func (h *hostState) walkFramebuffers(x *executor) {
	bound := h.words(gl.DRAW_FRAMEBUFFER_BINDING, gl.READ_FRAMEBUFFER_BINDING)
	if !h.restoring {
		h.targetExists = x.host.Framebuffer == 0 || gl.IsFramebuffer(x.host.Framebuffer)
		// A query of the stencil reference is clamped to the bits of the bound framebuffer.
		if h.stencilled == nil {
			h.stencilled = newStorage(storageDesc{target: gl.RENDERBUFFER, format: depthStencil, width: 1, height: 1})
		}
		gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, x.framebuffer(framebufferKey{depth: attachment{storage: h.stencilled}}))
	}
	h.walkTests()
	if h.targetExists {
		h.walkTarget(x.host.Framebuffer)
	}
	if h.restoring {
		gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, bound[0])
		gl.BindFramebuffer(gl.READ_FRAMEBUFFER, bound[1])
	}
}

// walkTarget makes the host's framebuffer draw to and read from its first draw buffer alone.
func (h *hostState) walkTarget(name uint32) {
	gl.BindFramebuffer(gl.FRAMEBUFFER, name)
	h.buffers = h.words(gl.DRAW_BUFFER0, gl.DRAW_BUFFER1, gl.DRAW_BUFFER2, gl.DRAW_BUFFER3, gl.DRAW_BUFFER4, gl.DRAW_BUFFER5, gl.DRAW_BUFFER6, gl.DRAW_BUFFER7)
	first := h.buffers[0]
	if name != 0 && h.buffers != [drawBuffers]uint32{first} {
		gl.DrawBuffers(pick[int32](h.restoring, drawBuffers, 1), &h.buffers[0])
	}
	if read := h.words(gl.READ_BUFFER)[0]; read != first {
		gl.ReadBuffer(pick(h.restoring, read, first))
	}
}

var stencilStates = [...]struct {
	face  uint32
	names [7]uint32
}{
	{gl.FRONT, [...]uint32{gl.STENCIL_FUNC, gl.STENCIL_REF, gl.STENCIL_VALUE_MASK,
		gl.STENCIL_FAIL, gl.STENCIL_PASS_DEPTH_FAIL, gl.STENCIL_PASS_DEPTH_PASS, gl.STENCIL_WRITEMASK}},
	{gl.BACK, [...]uint32{gl.STENCIL_BACK_FUNC, gl.STENCIL_BACK_REF, gl.STENCIL_BACK_VALUE_MASK,
		gl.STENCIL_BACK_FAIL, gl.STENCIL_BACK_PASS_DEPTH_FAIL, gl.STENCIL_BACK_PASS_DEPTH_PASS, gl.STENCIL_BACK_WRITEMASK}},
}

func (h *hostState) walkTests() {
	h.word(gl.DEPTH_FUNC, gl.DepthFunc)
	h.word(gl.DEPTH_WRITEMASK, func(on uint32) { gl.DepthMask(on != 0) })
	for _, side := range stencilStates {
		if w := h.words(side.names[:]...); h.restoring {
			gl.StencilFuncSeparate(side.face, w[0], int32(w[1]), w[2])
			gl.StencilOpSeparate(side.face, w[3], w[4], w[5])
			gl.StencilMaskSeparate(side.face, w[6])
		}
	}
	h.word(gl.STENCIL_CLEAR_VALUE, func(v uint32) { gl.ClearStencil(int32(v)) })
	if v, ok := h.numeric(gl.DEPTH_CLEAR_VALUE, 1); ok {
		gl.ClearDepth(v[0])
	}
}
