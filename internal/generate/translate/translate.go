// Package translate turns a vertex or pixel shader into GLSL that reads like its assembly.
//
// It declares the registers and a function called runShader. The rest of the program fills the
// inputs, declares the functions that read each sampler, and takes the outputs.
package translate

import (
	"fmt"
	"strings"

	"github.com/cascade9/cascade9/internal/bytecode"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/generate/blocks"
)

// Options is what a translation depends on besides the shader.
type Options struct {
	// Divisors has, for ps_1_1 to ps_1_3, one more than the component that divides each stage's coordinates, or 0.
	Divisors [driver.Stages]uint8
	// Portable reads constants from uniforms, by their numbers.
	Portable bool
}

// The functions that read a sampler have these prefixes, and then [SamplerSuffix].
const (
	Sample          = "sample"          // (vec4 at)
	SampleBiased    = "sampleBiased"    // (vec4 at, float bias)
	SampleLevel     = "sampleLevel"     // (vec4 at, float level)
	SampleGradients = "sampleGradients" // (vec4 at, vec3 dx, vec3 dy)
)

// SamplerSuffix takes the device's number of a sampler.
func SamplerSuffix(slot int) string {
	name := blocks.SamplerName(slot)
	return name[len(strings.TrimRight(name, "0123456789")):]
}

type translator struct {
	*driver.Shader
	Options
	out    strings.Builder
	indent int
	early  []int // the instructions that are computed at the start, in order

	loops int      // around the instruction in hand
	pads  []string // the stages whose dot products the next texm3x2 or texm3x3 instruction completes
}

// Shader returns the declarations.
func Shader(shader *driver.Shader, o Options) string {
	t := translator{Shader: shader, Options: o, early: findEarly(shader.Instructions)}
	t.declareConstants()
	t.declareRegisters()
	t.declareEarlyResults()
	t.open("void runShader() {")
	t.startRegisters()
	t.computeEarlyResults()
	end := t.function(0)
	for end < len(t.Instructions) {
		t.open("void label%d() {", t.Instructions[end].Src[0].Index)
		end = t.function(end + 1)
	}
	return t.out.String()
}

func (t *translator) line(format string, args ...any) {
	t.out.WriteString(strings.Repeat("    ", t.indent))
	fmt.Fprintf(&t.out, format, args...)
	t.out.WriteByte('\n')
}

func (t *translator) open(format string, args ...any) {
	t.line(format, args...)
	t.indent++
}

func (t *translator) close() {
	t.indent--
	t.line("}")
}

// function writes the body that starts at an instruction, and returns where the next subroutine starts.
func (t *translator) function(index int) (end int) {
	for ; index < len(t.Instructions) && t.Instructions[index].Op != bytecode.OpLabel; index++ {
		in := &t.Instructions[index]
		switch {
		case in.Op.IsFlow():
			t.flow(index)
		case t.isEarly(index):
			t.assign(in, earlyResult(index))
		case in.Op.IsTexture():
			t.texture(in)
		case index+1 < len(t.Instructions) && t.Instructions[index+1].CoIssue:
			t.pair(in, &t.Instructions[index+1])
			index++
		default:
			t.assign(in, t.arithmetic(in))
		}
	}
	t.close()
	return index
}

// pair writes two instructions that both read before either writes.
func (t *translator) pair(first, second *bytecode.Instruction) {
	t.open("{")
	t.line("%s first = %s;", TypeOf(first.Dest.Mask), t.arithmetic(first))
	t.assign(second, t.arithmetic(second))
	t.assign(first, "first")
	t.close()
}

func (t *translator) flow(index int) {
	in := &t.Instructions[index]
	switch in.Op {
	case bytecode.OpIf, bytecode.OpIfC:
		t.open("if (%s) {", t.condition(in))
	case bytecode.OpElse:
		t.indent--
		t.open("} else {")
	case bytecode.OpEndIf:
		t.close()
	case bytecode.OpLoop, bytecode.OpRep:
		t.openLoop(index)
	case bytecode.OpEndRep:
		t.loops--
		t.close()
	case bytecode.OpEndLoop:
		t.loops--
		t.close()
		t.line("aL = outer%d;", in.Partner)
	case bytecode.OpBreak:
		t.line("break;")
	case bytecode.OpBreakC, bytecode.OpBreakP:
		t.line("if (%s) break;", t.condition(in))
	case bytecode.OpCall:
		t.line("label%d();", in.Src[0].Index)
	case bytecode.OpCallNZ:
		t.line("if (%s) label%d();", t.condition(in), in.Src[0].Index)
	}
}

func (t *translator) openLoop(index int) {
	in := &t.Instructions[index]
	control, turn := Register(t.Program, in.Src[len(in.Src)-1].Register), fmt.Sprint("turn", t.loops)
	t.loops++
	goesOn := fmt.Sprintf("%s < turnsOf(%s)", turn, control)
	if t.Budgeted() {
		goesOn += fmt.Sprintf(" && affords(%d)", t.TurnCost(index))
	}
	if in.Op == bytecode.OpLoop {
		t.line("int outer%d = aL;", index)
	}
	t.open("for (int %s = 0; %s; %[1]s++) {", turn, goesOn)
	if in.Op == bytecode.OpLoop {
		t.line("aL = %s.y + %s * %[1]s.z;", control, turn)
	}
}

func (t *translator) condition(in *bytecode.Instruction) string {
	if in.Op == bytecode.OpIfC || in.Op == bytecode.OpBreakC {
		return compare(in.Compare, t.scalar(in, 0), t.scalar(in, 1), bytecode.MaskW)
	}
	return t.truth(&in.Src[len(in.Src)-1], bytecode.MaskX)
}

var comparisons = [...]struct{ operator, function string }{
	bytecode.Greater: {">", "greaterThan"}, bytecode.GreaterEqual: {">=", "greaterThanEqual"},
	bytecode.Less: {"<", "lessThan"}, bytecode.LessEqual: {"<=", "lessThanEqual"},
	bytecode.Equal: {"==", "equal"}, bytecode.NotEqual: {"!=", "notEqual"},
}

// compare takes operands that have as many components as a mask.
func compare(how bytecode.Comparison, a, b string, mask bytecode.Mask) string {
	if isScalar(mask) {
		return fmt.Sprintf("%s %s %s", a, comparisons[how].operator, b)
	}
	return fmt.Sprintf("%s(%s, %s)", comparisons[how].function, a, b)
}

// choose picks each component by a condition. Unlike ?: it computes both sides, so they keep their gradients.
func choose(condition, yes, no string) string {
	return fmt.Sprintf("mix(%s, %s, %s)", no, yes, condition)
}
