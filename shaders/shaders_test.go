package shaders_test

import (
	"fmt"
	"io/fs"
	"log"
	"strings"
	"testing"

	"github.com/cascade9/cascade9/shaders"
)

func ExampleFiles() {
	text, err := fs.ReadFile(shaders.Files(), "cascade.glsl")
	if err != nil {
		log.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		if strings.Contains(line, "addSmooth") {
			fmt.Print(line)
		}
	}
	// Output: vec4 addSmooth(vec4 a1, vec4 a2) { return a1 + a2 - a1 * a2; }
}

// GLSL requires that even of comments.
func TestFilesAreASCII(t *testing.T) {
	names, _ := fs.Glob(shaders.Files(), "*.glsl")
	for _, name := range names {
		text, err := fs.ReadFile(shaders.Files(), name)
		if err != nil || strings.ContainsFunc(string(text), func(r rune) bool { return r > '~' }) {
			t.Errorf("%s is not ASCII (%v)", name, err)
		}
	}
	if len(names) == 0 {
		t.Error("there are no files")
	}
}
