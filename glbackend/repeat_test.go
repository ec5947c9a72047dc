package glbackend_test

import (
	"image"
	"slices"
	"testing"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/ref"
	"github.com/cascade9/cascade9/glbackend"
	"github.com/cascade9/cascade9/internal/imagediff"
)

// Frames that nothing waits for hand their mapped memory round while the driver may still be reading
// it. Each frame paints a row of its own, so a vertex that was overwritten too soon shows.
func TestStreamedVerticesSurviveFramesInFlight(t *testing.T) {
	const width, frames, coats = 64, 48, 40
	for _, opts := range []glbackend.Options{{}, {NoExtensions: true}} {
		dev := newDevice(t, debugRenderer(opts), width, frames)
		want := image.NewNRGBA(image.Rect(0, 0, width, frames))
		for y := range frames {
			for i := range coats * width {
				color := shade(i + y)
				must(t, fill(dev, image.Rect(i%width, y, i%width+1, y+1), 0.5, color))
				copy(want.Pix[want.PixOffset(i%width, y):], []byte{byte(color >> 16), byte(color >> 8), byte(color), 0xff})
			}
			must(t, dev.Present())
		}
		wantLike(t, "the rows", want, pictureOf(t, dev), imagediff.Limits{})
	}
}

func TestDrawLargerThanMappedMemoryKeepsItsPlace(t *testing.T) {
	const moreThanFits = 16000 // triangles
	dev := newDevice(t, debugRenderer(glbackend.Options{}), 3, 1)
	q := quad(image.Rect(1, 0, 3, 1), 0.5, green)
	large := d3d9.Bytes(slices.Repeat([]corner{q[0], q[1], q[2], q[2], q[1], q[3]}, moreThanFits/2))
	for range 4 {
		must(t, fill(dev, image.Rect(0, 0, 3, 1), 0.5, red))
		must(t, dev.DrawPrimitiveUP(d3d9.PT_TRIANGLELIST, moreThanFits, large, cornerSize))
		must(t, fill(dev, image.Rect(2, 0, 3, 1), 0.5, blue))
		wantRows(t, pictureOf(t, dev), "rgb")
	}
}

// Some calls mark no state as changed, and must still not be missed by the short way of a repeated draw.
func TestRepeatedDrawsKeepTheRules(t *testing.T) {
	for name, renderer := range map[string]d3d9.Renderer{"gl": debugRenderer(glbackend.Options{}), "ref": ref.Renderer()} {
		t.Run(name, func(t *testing.T) {
			dev := newDevice(t, renderer, 4, 1)
			const enoughForARun = 20
			run := func(x int, color d3d9.Color) {
				for range enoughForARun {
					must(t, fill(dev, image.Rect(x, 0, x+1, 1), 0.5, color))
				}
			}
			run(0, red)
			if got := dev.Stats().Draws; got != enoughForARun {
				t.Errorf("%d draws were counted as %d", enoughForARun, got)
			}
			short := dev.DrawPrimitiveUP(d3d9.PT_TRIANGLESTRIP, 2, make([]byte, 3*cornerSize), cornerSize)
			wantError(t, short, d3d9.ErrInvalidCall, "vertex 3")

			run(1, green)
			buffer, err := dev.CreateVertexBuffer(cornerSize, 0, cornerFVF, d3d9.POOL_MANAGED)
			must(t, err)
			must(t, dev.SetStreamSource(0, buffer, 0, cornerSize), fill(dev, image.Rect(2, 0, 3, 1), 0.5, blue))
			if bound, _, _, _ := dev.GetStreamSource(0); bound != nil {
				t.Error("stream 0 still has its buffer")
			}

			run(2, blue)
			must(t, dev.SetStreamSource(0, buffer, 4, cornerSize), dev.SetStreamSource(0, nil, 0, 0))
			run(2, blue)
			if _, offset, _, _ := dev.GetStreamSource(0); offset != 0 {
				t.Error("stream 0 still has its offset")
			}

			run(3, red)
			must(t, dev.Clear([]d3d9.Rect{{Left: 3, Right: 4, Bottom: 1}}, d3d9.CLEAR_TARGET, black, 1, 0))
			must(t, fill(dev, image.Rect(3, 0, 4, 1), 0.5, white))
			wantRows(t, pictureOf(t, dev), "rgbw")

			run(0, red)
			must(t, dev.Close())
			wantError(t, fill(dev, image.Rect(0, 0, 1, 1), 0.5, red), d3d9.ErrInvalidCall, "closed")
		})
	}
}
