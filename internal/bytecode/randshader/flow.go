package randshader

import (
	"fmt"

	"github.com/cascade9/cascade9/internal/bytecode"
)

// scope is what the blocks and calls around a step allow it.
type scope struct {
	loops, calls int
	hasCounter   bool // aL is set
	canBreak     bool
	divergent    bool // neighbouring pixels may be elsewhere, so there are no gradients
}

const maxSubroutines = 3

// maxNesting is of loops, and again of calls. More would let rounding errors grow.
func (g *generator) maxNesting() int {
	if g.version == bytecode.VS20 {
		return 1
	}
	return 2
}

func (g *generator) flow() {
	switch {
	case g.canBreak && g.oneIn(2):
		g.leave()
	case g.loops < g.maxNesting() && g.oneIn(3):
		g.loop()
	case g.calls < g.maxNesting() && len(g.subroutines) < maxSubroutines && g.oneIn(3):
		g.call()
	default:
		g.branch()
	}
}

// block writes a few steps in another scope.
func (g *generator) block(inner scope) {
	outer := g.scope
	g.scope = inner
	g.indent++
	for range 1 + g.rng.IntN(3) {
		if g.lines < g.budget {
			g.step()
		}
	}
	g.indent--
	g.scope = outer
}

// comparison returns an instruction's suffix and its two sources.
func (g *generator) comparison() (suffix, sources string) {
	compare := bytecode.Comparison(1 + g.rng.IntN(int(bytecode.LessEqual)))
	suffix = "_" + compare.String()
	if compare == bytecode.Equal || compare == bytecode.NotEqual || g.oneIn(6) {
		// Only a copy is sure to be equal in both renderers.
		constant := g.constant()
		g.line("mov r5, %s", constant)
		return suffix, "r5" + g.oneOf(".x", ".y") + ", " + constant + ".x"
	}
	return suffix, g.scalar() + ", " + thresholds + g.component()
}

// predicate sets some of p0, and returns a test of one component.
func (g *generator) predicate() string {
	suffix, sources := g.comparison()
	g.line("setp%s p0.%v, %s", suffix, g.mask(), sources)
	return g.sometimes(2, "!") + "p0" + g.component()
}

// condition returns the operand of if or callnz, and notes in inner if it can differ between pixels.
func (g *generator) condition(inner *scope) string {
	if g.has(bytecode.OpSetP) && g.oneIn(2) {
		inner.divergent = true
		return g.predicate()
	}
	return g.sometimes(3, "!") + g.oneOf("b0", "b1", "b2", "b3", ownBool)
}

func (g *generator) branch() {
	inner := g.scope
	if g.has(bytecode.OpIfC) && g.oneIn(2) {
		inner.divergent = true
		suffix, sources := g.comparison()
		g.line("if%s %s", suffix, sources)
	} else {
		g.line("if %s", g.condition(&inner))
	}
	g.block(inner)
	if g.lines < g.budget && g.oneIn(2) {
		g.line("else")
		g.block(inner)
	}
	g.line("endif")
}

func (g *generator) loop() {
	inner := g.scope
	inner.loops++
	inner.canBreak = g.has(bytecode.OpBreak) && !g.oneIn(3)
	inner.divergent = inner.divergent || inner.canBreak
	control := g.oneOf("i0", "i1", "i2", "i3", ownInts)
	if g.has(bytecode.OpLoop) && g.oneIn(2) {
		inner.hasCounter = true
		g.line("loop aL, %s", control)
		g.block(inner)
		g.line("endloop")
		return
	}
	g.line("rep %s", control)
	g.block(inner)
	g.line("endrep")
}

func (g *generator) leave() {
	switch g.rng.IntN(3) {
	case 0:
		g.line("break")
	case 1:
		g.line("breakp %s", g.predicate())
	default:
		suffix, sources := g.comparison()
		g.line("break%s %s", suffix, sources)
	}
}

func (g *generator) call() {
	inner := g.scope
	inner.calls++
	inner.canBreak = false
	label := fmt.Sprint("l", len(g.subroutines))
	if g.oneIn(2) {
		g.line("call %s", label)
	} else {
		g.line("callnz %s, %s", label, g.condition(&inner))
	}
	g.subroutines = append(g.subroutines, inner)
}

// finish ends the main program, and writes the subroutines that it and they have called.
func (g *generator) finish() {
	if len(g.subroutines) > 0 {
		g.line("ret")
	}
	for label := 0; label < len(g.subroutines); label++ {
		g.line("label l%d", label)
		g.budget = g.lines + 6
		g.block(g.subroutines[label])
		g.line("ret")
	}
}
