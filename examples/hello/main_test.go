package main

import (
	"image"
	"image/color"
	"os"
	"path/filepath"
	"testing"

	"github.com/cascade9/cascade9/internal/imagediff"
)

func TestEachHalfHasItsLightLevel(t *testing.T) {
	file, err := os.Create(filepath.Join(t.TempDir(), "hello.png"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	stdout := os.Stdout
	os.Stdout = file
	main()
	os.Stdout = stdout

	picture, err := imagediff.Load(file.Name())
	if err != nil {
		t.Fatal(err)
	}
	for at, want := range map[image.Point]color.NRGBA{
		{100, 200}: {255, 128, 0, 255},
		{156, 200}: {64, 32, 0, 255}, // 64/255 of that
		{10, 10}:   {},
	} {
		if got := picture.NRGBAAt(at.X, at.Y); got != want {
			t.Errorf("%v is %v, want %v", at, got, want)
		}
	}
}
