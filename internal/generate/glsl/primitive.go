package glsl

import (
	"fmt"

	"github.com/cascade9/cascade9/internal/bytecode"
	"github.com/cascade9/cascade9/internal/generate/key"
	"github.com/cascade9/cascade9/internal/generate/translate"
)

// Points, lines, wireframe and RS_WRAPn need whole primitives, and WebGL has no geometry shaders.
// So such a program pulls its vertices: the recorder puts their inputs in the texture of records,
// and each vertex that is drawn has only a [Pulled].

// Pulled is the one attribute of a program that pulls its vertices.
type Pulled struct {
	Corners [3]float32 // where the inputs of each of the primitive's vertices start
	Place   float32    // CornersPerPart times the part, plus the corner of that part
}

// CornersPerPart is how many a quadrilateral has. They are in the order of a strip.
const CornersPerPart = 4

// Parts returns how many pieces one primitive is drawn as, and how many corners each has.
func Parts(p *key.Primitive) (parts, corners int) {
	const triangle = 3
	switch {
	case p.Shape == key.Solid:
		return 1, triangle
	case p.Corners == triangle:
		return triangle, CornersPerPart
	}
	return 1, CornersPerPart
}

func (p *program) writePullingMain(t *text) {
	p.declareEmit(t)
	p.declarePrimitive(t)
	t.line("layout(location = %d) in vec4 inPulled;", FirstLocation)
	t.open("void main() {")
	t.line("Corner corners[%d];", p.Primitive.Corners)
	t.open("for (int n = 0; n < corners.length(); n++) {")
	offset := 0
	for in := range p.Vertex.Reads().All {
		t.line("%s = drawVector(int(inPulled[n]) + %d);", p.inputName(in), offset)
		offset++
	}
	t.line("corners[n] = processVertex();")
	t.close()
	t.line("emit(cornerOfPart(corners, int(inPulled.w) / %d, int(inPulled.w) %% %[1]d));", CornersPerPart)
	t.close()
}

var primitiveNames = [...]string{1: "points", 2: "lines", 3: "triangles"}

func (p *program) writeGeometryShader() string {
	if !p.Portable || !p.WholePrimitives() {
		return ""
	}
	parts, corners := Parts(&p.Primitive)
	t := text{header: fmt.Sprintf("layout(%s) in;\nlayout(triangle_strip, max_vertices = %d) out;\n",
		primitiveNames[p.Primitive.Corners], parts*corners)}
	p.declareCorner(&t)
	p.declareEmit(&t)
	p.declarePrimitive(&t)
	t.line("in Corner given[];")
	t.open("void main() {")
	t.line("Corner corners[%d];", p.Primitive.Corners)
	t.line("for (int n = 0; n < corners.length(); n++) corners[n] = given[n];")
	t.open("for (int part = 0; part < %d; part++) {", parts)
	t.open("for (int n = 0; n < %d; n++) {", corners)
	t.line("emit(cornerOfPart(corners, part, n));")
	t.line("EmitVertex();")
	t.close()
	t.line("EndPrimitive();")
	t.close()
	t.close()
	return p.finish(&t)
}

// declarePrimitive writes cornerOfPart, and what primitive.glsl builds on.
func (p *program) declarePrimitive(t *text) {
	p.declareAdjusted(t)
	p.declareLineHelpers(t)
	p.declareAsSprite(t)

	g := &p.Primitive
	corner := func(index string) string { return p.weighted("adjusted(corners[" + index + "], corners[0])") }
	face := "NO_FACE"
	if parts, _ := Parts(g); parts > 1 {
		face = "faceOf(corners[0].position, corners[1].position, corners[2].position)"
	}
	t.open("Corner cornerOfPart(Corner corners[%d], int part, int n) {", g.Corners)
	switch g.Shape {
	case key.Solid:
		t.line("return %s;", corner("n"))
	case key.Points:
		t.line("return pointCorner(%s, %s, n);", corner("part"), face)
	case key.Lines:
		t.line("Corner from = %s;", corner("part"))
		t.line("Corner to = %s;", corner("(part + 1) % corners.length()"))
		t.line("return lineCorner(from, to, %s, n);", face)
	}
	t.close()
}

// widened returns a member of a corner as a vector of four, each component in its place.
func widened(m *member, value string) string {
	if m.Mask == bytecode.MaskAll {
		return value
	}
	list, next := "", 0
	for c := range bytecode.Component(4) {
		switch {
		case !m.Mask.Has(c):
			list += ", 0.0"
		case m.kind() == "float":
			list += ", " + value
		default:
			list += fmt.Sprintf(", %s.%c", value, "xyzw"[next])
			next++
		}
	}
	return "vec4(" + list[len(", "):] + ")"
}

func (m *member) isCoords() bool { return m.signed && m.Usage == bytecode.UsageTexCoord }

func (p *program) declareAdjusted(t *text) {
	t.line("\n// Applies flat shading and RS_WRAPn.")
	t.open("Corner adjusted(Corner c, Corner first) {")
	for _, m := range p.members {
		if m.flat {
			t.line("c.%s = first.%[1]s;", m.name)
		}
		if m.isCoords() && p.Primitive.Wrap[m.Index] != 0 {
			chosen := flags("vec4", p.Primitive.Wrap[m.Index], 4)
			wrapped := fmt.Sprintf("wrapNear(%s, %s, %s)", widened(&m, "c."+m.name), widened(&m, "first."+m.name), chosen)
			t.line("c.%s = %s;", m.name, translate.Masked(wrapped, m.Mask))
		}
	}
	t.line("return c;")
	t.close()
}

func (p *program) declareLineHelpers(t *text) {
	t.line("const int USER_PLANES = %d;", p.Primitive.ClipPlanes)
	t.open("float userDistance(int plane, Corner c) {")
	for n := range p.planeVectors() {
		t.line("if (plane < %d) return c.planes%d[plane %% %d];", (n+1)*planesPerVector, n, planesPerVector)
	}
	t.line("return 0.0;")
	t.close()

	t.open("Corner between(Corner a, Corner b, float t) {")
	t.line("a.position += t * (b.position - a.position);")
	for _, m := range p.members {
		if m.interpolated {
			t.line("a.%s += t * (b.%[1]s - a.%[1]s);", m.name)
		}
	}
	t.line("return a;")
	t.close()

	if p.Vertex.Pretransformed {
		t.line("float eyeW(Corner c) { return c.position.w / c.rhw; }")
	} else {
		t.line("float eyeW(Corner c) { return c.position.w; }")
	}
}

func (p *program) declareAsSprite(t *text) {
	t.open("Corner asSprite(Corner c, vec2 within) {")
	for _, m := range p.members {
		if !p.Primitive.Sprites || !m.isCoords() {
			continue
		}
		t.line("c.%s = %s;", m.name, translate.Masked("vec4(within, 0.0, 0.0)", m.Mask))
		if m.weighted {
			t.line("c.%s *= c.rhw;", m.name)
		}
	}
	t.line("return c;")
	t.close()
}
