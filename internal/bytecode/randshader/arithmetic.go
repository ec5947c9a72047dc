package randshader

import (
	"fmt"

	"github.com/cascade9/cascade9/internal/bytecode"
)

// arithmetic writes one instruction, after whatever makes its sources safe.
func (g *generator) arithmetic() result {
	op := g.opcode(func(op bytecode.Opcode) bool {
		needsNeighbours := op == bytecode.OpDsx || op == bytecode.OpDsy
		return op.IsArithmetic() && op != bytecode.OpMovA && op != bytecode.OpSetP && !(needsNeighbours && g.divergent)
	})
	r := result{g.mask(), half}
	var sources string
	switch op {
	case bytecode.OpMov, bytecode.OpAbs:
		sources = g.value()
	case bytecode.OpMul, bytecode.OpMin, bytecode.OpMax, bytecode.OpDst:
		sources = g.vector() + ", " + g.value()
	case bytecode.OpAdd, bytecode.OpSub, bytecode.OpDp3, bytecode.OpDp4:
		sources = g.vector() + ", " + g.value()
		r.scale = quarter
	case bytecode.OpMad, bytecode.OpLrp:
		sources = g.vector() + ", " + g.value() + ", " + g.vector()
		r.scale = quarter
	case bytecode.OpDp2Add:
		sources = g.vector() + ", " + g.value() + ", " + g.scalar()
		r.scale = quarter
	case bytecode.OpCrs:
		sources = g.state() + ", " + g.constant()
		r.mask = bytecode.MaskXYZ
	case bytecode.OpM3x2, bytecode.OpM3x3, bytecode.OpM3x4, bytecode.OpM4x3, bytecode.OpM4x4:
		rows, _ := op.Matrix()
		sources = g.vector() + ", " + g.row()
		r = result{1<<rows - 1, quarter}
	case bytecode.OpDsx, bytecode.OpDsy:
		// Only of an input, whose slope is nearly the same in both rows of a quad.
		g.line("mul r5, %s, %s", g.colorInput(), three)
		sources = "r5"
		r.scale = three
	default:
		sources = g.guardedSources(op, &r)
	}
	g.line("%v%s r4.%v, %s", op, g.resultModifiers(), r.mask, sources)
	return r
}

// guardedSources is for the functions that have jumps or poles.
func (g *generator) guardedSources(op bytecode.Opcode, r *result) string {
	switch op {
	case bytecode.OpSlt, bytecode.OpSge:
		return g.vector() + ", " + thresholds + g.swizzle()
	case bytecode.OpSgn:
		return g.shifted() + ", r6, r7"
	case bytecode.OpCmp:
		return g.shifted() + ", " + g.value() + ", " + g.vector()
	case bytecode.OpFrc:
		if g.version == bytecode.VS11 {
			r.mask = bytecode.MaskXY
		}
		return g.shifted()
	case bytecode.OpExp, bytecode.OpExpP:
		r.scale = quarter
		return g.shifted() + g.component()
	case bytecode.OpRcp, bytecode.OpRsq, bytecode.OpLog, bytecode.OpLogP:
		return g.awayFromZero()
	case bytecode.OpPow:
		r.scale = eighth
		return g.awayFromZero() + ", " + g.scalar()
	case bytecode.OpSinCos:
		r.mask = bytecode.Mask(1 + g.rng.IntN(int(bytecode.MaskXY)))
		g.line("mul r5, %s, %s", g.vector(), three)
		if g.version.Major() == 2 {
			return "r5" + g.component() + ", " + sinCosArgs
		}
		return "r5" + g.component()
	case bytecode.OpNrm:
		return g.offCentre()
	case bytecode.OpLit:
		source := g.shifted()
		g.line("add r5.w, %s, %s", g.scalar(), two)
		r.scale = quarter
		return source
	}
	panic(fmt.Sprintf("randshader: no sources for %v", op))
}

// shifted returns a vector that is unlikely to hold a whole number.
func (g *generator) shifted() string {
	g.line("add r5, %s, %s", g.vector(), thresholds)
	return "r5"
}

// awayFromZero returns a scalar whose size is 1 to 3.
func (g *generator) awayFromZero() string {
	g.line("add r5, %s, %s", g.vector(), two)
	return g.signed("r5") + g.component()
}

// offCentre returns a vector that is safe to normalise, or to divide by its w.
func (g *generator) offCentre() string {
	g.line("mul r5, %s, %s", g.vector(), quarter)
	g.line("add r5, r5, %s", offCentre)
	return "r5"
}

func (g *generator) resultModifiers() string {
	switch {
	case g.isPixel():
		return g.sometimes(6, "_sat") + g.sometimes(10, "_pp")
	case g.version == bytecode.VS30:
		return g.sometimes(6, "_sat")
	}
	return ""
}

// sample writes a read of a texture, or now and then a texkill.
func (g *generator) sample() result {
	const maxDependentReads = 3
	op := g.opcode(func(op bytecode.Opcode) bool {
		needsNeighbours := op == bytecode.OpTexLd || op == bytecode.OpTexLdB || op == bytecode.OpTexLdP
		return op.IsTexture() && !(needsNeighbours && g.divergent)
	})
	r := result{bytecode.MaskAll, half}
	if op == bytecode.OpTexKill {
		// Only a corner of the state's range is killed.
		g.line("add r4, %s, %s", g.shifted(), one)
		g.line("texkill r4")
		return result{g.mask(), quarter}
	}

	var coordinates string
	dependent := g.oneIn(2) && g.dependentReads < maxDependentReads
	if dependent || !g.isPixel() {
		coordinates = g.offCentre()
		g.dependentReads++
	} else {
		coordinates = g.coordinateInput()
	}
	sampler := fmt.Sprint("s", g.rng.IntN(Samplers))
	if g.version.Major() == 3 {
		sampler += g.swizzle()
		r.mask = g.mask()
	}
	if op == bytecode.OpTexLdD {
		g.line("mul r6, %s, %s", g.vector(), eighth)
		g.line("mul r7, %s, %s", g.vector(), eighth)
		sampler += ", r6, r7"
	}
	g.line("%v r4.%v, %s, %s", op, r.mask, coordinates, sampler)
	return r
}
