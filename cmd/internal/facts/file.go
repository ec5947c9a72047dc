package facts

import (
	"fmt"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"

	"github.com/cascade9/cascade9/cmd/internal/scene"
)

// Model describes a .x file.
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
		Kind: file.Kind, Encoding: f.Encoding, Frames: f.Frames, Meshes: f.Meshes, Vertices: f.Vertices, Triangles: f.Triangles,
		Materials: f.Materials, Bones: f.Bones, Animations: f.Animations, Skinning: f.Skinning.String(), Draws: f.Draws,
		Clips: []Clip{}, Textures: []NamedTexture{}, Warnings: append([]string{}, model.Warnings()...), // not null in JSON
	}
	if bounds.Radius() <= mgl32.MaxValue && !bounds.Empty() { // JSON has no infinity
		m.Min, m.Max = bounds.Min, bounds.Max
	}
	for _, clip := range model.Clips() {
		m.Clips = append(m.Clips, Clip{clip.Name, clip.Duration})
	}
	listed := map[string]bool{"": true}
	for _, material := range model.Materials() {
		if !listed[material.TextureName] {
			listed[material.TextureName] = true
			m.Textures = append(m.Textures, NamedTexture{material.TextureName, material.Texture != nil})
		}
	}
	return m, nil
}

// Texture describes an image file.
type Texture struct {
	Kind      scene.Kind           `json:"kind"`
	Container d3dx.ImageFileFormat `json:"container"`
	Type      string               `json:"type"`
	Format    string               `json:"format"`
	Width     int                  `json:"width"`
	Height    int                  `json:"height"`
	Depth     int                  `json:"depth"`
	Levels    int                  `json:"levels"`
}

var textureTypes = map[d3d9.ResourceType]string{
	d3d9.RTYPE_TEXTURE: "2d", d3d9.RTYPE_CUBETEXTURE: "cube", d3d9.RTYPE_VOLUMETEXTURE: "volume",
}

// OfTexture reads an image file.
func OfTexture(file scene.File) (Texture, error) {
	info, err := d3dx.ReadImageInfo(file.Folder, file.Name)
	return Texture{
		Kind: file.Kind, Container: info.ImageFileFormat, Type: textureTypes[info.ResourceType],
		Format: strings.TrimPrefix(info.Format.String(), "FMT_"),
		Width:  info.Width, Height: info.Height, Depth: info.Depth, Levels: info.MipLevels,
	}, err
}
