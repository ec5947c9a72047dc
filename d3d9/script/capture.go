package script

import (
	"fmt"
	"io"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/script/internal/capture"
	"github.com/cascade9/cascade9/internal/atomicfile"
)

// Recorder records what a device draws. Its fields may be set at any time before Stop.
type Recorder struct {
	// Title is any text, for a comment at the top of the script.
	Title string
	// Checks ends the script with checks of up to 256 pixels of the final picture, which makes it
	// a regression test. They allow for the differences between renderers.
	Checks bool

	capture *capture.Recorder
}

// Capture starts to record a device, usually just before a frame. The device draws as ever,
// though more slowly, until [Recorder.Stop]; at other times capture costs nothing.
func Capture(dev *d3d9.Device) *Recorder { return &Recorder{capture: capture.Start(dev)} }

// Stop ends the recording. Call it before Present if the back buffer is a host's, whose picture
// may be gone afterwards. It fails if the device is closed or the script would pass a limit.
func (r *Recorder) Stop() (*Recording, error) {
	source, caveats, err := r.capture.Stop(r.Title, r.Checks)
	if err == nil {
		_, err = Parse("the script", source, nil)
	}
	if err != nil {
		return nil, fmt.Errorf("capture: %w", err)
	}
	return &Recording{source, caveats}, nil
}

// Recording is a captured frame.
type Recording struct {
	// Source is a script that needs no other file. It holds the states and the resources that the
	// frame began with, and replays to the same bytes on the renderer that drew it.
	Source []byte
	// Caveats lists the reasons why it may not, which the script's first lines repeat: the frame
	// used depth, stencil or single samples from before it began, and those cannot be read.
	Caveats []string
}

// WriteTo writes the script.
func (r *Recording) WriteTo(w io.Writer) (int64, error) {
	n, err := w.Write(r.Source)
	return int64(n), err
}

// Save writes the script to a file, whole or not at all.
func (r *Recording) Save(path string) error {
	return atomicfile.Write(path, func(w io.Writer) error {
		_, err := r.WriteTo(w)
		return err
	})
}
