package randshader

import (
	"fmt"
	"strings"

	"github.com/cascade9/cascade9/internal/bytecode"
)

// A ps_1_x shader defines c7 as random thresholds, and in ps_1_4 c6 as a divisor in each channel.
const (
	arithmeticSlots = 8
	stages          = 4
)

func (w *writer) pixelShader11() {
	w.define("c7", 0.4)
	w.line("%s t0", w.oneOf("tex", "tex", "tex", "texcoord"))
	colors := []string{"t0"}
	slots := arithmeticSlots
	for stage := 1; stage < stages; stage++ {
		op := w.opcode(func(op bytecode.Opcode) bool {
			pad, pads := op.Pads()
			return op.IsTexture() && op != pad && stage+pads < stages && (op != bytecode.OpTexM3x2Depth || w.options.Depth)
		})
		source := ""
		if op.Sources(w.version) > 0 {
			source = ", t0"
		}
		pad, pads := op.Pads()
		if pads > 0 || op == bytecode.OpTexDp3 || op == bytecode.OpTexDp3Tex {
			source += w.sometimes(2, "_bx2")
		}
		for range pads {
			w.line("%v t%d%s", pad, stage, source)
			stage++
		}
		switch op {
		case bytecode.OpTexM3x3Spec:
			source += ", c0"
		case bytecode.OpTexBemL:
			slots--
		}
		w.line("%v t%d%s", op, stage, source)
		if op != bytecode.OpTexKill && op != bytecode.OpTexM3x2Depth {
			colors = append(colors, fmt.Sprint("t", stage))
		}
	}

	// A dot product of coordinates has no bound, so each of these is saturated first.
	w.line("mov_sat r1, %s", colors[len(colors)-1])
	w.line("lrp r0, v0, r1, t0")
	inputs := []string{"t0", "v0", "v1"}
	if len(colors) > 2 {
		w.line("mad_sat %[1]s, %[1]s, v1, c1", colors[1])
		inputs = append(inputs, colors[1], colors[1])
		slots--
	}
	w.combine(inputs, slots-2)
}

func (w *writer) pixelShader14() {
	w.line("def c6, 0.8, 0.9, 0.7, 1")
	w.define("c7", 0.4)
	w.line("texld r0, t0")
	w.line("texld r1, t1%s", w.oneOf("", ".xyw", "_dw.xyw"))
	if w.oneIn(4) {
		w.line("texld r2, t2")
		w.combine([]string{"r2", "v0", "v1"}, arithmeticSlots)
		return
	}

	// The first phase makes coordinates in r3, and a depth in r5.
	w.line("texcrd %s", w.oneOf("r3.rgb, t2", "r3.rgb, t2.xyw", "r3.rg, t2_dw.xyw"))
	if w.oneIn(2) {
		w.line("bem r3.rg, r3, r1")
	} else {
		w.line("mad r3.rg, r1, c7, r3")
	}
	w.line("mov r3.b, c6")
	w.line("mad r4.rgb, r0, c6, c7")
	w.line("mov_d2 r5.r, r0")
	w.line("add r5.g, r1, c6")
	w.line("phase")
	w.line("texld r2, r3%s", w.sometimes(2, "_dz"))
	if w.oneIn(6) {
		w.line("texkill %s", w.oneOf("r4", "t3"))
	}
	if w.options.Depth && w.oneIn(2) {
		w.line("texdepth r5")
	}
	// Alpha does not outlive the phase.
	w.line("mov r0.a, r2.g")
	w.line("mov r1.a, v0")
	w.combine([]string{"r2", "r2", "v0", "v1"}, arithmeticSlots-2)
}

// combine fills some slots with arithmetic on r0, r1 and inputs, all within [-1, 1], and ends with the colour in r0.
func (w *writer) combine(inputs []string, slots int) {
	for slots--; slots > 0; {
		op := w.opcode(func(op bytecode.Opcode) bool {
			return op.IsArithmetic() && op != bytecode.OpBem && slotsFor(op) <= slots
		})
		slots -= slotsFor(op)
		dest := w.oneOf("r0", "r1")
		switch {
		case op == bytecode.OpCnd:
			test := "r0.a"
			if w.version == bytecode.PS14 {
				test = "r0"
			}
			w.line("add %s, %s, c7", test, w.oneOf(inputs...))
			w.line("cnd r0, %s, %s, r1", test, w.oneOf(inputs...))
		case op == bytecode.OpCmp:
			w.line("add r1, %s_bias, c7", w.oneOf(inputs...))
			w.line("cmp r0, r1, %s, c%d", w.oneOf(inputs...), w.rng.IntN(6))
		case op != bytecode.OpDp4 && w.oneIn(3):
			w.combination("", op, dest+".rgb", inputs)
			paired := []bytecode.Opcode{bytecode.OpAdd, bytecode.OpMul, bytecode.OpMov, bytecode.OpLrp}
			w.combination("+", paired[w.rng.IntN(len(paired))], w.oneOf("r0.a", "r1.a"), inputs)
		case op == bytecode.OpDp3 || op == bytecode.OpDp4:
			w.combination("", op, dest, inputs)
		case w.version == bytecode.PS14:
			w.combination("", op, dest+w.oneOf("", "", ".rgb", ".a", ".rb", ".ga"), inputs)
		default:
			w.combination("", op, dest+w.oneOf("", "", ".rgb", ".a"), inputs)
		}
	}
	w.line("add_d2 r0, r0, r1")
}

// slotsFor includes the instruction that prepares a test.
func slotsFor(op bytecode.Opcode) int {
	switch op {
	case bytecode.OpCmp:
		return 3
	case bytecode.OpCnd, bytecode.OpDp4:
		return 2
	}
	return 1
}

// combination writes one saturated instruction. Its first source is what dest held, so that earlier steps count.
func (w *writer) combination(prefix string, op bytecode.Opcode, dest string, inputs []string) {
	scales := []string{"", "", "", "_x2", "_x4", "_d2"}
	if w.version == bytecode.PS14 {
		scales = append(scales, "_x8", "_d4", "_d8")
	}
	register := dest[:len("r0")]
	if op == bytecode.OpDp4 {
		register = w.oneOf(inputs...) // it may not read its destination
	}
	operands := []string{w.modified(register), w.modified(w.oneOf(inputs...)), fmt.Sprint("c", w.rng.IntN(6))}
	operands = operands[:op.Sources(w.version)]
	w.rng.Shuffle(len(operands), func(i, j int) { operands[i], operands[j] = operands[j], operands[i] })
	w.line("%s%v%s_sat %s, %s", prefix, op, w.oneOf(scales...), dest, strings.Join(operands, ", "))
}

func (w *writer) modified(register string) string {
	forms := []string{"%s", "%s", "%s", "%s", "1-%s", "1-%s", "-%s", "%s_bias", "-%s_bias", "%s_bx2", "-%s_bx2"}
	swizzles := []string{"", "", "", ".a"}
	if w.version == bytecode.PS14 {
		forms = append(forms, "%s_x2", "-%s_x2")
		swizzles = append(swizzles, ".r", ".g", ".b")
	}
	return fmt.Sprintf(w.oneOf(forms...), register) + w.oneOf(swizzles...)
}
