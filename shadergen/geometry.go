package shadergen

import (
	"fmt"
	"strings"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
)

type geometryKey struct {
	Corners uint8               // of the primitives that come in
	Shape   shape               `json:",omitzero"` // what they are drawn as
	Sprites bool                `json:",omitzero"`
	Wrap    [driver.Stages]bits `json:",omitzero"` // by component
}

type shape uint8

const (
	solid shape = iota
	lines
	points
)

func (g *geometryKey) choose(s *driver.State, primitive d3d9.PrimitiveType) {
	switch primitive {
	case d3d9.PT_POINTLIST:
		g.Corners, g.Shape = 1, points
	case d3d9.PT_LINELIST, d3d9.PT_LINESTRIP:
		g.Corners, g.Shape = 2, lines
	default:
		g.Corners = 3
		g.Shape = [...]shape{d3d9.FILL_POINT: points, d3d9.FILL_WIREFRAME: lines, d3d9.FILL_SOLID: solid}[s.Render[d3d9.RS_FILLMODE]]
	}
	g.Sprites = g.Shape == points && s.Render[d3d9.RS_POINTSPRITEENABLE].Bool()
}

func (g *geometryKey) needed() bool { return g.Shape != solid || g.Wrap != [driver.Stages]bits{} }

// cornerMembers is what the vertex shader hands to a geometry shader.
func (k *Key) cornerMembers() []varying {
	members := k.link.varyings()
	if k.geometry.Shape == points {
		members = append(members, varying{kind: "float", name: "pointSize"})
	}
	for n := range k.link.ClipPlanes {
		members = append(members, varying{kind: "float", name: fmt.Sprint("plane", n)})
	}
	return members
}

func (k *Key) geometryShader() string {
	g := &k.geometry
	if !g.needed() {
		return ""
	}
	var w source
	w.headerf("layout(%s) in;", [...]string{1: "points", 2: "lines", 3: "triangles"}[g.Corners])
	w.headerf("layout(triangle_strip, max_vertices = %d) out;", pick(g.Shape == solid, 3, pick(g.Corners == 3, 12, 4)))
	w.headerf("invariant gl_Position;\n")
	w.header.WriteString(block("in", "Corners", "corners[]", k.cornerMembers()))
	w.header.WriteString(block("out", "Varyings", "v", k.link.varyings()))
	k.declareCorner(&w)

	switch {
	case g.Corners == 1:
		w.linef("drawPoint(cornerAt(0), NO_FACE);")
	case g.Corners == 2:
		w.linef("drawLine(cornerAt(0), cornerAt(1), NO_FACE);")
	case g.Shape == solid:
		w.linef("for (int i = 0; i < 3; i++) emit(cornerAt(i));")
	default:
		w.linef("Face face = faceOf(gl_in[0].gl_Position, gl_in[1].gl_Position, gl_in[2].gl_Position);")
		w.linef("for (int i = 0; i < 3 && face.winding != culledWinding; i++) {")
		w.linef("    %s", pick(g.Shape == lines, "drawLine(cornerAt(i), cornerAt((i + 1) % 3), face);", "drawPoint(cornerAt(i), face);"))
		w.linef("}")
	}
	return w.link(&k.link)
}

// declareCorner writes the type and functions that primitive.glsl builds on, which depend on
// the varyings.
func (k *Key) declareCorner(w *source) {
	var fields, read, mix, emit, sprite strings.Builder
	for _, v := range k.link.varyings() {
		value := fmt.Sprintf("corners[%s].%s", pick(v.flat, "0", "i"), v.name)
		var stage int
		if _, err := fmt.Sscanf(v.name, "coords%d", &stage); err == nil {
			if wrap := k.geometry.Wrap[stage]; wrap != 0 {
				value = fmt.Sprintf("wrapNear(%s, corners[0].%s, vec4(%d, %d, %d, %d))", value, v.name, wrap&1, wrap>>1&1, wrap>>2&1, wrap>>3&1)
			}
			if k.geometry.Sprites {
				fmt.Fprintf(&sprite, "    c.%s = vec4(at, 0.0, 0.0);\n", v.name)
			}
		}
		fmt.Fprintf(&fields, "    %s %s;\n", v.kind, v.name)
		fmt.Fprintf(&read, "    c.%s = %s;\n", v.name, value)
		fmt.Fprintf(&mix, "    a.%s += t * (b.%[1]s - a.%[1]s);\n", v.name)
		fmt.Fprintf(&emit, "    v.%s = c.%[1]s;\n", v.name)
	}
	for n := range k.link.ClipPlanes {
		fmt.Fprintf(&read, "    c.planes[%d] = corners[i].plane%[1]d;\n", n)
		if k.geometry.Shape == solid {
			fmt.Fprintf(&emit, "    gl_ClipDistance[%d] = c.planes[%[1]d];\n", n)
		}
	}
	if k.link.Fog && k.geometry.Shape == lines { // depth fog sees a wireframe's bias
		fmt.Fprintf(&emit, "    if (%s) v.fog = c.position.z;\n", pick(k.link.General, "fogSource == 5", fmt.Sprint(k.vertex.Fog == fogFromDepth)))
	}
	w.declaref("const int PLANES = %d;", k.link.ClipPlanes)
	w.declaref("struct Corner {\n    vec4 position;\n    float pointSize;\n    float planes[PLANES + 1];\n%s};", &fields)
	w.declaref("Corner cornerAt(int i) {\n    Corner c;\n    c.position = gl_in[i].gl_Position;\n    c.pointSize = %s;\n    c.planes[PLANES] = 0.0;\n%s    return c;\n}",
		pick(k.geometry.Shape == points, "corners[i].pointSize", "0.0"), &read)
	w.declaref("Corner between(Corner a, Corner b, float t) {\n    a.position += t * (b.position - a.position);\n%s    return a;\n}", &mix)
	w.declaref("Corner asSprite(Corner c, vec2 at) {\n%s    return c;\n}", &sprite)
	w.declaref("void emit(Corner c) {\n    gl_Position = toTarget(c.position);\n%s    EmitVertex();\n}", &emit)
}
