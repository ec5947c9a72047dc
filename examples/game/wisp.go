package main

import "github.com/go-gl/mathgl/mgl32"

const (
	wispSpeed  = 1.25
	wispRadius = 0.45 // for clicks
	wispSleep  = 3    // seconds in its lair after it is banished
)

// A wisp drifts towards the robot, through any wall.
type wisp struct {
	lair, position mgl32.Vec3 // on the floor
	asleep         float32    // for this many more seconds
}

func (w *wisp) awake() bool { return w.asleep <= 0 }

func (w *wisp) center() mgl32.Vec3 { return w.position.Add(mgl32.Vec3{0, 1.1, 0}) }

func (w *wisp) within(distance float32, of mgl32.Vec3) bool {
	return w.awake() && w.position.Sub(of).Len() < distance
}

func (w *wisp) chase(prey mgl32.Vec3, seconds float32) {
	w.asleep -= seconds
	if w.awake() {
		w.position = approach(w.position, prey, wispSpeed*seconds)
	}
}

func (w *wisp) banish() { w.position, w.asleep = w.lair, wispSleep }

// approach takes a step towards a goal, and not past it.
func approach(from, goal mgl32.Vec3, step float32) mgl32.Vec3 {
	way := goal.Sub(from)
	if way.Len() <= step {
		return goal
	}
	return from.Add(way.Normalize().Mul(step))
}
