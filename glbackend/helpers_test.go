package glbackend_test

import (
	"errors"
	"image"
	"strings"
	"testing"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/glbackend"
	"github.com/cascade9/cascade9/glbackend/headless"
	"github.com/cascade9/cascade9/internal/imagediff"
)

const (
	black d3d9.Color = 0xff000000
	red   d3d9.Color = 0xffff0000
	green d3d9.Color = 0xff00ff00
	blue  d3d9.Color = 0xff0000ff
	white d3d9.Color = 0xffffffff

	everything = d3d9.CLEAR_TARGET | d3d9.CLEAR_ZBUFFER | d3d9.CLEAR_STENCIL
)

func must(t testing.TB, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func wantError(t testing.TB, err, code error, text string) {
	t.Helper()
	if err == nil || code != nil && !errors.Is(err, code) || !strings.Contains(err.Error(), text) {
		t.Errorf("got error %v, want %v with %q", err, code, text)
	}
}

// newDevice returns a device that lasts as long as the test, and that is set up for quads.
func newDevice(t testing.TB, r d3d9.Renderer, width, height int) *d3d9.Device {
	t.Helper()
	dev, err := d3d9.CreateDevice(r, d3d9.Config{Width: width, Height: height})
	must(t, err)
	t.Cleanup(func() { must(t, dev.Close()) })
	must(t, dev.SetFVF(cornerFVF))
	return dev
}

func debugRenderer(opts glbackend.Options) d3d9.Renderer {
	opts.Debug = true
	return headless.Renderer(opts)
}

type corner struct {
	x, y, z, rhw float32
	color        d3d9.Color
	u, v         float32
}

const (
	cornerFVF  = d3d9.FVF_XYZRHW | d3d9.FVF_DIFFUSE | d3d9.FVF_TEX1
	cornerSize = 28
)

// quad returns a clockwise strip that covers exactly the pixels of r.
func quad(r image.Rectangle, z float32, color d3d9.Color) [4]corner {
	left, top, right, bottom := float32(r.Min.X)-0.5, float32(r.Min.Y)-0.5, float32(r.Max.X)-0.5, float32(r.Max.Y)-0.5
	return [4]corner{{left, top, z, 1, color, 0, 0}, {right, top, z, 1, color, 1, 0}, {left, bottom, z, 1, color, 0, 1}, {right, bottom, z, 1, color, 1, 1}}
}

func fill(dev *d3d9.Device, r image.Rectangle, z float32, color d3d9.Color) error {
	corners := quad(r, z, color)
	return dev.DrawPrimitiveUP(d3d9.PT_TRIANGLESTRIP, 2, d3d9.Bytes(corners[:]), cornerSize)
}

func paint(tex *d3d9.Texture, color d3d9.Color) error {
	locked, err := tex.LockRect(0, nil, 0)
	if err != nil {
		return err
	}
	for i := range locked.Bits {
		locked.Bits[i] = byte(color >> (8 * (i % 4)))
	}
	return tex.UnlockRect(0)
}

func solidTexture(t testing.TB, dev *d3d9.Device, size int, color d3d9.Color) *d3d9.Texture {
	t.Helper()
	tex, err := dev.CreateTexture(size, size, 1, 0, d3d9.FMT_A8R8G8B8, d3d9.POOL_MANAGED)
	must(t, err)
	must(t, paint(tex, color))
	return tex
}

func pictureOf(t testing.TB, dev *d3d9.Device) *image.NRGBA {
	t.Helper()
	m, err := dev.Image()
	must(t, err)
	return m
}

// wantRows checks a picture against rows of letters: the colours' initials, and a dot for black.
func wantRows(t testing.TB, m *image.NRGBA, rows ...string) {
	t.Helper()
	letters := map[d3d9.Color]string{black: ".", red: "r", green: "g", blue: "b", white: "w"}
	var got strings.Builder
	for y := range m.Rect.Dy() {
		for x := range m.Rect.Dx() {
			c := m.NRGBAAt(x, y)
			letter, ok := letters[d3d9.XRGB(c.R, c.G, c.B)]
			if !ok {
				letter = "?"
			}
			got.WriteString(letter)
		}
		got.WriteString("\n")
	}
	if want := strings.Join(rows, "\n") + "\n"; got.String() != want {
		t.Errorf("the picture is\n%swant\n%s", &got, want)
	}
}

func wantLike(t testing.TB, what string, want, got *image.NRGBA, limits imagediff.Limits) {
	t.Helper()
	if result := imagediff.Compare(want, got, limits); !result.Match() {
		t.Errorf("%s: %v", what, result)
	}
}
