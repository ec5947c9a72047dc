package facts

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/cmd/internal/scene"
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
	"github.com/cascade9/cascade9/d3d9/d3dx/modeldata"
)

// Model describes a model's file.
type Model struct {
	Kind       scene.Kind     `json:"kind"`
	Encoding   string         `json:"encoding"`
	Frames     int            `json:"frames"`
	Meshes     int            `json:"meshes"`
	Vertices   int            `json:"vertices"`
	Triangles  int            `json:"triangles"`
	Materials  int            `json:"materials"`
	Bones      int            `json:"bones"`
	Animations int            `json:"animations"`
	Skinning   string         `json:"skinning"`
	Draws      int            `json:"draws"`
	Min        mgl32.Vec3     `json:"min"`
	Max        mgl32.Vec3     `json:"max"`
	Clips      []Clip         `json:"clips"`
	Textures   []NamedTexture `json:"textures"`
	Warnings   []string       `json:"warnings"`
}

// Clip is an animation of a model.
type Clip struct {
	Name    string  `json:"name"`
	Seconds float64 `json:"seconds"`
}

func (c Clip) String() string { return fmt.Sprintf("%q, %.4g seconds", c.Name, c.Seconds) }

// NamedTexture is a texture as a model names it.
type NamedTexture struct {
	Name   string `json:"name"`
	Loaded bool   `json:"loaded"`
}

func (t NamedTexture) String() string {
	if !t.Loaded {
		return fmt.Sprintf("%q, not loaded", t.Name)
	}
	return fmt.Sprintf("%q", t.Name)
}

// OfModel loads a model. How it is skinned, and in how many draws, depends on the device's caps.
func OfModel(dev *d3d9.Device, file scene.File) (Model, error) {
	model, err := d3dx.LoadModel(dev, file.Folder, file.Name, nil)
	if err != nil {
		return Model{}, err
	}
	defer model.Release()
	bounds, err := model.Bounds(nil)
	if err != nil {
		return Model{}, err
	}
	f := model.Facts()
	m := Model{
		Kind:       file.Kind,
		Encoding:   f.Encoding,
		Frames:     f.Frames,
		Meshes:     f.Meshes,
		Vertices:   f.Vertices,
		Triangles:  f.Triangles,
		Materials:  f.Materials,
		Bones:      f.Bones,
		Animations: f.Animations,
		Skinning:   f.Skinning.String(),
		Draws:      f.Draws,
		Clips:      []Clip{}, // no list is null in JSON
		Textures:   namedTextures(model),
		Warnings:   append([]string{}, model.Warnings()...),
	}
	if bounds.Radius() <= mgl32.MaxValue && !bounds.Empty() { // JSON has no infinity
		m.Min, m.Max = bounds.Min, bounds.Max
	}
	for _, clip := range model.Clips() {
		m.Clips = append(m.Clips, Clip{clip.Name, clip.Duration})
	}
	return m, nil
}

func namedTextures(model *d3dx.Model) []NamedTexture {
	textures := []NamedTexture{}
	listed := map[string]bool{"": true}
	for _, material := range model.Materials() {
		for _, m := range []modeldata.Map{material.Map, material.Occlusion, material.Glow} {
			if !listed[m.TextureName] {
				listed[m.TextureName] = true
				textures = append(textures, NamedTexture{m.TextureName, m.Texture != nil})
			}
		}
	}
	return textures
}
