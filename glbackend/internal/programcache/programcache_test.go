package programcache

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestOnlyTheSameDriverAndSourceFindAProgram(t *testing.T) {
	folder := t.TempDir()
	New(folder, "one").Store("vertex", "fragment", Binary{7, []byte("binary")})
	got, found := New(folder, "one").Load("vertex", "fragment")
	if !found || got.Format != 7 || !bytes.Equal(got.Data, []byte("binary")) {
		t.Errorf("got %v, %t", got, found)
	}
	_, otherDriver := New(folder, "two").Load("vertex", "fragment")
	_, otherSource := New(folder, "one").Load("vertex", "other")
	_, noFolder := New("", "one").Load("vertex", "fragment")
	if otherDriver || otherSource || noFolder {
		t.Errorf("found for another driver %t, another source %t, no folder %t", otherDriver, otherSource, noFolder)
	}
}

func TestTheFolderKeepsToItsLimit(t *testing.T) {
	folder := t.TempDir()
	foreign := filepath.Join(folder, "my.program")
	if err := os.WriteFile(foreign, make([]byte, 50_000), 0o666); err != nil {
		t.Fatal(err)
	}
	c := New(folder, "driver")
	c.limit = 10_000
	for i := range 100 {
		c.Store(fmt.Sprint(i), "", Binary{1, make([]byte, 992)})
		// The clock may be too coarse to tell these apart.
		if err := os.Chtimes(c.path(fmt.Sprint(i), ""), time.Time{}, time.Unix(int64(i+1), 0)); err != nil {
			t.Fatal(err)
		}
		if _, found := c.Load("0", ""); !found {
			t.Fatalf("after %d more, the program that is in use is gone", i)
		}
	}
	entries, _ := os.ReadDir(folder)
	if _, err := os.Stat(foreign); err != nil || len(entries) > 11 || len(entries) < 5 {
		t.Errorf("%d files are left (%v)", len(entries), err)
	}
}
