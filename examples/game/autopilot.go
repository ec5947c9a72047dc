package main

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9/d3dx"
)

const tick = 1.0 / 60

// autopilot plays as a person would, by clicking: on a wisp that is near, or else on the way to the nearest gem.
func (g *game) autopilot() input {
	if g.phase != playing {
		return input{seconds: tick, clicked: true}
	}
	for _, w := range g.wisps {
		if w.within(0.8*wandReach, g.robot.position) {
			return g.clickOn(w.center())
		}
	}
	if len(g.robot.route) > 0 {
		return input{seconds: tick}
	}
	steps := func(gem mgl32.Vec3) int { return len(route(g.robot.position, gem)) }
	nearest := slices.MinFunc(g.gems, func(a, b mgl32.Vec3) int { return cmp.Compare(steps(a), steps(b)) })
	way := route(g.robot.position, nearest)
	const inView = 3 // steps
	return g.clickOn(way[min(inView, len(way))-1])
}

func (g *game) clickOn(point mgl32.Vec3) input {
	view, projection := g.camera()
	pixel := d3dx.Project(point, g.viewport, projection, view, mgl32.Ident4())
	return input{seconds: tick, clicked: true, pointer: pixel.Vec2()}
}
