package d3dx

import (
	"slices"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx/internal/deform"
	"github.com/cascade9/cascade9/d3d9/d3dx/modeldata"
	"github.com/cascade9/cascade9/skin"
	"github.com/go-gl/mathgl/mgl32"
)

// SkinInfo is an ID3DXSkinInfo: the bones of a mesh, for a program that skins it with its own calls. A [Model] does all
// of this by itself.
//
// Vertices that no bone moves get one more bone, with no name and the identity as its offset. It stands for the frame
// that shows the mesh.
type SkinInfo struct {
	bones    []modeldata.Bone
	weights  deform.Weights
	blender  *deform.Blender
	from, to []skin.Point
}

// BoneCombination is a D3DXBONECOMBINATION: one draw of a blended mesh. Its AttribID is the original subset, and so
// the material.
type BoneCombination struct {
	AttributeRange
	BoneIDs []int // the bone for each of TS_WORLDMATRIX(0) onwards; unlike D3DX's, the list has no unused entries
}

// BlendedMesh is a mesh for vertex blending.
type BlendedMesh struct {
	Mesh *Mesh // for the program to release
	// MaxInfluences is one more than the weights in a vertex.
	MaxInfluences int
	// Combinations has one for each subset of Mesh.
	Combinations []BoneCombination
}

// CreateSkinInfo makes the skin of a mesh from a copy of its bones.
func CreateSkinInfo(numVertices int, bones []modeldata.Bone) (*SkinInfo, error) {
	const call = "CreateSkinInfo"
	const mostVertices = 1 << 26
	if numVertices < 1 || numVertices > mostVertices {
		return nil, badArgument(call, "%d vertices are not from 1 to %d", numVertices, mostVertices)
	}
	mesh := modeldata.Mesh{Positions: make([]mgl32.Vec3, numVertices), Bones: bones}
	if err := mesh.Validate(); err != nil {
		return nil, badArgument(call, "%v", err)
	}
	s := &SkinInfo{bones: cloneBones(bones), weights: deform.NewWeights(bones, numVertices, 0)}
	rest := modeldata.Bone{Offset: mgl32.Ident4()}
	for vertex, influences := range s.weights {
		if influences[0].Bone == len(bones) {
			rest.Vertices = append(rest.Vertices, uint32(vertex))
			rest.Weights = append(rest.Weights, 1)
		}
	}
	if len(rest.Vertices) > 0 {
		s.bones = append(s.bones, rest)
	}
	return s, nil
}

func cloneBones(bones []modeldata.Bone) []modeldata.Bone {
	bones = slices.Clone(bones)
	for i := range bones {
		bones[i].Vertices = slices.Clone(bones[i].Vertices)
		bones[i].Weights = slices.Clone(bones[i].Weights)
	}
	return bones
}

// NumBones returns the number of bones.
func (s *SkinInfo) NumBones() int { return len(s.bones) }

// Bones returns a copy of the bones, with what D3DX's GetBoneName, GetBoneOffsetMatrix and GetBoneInfluence give.
func (s *SkinInfo) Bones() []modeldata.Bone { return cloneBones(s.bones) }

// MaxVertexInfluences returns the most bones that move one vertex.
func (s *SkinInfo) MaxVertexInfluences() int { return s.weights.Most() }

// MaxFaceInfluences returns the most bones that move one of a mesh's triangles, which is the smallest palette it fits.
func (s *SkinInfo) MaxFaceInfluences(mesh *Mesh) (int, error) {
	if err := s.checkMesh("SkinInfo.MaxFaceInfluences", mesh); err != nil {
		return 0, err
	}
	most := 0
	var bones []skin.Influence
	for triangle := range slices.Chunk(mesh.data.Indices, 3) {
		bones = s.weights.FaceBones(bones[:0], triangle)
		most = max(most, len(bones))
	}
	return most, nil
}

func (s *SkinInfo) checkMesh(call string, mesh *Mesh) error {
	if err := mesh.checkAlive(call); err != nil {
		return err
	}
	if mesh.NumVertices() != len(s.weights) {
		return badArgument(call, "the mesh has %d vertices, and the skin %d", mesh.NumVertices(), len(s.weights))
	}
	if mesh.data.FVF&d3d9.FVF_POSITION_MASK != d3d9.FVF_XYZ {
		return badArgument(call, "the mesh's %v does not start with FVF_XYZ", mesh.data.FVF)
	}
	return nil
}

// ConvertToBlendedMesh makes a mesh for vertex blending without indices, in which each draw has at most four bones. As
// in D3DX, a triangle with more loses the lightest.
func (s *SkinInfo) ConvertToBlendedMesh(mesh *Mesh) (*BlendedMesh, error) {
	const call = "SkinInfo.ConvertToBlendedMesh"
	if err := s.checkMesh(call, mesh); err != nil {
		return nil, err
	}
	weights := deform.NewWeights(s.bones, len(s.weights), skin.MaxInfluences)
	weights.FitTriangles(mesh.data.Indices, skin.MaxInfluences)
	return convertMesh(call, mesh, weights, skin.Limits{Unindexed: true})
}

// ConvertToIndexedBlendedMesh makes a mesh for indexed vertex blending, in which each draw has at most paletteSize
// bones. As in D3DX, a vertex keeps its four heaviest. If a triangle does not fit, the error matches
// [skin.ErrDoesNotFit].
func (s *SkinInfo) ConvertToIndexedBlendedMesh(mesh *Mesh, paletteSize int) (*BlendedMesh, error) {
	const call = "SkinInfo.ConvertToIndexedBlendedMesh"
	if err := s.checkMesh(call, mesh); err != nil {
		return nil, err
	}
	if paletteSize < 1 || paletteSize > skin.PaletteSize {
		return nil, badArgument(call, "a palette of %d is not from 1 to %d", paletteSize, skin.PaletteSize)
	}
	return convertMesh(call, mesh, s.weights, skin.Limits{Palette: paletteSize})
}

func convertMesh(call string, mesh *Mesh, weights deform.Weights, limits skin.Limits) (*BlendedMesh, error) {
	data, err := splitForBlending(mesh.data, weights.Heaviest(), limits)
	if err != nil {
		return nil, errorIn(call, err)
	}
	blended, err := createMesh(mesh.device, data.MeshData, plainMesh)
	if err != nil {
		return nil, err
	}
	return &BlendedMesh{Mesh: blended, MaxInfluences: data.weights + 1, Combinations: data.combinations}, nil
}

// UpdateSkinnedMesh skins src on the CPU, with all the bones of each vertex, and writes the positions and normals to
// dst, a clone of it. Each bone's matrix is its offset times its frame's combined matrix, and must be affine.
func (s *SkinInfo) UpdateSkinnedMesh(boneTransforms []mgl32.Mat4, src, dst *Mesh) error {
	const call = "SkinInfo.UpdateSkinnedMesh"
	for _, mesh := range [...]*Mesh{src, dst} {
		if err := s.checkMesh(call, mesh); err != nil {
			return err
		}
	}
	if len(boneTransforms) < len(s.bones) {
		return badArgument(call, "there are %d matrices for %d bones", len(boneTransforms), len(s.bones))
	}
	if s.blender == nil {
		blender, err := deform.NewBlender(s.weights, new(skin.Palette))
		if err != nil {
			return errorIn(call, err)
		}
		s.blender = blender
		s.from = make([]skin.Point, len(s.weights))
		s.to = make([]skin.Point, len(s.weights))
	}
	normal, hasNormal := normalOffset(src.data.FVF)
	for i := range s.from {
		s.from[i] = skin.Point{Position: readVec3(src.vertex(i))}
		if hasNormal {
			s.from[i].Normal = readVec3(src.vertex(i)[normal:])
		}
	}
	if err := s.blender.Blend(s.to, s.from, boneTransforms); err != nil {
		return errorIn(call, err)
	}
	return dst.writePoints(s.to, nil)
}

// writePoints gives each vertex the position and normal of its source among points. Nil sources are 0, 1, 2 and so on.
func (m *Mesh) writePoints(points []skin.Point, sources []uint32) error {
	normal, hasNormal := normalOffset(m.data.FVF)
	for i := range m.NumVertices() {
		source := i
		if sources != nil {
			source = int(sources[i])
		}
		vertex := m.vertex(i)
		writeVec3(vertex, points[source].Position)
		if hasNormal {
			writeVec3(vertex[normal:], points[source].Normal)
		}
	}
	return m.upload()
}
