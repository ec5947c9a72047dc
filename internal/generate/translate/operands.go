package translate

import (
	"fmt"
	"math"
	"math/bits"

	"github.com/cascade9/cascade9/internal/bytecode"
)

// An expression for a mask has as many components as the mask, side by side.

func isScalar(mask bytecode.Mask) bool { return bits.OnesCount8(uint8(mask)) == 1 }

// TypeOf returns the GLSL type that holds the components of a mask.
func TypeOf(mask bytecode.Mask) string {
	return [...]string{1: "float", 2: "vec2", 3: "vec3", 4: "vec4"}[bits.OnesCount8(uint8(mask))]
}

// Masked selects components of a vector of four.
func Masked(vector string, mask bytecode.Mask) string {
	return swizzled(vector, bytecode.NoSwizzle, mask)
}

func swizzled(vector string, swizzle bytecode.Swizzle, mask bytecode.Mask) string {
	var letters []byte
	for c, from := range swizzle {
		if mask.Has(bytecode.Component(c)) {
			letters = append(letters, "xyzw"[from])
		}
	}
	if string(letters) == "xyzw" {
		return vector
	}
	return vector + "." + string(letters)
}

// spread gives one number to every component of a mask.
func spread(number string, mask bytecode.Mask) string {
	if isScalar(mask) {
		return number
	}
	return fmt.Sprintf("%s(%s)", TypeOf(mask), number)
}

func (t *translator) source(in *bytecode.Instruction, operand int, mask bytecode.Mask) string {
	return t.read(in.Src[operand], mask)
}

// scalar returns the one component that an instruction such as rcp reads.
func (t *translator) scalar(in *bytecode.Instruction, operand int) string {
	return t.source(in, operand, bytecode.MaskW)
}

// read leaves _dz and _dw to the two instructions that can have them.
func (t *translator) read(s bytecode.Source, mask bytecode.Mask) string {
	value := swizzled(t.register(s), s.Swizzle, mask)
	switch s.Modifier {
	case bytecode.ModBias:
		value = fmt.Sprintf("(%s - 0.5)", value)
	case bytecode.ModSigned:
		value = fmt.Sprintf("(2.0 * %s - 1.0)", value)
	case bytecode.ModComplement:
		value = fmt.Sprintf("(1.0 - %s)", value)
	case bytecode.ModDouble:
		value = fmt.Sprintf("(2.0 * %s)", value)
	case bytecode.ModAbs:
		value = fmt.Sprintf("abs(%s)", value)
	}
	if s.Negate {
		return "-" + value
	}
	return value
}

func (t *translator) register(s bytecode.Source) string {
	switch {
	case s.Relative.Type == bytecode.RegNone:
		return Register(t.Program, s.Register)
	case s.Type == bytecode.RegConst:
		return fmt.Sprintf("constantAt(%s)", indexOf(s.Relative, s.Index))
	}
	return fmt.Sprintf("inputAt(%s)", indexOf(s.Relative, s.Index))
}

func indexOf(r bytecode.Relative, base int) string {
	if r.Type == bytecode.RegLoop {
		return fmt.Sprint("aL + ", base)
	}
	return fmt.Sprintf("int(a0.%c) + %d", "xyzw"[r.Component], base)
}

// truth reads b# or components of p0.
func (t *translator) truth(s *bytecode.Source, mask bytecode.Mask) string {
	value := Register(t.Program, s.Register)
	if s.Type == bytecode.RegPredicate {
		value = swizzled(value, s.Swizzle, mask)
	}
	switch {
	case !s.Negate:
		return value
	case isScalar(mask):
		return "!" + value
	}
	return fmt.Sprintf("not(%s)", value)
}

// assign takes a value that has the components of the instruction's mask.
func (t *translator) assign(in *bytecode.Instruction, value string) {
	dest := &in.Dest
	if dest.Shift != 0 {
		value = fmt.Sprintf("%s * (%s)", literal(float32(math.Ldexp(1, dest.Shift))), value)
	}
	if dest.Saturate {
		value = fmt.Sprintf("saturate(%s)", value)
	}
	register := Register(t.Program, dest.Register)
	if dest.Relative.Type != bytecode.RegNone {
		register = fmt.Sprintf("o[outputAt(%s)]", indexOf(dest.Relative, dest.Index))
	}
	target := Masked(register, dest.Mask)
	if in.Predicate.Type == bytecode.RegPredicate {
		value = t.predicated(in, value, target)
	}
	if !shufflesItself(in) {
		t.line("%s = %s;", target, value)
		return
	}
	t.open("{")
	t.line("%s result = %s;", TypeOf(dest.Mask), value)
	written := 0
	for c := bytecode.X; c <= bytecode.W; c++ {
		if dest.Mask.Has(c) {
			t.line("%s.%v = result[%d];", register, c, written)
			written++
		}
	}
	t.close()
}

// shufflesItself reports whether an instruction writes part of a register, and takes one of those
// components from another of them. NVIDIA's compiler can get that wrong as one assignment.
func shufflesItself(in *bytecode.Instruction) bool {
	mask := in.Dest.Mask
	if mask == bytecode.MaskAll || in.Dest.Type != bytecode.RegTemp {
		return false
	}
	for _, source := range in.Src {
		for c, from := range source.Swizzle {
			to := bytecode.Component(c)
			if source.Register == in.Dest.Register && mask.Has(to) && mask.Has(from) && from != to {
				return true
			}
		}
	}
	return false
}

// predicated returns an instruction's value where its predicate holds, and elsewhere the old one.
func (t *translator) predicated(in *bytecode.Instruction, value, old string) string {
	mask := in.Dest.Mask
	holds := t.truth(&in.Predicate, mask)
	if in.Dest.Type != bytecode.RegPredicate {
		return choose(holds, value, old)
	}
	kind := TypeOf(mask) // mix takes no booleans
	chosen := choose(holds, kind+"("+value+")", kind+"("+old+")")
	return compare(bytecode.NotEqual, chosen, spread("0.0", mask), mask)
}
