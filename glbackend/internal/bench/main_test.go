//go:build cgo

package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func runBench(t *testing.T, args ...string) string {
	t.Helper()
	var o options
	if _, err := newParser(&o).Parse(args); err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	if err := o.run(&out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func checkOutput(t *testing.T, out string, patterns ...string) {
	t.Helper()
	for _, pattern := range patterns {
		if !regexp.MustCompile(pattern).MatchString(out) {
			t.Errorf("%s is not in:\n%s", pattern, out)
		}
	}
}

func checkFiles(t *testing.T, dir string, names ...string) {
	t.Helper()
	for _, name := range names {
		info, err := os.Stat(filepath.Join(dir, name))
		if err != nil || info.Size() == 0 {
			t.Errorf("%s is missing or empty: %v", name, err)
		}
	}
}

func TestFlagsChooseRowsColumnsAndFiles(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new")
	out := runBench(t, "--scene=compile", "--frames=1", "--compile=never", "--cores=1,2",
		"--pictures", dir, "--profiles", dir)
	checkOutput(t, out,
		`first .* median .* ref on 1 +ref/GL +ref on 2 +ref/GL +by hand`,
		`hand/GL\ncompile +200( +[\d.]+){9}( +[\d.]+ +[\d.]+x){2} +- +-\nOpenGL is .* --compile never`)
	checkFiles(t, dir, "compile-gl.png", "compile-ref1.png", "compile-ref2.png", "compile-gl.prof")
}

func TestGrowthPrintsBothSizesAndTheirMemory(t *testing.T) {
	out := runBench(t, "growth", "--grow=object-draws", "--renderer=ref", "--frames=1")
	checkOutput(t, out,
		`heap MiB +resident MiB\nobject-draws +ref +500( +[\d.]+ +-){2} +[\d.]+ `,
		`\nobject-draws +ref +5000( +[\d.]+ +[\d.]+x){2} +[\d.]+ +\S+\n$`)
}

func TestMemoryIsReadAsFramesPass(t *testing.T) {
	out := runBench(t, "memory", "--memory-frames=8", "--compile=now")
	checkOutput(t, out, `\n1 +\d+`, `\n8 +\d+`)
}

func TestScriptsAreWrittenWhereAsked(t *testing.T) {
	dir := t.TempDir()
	out := runBench(t, "--scripts", dir, "--scene=compile,spritebatch")
	checkOutput(t, out, `spritebatch .* no script`)
	checkFiles(t, dir, "compile.d3d")
}

func TestBadFlagsAreRefused(t *testing.T) {
	for _, arg := range []string{"--frames=0", "--cores=0", "--scene=x", "--renderer=x", "--compile=x", "x"} {
		if _, err := newParser(&options{}).Parse([]string{arg}); err == nil {
			t.Errorf("%s is accepted", arg)
		}
	}
}
