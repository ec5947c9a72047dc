package d3d9_test

import (
	"errors"
	"strings"
	"testing"

	. "github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/ref"
)

// must and ok stop a test whose set-up fails. The panic names the line.
func must[T any](v T, err error) T {
	ok(err)
	return v
}

func ok(errs ...error) {
	if err := errors.Join(errs...); err != nil {
		panic(err)
	}
}

func errorOf[T any](_ T, err error) error { return err }

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

// fails checks an error's code, and that its text has each of the words.
func fails(t testing.TB, err error, code Code, words ...string) {
	t.Helper()
	if !errors.Is(err, code) {
		t.Errorf("got %v, want %v with %q", err, code, words)
		return
	}
	for _, word := range append(words, code.Error()) {
		if !strings.Contains(err.Error(), word) {
			t.Errorf("%q lacks %q", err, word)
		}
	}
}

// newDevice makes a strict device that is 8×8 unless config has a size.
func newDevice(t testing.TB, config Config) *Device {
	config.Strict = true
	return newRetailDevice(t, config)
}

func newRetailDevice(t testing.TB, config Config) *Device {
	if config.Width == 0 {
		config.Width, config.Height = 8, 8
	}
	dev := must(CreateDevice(ref.Renderer(), config))
	t.Cleanup(func() { ok(dev.Close()) })
	return dev
}

type vertex struct {
	X, Y, Z, RHW float32
	Color        Color
	U, V         float32
}

const (
	vertexFVF  = FVF_XYZRHW | FVF_DIFFUSE | FVF_TEX1
	vertexSize = 28
)

// cover is one triangle over all of an 8×8 target.
func cover(c Color) []byte {
	return Bytes([]vertex{{-1, -1, 0.5, 1, c, 0, 0}, {20, -1, 0.5, 1, c, 1, 0}, {-1, 20, 0.5, 1, c, 0, 1}})
}

func draw(dev *Device, c Color) error {
	ok(dev.SetFVF(vertexFVF))
	return dev.DrawPrimitiveUP(PT_TRIANGLELIST, 1, cover(c), vertexSize)
}

func centre(dev *Device) Color {
	c := must(dev.Image()).NRGBAAt(4, 4)
	return ARGB(c.A, c.R, c.G, c.B)
}

func solidTexture(dev *Device, c Color) *Texture {
	tex := must(dev.CreateTexture(1, 1, 1, 0, FMT_A8R8G8B8, POOL_MANAGED))
	copy(must(tex.LockRect(0, nil, 0)).Bits, Bytes([]Color{c}))
	ok(tex.UnlockRect(0))
	return tex
}

func vertexBuffer(dev *Device, data []byte) *VertexBuffer {
	b := must(dev.CreateVertexBuffer(len(data), 0, 0, POOL_MANAGED))
	ok(b.Write(0, data))
	return b
}

func indexBuffer(dev *Device, indices ...uint16) *IndexBuffer {
	b := must(dev.CreateIndexBuffer(2*len(indices), 0, FMT_INDEX16, POOL_MANAGED))
	ok(b.Write(0, Bytes(indices)))
	return b
}
