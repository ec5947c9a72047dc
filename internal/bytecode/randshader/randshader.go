// Package randshader writes random valid shaders, as assembly, on which two renderers should agree.
//
// The shaders are numerically tame. What they keep in registers stays within [-1, 1], no function is taken near a pole,
// and whatever jumps, such as a comparison or frc, does so at a random threshold that no exact value is likely to hit.
// A pixel that lies on such a threshold may still differ.
//
// They fit each other and fixed function:
//
//   - A vertex shader reads position 0, normal 0, colours 0 and 1, and coordinates 0 and 1, of any size. It transforms
//     the position by the matrix in c0 to c3, and writes two colours, four sets of coordinates, and perhaps fog.
//   - A pixel shader reads two colours and four sets of coordinates. Some of its reads are dependent ones, which
//     magnify small differences unless the filters are linear.
//   - The other constants must come from [NewConstants].
package randshader

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/cascade9/cascade9/internal/bytecode"
)

// Samplers is the number of samplers that a shader may read.
const Samplers = 4

// Options say what a shader may use.
type Options struct {
	// Textures has the type to declare for each sampler. TextureUnknown means 2D.
	Textures [Samplers]bytecode.TextureType

	Targets   int  // how many colours a pixel shader of version 2 or 3 writes; 0 means 1
	Depth     bool // a pixel shader may write its depth
	PointSize bool // a vertex shader writes a size of 1 to 7 pixels
	Offset    bool // a vertex shader adds position 2 to the position, which sets instances apart
}

// Constants are values for the device's registers, from register 0 on.
type Constants struct {
	Floats [20][4]float32 // for a vertex shader, replace the first four with the matrix
	Ints   [4][4]int32
	Bools  [4]bool
}

// NewConstants returns constants that suit any shader of this package.
func NewConstants(rng *rand.Rand) Constants {
	var c Constants
	for i := range c.Floats {
		for component := range 4 {
			c.Floats[i][component] = 2*rng.Float32() - 1
		}
	}
	for i := range c.Ints {
		c.Ints[i] = loopControl(rng)
		c.Bools[i] = rng.IntN(2) == 0
	}
	return c
}

// loopControl returns a count, a start and a step that keep aL within [-2, 5].
func loopControl(rng *rand.Rand) [4]int32 {
	return [4]int32{rng.Int32N(4), rng.Int32N(4), rng.Int32N(3) - 1, 0}
}

// New returns the text of a shader. The same state of rng gives the same text.
func New(rng *rand.Rand, version bytecode.Version, options Options) string {
	w := &writer{rng: rng, version: version, options: options}
	g := generator{writer: w}
	w.line("%v", version)
	switch {
	case version.Kind() == bytecode.Vertex:
		g.vertexShader()
	case version == bytecode.PS14:
		w.pixelShader14()
	case version.Major() == 1:
		w.pixelShader11()
	default:
		g.pixelShader()
	}
	return w.text.String()
}

// writer collects the lines of one shader.
type writer struct {
	rng     *rand.Rand
	version bytecode.Version
	options Options
	text    strings.Builder
	indent  int
	lines   int
}

func (w *writer) line(format string, args ...any) {
	w.text.WriteString(strings.Repeat("    ", w.indent))
	fmt.Fprintf(&w.text, format+"\n", args...)
	w.lines++
}

func (w *writer) oneIn(n int) bool { return w.rng.IntN(n) == 0 }

func (w *writer) oneOf(choices ...string) string { return choices[w.rng.IntN(len(choices))] }

// sometimes returns text once in n times, and otherwise nothing.
func (w *writer) sometimes(n int, text string) string {
	if w.oneIn(n) {
		return text
	}
	return ""
}

// opcode returns one of the version's opcodes that is wanted.
func (w *writer) opcode(wanted func(bytecode.Opcode) bool) bytecode.Opcode {
	ops := slices.DeleteFunc(w.version.Opcodes(), func(op bytecode.Opcode) bool { return !wanted(op) })
	return ops[w.rng.IntN(len(ops))]
}

// define gives a constant four random values in [-size, size].
func (w *writer) define(register string, size float32) {
	value := func() float32 { return size * (2*w.rng.Float32() - 1) }
	w.line("def %s, %v, %v, %v, %v", register, value(), value(), value(), value())
}
