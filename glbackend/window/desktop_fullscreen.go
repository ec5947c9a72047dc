//go:build cgo

package window

import (
	"image"

	"github.com/go-gl/glfw/v3.3/glfw"
)

func (s *screen) isFull() bool { return s.Window.GetMonitor() != nil }

func (s *screen) setFull(on bool) {
	if on == s.isFull() {
		return
	}
	if on {
		s.betweenDraws(s.enterFullScreen)
	} else {
		s.betweenDraws(s.leaveFullScreen)
	}
}

func (s *screen) enterFullScreen() {
	native := s.Window
	corner, size := image.Pt(native.GetPos()), image.Pt(native.GetSize())
	s.windowed = image.Rectangle{Min: corner, Max: corner.Add(size)}
	monitor := monitorUnder(s.windowed)
	if monitor == nil {
		return
	}
	mode := monitor.GetVideoMode()
	native.SetMonitor(monitor, 0, 0, mode.Width, mode.Height, mode.RefreshRate)
}

func (s *screen) leaveFullScreen() {
	was := s.windowed
	s.Window.SetMonitor(nil, was.Min.X, was.Min.Y, was.Dx(), was.Dy(), glfw.DontCare)
}

// monitorUnder returns the monitor that shows most of an area, or nil if there are none.
func monitorUnder(area image.Rectangle) (best *glfw.Monitor) {
	most := -1
	for _, monitor := range glfw.GetMonitors() {
		mode := monitor.GetVideoMode()
		desktop := image.Rect(0, 0, mode.Width, mode.Height).Add(image.Pt(monitor.GetPos()))
		shown := desktop.Intersect(area)
		pixels := shown.Dx() * shown.Dy()
		if pixels > most {
			best, most = monitor, pixels
		}
	}
	return best
}
