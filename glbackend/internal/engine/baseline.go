package engine

import (
	"github.com/go-gl/gl/v3.3-core/gl"
)

// The baseline is the GL state that the executor needs and never touches.

// Switches that go-gl's core profile does not name.
const alphaTest, polygonStipple, depthBoundsTest = 0x0bc0, 0x0b42, 0x8890

// compatibility stands among the extensions for a context of the compatibility profile.
const compatibility = "GL_ARB_compatibility"

// baselineSwitches must be off. Those with an extension exist only where the driver has it.
var baselineSwitches = [...]struct {
	extension string
	which     uint32
}{
	{"", gl.DITHER}, {"", gl.COLOR_LOGIC_OP}, {"", gl.RASTERIZER_DISCARD}, {"", gl.PRIMITIVE_RESTART},
	{"", gl.POLYGON_SMOOTH}, {"", gl.SAMPLE_ALPHA_TO_COVERAGE}, {"", gl.SAMPLE_ALPHA_TO_ONE}, {"", gl.SAMPLE_COVERAGE},
	{"", gl.TEXTURE_CUBE_MAP_SEAMLESS}, {"", gl.CLIP_DISTANCE6}, {"", gl.CLIP_DISTANCE7},
	{"", gl.LINE_SMOOTH}, // no GL line is drawn, but with it on softpipe draws triangles wrongly
	{compatibility, alphaTest}, {compatibility, polygonStipple},
	{"GL_ARB_sample_shading", gl.SAMPLE_SHADING_ARB},
	{"GL_ARB_ES3_compatibility", gl.PRIMITIVE_RESTART_FIXED_INDEX},
	{"GL_EXT_depth_bounds_test", depthBoundsTest},
	{"GL_NV_conservative_raster", gl.CONSERVATIVE_RASTERIZATION_NV},
	{"GL_INTEL_conservative_rasterization", gl.CONSERVATIVE_RASTERIZATION_INTEL},
}

// pixelStores has each parameter and the value that the executor needs.
var pixelStores = [...][2]uint32{
	{gl.PACK_ALIGNMENT, 4}, {gl.PACK_ROW_LENGTH}, {gl.PACK_SKIP_ROWS}, {gl.PACK_SKIP_PIXELS}, {gl.PACK_SWAP_BYTES},
	{gl.UNPACK_ALIGNMENT, 4}, {gl.UNPACK_ROW_LENGTH}, {gl.UNPACK_SKIP_ROWS}, {gl.UNPACK_SKIP_PIXELS}, {gl.UNPACK_SWAP_BYTES},
	{gl.UNPACK_IMAGE_HEIGHT}, {gl.UNPACK_SKIP_IMAGES},
}

// laterState says which state from after GL 3.3 a host may have changed.
type laterState struct {
	switchesOff                                      []uint32
	viewports                                        uint32
	clipControl, blendEach, queryBuffer, offsetClamp bool
}

func laterStateOf(has map[string]bool) laterState {
	l := laterState{
		viewports:   1,
		clipControl: has["GL_ARB_clip_control"], blendEach: has["GL_ARB_draw_buffers_blend"],
		queryBuffer: has["GL_ARB_query_buffer_object"], offsetClamp: has["GL_EXT_polygon_offset_clamp"],
	}
	if has["GL_ARB_viewport_array"] {
		l.viewports = uint32(integer(gl.MAX_VIEWPORTS))
	}
	for _, s := range baselineSwitches {
		if s.extension == "" || has[s.extension] {
			l.switchesOff = append(l.switchesOff, s.which)
		}
	}
	return l
}

func setBaseline(f *features) {
	for _, which := range f.switchesOff {
		gl.Disable(which)
	}
	for _, p := range pixelStores {
		gl.PixelStorei(p[0], int32(p[1]))
	}
	gl.BindBuffer(gl.PIXEL_PACK_BUFFER, 0)
	gl.BindBuffer(gl.PIXEL_UNPACK_BUFFER, 0)
	gl.ClampColor(gl.CLAMP_READ_COLOR, gl.FIXED_ONLY)
	gl.PolygonMode(gl.FRONT_AND_BACK, gl.FILL)
	gl.ProvokingVertex(gl.FIRST_VERTEX_CONVENTION)
	if f.clipControl {
		gl.ClipControl(gl.LOWER_LEFT, gl.NEGATIVE_ONE_TO_ONE)
	}
	if f.queryBuffer {
		gl.BindBuffer(gl.QUERY_BUFFER, 0)
	}
}
