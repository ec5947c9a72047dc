// Package glsl writes the program of a key. It is a pure function of the key, and only wires things
// up: the arithmetic is in package shaders.
package glsl

import (
	"fmt"
	"io/fs"
	"strings"
	"sync"

	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/generate/key"
	"github.com/cascade9/cascade9/internal/generate/link"
	"github.com/cascade9/cascade9/shaders"
)

// Options is how programs are written for one driver.
type Options struct {
	// ES chooses GLSL ES 3.00 in place of GLSL 3.30.
	ES bool
	// MergesPixelConstants takes them from each draw's record where it can, so that draws that
	// differ in them can be one.
	MergesPixelConstants bool
	// Software says that the driver draws on the processor.
	Software bool
	// Portable suits another engine. It reads plain textures, and uniforms with plain names, and
	// has a geometry shader for what needs whole primitives.
	Portable bool
}

// PixelConstantsPerDraw reports whether a key's program takes them from each draw's record, and not
// from a uniform block.
func (o Options) PixelConstantsPerDraw(k *key.Key) bool {
	return k.Fragment.Shader != "" && newProgram(k, o).constantsRoute != inBlock
}

// Source is the shaders of a program. Only a portable one may have a geometry shader.
type Source struct{ Vertex, Geometry, Fragment string }

// program is what the writers of the shaders share.
type program struct {
	key.Key
	Options
	vertexShader, pixelShader *driver.Shader
	members                   []member
	perDraw                   []perDraw
	constantsRoute            route // of the pixel shader
}

func newProgram(k *key.Key, o Options) *program {
	p := &program{Key: *k, Options: o}
	p.vertexShader, p.pixelShader = k.Shaders()
	p.members = p.cornerMembers()
	if !p.Portable {
		p.choosePerDraw()
	}
	return p
}

// Of returns the program of a key.
func Of(k *key.Key, o Options) Source {
	p := newProgram(k, o)
	return Source{p.writeVertexShader(), p.writeGeometryShader(), p.writeFragmentShader()}
}

// text is a shader being written: declarations in any order, of which the linker keeps those that main needs.
type text struct {
	header string
	own    strings.Builder
	indent int
}

func (t *text) line(format string, args ...any) {
	t.own.WriteString(strings.Repeat("    ", t.indent))
	fmt.Fprintf(&t.own, format, args...)
	t.own.WriteByte('\n')
}

func (t *text) open(format string, args ...any) {
	t.line(format, args...)
	t.indent++
}

func (t *text) close() {
	t.indent--
	t.line("}")
}

// Preamble returns the lines that every shader of a dialect starts with.
func Preamble(es bool) string {
	if !es {
		return "#version 330 core\n"
	}
	preamble := "#version 300 es\n"
	for _, kind := range strings.Fields("float int sampler2D sampler2DArray sampler3D samplerCube sampler2DShadow isampler2D") {
		preamble += "precision highp " + kind + ";\n"
	}
	return preamble
}

// finish links main, and the other names that must be declared even if it does not use them.
func (p *program) finish(t *text, alsoNeeded ...string) string {
	own := link.Library{}
	own.Add(t.own.String())
	inputs, dialect := batchedFile, desktopFile
	if p.Portable {
		inputs = uniformsFile
	}
	if p.ES {
		dialect = esFile
	}
	files := libraries()
	return Preamble(p.ES) + t.header + link.Link(append(alsoNeeded, "main"), own, files[inputs], files[dialect], files[commonFiles])
}

// The files that a program chooses between. All others are one library.
const (
	batchedFile  = "batched.glsl"
	uniformsFile = "uniforms.glsl"
	desktopFile  = "desktop.glsl"
	esFile       = "es.glsl"
	commonFiles  = ""
)

var libraries = sync.OnceValue(func() map[string]link.Library {
	all := map[string]link.Library{batchedFile: {}, uniformsFile: {}, desktopFile: {}, esFile: {}, commonFiles: {}}
	names, _ := fs.Glob(shaders.Files(), "*.glsl") // embedded files cannot fail to be read
	for _, name := range names {
		library, chosen := all[name]
		if !chosen {
			library = all[commonFiles]
		}
		source, _ := fs.ReadFile(shaders.Files(), name)
		library.Add(string(source))
	}
	return all
})
