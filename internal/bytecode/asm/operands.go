package asm

import (
	"math"
	"strconv"
	"strings"

	"github.com/cascade9/cascade9/internal/bytecode"
)

// reference is a register with all that follows it. Its modifier may stand after any part: c0_abs[aL].x, c0[aL]_abs.x
// and c0[aL].x_abs are the same.
type reference struct {
	register   bytecode.Register
	relative   bytecode.Relative
	modifier   bytecode.Modifier
	components []bytecode.Component
}

func (a *assembler) dest(d *bytecode.Dest) {
	at := a.peek().at
	ref := a.reference()
	if ref.modifier != bytecode.ModNone {
		a.fail(at, "a destination cannot have a source's modifier")
	}
	d.Register = ref.register
	d.Relative = ref.relative
	for i, c := range ref.components {
		if i > 0 && c <= ref.components[i-1] {
			a.fail(at, "a mask names each component at most once, in the order xyzw")
		}
		d.Mask |= 1 << c
	}
	if d.Mask == 0 {
		d.Mask = bytecode.MaskAll
	}
}

func (a *assembler) source() bytecode.Source {
	at := a.peek().at
	not := a.accept("!")
	minus := a.accept("-")
	complement := a.accept("1")
	if complement {
		a.expect("-")
	}
	ref := a.reference()
	s := bytecode.Source{
		Register: ref.register,
		Relative: ref.relative,
		Swizzle:  bytecode.NoSwizzle,
		Modifier: ref.modifier,
		Negate:   not || minus,
	}
	switch {
	case not && !s.Type.IsLogical():
		a.fail(at, "only b# and p0 are negated with \"!\"")
	case minus && s.Type.IsLogical():
		a.fail(at, "%v is negated with \"!\"", s.Register)
	case complement && s.Modifier != bytecode.ModNone:
		a.fail(at, "a source has at most one modifier")
	case complement:
		s.Modifier = bytecode.ModComplement
	}
	if len(ref.components) > 0 {
		for i := range s.Swizzle {
			s.Swizzle[i] = ref.components[min(i, len(ref.components)-1)]
		}
	}
	return s
}

func (a *assembler) reference() reference {
	var ref reference
	w := a.take()
	prefix, digits := splitNumber(a.cutModifier(w, &ref))
	registerType, known := bytecode.RegisterTypeNamed(prefix)
	indexed := a.peek().text == "["
	index, err := strconv.ParseUint("0"+digits, 10, 16)
	hasNumber := digits != "" || indexed
	if !known || err != nil || hasNumber != registerType.IsNumbered() {
		a.fail(w.at, "expected a register, found %v", w)
	}
	ref.register = bytecode.Register{Type: registerType, Index: int(index)}

	if a.accept("[") {
		a.index(&ref)
		if strings.HasPrefix(a.peek().text, "_") {
			a.cutModifier(a.take(), &ref)
		}
	}
	if a.accept(".") {
		letters := a.take()
		letters.text = a.cutModifier(letters, &ref)
		ref.components = a.components(letters)
	}
	return ref
}

// cutModifier returns a word's text without a suffix such as _bx2, which it gives to ref.
func (a *assembler) cutModifier(w word, ref *reference) string {
	text, suffix, found := strings.Cut(w.text, "_")
	if !found {
		return text
	}
	// ps_1_4 also names the two divisors by their colours.
	switch strings.ToLower(suffix) {
	case "db":
		suffix = "dz"
	case "da":
		suffix = "dw"
	}
	modifier, known := bytecode.ModifierNamed(suffix)
	if !known {
		a.fail(w.at, "%v is not a register with a modifier such as _abs or _bx2", w)
	}
	if ref.modifier != bytecode.ModNone {
		a.fail(w.at, "a source has at most one modifier")
	}
	ref.modifier = modifier
	return text
}

func (a *assembler) components(w word) []bytecode.Component {
	const letters = "xyzwrgba"
	var components []bytecode.Component
	for _, letter := range strings.ToLower(w.text) {
		at := strings.IndexRune(letters, letter)
		if at < 0 || len(components) == 4 {
			components = nil
			break
		}
		components = append(components, bytecode.Component(at%4))
	}
	if components == nil {
		a.fail(w.at, "expected one to four letters of xyzw or rgba, found %v", w)
	}
	return components
}

// index reads a sum of numbers and at most one of a0 and aL, and the bracket after it.
func (a *assembler) index(ref *reference) {
	const largest = math.MaxUint16
	at := a.peek().at
	negative := a.accept("-")
	for a.err == nil {
		term := a.take()
		number, err := strconv.ParseUint(term.text, 10, 16)
		switch {
		case err == nil && negative:
			ref.register.Index -= int(number)
		case err == nil:
			ref.register.Index += int(number)
		case negative || ref.relative.Type != bytecode.RegNone:
			a.fail(term.at, "expected a register's number, found %v", term)
		default:
			ref.relative = a.relative(term)
		}
		negative = a.accept("-")
		if ref.register.Index < -largest || ref.register.Index > largest || !negative && !a.accept("+") {
			break
		}
	}
	if ref.register.Index < 0 {
		a.fail(at, "the numbers in an index cannot add up to less than 0")
	}
	a.expect("]")
}

func (a *assembler) relative(w word) bytecode.Relative {
	if strings.EqualFold(w.text, "aL") {
		return bytecode.Relative{Type: bytecode.RegLoop}
	}
	if !strings.EqualFold(w.text, "a0") {
		a.fail(w.at, "expected a register's number, a0 or aL, found %v", w)
	}
	var components []bytecode.Component
	if a.accept(".") {
		components = a.components(a.take())
	}
	if len(components) != 1 {
		a.fail(w.at, "an index is one component of a0, such as a0.x")
		return bytecode.Relative{}
	}
	return bytecode.Relative{Type: bytecode.RegAddress, Component: components[0]}
}

// value reads a value of def, defi or defb, and returns its bits.
func (a *assembler) value(op bytecode.Opcode) uint32 {
	sign := ""
	if a.accept("-") {
		sign = "-"
	} else {
		a.accept("+")
	}
	w := a.take()
	w.text = sign + w.text
	text := strings.ToLower(w.text)
	switch op {
	case bytecode.OpDefB:
		if text == "true" || text == "1" {
			return 1
		}
		if text != "false" && text != "0" {
			a.fail(w.at, "expected true or false, found %v", w)
		}
		return 0
	case bytecode.OpDefI:
		number, err := strconv.ParseInt(text, 10, 32)
		if err != nil {
			a.fail(w.at, "expected a whole number of 32 bits, found %v", w)
		}
		return uint32(number)
	}
	bits, ok := floatBits(text)
	if !ok {
		a.fail(w.at, "expected a number that a float can hold, found %v", w)
	}
	return bits
}

func floatBits(text string) (uint32, bool) {
	const signBit, infinity, notANumber = 1 << 31, 0x7f800000, 0x7fc00000
	var sign uint32
	text, negative := strings.CutPrefix(text, "-")
	if negative {
		sign = signBit
	}
	switch strings.TrimRight(text, "0") {
	case "1.#inf":
		return sign | infinity, true
	case "1.#qnan", "1.#ind":
		return sign | notANumber, true
	}
	float, err := strconv.ParseFloat(strings.TrimSuffix(text, "f"), 32)
	return sign | math.Float32bits(float32(float)), err == nil && startsNumber(text)
}
