//go:build cgo

package window_test

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/glbackend"
	"github.com/cascade9/cascade9/glbackend/window"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/xtest"
)

// A process connects to a display once, so tests of other displays run this program again.
const childVariable = "CASCADE9_WINDOW_TEST_CHILD"

func TestMain(m *testing.M) {
	if os.Getenv(childVariable) == "" {
		xtest.Main(m)
	}
	width, _ := strconv.Atoi(os.Getenv(childVariable))
	win, err := window.Open(window.Config{Width: width, Height: 100})
	if err != nil {
		fmt.Println(errors.Is(err, d3d9.ErrNotAvailable), err)
		return
	}
	defer win.Close()
	win.Run(func(in *window.Input) error {
		fmt.Println(in.Width, in.Height, in.Scale)
		win.Quit()
		return nil
	})
}

func runChild(t *testing.T, width int) string {
	t.Setenv(childVariable, strconv.Itoa(width))
	out, err := exec.Command(os.Args[0]).CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return string(out)
}

// desk is an open window, and the hands that work it.
type desk struct {
	*window.Window
	t    *testing.T
	user xtest.Window
}

func open(t *testing.T, config window.Config) desk {
	t.Helper()
	config.Title, config.Width, config.Height = t.Name(), 320, 200
	win, err := window.Open(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := win.Close(); err != nil {
			t.Error(err)
		}
	})
	return desk{win, t, xtest.Find(t, t.Name())}
}

// until runs frames until one satisfies done.
func (d desk) until(what string, done func(*window.Input) bool) {
	d.t.Helper()
	xtest.Await(d.t, what, func() (satisfied bool) {
		err := d.Run(func(in *window.Input) error {
			d.Quit()
			satisfied = done(in)
			return nil
		})
		if err != nil {
			d.t.Fatal(err)
		}
		return satisfied
	})
}

// expectPicture draws a red corner on blue, and waits for the display to show it at a size.
func (d desk) expectPicture(width, height int) {
	d.t.Helper()
	red, blue := color.NRGBA{200, 10, 20, 255}, color.NRGBA{30, 40, 250, 255}
	d.until(fmt.Sprintf("a picture of %dx%d", width, height), func(in *window.Input) bool {
		d.Device().Clear(nil, d3d9.CLEAR_TARGET, 0x001e28fa, 1, 0) // a window ignores alpha
		d.Device().Clear([]d3d9.Rect{{Right: 30, Bottom: 20}}, d3d9.CLEAR_TARGET, 0x80c80a14, 1, 0)
		m := d.user.Screenshot()
		return in.Width == width && in.Height == height && m.Rect.Size() == image.Pt(width, height) &&
			m.NRGBAAt(29, 19) == red && m.NRGBAAt(30, 19) == blue && m.NRGBAAt(29, 20) == blue && m.NRGBAAt(width-1, height-1) == blue
	})
}

func TestThePictureReachesTheDisplay(t *testing.T) {
	for name, config := range map[string]window.Config{
		"default":      {},
		"multisampled": {Device: d3d9.Config{MultiSample: d3d9.MULTISAMPLE_4_SAMPLES}},
		"plain":        {NoVSync: true, FixedSize: true, GL: &glbackend.Options{NoExtensions: true, Debug: true}},
	} {
		t.Run(name, func(t *testing.T) { open(t, config).expectPicture(320, 200) })
	}
}

func TestResizingKeepsTheState(t *testing.T) {
	s := open(t, window.Config{})
	s.Device().SetRenderState(d3d9.RS_CULLMODE, d3d9.CULL_CW)
	for _, size := range []image.Point{{501, 333}, {64, 48}} {
		s.user.Do(fmt.Sprintf("windowsize WINDOW %d %d", size.X, size.Y))
		s.expectPicture(size.X, size.Y)
		cull, _ := s.Device().GetRenderState(d3d9.RS_CULLMODE)
		if viewport := s.Device().GetViewport(); d3d9.Cull(cull) != d3d9.CULL_CW || image.Pt(viewport.Width, viewport.Height) != size {
			t.Errorf("at %v: culling %v, viewport %v", size, d3d9.Cull(cull), viewport)
		}
	}
}

func TestFullScreenAndBack(t *testing.T) {
	s := open(t, window.Config{FullScreen: true})
	s.expectPicture(xtest.Width, xtest.Height)
	was := s.FullScreen()
	s.SetFullScreen(false)
	s.expectPicture(320, 200)
	if !was || s.FullScreen() {
		t.Errorf("FullScreen was %v, and then %v", was, s.FullScreen())
	}
}

func TestKeyboard(t *testing.T) {
	s := open(t, window.Config{})
	s.user.Do("key a shift+b Left F3 keydown Control_L")
	var typed []window.Keystroke
	tapped := false
	s.until("the keys", func(in *window.Input) bool {
		typed, tapped = append(typed, in.Typed...), tapped || in.Pressed(window.KeyA)
		return in.Down(window.KeyLeftControl)
	})
	want := []window.Keystroke{
		{Key: window.KeyA, Char: 'a'}, {Key: window.KeyLeftShift}, {Key: window.KeyB, Char: 'B'},
		{Key: window.KeyLeft}, {Key: window.KeyF3}, {Key: window.KeyLeftControl},
	}
	if !slices.Equal(typed, want) || !tapped {
		t.Errorf("typed %v, want %v; A pressed: %v", typed, want, tapped)
	}
	s.until("a frame with the key held", func(in *window.Input) bool {
		return in.Down(window.KeyLeftControl) && !in.Pressed(window.KeyLeftControl) && !in.Down(window.KeyA)
	})
	s.user.Do("keyup Control_L")
	s.until("the release", func(in *window.Input) bool {
		return in.Released(window.KeyLeftControl) && !in.Down(window.KeyLeftControl)
	})
}

func TestMouse(t *testing.T) {
	s := open(t, window.Config{})
	s.user.Do("mousemove --window WINDOW 10 20")
	s.until("the pointer", func(in *window.Input) bool { return in.Pointer == mgl32.Vec2{10, 20} })

	// The whole drag happens between two frames.
	s.user.Do("mousedown 1 mousemove_relative 30 5 mouseup 1 mousemove_relative 7 7 click --repeat 2 --delay 1 4 mousedown 3")
	var motion, drag, wheel mgl32.Vec2
	pressed, released := false, false
	s.until("the right button", func(in *window.Input) bool {
		motion, drag, wheel = motion.Add(in.Motion), drag.Add(in.Drag(window.ButtonLeft)), wheel.Add(in.Wheel)
		pressed, released = pressed || in.ButtonPressed(window.ButtonLeft), released || in.ButtonReleased(window.ButtonLeft)
		return in.ButtonDown(window.ButtonRight) && !in.ButtonDown(window.ButtonLeft) && !in.ButtonDown(99)
	})
	s.user.Do("mouseup 3")
	if got, want := fmt.Sprint(motion, drag, wheel, pressed, released), "[37 12] [30 5] [0 2] true true"; got != want {
		t.Errorf("motion, drag, wheel, press and release are %s, want %s", got, want)
	}
}

func TestAClickKeepsItsPlace(t *testing.T) {
	s := open(t, window.Config{})
	// xdotool has ended before the next frame, so all of this is in one.
	s.user.Do("mousemove --window WINDOW 10 20 mousedown 1 mousemove_relative 30 5 mouseup 1 " +
		"mousemove_relative 7 7 click 3 mousemove_relative 100 0")
	want := []window.Click{
		{Button: window.ButtonLeft, Down: true, Pointer: mgl32.Vec2{10, 20}},
		{Button: window.ButtonLeft, Pointer: mgl32.Vec2{40, 25}},
		{Button: window.ButtonRight, Down: true, Pointer: mgl32.Vec2{47, 32}},
		{Button: window.ButtonRight, Pointer: mgl32.Vec2{47, 32}},
	}
	var clicks []window.Click
	var pressedAt mgl32.Vec2
	s.until("the pointer to catch up", func(in *window.Input) bool {
		clicks = append(clicks, in.Clicks...)
		if in.ButtonPressed(window.ButtonLeft) {
			pressedAt = in.Pointer
		}
		return in.Pointer == mgl32.Vec2{147, 32}
	})
	if !slices.Equal(clicks, want) || pressedAt != want[0].Pointer {
		t.Errorf("the clicks are %v, want %v; the pointer was at %v when the first was seen", clicks, want, pressedAt)
	}
}

func TestAScreenshotIsWhatTheWindowShows(t *testing.T) {
	for _, samples := range []d3d9.MultisampleType{d3d9.MULTISAMPLE_NONE, d3d9.MULTISAMPLE_4_SAMPLES} {
		t.Run(fmt.Sprint(samples), func(t *testing.T) {
			s := open(t, window.Config{Device: d3d9.Config{MultiSample: samples}})
			s.expectPicture(320, 200)
			picture, err := s.Device().Image()
			drawn, drawnErr := s.Device().GetBackBuffer().Image()
			if err := errors.Join(err, drawnErr); err != nil {
				t.Fatal(err)
			}
			if !picture.Opaque() || drawn.NRGBAAt(0, 0).A != 0x80 {
				t.Errorf("the device's picture starts with %v, and the back buffer with %v", picture.Pix[:4], drawn.Pix[:4])
			}
			s.Device().Clear(nil, d3d9.CLEAR_TARGET, 0xff00ff00, 1, 0) // not presented, so not shown
			shot, err := s.Screenshot()
			if err != nil {
				t.Fatal(err)
			}
			if shown := s.user.Screenshot(); !slices.Equal(shot.Pix, shown.Pix) {
				t.Errorf("the screenshot starts with %v, and the display with %v", shot.Pix[:4], shown.Pix[:4])
			}
		})
	}
}

func TestAWindowMayBeLargerThanTheRenderersLimit(t *testing.T) {
	for _, size := range []image.Point{{8193, 40}, {16384, 40}, {40, 16384}} {
		t.Run(fmt.Sprint("opened at ", size.X, " by ", size.Y), func(t *testing.T) {
			win, err := window.Open(window.Config{Width: size.X, Height: size.Y})
			if err != nil {
				t.Fatal(err)
			}
			if err := errors.Join(win.Device().Present(), win.Close()); err != nil {
				t.Error(err)
			}
		})
	}

	s := open(t, window.Config{})
	const width, height = 20000, 100
	buffers := s.Device().GetDeviceCaps().MaxTextureWidth
	shrink := float32(buffers) / width
	s.user.Do(fmt.Sprint("windowsize WINDOW ", width, " ", height, " windowmove WINDOW 0 0"))
	s.user.Do("mousemove --window WINDOW 1000 50")
	red := color.NRGBA{255, 0, 0, 255}
	s.until("a stretched picture, and a pointer to match", func(in *window.Input) bool {
		s.Device().Clear(nil, d3d9.CLEAR_TARGET, 0xff000000, 1, 0)
		s.Device().Clear([]d3d9.Rect{{Right: in.Width / 20, Bottom: in.Height}}, d3d9.CLEAR_TARGET, 0xffff0000, 1, 0)
		m := s.user.Screenshot()
		return in.Width == buffers && in.Scale == shrink && in.Pointer.X() == 1000*shrink &&
			m.NRGBAAt(990, 50) == red && m.NRGBAAt(1010, 50) != red
	})
}

// cramped is a renderer with no memory for a texture past some width.
type cramped struct {
	driver.Driver
	widest int
}

func (c cramped) CreateTexture(t *driver.Texture) error {
	if t.Width > c.widest {
		return driver.ErrOutOfMemory
	}
	return c.Driver.CreateTexture(t)
}

func TestAWindowShortOfMemoryDrawsSmallerAndReportsNoError(t *testing.T) {
	s := open(t, window.Config{Device: d3d9.Config{OnError: func(err error) { t.Error(err) }}})
	core := driver.CoreOf(s.Device())
	core.Driver = cramped{core.Driver, 500}
	s.user.Do("windowsize WINDOW 800 400")
	s.until("buffers of half the size", func(in *window.Input) bool { return in.Width == 400 && in.Height == 200 })
}

func TestACapturedMouseMovesWithoutLimit(t *testing.T) {
	s := open(t, window.Config{})
	s.user.Do("mousemove --window WINDOW 100 100")
	s.until("the focus", func(in *window.Input) bool { return in.Pointer.X() == 100 })
	s.CaptureMouse(true)
	var travelled float32
	s.until("more motion than the display has room for", func(in *window.Input) bool {
		s.user.Do("mousemove_relative 120 0")
		travelled += in.Motion.X()
		return travelled > xtest.Width
	})
}

func TestRunEnds(t *testing.T) {
	s, failure := open(t, window.Config{}), errors.New("no level")
	s.SetTitle("renamed ✓")
	if title := s.user.Do("getwindowname WINDOW"); title != "renamed ✓" {
		t.Errorf("the title is %q", title)
	}
	if err := s.Run(func(*window.Input) error { return failure }); err != failure {
		t.Errorf("a frame that fails gives %v", err)
	}
	if err := s.Run(func(*window.Input) error { return s.Close() }); err != nil {
		t.Errorf("a frame that closes the window gives %v", err)
	}
	s.Quit()
	s.SetFullScreen(true)
	s.CaptureMouse(true)
	if _, err := s.Screenshot(); err == nil {
		t.Error("a closed window has a screenshot")
	}
	if err := s.Run(func(*window.Input) error { return nil }); err == nil || s.FullScreen() {
		t.Error("a closed window runs")
	}
}

func TestBadConfigurations(t *testing.T) {
	for _, config := range []window.Config{{Width: -1}, {Height: 1 << 20}, {Device: d3d9.Config{Profile: "none such"}}} {
		if _, err := window.Open(config); !errors.Is(err, d3d9.ErrInvalidCall) {
			t.Errorf("%+v gives %v", config, err)
		}
	}
}

func TestNoDisplay(t *testing.T) {
	t.Setenv("DISPLAY", "")
	os.Unsetenv("DISPLAY")
	out := runChild(t, 200)
	if !strings.HasPrefix(out, "true there is no display") || !strings.Contains(out, "DISPLAY") || strings.Count(out, "\n") != 1 {
		t.Errorf("got %q, want one line that names the cause", out)
	}
}

func TestADenseDisplayGivesMorePixels(t *testing.T) {
	xtest.Run(t, "xprop", "-root", "-format", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", "Xft.dpi: 192")
	defer xtest.Run(t, "xprop", "-root", "-remove", "RESOURCE_MANAGER")
	if got := runChild(t, 200); got != "400 200 2\n" {
		t.Errorf("a window of 200x100 has size and scale %q", got)
	}
	if got := runChild(t, 16384); !strings.HasPrefix(got, "8192 50 ") && !strings.HasPrefix(got, "16384 100 ") {
		t.Errorf("the widest window, which cannot be doubled, has size and scale %q", got)
	}
}

func TestNames(t *testing.T) {
	got := fmt.Sprint(window.KeyQ, window.Key7, window.KeyPadEnter, window.Key(999), window.ButtonMiddle, window.Button(-1))
	if want := "Q 7 PadEnter Key(999) Middle Button(-1)"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
