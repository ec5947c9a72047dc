package gltf

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx/modeldata"
	"github.com/cascade9/cascade9/internal/polygon"
	"github.com/go-gl/mathgl/mgl32"
)

// gather returns an attribute of each vertex, or nil if the set lacks it.
func gather[T any](
	p *primitiveReader, set attributes, name string, convert func([]float32) T, types ...string,
) ([]T, error) {
	index, ok := set[name]
	if !ok {
		return nil, nil
	}
	p.used[name] = true
	elements, err := p.floats(index, types...)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if elements.len() != p.count {
		return nil, fmt.Errorf("%s has %d elements for %d positions", name, elements.len(), p.count)
	}
	if err := p.spend(len(p.sources), elements.size); err != nil {
		return nil, err
	}
	list := make([]T, len(p.sources))
	for i, source := range p.sources {
		list[i] = convert(elements.at(int(source)))
	}
	return list, nil
}

func vec2(v []float32) mgl32.Vec2 { return mgl32.Vec2(v) }

// vec4 gives three numbers a fourth of 1.
func vec4(v []float32) mgl32.Vec4 {
	full := mgl32.Vec4{0, 0, 0, 1}
	copy(full[:], v)
	return full
}

func (p *primitiveReader) readShape() error {
	var err error
	p.out.Positions, err = gather(p, p.Attributes, "POSITION", mirroredVector, "VEC3")
	if err != nil {
		return err
	}
	p.out.Normals, err = gather(p, p.Attributes, "NORMAL", mirroredVector, "VEC3")
	if err != nil {
		return err
	}
	if p.isFlat() {
		p.out.Normals = flatNormals(p.out.Positions)
	} else if p.out.Normals == nil {
		p.out.Normals = make([]mgl32.Vec3, len(p.sources))
	}
	for i, normal := range p.out.Normals {
		p.out.Normals[i] = polygon.UnitOrUp(normal)
	}
	tangents, err := gather(p, p.Attributes, "TANGENT", vec4, "VEC4")
	for i, t := range tangents {
		tangent := mirroredVector(t[:])
		p.out.Tangents = append(p.out.Tangents, tangent)
		// A mirror turns a cross product round.
		p.out.Binormals = append(p.out.Binormals, tangent.Cross(p.out.Normals[i]).Mul(t.W()))
	}
	return err
}

// flatNormals takes the corners of each triangle in turn.
func flatNormals(positions []mgl32.Vec3) []mgl32.Vec3 {
	normals := make([]mgl32.Vec3, 0, len(positions))
	for triangle := range slices.Chunk(positions, 3) {
		normal := polygon.Normal([]uint32{0, 1, 2}, triangle)
		normals = append(normals, normal, normal, normal)
	}
	return normals
}

func (p *primitiveReader) readTexCoords() error {
	for set := range modeldata.MaxTexCoordSets {
		coords, err := gather(p, p.Attributes, fmt.Sprint("TEXCOORD_", set), vec2, "VEC2")
		if err != nil {
			return err
		}
		for coords != nil && len(p.out.TexCoords) <= set { // a set that the file skips is zero
			p.out.TexCoords = append(p.out.TexCoords, modeldata.TexCoords{Size: 2, Values: make([]float32, 2*len(coords))})
		}
		for i, uv := range coords {
			copy(p.out.TexCoords[set].Values[2*i:], uv[:])
		}
	}
	return nil
}

// readLook reads the material and the vertex colours. In glTF the two multiply, but in Direct3D a vertex's colour
// stands in for the material's, so it gets the product.
func (p *primitiveReader) readLook() error {
	_, hasNormals := p.Attributes["NORMAL"]
	key := materialKey{index: orDefault(p.Material, defaultMaterial), unlit: !hasNormals && !p.isFlat()}
	material, err := p.material(key)
	if err != nil {
		return err
	}
	p.out.Materials = []*modeldata.Material{material}
	factor := material.Diffuse
	p.out.Diffuse, err = gather(p, p.Attributes, "COLOR_0", func(v []float32) d3d9.Color {
		c := displayColor(vec4(v))
		if material.Alpha == modeldata.AlphaOpaque {
			c.A = 1
		}
		return d3d9.ColorValue{R: c.R * factor.R, G: c.G * factor.G, B: c.B * factor.B, A: c.A * factor.A}.Color()
	}, "VEC4", "VEC3")
	return err
}

func (p *primitiveReader) readMorphs() error {
	const numbersInATarget = 16 // what even an empty one costs
	if err := p.spend(len(p.Targets), numbersInATarget); err != nil {
		return err
	}
	for i, set := range p.Targets {
		target, err := p.readMorph(set)
		if err != nil {
			return fmt.Errorf("morph target %d: %w", i, err)
		}
		p.out.Morphs = append(p.out.Morphs, target)
	}
	return nil
}

func (p *primitiveReader) readMorph(set attributes) (target modeldata.MorphTarget, err error) {
	if err := p.spend(len(set), 1); err != nil {
		return target, err
	}
	for name := range set {
		if name != "POSITION" && name != "NORMAL" && name != "TANGENT" {
			p.source.Warn("mesh %.80q morphs more than its shape, and the rest stays as it is", p.out.Name)
			break
		}
	}
	target.Positions, err = gather(p, set, "POSITION", mirroredVector, "VEC3")
	if err != nil {
		return target, err
	}
	if !p.isFlat() {
		target.Normals, err = gather(p, set, "NORMAL", mirroredVector, "VEC3")
		return target, err
	}
	if target.Positions == nil {
		return target, nil
	}
	moved := make([]mgl32.Vec3, len(target.Positions))
	for i, change := range target.Positions {
		moved[i] = p.out.Positions[i].Add(change)
	}
	target.Normals = flatNormals(moved)
	for i, normal := range p.out.Normals {
		target.Normals[i] = target.Normals[i].Sub(normal)
	}
	return target, nil
}

func (p *primitiveReader) warnOfTheRest() error {
	const numbersInAName = 16
	if err := p.spend(len(p.Attributes), numbersInAName); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(p.Attributes)) {
		forSkins := strings.HasPrefix(name, "JOINTS_") || strings.HasPrefix(name, "WEIGHTS_") // a node need not have one
		if !p.used[name] && !forSkins {
			p.source.Warn("the attribute %.40q is left out", name)
		}
	}
	return nil
}
