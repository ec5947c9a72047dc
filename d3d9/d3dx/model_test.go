package d3dx_test

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"io/fs"
	"math"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/cascade9/cascade9/caps"
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
	"github.com/cascade9/cascade9/internal/xfile/xfiletest"
	"github.com/cascade9/cascade9/skin"
	"github.com/go-gl/mathgl/mgl32"
)

const (
	// square fills clip space.
	square   = "4; -1.0;-1.0;0.5;, -1.0;1.0;0.5;, 1.0;1.0;0.5;, 1.0;-1.0;0.5;; 1; 4;0,1,2,3;;"
	identity = "1.0,0.0,0.0,0.0, 0.0,1.0,0.0,0.0, 0.0,0.0,1.0,0.0, 0.0,0.0,0.0,1.0;;"
)

func xFile(body string) *fstest.MapFile {
	return &fstest.MapFile{Data: xfiletest.Encode(body, "0303txt 0032")}
}

func loadBody(dev *d3d9.Device, body string, opts *d3dx.ModelOptions) *d3dx.Model {
	return got(d3dx.LoadModel(dev, fstest.MapFS{"m.x": xFile(body)}, "m.x", opts))
}

func previewOf(t *testing.T, dev *d3d9.Device, model *d3dx.Model, seconds float64, level int) *image.NRGBA {
	t.Helper()
	preview := got(d3dx.NewPreview(model, got(model.Clip(""))))
	preview.Background, preview.Options.Level = 0, level
	succeed(t, preview.Draw(seconds))
	return got(dev.Image())
}

// differing counts the pixels with a channel that differs by more than tolerance.
func differing(a, b *image.NRGBA, tolerance int) (n int) {
	for i := 0; i < len(a.Pix); i += 4 {
		for c := i; c < i+4; c++ {
			if d := int(a.Pix[c]) - int(b.Pix[c]); d > tolerance || d < -tolerance {
				n++
				break
			}
		}
	}
	return n
}

func covered(picture *image.NRGBA) int { return differing(picture, image.NewNRGBA(picture.Rect), 0) }

func TestEveryWayOfSkinningDrawsTheSamePicture(t *testing.T) {
	type options = d3dx.ModelOptions
	for _, c := range []struct {
		name          string
		bones, spread int
		profile       caps.Profile
		opts          options
		want          d3dx.Skinning
		draws         int // at least
	}{
		{"whole palette", 12, 4, caps.Full, options{}, d3dx.SkinningIndexed, 2},
		{"one bone a vertex", 12, 1, caps.Full, options{}, d3dx.SkinningIndexed, 2},
		{"palette of 5", 12, 4, caps.Full, options{PaletteSize: 5}, d3dx.SkinningIndexed, 6},
		{"600 bones", 600, 3, caps.Full, options{}, d3dx.SkinningIndexed, 4},
		{"no indexing", 12, 3, caps.Full, options{Skinning: d3dx.SkinningUnindexed}, d3dx.SkinningUnindexed, 6},
		{"five bones on a triangle", 12, 4, caps.Full, options{Skinning: d3dx.SkinningUnindexed}, d3dx.SkinningCPU, 2},
		{"nine matrices", 24, 4, caps.FourStages, options{}, d3dx.SkinningIndexed, 4},
		{"two matrices", 12, 1, caps.TwoStages, options{}, d3dx.SkinningUnindexed, 6},
		{"too few matrices", 12, 2, caps.TwoStages, options{}, d3dx.SkinningCPU, 2},
		{"no blending", 12, 2, caps.OneTexture, options{}, d3dx.SkinningCPU, 2},
	} {
		t.Run(c.name, func(t *testing.T) {
			body := xfiletest.Worm{Bones: c.bones, RingsPerBone: 2, Sides: 8, Spread: c.spread}.Body()
			dev, plain := sceneDevice(t, c.profile), sceneDevice(t, caps.Full)
			config := dev.Config()
			config.OnWarning = func(w d3d9.Warning) { t.Errorf("the device warns: %v", w) }
			succeed(t, dev.Reset(config))
			model := loadBody(dev, body, &c.opts)
			if facts := model.Facts(); facts.Skinning != c.want || facts.Draws < c.draws || facts.Bones != c.bones {
				t.Errorf("facts are %+v", facts)
			}
			onCPU := loadBody(plain, body, &options{Skinning: d3dx.SkinningCPU})
			want := previewOf(t, plain, onCPU, 0.9, 0)
			if n := differing(previewOf(t, dev, model, 0.9, 0), want, 2); n > 2 || covered(want) < 10 {
				t.Errorf("%d of %d pixels differ", n, covered(want))
			}
			if differing(previewOf(t, plain, onCPU, 0, 0), want, 2) < covered(want)/2 {
				t.Error("the clip hardly moves the model")
			}
		})
	}
}

func TestFactsAndBoundsOfAPose(t *testing.T) {
	worm := xfiletest.Worm{Bones: 1, RingsPerBone: 2, Sides: 4, Spread: 1}
	model := loadBody(sceneDevice(t, caps.Full), worm.Body(), nil)
	want := d3dx.ModelFacts{Encoding: "0303txt 0032", Frames: 2, Meshes: 1, Vertices: 12, Triangles: 16, Materials: 2, Bones: 1,
		Animations: 1, Skinning: d3dx.SkinningIndexed, Draws: 2, LevelTriangles: []int{16}}
	if facts := model.Facts(); !reflect.DeepEqual(facts, want) {
		t.Errorf("facts are %+v", facts)
	}
	pose := model.Skeleton().NewPose()
	pose.Sample(got(model.Clip("CURL")), 1)
	for pose, want := range map[*skin.Pose]d3dx.Bounds{
		nil:  {Min: mgl32.Vec3{-0.5, 0, -0.5}, Max: mgl32.Vec3{0.5, 1, 0.5}},
		pose: {Min: mgl32.Vec3{-1, -0.5, -0.5}, Max: mgl32.Vec3{0, 0.5, 0.5}}, // a quarter turn takes +y to -x
	} {
		if b := got(model.Bounds(pose)); !closeTo(b.Min, want.Min) || !closeTo(b.Max, want.Max) {
			t.Errorf("bounds are %v, want %v", b, want)
		}
	}
	if _, err := model.Clip("walk"); err == nil || !strings.Contains(err.Error(), `has "curl"`) {
		t.Errorf("an unknown clip gives %v", err)
	}
}

func TestVerticesWithoutBonesStayWithTheirFrame(t *testing.T) {
	shift := func(x string) string {
		return "FrameTransformMatrix {" + strings.Replace(identity, "0.0,0.0,0.0,1.0", x+",0.0,0.0,1.0", 1) + "}"
	}
	model := loadBody(sceneDevice(t, caps.Full), `Frame bone {`+shift("10")+`} Frame {`+shift("-5")+`Mesh {`+square+
		`SkinWeights { "bone"; 2; 2,3; 0.3,0.3;`+identity+`} SkinWeights { "lost"; 1; 0; 1.0;`+identity+`} } }`, nil)
	if b := got(model.Bounds(nil)); b.Min[0] != -6 || b.Max[0] != 11 || len(model.Warnings()) != 1 {
		t.Errorf("bounds %v, warnings %q", b, model.Warnings())
	}
}

func TestTickRates(t *testing.T) {
	dev := sceneDevice(t, caps.Full)
	for _, c := range []struct {
		header           string
		last             int
		option, duration float64
	}{
		{"", 2400, 0, 0.5}, {"", 160, 0, 1.0 / 30}, {"", 15, 0, 0.5}, {"", 60, 0, 2},
		{"", 15, 5, 3}, {"AnimTicksPerSecond { 60; }", 15, 5, 0.25},
	} {
		body := fmt.Sprintf("%s Frame f {} AnimationSet { Animation { {f} AnimationKey { 2; 2; 0;3;0,0,0;;, %d;3;1,0,0;;; } } }", c.header, c.last)
		if clip := got(loadBody(dev, body, &d3dx.ModelOptions{TicksPerSecond: c.option}).Clip("")); clip.Duration != c.duration {
			t.Errorf("%+v: the clip lasts %v s", c, clip.Duration)
		}
	}
}

func TestShortTracksDoNotSetTheTickRate(t *testing.T) {
	const still = "Animation { {f} AnimationKey { 1; 2; 0;3;1,1,1;;, 1;3;1,1,1;;; } }"
	byFrame := "AnimationKey { 2; 301;"
	for tick := range 301 {
		byFrame += fmt.Sprintf("%d;3;0,0,0;;,", tick)
	}
	for keys, want := range map[string]float64{"AnimationKey { 2; 2; 0;3;0,0,0;;, 4800;3;1,0,0;;; }": 1, byFrame + "}": 10} {
		body := "Frame f {} AnimationSet { Animation { {f} " + keys + " }" + strings.Repeat(still, 500) + "} AnimationSet {" + still + "}"
		if clip := loadBody(sceneDevice(t, caps.Full), body, nil).Clips()[0]; clip.Duration != want {
			t.Errorf("the clip lasts %v s, want %v", clip.Duration, want)
		}
	}
}

func TestMatrixKeysTurnWithoutShrinking(t *testing.T) {
	const turned = "0,1,0,0, -1,0,0,0, 0,0,1,0, 0,0,0,1;;"
	model := loadBody(sceneDevice(t, caps.Full),
		"Frame f { Mesh {"+square+"} } AnimationSet { Animation { {f} AnimationKey { 4; 2; 0;16;"+identity+" 4800;16;"+turned+" } } }", nil)
	pose := model.Skeleton().NewPose()
	pose.Sample(model.Clips()[0], 0.5)
	if b := got(model.Bounds(pose)); !closeTo(b.Max, mgl32.Vec3{math.Sqrt2, math.Sqrt2, 0.5}) {
		t.Errorf("half way, the bounds are %v", b)
	}
}

func TestTexturesAreFoundBesideTheModel(t *testing.T) {
	plain := func(c color.NRGBA) *fstest.MapFile { return &fstest.MapFile{Data: pngRow(c)} }
	red, green, blue, white := opaqueRed, opaqueGreen, opaqueBlue, opaqueWhite
	files := fstest.MapFS{
		"outside.png": plain(red), "game/shared.png": plain(blue), "game/models/Skin.png": plain(red),
		"game/models/Maps/skin.png": plain(green), "game/models/Tête.png": plain(blue), "game/models/broken.png": {Data: []byte("no")},
		"game/models/壁.png": plain(green), "game/models/表.png": plain(blue), "game/models/стена.png": plain(red),
		"game/models/Textures/below.png": plain(green), "game/art/beside.png": plain(red),
	}
	dev := sceneDevice(t, caps.Full)
	succeed(t, dev.SetRenderStateBool(d3d9.RS_LIGHTING, false))
	for written, want := range map[string]color.NRGBA{
		`Skin.png`: red, `SKIN.PNG`: red, `.\skin.png`: red, `C:\\art\\skin.png`: red, `C:skin.png`: red, `\\server\share\skin.png `: red,
		`/home/art/skin.png`: red, `MAPS\Skin.png`: green, `D:\old\maps\skin.png`: green, `..\shared.png`: blue, "T\xcaTE.png": blue,
		`skin.png*metal.sph`: red, `skin.tga`: red, `maps\skin.psd`: green, `below.png`: green, `art\beside.png`: red,
		`C:\game\art\beside.bmp`: red, "\x95\xc7.png": green, "\x95\\.png": blue, "\xf1\xf2\xe5\xed\xe0.png": red,
		`..\..\outside.png`: white, `/outside.png`: white, `missing.png`: white, `broken.png`: white, `Maps`: white, `..`: white,
	} {
		material := `Material { 1;1;1;1;; 0; 0;0;0;; 0;0;0;; TextureFilename { "` + written + `"; } }`
		files["game/models/m.x"] = xFile("Mesh {" + square + "MeshMaterialList { 1; 1; 0;; " + material + " } }")
		model := got(d3dx.LoadModel(dev, got(fs.Sub(files, "game")), "models/m.x", nil))
		succeed(t, model.Draw(nil, nil))
		if seen := colorAt(got(dev.Image()), 0, 0); seen != want || (len(model.Warnings()) == 1) != (want == white) {
			t.Errorf("%s: drew %v, want %v; warnings %q", written, seen, want, model.Warnings())
		}
	}
}

func TestAFileWithNothingToDrawWarns(t *testing.T) {
	warnings := loadBody(sceneDevice(t, caps.Full), "Frame {}", nil).Warnings()
	if len(warnings) != 1 || !strings.Contains(warnings[0], "no triangles") {
		t.Errorf("got %q", warnings)
	}
}

func TestVertexColorsAndDeviceMaterial(t *testing.T) {
	dev := sceneDevice(t, caps.Full)
	painted := loadBody(dev, "Mesh {"+square+"MeshVertexColors { 4; 0;1;0;0.2;1;; 1;1;0;0.2;1;; 2;1;0;0.2;1;; 3;1;0;0.2;1;; } }", nil)
	plain := loadBody(dev, "Mesh {"+square+"}", nil)
	unpainted := loadBody(dev, "Mesh {"+square+"MeshVertexColors { 4; 0;1;1;1;1;, 1;1;1;1;1;, 2;1;1;1;1;, 3;1;1;1;1;; }"+
		"MeshMaterialList { 1; 1; 0;; Material { 0;0.2;1;1;; 0; 0;0;0;; 0;0;0;; } } }", nil)
	succeed(t, dev.LightEnable(0, true), dev.SetMaterial(d3d9.Material{Diffuse: d3d9.ColorValue{G: 1, A: 1}}))
	for i, c := range []struct {
		model *d3dx.Model
		opts  *d3dx.DrawOptions
		want  color.NRGBA
	}{
		{painted, nil, color.NRGBA{255, 0, 51, 255}},
		{unpainted, nil, color.NRGBA{255, 255, 255, 255}},
		{plain, nil, color.NRGBA{255, 255, 255, 255}},
		{plain, &d3dx.DrawOptions{DeviceMaterial: true}, color.NRGBA{0, 255, 0, 255}},
	} {
		succeed(t, c.model.Draw(nil, c.opts))
		if seen := colorAt(got(dev.Image()), 0, 0); seen != c.want {
			t.Errorf("case %d: drew %v, want %v", i, seen, c.want)
		}
	}
	if seen := colorAt(previewOf(t, dev, unpainted, 0, 0), 0, 0); seen.R != 0 || seen.B < 128 {
		t.Errorf("a preview of white vertices is %v, and not the material's blue", seen)
	}
}

func TestDrawLeavesTheStateAsItWas(t *testing.T) {
	for _, way := range []d3dx.Skinning{d3dx.SkinningIndexed, d3dx.SkinningUnindexed, d3dx.SkinningCPU} {
		dev := sceneDevice(t, caps.Full)
		model := loadBody(dev, xfiletest.Worm{Bones: 9, RingsPerBone: 1, Sides: 4, Spread: 2}.Body(), &d3dx.ModelOptions{Skinning: way})
		texture, box := got(dev.CreateTexture(1, 1, 1, 0, d3d9.FMT_A8R8G8B8, d3d9.POOL_MANAGED)), got(d3dx.CreateBox(dev, 1, 1, 1))
		succeed(t, dev.SetTexture(0, texture), box.Draw(), dev.SetMaterial(d3d9.Material{Power: 3}), dev.SetRenderState(d3d9.RS_VERTEXBLEND, d3d9.VBF_2WEIGHTS))
		texture.Release() // now only their bindings keep them alive
		box.Release()
		state := func() (all []any) {
			buffer, offset, stride, _ := dev.GetStreamSource(0)
			all = append(all, buffer, offset, stride, dev.GetIndices(), dev.GetFVF(), dev.GetMaterial(), got(dev.GetTexture(0)))
			for i := range 256 {
				value, _ := dev.GetRenderState(d3d9.RenderState(i))
				all = append(all, value, got(dev.GetTransform(d3d9.TS_WORLDMATRIX(i))))
			}
			return all
		}
		before := state()
		succeed(t, model.Draw(nil, nil))
		for i, value := range state() {
			if value != before[i] {
				t.Errorf("%v: state %d went from %v to %v", way, i, before[i], value)
			}
		}
	}
}

func TestFiguresKeepTheirOwnPoses(t *testing.T) {
	for _, way := range []d3dx.Skinning{d3dx.SkinningIndexed, d3dx.SkinningCPU} {
		dev := sceneDevice(t, caps.Full)
		model := loadBody(dev, xfiletest.Worm{Bones: 1, RingsPerBone: 2, Sides: 4, Spread: 1}.Body(), &d3dx.ModelOptions{Skinning: way})
		curled := model.Skeleton().NewPose()
		curled.Sample(model.Clips()[0], 1)
		succeed(t, dev.SetRenderStateBool(d3d9.RS_LIGHTING, false))
		for pose, x := range map[*skin.Pose]float32{nil: -0.5, curled: 0.75} {
			succeed(t, dev.SetTransform(d3d9.TS_WORLD, d3dx.Multiply(mgl32.Scale3D(0.5, 0.5, 0.5), mgl32.Translate3D(x, 0, 0.5))), model.Draw(pose, nil))
		}
		picture := got(dev.Image())
		if colorAt(picture, -0.5, 0.4).R != 255 || colorAt(picture, 0.3, -0.1).R != 255 || colorAt(picture, 0.7, 0.4).R != 0 {
			t.Errorf("%v: the figures are not one upright and one lying", way)
		}
	}
}

func TestLevelsOfASplitSkinStillBend(t *testing.T) {
	dev := sceneDevice(t, caps.Full)
	worm := xfiletest.Worm{Bones: 6, RingsPerBone: 8, Sides: 32, Spread: 2}
	model := loadBody(dev, worm.Body(), &d3dx.ModelOptions{Levels: 3, PaletteSize: 3})
	full := previewOf(t, dev, model, 0.9, 0)
	for level, faces := range model.Facts().LevelTriangles {
		if target := worm.Triangles() >> level; faces > target || faces < target-2 {
			t.Errorf("level %d has %d triangles, want %d", level, faces, target)
		}
		if n := differing(previewOf(t, dev, model, 0.9, level+1), full, 40); n > covered(full)/10 {
			t.Errorf("level %d changes %d of %d pixels", level+1, n, covered(full))
		}
	}
}

func TestPreviewFramesAnySizeAndWinding(t *testing.T) {
	dev := sceneDevice(t, caps.Full)
	for _, size := range []float64{1e-6, 1, 1e9} {
		for _, face := range []string{"0,1,2", "2,1,0"} {
			body := fmt.Sprintf("Mesh { 3; %[1]g;0;0;, %[1]g;%[1]g;0;, %[2]g;0;0;; 1; 3;%[3]s;; "+
				"MeshMaterialList { 1; 1; 0;; Material { 1;1;1;0;; 0; 0;0;0;; 0;0;0;; } } }", 5*size, 10*size, face)
			picture := previewOf(t, dev, loadBody(dev, body, nil), 0, 0)
			inner := picture.SubImage(picture.Rect.Inset(2)).(*image.NRGBA)
			opaque := 0
			for y := inner.Rect.Min.Y; y < inner.Rect.Max.Y; y++ {
				for x := inner.Rect.Min.X; x < inner.Rect.Max.X; x++ {
					opaque += int(inner.NRGBAAt(x, y).A / 255)
				}
			}
			if opaque != covered(picture) || opaque < sceneSize*sceneSize/8 {
				t.Errorf("size %g, face %s: %d opaque pixels inside the margin, of %d", size, face, opaque, covered(picture))
			}
		}
	}
}

func TestVertexAlphaOfZeroThroughoutIsOpaque(t *testing.T) {
	const colors = "MeshVertexColors { 4; 0;1;0;0;0;, 1;1;0;0;0;, 2;1;0;0;0;, 3;1;0;0;0;; }"
	dev := sceneDevice(t, caps.Full)
	if seen := colorAt(previewOf(t, dev, loadBody(dev, "Mesh {"+square+colors+"}", nil), 0, 0), 0, 0); seen.A != 255 {
		t.Errorf("the middle is %v", seen)
	}
}

func TestPreviewBlendsTranslucentMaterialsLast(t *testing.T) {
	glowing := func(z, alpha, rgb string) string {
		return "Mesh {" + strings.ReplaceAll(square, "0.5", z) + "MeshMaterialList { 1; 1; 0;; Material { 0;0;0;" + alpha + ";; 0; 0;0;0;;" + rgb + ";; } } }"
	}
	dev := sceneDevice(t, caps.Full)
	picture := previewOf(t, dev, loadBody(dev, glowing("0", "0.2", "1;0;0")+glowing("0.1", "1", "0;0;1"), nil), 0, 0)
	if seen, want := colorAt(picture, 0, 0), (color.NRGBA{51, 0, 204, 255}); seen != want {
		t.Errorf("red glass over blue is %v, want %v", seen, want)
	}
}

func TestBadModelCalls(t *testing.T) {
	dev := sceneDevice(t, caps.Full)
	files := fstest.MapFS{"m.x": xFile("Mesh {" + square + "}"), "cut.x": xFile("Mesh { 1; 0; 0; 0;"), "empty.x": xFile("")}
	load := func(name string, opts d3dx.ModelOptions) error {
		_, err := d3dx.LoadModel(dev, files, name, &opts)
		return err
	}
	model, released := got(d3dx.LoadModel(dev, files, "m.x", nil)), got(d3dx.LoadModel(dev, files, "m.x", nil))
	released.Release()
	released.Release()
	for want, err := range map[string]error{
		"cut.x: line 2, column 19": load("cut.x", d3dx.ModelOptions{}),
		"empty.x: the file ends":   load("empty.x", d3dx.ModelOptions{}),
		"PaletteSize 257":          load("m.x", d3dx.ModelOptions{PaletteSize: 257}),
		"Levels -1":                load("m.x", d3dx.ModelOptions{Levels: -1}),
		"Skinning(9)":              load("m.x", d3dx.ModelOptions{Skinning: 9}),
		"TicksPerSecond NaN":       load("m.x", d3dx.ModelOptions{TicksPerSecond: math.NaN()}),
		"level -1":                 model.Draw(nil, &d3dx.DrawOptions{Level: -1}),
		"the model's 1 frames":     model.Draw(new(skin.Pose), nil),
		"released":                 released.Draw(nil, nil),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
	if err := load("absent.x", d3dx.ModelOptions{}); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gives %v", err)
	}
}

// FuzzLoadModel checks that whatever loads can be posed and drawn.
func FuzzLoadModel(f *testing.F) {
	for i, encoding := range xfiletest.Encodings[:3] {
		f.Add(xfiletest.Encode(xfiletest.Worm{Bones: 3, RingsPerBone: 1, Sides: 3, Spread: 2}.Body(), encoding), uint8(i+1))
	}
	f.Add(xFile("Mesh m {"+square+"MeshVertexColors { 1; 0;1;0;0;1;; } FVFData { 256; 8; 0,0,0,0,0,0,0,0; } } Frame { {m} {m} }").Data, uint8(0))
	dev := sceneDevice(f, caps.Full)
	f.Fuzz(func(t *testing.T, data []byte, way uint8) {
		model, err := d3dx.LoadModel(dev, fstest.MapFS{"m.x": {Data: data}}, "m.x", &d3dx.ModelOptions{Skinning: d3dx.Skinning(way % 4), Levels: 2})
		if err == nil {
			previewOf(t, dev, model, 0.4, int(way/4%3))
			model.Release()
		}
	})
}

// BenchmarkLoadModel's first model is a little larger than tiny.x of the DirectX SDK.
func BenchmarkLoadModel(b *testing.B) {
	for _, scale := range []int{1, 10} {
		b.Run(fmt.Sprintf("%dx", scale), func(b *testing.B) {
			dev := sceneDevice(b, caps.Full)
			files := fstest.MapFS{"m.x": xFile(xfiletest.Worm{Bones: 35 * scale, RingsPerBone: 9, Sides: 32, Spread: 3}.Body())}
			b.SetBytes(int64(len(files["m.x"].Data)))
			b.ReportAllocs()
			for b.Loop() {
				got(d3dx.LoadModel(dev, files, "m.x", nil)).Release()
			}
		})
	}
}
