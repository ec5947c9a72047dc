package shadergen

import (
	"fmt"
	"strings"

	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/shaders"
)

// source is a shader being written: its own declarations, and the body of main.
type source struct {
	header, own, body strings.Builder
}

func (w *source) headerf(format string, args ...any)  { fmt.Fprintf(&w.header, format+"\n", args...) }
func (w *source) declaref(format string, args ...any) { fmt.Fprintf(&w.own, format+"\n\n", args...) }
func (w *source) linef(format string, args ...any)    { fmt.Fprintf(&w.body, "    "+format+"\n", args...) }

// link returns the whole shader, with what it uses of package shaders.
func (w *source) link(k *linkKey) string {
	inputs := shaders.Batched
	if k.Portable {
		inputs = shaders.Uniforms
	}
	main := "void main() {\n" + w.body.String() + "}"
	return "#version 330 core\n" + w.header.String() + "\n" + shaders.Link(inputs, w.own.String(), main)
}

// varying is a value that passes from the vertex shader to the fragment shader.
type varying struct {
	kind, name string
	flat       bool
}

func (k *linkKey) varyings() (all []varying) {
	add := func(used bool, v varying) {
		if used {
			all = append(all, v)
		}
	}
	add(k.Diffuse, varying{"vec4", "diffuse", k.Flat})
	add(k.Specular, varying{"vec4", "specular", k.Flat})
	add(k.Fog, varying{"float", "fog", false})
	add(k.Factor, varying{"vec4", "factor", true})
	add(k.Layers&0x0f != 0, varying{"vec4", "layers0", true})
	add(k.Layers&0xf0 != 0, varying{"vec4", "layers1", true})
	for stage := range driver.Stages {
		add(k.Coords.has(stage), varying{"vec4", fmt.Sprint("coords", stage), false})
	}
	return all
}

// block declares an interface between stages, or nothing if it has no members.
func block(direction, name, instance string, members []varying) string {
	if len(members) == 0 {
		return ""
	}
	text := fmt.Sprintf("%s %s {\n", direction, name)
	for _, v := range members {
		text += fmt.Sprintf("    %s%s %s;\n", pick(v.flat, "flat ", ""), v.kind, v.name)
	}
	return text + "} " + instance + ";\n"
}

func pick[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}
