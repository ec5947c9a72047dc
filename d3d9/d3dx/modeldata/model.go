// Package modeldata holds a model as plain data: a tree of frames with their meshes, materials, skin weights and
// lights, and the clips that move them. It needs no device.
//
// d3dx.ReadModel fills it from a .x, glTF or OBJ file. A program may read it, change it or build it from nothing, and
// d3dx.CreateModel then makes it ready to draw.
//
// Whatever the file's conventions, these are Direct3D's: space is left-handed with +y up, triangles are clockwise from
// the front, and texture coordinates start at the top left.
package modeldata

import (
	"fmt"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/skin"
	"github.com/go-gl/mathgl/mgl32"
)

// Model is what D3DXLoadMeshHierarchyFromX gives: frames, and the clips that move them. Either may be absent.
type Model struct {
	Frames []*Frame // the roots of the tree
	Clips  []*skin.Clip

	Encoding string   // the kind of file, such as "0303txt 0032", "glTF 2.0" or "OBJ"
	Warnings []string // what was wrong with the file but did not stop it loading
}

// Frame is a D3DXFRAME: a node of the tree. It has one parent at most, but frames may share a mesh.
type Frame struct {
	Name string
	// Transform places the frame in its parent when no clip moves it. The zero value stands for the identity, and
	// [skin.Decompose] makes one of a matrix.
	Transform skin.Transform
	Meshes    []*Mesh
	// Morphs has the weight at rest of each morph target of the meshes. A target without one stays at 0.
	Morphs []float32
	// Light, if it is not nil, is a light in the frame's own space.
	Light    *d3d9.Light
	Children []*Frame
}

func (f *Frame) transform() skin.Transform {
	if f.Transform == (skin.Transform{}) {
		return skin.Identity()
	}
	return f.Transform
}

// Matrix returns the frame's transform as a matrix, which is D3DX's TransformationMatrix.
func (f *Frame) Matrix() mgl32.Mat4 { return f.transform().Matrix() }

// AllFrames lists the whole tree, each frame before its children. A frame's place in the list is its bone in
// [Model.Skeleton].
func (m *Model) AllFrames() []*Frame { return m.list().frames }

// Find returns the first frame with a name, or nil, as D3DXFrameFind does.
func (m *Model) Find(name string) *Frame {
	for _, frame := range m.AllFrames() {
		if frame.Name == name {
			return frame
		}
	}
	return nil
}

// Skeleton returns a new skeleton in which every frame is a bone. It fails if the frames do not make a tree.
func (m *Model) Skeleton() (*skin.Skeleton, error) {
	list := m.list()
	if list.err != nil {
		return nil, list.err
	}
	bones := make([]skin.Bone, len(list.frames))
	for i, frame := range list.frames {
		bones[i] = skin.Bone{Name: frame.Name, Parent: list.parents[i], Rest: frame.transform(), Morphs: frame.Morphs}
	}
	return skin.NewSkeleton(bones)
}

// A frameList is the tree laid flat. What spoils the tree is left out, and named by err.
type frameList struct {
	frames  []*Frame
	parents []int
	seen    map[*Frame]bool
	err     error
}

func (m *Model) list() *frameList {
	list := &frameList{seen: map[*Frame]bool{}}
	list.add(m.Frames, skin.NoParent)
	return list
}

func (l *frameList) add(frames []*Frame, parent int) {
	for _, frame := range frames {
		switch {
		case frame == nil:
			l.err = fmt.Errorf("the frame after the first %d is nil", len(l.frames))
		case l.seen[frame]:
			l.err = fmt.Errorf("frame %q is in the tree twice", frame.Name)
		default:
			l.seen[frame] = true
			l.frames = append(l.frames, frame)
			l.parents = append(l.parents, parent)
			l.add(frame.Children, len(l.frames)-1)
		}
	}
}
