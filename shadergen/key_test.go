package shadergen_test

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	. "github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/ref"
	"github.com/cascade9/cascade9/d3d9/script"
	"github.com/cascade9/cascade9/shadergen"
)

var shorthand = strings.NewReplacer("stage(", "SetTextureStageState(", "state(", "SetRenderState(", "$", "D3DTSS_", "@", "D3DTOP_", "#", "D3DTA_")

// deviceAfter plays calls on a lit device that has textures at stages 0 to 2.
func deviceAfter(t testing.TB, calls string) *Device {
	t.Helper()
	const start = `t = Texture(1, 1, D3DFMT_A8R8G8B8, {0}); SetTexture(0, t); SetTexture(1, t); SetTexture(2, t); LightEnable(0, TRUE);
		SetFVF(D3DFVF_XYZ | D3DFVF_NORMAL | D3DFVF_DIFFUSE | D3DFVF_TEX3);`
	s, err := script.Parse("calls", []byte(start+shorthand.Replace(calls)), nil)
	if err != nil {
		t.Fatal(err)
	}
	dev, err := CreateDevice(ref.Renderer(), Config{Width: 1, Height: 1})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { dev.Close() })
	if err := s.Play(dev).Err(); err != nil {
		t.Fatal(err)
	}
	return dev
}

func keyAfter(t testing.TB, calls string) shadergen.Key {
	t.Helper()
	return shadergen.KeyOf(deviceAfter(t, calls), PT_TRIANGLELIST)
}

func TestStatesShareAKeyOnlyIfTheyDrawAlike(t *testing.T) {
	const textureOnly = `stage(0, $COLOROP, @SELECTARG1);`
	groups := [][]string{
		{
			``,
			`stage(0, $COLORARG2, #DIFFUSE);`,
			`stage(0, $COLORARG1, #CURRENT); stage(0, $COLORARG2, #TEXTURE);`,
			`stage(0, $COLORARG0, #TEMP); stage(0, $ALPHAARG2, #SPECULAR); stage(0, $ALPHAARG1, #TEXTURE | #ALPHAREPLICATE);`,
			`stage(0, $RESULTARG, #TEMP);`,
			`stage(1, $COLOROP, @SELECTARG2);`,
			`stage(1, $ALPHAOP, @ADD); stage(2, $COLOROP, @ADD);`,
			`SetTexture(1, NULL); stage(1, $COLOROP, @ADD);`,
			`SetTexture(0, Texture(4, 4, D3DFMT_R5G6B5, {0})); SetSamplerState(0, D3DSAMP_MAGFILTER, D3DTEXF_LINEAR);`,
			`state(D3DRS_ALPHATESTENABLE, TRUE); state(D3DRS_FOGTABLEMODE, D3DFOG_EXP); state(D3DRS_LOCALVIEWER, FALSE);`,
			`state(D3DRS_ALPHABLENDENABLE, TRUE); state(D3DRS_ZENABLE, FALSE); state(D3DRS_VERTEXBLEND, D3DVBF_2WEIGHTS);`,
			`LightEnable(0, FALSE); LightEnable(5, TRUE);`,
		},
		{
			textureOnly,
			`stage(0, $COLOROP, @SELECTARG2); stage(0, $COLORARG2, #TEXTURE);`,
			textureOnly + `state(D3DRS_LIGHTING, FALSE); state(D3DRS_SHADEMODE, D3DSHADE_FLAT);`,
		},
		{`stage(0, $COLOROP, @DISABLE);`, `SetTexture(0, NULL);`, `stage(0, $COLOROP, @SELECTARG2); stage(0, $ALPHAOP, @DISABLE);`},
		{`stage(0, $COLOROP, @BLENDDIFFUSEALPHA);`, `stage(0, $COLOROP, @BLENDCURRENTALPHA);`},
		{`stage(0, $COLOROP, @DOTPRODUCT3);`, `stage(0, $COLOROP, @DOTPRODUCT3); stage(0, $ALPHAOP, @ADD);`},
		{`stage(0, $COLOROP, @SUBTRACT);`},
		{`stage(0, $COLOROP, @SUBTRACT); stage(0, $COLORARG1, #CURRENT); stage(0, $COLORARG2, #TEXTURE);`},
		{`stage(0, $COLORARG1, #TEXTURE | #ALPHAREPLICATE);`},
		{`stage(0, $TEXCOORDINDEX, 1);`},
		{`LightEnable(1, TRUE);`},
		{`state(D3DRS_LIGHTING, FALSE);`},
		{`state(D3DRS_SPECULARENABLE, TRUE);`},
		{`state(D3DRS_WRAP0, D3DWRAP_U);`},
	}
	groupOf := map[shadergen.Key]int{}
	for i, group := range groups {
		key := keyAfter(t, group[0])
		if other, seen := groupOf[key]; seen {
			t.Errorf("%q has the key of %q", group[0], groups[other][0])
		}
		groupOf[key] = i
		for _, calls := range group[1:] {
			if keyAfter(t, calls) != key {
				t.Errorf("%q lacks the key of %q", calls, group[0])
			}
		}
	}
}

// scramble sets every state that picks a computation. The device refuses values out of range.
func scramble(dev *Device, r *rand.Rand) PrimitiveType {
	upTo := func(n int) DWORD { return DWORD(r.IntN(n + 1)) }
	for state := range RenderState(200) {
		dev.SetRenderState(state, upTo(3))
	}
	for stage := range 3 {
		for state := range TSS_CONSTANT {
			dev.SetTextureStageState(stage, state, upTo(6)|upTo(3)<<4)
			dev.SetTextureStageState(stage, state, upTo(26))
		}
		dev.SetTextureStageState(stage, TSS_COLOROP, 2+upTo(24))
		dev.SetTextureStageState(stage, TSS_TEXCOORDINDEX, upTo(3)|upTo(4)<<16)
		dev.SetTextureStageState(stage, TSS_TEXTURETRANSFORMFLAGS, upTo(4)|upTo(1)<<8)
		dev.SetSamplerState(stage, SAMP_ADDRESSV, 1+upTo(4))
	}
	dev.SetFVF([]FVF{FVF_XYZRHW, FVF_XYZ | FVF_NORMAL, FVF_XYZB3 | FVF_LASTBETA_UBYTE4 | FVF_NORMAL}[r.IntN(3)] | FVF(upTo(7))<<5 | FVF_TEX2)
	return PrimitiveType(1 + upTo(5))
}

func TestConstantsNeverChangeTheKey(t *testing.T) {
	constants, err := script.Parse("constants", []byte(shorthand.Replace(`
		SetTransform(D3DTS_WORLD, Scaling(0, 2, 3)); SetTransform(D3DTS_VIEW, RotationX(1)); SetTransform(D3DTS_TEXTURE0, RotationZ(1));
		SetTransform(D3DTS_PROJECTION, OrthoLH(1, 2, 3, 4)); SetClipPlane(0, {1, 2, 3, 4}); SetViewport({0, 0, 1, 1, 0.25, 0.5});
		SetMaterial({{1, 1, 1, 1}, {1, 1, 1, 1}, {1, 1, 1, 1}, {1, 1, 1, 1}, 9}); SetLight(0, {.Type = D3DLIGHT_DIRECTIONAL, .Direction = {1, 0, 0}});
		state(D3DRS_AMBIENT, 0x102030); state(D3DRS_TEXTUREFACTOR, 0); state(D3DRS_ALPHAREF, 255); state(D3DRS_TWEENFACTOR, 1.0);
		state(D3DRS_FOGCOLOR, 0x102030); state(D3DRS_FOGSTART, 5.0); state(D3DRS_FOGEND, 5.0); state(D3DRS_FOGDENSITY, 0.0);
		state(D3DRS_POINTSIZE, 9.0); state(D3DRS_POINTSCALE_B, 1.0); state(D3DRS_DEPTHBIAS, 0.1);
		stage(1, $CONSTANT, 0xffffffff); stage(0, $BUMPENVMAT00, 0.0); stage(0, $BUMPENVLSCALE, 1.0);`)), nil)
	if err != nil {
		t.Fatal(err)
	}
	for seed := range uint64(200) {
		dev := deviceAfter(t, "")
		primitive := scramble(dev, rand.New(rand.NewPCG(seed, 1)))
		before := shadergen.KeyOf(dev, primitive)
		if err := constants.Play(dev).Err(); err != nil || shadergen.KeyOf(dev, primitive) != before {
			t.Fatalf("seed %d: the key changed, or %v", seed, err)
		}
	}
}

func scrambledKeys(t testing.TB, n int) (keys []shadergen.Key) {
	dev, r := deviceAfter(t, ""), rand.New(rand.NewPCG(2, 2))
	for range n {
		keys = append(keys, shadergen.KeyOf(dev, scramble(dev, r)))
	}
	return keys
}

func TestKeysSurviveAsText(t *testing.T) {
	for _, key := range scrambledKeys(t, 500) {
		var back shadergen.Key
		text, err := key.MarshalText()
		if err != nil || slices.Contains(text, '\n') || back.UnmarshalText(text) != nil || back != key {
			t.Fatalf("%s does not come back (%v)", text, err)
		}
		general, _ := key.General()
		for _, derived := range []shadergen.Key{general, key.Portable()} {
			if _, err := derived.MarshalText(); err == nil {
				t.Fatal("a derived key was stored, and would come back as another")
			}
		}
	}
}

// useIfAccepted asks everything of a key that UnmarshalText lets in.
func useIfAccepted(t *testing.T, text string) bool {
	var key shadergen.Key
	if key.UnmarshalText([]byte(text)) != nil {
		if key != (shadergen.Key{}) {
			t.Errorf("%q was refused, but changed the key", text)
		}
		return false
	}
	key.Needs()
	general, _ := key.General()
	for _, k := range []shadergen.Key{key, key.Portable(), general} {
		if !strings.Contains(k.Source().Fragment, "void main()") {
			t.Errorf("%q gives no shader", text)
		}
	}
	return true
}

func TestDamagedKeysNeverPanic(t *testing.T) {
	for _, text := range []string{"", "{}", "null", "[]", `{"Vertex":null}`, `{"Geometry":{"Corners":4}}`, `{"Geometry":{"Corners":-1}}`} {
		if useIfAccepted(t, text) {
			t.Errorf("%q was accepted", text)
		}
	}
	number, r, accepted := regexp.MustCompile(`\d+`), rand.New(rand.NewPCG(3, 3)), 0
	for _, key := range scrambledKeys(t, 1000) {
		text, _ := key.MarshalText()
		damaged := number.ReplaceAllStringFunc(string(text), func(n string) string {
			if r.IntN(12) > 0 {
				return n
			}
			return strconv.Itoa(r.IntN(2 << r.IntN(8)))
		})
		if useIfAccepted(t, damaged) {
			accepted++
		}
	}
	if accepted < 100 {
		t.Errorf("only %d damaged keys reached Source", accepted)
	}
}

func FuzzUnmarshalText(f *testing.F) {
	for _, key := range scrambledKeys(f, 8) {
		text, _ := key.MarshalText()
		f.Add(string(text))
	}
	f.Add(`{"Geometry":{"Corners":3},"Vertex":{"Fog":4},"Fragment":{"Fog":6,"Stages":[{"Texture":1,"Bump":23,"Divisor":4}]}}`)
	f.Fuzz(func(t *testing.T, text string) { useIfAccepted(t, text) })
}

func TestEffects(t *testing.T) {
	const live, unchanged, unread = shadergen.Live, shadergen.Unchanged, shadergen.Unread
	for calls, want := range map[string][]shadergen.StageEffects{
		`SetTexture(0, NULL);`:                                       {},
		`stage(1, $COLOROP, @SELECTARG1);`:                           {{Color: unread, Alpha: live}, {Color: live, Alpha: unchanged}},
		`stage(0, $COLOROP, @BUMPENVMAP);`:                           {{Color: unchanged, Alpha: unchanged}},
		`stage(0, $COLOROP, @BUMPENVMAP); stage(1, $COLOROP, @ADD);`: {{Color: live, Alpha: unchanged}, {Color: live, Alpha: unchanged}},
		`stage(0, $COLOROP, @PREMODULATE); stage(0, $COLORARG1, #CURRENT); stage(1, $COLOROP, @SELECTARG2);`: {
			{Color: live, Alpha: live}, {Color: live, Alpha: unchanged}},
	} {
		if got := shadergen.EffectsOf(deviceAfter(t, calls)); !slices.Equal(got, want) {
			t.Errorf("%s gives %v, not %v", calls, got, want)
		}
	}
}

func TestPortableSourceNeedsNoBatching(t *testing.T) {
	key := keyAfter(t, "")
	own, portable := key.Source(), key.Portable().Source()
	if !strings.Contains(own.Fragment, "uniform sampler2DArray sampler0") || !strings.Contains(portable.Fragment, "uniform sampler2D sampler0") ||
		strings.Contains(portable.Vertex, "samplerBuffer") || portable.Geometry != "" {
		t.Errorf("got\n%v\nand\n%v", own, portable)
	}
}

func TestCascadesShareAGeneralKey(t *testing.T) {
	a, aSwitches := keyAfter(t, "").General()
	b, bSwitches := keyAfter(t, `stage(1, $COLOROP, @LERP); state(D3DRS_LIGHTING, FALSE); state(D3DRS_ALPHATESTENABLE, TRUE);`).General()
	if a != b || string(aSwitches) == string(bSwitches) {
		t.Error("the two should differ in their switches alone")
	}
}
