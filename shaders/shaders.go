// Package shaders holds the arithmetic of the fixed-function pipeline as GLSL 3.30. Package
// shadergen only wires these functions together.
//
// The files are runs of declarations with a blank line between each and the next, and [Link]
// copies into a shader just those that it needs.
package shaders

import (
	"embed"
	"io/fs"
	"regexp"
	"strings"
	"sync"
)

//go:embed *.glsl
var files embed.FS

// Files returns the GLSL source files.
func Files() fs.FS { return files }

// Inputs says where a shader finds its matrices, material and other per-draw values.
type Inputs int

// The kinds of Inputs.
const (
	// Batched reads them from a buffer texture, which lets many draws be one.
	Batched Inputs = iota
	// Uniforms reads them from uniforms with plain names, for use in another engine.
	Uniforms
)

var inputFiles = [...]string{Batched: "batched.glsl", Uniforms: "uniforms.glsl"}

// Link returns the declarations that a shader's main function needs, each after those that it
// uses, and then main itself. They come from own, which is written like the files, or else
// from the files.
func Link(inputs Inputs, own, main string) string {
	l := linker{own: parse(own), library: libraries()[inputs], done: map[*declaration]bool{}}
	l.write(&declaration{text: main, uses: usedBy(main)})
	return strings.TrimSpace(l.out.String()) + "\n"
}

type declaration struct {
	text string
	uses []string
}

// index finds the declarations of a name; an overloaded function has several.
type index map[string][]*declaration

var libraries = sync.OnceValue(func() (all [len(inputFiles)]index) {
	entries, _ := files.ReadDir(".") // embedded files cannot fail to read
	for inputs := range all {
		var source strings.Builder
		for _, e := range entries {
			if other := inputFiles[1-inputs]; e.Name() != other {
				text, _ := files.ReadFile(e.Name())
				source.Write(append(text, '\n'))
			}
		}
		all[inputs] = parse(source.String())
	}
	return all
})

var (
	comment    = regexp.MustCompile(`//.*`)
	identifier = regexp.MustCompile(`[.\w]+`)
	blankLine  = regexp.MustCompile(`\r?\n\r?\n`)

	// A function or a struct declares its own name, and anything else its variables.
	ownName  = regexp.MustCompile(`^\s*(?:struct (\w+)|\w+ (\w+)\()`)
	variable = regexp.MustCompile(`(\w+)(?:\[\w*\])?(?: =[^;()]*(?:\(.*\))?)?;`)
)

func parse(source string) index {
	names := index{}
	for _, text := range blankLine.Split(source, -1) {
		d := &declaration{text: strings.TrimSpace(text), uses: usedBy(text)}
		code := comment.ReplaceAllString(text, "")
		if m := ownName.FindStringSubmatch(code); m != nil {
			names[m[1]+m[2]] = append(names[m[1]+m[2]], d)
			continue
		}
		if open, end := strings.Index(code, "{"), strings.LastIndex(code, "} "); open >= 0 && end >= 0 {
			code = code[end:] // a block with a name of its own hides its members
		}
		for _, m := range variable.FindAllStringSubmatch(code, -1) {
			names[m[1]] = append(names[m[1]], d)
		}
	}
	return names
}

func usedBy(text string) (names []string) {
	for _, word := range identifier.FindAllString(comment.ReplaceAllString(text, ""), -1) {
		name, _, _ := strings.Cut(word, ".")
		names = append(names, name)
	}
	return names
}

type linker struct {
	own, library index
	done         map[*declaration]bool
	out          strings.Builder
}

func (l *linker) write(d *declaration) {
	l.done[d] = true
	for _, name := range d.uses {
		needed, ok := l.own[name]
		if !ok {
			needed = l.library[name]
		}
		for _, n := range needed {
			if !l.done[n] {
				l.write(n)
			}
		}
	}
	l.out.WriteString(d.text + "\n\n")
}
