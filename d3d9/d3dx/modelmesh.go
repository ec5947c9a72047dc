package d3dx

import (
	"cmp"
	"encoding/binary"
	"errors"
	"slices"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/xfile"
	"github.com/cascade9/cascade9/skin"
	"github.com/go-gl/mathgl/mgl32"
)

// A modelMesh is one of a file's meshes, cut up so that each piece has one material and fits one palette.
type modelMesh struct {
	skinning Skinning
	weights  int // stored in a vertex
	joints   []joint
	batches  []batch
	levels   []*Mesh // of falling detail, over one vertex buffer; a subset is an index into batches
}

// A joint ties vertices to a frame.
type joint struct {
	frame  int // or ownFrame
	offset mgl32.Mat4
}

// ownFrame stands for the frame that shows the mesh. Joint 0 is always that, and has the vertices that no bone moves.
const ownFrame = -1

type batch struct {
	skin.Part // its bones are indices into joints
	material  *Material
	first     int // its first vertex in the buffer
}

func (l *modelLoader) buildMesh(source *xfile.Mesh) (*modelMesh, error) {
	mesh := new(modelMesh)
	influences := mesh.bindJoints(source)
	for _, mesh.skinning = range l.ways(len(mesh.joints) > 1) {
		err := l.split(mesh, source, influences)
		if err == nil {
			break
		}
		if !errors.Is(err, skin.ErrDoesNotFit) { // which the last way never returns
			return nil, err
		}
	}
	mesh.evenOutWeights()

	usage, pool := d3d9.USAGE_WRITEONLY, d3d9.POOL_MANAGED
	if mesh.skinning == SkinningCPU {
		usage, pool = usage|d3d9.USAGE_DYNAMIC, d3d9.POOL_DEFAULT
	}
	full, err := createMesh(l.device, mesh.data(source), usage, pool)
	if err != nil {
		return nil, err
	}
	mesh.levels, l.meshes = []*Mesh{full}, append(l.meshes, mesh)
	err = mesh.addLevels(l.options.Levels, influences)

	for i := range mesh.batches {
		b := &mesh.batches[i]
		b.Sources, b.Triangles = nil, nil
		entries := len(b.Bones)
		if mesh.skinning == SkinningCPU {
			entries = 1
		}
		if entries > len(l.savedWorlds) {
			l.savedWorlds = make([]mgl32.Mat4, entries)
		}
	}
	return mesh, err
}

// bindJoints makes the mesh's joints, and returns their influences on each vertex.
func (mesh *modelMesh) bindJoints(source *xfile.Mesh) []skin.Influences {
	mesh.joints = []joint{{ownFrame, mgl32.Ident4()}}
	// Each position's influences lie together in all, and end at ends[position].
	ends := make([]int, len(source.Positions)+1)
	for _, s := range source.Skins {
		for _, position := range s.Positions {
			ends[position+1]++
		}
	}
	for i := range source.Positions {
		ends[i+1] += ends[i]
	}
	all := make([]skin.Influence, ends[len(source.Positions)])
	for _, s := range source.Skins {
		bone := 0
		if s.Frame >= 0 {
			bone, mesh.joints = len(mesh.joints), append(mesh.joints, joint{s.Frame, s.Offset})
		}
		for i, position := range s.Positions {
			all[ends[position]] = skin.Influence{Bone: bone, Weight: s.Weights[i]}
			ends[position]++
		}
	}

	byPosition, start := make([]skin.Influences, len(source.Positions)), 0
	for i := range byPosition {
		if byPosition[i] = skin.Reduce(all[start:ends[i]]); byPosition[i].Len() == 0 {
			byPosition[i][0].Weight = 1
		}
		start = ends[i]
	}
	influences := make([]skin.Influences, len(source.Vertices))
	for i, v := range source.Vertices {
		influences[i] = byPosition[v.Position]
	}
	return influences
}

// ways lists the ways of skinning to try. Every mesh fits the last.
func (l *modelLoader) ways(skinned bool) []Skinning {
	if !skinned {
		return []Skinning{SkinningNone}
	}
	first := max(l.options.Skinning, SkinningIndexed)
	if l.device.GetDeviceCaps().MaxVertexBlendMatrixIndex == 0 {
		first = max(first, SkinningUnindexed)
	}
	return []Skinning{SkinningIndexed, SkinningUnindexed, SkinningCPU}[first-SkinningIndexed:]
}

func (l *modelLoader) limits(way Skinning) (limits skin.Limits) {
	if way == SkinningNone || way == SkinningCPU {
		return limits
	}
	caps := l.device.GetDeviceCaps()
	limits = skin.Limits{
		Palette:   cmp.Or(l.options.PaletteSize, skin.PaletteSize),
		PerVertex: max(1, caps.MaxVertexBlendMatrices),
		Unindexed: way == SkinningUnindexed,
	}
	if way == SkinningIndexed {
		limits.Palette = min(limits.Palette, caps.MaxVertexBlendMatrixIndex+1)
	}
	return limits
}

// split cuts the mesh into batches for its way of skinning.
func (l *modelLoader) split(mesh *modelMesh, source *xfile.Mesh, influences []skin.Influences) error {
	points := make([]skin.Point, len(source.Vertices))
	for i, v := range source.Vertices {
		points[i] = skin.Point{Position: source.Positions[v.Position], Normal: v.Normal}
	}
	byMaterial := make([][]uint32, slices.Max(source.TriangleMaterials)+1)
	for t, material := range source.TriangleMaterials {
		byMaterial[material] = append(byMaterial[material], source.Triangles[3*t:3*t+3]...)
	}
	mesh.batches = nil
	first, limits := 0, l.limits(mesh.skinning)
	for material, triangles := range byMaterial {
		parts, err := skin.Split(points, influences, triangles, limits)
		if err != nil {
			return err
		}
		for _, part := range parts {
			mesh.batches = append(mesh.batches, batch{part, l.material(source.Materials[material]), first})
			first += len(part.Vertices)
		}
	}
	return nil
}

// evenOutWeights makes every batch blend with as many weights as the mesh's one vertex format stores.
func (mesh *modelMesh) evenOutWeights() {
	for _, b := range mesh.batches {
		mesh.weights = max(mesh.weights, b.Weights)
	}
	for i := range mesh.batches {
		b := &mesh.batches[i]
		for mesh.skinning == SkinningUnindexed && len(b.Bones) <= mesh.weights {
			b.Bones = append(b.Bones, b.Bones[0]) // it weighs nothing, but must not be left to chance
		}
	}
}

// positionFormat is the part of the vertex format before the normal.
func (mesh *modelMesh) positionFormat() d3d9.FVF {
	withBetas := [...]d3d9.FVF{d3d9.FVF_XYZ, d3d9.FVF_XYZB1, d3d9.FVF_XYZB2, d3d9.FVF_XYZB3, d3d9.FVF_XYZB4}
	switch mesh.skinning {
	case SkinningIndexed:
		return withBetas[mesh.weights+1] | d3d9.FVF_LASTBETA_UBYTE4
	case SkinningUnindexed:
		return withBetas[mesh.weights]
	}
	return d3d9.FVF_XYZ
}

// data lays the batches' vertices and triangles end to end.
func (mesh *modelMesh) data(source *xfile.Mesh) MeshData {
	data := MeshData{FVF: mesh.positionFormat() | d3d9.FVF_NORMAL}
	for i, flag := range [...]d3d9.FVF{d3d9.FVF_DIFFUSE, d3d9.FVF_SPECULAR} {
		if source.Colors[i] != nil {
			data.FVF |= flag
		}
	}
	sets := source.TexCoords[:]
	for len(sets) > 0 && sets[len(sets)-1] == nil {
		sets = sets[:len(sets)-1]
	}
	data.FVF |= d3d9.FVF_TEX1 * d3d9.FVF(len(sets))

	last := mesh.batches[len(mesh.batches)-1]
	out := make([]byte, 0, (last.first+len(last.Vertices))*data.FVF.Size())
	for subset, b := range mesh.batches {
		for i, vertex := range b.Sources {
			v := &b.Vertices[i]
			out = append(out, d3d9.Bytes(v.Position[:])...)
			if mesh.skinning != SkinningCPU {
				out = append(out, d3d9.Bytes(v.Weights[:mesh.weights])...)
			}
			if mesh.skinning == SkinningIndexed {
				out = binary.LittleEndian.AppendUint32(out, uint32(v.Indices))
			}
			out = append(out, d3d9.Bytes(v.Normal[:])...)
			position := source.Vertices[vertex].Position
			for _, colors := range source.Colors {
				if colors != nil {
					out = append(out, d3d9.Bytes(colors[position:position+1])...)
				}
			}
			for _, set := range sets {
				var uv mgl32.Vec2
				if set != nil {
					uv = set[position]
				}
				out = append(out, d3d9.Bytes(uv[:])...)
			}
		}
		for i, index := range b.Triangles {
			if data.Indices = append(data.Indices, uint32(b.first)+index); i%3 == 0 {
				data.Subsets = append(data.Subsets, subset)
			}
		}
	}
	data.Vertices = out
	return data
}

func (mesh *modelMesh) addLevels(n int, influences []skin.Influences) error {
	if n == 0 {
		return nil
	}
	var sources []uint32
	for _, b := range mesh.batches {
		sources = append(sources, b.Sources...)
	}
	full := mesh.levels[0]
	simplifier := full.simplifier(func(a, b uint32) float64 { return drift(&influences[sources[a]], &influences[sources[b]]) })
	for i := range n {
		level, err := full.withTriangles(simplifier.Reduce(full.NumFaces() >> (i + 1)))
		if err != nil {
			return err
		}
		mesh.levels = append(mesh.levels, level)
	}
	return nil
}

// drift is the share of two vertices' weights that is not on the same bones.
func drift(a, b *skin.Influences) float64 {
	unshared := float32(1)
	for _, x := range a {
		for _, y := range b {
			if x.Bone == y.Bone {
				unshared -= min(x.Weight, y.Weight)
			}
		}
	}
	return float64(max(0, unshared))
}
