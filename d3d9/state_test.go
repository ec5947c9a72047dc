package d3d9_test

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	. "github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/names"
	"github.com/go-gl/mathgl/mgl32"
)

const one, all = 0x3f800000, 0xffffffff // the bits of 1.0, and every bit

// documented has the default of every state, as the C headers number it, and the blocks that
// hold it besides SBT_ALL: P for pixel state and V for vertex state.
var documented = []struct {
	blocks  string
	initial DWORD
	states  string
}{
	{"P", 0, `RS_DEPTHBIAS RS_SLOPESCALEDEPTHBIAS RS_ALPHATESTENABLE RS_ALPHAREF RS_ALPHABLENDENABLE RS_SEPARATEALPHABLENDENABLE
		RS_STENCILENABLE RS_TWOSIDEDSTENCILMODE RS_STENCILREF RS_DITHERENABLE RS_ANTIALIASEDLINEENABLE RS_SCISSORTESTENABLE
		RS_SRGBWRITEENABLE RS_WRAP0 RS_WRAP1 RS_WRAP2 RS_WRAP3 RS_WRAP4 RS_WRAP5 RS_WRAP6 RS_WRAP7 RS_WRAP8 RS_WRAP9 RS_WRAP10
		RS_WRAP11 RS_WRAP12 RS_WRAP13 RS_WRAP14 RS_WRAP15 TSS_BUMPENVMAT00 TSS_BUMPENVMAT01 TSS_BUMPENVMAT10 TSS_BUMPENVMAT11
		TSS_BUMPENVLSCALE TSS_BUMPENVLOFFSET SAMP_MIPFILTER SAMP_MIPMAPLODBIAS SAMP_BORDERCOLOR SAMP_MAXMIPLEVEL SAMP_SRGBTEXTURE
		SAMP_ELEMENTINDEX`},
	{"P", 1, `RS_ZENABLE RS_ZWRITEENABLE RS_DESTBLEND RS_DESTBLENDALPHA RS_BLENDOP RS_BLENDOPALPHA RS_STENCILFAIL RS_STENCILZFAIL
		RS_STENCILPASS RS_CCW_STENCILFAIL RS_CCW_STENCILZFAIL RS_CCW_STENCILPASS RS_LASTPIXEL TSS_COLOROP TSS_ALPHAOP TSS_COLORARG2
		TSS_ALPHAARG2 TSS_COLORARG0 TSS_ALPHAARG0 TSS_RESULTARG SAMP_ADDRESSU SAMP_ADDRESSV SAMP_ADDRESSW SAMP_MAGFILTER
		SAMP_MINFILTER SAMP_MAXANISOTROPY`},
	{"P", 2, "RS_SRCBLEND RS_SRCBLENDALPHA TSS_COLORARG1 TSS_ALPHAARG1"},
	{"P", 3, "RS_FILLMODE"},
	{"P", 4, "RS_ZFUNC"},
	{"P", 8, "RS_ALPHAFUNC RS_STENCILFUNC RS_CCW_STENCILFUNC"},
	{"P", 15, "RS_COLORWRITEENABLE RS_COLORWRITEENABLE1 RS_COLORWRITEENABLE2 RS_COLORWRITEENABLE3"},
	{"P", all, "RS_TEXTUREFACTOR RS_BLENDFACTOR RS_STENCILMASK RS_STENCILWRITEMASK"},
	{"PV", 0, "RS_FOGSTART TSS_TEXCOORDINDEX TSS_TEXTURETRANSFORMFLAGS"},
	{"PV", 2, "RS_SHADEMODE"},
	{"PV", one, "RS_FOGEND RS_FOGDENSITY"},
	{"V", 0, `RS_FOGENABLE RS_RANGEFOGENABLE RS_FOGCOLOR RS_FOGTABLEMODE RS_FOGVERTEXMODE RS_SPECULARENABLE RS_NORMALIZENORMALS
		RS_AMBIENT RS_AMBIENTMATERIALSOURCE RS_EMISSIVEMATERIALSOURCE RS_CLIPPLANEENABLE RS_VERTEXBLEND RS_INDEXEDVERTEXBLENDENABLE
		RS_TWEENFACTOR RS_POINTSCALE_B RS_POINTSCALE_C RS_POINTSPRITEENABLE RS_POINTSCALEENABLE RS_PATCHEDGESTYLE RS_ADAPTIVETESS_X
		RS_ADAPTIVETESS_Y RS_ADAPTIVETESS_W RS_ENABLEADAPTIVETESSELLATION SAMP_DMAPOFFSET`},
	{"V", 1, "RS_LIGHTING RS_COLORVERTEX RS_LOCALVIEWER RS_DIFFUSEMATERIALSOURCE RS_CLIPPING RS_MULTISAMPLEANTIALIAS RS_NORMALDEGREE"},
	{"V", 2, "RS_SPECULARMATERIALSOURCE"},
	{"V", 3, "RS_CULLMODE RS_POSITIONDEGREE"},
	{"V", all, "RS_MULTISAMPLEMASK"},
	{"V", one, "RS_POINTSIZE RS_POINTSIZE_MIN RS_POINTSCALE_A RS_MINTESSELLATIONLEVEL RS_MAXTESSELLATIONLEVEL RS_ADAPTIVETESS_Z"},
	{"V", DWORD(math.Float32bits(256)), "RS_POINTSIZE_MAX"},
	{"", 0, "RS_DEBUGMONITORTOKEN TSS_CONSTANT"},
}

// setting is one thing that a setter sets and a getter gets.
type setting struct {
	name    string
	blocks  string
	initial any
	get     func() any
	change  func() any // sets another value, and returns it
}

func wordSetting(name string, index int, get func() (DWORD, error), set func(DWORD) error) setting {
	for _, row := range documented {
		if !slices.Contains(strings.Fields(row.states), name) {
			continue
		}
		initial, special := map[string]DWORD{"TSS_COLOROP0": 4, "TSS_ALPHAOP0": 2}[fmt.Sprint(name, index)]
		if name == "TSS_TEXCOORDINDEX" {
			initial = DWORD(index)
		} else if !special {
			initial = row.initial
		}
		return setting{fmt.Sprint(name, " ", index), row.blocks, initial, func() any { return must(get()) }, func() any {
			for v := DWORD(1); ; v++ {
				if v != initial && set(v) == nil {
					return v
				}
			}
		}}
	}
	panic(name + " has no documented default")
}

func valueSetting[T any](name, blocks string, initial, other T, get func() T, set func(T) error) setting {
	return setting{name, blocks, initial, func() any { return get() }, func() any {
		ok(set(other))
		return other
	}}
}

// settingsOf lists all the state of an 8×8 device, apart from its lights.
func settingsOf(dev *Device) (list []setting) {
	for _, c := range names.RenderState.Constants {
		s := RenderState(c.Value)
		list = append(list, wordSetting(c.Name, 0, func() (DWORD, error) { return dev.GetRenderState(s) },
			func(v DWORD) error { return dev.SetRenderState(s, v) }))
	}
	for i := range 8 {
		for _, c := range names.TextureStageState.Constants {
			s := TextureStageState(c.Value)
			list = append(list, wordSetting(c.Name, i, func() (DWORD, error) { return dev.GetTextureStageState(i, s) },
				func(v DWORD) error { return dev.SetTextureStageState(i, s, v) }))
		}
	}
	for i := range VERTEXTEXTURESAMPLER3 + 1 {
		if i > 15 && i < DMAPSAMPLER {
			continue
		}
		for _, c := range names.SamplerState.Constants {
			s := SamplerState(c.Value)
			list = append(list, wordSetting(c.Name, i, func() (DWORD, error) { return dev.GetSamplerState(i, s) },
				func(v DWORD) error { return dev.SetSamplerState(i, s, v) }))
		}
		list = append(list, valueSetting[BaseTexture](fmt.Sprint("texture ", i), "", nil, solidTexture(dev, 0),
			func() BaseTexture { return must(dev.GetTexture(i)) }, func(t BaseTexture) error { return dev.SetTexture(i, t) }))
	}
	for s := range TS_WORLDMATRIX(256) {
		if s == TS_VIEW || s == TS_PROJECTION || s >= TS_TEXTURE0 && s <= TS_TEXTURE7 || s >= TS_WORLD {
			list = append(list, valueSetting(s.String(), "", mgl32.Ident4(), mgl32.Translate3D(float32(s), 2, 3),
				func() mgl32.Mat4 { return must(dev.GetTransform(s)) }, func(m mgl32.Mat4) error { return dev.SetTransform(s, m) }))
		}
	}
	for i := range 6 {
		list = append(list, valueSetting(fmt.Sprint("plane ", i), "", mgl32.Vec4{}, mgl32.Vec4{1, 2, 3, float32(i)},
			func() mgl32.Vec4 { return must(dev.GetClipPlane(i)) }, func(p mgl32.Vec4) error { return dev.SetClipPlane(i, p) }))
	}
	for i := range 16 {
		list = append(list, valueSetting(fmt.Sprint("stream ", i), "", stream{}, stream{vertexBuffer(dev, cover(0)), 4, 8},
			func() stream { return streamOf(dev, i) }, func(s stream) error { return dev.SetStreamSource(i, s.buffer, s.offset, s.stride) }))
	}
	material := Material{Diffuse: ColorValue{R: 1}, Ambient: ColorValue{G: 2}, Specular: ColorValue{B: 3}, Emissive: ColorValue{A: 4}, Power: 5}
	return append(list,
		valueSetting("material", "", Material{}, material, dev.GetMaterial, dev.SetMaterial),
		valueSetting("viewport", "", Viewport{Width: 8, Height: 8, MaxZ: 1}, Viewport{1, 2, 3, 4, 0.25, 0.5}, dev.GetViewport, dev.SetViewport),
		valueSetting("scissor", "", Rect{0, 0, 8, 8}, Rect{1, 2, 3, 4}, dev.GetScissorRect, dev.SetScissorRect),
		valueSetting("indices", "", nil, indexBuffer(dev, 0), dev.GetIndices, dev.SetIndices),
		valueSetting("palette", "", 0, 7, dev.GetCurrentTexturePalette, dev.SetCurrentTexturePalette),
		valueSetting("declaration", "V", nil, must(dev.CreateVertexDeclaration(FVF_XYZ.Elements())), dev.GetVertexDeclaration, dev.SetVertexDeclaration),
	)
}

type stream struct {
	buffer         *VertexBuffer
	offset, stride int
}

func streamOf(dev *Device, n int) stream {
	b, offset, stride, err := dev.GetStreamSource(n)
	ok(err)
	return stream{b, offset, stride}
}

func initialValues(list []setting) map[string]any {
	values := map[string]any{}
	for _, s := range list {
		values[s.name] = s.initial
	}
	return values
}

func changeAll(list []setting) map[string]any {
	values := map[string]any{}
	for _, s := range list {
		values[s.name] = s.change()
	}
	return values
}

func expectValues(t *testing.T, list []setting, want map[string]any) {
	t.Helper()
	for _, s := range list {
		equal(t, s.name, s.get(), want[s.name])
	}
}

func TestDefaultsAndReset(t *testing.T) {
	dev := newDevice(t, Config{})
	list := settingsOf(dev)
	expectValues(t, list, initialValues(list))
	changeAll(list)
	ok(dev.LightEnable(0, true), dev.BeginScene(), dev.BeginStateBlock(), dev.Reset(dev.Config()))
	expectValues(t, list, initialValues(list))
	fails(t, errorOf(dev.GetLight(0)), ErrInvalidCall)
	ok(dev.BeginScene(), dev.BeginStateBlock())

	equal(t, "RS_ZENABLE without a depth buffer", must(newDevice(t, Config{NoDepthBuffer: true}).GetRenderState(RS_ZENABLE)), 0)
	equal(t, "a palette entry", must(dev.GetPaletteEntries(3))[200], all)
	equal(t, "the N-patch mode", dev.GetNPatchMode(), 0)
	equal(t, "the back buffer", centre(dev), 0)
}

func TestEachSetterChangesOnlyItsOwnGetter(t *testing.T) {
	list := settingsOf(newDevice(t, Config{}))
	want := initialValues(list)
	for _, s := range list {
		want[s.name] = s.change()
		if expectValues(t, list, want); t.Failed() {
			t.Fatalf("after setting %s", s.name)
		}
	}
}

func TestCreatedBlocksHoldTheirStates(t *testing.T) {
	for kind, letter := range map[StateBlockType]string{SBT_ALL: "", SBT_PIXELSTATE: "P", SBT_VERTEXSTATE: "V"} {
		dev := newDevice(t, Config{})
		list := settingsOf(dev)
		block := must(dev.CreateStateBlock(kind))
		changed := changeAll(list)
		want := maps.Clone(changed)
		for _, s := range list {
			if strings.Contains(s.blocks, letter) {
				want[s.name] = s.initial
			}
		}
		want["declaration"] = changed["declaration"] // a block that saved none leaves it
		ok(block.Apply())
		expectValues(t, list, want)

		changeAll(list)
		ok(block.Capture(), dev.Reset(dev.Config()), block.Apply())
		for _, s := range list {
			if want[s.name] = s.initial; strings.Contains(s.blocks, letter) {
				want[s.name] = changed[s.name]
			}
			if source, ok := want[s.name].(stream); ok {
				source.offset = 0 // as when the block was made
				want[s.name] = source
			}
		}
		expectValues(t, list, want)
	}
}

func TestRecordingLeavesTheDeviceAlone(t *testing.T) {
	dev := newDevice(t, Config{})
	list := settingsOf(dev)
	ok(dev.BeginStateBlock())
	changed := changeAll(list)
	block := must(dev.EndStateBlock())
	expectValues(t, list, initialValues(list))
	ok(block.Apply())
	expectValues(t, list, changed)
}

func TestRecordedBlockHoldsOnlyWhatWasSet(t *testing.T) {
	dev := newDevice(t, Config{})
	target := must(dev.CreateRenderTarget(4, 4, FMT_X8R8G8B8, 0, false))
	ok(dev.BeginStateBlock(), dev.SetRenderState(RS_CULLMODE, CULL_CCW), dev.SetFVF(FVF_XYZ), dev.SetRenderTarget(0, target))
	equal(t, "the target while recording", must(dev.GetRenderTarget(0)), target)
	block := must(dev.EndStateBlock())

	ok(dev.SetRenderState(RS_CULLMODE, CULL_CW), dev.SetRenderState(RS_ALPHAREF, DWORD(9)), block.Apply())
	equal(t, "a state recorded at the value it had", Cull(must(dev.GetRenderState(RS_CULLMODE))), CULL_CCW)
	equal(t, "a state not recorded", must(dev.GetRenderState(RS_ALPHAREF)), 9)

	ok(dev.SetRenderState(RS_CULLMODE, CULL_NONE), dev.SetFVF(vertexFVF), block.Capture(), dev.Reset(dev.Config()), block.Apply())
	equal(t, "a captured state", Cull(must(dev.GetRenderState(RS_CULLMODE))), CULL_NONE)
	equal(t, "the captured FVF", dev.GetFVF(), vertexFVF)
}

func TestLights(t *testing.T) {
	dev := newDevice(t, Config{})
	ok(dev.LightEnable(1000, true))
	equal(t, "the implied light", must(dev.GetLight(1000)), Light{Type: LIGHT_DIRECTIONAL, Diffuse: ColorValue{1, 1, 1, 0}, Direction: mgl32.Vec3{0, 0, 1}})

	spot := Light{Type: LIGHT_SPOT, Range: 3, Attenuation1: 1, Theta: 1, Phi: 2}
	ok(dev.SetLight(2, spot))
	equal(t, "a new light's switch", must(dev.GetLightEnable(2)), false)
	block := must(dev.CreateStateBlock(SBT_VERTEXSTATE))
	ok(dev.SetLight(2, Light{}), dev.LightEnable(2, true), dev.LightEnable(1000, false), dev.LightEnable(5, true), block.Apply())
	equal(t, "the restored light", must(dev.GetLight(2)), spot)
	for index, on := range map[int]bool{2: false, 1000: true, 5: true} {
		equal(t, fmt.Sprint("the switch of light ", index), must(dev.GetLightEnable(index)), on)
	}
}

func TestTheEightLowestLightsShine(t *testing.T) {
	dev := newDevice(t, Config{})
	ok(dev.SetMaterial(Material{Ambient: ColorValue{R: 1}}), dev.SetFVF(FVF_XYZ))
	for i := 10; i > 0; i-- {
		ok(dev.SetLight(7*i, Light{Type: LIGHT_DIRECTIONAL, Ambient: ColorValue{R: float32(i) / 255}}), dev.LightEnable(7*i, true))
	}
	ok(dev.DrawPrimitiveUP(PT_TRIANGLELIST, 1, Bytes([]float32{-1, 1, 0, 3, 1, 0, -1, -3, 0}), 12))
	equal(t, "the sum of 1 to 8", centre(dev), ARGB(0, 36, 0, 0))
}

func TestTypedSetters(t *testing.T) {
	dev := newDevice(t, Config{})
	ok(dev.SetRenderStateFloat(RS_FOGEND, -2.5), dev.SetRenderStateBool(RS_ZENABLE, false), dev.SetRenderState(RS_FOGENABLE, DWORD(77)),
		dev.SetTextureStageStateFloat(3, TSS_BUMPENVMAT01, 0.25), dev.SetSamplerStateFloat(1, SAMP_MIPMAPLODBIAS, -1),
		dev.SetSamplerStateBool(1, SAMP_SRGBTEXTURE, true), dev.SetPaletteEntries(9, [256]Color{5: 0x12345678}),
		dev.SetSoftwareVertexProcessing(true), dev.SetNPatchMode(0))
	equal(t, "RS_FOGEND", must(dev.GetRenderState(RS_FOGEND)).Float(), -2.5)
	equal(t, "RS_ZENABLE", must(dev.GetRenderState(RS_ZENABLE)).Bool(), false)
	equal(t, "a Bool that is neither 0 nor 1", must(dev.GetRenderState(RS_FOGENABLE)), 77)
	equal(t, "TSS_BUMPENVMAT01", must(dev.GetTextureStageState(3, TSS_BUMPENVMAT01)).Float(), 0.25)
	equal(t, "SAMP_MIPMAPLODBIAS", must(dev.GetSamplerState(1, SAMP_MIPMAPLODBIAS)).Float(), -1)
	equal(t, "SAMP_SRGBTEXTURE", must(dev.GetSamplerState(1, SAMP_SRGBTEXTURE)), 1)
	equal(t, "the palette", must(dev.GetPaletteEntries(9)), [256]Color{5: 0x12345678})
	equal(t, "software vertex processing", dev.GetSoftwareVertexProcessing(), true)
}

func TestMultiplyTransformAppliesItsArgumentFirst(t *testing.T) {
	dev := newDevice(t, Config{})
	ok(dev.SetTransform(TS_WORLD, mgl32.Scale3D(2, 2, 2)), dev.MultiplyTransform(TS_WORLD, mgl32.Translate3D(1, 0, 0)))
	equal(t, "the origin's image", must(dev.GetTransform(TS_WORLD)).Col(3), mgl32.Vec4{2, 0, 0, 1})
}

func TestSetRenderTargetResetsViewportAndScissor(t *testing.T) {
	dev := newDevice(t, Config{})
	ok(dev.SetViewport(Viewport{1, 1, 2, 2, 0.5, 0.5}), dev.SetScissorRect(Rect{1, 1, 2, 2}), dev.SetRenderTarget(0, dev.GetBackBuffer()))
	equal(t, "the viewport", dev.GetViewport(), Viewport{Width: 8, Height: 8, MaxZ: 1})
	equal(t, "the scissor", dev.GetScissorRect(), Rect{0, 0, 8, 8})
}

func TestColors(t *testing.T) {
	equal(t, "ARGB", ARGB(1, 2, 3, 4).String(), "0x01020304")
	equal(t, "XRGB's value", XRGB(255, 0, 51).Value(), ColorValue{1, 0, 0.2, 1})
	equal(t, "a colour out of range", ColorValue{2, -1, float32(math.NaN()), 0.5}.Color(), 0x80ff0000)
	for level := range Color(256) {
		equal(t, "a round trip", (level * 0x01010101).Value().Color(), level*0x01010101)
	}
}
