// Package xmodel turns a .x file into model data.
package xmodel

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx/internal/source"
	"github.com/cascade9/cascade9/d3d9/d3dx/modeldata"
	"github.com/cascade9/cascade9/internal/xfile"
	"github.com/cascade9/cascade9/skin"
	"github.com/go-gl/mathgl/mgl32"
)

const maxWeights = 1 << 25

type converter struct {
	source    *source.File
	file      *xfile.File
	meshes    map[*xfile.Mesh]*modeldata.Mesh
	materials map[*xfile.Material]*modeldata.Material
}

// Read reads a .x file. ticksPerSecond is the rate of clips that do not give one, or 0 to work it out.
func Read(src *source.File, ticksPerSecond float64) (*modeldata.Model, error) {
	file, err := xfile.Parse(src.Name, src.Data)
	if err != nil {
		return nil, err
	}
	c := converter{
		source:    src,
		file:      file,
		meshes:    map[*xfile.Mesh]*modeldata.Mesh{},
		materials: map[*xfile.Material]*modeldata.Material{},
	}
	model, err := c.model(ticksPerSecond)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", src.Name, err)
	}
	return model, nil
}

func (c *converter) model(ticksPerSecond float64) (*modeldata.Model, error) {
	if len(c.file.Frames) == 0 && len(c.file.AnimationSets) == 0 {
		return nil, errors.New("the file ends without a mesh, a frame or an animation")
	}
	for _, warning := range c.file.Warnings {
		c.source.Warn("%s", warning)
	}
	if err := c.checkWeights(); err != nil {
		return nil, err
	}
	model := &modeldata.Model{Encoding: c.file.Encoding}
	frames := make([]*modeldata.Frame, len(c.file.Frames))
	for i, frame := range c.file.Frames {
		frames[i] = c.frame(frame)
		if frame.Parent == skin.NoParent {
			model.Frames = append(model.Frames, frames[i])
		} else {
			frames[frame.Parent].Children = append(frames[frame.Parent].Children, frames[i])
		}
	}
	skeleton, err := model.Skeleton()
	if err != nil {
		return nil, err
	}
	model.Clips, err = makeClips(c.file.AnimationSets, skeleton, ticksPerSecond)
	return model, err
}

// checkWeights counts the weights of vertices, since a position may have any number of normals and of bones.
func (c *converter) checkWeights() error {
	var total int64
	counted := map[*xfile.Mesh]bool{}
	for _, frame := range c.file.Frames {
		for _, mesh := range frame.Meshes {
			if !counted[mesh] {
				counted[mesh] = true
				total += countWeights(mesh)
			}
		}
	}
	if total > maxWeights {
		return fmt.Errorf("%d skin weights are over the limit of %d", total, maxWeights)
	}
	return nil
}

func countWeights(mesh *xfile.Mesh) (total int64) {
	vertices := make([]int64, len(mesh.Positions))
	for _, vertex := range mesh.Vertices {
		vertices[vertex.Position]++
	}
	for _, bone := range mesh.Skins {
		for _, position := range bone.Positions {
			total += vertices[position]
		}
	}
	return total
}

func (c *converter) frame(from xfile.Frame) *modeldata.Frame {
	if from.Transform.Row(3).Sub(mgl32.Vec4{0, 0, 0, 1}).Len() > 1e-3 {
		c.source.Warn("the last column of frame %.80q is not 0, 0, 0, 1, and is read as if it were", from.Name)
	}
	frame := &modeldata.Frame{Name: from.Name, Transform: skin.Decompose(from.Transform)}
	for _, mesh := range from.Meshes {
		if len(mesh.Triangles) == 0 {
			continue
		}
		if c.meshes[mesh] == nil {
			c.meshes[mesh] = c.mesh(mesh)
		}
		frame.Meshes = append(frame.Meshes, c.meshes[mesh])
	}
	return frame
}

func (c *converter) mesh(from *xfile.Mesh) *modeldata.Mesh {
	mesh := &modeldata.Mesh{
		Name:       from.Name,
		Positions:  byVertex(from, from.Positions),
		Normals:    make([]mgl32.Vec3, len(from.Vertices)),
		Diffuse:    colors(byVertex(from, from.Colors[0])),
		Specular:   colors(byVertex(from, from.Colors[1])),
		TexCoords:  texCoords(from),
		Tangents:   byVertex(from, from.Tangents),
		Binormals:  byVertex(from, from.Binormals),
		Indices:    from.Triangles,
		Attributes: make([]int, len(from.TriangleMaterials)),
		Bones:      c.bones(from),
	}
	for i, vertex := range from.Vertices {
		mesh.Normals[i] = vertex.Normal
	}
	for i, material := range from.TriangleMaterials {
		mesh.Attributes[i] = int(material)
	}
	for _, material := range from.Materials {
		mesh.Materials = append(mesh.Materials, c.material(material))
	}
	return mesh
}

// byVertex turns a list with an element for each of the file's positions into one for each vertex.
func byVertex[T any](mesh *xfile.Mesh, byPosition []T) []T {
	if byPosition == nil {
		return nil
	}
	list := make([]T, len(mesh.Vertices))
	for i, vertex := range mesh.Vertices {
		list[i] = byPosition[vertex.Position]
	}
	return list
}

func colors(words []uint32) []d3d9.Color {
	var list []d3d9.Color
	for _, word := range words {
		list = append(list, d3d9.Color(word))
	}
	return list
}

// texCoords keeps each set at its own index, so a set that the file skips is zero.
func texCoords(mesh *xfile.Mesh) []modeldata.TexCoords {
	var sets []modeldata.TexCoords
	for index, from := range mesh.TexCoords {
		if from.Values == nil {
			continue
		}
		for len(sets) < index {
			sets = append(sets, modeldata.TexCoords{Size: 2, Values: make([]float32, 2*len(mesh.Vertices))})
		}
		set := modeldata.TexCoords{Size: from.Size, Values: make([]float32, 0, from.Size*len(mesh.Vertices))}
		for _, vertex := range mesh.Vertices {
			set.Values = append(set.Values, from.Values[from.Size*int(vertex.Position):][:from.Size]...)
		}
		sets = append(sets, set)
	}
	return sets
}

// bones gives the weights of each position to all the vertices that were made of it.
func (c *converter) bones(mesh *xfile.Mesh) []modeldata.Bone {
	if len(mesh.Skins) == 0 {
		return nil
	}
	// Each position's vertices make a chain.
	const end = -1
	first := slices.Repeat([]int32{end}, len(mesh.Positions))
	next := make([]int32, len(mesh.Vertices))
	for i, vertex := range slices.Backward(mesh.Vertices) {
		next[i] = first[vertex.Position]
		first[vertex.Position] = int32(i)
	}
	bones := make([]modeldata.Bone, len(mesh.Skins))
	for i, from := range mesh.Skins {
		bone := &bones[i]
		bone.Name = from.Bone
		if from.Frame >= 0 { // its name may be spelt another way
			bone.Name = c.file.Frames[from.Frame].Name
		}
		bone.Offset = from.Offset
		bone.Vertices = make([]uint32, 0, len(from.Positions))
		bone.Weights = make([]float32, 0, len(from.Positions))
		for k, position := range from.Positions {
			for vertex := first[position]; vertex != end; vertex = next[vertex] {
				bone.Vertices = append(bone.Vertices, uint32(vertex))
				bone.Weights = append(bone.Weights, from.Weights[k])
			}
		}
	}
	return bones
}

func (c *converter) material(from *xfile.Material) *modeldata.Material {
	if known, ok := c.materials[from]; ok {
		return known
	}
	material := modeldata.NewMaterial(colorValue(from.Diffuse))
	material.Name = from.Name
	material.Emissive = colorValue(from.Emissive.Vec4(1))
	if from.Power >= 0 { // Direct3D defines no highlight for a negative power
		material.Specular = colorValue(from.Specular.Vec4(1))
		material.Power = from.Power
	}
	material.TextureName = xfile.DecodeName([]byte(from.Texture))
	diffuse, _, _ := strings.Cut(from.Texture, "*") // MikuMikuDance puts a sphere map's name after it
	material.Image = c.source.Picture(diffuse)
	c.materials[from] = material
	return material
}

func colorValue(v mgl32.Vec4) d3d9.ColorValue {
	return d3d9.ColorValue{R: v[0], G: v[1], B: v[2], A: v[3]}
}
