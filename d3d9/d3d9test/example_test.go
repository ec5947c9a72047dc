package d3d9test_test

import (
	"fmt"
	"image"
	"image/color"
	"testing"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3d9test"
	"github.com/cascade9/cascade9/d3d9/ref"
)

// drawFlag draws upright stripes of blue, white and red, each 16 pixels wide.
func drawFlag(dev *d3d9.Device) error {
	dev.Clear(nil, d3d9.CLEAR_TARGET, 0xffffff, 1, 0)
	dev.Clear([]d3d9.Rect{{Right: 16, Bottom: 32}}, d3d9.CLEAR_TARGET, 0x0000ff, 1, 0)
	return dev.Clear([]d3d9.Rect{{Left: 32, Right: 48, Bottom: 32}}, d3d9.CLEAR_TARGET, 0xff0000, 1, 0)
}

func TestFlag(t *testing.T) {
	picture := d3d9test.Render(t, ref.Renderer(), d3d9.Config{Width: 48, Height: 32}, drawFlag)
	d3d9test.Golden(t, picture, "testdata/flag.png", d3d9test.Limits{Tolerance: 1})
}

func ExampleCompare() {
	want := image.NewGray(image.Rect(0, 0, 10, 10))
	got := image.NewGray(image.Rect(0, 0, 10, 10))
	got.SetGray(3, 4, color.Gray{Y: 16})

	fmt.Println(d3d9test.Compare(want, got, d3d9test.Limits{Tolerance: 2, Fraction: 0.01}))
	fmt.Println(d3d9test.Compare(want, got, d3d9test.Limits{Tolerance: 2}))
	// Output:
	// <nil>
	// 1 of 100 pixels (1%, 0% allowed) differ by more than 2, from (3, 4) to (3, 4); the largest difference is 16 at (3, 4): got 0x101010, want 0x000000
}
