package main

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/cascade9/cascade9/internal/imagediff"
)

var updateWalk = flag.Bool("update-walk", false, "rewrite the output and the picture in docs/debugging.md")

// Each cpp block of the page is a script, each diff block edits the last one, and each console
// block is a command on it, with what that prints.
func TestTheDebuggingWalkIsTrue(t *testing.T) {
	const pagePath, sheetPath = "../../docs/debugging.md", "../../docs/images/crate-stages.png"
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	page, err := os.ReadFile(pagePath)
	check(err)
	folder, source := t.TempDir(), ""
	blocks := regexp.MustCompile("(?s)```(cpp|diff|console)\n(.*?)```")
	fresh := blocks.ReplaceAllStringFunc(strings.ReplaceAll(string(page), "\r\n", "\n"), func(block string) string {
		m := blocks.FindStringSubmatch(block)
		switch kind, text := m[1], m[2]; kind {
		case "cpp":
			source = text
		case "diff":
			without := func(mark string) string {
				return regexp.MustCompile(`(?m)^\`+mark+`.*\n|^.`).ReplaceAllString(text, "")
			}
			source = strings.Replace(source, without("+"), without("-"), 1)
		case "console":
			line, shown, _ := strings.Cut(text, "\n")
			args := strings.Fields(strings.TrimPrefix(line, "$ cascade9 "))
			check(os.WriteFile(filepath.Join(folder, args[1]), []byte(source), 0o666))
			command := exec.Command("cascade9", args...)
			command.Dir = folder
			out, err := command.Output()
			if check(err); shown != string(out) && !*updateWalk {
				t.Errorf("%s prints this (-update-walk writes it):\n%s", line, out)
			}
			return "```console\n" + line + "\n" + string(out) + "```"
		}
		return block
	})
	sheet, err := imagediff.Load(filepath.Join(folder, "stages.png"))
	check(err)
	if *updateWalk {
		check(os.WriteFile(pagePath, []byte(fresh), 0o666))
		check(imagediff.Save(sheetPath, sheet))
	}
	shown, err := imagediff.Load(sheetPath)
	check(err)
	if result := imagediff.Compare(shown, sheet, imagediff.Limits{}); !result.Match() {
		t.Errorf("%s is out of date: %v", sheetPath, result)
	}
}
