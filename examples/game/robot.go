package main

import (
	"cmp"
	"embed"
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
	"github.com/cascade9/cascade9/skin"
)

//go:embed robot.x
var files embed.FS

const speed, radius = 2.2, 0.35

type robot struct {
	dev        *d3d9.Device
	model      *d3dx.Model
	player     *skin.Player
	idle, walk *skin.Clip
	position   mgl32.Vec3
	heading    float64 // about y; at 0 it faces +z
}

func newRobot(dev *d3d9.Device, position mgl32.Vec3) (*robot, error) {
	model, err := d3dx.LoadModel(dev, files, "robot.x", nil)
	if err != nil {
		return nil, err
	}
	r := &robot{dev: dev, model: model, player: skin.NewPlayer(model.Skeleton()), position: position, heading: math.Pi}
	var errs [2]error
	r.idle, errs[0] = model.Clip("idle")
	r.walk, errs[1] = model.Clip("walk")
	return r, errors.Join(errs[:]...)
}

func (r *robot) update(steering mgl32.Vec3, seconds float32) {
	clip := r.idle
	if steering.Len() > 0 {
		clip = r.walk
		step := steering.Normalize().Mul(speed * seconds)
		// One axis at a time, so that it slides along a wall.
		for _, move := range []mgl32.Vec3{{step.X(), 0, 0}, {0, 0, step.Z()}} {
			if next := r.position.Add(move); fits(next) {
				r.position = next
			}
		}
		turn := math.Remainder(math.Atan2(float64(steering.X()), float64(steering.Z()))-r.heading, 2*math.Pi)
		r.heading += turn * min(1, 8*float64(seconds))
	}
	if clip != r.player.Clip() {
		r.player.Play(clip, skin.Repeat, 0.15)
	}
	r.player.Advance(float64(seconds))
}

func fits(p mgl32.Vec3) bool {
	corners := []mgl32.Vec3{{-1, 0, -1}, {1, 0, -1}, {-1, 0, 1}, {1, 0, 1}}
	return !slices.ContainsFunc(corners, func(c mgl32.Vec3) bool { return solid(p.Add(c.Mul(radius))) })
}

func (r *robot) world() mgl32.Mat4 {
	return d3dx.Multiply(mgl32.HomogRotate3DY(float32(r.heading)), mgl32.Translate3D(r.position.Elem()))
}

func (r *robot) draw() error {
	return errors.Join(r.dev.SetTransform(d3d9.TS_WORLD, r.world()), r.model.Draw(r.player.Pose(), nil))
}

// drawShadow flattens the robot onto the floor, away from the nearest lamp. The stencil lets each
// pixel darken only once.
func (r *robot) drawShadow() error {
	lamp := slices.MinFunc(lamps, func(a, b d3d9.Light) int {
		return cmp.Compare(a.Position.Sub(r.position).Len(), b.Position.Sub(r.position).Len())
	})
	towardsLamp := lamp.Position.Sub(r.position).Vec4(0)
	return errors.Join(
		r.dev.SetTransform(d3d9.TS_WORLD, d3dx.Multiply(r.world(), d3dx.Shadow(towardsLamp, mgl32.Vec4{0, 1, 0, -0.01}))),
		r.dev.SetMaterial(d3d9.Material{Diffuse: d3d9.ColorValue{A: 0.5}}),
		r.dev.SetRenderStateBool(d3d9.RS_ALPHABLENDENABLE, true),
		r.dev.SetRenderState(d3d9.RS_SRCBLEND, d3d9.BLEND_ZERO),
		r.dev.SetRenderState(d3d9.RS_DESTBLEND, d3d9.BLEND_INVSRCALPHA),
		r.dev.SetRenderStateBool(d3d9.RS_STENCILENABLE, true),
		r.dev.SetRenderState(d3d9.RS_STENCILFUNC, d3d9.CMP_EQUAL),
		r.dev.SetRenderState(d3d9.RS_STENCILPASS, d3d9.STENCILOP_INCR),
		r.model.Draw(r.player.Pose(), &d3dx.DrawOptions{DeviceMaterial: true}),
	)
}
