package window

import (
	"image"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// FullScreen reports whether the window fills a monitor.
func (w *Window) FullScreen() bool { return !w.closed && w.screen.Window.GetMonitor() != nil }

// SetFullScreen makes the window fill the monitor that it is on, at the desktop's resolution, or
// puts it back where it was.
func (w *Window) SetFullScreen(on bool) {
	if w.closed || on == w.FullScreen() {
		return
	}
	if on {
		w.screen.betweenDraws(w.enterFullScreen)
	} else {
		w.screen.betweenDraws(w.leaveFullScreen)
	}
}

func (w *Window) enterFullScreen() {
	native := w.screen.Window
	corner, size := image.Pt(native.GetPos()), image.Pt(native.GetSize())
	w.windowed = image.Rectangle{Min: corner, Max: corner.Add(size)}
	monitor := monitorUnder(w.windowed)
	if monitor == nil {
		return
	}
	mode := monitor.GetVideoMode()
	native.SetMonitor(monitor, 0, 0, mode.Width, mode.Height, mode.RefreshRate)
}

func (w *Window) leaveFullScreen() {
	was := w.windowed
	w.screen.Window.SetMonitor(nil, was.Min.X, was.Min.Y, was.Dx(), was.Dy(), glfw.DontCare)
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
