//go:build cgo

package main

import (
	"bytes"
	"regexp"
	"testing"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/ref"
	"github.com/cascade9/cascade9/d3d9/script"
	"github.com/cascade9/cascade9/glbackend"
)

func scriptOf(t *testing.T, s scene) []byte {
	t.Helper()
	var source bytes.Buffer
	if err := s.writeScript(&source); err != nil {
		t.Fatal(err)
	}
	return source.Bytes()
}

// playAsBenchmark repeats the frame, and then makes the checks.
func playAsBenchmark(t *testing.T, source []byte, r d3d9.Renderer) (*d3d9.Device, script.Result) {
	t.Helper()
	s, err := script.Parse("benchmark", source, nil)
	if err != nil {
		t.Fatal(err)
	}
	dev, err := d3d9.CreateDevice(r, s.Config())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { dev.Close() })
	player := s.NewPlayer(dev)
	defer player.Close()
	player.SetUp()
	player.Frame()
	player.Frame()
	player.Rest()
	return dev, player.Result()
}

var drawLines = regexp.MustCompile(`(?m)^Draw.*\n`)

func TestScriptsAreTheirScenes(t *testing.T) {
	for name, s := range smallScenes {
		if s.goOnly {
			continue
		}
		t.Run(name, func(t *testing.T) {
			source := scriptOf(t, s)
			dev, result := playAsBenchmark(t, source, ref.Renderer())
			if result.Err() != nil || result.Checks == 0 {
				t.Errorf("on the reference, of %d checks: %v", result.Checks, result.Err())
			}
			if !bytes.Equal(pictureOf(t, dev).Pix, picture(t, s, ref.Renderer()).Pix) {
				t.Error("the script draws another picture than the scene")
			}

			_, result = playAsBenchmark(t, source, openGL(glbackend.CompileNow))
			if err := result.Err(); err != nil {
				t.Errorf("on OpenGL: %v", err)
			}

			_, result = playAsBenchmark(t, drawLines.ReplaceAll(source, nil), ref.Renderer())
			if len(result.Failures) == 0 || result.Failures[0].Kind != script.CheckFailed {
				t.Errorf("without the draws a check should fail, and got: %v", result.Err())
			}
		})
	}
}

func TestScriptsKeepRedundantCalls(t *testing.T) {
	const columns, rows = 8, 4
	source := scriptOf(t, tiles(columns, rows, 1))
	if got := bytes.Count(source, []byte("SetRenderState(D3DRS_LIGHTING")); got != columns*rows {
		t.Errorf("lighting is set %d times, want %d", got, columns*rows)
	}
}
