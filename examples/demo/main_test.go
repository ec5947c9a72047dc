package main

import (
	"image"
	"path/filepath"
	"testing"

	"github.com/cascade9/cascade9/d3d9/d3d9test"
	"github.com/cascade9/cascade9/internal/imagediff"
)

func TestBothBackendsWriteThePicture(t *testing.T) {
	var pictures []*image.NRGBA
	for _, backend := range []string{"ref", "gl"} {
		path := filepath.Join(t.TempDir(), "demo.png")
		if err := run(backend, path); err != nil {
			t.Fatal(err)
		}
		m, err := imagediff.Load(path)
		if err != nil || !m.Opaque() {
			t.Fatalf("%s wrote no opaque picture: %v", backend, err)
		}
		pictures = append(pictures, m)
	}
	if err := d3d9test.Compare(pictures[0], pictures[1], d3d9test.BetweenRenderers()); err != nil {
		t.Error(err)
	}
	if run("vulkan", filepath.Join(t.TempDir(), "demo.png")) == nil {
		t.Error("an unknown backend was accepted")
	}
}
