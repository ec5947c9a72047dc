package skin

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// NoParent is the parent of a root bone.
const NoParent = -1

// Bone is one joint of a skeleton, or one frame of a model.
type Bone struct {
	Name   string
	Parent int       // the index of an earlier bone, or NoParent
	Rest   Transform // relative to the parent, when no clip moves the bone
}

// Skeleton is a tree of bones, or several. It never changes, so any number of poses and goroutines may share it.
type Skeleton struct {
	bones  []Bone
	byName map[string]int
}

// NewSkeleton makes a skeleton from a copy of bones, in which each parent must come before its children.
func NewSkeleton(bones []Bone) (*Skeleton, error) {
	s := &Skeleton{bones: slices.Clone(bones), byName: make(map[string]int, len(bones))}
	for i, bone := range bones {
		if bone.Parent < NoParent || bone.Parent >= i {
			return nil, fmt.Errorf("skin: NewSkeleton: bone %d (%q) has parent %d, which is neither an earlier bone nor NoParent",
				i, bone.Name, bone.Parent)
		}
		if _, taken := s.byName[bone.Name]; !taken {
			s.byName[bone.Name] = i
		}
	}
	return s, nil
}

// Len returns the number of bones.
func (s *Skeleton) Len() int { return len(s.bones) }

// Bones returns a copy of the bones.
func (s *Skeleton) Bones() []Bone { return slices.Clone(s.bones) }

// Find returns the index of the first bone with a name.
func (s *Skeleton) Find(name string) (index int, ok bool) {
	index, ok = s.byName[name]
	return index, ok
}

// Pose is one attitude of a skeleton. Make it with [Skeleton.NewPose].
type Pose struct {
	// Local holds each bone's transform relative to its parent. Change an element to move a bone by hand.
	Local []Transform

	skeleton *Skeleton
}

// NewPose returns the skeleton at rest.
func (s *Skeleton) NewPose() *Pose {
	p := &Pose{Local: make([]Transform, len(s.bones)), skeleton: s}
	p.Reset()
	return p
}

// Skeleton returns the skeleton that the pose belongs to.
func (p *Pose) Skeleton() *Skeleton { return p.skeleton }

// Reset puts every bone at rest.
func (p *Pose) Reset() {
	for i := range p.Local {
		p.Local[i] = p.skeleton.bones[i].Rest
	}
}

// Mix moves the pose a fraction f of the way to another pose of the same skeleton.
func (p *Pose) Mix(other *Pose, f float32) {
	for i := range min(len(p.Local), len(other.Local)) {
		p.Local[i] = p.Local[i].Mix(other.Local[i], f)
	}
}

// Matrices returns the matrix from each bone's space to the world, for a skeleton placed by the matrix world.
// It overwrites buf, and allocates only if that is too small.
func (p *Pose) Matrices(buf []mgl32.Mat4, world mgl32.Mat4) []mgl32.Mat4 {
	buf = slices.Grow(buf[:0], len(p.Local))
	for i := range p.Local {
		parent := &world
		if index := p.skeleton.bones[i].Parent; index != NoParent {
			parent = &buf[index]
		}
		buf = append(buf, parent.Mul4(p.Local[i].Matrix()))
	}
	return buf
}
