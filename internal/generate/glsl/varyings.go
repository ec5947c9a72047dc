package glsl

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cascade9/cascade9/internal/bytecode"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/generate/key"
	"github.com/cascade9/cascade9/internal/generate/translate"
)

// member is a value of a processed vertex, beside its position. In GLSL they make the struct Corner.
type member struct {
	name string
	key.Varying
	signed       bool // it is of the signature
	flat         bool
	weighted     bool // it travels multiplied by rhw
	interpolated bool // the fragment shader reads it
}

func (m *member) kind() string { return translate.TypeOf(m.Mask) }

// varying returns its name between the shaders.
func (m *member) varying() string { return "v" + strings.ToUpper(m.name[:1]) + m.name[1:] }

func nameOf(usage bytecode.Usage, index int) string {
	switch {
	case usage == bytecode.UsageColor && index == 0:
		return "diffuse"
	case usage == bytecode.UsageColor && index == 1:
		return "specular"
	case usage == bytecode.UsageTexCoord:
		return fmt.Sprint("coords", index)
	}
	return fmt.Sprintf("%v_%d", usage, index)
}

const planesPerVector = 4

func (p *program) planeVectors() int {
	return (int(p.Primitive.ClipPlanes) + planesPerVector - 1) / planesPerVector
}

func (p *program) interpolatesFog() bool   { return p.General || p.Fragment.Fog == key.FogInterpolated }
func (p *program) interpolatesDepth() bool { return p.General || p.Fragment.Fog == key.FogFromDepth }

func (p *program) cornerMembers() (all []member) {
	weighted := p.Vertex.Pretransformed
	for _, v := range p.Signature(p.pixelShader) {
		flat := p.Primitive.Flat && v.Usage == bytecode.UsageColor
		all = append(all, member{nameOf(v.Usage, v.Index), v, true, flat, weighted && !flat, true})
	}
	scalar, vector := key.Varying{Mask: bytecode.MaskX}, key.Varying{Mask: bytecode.MaskAll}
	if p.interpolatesFog() {
		all = append(all, member{name: "fogFactor", Varying: scalar, weighted: weighted, interpolated: true})
	}
	if weighted {
		all = append(all, member{name: "rhw", Varying: scalar, interpolated: true})
	}
	if p.Primitive.Shape == key.Points {
		all = append(all, member{name: "pointSize", Varying: scalar})
	}
	for n := range p.planeVectors() {
		all = append(all, member{name: fmt.Sprint("planes", n), Varying: vector, interpolated: p.Primitive.Shape == key.Solid})
	}
	return all
}

// perDraw is a value of the draw's record that the fragment shader reads.
type perDraw struct{ kind, varying, value string }

const layersPerInt = 4

func (p *program) choosePerDraw() {
	if p.General || p.Fragment.ReadsFactor() {
		p.perDraw = append(p.perDraw, perDraw{"vec4", "vFactor", "textureFactor()"})
	}
	for n := range driver.PixelSamplers / layersPerInt {
		lookups := p.Fragment.Lookups[n*layersPerInt:][:layersPerInt]
		if slices.ContainsFunc(lookups, func(l key.Lookup) bool { return l.Kind == key.Layer }) {
			p.perDraw = append(p.perDraw, perDraw{"int", fmt.Sprint("vLayers", n), fmt.Sprintf("recordLayers(inRecord)[%d]", n)})
		}
	}
	if p.pixelShader != nil && p.MergesPixelConstants {
		p.routeConstants()
	}
}

// declareVaryings takes "in" or "out".
func (p *program) declareVaryings(t *text, direction string) {
	for _, m := range p.members {
		switch {
		case !m.interpolated:
		case m.flat:
			t.line("flat %s %s %s;", direction, m.kind(), m.varying())
		case m.Centroid:
			t.line("centroid %s %s %s;", direction, m.kind(), m.varying())
		default:
			t.line("%s %s %s;", direction, m.kind(), m.varying())
		}
	}
	if p.interpolatesDepth() {
		t.line("%s float vDepthTimesW;", direction)
	}
	for _, v := range p.perDraw {
		t.line("flat %s %s %s;", direction, v.kind, v.varying)
	}
}

func (p *program) declareCorner(t *text) {
	t.line("\n// A processed vertex.")
	t.open("struct Corner {")
	t.line("vec4 position;")
	for _, m := range p.members {
		t.line("%s %s;", m.kind(), m.name)
	}
	t.indent--
	t.line("};")

	t.open("Corner weighted(Corner c) {")
	for _, m := range p.members {
		if m.weighted {
			t.line("c.%s *= c.rhw;", m.name)
		}
	}
	t.line("return c;")
	t.close()
}

// weighted returns a corner with its values as they travel.
func (p *program) weighted(corner string) string {
	if p.Vertex.Pretransformed {
		return "weighted(" + corner + ")"
	}
	return corner
}

// declareEmit writes the function that hands a corner to the rasteriser.
func (p *program) declareEmit(t *text) {
	t.header += "\n// Passes that draw the same geometry must give the same depth.\ninvariant gl_Position;\n"
	p.declareVaryings(t, "out")
	t.open("void emit(Corner c) {")
	depth, position := "storedDepth(c.position)", "c.position"
	if p.Primitive.Shape != key.Solid {
		depth, position = "c.position.z", "unclipped(c.position)"
	} else if p.Vertex.Pretransformed && p.ES {
		position = "clipsDepth == 0.0 ? unclipped(c.position) : depthBiased(c.position)"
	} else if p.ES {
		position = "depthBiased(c.position)"
	}
	t.line("gl_Position = toTarget(%s);", position)
	for _, m := range p.members {
		if m.interpolated {
			t.line("%s = c.%s;", m.varying(), m.name)
		}
	}
	if p.interpolatesDepth() {
		t.line("vDepthTimesW = %s;", depth)
	}
	for _, v := range p.perDraw {
		t.line("%s = %s;", v.varying, v.value)
	}
	t.close()
}
