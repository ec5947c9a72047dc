package d3d9_test

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	. "github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/ref"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/go-gl/mathgl/mgl32"
)

// TestInvalidCalls makes each mistake, and checks the error, the hook, and that nothing changed.
func TestInvalidCalls(t *testing.T) {
	var hooked []error
	dev, other := newDevice(t, Config{OnError: func(err error) { hooked = append(hooked, err) }}), newDevice(t, Config{})
	list := settingsOf(dev)
	ok(dev.Clear(nil, CLEAR_TARGET, 0xff102030, 0, 0))
	state := changeAll(list)
	hooked = nil

	texture := func(usage Usage, format Format, pool Pool) *Texture {
		return must(dev.CreateTexture(8, 8, 1, usage, format, pool))
	}
	plain := func(size int, format Format, pool Pool) *Surface {
		return must(dev.CreateOffscreenPlainSurface(size, size, format, pool))
	}
	var (
		back, depth      = dev.GetBackBuffer(), dev.GetDepthStencilSurface()
		managed          = texture(0, FMT_A8R8G8B8, POOL_MANAGED)
		system, video    = plain(8, FMT_A8R8G8B8, POOL_SYSTEMMEM), plain(8, FMT_A8R8G8B8, POOL_DEFAULT)
		locked, released = plain(8, FMT_A8R8G8B8, POOL_SYSTEMMEM), solidTexture(dev, 0)
		buffer           = vertexBuffer(dev, make([]byte, 16))
		nan              = float32(math.NaN())
	)
	must(locked.LockRect(nil, 0))
	released.Release()
	declare := func(e ...VertexElement) error { return errorOf(dev.CreateVertexDeclaration(e)) }

	// The first word of each row starts the message; the others are the value and the rule.
	rows := []struct {
		err   error
		words string
	}{
		{dev.SetRenderState(1, TRUE), "SetRenderState(RenderState(1))|no such state"},
		{dev.SetRenderState(1<<31, TRUE), "SetRenderState|no such state"},
		{dev.SetRenderState(RS_CULLMODE, Cull(9)), "SetRenderState(RS_CULLMODE)|Cull(9)|does not take"},
		{dev.SetRenderState(RS_CULLMODE, DWORD(0)), "SetRenderState(RS_CULLMODE)|Cull(0)"},
		{dev.SetRenderState(RS_CULLMODE, BLEND_ZERO), "SetRenderState|takes a Cull|BLEND_ZERO is a Blend"},
		{dev.SetRenderState(RS_DESTBLEND, BLEND_BOTHSRCALPHA), "SetRenderState(RS_DESTBLEND)|BLEND_BOTHSRCALPHA"},
		{dev.SetRenderState(RS_VERTEXBLEND, DWORD(4)), "SetRenderState(RS_VERTEXBLEND)|(4)"},
		{dev.SetRenderState(RS_LIGHTING, nil), "SetRenderState(RS_LIGHTING)|nil"},
		{dev.SetRenderState(RS_LIGHTING, (*Bool)(nil)), "SetRenderState(RS_LIGHTING)|nil"},
		{dev.SetRenderStateFloat(RS_ALPHAREF, 0.5), "SetRenderState(RS_ALPHAREF)|0.5 is a float"},
		{dev.SetRenderStateBool(RS_FOGEND, true), "SetRenderState(RS_FOGEND)|takes a float"},
		{errorOf(dev.GetRenderState(300)), "GetRenderState|300|no such state"},
		{dev.SetTextureStageState(8, TSS_COLOROP, TOP_ADD), "SetTextureStageState(8, TSS_COLOROP)|0 to 7"},
		{dev.SetTextureStageState(0, TSS_COLOROP, TextureOp(27)), "SetTextureStageState|TextureOp(27)"},
		{dev.SetTextureStageState(0, TSS_COLORARG1, TextureArg(7)), "SetTextureStageState|does not take"},
		{dev.SetTextureStageState(0, TSS_RESULTARG, TA_DIFFUSE), "SetTextureStageState|TA_DIFFUSE"},
		{errorOf(dev.GetTextureStageState(-1, TSS_COLOROP)), "GetTextureStageState(-1|0 to 7"},
		{dev.SetSamplerState(16, SAMP_MINFILTER, TEXF_POINT), "SetSamplerState(16|0 to 15"},
		{dev.SetSamplerState(0, SAMP_MINFILTER, TextureFilter(4)), "SetSamplerState|TextureFilter(4)"},
		{errorOf(dev.GetSamplerState(0, 14)), "GetSamplerState|no such state"},
		{dev.SetTexture(261, nil), "SetTexture(261)|DMAPSAMPLER"},
		{dev.SetTexture(0, texture(0, FMT_L8, POOL_SCRATCH)), "SetTexture(0)|POOL_SCRATCH"},
		{dev.SetTexture(0, texture(0, FMT_L8, POOL_SYSTEMMEM)), "SetTexture(0)|DEVCAPS_TEXTURESYSTEMMEMORY"},
		{dev.SetTexture(0, released), "SetTexture(0)|released"},
		{dev.SetTexture(0, solidTexture(other, 0)), "SetTexture(0)|another device"},
		{dev.SetTexture(0, &CubeTexture{}), "SetTexture(0)|zero value"},
		{errorOf(dev.GetTexture(255)), "GetTexture(255)"},
		{dev.SetTransform(4, mgl32.Mat4{}), "SetTransform(TransformState(4))|TS_VIEW"},
		{dev.SetTransform(TS_WORLDMATRIX(256), mgl32.Mat4{}), "SetTransform|(255)"},
		{dev.MultiplyTransform(TS_WORLDMATRIX(-254), mgl32.Mat4{}), "MultiplyTransform|(255)"},
		{errorOf(dev.GetTransform(0)), "GetTransform"},
		{dev.SetLight(0, Light{Type: LIGHT_POINT, Attenuation1: -2}), "SetLight(0)|-2|negative"},
		{dev.LightEnable(-1, true), "LightEnable(-1)|negative"},
		{errorOf(dev.GetLight(0)), "GetLight(0)|no light"},
		{errorOf(dev.GetLightEnable(0)), "GetLightEnable(0)|no light"},
		{dev.SetClipPlane(6, mgl32.Vec4{}), "SetClipPlane(6)|0 to 5"},
		{errorOf(dev.GetClipPlane(-1)), "GetClipPlane(-1)"},
		{dev.SetViewport(Viewport{X: -1}), "SetViewport|X:-1"},
		{dev.SetViewport(Viewport{MaxZ: nan}), "SetViewport|NaN|0 to 1"},
		{dev.SetCurrentTexturePalette(1 << 16), "SetCurrentTexturePalette|65536"},
		{dev.SetPaletteEntries(-1, [256]Color{}), "SetPaletteEntries|-1"},
		{dev.SetStreamSource(16, nil, 0, 0), "SetStreamSource(16)|0 to 15"},
		{dev.SetStreamSource(0, buffer, 0, 1025), "SetStreamSource(0)|1025|1024"},
		{dev.SetStreamSource(0, &VertexBuffer{}, 0, 4), "SetStreamSource(0)|zero value"},
		{dev.SetIndices(indexBuffer(other, 0)), "SetIndices|another device"},
		{dev.SetFVF(FVF_XYZ | 9<<8), "SetFVF|8 coordinate sets"},
		{dev.SetVertexDeclaration(&VertexDeclaration{}), "SetVertexDeclaration|zero value"},
		{declare(VertexElement{Offset: 2}), "CreateVertexDeclaration|element 0|offset 2"},
		{declare(VertexElement{Type: DECLTYPE_UNUSED}), "CreateVertexDeclaration|DECLTYPE_UNUSED"},
		{declare(VertexElement{Method: DECLMETHOD_UV}), "CreateVertexDeclaration|DECLMETHOD_UV"},
		{declare(VertexElement{}, VertexElement{Offset: 4}), "CreateVertexDeclaration|element 1 repeats"},
		{dev.EndScene(), "EndScene|no BeginScene"},
		{errorOf(dev.EndStateBlock()), "EndStateBlock|no BeginStateBlock"},
		{errorOf(dev.CreateStateBlock(0)), "CreateStateBlock|StateBlockType(0)"},
		{dev.SetRenderTarget(0, nil), "SetRenderTarget|nil"},
		{dev.SetRenderTarget(4, back), "SetRenderTarget|index 4"},
		{dev.SetRenderTarget(0, video), "SetRenderTarget|USAGE_RENDERTARGET"},
		{dev.SetDepthStencilSurface(back), "SetDepthStencilSurface|USAGE_DEPTHSTENCIL"},
		{dev.Clear(nil, 9, 0, 0, 0), "Clear|unknown flags"},
		{dev.Resize(0, 8), "Resize|0×8"},
		{dev.Reset(Config{Width: 4, Height: 4, DepthFormat: FMT_D32}), "Reset|FMT_D32"},
		{dev.Reset(Config{Width: 4, Height: 4, Profile: "voodoo"}), "Reset|voodoo|one-texture"},
		{dev.Reset(Config{Width: 4, Height: 4, VertexProcessing: 1}), "Reset|vertex processing"},
		{errorOf(dev.CreateTexture(8, 8, 5, 0, FMT_L8, POOL_MANAGED)), "CreateTexture|5 levels|4"},
		{errorOf(dev.CreateTexture(8, 8, 1, 0, FMT_G8R8_G8B8, POOL_MANAGED)), "CreateTexture|FMT_G8R8_G8B8"},
		{errorOf(dev.CreateTexture(8, 8, 1, USAGE_RENDERTARGET, FMT_A8R8G8B8, POOL_MANAGED)), "CreateTexture|needs POOL_DEFAULT"},
		{errorOf(dev.CreateTexture(8, 8, 1, USAGE_DYNAMIC, FMT_L8, POOL_MANAGED)), "CreateTexture|USAGE_DYNAMIC|POOL_MANAGED"},
		{errorOf(dev.CreateTexture(8, 8, 2, USAGE_AUTOGENMIPMAP, FMT_L8, POOL_MANAGED)), "CreateTexture|0 or 1 levels"},
		{errorOf(dev.CreateCubeTexture(8, 1, USAGE_RENDERTARGET, FMT_DXT1, POOL_DEFAULT)), "CreateCubeTexture|FMT_DXT1"},
		{errorOf(dev.CreateVolumeTexture(8, 8, 0, 1, 0, FMT_L8, POOL_MANAGED)), "CreateVolumeTexture|8×8×0"},
		{errorOf(dev.CreateRenderTarget(8, 8, FMT_A8R8G8B8, MULTISAMPLE_4_SAMPLES, true)), "CreateRenderTarget|lockable"},
		{errorOf(dev.CreateOffscreenPlainSurface(8, 8, FMT_L8, POOL_MANAGED)), "CreateOffscreenPlainSurface|POOL_MANAGED"},
		{errorOf(dev.CreateVertexBuffer(0, 0, 0, POOL_DEFAULT)), "CreateVertexBuffer|size 0"},
		{errorOf(dev.CreateVertexBuffer(4, 0, 0, POOL_SCRATCH)), "CreateVertexBuffer|POOL_SCRATCH"},
		{errorOf(dev.CreateIndexBuffer(4, 0, FMT_L16, POOL_DEFAULT)), "CreateIndexBuffer|FMT_L16"},
		{errorOf(buffer.Lock(8, 9, 0)), "Lock|9 bytes at offset 8|16"},
		{buffer.Write(math.MaxInt, []byte{1}), "Write|not inside"},
		{buffer.Unlock(), "Unlock|not locked"},
		{errorOf(managed.LockRect(1, nil, 0)), "LockRect|level 1"},
		{errorOf(managed.LockRect(0, &Rect{2, 2, 2, 4}, 0)), "LockRect|empty"},
		{errorOf(managed.LockRect(0, &Rect{0, 0, 9, 4}, 0)), "LockRect|not inside"},
		{errorOf(managed.LockRect(0, nil, LOCK_DISCARD)), "LockRect|USAGE_DYNAMIC"},
		{errorOf(locked.LockRect(nil, 0)), "LockRect|already locked"},
		{managed.UnlockRect(0), "UnlockRect|not locked"},
		{managed.SetAutoGenFilterType(TEXF_NONE), "SetAutoGenFilterType|TEXF_NONE"},
		{errorOf(depth.Image()), "Image|depth buffer"},
		{dev.ReadPixels(image.NewNRGBA(image.Rect(0, 0, 4, 4))), "ReadPixels|8×8"},
		{dev.ReadPixels(&image.NRGBA{Rect: image.Rect(0, 0, 8, 8), Stride: math.MaxInt / 4, Pix: make([]byte, 256)}), "ReadPixels|8×8"},
		{dev.UpdateSurface(video, nil, back, image.Point{}), "UpdateSurface|POOL_SYSTEMMEM"},
		{dev.UpdateSurface(system, nil, back, image.Pt(1, 0)), "UpdateSurface|not inside"},
		{dev.UpdateSurface(locked, nil, back, image.Point{}), "UpdateSurface|source is locked"},
		{dev.UpdateTexture(nil, managed), "UpdateTexture|nil"},
		{dev.UpdateTexture(texture(0, FMT_L8, POOL_SYSTEMMEM), texture(0, FMT_A8, POOL_DEFAULT)), "UpdateTexture|FMT_L8|FMT_A8"},
		{dev.GetRenderTargetData(back, plain(4, FMT_A8R8G8B8, POOL_SYSTEMMEM)), "GetRenderTargetData|8×8|4×4"},
		{dev.GetRenderTargetData(back, video), "GetRenderTargetData|POOL_DEFAULT"},
		{dev.StretchRect(back, nil, back, nil, TEXF_POINT), "StretchRect|source is the destination"},
		{dev.StretchRect(system, nil, back, nil, TEXF_POINT), "StretchRect|POOL_SYSTEMMEM"},
		{dev.StretchRect(depth, nil, back, nil, TEXF_POINT), "StretchRect|depth buffer"},
		{dev.StretchRect(back, nil, video, nil, TEXF_POINT), "StretchRect|no render target"},
		{dev.StretchRect(video, nil, back, nil, TEXF_ANISOTROPIC), "StretchRect|TEXF_ANISOTROPIC"},
		{dev.ColorFill(system, nil, 0), "ColorFill|POOL_DEFAULT"},
		{dev.ColorFill(&Surface{}, nil, 0), "ColorFill|zero value"},
		{dev.DrawPrimitive(0, 0, 1), "DrawPrimitive|PrimitiveType(0)"},
		{dev.DrawPrimitive(PT_POINTLIST, 0, -1), "DrawPrimitive|-1 primitives"},
		{dev.DrawPrimitive(PT_POINTLIST, 9, 1), "DrawPrimitive|vertex 9|88 bytes|84"},
		{dev.DrawIndexedPrimitive(PT_LINELIST, 0, 0, 2, 0, 1), "DrawIndexedPrimitive|indices 0 to 1"},
		{dev.DrawIndexedPrimitive(PT_POINTLIST, -1, 0, 1, 0, 1), "DrawIndexedPrimitive|base vertex -1"},
		{dev.DrawPrimitiveUP(PT_TRIANGLELIST, 1, make([]byte, 35), 12), "DrawPrimitiveUP|36 bytes|35"},
		{dev.DrawPrimitiveUP(PT_POINTLIST, 1, cover(0), 0), "DrawPrimitiveUP|stride 0"},
		{dev.DrawIndexedPrimitiveUP(PT_POINTLIST, 0, 1, 1, []byte{7, 0}, FMT_INDEX16, cover(0), 12), "DrawIndexedPrimitiveUP|vertex 7"},
		{dev.ProcessVertices(0, 0, 1, buffer, 0), "ProcessVertices|FVF_XYZRHW"},
		{must(dev.CreateQuery(QUERYTYPE_EVENT)).Issue(ISSUE_BEGIN), "Issue|QUERYTYPE_EVENT|ISSUE_BEGIN"},
	}
	for _, row := range rows {
		words := strings.Split(row.words, "|")
		if fails(t, row.err, ErrInvalidCall, words...); !strings.HasPrefix(fmt.Sprint(row.err), words[0]) {
			t.Errorf("%q does not start with %q", row.err, words[0])
		}
		equal(t, "hooked: "+row.words, slices.Contains(hooked, row.err), true)
	}
	equal(t, "the hook's calls", len(hooked), len(rows))
	expectValues(t, list, state)
	equal(t, "the back buffer", dev.GetBackBuffer(), back)
	equal(t, "the picture", centre(dev), 0xff102030)
	equal(t, "the draws", dev.Stats().Draws, 0)
}

func TestCallsThatDependOnTheDevice(t *testing.T) {
	dev := newDevice(t, Config{DepthFormat: FMT_D16, VertexProcessing: CREATE_HARDWARE_VERTEXPROCESSING})
	fails(t, dev.DrawPrimitive(PT_POINTLIST, 0, 1), ErrInvalidCall, "no FVF")
	fails(t, dev.Clear(nil, CLEAR_STENCIL, 0, 0, 0), ErrInvalidCall, "FMT_D16")
	fails(t, dev.SetSoftwareVertexProcessing(true), ErrInvalidCall, "CREATE_HARDWARE_VERTEXPROCESSING")
	fails(t, errorOf(dev.CreateQuery(QUERYTYPE_TIMESTAMP)), ErrNotAvailable, "QUERYTYPE_TIMESTAMP")
	fails(t, dev.CheckDeviceMultiSampleType(MULTISAMPLE_3_SAMPLES), ErrNotAvailable, "MULTISAMPLE_3_SAMPLES")

	block := must(dev.CreateStateBlock(SBT_ALL))
	ok(dev.SetDepthStencilSurface(nil), dev.BeginScene(), dev.BeginStateBlock())
	fails(t, dev.Clear(nil, CLEAR_ZBUFFER, 0, 0, 0), ErrInvalidCall, "needs a depth buffer")
	fails(t, dev.BeginScene(), ErrInvalidCall, "already")
	for _, err := range []error{dev.BeginStateBlock(), errorOf(dev.CreateStateBlock(SBT_ALL)), block.Apply(), block.Capture()} {
		fails(t, err, ErrInvalidCall, "being recorded")
	}
	fails(t, errorOf(CreateDevice(Renderer{}, Config{Width: 1, Height: 1})), ErrNotAvailable, "no renderer")
	fails(t, errorOf(CreateDevice(ref.Renderer(), Config{})), ErrInvalidCall, "CreateDevice", "0×0")
}

func TestQuestionsDoNotReachTheHook(t *testing.T) {
	dev := newDevice(t, Config{OnError: func(err error) { t.Errorf("the hook saw %v", err) }})
	fails(t, dev.CheckDeviceFormat(0, RTYPE_TEXTURE, FMT_R8G8_B8G8), ErrNotAvailable, "CheckDeviceFormat", "FMT_R8G8_B8G8")
	fails(t, dev.CheckDeviceMultiSampleType(MULTISAMPLE_5_SAMPLES), ErrNotAvailable)
}

// failing is a renderer whose work goes wrong.
type failing struct {
	driver.Driver
	err error
}

func (f failing) Finish() error                       { return f.err }
func (f failing) Present(driver.Surface) error        { return f.err }
func (f failing) CreateTexture(*driver.Texture) error { return f.err }

func TestRendererFailuresGetCodes(t *testing.T) {
	for cause, code := range map[error]Code{
		driver.ErrOutOfMemory: ErrOutOfVideoMemory, driver.ErrLost: ErrDeviceLost, errors.New("broken"): ErrDriverInternalError,
	} {
		dev := newDevice(t, Config{})
		core := driver.CoreOf(dev)
		core.Driver = failing{core.Driver, cause}
		event := must(dev.CreateQuery(QUERYTYPE_EVENT))
		for _, err := range []error{dev.Finish(), dev.Present(), dev.Resize(4, 4), errorOf(event.GetData())} {
			fails(t, err, code, cause.Error())
		}
		equal(t, "the width after a failed Resize", dev.Config().Width, 8)
	}
}

func TestCodesAreTheHeaders(t *testing.T) {
	for number, code := range map[Code]Code{
		380: ErrOutOfVideoMemory, 2072: ErrWrongTextureFormat, 2073: ErrUnsupportedColorOperation, 2074: ErrUnsupportedColorArg,
		2075: ErrUnsupportedAlphaOperation, 2076: ErrUnsupportedAlphaArg, 2077: ErrTooManyOperations, 2081: ErrConflictingRenderState,
		2082: ErrUnsupportedTextureFilter, 2087: ErrDriverInternalError, 2152: ErrDeviceLost, 2154: ErrNotAvailable, 2156: ErrInvalidCall,
	} {
		equal(t, "the code", code, 0x88760000+number)
		equal(t, "its name starts with D3DERR_", strings.HasPrefix(code.Error(), "D3DERR_"), true)
	}
	equal(t, "an unknown code", Code(0x80004005).Error(), "HRESULT 0x80004005")
}

func TestWarningsComeOnce(t *testing.T) {
	for name, c := range map[string]struct {
		want  []WarningKind
		setUp func(dev *Device)
	}{
		"nothing wrong": {nil, func(dev *Device) {}},
		"no light":      {[]WarningKind{WarnNoLight}, func(dev *Device) { ok(dev.SetRenderState(RS_LIGHTING, TRUE)) }},
		"a light alone": {[]WarningKind{WarnNoNormal, WarnBlackMaterial}, func(dev *Device) {
			ok(dev.SetRenderState(RS_LIGHTING, TRUE), dev.LightEnable(0, true))
		}},
		"no texture":     {[]WarningKind{WarnMissingTexture}, func(dev *Device) { ok(dev.SetTextureStageState(0, TSS_COLOROP, TOP_SELECTARG2)) }},
		"no coordinates": {[]WarningKind{WarnMissingTexCoord}, func(dev *Device) { ok(dev.SetTexture(0, solidTexture(dev, 0))) }},
		"no weights":     {[]WarningKind{WarnBlendMismatch}, func(dev *Device) { ok(dev.SetRenderState(RS_VERTEXBLEND, VBF_1WEIGHTS)) }},
		"an integer": {[]WarningKind{WarnIntegerForFloat}, func(dev *Device) {
			ok(dev.SetRenderState(RS_FOGEND, DWORD(100)), dev.SetRenderState(RS_FOGEND, DWORD(200)))
		}},
	} {
		var got []WarningKind
		dev := newDevice(t, Config{OnWarning: func(w Warning) { got = append(got, w.Kind) }})
		ok(dev.SetFVF(FVF_XYZ), dev.SetRenderState(RS_LIGHTING, FALSE))
		c.setUp(dev)
		for i := range 3 {
			ok(dev.SetRenderStateBool(RS_FOGENABLE, i == 1), dev.DrawPrimitiveUP(PT_TRIANGLELIST, 1, cover(0), vertexSize))
		}
		if slices.Sort(got); !slices.Equal(got, c.want) {
			t.Errorf("%s: the warnings are %v, want %v", name, got, c.want)
		}
	}
}
