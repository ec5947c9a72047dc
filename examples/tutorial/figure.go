package main

import (
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
	"github.com/cascade9/cascade9/d3d9/d3dx/modeldata"
	"github.com/cascade9/cascade9/skin"
	"github.com/go-gl/mathgl/mgl32"
)

var (
	feet     = joint{"feet", mgl32.Vec3{0, 0, 0}}
	waist    = joint{"waist", mgl32.Vec3{0, 0.1, 0}}
	leftArm  = joint{"leftArm", mgl32.Vec3{0.3, 1.35, 0}}
	rightArm = joint{"rightArm", mgl32.Vec3{-0.3, 1.35, 0}}

	orange = d3d9.ColorValue{R: 1, G: 0.45, B: 0.1, A: 1}
	black  = d3d9.ColorValue{A: 1}

	limbs = []limb{
		{mgl32.Vec3{0, 0.85, 0}, mgl32.Vec3{0.5, 0.9, 0.4}, orange, feet, waist, 1.6},           // the body
		{mgl32.Vec3{0, 2.05, 0}, mgl32.Vec3{0.4, 0.4, 0.4}, orange, feet, waist, 1.6},           // the head
		{mgl32.Vec3{0.15, 2.15, -0.33}, mgl32.Vec3{0.06, 0.09, 0.06}, black, feet, waist, 1.6},  // an eye
		{mgl32.Vec3{-0.15, 2.15, -0.33}, mgl32.Vec3{0.06, 0.09, 0.06}, black, feet, waist, 1.6}, // an eye
		{mgl32.Vec3{0.8, 1.35, 0}, mgl32.Vec3{0.65, 0.14, 0.14}, orange, waist, leftArm, 1.2},
		{mgl32.Vec3{-0.8, 1.35, 0}, mgl32.Vec3{0.65, 0.14, 0.14}, orange, waist, rightArm, 1.2},
	}
)

// darkAtTheFeet is the light on the figure, whose v runs from its feet to the top of its head.
func darkAtTheFeet(u, v float64) float64 { return min(0.2+1.6*v, 1) }

type figure struct {
	model  *d3dx.Model
	player *skin.Player
}

func newFigure(dev *d3d9.Device) *figure {
	root := frameOf(feet, feet, frameOf(waist, feet, frameOf(leftArm, waist), frameOf(rightArm, waist)))
	for _, l := range limbs {
		root.Meshes = append(root.Meshes, l.mesh())
	}
	model, err := d3dx.CreateModel(dev, &modeldata.Model{Frames: []*modeldata.Frame{root}}, nil)
	check(err)

	skeleton := model.Skeleton()
	dance := &skin.Clip{Duration: 1, Tracks: []skin.Track{
		swing(skeleton, waist, -0.25, 0.25),
		swing(skeleton, leftArm, 1.2, -0.4),
		swing(skeleton, rightArm, 0.4, -1.2),
	}}
	player := skin.NewPlayer(skeleton)
	player.Play(dance, skin.PingPong, 0)
	return &figure{model, player}
}

// frameOf places a joint in its parent.
func frameOf(j, parent joint, children ...*modeldata.Frame) *modeldata.Frame {
	place := skin.Identity()
	place.Translation = j.place.Sub(parent.place)
	return &modeldata.Frame{Name: j.name, Transform: place, Children: children}
}

// swing turns a joint from one angle to another in a second. The angles are in radians.
func swing(skeleton *skin.Skeleton, j joint, from, to float32) skin.Track {
	bone, _ := skeleton.Find(j.name)
	axis := mgl32.Vec3{0, 0, 1}
	return skin.Track{Bone: bone, Rotation: []skin.Key[mgl32.Quat]{
		{Time: 0, Value: mgl32.QuatRotate(from, axis)},
		{Time: 1, Value: mgl32.QuatRotate(to, axis)},
	}}
}

// prepare moves the dance on, and turns on a light.
func (f *figure) prepare(dev *d3d9.Device, seconds float64) {
	f.player.Advance(seconds)
	dev.SetRenderStateBool(d3d9.RS_LIGHTING, true)
	dev.SetRenderState(d3d9.RS_AMBIENT, d3d9.XRGB(90, 90, 90))
	dev.SetLight(0, d3d9.Light{
		Type:      d3d9.LIGHT_DIRECTIONAL,
		Diffuse:   d3d9.ColorValue{R: 0.8, G: 0.8, B: 0.8},
		Direction: mgl32.Vec3{1, -1, 1.5},
	})
	dev.LightEnable(0, true)
}

func (f *figure) draw() error { return f.model.Draw(f.player.Pose(), nil) }
