package modeldata_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
	"github.com/cascade9/cascade9/d3d9/d3dx/modeldata"
	"github.com/cascade9/cascade9/d3d9/ref"
	"github.com/cascade9/cascade9/skin"
	"github.com/go-gl/mathgl/mgl32"
)

// files stands for os.DirFS("assets") or an embed.FS.
var files = fstest.MapFS{"house.obj": {Data: []byte("o wall\nv -1 0 0\nv 1 0 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4\n")}}

func Example() {
	dev, err := d3d9.CreateDevice(ref.Renderer(), d3d9.Config{Width: 64, Height: 64})
	if err != nil {
		log.Fatal(err)
	}
	defer dev.Close()

	data, err := d3dx.ReadModel(files, "house.obj", nil)
	if err != nil {
		log.Fatal(err)
	}
	gable := &modeldata.Mesh{
		Positions: []mgl32.Vec3{{-1, 0, 0}, {0, 1, 0}, {1, 0, 0}},
		Indices:   []uint32{0, 1, 2},
		Materials: []*modeldata.Material{modeldata.NewMaterial(d3d9.ColorValue{R: 0.8, A: 1})},
	}
	wall := data.Find("wall")
	wall.Children = append(wall.Children, &modeldata.Frame{
		Name:      "roof",
		Transform: skin.Decompose(mgl32.Translate3D(0, 1, 0)),
		Meshes:    []*modeldata.Mesh{gable},
	})
	model, err := d3dx.CreateModel(dev, data, nil)
	if err != nil {
		log.Fatal(err)
	}
	defer model.Release()

	roof, _ := model.Skeleton().Find("roof")
	indoors := &d3dx.DrawOptions{Frames: func(frame int) bool { return frame != roof }}
	if err := model.Draw(nil, indoors); err != nil {
		log.Fatal(err)
	}

	ray := d3dx.Ray{Origin: mgl32.Vec3{0, 1.5, -4}, Direction: mgl32.Vec3{0, 0, 1}}
	hit, ok, err := model.Intersect(ray, nil, nil)
	if err != nil {
		log.Fatal(err)
	}
	if ok {
		fmt.Println("the", model.Skeleton().Bones()[hit.Frame].Name, "is hit at", ray.At(hit.Distance))
	}
	// Output: the roof is hit at [0 1.5 0]
}
