package d3dx

import (
	"slices"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx/internal/deform"
	"github.com/cascade9/cascade9/d3d9/d3dx/modeldata"
	"github.com/cascade9/cascade9/internal/polygon"
	"github.com/cascade9/cascade9/skin"
)

// maxMergedVertices stops a small file, whose frames show one mesh many times, from taking all memory.
const maxMergedVertices = 1 << 24

// MergeMeshes returns all the triangles of a model as one rigid mesh, in a pose or at rest for nil. It shares the
// model's materials. Lines, points, tangents and binormals are left out.
func MergeMeshes(model *modeldata.Model, pose *skin.Pose) (*modeldata.Mesh, error) {
	const call = "MergeMeshes"
	if model == nil {
		return nil, badArgument(call, "the model is nil")
	}
	figure, meshes, err := deform.NewFigure(model, 0)
	if err == nil {
		err = figure.SetPose(pose)
	}
	if err != nil {
		return nil, badArgument(call, "%v", err)
	}
	m := meshMerger{attributeOf: map[*Material]int{}}
	var vertices int64
	for _, mesh := range meshes {
		if mesh.Corners() == 3 {
			m.makeRoomFor(mesh)
			vertices += int64(len(mesh.Positions))
		}
	}
	if vertices > maxMergedVertices {
		return nil, badArgument(call, "%d vertices are over the limit of %d", vertices, maxMergedVertices)
	}
	for i, p := range figure.Placements {
		if p.Corners < 3 {
			continue
		}
		points, err := figure.Posed(p)
		if err != nil {
			return nil, err
		}
		first := len(m.Positions)
		m.addVertices(meshes[i], points)
		m.addFaces(meshes[i], first, figure.Mirrored(p))
	}
	return &m.Mesh, nil
}

type meshMerger struct {
	modeldata.Mesh
	hasDiffuse, hasSpecular bool
	attributeOf             map[*Material]int
}

// makeRoomFor gives the merged vertices all that a mesh's have.
func (m *meshMerger) makeRoomFor(mesh *modeldata.Mesh) {
	m.hasDiffuse = m.hasDiffuse || len(mesh.Diffuse) > 0
	m.hasSpecular = m.hasSpecular || len(mesh.Specular) > 0
	for i, set := range mesh.TexCoords {
		if i == len(m.TexCoords) {
			m.TexCoords = append(m.TexCoords, modeldata.TexCoords{})
		}
		m.TexCoords[i].Size = max(m.TexCoords[i].Size, set.Size)
	}
}

func (m *meshMerger) addVertices(mesh *modeldata.Mesh, points []skin.Point) {
	for _, point := range points {
		m.Positions = append(m.Positions, point.Position)
		m.Normals = append(m.Normals, polygon.UnitOrUp(point.Normal))
	}
	if m.hasDiffuse {
		m.Diffuse = append(m.Diffuse, colorsOf(mesh, mesh.Diffuse, diffuseOf)...)
	}
	if m.hasSpecular {
		m.Specular = append(m.Specular, colorsOf(mesh, mesh.Specular, specularOf)...)
	}
	for i := range m.TexCoords {
		set := &m.TexCoords[i]
		added := make([]float32, set.Size*len(points))
		if i < len(mesh.TexCoords) {
			own := mesh.TexCoords[i]
			for v := range points {
				copy(added[v*set.Size:], own.Values[v*own.Size:][:own.Size])
			}
		}
		set.Values = append(set.Values, added...)
	}
}

func diffuseOf(m *Material) d3d9.ColorValue  { return m.Diffuse }
func specularOf(m *Material) d3d9.ColorValue { return m.Specular }

// colorsOf returns a mesh's own vertex colours or, if it has none, those of its materials, for which they stand in.
func colorsOf(mesh *modeldata.Mesh, own []d3d9.Color, colorOf func(*Material) d3d9.ColorValue) []d3d9.Color {
	if len(own) > 0 {
		return own
	}
	colors := make([]d3d9.Color, len(mesh.Positions))
	materials := materialsOf(mesh)
	for face, attribute := range attributesOf(mesh) {
		for _, vertex := range mesh.Indices[3*face:][:3] {
			colors[vertex] = colorOf(materials[attribute]).Color()
		}
	}
	return colors
}

func (m *meshMerger) addFaces(mesh *modeldata.Mesh, firstVertex int, mirrored bool) {
	materials := materialsOf(mesh)
	for face, attribute := range attributesOf(mesh) {
		material := materials[attribute]
		corners := [3]uint32(mesh.Indices[3*face:])
		if mirrored && material.Sides != modeldata.SidesUnspecified {
			slices.Reverse(corners[1:])
		}
		for _, vertex := range corners {
			m.Indices = append(m.Indices, uint32(firstVertex)+vertex)
		}
		m.Attributes = append(m.Attributes, m.attribute(material))
	}
}

func (m *meshMerger) attribute(material *Material) int {
	attribute, known := m.attributeOf[material]
	if known {
		return attribute
	}
	m.attributeOf[material] = len(m.Materials)
	if material == whiteMaterial {
		material = new(*whiteMaterial)
	}
	m.Materials = append(m.Materials, material)
	return len(m.Materials) - 1
}
