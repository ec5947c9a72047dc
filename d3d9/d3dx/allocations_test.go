// The race detector makes sync.Pool drop its items, so allocations are counted without it.

//go:build !race

package d3dx_test

import (
	"testing"

	"github.com/cascade9/cascade9/caps"
	"github.com/cascade9/cascade9/d3d9/d3dx"
	"github.com/cascade9/cascade9/internal/xfile/xfiletest"
	"github.com/cascade9/cascade9/skin"
	"github.com/go-gl/mathgl/mgl32"
)

func TestAnimatingAndDrawingAllocateNothing(t *testing.T) {
	dev := sceneDevice(t, caps.Full)
	dropDraws(dev)
	for _, way := range []d3dx.Skinning{d3dx.SkinningIndexed, d3dx.SkinningUnindexed, d3dx.SkinningCPU} {
		model := loadBody(dev, xfiletest.Worm{Bones: 9, RingsPerBone: 1, Sides: 4, Spread: 2}.Body(), &d3dx.ModelOptions{Skinning: way})
		player := skin.NewPlayer(model.Skeleton())
		player.Play(model.Clips()[0], skin.Repeat, 100)
		if n := testing.AllocsPerRun(50, func() {
			pose := player.Advance(0.01)
			got(model.Bounds(pose))
			succeed(t, model.Draw(pose, nil))
		}); n != 0 {
			t.Errorf("%v: %v allocations a frame", way, n)
		}
	}
}

func TestEveryPartOfAMaterialDrawsWithoutAllocating(t *testing.T) {
	dev := sceneDevice(t, caps.Full)
	dropDraws(dev)
	f := gltfSkinnedSquare()
	f.primitive()["targets"] = []any{object{"POSITION": 0}}
	f.animate("weights", "LINEAR", f.floats("SCALAR", 0, 1), f.floats("SCALAR", 0, 1))
	texture := object{"index": f.texture(pngRow(opaqueRed), nil), "extensions": object{"KHR_texture_transform": object{"rotation": 1}}}
	f.primitive()["material"] = f.add("materials", object{
		"alphaMode": "BLEND", "doubleSided": true, "occlusionTexture": texture, "pbrMetallicRoughness": object{"baseColorTexture": texture},
	})
	model := got(d3dx.LoadModel(dev, f.files(), "m.glb", nil))
	player := skin.NewPlayer(model.Skeleton())
	player.Play(model.Clips()[0], skin.Repeat, 0)
	var triangles [][3]mgl32.Vec3
	if n := testing.AllocsPerRun(50, func() {
		pose := player.Advance(0.01)
		triangles = got(model.Triangles(triangles, pose, nil))
		_, _, err := model.Intersect(d3dx.Ray{Direction: mgl32.Vec3{0, 0, 1}}, pose, nil)
		succeed(t, err, model.Draw(pose, &d3dx.DrawOptions{Level: 1}))
	}); n != 0 {
		t.Errorf("%v allocations a frame", n)
	}
}
