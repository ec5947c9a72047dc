package d3dx_test

import (
	"fmt"
	"image/color"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf16"

	"github.com/cascade9/cascade9/caps"
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
	"github.com/cascade9/cascade9/d3d9/d3dx/modeldata"
	"github.com/go-gl/mathgl/mgl32"
)

// objSquare fills clip space, and faces a camera that looks along OBJ's -z.
const objSquare = `mtllib m.mtl
o house
v -1 -1 -0.5
v 1 -1 -0.5
v 1 1 -0.5
v -1 1 -0.5
vt 0 0
vt 1 0
vt 1 1
vt 0 1
vn 0 0 1
g wall
usemtl Paint #2
f 1/1/1 2/2/1 3/3/1 4/4/1
`

const objPaint = "newmtl Paint #2\nKd 0.2 0.4 1\n"

func objFiles(model, library string) fstest.MapFS {
	return fstest.MapFS{"m.obj": {Data: []byte(model)}, "m.mtl": {Data: []byte(library)}}
}

func TestOBJComesInDirect3DsConventions(t *testing.T) {
	data := got(d3dx.ReadModel(objFiles(objSquare, objPaint), "m.obj", nil))
	paint := modeldata.NewMaterial(d3d9.ColorValue{R: 0.2, G: 0.4, B: 1, A: 1})
	paint.Name, paint.AmbientFromVertices, paint.Emissive.A = "Paint #2", true, 1
	want := []*modeldata.Frame{{Name: "house", Children: []*modeldata.Frame{{Name: "wall", Meshes: []*modeldata.Mesh{{
		Name:       "wall",
		Positions:  []mgl32.Vec3{{-1, -1, 0.5}, {-1, 1, 0.5}, {1, 1, 0.5}, {1, -1, 0.5}},
		Normals:    slices.Repeat([]mgl32.Vec3{{0, 0, -1}}, 4),
		TexCoords:  []modeldata.TexCoords{{Size: 2, Values: []float32{0, 1, 0, 0, 1, 0, 1, 1}}},
		Primitive:  d3d9.PT_TRIANGLELIST,
		Indices:    []uint32{0, 1, 2, 0, 2, 3},
		Attributes: []int{0, 0},
		Materials:  []*modeldata.Material{paint},
	}}}}}}
	if !reflect.DeepEqual(data.Frames, want) || len(data.Warnings) > 0 {
		t.Errorf("got %+v, and the warnings %q", data.Find("wall").Meshes[0], data.Warnings)
	}
}

func TestOBJAsPeopleAndExportersWriteIt(t *testing.T) {
	want := got(d3dx.ReadModel(objFiles(objSquare, objPaint), "m.obj", nil))
	change := func(pairs ...string) func(string) string { return strings.NewReplacer(pairs...).Replace }
	for name, rewrite := range map[string]func(string) string{
		"byte-order mark": func(text string) string { return "\ufeff" + text },
		"UTF-16":          func(text string) string { return string(d3d9.Bytes(utf16.Encode([]rune("\ufeff" + text)))) },
		"DOS ending":      func(text string) string { return text + "\x1a" },
		"no last newline": strings.TrimSpace,
		"CRLF":            change("\n", "\r\n"),
		"CR":              change("\n", "\r"),
		"blanks":          change("\n", " \t\n\n  ", "v ", "v\t "),
		"comments":        change("\n", " # a note\n#another\n"),
		"continued":       change("2/2/1 ", "2/2/1 \\\n"),
		"letter case":     change("v ", "V ", "Kd", "kd", "m.mtl", "M.MTL", "newmtl Paint", "NEWMTL paint"),
		"decimal commas":  change("0.", "0,"),
		"number forms":    change("-0.5", "-5e-001 1.0", "vt 1 0", "vt +1."),
		"from the end":    change("f 1/1/1 2/2/1 3/3/1 4/4/1", "f -4/-4/-1 -3/-3/-1 -2/-2/-1 -1/-1/-1"),
		"no normals":      change("/1 ", " ", "/1\n", "\n"),
		"another's path":  change("m.mtl", `C:\My models\m.mtl`),
		"renamed library": change("m.mtl", "old name.mtl"),
		"library last":    change("mtllib m.mtl\n", "", "4/4/1\n", "4/4/1\nmtllib m.mtl\n"),
	} {
		data, err := d3dx.ReadModel(objFiles(rewrite(objSquare), rewrite(objPaint)), "m.obj", nil)
		if err != nil || !reflect.DeepEqual(data, want) {
			t.Errorf("%s: got %+v, %v", name, data, err)
		}
	}
}

func TestOBJMaterials(t *testing.T) {
	for library, want := range map[string][2]color.NRGBA{ // left and right, under a white light from the camera
		"Kd 0.2":                                {{51, 51, 51, 255}, {51, 51, 51, 255}},
		"Kd 0 0 0\nKe 0 0 1":                    {opaqueBlue, opaqueBlue},
		"Kd 1 0 0\nd 0.2":                       {{51, 0, 0, 51}, {51, 0, 0, 51}},
		"Kd 1 0 0\nTr 0.8":                      {{51, 0, 0, 51}, {51, 0, 0, 51}},
		"Kd 1 0 0\nTr 1":                        {opaqueRed, opaqueRed},
		"Kd 0 0 0\nmap_Kd red green.png":        {opaqueRed, opaqueGreen},
		"map_Kd -bm 1 -o 0.5 red green.png":     {opaqueGreen, opaqueRed},
		"map_Kd -clamp on -s 9 red green.png":   {opaqueGreen, opaqueGreen},
		"map_Kd white.png\nmap_d red green.png": {opaqueWhite, {}},
		"Kd 0 0 1\nmap_d red green.png":         {opaqueBlue, {}},
		"Kd 0 0 0\nmap_Ke red green.png":        {opaqueRed, opaqueGreen},

		"map_Kd red green.png\nmap_d red green.png": {opaqueRed, opaqueGreen},
		"Kd 0 0 0\nmap_Kd lost.png":                 {opaqueWhite, opaqueWhite},
		"Kd 0 0 1\nKe 1 1 1\nmap_Ke lost.png":       {opaqueBlue, opaqueBlue},
	} {
		files := fstest.MapFS{
			"m.obj":                {Data: []byte(strings.Replace(objSquare, "m.mtl", `paints\a.mtl`, 1))},
			"paints/a.mtl":         {Data: []byte("newmtl Paint #2\n" + library)},
			"paints/red green.png": {Data: pngRow(opaqueRed, opaqueRed, opaqueGreen, opaqueGreen)},
			"paints/white.png":     {Data: pngRow(opaqueWhite)},
		}
		dev := sceneDevice(t, caps.Full)
		succeed(t, dev.LightEnable(0, true))
		picture := pictureOf(t, dev, got(d3dx.LoadModel(dev, files, "m.obj", nil)), nil, nil)
		if seen := [2]color.NRGBA{colorAt(picture, -0.5, 0), colorAt(picture, 0.5, 0)}; seen != want {
			t.Errorf("%q: got %v, want %v", library, seen, want)
		}
	}
}

func TestOBJSmoothingColorsLinesAndPoints(t *testing.T) {
	const roof = "v 0 1 0 255 0 0\nv 0 1 1\nv 1 0 0\nv -1 0 0\ns %s\nf 1 2 3\nf 2 1 4\nl 1 2 3\np 4"
	for smoothing, want := range map[string]mgl32.Vec3{"off": mgl32.Vec3{1, 1, 0}.Normalize(), "1": {0, 1, 0}} {
		meshes := got(d3dx.ReadModel(objFiles(fmt.Sprintf(roof, smoothing), ""), "m.obj", nil)).Frames[0].Meshes
		if !closeTo(meshes[0].Normals[0], want) || meshes[0].Diffuse[0] != 0xffff0000 {
			t.Errorf("s %s: the ridge has the normal %v and the colour %v", smoothing, meshes[0].Normals[0], meshes[0].Diffuse[0])
		}
		if meshes[1].Corners() != 2 || meshes[1].NumFaces() != 2 || meshes[2].Corners() != 1 || meshes[2].NumFaces() != 1 {
			t.Errorf("the lines are %v, and the points %v", meshes[1].Indices, meshes[2].Indices)
		}
	}
}

func TestOnlyATexturedOBJMaterialIsUnlit(t *testing.T) {
	for library, want := range map[string]bool{"illum 0.0": false, "illum 0\nmap_Kd t.png": true, "map_Kd t.png": false} {
		files := objFiles(objSquare, objPaint+library)
		files["t.png"] = &fstest.MapFile{Data: pngRow(opaqueRed)}
		if unlit := got(d3dx.ReadModel(files, "m.obj", nil)).Find("wall").Meshes[0].Materials[0].Unlit; unlit != want {
			t.Errorf("%q: unlit is %t", library, unlit)
		}
	}
}

func TestOBJVerticesWithoutAColorKeepTheirMaterials(t *testing.T) {
	for _, red := range []string{"1 0 0", "255 0 0"} {
		text := objSquare + "o painted\nv 0 0 0 " + red + "\nf 5 1 2"
		data := got(d3dx.ReadModel(objFiles(text, objPaint+"d 0.2"), "m.obj", nil))
		if colors := data.Find("wall").Meshes[0].Diffuse; colors != nil {
			t.Errorf("the mesh without colours has %v", colors)
		}
		want := []d3d9.Color{0x33ff0000, 0x333366ff, 0x333366ff}
		if colors := data.Find("painted").Meshes[0].Diffuse; !slices.Equal(colors, want) {
			t.Errorf("with a red of %s the colours are %v, want %v", red, colors, want)
		}
	}
}

func TestAnOBJOfOnlyVerticesIsPoints(t *testing.T) {
	data := got(d3dx.ReadModel(objFiles("v 0 0 0\nv 1 0 0", ""), "m.obj", nil))
	if mesh := data.Frames[0].Meshes[0]; mesh.Primitive != d3d9.PT_POINTLIST || mesh.NumFaces() != 2 || len(data.Warnings) != 1 {
		t.Errorf("got %+v, and the warnings %q", mesh, data.Warnings)
	}
}

func TestBadOBJNamesTheCause(t *testing.T) {
	for line, want := range map[string]string{
		"f 1 2 5":        "m.obj: line 15: vertex 5 is out of range: there are 4",
		"f 0 1 2":        `m.obj: line 15: "0" names no vertex`,
		"f -5 1 2":       `m.obj: line 15: "-5" names no vertex`,
		"f 1 2 x":        `m.obj: line 15: "x" is not a corner`,
		"v 1 2":          "m.obj: line 15: v has 2 of its 3 numbers",
		"v 1,2,3":        `m.obj: line 15: v has "1,2,3" where a number belongs`,
		"mtllib bad.mtl": `m.obj: line 15: bad.mtl: line 2: kd has "red"`,
		"usemtl other":   `material "other" is not defined`,
		"f 1/9 2/9 3/9":  "texture coordinates or normals that the file lacks",
		"f 1 2":          "fewer than 3 corners",
		"v 1.#QNAN 0 0":  "not finite",
		"surf 0 1 0 1":   `"surf" statements are left out`,
	} {
		files := objFiles(objSquare+line, objPaint)
		files["bad.mtl"] = &fstest.MapFile{Data: []byte("newmtl a\nKd red")}
		data, err := d3dx.ReadModel(files, "m.obj", nil)
		if isError := strings.HasPrefix(want, "m.obj"); isError && (err == nil || !strings.HasPrefix(err.Error(), want)) {
			t.Errorf("%s: got %v, want %s", line, err, want)
		} else if !isError && (err != nil || len(data.Warnings) != 1 || !strings.Contains(data.Warnings[0], want)) {
			t.Errorf("%s: got %+v and %v, want a warning with %s", line, data, err, want)
		}
	}
}

func FuzzOBJ(f *testing.F) {
	f.Add([]byte(objSquare+"s 1\nv 0 0 0 1 0 0\nf -1 1 2 3 4\nl 1 2\np 1"), []byte(objPaint+"d 0.5\nmap_Kd -s 2 2 -clamp on t.png\nmap_d t.png"))
	fuzzFormat(f, "m.obj", "m.mtl")
}

// objStrips has some groups of 200 smooth triangles.
func objStrips(groups int) fstest.MapFS {
	var text strings.Builder
	for group := range groups {
		fmt.Fprintf(&text, "g strip%d\ns 1\nv 0 %[1]d 0\nv 0 %[1]d 1\n", group)
		for x := range 100 {
			fmt.Fprintf(&text, "v %d.5 %d 0\nv %[1]d.5 %[2]d 1\nf -4 -3 -1 -2\n", x, group)
		}
	}
	return objFiles(text.String(), "")
}
