package main

import (
	"errors"
	"fmt"
	"image"
	"os"
	"strings"
	"time"
	"unicode"

	"github.com/cascade9/cascade9/cmd/internal/backend"
	"github.com/cascade9/cascade9/cmd/internal/output"
	"github.com/cascade9/cascade9/cmd/internal/scene"
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/ref"
	"github.com/cascade9/cascade9/d3d9/script"
	"github.com/cascade9/cascade9/glbackend/window"
	"github.com/cascade9/cascade9/internal/demos"
	"github.com/cascade9/cascade9/internal/demos/ui"
	"github.com/cascade9/cascade9/internal/imagediff"
)

// mode is whose picture the window shows.
type mode int

const (
	showGL mode = iota
	showReference
	showDifference
)

func (m mode) String() string { return [...]string{"OpenGL", "reference", "difference"}[m] }

// toggle goes to another mode, or from it back to OpenGL.
func (m *mode) toggle(other mode) {
	if *m == other {
		other = showGL
	}
	*m = other
}

type viewer struct {
	*command
	window   *window.Window
	gl, ref  *demos.Screen // the reference is made when it is first wanted
	subjects []demos.Demo
	current  int

	mode                    mode
	paused, bare, capturing bool

	frames     int
	title      string
	meter      meter
	picture    picture // of the reference or the difference
	difference imagediff.Result
	news       []string
	newsUntil  time.Time
}

func (v *viewer) subject() demos.Demo { return v.subjects[v.current] }

func (v *viewer) close() error {
	var err error
	if v.ref != nil {
		err = v.ref.Device.Close()
	}
	return errors.Join(err, v.window.Close())
}

// openerLike makes devices with the same renderer as one of the viewer's.
func (v *viewer) openerLike(dev *d3d9.Device) scene.Opener {
	choice := backend.Choice{Backend: backend.Ref}
	choice.Flags = backend.Flags{ProfileFlag: v.ProfileFlag, StrictFlag: v.StrictFlag, Compile: "now"}
	if dev == v.gl.Device {
		choice.Backend = backend.GL
	}
	return choice.Open
}

func (v *viewer) frame(in *window.Input) error {
	v.obey(in)
	if v.mode != showGL {
		if err := v.fitReference(); err != nil {
			return err
		}
	}
	v.meter.watch(v.drawing().Device)
	if err := v.draw(); err != nil {
		return err
	}
	if v.capturing {
		v.capturing = false
		v.news, v.newsUntil = v.capture(), time.Now().Add(6*time.Second)
		if err := v.draw(); err != nil {
			return err
		}
	}
	v.meter.tick()
	if err := v.annotate(); err != nil {
		return err
	}
	if v.frames++; v.Frames == nil || v.frames < *v.Frames {
		return nil
	}
	v.window.Quit()
	if v.Screenshot == "" {
		return nil
	}
	shot, err := v.gl.Device.Image()
	if err != nil {
		return err
	}
	return output.WritePNG(v.Screenshot, shot)
}

var arrows = map[window.Key]ui.Key{
	window.KeyLeft: ui.Left, window.KeyRight: ui.Right, window.KeyUp: ui.Up, window.KeyDown: ui.Down,
}

// obey acts on the viewer's own keys, and hands the rest of the input to the subject.
func (v *viewer) obey(in *window.Input) {
	perPixel := 1 / ui.Scale(in.Width, in.Height)
	rest := ui.Input{
		Seconds: min(in.Elapsed.Seconds(), 0.25), // loading is not a reason to jump
		Pointer: in.Pointer.Mul(perPixel), Clicked: in.ButtonPressed(window.ButtonLeft),
		Drag: in.Drag(window.ButtonLeft).Mul(perPixel), Wheel: in.Wheel.Y(),
	}
	for _, stroke := range in.Typed {
		char := unicode.ToLower(stroke.Char)
		switch {
		case arrows[stroke.Key] != 0:
			rest.Keys = append(rest.Keys, arrows[stroke.Key])
		case stroke.Repeat:
		case stroke.Key == window.KeyEscape:
			v.window.Quit()
		case stroke.Key == window.KeyTab:
			v.current = (v.current + 1) % len(v.subjects)
		case char == ' ':
			v.paused = !v.paused
		case char == 'r':
			v.mode.toggle(showReference)
		case char == 'd':
			v.mode.toggle(showDifference)
		case char == 'c':
			v.capturing = true
		case char == 'f':
			v.window.SetFullScreen(!v.window.FullScreen())
		case char == 'h':
			v.bare = !v.bare
		case char != 0:
			rest.Keys = append(rest.Keys, ui.Key(char))
		}
	}
	if v.Frames != nil {
		rest.Seconds = 1.0 / 60
	}
	if v.paused {
		rest.Seconds = 0
	}
	v.subject().Update(rest)
}

// drawing returns the screen whose work is counted and captured.
func (v *viewer) drawing() *demos.Screen {
	if v.mode == showReference {
		return v.ref
	}
	return v.gl
}

// draw puts the mode's picture in the window's back buffer.
func (v *viewer) draw() error {
	if v.mode == showGL {
		return v.gl.Draw(v.subject())
	}
	shown, err := v.pictureOf(v.ref)
	if err != nil {
		return err
	}
	if v.mode == showDifference {
		got, err := v.pictureOf(v.gl)
		if err != nil {
			return err
		}
		v.difference = imagediff.Compare(shown, got, imagediff.Renderers)
		shown = v.difference.Picture()
	}
	c := v.gl.Canvas
	if err := errors.Join(c.Begin(), v.picture.set(v.gl.Device, shown)); err != nil {
		return err
	}
	return c.Picture(ui.Box{W: c.Width, H: c.Height}, v.picture.texture)
}

func (v *viewer) pictureOf(screen *demos.Screen) (*image.NRGBA, error) {
	if err := screen.Draw(v.subject()); err != nil {
		return nil, err
	}
	return screen.Device.Image()
}

// fitReference makes sure of a reference device that is the size of the window.
func (v *viewer) fitReference() error {
	config := v.gl.Device.Config()
	if v.ref == nil {
		dev, err := d3d9.CreateDevice(ref.Renderer(), config)
		if err == nil {
			v.ref, err = demos.NewScreen(dev)
		}
		return err
	}
	have := v.ref.Device.Config()
	if have.Width != config.Width || have.Height != config.Height {
		return v.ref.Device.Resize(config.Width, config.Height)
	}
	return nil
}

// capture draws the frame again into a script, and returns what to tell the user.
func (v *viewer) capture() []string {
	if _, isStill := v.subject().(*still); isStill {
		return []string{"Only demos and models can be captured."}
	}
	screen, title := v.drawing(), v.subject().Describe().Title
	recorder := script.Capture(screen.Device)
	recorder.Title, recorder.Checks = title, true
	drawErr := screen.Draw(v.subject())
	recording, err := recorder.Stop()
	path := unusedName("capture-%d.d3d")
	if err = errors.Join(drawErr, err); err == nil {
		err = recording.Save(path)
	}
	if err != nil {
		return strings.Split("The frame was not captured: "+err.Error(), "\n")
	}
	fmt.Println(path)
	return append([]string{"Captured the frame in " + path}, recording.Caveats...)
}

func unusedName(format string) string {
	for n := 1; ; n++ {
		name := fmt.Sprintf(format, n)
		if _, err := os.Lstat(name); err != nil { // any failure but absence comes up again when saving
			return name
		}
	}
}
