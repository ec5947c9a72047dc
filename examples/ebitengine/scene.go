package main

import (
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
)

// scene is three lit rings that turn inside one another.
type scene struct {
	dev  *d3d9.Device
	ring *d3dx.Mesh
}

var (
	white      = d3d9.ColorValue{R: 1, G: 1, B: 1, A: 1}
	ringColors = [...]d3d9.Color{0xffffb030, 0xff40c8d0, 0xfff05070}
)

func newScene(dev *d3d9.Device) (*scene, error) {
	ring, err := d3dx.CreateTorus(dev, 0.12, 1, 24, 96)
	return &scene{dev, ring}, errors.Join(err,
		dev.SetTransform(d3d9.TS_VIEW, d3dx.LookAtLH(mgl32.Vec3{0, 0, -3.6}, mgl32.Vec3{}, mgl32.Vec3{0, 1, 0})),
		dev.SetTransform(d3d9.TS_PROJECTION, d3dx.PerspectiveFovLH(math.Pi/4, float32(width)/height, 0.5, 20)),
		dev.SetLight(0, d3d9.Light{Type: d3d9.LIGHT_DIRECTIONAL, Diffuse: white, Specular: white, Direction: mgl32.Vec3{1, -1.5, 2}}),
		dev.LightEnable(0, true),
		dev.SetRenderState(d3d9.RS_AMBIENT, d3d9.XRGB(70, 70, 90)),
		dev.SetRenderState(d3d9.RS_SPECULARENABLE, d3d9.TRUE),
		dev.SetRenderState(d3d9.RS_NORMALIZENORMALS, d3d9.TRUE),
	)
}

func (s *scene) draw(seconds float32) error {
	dev, world := s.dev, mgl32.Ident4()
	err := dev.Clear(nil, d3d9.CLEAR_TARGET|d3d9.CLEAR_ZBUFFER, 0, 1, 0)
	for _, color := range ringColors {
		world = d3dx.Multiply(d3dx.RotationYawPitchRoll(0.7*seconds, 0.4*seconds, math.Pi/2), world)
		err = errors.Join(err,
			dev.SetTransform(d3d9.TS_WORLD, world),
			dev.SetMaterial(d3d9.Material{Diffuse: color.Value(), Ambient: color.Value(), Specular: white, Power: 40}),
			s.ring.Draw(),
		)
		world = d3dx.Multiply(mgl32.Scale3D(0.72, 0.72, 0.72), world)
	}
	return err
}
