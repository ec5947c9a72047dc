package glbackend_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	"github.com/cascade9/cascade9/d3d9/ref"
	"github.com/cascade9/cascade9/glbackend"
	"github.com/cascade9/cascade9/internal/imagediff"
)

// cached returns the files in a cache, with their contents.
func cached(t *testing.T, dir string) map[string][]byte {
	entries, err := os.ReadDir(dir)
	must(t, err)
	files := map[string][]byte{}
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		files[path], err = os.ReadFile(path)
		must(t, err)
	}
	if len(files) != varietyPrograms {
		t.Fatalf("the cache has %d files, want %d; Mesa gives binaries only while its own shader cache is on", len(files), varietyPrograms)
	}
	return files
}

// wantHits checks that a game's first frame needs no general shader, so all came from the disk.
func wantHits(t *testing.T, dir string) {
	t.Helper()
	copied := t.TempDir() // since a game adds the general programs
	must(t, os.CopyFS(copied, os.DirFS(dir)))
	v := newVariety(t, debugRenderer(glbackend.Options{CacheDir: copied, Compile: glbackend.CompileInBackground}))
	wantLike(t, "from the cache", newVariety(t, ref.Renderer()).picture(t), v.picture(t), imagediff.Renderers)
	v.wantPrograms(t, varietyPrograms)
}

func TestCacheIsReadAndNotRewritten(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "not yet", "créé")
	newVariety(t, debugRenderer(glbackend.Options{CacheDir: dir})).picture(t)
	before := map[string]os.FileInfo{}
	for path := range cached(t, dir) {
		before[path], _ = os.Stat(path)
	}
	wantHits(t, dir)
	newVariety(t, debugRenderer(glbackend.Options{CacheDir: dir})).picture(t)
	for path := range cached(t, dir) {
		if after, _ := os.Stat(path); !os.SameFile(before[path], after) {
			t.Errorf("%s was compiled again", path)
		}
	}
}

func TestDamagedCacheIsMended(t *testing.T) {
	sealed := func(data []byte) []byte { return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data)) }
	dir := t.TempDir()
	opts := glbackend.Options{CacheDir: dir}
	want := newVariety(t, debugRenderer(opts)).picture(t)
	for name, damage := range map[string]func([]byte) []byte{
		"empty":          func([]byte) []byte { return nil },
		"cut short":      func(data []byte) []byte { return data[:len(data)/2] },
		"a flipped bit":  func(data []byte) []byte { data[len(data)/2] ^= 1; return data },
		"another format": func(data []byte) []byte { data[0]++; return sealed(data[:len(data)-4]) },
		"another build":  func(data []byte) []byte { return sealed(append(data[:4], bytes.Repeat([]byte{7}, 256)...)) },
	} {
		t.Run(name, func(t *testing.T) {
			damaged := cached(t, dir)
			for path, data := range damaged {
				damaged[path] = damage(data)
				must(t, os.WriteFile(path, damaged[path], 0o666))
			}
			wantLike(t, "the picture", want, newVariety(t, debugRenderer(opts)).picture(t), imagediff.Limits{Alpha: true})
			for path, data := range cached(t, dir) {
				if bytes.Equal(data, damaged[path]) {
					t.Errorf("%s is still damaged", path)
				}
			}
			wantHits(t, dir)
		})
	}
}

func TestUnusableCacheIsIgnored(t *testing.T) {
	file := filepath.Join(t.TempDir(), "a file")
	must(t, os.WriteFile(file, nil, 0o666))
	got := newVariety(t, debugRenderer(glbackend.Options{CacheDir: file})).picture(t)
	wantLike(t, "the picture", newVariety(t, ref.Renderer()).picture(t), got, imagediff.Renderers)
}

func TestProcessesShareACache(t *testing.T) {
	const variable = "CASCADE9_TEST_CACHE"
	if dir := os.Getenv(variable); dir != "" {
		got := newVariety(t, debugRenderer(glbackend.Options{CacheDir: dir})).picture(t)
		wantLike(t, "in a child", newVariety(t, ref.Renderer()).picture(t), got, imagediff.Renderers)
		return
	}
	self, err := os.Executable()
	must(t, err)
	dir := t.TempDir()
	var children sync.WaitGroup
	for range 3 {
		children.Go(func() {
			child := exec.Command(self, "-test.run", "^"+t.Name()+"$")
			child.Env = append(os.Environ(), variable+"="+dir)
			if out, err := child.CombinedOutput(); err != nil {
				t.Errorf("%v\n%s", err, out)
			}
		})
	}
	children.Wait()
	cached(t, dir)
	wantHits(t, dir)
}
