//go:build cgo || amd64 || arm64

package demos_test

import (
	"image"
	"testing"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3d9test"
	"github.com/cascade9/cascade9/d3d9/ref"
	"github.com/cascade9/cascade9/d3d9/script"
	"github.com/cascade9/cascade9/glbackend"
	"github.com/cascade9/cascade9/glbackend/headless"
	"github.com/cascade9/cascade9/internal/demos"
)

var (
	gl     = headless.Renderer(glbackend.Options{Debug: true})
	medium = d3d9.Config{Width: 640, Height: 360}
)

func TestTheRenderersAgreeOnEachDemo(t *testing.T) {
	// These are keys that change how a demo is drawn.
	variants := map[string]string{
		"cascade": "↓↓↓→→2", "lightmap": "mo", "skinning": "vlb", "crowd": "↓↓s", "water": "b",
		"terrain": "↓→→s", "patches": "↓↓←",
	}
	for _, name := range demos.Names() {
		for _, keys := range []string{"", variants[name]} {
			want, got := shot(t, ref.Renderer(), medium, name, keys, (*demos.Screen).Draw), shot(t, gl, medium, name, keys, (*demos.Screen).Draw)
			if err := d3d9test.Compare(want, got, d3d9test.BetweenRenderers()); err != nil {
				t.Errorf("%s after %q: %v", name, keys, err)
			}
		}
	}
}

func TestACaptureOfEachDemoReplays(t *testing.T) {
	renderers := map[string]d3d9.Renderer{"the reference": ref.Renderer(), "OpenGL": gl}
	for _, name := range demos.Names() {
		for maker := range renderers {
			want, captured := capture(t, renderers[maker], name)
			for player, r := range renderers {
				limits := d3d9test.BetweenRenderers()
				if player == maker {
					limits = d3d9test.Limits{Alpha: true}
				}
				got := d3d9test.Render(t, r, captured.Config(), func(dev *d3d9.Device) error { return captured.Play(dev).Err() })
				if err := d3d9test.Compare(want, got, limits); err != nil {
					t.Errorf("%s, captured on %s and played on %s: %v", name, maker, player, err)
				}
			}
		}
	}
}

// capture records a demo's second frame, as the viewer would.
func capture(t *testing.T, r d3d9.Renderer, name string) (*image.NRGBA, *script.Script) {
	var recording *script.Recording
	picture := shot(t, r, small, name, "", func(screen *demos.Screen, demo demos.Demo) (err error) {
		screen.Draw(demo) // a failed call fails the test
		recorder := script.Capture(screen.Device)
		screen.Draw(demo)
		recording, err = recorder.Stop()
		return err
	})
	if recording == nil {
		t.FailNow()
	}
	captured, err := script.Parse(name, recording.Source, nil)
	if err != nil || len(recording.Caveats) > 0 {
		t.Fatalf("%s: %v, with caveats %q", name, err, recording.Caveats)
	}
	return picture, captured
}
