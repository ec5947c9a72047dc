package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
)

// banners are what the game says between rounds.
var banners = map[phase]struct {
	heading, text string
	color         d3d9.Color
}{
	title: {"Wisps", "Gather every gem before the wisps touch you three times.\n" +
		"Click the floor to walk. Click a wisp that is near to banish it.\n\nClick to start", violet},
	won:  {"You won", "The ruin has no more gems.\n\nClick to play again", jade},
	lost: {"You lost", "The wisps have drained your battery.\n\nClick to try again", ember},
}

// unit returns the pixels in a step of the layout, which grows with the window.
func (g *game) unit() int { return max(1, min(g.viewport.Width/320, g.viewport.Height/270)) }

type fonts struct {
	small, large *d3dx.Font
	unit         int // that they were made for
}

func (f *fonts) fit(dev *d3d9.Device, unit int) error {
	if unit == f.unit {
		return nil
	}
	f.small.Release()
	f.large.Release()
	f.unit = unit
	var errs [2]error
	f.small, errs[0] = d3dx.CreateFont(dev, nil, float32(11*unit))
	f.large, errs[1] = d3dx.CreateFont(dev, nil, float32(40*unit))
	return errors.Join(errs[:]...)
}

// drawOverlay draws in pixels, over the scene.
func (g *game) drawOverlay() error {
	if err := g.fonts.fit(g.dev, g.unit()); err != nil {
		return err
	}
	return errors.Join(g.sprite.Begin(d3dx.SPRITE_ALPHABLEND), g.drawScore(), g.drawMap(), g.drawBanner(), g.sprite.End())
}

func (g *game) write(font *d3dx.Font, text string, box d3d9.Rect, format d3dx.TextFormat, color d3d9.Color) error {
	_, err := font.DrawText(g.sprite, text, &box, format, color)
	return err
}

func (g *game) shade(box d3d9.Rect) error {
	corner := mgl32.Vec3{float32(box.Left), float32(box.Top), 0}
	size := mgl32.Vec2{float32(box.Right - box.Left), float32(box.Bottom - box.Top)}
	return g.sprite.DrawStretched(nil, nil, corner, size, 0xc8060812)
}

func (g *game) drawScore() error {
	unit, total := g.unit(), len(find('*'))
	panel := d3d9.Rect{Left: 8 * unit, Top: 8 * unit, Right: 112 * unit, Bottom: 28 * unit}
	inside := panel
	inside.Left += 6 * unit
	inside.Right -= 6 * unit
	return errors.Join(
		g.shade(panel),
		g.write(g.fonts.small, fmt.Sprintf("Gems %d/%d", total-len(g.gems), total), inside, d3dx.DT_VCENTER, jade),
		g.write(g.fonts.small, strings.Repeat(" ♥", max(g.lives, 0)), inside, d3dx.DT_VCENTER|d3dx.DT_RIGHT, ember),
	)
}

// drawMap shows the light map as a plan of the level, with the robot, the gems and the wisps on it.
func (g *game) drawMap() error {
	unit := float32(g.unit())
	size := mgl32.Vec2{4 * columns * unit, 4 * rows * unit}
	corner := mgl32.Vec3{float32(g.viewport.Width) - size.X() - 8*unit, 8 * unit, 0}
	err := g.sprite.DrawStretched(g.level.lightMap, nil, corner, size, white)
	mark := func(at mgl32.Vec3, color d3d9.Color) {
		u, v := mapCoords(at).Elem()
		place := corner.Add(mgl32.Vec3{u*size.X() - unit, v*size.Y() - unit, 0})
		err = errors.Join(err, g.sprite.DrawStretched(nil, nil, place, mgl32.Vec2{2 * unit, 2 * unit}, color))
	}
	mark(g.robot.position, white)
	for _, gem := range g.gems {
		mark(gem, jade)
	}
	for _, w := range g.wisps {
		mark(w.position, violet)
	}
	return err
}

func (g *game) drawBanner() error {
	banner, ok := banners[g.phase]
	if !ok {
		return nil
	}
	band := d3d9.Rect{Top: g.viewport.Height - 122*g.unit(), Right: g.viewport.Width, Bottom: g.viewport.Height}
	below := band
	below.Top += 54 * g.unit()
	return errors.Join(
		g.shade(band),
		g.write(g.fonts.large, banner.heading, band, d3dx.DT_CENTER, banner.color),
		g.write(g.fonts.small, banner.text, below, d3dx.DT_CENTER|d3dx.DT_WORDBREAK, white),
	)
}
