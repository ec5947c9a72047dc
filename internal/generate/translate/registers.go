package translate

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/cascade9/cascade9/internal/bytecode"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/generate/blocks"
	"github.com/go-gl/mathgl/mgl32"
)

// The sizes of the files that aL can index.
const (
	inputRegisters  = driver.ShaderInputs
	outputRegisters = 12
)

// Depth is the register that a pixel shader leaves its depth in.
var Depth = bytecode.Register{Type: bytecode.RegDepth}

// Register returns the GLSL for a register.
func Register(p *bytecode.Program, r bytecode.Register) string {
	switch {
	case r.Type == bytecode.RegInput && p.RelativeInputs:
		return fmt.Sprintf("v[%d]", r.Index)
	case r.Type == bytecode.RegOutput && p.RelativeOutputs:
		return fmt.Sprintf("o[%d]", r.Index)
	}
	return r.String()
}

// Input is Register for where the rest of the program must put an input. Up to ps_1_3, t# holds
// colours, and the coordinates are kept apart.
func Input(p *bytecode.Program, r bytecode.Register) string {
	if r.Type == bytecode.RegTexture && p.Version <= bytecode.PS13 {
		return fmt.Sprint("texcoord", r.Index)
	}
	return Register(p, r)
}

// Unwritten returns the value of a vertex's output that nothing writes.
func Unwritten(usage bytecode.Usage, index int) string {
	if usage == bytecode.UsageColor && index == 0 {
		return "vec4(1.0)"
	}
	return "vec4(0.0, 0.0, 0.0, 1.0)"
}

// declareRegisters declares all that there are. The linker keeps those that are used.
func (t *translator) declareRegisters() {
	files := []struct {
		prefix string
		count  int
	}{
		{"r", t.Temporaries}, {"v", inputRegisters}, {"t", driver.Stages}, {"texcoord", driver.Stages},
		{"o", outputRegisters}, {"oD", 2}, {"oT", driver.Stages}, {"oC", driver.Targets},
	}
	for _, file := range files {
		for i := range file.count {
			t.line("vec4 %s%d;", file.prefix, i)
		}
	}
	for _, name := range []string{"a0", "oPos", "oFog", "oPts", "oDepth", "vPos", "vFace"} {
		t.line("vec4 %s;", name)
	}
	t.line("bvec4 p0;\nint aL;")
	if t.RelativeInputs {
		t.line("vec4 v[%d];", inputRegisters)
		t.line("vec4 inputAt(int n) { return uint(n) < %du ? v[clamp(n, 0, %d)] : vec4(0.0); }", inputRegisters, inputRegisters-1)
	}
	if t.RelativeOutputs {
		t.line("vec4 o[%d];", outputRegisters+1) // the last takes the writes that miss
		t.line("int outputAt(int n) { return uint(n) < %du ? n : %[1]d; }", outputRegisters)
	}
	t.line("")
}

// ClearInputs returns a statement that must come before the inputs are filled, or "".
func ClearInputs(p *bytecode.Program) string {
	if !p.RelativeInputs {
		return ""
	}
	return fmt.Sprintf("for (int n = 0; n < %d; n++) v[n] = vec4(0.0);", inputRegisters)
}

// startRegisters runs for each vertex, since one call of a program may process several.
func (t *translator) startRegisters() {
	var zeroed []string
	for i := range t.Temporaries {
		zeroed = append(zeroed, fmt.Sprint("r", i))
	}
	named := t.namedFiles()
	if named[bytecode.RegAddress] {
		zeroed = append(zeroed, "a0")
	}
	for _, output := range t.Outputs {
		if t.Version.Kind() == bytecode.Pixel && output.Register.Type != bytecode.RegTemp {
			zeroed = append(zeroed, Register(t.Program, output.Register))
		}
	}
	if len(zeroed) > 0 {
		t.line("%s = vec4(0.0);", strings.Join(zeroed, " = "))
	}
	if t.Version.Kind() == bytecode.Vertex {
		t.startVertexOutputs()
	}
	if named[bytecode.RegPredicate] {
		t.line("p0 = bvec4(false);")
	}
	if named[bytecode.RegLoop] {
		t.line("aL = 0;")
	}
	if t.Budgeted() {
		t.line("spent = 0;")
	}
}

func (t *translator) startVertexOutputs() {
	for _, output := range t.Outputs {
		mask := output.Mask
		if t.Version < bytecode.VS30 {
			mask = bytecode.MaskAll
		}
		t.line("%s = %s;", Masked(Register(t.Program, output.Register), mask), Masked(Unwritten(output.Usage, output.UsageIndex), mask))
	}
}

// namedFiles returns the types of the registers that any instruction names.
func (t *translator) namedFiles() map[bytecode.RegisterType]bool {
	named := map[bytecode.RegisterType]bool{}
	for i := range t.Instructions {
		in := &t.Instructions[i]
		named[in.Dest.Type], named[in.Dest.Relative.Type], named[in.Predicate.Type] = true, true, true
		for _, source := range in.Src {
			named[source.Type], named[source.Relative.Type] = true, true
		}
	}
	return named
}

// declareConstants makes the device's constants macros, so that each is fetched only where it is used.
func (t *translator) declareConstants() {
	for _, own := range t.Floats.Defined {
		v := blocks.AsRead(t.Version, mgl32.Vec4(own.Value))
		t.line("const vec4 c%d = vec4(%s, %s, %s, %s);", own.Index, literal(v[0]), literal(v[1]), literal(v[2]), literal(v[3]))
	}
	for _, own := range t.Ints.Defined {
		t.line("const ivec4 i%d = ivec4(%d, %d, %d, %d);", own.Index, own.Value[0], own.Value[1], own.Value[2], own.Value[3])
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
