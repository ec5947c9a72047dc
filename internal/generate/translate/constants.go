package translate

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/cascade9/cascade9/internal/bytecode"
	"github.com/cascade9/cascade9/internal/generate/blocks"
	"github.com/go-gl/mathgl/mgl32"
)

// declareConstants makes the device's constants macros, so that each is fetched only where it is used.
func (t *translator) declareConstants() {
	for _, own := range t.Floats.Defined {
		v := blocks.AsRead(t.Version, mgl32.Vec4(own.Value))
		x, y, z, w := literal(v[0]), literal(v[1]), literal(v[2]), literal(v[3])
		t.line("const vec4 c%d = vec4(%s, %s, %s, %s);", own.Index, x, y, z, w)
	}
	for _, own := range t.Ints.Defined {
		v := own.Value
		t.line("const ivec4 i%d = ivec4(%d, %d, %d, %d);", own.Index, v[0], v[1], v[2], v[3])
	}
	for _, own := range t.Bools.Defined {
		t.line("const bool b%d = %t;", own.Index, own.Value)
	}
	if t.Portable {
		t.declareUniformConstants()
	} else {
		t.declarePackedConstants()
	}
}

func (t *translator) declarePackedConstants() {
	fetch, layout := "vertexConstant", blocks.LayoutOf(t.Program)
	if t.Version.Kind() == bytecode.Pixel {
		fetch = "pixelConstant"
	}
	for i, register := range t.Ints.Read {
		t.line("#define i%d %s(%d)", register, fetch, layout.Ints+i)
	}
	for i, register := range t.Bools.Read {
		t.line("#define b%d (%s(%d).x != 0)", register, fetch, layout.Bools+i)
	}
	for i, register := range t.Floats.Read {
		if t.Floats.Relative {
			i = register
		}
		t.line("#define c%d intBitsToFloat(%s(%d))", register, fetch, layout.Floats+i)
	}
	t.open("vec4 constantAt(int n) {")
	t.line("bool exists = uint(n) < uint(%s(%d).x);", fetch, layout.FloatCount)
	t.line("return exists ? intBitsToFloat(%s(%d + (exists ? n : 0))) : vec4(0.0);", fetch, layout.Floats)
	t.close()
}

func (t *translator) declareUniformConstants() {
	const hardwareFloats = 256
	side, floats := "Vertex", t.Floats.Count
	if t.Version.Kind() == bytecode.Pixel {
		side = "Pixel"
	}
	if t.Floats.Relative {
		floats = max(floats, hardwareFloats)
	}
	t.line("layout(std140) uniform %sFloats { vec4 u%[1]sFloats[%d]; };", side, floats)
	t.line("uniform ivec4 u%sInts[%d];", side, t.Ints.Count)
	t.line("uniform bool u%sBools[%d];", side, t.Bools.Count)
	for _, register := range t.Ints.Read {
		t.line("#define i%d u%sInts[%[1]d]", register, side)
	}
	for _, register := range t.Bools.Read {
		t.line("#define b%d u%sBools[%[1]d]", register, side)
	}
	for _, register := range t.Floats.Read {
		if side == "Pixel" && t.Version <= bytecode.PS14 {
			t.line("#define c%d clamp(uPixelFloats[%[1]d], -1.0, 1.0)", register)
		} else {
			t.line("#define c%d u%sFloats[%[1]d]", register, side)
		}
	}
	t.open("vec4 constantAt(int n) {")
	for _, own := range t.Floats.Defined {
		t.line("if (n == %d) return c%[1]d;", own.Index)
	}
	t.line("return uint(n) < %du ? u%sFloats[clamp(n, 0, %d)] : vec4(0.0);", floats, side, floats-1)
	t.close()
}

// literal writes what has no decimal form by its bits.
func literal(v float32) string {
	const leastNormal = 0x1p-126
	size := math.Abs(float64(v))
	if !(size < math.MaxFloat32) || size != 0 && size < leastNormal {
		return fmt.Sprintf("uintBitsToFloat(%#xu)", math.Float32bits(v))
	}
	text := strconv.FormatFloat(float64(v), 'g', -1, 32)
	if !strings.ContainsAny(text, ".e") {
		text += ".0"
	}
	return text
}
