package script

import (
	"bytes"
	"errors"
	"regexp"
	"testing"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/ref"
)

var (
	resizes   = regexp.MustCompile(`Res(?:et|ize)`)
	smallSize = regexp.MustCompile(`Res(?:et|ize)\(\d, \d[,)]`)
)

// FuzzScript checks that no text makes the parser, the player or capture panic, and that
// whatever is drawn is captured exactly.
func FuzzScript(f *testing.F) {
	for _, src := range scenesWithShaders(f) {
		f.Add([]byte(src))
	}
	f.Add([]byte("Target(2, 2); a = {1, {.x = -2.5e1f}, \"s\\\"\"}; b = (DWORD)~1 << 2 | *(DWORD*)&c;"))
	f.Fuzz(func(t *testing.T, src []byte) {
		s, err := Parse("s", src, nil)
		if err != nil {
			if failure, ok := errors.AsType[Failure](err); !ok || failure.Line < 1 || failure.Column < 1 {
				t.Fatalf("the error has no place: %v", err)
			}
			return
		}
		// Large pictures only slow the search.
		config := s.Config()
		config.Width, config.Height = min(config.Width, 32), min(config.Height, 32)
		if s.memory > 1<<20 || len(resizes.FindAll(src, -1)) > len(smallSize.FindAll(src, -1)) {
			return
		}
		dev, err := d3d9.CreateDevice(ref.Renderer(), config)
		if err != nil {
			return
		}
		defer dev.Close()
		recorder := Capture(dev)
		s.Play(dev)
		recording, err := recorder.Stop()
		if err != nil {
			t.Fatal(err)
		}
		if got := play(t, parse(t, string(recording.Source))); !bytes.Equal(got.Pix, must(dev.Image()).Pix) {
			t.Fatalf("the capture draws another picture:\n%s", recording.Source)
		}
	})
}
