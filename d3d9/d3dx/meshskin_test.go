package d3dx_test

import (
	"errors"
	"slices"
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

func readWorm(spread int) *modeldata.Model {
	worm := xfiletest.Worm{Bones: 8, RingsPerBone: 2, Sides: 8, Spread: spread}
	return got(d3dx.ReadModel(fstest.MapFS{"m.x": xFile(worm.Body())}, "m.x", nil))
}

func TestSkinningByHandDrawsAsAModelDoes(t *testing.T) {
	data := readWorm(3)
	dev := sceneDevice(t, caps.Full)
	model := got(d3dx.CreateModel(dev, data, nil))
	pose := model.Skeleton().NewPose()
	pose.Sample(data.Clips[0], 0.9)
	succeed(t,
		dev.LightEnable(0, true),
		dev.SetRenderStateBool(d3d9.RS_NORMALIZENORMALS, true),
		dev.SetTransform(d3d9.TS_PROJECTION, d3dx.OrthoOffCenterLH(-7, 1, -1, 7, -1, 1)),
	)
	want := pictureOf(t, dev, model, pose, nil)

	container := got(d3dx.CreateMeshContainer(dev, data.Find("body").Meshes[0]))
	info := container.SkinInfo
	var matrices []mgl32.Mat4
	for _, bone := range info.Bones() {
		frame, _ := model.Skeleton().Find(bone.Name)
		matrices = append(matrices, d3dx.Multiply(bone.Offset, pose.Matrices(nil, mgl32.Ident4())[frame]))
	}
	if info.MaxVertexInfluences() != 3 || got(info.MaxFaceInfluences(container.Mesh)) != 4 {
		t.Errorf("%d bones on a vertex", info.MaxVertexInfluences())
	}
	drawBlended := func(blended *d3dx.BlendedMesh, indexed bool) {
		for subset, combination := range blended.Combinations {
			weights := len(combination.BoneIDs) - 1
			if indexed {
				weights = blended.MaxInfluences - 1
			}
			for entry, bone := range combination.BoneIDs {
				succeed(t, dev.SetTransform(d3d9.TS_WORLDMATRIX(entry), matrices[bone]))
			}
			succeed(t,
				dev.SetRenderState(d3d9.RS_VERTEXBLEND, d3d9.VertexBlendFlags(weights)),
				dev.SetRenderStateBool(d3d9.RS_INDEXEDVERTEXBLENDENABLE, indexed),
				dev.SetMaterial(container.Materials[combination.AttribID].Material),
				blended.Mesh.DrawSubset(subset),
			)
		}
	}
	for method, draw := range map[string]func(){
		"unindexed": func() { drawBlended(got(info.ConvertToBlendedMesh(container.Mesh)), false) },
		"indexed":   func() { drawBlended(got(info.ConvertToIndexedBlendedMesh(container.Mesh, 5)), true) },
		"software": func() {
			posed := got(container.Mesh.CloneMeshFVF(container.Mesh.FVF()))
			succeed(t,
				info.UpdateSkinnedMesh(matrices, container.Mesh, posed),
				dev.SetRenderState(d3d9.RS_VERTEXBLEND, d3d9.VBF_DISABLE),
				dev.SetTransform(d3d9.TS_WORLD, mgl32.Ident4()),
			)
			for _, r := range posed.AttributeTable() {
				succeed(t, dev.SetMaterial(container.Materials[r.AttribID].Material), posed.DrawSubset(r.AttribID))
			}
		},
	} {
		succeed(t, dev.Clear(nil, d3d9.CLEAR_TARGET|d3d9.CLEAR_ZBUFFER, 0, 1, 0))
		draw()
		if n := differing(got(dev.Image()), want, 2); n > 2 || covered(want) < 100 {
			t.Errorf("%s: %d of %d pixels differ", method, n, covered(want))
		}
	}
}

func TestTrianglesWithTooManyBones(t *testing.T) {
	container := got(d3dx.CreateMeshContainer(sceneDevice(t, caps.Full), readWorm(4).Find("body").Meshes[0]))
	if _, err := container.SkinInfo.ConvertToIndexedBlendedMesh(container.Mesh, 4); !errors.Is(err, skin.ErrDoesNotFit) {
		t.Errorf("five bones in a palette of four give %v", err)
	}
	blended := got(container.SkinInfo.ConvertToBlendedMesh(container.Mesh))
	tooMany := func(c d3dx.BoneCombination) bool { return len(c.BoneIDs) > 4 }
	if blended.Mesh.NumFaces() != container.Mesh.NumFaces() || slices.ContainsFunc(blended.Combinations, tooMany) {
		t.Errorf("%d faces in %+v", blended.Mesh.NumFaces(), blended.Combinations)
	}
}

func TestVerticesWithoutBonesGetANamelessOne(t *testing.T) {
	info := got(d3dx.CreateSkinInfo(3, []modeldata.Bone{{Name: "arm", Vertices: []uint32{1}, Weights: []float32{1}}}))
	if last := info.Bones()[1]; last.Name != "" || !slices.Equal(last.Vertices, []uint32{0, 2}) {
		t.Errorf("the last bone is %+v", last)
	}
}

func TestCloningAndChangingVertices(t *testing.T) {
	dev := sceneDevice(t, caps.Full)
	positions := []mgl32.Vec3{{0, 0, 0}, {0, 1, 0}, {1, 0, 0}}
	bare := got(d3dx.CreateMesh(dev, d3dx.MeshData{FVF: d3d9.FVF_XYZ, Vertices: d3d9.Bytes(positions), Indices: []uint32{0, 1, 2}}))
	if err := bare.ComputeNormals(); !errors.Is(err, d3d9.ErrInvalidCall) {
		t.Errorf("normals without room for them give %v", err)
	}
	mesh := got(bare.CloneMeshFVF(d3d9.FVF_XYZ | d3d9.FVF_NORMAL | d3d9.FVF_DIFFUSE))
	succeed(t, mesh.ComputeNormals())
	type vertex struct {
		position, normal mgl32.Vec3
		color            d3d9.Color
	}
	vertices := got(mesh.LockVertexBuffer())
	if want := d3d9.Bytes([]vertex{{positions[2], mgl32.Vec3{0, 0, -1}, 0xffffffff}}); !slices.Equal(vertices[2*len(want):], want) {
		t.Errorf("the vertices are %v", vertices)
	}
	for i, position := range positions {
		copy(vertices[i*mesh.FVF().Size():], d3d9.Bytes([]vertex{{position: position, color: 0xffff0000}}))
	}
	succeed(t, mesh.UnlockVertexBuffer(), dev.SetRenderStateBool(d3d9.RS_LIGHTING, false), mesh.Draw())
	if seen := colorAt(got(dev.Image()), 0.2, 0.2); seen != opaqueRed {
		t.Errorf("the changed vertices draw %v", seen)
	}
	elements := mesh.FVF().Elements()
	elements[2].UsageIndex = 1 // the colour becomes the specular one
	succeed(t, mesh.UpdateSemantics(elements), mesh.Draw())
	if seen := colorAt(got(dev.Image()), 0.2, 0.2); seen != opaqueWhite || mesh.UpdateSemantics(elements[:1]) == nil {
		t.Errorf("with no diffuse colour they draw %v", seen)
	}
}
