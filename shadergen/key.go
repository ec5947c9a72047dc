// Package shadergen turns a device's state into a canonical [Key], and a Key into GLSL 3.30.
// Both steps are pure functions.
//
// A Key leaves out whatever cannot change the picture, such as dead stages and unused
// arguments, and every constant. So states that draw alike share a program, and changing a
// matrix or a colour compiles nothing. The arithmetic itself is in package shaders.
package shadergen

import (
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
)

// Key identifies a program. Keys can be compared and used in maps.
type Key struct {
	vertex   vertexKey
	geometry geometryKey
	fragment fragmentKey
	link     linkKey
}

// linkKey is what the stages of a program must agree on.
type linkKey struct {
	Diffuse, Specular, Fog, Factor bool  `json:",omitzero"` // which values are passed along
	Flat                           bool  `json:",omitzero"`
	Coords, Layers                 bits  `json:",omitzero"` // by stage
	ClipPlanes                     uint8 `json:",omitzero"`
	General, Portable              bool  `json:"-"`
}

// bits is a small set, of stages or of components.
type bits uint8

func (b bits) has(n int) bool { return b>>n&1 != 0 }

// Device is a *d3d9.Device.
type Device = driver.Device

// KeyOf returns the key for drawing a type of primitive with a device's present state. If no
// vertex format is set, it assumes one with a normal, both colours and eight 2D sets.
func KeyOf(dev Device, primitive d3d9.PrimitiveType) (k Key) {
	core := driver.CoreOf(dev)
	if core.Refresh != nil {
		core.Refresh()
	}
	s, layout := core.State, core.State.Layout
	if layout == nil {
		layout = &ampleLayout
	}
	k.geometry.choose(s, primitive)
	k.fragment.choose(s, layout, k.geometry.Sprites, &k.link)
	k.vertex.choose(s, layout, &k)
	return k
}

var ampleLayout = func() (l driver.Layout) {
	for in := range driver.Inputs {
		if in <= driver.Specular {
			l.Elements[in].Components = 3
		} else if in >= driver.TexCoord0 {
			l.Elements[in].Components = 2
		}
	}
	return l
}()

// Portable returns the key of the same program for use in another engine: it reads plain
// sampler2D textures, and its matrices and material from uniforms with plain names.
func (k Key) Portable() Key {
	k.link.Portable, k.link.Layers = true, 0
	for i := range k.fragment.Stages {
		if t := &k.fragment.Stages[i].Texture; *t == layerTexture {
			*t = flatTexture
		}
	}
	return k
}

// Source is the GLSL of a program. Geometry is empty for most.
type Source struct{ Vertex, Geometry, Fragment string }

// Source returns the program's complete shaders.
func (k Key) Source() Source {
	return Source{k.vertexShader(), k.geometryShader(), k.fragmentShader()}
}

// Needs is what a program reads, so that its caller can supply no more.
type Needs struct {
	Samplers        uint8 // a bit for each stage that reads its texture
	TextureMatrices int   // how many stages, from 0 on, cover those that use theirs
	Matrices        int   // how many world matrices one vertex blends; 0 for XYZRHW
	Indexed         bool  // they are chosen by the vertex's indices
	Tweened         bool
	Lit             bool
	TextureFactor   bool
	ClipPlanes      int  // how many gl_ClipDistance it writes
	Expands         bool // it makes quadrilaterals, which it has clipped and given their depth
	WholePrimitives bool // it has a geometry shader, which needs each primitive's first vertex first
}

// Needs returns what the program reads. The general program needs what the key that it was
// made from does.
func (k Key) Needs() Needs {
	v := &k.vertex
	n := Needs{
		Indexed: v.IndexScale != 0, Tweened: v.TweenPosition || v.TweenNormal,
		Lit: v.lit(), TextureFactor: k.link.Factor,
		Expands: k.geometry.Shape != solid, WholePrimitives: k.geometry.needed(),
	}
	if !v.Pretransformed {
		n.Matrices = int(v.Weights) + 1
	}
	if !n.Expands {
		n.ClipPlanes = int(k.link.ClipPlanes)
	}
	for i := range driver.Stages {
		if k.link.Coords.has(i) {
			n.Samplers |= 1 << i
		}
		if v.Coords[i].Count != 0 {
			n.TextureMatrices = i + 1
		}
	}
	return n
}
