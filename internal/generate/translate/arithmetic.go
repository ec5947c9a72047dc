package translate

import (
	"fmt"
	"strings"

	"github.com/cascade9/cascade9/internal/bytecode"
)

// byComponent has the instructions that treat each component by itself, and need nothing else.
var byComponent = map[bytecode.Opcode]string{
	bytecode.OpMov: "%s",
	bytecode.OpAdd: "%s + %s",
	bytecode.OpSub: "%s - %s",
	bytecode.OpMul: "%s * %s",
	bytecode.OpMad: "%s * %s + %s",
	bytecode.OpLrp: "%s * (%s - %s) + %[3]s",
	bytecode.OpMin: "min(%s, %s)",
	bytecode.OpMax: "max(%s, %s)",
	bytecode.OpAbs: "abs(%s)",
	bytecode.OpFrc: "fract(%s)",
	bytecode.OpSgn: "sign(%s)",
	bytecode.OpDsx: "dFdx(%s)",
	bytecode.OpDsy: "dFdy(%s) * downwards()",
}

// ofScalars has those that make one number from one component of each source.
var ofScalars = map[bytecode.Opcode]string{
	bytecode.OpRcp:  "rcp(%s)",
	bytecode.OpRsq:  "rsq(%s)",
	bytecode.OpExp:  "expOf(%s)",
	bytecode.OpExpP: "expOf(%s)",
	bytecode.OpLog:  "logOf(%s)",
	bytecode.OpLogP: "logOf(%s)",
	bytecode.OpPow:  "powOf(%s, %s)",
}

// ofVectors has those that make four components from all four of each source.
var ofVectors = map[bytecode.Opcode]string{
	bytecode.OpNrm:  "nrm(%s)",
	bytecode.OpLit:  "lit(%s)",
	bytecode.OpDst:  "dst(%s, %s)",
	bytecode.OpMovA: "roundedAddress(%s)",
}

// fill puts the instruction's sources into a format.
func (t *translator) fill(format string, in *bytecode.Instruction, mask bytecode.Mask) string {
	var sources []any
	for i := range in.Src {
		sources = append(sources, t.source(in, i, mask))
	}
	return fmt.Sprintf(format, sources...)
}

// arithmetic returns the components of an instruction's result that it writes.
func (t *translator) arithmetic(in *bytecode.Instruction) string {
	mask := in.Dest.Mask
	switch {
	case in.Op == bytecode.OpMov && in.Dest.Type == bytecode.RegAddress:
		return Masked(t.fill("flooredAddress(%s)", in, bytecode.MaskAll), mask)
	case in.Op == bytecode.OpExpP && t.Version == bytecode.VS11:
		return Masked(t.fill("expp(%s)", in, bytecode.MaskW), mask)
	case byComponent[in.Op] != "":
		return t.fill(byComponent[in.Op], in, mask)
	case ofScalars[in.Op] != "":
		return spread(t.fill(ofScalars[in.Op], in, bytecode.MaskW), mask)
	case ofVectors[in.Op] != "":
		return Masked(t.fill(ofVectors[in.Op], in, bytecode.MaskAll), mask)
	}
	switch in.Op {
	case bytecode.OpDp2Add:
		a, b := t.source(in, 0, bytecode.MaskXY), t.source(in, 1, bytecode.MaskXY)
		return spread(fmt.Sprintf("dot(%s, %s) + %s", a, b, t.scalar(in, 2)), mask)
	case bytecode.OpDp3:
		return spread(t.fill("dot(%s, %s)", in, bytecode.MaskXYZ), mask)
	case bytecode.OpDp4:
		return spread(t.fill("dot(%s, %s)", in, bytecode.MaskAll), mask)
	case bytecode.OpCrs:
		return Masked(t.fill("cross(%s, %s)", in, bytecode.MaskXYZ), mask)
	case bytecode.OpSinCos:
		return Masked(t.fill("sincos(%s)", in, bytecode.MaskW), mask)
	case bytecode.OpBem:
		return Masked(t.fill(fmt.Sprintf("bumped(%%s, %%s, %d)", in.Dest.Index), in, bytecode.MaskAll), mask)
	case bytecode.OpM3x2, bytecode.OpM3x3, bytecode.OpM3x4, bytecode.OpM4x3, bytecode.OpM4x4:
		return t.byMatrix(in)
	}
	return t.comparison(in)
}

func (t *translator) byMatrix(in *bytecode.Instruction) string {
	rows, columns := in.Op.Matrix()
	read := bytecode.Mask(1<<columns - 1)
	var dots []string
	for n := range rows {
		if in.Dest.Mask.Has(bytecode.Component(n)) {
			row := in.Src[1]
			row.Index += n
			dots = append(dots, fmt.Sprintf("dot(%s, %s)", t.source(in, 0, read), t.read(row, read)))
		}
	}
	return fmt.Sprintf("%s(%s)", TypeOf(in.Dest.Mask), strings.Join(dots, ", "))
}

// comparison is for slt, sge, setp, cmp and cnd.
func (t *translator) comparison(in *bytecode.Instruction) string {
	mask := in.Dest.Mask
	a, b := t.source(in, 0, mask), t.source(in, 1, mask)
	switch in.Op {
	case bytecode.OpSlt:
		return fmt.Sprintf("%s(%s)", TypeOf(mask), compare(bytecode.Less, a, b, mask))
	case bytecode.OpSge:
		return fmt.Sprintf("%s(%s)", TypeOf(mask), compare(bytecode.GreaterEqual, a, b, mask))
	case bytecode.OpSetP:
		return compare(in.Compare, a, b, mask)
	case bytecode.OpCmp:
		return choose(compare(bytecode.GreaterEqual, a, spread("0.0", mask), mask), b, t.source(in, 2, mask))
	}
	// Up to ps_1_3, most cards skip the test of a co-issued cnd that writes colour.
	if in.CoIssue && t.Version < bytecode.PS14 && mask != bytecode.MaskW {
		return b
	}
	return choose(compare(bytecode.Greater, a, spread("0.5", mask), mask), b, t.source(in, 2, mask))
}
