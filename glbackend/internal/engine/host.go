package engine

import (
	"github.com/go-gl/gl/v3.3-core/gl"
)

// An embedded engine finds GL in whatever state the host left, and must leave it so.

// baselineOff is the switches that the executor needs off and never touches.
func baselineOff(f *features, each func(uint32)) {
	for _, which := range [...]uint32{
		gl.DITHER, gl.COLOR_LOGIC_OP, gl.RASTERIZER_DISCARD, gl.PRIMITIVE_RESTART, gl.POLYGON_SMOOTH,
		gl.SAMPLE_ALPHA_TO_COVERAGE, gl.SAMPLE_ALPHA_TO_ONE, gl.SAMPLE_COVERAGE, gl.TEXTURE_CUBE_MAP_SEAMLESS,
		gl.CLIP_DISTANCE6, gl.CLIP_DISTANCE7,
	} {
		each(which)
	}
	if f.sampleShading {
		each(gl.SAMPLE_SHADING_ARB)
	}
	if f.fixedRestart {
		each(gl.PRIMITIVE_RESTART_FIXED_INDEX)
	}
}

// pixelStores has each parameter and the value that the executor needs.
var pixelStores = [...][2]uint32{
	{gl.PACK_ALIGNMENT, 4}, {gl.PACK_ROW_LENGTH}, {gl.PACK_SKIP_ROWS}, {gl.PACK_SKIP_PIXELS}, {gl.PACK_SWAP_BYTES},
	{gl.UNPACK_ALIGNMENT, 4}, {gl.UNPACK_ROW_LENGTH}, {gl.UNPACK_SKIP_ROWS}, {gl.UNPACK_SKIP_PIXELS}, {gl.UNPACK_SWAP_BYTES},
	{gl.UNPACK_IMAGE_HEIGHT}, {gl.UNPACK_SKIP_IMAGES},
}

func setBaseline(f *features) {
	baselineOff(f, gl.Disable)
	for _, p := range pixelStores {
		gl.PixelStorei(p[0], int32(p[1]))
	}
	gl.BindBuffer(gl.PIXEL_PACK_BUFFER, 0)
	gl.BindBuffer(gl.PIXEL_UNPACK_BUFFER, 0)
	gl.PolygonMode(gl.FRONT_AND_BACK, gl.FILL)
	gl.ProvokingVertex(gl.FIRST_VERTEX_CONVENTION)
	if f.clipControl {
		gl.ClipControl(gl.LOWER_LEFT, gl.NEGATIVE_ONE_TO_ONE)
	}
}

// hostState is the host's GL state. One walk over the state both saves and restores it, so the
// two cannot drift apart.
type hostState struct {
	values    []float64 // which holds every name, enum and number exactly
	next      int
	restoring bool

	// Locals would escape through go-gl, and so allocate.
	numbers [4]float64
	integer int64
	flags   [4]bool
}

func (h *hostState) save(f *features) {
	drainErrors(func(uint32) {}) // they are the host's, and must not be taken for ours
	h.values, h.restoring = h.values[:0], false
	h.walk(f)
}

func (h *hostState) restore(f *features) {
	h.next, h.restoring = 0, true
	h.walk(f)
}

// keep saves the values that get returns, or returns those that were saved.
func (h *hostState) keep(count int, get func()) (values []float64, restoring bool) {
	if !h.restoring {
		get()
		h.values = append(h.values, h.numbers[:count]...)
		return nil, false
	}
	h.next += count
	return h.values[h.next-count:], true
}

// numeric keeps a state of up to four numbers.
func (h *hostState) numeric(name uint32, count int) ([]float64, bool) {
	return h.keep(count, func() { gl.GetDoublev(name, &h.numbers[0]) })
}

// words keeps several states of one integer each. The results are zero while saving.
func (h *hostState) words(names ...uint32) (w [8]uint32) {
	for i, name := range names {
		if v, ok := h.numeric(name, 1); ok {
			w[i] = uint32(int64(v[0]))
		}
	}
	return w
}

// indexed is words for one element of indexed states.
func (h *hostState) indexed(index uint32, names ...uint32) (w [8]int64) {
	for i, name := range names {
		if v, ok := h.keep(1, func() {
			gl.GetInteger64i_v(name, index, &h.integer)
			h.numbers[0] = float64(h.integer)
		}); ok {
			w[i] = int64(v[0])
		}
	}
	return w
}

func (h *hostState) word(name uint32, set func(uint32)) {
	if w := h.words(name); h.restoring {
		set(w[0])
	}
}

func (h *hostState) binding(name, target uint32, bind func(target, object uint32)) {
	h.word(name, func(object uint32) { bind(target, object) })
}

func (h *hostState) walk(f *features) {
	keepSwitch := func(which uint32) { h.word(which, func(on uint32) { setSwitch(which, on != 0) }) }
	baselineOff(f, keepSwitch)
	for _, which := range switches {
		keepSwitch(which)
	}
	for _, p := range pixelStores {
		h.word(p[0], func(v uint32) { gl.PixelStorei(p[0], int32(v)) })
	}
	h.walkBindings()
	h.walkRaster(f)
	h.walkTests()
	h.walkBlending(f)
}

func (h *hostState) walkBindings() {
	h.word(gl.CURRENT_PROGRAM, gl.UseProgram)
	h.word(gl.VERTEX_ARRAY_BINDING, gl.BindVertexArray)
	h.binding(gl.DRAW_FRAMEBUFFER_BINDING, gl.DRAW_FRAMEBUFFER, gl.BindFramebuffer)
	h.binding(gl.READ_FRAMEBUFFER_BINDING, gl.READ_FRAMEBUFFER, gl.BindFramebuffer)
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
	if h.restoring {
		gl.ActiveTexture(active)
	}
}

func (h *hostState) walkRaster(f *features) {
	if v, ok := h.numeric(gl.VIEWPORT, 4); ok {
		gl.Viewport(int32(v[0]), int32(v[1]), int32(v[2]), int32(v[3]))
	}
	if v, ok := h.numeric(gl.SCISSOR_BOX, 4); ok {
		gl.Scissor(int32(v[0]), int32(v[1]), int32(v[2]), int32(v[3]))
	}
	if v, ok := h.numeric(gl.DEPTH_RANGE, 2); ok {
		gl.DepthRange(v[0], v[1])
	}
	if v, ok := h.numeric(gl.POLYGON_MODE, 1); ok {
		gl.PolygonMode(gl.FRONT_AND_BACK, uint32(v[0]))
	}
	factor, _ := h.numeric(gl.POLYGON_OFFSET_FACTOR, 1)
	if units, ok := h.numeric(gl.POLYGON_OFFSET_UNITS, 1); ok {
		gl.PolygonOffset(float32(factor[0]), float32(units[0]))
	}
	h.word(gl.CULL_FACE_MODE, gl.CullFace)
	h.word(gl.FRONT_FACE, gl.FrontFace)
	h.word(gl.PROVOKING_VERTEX, gl.ProvokingVertex)
	if w := h.indexed(0, gl.SAMPLE_MASK_VALUE); h.restoring {
		gl.SampleMaski(0, uint32(w[0]))
	}
	if !f.clipControl {
		return
	}
	if w := h.words(gl.CLIP_ORIGIN, gl.CLIP_DEPTH_MODE); h.restoring {
		gl.ClipControl(w[0], w[1])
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

// drawBuffers is how many GL 3.3 promises, each with its own mask and blending.
const drawBuffers = 8

func (h *hostState) walkBlending(f *features) {
	if v, ok := h.numeric(gl.COLOR_CLEAR_VALUE, 4); ok {
		gl.ClearColor(float32(v[0]), float32(v[1]), float32(v[2]), float32(v[3]))
	}
	if v, ok := h.numeric(gl.BLEND_COLOR, 4); ok {
		gl.BlendColor(float32(v[0]), float32(v[1]), float32(v[2]), float32(v[3]))
	}
	names := [...]uint32{gl.BLEND_SRC_RGB, gl.BLEND_DST_RGB, gl.BLEND_SRC_ALPHA, gl.BLEND_DST_ALPHA, gl.BLEND_EQUATION_RGB, gl.BLEND_EQUATION_ALPHA}
	if w := h.words(names[:]...); h.restoring {
		gl.BlendFuncSeparate(w[0], w[1], w[2], w[3])
		gl.BlendEquationSeparate(w[4], w[5])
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
		if v, ok := h.keep(1, func() { h.numbers[0] = pick(gl.IsEnabledi(gl.BLEND, buffer), 1.0, 0) }); ok {
			pick(v[0] != 0, gl.Enablei, gl.Disablei)(gl.BLEND, buffer)
		}
		if !f.blendEach {
			continue
		}
		if w := h.indexed(buffer, names[:]...); h.restoring {
			gl.BlendFuncSeparateiARB(buffer, uint32(w[0]), uint32(w[1]), uint32(w[2]), uint32(w[3]))
			gl.BlendEquationSeparateiARB(buffer, uint32(w[4]), uint32(w[5]))
		}
	}
}
