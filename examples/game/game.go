package main

import (
	"io/fs"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
)

// input is all that the game learns of its player in a frame.
type input struct {
	seconds float32
	clicked bool
	pointer mgl32.Vec2 // in pixels
}

type phase int

const (
	title phase = iota
	playing
	won
	lost
)

const (
	lives     = 3
	touch     = 0.5 // how near the robot must be to a gem, or a wisp to the robot
	wandReach = 3.2
	pause     = 1 // the seconds for which the end of a round ignores clicks
)

// round is what starts afresh with each try.
type round struct {
	robot   *robot
	gems    []mgl32.Vec3 // those not yet gathered
	wisps   []*wisp
	target  *wisp // what the wand is raised against
	lives   int
	effects effects
}

type game struct {
	round
	*assets
	phase    phase
	seconds  float32 // since the phase began
	viewport d3d9.Viewport
}

func newGame(dev *d3d9.Device, files fs.FS) (*game, error) {
	a, err := loadAssets(dev, files)
	if err != nil {
		return nil, err
	}
	return &game{assets: a, round: newRound(a), viewport: dev.GetViewport()}, nil
}

func newRound(a *assets) round {
	r := round{robot: newRobot(a.figure, find('@')[0]), gems: find('*'), lives: lives}
	for i, lair := range find('w') {
		r.wisps = append(r.wisps, &wisp{lair: lair, position: lair, asleep: float32(i)})
	}
	return r
}

func (g *game) resize(width, height int) {
	g.viewport = d3d9.Viewport{Width: width, Height: height, MaxZ: 1}
}

func (g *game) enter(p phase) { g.phase, g.seconds = p, 0 }

func (g *game) update(in input) {
	g.seconds += in.seconds
	g.effects.fade(in.seconds)
	switch {
	case g.phase == playing:
		g.play(in)
	case in.clicked && (g.phase == title || g.seconds > pause):
		g.round = newRound(g.assets)
		g.enter(playing)
	default:
		g.robot.route = nil
		g.robot.update(in.seconds)
	}
}

func (g *game) play(in input) {
	if in.clicked {
		g.click(in.pointer)
	}
	// The animation says when a foot lands and when the wand fires.
	for _, event := range g.robot.update(in.seconds) {
		switch event.Name {
		case stepEvent:
			g.effects.ring(g.robot.position, 0.4, dust)
		case fireEvent:
			g.fire()
		}
	}
	g.gather()
	for _, w := range g.wisps {
		w.chase(g.robot.position, in.seconds)
		if w.within(touch, g.robot.position) {
			g.lives--
			g.effects.ring(g.robot.position, 1.5, ember)
			w.banish()
		}
	}
	if len(g.gems) == 0 {
		g.enter(won)
	} else if g.lives <= 0 {
		g.enter(lost)
	}
}

// click aims at the wisp under the pointer or, if there is none, walks to what is there.
func (g *game) click(pointer mgl32.Vec2) {
	view, projection := g.camera()
	ray := d3dx.PickRay(pointer.X(), pointer.Y(), g.viewport, projection, view)
	for _, w := range g.wisps {
		if _, hit := d3dx.SphereBoundProbe(w.center(), wispRadius, ray); hit && w.awake() {
			if g.robot.raiseWand() {
				g.target = w
			}
			return
		}
	}
	for _, gem := range g.gems {
		if _, hit := d3dx.SphereBoundProbe(gem.Add(gemHeight), touch/2, ray); hit {
			g.robot.route = route(g.robot.position, gem)
			return
		}
	}
	if hit, ok := g.level.mesh.Intersect(ray); ok {
		g.robot.route = route(g.robot.position, ray.At(hit.Distance))
	}
}

// fire banishes the target if it is in reach, and otherwise shows how far the wand reaches.
func (g *game) fire() {
	if !g.target.within(wandReach, g.robot.position) {
		g.effects.ring(g.robot.position, wandReach, spark)
		return
	}
	g.effects.bolt(g.robot.wandTip(), g.target.center(), spark)
	g.effects.ring(g.target.position, 1, violet)
	g.target.banish()
}

func (g *game) gather() {
	i := slices.IndexFunc(g.gems, func(gem mgl32.Vec3) bool { return gem.Sub(g.robot.position).Len() < touch })
	if i >= 0 {
		g.effects.ring(g.gems[i], 1, jade)
		g.gems = slices.Delete(g.gems, i, i+1)
	}
}

// camera looks down on the robot.
func (g *game) camera() (view, projection mgl32.Mat4) {
	target := g.robot.position.Add(mgl32.Vec3{0, 0.3, 0})
	aspect := float32(g.viewport.Width) / float32(g.viewport.Height)
	view = d3dx.LookAtLH(target.Add(mgl32.Vec3{0, 6.2, -5.4}), target, mgl32.Vec3{0, 1, 0})
	return view, d3dx.PerspectiveFovLH(0.75, aspect, 0.5, 40)
}
