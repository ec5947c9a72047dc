package main

import (
	"cmp"
	"errors"
	"io/fs"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
)

const (
	night  d3d9.Color = 0xff080b18
	jade   d3d9.Color = 0xff40f0b0
	white  d3d9.Color = 0xffffffff
	ember  d3d9.Color = 0xffff5a48
	violet d3d9.Color = 0xffc070ff
	spark  d3d9.Color = 0xfffff0a0
	brass  d3d9.Color = 0xffc89040
	dust   d3d9.Color = 0x50ffffff
)

var gemHeight = mgl32.Vec3{0, 0.4, 0}

// assets is everything on the device. Nothing is released, since closing the device frees it all.
type assets struct {
	dev           *d3d9.Device
	defaults      *d3d9.StateBlock
	level         *level
	figure        *figure
	crystal, wand *d3dx.Mesh
	glow, ghost   *d3d9.Texture
	sprite        *d3dx.Sprite
	line          *d3dx.Line
	fonts         fonts
}

func loadAssets(dev *d3d9.Device, files fs.FS) (*assets, error) {
	a := &assets{dev: dev}
	var errs [9]error
	a.defaults, errs[0] = dev.CreateStateBlock(d3d9.SBT_ALL)
	a.level, errs[1] = newLevel(dev)
	a.figure, errs[2] = loadFigure(dev, files)
	a.crystal, errs[3] = d3dx.CreateSphere(dev, 1, 4, 2) // an octahedron
	a.wand, errs[4] = d3dx.CreateCylinder(dev, 0.03, 0.02, wandLength, 6, 1)
	a.glow, errs[5] = d3dx.CreateTextureFromImage(dev, paintGlow(), nil)
	a.ghost, errs[6] = d3dx.CreateTextureFromImage(dev, paintGhost(), nil)
	a.sprite, errs[7] = d3dx.CreateSprite(dev)
	a.line, errs[8] = d3dx.CreateLine(dev)
	return a, errors.Join(errs[:]...)
}

// draw starts each part from the default state, so that none depends on what another left.
func (g *game) draw() error {
	view, projection := g.camera()
	var err error
	for _, part := range []func() error{g.drawLevel, g.drawSolids, g.drawShadow, g.drawLines, g.drawGlows, g.drawOverlay} {
		err = errors.Join(err,
			g.defaults.Apply(),
			g.dev.SetViewport(g.viewport), // the block has the viewport of the window's first size
			g.dev.SetTransform(d3d9.TS_VIEW, view),
			g.dev.SetTransform(d3d9.TS_PROJECTION, projection),
			part(),
		)
	}
	return err
}

func (g *game) drawLevel() error {
	const buffers = d3d9.CLEAR_TARGET | d3d9.CLEAR_ZBUFFER | d3d9.CLEAR_STENCIL
	return errors.Join(g.dev.Clear(nil, buffers, night, 1, 0), g.level.draw())
}

// drawSolids draws what the lamps light: the robot, its wand, the gems and the lamps themselves.
func (g *game) drawSolids() error {
	dev := g.dev
	err := errors.Join(
		g.level.lightUp(),
		dev.SetTransform(d3d9.TS_WORLD, g.robot.world()),
		g.figure.Draw(g.robot.player.Pose(), nil),
		dev.SetTransform(d3d9.TS_WORLD, g.robot.wand()),
		dev.SetMaterial(d3d9.Material{Diffuse: brass.Value(), Ambient: brass.Value()}),
		g.wand.Draw(),
		dev.SetRenderState(d3d9.RS_SHADEMODE, d3d9.SHADE_FLAT),
		dev.SetRenderStateBool(d3d9.RS_NORMALIZENORMALS, true),
		g.drawCrystal(g.robot.wandTip(), 0.06, brass, spark.Value()),
	)
	for _, gem := range g.gems {
		err = errors.Join(err, g.drawCrystal(gem.Add(gemHeight), 0.17, jade, d3d9.ColorValue{G: 0.3, B: 0.2}))
	}
	for _, lamp := range lamps {
		err = errors.Join(err, g.drawCrystal(lamp.Position, 0.1, 0xff606060, lamp.Diffuse))
	}
	return err
}

func (g *game) drawCrystal(at mgl32.Vec3, size float32, color d3d9.Color, glow d3d9.ColorValue) error {
	world := d3dx.Multiply(
		mgl32.Scale3D(size, size, 1.6*size),
		d3dx.RotationYawPitchRoll(2*g.seconds+at.X(), math.Pi/2, 0),
		mgl32.Translate3D(at.Elem()),
	)
	return errors.Join(
		g.dev.SetMaterial(d3d9.Material{Diffuse: color.Value(), Ambient: color.Value(), Emissive: glow}),
		g.dev.SetTransform(d3d9.TS_WORLD, world),
		g.crystal.Draw(),
	)
}

// drawShadow flattens the robot onto the floor, away from the nearest lamp. The stencil lets each
// pixel darken only once.
func (g *game) drawShadow() error {
	dev, at := g.dev, g.robot.position
	lamp := slices.MinFunc(lamps, func(a, b d3d9.Light) int {
		return cmp.Compare(a.Position.Sub(at).Len(), b.Position.Sub(at).Len())
	})
	toLamp := lamp.Position.Sub(at)
	toLamp[1] = toLamp.Len() // steep enough that the shadow never comes out beyond a wall
	flatten := d3dx.Shadow(toLamp.Vec4(0), mgl32.Vec4{0, 1, 0, -0.01})
	return errors.Join(
		dev.SetTransform(d3d9.TS_WORLD, d3dx.Multiply(g.robot.world(), flatten)),
		dev.SetMaterial(d3d9.Material{Diffuse: d3d9.ColorValue{A: 0.5}}),
		dev.SetRenderStateBool(d3d9.RS_ALPHABLENDENABLE, true),
		dev.SetRenderState(d3d9.RS_SRCBLEND, d3d9.BLEND_ZERO),
		dev.SetRenderState(d3d9.RS_DESTBLEND, d3d9.BLEND_INVSRCALPHA),
		dev.SetRenderStateBool(d3d9.RS_STENCILENABLE, true),
		dev.SetRenderState(d3d9.RS_STENCILFUNC, d3d9.CMP_EQUAL),
		dev.SetRenderState(d3d9.RS_STENCILPASS, d3d9.STENCILOP_INCR),
		g.figure.Draw(g.robot.player.Pose(), &d3dx.DrawOptions{DeviceMaterial: true}),
	)
}

// drawLines draws the robot's route in dashes, and the effects.
func (g *game) drawLines() error {
	const dashed, unbroken = 0x00ff00ff, 0xffffffff
	view, projection := g.camera()
	toClip := d3dx.Multiply(view, projection)
	way := append([]mgl32.Vec3{g.robot.position}, g.robot.route...)
	slices.Reverse(way) // the dashes count from the far end, which stays still
	g.line.SetAntialias(true)
	return errors.Join(
		g.dev.SetRenderStateBool(d3d9.RS_ZWRITEENABLE, false),
		g.line.SetWidth(1.5*float32(g.unit())),
		g.line.SetPattern(dashed),
		g.line.DrawTransform(way, d3dx.Multiply(mgl32.Translate3D(0, 0.03, 0), toClip), 0xb0ffffff),
		g.line.SetPattern(unbroken),
		g.effects.draw(g.line, toClip),
	)
}

// drawGlows draws the haloes and the wisps as sprites that face the camera, and that no wall hides.
func (g *game) drawGlows() error {
	err := errors.Join(
		g.dev.SetRenderStateBool(d3d9.RS_ZENABLE, false),
		g.sprite.Begin(d3dx.SPRITE_ALPHABLEND|d3dx.SPRITE_OBJECTSPACE|d3dx.SPRITE_BILLBOARD),
	)
	middle := mgl32.Vec3{spriteSize / 2, spriteSize / 2, 0}
	billboard := func(texture *d3d9.Texture, at mgl32.Vec3, size float32, color d3d9.Color) {
		scale := size / spriteSize
		g.sprite.SetTransform(d3dx.Multiply(mgl32.Scale3D(scale, -scale, scale), mgl32.Translate3D(at.Elem())))
		err = errors.Join(err, g.sprite.Draw(texture, nil, middle, mgl32.Vec3{}, color))
	}
	for _, lamp := range lamps {
		billboard(g.glow, lamp.Position, 1.2, lamp.Diffuse.Color())
		billboard(g.glow, lamp.Position, 0.5, white)
	}
	for _, w := range g.wisps {
		if w.awake() {
			bob := mgl32.Vec3{0, 0.08 * float32(math.Sin(float64(5*w.asleep))), 0}
			billboard(g.glow, w.center(), 2, violet)
			billboard(g.ghost, w.center().Add(bob), 0.8, white)
		}
	}
	g.sprite.SetTransform(mgl32.Ident4())
	return errors.Join(err, g.sprite.End())
}
