//go:build cgo

package main

import (
	"path/filepath"
	"runtime"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/internal/imagediff"
	"github.com/cascade9/cascade9/internal/xtest"
)

func TestMain(m *testing.M) { xtest.Main(m) }

func TestRingsPassBetweenPillarsAndGlass(t *testing.T) {
	runtime.LockOSThread()
	path := filepath.Join(t.TempDir(), "game.png")
	if err := run(2, path); err != nil {
		t.Fatal(err)
	}
	picture, err := imagediff.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	size := picture.Rect.Size()
	view, projection := camera(2.0/60, float32(size.X)/float32(size.Y))
	column := func(x, z float32) (gold, goldBehindGlass int) {
		at := mgl32.Project(mgl32.Vec3{x, 1.4, z}, view, projection, 0, 0, size.X, size.Y)
		for y := range size.Y {
			switch c := picture.NRGBAAt(int(at.X()), y); {
			case c.R > 150 && c.B < 80:
				gold++
			case c.G > 130 && c.R > c.B && c.G > c.R:
				goldBehindGlass++
			}
		}
		return gold, goldBehindGlass
	}
	if front, back := column(0, 0.3); front == 0 || back != 0 {
		t.Errorf("across the pillar %d pixels show the ring's front and %d its back; want only the front", front, back)
	}
	if front, back := column(0.5, 0); front == 0 || back == 0 {
		t.Errorf("beside the pillar %d pixels show the ring's front and %d its back through glass; want both", front, back)
	}
}
