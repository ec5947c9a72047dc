package d3dx

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx/internal/deform"
	"github.com/cascade9/cascade9/d3d9/d3dx/modeldata"
	"github.com/cascade9/cascade9/skin"
)

// Model is a [modeldata.Model] ready to draw: a tree of frames, their meshes and materials, and clips that move them.
//
// A model holds no pose of its own. Give each figure a [skin.Pose] or [skin.Player] of the model's skeleton, and
// draw the one model once for each. A model belongs to its device's goroutine.
type Model struct {
	device     *d3d9.Device
	figure     *deform.Figure
	clips      []*skin.Clip
	materials  []*Material
	meshes     []*modelMesh
	placements []placement
	lights     []frameLight
	textures   []d3d9.BaseTexture // those that the model holds a reference to
	facts      ModelFacts
	warnings   []string
	released   bool
	drawer     modelDrawer
}

// A placement is a mesh in a frame.
type placement struct {
	deform.Placement
	mesh *modelMesh
}

// Material is a D3DXMATERIAL, with its textures and what later formats say beyond it.
type Material = modeldata.Material

// ModelFacts describes a model.
type ModelFacts struct {
	Encoding   string // the kind of file, such as "0303txt 0032", "glTF 2.0" or "OBJ"
	Frames     int
	Meshes     int
	Vertices   int // a position with several normals or texture coordinates is several vertices
	Triangles  int // after polygons are cut up
	Materials  int
	Bones      int // distinct names that skins give
	Animations int

	Skinning       Skinning // the slowest way that any of the meshes needs
	Draws          int      // draw calls for the whole model, without the second of a two-sided or blended material
	LevelTriangles []int    // in each level of detail, the full one first
}

// Skinning is a way to deform a mesh.
type Skinning int

// The ways, from the fastest.
const (
	SkinningNone      Skinning = iota // the mesh is rigid
	SkinningIndexed                   // indexed vertex blending
	SkinningUnindexed                 // vertex blending, with at most four bones a draw
	SkinningCPU                       // package skin, into a dynamic buffer
)

// String returns "none", "indexed", "unindexed" or "cpu".
func (s Skinning) String() string {
	if s < SkinningNone || s > SkinningCPU {
		return fmt.Sprintf("Skinning(%d)", int(s))
	}
	return [...]string{"none", "indexed", "unindexed", "cpu"}[s]
}

// Facts describes the model. A mesh that several frames show counts once for each.
func (m *Model) Facts() ModelFacts {
	facts := m.facts
	facts.LevelTriangles = slices.Clone(facts.LevelTriangles)
	return facts
}

// Warnings lists what was wrong with the file but did not stop it loading, such as a missing texture.
func (m *Model) Warnings() []string { return slices.Clone(m.warnings) }

// Skeleton returns the frame tree, in which every frame is a bone.
func (m *Model) Skeleton() *skin.Skeleton { return m.figure.Skeleton }

// Materials returns the model's own copies of the materials that its faces use. Changing one changes later draws; a
// texture put there stays the caller's.
func (m *Model) Materials() []*Material { return slices.Clone(m.materials) }

// Clips returns the file's animations, in its order.
func (m *Model) Clips() []*skin.Clip { return slices.Clone(m.clips) }

// Clip finds an animation by name, in any letter case if none matches exactly. The empty name means the first
// animation or, if there is none, the nil clip, which is the rest pose.
func (m *Model) Clip(name string) (*skin.Clip, error) {
	if name == "" && len(m.clips) == 0 {
		return nil, nil
	}
	i := slices.IndexFunc(m.clips, func(c *skin.Clip) bool { return name == "" || c.Name == name })
	if i < 0 {
		i = slices.IndexFunc(m.clips, func(c *skin.Clip) bool { return strings.EqualFold(c.Name, name) })
	}
	if i < 0 {
		return nil, fmt.Errorf("no animation is named %q: the model has %s", name, m.clipNames())
	}
	return m.clips[i], nil
}

func (m *Model) clipNames() string {
	if len(m.clips) == 0 {
		return "none"
	}
	names := make([]string, len(m.clips))
	for i, clip := range m.clips {
		names[i] = fmt.Sprintf("%q", clip.Name)
		if clip.Name == "" {
			names[i] = "one without a name"
		}
	}
	return strings.Join(names, ", ")
}

// Release gives up the model's buffers and textures. Its skeleton and clips stay usable.
func (m *Model) Release() {
	for _, mesh := range m.meshes {
		mesh.release()
	}
	for _, texture := range m.textures {
		texture.Release()
	}
	m.meshes = nil
	m.placements = nil
	m.textures = nil
	m.figure = &deform.Figure{Skeleton: m.figure.Skeleton}
	m.released = true
}
