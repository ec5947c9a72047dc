package d3dx_test

import (
	"errors"
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/cascade9/cascade9/caps"
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
	"github.com/cascade9/cascade9/d3d9/d3dx/modeldata"
	"github.com/cascade9/cascade9/internal/xfile/xfiletest"
	"github.com/cascade9/cascade9/skin"
	"github.com/go-gl/mathgl/mgl32"
)

// squareMesh fills clip space at a depth, and faces the camera.
func squareMesh(z float32, material *d3dx.Material) *modeldata.Mesh {
	return &modeldata.Mesh{
		Positions: []mgl32.Vec3{{-1, -1, z}, {-1, 1, z}, {1, 1, z}, {1, -1, z}},
		TexCoords: []modeldata.TexCoords{{Size: 2, Values: []float32{0, 1, 0, 0, 1, 0, 1, 1}}},
		Indices:   []uint32{0, 1, 2, 0, 2, 3},
		Materials: []*d3dx.Material{material},
	}
}

func unlitMaterial(r, g, b, a float32) *d3dx.Material {
	material := modeldata.NewMaterial(d3d9.ColorValue{R: r, G: g, B: b, A: a})
	material.Unlit = true
	return material
}

func modelOf(meshes ...*modeldata.Mesh) *modeldata.Model {
	return &modeldata.Model{Frames: []*modeldata.Frame{{Meshes: meshes}}}
}

func moved(x, y, z float32) skin.Transform { return skin.Decompose(mgl32.Translate3D(x, y, z)) }

// pictureOf draws a model on a cleared device.
func pictureOf(t *testing.T, dev *d3d9.Device, model *d3dx.Model, pose *skin.Pose, opts *d3dx.DrawOptions) *image.NRGBA {
	t.Helper()
	succeed(t, dev.Clear(nil, d3d9.CLEAR_TARGET|d3d9.CLEAR_ZBUFFER, 0, 1, 0), model.Draw(pose, opts))
	return got(dev.Image())
}

func TestAModelBuiltByHandHidesFrames(t *testing.T) {
	data := &modeldata.Model{Frames: []*modeldata.Frame{{
		Name:     "wall",
		Meshes:   []*modeldata.Mesh{squareMesh(0.8, unlitMaterial(0, 0, 1, 1))},
		Children: []*modeldata.Frame{{Name: "door", Transform: moved(1, 0, 0), Meshes: []*modeldata.Mesh{squareMesh(0.5, unlitMaterial(1, 0, 0, 1))}}},
	}}}
	dev := sceneDevice(t, caps.Full)
	model := got(d3dx.CreateModel(dev, data, nil))
	clear(data.Find("door").Meshes[0].Positions) // the model has its own copy
	door, _ := model.Skeleton().Find("door")
	for _, c := range []struct {
		frames      func(int) bool
		left, right color.NRGBA
	}{
		{nil, opaqueBlue, opaqueRed},
		{func(frame int) bool { return frame != door }, opaqueBlue, opaqueBlue},
		{func(frame int) bool { return frame == door }, color.NRGBA{}, opaqueRed},
	} {
		picture := pictureOf(t, dev, model, nil, &d3dx.DrawOptions{Frames: c.frames})
		if left, right := colorAt(picture, -0.5, 0), colorAt(picture, 0.5, 0); left != c.left || right != c.right {
			t.Errorf("drew %v and %v, want %v and %v", left, right, c.left, c.right)
		}
	}
}

func TestBadDataIsRefused(t *testing.T) {
	dev := sceneDevice(t, caps.Full)
	for want, spoil := range map[string]func(*modeldata.Frame, *modeldata.Mesh){
		"in the tree twice": func(f *modeldata.Frame, _ *modeldata.Mesh) { f.Children = append(f.Children, f) },
		"first 1 is nil":    func(f *modeldata.Frame, _ *modeldata.Mesh) { f.Children = append(f.Children, nil) },
		"a mesh is nil":     func(f *modeldata.Frame, _ *modeldata.Mesh) { f.Meshes = append(f.Meshes, nil) },
		"index 4 is past":   func(_ *modeldata.Frame, m *modeldata.Mesh) { m.Indices[0] = 4 },
		"whole faces":       func(_ *modeldata.Frame, m *modeldata.Mesh) { m.Indices = m.Indices[1:] },
		"1 normals for 4":   func(_ *modeldata.Frame, m *modeldata.Mesh) { m.Normals = m.Positions[:1] },
		"size 3":            func(_ *modeldata.Frame, m *modeldata.Mesh) { m.TexCoords[0].Size = 3 },
		"attribute 1":       func(_ *modeldata.Frame, m *modeldata.Mesh) { m.Attributes = []int{0, 1} },
		"material 0 is nil": func(_ *modeldata.Frame, m *modeldata.Mesh) { m.Materials[0] = nil },
		"PT_TRIANGLEFAN":    func(_ *modeldata.Frame, m *modeldata.Mesh) { m.Primitive = d3d9.PT_TRIANGLEFAN },
		"0 weights for 1":   func(_ *modeldata.Frame, m *modeldata.Mesh) { m.Bones = []modeldata.Bone{{Vertices: []uint32{0}}} },
		"in a morph target f": func(_ *modeldata.Frame, m *modeldata.Mesh) {
			m.Morphs = []modeldata.MorphTarget{{Positions: m.Positions[:1]}}
		},
	} {
		data := modelOf(squareMesh(0.5, unlitMaterial(1, 1, 1, 1)))
		spoil(data.Frames[0], data.Frames[0].Meshes[0])
		_, createErr := d3dx.CreateModel(dev, data, nil)
		_, mergeErr := d3dx.MergeMeshes(data, nil)
		for _, err := range []error{createErr, mergeErr} {
			if !errors.Is(err, d3d9.ErrInvalidCall) || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want an error with %q", err, want)
			}
		}
	}
}

func TestBlendedMaterialsComeLastAndFarthestFirst(t *testing.T) {
	near, far := unlitMaterial(1, 0, 0, 0.2), unlitMaterial(0, 1, 0, 0.2)
	near.Alpha, far.Alpha = modeldata.AlphaBlend, modeldata.AlphaBlend
	dev := sceneDevice(t, caps.Full)
	data := modelOf(squareMesh(0.2, near), squareMesh(0.4, far), squareMesh(0.6, unlitMaterial(0, 0, 1, 1)))
	want := color.NRGBA{51, 41, 163, 255} // 0.2 red, then 0.8 of: 0.2 green and 0.8 blue
	if seen := colorAt(pictureOf(t, dev, got(d3dx.CreateModel(dev, data, nil)), nil, nil), 0, 0); seen != want {
		t.Errorf("got %v, want %v", seen, want)
	}
	if got(dev.GetRenderState(d3d9.RS_ALPHABLENDENABLE)).Bool() {
		t.Error("blending is still on")
	}
}

func TestTheSolidPartsOfABlendedMeshHideItsFarSide(t *testing.T) {
	material := unlitMaterial(1, 1, 1, 1)
	material.Alpha = modeldata.AlphaBlend
	material.Image = &modeldata.Image{Data: pngRow(opaqueRed, color.NRGBA{255, 0, 0, 51}, opaqueGreen, opaqueGreen)}
	material.Sampler = &modeldata.Sampler{MagFilter: d3d9.TEXF_POINT}
	near, far := squareMesh(0.2, material), squareMesh(0.6, material)
	near.TexCoords[0].Values = []float32{0, 0, 0, 0, 0.5, 0, 0.5, 0}
	far.TexCoords[0].Values = slices.Repeat([]float32{0.75, 0}, 4)
	both := got(d3dx.MergeMeshes(modelOf(near, far), nil))
	dev := sceneDevice(t, caps.Full)
	model := got(d3dx.CreateModel(dev, modelOf(both), nil))
	picture := pictureOf(t, dev, model, nil, nil)
	left, right := colorAt(picture, -0.5, 0), colorAt(picture, 0.5, 0)
	if left != opaqueRed || right != (color.NRGBA{51, 204, 0, 255}) {
		t.Errorf("the solid half is %v, and the faint one %v", left, right)
	}

	preview := got(d3dx.NewPreview(model, nil))
	preview.Yaw, preview.Pitch = 0, 0
	succeed(t, preview.Draw(0))
	if seen := colorAt(got(preview.Image()), -0.5, 0); seen != opaqueRed {
		t.Errorf("in a preview the solid half is %v", seen)
	}
}

func TestAMirroredSkeletonDoesNotTurnItsSkinInsideOut(t *testing.T) {
	material := unlitMaterial(1, 0, 0, 1)
	material.Sides = modeldata.OneSided
	mesh := squareMesh(0.5, material)
	mesh.Bones = []modeldata.Bone{
		{Name: "bone", Offset: mgl32.Ident4(), Vertices: []uint32{0, 1, 2, 3}, Weights: []float32{1, 1, 1, 1}},
	}
	data := modelOf(mesh)
	data.Frames = append(data.Frames, &modeldata.Frame{Name: "bone", Transform: skin.Decompose(mgl32.Scale3D(-1, 1, 1))})
	for _, way := range []d3dx.Skinning{d3dx.SkinningIndexed, d3dx.SkinningCPU} {
		dev := sceneDevice(t, caps.Full)
		model := got(d3dx.CreateModel(dev, data, &d3dx.ModelOptions{Skinning: way}))
		if seen := colorAt(pictureOf(t, dev, model, nil, nil), 0, 0); seen != opaqueRed {
			t.Errorf("%v: got %v", way, seen)
		}
	}
}

func TestSidesInAMirrorAndFromBehind(t *testing.T) {
	mirror, turned := mgl32.Scale3D(-1, 1, 1), d3dx.Multiply(mgl32.Scale3D(-1, 1, -1), mgl32.Translate3D(0, 0, 1))
	for _, c := range []struct {
		sides modeldata.Sides
		frame mgl32.Mat4
		want  color.NRGBA
	}{
		{modeldata.SidesUnspecified, mirror, color.NRGBA{}},
		{modeldata.OneSided, mirror, opaqueRed},
		{modeldata.OneSided, turned, color.NRGBA{}},
		{modeldata.TwoSided, mirror, opaqueRed},
		{modeldata.TwoSided, turned, opaqueRed}, // lit, though its normals point away
	} {
		material := modeldata.NewMaterial(d3d9.ColorValue{R: 1, A: 1})
		material.Sides = c.sides
		data := modelOf(squareMesh(0.5, material))
		data.Frames[0].Transform = skin.Decompose(c.frame)
		dev := sceneDevice(t, caps.Full)
		succeed(t, dev.LightEnable(0, true)) // white, along +z
		if seen := colorAt(pictureOf(t, dev, got(d3dx.CreateModel(dev, data, nil)), nil, nil), 0, 0); seen != c.want {
			t.Errorf("sides %d in the frame %v: got %v, want %v", c.sides, c.frame, seen, c.want)
		}
	}
}

func TestOcclusionAndGlowOnEveryProfile(t *testing.T) {
	material := unlitMaterial(1, 1, 1, 1)
	material.Image = &modeldata.Image{Data: pngRow(color.NRGBA{200, 100, 0, 255})}
	material.Occlusion = modeldata.Map{Coords: 1, Image: &modeldata.Image{Data: pngRow(opaqueWhite, opaqueGreen)}}
	material.OcclusionStrength = 0.8
	material.Glow.Image = &modeldata.Image{Data: pngRow(opaqueWhite)}
	material.GlowColor = d3d9.ColorValue{B: 0.2}
	mesh := squareMesh(0.5, material)
	mesh.TexCoords = append(mesh.TexCoords, modeldata.TexCoords{Size: 2, Values: slices.Repeat([]float32{0.75, 0.5}, 4)})
	for _, profile := range caps.Profiles() {
		dev := sceneDevice(t, profile)
		picture := pictureOf(t, dev, got(d3dx.CreateModel(dev, modelOf(mesh), nil)), nil, nil)
		if seen, want := colorAt(picture, -0.5, 0), (color.NRGBA{40, 20, 51, 255}); seen != want {
			t.Errorf("%v: got %v, want %v", profile, seen, want)
		}
	}
}

func TestMorphsComeBeforeSkinning(t *testing.T) {
	mesh := squareMesh(0.5, unlitMaterial(1, 0, 0, 1))
	mesh.Morphs = []modeldata.MorphTarget{{Positions: slices.Repeat([]mgl32.Vec3{{2, 0, 0}}, 4)}}
	mesh.Bones = []modeldata.Bone{{Name: "bone", Offset: mgl32.Scale3D(0.25, 1, 1), Vertices: []uint32{0, 1, 2, 3}, Weights: []float32{1, 1, 1, 1}}}
	data := &modeldata.Model{Frames: []*modeldata.Frame{{Meshes: []*modeldata.Mesh{mesh}, Morphs: []float32{1}}, {Name: "bone"}}}
	for _, way := range []d3dx.Skinning{d3dx.SkinningIndexed, d3dx.SkinningUnindexed, d3dx.SkinningCPU} {
		dev := sceneDevice(t, caps.Full)
		model := got(d3dx.CreateModel(dev, data, &d3dx.ModelOptions{Skinning: way}))
		pose := model.Skeleton().NewPose()
		for _, weight := range []float32{1, -1, 0, 1} {
			pose.Morphs[0][0] = weight
			picture := pictureOf(t, dev, model, pose, nil)
			if colorAt(picture, weight/2, 0) != opaqueRed || covered(picture) != sceneSize*sceneSize/4 {
				t.Errorf("%v: at weight %v the strip is not at x = %v", way, weight, weight/2)
			}
		}
	}
}

func TestPickingFollowsThePose(t *testing.T) {
	worm := xfiletest.Worm{Bones: 1, RingsPerBone: 2, Sides: 4, Spread: 1}
	model := loadBody(sceneDevice(t, caps.Full), worm.Body(), nil)
	curled := model.Skeleton().NewPose()
	curled.Sample(model.Clips()[0], 1) // it lies along -x
	ray := d3dx.Ray{Origin: mgl32.Vec3{-0.8, 0.1, -5}, Direction: mgl32.Vec3{0, 0, 1}}
	if hit, ok, err := model.Intersect(ray, nil, nil); ok || err != nil {
		t.Errorf("at rest: %+v, %v", hit, err)
	}
	hit, ok, err := model.Intersect(ray, curled, nil)
	if !ok || err != nil || hit.Frame != 1 || hit.Material.Name != "green" || mgl32.Abs(hit.Distance-4.6) > 1e-4 {
		t.Fatalf("curled: %+v, %t, %v", hit, ok, err)
	}
	c := got(model.Triangles(nil, curled, nil))[hit.Face]
	if point := c[0].Add(c[1].Sub(c[0]).Mul(hit.U)).Add(c[2].Sub(c[0]).Mul(hit.V)); !closeTo(point, ray.At(hit.Distance)) {
		t.Errorf("the barycentric point is %v, and the ray's %v", point, ray.At(hit.Distance))
	}
	onlyRed := &d3dx.DrawOptions{Only: func(m *d3dx.Material) bool { return m.Name == "red" }}
	if _, ok, _ := model.Intersect(ray, curled, onlyRed); ok || len(got(model.Triangles(nil, nil, onlyRed))) != worm.Triangles()/2 {
		t.Error("the material that is left out still counts")
	}
}

func TestOneMeshOfAFileIsPlacedAndCanBePicked(t *testing.T) {
	far := "FrameTransformMatrix { 2,0,0,0, 0,2,0,0, 0,0,2,0, 0,0,3,1;; }"
	red := "MeshMaterialList { 1; 1; 0;; Material { 1;0;0;1;; 0; 0;0;0;; 0;0;0;; } }"
	files := fstest.MapFS{"m.x": xFile("Frame {" + far + "Mesh {" + square + red + "} } Mesh {" + square + "}")}
	loaded := got(d3dx.LoadMesh(sceneDevice(t, caps.Full), files, "m.x"))
	if loaded.Mesh.NumFaces() != 4 || len(loaded.Materials) != 2 || loaded.Materials[0].Diffuse.G != 0 {
		t.Fatalf("%d faces and the materials %v", loaded.Mesh.NumFaces(), loaded.Materials)
	}
	for x, want := range map[float32]d3dx.Hit{
		0.5: {Face: 3, U: 0.5, V: 0.25, Distance: 0.5},
		1.5: {Face: 1, U: 0.5, V: 0.375, Distance: 4},
	} {
		if hit, ok := loaded.Mesh.Intersect(d3dx.Ray{Origin: mgl32.Vec3{x, 0, 0}, Direction: mgl32.Vec3{0, 0, 1}}); !ok || hit != want {
			t.Errorf("at x = %v: got %+v, want %+v", x, hit, want)
		}
	}
}
