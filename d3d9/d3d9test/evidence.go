package d3d9test

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode"

	"github.com/cascade9/cascade9/internal/imagediff"
)

// evidence names the files that a failed comparison leaves. The expected picture is optional.
type evidence struct{ expected, actual, difference string }

// judge fails the test and writes the evidence for a mismatch. For a match it removes what an
// earlier run left.
func judge(t testing.TB, headline string, result imagediff.Result, files evidence) bool {
	t.Helper()
	if result.Match() {
		if !t.Failed() { // or the files may be from this run
			for _, stale := range []string{files.expected, files.actual, files.difference} {
				os.Remove(stale)
			}
		}
		return true
	}
	limits := Limits(result.Limits)
	t.Errorf("%s: %v%s%s%s", headline, result,
		keep("expected", files.expected, limits.visible(result.Want)),
		keep("actual", files.actual, limits.visible(result.Got)),
		keep("difference", files.difference, result.Picture()))
	return false
}

// keep writes a picture and returns a line of the failure message about it.
func keep(role, path string, m image.Image) string {
	if path == "" {
		return ""
	}
	if err := save(path, m); err != nil {
		return fmt.Sprintf("\n%s: %v", role, err)
	}
	return fmt.Sprintf("\n%s: %s", role, path)
}

func save(path string, m image.Image) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return imagediff.Save(path, m)
}

// fileName is the test's name in characters that every file system takes.
func fileName(t testing.TB) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' {
			return r
		}
		return '_'
	}, t.Name())
}
