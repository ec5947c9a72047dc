package main

import (
	"fmt"
	"slices"
	"strings"
)

// goglByHand are in gogl.go.
var goglByHand = []string{"ShaderSource", "MapBufferRange", "DrawElementsInstanced", "DrawElementsInstancedBaseVertex"}

func goglFile(functions []function) string {
	var out strings.Builder
	fmt.Fprintf(&out, "//go:build cgo\n\npackage gogl\n\nimport (\n\"unsafe\"\n\n%sgogl \"github.com/go-gl/gl/v3.3-core/gl\"\n)\n", imports)
	for _, f := range functions {
		if !slices.Contains(goglByHand, f.name) {
			fmt.Fprintf(&out, "\nfunc (f *functions) %s {\n%s\n}\n", f.signature(), goglBody(f))
		}
	}
	return out.String()
}

func goglBody(f function) string {
	if plural, exists := f.plural(); exists {
		if f.result != "" {
			return fmt.Sprintf("gogl.%s(1, &f.name)\nreturn %s(f.name)", plural, f.result)
		}
		return fmt.Sprintf("f.name = uint32(%s)\ngogl.%s(1, &f.name)", f.params[0].name, plural)
	}
	name := f.name
	var args []string
	for _, p := range f.params {
		args = append(args, goglArgument(f, p))
		if p.kind == "glapi.Offset" {
			name += "WithOffset"
		}
	}
	call := fmt.Sprintf("gogl.%s(%s)", name, strings.Join(args, ", "))
	switch {
	case f.result == "":
		return call
	case f.result == "string":
		return "return text(" + call + ")"
	case f.result == "gl.Enum" || f.result == "glapi.Sync" || isName(f.result):
		return fmt.Sprintf("return %s(%s)", f.result, call)
	}
	return "return " + call
}

func goglArgument(f function, p param) string {
	first := "unsafe.SliceData(" + p.name + ")"
	switch {
	case p.kind == "gl.Enum" || isName(p.kind):
		return "uint32(" + p.name + ")"
	case p.kind == "glapi.Offset" || p.kind == "glapi.Sync":
		return "uintptr(" + p.name + ")"
	case p.kind == "string":
		return "gogl.Str(" + p.name + ` + "\x00")`
	case p.kind == "[]byte" && !strings.HasSuffix(f.name, "Log"):
		return "pointerTo(" + p.name + ")"
	case p.kind == "[]gl.Enum":
		return "(*uint32)(" + first + ")"
	case p.kind == "[]glapi.Offset":
		return "(*unsafe.Pointer)(unsafe.Pointer(" + first + "))"
	case strings.HasPrefix(p.kind, "[]"):
		return first
	}
	return p.name
}
