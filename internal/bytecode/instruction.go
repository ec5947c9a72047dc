package bytecode

// Instruction is one step of a shader. Its operands are in the order of assembly.
type Instruction struct {
	Op Opcode

	// Dest is the zero value for flow control. texkill and texdepth read theirs, and do not write it.
	// In a Program its mask has only components that the instruction computes and the register holds: at most xyz for
	// m4x3, and x for oFog, oPts and oDepth.
	Dest Dest

	// Src lacks, in a Program, the operands that mean nothing: the last two of sgn, and of sincos before version 3.
	Src []Source

	Predicate Source     // a further write mask, if its Type is RegPredicate
	Compare   Comparison // for OpIfC, OpBreakC and OpSetP
	CoIssue   bool       // it and the instruction before, both arithmetic, read before either writes

	// Partner is an index of Program.Instructions:
	//
	//	if, if_comp         the else, or without one the endif
	//	else                the endif
	//	loop, rep, label    the endloop, endrep or ret
	//	endif, endloop...   the if, loop or rep
	//	break of any kind   the endloop or endrep
	//	call, callnz        the label
	Partner int

	Offset int // the index of its first token
}

// Sampler returns the sampler that the instruction reads, if it reads one.
func (in *Instruction) Sampler() (index int, samples bool) {
	switch {
	case opcodes[in.Op].traits&sampling == 0:
		return 0, false
	case len(in.Src) > 1 && in.Src[1].Type == RegSampler:
		return in.Src[1].Index, true
	}
	return in.Dest.Index, true
}

// RegisterType is a file of registers. Each has one meaning, whatever the kind of shader.
type RegisterType uint8

// The types of register.
const (
	RegNone          RegisterType = iota
	RegTemp                       // r#
	RegInput                      // v#
	RegTexture                    // t#: coordinates, and up to ps_1_3 also the colour that a texture instruction gives
	RegConst                      // c#, up to c8191
	RegInt                        // i#
	RegBool                       // b#
	RegSampler                    // s#
	RegLabel                      // l#
	RegAddress                    // a0
	RegLoop                       // aL
	RegPredicate                  // p0
	RegPixelPosition              // vPos
	RegFace                       // vFace
	RegPosition                   // oPos
	RegFog                        // oFog
	RegPointSize                  // oPts
	RegColor                      // oD#
	RegTexCoord                   // oT#
	RegOutput                     // o# of vs_3_0
	RegTarget                     // oC#
	RegDepth                      // oDepth
	registerTypeCount
)

// Register is one register. Index is 0 where the type has only one.
type Register struct {
	Type  RegisterType
	Index int
}

// Component is 0 for x to 3 for w.
type Component uint8

// The components.
const (
	X Component = iota
	Y
	Z
	W
)

// Mask is a set of components.
type Mask uint8

// The usual masks.
const (
	MaskX Mask = 1 << iota
	MaskY
	MaskZ
	MaskW
	MaskXY  = MaskX | MaskY
	MaskXYZ = MaskXY | MaskZ
	MaskAll = MaskXYZ | MaskW
)

// Has reports whether the mask holds a component.
func (m Mask) Has(c Component) bool { return m&(1<<c) != 0 }

// Swizzle says which component of a register goes to each component of an operand.
type Swizzle [4]Component

// NoSwizzle leaves each component in its place.
var NoSwizzle = Swizzle{X, Y, Z, W}

func (s Swizzle) replicates() bool { return s == Swizzle{s[0], s[0], s[0], s[0]} }

// Relative is the register whose value is added to an operand's Index.
type Relative struct {
	Type      RegisterType // RegNone, RegAddress or RegLoop
	Component Component    // of a0
}

// Dest is the operand that an instruction writes.
type Dest struct {
	Register
	Relative         Relative
	Mask             Mask
	Shift            int // the result is multiplied by 2 to this power, -3 to 3, before it is saturated
	Saturate         bool
	PartialPrecision bool
	Centroid         bool
}

// Source is an operand that an instruction reads: it is swizzled, modified and then negated.
type Source struct {
	Register
	Relative Relative
	Swizzle  Swizzle
	Modifier Modifier
	Negate   bool // for b# and p0, the logical not
}

// Modifier is a function that is applied to a source.
type Modifier uint8

// The modifiers.
const (
	ModNone       Modifier = iota
	ModBias                // _bias: x - 0.5
	ModSigned              // _bx2: 2x - 1
	ModComplement          // 1 - x, never negated
	ModDouble              // _x2
	ModDivideZ             // _dz: x and y are divided by z; only for texld and texcrd in ps_1_4
	ModDivideW             // _dw: the same, by w
	ModAbs                 // _abs
)

// Comparison has the values of D3DSHADER_COMPARISON. It compares the first source with the second.
type Comparison uint8

// The comparisons.
const (
	Greater Comparison = iota + 1
	Equal
	GreaterEqual
	Less
	NotEqual
	LessEqual
)
