package d3d9_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/cascade9/cascade9/caps"
	. "github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
	"github.com/go-gl/mathgl/mgl32"
)

func assemble(text string) []uint32 { return must(d3dx.AssembleShader(text)) }

// vertexCode passes the position on, and has a register as its colour.
func vertexCode(version, colour string) []uint32 {
	if version == "vs_3_0" {
		return assemble("vs_3_0\n dcl_position v0\n dcl_position o0\n dcl_color o1\n mov o0, v0\n mov o1, " + colour)
	}
	return assemble(version + "\n dcl_position v0\n mov oPos, v0\n mov oD0, " + colour)
}

// pixelCode has c0 as its colour.
func pixelCode(version string) []uint32 {
	if version < "ps_2" {
		return assemble(version + "\n mov r0, c0")
	}
	return assemble(version + "\n mov oC0, c0")
}

func vertexShader(dev *Device) *VertexShader {
	return must(dev.CreateVertexShader(vertexCode("vs_1_1", "c0")))
}

func pixelShader(dev *Device) *PixelShader { return must(dev.CreatePixelShader(pixelCode("ps_1_1"))) }

// drawInClipSpace covers the target with vertices that a vertex shader sees.
func drawInClipSpace(dev *Device) error {
	ok(dev.SetFVF(FVF_XYZ))
	return dev.DrawPrimitiveUP(PT_TRIANGLELIST, 1, Bytes([]mgl32.Vec3{{-1, 1, 0.5}, {4, 1, 0.5}, {-1, -4, 0.5}}), 12)
}

func TestFaultyShadersAreRefused(t *testing.T) {
	dev := newRetailDevice(t, Config{})
	good := vertexCode("vs_2_0", "c0")
	changed := func(token int, value uint32) []uint32 {
		code := slices.Clone(good)
		code[token] = value
		return code
	}
	for reason, code := range map[string][]uint32{
		"empty":               nil,
		"end token":           good[:len(good)-1],
		"not a vertex shader": pixelCode("ps_2_0"),
		"token 0":             changed(0, 0xfffe0400),
		"token 4":             changed(4, 0x02000070), // no such opcode
		"token 4: v1":         changed(6, 0x90e40001), // v1 is not declared
		"token 7: r3":         changed(9, 0x80e40003), // r3 is never written
	} {
		s, err := dev.CreateVertexShader(code)
		fails(t, err, ErrInvalidCall, "CreateVertexShader", reason)
		equal(t, reason, s, nil)
	}
	fails(t, errorOf(dev.CreatePixelShader(good)), ErrInvalidCall, "CreatePixelShader", "not a pixel shader")
	ok(dev.Close())
	fails(t, errorOf(dev.CreateVertexShader(good)), ErrInvalidCall)
}

func TestShadersKeepTheirOwnTokens(t *testing.T) {
	code := slices.Insert(pixelCode("ps_2_0"), 1, 0x0001fffe, 0x0000ffff) // a comment that looks like the end
	given := append(slices.Clone(code), 7, 7)
	s := must(newDevice(t, Config{}).CreatePixelShader(given))
	clear(given)
	clear(s.GetFunction())
	equal(t, "the function", fmt.Sprint(s.GetFunction()), fmt.Sprint(code))
}

func TestShadersLiveWhileSomethingHoldsThem(t *testing.T) {
	dev := newDevice(t, Config{})
	vs, ps := vertexShader(dev), pixelShader(dev)
	bind := func() []error { return []error{dev.SetVertexShader(vs), dev.SetPixelShader(ps)} }
	unbind := func() { ok(dev.SetVertexShader(nil), dev.SetPixelShader(nil)) }
	vs.AddRef()
	vs.Release()
	ok(bind()...)
	vs.Release()
	ps.Release()
	ps.Release() // one too many
	ok(bind()...)
	block := must(dev.CreateStateBlock(SBT_ALL))
	unbind()
	ok(bind()...)
	unbind()
	block.Release()
	for _, err := range bind() {
		fails(t, err, ErrInvalidCall, "released")
	}
	equal(t, "the vertex shader", dev.GetVertexShader(), nil)
	equal(t, "the pixel shader", dev.GetPixelShader(), nil)
}

func TestShadersOfNoDeviceOrAnother(t *testing.T) {
	dev, other := newDevice(t, Config{}), newDevice(t, Config{})
	fails(t, dev.SetVertexShader(vertexShader(other)), ErrInvalidCall, "another device")
	fails(t, dev.SetPixelShader(pixelShader(other)), ErrInvalidCall, "another device")
	fails(t, dev.SetVertexShader(new(VertexShader)), ErrInvalidCall, "zero value")
	fails(t, dev.SetPixelShader(new(PixelShader)), ErrInvalidCall, "zero value")
	equal(t, "the tokens of a zero value", len(new(PixelShader).GetFunction()), 0)
	new(VertexShader).Release()
	(*PixelShader)(nil).Release()
}

func TestShadersSurviveResetAndTheirStateDoesNot(t *testing.T) {
	dev := newDevice(t, Config{})
	vs, ps := vertexShader(dev), pixelShader(dev)
	setShaderState(dev, vs, ps, 2)
	ok(dev.Reset(dev.Config()))
	equal(t, "the state", shaderStateOf(dev), shaderStateOf(newDevice(t, Config{})))
	ok(dev.SetVertexShader(vs), dev.SetVertexShaderConstantF(0, []mgl32.Vec4{{0, 1, 0, 1}}), drawInClipSpace(dev))
	equal(t, "the colour", centre(dev), 0xff00ff00)
}

func TestTransformedVerticesPassAShaderBy(t *testing.T) {
	dev := newDevice(t, Config{})
	vs := vertexShader(dev)
	ok(dev.SetVertexShader(vs), draw(dev, 0xff123456))
	equal(t, "the colour", centre(dev), 0xff123456)
	equal(t, "the shader", dev.GetVertexShader(), vs)
	ok(drawInClipSpace(dev))
	equal(t, "the colour of c0", centre(dev), 0)
}

func TestSoftwareRegistersNeedSoftwareProcessing(t *testing.T) {
	code := vertexCode("vs_2_0", "c256")
	hardware := newDevice(t, Config{VertexProcessing: CREATE_HARDWARE_VERTEXPROCESSING})
	fails(t, errorOf(hardware.CreateVertexShader(code)), ErrInvalidCall, "c256")

	dev := newRetailDevice(t, Config{})
	ok(dev.SetVertexShader(must(dev.CreateVertexShader(code))), dev.SetVertexShaderConstantF(256, []mgl32.Vec4{{1, 0, 0, 1}}))
	for range 2 {
		fails(t, drawInClipSpace(dev), ErrInvalidCall, "software vertex processing")
	}
	ok(dev.SetSoftwareVertexProcessing(true), drawInClipSpace(dev))
	equal(t, "the colour", centre(dev), 0xffff0000)
	ok(dev.SetSoftwareVertexProcessing(false))
	fails(t, drawInClipSpace(dev), ErrInvalidCall, "c256")
}

func TestProfilesTakeTheShadersOfTheirCards(t *testing.T) {
	vertexVersions := []string{"vs_1_1", "vs_2_0", "vs_2_x", "vs_3_0"}
	pixelVersions := []string{"ps_1_1", "ps_1_2", "ps_1_3", "ps_1_4", "ps_2_0", "ps_2_x", "ps_3_0"}
	for profile, last := range map[caps.Profile][2]string{
		caps.FourStages:   {"", ""},
		caps.ShaderModel1: {"vs_1_1", "ps_1_4"},
		caps.ShaderModel2: {"vs_2_0", "ps_2_0"},
		caps.ShaderModel3: {"vs_3_0", "ps_3_0"},
		caps.Full:         {"vs_3_0", "ps_3_0"},
	} {
		dev := newDevice(t, Config{Profile: profile, VertexProcessing: CREATE_HARDWARE_VERTEXPROCESSING})
		mixed := newDevice(t, Config{Profile: profile})
		for _, version := range vertexVersions {
			what, code := fmt.Sprint(version, " on ", profile), vertexCode(version, "c0")
			equal(t, "creating "+what, errorOf(dev.CreateVertexShader(code)) == nil, version <= last[0])
			ok(mixed.SetVertexShader(must(mixed.CreateVertexShader(code))))
			equal(t, "drawing with "+what, drawInClipSpace(mixed) == nil, version <= last[0])
			ok(mixed.SetSoftwareVertexProcessing(true), drawInClipSpace(mixed), mixed.SetSoftwareVertexProcessing(false))
		}
		for _, version := range pixelVersions {
			what := fmt.Sprint("creating ", version, " on ", profile)
			equal(t, what, errorOf(mixed.CreatePixelShader(pixelCode(version))) == nil, version <= last[1])
		}
	}
}

func TestAProfileLimitsTheTemporaries(t *testing.T) {
	code := func(register string) []uint32 { return assemble("ps_2_0 mov oC0, c0 mov " + register + ", c0") }
	card := newDevice(t, Config{Profile: caps.ShaderModel2})
	ok(errorOf(card.CreatePixelShader(code("r11"))), errorOf(newDevice(t, Config{}).CreatePixelShader(code("r31"))))
	fails(t, errorOf(card.CreatePixelShader(code("r12"))), ErrInvalidCall, "r12", "12 temporaries")
}

func TestAShaderFromBeforeAProfileCannotDraw(t *testing.T) {
	dev := newDevice(t, Config{})
	ps := must(dev.CreatePixelShader(pixelCode("ps_3_0")))
	ok(dev.Reset(Config{Width: 8, Height: 8, Profile: caps.ShaderModel2}), dev.SetPixelShader(ps))
	fails(t, draw(dev, 0), ErrInvalidCall, "ps_3_0", "ps_2_0")
}

func TestCapsTellWhatEachProfileDoes(t *testing.T) {
	type card struct {
		vertex, pixel           uint32
		constants, targets      int
		patches, vertexTextures bool
	}
	for profile, want := range map[caps.Profile]card{
		caps.FourStages:   {0, 0, 0, 1, false, false},
		caps.ShaderModel1: {0xfffe0101, 0xffff0104, 96, 1, true, false},
		caps.ShaderModel2: {0xfffe0200, 0xffff0200, 256, 4, true, false},
		caps.ShaderModel3: {0xfffe0300, 0xffff0300, 256, 4, false, true},
		caps.Full:         {0xfffe0300, 0xffff0300, 256, 4, true, true},
	} {
		dev := newDevice(t, Config{Profile: profile, VertexProcessing: CREATE_HARDWARE_VERTEXPROCESSING})
		c := dev.GetDeviceCaps()
		equal(t, fmt.Sprint("the caps of ", profile), card{
			c.VertexShaderVersion, c.PixelShaderVersion, c.MaxVertexShaderConst, c.NumSimultaneousRTs,
			c.DevCaps&caps.DEVCAPS_NPATCHES != 0, c.VertexTextureFilterCaps != 0,
		}, want)

		does := card{vertex: want.vertex, pixel: want.pixel, patches: dev.SetNPatchMode(2) == nil}
		does.vertexTextures = dev.CheckDeviceFormat(USAGE_QUERY_VERTEXTEXTURE, RTYPE_TEXTURE, FMT_R32F) == nil
		for dev.SetVertexShaderConstantF(does.constants, make([]mgl32.Vec4, 1)) == nil {
			does.constants++
		}
		for dev.SetRenderTarget(does.targets, must(dev.CreateRenderTarget(8, 8, FMT_A8R8G8B8, 0, false))) == nil {
			does.targets++
		}
		equal(t, fmt.Sprint("what is done by ", profile), does, want)
	}
}

func TestVendorFormats(t *testing.T) {
	dev := newDevice(t, Config{})
	for _, format := range []Format{FMT_INTZ, FMT_DF16, FMT_DF24, FMT_D16, FMT_D24S8, FMT_D24X8} {
		ok(dev.CheckDeviceFormat(USAGE_DEPTHSTENCIL, RTYPE_TEXTURE, format))
		depth := must(dev.CreateTexture(8, 8, 1, USAGE_DEPTHSTENCIL, format, POOL_DEFAULT))
		ok(dev.SetDepthStencilSurface(must(depth.GetSurfaceLevel(0))), dev.Clear(nil, CLEAR_ZBUFFER, 0, 1, 0), draw(dev, 0))
		fails(t, errorOf(dev.CreateTexture(8, 8, 1, 0, format, POOL_MANAGED)), ErrInvalidCall, "only for depth buffers")
	}

	ok(dev.CheckDeviceFormat(USAGE_RENDERTARGET, RTYPE_SURFACE, FMT_NULL))
	fails(t, errorOf(dev.CreateTexture(8, 8, 1, 0, FMT_NULL, POOL_MANAGED)), ErrInvalidCall, "only for render targets")
	texture := must(dev.CreateTexture(2, 2, 1, USAGE_RENDERTARGET, FMT_NULL, POOL_DEFAULT))
	for _, null := range []*Surface{must(dev.CreateRenderTarget(2, 2, FMT_NULL, 0, false)), must(texture.GetSurfaceLevel(0))} {
		ok(dev.SetRenderTarget(0, null))
		equal(t, "the viewport", dev.GetViewport(), Viewport{Width: 2, Height: 2, MaxZ: 1})
		ok(dev.Clear(nil, CLEAR_TARGET, 0xffffffff, 1, 0), draw(dev, 0xffffffff))
		fails(t, errorOf(null.Image()), ErrInvalidCall)
		equal(t, "the back buffer", centre(dev), 0)
	}
}

func TestFurtherTargets(t *testing.T) {
	dev := newDevice(t, Config{})
	s := must(dev.CreateRenderTarget(4, 4, FMT_R32F, 0, false))
	fails(t, dev.SetRenderTarget(0, nil), ErrInvalidCall)
	fails(t, dev.SetRenderTarget(4, s), ErrInvalidCall)
	ok(dev.SetRenderTarget(3, s))
	equal(t, "the viewport's width", dev.GetViewport().Width, 8)
	equal(t, "target 3", must(dev.GetRenderTarget(3)), s)
	equal(t, "target 2", must(dev.GetRenderTarget(2)), nil)
	ok(dev.Reset(dev.Config()))
	equal(t, "target 3 after Reset", must(dev.GetRenderTarget(3)), nil)
}

func TestLookupsNeedAShaderTrianglesAndPatches(t *testing.T) {
	dev := newDevice(t, Config{})
	position := VertexElement{Type: DECLTYPE_FLOAT3}
	lookup := VertexElement{Type: DECLTYPE_FLOAT2, Method: DECLMETHOD_LOOKUP, Usage: DECLUSAGE_SAMPLE}
	presampled := VertexElement{Type: DECLTYPE_UNUSED, Method: DECLMETHOD_LOOKUPPRESAMPLED, Usage: DECLUSAGE_SAMPLE, UsageIndex: 1}
	for _, faulty := range [][]VertexElement{
		{position, lookup, presampled},
		{position, {Type: DECLTYPE_FLOAT2, Usage: DECLUSAGE_SAMPLE}},
		{position, {Type: DECLTYPE_FLOAT2, Method: DECLMETHOD_LOOKUP, Usage: DECLUSAGE_TEXCOORD}},
		{position, {Type: DECLTYPE_FLOAT1, Method: DECLMETHOD_LOOKUP, Usage: DECLUSAGE_SAMPLE}},
		{position, {Type: DECLTYPE_FLOAT2, Method: DECLMETHOD_LOOKUPPRESAMPLED, Usage: DECLUSAGE_SAMPLE}},
	} {
		fails(t, errorOf(dev.CreateVertexDeclaration(faulty)), ErrInvalidCall)
	}

	ok(dev.SetVertexDeclaration(must(dev.CreateVertexDeclaration([]VertexElement{position, lookup}))))
	draw := func(primitive PrimitiveType) error { return dev.DrawPrimitiveUP(primitive, 1, make([]byte, 36), 12) }
	ok(dev.SetNPatchMode(2))
	fails(t, draw(PT_TRIANGLELIST), ErrInvalidCall, "vertex shader")
	ok(dev.SetVertexShader(vertexShader(dev)), draw(PT_TRIANGLELIST))
	fails(t, draw(PT_LINELIST), ErrInvalidCall, "triangles")
	ok(dev.SetNPatchMode(0))
	fails(t, draw(PT_TRIANGLELIST), ErrInvalidCall, "SetNPatchMode")
}
