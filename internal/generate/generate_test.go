package generate_test

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	. "github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/ref"
	"github.com/cascade9/cascade9/d3d9/script"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/generate/blocks"
	"github.com/cascade9/cascade9/internal/generate/glsl"
	"github.com/cascade9/cascade9/internal/generate/key"
	"github.com/cascade9/cascade9/internal/generate/stored"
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

func stateOf(dev *Device) *driver.State {
	core := driver.CoreOf(dev)
	core.Refresh()
	return core.State
}

func keyOf(dev *Device, primitive PrimitiveType) key.Key {
	return key.Of(stateOf(dev), primitive, key.Target{})
}

func keyAfter(t testing.TB, calls string) key.Key {
	t.Helper()
	return keyOf(deviceAfter(t, calls), PT_TRIANGLELIST)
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
	groupOf := map[key.Key]int{}
	for i, group := range groups {
		k := keyAfter(t, group[0])
		if other, seen := groupOf[k]; seen {
			t.Errorf("%q has the key of %q", group[0], groups[other][0])
		}
		groupOf[k] = i
		for _, calls := range group[1:] {
			if keyAfter(t, calls) != k {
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
		before := keyOf(dev, primitive)
		if err := constants.Play(dev).Err(); err != nil || keyOf(dev, primitive) != before {
			t.Fatalf("seed %d: the key changed, or %v", seed, err)
		}
	}
}

func scrambledKeys(t testing.TB, n int) (keys []key.Key) {
	dev, r := deviceAfter(t, ""), rand.New(rand.NewPCG(2, 2))
	for range n {
		keys = append(keys, keyOf(dev, scramble(dev, r)))
	}
	return keys
}

func TestKeysSurviveAsText(t *testing.T) {
	for _, k := range scrambledKeys(t, 500) {
		line := stored.Line(&k)
		back, err := stored.Parse(line)
		if err != nil || slices.Contains(line, '\n') || back != k {
			t.Fatalf("%s does not come back (%v)", line, err)
		}
	}
}

// formsOf returns each program that a key can become.
func formsOf(k *key.Key) []glsl.Source {
	forms := []glsl.Source{glsl.Of(k, glsl.Options{}), glsl.Of(k, glsl.Options{ES: true}), glsl.Of(k, glsl.Options{Portable: true})}
	if general, exists := k.StandIn(false); exists {
		blocks.SwitchesOf(k)
		forms = append(forms, glsl.Of(&general, glsl.Options{}), glsl.Of(&general, glsl.Options{ES: true}))
	}
	return forms
}

// useIfAccepted asks everything of a key that Parse lets in.
func useIfAccepted(t *testing.T, text string) bool {
	k, err := stored.Parse([]byte(text))
	if err != nil {
		return false
	}
	k.Vertex.Attributes()
	for _, source := range formsOf(&k) {
		if !strings.Contains(source.Fragment, "void main()") {
			t.Errorf("%q gives no shader", text)
		}
	}
	return true
}

func TestValidatorAcceptsEveryForm(t *testing.T) {
	folder, written := t.TempDir(), map[string]bool{"": true}
	var files []string
	for _, k := range scrambledKeys(t, 25) {
		for _, source := range formsOf(&k) {
			for suffix, text := range map[string]string{".vert": source.Vertex, ".geom": source.Geometry, ".frag": source.Fragment} {
				if written[text] {
					continue
				}
				name := filepath.Join(folder, strconv.Itoa(len(files))+suffix)
				written[text], files = true, append(files, name)
				if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
					t.Fatal(err)
				}
			}
		}
	}
	if out, err := exec.Command("glslangValidator", files...).CombinedOutput(); err != nil {
		t.Errorf("glslangValidator: %v\n%s", err, out)
	}
}

func TestDamagedKeysNeverPanic(t *testing.T) {
	for _, text := range []string{"", "{}", "null", "[]", `{"Vertex":null}`, `{"Geometry":{"Corners":4}}`, `{"Geometry":{"Corners":-1}}`} {
		if useIfAccepted(t, text) {
			t.Errorf("%q was accepted", text)
		}
	}
	number, r, accepted := regexp.MustCompile(`\d+`), rand.New(rand.NewPCG(3, 3)), 0
	for _, k := range scrambledKeys(t, 400) {
		text := stored.Line(&k)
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
	if accepted < 40 {
		t.Errorf("only %d damaged keys reached Source", accepted)
	}
}

func FuzzParse(f *testing.F) {
	for _, k := range scrambledKeys(f, 8) {
		f.Add(string(stored.Line(&k)))
	}
	f.Add(`{"Geometry":{"Corners":3},"Vertex":{"Fog":4},"Fragment":{"Fog":6,"Stages":[{"Texture":1,"Bump":23,"Divisor":4}]}}`)
	f.Fuzz(func(t *testing.T, text string) { useIfAccepted(t, text) })
}

func TestEffects(t *testing.T) {
	const live, unchanged, unread = key.Live, key.Unchanged, key.Unread
	for calls, want := range map[string][]key.StageEffects{
		`SetTexture(0, NULL);`:                                       {},
		`stage(1, $COLOROP, @SELECTARG1);`:                           {{Color: unread, Alpha: live}, {Color: live, Alpha: unchanged}},
		`stage(0, $COLOROP, @BUMPENVMAP);`:                           {{Color: unchanged, Alpha: unchanged}},
		`stage(0, $COLOROP, @BUMPENVMAP); stage(1, $COLOROP, @ADD);`: {{Color: live, Alpha: unchanged}, {Color: live, Alpha: unchanged}},
		`stage(0, $COLOROP, @PREMODULATE); stage(0, $COLORARG1, #CURRENT); stage(1, $COLOROP, @SELECTARG2);`: {
			{Color: live, Alpha: live}, {Color: live, Alpha: unchanged}},
	} {
		if got := key.EffectsOf(stateOf(deviceAfter(t, calls))); !slices.Equal(got, want) {
			t.Errorf("%s gives %v, not %v", calls, got, want)
		}
	}
}

func TestPortableSourceNeedsNoBatching(t *testing.T) {
	k := keyAfter(t, "")
	own, portable := glsl.Of(&k, glsl.Options{}), glsl.Of(&k, glsl.Options{Portable: true})
	if !strings.Contains(own.Fragment, "uniform sampler2DArray sampler0") || !strings.Contains(portable.Fragment, "uniform sampler2D sampler0") ||
		strings.Contains(portable.Vertex, "samplerBuffer") || portable.Geometry != "" {
		t.Errorf("got\n%v\nand\n%v", own, portable)
	}
}

func TestCascadesShareAGeneralKey(t *testing.T) {
	a := keyAfter(t, "")
	b := keyAfter(t, `stage(1, $COLOROP, @LERP); state(D3DRS_LIGHTING, FALSE); state(D3DRS_ALPHATESTENABLE, TRUE);`)
	forA, exists := a.StandIn(false)
	forB, _ := b.StandIn(false)
	if !exists || forA != forB || *blocks.SwitchesOf(&a) == *blocks.SwitchesOf(&b) {
		t.Error("the two should differ in their switches alone")
	}
}
