// Package shaders holds the arithmetic of the pipeline as GLSL. Package shadergen only wires
// these functions together, and copies into a program just those that it uses.
//
// Every program may use any file, except that it takes one of batched.glsl and uniforms.glsl, and
// one of desktop.glsl and es.glsl. All are valid both as GLSL 3.30 and as GLSL ES 3.00.
package shaders

import (
	"embed"
	"io/fs"
)

//go:embed *.glsl
var files embed.FS

// Files returns the GLSL source files.
func Files() fs.FS { return files }
