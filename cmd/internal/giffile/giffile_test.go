package giffile

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"slices"
	"testing"

	"github.com/cascade9/cascade9/internal/imagediff"
)

func paint(colorAt func(x, y uint8) color.NRGBA) *image.NRGBA {
	m := image.NewNRGBA(image.Rect(0, 0, 128, 128))
	for i := range 128 * 128 {
		m.SetNRGBA(i%128, i/128, colorAt(uint8(i%128), uint8(i/128)))
	}
	return m
}

func encode(t *testing.T, seconds float64, frames ...*image.NRGBA) (*gif.GIF, []byte) {
	t.Helper()
	var file bytes.Buffer
	if err := Encode(&file, frames, seconds); err != nil {
		t.Fatal(err)
	}
	decoded, err := gif.DecodeAll(bytes.NewReader(file.Bytes()))
	if err != nil {
		t.Fatal(err)
	}
	return decoded, file.Bytes()
}

func TestColoursThatFitAreExact(t *testing.T) {
	frames := []*image.NRGBA{
		paint(func(x, _ uint8) color.NRGBA { return color.NRGBA{x, 7, 200, 255} }),
		paint(func(_, y uint8) color.NRGBA { return color.NRGBA{3, 2 * min(y, 126), 1, 255} }),
		paint(func(_, _ uint8) color.NRGBA { return color.NRGBA{} }),
	}
	decoded, _ := encode(t, 1, frames...)
	for i, frame := range frames {
		if r := imagediff.Compare(frame, decoded.Image[i], imagediff.Limits{Alpha: true}); !r.Match() {
			t.Errorf("frame %d: %v", i, r)
		}
	}
}

func TestAGradientIsCutEvenlyAndRepeatably(t *testing.T) {
	// The best palette for a square of 128 by 128 colours has cells of 8 by 8.
	frame := paint(func(x, y uint8) color.NRGBA { return color.NRGBA{x, 50, y, 255} })
	decoded, first := encode(t, 1, frame)
	if r := imagediff.Compare(frame, decoded.Image[0], imagediff.Limits{Tolerance: 4}); !r.Match() {
		t.Error(r)
	}
	if _, second := encode(t, 1, frame); !bytes.Equal(first, second) {
		t.Error("two runs wrote different files")
	}
}

func TestDelays(t *testing.T) {
	clear := image.NewNRGBA(image.Rect(0, 0, 1, 1))
	for seconds, want := range map[float64][]int{1: {33, 34, 33}, 0: {2, 2, 2}, 1e9: {65535, 65535, 65535}} {
		if decoded, _ := encode(t, seconds, clear, clear, clear); !slices.Equal(decoded.Delay, want) {
			t.Errorf("%v seconds gave delays %v, want %v", seconds, decoded.Delay, want)
		}
	}
}
