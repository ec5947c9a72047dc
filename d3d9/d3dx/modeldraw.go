package d3dx

import (
	"errors"
	"slices"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/skin"
	"github.com/go-gl/mathgl/mgl32"
)

// DrawOptions changes how a model is drawn.
type DrawOptions struct {
	// Level is the level of detail: 0 is the full one. Past the levels that were made, it means the coarsest.
	Level int
	// DeviceMaterial and DeviceTexture draw with the material, or the texture of stage 0, that the device has,
	// in place of the model's own: for a shadow, a highlight or a cascade of your own.
	DeviceMaterial, DeviceTexture bool
	// Only, if set, picks the materials whose triangles are drawn, such as the translucent ones in a second pass.
	Only func(*Material) bool

	opaque bool // whatever the materials' alpha
}

// Draw draws the model in a pose, or at rest for nil, where TS_WORLD places it. opts may be nil.
//
// It sets the material, the texture of stage 0, the vertex streams, the world matrices, vertex blending and
// RS_NORMALIZENORMALS, and afterwards puts them all back. The camera, the lights, the cascade and frame-buffer blending
// are the caller's. It allocates nothing after its first call.
func (m *Model) Draw(pose *skin.Pose, opts *DrawOptions) (err error) {
	if opts == nil {
		opts = new(DrawOptions)
	}
	if opts.Level < 0 {
		return badArgument("Model.Draw", "level %d is negative", opts.Level)
	}
	world, _ := m.device.GetTransform(d3d9.TS_WORLD)
	if err := m.placeFrames("Model.Draw", pose, world); err != nil {
		return err
	}
	saved := saveModelState(m.device, m.savedWorlds)
	defer func() { err = errors.Join(err, saved.restore(m.device)) }()

	if err := m.device.SetRenderStateBool(d3d9.RS_NORMALIZENORMALS, true); err != nil {
		return err
	}
	for _, p := range m.placements {
		if err := m.drawMesh(p, opts); err != nil {
			return err
		}
	}
	return nil
}

// placeFrames works out every frame's world matrix.
func (m *Model) placeFrames(call string, pose *skin.Pose, world mgl32.Mat4) error {
	if pose == nil {
		pose = m.rest
	}
	switch {
	case m.released:
		return badArgument(call, "the model has been released")
	case pose.Skeleton() == nil || pose.Skeleton().Len() != m.skeleton.Len() || len(pose.Local) != m.skeleton.Len():
		return badArgument(call, "the pose is not of a skeleton with the model's %d frames", m.skeleton.Len())
	}
	m.frames = pose.Matrices(m.frames, world)
	return nil
}

func (m *Model) jointMatrix(p placement, index int) mgl32.Mat4 {
	j := &p.mesh.joints[index]
	if j.frame == ownFrame {
		return m.frames[p.frame]
	}
	return m.frames[j.frame].Mul4(j.offset)
}

func (m *Model) drawMesh(p placement, opts *DrawOptions) error {
	level := p.mesh.levels[min(opts.Level, len(p.mesh.levels)-1)]
	if p.mesh.skinning == SkinningCPU {
		if err := m.skinIntoBuffer(p, level); err != nil {
			return err
		}
	}
	if err := level.bind("Model.Draw"); err != nil {
		return err
	}
	for _, run := range level.runs {
		b := &p.mesh.batches[run.subset]
		if opts.Only != nil && !opts.Only(b.material) {
			continue
		}
		if err := errors.Join(m.setMaterial(b.material, opts), m.setPalette(p, b)); err != nil {
			return err
		}
		if err := level.drawRun(run); err != nil {
			return err
		}
	}
	return nil
}

func (m *Model) setMaterial(material *Material, opts *DrawOptions) (err error) {
	if colors := material.Material; !opts.DeviceMaterial {
		if opts.opaque {
			colors.Diffuse.A = 1
		}
		err = m.device.SetMaterial(colors)
	}
	if err == nil && !opts.DeviceTexture {
		err = m.device.SetTexture(0, material.Texture)
	}
	return err
}

func (m *Model) setPalette(p placement, b *batch) error {
	dev, indexed := m.device, p.mesh.skinning == SkinningIndexed
	blend := d3d9.VertexBlendFlags(p.mesh.weights) // VBF_DISABLE, or VBF_1WEIGHTS to VBF_3WEIGHTS
	bones := b.Bones
	if indexed && p.mesh.weights == 0 {
		blend = d3d9.VBF_0WEIGHTS
	} else if p.mesh.skinning == SkinningCPU { // its vertices are in world space already
		blend, bones = d3d9.VBF_DISABLE, nil
		if err := dev.SetTransform(d3d9.TS_WORLD, mgl32.Ident4()); err != nil {
			return err
		}
	}
	for entry, bone := range bones {
		if err := dev.SetTransform(d3d9.TS_WORLDMATRIX(entry), m.jointMatrix(p, bone)); err != nil {
			return err
		}
	}
	return errors.Join(dev.SetRenderState(d3d9.RS_VERTEXBLEND, blend), dev.SetRenderStateBool(d3d9.RS_INDEXEDVERTEXBLENDENABLE, indexed))
}

// blend skins a batch on the CPU. The result lasts until the next call.
func (m *Model) blend(p placement, b *batch) ([]skin.Point, error) {
	for entry, bone := range b.Bones {
		m.palette.Set(uint8(entry), m.jointMatrix(p, bone))
	}
	m.points = slices.Grow(m.points[:0], len(b.Vertices))[:len(b.Vertices)]
	return m.points, m.palette.Blend(m.points, b.Vertices, b.Weights)
}

func (m *Model) skinIntoBuffer(p placement, mesh *Mesh) error {
	const pointSize = 2 * vec3Size
	for i := range p.mesh.batches {
		b := &p.mesh.batches[i]
		points, err := m.blend(p, b)
		if err != nil {
			return err
		}
		for v := range points {
			*(*[pointSize]byte)(mesh.vertex(b.first + v)) = [pointSize]byte(d3d9.Bytes(points[v : v+1]))
		}
	}
	locked, err := mesh.vertices.Lock(0, 0, d3d9.LOCK_DISCARD)
	if err != nil {
		return err
	}
	copy(locked, mesh.data.Vertices)
	return mesh.vertices.Unlock()
}
