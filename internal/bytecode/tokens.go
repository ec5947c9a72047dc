package bytecode

// The layout of tokens, from "Direct3D Shader Codes" in Microsoft's driver kit.
const (
	// EndToken is the last token of a shader.
	EndToken = 0x0000ffff

	// An instruction token.
	opcodeBits         = 0xffff
	controlShift       = 16
	controlBits        = 0xff << controlShift
	lengthShift        = 24 // from version 2: the number of tokens that follow, in four bits
	predicatedBit      = 1 << 28
	reservedBit        = 1 << 29
	coIssueBit         = 1 << 30
	commentCode        = 0xfffe
	commentLengthShift = 16

	// Any operand token.
	operandBit    = 1 << 31
	numberBits    = 0x7ff
	typeLowShift  = 28 // three bits
	typeHighShift = 11 // two more
	relativeBit   = 1 << 13

	// A destination token.
	maskShift           = 16
	saturateBit         = 1 << 20
	partialPrecisionBit = 1 << 21
	centroidBit         = 1 << 22
	scaleShift          = 24 // four bits, signed

	// A source token.
	swizzleShift  = 16
	modifierShift = 24
	notModifier   = 13

	// The token between dcl and its register.
	usageBits        = 0x1f
	usageIndexShift  = 16
	textureTypeShift = 27

	// MaxUsageIndex is the highest index of a usage.
	MaxUsageIndex = 15
)

// registerCode says how some registers are coded.
type registerCode struct {
	code     uint32
	versions versions
	number   int      // the first number in the token
	first    Register // what that stands for
	count    int
}

const fullFile = numberBits + 1

var registerCodes = []registerCode{
	{0, everywhere, 0, Register{RegTemp, 0}, fullFile},
	{1, everywhere, 0, Register{RegInput, 0}, fullFile},
	{2, everywhere, 0, Register{RegConst, 0}, fullFile},
	{3, vsAll, 0, Register{RegAddress, 0}, fullFile},
	{3, psAll, 0, Register{RegTexture, 0}, fullFile},
	{4, everywhere, 0, Register{RegPosition, 0}, 1},
	{4, everywhere, 1, Register{RegFog, 0}, 1},
	{4, everywhere, 2, Register{RegPointSize, 0}, 1},
	{5, everywhere, 0, Register{RegColor, 0}, fullFile},
	{6, everywhere &^ vs3, 0, Register{RegTexCoord, 0}, fullFile},
	{6, vs3, 0, Register{RegOutput, 0}, fullFile},
	{7, everywhere, 0, Register{RegInt, 0}, fullFile},
	{8, everywhere, 0, Register{RegTarget, 0}, fullFile},
	{9, everywhere, 0, Register{RegDepth, 0}, 1},
	{10, everywhere, 0, Register{RegSampler, 0}, fullFile},
	{11, everywhere, 0, Register{RegConst, fullFile}, fullFile},
	{12, everywhere, 0, Register{RegConst, 2 * fullFile}, fullFile},
	{13, everywhere, 0, Register{RegConst, 3 * fullFile}, fullFile},
	{14, everywhere, 0, Register{RegBool, 0}, fullFile},
	{15, everywhere, 0, Register{RegLoop, 0}, 1},
	{17, everywhere, 0, Register{RegPixelPosition, 0}, 1},
	{17, everywhere, 1, Register{RegFace, 0}, 1},
	{18, everywhere, 0, Register{RegLabel, 0}, fullFile},
	{19, everywhere, 0, Register{RegPredicate, 0}, fullFile},
}

// modifierCodes is indexed by D3DSHADER_PARAM_SRCMOD_TYPE, shifted down. The next code is notModifier.
var modifierCodes = [notModifier]struct {
	modifier Modifier
	negate   bool
	versions versions
}{
	{ModNone, false, everywhere},
	{ModNone, true, everywhere},
	{ModBias, false, ps1},
	{ModBias, true, ps1},
	{ModSigned, false, ps1},
	{ModSigned, true, ps1},
	{ModComplement, false, ps1},
	{ModDouble, false, ps14},
	{ModDouble, true, ps14},
	{ModDivideZ, false, ps14},
	{ModDivideW, false, ps14},
	{ModAbs, false, vs3 | ps3},
	{ModAbs, true, vs3 | ps3},
}

// nibble returns the four bits of a token that start at shift.
func nibble(token uint32, shift int) uint32 { return token >> shift & 0xf }

// IsLogical reports whether registers of the type hold truth values, which are negated with "!".
func (t RegisterType) IsLogical() bool { return t == RegBool || t == RegPredicate }
