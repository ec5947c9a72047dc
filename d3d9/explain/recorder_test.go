package explain_test

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/cascade9/cascade9/caps"
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/explain"
	"github.com/cascade9/cascade9/internal/driver"
)

const textured = `t = Texture(1, 1, D3DFMT_A8R8G8B8, {0}); SetTexture(0, t);`

func TestDescriptions(t *testing.T) {
	for calls, lines := range map[string][]string{
		`SetTextureStageState(0, D3DTSS_COLOROP, D3DTOP_DISABLE); SetTextureStageState(2, D3DTSS_COLOROP, D3DTOP_ADD);` + cover: {
			"end: stage 0's TSS_COLOROP is TOP_DISABLE, so the result is diffuse", "dead: stage 2 is set, but beyond the end"},
		textured + `SetTextureStageState(1, D3DTSS_COLOROP, D3DTOP_ADD);` + cover: {
			"end: stage 1 has no texture, and its TOP_ADD reads TA_TEXTURE"},
		textured + `SetTextureStageState(1, D3DTSS_COLOROP, D3DTOP_SELECTARG2);` + cover: {
			"which counts though TOP_SELECTARG2 does not use it"},
		textured + `SetTexture(1, t); SetTextureStageState(1, D3DTSS_COLOROP, D3DTOP_SELECTARG1);
			SetTextureStageState(1, D3DTSS_ALPHAOP, D3DTOP_SELECTARG1);
			SetTexture(2, t); SetTextureStageState(2, D3DTSS_COLOROP, D3DTOP_SELECTARG2);` + cover: {
			"stage 0: rgb = texture × current   (never read)", "since the vertices lack coordinate set 1",
			"stage 2: rgb = current   (changes nothing)", "dead: stages 0 and 2 cannot affect the result"},
		textured + `SetTextureStageState(0, D3DTSS_ALPHAOP, D3DTOP_MODULATEALPHA_ADDCOLOR);` + cover: {
			"profiles: full, two-stages, four-stages, shader-model-1, shader-model-2, shader-model-3, system-memory can draw it",
			"invalid: it draws, but ValidateDevice refuses it:"},
		`SetRenderState(D3DRS_ALPHABLENDENABLE, TRUE); SetRenderState(D3DRS_BLENDOP, D3DBLENDOP_REVSUBTRACT);
			SetRenderState(D3DRS_DESTBLEND, D3DBLEND_SRCCOLOR); SetRenderState(D3DRS_SEPARATEALPHABLENDENABLE, TRUE);
			SetRenderState(D3DRS_ZWRITEENABLE, FALSE); SetRenderState(D3DRS_COLORWRITEENABLE, 6);` + cover: {
			"tests: depth ≤ stored depth, with no depth write",
			"blend: dest × source − source", "alpha = source.a", "leaves out red, alpha"},
		`SetTextureStageState(1, D3DTSS_COLOROP, D3DTOP_MODULATE2X); SetTextureStageState(1, D3DTSS_TEXCOORDINDEX, D3DTSS_TCI_SPHEREMAP);
			SetTextureStageState(1, D3DTSS_TEXTURETRANSFORMFLAGS, D3DTTFF_COUNT3 | D3DTTFF_PROJECTED); LightEnable(0, TRUE);
			SetRenderState(D3DRS_FOGENABLE, TRUE); SetRenderState(D3DRS_FOGVERTEXMODE, D3DFOG_EXP);
			SetRenderState(D3DRS_FILLMODE, D3DFILL_WIREFRAME);`: {
			"Nothing was drawn. The state that was set:", "a 2D texture at every stage", "drawn as: wireframe",
			"lit by 1 directional light and RS_AMBIENT", "vertex.Diffuse × lights",
			"stage 1: rgb = texture × current × 2", "sphere-map coordinates × TS_TEXTURE1, projected",
			"fog: FOG_EXP at each vertex, by camera-space z"},
		textured + `SetTextureStageState(1, D3DTSS_COLOROP, D3DTOP_ADD); SetFVF(D3DFVF_XYZB3 | D3DFVF_LASTBETA_UBYTE4);
			SetRenderState(D3DRS_VERTEXBLEND, D3DVBF_2WEIGHTS); SetRenderState(D3DRS_INDEXEDVERTEXBLENDENABLE, TRUE);`: {
			"vertices: position, 2 blend weights, blend indices", "a blend of 3 world matrices from the palette × view × projection",
			"end: stage 1 has no texture, and its TOP_ADD reads TA_TEXTURE"},
		`SetFVF(D3DFVF_XYZ); SetRenderState(D3DRS_VERTEXBLEND, D3DVBF_2WEIGHTS); SetRenderState(D3DRS_CLIPPLANEENABLE, 5);
			SetTextureStageState(0, D3DTSS_COLOROP, D3DTOP_SELECTARG1);`: {
			"position: position × world × view × projection, cut by 2 clip planes", "lighting is on, but nothing reads its result"},
	} {
		wantLines(t, record(t, calls).String(), lines...)
	}
}

func TestConstantsMakeNoNewConfiguration(t *testing.T) {
	report := record(t, textured+cover+`SetTexture(0, Texture(2, 2, D3DFMT_L8, {1})); SetRenderState(D3DRS_TEXTUREFACTOR, 1);`+cover+`
		SetTextureStageState(0, D3DTSS_COLOROP, D3DTOP_ADD);`+cover+`SetTextureStageState(0, D3DTSS_COLOROP, D3DTOP_MODULATE);`+cover)
	var got []string
	for _, c := range report.Configurations {
		got = append(got, fmt.Sprint(c.Place, " ", c.Draws))
	}
	if want := []string{"s:2 3", "s:5 1"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestVerdictsAreWhatDevicesDo(t *testing.T) {
	refused := 0
	for seed := range 100 {
		set := func(profile caps.Profile) *d3d9.Device {
			d := newDice(t, open(t, d3d9.Config{Width: 1, Height: 1, Profile: profile}), seed)
			d.cascade()
			d.renderStates()
			check(t, d.dev.SetFVF(d3d9.FVF_XYZB1), d.dev.SetSoftwareVertexProcessing(d.oneIn(2)),
				d.dev.SetRenderState(d3d9.RS_VERTEXBLEND, d.between(0, 2)))
			return d.dev
		}
		for _, v := range explain.Current(set(caps.Full), d3d9.PT_POINTLIST).Verdicts {
			err := set(v.Profile).DrawPrimitiveUP(d3d9.PT_POINTLIST, 1, make([]byte, 16), 16)
			want, _ := errors.AsType[d3d9.Code](err)
			if got, _ := errors.AsType[d3d9.Code](v.Err); got != want {
				t.Errorf("seed %d: %v is said to give %v, and gives %v", seed, v.Profile, v.Err, err)
			}
			if err != nil {
				refused++
			}
		}
	}
	if refused < 100 {
		t.Errorf("only %d draws were refused", refused)
	}
}

func TestPlacesAreLinesOfGoAndStopLeavesNothingBehind(t *testing.T) {
	dev := open(t, d3d9.Config{Width: 1, Height: 1})
	own := driver.CoreOf(dev).Driver
	var first, second explain.Recorder
	first.Start(dev)
	check(t, dev.SetFVF(d3d9.FVF_XYZ), dev.DrawPrimitiveUP(d3d9.PT_POINTLIST, 1, make([]byte, 12), 12))
	_, _, next, _ := runtime.Caller(0)
	got, want := first.Stop().Configurations[0].Place, fmt.Sprint("recorder_test.go:", next-1)
	if got != want || driver.CoreOf(dev).Driver != own {
		t.Errorf("the place is %s, not %s, or the driver is still wrapped", got, want)
	}

	first.Start(dev)
	second.Start(dev)
	first.Stop()
	drawCovering(t, dev)
	if draws := second.Stop().Configurations[0].Draws; draws != 1 || first.Stop().Configurations != nil {
		t.Errorf("the recorder that went on saw %d draws", draws)
	}
}

func TestCulledDrawsAreNamedOnce(t *testing.T) {
	const perspective = `SetTransform(D3DTS_PROJECTION, PerspectiveFovLH(1, 1, 1, 10));`
	for _, c := range []struct{ state, draw, want string }{
		{"", "D3DPT_TRIANGLELIST, 1, {0,0,0, 0,1,0, 1,0,0}", ""},
		{"", "D3DPT_TRIANGLELIST, 1, {0,0,0, 1,0,0, 0,1,0}", "CULL_CCW"},
		{"", "D3DPT_TRIANGLELIST, 2, {0,0,0, 1,0,0, 0,1,0,  0,0,0, 0,1,0, 1,0,0}", ""},
		{"", "D3DPT_TRIANGLESTRIP, 3, {0,0,0, 1,0,0, 0,1,0, 1,1,0, 1,1,0}", "CULL_CCW"},
		{"", "D3DPT_TRIANGLEFAN, 2, {0,0,0, 1,0,0, 1,1,0, 0,1,0}", "CULL_CCW"},
		{"", "D3DPT_LINELIST, 1, {0,0,0, 1,0,0}", ""},
		{"SetRenderState(D3DRS_CULLMODE, D3DCULL_CW);", "D3DPT_TRIANGLELIST, 1, {0,0,0, 0,1,0, 1,0,0}", "CULL_CW"},
		{"", "D3DPT_TRIANGLELIST, 1, {5,0,0, 5,1,0, 6,0,0}", "outside"},
		{perspective, "D3DPT_TRIANGLELIST, 1, {0,0,-2, 0,1,-2, 1,0,-2}", "behind the camera"},
		{perspective, "D3DPT_TRIANGLELIST, 1, {-9,-1,-5, 0,-1,9, 9,-1,-5}", ""}, // a floor that reaches behind the eye
	} {
		draw := "DrawPrimitiveUP(" + c.draw + ");"
		w := record(t, unlit+`SetFVF(D3DFVF_XYZ);`+c.state+draw+draw).Warnings
		named := len(w) == 1 && w[0].Kind == d3d9.WarnCulled && strings.Contains(w[0].Message, c.want)
		if c.want == "" && len(w) > 0 || c.want != "" && !named {
			t.Errorf("%s gives %v, not %q", draw, w, c.want)
		}
	}
}

func TestADrawSaidToBeCulledDrawsNothing(t *testing.T) {
	culled := 0
	for seed := range 400 {
		d := newDice(t, open(t, d3d9.Config{Width: side, Height: side}), seed)
		var r explain.Recorder
		r.Start(d.dev)
		check(t, d.dev.SetRenderState(d3d9.RS_CULLMODE, d.between(1, 3)))
		d.draw(d3d9.PrimitiveType(d.between(4, 6)), []int{1, 2, 3, 70}[seed%4], 6)
		if r.Stop().Warnings != nil {
			if culled++; slices.Max(pictureOf(t, d.dev).Pix) != 0 {
				t.Errorf("seed %d: it drew", seed)
			}
		}
	}
	if culled < 50 {
		t.Errorf("only %d draws were culled", culled)
	}
}
