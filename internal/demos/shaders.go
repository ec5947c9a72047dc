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

// shaderWithin puts a main program at the mark in the file that has what all of them share.
func shaderWithin(l *art.Loader, outer, name string) string {
	return strings.Replace(shaderText(l, outer), "// MAIN", shaderText(l, name), 1)
}
