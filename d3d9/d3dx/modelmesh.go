package d3dx

import (
	"cmp"
	"errors"
	"slices"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx/internal/deform"
	"github.com/cascade9/cascade9/d3d9/d3dx/modeldata"
	"github.com/cascade9/cascade9/skin"
	"github.com/go-gl/mathgl/mgl32"
)

// A modelMesh is one of a model's meshes on the device, in batches that each have one material and fit one palette.
type modelMesh struct {
	skinning Skinning
	weights  int // stored in a vertex
	batches  []batch
	levels   []*Mesh  // of falling detail, over one vertex buffer; a subset is an index into batches
	sources  []uint32 // the shape's point for each vertex of the buffer, or nil if they are the same

	materials  []*Material // by attribute; nil where no face has it
	attributes []int       // by face of the shape
	bounds     Bounds      // at rest, in the mesh's own space
	colors     vertexColors

	morphs    []float32          // the weights with which the buffer was last written
	back      *d3d9.VertexBuffer // the same vertices with their normals turned round, once a draw has needed them
	backFresh bool
}

type batch struct {
	material *Material
	bones    []int      // for each entry of the palette
	center   mgl32.Vec3 // at rest, in the mesh's own space
}

// vertexColors says what a mesh's diffuse colours are like.
type vertexColors struct{ present, allWhite, translucent bool }

func describeColors(colors []d3d9.Color) vertexColors {
	const white, leastOpaque d3d9.Color = 0xffffffff, 0xff000000
	if len(colors) == 0 {
		return vertexColors{}
	}
	least := slices.Min(colors)
	return vertexColors{present: true, allWhite: least == white, translucent: least < leastOpaque}
}

func (b *modelBuilder) buildMesh(source *modeldata.Mesh, shape *deform.Shape) (*modelMesh, error) {
	mesh := &modelMesh{
		materials:  make([]*Material, len(materialsOf(source))),
		attributes: attributesOf(source),
		bounds:     emptyBounds(),
		colors:     describeColors(source.Diffuse),
	}
	for _, point := range shape.Used {
		mesh.bounds.add(source.Positions[point])
	}
	data, err := b.chooseSkinning(mesh, interleave(source), shape.Weights)
	if err != nil {
		return nil, err
	}
	if shape.Corners == 1 {
		data.listPoints()
	}
	mesh.weights, mesh.sources = data.weights, data.sources

	kind := meshKind{corners: shape.Corners, dynamic: mesh.skinning == SkinningCPU || len(shape.Morphs) > 0}
	full, err := createMesh(b.device, data.MeshData, kind)
	if err != nil {
		return nil, err
	}
	mesh.levels = []*Mesh{full}
	b.meshes = append(b.meshes, mesh)
	for _, combination := range data.combinations {
		material := b.material(materialsOf(source)[combination.AttribID])
		mesh.materials[combination.AttribID] = material
		mesh.addBatch(material, combination)
	}
	if shape.Corners < 3 {
		return mesh, nil
	}
	return mesh, mesh.addLevels(b.options.Levels, shape.Weights)
}

// chooseSkinning takes the first way that the mesh fits, and returns its vertices for that way.
func (b *modelBuilder) chooseSkinning(mesh *modelMesh, data MeshData, weights deform.Weights) (*blendedData, error) {
	if weights == nil {
		return withoutBlending(data), nil
	}
	influences := weights.Heaviest()
	for _, way := range b.waysOnDevice(weights) {
		blended, err := splitForBlending(data, influences, b.limits(way))
		if !errors.Is(err, skin.ErrDoesNotFit) {
			mesh.skinning = way
			return blended, err
		}
	}
	mesh.skinning = SkinningCPU
	return withoutBlending(data), nil
}

func (b *modelBuilder) waysOnDevice(weights deform.Weights) []Skinning {
	if weights.Most() > skin.MaxInfluences || b.options.Skinning == SkinningCPU {
		return nil
	}
	if b.options.Skinning == SkinningUnindexed || b.device.GetDeviceCaps().MaxVertexBlendMatrixIndex == 0 {
		return []Skinning{SkinningUnindexed}
	}
	return []Skinning{SkinningIndexed, SkinningUnindexed}
}

func (b *modelBuilder) limits(way Skinning) skin.Limits {
	caps := b.device.GetDeviceCaps()
	limits := skin.Limits{
		Palette:   cmp.Or(b.options.PaletteSize, skin.PaletteSize),
		PerVertex: max(1, caps.MaxVertexBlendMatrices),
		Unindexed: way == SkinningUnindexed,
	}
	if way == SkinningIndexed {
		limits.Palette = min(limits.Palette, caps.MaxVertexBlendMatrixIndex+1)
	}
	return limits
}

// withoutBlending makes a batch of each material.
func withoutBlending(data MeshData) *blendedData {
	data.Indices, data.Subsets = sortBySubset(data.Indices, data.Subsets)
	out := &blendedData{MeshData: data}
	for subset, r := range attributeRanges(data) {
		out.combinations = append(out.combinations, BoneCombination{AttributeRange: r})
		for face := range r.FaceCount {
			out.Subsets[r.FaceStart+face] = subset
		}
	}
	return out
}

// listPoints gives each face a vertex of its own, in order, since Direct3D cannot draw points through indices.
func (b *blendedData) listPoints() {
	stride := b.FVF.Size()
	var vertices []byte
	var sources []uint32
	for face := range b.Subsets {
		corners := b.Indices[3*face:][:3]
		source := corners[0]
		vertices = append(vertices, b.Vertices[int(source)*stride:][:stride]...)
		if b.sources != nil {
			source = b.sources[source]
		}
		sources = append(sources, source)
		for i := range corners {
			corners[i] = uint32(face)
		}
	}
	b.Vertices, b.sources = vertices, sources
}

func (mesh *modelMesh) addBatch(material *Material, combination BoneCombination) {
	full := mesh.levels[0]
	bounds := emptyBounds()
	for _, index := range full.data.Indices[3*combination.FaceStart:][:3*combination.FaceCount] {
		bounds.add(full.position(index))
	}
	// Every batch blends with as many weights as the mesh's one vertex format stores.
	bones := combination.BoneIDs
	for mesh.skinning == SkinningUnindexed && len(bones) <= mesh.weights {
		bones = append(bones, bones[0]) // it weighs nothing, but must not be left to chance
	}
	mesh.batches = append(mesh.batches, batch{material, bones, bounds.Center()})
}

func (mesh *modelMesh) addLevels(n int, weights deform.Weights) error {
	if n == 0 {
		return nil
	}
	full := mesh.levels[0]
	simplifier := full.simplifier(mesh.drift(weights))
	for i := range n {
		level, err := full.withTriangles(simplifier.Reduce(full.NumFaces() >> (i + 1)))
		if err != nil {
			return err
		}
		mesh.levels = append(mesh.levels, level)
	}
	return nil
}

// drift returns a function that gives the share of two vertices' weights that is not on the same bones.
func (mesh *modelMesh) drift(weights deform.Weights) func(a, b uint32) float64 {
	if weights == nil {
		return nil
	}
	influences := weights.Heaviest()
	return func(a, b uint32) float64 {
		if mesh.sources != nil {
			a, b = mesh.sources[a], mesh.sources[b]
		}
		unshared := float32(1)
		for _, x := range influences[a] {
			for _, y := range influences[b] {
				if x.Bone == y.Bone {
					unshared -= min(x.Weight, y.Weight)
				}
			}
		}
		return float64(max(0, unshared))
	}
}

// update writes the vertices that the device cannot deform by itself.
func (mesh *modelMesh) update(figure *deform.Figure, p deform.Placement) error {
	var points []skin.Point
	weights := figure.MorphWeights(p)
	switch {
	case mesh.skinning == SkinningCPU:
		var err error
		points, err = figure.Posed(p)
		if err != nil {
			return err
		}
	case slices.Equal(weights, mesh.morphs):
		return nil
	default:
		points = figure.Morphed(p)
		mesh.morphs = append(mesh.morphs[:0], weights...)
	}
	mesh.backFresh = false
	return mesh.levels[0].writePoints(points, mesh.sources)
}

// backVertices returns a buffer for the backs of faces, which Direct3D would otherwise light as their fronts.
func (mesh *modelMesh) backVertices() (*d3d9.VertexBuffer, error) {
	full := mesh.levels[0]
	if mesh.back == nil {
		back, err := full.newVertexBuffer()
		if err != nil {
			return nil, err
		}
		mesh.back = back
	}
	if mesh.backFresh {
		return mesh.back, nil
	}
	full.turnNormalsRound()
	err := full.uploadTo(mesh.back)
	full.turnNormalsRound()
	mesh.backFresh = err == nil
	return mesh.back, err
}

func (m *Mesh) turnNormalsRound() {
	offset, _ := normalOffset(m.data.FVF)
	for i := range m.NumVertices() {
		normal := m.vertex(i)[offset:]
		writeVec3(normal, readVec3(normal).Mul(-1))
	}
}

func (mesh *modelMesh) release() {
	for _, level := range mesh.levels {
		level.Release()
	}
	if mesh.back != nil {
		mesh.back.Release()
	}
}
