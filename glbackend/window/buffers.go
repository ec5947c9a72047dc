package window

import (
	"errors"
	"fmt"
	"image"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
)

// fitBuffers gives the device the window's size in pixels. If the renderer cannot draw a picture
// so large, it gets a smaller one of the same shape, which Present stretches.
func (w *Window) fitBuffers(shown image.Point) error {
	if shown == w.fitted.shown && w.bufferSize() == w.fitted.buffers {
		return nil
	}
	core := driver.CoreOf(w.dev)
	longest := min(max(shown.X, shown.Y), core.Driver.Limits().TextureSize)
	for {
		size := withLongestSide(shown, longest)
		err := core.TryResize(size.X, size.Y)
		if err == nil {
			w.fitted = fit{shown: shown, buffers: size}
			return nil
		}
		if !errors.Is(err, d3d9.ErrOutOfVideoMemory) || longest <= 1 {
			return fmt.Errorf("fitting the device to the window: %w", err)
		}
		longest /= 2
	}
}

// fit is a size of the window, and the size of the device's buffers for it.
type fit struct{ shown, buffers image.Point }

func (w *Window) bufferSize() image.Point {
	config := w.dev.Config()
	return image.Pt(config.Width, config.Height)
}

func withLongestSide(size image.Point, longest int) image.Point {
	was := max(size.X, size.Y, 1)
	scaled := func(side int) int { return max(1, (side*longest+was/2)/was) }
	return image.Pt(scaled(size.X), scaled(size.Y))
}

// Screenshot returns what the window shows: the last frame that was presented, opaque whatever
// alpha the back buffer holds. Resizing the window clears it until the next frame is presented.
func (w *Window) Screenshot() (*image.NRGBA, error) {
	if w.closed {
		return nil, errClosed
	}
	size := w.bufferSize()
	front, err := w.dev.CreateOffscreenPlainSurface(size.X, size.Y, d3d9.FMT_A8R8G8B8, d3d9.POOL_SCRATCH)
	if err != nil {
		return nil, err
	}
	defer front.Release()
	if err := w.dev.GetFrontBufferData(front); err != nil {
		return nil, err
	}
	return front.Image()
}
