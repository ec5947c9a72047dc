package agree

import (
	"fmt"
	"strings"
)

const (
	sharedOps = `SELECTARG1 SELECTARG2 MODULATE MODULATE2X MODULATE4X ADD ADDSIGNED ADDSIGNED2X SUBTRACT ADDSMOOTH
		BLENDDIFFUSEALPHA BLENDTEXTUREALPHA BLENDFACTORALPHA BLENDTEXTUREALPHAPM BLENDCURRENTALPHA PREMODULATE
		DOTPRODUCT3 MULTIPLYADD LERP`
	colorOnlyOps = `MODULATEALPHA_ADDCOLOR MODULATECOLOR_ADDALPHA MODULATEINVALPHA_ADDCOLOR MODULATEINVCOLOR_ADDALPHA
		BUMPENVMAP BUMPENVMAPLUMINANCE`
	// These neither saturate nor forget an argument, so a fault before them stays visible.
	gentleOps = "MODULATE2X ADDSIGNED BLENDFACTORALPHA LERP"
)

func (w *writer) cascade() {
	w.value(func() { w.render("TEXTUREFACTOR", w.color()) })
	stages := pick(w, 1, 1, 1, 2, 2, 2, 3, 3, 4, 5, 6, 7, 8)
	for n := range stages {
		w.cascadeStage(n)
	}
	if w.chance(0.05) {
		w.mode(func() { w.stage(w.IntN(stages), "COLOROP", "D3DTOP_DISABLE") })
	}
	w.wrapping()
}

func (w *writer) wrapping() {
	if w.chance(0.15) {
		for set := range max(1, len(w.vertices.sets)) {
			w.mode(func() { w.render(fmt.Sprint("WRAP", set), w.IntN(16)) })
		}
	}
}

func (w *writer) cascadeStage(n int) {
	textured := w.chance(0.8)
	ops := [2]string{sharedOps + " " + colorOnlyOps + " " + gentleOps, sharedOps + " DISABLE DISABLE " + gentleOps}
	if w.chance(0.1) {
		ops[1] += " " + colorOnlyOps
	}
	bump := false
	for i, half := range []string{"COLOR", "ALPHA"} {
		w.mode(func() {
			op := w.oneOf("D3DTOP_", ops[i])
			bump = bump || strings.Contains(op, "BUMP")
			w.stage(n, half+"OP", op)
		})
		sources := [3]string{"DIFFUSE TFACTOR SPECULAR TEMP CONSTANT CURRENT", "CURRENT", "DIFFUSE TFACTOR SPECULAR TEMP CONSTANT"}
		if textured || w.chance(0.15) || half == "ALPHA" {
			sources[0] += " TEXTURE"
			sources[2] += strings.Repeat(" TEXTURE", 12)
		}
		order := pick(w, [3]int{0, 1, 2}, [3]int{0, 2, 1}, [3]int{0, 1, 2}, [3]int{0, 2, 1}, [3]int{1, 0, 2}, [3]int{2, 0, 0})
		for arg, source := range order {
			w.mode(func() { w.stage(n, fmt.Sprint(half, "ARG", arg), w.argument(sources[source])) })
		}
	}
	if w.chance(0.2) {
		w.mode(func() { w.stage(n, "RESULTARG", w.oneOf("D3DTA_", "TEMP TEMP TEMP CURRENT")) })
	}
	w.value(func() { w.stage(n, "CONSTANT", w.color()) })
	if bump {
		w.bumpStates(n)
	}
	if textured {
		w.bindTexture(n, bump && w.chance(0.85))
		w.coordinates(n)
	}
}

func (w *writer) bumpStates(n int) {
	for _, entry := range []string{"00", "01", "10", "11"} {
		w.value(func() { w.stage(n, "BUMPENVMAT"+entry, w.around(0.3)) })
	}
	w.value(func() { w.stage(n, "BUMPENVLSCALE", w.between(0, 1.5)) })
	w.value(func() { w.stage(n, "BUMPENVLOFFSET", w.between(-0.2, 0.5)) })
}

func (w *writer) argument(sources string) string {
	arg := w.oneOf("D3DTA_", sources)
	if w.chance(0.2) {
		arg += " | D3DTA_COMPLEMENT"
	}
	if w.chance(0.15) {
		arg += " | D3DTA_ALPHAREPLICATE"
	}
	return arg
}

// coordinates chooses where a stage samples. It keeps the divisor of projected coordinates
// well away from zero, around which a picture is noise. It reports whether the fourth coordinate
// would do as a divisor too.
func (w *writer) coordinates(n int) (divisible bool) {
	sets := w.vertices.sets
	set, components := w.IntN(8), 0
	if len(sets) > 0 && w.chance(0.96) {
		set = w.IntN(len(sets))
	}
	if set < len(sets) {
		components = sets[set].components
	}
	index := fmt.Sprint(set)
	generator := w.oneOf("D3DTSS_TCI_", "CAMERASPACENORMAL CAMERASPACEPOSITION CAMERASPACEREFLECTIONVECTOR SPHEREMAP")
	generated := w.chance(0.25) || components == 0 && w.chance(0.7)
	if generated {
		index += " | " + generator
	}
	w.stage(n, "TEXCOORDINDEX", index)
	if generated = generated && !w.vertices.transformed; generated {
		components = 3
	}

	count := pick(w, 0, 0, 0, 0, 1, 2, 2, 3, 3, 4)
	usesMatrix := count >= 2 && !w.vertices.transformed
	safeSource := generated && strings.HasSuffix(generator, "POSITION") || !generated && (components == 0 || sets[set].positive)
	flags := pick(w, "D3DTTFF_DISABLE")
	if count > 0 {
		flags = fmt.Sprint("D3DTTFF_COUNT", count)
	}
	projected := w.chance(0.3) && (usesMatrix && (components < 4 || safeSource) || safeSource)
	if projected {
		flags += " | D3DTTFF_PROJECTED"
	}
	w.stage(n, "TEXTURETRANSFORMFLAGS", flags)
	divisible = components < 4 || safeSource
	if usesMatrix {
		divisible = count < 4 || projected
	}
	if count == 0 {
		return divisible
	}
	w.value(func() {
		m := w.floats(16, -0.8, 0.8)
		if projected {
			for row := range 4 {
				m[4*row+count-1] = w.around(0.06)
			}
			m[4*min(components, 3)+count-1] = pick(w, -1., 1, 1) * w.between(1.2, 2)
		}
		w.call("SetTransform", fmt.Sprint("D3DTS_TEXTURE", n), m)
	})
	return divisible
}
