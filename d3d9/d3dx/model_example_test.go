package d3dx_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
	"github.com/cascade9/cascade9/d3d9/ref"
	"github.com/cascade9/cascade9/skin"
	"github.com/go-gl/mathgl/mgl32"
)

// flagFiles stands for os.DirFS("assets") or an embed.FS.
var flagFiles = fstest.MapFS{"flag.x": {Data: []byte(`xof 0303txt 0032
Frame pole { Mesh {
	3; 0;0;0;, 0;1;0;, 1;1;0;;
	1; 3;0,1,2;;
	MeshMaterialList { 1; 1; 0;; Material { 1;1;1;1;; 0; 0;0;0;; 0;0;0;; TextureFilename { "C:\art\FLAG.BMP"; } } }
} }
AnimationSet hoist { Animation { {pole} AnimationKey { 2; 2; 0;3;0,0,0;;, 4800;3;0,2,0;;; } } }`)}}

func ExampleLoadModel() {
	dev, err := d3d9.CreateDevice(ref.Renderer(), d3d9.Config{Width: 64, Height: 64})
	if err != nil {
		log.Fatal(err)
	}
	defer dev.Close()

	model, err := d3dx.LoadModel(dev, flagFiles, "flag.x", nil)
	if err != nil {
		log.Fatal(err)
	}
	defer model.Release()
	fmt.Println(model.Warnings())

	player := skin.NewPlayer(model.Skeleton()) // one for each figure
	player.Play(model.Clips()[0], skin.Repeat, 0)

	// Each frame:
	pose := player.Advance(0.25)
	dev.SetTransform(d3d9.TS_WORLD, mgl32.Translate3D(0, -1, 0))
	if err := model.Draw(pose, nil); err != nil {
		log.Fatal(err)
	}

	fmt.Println(model.Bounds(pose))
	// Output:
	// [flag.x: texture "C:\art\FLAG.BMP" was not found]
	// {[0 0.5 0] [1 1.5 0]} <nil>
}

func ExampleMesh_Simplify() {
	dev, err := d3d9.CreateDevice(ref.Renderer(), d3d9.Config{Width: 64, Height: 64})
	if err != nil {
		log.Fatal(err)
	}
	defer dev.Close()

	near, err := d3dx.CreateTorus(dev, 1, 3, 24, 48)
	if err != nil {
		log.Fatal(err)
	}
	far, err := near.Simplify(300) // another index buffer over the same vertices
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(near.NumFaces(), far.NumFaces(), far.DrawSubset(0))
	// Output: 2304 300 <nil>
}

func Example_vertexBlending() {
	dev, err := d3d9.CreateDevice(ref.Renderer(), d3d9.Config{Width: 64, Height: 64})
	if err != nil {
		log.Fatal(err)
	}
	defer dev.Close()
	dev.SetRenderStateBool(d3d9.RS_LIGHTING, false)

	// The tip is half on matrix 200, and the base all on matrix 0.
	vertices := []skin.Vertex{
		{Position: mgl32.Vec3{0, 0, 0}, Weights: [3]float32{0.5}, Indices: skin.Pack(200, 0, 0, 0)},
		{Position: mgl32.Vec3{1, -1, 0}},
		{Position: mgl32.Vec3{-1, -1, 0}},
	}
	const fvf = d3d9.FVF_XYZB4 | d3d9.FVF_LASTBETA_UBYTE4 | d3d9.FVF_NORMAL
	dev.SetFVF(fvf)
	dev.SetRenderState(d3d9.RS_VERTEXBLEND, d3d9.VBF_1WEIGHTS)
	dev.SetRenderStateBool(d3d9.RS_INDEXEDVERTEXBLENDENABLE, true)
	dev.SetTransform(d3d9.TS_WORLDMATRIX(200), mgl32.Translate3D(0, 1, 0))
	dev.DrawPrimitiveUP(d3d9.PT_TRIANGLELIST, 1, d3d9.Bytes(vertices), fvf.Size())

	picture, err := dev.Image()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(picture.At(32, 14), picture.At(32, 18)) // either side of y = 0.5
	// Output: {0 0 0 0} {255 255 255 255}
}
