package gltf

import (
	"fmt"
	"maps"
	"slices"

	"github.com/cascade9/cascade9/d3d9/d3dx/modeldata"
	"github.com/go-gl/mathgl/mgl32"
)

// joints are the bones of a skin, without their vertices.
type joints struct {
	bones  []modeldata.Bone
	listed bool // in a mesh, every one of them
}

func (r *reader) skin(index integer) (*joints, error) {
	if known, ok := r.skins[index]; ok {
		return known, nil
	}
	from, err := element("skin", r.Skins, index)
	if err != nil {
		return nil, err
	}
	bones, err := r.readJoints(from)
	if err != nil {
		return nil, fmt.Errorf("skin %d: %w", index, err)
	}
	r.skins[index] = &joints{bones: bones}
	return r.skins[index], nil
}

func (r *reader) readJoints(from *skinning) ([]modeldata.Bone, error) {
	bones := make([]modeldata.Bone, len(from.Joints))
	for i, joint := range from.Joints {
		frame, err := element("node", r.frames, joint)
		if err != nil {
			return nil, err
		}
		bones[i] = modeldata.Bone{Name: (*frame).Name, Offset: mgl32.Ident4()}
	}
	if from.InverseBindMatrices == nil {
		return bones, nil
	}
	matrices, err := r.floats(*from.InverseBindMatrices, "MAT4")
	if err != nil {
		return nil, err
	}
	if matrices.len() < len(bones) {
		return nil, fmt.Errorf("there are %d inverse bind matrices for %d joints", matrices.len(), len(bones))
	}
	for i := range bones {
		bones[i].Offset = mirroredMatrix(matrices.at(i))
	}
	return bones, nil
}

// readBones gives a mesh the joints that move it. The first mesh of a skin gets the others too, so that their offsets
// are not lost.
func (p *primitiveReader) readBones(index integer) error {
	skin, err := p.skin(index)
	if err != nil {
		return err
	}
	bones := map[int]*modeldata.Bone{} // by joint
	if !skin.listed {
		skin.listed = true
		for joint, bone := range skin.bones {
			bones[joint] = &bone
		}
	}
	for set, more := 0, true; more; set++ {
		more, err = p.readWeights(set, skin, bones)
		if err != nil {
			return err
		}
	}
	const numbersInABone = 32
	if err := p.spend(len(bones), numbersInABone); err != nil {
		return err
	}
	for _, joint := range slices.Sorted(maps.Keys(bones)) {
		p.out.Bones = append(p.out.Bones, *bones[joint])
	}
	return nil
}

// readWeights adds one set of four joints for each vertex, and reports whether the primitive has that set.
func (p *primitiveReader) readWeights(set int, skin *joints, bones map[int]*modeldata.Bone) (found bool, err error) {
	indices, err := gather(p, p.Attributes, fmt.Sprint("JOINTS_", set), vec4, "VEC4")
	if indices == nil {
		return false, err
	}
	weights, err := gather(p, p.Attributes, fmt.Sprint("WEIGHTS_", set), vec4, "VEC4")
	if err != nil {
		return false, err
	}
	if weights == nil {
		return false, fmt.Errorf("JOINTS_%d has no WEIGHTS_%[1]d", set)
	}
	for vertex := range indices {
		for k, weight := range weights[vertex] {
			if weight <= 0 {
				continue
			}
			index := indices[vertex][k]
			if index < 0 || index >= float32(len(skin.bones)) {
				return false, fmt.Errorf("JOINTS_%d names joint %v, and the skin has %d", set, index, len(skin.bones))
			}
			joint := int(index)
			if bones[joint] == nil {
				bones[joint] = new(skin.bones[joint])
			}
			bone := bones[joint]
			bone.Vertices = append(bone.Vertices, uint32(vertex))
			bone.Weights = append(bone.Weights, weight)
		}
	}
	return true, nil
}
