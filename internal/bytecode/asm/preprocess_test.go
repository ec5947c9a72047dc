package asm

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

// kept returns the words that the preprocessor leaves of a text, with blanks between them.
func kept(source string) (string, error) {
	p := newPreprocessor(nil)
	_, err := p.process("", source)
	var texts []string
	for _, w := range p.words {
		texts = append(texts, w.text)
	}
	return strings.Join(texts, " "), err
}

func TestBranches(t *testing.T) {
	// A bar stands for the end of a line.
	for source, want := range map[string]string{
		"#define A|#ifdef A|a|#else|b|#endif|c":                 "a c",
		"#define A|#undef A|#ifdef A|a|#else|b|#endif":          "b",
		"#ifndef A|#define A 1|#endif|#ifndef A|b|#endif|A":     "1",
		"#if 0|a|#elif 1|b|#elif 1|c|#else|d|#endif":            "b",
		"#if 1|a|#elif 1/0|b|#endif":                            "a",
		"#if 0|#if 1|a|#else|b|#endif|#else|c|#endif // done":   "c",
		"#if 0|#define A 1|#frob|#if (|#endif|it's #5|#endif|A": "A",
		"#if 0|/*|#endif|*/|a|#endif|b":                         "b",
		"  #  if 1 ; yes|a|#|#endif":                            "a",
		"#define A a \\\r|b /*|*/ c|A d":                        "a b c d",
	} {
		if got, err := kept(strings.ReplaceAll(source, "|", "\n")); got != want || err != nil {
			t.Errorf("%q: got %q, %v; want %q", source, got, err, want)
		}
	}
}

func TestConditions(t *testing.T) {
	for condition, want := range map[string]int{
		"2 + 3 * 4":                    14,
		"(2 + 3) * 4":                  20,
		"10 - 4 - 3":                   3,
		"-7 / 2 + 7 % 4":               0,
		"1 << 2 + 1 >> 1":              4,
		"0x10 | 010 ^ 12u & 6L":        28,
		"~0 + !0 + !5 + +1":            1,
		"1 < 2 == 2 >= 2":              1,
		"(2 <= 1) + (2 > 1) + (1!=1)":  1,
		"1 || 0 && 0":                  1,
		"SUM * 3":                      7,
		"UNKNOWN":                      0,
		"defined SUM + defined(EMPTY)": 2,
		"!defined ( UNKNOWN )":         1,
		"UNKNOWN && 1 / UNKNOWN":       0,
		"1 || (1 % 0)":                 1,
	} {
		source := fmt.Sprintf("#define SUM 1 + 2\n#define EMPTY\n#if (%s) == %d\nright\n#endif", condition, want)
		if got, err := kept(source); got != "right" {
			t.Errorf("%s is not %d (%v)", condition, want, err)
		}
	}
}

func TestBadDirectives(t *testing.T) {
	for source, want := range map[string]string{
		"\n#if 1\n#if 1\n#endif":           "line 2, column 1: the condition has no #endif",
		"#endif":                           "#endif has no #if",
		"#if 0\n#else\n#elif 1":            "line 3, column 1: #elif comes after #else",
		"#ifdef 3":                         "#ifdef needs a name",
		"#if":                              "expected a whole number",
		"#if 1.5":                          "column 5: expected a whole number",
		"#if 1 2":                          "column 7: expected an operator",
		"#if (1":                           `expected ")"`,
		"#if defined 3":                    "defined needs a name",
		"#if 1 / 0":                        "column 7: the condition divides by zero",
		"#if " + strings.Repeat("(", 1000): "nests more than",
		"#error Set BONES, please.\r\n":    "#error Set BONES, please.",
		"#frob":                            `no directive "frob"`,
		"#include a.h":                     "in quotes",
	} {
		if _, err := kept(source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", source, err, want)
		}
	}
}

func filesOf(texts map[string]string) fstest.MapFS {
	files := fstest.MapFS{}
	for name, text := range texts {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return files
}

func TestIncludes(t *testing.T) {
	files := filesOf(map[string]string{
		"shaders/a.vsh":            "vs_1_1\n#include \"..\\Common Files\\BODY.h\" // twice\n#include <../common files/body.h>\nmov oD0, TINT",
		"common files/body.h":      "\ufeff#pragma once\r\n#include \"registers.h\"\r\nmov oPos, PLACE",
		"common files/registers.h": "#define PLACE c[FIRST + 1]",
	})
	got, err := AssembleFile(files, "Shaders/A.vsh", map[string]string{"FIRST": "4", "TINT": "-c9.x"})
	if want := assembled(t, "vs_1_1 mov oPos, c5 mov oD0, -c9.x"); !slices.Equal(got, want) {
		t.Errorf("got %x, %v; want %x", got, err, want)
	}
}

func TestBadIncludes(t *testing.T) {
	files := filesOf(map[string]string{
		"missing":  "\n#include \"none.h\"",
		"outside":  `#include "../empty"`,
		"circle":   `#include "circle"`,
		"many":     strings.Repeat("#include \"empty\"\n", maxIncludes+1),
		"long":     strings.Repeat("#include \"half\"\n", 2),
		"unclosed": "#include \"opens\"\n#endif",
		"empty":    "",
		"half":     strings.Repeat(" ", MaxSource/2),
		"opens":    "#if 1",
	})
	for name, want := range map[string]string{
		"missing":  "missing: line 2, column 1: open none.h",
		"outside":  "leads outside",
		"circle":   "more than 32 deep",
		"many":     "more than 1024 includes",
		"long":     "longer than",
		"unclosed": "opens: line 1, column 1: the condition has no #endif",
	} {
		if _, err := AssembleFile(files, name, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
	_, err := AssembleFile(files, "empty", map[string]string{"A=1": ""})
	if err == nil || !strings.Contains(err.Error(), "cannot be the name of a macro") {
		t.Errorf("a bad name of a macro: got %v", err)
	}
}
