package explain

import (
	"encoding/binary"
	"fmt"
	"image"
	"slices"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/internal/trace"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
)

// A watcher writes the history of one pixel.
type watcher struct {
	dev     *d3d9.Device
	place   func() string
	history History

	fragments    []trace.Fragment // of the draw call that is running
	eventsBefore int              // how many there were when that call began
	picture      pixel.Image      // room to read the back buffer into
}

func startWatching(dev *d3d9.Device, x, y int, place func() string) (*watcher, error) {
	w := &watcher{dev: dev, place: place, history: History{X: x, Y: y}}
	if err := dev.Finish(); err != nil { // such as that the device is closed
		return nil, err
	}
	if err := trace.Watch(dev, x, y, func(f trace.Fragment) { w.fragments = append(w.fragments, f) }); err != nil {
		return nil, err
	}
	w.history.First = w.read(driver.Surface{Texture: driver.TextureOf(dev.GetBackBuffer())})
	return w, nil
}

func (w *watcher) stop() *History {
	trace.Watch(w.dev, 0, 0, nil) // it cannot fail, having worked before
	history := w.history
	return &history
}

func (w *watcher) covers(area image.Rectangle) bool {
	return image.Pt(w.history.X, w.history.Y).In(area)
}

// isOwn reports whether a surface is the device's back buffer or its depth buffer.
func isOwn(s driver.Surface) bool { return s.Exists() && s.Texture.BackBuffer }

func (w *watcher) note(e Event) {
	e.Place = w.place()
	w.history.Events = append(w.history.Events, e)
}

func (w *watcher) noteClear(c driver.Clear) {
	if !w.covers(c.Rect) {
		return
	}
	after := w.history.last()
	var cleared []string
	if c.Color && isOwn(c.Target) {
		cleared = append(cleared, fmt.Sprint("colour to ", d3d9.ColorValue(c.ColorValue).Color()))
		after = w.read(c.Target)
	}
	depthMatters := isOwn(c.Target) || isOwn(c.DepthBuffer)
	if c.Depth && depthMatters {
		cleared = append(cleared, fmt.Sprint("depth to ", c.DepthValue))
	}
	if c.Stencil && depthMatters {
		cleared = append(cleared, fmt.Sprint("stencil to ", c.StencilValue))
	}
	if len(cleared) > 0 {
		w.note(Event{Summary: "clear " + join(", ", cleared...), After: after})
	}
}

// noteChange follows a call that has replaced an area of a surface.
func (w *watcher) noteChange(dst driver.Surface, area image.Rectangle, summary string) {
	if !isOwn(dst) || !w.covers(area) {
		return
	}
	after := w.history.last()
	if dst.Texture.Role == driver.ColorTarget {
		after = w.read(dst)
	}
	w.note(Event{Summary: summary, After: after})
}

func (w *watcher) beginCall() {
	w.fragments = nil
	w.eventsBefore = len(w.history.Events)
}

var outcomes = map[trace.Outcome]Outcome{
	trace.Written:           Written,
	trace.FailedAlphaTest:   FailedAlphaTest,
	trace.FailedStencilTest: FailedStencilTest,
	trace.FailedDepthTest:   FailedDepthTest,
	trace.Killed:            Killed,
}

// noteDraw follows each piece of a draw call, and leaves one event for the whole call.
func (w *watcher) noteDraw(u *setup, configuration int) {
	s := u.state
	target := slices.IndexFunc(s.Targets[:], isOwn)
	onlyDepth := u.call.targets[0] == d3d9.FMT_NULL && isOwn(s.DepthBuffer)
	if len(w.fragments) == 0 || target == noTarget && !onlyDepth {
		return
	}
	w.history.Events = w.history.Events[:w.eventsBefore]
	e := Event{
		Summary: fmt.Sprintf("draw %d, in configuration %d", w.fragments[0].Draw+1, configuration),
		steps:   u.describeFragments(w.fragments, target),
	}
	for _, f := range w.fragments {
		e.Fragments = append(e.Fragments, Fragment{Color: f.Color, Outcome: outcomes[f.Outcome], Before: f.Before, After: f.After})
	}
	switch target {
	case 0:
		e.After = w.fragments[len(w.fragments)-1].After.Color()
	case noTarget:
		e.After = w.history.last()
		e.steps.addf("pixel", "%v, as before: the target is FMT_NULL", e.After)
	default:
		e.After = w.read(s.Targets[target])
		e.steps.add("pixel", e.After.String())
	}
	w.note(e)
}

// read returns the watched pixel of a colour target of the reference renderer.
func (w *watcher) read(s driver.Surface) d3d9.Color {
	size := s.Bounds().Size()
	if w.picture.Width != size.X || w.picture.Height != size.Y {
		w.picture = pixel.NewImage(pixel.A8R8G8B8, size.X, size.Y, 1)
	}
	driver.CoreOf(w.dev).Renderer.Read(s, w.picture) // only OpenGL can fail at this
	const pixelSize = 4
	row := w.picture.Row(w.history.Y, 0)
	return d3d9.Color(binary.LittleEndian.Uint32(row[pixelSize*w.history.X:]))
}
