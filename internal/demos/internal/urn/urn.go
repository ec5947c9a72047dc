// Package urn makes the content of the patches demo: a coarse model, its displacement map and a room.
package urn

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/internal/demos/internal/art"
)

// Steepest is the slope, in heights of white for each unit, that the ends of the map's colours stand for.
const Steepest = 24

const sides = 8

// outline has the radius and the height of each ring of vertices, from the top down.
var outline = []mgl32.Vec2{
	{0, 2.36}, {0.15, 2.2}, {0.11, 2.02}, {0.52, 1.78}, {0.8, 1.3}, {0.68, 0.8}, {0.32, 0.44}, {0.24, 0.24}, {0.48, 0},
}

// ring returns a point of the outline, and the normal there.
func ring(i int) (point, normal mgl32.Vec2) {
	if i == 0 {
		return outline[0], mgl32.Vec2{0, 1}
	}
	if i == len(outline)-1 {
		return outline[i], mgl32.Vec2{1, 0}
	}
	down := outline[i].Sub(outline[i-1]).Normalize().Add(outline[i+1].Sub(outline[i]).Normalize())
	return outline[i], mgl32.Vec2{-down.Y(), down.X()}.Normalize()
}

// turn swings a radius and a height about the vertical. Both ends of u give the same bits, so the seam stays shut.
func turn(p mgl32.Vec2, u float32) art.Vec {
	angle := art.Turn * art.Fract(u)
	return art.Vec{p.X() * art.Sin(angle), p.Y(), -p.X() * art.Cos(angle)}
}

// Mesh returns the urn. Its normals are all that tells N-patches how it curves.
func Mesh() *art.Mesh[art.Vertex] {
	m, rows := new(art.Mesh[art.Vertex]), len(outline)-1
	m.Grid(sides, rows, func(u, v float32) art.Vertex {
		point, normal := ring(art.Floor(v*float32(rows) + 0.5))
		return art.Vertex{Position: turn(point, u), Normal: turn(normal, u), UV: mgl32.Vec2{u, v}}
	})
	return m
}

// carving is the height of the ornament, from 0 to 1: ribs below a row of bosses, between bands.
func carving(u, v float32) float32 {
	row := v * float32(len(outline)-1)
	band := func(middle, width float32) float32 { return art.Step(width, 0.3*width, art.Abs(row-middle)) }
	ribs := art.Pow(0.5+0.5*art.Cos(art.Turn*(16*u)), 1.5) * art.Step(4.25, 4.5, row) * art.Step(6, 5.5, row)
	bosses := art.Step(0.36, 0.05, art.Hypot(0.9*(art.Fract(16*u)-0.5), 1.5*(row-3.6)))
	knob := 0.6 * art.Step(1.9, 1.5, row)
	return max(ribs, bosses, knob, 0.7*band(3.05, 0.15), 0.7*band(4.12, 0.15), 0.7*band(6.6, 0.45), 0.6*band(8, 0.4))
}

// Relief returns the displacement map: the carving's height in alpha, and its slope in the
// model's space as a colour about mid-grey.
func Relief() image.Image {
	const size, step = 256, 1.0 / 256
	rows := float32(len(outline) - 1)
	return art.Paint(size, size, func(u, v float32) (art.Vec, float32) {
		above := art.Floor(v * rows)
		down := outline[above+1].Sub(outline[above])
		radius := max(outline[above].X()+down.X()*art.Fract(v*rows), 0.1)
		slopeAround := (carving(u+step, v) - carving(u-step, v)) / (2 * step * art.Turn * radius)
		slopeDown := (carving(u, v+step) - carving(u, v-step)) / (2 * step * rows * down.Len())
		slope := turn(mgl32.Vec2{slopeAround, 0}, u+0.25).Add(turn(down.Normalize().Mul(slopeDown), u))
		return art.Grey(0.5).Add(slope.Mul(0.5 / Steepest)), carving(u, v)
	})
}

// Room returns a floor with a pool of light and a plinth under each of some places.
func Room(places []art.Vec) *art.Mesh[art.Vertex] {
	const floorY, radius = -0.3, 0.85
	m := new(art.Mesh[art.Vertex])
	floor := art.Quad(art.Vec{-12, floorY, 12}, art.Vec{24, 0, 0}, art.Vec{0, 0, -24})
	m.Grid(96, 96, func(u, v float32) art.Vertex {
		light, shade := float32(0), float32(1)
		for _, place := range places {
			distance := floor(u, v).Sub(place).Len()
			light += 0.6 * art.Step(4.5, 0, distance)
			shade *= art.Lerp(0.3, 1, art.Step(radius-0.1, radius+0.6, distance))
		}
		return art.Plain(floor, art.Mix(Dark, art.RGB(0x5c5662), light).Mul(shade))(u, v)
	})
	for _, place := range places {
		top := art.Lathe(place, func(v float32) (float32, float32) { return radius * v, 0 })
		side := art.Lathe(place, func(v float32) (float32, float32) { return radius, floorY * v })
		m.Grid(48, 8, func(u, v float32) art.Vertex {
			return art.Plain(top, art.Ramp(art.Step(0.45, 0.9, v), 0x4c4648, 0xc4bab0))(u, v)
		})
		m.Grid(48, 1, func(u, v float32) art.Vertex {
			lit := 0.55 + 0.35*side.Normal(u, v).Dot(ToLamp) - 0.15*v
			return art.Plain(side, art.RGB(0xb0a69c).Mul(lit))(u, v)
		})
	}
	return m
}

var (
	// Dark is the colour of the room away from the light.
	Dark = art.RGB(0x12151e)
	// ToLamp is the direction of the light.
	ToLamp = art.Vec{-0.55, 0.6, -0.58}.Normalize()
)
