package octopus

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/demos/internal/art"
	"github.com/cascade9/cascade9/skin"
)

// Vertex blends four matrices of the palette.
type Vertex struct {
	skin.Vertex
	Color d3d9.Color // its bones' colours, mixed by weight
	UV    mgl32.Vec2
}

// FVF describes a Vertex.
func (Vertex) FVF() d3d9.FVF {
	return d3d9.FVF_XYZB4 | d3d9.FVF_LASTBETA_UBYTE4 | d3d9.FVF_NORMAL | d3d9.FVF_DIFFUSE | d3d9.FVF_TEX1
}

// Part is what one texture covers.
type Part int

// The parts.
const (
	Mantle Part = iota
	Arms
	Eyes
	Parts
)

// bind ties a point of a shape to the four bones round a place along a chain, counted in bones.
// The weights are a cubic B-spline's, so the skin bends without creases.
func bind(shape art.Shape, u, v float32, first, count int, place float32) Vertex {
	t := art.Fract(place - 0.5)
	s := 1 - t
	weights := [4]float32{s * s * s / 6, (3*t*t*t - 6*t*t + 4) / 6, (3*s*s*s - 6*s*s + 4) / 6, t * t * t / 6}
	var bones [4]uint8
	var color art.Vec
	for i, weight := range weights {
		bones[i] = uint8(first + min(max(art.Floor(place-0.5)-1+i, 0), count-1))
		color = color.Add(BoneColor(int(bones[i])).Mul(weight))
	}
	point := skin.Vertex{
		Position: shape(u, v), Normal: shape.Normal(u, v),
		Weights: [3]float32(weights[:3]), Indices: skin.Pack(bones[0], bones[1], bones[2], bones[3]),
	}
	return Vertex{point, art.Pack(color, 1), mgl32.Vec2{u, v}}
}

var mantle = art.Lathe(art.Vec{}, func(v float32) (radius, y float32) {
	y = art.Lerp(-0.45, mantleHeight, 0.5+0.5*art.Cos(v*art.Turn/2))
	waist := 1 - 0.27*art.Step(1, 0, art.Abs(y-0.75)) + 0.12*art.Step(1, 2.2, y)
	return 0.98 * art.Pow(art.Sin(v*art.Turn/2), 0.85) * waist, y
})

func arm(index int) art.Shape {
	return func(u, v float32) art.Vec {
		radius := (0.37*art.Pow(1-v, 1.45) + 0.028) * art.Step(1, 0.97, v)
		onArm := art.Vec{-radius * art.Sin(art.Turn*u), radius * art.Cos(art.Turn*u), armRoot + alongArm(v)}
		return armTurn(index).Rotate(onArm)
	}
}

// Mesh returns the part at rest, in the detail of arms that have some number of sides.
func (p Part) Mesh(sides int) *art.Mesh[Vertex] {
	m := new(art.Mesh[Vertex])
	onMantle := func(shape art.Shape) func(u, v float32) Vertex {
		return func(u, v float32) Vertex {
			return bind(shape, u, v, 0, mantleBones, shape(u, v).Y()*mantleBones/mantleHeight)
		}
	}
	switch p {
	case Mantle:
		m.Grid(3*sides, 2*sides, onMantle(mantle))
	case Arms:
		for i := range arms {
			m.Grid(sides, 6*sides, func(u, v float32) Vertex {
				return bind(arm(i), u, v, firstBone(i), armBones, v*armBones)
			})
		}
	case Eyes:
		for _, side := range [...]float32{-1, 1} {
			ball, turn := art.Sphere(art.Vec{}, 0.29), mgl32.QuatRotate(art.Turn/2-0.42*side, art.Vec{0, 1, 0})
			place := art.Vec{0.42 * side, 0.62, -0.46}
			m.Grid(2*sides, sides, onMantle(func(u, v float32) art.Vec { return turn.Rotate(ball(u, v)).Add(place) }))
		}
	}
	return m
}

// hide is coral red with pale freckles.
func hide(u, v float32, freckles int) art.Vec {
	nearest, _, id := art.Cells(u, v, freckles)
	color := art.Ramp(1.6*art.TileNoise(u, v, 6, 4)-0.3, 0xd8323c, 0xf25a3c, 0xff8448)
	return art.Mix(color, art.RGB(0xffc8a0), 0.7*art.Step(0.06, 0, nearest-0.24*id*id))
}

// Skin returns the part's texture.
func (p Part) Skin() image.Image {
	switch p {
	case Mantle:
		return art.Paint(384, 256, func(u, v float32) (art.Vec, float32) { return hide(u, v, 26), 1 })
	case Arms:
		return art.Paint(96, 768, func(u, v float32) (art.Vec, float32) {
			color := art.Mix(hide(u, 5*v, 8), art.RGB(0xffd0b8), art.Step(0.27, 0.17, art.Abs(u-0.5)))
			// Two rows of suckers, out of step, shrink with the arm.
			along := 22*v + 26*v*v*v + 0.5*float32(art.Floor(2*u))
			r := art.Hypot((art.Abs(u-0.5)-0.075)/0.075, 2*art.Fract(along)-1)
			sucker := art.Ramp(r, 0x902c48, 0xd87080, 0xfff4e8, 0xfff4e8, 0xc86870)
			return art.Mix(color, sucker, art.Step(1.1, 0.95, r)), 1
		})
	}
	return art.Paint(256, 128, func(u, v float32) (art.Vec, float32) {
		x, y := 2*(u-0.5), v-0.5
		iris := art.Ramp(art.Hypot(x, y)/0.3, 0xfff0a0, 0xffe070, 0xd88820)
		pupil := art.Step(1.08, 0.95, art.Hypot(x/0.2, y/0.115))
		color := art.Mix(iris, art.RGB(0x100818), pupil)
		color = art.Mix(color, art.Grey(1), art.Step(0.04, 0.025, art.Hypot(x+0.07, y+0.06)))
		lid := art.Hypot(x/0.33, (y-0.02)/0.235)
		return art.Mix(color, hide(u, v, 9).Mul(art.Lerp(0.45, 1, art.Step(1, 1.25, lid))), art.Step(0.96, 1.02, lid)), 1
	})
}
