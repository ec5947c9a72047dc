package main

import (
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3d9test"
	"github.com/cascade9/cascade9/d3d9/ref"
	"github.com/cascade9/cascade9/glbackend"
	"github.com/cascade9/cascade9/glbackend/headless"
)

// start returns a game on the reference renderer, past its title.
func start(t *testing.T) *game {
	t.Helper()
	config := d3d9.Config{Width: 480, Height: 270, OnWarning: func(w d3d9.Warning) { t.Error(w) }}
	dev, err := d3d9.CreateDevice(ref.Renderer(), config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { dev.Close() })
	g, err := newGame(dev, files)
	if err != nil {
		t.Fatal(err)
	}
	if warnings := g.figure.Warnings(); len(warnings) > 0 {
		t.Errorf("the model has faults: %q", warnings)
	}
	wait(g, 60)
	expect(t, g, title)
	g.update(input{clicked: true})
	expect(t, g, playing)
	return g
}

func wait(g *game, seconds float32) {
	for range int(seconds / tick) {
		g.update(input{seconds: tick})
	}
}

// expect checks the phase, and that it can be drawn.
func expect(t *testing.T, g *game, want phase) {
	t.Helper()
	if err := g.draw(); err != nil || g.phase != want {
		t.Fatalf("phase %d with %d gems and %d lives left, want phase %d; drawing gave %v",
			g.phase, len(g.gems), g.lives, want, err)
	}
}

func TestClicksAloneWinTheGame(t *testing.T) {
	g := start(t)
	for g.phase == playing && g.seconds < 120 {
		g.update(g.autopilot())
		if solid(cellAt(g.robot.position)) {
			t.Fatalf("the robot is in a wall, at %v", g.robot.position)
		}
	}
	expect(t, g, won)
	g.update(input{clicked: true})
	expect(t, g, won) // a late click does not skip the news
}

func TestStandingStillLosesAndAClickRestarts(t *testing.T) {
	g := start(t)
	g.update(g.clickOn(g.robot.position.Add(mgl32.Vec3{1, 0, 0}))) // there is a gem
	wait(g, 30)
	expect(t, g, lost)
	if gathered := len(find('*')) - len(g.gems); gathered != 1 {
		t.Errorf("%d gems were gathered, want 1", gathered)
	}
	g.update(input{clicked: true})
	expect(t, g, playing)
	if g.lives != lives || len(g.gems) != len(find('*')) || g.robot.position != find('@')[0] {
		t.Errorf("the new round is %+v", g.round)
	}
}

func TestTheWandFiresAtItsEventAndOnlyWithinReach(t *testing.T) {
	for distance, banished := range map[float32]bool{wandReach - 1: true, wandReach + 1: false} {
		g := start(t)
		w := g.wisps[0]
		w.position = g.robot.position.Add(mgl32.Vec3{distance, 0, 0})
		lowered := g.robot.wandTip()
		g.update(g.clickOn(w.center()))
		if !w.awake() || len(g.robot.route) > 0 {
			t.Errorf("at %v the click itself banished the wisp, or made the robot walk", distance)
		}
		wait(g, 0.2)
		if w.awake() == banished {
			t.Errorf("at %v the wisp is awake: %t", distance, w.awake())
		}
		if raised := g.robot.wandTip(); raised.Y() < lowered.Y()+0.4 {
			t.Errorf("the wand's tip went from %v to %v", lowered, raised)
		}
	}
}

func TestARouteGoesRoundAWall(t *testing.T) {
	// The pillar at column 5 of row 6 takes two steps to get beside, and two to get back from.
	from, to := center(image.Pt(4, 6)), center(image.Pt(6, 6))
	if way := route(from, to); len(way) != 4 || way[3] != to {
		t.Errorf("the way is %v", way)
	}
}

func TestRenderersAgreeAfterAResize(t *testing.T) {
	const width, height = 480, 270
	config := d3d9.Config{Width: 8, Height: 8, OnWarning: func(w d3d9.Warning) { t.Error(w) }}
	d3d9test.Agree(t, ref.Renderer(), headless.Renderer(glbackend.Options{}), config, func(dev *d3d9.Device) error {
		g, err := newGame(dev, files)
		if err != nil {
			return err
		}
		if err := dev.Resize(width, height); err != nil {
			return err
		}
		g.resize(width, height)
		for range 240 {
			g.update(g.autopilot())
		}
		return g.draw()
	}, d3d9test.BetweenRenderers())
}
