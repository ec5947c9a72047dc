package main

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx/modeldata"
	"github.com/cascade9/cascade9/skin"
)

// The anemone has more bones than a shader's palette holds, so that its mesh must be split.
const (
	arms         = 9
	bonesPerArm  = 6 // each one unit long
	ringsPerBone = 4
	sides        = 10
	period       = 4 // seconds
)

// anemone builds a model as plain data, as a file would give it.
func anemone() *modeldata.Model {
	mesh := &modeldata.Mesh{Materials: []*modeldata.Material{
		modeldata.NewMaterial(d3d9.ColorValue{R: 1, G: 0.45, B: 0.4, A: 1}),
		modeldata.NewMaterial(d3d9.ColorValue{R: 1, G: 0.92, B: 0.75, A: 1}),
	}}
	root := &modeldata.Frame{Name: "anemone", Meshes: []*modeldata.Mesh{mesh}}
	sway := &skin.Clip{Name: "sway", Duration: period}
	for arm := range arms {
		lean := mgl32.HomogRotate3DY(2 * math.Pi * float32(arm) / arms).Mul4(mgl32.HomogRotate3DZ(0.3 + 0.25*float32(arm%3)))
		parent, local, combined := root, lean, mgl32.Ident4()
		for joint := range bonesPerArm {
			f := &modeldata.Frame{Name: fmt.Sprintf("arm%d_%d", arm, joint), Transform: skin.Decompose(local)}
			parent.Children = append(parent.Children, f)
			combined = combined.Mul4(local)
			mesh.Bones = append(mesh.Bones, modeldata.Bone{Name: f.Name, Offset: combined.Inv()})
			if joint > 0 {
				// The root is bone 0 of the skeleton, and the others follow as they are made.
				sway.Tracks = append(sway.Tracks, wave(len(mesh.Bones), float64(2*arm)-0.9*float64(joint)))
			}
			parent, local = f, mgl32.Translate3D(0, 1, 0)
		}
		addArm(mesh, lean, mesh.Bones[arm*bonesPerArm:])
	}
	return &modeldata.Model{Frames: []*modeldata.Frame{root}, Clips: []*skin.Clip{sway}}
}

// wave bends a bone to and fro.
func wave(bone int, phase float64) skin.Track {
	const keys = 16
	track := skin.Track{Bone: bone}
	for key := range keys + 1 {
		angle := 0.4 * math.Sin(2*math.Pi*float64(key)/keys+phase)
		track.Rotation = append(track.Rotation, skin.Key[mgl32.Quat]{
			Time: period * float32(key) / keys, Value: mgl32.QuatRotate(float32(angle), mgl32.Vec3{0.6, 0, 0.8}),
		})
	}
	return track
}

// addArm adds a striped tube that narrows to a point.
func addArm(mesh *modeldata.Mesh, place mgl32.Mat4, bones []modeldata.Bone) {
	const rings = bonesPerArm * ringsPerBone
	for ring := range rings + 1 {
		height := float32(ring) / ringsPerBone
		radius := 0.5 * float32(math.Sqrt(1-float64(ring)/rings))
		first := uint32(len(mesh.Positions))
		for side := range uint32(sides) {
			out := mgl32.Rotate3DY(2 * math.Pi * float32(side) / sides).Col(0)
			position := out.Mul(radius).Add(mgl32.Vec3{0, height, 0})
			mesh.Positions = append(mesh.Positions, mgl32.TransformCoordinate(position, place))
			mesh.Normals = append(mesh.Normals, mgl32.TransformNormal(out, place))
			weigh(bones, first+side, height)
			if ring > 0 {
				here, next := first+side, first+(side+1)%sides
				mesh.Indices = append(mesh.Indices, here, here-sides, next, next, here-sides, next-sides)
				mesh.Attributes = append(mesh.Attributes, ring/3%2, ring/3%2)
			}
		}
	}
}

// weigh shares a vertex between the bones whose middles are near it, which are three at most.
func weigh(bones []modeldata.Bone, vertex uint32, height float32) {
	const reach = 1.3
	for i := range bones {
		weight := reach - mgl32.Abs(height-float32(i)-0.5)
		if weight > 0 {
			bones[i].Vertices = append(bones[i].Vertices, vertex)
			bones[i].Weights = append(bones[i].Weights, weight)
		}
	}
}
