package script

import (
	"flag"
	"fmt"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/script/internal/lang"
)

var update = flag.Bool("update", false, "rewrite the tables of calls in docs/scripts.md")

// coreCalls are those that any player of the format has, also one on another Direct3D.
var coreCalls = strings.Fields(`Target BeginScene EndScene Clear SetRenderState SetTextureStageState SetSamplerState SetTexture
	SetTransform MultiplyTransform SetMaterial SetLight LightEnable SetFVF SetVertexDeclaration SetStreamSource SetIndices
	SetViewport SetScissorRect SetClipPlane SetSoftwareVertexProcessing DrawPrimitive DrawIndexedPrimitive DrawPrimitiveUP
	DrawIndexedPrimitiveUP Texture CubeTexture VolumeTexture CreateTexture WriteTexels LoadTexture VertexBuffer IndexBuffer
	CreateVertexBuffer CreateIndexBuffer WriteBuffer VertexDeclaration SetRenderTarget BeginStateBlock EndStateBlock
	CreateStateBlock Capture Apply ExpectPixel ExpectRGB ExpectImage ExpectError SetStreamSourceFreq SetNPatchMode
	SetDepthStencilSurface StretchRect ColorFill CreateCubeTexture CreateVolumeTexture CreateRenderTarget
	CreateDepthStencilSurface GetRenderTarget GetDepthStencilSurface GetSurfaceLevel GetCubeMapSurface ExpectTexel LoadShader
	CreateVertexShader CreatePixelShader SetVertexShader SetPixelShader SetVertexShaderConstantF SetVertexShaderConstantI
	SetVertexShaderConstantB SetPixelShaderConstantF SetPixelShaderConstantI SetPixelShaderConstantB`)

func TestEveryMethodHasACall(t *testing.T) {
	// These change nothing, or in Close's case belong to whoever made the device.
	exempt := strings.Fields("AddRef Close Config Image ReadPixels RendererName Stats VertexSize")
	renamed := map[string]string{
		"Write": "WriteBuffer", "LockRect": "WriteSurface", "UnlockRect": "WriteSurface",
		"LockBox": "WriteVolumeTexels", "UnlockBox": "WriteVolumeTexels",
	}
	for _, object := range []any{
		new(d3d9.Device), new(d3d9.Texture), new(d3d9.CubeTexture), new(d3d9.VolumeTexture), new(d3d9.Surface),
		new(d3d9.VertexBuffer), new(d3d9.IndexBuffer), new(d3d9.VertexDeclaration), new(d3d9.StateBlock), new(d3d9.Query),
		new(d3d9.VertexShader), new(d3d9.PixelShader),
	} {
		for method := range reflect.TypeOf(object).Methods() {
			name := strings.TrimSuffix(strings.TrimSuffix(method.Name, "Float"), "Bool")
			if bindings[name] == nil && bindings[renamed[name]] == nil && !strings.HasPrefix(name, "Get") && !slices.Contains(exempt, name) {
				t.Errorf("scripts have no call for %T.%s", object, method.Name)
			}
		}
	}
}

func TestEveryCallIsPlayed(t *testing.T) {
	all := "LoadTexture( LoadShader( LoadMesh( DrawMesh( ExpectImage( " // these need files, which their own tests make
	for _, src := range scenes(t) {
		all += src
	}
	for name := range bindings {
		if !regexp.MustCompile(`\b` + name + `\(`).MatchString(all) {
			t.Errorf("no script in testdata calls %s", name)
		}
	}
}

func callTables() string {
	var out strings.Builder
	for _, group := range callGroups {
		fmt.Fprintf(&out, "\n### %s\n\n| Call | Core | Notes |\n| --- | --- | --- |\n", group.title)
		for _, c := range group.calls {
			core := ""
			if slices.Contains(coreCalls, regexp.MustCompile(`(\w+)\(`).FindStringSubmatch(c.signature)[1]) {
				core = "yes"
			}
			fmt.Fprintf(&out, "| `%s` | %s | %s |\n", c.signature, core, c.doc)
		}
	}
	return out.String() + "\n"
}

func TestReference(t *testing.T) {
	const path, start, end = "../../docs/scripts.md", "<!-- go test ./d3d9/script -run Reference -update -->\n", "<!-- end of the tables -->"
	page := strings.ReplaceAll(string(must(os.ReadFile(path))), "\r\n", "\n")
	before, rest, _ := strings.Cut(page, start)
	_, after, _ := strings.Cut(rest, end)
	if want := before + start + callTables() + end + after; *update {
		if err := os.WriteFile(path, []byte(want), 0o666); err != nil {
			t.Fatal(err)
		}
	} else if page != want {
		t.Error("the tables of calls are out of date; run this test with -update")
	}
	for _, name := range lang.Macros() {
		if !regexp.MustCompile(`\b` + strings.TrimPrefix(name, "D3DXMatrix") + `\b`).MatchString(page) {
			t.Errorf("the page does not mention %s", name)
		}
	}
}
