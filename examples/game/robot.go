package main

import (
	"errors"
	"io/fs"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
	"github.com/cascade9/cascade9/skin"
)

const (
	robotSpeed = 2.2
	wandLength = 0.6

	stepEvent = "step"
	fireEvent = "fire"
)

// figure is the robot's model, with the clips and the bone that the game needs.
type figure struct {
	*d3dx.Model
	idle, walk, cast *skin.Clip
	hand             int
}

// loadFigure reads the file as plain data, adds to it, and only then makes a model of it.
func loadFigure(dev *d3d9.Device, files fs.FS) (*figure, error) {
	data, err := d3dx.ReadModel(files, "robot.x", nil)
	if err != nil {
		return nil, err
	}
	events := map[string][]skin.Event{
		"walk": {{Time: 0.01, Name: stepEvent}, {Time: 0.27, Name: stepEvent}},
		"cast": {{Time: 0.15, Name: fireEvent}},
	}
	for _, clip := range data.Clips {
		clip.Events = events[clip.Name]
	}
	model, err := d3dx.CreateModel(dev, data, nil)
	if err != nil {
		return nil, err
	}
	hand, ok := model.Skeleton().Find("rightHand")
	if !ok {
		return nil, errors.New("robot.x has no frame called rightHand")
	}
	f := &figure{Model: model, hand: hand}
	var errs [3]error
	f.idle, errs[0] = model.Clip("idle")
	f.walk, errs[1] = model.Clip("walk")
	f.cast, errs[2] = model.Clip("cast")
	return f, errors.Join(errs[:]...)
}

type robot struct {
	figure   *figure
	player   *skin.Player // its first layer stands or walks
	arm      *skin.Layer  // and this one raises the wand on top of that
	position mgl32.Vec3
	heading  float64      // about y; at 0 it faces +z
	route    []mgl32.Vec3 // the places still to walk through
}

func newRobot(f *figure, position mgl32.Vec3) *robot {
	r := &robot{figure: f, player: skin.NewPlayer(f.Skeleton()), position: position, heading: math.Pi}
	r.arm = r.player.AddLayer()
	r.arm.Priority = skin.High
	return r
}

// update walks and animates, and returns the events that the clips passed.
func (r *robot) update(seconds float32) []skin.PassedEvent {
	const fade = 0.15
	clip := r.figure.idle
	if len(r.route) > 0 {
		clip = r.figure.walk
		r.walk(seconds)
	}
	if clip != r.player.Clip() {
		r.player.Play(clip, skin.Repeat, fade)
	}
	if r.arm.Clip() != nil && r.arm.Finished() {
		r.arm.Play(nil, skin.Once, fade)
	}
	r.player.Advance(float64(seconds))
	return r.player.Events()
}

func (r *robot) walk(seconds float32) {
	const agility = 10
	way := r.route[0].Sub(r.position)
	turn := math.Remainder(math.Atan2(float64(way.X()), float64(way.Z()))-r.heading, 2*math.Pi)
	r.heading += turn * min(1, agility*float64(seconds))
	r.position = approach(r.position, r.route[0], robotSpeed*seconds)
	if r.position == r.route[0] {
		r.route = r.route[1:]
	}
}

// raiseWand starts a cast, and reports false if the last one is not over.
func (r *robot) raiseWand() bool {
	if !r.arm.Finished() {
		return false
	}
	r.arm.Play(r.figure.cast, skin.Once, 0.05)
	return true
}

func (r *robot) world() mgl32.Mat4 {
	return d3dx.Multiply(mgl32.HomogRotate3DY(float32(r.heading)), mgl32.Translate3D(r.position.Elem()))
}

// wand places a thing that lies along z in the robot's hand, wherever the clips have put that.
func (r *robot) wand() mgl32.Mat4 {
	grip := mgl32.Translate3D(0, 0, 0.3*wandLength)
	return d3dx.Multiply(grip, r.player.Pose().Matrix(r.figure.hand, r.world()))
}

func (r *robot) wandTip() mgl32.Vec3 {
	return mgl32.TransformCoordinate(mgl32.Vec3{0, 0, wandLength / 2}, r.wand())
}
