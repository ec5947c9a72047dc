package modeldata

import (
	"errors"
	"fmt"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/go-gl/mathgl/mgl32"
)

// MaxTexCoordSets is the most sets of texture coordinates that a mesh can have.
const MaxTexCoordSets = 8

// Mesh is a list of faces with their materials and their skin. Only Positions and Indices are required; each other
// list is empty, or has an element for every vertex or face.
type Mesh struct {
	Name string

	Positions         []mgl32.Vec3
	Normals           []mgl32.Vec3 // a loaded mesh always has them, of unit length
	Diffuse, Specular []d3d9.Color
	TexCoords         []TexCoords
	// Tangents and Binormals are for a program's own shaders. Drawing does not use them.
	Tangents, Binormals []mgl32.Vec3

	// Primitive says what a face is: PT_TRIANGLELIST, for which 0 also stands, PT_LINELIST or PT_POINTLIST.
	Primitive d3d9.PrimitiveType
	Indices   []uint32 // the corners of each face in turn
	// Attributes has each face's index into Materials. Without it, every face has the first material.
	Attributes []int
	Materials  []*Material // without any, the mesh is white; meshes may share one

	Bones  []Bone
	Morphs []MorphTarget
}

// TexCoords is one set of texture coordinates.
type TexCoords struct {
	Size   int       // the numbers for each vertex, from 1 to 4
	Values []float32 // those of each vertex in turn
}

// Bone is the pull of one frame on a mesh. A vertex may have any number of bones, and its weights are scaled to sum to
// 1. A vertex with no bone stays with the frame that shows the mesh, and so does one whose bone names no frame.
type Bone struct {
	Name     string     // of the frame
	Offset   mgl32.Mat4 // from the mesh's space to the frame's
	Vertices []uint32
	Weights  []float32 // one for each of Vertices
}

// MorphTarget is another shape of a mesh, as what a weight of 1 adds to each vertex. Either list may be empty.
type MorphTarget struct {
	Name               string
	Positions, Normals []mgl32.Vec3
}

// Corners returns the number of indices in a face: 3, or 2 for lines and 1 for points.
func (m *Mesh) Corners() int {
	switch m.Primitive {
	case d3d9.PT_POINTLIST:
		return 1
	case d3d9.PT_LINELIST:
		return 2
	}
	return 3
}

// NumFaces returns the number of triangles, lines or points.
func (m *Mesh) NumFaces() int { return len(m.Indices) / m.Corners() }

// Validate reports the first list whose length is wrong, or index that is out of range. A loaded mesh has none.
func (m *Mesh) Validate() error {
	if m == nil {
		return errors.New("a mesh is nil")
	}
	for _, check := range []func() error{m.checkVertices, m.checkFaces, m.checkMaterials, m.checkBones} {
		if err := check(); err != nil {
			return fmt.Errorf("mesh %q: %w", m.Name, err)
		}
	}
	return nil
}

func (m *Mesh) checkVertices() error {
	type list struct {
		name   string
		length int
	}
	lists := []list{
		{"normals", len(m.Normals)},
		{"diffuse colours", len(m.Diffuse)},
		{"specular colours", len(m.Specular)},
		{"tangents", len(m.Tangents)},
		{"binormals", len(m.Binormals)},
	}
	for _, target := range m.Morphs {
		lists = append(lists, list{"positions in a morph target", len(target.Positions)})
		lists = append(lists, list{"normals in a morph target", len(target.Normals)})
	}
	for _, l := range lists {
		if l.length != 0 && l.length != len(m.Positions) {
			return fmt.Errorf("there are %d %s for %d vertices", l.length, l.name, len(m.Positions))
		}
	}
	if len(m.TexCoords) > MaxTexCoordSets {
		return fmt.Errorf("%d sets of coordinates are over the limit of %d", len(m.TexCoords), MaxTexCoordSets)
	}
	for i, set := range m.TexCoords {
		if set.Size < 1 || set.Size > 4 || len(set.Values) != set.Size*len(m.Positions) {
			return fmt.Errorf("coordinate set %d has %d values and size %d, for %d vertices; a size is from 1 to 4",
				i, len(set.Values), set.Size, len(m.Positions))
		}
	}
	return nil
}

func (m *Mesh) checkFaces() error {
	switch m.Primitive {
	case 0, d3d9.PT_TRIANGLELIST, d3d9.PT_LINELIST, d3d9.PT_POINTLIST:
	default:
		return fmt.Errorf("%v is not a list of triangles, lines or points", m.Primitive)
	}
	if len(m.Indices)%m.Corners() != 0 {
		return fmt.Errorf("%d indices do not make whole faces of %d", len(m.Indices), m.Corners())
	}
	return m.checkIndices(m.Indices)
}

func (m *Mesh) checkIndices(indices []uint32) error {
	for _, index := range indices {
		if uint64(index) >= uint64(len(m.Positions)) {
			return fmt.Errorf("index %d is past the %d vertices", index, len(m.Positions))
		}
	}
	return nil
}

func (m *Mesh) checkMaterials() error {
	if len(m.Attributes) != 0 && len(m.Attributes) != m.NumFaces() {
		return fmt.Errorf("there are %d attributes for %d faces", len(m.Attributes), m.NumFaces())
	}
	for _, attribute := range m.Attributes {
		if attribute < 0 || attribute >= max(1, len(m.Materials)) {
			return fmt.Errorf("attribute %d is not one of the %d materials", attribute, len(m.Materials))
		}
	}
	for i, material := range m.Materials {
		if material == nil {
			return fmt.Errorf("material %d is nil", i)
		}
	}
	return nil
}

func (m *Mesh) checkBones() error {
	for _, bone := range m.Bones {
		if len(bone.Weights) != len(bone.Vertices) {
			return fmt.Errorf("bone %q has %d weights for %d vertices", bone.Name, len(bone.Weights), len(bone.Vertices))
		}
		if err := m.checkIndices(bone.Vertices); err != nil {
			return fmt.Errorf("bone %q: %w", bone.Name, err)
		}
	}
	return nil
}
