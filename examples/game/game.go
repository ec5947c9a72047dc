package main

import (
	"errors"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
)

const (
	night d3d9.Color = 0xff080b18
	jade  d3d9.Color = 0xff40f0b0
	white d3d9.Color = 0xffffffff
)

type game struct {
	dev      *d3d9.Device
	defaults *d3d9.StateBlock
	level    *level
	robot    *robot
	overlay  *overlay
	gem      *d3dx.Mesh
	gems     []mgl32.Vec3 // those not yet gathered
	total    int
	seconds  float32
}

// newGame makes everything once. Nothing is released, since closing the device frees it all.
func newGame(dev *d3d9.Device) (*game, error) {
	g := &game{dev: dev, gems: find('*'), total: len(find('*'))}
	var errs [5]error
	g.defaults, errs[0] = dev.CreateStateBlock(d3d9.SBT_ALL)
	g.level, errs[1] = newLevel(dev)
	g.robot, errs[2] = newRobot(dev, find('@')[0])
	g.overlay, errs[3] = newOverlay(dev)
	g.gem, errs[4] = d3dx.CreateSphere(dev, 1, 4, 2) // an octahedron
	return g, errors.Join(errs[:]...)
}

func (g *game) update(steering mgl32.Vec3, seconds float32) {
	g.seconds += seconds
	g.robot.update(steering, seconds)
	g.gems = slices.DeleteFunc(g.gems, func(gem mgl32.Vec3) bool { return gem.Sub(g.robot.position).Len() < 0.5 })
}

// draw starts each part from the default state, so that none depends on what another left.
func (g *game) draw(width, height int) error {
	dev, target := g.dev, g.robot.position.Add(mgl32.Vec3{0, 0.4, 0.4})
	begin := func() error {
		return errors.Join(
			g.defaults.Apply(),
			// The block holds the viewport too, and the window may have changed size since.
			dev.SetViewport(d3d9.Viewport{Width: width, Height: height, MaxZ: 1}),
			dev.SetTransform(d3d9.TS_VIEW, d3dx.LookAtLH(target.Add(mgl32.Vec3{0, 3.5, -4.8}), target, mgl32.Vec3{0, 1, 0})),
			dev.SetTransform(d3d9.TS_PROJECTION, d3dx.PerspectiveFovLH(0.8, float32(width)/float32(height), 0.5, 40)),
		)
	}
	return errors.Join(
		begin(), dev.Clear(nil, d3d9.CLEAR_TARGET|d3d9.CLEAR_ZBUFFER|d3d9.CLEAR_STENCIL, night, 1, 0), g.level.draw(),
		begin(), g.level.lightUp(), g.robot.draw(), g.drawCrystals(), g.robot.drawShadow(),
		begin(), g.drawOverlay(width, height),
	)
}

// drawCrystals draws the gems, and one that floats where each lamp shines.
func (g *game) drawCrystals() error {
	crystal := func(at mgl32.Vec3, size float32, color d3d9.Color, glow d3d9.ColorValue) error {
		world := d3dx.Multiply(
			mgl32.Scale3D(size, size, 1.6*size),
			d3dx.RotationYawPitchRoll(2*g.seconds+at.X(), mgl32.DegToRad(90), 0),
			mgl32.Translate3D(at.Elem()),
		)
		return errors.Join(
			g.dev.SetMaterial(d3d9.Material{Diffuse: color.Value(), Ambient: color.Value(), Emissive: glow}),
			g.dev.SetTransform(d3d9.TS_WORLD, world),
			g.gem.Draw(),
		)
	}
	err := errors.Join(
		g.dev.SetRenderState(d3d9.RS_SHADEMODE, d3d9.SHADE_FLAT),
		g.dev.SetRenderStateBool(d3d9.RS_NORMALIZENORMALS, true),
	)
	for _, gem := range g.gems {
		err = errors.Join(err, crystal(gem.Add(mgl32.Vec3{0, 0.4, 0}), 0.15, jade, d3d9.ColorValue{G: 0.3, B: 0.2}))
	}
	for _, lamp := range lamps {
		err = errors.Join(err, crystal(lamp.Position, 0.13, 0xff606060, lamp.Diffuse))
	}
	return err
}
