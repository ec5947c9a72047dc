package art

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9"
)

// Shape is a surface over the unit square. Seen from its front, u runs right and v runs down.
type Shape func(u, v float32) Vec

// Normal returns the unit vector out of the shape's front.
func (s Shape) Normal(u, v float32) Vec {
	const h = 1.0 / 512
	u, v = mgl32.Clamp(u, h, 1-h), mgl32.Clamp(v, h, 1-h)
	n := s(u+h, v).Sub(s(u-h, v)).Cross(s(u, v+h).Sub(s(u, v-h)))
	return n.Mul(1 / max(n.Len(), 1e-20))
}

// Quad is a parallelogram, given by its top left corner and its sides.
func Quad(corner, right, down Vec) Shape {
	return func(u, v float32) Vec { return corner.Add(right.Mul(u)).Add(down.Mul(v)) }
}

// Box returns the faces of a box: its four sides, then its top and its bottom.
func Box(centre, size Vec) []Shape {
	x, y, z := Vec{size[0], 0, 0}, Vec{0, -size[1], 0}, Vec{0, 0, size[2]}
	face := func(right, down, out Vec) Shape {
		return Quad(centre.Add(out.Sub(right).Sub(down).Mul(0.5)), right, down)
	}
	return []Shape{
		face(x, y, z.Mul(-1)), face(z, y, x), face(x.Mul(-1), y, z), face(z.Mul(-1), y, x.Mul(-1)),
		face(x, z.Mul(-1), y.Mul(-1)), face(x, z, y),
	}
}

// Lathe turns a profile, which runs from the top down, about the vertical through a point.
func Lathe(centre Vec, profile func(v float32) (radius, y float32)) Shape {
	return func(u, v float32) Vec {
		r, y := profile(v)
		return centre.Add(Vec{r * Sin(Turn*u), y, -r * Cos(Turn*u)})
	}
}

// Sphere has its poles on the vertical.
func Sphere(centre Vec, radius float32) Shape {
	return Lathe(centre, func(v float32) (float32, float32) { return radius * Sin(v*Turn/2), radius * Cos(v*Turn/2) })
}

// Mesh is a list of triangles.
type Mesh[V any] struct {
	Vertices []V
	Indices  []uint32
}

// Grid adds a surface of columns by rows cells, which faces as a Shape does.
func (m *Mesh[V]) Grid(columns, rows int, at func(u, v float32) V) {
	for j := range rows + 1 {
		for i := range columns + 1 {
			if i > 0 && j > 0 {
				here, above := uint32(len(m.Vertices)), uint32(len(m.Vertices)-columns-1)
				m.Indices = append(m.Indices, above-1, above, here-1, here-1, above, here)
			}
			m.Vertices = append(m.Vertices, at(float32(i)/float32(columns), float32(j)/float32(rows)))
		}
	}
}

// Vertex is the vertex of plain scenery.
type Vertex struct {
	Position, Normal Vec
	Color            d3d9.Color
	UV               mgl32.Vec2
}

// FVF describes a Vertex.
func (Vertex) FVF() d3d9.FVF {
	return d3d9.FVF_XYZ | d3d9.FVF_NORMAL | d3d9.FVF_DIFFUSE | d3d9.FVF_TEX1
}

// Plain returns the vertices of a shape in one colour, for Mesh.Grid.
func Plain(s Shape, color Vec) func(u, v float32) Vertex {
	return func(u, v float32) Vertex { return Vertex{s(u, v), s.Normal(u, v), Pack(color, 1), mgl32.Vec2{u, v}} }
}

// Dome is the inside of a sphere about the origin, coloured by direction.
func Dome(radius float32, color func(direction Vec) Vec) *Mesh[Vertex] {
	m, sphere := new(Mesh[Vertex]), Sphere(Vec{}, 1)
	m.Grid(48, 64, func(u, v float32) Vertex {
		d := sphere(1-u, v)
		return Vertex{d.Mul(radius), d.Mul(-1), Pack(color(d), 1), mgl32.Vec2{1 - u, v}}
	})
	return m
}
