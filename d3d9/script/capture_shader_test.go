package script

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// captured returns the capture of a whole script, once it has replayed to the same picture, twice over.
func captured(t *testing.T, src string) string {
	t.Helper()
	recording, want := captureFrom(t, parse(t, src), 0)
	replay := parse(t, string(recording.Source))
	p := replay.NewPlayer(newDevice(t, replay.Config()))
	p.SetUp()
	for frame := range 2 {
		p.Frame()
		if err := p.Result().Err(); err != nil || !bytes.Equal(must(p.dev.Image()).Pix, want) {
			t.Fatalf("frame %d differs: %v\n%s", frame, err, recording.Source)
		}
	}
	return string(recording.Source)
}

func wantCalls(t *testing.T, src, pattern string, want ...string) {
	t.Helper()
	got := regexp.MustCompile(`(?m)^`+pattern+`[^;]*;`).FindAllString(src, -1)
	for i, call := range got {
		got[i] = strings.Join(strings.Fields(call), " ")
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q, in\n%s", got, want, src)
	}
}

const (
	onePoint  = "DrawPrimitiveUP(D3DPT_POINTLIST, 1, {0, 0, 0.5});"
	clearBoth = "Clear(0, NULL, D3DCLEAR_TARGET | D3DCLEAR_ZBUFFER, 0, 1, 0); SetFVF(D3DFVF_XYZ);"
)

func TestCaptureSetsOnlyTheConstantsThatAreReadAndChange(t *testing.T) {
	const create = `SetPixelShader(CreatePixelShader(AssembleShader(
		"ps_3_0\n def c3, 0, 0, 0, 1\n mov r0, c3\n if b1\n rep i2\n add r0, r0, c1\n add r0, r0, c2\n endrep\n endif\n mov oC0, r0")));`
	src := captured(t, "Target(2, 2);"+clearBoth+create+`
		SetPixelShaderConstantF(0, {9, 9, 9, 9,  0.1, 0, 0, 0,  0, 0.2, 0, 0,  9, 9, 9, 9}, 4);
		SetPixelShaderConstantI(1, {9, 9, 9, 9,  2, -1, 0, 0}, 2);
		SetPixelShaderConstantB(0, {TRUE, TRUE}, 2);
		SetVertexShaderConstantF(0, Identity(), 4);`+onePoint+create+`
		SetPixelShaderConstantF(1, {0.1, 0, 0, 0,  0, 0.3, 0, 0}, 2);`+onePoint)
	wantCalls(t, src, `Set\w+Shader`,
		"SetPixelShader(pixelShader1);",
		"SetPixelShaderConstantF(1, { {0.1, 0, 0, 0}, {0, 0.2, 0, 0}}, 2);",
		"SetPixelShaderConstantI(2, {{2, -1, 0, 0}}, 1);",
		"SetPixelShaderConstantB(1, {TRUE}, 1);",
		"SetPixelShaderConstantF(2, {{0, 0.3, 0, 0}}, 1);")
	if strings.Count(src, "add r0, r0, c1\n") != 1 {
		t.Errorf("want the assembly once in\n%s", src)
	}
}

// The script's device has no profile, so it could read a register that the program's could not.
func TestCaptureKeepsToTheConstantsInReach(t *testing.T) {
	src := captured(t, `Target(2, 2, {.Profile = "shader-model-1"});`+clearBoth+`
		SetVertexShader(CreateVertexShader(AssembleShader(
			"vs_1_1\n dcl_position v0\n mov oPos, v0\n mov a0.x, c0.x\n mov oD0, c[a0.x]")));
		SetVertexShaderConstantF(0, {100, 0, 0, 0}, 1);
		SetVertexShaderConstantF(100, {1, 1, 1, 1}, 1);
		SetSoftwareVertexProcessing(TRUE);`+onePoint+"SetSoftwareVertexProcessing(FALSE);"+onePoint)
	wantCalls(t, src, `SetVertexShaderConstantF\(100`,
		"SetVertexShaderConstantF(100, {{1, 1, 1, 1}}, 1);", "SetVertexShaderConstantF(100, {{0, 0, 0, 0}}, 1);")
}

func TestCaptureWritesAsTokensWhatAssemblyCannotSay(t *testing.T) {
	const oddNaN = "0x7fc01234"
	src := captured(t, "Target(2, 2);"+clearBoth+`SetPixelShader(CreatePixelShader({0xffff0200,
		0x05000051, 0xa00f0000, 0, 0, 0, `+oddNaN+`,  0x02000001, 0x800f0800, 0xa0000000,  0x0000ffff}));`+onePoint)
	if !strings.Contains(src, oddNaN) {
		t.Errorf("the definition has lost its bits in\n%s", src)
	}
}

func TestCaptureDrawsPatchesOnce(t *testing.T) {
	// These make more vertices than the device tessellates at a time.
	triangles := strings.Repeat("-1,0,0.5, -0.6,0.8,0,  1,0,0.5, 0.6,0.8,0,  0,-1,0.5, 0,0,-1,", 40)
	src := captured(t, "Target(8, 8);"+clearBoth+"SetFVF(D3DFVF_XYZ | D3DFVF_NORMAL); SetNPatchMode(32);"+
		"DrawPrimitiveUP(D3DPT_TRIANGLELIST, 40, {"+triangles+"});")
	wantCalls(t, src, "SetNPatchMode", "SetNPatchMode(32);")
	if strings.Count(src, "DrawPrimitiveUP(D3DPT_TRIANGLELIST, 40, ") != 1 || strings.Count(src, "\nDraw") != 1 {
		t.Errorf("want the one draw in\n%s", src)
	}
}

func TestCapturedShadersRepeat(t *testing.T) {
	for name, src := range scriptsIn(t, "../../testdata/shaders") {
		t.Run(name, func(t *testing.T) {
			target := regexp.MustCompile(`Target\(\d+, \d+\);`).FindString(src)
			captured(t, strings.Replace(src, target, target+clearBoth, 1))
		})
	}
}
