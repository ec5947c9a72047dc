package asm

import (
	"fmt"
	"strings"

	"github.com/cascade9/cascade9/internal/bytecode"
)

const indent = "    "

// Disassemble returns a shader as assembly, a statement to a line, with its blocks indented. It needs each statement to
// be well formed, but not the shader as a whole, so it also shows many shaders that [bytecode.Decode] refuses.
// A single instruction is written by [bytecode.Instruction.String].
func Disassemble(tokens []uint32) (string, error) {
	listing, err := bytecode.Parse(tokens)
	if err != nil {
		return "", err
	}
	// Valid shaders stay well below this. Without it, thousands of open blocks would give gigabytes of blanks.
	const maxIndents = 64

	var text strings.Builder
	fmt.Fprintln(&text, listing.Profile)
	depth := 0
	for _, s := range listing.Statements {
		switch s.Op {
		case bytecode.OpElse, bytecode.OpEndIf, bytecode.OpEndLoop, bytecode.OpEndRep:
			depth = max(depth-1, 0)
		}
		fmt.Fprintf(&text, "%s%v\n", strings.Repeat(indent, min(depth, maxIndents)), s)
		switch s.Op {
		case bytecode.OpIf, bytecode.OpIfC, bytecode.OpElse, bytecode.OpLoop, bytecode.OpRep:
			depth++
		}
	}
	return text.String(), nil
}
