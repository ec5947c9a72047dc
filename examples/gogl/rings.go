//go:build cgo

package main

import (
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
)

// rings is the part of the game that Cascade9 draws.
type rings struct {
	dev  *d3d9.Device
	mesh *d3dx.Mesh
}

func newRings(dev *d3d9.Device) (*rings, error) {
	white, gold := d3d9.XRGB(255, 255, 255).Value(), d3d9.XRGB(255, 170, 40).Value()
	mesh, err := d3dx.CreateTorus(dev, 0.16, 0.8, 24, 64)
	return &rings{dev, mesh}, errors.Join(err,
		dev.SetLight(0, d3d9.Light{
			Type: d3d9.LIGHT_DIRECTIONAL, Diffuse: white, Specular: white, Direction: mgl32.Vec3{-2, -4, -3},
		}),
		dev.LightEnable(0, true),
		dev.SetMaterial(d3d9.Material{Diffuse: gold, Ambient: gold, Specular: white, Power: 30}),
		dev.SetRenderState(d3d9.RS_AMBIENT, d3d9.XRGB(80, 70, 70)),
		dev.SetRenderState(d3d9.RS_SPECULARENABLE, d3d9.TRUE),
		// The game's camera is right-handed, which turns the winding of Direct3D's meshes round.
		dev.SetRenderState(d3d9.RS_CULLMODE, d3d9.CULL_CW),
	)
}

// draw uses the game's own camera, so that both write the same depth for the same place.
func (r *rings) draw(view, projection mgl32.Mat4, seconds float32) error {
	// OpenGL's clip space has z from -1 to 1, and Direct3D's from 0 to 1.
	halveDepth := mgl32.Translate3D(0, 0, 0.5).Mul4(mgl32.Scale3D(1, 1, 0.5))
	err := errors.Join(
		r.dev.SetTransform(d3d9.TS_VIEW, view),
		r.dev.SetTransform(d3d9.TS_PROJECTION, halveDepth.Mul4(projection)),
	)
	for i, x := range pillars {
		phase := 1.5*seconds + 2*float32(i)
		tilt := d3dx.RotationYawPitchRoll(phase, math.Pi/2-0.3, 0)
		place := mgl32.Translate3D(x, 1.4+0.6*float32(math.Sin(float64(phase))), 0)
		err = errors.Join(err, r.dev.SetTransform(d3d9.TS_WORLD, d3dx.Multiply(tilt, place)), r.mesh.Draw())
	}
	return err
}
