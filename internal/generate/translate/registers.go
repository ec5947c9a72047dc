package translate

import (
	"fmt"
	"slices"

	"github.com/cascade9/cascade9/internal/bytecode"
	"github.com/cascade9/cascade9/internal/driver"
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
	for stage := range bytecode.PS13.Registers(bytecode.RegTexture) {
		t.line("float dot%d;", stage)
	}
	t.line("bvec4 p0;\nint aL;")
	if t.RelativeInputs {
		t.line("vec4 v[%d];", inputRegisters)
		last := inputRegisters - 1
		t.line("vec4 inputAt(int n) { return uint(n) <= %du ? v[clamp(n, 0, %[1]d)] : vec4(0.0); }", last)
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
	named := t.namedFiles()
	if named[bytecode.RegAddress] {
		t.line("a0 = vec4(0.0);")
	}
	for _, register := range t.zeroedRegisters() {
		t.line("%v = vec4(0.0);", register)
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

// zeroedRegisters returns the temporaries, a pixel shader's outputs, and each t# that an instruction may write in part.
func (t *translator) zeroedRegisters() (zeroed []bytecode.Register) {
	for i := range t.Temporaries {
		zeroed = append(zeroed, bytecode.Register{Type: bytecode.RegTemp, Index: i})
	}
	for _, output := range t.Outputs {
		if t.Version.Kind() == bytecode.Pixel && output.Register.Type != bytecode.RegTemp {
			zeroed = append(zeroed, output.Register)
		}
	}
	for _, in := range t.Instructions {
		partial := in.Dest.Type == bytecode.RegTexture && in.Dest.Mask != bytecode.MaskAll && in.Op != bytecode.OpTexKill
		if partial && !slices.Contains(zeroed, in.Dest.Register) {
			zeroed = append(zeroed, in.Dest.Register)
		}
	}
	return zeroed
}

func (t *translator) startVertexOutputs() {
	for _, output := range t.Outputs {
		mask := output.Mask
		if t.Version < bytecode.VS30 {
			mask = bytecode.MaskAll
		}
		register, value := Register(t.Program, output.Register), Unwritten(output.Usage, output.UsageIndex)
		t.line("%s = %s;", Masked(register, mask), Masked(value, mask))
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
