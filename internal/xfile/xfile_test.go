package xfile

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/cascade9/cascade9/internal/xfile/xfiletest"
	"github.com/go-gl/mathgl/mgl32"
)

const (
	text     = "0303txt 0032"
	triangle = "3; 0.0;0.0;0.0;, 0.0;1.0;0.0;, 1.0;0.0;0.0;; 1; 3;0,1,2;;"
	shifted  = "1.0,0.0,0.0,0.0, 0.0,1.0,0.0,0.0, 0.0,0.0,1.0,0.0, 5.0,6.0,7.0,1.0;;"
	paint    = "0.25;0.5;0.75;1.0;; 8.0; 0.5;0.5;0.5;; 0.0;0.0;0.125;;"
	guid     = "<01234567-89ab-cdef-0123-456789abcdef>"
)

// sample uses every object that the reader knows, and one that it does not.
const sample = `template Note { <11111111-2222-3333-4444-555555555555> DWORD n; array FLOAT v[n]; [...] }
Note first { 1; 2.5; "a } brace"; Note { 0; {first} } }
AnimTicksPerSecond { 24; }
Material paint { ` + guid + paint + ` TextureFilename { "C:\art\skin.bmp"; } }
Frame root {
 Frame arm { FrameTransformMatrix { ` + shifted + ` } }
 Mesh quad {
  4; 0.0;0.0;0.0;, 0.0;1.0;0.0;, 1.0;1.0;0.0;, 1.0;0.0;0.0;;
  3; 4;0,1,2,3;, 2;0,1;, 3;2,1,0;;
  MeshNormals { 2; 0.0;0.0;-2.0;, 0.0;0.0;1.0;; 3; 4;0,0,0,0;, 2;0,0;, 3;1,1,1;; }
  FVFData { 258; 8; 0,0,0,0,0,0,1065353216,3212836864; }
  MeshTextureCoords { 4; 0.0;1.0;, 0.0;0.0;, 1.0;0.0;, 1.0;1.0;; }
  MeshVertexColors { 1; 2;1.0;0.0;0.5;1.0;;; }
  DeclData { 2; 2;0;6;0;, 4;0;10;1;; 16; 0,0,0,1, 0,0,0,2, 0,0,0,3, 0,0,0,2164195328; }
  MeshMaterialList { 2; 2; 1,0;; {paint} Material { 1.0;0.0;0.0;0.5;; 0.0; 0.0;0.0;0.0;; 0.0;0.0;0.0;; } }
  SkinWeights { "arm"; 2; 1,2; 0.5,1.0; ` + shifted + ` }
 }
}
AnimationSet wave { Animation {
 AnimationKey { 0; 1; 0;4;0.0,0.0,0.0,-2.0;;; }
 AnimationKey { 1; 1; 0;3;2.0,2.0,2.0;;; }
 AnimationKey { 2; 2; 9;3;1.0,0.0,0.0;;, 3;3;2.0,0.0,0.0;;; }
 AnimationKey { 3; 1; 0;16;` + shifted + ` }
 AnimationKey { 4; 1; 1;16;` + shifted + ` }
 { arm }
} }
`

func parse(t *testing.T, body string) *File {
	t.Helper()
	file, err := Parse("test.x", xfiletest.Encode(body, text))
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func expect[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

func checkSample(t *testing.T, data []byte) {
	file, err := Parse("test.x", data)
	if err != nil {
		t.Fatal(err)
	}
	shift, back, front := mgl32.Translate3D(5, 6, 7), mgl32.Vec3{0, 0, 1}, mgl32.Vec3{0, 0, -1}
	mesh := &Mesh{
		Name:      "quad",
		Positions: []mgl32.Vec3{{0, 0, 0}, {0, 1, 0}, {1, 1, 0}, {1, 0, 0}},
		Colors:    [2][]uint32{{0xFFFFFFFF, 0xFFFFFFFF, 0xFFFF0080, 0xFFFFFFFF}, {1, 2, 3, 0x80FF0000}},
		TexCoords: [8]TexCoords{{2, []float32{0, 1, 0, 0, 1, 0, 1, 1}}, {2, []float32{0, 0, 0, 0, 0, 0, 1, -1}}},
		Tangents:  make([]mgl32.Vec3, 4),
		Vertices:  []Vertex{{0, front}, {1, front}, {2, front}, {3, front}, {2, back}, {1, back}, {0, back}},
		Triangles: []uint32{0, 1, 2, 0, 2, 3, 4, 5, 6},
		Materials: []*Material{
			{"paint", mgl32.Vec4{0.25, 0.5, 0.75, 1}, 8, mgl32.Vec3{0.5, 0.5, 0.5}, mgl32.Vec3{0, 0, 0.125}, `C:\art\skin.bmp`},
			{Diffuse: mgl32.Vec4{1, 0, 0, 0.5}},
		},
		TriangleMaterials: []uint32{1, 1, 0},
		Skins:             []Skin{{"arm", 1, shift, []uint32{1, 2}, []float32{0.5, 1}}},
	}
	expect(t, "mesh", file.Frames[0].Meshes[0], mesh)
	expect(t, "frames", file.Frames, []Frame{{"root", -1, mgl32.Ident4(), []*Mesh{mesh}}, {"arm", 0, shift, nil}})
	file.AnimationSets[0].Animations[0].target = reference{}
	expect(t, "animation", file.AnimationSets, []*AnimationSet{{"wave", 24, []*Animation{{
		Target:   "arm",
		Frame:    1,
		Rotation: []Key[mgl32.Quat]{{0, mgl32.Quat{V: back}}},
		Scale:    []Key[mgl32.Vec3]{{0, mgl32.Vec3{2, 2, 2}}},
		Position: []Key[mgl32.Vec3]{{3, mgl32.Vec3{2, 0, 0}}, {9, mgl32.Vec3{1, 0, 0}}},
		Matrix:   []Key[mgl32.Mat4]{{0, shift}, {1, shift}},
	}}}})
	expect(t, "warnings", file.Warnings, []string{`mesh "quad" has faces with fewer than three corners, which are left out`})
}

func TestEveryEncoding(t *testing.T) {
	for _, encoding := range xfiletest.Encodings {
		t.Run(encoding, func(t *testing.T) { checkSample(t, xfiletest.Encode(sample, encoding)) })
	}
}

func TestBlocksShareTheirHistory(t *testing.T) {
	body := xfiletest.Worm{Bones: 8, RingsPerBone: 8, Sides: 24, Spread: 2}.Body()
	zipped, err := Parse("test.x", xfiletest.Encode(body, "0303tzip0032"))
	if err != nil || len(body) < 3*deflateWindow {
		t.Fatalf("%d bytes: %v", len(body), err)
	}
	expect(t, "frames", zipped.Frames, parse(t, body).Frames)
}

func TestExportersHabits(t *testing.T) {
	clean := string(xfiletest.Encode(sample, text))
	change := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	wide := "\xff\xfe"
	for _, unit := range utf16.Encode([]rune(clean)) {
		wide += string([]byte{byte(unit), byte(unit >> 8)})
	}
	for name, data := range map[string]string{
		"byte-order mark":    "\ufeff" + clean,
		"UTF-16":             wide,
		"leading blank line": "\r\n" + clean,
		"CRLF":               change("\n", "\r\n"),
		"CR and comments":    change("\n", " // a } \" comment\r"),
		"hash comments":      change("\n", " # another {\n"),
		"block comments":     change("\n", "/* one\n } more */"),
		"one line":           change("\n", " "),
		"no separators":      change(";", " ", ",", " "),
		"stray separators":   change(";", ";;,", "}\n", "};\n"),
		"no spaces":          change(" {", "{", "{ ", "{", " }", "}", "; ", ";"),
		"braces below":       change(" {", "\n{\n"),
		"letter case":        change("TextureFilename", "TextureFileName", "Frame ", "FRAME ", "{paint}", "{PAINT}"),
		"reference by GUID":  change("{paint}", "{"+strings.ToUpper(guid)+"}"),
		"name and GUID":      change("{paint}", "{ paint "+guid+" }"),
		"number forms":       change("1.0", "1e+000", "0.5", ".5f", "5.0", "+5.", "6.0", "6.00000000000000000000", "3212836864", "-1082130432"),
		"decimal counts":     change("{ 24;", "{ 24.000;", " 9;3;", " 9.000000;3.0;"),
		"blanks in header":   change("xof 0303txt 0032", "xof  0301 txt0032"),
		"DOS ending":         clean + "}\x1a\x00\x00",
	} {
		t.Run(name, func(t *testing.T) { checkSample(t, []byte(data)) })
	}
}

func TestOddNames(t *testing.T) {
	for written, want := range map[string]string{
		"3DSRoot": "3DSRoot", "007": "007", "mesh-a.001": "mesh-a.001", "Bip01 L Hand": "Bip01 L Hand", "Material #25": "Material #25",
		"rig:jaw|x": "rig:jaw|x", "頭": "頭", "t\xeate": "tête", `"in quotes"`: "in quotes", "nan": "nan", "Frame": "Frame",
		"\x80\x8a\x9cur\x92\x9f": "€Šœur’Ÿ", "\x96{\x91\xcc": "–{‘Ì", "\x83}\x83\x93": "ƒ}ƒ“", // Windows-1252, then Shift-JIS
	} {
		file := parse(t, fmt.Sprintf("Other { Thing %[1]s { {%[1]s} } } Frame {} Frame %[1]s { } AnimationSet { Animation { {%[1]s} } }", written))
		expect(t, written, file.Frames[1].Name, want)
		expect(t, written+" as a target", file.AnimationSets[0].Animations[0].Frame, 1)
	}
	file := parse(t, `Frame Bip01_Head { Mesh {`+triangle+`SkinWeights { "Bip01 head"; 0;`+shifted+`} SkinWeights { "tail"; 0;`+shifted+`} } }`)
	skins := file.Frames[0].Meshes[0].Skins
	expect(t, "bones and warnings", []int{skins[0].Frame, skins[1].Frame, len(file.Warnings)}, []int{0, -1, 1})
}

func TestNumbersThatAreNotFinite(t *testing.T) {
	for _, word := range []string{"1.#QNAN0", "-1.#IND00", "1.#INF", "-1.#IO", "1.#J", "nan", "-nan(ind)", "NaN", "inf", "-Infinity", "1e999", "1e39"} {
		file := parse(t, fmt.Sprintf("Mesh { %s MeshNormals { 1; %[2]s;%[2]s;%[2]s;; 1; 3;0,0,0;; } }", triangle, word))
		expect(t, word, file.Frames[0].Meshes[0].Vertices[0].Normal, mgl32.Vec3{0, 0, -1})
		expect(t, word+" warnings", len(file.Warnings), 1)
	}
}

func TestReferences(t *testing.T) {
	file := parse(t, `Mesh shared {`+triangle+`MeshMaterialList { 2; 1; 0;; {later} {never} } } Mesh alone {`+triangle+`}
		FrameTransformMatrix up {`+shifted+`} Frame limb { {limb} } Frame body { {up} {shared} Frame { {shared} {leg} } }
		Frame leg {} Mesh limb {`+triangle+`} TextureFilename map { "a.png"; } Material later {`+paint+`{map} }
		Animation kick { {leg} } Animation { Frame own {} } AnimationSet set { {kick} Animation { {nobody} } } AnimTicksPerSecond { 30; }`)
	var tree []string
	for _, f := range file.Frames {
		line := fmt.Sprint(f.Name, "<", f.Parent)
		for _, mesh := range f.Meshes {
			line += " " + mesh.Name
		}
		tree = append(tree, line)
	}
	expect(t, "tree", tree, []string{"<-1 alone", "limb<-1 limb", "body<-1 shared", "<2 shared", "leg<3", "own<-1"})
	expect(t, "matrix", file.Frames[2].Transform, mgl32.Translate3D(5, 6, 7))
	materials := file.Frames[2].Meshes[0].Materials
	expect(t, "texture", materials[0].Texture, "a.png")
	expect(t, "missing material", materials[1], defaultMaterial())
	for i, frame := range []int{4, 5} {
		set := file.AnimationSets[i]
		expect(t, "set", []int{set.Animations[0].Frame, int(set.TicksPerSecond)}, []int{frame, 30})
	}
	expect(t, "an animation of no frame", file.AnimationSets[0].Animations[1].Frame, -1)
	expect(t, "warnings", len(file.Warnings), 2)
}

func TestWhatIsLeftOutIsAWarning(t *testing.T) {
	file := parse(t, "PatchMesh9 teapot { 0; 0; } CompressedAnimationSet run { 0; } Mesh {"+triangle+"{normals} }")
	expect(t, "warnings", len(file.Warnings), 3)
}

func TestFacesWithoutAMaterial(t *testing.T) {
	for _, list := range []string{"", "MeshMaterialList { 0; 0;; }", "MeshMaterialList { 0; 1; 0;; }", "MeshMaterialList { 1; 1; -1;; Material {" + paint + "} }"} {
		mesh := parse(t, "Mesh {"+triangle+list+"}").Frames[0].Meshes[0]
		expect(t, list, mesh.Materials[mesh.TriangleMaterials[0]], defaultMaterial())
	}
}

func TestPackedVertexTypes(t *testing.T) {
	for declType, c := range map[int]struct {
		dword uint32
		want  mgl32.Vec2
	}{
		0: {math.Float32bits(2.5), mgl32.Vec2{2.5, 0}}, 4: {0x00FF0000, mgl32.Vec2{1, 0}}, 5: {0x0703, mgl32.Vec2{3, 7}},
		6: {0xFFFE0003, mgl32.Vec2{3, -2}}, 9: {0x80017FFF, mgl32.Vec2{1, -1}}, 11: {0xFFFF0000, mgl32.Vec2{0, 1}},
		13: {5<<10 | 1023, mgl32.Vec2{1023, 5}}, 14: {513<<10 | 511, mgl32.Vec2{1, -1}}, 15: {0xC0003800, mgl32.Vec2{0.5, -2}},
	} {
		file := parse(t, fmt.Sprintf("Mesh { %s DeclData { 1; %d;0;5;1;; 3; 0,0,%d; } }", triangle, declType, c.dword))
		set := file.Frames[0].Meshes[0].TexCoords[1]
		var last mgl32.Vec2
		copy(last[:], set.Values[2*set.Size:])
		expect(t, fmt.Sprint("type ", declType), last, c.want)
	}
}

func TestSlightlyWrongMeshesLoadWithAWarning(t *testing.T) {
	for part, want := range map[string]string{
		"MeshNormals { 1; 0;0;-1;; 1; 3;0,0,4;; }":                  "normals beyond its 1",
		"MeshNormals { 1; 0;0;1;; 1; 2;0,0;; }":                     "normals are computed",
		"MeshNormals { 1; 0;0;1;; 0; }":                             "normals are computed",
		"MeshTextureCoords { 1; 0;0;; }":                            "1 texture coordinates for 3 vertices",
		"MeshTextureCoords { 4; 0;0;, 0;0;, 0;0;, 0;0;; }":          "4 texture coordinates for 3 vertices",
		"MeshTextureCoords { 3; 0;0;, 0;0;, 0;0;, 0;0;; }":          "more texture coordinates than their count",
		"MeshVertexColors { 1; 3;0;0;0;0;; }":                       "colours for vertices beyond its 3",
		"MeshMaterialList { 1; 1; 1;; Material {" + paint + "} }":   "materials beyond its 1",
		"MeshMaterialList { 1; 2; 0,0;; Material {" + paint + "} }": "materials to 2 faces, and has 1",
		"MeshMaterialList { 1; 1; 0,0;; Material {" + paint + "} }": "than their count says",
		`SkinWeights { "f"; 1; 3; 1.0;` + shifted + "}":             "weights for vertices beyond",
		"FVFData { 256; 2; 0,0; }":                                  "2 DWORDs for 3 vertices of 2 each",
		"DeclData { 1; 0;0;5;8;; 3; 0,0,0; }":                       "more than 8 sets",
		"DeclData { 1; 0;0;11;0;; 3; 0,0,0; }":                      "D3DDECLUSAGE 11",
	} {
		file := parse(t, "Frame f { Mesh {"+triangle+part+"} }")
		if len(file.Warnings) != 1 || !strings.Contains(file.Warnings[0], want) {
			t.Errorf("%s: warnings %q, want one with %q", part, file.Warnings, want)
		}
		front := mgl32.Vec3{0, 0, -1}
		expect(t, part, file.Frames[0].Meshes[0].Vertices, []Vertex{{0, front}, {1, front}, {2, front}})
	}
}

func BenchmarkParse(b *testing.B) {
	for _, encoding := range []string{text, "0303bin 0032", "0303tzip0032"} {
		for _, scale := range []int{1, 10} {
			data := xfiletest.Encode(xfiletest.Worm{Bones: 35 * scale, RingsPerBone: 6, Sides: 32, Spread: 3}.Body(), encoding)
			b.Run(fmt.Sprintf("%s/%dx", strings.TrimSpace(encoding[4:8]), scale), func(b *testing.B) {
				b.SetBytes(int64(len(data)))
				b.ReportAllocs()
				for b.Loop() {
					if _, err := Parse("worm.x", data); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
