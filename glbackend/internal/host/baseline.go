package host

import "github.com/cascade9/cascade9/glbackend/internal/gl"

// The baseline is the state that a new context has, and that the executor never touches.

// compatibility stands among the extensions for a context of the compatibility profile.
const compatibility = "GL_ARB_compatibility"

// switchesOff must be off.
var switchesOff = []gl.Enum{
	gl.DITHER, gl.COLOR_LOGIC_OP, gl.RASTERIZER_DISCARD, gl.PRIMITIVE_RESTART, gl.TEXTURE_CUBE_MAP_SEAMLESS,
	gl.POLYGON_SMOOTH, gl.SAMPLE_ALPHA_TO_COVERAGE, gl.SAMPLE_ALPHA_TO_ONE, gl.SAMPLE_COVERAGE,
	gl.CLIP_DISTANCE0, gl.CLIP_DISTANCE1, gl.CLIP_DISTANCE2, gl.CLIP_DISTANCE3,
	gl.CLIP_DISTANCE4, gl.CLIP_DISTANCE5, gl.CLIP_DISTANCE6, gl.CLIP_DISTANCE7,
	gl.LINE_SMOOTH, // no GL line is drawn, but with it on softpipe draws triangles wrongly
}

// extensionSwitches must be off too, where the driver has them.
var extensionSwitches = []struct {
	extension string
	which     gl.Enum
}{
	{compatibility, gl.ALPHA_TEST},
	{compatibility, gl.POLYGON_STIPPLE},
	{"GL_ARB_sample_shading", gl.SAMPLE_SHADING_ARB},
	{"GL_ARB_ES3_compatibility", gl.PRIMITIVE_RESTART_FIXED_INDEX},
	{"GL_EXT_depth_bounds_test", gl.DEPTH_BOUNDS_TEST_EXT},
	{"GL_NV_conservative_raster", gl.CONSERVATIVE_RASTERIZATION_NV},
	{"GL_INTEL_conservative_rasterization", gl.CONSERVATIVE_RASTERIZATION_INTEL},
}

var pixelStores = []struct {
	name  gl.Enum
	value int32
}{
	{gl.PACK_ALIGNMENT, 4}, {gl.PACK_ROW_LENGTH, 0}, {gl.PACK_SKIP_ROWS, 0}, {gl.PACK_SKIP_PIXELS, 0}, {gl.PACK_SWAP_BYTES, 0},
	{gl.UNPACK_ALIGNMENT, 4}, {gl.UNPACK_ROW_LENGTH, 0},
	{gl.UNPACK_SKIP_ROWS, 0}, {gl.UNPACK_SKIP_PIXELS, 0}, {gl.UNPACK_SWAP_BYTES, 0},
	{gl.UNPACK_IMAGE_HEIGHT, 0}, {gl.UNPACK_SKIP_IMAGES, 0},
}

// laterState says which state from after GL 3.3 a host may have changed.
type laterState struct {
	switchesOff                                      []gl.Enum
	viewports                                        uint32
	clipControl, blendEach, queryBuffer, offsetClamp bool
}

func (k *Keeper) findLaterState() laterState {
	has := map[string]bool{}
	for i := range k.integer(gl.NUM_EXTENSIONS) {
		has[k.gl.GetStringi(gl.EXTENSIONS, uint32(i))] = true
	}
	has[compatibility] = gl.Enum(k.integer(gl.CONTEXT_PROFILE_MASK))&gl.CONTEXT_COMPATIBILITY_PROFILE_BIT != 0
	l := laterState{
		viewports:   1,
		clipControl: has["GL_ARB_clip_control"],
		blendEach:   has["GL_ARB_draw_buffers_blend"],
		queryBuffer: has["GL_ARB_query_buffer_object"],
		offsetClamp: has["GL_EXT_polygon_offset_clamp"],
	}
	if has["GL_ARB_viewport_array"] {
		l.viewports = uint32(k.integer(gl.MAX_VIEWPORTS))
	}
	l.switchesOff = append(l.switchesOff, switchesOff...)
	for _, s := range extensionSwitches {
		if has[s.extension] {
			l.switchesOff = append(l.switchesOff, s.which)
		}
	}
	return l
}

func (k *Keeper) setBaseline() {
	for _, which := range k.later.switchesOff {
		k.gl.Disable(which)
	}
	for _, p := range pixelStores {
		k.gl.PixelStorei(p.name, p.value)
	}
	k.gl.BindBuffer(gl.PIXEL_PACK_BUFFER, 0)
	k.gl.BindBuffer(gl.PIXEL_UNPACK_BUFFER, 0)
	k.gl.ClampColor(gl.CLAMP_READ_COLOR, gl.FIXED_ONLY)
	k.gl.PolygonMode(gl.FRONT_AND_BACK, gl.FILL)
	if k.later.clipControl {
		k.gl.ClipControl(gl.LOWER_LEFT, gl.NEGATIVE_ONE_TO_ONE)
	}
	if k.later.queryBuffer {
		k.gl.BindBuffer(gl.QUERY_BUFFER, 0)
	}
}
