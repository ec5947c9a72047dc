package blocks

import (
	"flag"
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"
	"unicode"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/bytecode"
	"github.com/cascade9/cascade9/internal/generate/key"
	"github.com/cascade9/cascade9/internal/pixel"
	"github.com/go-gl/mathgl/mgl32"
)

const generatedFile = "../../../shaders/generated.glsl"

var update = flag.Bool("update", false, "rewrite "+generatedFile)

// TestGeneratedGLSLIsCurrent also fails if a struct does not have the std140 layout.
func TestGeneratedGLSLIsCurrent(t *testing.T) {
	g := generator{T: t, declared: map[reflect.Type]bool{}}
	g.WriteString("// Code generated from the Go constants and structs by go generate ./internal/generate/blocks. DO NOT EDIT.\n\n")
	g.constants()
	for _, block := range types {
		g.structure("layout(std140) uniform", block)
	}
	g.accessors("record", reflect.TypeFor[Record]())
	g.accessors("entry", reflect.TypeFor[PaletteEntry]())
	g.accessors("stored", reflect.TypeFor[Material]())
	want := strings.TrimSpace(g.String()) + "\n"
	if *update {
		if err := os.WriteFile(generatedFile, []byte(want), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	got, err := os.ReadFile(generatedFile)
	if err != nil || strings.ReplaceAll(string(got), "\r", "") != want {
		t.Errorf("%s is out of date; run go generate (%v)", generatedFile, err)
	}
}

type generator struct {
	*testing.T
	strings.Builder
	declared map[reflect.Type]bool
}

func (g *generator) constant(name string, value int) {
	fmt.Fprintf(g, "const int %s = %d;\n", name, value)
}

func enum[T interface {
	~uint32
	fmt.Stringer
}](g *generator, first, last T) {
	for value := first; value <= last; value++ {
		g.constant(value.String(), int(value))
	}
	g.WriteString("\n")
}

func (g *generator) constants() {
	enum(g, d3d9.TOP_DISABLE, d3d9.TOP_LERP)
	enum(g, d3d9.TA_DIFFUSE, d3d9.TA_CONSTANT)
	enum(g, d3d9.FOG_NONE, d3d9.FOG_LINEAR)
	enum(g, d3d9.MCS_MATERIAL, d3d9.MCS_COLOR2)
	enum(g, d3d9.TADDRESS_WRAP, d3d9.TADDRESS_MIRRORONCE)
	for _, c := range []struct {
		name  string
		value int
	}{
		{"TA_SELECTMASK", int(d3d9.TA_SELECTMASK)},
		{"COMPLEMENTED", int(key.Complemented)}, {"REPLICATED", int(key.Replicated)}, {"PREMODULATED", int(key.Premodulated)},
		{"IN_ORDER", int(key.InOrder)}, {"COLOR_INDICES", int(key.ColorIndices)},
		{"VERTEX_COLOR", int(key.VertexColor)}, {"LIT_COLOR", int(key.LitColor)},
		{"PASS_THROUGH", int(key.PassThrough)}, {"FROM_NORMAL", int(key.FromNormal)},
		{"FROM_POSITION", int(key.FromPosition)}, {"FROM_REFLECTION", int(key.FromReflection)},
		{"NO_FOG", int(key.NoFog)}, {"FOG_FROM_SPECULAR", int(key.FogFromSpecular)}, {"FOG_FROM_RANGE", int(key.FogFromRange)},
		{"FOG_INTERPOLATED", int(key.FogInterpolated)}, {"FOG_FROM_DEPTH", int(key.FogFromDepth)},
		{"MAX_ITERATIONS", bytecode.MaxIterations}, {"MAX_EXECUTED", bytecode.MaxExecuted},
		{"PALETTE_ENTRY_TEXELS", int(reflect.TypeFor[PaletteEntry]().Size() / texelSize)},
		{"DATA_WIDTH", DataWidth},
	} {
		g.constant(c.name, c.value)
	}
	g.WriteString("\n")
}

const texelSize = 16

type glslType struct {
	name      string
	alignment uintptr
}

var glslTypes = map[reflect.Type]glslType{
	reflect.TypeFor[float32]():    {"float", 4},
	reflect.TypeFor[int32]():      {"int", 4},
	reflect.TypeFor[Bool]():       {"bool", 4},
	reflect.TypeFor[mgl32.Vec2](): {"vec2", 8},
	reflect.TypeFor[mgl32.Vec3](): {"vec3", 16},
	reflect.TypeFor[mgl32.Vec4](): {"vec4", 16},
	reflect.TypeFor[pixel.RGBA](): {"vec4", 16},
	reflect.TypeFor[mgl32.Mat4](): {"mat4", 16},
	reflect.TypeFor[[3]int32]():   {"ivec3", 16},
	reflect.TypeFor[Texel]():      {"ivec4", 16},
}

// typeOf declares a struct when it first meets it.
func (g *generator) typeOf(t reflect.Type) (kind glslType, length string) {
	kind, simple := glslTypes[t]
	switch {
	case simple:
		return kind, ""
	case t.Kind() == reflect.Array:
		if t.Elem().Size()%texelSize != 0 {
			g.Errorf("std140 pads the elements of %v", t)
		}
		kind, _ = g.typeOf(t.Elem())
		return kind, fmt.Sprintf("[%d]", t.Len())
	case !g.declared[t]:
		g.declared[t] = true
		g.structure("struct", t)
	}
	return glslType{t.Name(), texelSize}, ""
}

func (g *generator) structure(keyword string, t reflect.Type) {
	text, end := fmt.Sprintf("%s %s {\n", keyword, t.Name()), uintptr(0)
	for field := range t.Fields() {
		if !field.IsExported() {
			continue
		}
		kind, length := g.typeOf(field.Type)
		if want := (end + kind.alignment - 1) / kind.alignment * kind.alignment; field.Offset != want {
			g.Errorf("%v.%s is at %d, and std140 has it at %d", t, field.Name, field.Offset, want)
		}
		end = field.Offset + field.Type.Size()
		text += fmt.Sprintf("    %s %c%s%s;", kind.name, unicode.ToLower(rune(field.Name[0])), field.Name[1:], length)
		if comment := field.Tag.Get("glsl"); comment != "" {
			text += " // " + comment
		}
		text += "\n"
	}
	if t.Size() != (end+texelSize-1)/texelSize*texelSize {
		g.Errorf("%v has %d bytes, which is not what std140 gives it", t, t.Size())
	}
	g.WriteString(text + "};\n\n")
}

// accessors writes a function for each field of a struct that lies in the texture of records.
func (g *generator) accessors(prefix string, t reflect.Type) {
	readers := map[reflect.Type][2]string{
		reflect.TypeFor[int32]():         {"int", "drawTexel(at + %d).%c"},
		reflect.TypeFor[[4]uint8]():      {"int", "drawTexel(at + %d).%c"},
		reflect.TypeFor[[16]uint8]():     {"ivec4", "drawTexel(at + %[1]d)"},
		reflect.TypeFor[float32]():       {"float", "drawVector(at + %d).%c"},
		reflect.TypeFor[mgl32.Vec3]():    {"vec3", "drawVector(at + %[1]d).xyz"},
		reflect.TypeFor[pixel.RGBA]():    {"vec4", "drawVector(at + %[1]d)"},
		reflect.TypeFor[mgl32.Mat4]():    {"mat4", "drawMatrix(at + %[1]d)"},
		reflect.TypeFor[[3]mgl32.Vec4](): {"mat3", "drawMatrix3(at + %[1]d)"},
	}
	for field := range t.Fields() {
		reader := readers[field.Type]
		value := fmt.Sprintf(reader[1], field.Offset/texelSize, "xyzw"[field.Offset%texelSize/4])
		fmt.Fprintf(g, "%s %s%s(int at) { return %s; }\n", reader[0], prefix, field.Name, value)
	}
	g.WriteString("\n")
}
