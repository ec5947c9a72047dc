package xfile

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// A scene is what has been read, before references between its objects are followed.
type scene struct {
	roots    []*frameNode
	skinned  []*Mesh
	sets     []*AnimationSet
	loose    []*Animation // outside any set
	tickRate float64      // the latest AnimTicksPerSecond

	frames     directory[*frameNode]
	meshes     directory[*Mesh]
	matrices   directory[mgl32.Mat4]
	materials  directory[*Material]
	textures   directory[string]
	animations directory[*Animation]

	forward   []func()     // resolve references to objects further on
	referred  map[any]bool // the frames, meshes and animations that are placed by reference
	triangles int64        // in the frames placed so far
}

type frameNode struct {
	reference
	transform mgl32.Mat4
	meshes    []*Mesh
	children  []*frameNode
	holder    bool // made for a mesh outside any frame
	index     int  // of its first place in File.Frames, or -1
	visiting  bool
}

func (p *parser) file() *File {
	p.referred = map[any]bool{}
	p.children(p.topLevel)
	for _, resolve := range p.forward {
		resolve()
	}

	file := new(File)
	for _, root := range p.roots {
		if !p.referred[root] && !(root.holder && p.referred[root.meshes[0]]) {
			p.place(file, root, -1, 1)
		}
	}
	for _, root := range p.roots { // what is left is referred to only from a cycle
		if root.index < 0 && !root.holder {
			p.place(file, root, -1, 1)
		}
	}
	for _, mesh := range p.skinned {
		for i := range mesh.Skins {
			skin := &mesh.Skins[i]
			skin.Frame = p.frameIndex(reference{name: skin.Bone})
			if skin.Frame < 0 {
				p.warn("bone %.80q is not a frame of the file, so its vertices stay with their mesh", skin.Bone)
			}
		}
	}
	file.AnimationSets = p.finishAnimations()
	file.Warnings = p.warnings
	return file
}

func (p *parser) topLevel(o object) bool {
	switch o.kind() {
	case "frame":
		p.roots = append(p.roots, p.frame(o))
	case "mesh":
		p.roots = append(p.roots, &frameNode{transform: mgl32.Ident4(), meshes: []*Mesh{p.mesh(o)}, holder: true})
	case "frametransformmatrix":
		p.matrices.add(o.reference, p.matrix())
	case "animation":
		p.loose = append(p.loose, p.animation(o))
	default:
		return p.anywhere(o)
	}
	return true
}

// anywhere reads the objects that mean the same at the top of the file and inside a frame or mesh.
func (p *parser) anywhere(o object) bool {
	switch o.kind() {
	case "material":
		p.material(o)
	case "texturefilename":
		p.textureFilename(o)
	case "animationset":
		p.animationSet(o)
	case "animtickspersecond":
		p.tickRate = max(0, p.finite(p.number()))
	case "patchmesh", "patchmesh9", "compressedanimationset":
		p.warn("%v is left out: its template is not supported", o)
		return false
	default:
		return false
	}
	return true
}

func (p *parser) frame(head object) *frameNode {
	f := &frameNode{reference: head.reference, transform: mgl32.Ident4(), index: -1}
	if _, taken := p.frames.exactly(reference{name: f.name}); taken {
		head.name = "" // as in D3DX, a name means the first frame that has it
	}
	p.frames.add(head.reference, f)
	p.children(func(o object) bool {
		switch o.kind() {
		case "frame":
			f.children = append(f.children, p.frame(o))
		case "mesh":
			f.meshes = append(f.meshes, p.mesh(o))
		case "frametransformmatrix":
			f.transform = p.matrix()
			p.matrices.add(o.reference, f.transform)
		case kindReference:
			if !p.attach(f, o.reference, false) {
				p.forward = append(p.forward, func() { p.attach(f, o.reference, true) })
			}
		default:
			return p.anywhere(o)
		}
		return true
	})
	return f
}

// attach gives a frame the object that it refers to. Other frames wait for the end of the file,
// since a frame often has the name of a mesh that is yet to come.
func (p *parser) attach(f *frameNode, ref reference, atEnd bool) bool {
	mesh, isMesh := p.meshes.exactly(ref)
	matrix, isMatrix := p.matrices.exactly(ref)
	if !isMesh && !isMatrix && !atEnd {
		return false
	}
	child, isFrame := p.frames.exactly(ref)
	if !isMesh && !isMatrix && !isFrame {
		mesh, isMesh = p.meshes.find(ref)
	}
	switch {
	case isMesh:
		f.meshes = append(f.meshes, mesh)
		p.referred[mesh] = true
	case isMatrix:
		f.transform = matrix
	case isFrame:
		f.children = append(f.children, child)
		p.referred[child] = true
	default:
		p.warn("frame %.80q refers to %.80q, which is not a mesh, matrix or frame of the file", f.name, ref.name)
	}
	return true
}

// place appends a tree of frames to the file.
func (p *parser) place(file *File, f *frameNode, parent, depth int) {
	for _, mesh := range f.meshes {
		p.triangles += int64(max(1, len(mesh.TriangleMaterials)))
	}
	switch {
	case f.visiting:
		p.failAt(f.offset, "frame %.80q contains itself by reference", f.name)
	case depth > MaxDepth:
		p.failAt(f.offset, "nesting of frames is deeper than the limit of %d", MaxDepth)
	case len(file.Frames) >= MaxFrames:
		p.failAt(f.offset, "there are more frames than the limit of %d", MaxFrames)
	case p.triangles > MaxTriangles:
		p.failAt(f.offset, "the frames show more triangles than the limit of %d", MaxTriangles)
	}
	if p.err != nil {
		return
	}
	index := len(file.Frames)
	if f.index < 0 {
		f.index = index
	}
	file.Frames = append(file.Frames, Frame{f.name, parent, f.transform, slices.Clip(f.meshes)})
	f.visiting = true
	for _, child := range f.children {
		p.place(file, child, index, depth+1)
	}
	f.visiting = false
}

func (p *parser) frameIndex(ref reference) int {
	if f, ok := p.frames.find(ref); ok {
		return f.index
	}
	return -1
}
