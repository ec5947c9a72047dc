package d3dx

import (
	"math"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/go-gl/mathgl/mgl32"
)

// ShapeVertex is a vertex of the meshes that [CreateBox] and its like make. Each shape is centred on the origin and
// has one subset, whose triangles are clockwise from outside. Unlike D3DX's, it has texture coordinates.
type ShapeVertex struct {
	Position, Normal mgl32.Vec3
	TexCoord         mgl32.Vec2
}

// ShapeFVF is the format of a [ShapeVertex].
const ShapeFVF = d3d9.FVF_XYZ | d3d9.FVF_NORMAL | d3d9.FVF_TEX1

// maxDivisions is the most slices, stacks, sides, rings, columns or rows of a shape.
const maxDivisions = 2048

// CreateBox makes a box with the whole texture on each face.
func CreateBox(dev *d3d9.Device, width, height, depth float32) (*Mesh, error) {
	if err := checkShape("CreateBox", []float32{width, height, depth}); err != nil {
		return nil, err
	}
	var s shape
	for _, face := range [...]struct{ right, down mgl32.Vec3 }{
		{mgl32.Vec3{1, 0, 0}, mgl32.Vec3{0, -1, 0}}, {mgl32.Vec3{-1, 0, 0}, mgl32.Vec3{0, -1, 0}},
		{mgl32.Vec3{0, 0, 1}, mgl32.Vec3{0, -1, 0}}, {mgl32.Vec3{0, 0, -1}, mgl32.Vec3{0, -1, 0}},
		{mgl32.Vec3{1, 0, 0}, mgl32.Vec3{0, 0, -1}}, {mgl32.Vec3{1, 0, 0}, mgl32.Vec3{0, 0, 1}},
	} {
		out := face.right.Cross(face.down)
		s.addGrid(1, 1, func(u, v float32) (position, normal mgl32.Vec3) {
			p := out.Mul(0.5).Add(face.right.Mul(u - 0.5)).Add(face.down.Mul(v - 0.5))
			return mgl32.Vec3{p[0] * width, p[1] * height, p[2] * depth}, out
		})
	}
	return s.mesh(dev)
}

// CreatePlane makes a rectangle in y = 0 that faces +y, cut into columns along x and rows along z.
func CreatePlane(dev *d3d9.Device, width, depth float32, columns, rows int) (*Mesh, error) {
	err := checkShape("CreatePlane", []float32{width, depth}, division{"columns", columns, 1}, division{"rows", rows, 1})
	if err != nil {
		return nil, err
	}
	var s shape
	s.addGrid(columns, rows, func(u, v float32) (position, normal mgl32.Vec3) {
		return mgl32.Vec3{(u - 0.5) * width, 0, (0.5 - v) * depth}, mgl32.Vec3{0, 1, 0}
	})
	return s.mesh(dev)
}

// CreateSphere makes a sphere with its poles on the z axis, as D3DX does: slices around it, and stacks along it.
func CreateSphere(dev *d3d9.Device, radius float32, slices, stacks int) (*Mesh, error) {
	err := checkShape("CreateSphere", []float32{radius}, division{"slices", slices, 2}, division{"stacks", stacks, 2})
	if err != nil {
		return nil, err
	}
	var s shape
	s.addGrid(slices, stacks, func(u, v float32) (position, normal mgl32.Vec3) {
		z, r := onCircle(v / 2)
		normal = aroundZ(u, r, z)
		return normal.Mul(radius), normal
	})
	return s.mesh(dev)
}

// CreateCylinder makes a closed cylinder or cone along the z axis, with radius1 at the -z end and radius2 at the other.
func CreateCylinder(dev *d3d9.Device, radius1, radius2, length float32, slices, stacks int) (*Mesh, error) {
	sizes := []float32{radius1, radius2, length}
	err := checkShape("CreateCylinder", sizes, division{"slices", slices, 2}, division{"stacks", stacks, 1})
	if err != nil {
		return nil, err
	}
	var s shape
	sin, cos := math.Sincos(math.Atan2(float64(radius1-radius2), float64(length)))
	s.addGrid(slices, 1, func(u, v float32) (position, normal mgl32.Vec3) {
		return aroundZ(u, v*radius2, length/2), mgl32.Vec3{0, 0, 1}
	})
	s.addGrid(slices, stacks, func(u, v float32) (position, normal mgl32.Vec3) {
		radius := (1-v)*radius2 + v*radius1
		return aroundZ(u, radius, (0.5-v)*length), aroundZ(u, float32(cos), float32(sin))
	})
	s.addGrid(slices, 1, func(u, v float32) (position, normal mgl32.Vec3) {
		return aroundZ(u, (1-v)*radius1, -length/2), mgl32.Vec3{0, 0, -1}
	})
	return s.mesh(dev)
}

// CreateTorus makes a ring around the z axis. As in D3DX, innerRadius is that of the tube, and outerRadius is the
// distance from the axis to the middle of the tube.
func CreateTorus(dev *d3d9.Device, innerRadius, outerRadius float32, sides, rings int) (*Mesh, error) {
	sizes := []float32{innerRadius, outerRadius}
	err := checkShape("CreateTorus", sizes, division{"sides", sides, 3}, division{"rings", rings, 3})
	if err != nil {
		return nil, err
	}
	var s shape
	s.addGrid(rings, sides, func(u, v float32) (position, normal mgl32.Vec3) {
		r, z := onCircle(v)
		return aroundZ(u, outerRadius+innerRadius*r, -innerRadius*z), aroundZ(u, r, -z)
	})
	return s.mesh(dev)
}

// onCircle returns the point some turns round the unit circle. It is exact at each half turn, so seams and poles close.
func onCircle(turns float32) (x, y float32) {
	sin, cos := math.Sincos(2 * math.Pi * float64(turns))
	if turns == 0.5 || turns == 1 {
		sin = 0
	}
	return float32(cos), float32(sin)
}

// aroundZ goes the way that makes a texture read from left to right from outside, with +z up.
func aroundZ(turns, radius, z float32) mgl32.Vec3 {
	x, y := onCircle(turns)
	return mgl32.Vec3{radius * x, -radius * y, z}
}

type division struct {
	name         string
	count, least int
}

func checkShape(call string, sizes []float32, divisions ...division) error {
	for _, size := range sizes {
		if !(size >= 0 && size <= math.MaxFloat32) {
			return badArgument(call, "the size %v is negative or not finite", size)
		}
	}
	for _, d := range divisions {
		if d.count < d.least || d.count > maxDivisions {
			return badArgument(call, "%s is %d, and must be from %d to %d", d.name, d.count, d.least, maxDivisions)
		}
	}
	return nil
}

type shape struct {
	vertices []ShapeVertex
	indices  []uint32
}

// addGrid adds a surface over which u runs right and v down, from 0 to 1. It leaves out triangles pinched at a pole.
func (s *shape) addGrid(columns, rows int, at func(u, v float32) (position, normal mgl32.Vec3)) {
	for row := range rows + 1 {
		for column := range columns + 1 {
			u, v := float32(column)/float32(columns), float32(row)/float32(rows)
			position, normal := at(u, v)
			s.vertices = append(s.vertices, ShapeVertex{position, normal, mgl32.Vec2{u, v}})
			if row == 0 || column == 0 {
				continue
			}
			here := uint32(len(s.vertices) - 1)
			above := here - uint32(columns+1)
			if s.vertices[above-1].Position != s.vertices[above].Position {
				s.indices = append(s.indices, above-1, above, here)
			}
			if s.vertices[here-1].Position != position {
				s.indices = append(s.indices, above-1, here, here-1)
			}
		}
	}
}

func (s *shape) mesh(dev *d3d9.Device) (*Mesh, error) {
	if len(s.indices) == 0 { // D3DX allows a size of zero
		s.indices = []uint32{0, 0, 0}
	}
	data := MeshData{FVF: ShapeFVF, Vertices: d3d9.Bytes(s.vertices), Indices: s.indices}
	return createMesh(dev, data, plainMesh)
}
