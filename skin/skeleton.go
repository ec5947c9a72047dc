package skin

import (
	"fmt"
	"slices"
)

// NoParent is the parent of a root bone.
const NoParent = -1

// Bone is one joint of a skeleton, or one frame of a model.
type Bone struct {
	Name   string
	Parent int       // the index of an earlier bone, or NoParent
	Rest   Transform // relative to the parent, when no clip moves the bone
	Morphs []float32 // the weight at rest of each morph target of the bone's mesh; most bones have none
}

// Skeleton is a tree of bones, or several. It never changes, so any number of poses and goroutines may share it.
type Skeleton struct {
	bones  []Bone
	byName map[string]int
	itself binding
}

// NewSkeleton makes a skeleton from a copy of bones, in which each parent must come before its children.
func NewSkeleton(bones []Bone) (*Skeleton, error) {
	s := &Skeleton{bones: cloneBones(bones), byName: make(map[string]int, len(bones))}
	for i, bone := range bones {
		if bone.Parent < NoParent || bone.Parent >= i {
			return nil, fmt.Errorf(
				"skin: NewSkeleton: bone %d (%q) has parent %d, which is neither an earlier bone nor NoParent",
				i, bone.Name, bone.Parent)
		}
		if _, taken := s.byName[bone.Name]; !taken {
			s.byName[bone.Name] = i
		}
		s.itself = append(s.itself, i)
	}
	return s, nil
}

func cloneBones(bones []Bone) []Bone {
	bones = slices.Clone(bones)
	for i := range bones {
		bones[i].Morphs = slices.Clone(bones[i].Morphs)
	}
	return bones
}

// Len returns the number of bones.
func (s *Skeleton) Len() int { return len(s.bones) }

// Bones returns a copy of the bones.
func (s *Skeleton) Bones() []Bone { return cloneBones(s.bones) }

// Find returns the index of the first bone with a name.
func (s *Skeleton) Find(name string) (index int, ok bool) {
	index, ok = s.byName[name]
	return index, ok
}
