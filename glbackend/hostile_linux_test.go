//go:build cgo

package glbackend_test

import (
	"fmt"
	"image"
	"maps"
	"slices"
	"testing"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/cascade9/cascade9/d3d9"
)

func hasExtension(name string) bool {
	for i := range uint32(integer(gl.NUM_EXTENSIONS)) {
		if gl.GoStr(gl.GetStringi(gl.EXTENSIONS, i)) == name {
			return true
		}
	}
	return false
}

// beHostile sets every state that could spoil a picture to a value that would.
func (g *game) beHostile(t *testing.T) {
	g.bindHostileObjects()
	for _, which := range []uint32{
		gl.BLEND, gl.CULL_FACE, gl.DEPTH_TEST, gl.STENCIL_TEST, gl.SCISSOR_TEST, gl.DITHER, gl.COLOR_LOGIC_OP, gl.DEPTH_CLAMP,
		gl.RASTERIZER_DISCARD, gl.PRIMITIVE_RESTART, gl.POLYGON_SMOOTH, gl.LINE_SMOOTH, gl.POLYGON_OFFSET_FILL, gl.FRAMEBUFFER_SRGB,
		gl.SAMPLE_ALPHA_TO_COVERAGE, gl.SAMPLE_ALPHA_TO_ONE, gl.SAMPLE_COVERAGE, gl.SAMPLE_MASK, gl.TEXTURE_CUBE_MAP_SEAMLESS,
		gl.PROGRAM_POINT_SIZE, gl.CLIP_DISTANCE0, gl.CLIP_DISTANCE5, gl.CLIP_DISTANCE7,
	} {
		gl.Enable(which)
	}
	gl.Disable(gl.MULTISAMPLE)
	gl.Disablei(gl.BLEND, 3)
	gl.BlendFuncSeparate(gl.ZERO, gl.CONSTANT_COLOR, gl.DST_ALPHA, gl.SRC_COLOR)
	gl.BlendEquationSeparate(gl.FUNC_REVERSE_SUBTRACT, gl.MIN)
	gl.BlendColor(0.1, 0.2, 0.3, 0.4)
	gl.LogicOp(gl.INVERT)
	gl.ColorMask(false, true, false, false)
	gl.ColorMaski(2, true, false, true, false)
	gl.ClampColor(gl.CLAMP_READ_COLOR, gl.TRUE)
	gl.DepthFunc(gl.NEVER)
	gl.DepthMask(false)
	gl.DepthRange(0.75, 0.25)
	gl.StencilFuncSeparate(gl.FRONT, gl.NEVER, 3, 0x0f)
	gl.StencilFuncSeparate(gl.BACK, gl.GREATER, 200, 0xf0)
	gl.StencilOpSeparate(gl.FRONT, gl.INVERT, gl.INCR, gl.DECR)
	gl.StencilOpSeparate(gl.BACK, gl.ZERO, gl.REPLACE, gl.INCR_WRAP)
	gl.StencilMaskSeparate(gl.FRONT, 0x11)
	gl.StencilMaskSeparate(gl.BACK, 0)
	gl.Scissor(1, 2, 0, 0)
	gl.Viewport(-5, 7, 3, 2)
	gl.CullFace(gl.FRONT_AND_BACK)
	gl.FrontFace(gl.CW)
	gl.PolygonMode(gl.FRONT_AND_BACK, gl.LINE)
	gl.PolygonOffset(100, 1e6)
	gl.PointSize(9)
	gl.PrimitiveRestartIndex(1)
	gl.SampleCoverage(0, false)
	gl.SampleMaski(0, 0x80000000)
	gl.ClearColor(0.5, 0.25, 0.125, 0.75)
	gl.ClearDepth(0.125)
	gl.ClearStencil(77)
	for location := range uint32(15) {
		gl.VertexAttrib4f(location+1, 9, -9, 0.5, 3)
	}
	for p, value := range map[uint32]int32{
		gl.PACK_ALIGNMENT: 8, gl.PACK_ROW_LENGTH: 999, gl.PACK_SKIP_ROWS: 2, gl.PACK_SKIP_PIXELS: 3, gl.PACK_SWAP_BYTES: 1,
		gl.UNPACK_ALIGNMENT: 8, gl.UNPACK_ROW_LENGTH: 777, gl.UNPACK_SKIP_ROWS: 4, gl.UNPACK_SKIP_PIXELS: 5, gl.UNPACK_SWAP_BYTES: 1,
		gl.PACK_IMAGE_HEIGHT: 55, gl.UNPACK_IMAGE_HEIGHT: 66, gl.UNPACK_SKIP_IMAGES: 1,
	} {
		gl.PixelStorei(p, value)
	}
	for extension, set := range laterHostilities {
		if hasExtension(extension) {
			set()
		}
	}
	if code := gl.GetError(); code != gl.NO_ERROR {
		t.Fatalf("setting hostile state gave GL error %#x", code)
	}
}

var laterHostilities = map[string]func(){
	"GL_ARB_clip_control":         func() { gl.ClipControl(gl.UPPER_LEFT, gl.ZERO_TO_ONE) },
	"GL_ARB_draw_buffers_blend":   func() { gl.BlendFunciARB(5, gl.ONE, gl.DST_COLOR); gl.BlendEquationiARB(6, gl.MAX) },
	"GL_ARB_sample_shading":       func() { gl.Enable(gl.SAMPLE_SHADING_ARB); gl.MinSampleShadingARB(1) },
	"GL_ARB_ES3_compatibility":    func() { gl.Enable(gl.PRIMITIVE_RESTART_FIXED_INDEX) },
	"GL_EXT_polygon_offset_clamp": func() { gl.PolygonOffsetClampEXT(100, 1e6, 0.5) },
	"GL_ARB_query_buffer_object":  func() { newBuffer(gl.QUERY_BUFFER) },
	"GL_ARB_draw_indirect":        func() { newBuffer(gl.DRAW_INDIRECT_BUFFER) },
	"GL_ARB_viewport_array": func() {
		gl.ViewportIndexedf(9, 0.5, 1.5, 6, 7)
		gl.ScissorIndexed(4, 1, 2, 3, 4)
		gl.DepthRangeIndexed(2, 0.5, 0.625)
		gl.Disablei(gl.SCISSOR_TEST, 15)
	},
	"GL_ARB_compatibility": func() {
		const alphaTest, polygonStipple = 0x0bc0, 0x0b42
		gl.Enable(alphaTest)
		gl.Enable(polygonStipple)
		gl.PolygonMode(gl.BACK, gl.POINT)
	},
}

func newBuffer(target uint32) uint32 {
	name := generate(gl.GenBuffers)
	gl.BindBuffer(target, name)
	gl.BufferData(target, 1024, nil, gl.STATIC_DRAW)
	return name
}

const unitsChecked = 16

func (g *game) bindHostileObjects() {
	for unit := range uint32(unitsChecked) {
		gl.ActiveTexture(gl.TEXTURE0 + unit)
		for _, target := range []uint32{gl.TEXTURE_1D, gl.TEXTURE_2D, gl.TEXTURE_2D_ARRAY, gl.TEXTURE_3D, gl.TEXTURE_CUBE_MAP, gl.TEXTURE_BUFFER, gl.TEXTURE_RECTANGLE} {
			gl.BindTexture(target, generate(gl.GenTextures))
		}
		sampler := generate(gl.GenSamplers)
		gl.SamplerParameteri(sampler, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE)
		gl.BindSampler(unit, sampler)
	}
	gl.ActiveTexture(gl.TEXTURE5)
	gl.BindBufferRange(gl.UNIFORM_BUFFER, 0, newBuffer(gl.UNIFORM_BUFFER), 256, 64)
	gl.BindBufferBase(gl.UNIFORM_BUFFER, 1, newBuffer(gl.UNIFORM_BUFFER))
	for _, target := range []uint32{
		gl.ARRAY_BUFFER, gl.ELEMENT_ARRAY_BUFFER, gl.UNIFORM_BUFFER, gl.PIXEL_PACK_BUFFER, gl.PIXEL_UNPACK_BUFFER,
		gl.COPY_READ_BUFFER, gl.COPY_WRITE_BUFFER, gl.TEXTURE_BUFFER, gl.TRANSFORM_FEEDBACK_BUFFER,
	} {
		newBuffer(target)
	}
	gl.VertexAttribPointerWithOffset(3, 2, gl.SHORT, true, 12, 4)
	gl.EnableVertexAttribArray(3)
	gl.BindRenderbuffer(gl.RENDERBUFFER, generate(gl.GenRenderbuffers))
	gl.ReadBuffer(gl.NONE)
	// These have no stencil buffer, so GL reports a stencil reference of 0 while they are bound.
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, generate(gl.GenFramebuffers))
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, generate(gl.GenFramebuffers))
}

// snapshot is all the state that GL will tell of. It is found by asking for every enum, so it
// owes nothing to the engine's own list.
type snapshot map[string][4]float64

// lastEnum stops short of the device's UUID, which crashes Mesa 22 when it is read as a number.
const lastEnum = 0x9580

// changing reports the enums that are readings and not state: the time, free memory, the log,
// and on NVIDIA whether anything has been drawn.
func changing(name uint32) bool {
	const occlusionTestResultHP = 0x8166
	return name == gl.TIMESTAMP || name == occlusionTestResultHP || name >= 0x9047 && name <= 0x904b || name >= 0x87fb && name <= 0x87fd ||
		name == gl.DEBUG_LOGGED_MESSAGES || name == gl.DEBUG_NEXT_LOGGED_MESSAGE_LENGTH
}

func (g *game) snapshot() snapshot {
	s := snapshot{}
	numbers, integers := make([]float64, 1024), make([]int32, 1024)
	plain := func(place string, name uint32) bool {
		clear(numbers[:4])
		if gl.GetDoublev(name, &numbers[0]); gl.GetError() != gl.NO_ERROR {
			return false
		}
		s[fmt.Sprintf("%#x %s", name, place)] = [4]float64(numbers)
		return true
	}
	indexed := func(name, index uint32) bool {
		clear(integers[:4])
		if gl.GetIntegeri_v(name, index, &integers[0]); gl.GetError() != gl.NO_ERROR {
			return false
		}
		s[fmt.Sprintf("%#x [%d]", name, index)] = [4]float64{float64(integers[0]), float64(integers[1]), float64(integers[2]), float64(integers[3])}
		return true
	}
	var names []uint32
	for name := range uint32(lastEnum) {
		if !changing(name) && plain("as bound", name) {
			names = append(names, name)
		}
		for index := uint32(0); index < 16 && !changing(name) && indexed(name, index); index++ {
		}
	}
	again := func(place string) {
		for _, name := range names {
			plain(place, name)
		}
	}
	active, draw, read := integer(gl.ACTIVE_TEXTURE), integer(gl.DRAW_FRAMEBUFFER_BINDING), integer(gl.READ_FRAMEBUFFER_BINDING)
	gl.BindFramebuffer(gl.FRAMEBUFFER, g.framebuffer)
	for unit := range uint32(unitsChecked) {
		gl.ActiveTexture(gl.TEXTURE0 + unit)
		again(fmt.Sprint("on unit ", unit))
		for _, name := range []uint32{gl.VERTEX_ATTRIB_ARRAY_ENABLED, gl.VERTEX_ATTRIB_ARRAY_BUFFER_BINDING, gl.VERTEX_ATTRIB_ARRAY_DIVISOR, gl.CURRENT_VERTEX_ATTRIB} {
			clear(numbers[:4])
			gl.GetVertexAttribdv(unit, name, &numbers[0])
			gl.GetError() // in the compatibility profile attribute 0 has no current value
			s[fmt.Sprintf("%#x of attribute %d", name, unit)] = [4]float64(numbers)
		}
		s[fmt.Sprint("blending of buffer ", unit%8)] = [4]float64{map[bool]float64{true: 1}[gl.IsEnabledi(gl.BLEND, unit%8)]}
	}
	gl.ActiveTexture(uint32(active))
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, uint32(draw))
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, uint32(read))
	return s
}

func (g *game) wantUnchanged(t *testing.T, before snapshot, when string) {
	t.Helper()
	if code := gl.GetError(); code != gl.NO_ERROR {
		t.Errorf("%s the host has GL error %#x", when, code)
	}
	after, reported := g.snapshot(), 0
	for _, name := range slices.Sorted(maps.Keys(before)) {
		if before[name] != after[name] && reported < 20 {
			t.Errorf("%s, state %s is %v; it was %v", when, name, after[name], before[name])
			reported++
		}
	}
}

// drawFlag uses an upload, a clear, depth, a query and a read-back.
func drawFlag(t *testing.T, dev *d3d9.Device) {
	query, err := dev.CreateQuery(d3d9.QUERYTYPE_OCCLUSION)
	must(t, err)
	must(t,
		dev.Clear(nil, everything, black, 1, 0),
		dev.SetTexture(0, solidTexture(t, dev, 3, red)), fill(dev, image.Rect(0, 0, 3, 2), 0.25, white), dev.SetTexture(0, nil),
		query.Issue(d3d9.ISSUE_BEGIN), fill(dev, image.Rect(2, 1, 5, 3), 0.5, green), query.Issue(d3d9.ISSUE_END),
	)
	if samples, err := query.GetData(); samples != 5 || err != nil {
		t.Errorf("the query gives %d, %v; want 5", samples, err)
	}
	wantRows(t, pictureOf(t, dev), flag...)
	must(t, dev.Present())
}

var flag = []string{
	"rrr..",
	"rrrgg",
	"..ggg",
	".....",
}

func TestHostileStateIsHarmlessAndKept(t *testing.T) {
	for name, direct := range modes {
		t.Run(name, func(t *testing.T) {
			g := newGame(t, 5, 4)
			g.beHostile(t)
			before := g.snapshot()
			if len(before) < 2000 {
				t.Fatalf("the snapshot has only %d states", len(before))
			}
			dev := g.device(t, direct)
			g.wantUnchanged(t, before, "after CreateDevice")
			drawFlag(t, dev)
			g.wantUnchanged(t, before, "after Present")
			must(t, dev.Close())
			g.wantUnchanged(t, before, "after Close")
			wantRows(t, g.picture(), flag...)
		})
	}
}

func TestHostMayChangeStateBetweenFrames(t *testing.T) {
	g := newGame(t, 5, 4)
	before := g.snapshot()
	dev := g.device(t, true)
	drawFlag(t, dev)
	g.wantUnchanged(t, before, "after the first frame")
	g.beHostile(t)
	before = g.snapshot()
	drawFlag(t, dev)
	g.wantUnchanged(t, before, "after the second frame")
}

func TestHostsPendingErrorStaysItsOwn(t *testing.T) {
	g := newGame(t, 5, 4)
	for code, provoke := range map[uint32]func(){
		gl.INVALID_ENUM:      func() { gl.Enable(0xffff) },
		gl.INVALID_VALUE:     func() { gl.Viewport(0, 0, -1, -1) },
		gl.INVALID_OPERATION: gl.EndConditionalRender,
	} {
		before := g.snapshot()
		provoke()
		drawFlag(t, g.device(t, true))
		if got := gl.GetError(); got != code {
			t.Errorf("the host's error %#x became %#x", code, got)
		}
		g.wantUnchanged(t, before, "with an error pending")
	}
}

func TestHostsProgramMayAwaitDeletion(t *testing.T) {
	g := newGame(t, 5, 4)
	dev := g.device(t, true)
	gl.DeleteProgram(g.program)
	drawFlag(t, dev)
	if name := uint32(integer(gl.CURRENT_PROGRAM)); name != 0 && name != g.program {
		t.Errorf("the host is left with program %d", name)
	}
}

func TestOnlyTheFirstDrawBufferIsWritten(t *testing.T) {
	for name, direct := range modes {
		t.Run(name, func(t *testing.T) {
			g := newGame(t, 5, 4)
			normals := newTexture(5, 4, blue, blue)
			gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT1, gl.TEXTURE_2D, normals, 0)
			gl.DrawBuffers(2, &[]uint32{gl.COLOR_ATTACHMENT0, gl.COLOR_ATTACHMENT1}[0])
			gl.ReadBuffer(gl.COLOR_ATTACHMENT1)
			before, texels := g.snapshot(), readTexture(normals, 20)
			drawFlag(t, g.device(t, direct))
			g.wantUnchanged(t, before, "with two draw buffers")
			wantRows(t, g.picture(), flag...)
			if got := readTexture(normals, 20); !slices.Equal(got, texels) {
				t.Errorf("the second buffer became %v", got)
			}
		})
	}
}
