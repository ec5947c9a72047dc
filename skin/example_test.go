package skin_test

import (
	"fmt"
	"log"
	"math"

	"github.com/cascade9/cascade9/skin"
	"github.com/go-gl/mathgl/mgl32"
)

func ExamplePalette_Blend() {
	palette := skin.NewPalette()
	palette.Set(200, mgl32.Translate3D(0, 8, 0))

	// One stored weight: a quarter of matrix 200, and the implied rest of matrix 0.
	vertices := []skin.Vertex{{Position: mgl32.Vec3{1, 0, 0}, Weights: [3]float32{0.25}, Indices: skin.Pack(200, 0, 0, 0)}}
	points := make([]skin.Point, len(vertices))
	if err := palette.Blend(points, vertices, 1); err != nil {
		log.Fatal(err)
	}
	fmt.Println(points[0].Position)
	// Output: [1 2 0]
}

func ExamplePlayer() {
	skeleton, err := skin.NewSkeleton([]skin.Bone{
		{Name: "shoulder", Parent: skin.NoParent, Rest: skin.Identity()},
		{Name: "hand", Parent: 0, Rest: skin.Decompose(mgl32.Translate3D(2, 0, 0))},
	})
	if err != nil {
		log.Fatal(err)
	}
	raise := &skin.Clip{Duration: 1, Tracks: []skin.Track{{Bone: 0, Rotation: []skin.Key[mgl32.Quat]{
		{Time: 0, Value: mgl32.QuatIdent()},
		{Time: 1, Value: mgl32.QuatRotate(math.Pi/3, mgl32.Vec3{0, 0, 1})},
	}}}}

	player := skin.NewPlayer(skeleton)
	player.Play(raise, skin.Once, 0.2) // fade in over 0.2 s
	var matrices []mgl32.Mat4
	for !player.Finished() {
		matrices = player.Advance(0.5).Matrices(matrices, mgl32.Ident4())
		fmt.Printf("hand at %.2f\n", matrices[1].Col(3).Vec3())
	}
	// Output:
	// hand at [1.73 1.00 0.00]
	// hand at [1.00 1.73 0.00]
}

func ExampleSplit() {
	points := make([]skin.Point, 4)
	influences := make([]skin.Influences, len(points))
	for v := range influences {
		influences[v] = skin.Reduce([]skin.Influence{{Bone: 300 + v, Weight: 3}, {Bone: 301 + v, Weight: 1}})
	}
	triangles := []uint32{0, 1, 2, 2, 1, 3}

	parts, err := skin.Split(points, influences, triangles, skin.Limits{Palette: 4})
	if err != nil {
		log.Fatal(err)
	}
	for _, part := range parts {
		fmt.Println("bones", part.Bones, "blend vertices", part.Sources)
	}
	// Output:
	// bones [300 301 302 303] blend vertices [0 1 2]
	// bones [301 302 303 304] blend vertices [2 1 3]
}

func ExamplePose_Matrix() {
	skeleton, err := skin.NewSkeleton([]skin.Bone{
		{Name: "shoulder", Parent: skin.NoParent, Rest: skin.Decompose(mgl32.Translate3D(0, 1.5, 0))},
		{Name: "hand", Parent: 0, Rest: skin.Decompose(mgl32.Translate3D(2, 0, 0))},
	})
	if err != nil {
		log.Fatal(err)
	}
	pose, world := skeleton.NewPose(), mgl32.Translate3D(10, 0, 0)

	hand, ok := skeleton.Find("hand")
	if !ok {
		log.Fatal("the figure has no hand")
	}
	grip := mgl32.Translate3D(0, 0, 0.1) // where the sword lies in the hand
	sword := pose.Matrix(hand, world).Mul4(grip)
	fmt.Println(sword.Col(3).Vec3())
	// Output: [12 1.5 0.1]
}

func ExampleLayer() {
	skeleton, err := skin.NewSkeleton([]skin.Bone{{Name: "hips", Parent: skin.NoParent, Rest: skin.Identity()}})
	if err != nil {
		log.Fatal(err)
	}
	walk := &skin.Clip{Duration: 1, Events: []skin.Event{{Time: 0.25, Name: "left"}, {Time: 0.75, Name: "right"}}}
	wave := &skin.Clip{Duration: 2}

	player := skin.NewPlayer(skeleton)
	player.Play(walk, skin.Repeat, 0)
	player.Layer(0).KeySpeed(2, skin.Transition{Duration: 0.5}) // hurry up over half a second

	arm := player.AddLayer()
	arm.Priority = skin.High
	arm.Play(wave, skin.Once, 0.2)

	player.Advance(1)
	for _, event := range player.Events() {
		fmt.Println(event.Name, "foot")
	}
	fmt.Println(player.Time(), arm.Time())
	// Output:
	// left foot
	// right foot
	// left foot
	// right foot
	// 0.75 1
}
