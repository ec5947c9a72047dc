package script

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/ref"
)

func TestLoadMeshPassesOnItsModelsWarnings(t *testing.T) {
	files := fstest.MapFS{"m.obj": {Data: []byte("mtllib gone.mtl\nv 0 0 0\np 1")}}
	s := must(Parse("test.d3d", []byte(`LoadMesh("m.obj");`), files))
	var warnings []string
	config := s.Config()
	config.OnWarning = func(w d3d9.Warning) { warnings = append(warnings, w.Message) }
	dev := must(d3d9.CreateDevice(ref.Renderer(), config))
	defer dev.Close()
	if err := s.Play(dev).Err(); err != nil || len(warnings) != 1 || !strings.Contains(warnings[0], "gone.mtl") {
		t.Errorf("got %v, and the warnings %q", err, warnings)
	}
}
