package main

import (
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
)

// An effect is a line that fades away.
type effect struct {
	points []mgl32.Vec3
	color  d3d9.Color
	age    float32 // from 0 to 1
}

type effects []effect

// ring adds a circle on the floor.
func (list *effects) ring(center mgl32.Vec3, radius float32, color d3d9.Color) {
	const sides = 40
	e := effect{color: color}
	for i := range sides + 1 {
		spoke := mgl32.Rotate3DY(2 * math.Pi * float32(i%sides) / sides).Mul3x1(mgl32.Vec3{radius, 0.03, 0})
		e.points = append(e.points, center.Add(spoke))
	}
	*list = append(*list, e)
}

// bolt adds a zigzag between two points.
func (list *effects) bolt(from, to mgl32.Vec3, color d3d9.Color) {
	e := effect{color: color}
	kinks := []float32{0, 0.12, -0.08, 0.16, -0.14, 0.06, -0.1, 0}
	way := to.Sub(from)
	across := mgl32.Vec3{way.Z(), 0, -way.X()}.Mul(1 / max(way.Len(), touch))
	for i, kink := range kinks {
		along := way.Mul(float32(i) / float32(len(kinks)-1))
		e.points = append(e.points, from.Add(along).Add(across.Mul(kink)))
	}
	*list = append(*list, e)
}

func (list *effects) fade(seconds float32) {
	const lifetime = 0.5
	for i := range *list {
		(*list)[i].age += seconds / lifetime
	}
	*list = slices.DeleteFunc(*list, func(e effect) bool { return e.age >= 1 })
}

func (list effects) draw(line *d3dx.Line, toClip mgl32.Mat4) error {
	var err error
	for _, e := range list {
		color := e.color.Value()
		color.A *= 1 - e.age
		err = errors.Join(err, line.DrawTransform(e.points, toClip, color.Color()))
	}
	return err
}
