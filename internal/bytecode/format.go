package bytecode

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// The String methods of this file write Microsoft's assembly, and the Named functions read its words in any case.

const componentNames = "xyzw"

var (
	registerNames = []string{
		RegTemp: "r", RegInput: "v", RegTexture: "t", RegConst: "c", RegInt: "i", RegBool: "b", RegSampler: "s",
		RegLabel: "l", RegAddress: "a", RegLoop: "aL", RegPredicate: "p", RegPixelPosition: "vPos", RegFace: "vFace",
		RegPosition: "oPos", RegFog: "oFog", RegPointSize: "oPts", RegColor: "oD", RegTexCoord: "oT", RegOutput: "o",
		RegTarget: "oC", RegDepth: "oDepth",
	}
	usageNames = []string{
		"position", "blendweight", "blendindices", "normal", "psize", "texcoord", "tangent", "binormal", "tessfactor",
		"positiont", "color", "fog", "depth", "sample",
	}
	textureNames    = []string{TextureUnknown: "unknown", Texture2D: "2d", TextureCube: "cube", TextureVolume: "volume"}
	comparisonNames = []string{Greater: "gt", Equal: "eq", GreaterEqual: "ge", Less: "lt", NotEqual: "ne", LessEqual: "le"}
	modifierNames   = []string{
		ModBias: "bias", ModSigned: "bx2", ModDouble: "x2", ModDivideZ: "dz", ModDivideW: "dw", ModAbs: "abs",
	}
	shiftNames = []string{"d8", "d4", "d2", "", "x2", "x4", "x8"} // from -maxShift
)

func named[T ~uint8](names []string, name string) (T, bool) {
	at := slices.IndexFunc(names, func(known string) bool { return strings.EqualFold(known, name) })
	if at < 0 || name == "" {
		return 0, false
	}
	return T(at), true
}

// RegisterTypeNamed returns the type of the registers whose names start with prefix, such as "oT".
func RegisterTypeNamed(prefix string) (RegisterType, bool) {
	return named[RegisterType](registerNames, prefix)
}

// UsageNamed returns the usage with a name such as "texcoord".
func UsageNamed(name string) (Usage, bool) { return named[Usage](usageNames, name) }

// TextureTypeNamed returns the type with a name such as "2d".
func TextureTypeNamed(name string) (TextureType, bool) { return named[TextureType](textureNames, name) }

// ComparisonNamed returns the comparison with a name such as "lt".
func ComparisonNamed(name string) (Comparison, bool) { return named[Comparison](comparisonNames, name) }

// ModifierNamed returns the modifier with a suffix such as "bx2".
func ModifierNamed(name string) (Modifier, bool) { return named[Modifier](modifierNames, name) }

// ShiftNamed returns the Dest.Shift of a suffix such as "x2".
func ShiftNamed(name string) (int, bool) {
	at, ok := named[uint8](shiftNames, name)
	return int(at) - maxShift, ok
}

func (u Usage) String() string       { return usageNames[u] }
func (t TextureType) String() string { return textureNames[t] }
func (c Comparison) String() string  { return comparisonNames[c] }
func (c Component) String() string   { return componentNames[c : c+1] }

// IsNumbered reports whether the names of such registers end in a number.
func (t RegisterType) IsNumbered() bool {
	switch t {
	case RegNone, RegLoop, RegPixelPosition, RegFace, RegPosition, RegFog, RegPointSize, RegDepth:
		return false
	}
	return true
}

func (r Register) String() string {
	if r.Type.IsNumbered() {
		return registerNames[r.Type] + strconv.Itoa(r.Index)
	}
	return registerNames[r.Type]
}

// String returns the letters of the mask, such as "xz".
func (m Mask) String() string {
	letters := ""
	for c := X; c <= W; c++ {
		if m.Has(c) {
			letters += c.String()
		}
	}
	return letters
}

// String returns four letters, such as "wzyx".
func (s Swizzle) String() string {
	return s[0].String() + s[1].String() + s[2].String() + s[3].String()
}

func (r Relative) String() string {
	if r.Type == RegAddress {
		return "a0." + r.Component.String()
	}
	return Register{Type: r.Type}.String()
}

func (r Relative) brackets() string {
	if r.Type == RegNone {
		return ""
	}
	return "[" + r.String() + "]"
}

// String leaves out the modifiers, which assembly puts on the instruction's name.
func (d Dest) String() string {
	text := d.Register.String() + d.Relative.brackets()
	if d.Mask != MaskAll {
		text += "." + d.Mask.String()
	}
	return text
}

func (d Dest) suffixes() string {
	text := ""
	if d.Shift != 0 {
		text += "_" + shiftNames[d.Shift+maxShift]
	}
	if d.Saturate {
		text += "_sat"
	}
	if d.PartialPrecision {
		text += "_pp"
	}
	if d.Centroid {
		text += "_centroid"
	}
	return text
}

func (s Source) String() string {
	text := s.Register.String()
	if s.Modifier == ModComplement {
		text = "1-" + text
	} else if s.Modifier != ModNone {
		text += "_" + modifierNames[s.Modifier]
	}
	if s.Negate && s.Type.IsLogical() {
		text = "!" + text
	} else if s.Negate {
		text = "-" + text
	}
	text += s.Relative.brackets()
	if s.Swizzle.replicates() {
		text += "." + s.Swizzle[0].String()
	} else if s.Swizzle != NoSwizzle {
		text += "." + s.Swizzle.String()
	}
	return text
}

// String returns the instruction as one line of assembly.
func (in Instruction) String() string { return Statement{Instruction: in}.String() }

// String returns the statement as one line of assembly.
func (s Statement) String() string {
	var operands []string
	if s.Op.HasDest() {
		operands = append(operands, s.Dest.String())
	}
	for _, source := range s.Src {
		operands = append(operands, source.String())
	}
	for _, bits := range s.Values[:s.Op.Values()] {
		operands = append(operands, formatValue(s.Op, bits))
	}
	line := strings.TrimSpace(s.mnemonic() + " " + strings.Join(operands, ", "))
	if s.Predicate.Type != RegNone {
		line = fmt.Sprintf("(%v) %s", s.Predicate, line)
	}
	if s.CoIssue {
		line = "+" + line
	}
	return line
}

func (s *Statement) mnemonic() string {
	name := s.Op.String()
	switch {
	case s.Op.compares():
		name += "_" + s.Compare.String()
	case s.Op == OpDcl && s.Dest.Type == RegSampler:
		name += "_" + s.Texture.String()
	case s.HasUsage:
		name += "_" + s.Usage.String()
		if s.UsageIndex > 0 {
			name += strconv.Itoa(s.UsageIndex)
		}
	}
	return name + s.Dest.suffixes()
}

// formatValue writes a value of def, defi or defb. What is not finite is spelled as Microsoft's tools spell it.
func formatValue(op Opcode, bits uint32) string {
	switch op {
	case OpDefI:
		return strconv.Itoa(int(int32(bits)))
	case OpDefB:
		return strconv.FormatBool(bits != 0)
	}
	sign := ""
	if int32(bits) < 0 {
		sign = "-"
	}
	float := float64(math.Float32frombits(bits))
	switch {
	case math.IsNaN(float):
		return sign + "1.#QNAN"
	case math.IsInf(float, 0):
		return sign + "1.#INF"
	}
	return strconv.FormatFloat(float, 'g', -1, 32)
}
