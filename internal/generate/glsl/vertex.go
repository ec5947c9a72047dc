package glsl

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/cascade9/cascade9/internal/bytecode"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/generate/key"
	"github.com/cascade9/cascade9/internal/generate/translate"
)

// FirstLocation is where the attributes of a vertex start. The one before says where its draw's
// record is, and is always in use, as compatibility contexts require of attribute 0.
const FirstLocation = 1

func (p *program) pulls() bool { return !p.Portable && p.Pulls() }

func (p *program) writeVertexShader() string {
	var t text
	p.declareCorner(&t)
	conversions := p.declareInputs(&t)
	if p.vertexShader != nil {
		t.own.WriteString(translate.Shader(p.vertexShader, translate.Options{Portable: p.Portable}))
		p.declareLookups(&t, driver.FirstVertexSampler, driver.VertexSamplers)
	}
	if p.General {
		p.declareCoordsAttribute(&t)
	}

	t.open("Corner processVertex() {")
	for _, conversion := range conversions {
		t.line("%s", conversion)
	}
	t.line("Corner c;")
	switch {
	case p.vertexShader != nil:
		p.writeShaderVertex(&t)
	case p.General:
		p.writeGeneralVertex(&t)
	default:
		p.writeFixedVertex(&t)
	}
	t.line("return c;")
	t.close()

	switch {
	case p.pulls():
		p.writePullingMain(&t)
	case p.WholePrimitives():
		t.line("out Corner given;")
		t.line("void main() { given = processVertex(); }")
	default:
		p.declareEmit(&t)
		t.line("void main() { emit(%s); }", p.weighted("processVertex()"))
	}
	return p.finish(&t)
}

var inputNames = [driver.TexCoord0]string{
	driver.Position: "Position", driver.Normal: "Normal", driver.Diffuse: "Diffuse", driver.Specular: "Specular",
	driver.PointSize: "PointSize", driver.BlendWeights: "Weights", driver.BlendIndices: "Indices",
	driver.Position2: "Position2", driver.Normal2: "Normal2",
}

func (p *program) inputName(in driver.Input) string {
	switch {
	case p.vertexShader != nil:
		return fmt.Sprint("inRegister", in)
	case in >= driver.TexCoord0:
		return fmt.Sprint("inTexCoord", in-driver.TexCoord0)
	}
	return "in" + inputNames[in]
}

// declareInputs returns the statements that correct the attributes which OpenGL delivers wrongly.
func (p *program) declareInputs(t *text) (conversions []string) {
	attributes, fit := p.Vertex.Attributes()
	first := FirstLocation
	if p.Portable {
		first = 0
	}
	switch {
	case p.pulls():
		for in := range p.Vertex.Reads().All {
			t.line("vec4 %s;", p.inputName(in))
		}
		return nil
	case !fit:
		for location, in := range slices.Collect(p.Vertex.Reads().All) {
			t.line("layout(location = %d) in vec4 %s;", location, p.inputName(in))
		}
		return nil
	}
	for location, in := range attributes {
		if in == key.NoInput {
			continue
		}
		name, value := p.inputName(in), fmt.Sprint("attribute", location)
		switch {
		case p.Vertex.Swapped.Has(location):
			conversions = append(conversions, fmt.Sprintf("%s = %s.bgra;", name, value))
		case p.Vertex.TenBit.Has(location):
			conversions = append(conversions, fmt.Sprintf("%s = vec4(%s.xyz, 1.0);", name, value))
		default:
			t.line("layout(location = %d) in vec4 %s;", first+location, name)
			continue
		}
		t.line("layout(location = %d) in vec4 %s;\nvec4 %s;", first+location, value, name)
	}
	return conversions
}

// writePlanes measures a position against the clip planes.
func (p *program) writePlanes(t *text, position string) {
	if p.Primitive.ClipPlanes == 0 {
		return
	}
	t.line("vec4 measured = %s;", position)
	for n := range p.planeVectors() {
		t.line("c.planes%d = vec4(0.0);", n)
	}
	for n := range p.Primitive.ClipPlanes {
		t.line("c.planes%d[%d] = dot(clipPlanes[%d], measured);", n/planesPerVector, n%planesPerVector, n)
	}
}

// writeSignature gives each value of the signature its components of a vector.
func (p *program) writeSignature(t *text, valueOf func(usage bytecode.Usage, index int) string) {
	for _, m := range p.members {
		if m.signed {
			t.line("c.%s = %s;", m.name, translate.Masked(valueOf(m.Usage, m.Index), m.Mask))
		}
	}
}

func (p *program) writeShaderVertex(t *text) {
	shader := p.vertexShader
	if clear := translate.ClearInputs(shader.Program); clear != "" {
		t.line("%s", clear)
	}
	for _, declared := range shader.Inputs {
		value, in := "vec4(0.0, 0.0, 0.0, 1.0)", driver.Input(declared.Register.Index)
		if p.Vertex.Present.Has(in) {
			value = p.inputName(in)
		}
		t.line("%s = %s;", translate.Input(shader.Program, declared.Register), value)
	}
	t.line("runShader();")
	t.line("c.position = toPixels(%s);", p.output(bytecode.UsagePosition, 0))
	p.writePlanes(t, p.output(bytecode.UsagePosition, 0))
	p.writeSignature(t, p.output)
	if p.interpolatesFog() {
		otherwise := "0.0"
		if _, written := p.findOutput(bytecode.UsageColor, 1); written {
			otherwise = p.output(bytecode.UsageColor, 1) + ".a"
		}
		t.line("c.fogFactor = saturate(%s);", p.scalarOutput(bytecode.UsageFog, otherwise))
	}
	if p.Primitive.Shape == key.Points {
		t.line("c.pointSize = limitPoint(%s);", p.scalarOutput(bytecode.UsagePointSize, "pointSizes.x"))
	}
}

func (p *program) findOutput(usage bytecode.Usage, index int) (bytecode.Semantic, bool) {
	for _, output := range p.vertexShader.Outputs {
		if output.Usage == usage && output.UsageIndex == index {
			return output, true
		}
	}
	return bytecode.Semantic{}, false
}

// output returns what the vertex shader gives for a usage. In vs_3_0 several may share a register.
func (p *program) output(usage bytecode.Usage, index int) string {
	output, written := p.findOutput(usage, index)
	if !written {
		return translate.Unwritten(usage, index)
	}
	register := translate.Register(p.vertexShader.Program, output.Register)
	switch {
	case p.vertexShader.Version < bytecode.VS30 && usage == bytecode.UsageColor:
		return "saturate(" + register + ")"
	case p.vertexShader.Version < bytecode.VS30 || output.Mask == bytecode.MaskAll:
		return register
	}
	return fmt.Sprintf("mix(%s, %s, %s)", translate.Unwritten(usage, index), register, flags("bvec4", key.Bits(output.Mask), 4))
}

func (p *program) scalarOutput(usage bytecode.Usage, otherwise string) string {
	output, written := p.findOutput(usage, 0)
	if !written {
		return otherwise
	}
	first := bytecode.Mask(1) << bits.TrailingZeros8(uint8(output.Mask))
	return translate.Masked(translate.Register(p.vertexShader.Program, output.Register), first)
}

// flags returns a vector with 1 or true for each member of a set.
func flags(kind string, set key.Bits, size int) string {
	list := ""
	for n := range size {
		list += fmt.Sprint(", ", int(set>>n&1))
	}
	return kind + "(" + list[len(", "):] + ")"
}
