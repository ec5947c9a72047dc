package explain_test

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/cascade9/cascade9/caps"
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
	"github.com/cascade9/cascade9/d3d9/explain"
	"github.com/cascade9/cascade9/d3d9/script"
)

// setShader returns the call that binds a shader, whose statements are given with "; " between them.
func setShader(kind, code string) string {
	return fmt.Sprintf(`Set%sShader(Create%[1]sShader(AssembleShader("%s")));`, kind, strings.ReplaceAll(code, "; ", `\n`))
}

func vs(code string) string { return setShader("Vertex", code) }
func ps(code string) string { return setShader("Pixel", code) }

// coverClipSpace draws over any target, with normals and with no transform.
const coverClipSpace = `SetFVF(D3DFVF_XYZ | D3DFVF_NORMAL | D3DFVF_TEX1);
	DrawPrimitiveUP(D3DPT_TRIANGLELIST, 1, {-1,1,.5, 0,0,-1, 0,0,  3,1,.5, 0,0,-1, 2,0,  -1,-3,.5, 0,0,-1, 0,2});`

const unlit = `SetRenderState(D3DRS_LIGHTING, FALSE);`

var (
	plainVS = vs("vs_1_1; dcl_position v0; mov oPos, v0")
	plainPS = ps("ps_2_0; mov oC0, c0")
)

// instanced draws a triangle that is out of view three times, each moved by one of the offsets.
func instanced(offsets string) string {
	return vs("vs_2_0; dcl_position v0; dcl_texcoord v1; mov r0, v0; add r0.x, r0.x, v1.x; mov oPos, r0") + `
		SetVertexDeclaration(CreateVertexDeclaration({
			{0, 0, D3DDECLTYPE_FLOAT3, D3DDECLMETHOD_DEFAULT, D3DDECLUSAGE_POSITION, 0},
			{3, 0, D3DDECLTYPE_FLOAT1, D3DDECLMETHOD_DEFAULT, D3DDECLUSAGE_TEXCOORD, 0}}));
		corners = CreateVertexBuffer(36, 0, 0, D3DPOOL_MANAGED); WriteBuffer(corners, 0, {9.,1.,.5, 13.,1.,.5, 9.,-3.,.5}, 0);
		offsets = CreateVertexBuffer(12, 0, 0, D3DPOOL_MANAGED); WriteBuffer(offsets, 0, {` + offsets + `}, 0);
		SetStreamSource(0, corners, 0, 12); SetStreamSource(3, offsets, 0, 4); SetIndices(IndexBuffer(D3DFMT_INDEX16, {0, 1, 2}));
		SetStreamSourceFreq(0, D3DSTREAMSOURCE_INDEXEDDATA | 3); SetStreamSourceFreq(3, D3DSTREAMSOURCE_INSTANCEDATA | 1);
		DrawIndexedPrimitive(D3DPT_TRIANGLELIST, 0, 0, 3, 0, 1);`
}

func TestShadersAreDescribedAndTraced(t *testing.T) {
	const otherTarget = `other = CreateRenderTarget(4, 4, D3DFMT_R32F, D3DMULTISAMPLE_NONE, 0, FALSE);`
	for _, c := range []struct {
		name, calls string
		lines       []string
	}{{
		"inputs, constants and ignored states",
		vs("vs_2_0; dcl_position v0; dcl_color v3; mova a0.x, c1.x; mov oPos, v0; add oD0, v3, c2[a0.x]; mov oT0, c1") + textured +
			`SetVertexShaderConstantF(1, {1,0,0,0, 0,0,0,0, 1e-5,2,3,4}, 3); LightEnable(0, TRUE); SetRenderState(D3DRS_FOGENABLE, TRUE);
			SetTextureStageState(0, D3DTSS_TEXCOORDINDEX, 1); SetRenderState(D3DRS_CLIPPLANEENABLE, 1);` + coverClipSpace,
		[]string{
			"shader: vertex shader 1 (vs_2_0, 4 instructions)", "v0 = position0, FLOAT3 at byte 0 of stream 0",
			"v3 = (0, 0, 0, 1), since the vertices have no color0", "c1 = (1, 0, 0, 0)", "not zero:", "c3 = (1e-05, 2, 3, 4)",
			"code: vs_2_0", "add oD0, v3, c2[a0.x]", "set to no effect: 1 directional light and stage 0's TSS_TEXCOORDINDEX",
			"cut by 1 clip plane in clip space", "read at the vertex shader's oT0", "writes neither fog nor color1",
			"not shader-model-1: the shader is vs_2_0, and the caps allow vs_1_1 (D3DERR_INVALIDCALL)"},
	}, {
		"the last samplers of both kinds",
		vs("vs_3_0; dcl_position v0; dcl_2d s3; dcl_position o0; dcl_texcoord9 o1.xy; mov o0, v0; texldl r0, c0, s3; mov o1.xy, r0") +
			ps("ps_3_0; dcl_texcoord9 v0.xy; dcl_color v1; dcl_cube s14; dcl_2d s15; "+
				"texld r0, v0, s15; texld r1, v1, s14; add oC0, r0, r1") +
			`t = Texture(1, 1, D3DFMT_A8R8G8B8, {0xff336600}); SetTexture(15, t); SetTexture(D3DVERTEXTEXTURESAMPLER3, t);
			SetSamplerState(15, D3DSAMP_ADDRESSV, D3DTADDRESS_CLAMP); SetRenderState(D3DRS_FOGENABLE, TRUE);` + coverClipSpace,
		[]string{
			"s3 = VERTEXTEXTURESAMPLER3 = 1×1 FMT_A8R8G8B8, min POINT, mag POINT, WRAP",
			"v0.xy = the vertex shader's o1.xy", "v1 = white, since the vertex shader does not write color0",
			"s14 = (0, 0, 0, 1), since no texture is bound", "s15 = 1×1 FMT_A8R8G8B8, min POINT, mag POINT, WRAP/CLAMP",
			"set to no effect: RS_FOGENABLE", "profiles: full, shader-model-3, system-memory can draw it",
			"inputs: v0.xy = (0.2, 0.4)", "r0 = (0.2, 0.4, 0, 1)", "oC0 = (0.2, 0.4, 0, 2)",
			"source: (0.2, 0.4, 0, 1)", "pixel: 0xff336600"},
	}, {
		"branches, loops and texkill",
		ps("ps_3_0; def c1, 1, 0, 0, 0; dcl vPos.xy; dcl vFace; mov r0, vPos.x; rep i0; add r0.y, r0.y, vFace; endrep; "+
			"if_gt r0.x, r0.y; mov r0, c1; endif; if b2; mov r0.z, -c1.x; endif; texkill r0; mov oC0, r0") +
			`SetPixelShaderConstantI(0, {2, 0, 0, 0}, 1); SetPixelShaderConstantB(2, {TRUE}, 1);` + cover,
		[]string{
			"i0 = (2, 0, 0, 0)", "b2 = true", "def c1 = (1, 0, 0, 0)", "vPos.xy = (1, 1)", "vFace = 1", "r0.y = 2", "r0.y = 3",
			"if_gt r0.x, r0.y        false", "if b2                   true", "r0.z = -1",
			"removes the pixel\n     pixel: 0x00000000, as before: it was removed by texkill"},
	}, {
		"a long loop",
		ps("ps_3_0; defi i0, 40, 0, 0, 0; mov r0, c0; rep i0; rep i0; add r0, r0, c0; endrep; endrep; mov oC0, r0") + cover,
		[]string{fmt.Sprintf("and %d more", 2+40*(1+40)+1-1000)},
	}, {
		"ps_1_1 after fixed-function vertices",
		ps("ps_1_1; tex t0; texbem t1, t0; mad r0, t1, v0, c0") + textured + `SetPixelShaderConstantF(0, {2, 0, 0, 0}, 1);
			SetTextureStageState(1, D3DTSS_BUMPENVMAT01, 0.5); SetTextureStageState(2, D3DTSS_COLOROP, D3DTOP_ADD);` + plainVS + cover,
		[]string{
			"so the vertex shader that is bound does not run", "v0 = diffuse", "t0 = coordinate set 0",
			"t1 = (0, 0), since the vertices lack coordinate set 1", "c0 = (2, 0, 0, 0), which ps_1_x reads as (1, 0, 0, 0)",
			"stage 1's TSS_BUMPENVMAT00 to 11 = (0, 0.5, 0, 0)", "set to no effect: TSS_COLOROP of stage 2"},
	}, {
		"the back buffer as target 1, beside a NULL target",
		ps("ps_2_0; mov oC0, c0; mov oC1, c1; mov oC3, c0") + otherTarget + `SetPixelShaderConstantF(1, {1, 1, 0, 1}, 1);
			back = GetBackBuffer(); SetRenderTarget(0, CreateRenderTarget(4, 4, D3DFMT_NULL, D3DMULTISAMPLE_NONE, 0, FALSE));
			SetRenderTarget(1, back); SetRenderTarget(2, other); SetRenderState(D3DRS_COLORWRITEENABLE1, 14);
			SetRenderState(D3DRS_ALPHATESTENABLE, TRUE); SetRenderState(D3DRS_ALPHAFUNC, D3DCMP_EQUAL);` + cover,
		[]string{
			"RS_COLORWRITEENABLE1 leaves out red", "0 is FMT_NULL, and takes no colour", "1 is FMT_A8R8G8B8, and takes oC1",
			"2 is FMT_R32F, and keeps its picture, since nothing writes oC2", "3 is not set, so oC3 is dropped",
			"oC1 = (1, 1, 0, 1)", "alpha 0 = reference 0 passes", "pixel: 0xff00ff00", "ends as 0xff00ff00."},
	}, {
		"a NULL target with and without the depth buffer",
		`SetRenderTarget(0, CreateRenderTarget(4, 4, D3DFMT_NULL, D3DMULTISAMPLE_NONE, 0, FALSE));` + cover +
			`SetDepthStencilSurface(NULL);` + cover,
		[]string{
			"targets: 0 is FMT_NULL, and takes no colour", "targets: 0 is FMT_NULL, and takes no colour",
			"depth 0.5 ≤ stored 1 passes", "as before: the target is FMT_NULL\n\nPixel (1, 1) ends as 0x00000000."},
	}, {
		"instances",
		instanced("0., -10., -10.") + `DrawPrimitive(D3DPT_TRIANGLELIST, 0, 1);`,
		[]string{
			"instances: 3, by the frequency of stream 0", "stream 3 moves on with each instance",
			"v1 = texcoord0, FLOAT1 at byte 0 of stream 3",
			"only the first, since the draw has no indices", "code: as in configuration 1", "fragment: 2 of 2"},
	}, {
		"N-patches",
		unlit + `SetNPatchMode(3.0); SetRenderState(D3DRS_NORMALDEGREE, D3DDEGREE_QUADRATIC);` + coverClipSpace + cover,
		[]string{
			"each triangle is an N-patch of 9 triangles (3 segments), with cubic positions and quadratic normals",
			"profiles: full, shader-model-1, shader-model-2, system-memory can draw it",
			"patches: none, since N-patches need triangles with normals and untransformed positions"},
	}, {
		"displacement",
		vs("vs_1_1; dcl_position v0; dcl_sample v1; mad oPos, v1.x, c0, v0") + `SetNPatchMode(1.0);
			SetTexture(D3DDMAPSAMPLER, Texture(2, 1, D3DFMT_L8, {0, 255})); SetVertexDeclaration(CreateVertexDeclaration({
				{0, 0, D3DDECLTYPE_FLOAT3, D3DDECLMETHOD_DEFAULT, D3DDECLUSAGE_POSITION, 0},
				{0, 12, D3DDECLTYPE_FLOAT2, D3DDECLMETHOD_LOOKUP, D3DDECLUSAGE_SAMPLE, 0}}));
			DrawPrimitiveUP(D3DPT_TRIANGLELIST, 1, {-1,1,.5, 0,0,  3,1,.5, 2,0,  -1,-3,.5, 0,2});`,
		[]string{
			"patches: each vertex looks up the displacement map", "DMAPSAMPLER = 2×1 FMT_L8, min POINT, mag POINT, WRAP",
			"v1 = sample0, the displacement map, read at the FLOAT2 at byte 12 of stream 0",
			"profiles: full, shader-model-1, shader-model-2, system-memory can draw it"},
	}, {
		"shaders that are only set",
		plainVS + plainPS,
		[]string{"Nothing was drawn. The state that was set:", "assuming: vertices with all that the vertex shader reads",
			"v0 = position0"},
	}} {
		t.Run(c.name, func(t *testing.T) { wantLines(t, record(t, c.calls).String(), c.lines...) })
	}
}

func TestAConfigurationIsAShaderAndNotItsConstants(t *testing.T) {
	other := ps("ps_2_0; mov oC0, c1")
	report := record(t, plainPS+cover+`SetPixelShaderConstantF(0, {1, 1, 1, 1}, 1);`+cover+other+cover+plainPS+cover)
	var got []string
	for _, c := range report.Configurations {
		got = append(got, fmt.Sprintf("%d %v %q", c.Draws, c.VertexShader, *c.PixelShader))
	}
	want := []string{
		`3 <nil> {"pixel shader 1" "ps_2_0" "ps_2_0\nmov oC0, c0\n"}`,
		`1 <nil> {"pixel shader 2" "ps_2_0" "ps_2_0\nmov oC0, c1\n"}`,
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	wantLines(t, report.Configurations[0].String(), "c0 = (0, 0, 0, 0)")
	wantLines(t, report.History.String(), "c0 = (0, 0, 0, 0)", "c0 = (1, 1, 1, 1)")
}

func TestCullingLooksAtEveryInstanceAndEveryPiece(t *testing.T) {
	if w := record(t, instanced("0., 0., -10.")).Warnings; len(w) != 0 {
		t.Errorf("the last instance is in view, and there is %v", w)
	}
	if w := record(t, instanced("0., 0., 0.")).Warnings; len(w) != 1 || w[0].Kind != d3d9.WarnCulled {
		t.Errorf("no instance is in view, and there is %v", w)
	}

	// So many patches reach the renderer in several pieces.
	const inView, outside = "-1,1,.5, 0,0,-1, 3,1,.5, 0,0,-1, -1,-3,.5, 0,0,-1", "9,1,.5, 0,0,-1, 13,1,.5, 0,0,-1, 9,-3,.5, 0,0,-1"
	patches := func(first, last string) explain.Report {
		return record(t, unlit+`SetNPatchMode(32.0); SetFVF(D3DFVF_XYZ | D3DFVF_NORMAL);
			DrawPrimitiveUP(D3DPT_TRIANGLELIST, 72, {`+first+","+strings.Repeat(outside+",", 70)+last+`});`)
	}
	for _, c := range []struct {
		first, last         string
		warnings, fragments int
	}{{outside, inView, 0, 1}, {inView, outside, 0, 1}, {inView, inView, 0, 2}, {outside, outside, 1, 0}} {
		report := patches(c.first, c.last)
		if len(report.Warnings) != c.warnings || report.Configurations[0].Draws != 1 {
			t.Errorf("want one draw and %d warnings:\n%v", c.warnings, report)
		}
		events := report.History.Events
		if len(events) != min(c.fragments, 1) || len(events) == 1 && len(events[0].Fragments) != c.fragments {
			t.Errorf("want %d fragments in one event:\n%v", c.fragments, report.History)
		}
	}
}

func TestHistoriesOfShaderScriptsEndInThePixel(t *testing.T) {
	traced := 0
	eachScript(t, scriptsFolder+"/shaders", func(path string, report explain.Report, dev *d3d9.Device) {
		h := report.History
		if c := pictureOf(t, dev).NRGBAAt(h.X, h.Y); lastOf(h) != d3d9.ARGB(c.A, c.R, c.G, c.B) {
			t.Errorf("%s: the pixel is %v, and its history is\n%v", path, c, h)
		}
		text := report.String()
		if strings.Contains(text, "%!") {
			t.Errorf("%s: a value is badly formatted in\n%s", path, text)
		}
		traced += strings.Count(text, " steps: ")
	})
	if traced < 20 {
		t.Errorf("only %d fragments were traced", traced)
	}
}

func TestVerdictsOnShaderScriptsAreWhatDevicesDo(t *testing.T) {
	refused := 0
	eachScript(t, scriptsFolder+"/shaders", func(path string, report explain.Report, _ *d3d9.Device) {
		s, err := script.Load(path)
		check(t, err)
		for i, profile := range caps.Profiles() {
			var said, got error
			for _, c := range report.Configurations {
				said = errors.Join(said, c.Verdicts[i].Err)
			}
			config := s.Config()
			config.Profile, config.OnWarning = profile, func(d3d9.Warning) {}
			got = s.Play(open(t, config)).Err()
			if (said == nil) != (got == nil) {
				t.Errorf("%s: %v is said to give %v, and gives %v", path, profile, said, got)
			}
			if said != nil {
				refused++
			}
		}
	})
	if refused < 100 {
		t.Errorf("only %d scripts were refused", refused)
	}
}

// withConstantTable adds the comment in which a compiler would name c2 and c3 as one float4 array.
func withConstantTable(t *testing.T, tokens []uint32, name string) []uint32 {
	const info, kind, text = 28, 48, 64 // offsets
	const floatRegisters, vectorClass, floatType = 2, 1, 3
	table, err := binary.Append([]byte("CTAB"), binary.LittleEndian, []uint32{
		info, text, tokens[0], 1, info, 0, text,
		text, floatRegisters | 2<<16, 2, kind, 0,
		vectorClass | floatType<<16, 1 | 4<<16, 2, 0,
	})
	check(t, err)
	table = append(append(table, name...), 0, 0, 0, 0)
	words := make([]uint32, len(table)/4)
	_, err = binary.Decode(table, binary.LittleEndian, words)
	check(t, err)
	comment := 0xfffe | uint32(len(words))<<16
	return slices.Concat([]uint32{tokens[0], comment}, words, tokens[1:])
}

func TestConstantsHaveTheirHLSLNames(t *testing.T) {
	tokens, err := d3dx.AssembleShader("ps_2_0\nmov r0, c1\nmad r0, r0, c2, c3\nmov oC0, r0")
	check(t, err)
	for name, shown := range map[string]string{"tints": "tints", "a\nb": `"a\nb"`} {
		dev := open(t, d3d9.Config{Width: 1, Height: 1})
		shader, err := dev.CreatePixelShader(withConstantTable(t, tokens, name))
		check(t, err, dev.SetPixelShader(shader))
		wantLines(t, explain.Current(dev, d3d9.PT_TRIANGLELIST).String(),
			"c1 = (0, 0, 0, 0)", "c2 ("+shown+") = (0, 0, 0, 0)", "c3 ("+shown+"+1) = (0, 0, 0, 0)")
		if formula := explain.Formula(dev, 0); formula != "" {
			t.Errorf("under a pixel shader, stage 0 is %q", formula)
		}
	}
}
