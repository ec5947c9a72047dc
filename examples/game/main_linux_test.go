//go:build cgo

package main

import (
	"path/filepath"
	"runtime"
	"testing"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/imagediff"
	"github.com/cascade9/cascade9/internal/xtest"
)

func TestMain(m *testing.M) { xtest.Main(m) }

func TestScreenshotIsOpaqueAndHasTheOverlay(t *testing.T) {
	runtime.LockOSThread()
	path := filepath.Join(t.TempDir(), "game.png")
	if err := run(2, path); err != nil {
		t.Fatal(err)
	}
	picture, err := imagediff.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	if !picture.Opaque() {
		t.Error("the picture is not opaque")
	}
	// The map is at the top right, with 8 pixels to a cell and a margin of 16.
	for _, gem := range find('*') {
		c := picture.NRGBAAt(picture.Rect.Dx()-16-8*columns+int(8*gem.X()), 16-int(8*gem.Z()))
		if got := d3d9.XRGB(c.R, c.G, c.B); got != jade {
			t.Errorf("the map has %v for the gem at %v", got, gem)
		}
	}
}
