package d3dx_test

import (
	"bytes"
	"fmt"
	"image/color"
	"io/fs"
	"math"
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/cascade9/cascade9/caps"
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
	"github.com/cascade9/cascade9/d3d9/ref"
	"github.com/go-gl/mathgl/mgl32"
)

func TestGLTFMaterials(t *testing.T) {
	black, clear := color.NRGBA{0, 0, 0, 255}, color.NRGBA{}
	points := object{"magFilter": 9728, "minFilter": 9728}
	redGreen := func(f *gltfFile, sampler, transform object) {
		info := object{"index": f.texture(pngRow(opaqueRed, opaqueGreen), sampler), "extensions": object{"KHR_texture_transform": transform}}
		f.unlit(object{"baseColorTexture": info}, nil)
	}
	faintAndFirm := func(f *gltfFile, rest object) {
		texture := f.texture(pngRow(color.NRGBA{255, 0, 0, 51}, color.NRGBA{0, 255, 0, 255}), points)
		f.unlit(object{"baseColorTexture": object{"index": texture}}, rest)
	}
	for name, c := range map[string]struct {
		change      func(*gltfFile)
		left, right color.NRGBA // at x = -0.6 and 0.6, in the top half, under a white light from the camera
	}{
		"no material": {func(*gltfFile) {}, opaqueWhite, opaqueWhite},
		"linear factor": {func(f *gltfFile) { f.unlit(object{"baseColorFactor": []float32{0.5, 0, 1, 0.1}}, nil) },
			color.NRGBA{188, 0, 255, 255}, color.NRGBA{188, 0, 255, 255}},
		"vertex colours times the factor": {func(f *gltfFile) {
			f.attributes()["COLOR_0"] = f.bytes("VEC4", true, slices.Repeat([]byte{255, 255, 0, 255}, 4)...)
			f.unlit(object{"baseColorFactor": []float32{0, 1, 1, 1}}, nil)
		}, opaqueGreen, opaqueGreen},
		"texture": {func(f *gltfFile) { redGreen(f, points, nil) }, opaqueRed, opaqueGreen},
		"repeat":  {func(f *gltfFile) { redGreen(f, points, object{"offset": []float32{0.5, 0}}) }, opaqueGreen, opaqueRed},
		"clamp": {func(f *gltfFile) {
			redGreen(f, object{"magFilter": 9728, "wrapS": 33071}, object{"offset": []float32{1, 0}})
		}, opaqueGreen, opaqueGreen},
		"mirror": {func(f *gltfFile) {
			redGreen(f, object{"magFilter": 9728, "wrapS": 33648}, object{"offset": []float32{1, 0}})
		}, opaqueGreen, opaqueRed},
		"a quarter turn makes u of v": {func(f *gltfFile) { redGreen(f, points, object{"rotation": math.Pi / 2}) }, opaqueRed, opaqueRed},
		"second set": {func(f *gltfFile) {
			f.attributes()["TEXCOORD_1"] = f.floats("VEC2", 1, 0, 0, 0, 0, 0, 1, 0)
			redGreen(f, points, object{"texCoord": 1})
		}, opaqueGreen, opaqueRed},
		"opaque":     {func(f *gltfFile) { faintAndFirm(f, nil) }, opaqueRed, opaqueGreen},
		"mask":       {func(f *gltfFile) { faintAndFirm(f, object{"alphaMode": "MASK"}) }, clear, opaqueGreen},
		"low cutoff": {func(f *gltfFile) { faintAndFirm(f, object{"alphaMode": "MASK", "alphaCutoff": 0.1}) }, color.NRGBA{255, 0, 0, 51}, opaqueGreen},
		"blend":      {func(f *gltfFile) { faintAndFirm(f, object{"alphaMode": "BLEND"}) }, color.NRGBA{51, 0, 0, 51}, opaqueGreen},
		"mirrored":   {func(f *gltfFile) { f.first("nodes")["scale"] = []float32{-1, 1, 1} }, opaqueWhite, opaqueWhite},
		"from behind": {func(f *gltfFile) {
			f.primitive()["indices"] = f.bytes("SCALAR", false, 0, 2, 1, 0, 3, 2)
		}, clear, clear},
		"two-sided from behind": {func(f *gltfFile) {
			f.primitive()["indices"] = f.bytes("SCALAR", false, 0, 2, 1, 0, 3, 2)
			f.primitive()["material"] = f.add("materials", object{"doubleSided": true})
		}, opaqueWhite, opaqueWhite},
		"occlusion on the second set": {func(f *gltfFile) {
			f.attributes()["TEXCOORD_1"] = f.floats("VEC2", 1, 0, 0, 0, 0, 0, 1, 0)
			texture := f.texture(pngRow(opaqueRed, color.NRGBA{64, 255, 255, 255}), points)
			f.primitive()["material"] = f.add("materials", object{"occlusionTexture": object{"index": texture, "texCoord": 1}})
		}, color.NRGBA{64, 64, 64, 255}, opaqueWhite},
		"emissive texture": {func(f *gltfFile) {
			f.primitive()["material"] = f.add("materials", object{
				"pbrMetallicRoughness": object{"baseColorFactor": []float32{0, 0, 0, 1}},
				"emissiveTexture":      object{"index": f.texture(pngRow(opaqueWhite, black), points)},
				"emissiveFactor":       []float32{0, 0, 1},
			})
		}, opaqueBlue, black},
		"emission is not multiplied by the texture": {func(f *gltfFile) {
			f.primitive()["material"] = f.add("materials", object{
				"pbrMetallicRoughness": object{"baseColorTexture": object{"index": f.texture(pngRow(black), nil)}},
				"emissiveFactor":       []float32{0, 0, 1},
			})
		}, opaqueBlue, opaqueBlue},
	} {
		f := gltfSquare()
		c.change(f)
		dev := sceneDevice(t, caps.Full)
		model := got(d3dx.LoadModel(dev, f.files(), "m.glb", nil))
		succeed(t, dev.LightEnable(0, true))
		picture := pictureOf(t, dev, model, nil, nil)
		left, right := colorAt(picture, -0.6, 0.6), colorAt(picture, 0.6, 0.6)
		if left != c.left || right != c.right || len(model.Warnings()) > 0 {
			t.Errorf("%s: got %v and %v, want %v and %v; warnings %q", name, left, right, c.left, c.right, model.Warnings())
		}
	}
}

func TestAPreviewOfACutOutIsOpaqueWhereItShows(t *testing.T) {
	f := gltfSquare()
	f.unlit(object{"baseColorFactor": []float32{1, 0, 0, 0.6}}, object{"alphaMode": "MASK"})
	dev := sceneDevice(t, caps.Full)
	if seen := colorAt(previewOf(t, dev, got(d3dx.LoadModel(dev, f.files(), "m.glb", nil)), 0, 0), 0, 0); seen != opaqueRed {
		t.Errorf("got %v", seen)
	}
}

func TestGLTFPrimitiveModes(t *testing.T) {
	for mode, c := range []struct {
		primitive d3d9.PrimitiveType
		order     []byte
		want      []uint32
	}{
		{d3d9.PT_POINTLIST, []byte{3, 2, 1, 0}, []uint32{3, 2, 1, 0}},
		{d3d9.PT_LINELIST, []byte{0, 2, 1, 3}, []uint32{0, 2, 1, 3}},
		{d3d9.PT_LINELIST, []byte{0, 1, 2, 3}, []uint32{0, 1, 1, 2, 2, 3, 3, 0}},
		{d3d9.PT_LINELIST, []byte{0, 1, 2, 3}, []uint32{0, 1, 1, 2, 2, 3}},
		{d3d9.PT_TRIANGLELIST, []byte{0, 1, 2, 0, 2, 3}, []uint32{0, 2, 1, 0, 3, 2}},
		{d3d9.PT_TRIANGLELIST, []byte{0, 1, 3, 2}, []uint32{0, 3, 1, 1, 3, 2}},
		{d3d9.PT_TRIANGLELIST, []byte{0, 1, 2, 3}, []uint32{0, 2, 1, 0, 3, 2}},
	} {
		f := gltfSquare()
		f.attributes()["NORMAL"] = f.floats("VEC3", slices.Repeat([]float32{0, 0, 1}, 4)...)
		f.primitive()["mode"], f.primitive()["indices"] = mode, f.bytes("SCALAR", false, c.order...)
		f.first("nodes")["scale"] = []float32{0.5, 0.5, 1}
		data := got(d3dx.ReadModel(f.files(), "m.glb", nil))
		if mesh := data.Frames[0].Meshes[0]; mesh.Primitive != c.primitive || !slices.Equal(mesh.Indices, c.want) {
			t.Errorf("mode %d: %v of %v", mode, mesh.Primitive, mesh.Indices)
		}
		const side = sceneSize / 2
		want := []int{4, 2 * side, 4 * side, 3 * side, side * side, side * side, side * side}[mode]
		dev := sceneDevice(t, caps.Full)
		if n := covered(pictureOf(t, dev, got(d3dx.CreateModel(dev, data, nil)), nil, nil)); n < want-mode || n > want+mode {
			t.Errorf("mode %d covers %d pixels, want %d", mode, n, want)
		}
	}
}

func TestGLTFAnimation(t *testing.T) {
	const half = math.Sqrt2 / 2
	for name, c := range map[string]struct {
		path, interpolation, kind string
		values                    []float32
		want                      mgl32.Vec3 // the square's middle, which starts at (0, 0, 0.5), after 0.5 of 2 seconds
	}{
		"step":   {"translation", "STEP", "VEC3", []float32{1, 0, 0, 9, 0, 0}, mgl32.Vec3{1, 0, 0.5}},
		"linear": {"translation", "LINEAR", "VEC3", []float32{0, 0, 0, 0, 0, 4}, mgl32.Vec3{0, 0, -0.5}},
		// At a quarter, the end counts 5/32 and the first tangent 9/64 of the 2 seconds.
		"spline": {"translation", "CUBICSPLINE", "VEC3", []float32{9, 9, 9, 0, 0, 0, 0, 32, 0, 0, 0, 0, 32, 0, 0, 9, 9, 9}, mgl32.Vec3{5, 9, 0.5}},
		"scale":  {"scale", "LINEAR", "VEC3", []float32{1, 1, 1, 1, 1, 5}, mgl32.Vec3{0, 0, 1}},
		// A right-handed quarter turn about y takes -z to -x.
		"rotation": {"rotation", "STEP", "VEC4", []float32{0, half, 0, half, 0, 0, 0, 1}, mgl32.Vec3{-0.5, 0, 0}},
		"weights":  {"weights", "LINEAR", "SCALAR", []float32{0, 1, 4, 1}, mgl32.Vec3{1, 0, -1.5}},
	} {
		f := gltfSquare()
		zeros := object{"componentType": 5126, "type": "VEC3", "count": 4, "sparse": object{
			"count":   4,
			"indices": object{"bufferView": f.view([]byte{0, 1, 2, 3}), "componentType": 5121},
			"values":  object{"bufferView": f.view(d3d9.Bytes(slices.Repeat([]float32{0, 0, 2}, 4)))},
		}}
		f.primitive()["targets"] = []any{
			object{"POSITION": f.floats("VEC3", slices.Repeat([]float32{1, 0, 0}, 4)...)},
			object{"POSITION": f.add("accessors", zeros)},
		}
		f.animate(c.path, c.interpolation, f.floats("SCALAR", 0, 2), f.floats(c.kind, c.values...))
		model := got(d3dx.LoadModel(sceneDevice(t, caps.Full), f.files(), "m.glb", nil))
		pose := model.Skeleton().NewPose()
		pose.Sample(model.Clips()[0], 0.5)
		if middle := got(model.Bounds(pose)).Center(); !closeTo(middle, c.want) || model.Clips()[0].Duration != 2 {
			t.Errorf("%s: the middle is at %v, want %v", name, middle, c.want)
		}
	}
}

func gltfSkinnedSquare() *gltfFile {
	f := gltfSquare()
	f.attributes()["JOINTS_0"] = f.bytes("VEC4", false, slices.Repeat([]byte{0, 1, 200, 0}, 4)...)
	f.attributes()["WEIGHTS_0"] = f.bytes("VEC4", true, slices.Repeat([]byte{204, 51, 0, 0}, 4)...)
	still, bound := mgl32.Ident4(), mgl32.Translate3D(0, 0, -1)
	f.first("nodes")["skin"] = f.add("skins", object{
		"joints":              []int{f.add("nodes", object{"name": "bone"}), f.add("nodes", object{"name": "bone", "translation": []float32{5, 0, 0}})},
		"inverseBindMatrices": f.floats("MAT4", slices.Concat(still[:], bound[:])...),
	})
	f.first("nodes")["translation"] = []float32{0, 100, 0} // which a skinned mesh ignores
	return f
}

func TestGLTFSkinsTellApartJointsOfOneName(t *testing.T) {
	model := got(d3dx.LoadModel(sceneDevice(t, caps.Full), gltfSkinnedSquare().files(), "m.glb", nil))
	facts, middle := model.Facts(), got(model.Bounds(nil)).Center()
	if facts.Bones != 2 || facts.Skinning != d3dx.SkinningIndexed || !closeTo(middle, mgl32.Vec3{1, 0, 0.7}) {
		t.Errorf("the middle is at %v, and the facts are %+v", middle, facts)
	}
}

func TestAGLTFJointKeepsTheNameThatItSharesWithAMesh(t *testing.T) {
	f := gltfSkinnedSquare()
	f.first("nodes")["name"] = "bone"
	f.first("scenes")["nodes"] = []int{0, 2}
	data := got(d3dx.ReadModel(f.files(), "m.glb", nil))
	if joint := data.Find("bone"); joint.Transform.Translation.X() != 5 || len(data.Find("bone#0").Meshes) != 1 {
		t.Errorf("the frame of that name is %+v", joint)
	}
}

func TestEveryGLTFAnimationCanBeChosenByName(t *testing.T) {
	f := gltfSquare()
	for i, name := range []string{"take", "", "take"} {
		f.animate("scale", "STEP", f.floats("SCALAR", float32(i)), f.floats("VEC3", 1, 1, 1))
		f.json["animations"].([]any)[i].(object)["name"] = name
	}
	model := got(d3dx.LoadModel(sceneDevice(t, caps.Full), f.files(), "m.glb", nil))
	for i, name := range []string{"take", "#1", "take#2"} {
		if clip := got(model.Clip(name)); clip.Duration != float64(i) {
			t.Errorf("%q lasts for %v seconds, want %d", name, clip.Duration, i)
		}
	}
}

func TestGLTFLights(t *testing.T) {
	f := gltfSquare()
	spot := object{"type": "spot", "color": []float32{1, 0, 0}, "intensity": 4, "range": 10, "spot": object{"outerConeAngle": 0.5}}
	f.json["extensions"] = object{"KHR_lights_punctual": object{"lights": []any{spot}}}
	f.json["extensionsRequired"] = []string{"KHR_lights_punctual"}
	lamp := object{"translation": []float32{0, 0, 3}, "extensions": object{"KHR_lights_punctual": object{"light": 0}}}
	f.first("nodes")["children"] = []int{f.add("nodes", lamp)}
	dev := sceneDevice(t, caps.Full)
	model := got(d3dx.LoadModel(dev, f.files(), "m.glb", nil))
	red := d3d9.ColorValue{R: 4, A: 1}
	want := []d3d9.Light{{
		Type: d3d9.LIGHT_SPOT, Diffuse: red, Specular: red, Position: mgl32.Vec3{0, 0, -6}, Direction: mgl32.Vec3{0, 0, 1},
		Range: 20, Falloff: 2, Attenuation2: 0.25, Phi: 1,
	}}
	if lights := got(model.Lights(nil, nil, mgl32.Scale3D(2, 2, 2))); !slices.Equal(lights, want) {
		t.Errorf("got  %+v\nwant %+v", lights, want)
	}
	if seen := colorAt(previewOf(t, dev, model, 0, 0), 0, 0); seen.R <= seen.B+10 {
		t.Errorf("under the red lamp a preview is %v", seen)
	}
}

func TestGLTFContainersGiveTheSameData(t *testing.T) {
	f := gltfSkinnedSquare()
	beside := f.text("Data/the%20buffer.bin")
	files := fstest.MapFS{
		"m.glb": {Data: f.binary()}, "named.GLTF": {Data: f.binary()}, "embedded.gltf": {Data: f.embedded()},
		"beside.gltf": {Data: beside}, "data/the buffer.bin": {Data: f.buffer},
		"edited.gltf":   {Data: []byte("\ufeff" + strings.ReplaceAll(string(beside), "\n", "\r\n"))},
		"decimals.gltf": {Data: bytes.ReplaceAll(beside, []byte(`"count": 4`), []byte(`"count": 4.0`))},
	}
	want := got(d3dx.ReadModel(files, "m.glb", nil))
	for name := range files {
		if strings.HasSuffix(name, ".bin") {
			continue
		}
		if data := got(d3dx.ReadModel(files, name, nil)); !reflect.DeepEqual(data.Frames, want.Frames) {
			t.Errorf("%s differs", name)
		}
	}
}

func TestGLTFStaysInsideItsFileSystem(t *testing.T) {
	f := gltfSquare()
	f.add("images", object{"uri": "../secret.png"})
	f.unlit(object{"baseColorTexture": object{"index": f.add("textures", object{"source": 0})}}, nil)
	all := fstest.MapFS{"secret.bin": {Data: f.buffer}, "secret.png": {Data: pngRow(opaqueRed)}}
	read := func(data []byte) (warnings []string, err error) {
		all["game/m.gltf"] = &fstest.MapFile{Data: data}
		model, err := d3dx.ReadModel(got(fs.Sub(all, "game")), "m.gltf", nil)
		if err != nil {
			return nil, err
		}
		return model.Warnings, nil
	}
	for _, uri := range []string{"../secret.bin", "%2e%2e%2fsecret.bin", `a\..\..\secret.bin`, "/secret.bin", "file:///secret.bin"} {
		if _, err := read(f.text(uri)); err == nil || !strings.Contains(err.Error(), "outside the files") {
			t.Errorf("%s gives %v", uri, err)
		}
	}
	if warnings := got(read(f.embedded())); len(warnings) != 1 || !strings.Contains(warnings[0], "was not found") {
		t.Errorf("a picture outside gives %q", warnings)
	}
}

func TestBadGLTFNamesTheCause(t *testing.T) {
	files := map[string][]byte{
		"line 2, column 2: not valid JSON": []byte("{\n x"),
		"not a glTF file":                  []byte("{}"),
		`version "1.0"`:                    []byte(`{"asset": {"version": "1.0"}, "nodes": {}}`),
		"the file ends after 40 of":        gltfSquare().binary()[:40],
		"more values than the limit":       bytes.Repeat([]byte("0,"), 1<<22),
	}
	for want, spoil := range map[string]func(*gltfFile){
		`not supported: "KHR_draco_mesh_compression"`: func(f *gltfFile) { f.json["extensionsRequired"] = []string{"KHR_draco_mesh_compression"} },
		`"Nodes.Mesh" cannot be -1`:                   func(f *gltfFile) { f.first("nodes")["mesh"] = -1 },
		"there is no mesh 1":                          func(f *gltfFile) { f.first("nodes")["mesh"] = 1 },
		"make a cycle":                                func(f *gltfFile) { f.first("nodes")["children"] = []int{0} },
		"more than one parent":                        func(f *gltfFile) { f.add("nodes", object{"children": []int{0, 0}}) },
		"its scale has 2 numbers":                     func(f *gltfFile) { f.first("nodes")["scale"] = []int{1, 1} },
		"index 4 is past the 4 vertices":              func(f *gltfFile) { f.primitive()["indices"] = f.bytes("SCALAR", false, 0, 1, 4) },
		"7 is not a mode":                             func(f *gltfFile) { f.primitive()["mode"] = 7 },
		"NORMAL has 1 elements for 4":                 func(f *gltfFile) { f.attributes()["NORMAL"] = f.floats("VEC3", 0, 0, 1) },
		"need 25769803764 bytes":                      func(f *gltfFile) { f.first("accessors")["count"] = math.MaxInt32 },
		"a stride of 4":                               func(f *gltfFile) { f.first("bufferViews")["byteStride"] = 4 },
		"runs past":                                   func(f *gltfFile) { f.first("bufferViews")["byteLength"] = 1000 },
		"out of order": func(f *gltfFile) {
			f.animate("scale", "STEP", f.floats("SCALAR", 1, 0), f.floats("VEC3", 1, 1, 1, 1, 1, 1))
		},
		"more numbers than the limit": func(f *gltfFile) {
			f.attributes()["POSITION"] = f.add("accessors", object{"componentType": 5126, "type": "VEC3", "count": 1e9})
		},
	} {
		f := gltfSquare()
		spoil(f)
		files[want] = f.binary()
	}
	for want, data := range files {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := d3dx.ReadModel(fstest.MapFS{"bad.gltf": {Data: data}}, "bad.gltf", nil)
		runtime.ReadMemStats(&after)
		if err == nil || !strings.HasPrefix(err.Error(), "bad.gltf: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
		if used := after.TotalAlloc - before.TotalAlloc; used > uint64(1<<20+3*len(data)) {
			t.Errorf("%s: %d bytes allocated", want, used)
		}
	}
}

// readsAndDraws checks that whatever reads is valid data, and can be posed and drawn.
func readsAndDraws(t *testing.T, dev *d3d9.Device, files fstest.MapFS, name string) bool {
	data, err := d3dx.ReadModel(files, name, nil)
	if err != nil {
		return false
	}
	model := got(d3dx.CreateModel(dev, data, nil))
	defer model.Release()
	if err := got(d3dx.NewPreview(model, got(model.Clip("")))).Draw(0.4); err != nil {
		t.Fatalf("%v in:\n%s", err, files[name].Data)
	}
	return true
}

func fuzzFormat(f *testing.F, name, sideName string) {
	dev := sceneDevice(f, caps.Full)
	picture := pngRow(opaqueRed)
	f.Fuzz(func(t *testing.T, data, side []byte) {
		readsAndDraws(t, dev, fstest.MapFS{name: {Data: data}, sideName: {Data: side}, "t.png": {Data: picture}}, name)
	})
}

// gltfWithEverything uses every part of a file that is read.
func gltfWithEverything() *gltfFile {
	f := gltfSkinnedSquare()
	sparse := object{"count": 1, "indices": object{"bufferView": 2, "componentType": 5121}, "values": object{"bufferView": 0}}
	f.primitive()["targets"] = []any{object{"POSITION": f.add("accessors", object{"componentType": 5126, "type": "VEC3", "count": 4, "sparse": sparse})}}
	f.primitive()["mode"] = 4
	f.attributes()["COLOR_0"] = 0
	f.attributes()["NORMAL"] = 0
	f.attributes()["TANGENT"] = f.attributes()["WEIGHTS_0"]
	f.animate("weights", "CUBICSPLINE", f.floats("SCALAR", 1), f.floats("SCALAR", 0, 1, 0))
	texture := object{
		"index": f.texture(pngRow(opaqueRed), object{"wrapS": 33071, "magFilter": 9728}), "texCoord": 0, "strength": 1,
		"extensions": object{"KHR_texture_transform": object{"rotation": 1}},
	}
	f.primitive()["material"] = f.add("materials", object{
		"alphaMode": "BLEND", "alphaCutoff": 0.5, "doubleSided": true, "occlusionTexture": texture, "emissiveFactor": []int{1, 0, 0},
		"pbrMetallicRoughness": object{"baseColorTexture": texture, "roughnessFactor": 0.5, "metallicFactor": 0.5},
	})
	spot := object{"type": "spot", "intensity": 2, "range": 5, "spot": object{"innerConeAngle": 0.1, "outerConeAngle": 0.5}}
	f.json["extensions"] = object{"KHR_lights_punctual": object{"lights": []any{spot}}}
	f.first("nodes")["children"] = []int{f.add("nodes", object{"scale": []int{1, 1, 1}, "extensions": object{"KHR_lights_punctual": object{"light": 0}}})}
	return f
}

func TestAnyOneWrongValueInAGLTFIsRefusedOrDrawn(t *testing.T) {
	f := gltfWithEverything()
	text := bytes.Join(bytes.Fields(f.text("m.bin")), nil)
	dev := got(d3d9.CreateDevice(ref.Renderer(), d3d9.Config{Width: 4, Height: 4, Strict: true}))
	defer dev.Close()
	drawn := 0
	number, innermost, word := `[\d.]+`, `\{[^{}]*\}|\[[^][]*\]`, `"\w+"`
	for _, part := range []string{number, innermost, word} {
		for _, at := range regexp.MustCompile(part).FindAllIndex(text, -1) {
			for _, wrong := range []string{"0", "1", "2", "3", "5", "-1", "5122", "1e9", "3e38", "null", "{}", "[]", `"x"`} {
				spoilt := slices.Concat(text[:at[0]], []byte(wrong), text[at[1]:])
				if readsAndDraws(t, dev, fstest.MapFS{"m.gltf": {Data: spoilt}, "m.bin": {Data: f.buffer}}, "m.gltf") {
					drawn++
				}
			}
		}
	}
	if drawn < 100 {
		t.Errorf("only %d were drawn", drawn)
	}
}

func FuzzGLTF(f *testing.F) {
	seed := gltfWithEverything()
	f.Add(bytes.Join(bytes.Fields(seed.text("m.bin")), nil), seed.buffer)
	f.Add(seed.binary(), []byte{})
	f.Add(gltfSquare().embedded(), []byte{})
	fuzzFormat(f, "m.gltf", "m.bin")
}

// gltfStrips has some nodes, each with a primitive of its own in one shared accessor, and a channel that moves it.
func gltfStrips(nodes int) fstest.MapFS {
	const quads = 100
	f := gltfSquare()
	var positions []float32
	for i := range nodes * (quads + 1) {
		positions = append(positions, float32(i), 0, 0, float32(i), 1, 0)
	}
	attributes := object{"POSITION": f.floats("VEC3", positions...), "NORMAL": f.floats("VEC3", positions...)}
	var channels []any
	for node := range nodes {
		var order []uint32
		for i := range 2 * (quads + 1) {
			order = append(order, uint32(2*(quads+1)*node+i))
		}
		indices := f.add("accessors", object{"bufferView": f.view(d3d9.Bytes(order)), "componentType": 5125, "type": "SCALAR", "count": len(order)})
		mesh := f.add("meshes", object{"primitives": []any{object{"attributes": attributes, "indices": indices, "mode": 5}}})
		channels = append(channels, object{"sampler": 0, "target": object{"node": f.add("nodes", object{"name": "strip", "mesh": mesh}), "path": "scale"}})
	}
	f.add("animations", object{"channels": channels, "samplers": []any{object{"input": f.floats("SCALAR", 0), "output": f.floats("VEC3", 1, 1, 1)}}})
	delete(f.json, "scenes")
	return f.files()
}

// growingModels make a file of 20,000 triangles for each unit of scale.
var growingModels = map[string]func(scale int) fstest.MapFS{
	"m.glb": func(scale int) fstest.MapFS { return gltfStrips(100 * scale) },
	"m.obj": func(scale int) fstest.MapFS { return objStrips(100 * scale) },
}

func TestMemoryGrowsWithTheFile(t *testing.T) {
	for name, makeFiles := range growingModels {
		var used [2]uint64
		for i, scale := range []int{1, 10} {
			files := makeFiles(scale)
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			got(d3dx.ReadModel(files, name, nil))
			runtime.ReadMemStats(&after)
			used[i] = after.TotalAlloc - before.TotalAlloc
		}
		if used[1] > 13*used[0] {
			t.Errorf("%s: %d bytes, and %d for ten times the size", name, used[0], used[1])
		}
	}
}

func BenchmarkLoadFormats(b *testing.B) {
	for _, name := range []string{"m.glb", "m.obj"} {
		for _, scale := range []int{1, 10} {
			b.Run(fmt.Sprintf("%s/%dx", name, scale), func(b *testing.B) {
				dev, files := sceneDevice(b, caps.Full), growingModels[name](scale)
				b.SetBytes(int64(len(files[name].Data)))
				b.ReportAllocs()
				for b.Loop() {
					got(d3dx.LoadModel(dev, files, name, nil)).Release()
				}
			})
		}
	}
}
