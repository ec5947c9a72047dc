package bytecode_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/cascade9/cascade9/internal/bytecode/asm"
)

// These start shaders that are valid so far. The assembler leaves the rules to the decoder.
const (
	vs11 = "vs_1_1 mov oPos, c0 "
	vs20 = "vs_2_0 mov oPos, c0 "
	vs2x = "vs_2_x mov oPos, c0 "
	vs30 = "vs_3_0 dcl_position o0 mov o0, c0 "
	ps11 = "ps_1_1 tex t0 "
	ps14 = "ps_1_4 mov r0, c0 "
	ps20 = "ps_2_0 mov oC0, c0 "
	ps2x = "ps_2_x mov oC0, c0 "
	ps30 = "ps_3_0 mov oC0, c0 "
)

func TestBrokenRules(t *testing.T) {
	for source, rule := range map[string]string{
		vs11 + "mov r12, c0":                                    "no register r12: the last is r11",
		vs11 + "mov oT8, c0":                                    "no register oT8",
		vs20 + "mov r0, c8192":                                  "no register c8192",
		vs30 + "mov oPos, c0":                                   "vs_3_0 has no register oPos",
		vs30 + "dcl_2d s4":                                      "no register s4",
		ps11 + "mov r0, c8":                                     "no register c8",
		ps20 + "mov r0, c32":                                    "no register c32",
		ps30 + "mov r0, c224":                                   "no register c224",
		ps30 + "mov r0, t0":                                     "ps_3_0 has no register t0",
		ps20 + "m4x4 r0, c0, c29":                               "does not fit",
		vs11 + "mov c0, c1":                                     "c0 cannot be the destination",
		vs11 + "add a0.x, c0, c0":                               "a0 cannot be the destination",
		vs20 + "mov a0.x, c0":                                   "a0 cannot be the destination",
		vs2x + "mov p0, c0":                                     "p0 cannot be the destination",
		ps20 + "dcl t0 mov t0, c0":                              "t0 cannot be the destination",
		vs11 + "mov r0, oPos":                                   "oPos cannot be this operand",
		vs20 + "rep c0 endrep":                                  "c0 cannot be this operand",
		ps14 + "mov r0, t0":                                     "t0 cannot be this operand",
		vs11 + "mov_sat r0, c0":                                 "no _sat",
		vs30 + "mov_pp r0, c0":                                  "no _pp",
		ps20 + "mov_x2 r0, c0":                                  "only ps_1_x can scale",
		ps20 + "mov r0, c0_abs":                                 "lacks the modifier of c0_abs",
		ps20 + "mov r0, 1-c0":                                   "lacks the modifier of 1-c0",
		ps11 + "mov r0, t0_x2":                                  "lacks the modifier",
		ps14 + "mov r0, r0_dz":                                  "only texld and texcrd",
		vs20 + "m3x2 r0.zw, c0, c1":                             "no result for r0.zw",
		vs20 + "mov oFog.y, c0":                                 "no result for oFog.y",
		vs20 + "dcl_fog v0 mov r0, v[a0.x]":                     "cannot index v0",
		ps30 + "loop aL, i0 mov r0, c[aL]":                      "cannot index c0",
		vs30 + "mov o[a0.x], c0":                                "cannot index o0 by a0",
		vs30 + "def c[a0.x], 0, 0, 0, 0":                        "cannot be relative",
		vs30 + "setp_lt_sat p0, c0, c1":                         "setp cannot have _sat",
		ps30 + "dcl_color v0 loop aL, i0 texkill v[aL] endloop": "cannot be relative",
		vs11 + "mov r0, v0":                                     "v0 is read but not declared",
		ps20 + "texkill t0":                                     "t0 is read but not declared",
		ps20 + "texld r0, c0, s0":                               "s0 is read but not declared",
		ps30 + "mov r0, vFace":                                  "vFace is read but not declared",
		vs30 + "mov o1, c0":                                     "o1 is written but not declared",
		vs30 + "dcl_fog o0.w":                                   "o0 is declared twice",
		vs30 + "dcl_position o1":                                "position0 is declared for two",
		vs30 + "dcl_fog v0.x dcl_color v0.y":                    "v0 is declared twice",
		ps30 + "dcl_position v0":                                "cannot read position 0",
		vs11 + "mov r0, r1 mov r1, c0":                          "r1 is read before it is written",
		vs20 + "rep i0 mov r0, r1 endrep":                       "r1 is read before it is written",
		vs11 + "mov r0, c0 m3x2 r2, c0, r0":                     "r1 is read before it is written",
		vs2x + "(p0) mov r0, c0":                                "p0 is read before it is written",
		ps11 + "mov r0, t1":                                     "t1 is read before it is written",
		"vs_1_1 mov oD0, c0":                                    "must write its position",
		"vs_3_0 dcl_position o0":                                "must write its position",
		"ps_1_1 mov r1, c0":                                     "must write its colour",
		"ps_3_0 mov oC1, c0":                                    "must write its colour",
		ps11 + "+mov r0.a, c0":                                  "must follow an arithmetic",
		ps14 + "+mov r0.a, c0 +mov r1, c0":                      "must follow an arithmetic",
		ps20 + "+mov r0.a, c0":                                  "only arithmetic instructions of ps_1_x",
		ps14 + "phase phase":                                    "at most one phase",
		ps14 + "texdepth r0":                                    "takes only r5",
		ps11 + "texm3x2tex t1, t0":                              "must follow 1 of texm3x2pad",
		ps11 + "texm3x3pad t1, t0":                              "rest of its matrix",
		ps11 + "texm3x2pad t1, t0 tex t2":                       "rest of its matrix, not by tex",
		ps11 + "texm3x3pad t1, t0 texm3x3tex t2, t0":            "must follow 2 of texm3x3pad",
		ps11 + "texm3x2pad t1, t0 texm3x2tex t3, t0":            "consecutive registers",
		vs20 + "if b0":                                          "if has no endif",
		vs20 + "else":                                           "no block to end",
		vs20 + "if b0 else else endif":                          "at most one else",
		vs20 + "rep i0 if b0 endrep endif":                      "endrep comes before the endif",
		vs20 + "rep i0 endloop":                                 "endloop comes before the endrep",
		vs20 + "if b0 ret":                                      "ret comes before the endif",
		vs20 + "ret mov r0, c0":                                 "only a label can follow",
		vs20 + "label l0 ret":                                   "must follow a ret",
		vs20 + "ret label l0":                                   "must end with ret",
		vs20 + "ret label l0 ret label l0 ret":                  "two labels l0",
		vs20 + "call l1 ret label l0 ret":                       "no label l1",
		vs30 + "call l0 ret label l0 call l0 ret":               "must go forward",
		vs30 + "if b0 break endif":                              "outside a loop",
		vs30 + "rep i0 call l0 endrep ret label l0 break ret":   "outside a loop",
		vs30 + "rep i0 mov r0, c[aL] endrep":                    "aL is used outside",
		vs30 + "call l0 ret label l0 mov r0, c[aL] ret":         "aL is used outside",
		vs30 + "setp_lt p0, c0, c0 if p0 endif":                 "one component of p0",
		vs30 + "(p0) ret":                                       "cannot have a predicate",
	} {
		if _, err := asm.Assemble(source); err == nil || !strings.Contains(err.Error(), rule) {
			t.Errorf("%s: got %v, want %q", source, err, rule)
		}
	}
}

func TestLimits(t *testing.T) {
	repeated := func(start, open, close string) func(int) string {
		return func(n int) string { return start + strings.Repeat(open, n) + strings.Repeat(close, n) }
	}
	// Each of n routines does the same to the next, and the last does nothing.
	calls := func(start, format string) func(int) string {
		return func(n int) string {
			source := start
			for label := range n {
				source += fmt.Sprintf(format+" ret label l%[1]d ", label)
			}
			return source + "ret"
		}
	}
	for _, c := range []struct {
		source func(int) string
		most   int
		rule   string
	}{
		{repeated(vs11, "mov r0, c0 ", ""), 127, "128 instruction slots"},
		{repeated(vs20, "m4x4 r0, c0, c0 ", ""), 63, "256 instruction slots"},
		{repeated("vs_2_sw mov oPos, c0 ", "sincos r0.x, c0.x, c1, c2 ", ""), 4095, "32768 instruction slots"},
		{repeated(ps11, "mov r0.rgb, t0 +mov r0.a, t0 ", ""), 8, "8 slots for arithmetic"},
		{repeated(ps14+"texld r1, t0 phase ", "texld r1, t0 ", ""), 6, "6 slots for texture"},
		{repeated(ps20, "mov r0, c0 ", ""), 63, "64 slots for arithmetic"},
		{repeated(ps20+"dcl t0 ", "texkill t0 ", ""), 32, "32 slots for texture"},
		{repeated(ps2x, "mov r0, c0 ", ""), 511, "512 instruction slots"},
		{repeated(vs20, "rep i0 ", "endrep "), 1, "nests loops at most 1"},
		{repeated(ps30, "loop aL, i0 ", "endloop "), 4, "nests loops at most 4"},
		{repeated(ps30, "if b0 ", "endif "), 24, "at most 24"},
		{repeated(ps30, "if_lt c0.x, c0.y ", "endif "), 24, "at most 24"},
		{calls(vs20, "call l%d"), 1, "nests calls at most 1"},
		{calls(ps30, "call l%d"), 4, "nests calls at most 4"},
		{calls(ps30, "rep i0 rep i0 call l%d endrep endrep"), 2, "nests loops at most 4"},
		{calls(ps30, strings.Repeat("call l%[1]d ", 20)), 3, "with its calls expanded"},
	} {
		if _, err := asm.Assemble(c.source(c.most)); err != nil {
			t.Errorf("at the limit of %q: %v", c.rule, err)
		}
		if _, err := asm.Assemble(c.source(c.most + 1)); err == nil || !strings.Contains(err.Error(), c.rule) {
			t.Errorf("got %v, want %q", err, c.rule)
		}
	}
}

func TestWritesMayStandAfterTheirReads(t *testing.T) {
	for _, source := range []string{
		vs20 + "call l0 mov oD0, r3 ret label l0 mov r3, c0 ret",
		vs20 + "rep i0 if b0 mov oD0, r3 endif mov r3, c0 endrep",
	} {
		if _, err := asm.Assemble(source); err != nil {
			t.Errorf("%s: %v", source, err)
		}
	}
}
