package main

import (
	"fmt"
	"slices"
	"strings"
)

const pureglPlatforms = "(amd64 || arm64) && ((linux && !android) || darwin || windows)"

// pureglByHand are in puregl.go. Each calls the C function that is named here.
var pureglByHand = map[string]string{
	"ShaderSource":      "ShaderSource",
	"MapBufferRange":    "MapBufferRange",
	"ViewportIndexedf":  "ViewportIndexedfv",
	"DepthRangeIndexed": "DepthRangeArrayv",
}

// laterThan33 are the functions of extensions that have no suffix to show it.
var laterThan33 = []string{
	"BufferStorage", "ClipControl", "ProgramParameteri", "ProgramBinary", "GetProgramBinary", "GetDebugMessageLog",
	"GetDoublei_v", "ViewportIndexedf", "ScissorIndexed", "DepthRangeIndexed",
}

// arm64Registers is how many integers and pointers a call passes in registers on arm64.
const arm64Registers = 8

func pureglFile(functions []function) string {
	var fields, lookups, methods strings.Builder
	for _, f := range functions {
		name := pureglSymbol(f)
		fmt.Fprintf(&fields, "%s uintptr\n", name)
		if f.isExtension() {
			fmt.Fprintf(&lookups, "%s: optional(%q),\n", name, name)
		} else {
			fmt.Fprintf(&lookups, "%s: required(%q),\n", name, name)
		}
		if pureglByHand[f.name] == "" {
			fmt.Fprintf(&methods, "\nfunc (f *functions) %s {\n%s\n}\n", f.signature(), pureglBody(f))
		}
	}
	return fmt.Sprintf(`//go:build %s

package puregl

import (
%s)

type addresses struct {
%s}

func findAddresses(required, optional func(name string) uintptr) addresses {
return addresses{
%s}
}
%s`, pureglPlatforms, imports, &fields, &lookups, &methods)
}

func (f function) isExtension() bool {
	return strings.HasSuffix(f.name, "ARB") || strings.HasSuffix(f.name, "EXT") || slices.Contains(laterThan33, f.name)
}

// pureglSymbol returns the C function that a method calls.
func pureglSymbol(f function) string {
	if plural, exists := f.plural(); exists {
		return "gl" + plural
	}
	if other := pureglByHand[f.name]; other != "" {
		return "gl" + other
	}
	return "gl" + f.name
}

func pureglBody(f function) string {
	address := "f." + pureglSymbol(f)
	if _, exists := f.plural(); exists {
		if f.result != "" {
			return fmt.Sprintf("return %s(f.genOne(%s))", f.result, address)
		}
		return fmt.Sprintf("f.deleteOne(%s, uint32(%s))", address, f.params[0].name)
	}
	args := []string{address}
	floats := 0
	for _, p := range f.params {
		args = append(args, pureglArgument(p))
		if strings.HasPrefix(p.kind, "float") {
			floats++
		}
	}
	if floats > 0 {
		if floats < len(f.params) || f.result != "" {
			panic(f.name + " mixes floats with integers, which SyscallN cannot pass; write it by hand")
		}
		return "f.callWithFloats(" + strings.Join(args, ", ") + ")"
	}
	call := pureglCall(f, args)
	if packed := packedArguments(f); len(packed) < len(f.params) {
		packedCall := pureglCall(f, append([]string{address}, packed...))
		return fmt.Sprintf("if packsStack {\n%s\n} else {\n%s\n}", packedCall, call)
	}
	return call
}

func pureglCall(f function, args []string) string {
	call := "f.call(" + strings.Join(args, ", ") + ")"
	switch f.result {
	case "":
		return call
	case "string":
		return "return goString(" + call + ")"
	case "bool":
		return "return uint8(" + call + ") != 0"
	}
	return fmt.Sprintf("return %s(%s)", f.result, call)
}

func pureglArgument(p param) string {
	switch {
	case p.kind == "bool" || p.kind == "float32" || p.kind == "float64":
		return p.kind + "Word(" + p.name + ")"
	case p.kind == "string":
		return "lend(f, cString(" + p.name + "))"
	case strings.HasPrefix(p.kind, "[]"):
		return "lend(f, " + p.name + ")"
	}
	return "uintptr(" + p.name + ")"
}

// packedArguments returns the words of a call on Apple's arm64, where two arguments of 32 bits
// share a word of the stack.
func packedArguments(f function) (words []string) {
	for i := 0; i < len(f.params); i++ {
		word := pureglArgument(f.params[i])
		if i >= arm64Registers && i+1 < len(f.params) && f.params[i].is32Bits() && f.params[i+1].is32Bits() {
			word = fmt.Sprintf("pair(uint32(%s), uint32(%s))", f.params[i].name, f.params[i+1].name)
			i++
		}
		words = append(words, word)
	}
	return words
}

func (p param) is32Bits() bool {
	return p.kind == "int32" || p.kind == "uint32" || p.kind == "gl.Enum" || isName(p.kind)
}
