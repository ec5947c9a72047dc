// Package octopus builds and animates the creature of the skinning demo.
package octopus

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/internal/demos/internal/art"
	"github.com/cascade9/cascade9/skin"
)

// The bones are a chain up the mantle, and then a chain along each arm: 8 + 8·31 = 256.
const (
	mantleBones, arms, armBones = 8, 8, 31

	mantleHeight, armLength, armRoot = 2.7, 5.2, 0.3
)

func firstBone(arm int) int { return mantleBones + arm*armBones }

// alongArm returns the distance from an arm's root for t from 0 to 1. Bones are shorter towards the
// tip, which curls most.
func alongArm(t float32) float32 { return armLength * t * (1.45 - 0.45*t) }

func armTurn(arm int) mgl32.Quat {
	return mgl32.QuatRotate(art.Turn*(float32(arm)+0.5)/arms, art.Vec{0, 1, 0})
}

// Rig is the skeleton and its present pose. At rest the arms lie straight out, like spokes.
type Rig struct {
	// Palette takes the mesh from rest to the pose.
	Palette [skin.PaletteSize]mgl32.Mat4

	pose          *skin.Pose
	world, unbind []mgl32.Mat4
}

// NewRig makes the skeleton.
func NewRig() (*Rig, error) {
	bones := make([]skin.Bone, skin.PaletteSize)
	for i := range bones {
		bones[i] = skin.Bone{Parent: i - 1, Rest: skin.Identity()}
		bones[i].Rest.Translation = art.Vec{0, mantleHeight / mantleBones * float32(min(i, 1)), 0}
	}
	for arm := range arms {
		chain := bones[firstBone(arm):][:armBones]
		for j := range chain {
			chain[j].Rest.Translation = art.Vec{0, 0, alongArm(float32(j)/armBones) - alongArm(float32(j-1)/armBones)}
		}
		chain[0].Parent, chain[0].Rest.Rotation = 0, armTurn(arm)
		chain[0].Rest.Translation = armTurn(arm).Rotate(art.Vec{0, 0, armRoot})
	}
	skeleton, err := skin.NewSkeleton(bones)
	if err != nil {
		return nil, err
	}
	r := &Rig{pose: skeleton.NewPose()}
	for _, m := range r.pose.Matrices(nil, mgl32.Ident4()) {
		r.unbind = append(r.unbind, m.Inv())
	}
	return r, nil
}

// Swim poses the octopus for a time: it breathes and sways, and waves run down its arms.
func (r *Rig) Swim(seconds float64) {
	slow, beat := art.Turn*art.Cycle(seconds, 16), art.Turn*art.Cycle(seconds, 4)
	bend := func(bone int, pitch, yaw, roll float32) {
		local := &r.pose.Local[bone]
		local.Rotation = local.Rotation.Mul(mgl32.AnglesToQuat(yaw, pitch, roll, mgl32.YXZ))
	}
	r.pose.Reset()
	bend(0, -0.06, 0.25*art.Sin(slow), 0.1*art.Cos(slow))
	for i := 2; i < mantleBones; i++ {
		bend(i, 0.11+0.03*art.Sin(beat-0.5*float32(i)), 0, -0.05+0.02*art.Sin(2*slow))
	}
	breath := 1 + 0.04*art.Sin(beat)
	r.pose.Local[3].Scale = art.Vec{breath, 1, breath}
	for arm := range arms {
		whim := art.Turn * art.Hash(arm, 4, 2)
		bend(firstBone(arm), 0.86+0.1*art.Sin(beat+whim), 0, 0)
		for j := 1; j < armBones; j++ {
			t := float32(j) / armBones
			wave := 0.125 * min(0.15+2*t, 1) * art.Sin(8*t-beat+whim)
			curl := 0.04 + t*t*t*(0.58+0.24*art.Sin(2*slow+3*whim))
			bend(firstBone(arm)+j, wave-curl, 0.2*t*art.Sin(5*t-2*slow+2*whim), 0.03*art.Sin(slow+5*whim))
		}
	}
	r.world = r.pose.Matrices(r.world, mgl32.Translate3D(0, 2.6+0.15*art.Sin(beat-1), 0))
	for i, m := range r.world {
		r.Palette[i] = m.Mul4(r.unbind[i])
	}
}

// Joint returns where a bone starts, as last posed.
func (r *Rig) Joint(bone int) art.Vec { return r.world[bone].Col(3).Vec3() }

// BoneColor tells a bone from its neighbours.
func BoneColor(bone int) art.Vec { return art.Hue(float32(bone) * 0.17) }
