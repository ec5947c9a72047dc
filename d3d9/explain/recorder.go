package explain

import (
	"errors"
	"fmt"
	"image"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/internal/trace"
	"github.com/cascade9/cascade9/d3d9/script"
	"github.com/cascade9/cascade9/internal/driver"
)

// Recorder gathers a [Report] of what a device draws between Start and Stop, on any renderer.
// The zero Recorder is ready for use. It belongs to the goroutine that has the device.
type Recorder struct {
	// Where names the place of the call that is running. If it is nil, places are the file and
	// line of the Go code that called the device.
	Where func() string

	tap    *tap
	report Report
}

// Start begins to record a device. A recording that was running is dropped.
func (r *Recorder) Start(dev *d3d9.Device) {
	if r.tap != nil {
		r.Stop()
	}
	core := driver.CoreOf(dev)
	r.tap = &tap{Driver: core.Driver, recorder: r, dev: dev, numbers: map[variant]int{}, current: -1}
	core.Driver = r.tap
}

// Warn adds a warning to the report. Make it the device's Config.OnWarning.
func (r *Recorder) Warn(w d3d9.Warning) {
	r.report.Warnings = append(r.report.Warnings, Warning{w, r.place()})
}

var errNotStarted = errors.New("the recorder has not been started")

// Watch adds to the report the history from now on of a pixel of the back buffer, where (0, 0)
// is the top left. The device must be the reference renderer's.
func (r *Recorder) Watch(x, y int) error {
	t := r.tap
	if t == nil {
		return errNotStarted
	}
	if c := t.dev.Config(); !image.Pt(x, y).In(image.Rect(0, 0, c.Width, c.Height)) {
		return fmt.Errorf("pixel (%d, %d) is outside the %d×%d picture", x, y, c.Width, c.Height)
	}
	if err := trace.Watch(t.dev, x, y, func(f trace.Fragment) { t.fragments = append(t.fragments, f) }); err != nil {
		return err
	}
	t.history = &History{X: x, Y: y}
	t.history.First = t.read(driver.Surface{Texture: driver.TextureOf(t.dev.GetBackBuffer())})
	return nil
}

// Play runs a whole script on the device that is being recorded, with its lines as the places.
func (r *Recorder) Play(s *script.Script) (script.Result, error) {
	if r.tap == nil {
		return script.Result{}, errNotStarted
	}
	player := s.NewPlayer(r.tap.dev)
	defer player.Close()
	defer func(where func() string) { r.Where = where }(r.Where)
	r.Where = func() string { return fmt.Sprintf("%s:%d", player.Position().File, player.Position().Line) }
	player.SetUp()
	player.Frame()
	player.Rest()
	return player.Result(), nil
}

// Stop ends the recording and returns its report. If nothing was drawn, the one configuration
// is the device's present state, with a 2D texture assumed at every stage if none is bound.
func (r *Recorder) Stop() Report {
	report, t := r.report, r.tap
	r.report, r.tap = Report{}, nil
	if t == nil {
		return report
	}
	if report.History = t.history; t.history != nil {
		trace.Watch(t.dev, 0, 0, nil) // it worked before
	}
	// Another tool may have wrapped the tap since, which then stays and passes calls on.
	t.recorder, t.history = nil, nil
	if core := driver.CoreOf(t.dev); core.Driver == t {
		core.Driver = t.Driver
	}
	if report.Configurations == nil {
		report.Configurations = []Configuration{current(t.dev, d3d9.PT_TRIANGLELIST, true)}
	}
	return report
}

var library = reflect.TypeFor[d3d9.Device]().PkgPath()

func (r *Recorder) place() string {
	if r.Where != nil {
		return r.Where()
	}
	callers := make([]uintptr, 64)
	frames := runtime.CallersFrames(callers[:runtime.Callers(1, callers)])
	for {
		frame, more := frames.Next()
		if !more || !strings.HasPrefix(frame.Function, library) || strings.HasSuffix(frame.File, "_test.go") {
			return fmt.Sprintf("%s:%d", filepath.Base(frame.File), frame.Line)
		}
	}
}
