package d3dx_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/cascade9/cascade9/caps"
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
	"github.com/cascade9/cascade9/internal/xfile/xfiletest"
	"github.com/go-gl/mathgl/mgl32"
)

var (
	opaqueRed   = color.NRGBA{255, 0, 0, 255}
	opaqueGreen = color.NRGBA{0, 255, 0, 255}
	opaqueBlue  = color.NRGBA{0, 0, 255, 255}
	opaqueWhite = color.NRGBA{255, 255, 255, 255}
)

// pngRow returns the file of a picture that is one texel high.
func pngRow(texels ...color.NRGBA) []byte {
	picture := image.NewNRGBA(image.Rect(0, 0, len(texels), 1))
	for x, texel := range texels {
		picture.SetNRGBA(x, 0, texel)
	}
	var data bytes.Buffer
	got(0, png.Encode(&data, picture))
	return data.Bytes()
}

// texturedSquare returns the files of "m.x", a square with the texture "t.png".
func texturedSquare(texels ...color.NRGBA) fstest.MapFS {
	return fstest.MapFS{
		"t.png": {Data: pngRow(texels...)},
		"m.x": xFile("Mesh {" + square + "MeshTextureCoords { 4; 0;1;, 0;0;, 1;0;, 1;1;; } MeshMaterialList { 1; 1; 0;;" +
			`Material { 1;1;1;1;; 0; 0;0;0;; 0;0;0;; TextureFilename { "t.png"; } } } }`),
	}
}

func TestAModelsTexturesHaveEveryLevel(t *testing.T) {
	files := texturedSquare(slices.Repeat([]color.NRGBA{opaqueRed}, 8)...)
	model := got(d3dx.LoadModel(sceneDevice(t, caps.Full), files, "m.x", nil))
	if levels := model.Materials()[0].Texture.GetLevelCount(); levels != 4 {
		t.Errorf("a texture 8 wide has %d levels", levels)
	}
}

func TestEveryTextureCoordinateIsKept(t *testing.T) {
	const half, threeQuarters = "1056964608,", "1061158912,"
	body := "Mesh {" + square + "DeclData { 1; 2;0;5;1;; 12;" + strings.Repeat(half+half+threeQuarters, 4) + "} }"
	mesh := got(d3dx.LoadMesh(sceneDevice(t, caps.Full), fstest.MapFS{"m.x": xFile(body)}, "m.x")).Mesh
	if want := d3d9.FVF_XYZ | d3d9.FVF_NORMAL | d3d9.FVF_TEX2 | d3d9.FVF_TEXCOORDSIZE3(1); mesh.FVF() != want {
		t.Fatalf("the format is %v, want %v", mesh.FVF(), want)
	}
	if want := d3d9.Bytes([]float32{0, 0, 0.5, 0.5, 0.75}); !bytes.HasSuffix(mesh.Data().Vertices, want) {
		t.Errorf("the vertices are %v", mesh.Data().Vertices)
	}
}

func TestAFifthBoneMovesItsVertices(t *testing.T) {
	var frames, weights string
	for bone, weight := range []float64{0.25, 0.25, 0.2, 0.2, 0.1} {
		x := 0
		if bone == 4 {
			x = 10
		}
		frames += fmt.Sprintf("Frame b%d { FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, %d,0,0,1;; } }", bone, x)
		weights += fmt.Sprintf(`SkinWeights { "b%d"; 4; 0,1,2,3; %[2]v,%[2]v,%[2]v,%[2]v; %s }`, bone, weight, identity)
	}
	for limit, shift := range map[int]float32{0: 1, 4: 0} {
		dev := sceneDevice(t, caps.Full)
		model := loadBody(dev, frames+"Mesh {"+square+weights+"}", &d3dx.ModelOptions{MaxInfluences: limit})
		if b := got(model.Bounds(nil)); !closeTo(b.Center(), mgl32.Vec3{shift, 0, 0.5}) {
			t.Errorf("limit %d: the bounds are %v", limit, b)
		}
		succeed(t, dev.SetRenderStateBool(d3d9.RS_LIGHTING, false), model.Draw(nil, nil))
		if n, want := covered(got(dev.Image())), sceneSize*sceneSize/(1+int(shift)); n != want {
			t.Errorf("limit %d: it covers %d pixels, want %d", limit, n, want)
		}
	}
}

func TestANegativePowerIsNoHighlight(t *testing.T) {
	body := "Mesh {" + square + "MeshMaterialList { 1; 1; 0;; Material { 1;1;1;1;; -5000; 1;1;1;; 0;0;0;; } } }"
	material := loadBody(sceneDevice(t, caps.Full), body, nil).Materials()[0]
	if material.Specular != (d3d9.ColorValue{}) || material.Power != 0 {
		t.Errorf("the material is %+v", material.Material)
	}
}

func TestClipsOfAFileWithOnlyAnimationPlayOnAnother(t *testing.T) {
	dev := sceneDevice(t, caps.Full)
	library := loadBody(dev, "AnimationSet slide { Animation { {door} AnimationKey { 2; 2; 0;3;0,0,0;;, 4800;3;4,0,0;;; } } }", nil)
	house := loadBody(dev, "Frame wall {} Frame door { Mesh {"+square+"} }", nil)
	pose := house.Skeleton().NewPose()
	pose.Sample(got(library.Clip("slide")), 0.5)
	if b := got(house.Bounds(pose)); !closeTo(b.Center(), mgl32.Vec3{2, 0, 0.5}) || len(library.Warnings()) != 0 {
		t.Errorf("the bounds are %v, and the warnings %q", b, library.Warnings())
	}
}

func TestAPlanarShadowIsTheSameHoweverItIsSkinned(t *testing.T) {
	var pictures []*image.NRGBA
	for _, way := range []d3dx.Skinning{d3dx.SkinningIndexed, d3dx.SkinningCPU} {
		dev := sceneDevice(t, caps.Full)
		model := loadBody(dev, xfiletest.Worm{Bones: 2, RingsPerBone: 2, Sides: 8, Spread: 2}.Body(), &d3dx.ModelOptions{Skinning: way})
		succeed(t,
			dev.SetRenderStateBool(d3d9.RS_LIGHTING, false),
			dev.SetRenderState(d3d9.RS_CULLMODE, d3d9.CULL_NONE),
			dev.SetTransform(d3d9.TS_WORLD, d3dx.Shadow(mgl32.Vec4{2, 6, 0, 1}, mgl32.Vec4{0, 1, 0, 0})),
			dev.SetTransform(d3d9.TS_VIEW, d3dx.LookAtLH(mgl32.Vec3{0, 5, 0}, mgl32.Vec3{}, mgl32.Vec3{0, 0, 1})),
			dev.SetTransform(d3d9.TS_PROJECTION, d3dx.OrthoLH(4, 4, 1, 9)),
			model.Draw(nil, nil),
		)
		pictures = append(pictures, got(dev.Image()))
	}
	if n := differing(pictures[0], pictures[1], 0); n > 2 || covered(pictures[0]) < 100 {
		t.Errorf("%d of %d pixels differ", n, covered(pictures[0]))
	}
}

func TestLightMapsLieOverEachOfAModelsMaterials(t *testing.T) {
	files := texturedSquare(color.NRGBA{200, 100, 0, 255})
	files["plain.x"] = xFile("Mesh {" + square + "}")
	for _, profile := range []caps.Profile{caps.Full, caps.OneTexture} {
		for name, want := range map[string]color.NRGBA{"m.x": {50, 25, 0, 255}, "plain.x": {64, 64, 64, 255}} {
			dev := sceneDevice(t, profile)
			model := got(d3dx.LoadModel(dev, files, name, nil))
			box := got(d3dx.CreateBox(dev, 0.5, 0.5, 0.2))
			quarter := got(d3dx.CreateTextureFromImage(dev, &image.Alpha{Pix: []byte{64}, Stride: 1, Rect: image.Rect(0, 0, 1, 1)}, nil))
			succeed(t, dev.SetRenderStateBool(d3d9.RS_LIGHTING, false), dev.Clear(nil, d3d9.CLEAR_ZBUFFER, 0, 1, 0))
			succeed(t, dev.SetTransform(d3d9.TS_WORLD, mgl32.Translate3D(0, 0, 0.2)))
			got(d3dx.DrawLightMapped(dev, []d3dx.LightMap{{Kind: d3dx.LightMapMonochrome, Texture: quarter}}, func() error {
				succeed(t, model.Draw(nil, nil))
				return box.Draw()
			}))
			picture := got(dev.Image())
			if seen := colorAt(picture, 0.8, 0.8); seen != want {
				t.Errorf("%v, %s: the model is %v, want %v", profile, name, seen, want)
			}
			if seen := colorAt(picture, 0, 0); seen != (color.NRGBA{64, 64, 64, 255}) {
				t.Errorf("%v, %s: a mesh drawn after it is %v", profile, name, seen)
			}
		}
	}
}

func TestPreviewHonoursAlpha(t *testing.T) {
	const glass = "MeshMaterialList { 1; 1; 0;; Material { 0;0;0;0.25;; 1; 0;0;0;; 1;0;0;; } }"
	for name, c := range map[string]struct {
		files fstest.MapFS
		want  color.NRGBA
	}{
		"glass":        {fstest.MapFS{"m.x": xFile("Mesh {" + square + glass + "}")}, color.NRGBA{255, 0, 0, 64}},
		"clear texels": {texturedSquare(color.NRGBA{0, 255, 0, 0}), color.NRGBA{}},
		"dark texels":  {texturedSquare(color.NRGBA{0, 0, 0, 128}), color.NRGBA{0, 0, 0, 128}},
		"solid texels": {texturedSquare(color.NRGBA{0, 0, 0, 250}), color.NRGBA{0, 0, 0, 250}},
	} {
		preview := got(d3dx.NewPreview(got(d3dx.LoadModel(sceneDevice(t, caps.Full), c.files, "m.x", nil)), nil))
		preview.Background &= 0x00ffffff
		succeed(t, preview.Draw(0))
		if seen := colorAt(got(preview.Image()), 0, 0); seen != c.want {
			t.Errorf("%s: got %v, want %v", name, seen, c.want)
		}
	}
}

func TestModelsShareTextures(t *testing.T) {
	dev := sceneDevice(t, caps.Full)
	opts := &d3dx.ModelOptions{Textures: new(d3dx.TextureCache)}
	load := func(c color.NRGBA) *d3dx.Model { return got(d3dx.LoadModel(dev, texturedSquare(c), "m.x", opts)) }
	first, second, other := load(opaqueRed), load(opaqueRed), load(opaqueBlue)
	if texture := first.Materials()[0].Texture; texture != second.Materials()[0].Texture || texture == other.Materials()[0].Texture {
		t.Error("the textures are not shared by their contents")
	}
	opts.Textures.Release()
	first.Release()
	succeed(t, dev.SetRenderStateBool(d3d9.RS_LIGHTING, false), second.Draw(nil, nil))
	if seen := colorAt(got(dev.Image()), 0, 0); seen != opaqueRed {
		t.Errorf("the model that is left draws %v", seen)
	}
}

func TestAnotherExtensionIsReadAsXOrToldTheFormats(t *testing.T) {
	files := fstest.MapFS{"m.dat": xFile("Mesh {" + square + "}"), "m.fbx": {Data: []byte("Kaydara FBX Binary")}}
	got(d3dx.ReadModel(files, "m.dat", nil))
	if _, err := d3dx.ReadModel(files, "m.fbx", nil); err == nil || !strings.Contains(err.Error(), ".gltf, .glb or .obj") {
		t.Errorf("got %v", err)
	}
}
