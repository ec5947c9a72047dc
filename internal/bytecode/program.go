// Package bytecode decodes and checks Direct3D 9 shaders, vs_1_1 to vs_3_0 and ps_1_1 to ps_3_0.
//
// [Decode] is for those who run a shader. In the [Program] that it gives, every opcode, register and modifier exists in
// the shader's version, inputs and samplers are declared, blocks nest, and calls go forward to labels that exist.
// Three things depend on values and are left to the renderer:
//
//   - a relative index may point anywhere, and must be tested;
//   - a component may be read before it is written, so registers start as zero;
//   - loop counts are clamped to [MaxIterations], and nested loops multiply: see [Program.MaxSteps].
//
// [Parse] and the Append methods are for tools that need a shader as it is written.
package bytecode

import (
	"cmp"
	"fmt"
	"slices"
)

// Program is a checked shader. Nothing in it may be changed.
type Program struct {
	Version Version
	Tokens  []uint32 // a copy, from the version token to the end token

	// Instructions are the main program, up to the first ret or the end, and then the subroutines, each from its label
	// to its ret. There is no dcl, def, nop or phase among them.
	Instructions []Instruction

	// Inputs and Outputs are in the order of their registers. The versions that declare no usages get the implied ones,
	// for the registers that they use. The outputs of a pixel shader are its colours, by target, and its depth;
	// for ps_1_x those are r0 and, if it is written, oDepth, although no instruction names that.
	Inputs, Outputs []Semantic
	Samplers        []Sampler // those that are read, in order

	Floats Constants[[4]float32]
	Ints   Constants[[4]int32]
	Bools  Constants[bool]

	Temporaries     int  // one more than the highest r#
	RelativeInputs  bool // it reads v[aL], which may reach any input, or none
	RelativeOutputs bool // it writes o[aL]

	Targets      uint8 // bit n is set if a pixel shader writes render target n
	WritesDepth  bool
	Kills        bool
	UsesPosition bool // it reads vPos
	UsesFace     bool // it reads vFace

	// MaxSteps is the most instructions that one vertex or pixel can run, if every branch is taken and every loop
	// whose count the device supplies runs MaxIterations times.
	MaxSteps int64
}

// Semantic says what some components of an input or output register mean.
type Semantic struct {
	Usage      Usage
	UsageIndex int
	Register   Register
	Mask       Mask // as declared; for an output that is not declared, the components that are written
	Centroid   bool
}

// Usage has the values of D3DDECLUSAGE.
type Usage uint8

// The usages.
const (
	UsagePosition Usage = iota
	UsageBlendWeight
	UsageBlendIndices
	UsageNormal
	UsagePointSize
	UsageTexCoord
	UsageTangent
	UsageBinormal
	UsageTessFactor
	UsagePositionT
	UsageColor
	UsageFog
	UsageDepth
	UsageSample
)

// Sampler is a sampler that a shader reads.
type Sampler struct {
	Index int
	Type  TextureType
}

// TextureType has the values of D3DSAMPLER_TEXTURE_TYPE, shifted down.
type TextureType uint8

// The types. ps_1_x declares none.
const (
	TextureUnknown TextureType = 0
	Texture2D      TextureType = 2
	TextureCube    TextureType = 3
	TextureVolume  TextureType = 4
)

// Constants says how a shader uses one file of constant registers.
type Constants[T any] struct {
	Read     []int           // the device's registers that it reads by number, in order; none of them is in Defined
	Relative bool            // it has a relative read, which may reach any register, Defined ones included
	Defined  []Definition[T] // in order
	Count    int             // one more than the highest register that it names
}

// Definition is the value that def, defi or defb gives a register.
type Definition[T any] struct {
	Index int
	Value T
}

// Lookup returns the shader's own value of a register, if it has one.
func (c *Constants[T]) Lookup(index int) (value T, defined bool) {
	at, defined := c.search(index)
	if defined {
		value = c.Defined[at].Value
	}
	return value, defined
}

func (c *Constants[T]) search(index int) (at int, found bool) {
	return slices.BinarySearchFunc(c.Defined, index, func(d Definition[T], index int) int {
		return cmp.Compare(d.Index, index)
	})
}

// define lets the later of two definitions win.
func (c *Constants[T]) define(index int, value T) {
	c.Count = max(c.Count, index+1)
	at, found := c.search(index)
	if found {
		c.Defined[at].Value = value
		return
	}
	c.Defined = slices.Insert(c.Defined, at, Definition[T]{index, value})
}

// read notes a read. All definitions must have been made.
func (c *Constants[T]) read(index int) {
	c.Count = max(c.Count, index+1)
	_, defined := c.search(index)
	at, known := slices.BinarySearch(c.Read, index)
	if !defined && !known {
		c.Read = slices.Insert(c.Read, at, index)
	}
}

// Error is the rule that bytecode breaks.
type Error struct {
	Token int // the index of the operand at fault, or else of its instruction
	Rule  string
}

func (e *Error) Error() string { return fmt.Sprintf("token %d: %s", e.Token, e.Rule) }

func errorAt(token int, format string, args ...any) error {
	return &Error{token, fmt.Sprintf(format, args...)}
}
