package atomicfile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func text(s string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, s)
		return err
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// expect checks path's content and the number of entries in its directory.
func expect(t *testing.T, path, content string, entries int) {
	t.Helper()
	got, err := os.ReadFile(path)
	must(t, err)
	all, err := os.ReadDir(filepath.Dir(path))
	must(t, err)
	if string(got) != content || len(all) != entries {
		t.Errorf("%q among %v, want %q among %d entries", got, all, content, entries)
	}
}

func TestCreateAndReplace(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out")
	for _, content := range []string{"the first", "next"} {
		must(t, Write(path, text(content)))
		expect(t, path, content, 1)
	}
}

func TestFailedEncodingKeepsTheOldFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out")
	must(t, Write(path, text("old")))
	err := Write(path, func(w io.Writer) error { return errors.Join(text("half")(w), io.ErrShortWrite) })
	if !errors.Is(err, io.ErrShortWrite) {
		t.Errorf("got %v, want the encoder's error", err)
	}
	expect(t, path, "old", 1)
}

func TestErrorNamesThePath(t *testing.T) {
	path := filepath.Join(t.TempDir(), "missing", "out")
	if err := Write(path, text("")); !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), path+":") {
		t.Errorf("got %v", err)
	}
	if err := Write(t.TempDir(), text("")); err == nil {
		t.Error("a directory was overwritten")
	}
}
