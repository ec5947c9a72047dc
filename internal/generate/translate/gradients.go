package translate

import (
	"fmt"
	"slices"

	"github.com/cascade9/cascade9/internal/bytecode"
)

// GLSL has no gradients where the pixels of a quad may have parted. Direct3D has them there too, for
// a register that cannot be written. The result of such an instruction is the same wherever it
// stands, so it is computed at the start of the shader.

// findEarly returns the indices of the instructions that are computed at the start.
func findEarly(instructions []bytecode.Instruction) (early []int) {
	partedLabels := map[int]bool{}
	partedUntil := -1
	for i := range instructions {
		in := &instructions[i]
		if partsPixels(instructions, i) || partedLabels[i] {
			partedUntil = max(partedUntil, endOfBlock(instructions, i))
		}
		parted := i < partedUntil
		if in.Op == bytecode.OpCall || in.Op == bytecode.OpCallNZ {
			partedLabels[in.Partner] = partedLabels[in.Partner] || parted || testsPredicate(in)
		}
		if parted && needsGradients(in.Op) && isInvariant(in.Src[0]) {
			early = append(early, i)
		}
	}
	return early
}

// partsPixels reports whether an instruction opens a block that only some pixels may be in.
func partsPixels(instructions []bytecode.Instruction, index int) bool {
	in := &instructions[index]
	switch in.Op {
	case bytecode.OpIfC:
		return true
	case bytecode.OpIf:
		return testsPredicate(in)
	case bytecode.OpLoop, bytecode.OpRep:
		return slices.ContainsFunc(instructions[index:in.Partner], func(inner bytecode.Instruction) bool {
			breaks := inner.Op == bytecode.OpBreak || inner.Op == bytecode.OpBreakC || inner.Op == bytecode.OpBreakP
			return breaks && inner.Partner == in.Partner
		})
	}
	return false
}

func endOfBlock(instructions []bytecode.Instruction, start int) int {
	end := instructions[start].Partner
	if instructions[end].Op == bytecode.OpElse {
		return instructions[end].Partner
	}
	return end
}

func testsPredicate(in *bytecode.Instruction) bool {
	return in.Src[len(in.Src)-1].Type == bytecode.RegPredicate
}

func needsGradients(op bytecode.Opcode) bool {
	switch op {
	case bytecode.OpTexLd, bytecode.OpTexLdB, bytecode.OpTexLdP, bytecode.OpDsx, bytecode.OpDsy:
		return true
	}
	return false
}

func isInvariant(s bytecode.Source) bool {
	return s.Type != bytecode.RegTemp && s.Relative.Type == bytecode.RegNone
}

func earlyResult(index int) string { return fmt.Sprint("early", index) }

func (t *translator) isEarly(index int) bool {
	_, found := slices.BinarySearch(t.early, index)
	return found
}

func (t *translator) declareEarlyResults() {
	for _, index := range t.early {
		t.line("%s %s;", TypeOf(t.Instructions[index].Dest.Mask), earlyResult(index))
	}
}

func (t *translator) computeEarlyResults() {
	for _, index := range t.early {
		in := &t.Instructions[index]
		if in.Op.IsTexture() {
			t.line("%s = %s;", earlyResult(index), t.loaded(in))
		} else {
			t.line("%s = %s;", earlyResult(index), t.arithmetic(in))
		}
	}
}
