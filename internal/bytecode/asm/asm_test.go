package asm

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/cascade9/cascade9/internal/bytecode"
	"github.com/cascade9/cascade9/internal/bytecode/randshader"
)

func assembled(t *testing.T, source string) []uint32 {
	t.Helper()
	tokens, err := Assemble(source)
	if err != nil {
		t.Errorf("%q: %v", source, err)
	}
	return tokens
}

// The tokens are worked out from the driver kit's "Direct3D Shader Codes". Each text is as Disassemble writes it.
func TestTokens(t *testing.T) {
	for source, want := range map[string][]uint32{
		"vs_1_1\ndcl_texcoord3 v2\nmov a0.x, v2.y\ndp4 oPos.w, -v2.yzxw, c7[a0.x]\nmov oFog, c2050.x\n": {
			0xfffe0101,
			0x0000001f, 0x80030005, 0x900f0002,
			0x00000001, 0xb0010000, 0x90550002,
			0x00000009, 0xc0080000, 0x91c90002, 0xa0e42007,
			0x00000001, 0xc00f0001, 0xb0000802,
		},
		"ps_1_4\ndef c1, 1, -2, 0.5, -0\ntexld r0, t1_dw.xyww\nphase\n" +
			"mul_d8_sat r0.xyz, 1-r0, -v0_bx2\n+mov_x4 r0.w, r0_x2\n": {
			0xffff0104,
			0x00000051, 0xa00f0001, 0x3f800000, 0xc0000000, 0x3f000000, 0x80000000,
			0x00000042, 0x800f0000, 0xbaf40001,
			0x0000fffd,
			0x00000005, 0x8d170000, 0x86e40000, 0x95e40000,
			0x40000001, 0x82080000, 0x87e40000,
		},
		"ps_2_0\ndcl_pp_centroid t1.xy\ndcl_volume s15\ntexldb_pp r0, t1, s15\nmov oC0, r0\nmov oDepth, r0.z\n": {
			0xffff0200,
			0x0200001f, 0x80000000, 0xb0630001,
			0x0200001f, 0xa0000000, 0xa00f080f,
			0x03020042, 0x802f0000, 0xb0e40001, 0xa0e4080f,
			0x02000001, 0x800f0800, 0x80e40000,
			0x02000001, 0x900f0800, 0x80aa0000,
		},
		"vs_3_0\ndefi i1, 2, -1, 1, 0\ndefb b2, true\ndcl_position o1\nloop aL, i1\n    mov o1[aL], c0\n" +
			"    break_ge c0.x, c0.w\n    callnz l3, !b2\nendloop\nret\nlabel l3\nret\n": {
			0xfffe0300,
			0x05000030, 0xf00f0001, 2, 0xffffffff, 1, 0,
			0x0200002f, 0xe00f0802, 1,
			0x0200001f, 0x80000000, 0xe00f0001,
			0x0200001b, 0xf0e40800, 0xf0e40001,
			0x03000001, 0xe00f2001, 0xf0e40800, 0xa0e40000,
			0x0203002d, 0xa0000000, 0xa0ff0000,
			0x0200001a, 0xa0e41003, 0xede40802,
			0x0000001d, 0x0000001c, 0x0100001e, 0xa0e41003, 0x0000001c,
		},
		"ps_3_0\ndef c0, 1.#INF, -1.#QNAN, 1e-45, 3.4028235e+38\ndcl vFace\nmov oC0, vFace\n": {
			0xffff0300,
			0x05000051, 0xa00f0000, 0x7f800000, 0xffc00000, 1, 0x7f7fffff,
			0x0200001f, 0x80000000, 0x900f1001,
			0x02000001, 0x800f0800, 0x90e41001,
		},
	} {
		want = append(want, bytecode.EndToken)
		if got := assembled(t, source); !slices.Equal(got, want) {
			t.Errorf("%q:\n got %08x\nwant %08x", source, got, want)
		}
		if got, err := Disassemble(want); got != source {
			t.Errorf("got %q, %v; want %q", got, err, source)
		}
	}
}

func TestSpellings(t *testing.T) {
	const vs30 = "vs_3_0 dcl_position o0 setp_lt p0, c0, c1 mov o0, c0 "
	for _, same := range [][]string{
		{
			"vs_1_1\nmov oPos, c0",
			"\ufeffVS.1.1\r\nMOV OPOS, C0\r\n",
			"; old Mac\rvs_1_1 // größer\rmov /* two\nlines */ oPos ,\u00a0c[0].xyzw;\x00",
			"#define OUT oPos\n#define FIRST 0\n#line 4 \"a.vsh\"\nvs_1_1\nmov OUT, c[FIRST]\n#undef OUT",
			"#define c0 c0 // itself\nvs_1_1 mov oPos.rgba, c0",
		},
		{"vs_2_x mov oPos, c0", "vs.2.x mov oPos, c0", "vs_2_a mov oPos, c0"},
		{
			vs30 + "mov r0, c12_abs[a0.y].xyyy",
			vs30 + "mov r0, c[a0.y + 12]_abs.xy",
			vs30 + "mov r0, c[12+A0.g].rg_abs",
			vs30 + "mov r0, c10_abs[ a0.y - 1 + 3 ].xy",
		},
		{vs30 + "rep i0 breakp !p0.x endrep", vs30 + "rep i0 break !p0.x endrep", vs30 + "rep i0 break_pred !p0.r endrep"},
		{vs30 + "dcl_color v0", vs30 + "DCL_COLOR0 V0"},
		{vs30 + "def c0, 0.5, 1e-7, -1.#QNAN, 2", vs30 + "def c0, .5f, 1.00000001e-007, -1.#IND00, +2."},
		{"ps_1_4 texld r0, t0_dw mov_x2_sat r0, 1-r0", "ps.1.4 texld r0, t0_da mov_sat_x2 r0, 1 - r0"},
	} {
		for _, source := range same[1:] {
			if !slices.Equal(assembled(t, source), assembled(t, same[0])) {
				t.Errorf("%q differs from %q", source, same[0])
			}
		}
	}
}

func TestErrorsNameTheirPlace(t *testing.T) {
	// The caret stands before the place, and is not assembled.
	for marked, message := range map[string]string{
		"^":                                 "expected a version",
		"\n  ^float4 main()":                "expected a version",
		"^vs_4_0":                           "expected a version",
		"^\xff\xfev\x00s\x00_\x00":          "UTF-16",
		"vs_1_1 ^/* open":                   "comment has no end",
		"vs_1_1\n/* é */ ^frob r0":          `no instruction "frob"`,
		"vs_1_1\n^42":                       "expected an instruction",
		"vs_1_1\n^texld r0, v0, s0":         "vs_1_1 has no texld",
		"vs_2_0\n^if_lt c0.x, c0.y":         "vs_2_0 has no if_lt",
		"vs_3_0\n^setp p0, c0, c1":          "needs a comparison",
		"ps_1_1\n^mov_x3 r0, c0":            `suffix "_x3"`,
		"ps_1_1\n^mov_x2_x2 r0, c0":         `suffix "_x2"`,
		"vs_1_1\n^dcl_texcoord16 v0":        `suffix "_texcoord16"`,
		"vs_1_1\n^dcl v0":                   "needs a usage",
		"ps_2_0\n^dcl_color v0":             "takes no usage",
		"ps_2_0\n^dcl_2d t0":                "declares a sampler",
		"vs_1_1\n^add r0, c0\nmov r1, c0":   "add takes 3 operands",
		"vs_1_1\nmov r0, c0^, c1":           "mov takes 2 operands",
		"vs_1_1\nmov r0, ^":                 "found the end of the text",
		"vs_1_1\nmov r0, ^q0":               "expected a register",
		"vs_1_1\nmov ^oD, c0":               "expected a register",
		"vs_1_1\nmov ^r0.yx, c0":            "in the order xyzw",
		"vs_1_1\nmov ^r0_abs, c0":           "source's modifier",
		"vs_1_1\nmov r0, c0.^xyzwx":         "one to four letters",
		"vs_1_1\nmov r0, ^c0_wide":          "with a modifier such as",
		"vs_1_1\nmov r0, ^!c0":              "only b# and p0",
		"ps_1_1\nmov r0, ^-1-v0":            "1-v0 cannot be negated",
		"vs_1_1\nmov r0, c[^a0.x - 1]":      "less than 0",
		"vs_1_1\nmov r0, c[^a0]":            "one component of a0",
		"vs_1_1\nmov r0, ^c[a0.y]":          "cannot index by a0.y",
		"vs_1_1\nmov r0, c[1 ^, c0":         `expected "]"`,
		"vs_1_1\ndef c0, 1, 2, ^1e39, 4":    "a float can hold",
		"vs_1_1\ndef c0, 1, 2, ^nan, 4":     "a float can hold",
		"vs_2_0\ndefi i0, ^1.5, 0, 0, 0":    "whole number",
		"vs_2_0\ndefb b0, ^yes":             "true or false",
		"vs_1_1\nadd r0, c0,\n\t^v16":       "no register v16",
		"vs_2_0\nmov oPos, c0\n  ^rep i0":   "rep has no endrep",
		"vs_1_1\nmov r0, c0\n^":             "must write its position",
		"^#include \"a.h\"":                 "assembled from a file",
		"#define F^(x) x":                   "arguments",
		"#define R r99\nvs_1_1\nmov ^R, c0": "no register r99",
	} {
		before, after, _ := strings.Cut(marked, "^")
		lines := strings.Split(before, "\n")
		line, column := len(lines), len([]rune(lines[len(lines)-1]))+1
		_, err := Assemble(before + after)
		got, ok := errors.AsType[*Error](err)
		if !ok || got.Line != line || got.Column != column || !strings.Contains(got.Message, message) {
			t.Errorf("%q: got %v, want line %d, column %d: %s", marked, err, line, column, message)
		}
	}
}

func TestTooMuchText(t *testing.T) {
	doubling, chain := "#define m0\n", "#define m0\n"
	for i := range 40 {
		doubling += fmt.Sprintf("#define m%d m%d m%[2]d\n", i+1, i)
		chain += fmt.Sprintf("#define m%d m%d\n", i+1, i)
	}
	for message, source := range map[string]string{
		"longer than":  strings.Repeat(" ", MaxSource+1),
		"words":        doubling + "m30",
		"macros nest ": chain + "m40",
	} {
		if _, err := Assemble(source); err == nil || !strings.Contains(err.Error(), message) {
			t.Errorf("got %v, want %q", err, message)
		}
	}
}

func FuzzAssemble(f *testing.F) {
	for version := bytecode.VS11; version <= bytecode.PS30; version++ {
		f.Add(randshader.New(rand.New(rand.NewPCG(1, 2)), version, randshader.Options{Depth: true}))
	}
	f.Add("#define A c[a0.x + 1]\nvs.1.1 /* */ mov oPos, -A.xy ; end")
	f.Add("#define N 2\n#if defined(N) && (N << 1) / 2 > 1\nvs_1_1\n#elif !M\nvs_2_0\n#else\n#error no\n#endif\nmov oPos, c0")
	f.Fuzz(func(t *testing.T, source string) {
		tokens, err := Assemble(source)
		if err != nil {
			if mistake, ok := errors.AsType[*Error](err); !ok || mistake.Line < 1 || mistake.Column < 1 {
				t.Fatalf("a bad error: %v", err)
			}
			return
		}
		listing, err := Disassemble(tokens)
		if again, againErr := Assemble(listing); !slices.Equal(again, tokens) {
			t.Fatalf("the listing gives other tokens (%v, %v):\n%s", err, againErr, listing)
		}
	})
}
