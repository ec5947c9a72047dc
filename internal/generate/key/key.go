// Package key reduces a device's state to what chooses its GLSL program.
//
// A [Key] leaves out whatever cannot change the picture, such as dead stages and unused
// arguments, and every constant. So states that draw alike share a program, and changing a
// matrix or a colour compiles nothing. It has a vertex side and a fragment side, each of which is
// fixed function or a shader, and a [Signature] joins the two.
package key

import (
	"slices"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
)

// Key identifies a program. Keys can be compared and used in maps.
type Key struct {
	Vertex    Vertex
	Primitive Primitive
	Fragment  Fragment

	// General says that the program reads from a uniform block what others have built in.
	General bool
	// AllLinear says that every sampler is linear, and so the program need not break ties between texels.
	// The key without it draws the same, and is the one that lists hold.
	AllLinear bool
}

// Bits is a small set, of axes or of components.
type Bits uint8

// Has reports whether n is in the set.
func (b Bits) Has(n int) bool { return b>>n&1 != 0 }

// Primitive is what happens between the two sides.
type Primitive struct {
	Corners    uint8 // of the primitives that come in
	Shape      Shape // what they are drawn as
	Sprites    bool
	Flat       bool
	ClipPlanes uint8                  // how many
	Wrap       [driver.CoordSets]Bits // by component, for each set that reaches the fragment side
}

// Shape is what primitives are drawn as.
type Shape uint8

// The shapes.
const (
	Solid Shape = iota
	Lines
	Points
)

// Of returns the key for drawing with a state whose Cascade and Sampled are up to date.
func Of(s *driver.State, primitive d3d9.PrimitiveType, target Target) Key {
	var c Choices
	c.Read(s, primitive, target)
	return c.Key()
}

// Key starts from the fragment side, since what that reads decides what the vertex side computes.
func (c *Choices) Key() (k Key) {
	p := &k.Primitive
	p.Corners, p.Shape, p.ClipPlanes = c.corners, c.shape(), c.clipPlanes
	p.Sprites = p.Shape == Points && c.sprites
	k.Fragment.choose(c, p.Sprites)
	wanted := k.Fragment.wants(c.pixelShader)
	k.Vertex.choose(c, p, &k.Fragment, wanted)
	k.AllLinear = c.allLinear && k.Samplers() != 0
	if p.Corners == 1 {
		return k
	}
	p.Flat = c.flat && wanted.colors && k.Vertex.colorsVary()
	for n := range p.Wrap {
		if wanted.coords>>n&1 != 0 && !p.Sprites {
			p.Wrap[n] = c.wrapOf(n, &k.Vertex)
		}
	}
	return k
}

func (c *Choices) shape() Shape {
	fill := d3d9.FillMode(c.fill)
	switch {
	case c.corners == 1:
		return Points
	case c.corners == 2 || fill == d3d9.FILL_WIREFRAME:
		return Lines
	case fill == d3d9.FILL_POINT:
		return Points
	}
	return Solid
}

// wrapOf goes by the set that a stage names, even if a generator replaces it.
func (c *Choices) wrapOf(n int, v *Vertex) Bits {
	if v.Shader != "" {
		return c.wrap[n]
	}
	set := c.stageOf(n).set
	if set == driver.CoordSets || v.Coords[n].Size == 0 {
		return 0
	}
	return c.wrap[set]
}

// stageOf lets the sets past the last stage, which only ps_3_0 can ask for, pass through.
func (c *Choices) stageOf(n int) stageChoices {
	if n >= driver.Stages {
		return stageChoices{set: uint8(n)}
	}
	return c.stages[n]
}

// WholePrimitives reports whether a vertex's outputs depend on the other vertices of its primitive.
func (k *Key) WholePrimitives() bool {
	return k.Primitive.Shape != Solid || k.Primitive.Wrap != [driver.CoordSets]Bits{}
}

// Pulls reports whether the program fetches vertices itself, and has no attributes for them.
func (k *Key) Pulls() bool {
	_, fit := k.Vertex.Attributes()
	return k.WholePrimitives() || !fit
}

// Lookup returns how one of the device's samplers is read.
func (k *Key) Lookup(slot int) Lookup {
	switch {
	case slot < driver.PixelSamplers:
		return k.Fragment.Lookups[slot]
	case slot >= driver.FirstVertexSampler:
		return k.Vertex.Lookups[slot-driver.FirstVertexSampler]
	}
	return Lookup{}
}

// Samplers returns those that the program reads.
func (k *Key) Samplers() (set driver.SamplerSet) {
	for slot := range driver.Samplers {
		if k.Lookup(slot).Kind != NoTexture {
			set |= 1 << slot
		}
	}
	return set
}

// StandIn returns the key of a general program that can draw what k's does, if there is one.
//
// Nearly all keys have one of the two [CommonStandIns]. The others differ by what GLSL cannot
// decide while it runs: the kinds of lookup, flat shading, clip planes and unusual attributes. A
// program that can filter anisotropically can do so at every stage, and is larger. It is chosen if
// k needs it, or always.
func (k *Key) StandIn(alwaysAnisotropic bool) (general Key, exists bool) {
	if k.Vertex.Shader != "" || k.Fragment.Shader != "" || k.Pulls() {
		return general, false
	}
	general = Key{General: true, Primitive: k.Primitive}
	general.Vertex = Vertex{Pretransformed: k.Vertex.Pretransformed, Swapped: k.Vertex.Swapped, TenBit: k.Vertex.TenBit}
	general.Fragment.KeepsToArea = k.Fragment.KeepsToArea
	lookups := k.Fragment.Lookups[:driver.Stages]
	anisotropic := alwaysAnisotropic || slices.ContainsFunc(lookups, func(l Lookup) bool { return l.Anisotropic })
	for stage, lookup := range lookups {
		lookup.Kind = max(lookup.Kind, Layer)
		if lookup == (Lookup{Kind: Layer}) {
			lookup.Anisotropic = anisotropic
		}
		general.Fragment.Lookups[stage] = lookup
	}
	return general, true
}

// CommonStandIns returns the general key for XYZRHW vertices, which is far quicker to compile and
// to run, and that for the rest.
func CommonStandIns(target Target, anisotropic bool) (keys [2]Key) {
	for i := range keys {
		k := Key{Vertex: Vertex{Pretransformed: i == 0}, Primitive: Primitive{Corners: 3}}
		if target.WebGL {
			k.Vertex.Swapped = usualColors
		}
		keys[i], _ = k.StandIn(anisotropic)
	}
	return keys
}

// shaderOf decodes the code in a key, which was checked when the key was made or read.
func shaderOf(code string) *driver.Shader {
	if code == "" {
		return nil
	}
	shader, _ := driver.ShaderFromCode(code)
	return shader
}

// Shaders decodes the key's shaders. One is nil where that side is fixed function.
func (k *Key) Shaders() (vertex, pixel *driver.Shader) {
	return shaderOf(k.Vertex.Shader), shaderOf(k.Fragment.Shader)
}
