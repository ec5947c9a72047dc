package d3dx

import (
	"slices"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx/modeldata"
	"github.com/cascade9/cascade9/internal/polygon"
	"github.com/cascade9/cascade9/skin"
	"github.com/go-gl/mathgl/mgl32"
)

func (m *Model) setPose(call string, pose *skin.Pose) error {
	if m.released {
		return badArgument(call, "the model has been released")
	}
	if err := m.figure.SetPose(pose); err != nil {
		return badArgument(call, "%v", err)
	}
	return nil
}

// Bounds returns the tightest box around the model in a pose, or at rest for nil. It skins every vertex on the CPU.
func (m *Model) Bounds(pose *skin.Pose) (Bounds, error) {
	bounds := emptyBounds()
	err := m.eachPoint("Model.Bounds", pose, bounds.add)
	return bounds, err
}

func (m *Model) eachPoint(call string, pose *skin.Pose, visit func(mgl32.Vec3)) error {
	if err := m.setPose(call, pose); err != nil {
		return err
	}
	for _, p := range m.placements {
		points, err := m.figure.Posed(p.Placement)
		if err != nil {
			return err
		}
		for _, index := range p.Used {
			visit(points[index].Position)
		}
	}
	return nil
}

// Triangles returns the model's triangles in a pose, or at rest for nil, for collision or a shadow volume. They are in
// the model's space, at full detail, and wound as they are drawn. Of opts, which may be nil, Frames and Only count. It
// overwrites buf, and allocates only if that is too small.
func (m *Model) Triangles(buf [][3]mgl32.Vec3, pose *skin.Pose, opts *DrawOptions) ([][3]mgl32.Vec3, error) {
	buf = buf[:0]
	if err := m.setPose("Model.Triangles", pose); err != nil {
		return buf, err
	}
	for i := range m.placements {
		p := &m.placements[i]
		mirrored := m.figure.Mirrored(p.Placement)
		err := m.eachTriangle(p, opts, func(_ int, material *Material, triangle [3]mgl32.Vec3) {
			if mirrored && material.Sides != modeldata.SidesUnspecified {
				slices.Reverse(triangle[1:])
			}
			buf = append(buf, triangle)
		})
		if err != nil {
			return buf, err
		}
	}
	return buf, nil
}

func (m *Model) eachTriangle(p *placement, opts *DrawOptions, visit func(int, *Material, [3]mgl32.Vec3)) error {
	if p.Corners < 3 || opts != nil && !opts.showsFrame(p.Frame) {
		return nil
	}
	points, err := m.figure.Posed(p.Placement)
	if err != nil {
		return err
	}
	for face, attribute := range p.mesh.attributes {
		material := p.mesh.materials[attribute]
		if opts != nil && !opts.showsMaterial(material) {
			continue
		}
		var triangle [3]mgl32.Vec3
		for corner := range triangle {
			triangle[corner] = points[p.Indices[3*face+corner]].Position
		}
		visit(face, material, triangle)
	}
	return nil
}

// ModelHit is where a ray meets a model. Its Face counts the triangles of the [modeldata.Mesh] that Frame and Mesh name.
type ModelHit struct {
	Hit
	Frame    int // an index in [Model.Skeleton]
	Mesh     int // among the frame's meshes
	Material *Material
}

// Intersect finds the nearest triangle that a ray meets, from either side, in a pose or at rest for nil. The ray is in
// the model's space; see [Ray.Transform]. Of opts, which may be nil, Frames and Only count. A pose that is not the
// model's is an error.
func (m *Model) Intersect(ray Ray, pose *skin.Pose, opts *DrawOptions) (nearest ModelHit, ok bool, err error) {
	if err := m.setPose("Model.Intersect", pose); err != nil {
		return ModelHit{}, false, err
	}
	for i := range m.placements {
		p := &m.placements[i]
		if !m.mayMeet(p, ray) {
			continue
		}
		err := m.eachTriangle(p, opts, func(face int, material *Material, t [3]mgl32.Vec3) {
			hit, met := IntersectTri(t[0], t[1], t[2], ray)
			if met && (!ok || hit.Distance < nearest.Distance) {
				hit.Face = face
				nearest, ok = ModelHit{hit, p.Frame, p.Index, material}, true
			}
		})
		if err != nil {
			return ModelHit{}, false, err
		}
	}
	return nearest, ok, nil
}

// mayMeet passes over a rigid mesh whose box the ray misses.
func (m *Model) mayMeet(p *placement, ray Ray) bool {
	if p.Weights != nil || len(p.Morphs) > 0 {
		return true
	}
	const slack = 1e-5 // for rounding, as a part of the distance from the origin
	box := p.mesh.bounds.transform(m.figure.Frames[p.Frame])
	margin := mgl32.Vec3{1, 1, 1}.Mul(slack * (box.Min.Len() + box.Max.Len()))
	_, met := BoxBoundProbe(Bounds{box.Min.Sub(margin), box.Max.Add(margin)}, ray)
	return met
}

// A frameLight is a light in a frame's own space.
type frameLight struct {
	d3d9.Light
	frame int
}

// Lights returns the file's lights in a pose, or at rest for nil, for a model that the matrix world places. Give them
// to [d3d9.Device.SetLight]. Where world scales the model, their reach is scaled too. It overwrites buf, and allocates
// only if that is too small.
func (m *Model) Lights(buf []d3d9.Light, pose *skin.Pose, world mgl32.Mat4) ([]d3d9.Light, error) {
	buf = buf[:0]
	if err := m.setPose("Model.Lights", pose); err != nil {
		return buf, err
	}
	const longestRange = 1e19 // about what Direct3D allows
	scale := world.Col(0).Vec3().Len()
	for _, l := range m.lights {
		light := l.Light
		toWorld := world.Mul4(m.figure.Frames[l.frame])
		light.Position = mgl32.TransformCoordinate(light.Position, toWorld)
		light.Direction = polygon.UnitOrUp(mgl32.TransformNormal(light.Direction, toWorld))
		if scale > 0 {
			light.Range = min(light.Range*scale, longestRange)
			light.Attenuation1 /= scale
			light.Attenuation2 /= scale * scale
		}
		buf = append(buf, light)
	}
	return buf, nil
}
