// Package deform works out on the CPU where a model's vertices are in a pose: morphed, skinned and placed.
package deform

import (
	"fmt"
	"slices"

	"github.com/cascade9/cascade9/d3d9/d3dx/modeldata"
	"github.com/cascade9/cascade9/internal/polygon"
	"github.com/cascade9/cascade9/skin"
	"github.com/go-gl/mathgl/mgl32"
)

// A Figure is a copy of a model's geometry, and the pose that it was last given.
type Figure struct {
	Skeleton   *skin.Skeleton
	Placements []Placement
	Frames     []mgl32.Mat4 // from each frame's space to the model's

	rest, pose     *skin.Pose
	joints         []mgl32.Mat4
	palette        *skin.Palette
	morphed, posed []skin.Point
}

// A Placement is a shape in a frame.
type Placement struct {
	*Shape
	Frame int
	Index int // among the frame's meshes
}

// A Shape is the geometry of one mesh.
type Shape struct {
	Points  []skin.Point // at rest
	Indices []uint32
	Corners int      // of a face
	Used    []uint32 // the points that faces use
	Morphs  []modeldata.MorphTarget
	Weights Weights // nil if the shape is rigid

	joints  []joint // the mesh's bones, and last its own frame
	blender *Blender
}

// A joint ties vertices to a frame.
type joint struct {
	frame  int // or ownFrame
	offset mgl32.Mat4
}

// ownFrame stands for the frame that shows the shape.
const ownFrame = -1

// NewFigure checks a model and copies what it needs. It also returns the mesh of each placement. maxInfluences is as
// the limit of [NewWeights].
func NewFigure(model *modeldata.Model, maxInfluences int) (*Figure, []*modeldata.Mesh, error) {
	skeleton, err := model.Skeleton()
	if err != nil {
		return nil, nil, err
	}
	f := &Figure{Skeleton: skeleton, rest: skeleton.NewPose()}
	var meshes []*modeldata.Mesh
	shapes := map[*modeldata.Mesh]*Shape{}
	for frame, data := range model.AllFrames() {
		for index, mesh := range data.Meshes {
			if shapes[mesh] == nil {
				if err := mesh.Validate(); err != nil {
					return nil, nil, err
				}
				shapes[mesh] = newShape(mesh, skeleton, maxInfluences)
			}
			if len(mesh.Indices) > 0 {
				f.Placements = append(f.Placements, Placement{shapes[mesh], frame, index})
				meshes = append(meshes, mesh)
			}
		}
	}
	return f, meshes, nil
}

// Normals returns a valid mesh's normals, or smooth ones if it has none.
func Normals(mesh *modeldata.Mesh) []mgl32.Vec3 {
	if len(mesh.Normals) > 0 {
		return mesh.Normals
	}
	if mesh.Corners() < 3 {
		return polygon.SmoothNormals(nil, mesh.Positions)
	}
	return polygon.SmoothNormals(mesh.Indices, mesh.Positions)
}

func newShape(mesh *modeldata.Mesh, skeleton *skin.Skeleton, maxInfluences int) *Shape {
	s := &Shape{
		Points:  make([]skin.Point, len(mesh.Positions)),
		Indices: slices.Clone(mesh.Indices),
		Corners: mesh.Corners(),
		Used:    make([]uint32, 0, len(mesh.Positions)),
	}
	for i, normal := range Normals(mesh) {
		s.Points[i] = skin.Point{Position: mesh.Positions[i], Normal: normal}
	}
	seen := make([]bool, len(s.Points))
	for _, index := range s.Indices {
		if !seen[index] {
			seen[index] = true
			s.Used = append(s.Used, index)
		}
	}
	for _, target := range mesh.Morphs {
		target.Positions = slices.Clone(target.Positions)
		target.Normals = slices.Clone(target.Normals)
		s.Morphs = append(s.Morphs, target)
	}
	skinned := false
	for _, bone := range mesh.Bones {
		frame, found := skeleton.Find(bone.Name)
		if !found {
			frame = ownFrame
		}
		skinned = skinned || found
		s.joints = append(s.joints, joint{frame, bone.Offset})
	}
	s.joints = append(s.joints, joint{frame: ownFrame})
	if skinned {
		s.Weights = NewWeights(mesh.Bones, len(s.Points), maxInfluences)
	}
	return s
}

// SetPose works out every frame's matrix, for a pose or at rest for nil.
func (f *Figure) SetPose(pose *skin.Pose) error {
	if pose == nil {
		pose = f.rest
	}
	n := f.Skeleton.Len()
	if pose.Skeleton() == nil || pose.Skeleton().Len() != n || len(pose.Local) != n || len(pose.Morphs) != n {
		return fmt.Errorf("the pose is not of a skeleton with the model's %d frames", n)
	}
	f.pose = pose
	f.Frames = pose.Matrices(f.Frames, mgl32.Ident4())
	return nil
}

// Joint returns the matrix from a shape's space to the model's, for the vertices of one of its bones.
func (f *Figure) Joint(p Placement, bone int) mgl32.Mat4 {
	j := &p.joints[bone]
	if j.frame == ownFrame {
		return f.Frames[p.Frame]
	}
	return f.Frames[j.frame].Mul4(j.offset)
}

// Matrix returns the matrix from a shape's space to the model's. A skin has many, and that of its first vertex's
// heaviest bone stands for them all.
func (f *Figure) Matrix(p Placement) mgl32.Mat4 {
	if p.Weights == nil {
		return f.Frames[p.Frame]
	}
	heaviest := p.Weights[p.Used[0]][0]
	return f.Joint(p, heaviest.Bone)
}

// Mirrored reports whether a shape's frame or skeleton turns it inside out.
func (f *Figure) Mirrored(p Placement) bool {
	m := f.Matrix(p)
	x, y, z := polygon.Unit(m.Col(0).Vec3()), polygon.Unit(m.Col(1).Vec3()), polygon.Unit(m.Col(2).Vec3())
	return x.Cross(y).Dot(z) < 0
}

// MorphWeights returns the weights of a shape's first morph targets. The others are 0.
func (f *Figure) MorphWeights(p Placement) []float32 {
	weights := f.pose.Morphs[p.Frame]
	return weights[:min(len(weights), len(p.Morphs))]
}

// Morphed returns a shape's points in its own space, before skinning. They last until the next call.
func (f *Figure) Morphed(p Placement) []skin.Point {
	weights := f.MorphWeights(p)
	if len(weights) == 0 {
		return p.Points
	}
	f.morphed = append(f.morphed[:0], p.Points...)
	for i, weight := range weights {
		if weight == 0 {
			continue
		}
		target := &p.Morphs[i]
		for v := range target.Positions {
			addScaled(&f.morphed[v].Position, &target.Positions[v], weight)
		}
		for v := range target.Normals {
			addScaled(&f.morphed[v].Normal, &target.Normals[v], weight)
		}
	}
	return f.morphed
}

// Posed returns a shape's points in the model's space. They last until the next call. Normals are not of unit length.
func (f *Figure) Posed(p Placement) ([]skin.Point, error) {
	points := f.Morphed(p)
	f.posed = resize(f.posed, len(points))
	if p.Weights == nil {
		f.place(p, points)
		return f.posed, nil
	}
	if p.blender == nil {
		if f.palette == nil {
			f.palette = new(skin.Palette)
		}
		blender, err := NewBlender(p.Weights, f.palette)
		if err != nil {
			return nil, err
		}
		p.blender = blender
	}
	f.joints = f.joints[:0]
	for bone := range p.joints {
		f.joints = append(f.joints, f.Joint(p, bone))
	}
	return f.posed, p.blender.Blend(f.posed, points, f.joints)
}

func (f *Figure) place(p Placement, points []skin.Point) {
	m := &f.Frames[p.Frame]
	x, y, z, origin := m.Col(0).Vec3(), m.Col(1).Vec3(), m.Col(2).Vec3(), m.Col(3).Vec3()
	// These are the columns of the inverse transpose, but for a factor.
	nx, ny, nz := y.Cross(z), z.Cross(x), x.Cross(y)
	sign := float32(1)
	if f.Mirrored(p) {
		sign = -1
	}
	for i := range points {
		from := &points[i]
		to := &f.posed[i]
		*to = skin.Point{Position: origin}
		addScaled(&to.Position, &x, from.Position[0])
		addScaled(&to.Position, &y, from.Position[1])
		addScaled(&to.Position, &z, from.Position[2])
		addScaled(&to.Normal, &nx, sign*from.Normal[0])
		addScaled(&to.Normal, &ny, sign*from.Normal[1])
		addScaled(&to.Normal, &nz, sign*from.Normal[2])
	}
}
