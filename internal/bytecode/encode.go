package bytecode

import (
	"errors"
	"fmt"
)

// The functions of this file refuse only what tokens cannot say. The other rules are Decode's.

// Token returns the instruction's first token, given the number of tokens that follow it.
func (in *Instruction) Token(v Version, following int) uint32 {
	token := opcodes[in.Op].code | uint32(in.Compare)<<controlShift
	if v.Major() > 1 {
		token |= uint32(following) << lengthShift
	}
	if in.Predicate.Type != RegNone {
		token |= predicatedBit
	}
	if in.CoIssue {
		token |= coIssueBit
	}
	return token
}

// DeclarationToken returns the token between a dcl and its register.
func (s *Statement) DeclarationToken() uint32 {
	return operandBit | uint32(s.Usage) | uint32(s.UsageIndex)<<usageIndexShift | uint32(s.Texture)<<textureTypeShift
}

// Append appends the operand's tokens.
func (d Dest) Append(tokens []uint32, v Version) ([]uint32, error) {
	bits := uint32(d.Mask)<<maskShift | uint32(d.Shift&0xf)<<scaleShift
	if d.Saturate {
		bits |= saturateBit
	}
	if d.PartialPrecision {
		bits |= partialPrecisionBit
	}
	if d.Centroid {
		bits |= centroidBit
	}
	return appendOperand(tokens, v, d.Register, d.Relative, bits)
}

// Append appends the operand's tokens.
func (s Source) Append(tokens []uint32, v Version) ([]uint32, error) {
	modifier, ok := s.modifierCode()
	if !ok {
		s.Negate = false
		return nil, fmt.Errorf("%v cannot be negated", s)
	}
	return appendOperand(tokens, v, s.Register, s.Relative, s.Swizzle.bits()|modifier<<modifierShift)
}

func (s Source) modifierCode() (uint32, bool) {
	if s.Negate && s.Type.IsLogical() {
		return notModifier, s.Modifier == ModNone
	}
	for code, known := range modifierCodes {
		if known.modifier == s.Modifier && known.negate == s.Negate {
			return uint32(code), true
		}
	}
	return 0, false
}

func (s Swizzle) bits() uint32 {
	var bits uint32
	for i, c := range s {
		bits |= uint32(c) << (swizzleShift + 2*i)
	}
	return bits
}

func appendOperand(tokens []uint32, v Version, register Register, relative Relative, bits uint32) ([]uint32, error) {
	token, err := register.token(v)
	if err != nil {
		return nil, err
	}
	if relative.Type == RegNone {
		return append(tokens, token|bits), nil
	}
	tokens = append(tokens, token|bits|relativeBit)
	if v.Major() == 1 {
		if relative != (Relative{RegAddress, X}) {
			return nil, fmt.Errorf("%v cannot index by %v", v, relative)
		}
		return tokens, nil
	}
	swizzle := NoSwizzle
	if relative.Type == RegAddress {
		swizzle = Swizzle{relative.Component, relative.Component, relative.Component, relative.Component}
	}
	return appendOperand(tokens, v, Register{Type: relative.Type}, Relative{}, swizzle.bits())
}

func (r Register) token(v Version) (uint32, error) {
	for _, c := range registerCodes {
		offset := r.Index - c.first.Index
		if c.first.Type == r.Type && c.versions.has(v) && offset >= 0 && offset < c.count {
			return operandBit | c.code&7<<typeLowShift | c.code>>3<<typeHighShift | uint32(c.number+offset), nil
		}
	}
	return 0, errors.New(v.lacks(r))
}
