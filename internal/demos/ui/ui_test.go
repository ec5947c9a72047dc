package ui_test

import (
	"errors"
	"fmt"
	"image"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3d9test"
	"github.com/cascade9/cascade9/d3d9/ref"
	"github.com/cascade9/cascade9/internal/demos/ui"
)

func paint(t *testing.T, width, height int, draw func(*ui.Canvas) error) *image.NRGBA {
	return d3d9test.Render(t, ref.Renderer(), d3d9.Config{Width: width, Height: height}, func(dev *d3d9.Device) error {
		c, err := ui.NewCanvas(dev)
		if err != nil {
			return err
		}
		return errors.Join(draw(c), c.Flush())
	})
}

func TestAGlyphHasTheFontsOwnPixels(t *testing.T) {
	got := paint(t, 960, 540, func(c *ui.Canvas) error {
		c.Text(10, 30, ui.Title, 0xffffffff, "Ж")
		return nil
	})
	parsed, _ := opentype.Parse(gobold.TTF)
	face, _ := opentype.NewFace(parsed, &opentype.FaceOptions{Size: 22, DPI: 72})
	want := image.NewGray(got.Rect)
	(&font.Drawer{Dst: want, Src: image.White, Face: face, Dot: fixed.P(10, 30)}).DrawString("Ж")
	if err := d3d9test.Compare(want, got, d3d9test.Limits{Tolerance: 1}); err != nil {
		t.Error(err)
	}
}

func TestALongNoticeStaysOnTheCanvas(t *testing.T) {
	got := paint(t, 960, 540, func(c *ui.Canvas) error {
		c.Notice(ui.Bright, strings.Repeat("wide\x00\t日\xff", 1000))
		return nil
	})
	if got.NRGBAAt(900, 300).A == 0 || got.NRGBAAt(955, 300).A != 0 || got.NRGBAAt(500, 500).A != 0 {
		t.Error("the notice does not fill the width and keep clear of the edge and the keys")
	}
}

func ExampleOrbit() {
	camera := ui.Orbit{Target: mgl32.Vec3{0, 1, 0}, Distance: 10}
	camera.Update(ui.Input{Wheel: 2})
	fmt.Printf("%.1f\n", camera.Eye())
	// Output: [0.0 1.0 -8.1]
}
