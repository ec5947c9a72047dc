package imagediff

import (
	"image"
	"image/color"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cascade9/cascade9/internal/imagefile"
)

var grey = color.NRGBA{120, 120, 120, 255}

// greyWith returns a grey picture of 10 by 10 with some pixels changed.
func greyWith(changes map[image.Point]color.NRGBA) *image.NRGBA {
	m := image.NewNRGBA(image.Rect(0, 0, 10, 10))
	for i := range 100 {
		m.SetNRGBA(i%10, i/10, grey)
	}
	for p, c := range changes {
		m.SetNRGBA(p.X, p.Y, c)
	}
	return m
}

func spotted() *image.NRGBA {
	return greyWith(map[image.Point]color.NRGBA{
		{1, 7}: {123, 120, 120, 255},
		{4, 2}: {120, 100, 120, 255},
		{6, 5}: {120, 120, 130, 255},
		{9, 9}: {120, 120, 120, 0},
	})
}

func TestLimits(t *testing.T) {
	for _, c := range []struct {
		limits  Limits
		outside int
		match   bool
	}{
		{Limits{}, 3, false},
		{Limits{Tolerance: 2}, 3, false},
		{Limits{Tolerance: 3}, 2, false},
		{Limits{Tolerance: 20}, 0, true},
		{Limits{Tolerance: 20, Alpha: true}, 1, false},
		{Limits{Fraction: 0.03}, 3, true},
		{Limits{Fraction: 0.029}, 3, false},
	} {
		r := Compare(greyWith(nil), spotted(), c.limits)
		if r.Outside != c.outside || r.Match() != c.match {
			t.Errorf("%+v: %d outside and match %v, want %d and %v", c.limits, r.Outside, r.Match(), c.outside, c.match)
		}
	}
}

func TestMessages(t *testing.T) {
	const worst = "the largest difference is 20 at (4, 2): got 0x786478, want 0x787878"
	for _, c := range []struct {
		got    image.Image
		limits Limits
		want   string
	}{
		{greyWith(nil), Limits{}, "all 100 pixels are equal"},
		{spotted(), Limits{Tolerance: 20}, "all 100 pixels are within 20; " + worst},
		{spotted(), Limits{Tolerance: 3, Fraction: 0.01}, "2 of 100 pixels (2%, 1% allowed) differ by more than 3, from (4, 2) to (6, 5); " + worst},
		{image.NewGray(image.Rect(0, 0, 5, 20)), Limits{}, "the picture is 5x20, want 10x10"},
	} {
		if got := Compare(greyWith(nil), c.got, c.limits).String(); got != c.want {
			t.Errorf("got  %s\nwant %s", got, c.want)
		}
	}
}

func TestPicture(t *testing.T) {
	narrow := spotted().SubImage(image.Rect(0, 0, 8, 10))
	r := Compare(greyWith(nil), narrow, Limits{Tolerance: 255, Fraction: 1})
	if r.Match() {
		t.Error("pictures of different sizes match")
	}
	r.Limits.Tolerance = 3
	for p, want := range map[image.Point]color.NRGBA{
		{0, 0}: {40, 40, 40, 255}, {1, 7}: {40, 40, 136, 255}, {4, 2}: {255, 20, 0, 255}, {9, 0}: {255, 0, 255, 255},
	} {
		if got := r.Picture().NRGBAAt(p.X, p.Y); got != want {
			t.Errorf("%v is %v, want %v", p, got, want)
		}
	}
}

func TestClearPixelsKeepTheirColourAtAnyOrigin(t *testing.T) {
	want := image.NewNRGBA(image.Rect(0, 0, 1, 1))
	want.SetNRGBA(0, 0, color.NRGBA{1, 2, 3, 0})
	got := image.NewNRGBA64(image.Rect(-4, 5, -3, 6))
	got.SetNRGBA64(-4, 5, color.NRGBA64{0x0101, 0x0202, 0x0303, 0})
	if r := Compare(want, got, Limits{Alpha: true}); !r.Match() {
		t.Error(r)
	}
	if c := Opaque(want).NRGBAAt(0, 0); c != (color.NRGBA{1, 2, 3, 255}) {
		t.Errorf("made opaque, it is %v", c)
	}
}

func TestCheck(t *testing.T) {
	for _, l := range []Limits{{Tolerance: -1}, {Tolerance: 256}, {Fraction: -0.1}, {Fraction: 1.1}, {Fraction: math.NaN()}} {
		if l.Check() == nil {
			t.Errorf("%+v was accepted", l)
		}
	}
	if err := (Limits{Tolerance: 255, Fraction: 1}).Check(); err != nil {
		t.Error(err)
	}
}

func TestFiles(t *testing.T) {
	path := filepath.Join(t.TempDir(), "spots.png")
	if err := Save(path, spotted()); err != nil {
		t.Fatal(err)
	}
	back, err := Load(path)
	if err != nil {
		t.Fatal(err)
	}
	if r := Compare(spotted(), back, Limits{Alpha: true}); !r.Match() {
		t.Error(r)
	}
	for _, size := range []int64{40, imagefile.MaxFileBytes + 1} {
		if err := os.Truncate(path, size); err != nil {
			t.Fatal(err)
		}
		if _, err := Load(path); err == nil || !strings.Contains(err.Error(), "spots.png") {
			t.Errorf("at %d bytes the error is %v, want one that names the file", size, err)
		}
	}
}
