package script

import (
	"errors"
	"fmt"
	"image"
	"io"
	"slices"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/ref"
	"github.com/cascade9/cascade9/d3d9/script/internal/capture"
	"github.com/cascade9/cascade9/d3d9/script/internal/lang"
	"github.com/cascade9/cascade9/internal/atomicfile"
	"github.com/cascade9/cascade9/internal/driver"
)

// Recorder records what a device draws. Its fields may be set at any time before Stop.
type Recorder struct {
	// Title is any text, for a comment at the top of the script.
	Title string
	// Checks ends the script with checks of up to 256 pixels of the final picture, which makes it
	// a regression test. They allow for the differences between renderers, and fail if nothing is drawn.
	Checks bool

	capture *capture.Recorder
}

// Capture starts to record a device, usually just before a frame. The device draws as ever,
// though more slowly, until [Recorder.Stop]; at other times capture costs nothing.
func Capture(dev *d3d9.Device) *Recorder {
	if isMissing(dev) {
		return &Recorder{}
	}
	return &Recorder{capture: capture.Start(dev)}
}

// Stop ends the recording. Call it before Present if the back buffer is a host's, whose picture
// may be gone afterwards. It fails if the device is closed or the script would pass a limit.
func (r *Recorder) Stop() (*Recording, error) {
	recording, err := r.stop()
	if err != nil {
		return nil, fmt.Errorf("capture: %w", err)
	}
	return recording, nil
}

func (r *Recorder) stop() (*Recording, error) {
	if r.capture == nil {
		return nil, errNoDevice
	}
	frame, err := r.capture.Stop(r.Title)
	if err != nil {
		return nil, err
	}
	s, err := Parse("the script", frame.Source, nil)
	if err != nil {
		return nil, err
	}
	if r.Checks {
		undrawn, err := s.pictureWithoutDraws()
		if err != nil {
			return nil, err
		}
		frame.Source = slices.Concat(frame.Source, capture.Checks(frame.Picture, undrawn), frame.QueryChecks)
		if len(frame.Source) > lang.MaxSourceBytes {
			return nil, errors.New(lang.TooLarge)
		}
	}
	return &Recording{frame.Source, frame.Caveats}, nil
}

// pictureWithoutDraws plays a capture on the reference renderer, with the frame's draws left out.
func (s *Script) pictureWithoutDraws() (*image.NRGBA, error) {
	config := s.config
	config.MultiSample = d3d9.MULTISAMPLE_NONE // the reference may lack the number
	config.OnWarning = func(d3d9.Warning) {}   // the program has had them
	dev, err := d3d9.CreateDevice(ref.Renderer(), config)
	if err != nil {
		return nil, err
	}
	defer dev.Close()
	p := s.NewPlayer(dev)
	p.SetUp()
	core := driver.CoreOf(dev)
	core.Driver = withoutDraws{core.Driver}
	p.Frame()
	return dev.Image()
}

type withoutDraws struct{ driver.Driver }

func (withoutDraws) Draw(*driver.State, *driver.Draw) {}

// Recording is a captured frame.
type Recording struct {
	// Source is a script that needs no other file. It holds the states and the resources that the
	// frame began with, and replays to the same bytes on the renderer that drew it.
	Source []byte
	// Caveats lists the reasons why it may not, which the script's first lines repeat: the frame
	// used a multisampled surface's contents from before it began, and single samples cannot be read.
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
