package explain

import (
	"fmt"
	"strconv"

	"github.com/cascade9/cascade9/d3d9/internal/trace"
	"github.com/cascade9/cascade9/internal/bytecode"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/go-gl/mathgl/mgl32"
)

// traceShader lists a pixel shader's inputs, and each instruction that it ran with its result.
func traceShader(l *listing, shader *driver.Shader, f *trace.Fragment) {
	var inputs []string
	for i, input := range shader.Inputs {
		mask := bytecode.MaskAll
		if shader.Version == bytecode.PS30 {
			mask = input.Mask
		}
		inputs = append(inputs, assignment(input.Register, mask, f.Inputs[i], registerNumber))
	}
	if shader.UsesPosition {
		inputs = append(inputs, "vPos.xy = "+tuple(strconv.Itoa, f.Pixel.X, f.Pixel.Y))
	}
	if shader.UsesFace {
		inputs = append(inputs, "vFace = "+registerNumber(f.Face))
	}
	l.add("inputs", inputs...)
	l.add("steps", traceSteps(shader, f)...)
}

func traceSteps(shader *driver.Shader, f *trace.Fragment) []string {
	width := 0
	for _, step := range f.Steps {
		width = max(width, len(shader.Instructions[step.Instruction].String()))
	}
	var lines []string
	for _, step := range f.Steps {
		in := &shader.Instructions[step.Instruction]
		result := describeStep(in, step)
		if result == "" {
			lines = append(lines, in.String())
		} else {
			lines = append(lines, fmt.Sprintf("%-*v   %s", width, in, result))
		}
		if in.Op == bytecode.OpTexKill && step.Taken {
			return lines // the rest runs only for the sake of its neighbours' gradients
		}
	}
	if f.Ran > len(f.Steps) {
		lines = append(lines, fmt.Sprintf("and %d more", f.Ran-len(f.Steps)))
	}
	return lines
}

func describeStep(in *bytecode.Instruction, step trace.Step) string {
	switch in.Op {
	case bytecode.OpTexKill:
		if step.Taken {
			return "removes the pixel"
		}
		return "keeps the pixel"
	case bytecode.OpIf, bytecode.OpIfC, bytecode.OpBreakC, bytecode.OpBreakP, bytecode.OpCallNZ:
		return strconv.FormatBool(step.Taken)
	case bytecode.OpSetP:
		return assignment(in.Dest.Register, in.Dest.Mask, step.Result, func(v float32) string { return strconv.FormatBool(v != 0) })
	case bytecode.OpTexDepth, bytecode.OpTexM3x2Depth:
		return "depth = " + registerNumber(step.Result.X())
	case bytecode.OpTexM3x2Pad, bytecode.OpTexM3x3Pad:
		return "dot product = " + registerNumber(step.Result.X())
	}
	if !step.HasResult {
		return ""
	}
	return assignment(in.Dest.Register, in.Dest.Mask, step.Result, registerNumber)
}

// assignment returns the likes of "r0.xy = (1, 2)".
func assignment(register bytecode.Register, mask bytecode.Mask, value mgl32.Vec4, format func(float32) string) string {
	var components []float32
	for c := bytecode.X; c <= bytecode.W; c++ {
		if mask.Has(c) {
			components = append(components, value[c])
		}
	}
	name := bytecode.Dest{Register: register, Mask: mask}.String()
	if len(components) == 1 {
		return name + " = " + format(components[0])
	}
	return name + " = " + tuple(format, components...)
}
