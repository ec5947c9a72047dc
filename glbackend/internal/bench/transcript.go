//go:build cgo

package main

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"strings"

	"github.com/cascade9/cascade9/d3d9"
)

// A transcript passes calls on to a device, and writes each as a line of script. It keeps to the calls of
// Direct3D itself, so that a player on a real d3d9.dll can run the script too.
type transcript struct {
	dev   *d3d9.Device
	text  bytes.Buffer
	names map[resource]string
}

// A resource is a pointer to something that a device made.
type resource any

func newTranscript(dev *d3d9.Device) *transcript {
	t := &transcript{dev: dev, names: map[resource]string{nil: "NULL", dev.GetBackBuffer(): "BackBuffer"}}
	t.text.WriteString("// A benchmark of Cascade9. The checks at the end are from its reference renderer.\n")
	t.line("Target(%d, %d)", dev.Config().Width, dev.Config().Height)
	return t
}

func (t *transcript) line(format string, args ...any) { fmt.Fprintf(&t.text, format+";\n", args...) }

// define gives a resource a new name, and writes the call that makes it.
func (t *transcript) define(r resource, prefix, call string) {
	t.names[r] = fmt.Sprint(prefix, len(t.names))
	t.line("%s = %s", t.names[r], call)
}

func (t *transcript) defineTexture(texture *d3d9.Texture, size int) error {
	levels, err := readLevels(texture, size)
	if err != nil {
		return err
	}
	var lists []string
	for _, texels := range levels {
		lists = append(lists, words(texels))
	}
	call := fmt.Sprintf("Texture(%d, %d, D3DFMT_A8R8G8B8, %s)", size, size, strings.Join(lists, ",\n"))
	t.define(texture, "texture", call)
	return nil
}

func (t *transcript) defineFloatTarget(made target) {
	t.define(made.texture, "target", fmt.Sprintf(
		"CreateTexture(%d, %d, 1, D3DUSAGE_RENDERTARGET, D3D%v, D3DPOOL_DEFAULT)", made.width, made.height, floatFormat))
	// In a script, a texture also stands for its first level.
	t.names[made.surface] = t.names[made.texture]
}

func (t *transcript) defineBuffers(b buffers, vertices []byte, indices []uint16) {
	t.define(b.vertices, "vertices", fmt.Sprintf("VertexBuffer(%s)", words(vertices)))
	t.define(b.indices, "indices", fmt.Sprintf("IndexBuffer(D3DFMT_INDEX16, %s)", list(indices...)))
}

func (t *transcript) defineDeclaration(declaration *d3d9.VertexDeclaration, elements []d3d9.VertexElement) {
	var lists []string
	for _, e := range elements {
		lists = append(lists,
			fmt.Sprintf("{%d, %d, D3D%v, D3D%v, D3D%v, %d}", e.Stream, e.Offset, e.Type, e.Method, e.Usage, e.UsageIndex))
	}
	t.define(declaration, "declaration", fmt.Sprintf("VertexDeclaration(%s)", list(lists...)))
}

func (t *transcript) defineShader(shader resource, create, source string) {
	t.define(shader, "shader", fmt.Sprintf("%s(AssembleShader(R\"(\n%s\n)\"))", create, strings.TrimSpace(source)))
}

// list writes values in braces. A float32 is written with the fewest digits that read back as the same number.
func list[T any](values ...T) string {
	items := make([]string, len(values))
	for i, value := range values {
		items[i] = fmt.Sprint(value)
	}
	return "{" + strings.Join(items, ", ") + "}"
}

// words writes bytes as a list of DWORDs.
func words(data []byte) string {
	const wordBytes = 4
	items := make([]string, len(data)/wordBytes)
	for i := range items {
		items[i] = fmt.Sprintf("%#x", binary.LittleEndian.Uint32(data[i*wordBytes:]))
	}
	return list(items...)
}
