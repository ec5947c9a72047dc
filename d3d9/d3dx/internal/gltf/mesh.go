package gltf

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx/modeldata"
)

// The modes of a primitive.
const (
	modePoints = iota
	modeLines
	modeLineLoop
	modeLineStrip
	modeTriangles
	modeTriangleStrip
	modeTriangleFan
)

// A meshKey tells apart the skins with which nodes show one mesh.
type meshKey struct{ mesh, skin integer }

const noSkin = -1

// mesh returns a mesh of each primitive.
func (r *reader) mesh(index integer, skin *integer) ([]*modeldata.Mesh, error) {
	key := meshKey{index, orDefault(skin, noSkin)}
	if known, ok := r.meshes[key]; ok {
		return known, nil
	}
	from, err := element("mesh", r.Meshes, index)
	if err != nil {
		return nil, err
	}
	const numbersInAMesh = 64 // what even an empty one costs
	if err := r.spend(len(from.Primitives)+len(from.Extras)/numbersInAMesh, numbersInAMesh); err != nil {
		return nil, err
	}
	var extras struct{ TargetNames []string }
	_ = json.Unmarshal(from.Extras, &extras) // extras may hold anything
	var meshes []*modeldata.Mesh
	for i := range from.Primitives {
		p := primitiveReader{reader: r, primitive: &from.Primitives[i], out: &modeldata.Mesh{Name: from.Name}}
		if err := p.read(key.skin); err != nil {
			return nil, fmt.Errorf("mesh %d, primitive %d: %w", index, i, err)
		}
		for k := range min(len(p.out.Morphs), len(extras.TargetNames)) {
			p.out.Morphs[k].Name = extras.TargetNames[k]
		}
		if len(p.out.Indices) > 0 {
			meshes = append(meshes, p.out)
		}
	}
	r.meshes[key] = meshes
	return meshes, nil
}

type primitiveReader struct {
	*reader
	*primitive
	out *modeldata.Mesh

	count   int      // of the elements in each attribute
	sources []uint32 // the element that each vertex is made of
	used    map[string]bool
}

func (p *primitiveReader) read(skin integer) error {
	position, ok := p.Attributes["POSITION"]
	if !ok {
		p.source.Warn("mesh %.80q has a primitive without positions, which is left out", p.out.Name)
		return nil
	}
	positions, err := p.floats(position, "VEC3")
	if err != nil {
		return fmt.Errorf("POSITION: %w", err)
	}
	p.count = positions.len()
	if err := p.readFaces(); err != nil || len(p.out.Indices) == 0 {
		return err
	}
	p.chooseVertices()
	p.used = map[string]bool{}
	for _, step := range []func() error{p.readShape, p.readTexCoords, p.readLook, p.readMorphs} {
		if err := step(); err != nil {
			return err
		}
	}
	if skin != noSkin {
		if err := p.readBones(skin); err != nil {
			return err
		}
	}
	return p.warnOfTheRest()
}

// readFaces makes a list of whatever the mode.
func (p *primitiveReader) readFaces() error {
	order, err := p.vertexOrder()
	if err != nil {
		return err
	}
	if err := p.spend(len(order), 3); err != nil {
		return err
	}
	mode := orDefault(p.Mode, modeTriangles)
	switch mode {
	case modePoints:
		p.out.Primitive, p.out.Indices = d3d9.PT_POINTLIST, order
	case modeLines, modeLineLoop, modeLineStrip:
		p.out.Primitive, p.out.Indices = d3d9.PT_LINELIST, lineList(mode, order)
	case modeTriangles, modeTriangleStrip, modeTriangleFan:
		p.out.Primitive, p.out.Indices = d3d9.PT_TRIANGLELIST, triangleList(mode, order)
	default:
		return fmt.Errorf("%d is not a mode", mode)
	}
	if len(p.out.Indices) < len(order) {
		p.source.Warn("mesh %.80q ends with an unfinished face, which is left out", p.out.Name)
	}
	return nil
}

func (p *primitiveReader) vertexOrder() ([]uint32, error) {
	if p.Indices == nil {
		return countTo(p.count), nil
	}
	order, err := p.indices(*p.Indices)
	if err == nil && len(order) > 0 && slices.Max(order) >= uint32(p.count) {
		return nil, fmt.Errorf("index %d is past the %d vertices", slices.Max(order), p.count)
	}
	return order, err
}

func countTo(n int) []uint32 {
	list := make([]uint32, n)
	for i := range list {
		list[i] = uint32(i)
	}
	return list
}

func lineList(mode integer, order []uint32) []uint32 {
	if mode == modeLines {
		return order[:len(order)-len(order)%2]
	}
	if mode == modeLineLoop && len(order) > 1 {
		order = append(order, order[0])
	}
	var list []uint32
	for i := 1; i < len(order); i++ {
		list = append(list, order[i-1], order[i])
	}
	return list
}

// triangleList also reverses each triangle.
func triangleList(mode integer, order []uint32) []uint32 {
	list := make([]uint32, 0, len(order))
	step := 1
	if mode == modeTriangles {
		step = 3
	}
	for i := 2; i < len(order); i += step {
		switch {
		case mode == modeTriangleFan:
			list = append(list, order[0], order[i], order[i-1])
		case mode == modeTriangleStrip && i%2 == 1:
			list = append(list, order[i-2], order[i-1], order[i])
		default:
			list = append(list, order[i-2], order[i], order[i-1])
		}
	}
	return list
}

// isFlat reports whether each triangle is shaded by its own normal, as glTF asks where the file gives none.
func (p *primitiveReader) isFlat() bool {
	_, hasNormals := p.Attributes["NORMAL"]
	return !hasNormals && p.out.Corners() == 3
}

// chooseVertices keeps the file's vertices if it can. Primitives may share accessors of which each uses a small part.
func (p *primitiveReader) chooseVertices() {
	indices := p.out.Indices
	switch {
	case p.isFlat():
		p.sources, p.out.Indices = indices, countTo(len(indices))
	case p.count <= len(indices):
		p.sources = countTo(p.count)
	default:
		p.sources = slices.Compact(slices.Sorted(slices.Values(indices)))
		for i, index := range indices {
			vertex, _ := slices.BinarySearch(p.sources, index)
			indices[i] = uint32(vertex)
		}
	}
}
