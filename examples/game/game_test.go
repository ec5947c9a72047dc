package main

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3d9test"
	"github.com/cascade9/cascade9/d3d9/ref"
	"github.com/cascade9/cascade9/glbackend"
	"github.com/cascade9/cascade9/glbackend/headless"
)

func TestRobotGathersGemsAndStopsAtTheWall(t *testing.T) {
	d3d9test.Render(t, ref.Renderer(), d3d9.Config{Width: 8, Height: 8}, func(dev *d3d9.Device) error {
		g, err := newGame(dev)
		if err != nil {
			return err
		}
		for range 600 {
			g.update(mgl32.Vec3{1, 0, 0}, 1.0/60)
		}
		if got := g.total - len(g.gems); got != 2 {
			t.Errorf("it gathered %d gems, and its row has 2", got)
		}
		if gap := columns - 1 - radius - g.robot.position.X(); gap < 0 || gap > speed/60 {
			t.Errorf("it stopped %v from the wall, want less than a step", gap)
		}
		if warnings := g.robot.model.Warnings(); len(warnings) > 0 {
			t.Errorf("the model has faults: %q", warnings)
		}
		return nil
	})
}

func TestRenderersAgreeAfterAResize(t *testing.T) {
	const width, height = 480, 270
	config := d3d9.Config{Width: 8, Height: 8, OnWarning: func(w d3d9.Warning) { t.Error(w) }}
	d3d9test.Agree(t, ref.Renderer(), headless.Renderer(glbackend.Options{}), config, func(dev *d3d9.Device) error {
		g, err := newGame(dev)
		if err != nil {
			return err
		}
		if err := dev.Resize(width, height); err != nil {
			return err
		}
		g.update(mgl32.Vec3{1, 0, 0}, 0.1)
		return g.draw(width, height)
	}, d3d9test.BetweenRenderers())
}
