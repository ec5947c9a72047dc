//go:build cgo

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
	size  atomic.Pointer[image.Point]
	vsync atomic.Bool

	input    *Input
	windowed image.Rectangle // where to return to from full screen

	paced, pacedByVSync bool // the engine thread's own
}

var _ engine.Screen = (*screen)(nil)

// betweenDraws makes a call of GLFW's during which the window may move or change size.
func (s *screen) betweenDraws(call func()) {
	s.Lock()
	defer s.Unlock()
	call()
}

// keepWithin limits the window's sides in pixels, which a dense display has multiplied.
func (s *screen) keepWithin(longest int) {
	pixels, units := image.Pt(s.Window.GetFramebufferSize()), image.Pt(s.Window.GetSize())
	if max(pixels.X, pixels.Y) > longest {
		size := withLongestSide(units, max(units.X, units.Y)*longest/max(pixels.X, pixels.Y))
		s.Window.SetSize(size.X, size.Y)
	}
}

// measure returns the window's size in pixels, and keeps it for Size.
func (s *screen) measure() image.Point {
	size := image.Pt(s.Window.GetFramebufferSize())
	known := s.size.Load()
	if known == nil || *known != size {
		s.size.Store(new(size))
	}
	return size
}

func (s *screen) Size() (width, height int) {
	size := s.size.Load()
	return size.X, size.Y
}

func (s *screen) Swap() {
	vsync := s.vsync.Load()
	if !s.paced || vsync != s.pacedByVSync {
		s.paced, s.pacedByVSync = true, vsync
		interval := 0
		if vsync {
			interval = 1
		}
		glfw.SwapInterval(interval)
	}
	s.Window.SwapBuffers()
}
