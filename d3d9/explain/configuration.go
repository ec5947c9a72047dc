package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
	"github.com/cascade9/cascade9/shadergen"
)

// Configuration is a way of drawing: the computations from vertex to target, without their
// numbers. Draws that differ only in matrices, colours, images or geometry share one.
type Configuration struct {
	Draws int    // how many used it; 0 for one that was only set
	Place string // of the first

	Stages   []Stage   // the active ones
	End      string    // why there are no more
	Verdicts []Verdict // one for each of caps.Profiles

	identity
	invalid     error
	matrixIndex uint8 // the highest that its draws have used
}

// identity is what tells configurations apart.
type identity struct {
	key  shadergen.Key
	text string
}

// Current describes how a device would draw a type of primitive now. If no vertex format is
// set, it assumes a normal, both colours and eight coordinate sets.
func Current(dev *d3d9.Device, primitive d3d9.PrimitiveType) Configuration {
	return current(dev, primitive, false)
}

// current can supply the textures that pasted state calls leave out, without which their cascade
// would end at stage 0.
func current(dev *d3d9.Device, primitive d3d9.PrimitiveType, supplyTextures bool) Configuration {
	core := driver.CoreOf(dev)
	core.Refresh()
	s := *core.State
	var assumed []string
	if s.Layout == nil {
		s.Layout, assumed = &assumedLayout, append(assumed, "vertices with a normal, both colours and eight 2D coordinate sets")
	}
	if supplyTextures && !hasTextures(&s) {
		assumeTextures(&s)
		assumed = append(assumed, "a 2D texture at every stage")
	}
	c := describe(&s, primitive, assumed...)
	c.Verdicts, c.invalid = judge(&s, dev.GetSoftwareVertexProcessing())
	return c
}

var assumedLayout = func() (l driver.Layout) {
	for in := range l.Elements {
		if in := driver.Input(in); in <= driver.Specular {
			l.Elements[in].Components = 3
		} else if in >= driver.TexCoord0 {
			l.Elements[in].Components = 2
		}
	}
	return l
}()

func hasTextures(s *driver.State) bool {
	return slices.ContainsFunc(s.Textures[:driver.Stages], func(t *driver.Texture) bool { return t != nil })
}

func assumeTextures(s *driver.State) {
	for stage := range driver.Stages {
		s.Textures[stage] = &driver.Texture{Format: pixel.A8R8G8B8}
		if color, _ := operationsOf(s, stage); color.bumps() {
			s.Textures[stage].Format = pixel.Format(d3d9.FMT_X8L8V8U8)
		}
	}
}

// describe does all but judge the state, which is slow.
func describe(s *driver.State, primitive d3d9.PrimitiveType, assumed ...string) Configuration {
	key := shadergen.KeyOf(&driver.Core{State: s}, primitive).Portable()
	needs := key.Needs()
	shape, sprites := shapeOf(s, primitive)
	c := Configuration{Stages: stagesOf(s, needs, sprites)}
	c.End = endOf(s, len(c.Stages))

	var l listing
	l.add("assuming", assumed...)
	l.add("vertices", when(s.Layout != &assumedLayout, describeLayout(s.Layout)))
	l.add("position", describePosition(needs))
	l.add("drawn as", shape)
	l.add("colours", describeColors(s, needs)...)
	var dead []int
	for i, st := range c.Stages {
		if l.add(fmt.Sprint("stage ", i), st.lines()...); st.Dead {
			dead = append(dead, i)
		}
	}
	skipped := skippedBy(s, len(c.Stages))
	l.add("end", c.End)
	l.add("dead", when(dead != nil, stageList(dead)+" cannot affect the result"),
		when(skipped != nil, stageList(skipped)+either(len(skipped) > 1, " are", " is")+" set, but beyond the end"))
	describeOutput(&l, s)
	c.identity = identity{key, l.String()}
	return c
}

// String lists the vertex path, the cascade, what follows it, and the profiles that can draw it.
func (c Configuration) String() string {
	var l listing
	l.WriteString(c.text)
	l.add("profiles", describeVerdicts(c.Verdicts)...)
	if c.invalid != nil {
		l.add("invalid", "it draws, but ValidateDevice refuses it:", c.invalid.Error())
	}
	return l.String()
}

// GLSL returns complete GLSL 3.30 shaders for use in another engine, each with the formulas in a
// comment. They do all but the stencil and depth tests and the blend.
func (c Configuration) GLSL() shadergen.Source {
	if c.text == "" {
		return shadergen.Source{}
	}
	var comment strings.Builder
	for line := range strings.Lines(ascii.Replace(c.text)) { // GLSL 3.30 is ASCII, even in comments
		comment.WriteString("//" + line)
	}
	annotate := func(shader, note string) string { return strings.Replace(shader, "\n", "\n\n"+note+"\n", 1) }
	source := c.key.Source()
	return shadergen.Source{
		Vertex:   annotate(source.Vertex, comment.String()+positionNote),
		Geometry: source.Geometry,
		Fragment: annotate(source.Fragment, comment.String()),
	}
}

const positionNote = `//
// With clipToPixels and pixelsToTarget both (1, 1, 0, 0), gl_Position is Direct3D's clip-space
// position with z moved to OpenGL's range.
`
