package main

import (
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
)

// scene is three lit rings that turn inside one another. The outer one is of glass.
type scene struct {
	dev  *d3d9.Device
	ring *d3dx.Mesh
}

var (
	white      = d3d9.ColorValue{R: 1, G: 1, B: 1, A: 1}
	ringColors = [...]d3d9.Color{0xfff05070, 0xff40c8d0, 0x80ffb030} // from the inside, so that the glass is last
)

func newScene(dev *d3d9.Device) (*scene, error) {
	ring, err := d3dx.CreateTorus(dev, 0.12, 1, 24, 96)
	if err != nil {
		return nil, err
	}
	sun := d3d9.Light{Type: d3d9.LIGHT_DIRECTIONAL, Diffuse: white, Specular: white, Direction: mgl32.Vec3{1, -1.5, 2}}
	return &scene{dev, ring}, errors.Join(
		dev.SetTransform(d3d9.TS_VIEW, d3dx.LookAtLH(mgl32.Vec3{0, 0, -3.6}, mgl32.Vec3{}, mgl32.Vec3{0, 1, 0})),
		dev.SetTransform(d3d9.TS_PROJECTION, d3dx.PerspectiveFovLH(math.Pi/4, float32(sceneWidth)/sceneHeight, 0.5, 20)),
		dev.SetLight(0, sun),
		dev.LightEnable(0, true),
		dev.SetRenderState(d3d9.RS_AMBIENT, d3d9.XRGB(70, 70, 90)),
		dev.SetRenderState(d3d9.RS_SPECULARENABLE, d3d9.TRUE),
		dev.SetRenderState(d3d9.RS_NORMALIZENORMALS, d3d9.TRUE),
		dev.SetRenderState(d3d9.RS_ALPHABLENDENABLE, d3d9.TRUE),
		dev.SetRenderState(d3d9.RS_SRCBLEND, d3d9.BLEND_SRCALPHA),
		dev.SetRenderState(d3d9.RS_DESTBLEND, d3d9.BLEND_INVSRCALPHA),
	)
}

func (s *scene) draw(seconds float32) error {
	turn := d3dx.RotationYawPitchRoll(0.7*seconds, 0.4*seconds, math.Pi/2)
	var worlds [len(ringColors)]mgl32.Mat4
	parent := mgl32.Ident4()
	for i := len(worlds) - 1; i >= 0; i-- {
		worlds[i] = d3dx.Multiply(turn, parent)
		parent = d3dx.Multiply(mgl32.Scale3D(0.72, 0.72, 0.72), worlds[i])
	}

	err := s.dev.Clear(nil, d3d9.CLEAR_TARGET|d3d9.CLEAR_ZBUFFER, d3d9.XRGB(12, 14, 24), 1, 0)
	for i, color := range ringColors {
		err = errors.Join(err,
			s.dev.SetTransform(d3d9.TS_WORLD, worlds[i]),
			s.dev.SetMaterial(d3d9.Material{Diffuse: color.Value(), Ambient: color.Value(), Specular: white, Power: 40}),
			s.ring.Draw(),
		)
	}
	return err
}
