package engine

import (
	"testing"

	"github.com/cascade9/cascade9/shadergen"
)

func TestCacheServesOnlyItsDriverAndSource(t *testing.T) {
	const format = 0x875f
	dir, source := t.TempDir(), shadergen.Source{Vertex: "v", Fragment: "f"}
	old, updated := diskCache{dir, "GPU, driver 1", []int32{format}}, diskCache{dir, "GPU, driver 2", []int32{format}}
	old.store(source, format, []byte("for 1"))
	if _, _, ok := updated.load(source); ok {
		t.Error("another driver's program was loaded")
	}
	if _, _, ok := old.load(shadergen.Source{Vertex: "v", Fragment: "g"}); ok {
		t.Error("another source's program was loaded")
	}
	updated.store(source, format, []byte("for 2"))
	for want, cache := range map[string]diskCache{"for 1": old, "for 2": updated} {
		if got, program, ok := cache.load(source); !ok || got != format || string(program) != want {
			t.Errorf("%s loads %#x, %q, %v; want %q", cache.driver, got, program, ok, want)
		}
	}
}
