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
	"github.com/cascade9/cascade9/internal/driver"
)

// Recorder gathers a [Report] of what a device draws between Start and Stop, on any renderer.
// The zero Recorder is ready for use. It belongs to the goroutine that has the device.
type Recorder struct {
	// Where names the place of the call that is running. If it is nil, places are the file and
	// line of the Go code that called the device.
	Where func() string

	tap      *tap // nil unless it is recording
	warnings []Warning
}

// Start begins to record a device. A recording that was running is dropped.
func (r *Recorder) Start(dev *d3d9.Device) {
	if r.tap != nil {
		r.Stop()
	}
	if !isDevice(dev) {
		return
	}
	core := driver.CoreOf(dev)
	r.tap = &tap{next: core.Driver, recording: newRecording(r, dev)}
	core.Driver = r.tap
}

// Warn adds a warning to the report. Make it the device's Config.OnWarning.
func (r *Recorder) Warn(w d3d9.Warning) {
	r.warnings = append(r.warnings, Warning{w, r.place()})
}

// Watch adds to the report the history from now on of a pixel of the back buffer, where (0, 0)
// is the top left. The device must be the reference renderer's.
func (r *Recorder) Watch(x, y int) error {
	if r.tap == nil {
		return errors.New("the recorder has not been started")
	}
	recording := r.tap.recording
	config := recording.dev.Config()
	if !image.Pt(x, y).In(image.Rect(0, 0, config.Width, config.Height)) {
		return fmt.Errorf("pixel (%d, %d) is outside the %d×%d picture", x, y, config.Width, config.Height)
	}
	w, err := startWatching(recording.dev, x, y, r.place)
	if err != nil {
		return err
	}
	r.tap.watcher = w
	return nil
}

// Stop ends the recording and returns its report. If nothing was drawn, the one configuration
// is the device's present state, with a 2D texture assumed at every stage if none is bound.
func (r *Recorder) Stop() Report {
	report := Report{Warnings: r.warnings}
	r.warnings = nil
	if r.tap == nil {
		return report
	}
	t := r.tap
	r.tap = nil

	core := driver.CoreOf(t.recording.dev)
	report.Configurations = t.recording.stop()
	if t.watcher != nil {
		report.History = t.watcher.stop()
	}
	// If another tool has wrapped the tap since, the tap stays, and only passes calls on.
	t.recording, t.watcher = nil, nil
	if core.Driver == t {
		core.Driver = t.next
	}
	return report
}

// library starts the name of every function in package d3d9 and the packages under it.
var library = reflect.TypeFor[d3d9.Device]().PkgPath()

func (r *Recorder) place() string {
	if r.Where != nil {
		return r.Where()
	}
	const maxDepth = 64
	callers := make([]uintptr, maxDepth)
	frames := runtime.CallersFrames(callers[:runtime.Callers(1, callers)])
	for {
		frame, more := frames.Next()
		inLibrary := strings.HasPrefix(frame.Function, library) && !strings.HasSuffix(frame.File, "_test.go")
		if !inLibrary || !more {
			return fmt.Sprintf("%s:%d", filepath.Base(frame.File), frame.Line)
		}
	}
}
