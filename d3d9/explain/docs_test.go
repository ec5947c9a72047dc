package explain_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/cascade9/cascade9/d3d9/script"
)

func TestSnippetsInTheDocs(t *testing.T) {
	read := func(path string) string {
		text, err := os.ReadFile(path)
		check(t, err)
		return string(text)
	}
	words := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	pages := read("../../docs/cascade.md") + read("../../docs/debugging.md")
	checks := 0
	for _, m := range regexp.MustCompile("(?s)```(cpp|go)(.*?)```").FindAllStringSubmatch(pages, -1) {
		if m[1] == "go" {
			if !strings.Contains(words(read("example_test.go")), words(m[2])) {
				t.Errorf("this is not from an example:%s", m[2])
			}
			continue
		}
		s, err := script.Parse("snippet", []byte(m[2]), nil)
		check(t, err)
		result := s.Play(open(t, s.Config()))
		check(t, result.Err())
		checks += result.Checks
	}
	if checks == 0 {
		t.Error("no snippet checks its picture")
	}
}
