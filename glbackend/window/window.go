// Package window puts a device in a window, and runs its loop of input and drawing.
//
// Importing it keeps the main goroutine on the main thread, as macOS requires. Call [Open] and a
// window's methods from that goroutine. OpenGL runs on another thread, so the next frame can be
// prepared while the last is drawn.
//
// On a desktop it needs cgo: in a program built without, [Open] returns an error that says so.
// In a browser (GOOS=js) the window is a canvas, and the same program runs in it; see docs/browser.md.
package window

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/glbackend"
	"github.com/cascade9/cascade9/internal/driver"
)

const (
	defaultWidth, defaultHeight = 1280, 720

	// maxSide is the longest side that every window system accepts.
	maxSide = 16384
)

// Config describes a window. The zero value is a window of 1280 by 720 that can be resized.
type Config struct {
	Title string
	// Width and Height are the size on a display of ordinary density. On a denser one the window
	// looks as large, and has more pixels. Each is at most 16,384.
	Width, Height int

	FixedSize  bool // the user cannot resize it
	FullScreen bool // see [Window.SetFullScreen]
	NoVSync    bool // show frames as fast as they come

	// Canvas is the id of the page's canvas to draw in, in a browser. Its size is Width by Height
	// unless the page's style gives it another. If Canvas is empty, a new canvas fills the page.
	Canvas string

	// Device configures the device, except for its size, which follows the window's.
	Device d3d9.Config
	// GL configures the renderer. Unless it chooses otherwise, shaders are compiled in the background.
	GL *glbackend.Options
}

// Window is a window and the device that draws in it.
type Window struct {
	screen *screen
	dev    *d3d9.Device
	input  Input
	fitted fit
	closed bool
}

var errClosed = errors.New("window: the window is closed")

// Open shows a window. If there is no display, or it lacks OpenGL 3.3, the error says so and
// matches [d3d9.ErrNotAvailable].
func Open(config Config) (*Window, error) {
	width, height := cmp.Or(config.Width, defaultWidth), cmp.Or(config.Height, defaultHeight)
	if min(width, height) < 1 || max(width, height) > maxSide {
		return nil, fmt.Errorf("%w: a window cannot be %dx%d: its sides run from 1 to %d",
			d3d9.ErrInvalidCall, width, height, maxSide)
	}
	options := cmp.Or(config.GL, &glbackend.Options{})
	config.Width, config.Height = width, height
	w := new(Window)
	var err error
	w.screen, err = openScreen(config, options.Debug, &w.input)
	if err != nil {
		return nil, fmt.Errorf("%w (%w)", err, d3d9.ErrNotAvailable)
	}
	w.SetVSync(!config.NoVSync)
	if err := w.createDevice(config.Device, w.screen.renderer(*options)); err != nil {
		w.free()
		return nil, err
	}
	w.screen.show(config)
	w.SetFullScreen(config.FullScreen)
	return w, nil
}

func (w *Window) createDevice(config d3d9.Config, renderer d3d9.Renderer) (err error) {
	shown := w.screen.measure()
	config.Width, config.Height = 1, 1 // the renderer's limits are not known until it has started
	w.dev, err = d3d9.CreateDevice(renderer, config)
	if err != nil {
		return err
	}
	driver.CoreOf(w.dev).InWindow = true
	if err := w.fitBuffers(shown); err != nil {
		return errors.Join(err, w.dev.Close())
	}
	return nil
}

// Device returns the device that draws in the window. It lasts until [Window.Close].
func (w *Window) Device() *d3d9.Device { return w.dev }

// Run calls frame and shows what it drew, again and again. It returns when the user closes the
// window, [Window.Quit] is called, or frame or the device fails. It may be called again.
//
// Before each frame the device's buffers are brought to the window's size in pixels with
// [d3d9.Device.Resize], which resets the viewport and keeps other state. A window too large for
// the renderer gets smaller buffers, stretched to fill it. While the window is minimised there are
// no frames. The input is valid until frame returns.
func (w *Window) Run(frame func(in *Input) error) error {
	if w.closed {
		return errClosed
	}
	if frame == nil {
		return fmt.Errorf("%w: Run needs a function that draws", d3d9.ErrInvalidCall)
	}
	last := time.Now()
	w.screen.setQuitting(false)
	for {
		paused := w.screen.awaitFrame()
		if w.closed || w.screen.isQuitting() {
			return nil
		}
		shown := w.screen.measure()
		if paused || shown.X == 0 || shown.Y == 0 {
			w.screen.awaitChange()
			last = time.Now()
			continue
		}
		if err := w.fitBuffers(shown); err != nil {
			return err
		}
		now := time.Now()
		w.input.beginFrame(w.screen.units(), w.screen.density(), w.fitted, now.Sub(last))
		last = now
		err := frame(&w.input)
		w.input.endFrame()
		if err != nil || w.closed {
			return err
		}
		if err := w.dev.Present(); err != nil {
			return err
		}
	}
}

// Quit makes [Window.Run] return once the present frame has been shown. [Window.Screenshot] can
// then take a picture of it.
func (w *Window) Quit() {
	if !w.closed {
		w.screen.setQuitting(true)
	}
}

// SetTitle changes the window's title.
func (w *Window) SetTitle(title string) {
	if !w.closed {
		w.screen.setTitle(title)
	}
}

// SetVSync says whether each frame waits for the display's refresh. A driver may overrule it,
// and a browser always waits.
func (w *Window) SetVSync(on bool) { w.screen.setVSync(on) }

// FullScreen reports whether the window fills a monitor.
func (w *Window) FullScreen() bool { return !w.closed && w.screen.isFull() }

// SetFullScreen makes the window fill the monitor that it is on, at the desktop's resolution, or
// puts it back where it was. A browser may put it off until the user next clicks or types.
func (w *Window) SetFullScreen(on bool) {
	if !w.closed {
		w.screen.setFull(on)
	}
}

// CaptureMouse hides the pointer and keeps it from leaving, so that [Input.Motion] has no limit,
// as a first-person camera needs. False lets it go. A browser may put it off until the user next
// clicks or types.
func (w *Window) CaptureMouse(on bool) {
	if !w.closed {
		w.screen.captureMouse(on)
	}
}

// Close closes the device and the window. A second Close does nothing, and nor do the window's
// setters afterwards.
func (w *Window) Close() error {
	if w.closed {
		return nil
	}
	defer w.free()
	return w.dev.Close()
}

func (w *Window) free() {
	w.closed = true
	w.screen.free()
}
