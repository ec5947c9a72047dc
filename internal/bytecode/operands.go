package bytecode

import "fmt"

const maxShift = 3

func (p *parser) dest(op Opcode) Dest {
	token, register := p.register()
	d := Dest{
		Register:         register,
		Mask:             Mask(nibble(token, maskShift)),
		Shift:            int(int8(nibble(token, scaleShift)<<4) >> 4),
		Saturate:         token&saturateBit != 0,
		PartialPrecision: token&partialPrecisionBit != 0,
		Centroid:         token&centroidBit != 0,
	}
	switch {
	case !p.version.allows(op, opcodes[op].dest, d.Type):
		p.fail("%v cannot be the destination of %v in %v", register, op, p.version)
	case d.Mask == 0:
		p.fail("the mask of %v is empty", register)
	case d.Shift != 0 && !ps1.has(p.version):
		p.fail("only ps_1_x can scale a result")
	case d.Shift < -maxShift || d.Shift > maxShift:
		p.fail("a result can be scaled by no more than 8 and no less than 1/8")
	case d.Saturate && p.version == VS11: // compilers write it in vs_2, though the documents list it from vs_3_0
		p.fail("%v has no _sat", p.version)
	case d.Saturate && d.Type == RegPredicate:
		p.fail("%v cannot have _sat", op)
	case (d.PartialPrecision || d.Centroid) && !ps2Up.has(p.version):
		p.fail("%v has no _pp or _centroid", p.version)
	case token&relativeBit != 0 && (op >= firstInert || op == OpTexKill):
		p.fail("the register of %v cannot be relative", op)
	}
	d.Relative = p.relative(token, register)
	return d
}

func (p *parser) source(op Opcode, role operand) Source {
	token, register := p.register()
	s := Source{Register: register, Swizzle: swizzleOf(token)}
	if !p.version.allows(op, role, s.Type) {
		p.fail("%v cannot be this operand of %v in %v", register, op, p.version)
	}

	code := nibble(token, modifierShift)
	switch {
	case code == 0:
	case code == notModifier && s.Type.IsLogical():
		s.Negate = true
	case code >= notModifier || !s.Type.holdsFloats():
		p.fail("%v cannot have this modifier", register)
	default:
		s.Modifier = modifierCodes[code].modifier
		s.Negate = modifierCodes[code].negate
		if !modifierCodes[code].versions.has(p.version) {
			p.fail("%v lacks the modifier of %v", p.version, s)
		}
	}
	if (s.Modifier == ModDivideZ || s.Modifier == ModDivideW) && !op.IsTexture() {
		p.fail("only texld and texcrd can divide their source")
	}
	if s.Type == RegPredicate && op.IsFlow() && !s.Swizzle.replicates() {
		p.fail("%v tests one component of p0, such as p0.x", op)
	}
	s.Relative = p.relative(token, register)
	return s
}

func swizzleOf(token uint32) Swizzle {
	var s Swizzle
	for i := range s {
		s[i] = Component(token >> (swizzleShift + 2*i) & 3)
	}
	return s
}

// register takes an operand's token. The register exists in the version.
func (p *parser) register() (uint32, Register) {
	token := p.take()
	if token&operandBit == 0 {
		p.fail("0x%08x is not an operand", token)
	}
	code := token>>typeLowShift&7 | token>>typeHighShift&3<<3
	number := int(token & numberBits)
	for _, c := range registerCodes {
		offset := number - c.number
		if c.code != code || !c.versions.has(p.version) || offset < 0 || offset >= c.count {
			continue
		}
		register := Register{c.first.Type, c.first.Index + offset}
		if register.Index >= p.version.Registers(register.Type) {
			p.fail("%s", p.version.lacks(register))
		}
		return token, register
	}
	p.fail("there is no register %d of type %d", number, code)
	return token, Register{}
}

// relative reads the index that an operand's token may ask for. Version 1 spends no token on it.
func (p *parser) relative(token uint32, indexed Register) Relative {
	if token&relativeBit == 0 {
		return Relative{}
	}
	relative := Relative{Type: RegAddress}
	if p.version.Major() > 1 {
		indexToken, index := p.register()
		relative.Type = index.Type
		if index.Type == RegAddress {
			relative.Component = swizzleOf(indexToken)[0]
		}
	}
	if !p.version.indexes(indexed.Type, relative.Type) {
		p.fail("%v cannot index %v by %v", p.version, indexed, Register{Type: relative.Type})
	}
	return relative
}

// lacks explains that a register is not among the version's.
func (v Version) lacks(r Register) string {
	count := v.Registers(r.Type)
	if count == 0 {
		return fmt.Sprintf("%v has no register %v", v, r)
	}
	return fmt.Sprintf("%v has no register %v: the last is %v", v, r, Register{r.Type, count - 1})
}

func (v Version) indexes(indexed, by RegisterType) bool {
	if by != RegAddress && by != RegLoop {
		return false
	}
	switch indexed {
	case RegConst:
		return v.Kind() == Vertex
	case RegInput:
		return v.Major() == 3
	case RegOutput:
		return by == RegLoop
	}
	return false
}

// allows reports whether a register, which the version has, can take a role in an instruction.
func (v Version) allows(op Opcode, role operand, t RegisterType) bool {
	switch role {
	case result:
		if t == RegAddress {
			return op == OpMov && v == VS11
		}
		return t == RegTemp || t.isOutput() || t == RegTexture && ps11To13.has(v)
	case value, ignored:
		return t.holdsFloats() && !(t == RegTexture && v == PS14)
	case killed:
		if ps11To13.has(v) {
			return t == RegTexture
		}
		return t == RegTemp || t == RegTexture || t == RegInput && v == PS30
	case declared:
		return t == RegSampler || t == RegOutput || t.isInput()
	case coordinates:
		return t == RegTemp || t == RegTexture
	case condition:
		return t.IsLogical()
	}
	return t == onlyType[role]
}

// onlyType has the roles that a single type of register can take.
var onlyType = [...]RegisterType{
	temporary:     RegTemp,
	stage:         RegTexture,
	address:       RegAddress,
	predicate:     RegPredicate,
	floatConstant: RegConst,
	intConstant:   RegInt,
	boolConstant:  RegBool,
	sampler:       RegSampler,
	label:         RegLabel,
	counter:       RegLoop,
}

func (t RegisterType) isInput() bool {
	return t == RegInput || t == RegTexture || t == RegPixelPosition || t == RegFace
}

func (t RegisterType) isOutput() bool { return t >= RegPosition }

func (t RegisterType) holdsFloats() bool { return t == RegTemp || t == RegConst || t.isInput() }

// components returns those that a register of the type has.
func (t RegisterType) components() Mask {
	if t == RegFog || t == RegPointSize || t == RegDepth {
		return MaskX
	}
	return MaskAll
}
