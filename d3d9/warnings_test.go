package d3d9_test

import (
	"strings"
	"testing"

	. "github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/script"
)

func TestEachTrapWarnsOnceAndItsCureNotAtAll(t *testing.T) {
	const (
		sound = `SetFVF(D3DFVF_XYZ | D3DFVF_NORMAL | D3DFVF_TEX1); LightEnable(0, TRUE); SetMaterial({.Diffuse = {1, 1, 1, 1}});
			t = Texture(1, 1, D3DFMT_L8, {255}); SetTexture(0, t); SetStreamSource(0, CreateVertexBuffer(192, 0, 0, D3DPOOL_MANAGED), 0, 64);`
		// The states between the draws make the device look again.
		draws = `DrawPrimitive(D3DPT_TRIANGLELIST, 0, 1); SetRenderState(D3DRS_NORMALIZENORMALS, TRUE); DrawPrimitive(D3DPT_TRIANGLELIST, 0, 1);`

		dark     = `LightEnable(0, FALSE);`
		indexing = `SetRenderState(D3DRS_INDEXEDVERTEXBLENDENABLE, TRUE);`
		indexed  = `SetFVF(D3DFVF_XYZB2 | D3DFVF_LASTBETA_UBYTE4 | D3DFVF_NORMAL | D3DFVF_TEX1);`
		weighted = `SetFVF(D3DFVF_XYZB1 | D3DFVF_NORMAL | D3DFVF_TEX1);`
		blending = `SetRenderState(D3DRS_VERTEXBLEND, D3DVBF_1WEIGHTS);`
		second   = `SetTextureStageState(1, D3DTSS_COLOROP, D3DTOP_ADD);`
	)
	warningsOf := func(calls string) (all []Warning) {
		dev := newDevice(t, Config{OnWarning: func(w Warning) { all = append(all, w) }})
		ok(must(script.Parse("trap", []byte(sound+calls+draws), nil)).Play(dev).Err())
		return all
	}
	for _, c := range []struct {
		kind        WarningKind
		words, trap string
		cures       []string
	}{
		{WarnNoLight, "no light enabled", dark, []string{
			`SetRenderState(D3DRS_LIGHTING, FALSE);`, `SetFVF(D3DFVF_XYZRHW | D3DFVF_TEX1);`, `SetMaterial({.Emissive = {1, 0, 0, 0}});`,
			`SetTextureStageState(0, D3DTSS_COLOROP, D3DTOP_SELECTARG1);`,
			`SetTextureStageState(0, D3DTSS_COLOROP, D3DTOP_SELECTARG1); SetTextureStageState(0, D3DTSS_RESULTARG, D3DTA_TEMP);`,
			`SetFVF(D3DFVF_XYZ | D3DFVF_SPECULAR | D3DFVF_TEX1); SetRenderState(D3DRS_EMISSIVEMATERIALSOURCE, D3DMCS_COLOR2);`}},
		{WarnNoLight, "Range of 0", `SetLight(0, {.Type = D3DLIGHT_POINT, .Diffuse = {1, 1, 1, 1}, .Attenuation0 = 1});`, []string{
			`SetLight(0, {.Type = D3DLIGHT_POINT, .Diffuse = {1, 1, 1, 1}, .Attenuation0 = 1, .Range = 9});`}},
		{WarnNoLight, "is black", `SetLight(0, {.Type = D3DLIGHT_DIRECTIONAL, .Direction = {0, 0, 1}});`, []string{`LightEnable(1, TRUE);`}},
		{WarnNoNormal, "no normal", `SetFVF(D3DFVF_XYZ | D3DFVF_TEX1);`, []string{
			dark + `SetRenderState(D3DRS_AMBIENT, 0x404040); SetMaterial({.Ambient = {1, 1, 1, 1}});`}},
		{WarnBlackMaterial, "SetMaterial", `SetMaterial({.Power = 0});`, []string{
			`SetFVF(D3DFVF_XYZ | D3DFVF_NORMAL | D3DFVF_DIFFUSE | D3DFVF_TEX1);`, `SetMaterial({.Diffuse = {0, 0, 0, 0.5}});`}},
		{WarnBlackMaterial, "Ambient is black", dark + `SetRenderState(D3DRS_AMBIENT, 0x404040);`, []string{`SetMaterial({.Ambient = {1, 1, 1, 1}});`}},
		{WarnMissingTexture, "stage 1 has no texture", second, []string{`SetTextureStageState(1, D3DTSS_COLORARG1, D3DTA_TFACTOR);`}},
		{WarnMissingTexture, "call SetTexture", `SetTexture(0, NULL); SetTextureStageState(0, D3DTSS_COLOROP, D3DTOP_SELECTARG1);`, []string{
			`SetTextureStageState(0, D3DTSS_COLOROP, D3DTOP_MODULATE);`}},
		{WarnMissingTexture, "IgnoreUnusedArg1", `SetTextureStageState(1, D3DTSS_COLOROP, D3DTOP_SELECTARG2);`, []string{`SetTexture(1, t);`}},
		{WarnMissingTexCoord, "set 1", second + `SetTexture(1, t);`, []string{
			`SetTextureStageState(1, D3DTSS_TEXCOORDINDEX, 0);`, `SetTextureStageState(1, D3DTSS_TEXCOORDINDEX, D3DTSS_TCI_SPHEREMAP | 1);`,
			`SetRenderState(D3DRS_FILLMODE, D3DFILL_POINT); SetRenderState(D3DRS_POINTSPRITEENABLE, TRUE);`}},
		{WarnBlendMismatch, "fewer blend weights", blending, []string{weighted}},
		{WarnBlendMismatch, "more blend weights", blending + `SetFVF(D3DFVF_XYZB3 | D3DFVF_NORMAL | D3DFVF_TEX1);`, []string{
			`SetRenderState(D3DRS_VERTEXBLEND, D3DVBF_3WEIGHTS);`}},
		{WarnBlendMismatch, "which are ignored", weighted, []string{blending}},
		{WarnBlendMismatch, "matrices are ignored", indexed + indexing, []string{blending}},
		{WarnBlendMismatch, "is off", indexed + blending, []string{indexing}},
		{WarnBlendMismatch, "no blend indices", weighted + blending + indexing, []string{indexed}},
		{WarnBlendMismatch, "second position", `SetRenderState(D3DRS_VERTEXBLEND, D3DVBF_TWEENING);`, nil},
		{WarnIntegerForFloat, "RS_FOGEND takes a float", `SetRenderState(D3DRS_FOGEND, 100); SetRenderState(D3DRS_FOGEND, 200);`, nil},
		{WarnIntegerForFloat, "integer -1", `SetSamplerState(0, D3DSAMP_MIPMAPLODBIAS, -1);`, nil},
		{WarnIntegerForFloat, "TSS_BUMPENVMAT00", `SetTextureStageState(0, D3DTSS_BUMPENVMAT00, 1);`, nil},
	} {
		if got := warningsOf(c.trap); len(got) != 1 || got[0].Kind != c.kind || !strings.Contains(got[0].Message, c.words) {
			t.Errorf("%s\ngives %q, not one warning with %q", c.trap, got, c.words)
		}
		for _, cure := range c.cures {
			if got := warningsOf(c.trap + cure); got != nil {
				t.Errorf("%s\n%s\ngives %q", c.trap, cure, got)
			}
		}
	}
	if got := warningsOf(`SetRenderState(D3DRS_FOGEND, 100.0); SetRenderState(D3DRS_FOGEND, 0); SetRenderState(D3DRS_DEPTHBIAS, -1e-7);`); got != nil {
		t.Errorf("a sound scene gives %q", got)
	}
}
