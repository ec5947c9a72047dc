package skin

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// Pose is one attitude of a skeleton. Make it with [Skeleton.NewPose].
type Pose struct {
	// Local holds each bone's transform relative to its parent. Change an element to move a bone by hand.
	Local []Transform
	// Morphs holds each bone's morph weights, as many as its [Bone] has.
	Morphs [][]float32

	skeleton *Skeleton
	bindings map[*Skeleton]binding // by the skeleton that a clip was made for
}

// NewPose returns the skeleton at rest.
func (s *Skeleton) NewPose() *Pose {
	p := &Pose{skeleton: s, bindings: map[*Skeleton]binding{nil: s.itself, s: s.itself}}
	p.Local = make([]Transform, len(s.bones))
	p.Morphs = make([][]float32, len(s.bones))
	for i, bone := range s.bones {
		p.Local[i] = bone.Rest
		p.Morphs[i] = slices.Clone(bone.Morphs)
	}
	return p
}

// Skeleton returns the skeleton that the pose belongs to.
func (p *Pose) Skeleton() *Skeleton { return p.skeleton }

// bones returns the bones that the pose has a transform and morph weights for.
func (p *Pose) bones() []Bone {
	if p == nil || p.skeleton == nil {
		return nil
	}
	return p.skeleton.bones[:min(len(p.skeleton.bones), len(p.Local), len(p.Morphs))]
}

// Reset puts every bone at rest.
func (p *Pose) Reset() {
	bones := p.bones()
	for i := range bones {
		p.Local[i] = bones[i].Rest
		copy(p.Morphs[i], bones[i].Morphs)
	}
}

// Mix moves the pose a fraction f of the way to another pose of the same skeleton. A nil one moves nothing.
func (p *Pose) Mix(other *Pose, f float32) {
	for i := range min(len(p.bones()), len(other.bones())) {
		p.mixBone(i, other, f)
	}
}

func (p *Pose) mixBone(bone int, other *Pose, f float32) {
	p.Local[bone] = p.Local[bone].Mix(other.Local[bone], f)
	from, to := p.Morphs[bone], other.Morphs[bone]
	for i := range min(len(from), len(to)) {
		from[i] = lerpScalar(from[i], to[i], f)
	}
}

// moveBone is mixBone for a fraction that is held to 0..1, and that is most often one or the other.
func (p *Pose) moveBone(bone int, other *Pose, f float32) {
	if f >= 1 {
		p.Local[bone] = other.Local[bone]
		copy(p.Morphs[bone], other.Morphs[bone])
	} else if f > 0 {
		p.mixBone(bone, other, f)
	}
}

// Matrix returns the matrix from one bone's space to the world, for a skeleton placed by the matrix world.
// A thing that is drawn with it follows the bone. If there is no such bone, it returns world.
func (p *Pose) Matrix(bone int, world mgl32.Mat4) mgl32.Mat4 {
	bones := p.bones()
	m := mgl32.Ident4()
	for bone >= 0 && bone < len(bones) {
		m = p.Local[bone].Matrix().Mul4(m)
		bone = bones[bone].Parent
	}
	return world.Mul4(m)
}

// Matrices returns the matrix from each bone's space to the world, for a skeleton placed by the matrix world.
// It overwrites buf, and allocates only if that is too small.
func (p *Pose) Matrices(buf []mgl32.Mat4, world mgl32.Mat4) []mgl32.Mat4 {
	bones := p.bones()
	buf = slices.Grow(buf[:0], len(bones))
	for i := range bones {
		parent := &world
		if bones[i].Parent != NoParent {
			parent = &buf[bones[i].Parent]
		}
		buf = append(buf, parent.Mul4(p.Local[i].Matrix()))
	}
	return buf
}
