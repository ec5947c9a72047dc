package agree

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/script"
)

// TestScripts plays the project's own scripts, whose expected pixels come from formulas.
func TestScripts(t *testing.T) {
	const root = "../../../testdata/"
	var paths []string
	for _, topic := range strings.Fields("api cascade fog format lighting lightmap output raster sampler shaders skinning texcoord") {
		found, err := filepath.Glob(root + topic + "/*.d3d")
		if len(found) == 0 {
			t.Fatalf("no scripts in %s%s (%v)", root, topic, err)
		}
		paths = append(paths, found...)
	}
	for name, r := range map[string]*d3d9.Renderer{"reference": &reference, "gl": &openGL, "gl-3.3": &plain} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			b := bench{}
			defer b.close()
			dev, err := b.device(r)
			if err != nil {
				t.Fatal(err)
			}
			for _, path := range paths {
				s, err := script.Load(path)
				if err == nil {
					err = dev.Reset(s.Config())
				}
				if err != nil {
					t.Error(err)
				} else if result := s.Play(dev); result.Err() != nil || result.Checks == 0 {
					t.Errorf("%s made %d checks:\n%v", path, result.Checks, result.Err())
				}
			}
		})
	}
}
