package translate

import (
	"strings"
	"testing"

	"github.com/cascade9/cascade9/internal/bytecode/asm"
	"github.com/cascade9/cascade9/internal/driver"
)

// These tests read the GLSL, because they are about what it leaves undefined, and Mesa draws that as if it were not.

// translated returns the GLSL from runShader on.
func translated(t *testing.T, source string) string {
	t.Helper()
	tokens, err := asm.Assemble(source)
	if err != nil {
		t.Fatal(err)
	}
	shader, err := driver.NewShader(tokens)
	if err != nil {
		t.Fatal(err)
	}
	_, functions, _ := strings.Cut(Shader(shader, Options{}), "void runShader() {")
	return functions
}

const ps30 = "ps_3_0 dcl_texcoord v0 dcl_2d s0 mov r0, c0 setp_lt p0, v0, c0 mov oC0, r0 "

func TestGradientsAreTakenBeforePixelsPart(t *testing.T) {
	for flow, parts := range map[string]bool{
		"if_lt v0.x, c0.x X endif":                                true,
		"if p0.x else X endif":                                    true,
		"if p0.x if b0 endif X endif":                             true,
		"rep i0 X breakp p0.x endrep":                             true,
		"rep i0 X if p0.x break endif endrep":                     true,
		"callnz l0, p0.x ret label l0 X ret":                      true,
		"if p0.x call l0 endif call l0 ret label l0 X ret":        true,
		"callnz l0, p0.x ret label l0 call l1 ret label l1 X ret": true,
		"if b0 X endif":                                           false,
		"if p0.x endif if b0 X endif":                             false,
		"rep i0 X rep i1 breakp p0.x endrep endrep":               false,
		"callnz l0, b0 ret label l0 X ret":                        false,
	} {
		for instruction, function := range map[string]string{"texldb r0, v0, s0": SampleBiased, "dsx r0.x, v0": "dFdx"} {
			glsl := translated(t, ps30+strings.Replace(flow, "X", instruction, 1))
			start, rest, _ := strings.Cut(glsl, "r0 = c0;")
			if strings.Contains(start, function) != parts || strings.Contains(rest, function) == parts {
				t.Errorf("%s in %q should be computed at the start: %v\n%s", instruction, flow, parts, glsl)
			}
		}
	}
}

func TestPredicatesSkipNoGradients(t *testing.T) {
	if glsl := translated(t, ps30+"(p0) texld r0.x, v0, s0 (p0) dsy r0.y, v0"); strings.Contains(glsl, "?") {
		t.Errorf("?: computes only one of its sides:\n%s", glsl)
	}
}

func TestColorsInTextureRegistersStartAsZero(t *testing.T) {
	if glsl := translated(t, "ps_1_1 mov t2.rgb, c0 mov r0, t2"); !strings.Contains(glsl, "t2 = vec4(0.0);") {
		t.Errorf("the alpha of t2 is undefined:\n%s", glsl)
	}
}
