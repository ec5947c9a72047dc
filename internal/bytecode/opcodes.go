package bytecode

// Opcode is what an instruction does. Instructions that share a number in bytecode, such as tex, texld and texldp,
// have opcodes of their own.
type Opcode uint8

// The opcodes of arithmetic.
const (
	OpAbs Opcode = iota
	OpAdd
	OpBem
	OpCmp
	OpCnd
	OpCrs
	OpDp2Add
	OpDp3
	OpDp4
	OpDst
	OpDsx
	OpDsy
	OpExp
	OpExpP
	OpFrc
	OpLit
	OpLog
	OpLogP
	OpLrp
	OpM3x2
	OpM3x3
	OpM3x4
	OpM4x3
	OpM4x4
	OpMad
	OpMax
	OpMin
	OpMov // in vs_1_1 it may write a0
	OpMovA
	OpMul
	OpNrm
	OpPow
	OpRcp
	OpRsq
	OpSetP
	OpSge
	OpSgn
	OpSinCos
	OpSlt
	OpSub
	firstTexture
)

// The opcodes of texture instructions. A texm3x2 or texm3x3 instruction comes straight after its pads.
const (
	OpTex = firstTexture + iota
	OpTexBem
	OpTexBemL
	OpTexCoord
	OpTexCrd
	OpTexDepth
	OpTexDp3
	OpTexDp3Tex
	OpTexKill
	OpTexLd // in ps_1_4 it has no sampler among its sources
	OpTexLdB
	OpTexLdD
	OpTexLdL
	OpTexLdP
	OpTexM3x2Depth
	OpTexM3x2Pad
	OpTexM3x2Tex
	OpTexM3x3
	OpTexM3x3Pad
	OpTexM3x3Spec
	OpTexM3x3Tex
	OpTexM3x3VSpec
	OpTexReg2AR
	OpTexReg2GB
	OpTexReg2RGB
	firstFlow
)

// The opcodes of flow control. A condition in p0 has one component, which its swizzle repeats.
const (
	OpBreak  = firstFlow + iota
	OpBreakC // break_comp a, b
	OpBreakP // breakp p0
	OpCall   // call l#
	OpCallNZ // callnz l#, b# or p0
	OpElse
	OpEndIf
	OpEndLoop
	OpEndRep
	OpIf  // if b# or p0
	OpIfC // if_comp a, b
	OpLabel
	OpLoop // loop aL, i#
	OpRep  // rep i#
	OpRet
	firstInert
)

// The opcodes that only a [Listing] has.
const (
	OpDcl = firstInert + iota
	OpDef
	OpDefB
	OpDefI
	OpNop
	OpPhase
	opcodeCount
)

// operand is the role of an operand, which decides the registers that it may be.
type operand uint8

const (
	absent operand = iota

	result        // any register that can be written
	temporary     // r#
	stage         // t#
	address       // a0
	predicate     // p0
	killed        // what texkill tests
	declared      // what dcl declares
	floatConstant // c#
	intConstant   // i#
	boolConstant  // b#

	value       // any register that holds floats and can be read
	coordinates // t# or r# in ps_1_4
	ignored     // a value that the result does not depend on
	sampler
	condition // b# or p0
	label
	counter // aL
)

type traits uint8

const (
	sampling     traits = 1 << iota // it reads a texture
	comparing                       // its token holds a Comparison
	perComponent                    // each component of the result comes from the same component of the sources
)

type opcodeInfo struct {
	name     string
	code     uint32 // the low 24 bits of the token: the opcode, and texld's controls
	versions versions
	slots    int
	dest     operand
	sources  []operand
	traits   traits
}

var (
	one   = []operand{value}
	two   = []operand{value, value}
	three = []operand{value, value, value}
	read  = []operand{value, sampler}
	fromT = []operand{stage}
)

var opcodes = [opcodeCount]opcodeInfo{
	OpAbs:    {"abs", 35, vs2Up | ps2Up, 1, result, one, perComponent},
	OpAdd:    {"add", 2, everywhere, 1, result, two, perComponent},
	OpBem:    {"bem", 89, ps14, 2, temporary, two, 0},
	OpCmp:    {"cmp", 88, ps12Up, 1, result, three, perComponent},
	OpCnd:    {"cnd", 80, ps1, 1, result, three, perComponent},
	OpCrs:    {"crs", 33, vs2Up | ps2Up, 2, result, two, 0},
	OpDp2Add: {"dp2add", 90, ps2Up, 1, result, three, 0},
	OpDp3:    {"dp3", 8, everywhere, 1, result, two, 0},
	OpDp4:    {"dp4", 9, vsAll | ps12Up, 1, result, two, 0},
	OpDst:    {"dst", 17, vsAll, 1, result, two, 0},
	OpDsx:    {"dsx", 91, ps2xUp, 2, result, one, perComponent},
	OpDsy:    {"dsy", 92, ps2xUp, 2, result, one, perComponent},
	OpExp:    {"exp", 14, vsAll | ps2Up, 1, result, one, 0},
	OpExpP:   {"expp", 78, vsAll, 1, result, one, 0},
	OpFrc:    {"frc", 19, vsAll | ps2Up, 1, result, one, perComponent},
	OpLit:    {"lit", 16, vsAll, 1, result, one, 0},
	OpLog:    {"log", 15, vsAll | ps2Up, 1, result, one, 0},
	OpLogP:   {"logp", 79, vsAll, 1, result, one, 0},
	OpLrp:    {"lrp", 18, vs2Up | psAll, 1, result, three, perComponent},
	OpM3x2:   {"m3x2", 24, vsAll | ps2Up, 2, result, two, 0},
	OpM3x3:   {"m3x3", 23, vsAll | ps2Up, 3, result, two, 0},
	OpM3x4:   {"m3x4", 22, vsAll | ps2Up, 4, result, two, 0},
	OpM4x3:   {"m4x3", 21, vsAll | ps2Up, 3, result, two, 0},
	OpM4x4:   {"m4x4", 20, vsAll | ps2Up, 4, result, two, 0},
	OpMad:    {"mad", 4, everywhere, 1, result, three, perComponent},
	OpMax:    {"max", 11, vsAll | ps2Up, 1, result, two, perComponent},
	OpMin:    {"min", 10, vsAll | ps2Up, 1, result, two, perComponent},
	OpMov:    {"mov", 1, everywhere, 1, result, one, perComponent},
	OpMovA:   {"mova", 46, vs2Up, 1, address, one, perComponent},
	OpMul:    {"mul", 5, everywhere, 1, result, two, perComponent},
	OpNrm:    {"nrm", 36, vs2Up | ps2Up, 3, result, one, 0},
	OpPow:    {"pow", 32, vs2Up | ps2Up, 3, result, two, 0},
	OpRcp:    {"rcp", 6, vsAll | ps2Up, 1, result, one, 0},
	OpRsq:    {"rsq", 7, vsAll | ps2Up, 1, result, one, 0},
	OpSetP:   {"setp", 94, vs2xUp | ps2xUp, 1, predicate, two, perComponent | comparing},
	OpSge:    {"sge", 13, vsAll, 1, result, two, perComponent},
	OpSgn:    {"sgn", 34, vs2Up, 3, result, []operand{value, ignored, ignored}, perComponent},
	OpSinCos: {"sincos", 37, vs2Up | ps2Up, 8, result, []operand{value, ignored, ignored}, 0},
	OpSlt:    {"slt", 12, vsAll, 1, result, two, perComponent},
	OpSub:    {"sub", 3, everywhere, 1, result, two, perComponent},

	OpTex:          {"tex", 66, ps11To13, 1, stage, nil, sampling},
	OpTexBem:       {"texbem", 67, ps11To13, 1, stage, fromT, sampling},
	OpTexBemL:      {"texbeml", 68, ps11To13, 1, stage, fromT, sampling},
	OpTexCoord:     {"texcoord", 64, ps11To13, 1, stage, nil, 0},
	OpTexCrd:       {"texcrd", 64, ps14, 1, temporary, fromT, 0},
	OpTexDepth:     {"texdepth", 87, ps14, 1, temporary, nil, 0},
	OpTexDp3:       {"texdp3", 85, ps12To13, 1, stage, fromT, 0},
	OpTexDp3Tex:    {"texdp3tex", 83, ps12To13, 1, stage, fromT, sampling},
	OpTexKill:      {"texkill", 65, psAll, 1, killed, nil, 0},
	OpTexLd:        {"texld", 66, ps14 | ps2Up, 1, result, read, sampling},
	OpTexLdB:       {"texldb", 66 | 2<<controlShift, ps2Up, 1, result, read, sampling},
	OpTexLdD:       {"texldd", 93, ps2xUp, 3, result, []operand{value, sampler, value, value}, sampling},
	OpTexLdL:       {"texldl", 95, vs3 | ps3, 2, result, read, sampling},
	OpTexLdP:       {"texldp", 66 | 1<<controlShift, ps2Up, 1, result, read, sampling},
	OpTexM3x2Depth: {"texm3x2depth", 84, ps13, 1, stage, fromT, 0},
	OpTexM3x2Pad:   {"texm3x2pad", 71, ps11To13, 1, stage, fromT, 0},
	OpTexM3x2Tex:   {"texm3x2tex", 72, ps11To13, 1, stage, fromT, sampling},
	OpTexM3x3:      {"texm3x3", 86, ps12To13, 1, stage, fromT, 0},
	OpTexM3x3Pad:   {"texm3x3pad", 73, ps11To13, 1, stage, fromT, 0},
	OpTexM3x3Spec:  {"texm3x3spec", 76, ps11To13, 1, stage, []operand{stage, floatConstant}, sampling},
	OpTexM3x3Tex:   {"texm3x3tex", 74, ps11To13, 1, stage, fromT, sampling},
	OpTexM3x3VSpec: {"texm3x3vspec", 77, ps11To13, 1, stage, fromT, sampling},
	OpTexReg2AR:    {"texreg2ar", 69, ps11To13, 1, stage, fromT, sampling},
	OpTexReg2GB:    {"texreg2gb", 70, ps11To13, 1, stage, fromT, sampling},
	OpTexReg2RGB:   {"texreg2rgb", 82, ps12To13, 1, stage, fromT, sampling},

	OpBreak:   {"break", 44, vs2xUp | ps2xUp, 1, absent, nil, 0},
	OpBreakC:  {"break", 45, vs2xUp | ps2xUp, 3, absent, two, comparing},
	OpBreakP:  {"breakp", 96, vs2xUp | ps2xUp, 3, absent, []operand{predicate}, 0},
	OpCall:    {"call", 25, vs2Up | ps2xUp, 2, absent, []operand{label}, 0},
	OpCallNZ:  {"callnz", 26, vs2Up | ps2xUp, 3, absent, []operand{label, condition}, 0},
	OpElse:    {"else", 42, vs2Up | ps2xUp, 1, absent, nil, 0},
	OpEndIf:   {"endif", 43, vs2Up | ps2xUp, 1, absent, nil, 0},
	OpEndLoop: {"endloop", 29, vs2Up | ps3, 2, absent, nil, 0},
	OpEndRep:  {"endrep", 39, vs2Up | ps2xUp, 2, absent, nil, 0},
	OpIf:      {"if", 40, vs2Up | ps2xUp, 3, absent, []operand{condition}, 0},
	OpIfC:     {"if", 41, vs2xUp | ps2xUp, 3, absent, two, comparing},
	OpLabel:   {"label", 30, vs2Up | ps2xUp, 0, absent, []operand{label}, 0},
	OpLoop:    {"loop", 27, vs2Up | ps3, 3, absent, []operand{counter, intConstant}, 0},
	OpRep:     {"rep", 38, vs2Up | ps2xUp, 3, absent, []operand{intConstant}, 0},
	OpRet:     {"ret", 28, vs2Up | ps2xUp, 1, absent, nil, 0},

	OpDcl:   {"dcl", 31, vsAll | ps2Up, 0, declared, nil, 0},
	OpDef:   {"def", 81, everywhere, 0, floatConstant, nil, 0},
	OpDefB:  {"defb", 47, vs2Up | ps2xUp, 0, boolConstant, nil, 0},
	OpDefI:  {"defi", 48, vs2Up | ps2xUp, 0, intConstant, nil, 0},
	OpNop:   {"nop", 0, everywhere, 0, absent, nil, 0},
	OpPhase: {"phase", 0xfffd, ps14, 0, absent, nil, 0},
}

// Opcodes returns the opcodes that a version has.
func (v Version) Opcodes() []Opcode {
	var all []Opcode
	for op := range opcodeCount {
		if v.Has(op) {
			all = append(all, op)
		}
	}
	return all
}

// Has reports whether the version has an instruction.
func (v Version) Has(op Opcode) bool { return opcodes[op].versions.has(v) }

// OpcodeNamed returns the opcode with a name in assembly. compares tells if_lt from if, and break_lt from break.
func OpcodeNamed(name string, compares bool) (Opcode, bool) {
	for op := range opcodeCount {
		if opcodes[op].name == name && op.compares() == compares {
			return op, true
		}
	}
	return 0, false
}

// String returns the name in assembly, without a comparison.
func (op Opcode) String() string { return opcodes[op].name }

// IsArithmetic reports whether the instruction computes its Dest from its sources alone.
func (op Opcode) IsArithmetic() bool { return op < firstTexture }

// IsTexture reports whether the instruction's name starts with "tex".
func (op Opcode) IsTexture() bool { return op >= firstTexture && op < firstFlow }

// IsFlow reports whether the instruction is flow control.
func (op Opcode) IsFlow() bool { return op >= firstFlow && op < firstInert }

// HasDest reports whether the first operand is coded as a destination.
func (op Opcode) HasDest() bool { return opcodes[op].dest != absent }

// Sources returns the number of sources that the instruction is written with.
func (op Opcode) Sources(v Version) int { return len(op.sources(v)) }

// Values returns the number of values that follow the register of a def, defi or defb.
func (op Opcode) Values() int {
	switch op {
	case OpDef, OpDefI:
		return 4
	case OpDefB:
		return 1
	}
	return 0
}

// Matrix returns the number of rows that a matrix instruction reads, from its second source on, and the number of
// components of each. Both are 0 for other instructions.
func (op Opcode) Matrix() (rows, columns int) {
	switch op {
	case OpM3x2:
		return 2, 3
	case OpM3x3:
		return 3, 3
	case OpM3x4:
		return 4, 3
	case OpM4x3:
		return 3, 4
	case OpM4x4:
		return 4, 4
	}
	return 0, 0
}

// Pads returns the instruction that gives the first rows of a texm3x2 or texm3x3 matrix, and how many of it there are.
func (op Opcode) Pads() (pad Opcode, count int) {
	switch op {
	case OpTexM3x2Pad, OpTexM3x2Tex, OpTexM3x2Depth:
		return OpTexM3x2Pad, 1
	case OpTexM3x3Pad, OpTexM3x3, OpTexM3x3Tex, OpTexM3x3Spec, OpTexM3x3VSpec:
		return OpTexM3x3Pad, 2
	}
	return OpNop, 0
}

func (op Opcode) compares() bool { return opcodes[op].traits&comparing != 0 }

func (op Opcode) sources(v Version) []operand {
	switch {
	case op == OpTexLd && v == PS14:
		return []operand{coordinates}
	case op == OpSinCos && v.Major() == 3:
		return one
	}
	return opcodes[op].sources
}

// computes returns the components that an instruction has a result for.
func (op Opcode) computes() Mask {
	switch op {
	case OpBem, OpM3x2, OpSinCos:
		return MaskXY
	case OpCrs, OpM3x3, OpM4x3:
		return MaskXYZ
	}
	return MaskAll
}
