package main

import (
	"math"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx/modeldata"
	"github.com/go-gl/mathgl/mgl32"
)

const figureHeight = 2.5

// joint is a bone's name, and its place in the figure at rest.
type joint struct {
	name  string
	place mgl32.Vec3
}

// limb is a stretched ball that bends at a joint. Vertices at the joint stay with its parent,
// vertices as far away as reach follow the joint, and those between follow both.
type limb struct {
	center, radii mgl32.Vec3
	color         d3d9.ColorValue
	parent, joint joint
	reach         float32
}

func (l limb) mesh() *modeldata.Mesh {
	const steps = 24
	mesh := &modeldata.Mesh{Materials: []*modeldata.Material{modeldata.NewMaterial(l.color)}}
	coords := modeldata.TexCoords{Size: 2}
	parent, own := boneOf(l.parent), boneOf(l.joint)
	for ring := range steps + 1 {
		for slice := range steps + 1 {
			unit := mgl32.SphericalToCartesian(1, math.Pi*float32(ring)/steps, 2*math.Pi*float32(slice)/steps)
			position := l.center.Add(mgl32.Diag3(l.radii).Mul3x1(unit))
			weight := min(position.Sub(l.joint.place).Len()/l.reach, 1)

			n := uint32(len(mesh.Positions))
			mesh.Positions = append(mesh.Positions, position)
			mesh.Normals = append(mesh.Normals, mgl32.Diag3(l.radii).Inv().Mul3x1(unit).Normalize())
			coords.Values = append(coords.Values, 0.5, position.Y()/figureHeight)
			own.Vertices, own.Weights = append(own.Vertices, n), append(own.Weights, weight)
			parent.Vertices, parent.Weights = append(parent.Vertices, n), append(parent.Weights, 1-weight)
			if ring < steps && slice < steps {
				below := n + steps + 1
				mesh.Indices = append(mesh.Indices, n, below, n+1, n+1, below, below+1)
			}
		}
	}
	mesh.TexCoords = []modeldata.TexCoords{coords}
	mesh.Bones = []modeldata.Bone{parent, own}
	return mesh
}

// boneOf returns a bone whose offset makes vertices turn about the joint.
func boneOf(j joint) modeldata.Bone {
	return modeldata.Bone{Name: j.name, Offset: mgl32.Translate3D(j.place.Mul(-1).Elem())}
}
