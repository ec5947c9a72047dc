package explain

import (
	"slices"
	"strings"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
	"github.com/cascade9/cascade9/shadergen"
)

// Configuration is a way of drawing: the computations from vertex to target. Draws that differ
// only in matrices, colours, constants, images or geometry share one.
type Configuration struct {
	Draws int    // how many used it; 0 for one that was only set
	Place string // of the first

	VertexShader, PixelShader *Shader // nil where the fixed-function pipeline runs

	Stages   []Stage   // the active ones; there are none under a pixel shader
	End      string    // why there are no more
	Verdicts []Verdict // one for each of caps.Profiles

	identity    identity
	description listing // with the numbers of the first draw
	invalid     error   // what ValidateDevice holds against it
	matrixIndex uint8   // the highest that its draws have used
}

// identity is what tells configurations apart.
type identity struct {
	key      shadergen.Key
	outline  string // the description without any numbers
	software bool
}

// Current describes how a device would draw a type of primitive now. If no vertex format is
// set, it assumes a normal, both colours and eight coordinate sets, or what the vertex shader reads.
func Current(dev *d3d9.Device, primitive d3d9.PrimitiveType) Configuration {
	if !isDevice(dev) {
		return Configuration{}
	}
	return presentSetup(dev, primitive).configuration()
}

func isDevice(dev *d3d9.Device) bool { return dev != nil && driver.CoreOf(dev) != nil }

// A setup is all that a description is made from.
type setup struct {
	state   *driver.State
	call    call
	names   shaderNames
	assumed []string // what stands in for states that were never set
}

// presentSetup returns a device's setup between draws, with a copy of the state.
func presentSetup(dev *d3d9.Device, primitive d3d9.PrimitiveType) *setup {
	core := driver.CoreOf(dev)
	core.Refresh()
	state := *core.State
	u := &setup{state: &state, call: callOf(dev, primitive), names: shaderNames{}}
	if state.Layout == nil {
		u.assumeLayout()
	}
	return u
}

func (u *setup) assumeLayout() {
	layout := &driver.Layout{Shaded: u.state.VertexShader != nil}
	u.state.Layout = layout
	if layout.Shaded {
		for _, input := range u.state.VertexShader.Inputs {
			layout.Elements[input.Register.Index] = driver.Float4.At(0, 0)
		}
		u.assumed = append(u.assumed, "vertices with all that the vertex shader reads")
		return
	}
	for _, input := range []driver.Input{driver.Position, driver.Normal, driver.Diffuse, driver.Specular} {
		layout.Elements[input] = driver.Float3.At(0, 0)
	}
	for set := range driver.Input(driver.Stages) {
		layout.Elements[driver.TexCoord0+set] = driver.Float2.At(0, 0)
	}
	u.assumed = append(u.assumed, "vertices with a normal, both colours and eight 2D coordinate sets")
}

// assumeTextures supplies the textures that pasted state calls leave out, without which their
// cascade would end at stage 0.
func (u *setup) assumeTextures(dev *d3d9.Device) {
	s := u.state
	anyBound := slices.ContainsFunc(s.Textures[:driver.Stages], func(t *driver.Texture) bool { return t != nil })
	if anyBound || s.PixelShader != nil {
		return
	}
	for stage := range driver.Stages {
		s.Textures[stage] = &driver.Texture{Format: pixel.A8R8G8B8}
		color, _ := operationsOf(s, stage)
		if color.bumps() {
			s.Textures[stage].Format = pixel.Format(d3d9.FMT_X8L8V8U8)
		}
	}
	driver.CoreOf(dev).Survey(s)
	u.assumed = append(u.assumed, "a 2D texture at every stage")
}

func (u *setup) identity() identity {
	return identity{
		key:      shadergen.KeyOf(&driver.Core{State: u.state}, u.call.primitive).Portable(),
		outline:  u.describe(inOutline).String(),
		software: u.call.software,
	}
}

// configuration is far slower than identity, since it tries the state on a device of each profile.
func (u *setup) configuration() Configuration {
	c := Configuration{
		VertexShader: u.names.export(u.state.VertexShader),
		PixelShader:  u.names.export(u.state.PixelShader),
		Stages:       u.stages(),
		End:          describeEnd(u.state),
		identity:     u.identity(),
		description:  u.describe(inFull),
	}
	c.judge(u)
	return c
}

// detail is how much a description says.
type detail int

const (
	inOutline detail = iota // only what all the draws of a configuration share
	inFull                  // also the shaders' code, and the numbers of one draw
)

// describe lists the steps of a draw, in order.
func (u *setup) describe(level detail) listing {
	var l listing
	stages := u.stages()
	l.add("assuming", u.assumed...)
	l.add("instances", u.describeInstances(level)...)
	l.add("patches", u.describePatches(level)...)
	if u.state.VertexShader != nil {
		u.describeVertexShader(&l, level)
	} else {
		u.describeFixedVertices(&l, stages)
	}
	if u.state.PixelShader != nil {
		u.describePixelShader(&l, level)
	} else {
		describeCascade(&l, u.state, stages)
	}
	u.describeOutput(&l)
	return l
}

// String lists what is done to vertices and to pixels, and the profiles that can draw it. The
// constants and textures of shaders are those of the first draw.
func (c Configuration) String() string { return c.listing().String() }

func (c Configuration) listing() listing {
	l := slices.Clone(c.description)
	l.add("profiles", describeVerdicts(c.Verdicts)...)
	if c.invalid != nil {
		l.add("invalid", "it draws, but ValidateDevice refuses it:", c.invalid.Error())
	}
	return l
}

// GLSL returns complete GLSL 3.30 shaders for use in another engine, each with the description in a
// comment. They do all but the stencil and depth tests and the blend.
func (c Configuration) GLSL() shadergen.Source {
	if c.description == nil {
		return shadergen.Source{}
	}
	var comment strings.Builder
	for line := range strings.Lines(toASCII.Replace(c.identity.outline)) {
		comment.WriteString("//" + line)
	}
	source := c.identity.key.Source()
	source.Vertex = insertAfterVersion(source.Vertex, comment.String()+positionNote)
	source.Fragment = insertAfterVersion(source.Fragment, comment.String())
	return source
}

// toASCII is needed because GLSL 3.30 is ASCII, even in comments.
var toASCII = strings.NewReplacer("×", "*", "−", "-", "≤", "<=", "≥", ">=", "≠", "!=")

func insertAfterVersion(glsl, comment string) string {
	version, rest, _ := strings.Cut(glsl, "\n")
	return version + "\n\n" + comment + "\n" + rest
}

const positionNote = `//
// With clipToPixels and pixelsToTarget both (1, 1, 0, 0), gl_Position is Direct3D's clip-space
// position with z moved to OpenGL's range.
`
