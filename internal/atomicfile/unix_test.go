//go:build linux || darwin

package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestPermissionsAreKept(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out")
	must(t, Write(path, text("old")))
	must(t, os.Chmod(path, 0o662))
	must(t, Write(path, text("new")))
	info, err := os.Stat(path)
	must(t, err)
	if info.Mode() != 0o662 {
		t.Errorf("mode is %v", info.Mode())
	}
}

func TestLinkStaysALink(t *testing.T) {
	dir := t.TempDir()
	link := filepath.Join(dir, "link")
	must(t, os.Symlink("target", link))
	for _, content := range []string{"through a dangling link", "through a live one"} {
		must(t, Write(link, text(content)))
		expect(t, filepath.Join(dir, "target"), content, 2)
	}
}

func TestPipeIsWrittenDirectly(t *testing.T) {
	path := filepath.Join(t.TempDir(), "pipe")
	must(t, syscall.Mkfifo(path, 0o600))
	pipe, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	must(t, err)
	defer pipe.Close()
	must(t, Write(path, text("piped")))
	if got, err := io.ReadAll(pipe); string(got) != "piped" {
		t.Errorf("read %q, %v", got, err)
	}
}

func TestRedirectedOutputIsContinued(t *testing.T) {
	path := filepath.Join(t.TempDir(), "log")
	file, err := os.Create(path)
	must(t, err)
	defer file.Close()
	stdout := os.Stdout
	os.Stdout = file
	err = errors.Join(text("one ")(file), Write(path, text("two")), text(" three")(file))
	os.Stdout = stdout
	must(t, err)
	expect(t, path, "one two three", 1)
}

// A limit on file size fails a write part of the way through, as a full disk does.
func TestFailedWriteKeepsTheOldFile(t *testing.T) {
	const room = 1 << 20
	path := filepath.Join(t.TempDir(), "out")
	must(t, Write(path, text("old")))
	var limit syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: room, Max: limit.Max}))
	err := Write(path, text(strings.Repeat("x", 2*room)))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))
	if !errors.Is(err, syscall.EFBIG) {
		t.Errorf("got %v, want EFBIG", err)
	}
	expect(t, path, "old", 1)
}
