package main

import (
	"fmt"
	"slices"
	"strings"
)

// Both ends of WebGL's command buffer. A command is its place among the Common functions, and
// then its arguments.

// webglByHand take other arguments in WebGL, or have another name. They are in interpreter.js.
var webglByHand = []string{
	"GetError", "GetIntegerv", "GetString", "GetStringi", "ColorMaski", "BufferData", "BufferSubData",
	"TexImage2D", "TexImage3D", "TexSubImage2D", "TexSubImage3D", "CompressedTexSubImage2D", "CompressedTexSubImage3D",
	"GetRenderbufferParameteriv", "DrawBuffers", "ReadPixels", "GetShaderInfoLog", "GetProgramiv", "GetProgramInfoLog",
	"UseProgram", "GetUniformLocation", "Uniform1i", "Uniform4fv",
}

func commonFunctions(all []function) []function {
	return slices.DeleteFunc(slices.Clone(all), func(f function) bool { return f.group != "Common" })
}

// isOutput reports whether the function fills a parameter.
func (f function) isOutput(p param) bool {
	return strings.HasPrefix(p.kind, "[]") && (strings.HasPrefix(f.name, "Get") || f.name == "ReadPixels")
}

func webglEncoderFile(functions []function) string {
	var out strings.Builder
	fmt.Fprintf(&out, "package webgl\n\nimport (\n%s)\n", imports)
	for number, f := range commonFunctions(functions) {
		fmt.Fprintf(&out, "\nfunc (c *Context) %s {\n%s\n}\n", f.signature(), webglEncoding(number, f))
	}
	return out.String()
}

func webglEncoding(number int, f function) string {
	if isName(f.result) {
		words := []string{fmt.Sprint(number), "name"}
		for _, p := range f.params {
			words = append(words, webglWord(p))
		}
		return fmt.Sprintf("name := c.newName()\nc.put(%s)\nreturn %s(name)", strings.Join(words, ", "), f.result)
	}
	words := []string{fmt.Sprint(number)}
	var lines, outputs []string
	putWords := func() {
		if len(words) > 0 {
			lines = append(lines, "c.put("+strings.Join(words, ", ")+")")
		}
		words = nil
	}
	for _, p := range f.params {
		switch {
		case f.isOutput(p):
			words = append(words, "uint32(len("+p.name+"))")
			outputs = append(outputs, "bytesOf("+p.name+")")
		case p.kind == "string":
			putWords()
			lines = append(lines, "c.putBytes([]byte("+p.name+"))")
		case strings.HasPrefix(p.kind, "[]"):
			putWords()
			lines = append(lines, "c.putBytes(bytesOf("+p.name+"))")
		default:
			words = append(words, webglWord(p))
		}
	}
	putWords()
	switch {
	case strings.HasPrefix(f.name, "Delete"):
		lines = append(lines, "c.freeName("+webglWord(f.params[0])+")")
	case len(outputs) > 0:
		lines = append(lines, "c.askInto("+strings.Join(outputs, ", ")+")")
	case f.result == "string":
		lines = append(lines, "return c.askText()")
	case f.result != "":
		lines = append(lines, "return "+f.result+"(c.askNumber())")
	}
	return strings.Join(lines, "\n")
}

func webglWord(p param) string {
	switch p.kind {
	case "uint32":
		return p.name
	case "bool":
		return "boolWord(" + p.name + ")"
	case "float32", "float64":
		return "floatWord(" + p.name + ")"
	}
	return "uint32(" + p.name + ")"
}

func webglDecoderFile(functions []function) string {
	var out strings.Builder
	out.WriteString("const commands = [\n")
	for _, f := range commonFunctions(functions) {
		fmt.Fprintf(&out, "\t() => %s,\n", webglDecoding(f))
	}
	out.WriteString("];\n")
	return out.String()
}

// webglDecoding relies on JavaScript's evaluating arguments in order.
func webglDecoding(f function) string {
	var args []string
	for _, p := range f.params {
		args = append(args, webglReader(f, p))
	}
	name := strings.ToLower(f.name[:1]) + f.name[1:]
	if kind, makes := strings.CutPrefix(f.name, "Gen"); makes {
		name = "create" + kind
	}
	call := name + "(" + strings.Join(args, ", ") + ")"
	switch {
	case slices.Contains(webglByHand, f.name):
		return "adapted." + call
	case isName(f.result):
		return "keep(uint(), gl." + call + ")"
	case strings.HasPrefix(f.name, "Delete"):
		return "gl." + name + "(take(uint()))"
	}
	return "gl." + call
}

var (
	webglArrays  = map[string]string{"[]byte": "Uint8Array", "[]int32": "Int32Array", "[]float32": "Float32Array", "[]gl.Enum": "Uint32Array"}
	webglScalars = map[string]string{
		"bool": "bool()", "int32": "int()", "float32": "float()", "float64": "float()", "string": "text()",
	}
)

func webglReader(f function, p param) string {
	switch {
	case f.isOutput(p):
		return "output(" + webglArrays[p.kind] + ")"
	case webglArrays[p.kind] != "":
		return "array(" + webglArrays[p.kind] + ")"
	case webglScalars[p.kind] != "":
		return webglScalars[p.kind]
	case isName(p.kind):
		return "object()"
	}
	return "uint()"
}
