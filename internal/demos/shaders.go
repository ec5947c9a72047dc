package demos

import (
	"embed"
	"strings"

	"github.com/cascade9/cascade9/internal/demos/internal/art"
)

//go:embed shaders
var shaderFiles embed.FS

// shaderText returns a file of the folder shaders.
func shaderText(l *art.Loader, name string) string {
	text, err := shaderFiles.ReadFile("shaders/" + name)
	l.Keep(err)
	return string(text)
}

// shaderWithin puts one file at the mark in another, since the assembler has no #include.
func shaderWithin(l *art.Loader, outer, name string) string {
	return strings.Replace(shaderText(l, outer), "// MAIN", shaderText(l, name), 1)
}
