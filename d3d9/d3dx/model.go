package d3dx

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/skin"
	"github.com/go-gl/mathgl/mgl32"
)

// Model is a .x file ready to draw: a tree of frames, their meshes and materials, and clips that move the frames.
//
// A model holds no pose of its own. Give each figure a [skin.Pose] or [skin.Player] of the model's skeleton, and
// draw the one model once for each. A model belongs to its device's goroutine.
type Model struct {
	device     *d3d9.Device
	skeleton   *skin.Skeleton
	rest       *skin.Pose
	clips      []*skin.Clip
	materials  []*Material
	meshes     []*modelMesh
	placements []placement
	textures   []d3d9.BaseTexture // those that the model loaded, and so releases
	facts      ModelFacts
	warnings   []string
	released   bool

	// Room for one call's work.
	frames      []mgl32.Mat4
	savedWorlds []mgl32.Mat4 // as many as the largest palette
	palette     *skin.Palette
	points      []skin.Point
}

// A placement is a mesh in a frame.
type placement struct {
	mesh  *modelMesh
	frame int
}

// Material is a D3DXMATERIAL with its texture loaded. A .x file has no ambient colour, so that starts as the diffuse.
type Material struct {
	d3d9.Material
	Name        string
	TextureName string           // as the file has it
	Texture     d3d9.BaseTexture // nil if there is none, or it could not be loaded
}

// ModelFacts describes a model.
type ModelFacts struct {
	Encoding   string // from the file's header, such as "0303txt 0032"
	Frames     int
	Meshes     int
	Vertices   int // as the file lists them
	Triangles  int // after polygons are cut up
	Materials  int
	Bones      int // distinct names that skin weights give
	Animations int

	Skinning       Skinning // the slowest way that any of the meshes needs
	Draws          int      // draw calls for the whole model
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
func (m *Model) Skeleton() *skin.Skeleton { return m.skeleton }

// Materials returns the model's materials. Changing one changes later draws; a texture put there stays the caller's.
func (m *Model) Materials() []*Material { return slices.Clone(m.materials) }

// Clips returns the file's animation sets, in its order.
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
	if i >= 0 {
		return m.clips[i], nil
	}
	if len(m.clips) == 0 {
		return nil, fmt.Errorf("no animation is named %q: the model has none", name)
	}
	names := make([]string, len(m.clips))
	for i, clip := range m.clips {
		if names[i] = fmt.Sprintf("%q", clip.Name); clip.Name == "" {
			names[i] = "one without a name"
		}
	}
	return nil, fmt.Errorf("no animation is named %q: the model has %s", name, strings.Join(names, ", "))
}

// Bounds returns the tightest box around the model in a pose, or at rest for nil. It skins every vertex on the CPU.
func (m *Model) Bounds(pose *skin.Pose) (Bounds, error) {
	bounds := emptyBounds()
	err := m.eachPoint("Model.Bounds", pose, bounds.add)
	return bounds, err
}

func (m *Model) eachPoint(call string, pose *skin.Pose, visit func(mgl32.Vec3)) error {
	if err := m.placeFrames(call, pose, mgl32.Ident4()); err != nil {
		return err
	}
	for _, p := range m.placements {
		for i := range p.mesh.batches {
			points, err := m.blend(p, &p.mesh.batches[i])
			if err != nil {
				return err
			}
			for i := range points {
				visit(points[i].Position)
			}
		}
	}
	return nil
}

// Release gives up the model's buffers and textures. Its skeleton and clips stay usable.
func (m *Model) Release() {
	for _, mesh := range m.meshes {
		for _, level := range mesh.levels {
			level.Release()
		}
	}
	for _, texture := range m.textures {
		texture.Release()
	}
	m.meshes, m.placements, m.textures, m.released = nil, nil, nil, true
}
