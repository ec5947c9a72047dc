package d3dx

import (
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/cascade9/cascade9/internal/bytecode"
)

// ConstantTable is the list of constants that an HLSL compiler leaves in a shader. It sets them by name.
//
// A name may go on into members and elements, as in "lights[2].color". A parameter of the shader's function may be
// named with or without the "$" that the compiler gives it. Compilers leave out the constants that a shader does not
// use, and such a name is an error like any other unknown one.
//
// Setting a constant allocates nothing. A table is for one goroutine at a time.
type ConstantTable struct {
	Creator string // the compiler
	Target  string // the profile, such as "vs_3_0"

	kind      bytecode.Kind
	constants []placedConstant
	staged    stagedRegisters
}

// ConstantDesc describes a constant, or a member or element of one.
type ConstantDesc struct {
	Name string

	// RegisterCount counts only the registers that the shader uses. It may be less than the type needs, or even 0.
	RegisterSet                  RegisterSet
	RegisterIndex, RegisterCount int

	Class         ParameterClass
	Type          ParameterType
	Rows, Columns int
	Elements      int      // 1 if it is no array
	Members       []string // of a struct

	// DefaultValue has the bits of the registers as the HLSL initialises them, or is nil. A boolean register is one
	// value, and the others are four.
	DefaultValue []uint32
}

// RegisterSet is D3DXREGISTER_SET: the registers that hold a constant.
type RegisterSet int

// The sets.
const (
	RegisterSetBool    RegisterSet = iota // b#
	RegisterSetInt4                       // i#
	RegisterSetFloat4                     // c#, which also holds most ints and bools
	RegisterSetSampler                    // s#
)

// ParameterClass is D3DXPARAMETER_CLASS: the shape of a constant.
type ParameterClass int

// The classes.
const (
	ClassScalar ParameterClass = iota
	ClassVector
	ClassMatrixRows    // row_major: a register to a row
	ClassMatrixColumns // HLSL's default: a register to a column
	ClassObject        // a sampler
	ClassStruct
)

// ParameterType is D3DXPARAMETER_TYPE: what a constant is made of.
type ParameterType int

// The types. A struct has ParameterVoid.
const (
	ParameterVoid ParameterType = iota
	ParameterBool
	ParameterInt
	ParameterFloat
	ParameterString
	ParameterTexture
	ParameterTexture1D
	ParameterTexture2D
	ParameterTexture3D
	ParameterTextureCube
	ParameterSampler
	ParameterSampler1D
	ParameterSampler2D
	ParameterSampler3D
	ParameterSamplerCube
)

// constantType is the type of a constant or a member, as it is laid out in one register set.
type constantType struct {
	name          string // of the constant or member
	class         ParameterClass
	base          ParameterType
	rows, columns int
	elements      int
	members       []constantType
	stride        int // the registers of one element
}

// placedConstant is a constant, or a part of one, and its registers.
type placedConstant struct {
	constantType
	set         RegisterSet
	first, used int
	defaults    []uint32 // for all the used registers, or nil
}

// valuesPerRegister returns how many numbers a register of the set holds.
func (s RegisterSet) valuesPerRegister() int {
	if s == RegisterSetBool {
		return 1
	}
	return 4
}

// Constants describes every constant. One that the shader needs in two sets of registers is listed twice.
func (t *ConstantTable) Constants() []ConstantDesc {
	descs := make([]ConstantDesc, len(t.constants))
	for i, c := range t.constants {
		descs[i] = c.describe(c.name)
	}
	return descs
}

// GetConstantDesc describes a constant, member or element. Of one that is listed twice it gives the first.
func (t *ConstantTable) GetConstantDesc(name string) (ConstantDesc, error) {
	for c := range t.named(name) {
		return c.describe(name), nil
	}
	return ConstantDesc{}, shaderError("GetConstantDesc", unknownConstant(name))
}

// GetSamplerIndex returns the number of a sampler's register. For a pixel shader that is the stage to give to
// SetTexture; for a vertex shader, add it to VERTEXTEXTURESAMPLER0.
func (t *ConstantTable) GetSamplerIndex(name string) (int, error) {
	for c := range t.named(name) {
		if c.set == RegisterSetSampler && c.used > 0 {
			return c.first, nil
		}
	}
	return 0, shaderError("GetSamplerIndex", fmt.Errorf("the shader uses no sampler %q", name))
}

func unknownConstant(name string) error { return fmt.Errorf("the shader uses no constant %q", name) }

// named yields what a name stands for in each register set.
func (t *ConstantTable) named(name string) iter.Seq[placedConstant] {
	return func(yield func(placedConstant) bool) {
		for i := range t.constants {
			path, found := strings.CutPrefix(strings.TrimPrefix(name, "$"), strings.TrimPrefix(t.constants[i].name, "$"))
			if !found {
				continue
			}
			if part, ok := t.constants[i].follow(path); ok && !yield(part) {
				return
			}
		}
	}
}

// follow returns the part that a path such as "[2].color" leads to.
func (c placedConstant) follow(path string) (placedConstant, bool) {
	switch {
	case path == "":
		return c, true
	case path[0] == '[':
		digits, rest, closed := strings.Cut(path[1:], "]")
		index, err := strconv.Atoi(digits)
		if !closed || err != nil || index < 0 || index >= c.elements {
			return c, false
		}
		return c.element(index).follow(rest)
	case path[0] == '.' && c.elements == 1:
		name := path[1:]
		if end := strings.IndexAny(name, ".["); end >= 0 {
			name = name[:end]
		}
		offset := 0
		for _, member := range c.members {
			if member.name == name {
				return c.part(member, offset).follow(path[1+len(name):])
			}
			offset += member.registers()
		}
	}
	return c, false
}

func (t *constantType) registers() int { return t.elements * t.stride }

func (c placedConstant) element(index int) placedConstant {
	single := c.constantType
	single.elements = 1
	return c.part(single, index*c.stride)
}

// part returns what starts some registers into c.
func (c placedConstant) part(t constantType, offset int) placedConstant {
	part := placedConstant{constantType: t, set: c.set, first: c.first + offset}
	part.used = max(0, min(t.registers(), c.used-offset))
	if c.defaults != nil && part.used > 0 {
		size := c.set.valuesPerRegister()
		part.defaults = c.defaults[size*offset:][:size*part.used]
	}
	return part
}

func (c placedConstant) describe(name string) ConstantDesc {
	desc := ConstantDesc{
		Name:          name,
		RegisterSet:   c.set,
		RegisterIndex: c.first,
		RegisterCount: c.used,
		Class:         c.class,
		Type:          c.base,
		Rows:          c.rows,
		Columns:       c.columns,
		Elements:      c.elements,
		DefaultValue:  slices.Clone(c.defaults),
	}
	for _, member := range c.members {
		desc.Members = append(desc.Members, member.name)
	}
	return desc
}

// comment lists the constants for the top of a disassembly.
func (t *ConstantTable) comment() string {
	var text strings.Builder
	for _, c := range t.constants {
		registers := bytecode.Register{Type: registersOfSet[c.set], Index: c.first}.String()
		if c.used > 1 {
			registers += "-" + strconv.Itoa(c.first+c.used-1)
		}
		// Quoting keeps a line end in a name from ending the comment.
		fmt.Fprintf(&text, "// %-9s %s\n", registers, strings.Trim(strconv.Quote(c.name), `"`))
	}
	return text.String()
}
