package main

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
)

// overlay draws in pixels, over the scene.
type overlay struct {
	sprite *d3dx.Sprite
	font   *d3dx.Font
	unit   int // pixels in a step of the layout, which the font was made for
}

func newOverlay(dev *d3d9.Device) (*overlay, error) {
	sprite, err := d3dx.CreateSprite(dev)
	return &overlay{sprite: sprite}, err
}

// fit keeps the overlay's size in step with the window's.
func (o *overlay) fit(dev *d3d9.Device, height int) error {
	unit := max(1, height/270)
	if unit == o.unit {
		return nil
	}
	font, err := d3dx.CreateFont(dev, nil, float32(11*unit))
	if err != nil {
		return err
	}
	o.font.Release()
	o.font, o.unit = font, unit
	return nil
}

// label writes text on a dark panel, in a corner of the window.
func (o *overlay) label(text string, width, height int, corner d3dx.TextFormat, color d3d9.Color) error {
	margin, padding := 12*o.unit, 4*o.unit
	box := d3d9.Rect{Left: margin, Top: margin, Right: width - margin, Bottom: height - margin}
	if _, err := o.font.DrawText(nil, text, &box, corner|d3dx.DT_CALCRECT, 0); err != nil {
		return err
	}
	at := mgl32.Vec3{float32(box.Left - padding), float32(box.Top - padding), 0}
	size := mgl32.Vec2{float32(box.Right - box.Left + 2*padding), float32(box.Bottom - box.Top + 2*padding)}
	if err := o.sprite.DrawStretched(nil, nil, at, size, 0xa0000000); err != nil {
		return err
	}
	_, err := o.font.DrawText(o.sprite, text, &box, d3dx.DT_NOCLIP, color)
	return err
}

// drawOverlay shows the score, the keys and a map.
func (g *game) drawOverlay(width, height int) error {
	o := g.overlay
	if err := o.fit(g.dev, height); err != nil {
		return err
	}
	score := fmt.Sprintf("Gems %d/%d", g.total-len(g.gems), g.total)
	if len(g.gems) == 0 {
		score = "All found"
	}
	return errors.Join(
		o.sprite.Begin(d3dx.SPRITE_ALPHABLEND),
		o.label(score, width, height, d3dx.DT_TOP, jade),
		o.label("WASD walk   Esc quit", width, height, d3dx.DT_BOTTOM, 0xc0ffffff),
		g.drawMap(width),
		o.sprite.End(),
	)
}

// drawMap shows the light map as a plan of the level, with the robot and the gems on it.
func (g *game) drawMap(width int) error {
	sprite, unit := g.overlay.sprite, float32(g.overlay.unit)
	size := mgl32.Vec2{4 * columns * unit, 4 * rows * unit}
	corner := mgl32.Vec3{float32(width) - size.X() - 8*unit, 8 * unit, 0}
	mark := func(at mgl32.Vec3, color d3d9.Color) error {
		u, v := mapCoords(at).Elem()
		place := corner.Add(mgl32.Vec3{u*size.X() - unit, v*size.Y() - unit, 0})
		return sprite.DrawStretched(nil, nil, place, mgl32.Vec2{2 * unit, 2 * unit}, color)
	}
	err := errors.Join(sprite.DrawStretched(g.level.lightMap, nil, corner, size, white), mark(g.robot.position, white))
	for _, gem := range g.gems {
		err = errors.Join(err, mark(gem, jade))
	}
	return err
}
