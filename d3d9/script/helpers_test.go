package script

import (
	"image"
	"maps"
	"os"
	"path/filepath"
	"testing"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/ref"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func parse(t testing.TB, src string) *Script {
	t.Helper()
	s, err := Parse("test.d3d", []byte(src), nil)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func newDevice(t testing.TB, config d3d9.Config) *d3d9.Device {
	t.Helper()
	config.OnWarning = func(d3d9.Warning) {}
	dev, err := d3d9.CreateDevice(ref.Renderer(), config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { dev.Close() })
	return dev
}

// play runs a script that must not fail, and returns its picture.
func play(t testing.TB, s *Script) *image.NRGBA {
	t.Helper()
	dev := newDevice(t, s.Config())
	if err := s.Play(dev).Err(); err != nil {
		t.Fatal(err)
	}
	return must(dev.Image())
}

// scenes returns the text of the scripts in testdata, by name.
func scenes(t testing.TB) map[string]string { return scriptsIn(t, "testdata") }

// scenesWithShaders adds the project's tests of shaders to those.
func scenesWithShaders(t testing.TB) map[string]string {
	all := scenes(t)
	maps.Copy(all, scriptsIn(t, "../../testdata/shaders"))
	return all
}

func scriptsIn(t testing.TB, folder string) map[string]string {
	all := map[string]string{}
	for _, path := range must(filepath.Glob(folder + "/*.d3d")) {
		all[filepath.Base(path)] = string(must(os.ReadFile(path)))
	}
	if len(all) == 0 {
		t.Fatal(folder, "has no scripts")
	}
	return all
}
