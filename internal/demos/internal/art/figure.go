package art

import (
	"errors"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/skin"
)

// The figure's bones. Those of its right side follow, in the order of the left.
const (
	hips = iota
	chest
	head
	upperArm
	forearm
	thigh
	shin
	foot
	otherSide   = foot - head
	FigureBones = foot + otherSide + 1
)

// joints holds each bone's parent and its place at rest. The figure is 1.8 tall and faces +z.
var joints = [...]struct {
	parent int
	at     Vec
}{
	hips: {skin.NoParent, Vec{0, 0.95, 0}}, chest: {hips, Vec{0, 1.12, 0}}, head: {chest, Vec{0, 1.5, 0}},
	upperArm: {chest, Vec{-0.2, 1.39, 0}}, forearm: {upperArm, Vec{-0.22, 1.13, 0}},
	thigh: {hips, Vec{-0.09, 0.9, 0}}, shin: {thigh, Vec{-0.09, 0.5, 0}}, foot: {shin, Vec{-0.09, 0.08, 0}},
}

// joint is joints for both sides.
func joint(bone int) (parent int, at Vec) {
	if bone <= foot {
		return joints[bone].parent, joints[bone].at
	}
	parent, at = joint(bone - otherSide)
	return onSide(parent, 1), Vec{-at[0], at[1], at[2]}
}

func onSide(bone, side int) int {
	if bone > head {
		return bone + side*otherSide
	}
	return bone
}

// ring is a cross-section of a limb, which follows one bone by its weight and another by the rest.
type ring struct {
	y, z, width, depth float32
	bone, other        int
	weight             float32
	color              d3d9.Color
}

// A vertex's alpha is 1 where the figure wears a coat, for a cascade to dye.
const (
	coat     d3d9.Color = 0xffffffff
	sash     d3d9.Color = 0x00f8f0dc
	flesh    d3d9.Color = 0x00eab58c
	straw    d3d9.Color = 0x00e6c57e
	trousers d3d9.Color = 0x002c3558
	sock     d3d9.Color = 0x00e8e4dc
)

var limbs = [...]struct {
	x     float32 // a limb off the middle has a twin
	rings []ring
}{
	{0, []ring{
		{1.52, 0, 0.04, 0.04, head, chest, 0.5, coat}, {1.42, 0, 0.2, 0.11, chest, hips, 1, coat},
		{1.1, 0, 0.15, 0.115, chest, hips, 0.6, coat}, {1.08, 0, 0.16, 0.125, chest, hips, 0.5, sash},
		{0.99, 0, 0.165, 0.13, chest, hips, 0.1, sash}, {0.97, 0, 0.16, 0.125, hips, hips, 1, coat},
		{0.7, 0.03, 0.25, 0.26, hips, hips, 1, coat},
	}},
	{0, []ring{
		{1.72, 0.01, 0.09, 0.1, head, head, 1, flesh}, {1.6, 0.015, 0.095, 0.105, head, head, 1, flesh},
		{1.5, 0.02, 0.035, 0.04, head, head, 1, flesh},
	}},
	{0, []ring{
		{1.84, 0, 0, 0, head, head, 1, straw}, {1.7, 0, 0.27, 0.27, head, head, 1, straw},
		{1.69, 0, 0.27, 0.27, head, head, 1, 0x008a7040}, {1.71, 0, 0, 0, head, head, 1, 0x008a7040},
	}},
	{-0.215, []ring{
		{1.45, 0, 0.01, 0.01, upperArm, chest, 0.6, coat}, {1.38, 0, 0.065, 0.07, upperArm, chest, 0.9, coat},
		{1.13, 0, 0.065, 0.075, upperArm, forearm, 0.5, coat}, {0.95, 0, 0.075, 0.1, forearm, forearm, 1, coat},
		{0.96, 0, 0.028, 0.028, forearm, forearm, 1, flesh}, {0.84, 0, 0.035, 0.045, forearm, forearm, 1, flesh},
		{0.78, 0, 0, 0, forearm, forearm, 1, flesh},
	}},
	{-0.09, []ring{
		{0.9, 0, 0.07, 0.08, thigh, hips, 0.6, trousers}, {0.5, 0, 0.068, 0.072, thigh, shin, 0.5, trousers},
		{0.13, 0, 0.04, 0.045, shin, foot, 0.8, trousers}, {0.06, 0.04, 0.05, 0.11, foot, foot, 1, sock},
		{0, 0.05, 0.05, 0.125, foot, foot, 1, sock},
	}},
}

// FigureVertex blends two matrices of the palette.
type FigureVertex struct {
	Position Vec
	Weight   float32
	Bones    skin.Indices
	Normal   Vec
	Color    d3d9.Color
}

// FVF describes a FigureVertex.
func (FigureVertex) FVF() d3d9.FVF {
	return d3d9.FVF_XYZB2 | d3d9.FVF_LASTBETA_UBYTE4 | d3d9.FVF_NORMAL | d3d9.FVF_DIFFUSE
}

// FigureMesh returns a dancer whose limbs have some number of sides.
func FigureMesh(sides int) *Mesh[FigureVertex] {
	m := new(Mesh[FigureVertex])
	for _, limb := range limbs {
		addLimb(m, sides, limb.rings, limb.x, 0)
		if limb.x != 0 {
			addLimb(m, sides, limb.rings, -limb.x, 1)
		}
	}
	return m
}

func addLimb(m *Mesh[FigureVertex], sides int, rings []ring, x float32, side int) {
	last := len(rings) - 1
	var shape Shape = func(u, v float32) Vec {
		on := func(r ring) Vec { return Vec{x + r.width*Sin(Turn*u), r.y, r.z - r.depth*Cos(Turn*u)} }
		i := min(int(v*float32(last)), last-1)
		return Mix(on(rings[i]), on(rings[i+1]), v*float32(last)-float32(i))
	}
	m.Grid(sides, last, func(u, v float32) FigureVertex {
		r := rings[int(v*float32(last)+0.5)]
		bones := skin.Pack(uint8(onSide(r.bone, side)), uint8(onSide(r.other, side)), 0, 0)
		return FigureVertex{shape(u, v), r.weight, bones, shape.Normal(u, v), r.color}
	})
}

// Figure poses the dancer.
type Figure struct {
	Walk, Dance *skin.Clip // one second long

	pose, other *skin.Pose
}

// NewFigure makes the dancer's skeleton and clips.
func NewFigure() (*Figure, error) {
	bones := make([]skin.Bone, FigureBones)
	for i := range bones {
		parent, at := joint(i)
		if parent != skin.NoParent {
			_, origin := joint(parent)
			at = at.Sub(origin)
		}
		bones[i] = skin.Bone{Parent: parent, Rest: skin.Identity()}
		bones[i].Rest.Translation = at
	}
	skeleton, err := skin.NewSkeleton(bones)
	if err != nil {
		return nil, err
	}
	return &Figure{record(bones, walk), record(bones, dance), skeleton.NewPose(), skeleton.NewPose()}, nil
}

// A gait gives a bone's pitch, yaw and roll at an angle of the cycle, as for the left side.
type gait func(bone int, a float32) Vec

func walk(bone int, a float32) Vec {
	return [...]Vec{
		hips: {0, 0.1 * Sin(a), 0}, chest: {0.05, -0.2 * Sin(a), 0}, head: {-0.1, 0.1 * Sin(a), 0},
		upperArm: {0.5 * Sin(a), 0, -0.16}, forearm: {-0.45 + 0.3*Sin(a), 0, 0},
		thigh: {-0.12 - 0.42*Sin(a), 0, 0}, shin: {0.1 + 0.85*Pow(Cos(a+0.5), 1.5), 0, 0}, foot: {-0.15 * Sin(a), 0, 0},
	}[bone]
}

func dance(bone int, a float32) Vec {
	return [...]Vec{
		hips: {0, 0.2 * Sin(a), 0}, chest: {0.08, -0.3 * Sin(a), 0.14 * Sin(a)}, head: {-0.25, 0, -0.12 * Sin(a)},
		upperArm: {-1.9 + 0.6*Sin(a), -0.3, -0.65}, forearm: {-0.75 - 0.4*Sin(a+1), 0, 0},
		thigh: {-0.3 - 0.5*Sin(a), 0, 0}, shin: {0.3 + 1.1*Pow(Cos(a-0.3), 1.5), 0, 0}, foot: {0, 0, 0},
	}[bone]
}

// record turns a gait into key frames. The right side mirrors the left, half a cycle later.
func record(bones []skin.Bone, g gait) *skin.Clip {
	const keys = 16
	clip := &skin.Clip{Duration: 1, Tracks: make([]skin.Track, len(bones))}
	for i, bone := range bones {
		clip.Tracks[i].Bone = i
		for key := range keys + 1 {
			t, local := float32(key)/keys, bone.Rest
			var angles Vec
			if i <= foot {
				angles = g(i, Turn*t)
			} else {
				angles = Times(g(i-otherSide, Turn*(t+0.5)), Vec{1, -1, -1})
			}
			local.Rotation = mgl32.AnglesToQuat(angles[1], angles[0], angles[2], mgl32.YXZ)
			if i == hips {
				local.Translation[1] += 0.02*Cos(2*Turn*t) - 0.03
			}
			clip.Tracks[i].Add(t, local)
		}
	}
	return clip
}

// Palette is the matrices that pose a FigureMesh.
type Palette [FigureBones]mgl32.Mat4

// Pose fills a palette for a point of the cycle, from 0 to 1, and a mix from walking to dancing.
func (f *Figure) Pose(p *Palette, world mgl32.Mat4, cycle, dancing float32) {
	f.pose.Sample(f.Walk, float64(cycle))
	f.other.Sample(f.Dance, float64(cycle))
	f.pose.Mix(f.other, dancing)
	for bone, m := range f.pose.Matrices(p[:], world) {
		_, at := joint(bone)
		m.SetCol(3, m.Mul4x1(at.Mul(-1).Vec4(1))) // the mesh is not in the bone's space, but the figure's
		p[bone] = m
	}
}

// Draw draws a FigureMesh in the palette's pose. [BlendFigures] must be on.
func (p *Palette) Draw(mesh *Buffers) error {
	for i, m := range p {
		if err := mesh.dev.SetTransform(d3d9.TS_WORLDMATRIX(i), m); err != nil {
			return err
		}
	}
	return mesh.Draw()
}

// BlendFigures turns on the vertex blending that a FigureMesh needs.
func BlendFigures(dev *d3d9.Device) error {
	return errors.Join(
		dev.SetRenderState(d3d9.RS_VERTEXBLEND, d3d9.VBF_1WEIGHTS),
		dev.SetRenderStateBool(d3d9.RS_INDEXEDVERTEXBLENDENABLE, true),
		dev.SetRenderStateBool(d3d9.RS_NORMALIZENORMALS, true),
	)
}
