package d3dx

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx/internal/deform"
	"github.com/cascade9/cascade9/d3d9/d3dx/modeldata"
)

// CreateModel makes a model of data, which it copies, except that the two share their clips. Meshes are prepared for
// the caps that the device has now. opts may be nil.
func CreateModel(dev *d3d9.Device, data *modeldata.Model, opts *ModelOptions) (*Model, error) {
	const call = "CreateModel"
	if dev == nil || data == nil || slices.Contains(data.Clips, nil) {
		return nil, badArgument(call, "the device, the data or one of its clips is nil")
	}
	opts = cmp.Or(opts, new(ModelOptions))
	if err := opts.check(call); err != nil {
		return nil, err
	}
	figure, meshes, err := deform.NewFigure(data, opts.MaxInfluences)
	if err != nil {
		return nil, badArgument(call, "%v", err)
	}
	cache := opts.Textures
	if cache == nil {
		cache = new(TextureCache)
		defer cache.Release()
	}
	b := modelBuilder{
		Model: &Model{
			device:   dev,
			figure:   figure,
			clips:    slices.Clone(data.Clips),
			warnings: slices.Clone(data.Warnings),
		},
		options:    opts,
		loader:     newTextureLoader(dev, cache),
		materialOf: map[*Material]*Material{},
		warned:     map[string]bool{},
	}
	if err := b.build(data, meshes); err != nil {
		b.Release()
		return nil, err
	}
	return b.Model, nil
}

type modelBuilder struct {
	*Model
	options    *ModelOptions
	loader     *textureLoader
	materialOf map[*Material]*Material // the model's copy of each
	warned     map[string]bool
}

// build takes the mesh of each of the figure's placements.
func (b *modelBuilder) build(data *modeldata.Model, meshes []*modeldata.Mesh) error {
	b.facts = ModelFacts{
		Encoding:       data.Encoding,
		Frames:         b.figure.Skeleton.Len(),
		Animations:     len(data.Clips),
		LevelTriangles: make([]int, 1+b.options.Levels),
	}
	built := map[*deform.Shape]*modelMesh{}
	boneNames := map[string]bool{}
	for i, p := range b.figure.Placements {
		if built[p.Shape] == nil {
			mesh, err := b.buildMesh(meshes[i], p.Shape)
			if err != nil {
				return fmt.Errorf("mesh %q: %w", meshes[i].Name, err)
			}
			built[p.Shape] = mesh
			for _, bone := range meshes[i].Bones {
				boneNames[bone.Name] = true
			}
		}
		b.place(placement{p, built[p.Shape]})
	}
	for i, frame := range data.AllFrames() {
		if frame.Light != nil {
			b.lights = append(b.lights, frameLight{*frame.Light, i})
		}
	}
	b.facts.Bones = len(boneNames)
	b.facts.Materials = len(b.materials)
	b.facts.Triangles = b.facts.LevelTriangles[0]
	b.drawer.prepare(b.Model)
	return nil
}

func (b *modelBuilder) place(p placement) {
	b.placements = append(b.placements, p)
	b.facts.Meshes++
	b.facts.Vertices += len(p.Points)
	b.facts.Draws += len(p.mesh.batches)
	b.facts.Skinning = max(b.facts.Skinning, p.mesh.skinning)
	if p.Corners == 3 {
		for i, level := range p.mesh.levels {
			b.facts.LevelTriangles[i] += level.NumFaces()
		}
	}
}

// material returns the model's copy of a material, which has textures in place of images.
func (b *modelBuilder) material(from *Material) *Material {
	if known, ok := b.materialOf[from]; ok {
		return known
	}
	material := new(*from)
	for _, err := range b.loader.load(material) {
		warning := fmt.Sprintf("texture left out: %v", err)
		if !b.warned[warning] {
			b.warned[warning] = true
			b.warnings = append(b.warnings, warning)
		}
	}
	material.Opacity = nil
	for _, m := range []*modeldata.Map{&material.Map, &material.Occlusion, &material.Glow} {
		m.Image = nil
		if m.Sampler != nil {
			m.Sampler = new(*m.Sampler)
		}
		if m.Texture != nil {
			m.Texture.AddRef()
			b.textures = append(b.textures, m.Texture)
		}
	}
	b.materialOf[from] = material
	b.materials = append(b.materials, material)
	return material
}
