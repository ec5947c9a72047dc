package window

import (
	"image"
	"sync/atomic"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/cascade9/cascade9/glbackend/internal/engine"
	"github.com/cascade9/cascade9/glbackend/internal/glfwgl"
)

// screen is the window as the engine's thread sees it. That thread may not ask GLFW about the
// window, so the main one leaves it the answers.
type screen struct {
	*glfwgl.Context
	size  atomic.Uint64 // width above height
	vsync atomic.Bool

	paced, pacedByVSync bool // the engine thread's own
}

var _ engine.Screen = (*screen)(nil)

// measure returns the window's size in pixels, and keeps it for Size.
func (s *screen) measure() (width, height int) {
	width, height = s.Window.GetFramebufferSize()
	s.size.Store(uint64(width)<<32 | uint64(height))
	return width, height
}

func (s *screen) Size() (width, height int) {
	size := s.size.Load()
	return int(size >> 32), int(uint32(size))
}

func (s *screen) Swap() {
	if vsync := s.vsync.Load(); !s.paced || vsync != s.pacedByVSync {
		s.paced, s.pacedByVSync = true, vsync
		interval := 0
		if vsync {
			interval = 1
		}
		glfw.SwapInterval(interval)
	}
	s.Window.SwapBuffers()
}

// FullScreen reports whether the window fills a monitor.
func (w *Window) FullScreen() bool { return !w.closed && w.screen.Window.GetMonitor() != nil }

// SetFullScreen makes the window fill the monitor that it is on, at the desktop's resolution, or
// puts it back where it was.
func (w *Window) SetFullScreen(on bool) {
	native := w.screen.Window
	switch {
	case w.closed || on == w.FullScreen():
	case on:
		corner := image.Pt(native.GetPos())
		w.windowed = image.Rectangle{corner, corner.Add(image.Pt(native.GetSize()))}
		if monitor := monitorUnder(w.windowed); monitor != nil {
			mode := monitor.GetVideoMode()
			native.SetMonitor(monitor, 0, 0, mode.Width, mode.Height, mode.RefreshRate)
		}
	default:
		native.SetMonitor(nil, w.windowed.Min.X, w.windowed.Min.Y, w.windowed.Dx(), w.windowed.Dy(), glfw.DontCare)
	}
}

// monitorUnder returns the monitor that shows most of an area, or nil if there are none.
func monitorUnder(area image.Rectangle) (best *glfw.Monitor) {
	most := -1
	for _, monitor := range glfw.GetMonitors() {
		mode := monitor.GetVideoMode()
		shown := image.Rect(0, 0, mode.Width, mode.Height).Add(image.Pt(monitor.GetPos())).Intersect(area)
		if pixels := shown.Dx() * shown.Dy(); pixels > most {
			best, most = monitor, pixels
		}
	}
	return best
}
