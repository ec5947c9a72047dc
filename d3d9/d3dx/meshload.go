package d3dx

import (
	"io/fs"
	"slices"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx/internal/deform"
	"github.com/cascade9/cascade9/d3d9/d3dx/modeldata"
)

// MeshContainer is a D3DXMESHCONTAINER: a mesh on a device, for a program that draws and skins it with its own calls.
type MeshContainer struct {
	Name string
	Mesh *Mesh // for the program to release
	// Materials has one for each subset. As in D3DX their textures are not loaded; [TextureCache.Load] does that.
	Materials []*Material
	SkinInfo  *SkinInfo // nil if the mesh has no bones
}

// CreateMeshContainer puts a mesh of triangles on a device, without its morph targets. The vertices always have
// normals.
func CreateMeshContainer(dev *d3d9.Device, data *modeldata.Mesh) (*MeshContainer, error) {
	const call = "CreateMeshContainer"
	if err := data.Validate(); err != nil {
		return nil, badArgument(call, "%v", err)
	}
	if data.Corners() < 3 || data.NumFaces() == 0 {
		return nil, badArgument(call, "mesh %q has no triangles", data.Name)
	}
	mesh, err := createMesh(dev, interleave(data), plainMesh)
	if err != nil {
		return nil, err
	}
	container := &MeshContainer{Name: data.Name, Mesh: mesh}
	for _, material := range materialsOf(data) {
		container.Materials = append(container.Materials, new(*material))
	}
	if len(data.Bones) > 0 {
		container.SkinInfo, err = CreateSkinInfo(len(data.Positions), data.Bones)
	}
	return container, err
}

// LoadMesh reads a model's file as one mesh, at rest, as D3DXLoadMeshFromX does. It is [ReadModel], [MergeMeshes] and
// [CreateMeshContainer] in turn; the first of those also gives the file's warnings.
func LoadMesh(dev *d3d9.Device, fsys fs.FS, name string) (*MeshContainer, error) {
	model, err := ReadModel(fsys, name, nil)
	if err != nil {
		return nil, err
	}
	merged, err := MergeMeshes(model, nil)
	if err != nil {
		return nil, err
	}
	merged.Name = name
	return CreateMeshContainer(dev, merged)
}

// whiteMaterial is that of a mesh without any. It is only ever copied.
var whiteMaterial = modeldata.NewMaterial(d3d9.ColorValue{R: 1, G: 1, B: 1, A: 1})

func materialsOf(mesh *modeldata.Mesh) []*Material {
	if len(mesh.Materials) == 0 {
		return []*Material{whiteMaterial}
	}
	return mesh.Materials
}

// attributesOf returns a new list with the material of each face.
func attributesOf(mesh *modeldata.Mesh) []int {
	attributes := make([]int, mesh.NumFaces())
	copy(attributes, mesh.Attributes)
	return attributes
}

// interleave lays out a valid mesh's vertices as a device takes them.
func interleave(mesh *modeldata.Mesh) MeshData {
	fvf := d3d9.FVF_XYZ | d3d9.FVF_NORMAL
	columns := [][]byte{d3d9.Bytes(mesh.Positions), d3d9.Bytes(deform.Normals(mesh))}
	if len(mesh.Diffuse) > 0 {
		fvf |= d3d9.FVF_DIFFUSE
		columns = append(columns, d3d9.Bytes(mesh.Diffuse))
	}
	if len(mesh.Specular) > 0 {
		fvf |= d3d9.FVF_SPECULAR
		columns = append(columns, d3d9.Bytes(mesh.Specular))
	}
	for i, set := range mesh.TexCoords {
		sizes := [...]d3d9.FVF{
			d3d9.FVF_TEXCOORDSIZE1(i), d3d9.FVF_TEXCOORDSIZE2(i), d3d9.FVF_TEXCOORDSIZE3(i), d3d9.FVF_TEXCOORDSIZE4(i),
		}
		fvf += d3d9.FVF_TEX1
		fvf |= sizes[set.Size-1]
		columns = append(columns, d3d9.Bytes(set.Values))
	}
	count, stride := len(mesh.Positions), fvf.Size()
	vertices := make([]byte, count*stride)
	offset := 0
	for _, column := range columns {
		size := len(column) / count
		for i := range count {
			copy(vertices[i*stride+offset:], column[i*size:][:size])
		}
		offset += size
	}
	return MeshData{FVF: fvf, Vertices: vertices, Indices: asTriangles(mesh), Subsets: attributesOf(mesh)}
}

// asTriangles repeats the last corner of a line or point.
func asTriangles(mesh *modeldata.Mesh) []uint32 {
	if mesh.Corners() == 3 {
		return mesh.Indices
	}
	indices := make([]uint32, 0, 3*mesh.NumFaces())
	for face := range slices.Chunk(mesh.Indices, mesh.Corners()) {
		last := face[len(face)-1]
		indices = append(indices, face[0], last, last)
	}
	return indices
}
