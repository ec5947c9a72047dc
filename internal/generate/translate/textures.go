package translate

import (
	"fmt"
	"strings"

	"github.com/cascade9/cascade9/internal/bytecode"
)

// Killed is the GLSL variable that says whether texkill has removed the pixel. The program
// discards it at its end, since the neighbours of a discarded pixel would have no gradients.
const Killed = "discarded"

// texture writes an instruction whose name starts with "tex".
func (t *translator) texture(in *bytecode.Instruction) {
	switch in.Op {
	case bytecode.OpTexKill:
		t.kill(in)
	case bytecode.OpTexDepth:
		t.line("oDepth.x = depthQuotient(%s.xy);", Register(t.Program, in.Dest.Register))
	case bytecode.OpTexM3x2Pad, bytecode.OpTexM3x3Pad:
		t.line("dot%d = %s;", in.Dest.Index, t.stageDot(in))
		t.pads = append(t.pads, fmt.Sprint(in.Dest.Index))
	case bytecode.OpTexM3x2Depth:
		t.line("oDepth.x = depthQuotient(vec2(%s));", t.dots(in))
	case bytecode.OpTexCrd:
		t.assign(in, Masked(t.dividedSource(in), in.Dest.Mask))
	case bytecode.OpTexLd, bytecode.OpTexLdB, bytecode.OpTexLdD, bytecode.OpTexLdL, bytecode.OpTexLdP:
		t.assign(in, t.loaded(in))
	default:
		t.assign(in, Masked(t.stageResult(in), in.Dest.Mask))
	}
}

func (t *translator) kill(in *bytecode.Instruction) {
	mask := in.Dest.Mask
	if t.Version < bytecode.PS20 {
		mask = bytecode.MaskXYZ
	}
	value, zero := Masked(Input(t.Program, in.Dest.Register), mask), spread("0.0", mask)
	if in.Predicate.Type == bytecode.RegPredicate {
		value = choose(t.truth(&in.Predicate, mask), value, zero)
	}
	negative := compare(bytecode.Less, value, zero, mask)
	if !isScalar(mask) {
		negative = fmt.Sprintf("any(%s)", negative)
	}
	t.line("%s = %[1]s || %s;", Killed, negative)
}

func (t *translator) dividedSource(in *bytecode.Instruction) string {
	at := t.source(in, 0, bytecode.MaskAll)
	switch in.Src[0].Modifier {
	case bytecode.ModDivideZ:
		return fmt.Sprintf("dividedBy(%s, %s)", at, t.source(in, 0, bytecode.MaskZ))
	case bytecode.ModDivideW:
		return fmt.Sprintf("dividedBy(%s, %s)", at, t.source(in, 0, bytecode.MaskW))
	}
	return at
}

func (t *translator) sample(function string, in *bytecode.Instruction, args ...string) string {
	register, _ := in.Sampler()
	return fmt.Sprintf("%s%s(%s)", function, SamplerSuffix(t.SamplerOf(register)), strings.Join(args, ", "))
}

// loaded returns the components of the texel that a texld of any kind writes.
func (t *translator) loaded(in *bytecode.Instruction) string {
	swizzle := bytecode.NoSwizzle
	if len(in.Src) > 1 {
		swizzle = in.Src[1].Swizzle
	}
	return swizzled(t.load(in), swizzle, in.Dest.Mask)
}

func (t *translator) load(in *bytecode.Instruction) string {
	at := t.dividedSource(in)
	switch in.Op {
	case bytecode.OpTexLdB:
		return t.sample(SampleBiased, in, at, t.scalar(in, 0))
	case bytecode.OpTexLdL:
		return t.sample(SampleLevel, in, at, t.scalar(in, 0))
	case bytecode.OpTexLdD:
		return t.sample(SampleGradients, in, at, t.source(in, 2, bytecode.MaskXYZ), t.source(in, 3, bytecode.MaskXYZ))
	case bytecode.OpTexLdP:
		at = fmt.Sprintf("divide(%s, %s)", at, t.scalar(in, 0))
	}
	return t.sample(Sample, in, at)
}

// Projected divides coordinates by one of them. divisor is one more than its component, or 0 for none.
func Projected(at string, divisor uint8) string {
	if divisor == 0 {
		return at
	}
	return fmt.Sprintf("divide(%s, %[1]s.%c)", at, "xyzw"[divisor-1])
}

// stageResult is for ps_1_1 to ps_1_3, where the destination names a stage.
func (t *translator) stageResult(in *bytecode.Instruction) string {
	stage, coordinates := in.Dest.Index, Input(t.Program, in.Dest.Register)
	switch in.Op {
	case bytecode.OpTexCoord:
		return fmt.Sprintf("vec4(saturate(%s.xyz), 1.0)", coordinates)
	case bytecode.OpTex:
		return t.sample(Sample, in, Projected(coordinates, t.Divisors[stage]))
	case bytecode.OpTexDp3:
		return fmt.Sprintf("vec4(%s)", t.stageDot(in))
	case bytecode.OpTexM3x3:
		return fmt.Sprintf("vec4(%s, 1.0)", t.dots(in))
	case bytecode.OpTexBem, bytecode.OpTexBemL:
		bump := t.source(in, 0, bytecode.MaskAll)
		at := fmt.Sprintf("bumped(%s, %s, %d)", Projected(coordinates, t.Divisors[stage]), bump, stage)
		texel := t.sample(Sample, in, at)
		if in.Op == bytecode.OpTexBemL {
			return fmt.Sprintf("(%s * luminance(%s, %d))", texel, bump, stage)
		}
		return texel
	}
	return t.sample(Sample, in, t.dependentCoordinates(in))
}

func (t *translator) dependentCoordinates(in *bytecode.Instruction) string {
	switch in.Op {
	case bytecode.OpTexReg2AR:
		return fmt.Sprintf("vec4(%s, %s, 0.0, 0.0)", t.source(in, 0, bytecode.MaskW), t.source(in, 0, bytecode.MaskX))
	case bytecode.OpTexReg2GB:
		return fmt.Sprintf("vec4(%s, 0.0, 0.0)", t.source(in, 0, bytecode.MaskY|bytecode.MaskZ))
	case bytecode.OpTexReg2RGB:
		return t.source(in, 0, bytecode.MaskAll)
	case bytecode.OpTexDp3Tex:
		return fmt.Sprintf("vec4(%s, 0.0, 0.0, 0.0)", t.stageDot(in))
	case bytecode.OpTexM3x2Tex:
		return fmt.Sprintf("vec4(%s, 0.0, 0.0)", t.dots(in))
	case bytecode.OpTexM3x3Spec:
		return fmt.Sprintf("reflected(vec3(%s), %s)", t.dots(in), t.source(in, 1, bytecode.MaskXYZ))
	case bytecode.OpTexM3x3VSpec:
		eye := fmt.Sprintf("vec3(texcoord%s.w, texcoord%s.w, texcoord%d.w)", t.pads[0], t.pads[1], in.Dest.Index)
		return fmt.Sprintf("reflected(vec3(%s), %s)", t.dots(in), eye)
	}
	return fmt.Sprintf("vec4(%s, 0.0)", t.dots(in))
}

func (t *translator) stageDot(in *bytecode.Instruction) string {
	return fmt.Sprintf("dot(%s.xyz, %s)", Input(t.Program, in.Dest.Register), t.source(in, 0, bytecode.MaskXYZ))
}

// dots lists the dot products of the pads and then the instruction's own, and forgets the pads.
func (t *translator) dots(in *bytecode.Instruction) (list string) {
	for _, stage := range t.pads {
		list += "dot" + stage + ", "
	}
	t.pads = nil
	return list + t.stageDot(in)
}
