package randshader

import (
	"fmt"

	"github.com/cascade9/cascade9/internal/bytecode"
)

// The shaders of this file keep their state in r0 to r3. Each step leaves a result in r4, using r5 to r7 on the way,
// and then adds it to the state.
const stateRegisters = 4

// The constants that each such shader defines.
const (
	one      = "c20.x"
	half     = "c20.y"
	quarter  = "c20.z"
	eighth   = "c20.w"
	minusOne = "c21.x"
	two      = "c21.y"
	three    = "c21.z"
	farBelow = "c21.w" // as an address, it is outside the file

	thresholds = "c22" // random, within [-0.5, 0.5]
	offCentre  = "c23" // what a quarter of the state is added to, for a vector far from 0 whose w is above 1
	sinCosArgs = "c24, c25"
	depthSteps = "c26" // the steps in a unit, an offset that keeps round numbers off their edges, a step and the middle

	ownInts = "i4"
	ownBool = "b4"
	twice   = "i5" // aL is 0 and then 1
)

// generator writes vertex shaders, and pixel shaders from version 2.
type generator struct {
	*writer
	scope
	budget         int // of lines: no step starts after it
	dependentReads int
	subroutines    []scope // that of each label's caller
}

func (g *generator) has(op bytecode.Opcode) bool { return g.version.Has(op) }

func (g *generator) isPixel() bool { return g.version.Kind() == bytecode.Pixel }

func (g *generator) definitions() {
	g.line("def c20, 1, 0.5, 0.25, 0.125")
	g.line("def c21, -1, 2, 3, -40")
	g.define(thresholds, 0.5)
	g.line("def %s, 0.31, -0.43, 0.67, 1.5", offCentre)
	if g.version.Major() == 2 {
		// The Taylor coefficients that Direct3D asks for.
		g.line("def c24, %v, %v, %v, %v", -1.0/(5040*128), -1.0/(720*64), 1.0/(24*16), 1.0/(120*32))
		g.line("def c25, %v, %v, 1, 0.5", -1.0/(6*8), -1.0/(2*4))
	}
	g.define(g.constant(), 1) // hides one of the device's
	if g.has(bytecode.OpDefI) {
		control := loopControl(g.rng)
		g.line("defi %s, %d, %d, %d, 0", ownInts, control[0], control[1], control[2])
		g.line("defi %s, 2, 0, 1, 0", twice)
		g.line("defb %s, %v", ownBool, g.oneIn(2))
	}
}

func (g *generator) declareSamplers() {
	for i, texture := range g.options.Textures {
		g.line("dcl_%v s%d", max(texture, bytecode.Texture2D), i)
	}
}

// load starts a register of the state from an input of any size.
func (g *generator) load(register, input string) {
	g.line("mul %s, %s, %s", register, input, half)
	g.clamp(register, register)
}

func (g *generator) clamp(dest, register string) {
	g.line("min %s, %s, %s", dest, register, one)
	g.line("max %s, %s, %s", dest, register, minusOne)
}

// body writes the steps of the main program.
func (g *generator) body() {
	// The early versions have few slots, and some instructions take several.
	lines := 16 + g.rng.IntN(64)
	switch g.version {
	case bytecode.VS11:
		lines = 8 + g.rng.IntN(24)
	case bytecode.PS20:
		lines = 4 + g.rng.IntN(12)
	case bytecode.VS20, bytecode.VS2x:
		lines = 16 + g.rng.IntN(40)
	}
	g.budget = g.lines + lines
	if g.has(bytecode.OpSetP) {
		g.line("setp_gt p0, r0, %s", thresholds)
	}
	for g.lines < g.budget {
		g.step()
	}
}

func (g *generator) step() {
	switch {
	case g.has(bytecode.OpRep) && g.oneIn(3):
		g.flow()
	case g.oneIn(12):
		register := g.state()
		g.line("mov %s.%v, %s%s", register, g.mask(), register, g.swizzle())
	case g.has(bytecode.OpTexLd) && g.oneIn(4), g.has(bytecode.OpTexLdL) && g.oneIn(10):
		g.accumulate(g.sample())
	default:
		g.accumulate(g.arithmetic())
	}
}

// result describes what a step left in r4.
type result struct {
	mask  bytecode.Mask
	scale string // brings it within about [-0.5, 0.5]
}

func (g *generator) accumulate(r result) {
	register := g.state()
	dest := fmt.Sprintf("%s.%v", register, r.mask)
	predicate := ""
	if g.has(bytecode.OpSetP) && g.oneIn(4) {
		predicate = fmt.Sprintf("(%sp0%s) ", g.sometimes(2, "!"), g.sometimes(2, g.component()))
	}
	g.line("%smad %s, %sr4, %s, %s", predicate, dest, g.sometimes(2, "-"), r.scale, register)
	g.clamp(dest, register)
}

// mix writes a colour around grey from the whole state, which it uses up.
func (g *generator) mix(output string) {
	g.line("sub r4, r0, r1")
	g.line("add r4, r4, r2")
	g.line("sub r0, r4, r3")
	g.line("mad r4, r0, %s, %s", quarter, half)
	g.line("mov %s, r4", output)
}

func (g *generator) state() string { return fmt.Sprint("r", g.rng.IntN(stateRegisters)) }

// constant returns one of the device's that is no part of the matrix.
func (g *generator) constant() string { return fmt.Sprint("c", 4+g.rng.IntN(16)) }

func (g *generator) component() string { return g.oneOf(".x", ".y", ".z", ".w") }

func (g *generator) mask() bytecode.Mask {
	if g.oneIn(2) {
		return bytecode.MaskAll
	}
	return bytecode.Mask(1 + g.rng.IntN(int(bytecode.MaskAll)))
}

func (g *generator) swizzle() string {
	switch {
	case g.oneIn(2):
		return ""
	case g.version == bytecode.PS20:
		return g.oneOf(".yzxw", ".zxyw", ".wzyx", g.component())
	}
	var swizzle bytecode.Swizzle
	for i := range swizzle {
		swizzle[i] = bytecode.Component(g.rng.IntN(4))
	}
	return "." + swizzle.String()
}

// signed gives a register the modifiers that keep it within [-1, 1].
func (g *generator) signed(register string) string {
	if g.version.Major() == 3 && g.oneIn(5) {
		register += "_abs"
	}
	return g.sometimes(3, "-") + register
}

// vector returns an operand from the state.
func (g *generator) vector() string { return g.signed(g.state()) + g.swizzle() }

// scalar returns one component of the state.
func (g *generator) scalar() string { return g.signed(g.state()) + g.component() }

// value returns an operand that may be a constant. An instruction takes one of these at most.
func (g *generator) value() string {
	if g.oneIn(3) {
		return g.vector()
	}
	return g.signed(g.row()) + g.swizzle()
}

// row returns a constant that has three more after it. It may first write an instruction that sets a0.
func (g *generator) row() string {
	switch {
	case g.isPixel() || g.oneIn(2):
		return fmt.Sprint("c", 4+g.rng.IntN(13))
	case g.hasCounter && !g.oneIn(4):
		return "c[aL + 10]"
	}
	g.line("mad r7, %s, %s, r%d", g.vector(), two, g.rng.IntN(stateRegisters))
	g.line("add r7, r7, %s", thresholds)
	address := "r7"
	if g.oneIn(8) {
		address = farBelow
	}
	if g.version == bytecode.VS11 {
		g.line("mov a0.x, %s", address)
		return "c[a0.x + 12]"
	}
	g.line("mova a0, %s", address)
	return fmt.Sprintf("c[a0%s + 12]", g.component())
}
