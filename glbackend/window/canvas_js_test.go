package window_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/glbackend/window"
	"github.com/cascade9/cascade9/internal/chromium/inpage"
)

func setDisplay(t *testing.T, width, height, density int) {
	metrics := fmt.Sprintf(`{"width": %d, "height": %d, "deviceScaleFactor": %d, "mobile": false}`, width, height, density)
	inpage.Devtools(t, "Emulation.setDeviceMetricsOverride", metrics, nil)
}

// newPage has a canvas named view, 10 from the left and 20 from the top, on a display of density 2.
func newPage(t *testing.T, style string) {
	setDisplay(t, 200, 100, 2)
	inpage.Eval(t, `document.body.innerHTML = '<canvas id="view" style="position: absolute; outline: none; left: 10px; top: 20px; `+style+`">'`)
}

func openCanvas(t *testing.T, id string) *window.Window {
	t.Helper()
	win, err := window.Open(window.Config{Canvas: id, Title: "<b>Test</b>", Width: 80, Height: 60})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { win.Close() })
	return win
}

var red, blue = color.RGBA{R: 255, A: 255}, color.RGBA{B: 255, A: 255}

// runFrame draws one frame, which is blue with a red top left quarter, and has no alpha.
func runFrame(win *window.Window, look func(in *window.Input)) error {
	return win.Run(func(in *window.Input) error {
		win.Quit()
		look(in)
		quarter := []d3d9.Rect{{Right: in.Width / 2, Bottom: in.Height / 2}}
		return errors.Join(
			win.Device().Clear(nil, d3d9.CLEAR_TARGET, 0x0000ff, 1, 0),
			win.Device().Clear(quarter, d3d9.CLEAR_TARGET, 0xff0000, 1, 0))
	})
}

func inFrame(t *testing.T, win *window.Window, look func(in *window.Input)) {
	t.Helper()
	if err := runFrame(win, look); err != nil {
		t.Fatal(err)
	}
}

func expectSize(t *testing.T, win *window.Window, width, height int, scale float32) {
	t.Helper()
	inFrame(t, win, func(in *window.Input) {
		if in.Width != width || in.Height != height || in.Scale != scale {
			t.Errorf("%dx%d at scale %v, want %dx%d at %v", in.Width, in.Height, in.Scale, width, height, scale)
		}
	})
}

// expectShown looks for runFrame's picture in a part of the display, to the pixel.
func expectShown(t *testing.T, area image.Rectangle) {
	t.Helper()
	var shot struct{ Data []byte }
	inpage.Devtools(t, "Page.captureScreenshot", "{}", &shot)
	page, err := png.Decode(bytes.NewReader(shot.Data))
	if err != nil {
		t.Fatal(err)
	}
	middle, one := area.Min.Add(area.Size().Div(2)), image.Pt(1, 1)
	for at, want := range map[image.Point]color.RGBA{area.Min: red, middle.Sub(one): red, middle: blue, area.Max.Sub(one): blue} {
		if got := color.RGBAModel.Convert(page.At(at.X, at.Y)); got != want {
			t.Errorf("the page has %v at %v, want %v", got, at, want)
		}
	}
}

func TestBrowserWindowFillsThePageAndFollowsIt(t *testing.T) {
	newPage(t, "display: none")
	win := openCanvas(t, "")
	expectSize(t, win, 400, 200, 2)
	expectShown(t, image.Rect(0, 0, 400, 200))
	setDisplay(t, 120, 160, 1)
	expectSize(t, win, 120, 160, 1)
	expectShown(t, image.Rect(0, 0, 120, 160))
	if title := inpage.Eval(t, "document.title").String(); title != "<b>Test</b>" {
		t.Errorf("the title is %q", title)
	}
	picture, err := win.Screenshot()
	if err != nil || picture.NRGBAAt(0, 0) != color.NRGBA(red) {
		t.Errorf("the screenshot is not red at its corner (%v)", err)
	}
	win.Close()
	if n := inpage.Eval(t, "document.querySelectorAll('canvas').length").Int(); n != 1 {
		t.Errorf("%d canvases are left, want the page's own", n)
	}
}

func TestBrowserCanvasIsSizedByItsStyle(t *testing.T) {
	for style, want := range map[string]image.Point{"": {160, 120}, "width: 50%": {200, 150}, "width: 30px; height: 40px": {60, 80}} {
		newPage(t, style)
		win := openCanvas(t, "view")
		for range 3 { // its pixels must not feed back into its size
			expectSize(t, win, want.X, want.Y, 2)
		}
		expectShown(t, image.Rectangle{Max: want}.Add(image.Pt(20, 40)))
		win.Close()
	}
}

func TestBrowserRefusesAWrongCanvas(t *testing.T) {
	newPage(t, "")
	openCanvas(t, "view")
	inpage.Eval(t, `document.body.insertAdjacentHTML("beforeend", '<p id="text"></p><canvas id="flat">'); flat.getContext("2d")`)
	for id, want := range map[string]string{"none": "no canvas", "text": "no canvas", "view": "already", "flat": "another kind"} {
		_, err := window.Open(window.Config{Canvas: id})
		if !errors.Is(err, d3d9.ErrNotAvailable) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v, want %q", id, err, want)
		}
	}
}

func TestBrowserKeys(t *testing.T) {
	newPage(t, "")
	win := openCanvas(t, "view")
	send := func(kind, code, key string) {
		inpage.Devtools(t, "Input.dispatchKeyEvent", fmt.Sprintf(`{"type": %q, "code": %q, "key": %q}`, kind, code, key), nil)
	}
	send("keyDown", "KeyQ", "é")
	send("keyUp", "KeyQ", "é")
	send("keyDown", "ArrowLeft", "ArrowLeft")
	send("keyDown", "Numpad7", "7")
	inFrame(t, win, func(in *window.Input) {
		want := []window.Keystroke{{Key: window.KeyQ, Char: 'é'}, {Key: window.KeyLeft}, {Key: window.KeyPad7, Char: '7'}}
		if !slices.Equal(in.Typed, want) || in.Down(window.KeyQ) || !in.Released(window.KeyQ) || !in.Down(window.KeyLeft) {
			t.Errorf("got %+v", in)
		}
	})
	inpage.Eval(t, "view.blur()")
	inFrame(t, win, func(in *window.Input) {
		if in.Down(window.KeyLeft) || !in.Released(window.KeyPad7) {
			t.Errorf("keys are held after the focus has left: %+v", in)
		}
	})
}

func sendMouse(t *testing.T, kind string, x, y int, more string) {
	inpage.Devtools(t, "Input.dispatchMouseEvent", fmt.Sprintf(`{"type": %q, "x": %d, "y": %d, %s}`, kind, x, y, more), nil)
}

func TestBrowserMouse(t *testing.T) {
	newPage(t, "")
	win := openCanvas(t, "view")
	sendMouse(t, "mouseMoved", 15, 25, `"buttons": 0`)
	sendMouse(t, "mouseWheel", 15, 25, `"deltaX": 0, "deltaY": -100`)
	sendMouse(t, "mousePressed", 15, 25, `"button": "right", "buttons": 2, "clickCount": 1`)
	sendMouse(t, "mouseMoved", 115, 28, `"button": "right", "buttons": 2`) // past the canvas
	sendMouse(t, "mouseReleased", 115, 28, `"button": "right", "buttons": 0, "clickCount": 1`)
	inFrame(t, win, func(in *window.Input) {
		want := []window.Click{
			{Button: window.ButtonRight, Down: true, Pointer: mgl32.Vec2{10, 10}},
			{Button: window.ButtonRight, Pointer: mgl32.Vec2{210, 16}},
		}
		step := mgl32.Vec2{200, 6}
		if !slices.Equal(in.Clicks, want) || in.Drag(window.ButtonRight) != step || in.Motion != step || in.Wheel.Y() <= 0 {
			t.Errorf("got %+v", in)
		}
	})
}

func TestBrowserFullScreenWaitsForAClick(t *testing.T) {
	newPage(t, "")
	win := openCanvas(t, "view")
	inpage.Eval(t, `void (changed = () => new Promise((done) => (document.onfullscreenchange = done)), entered = changed())`)
	win.SetFullScreen(true)
	sendMouse(t, "mousePressed", 15, 25, `"button": "left", "buttons": 1, "clickCount": 1`)
	sendMouse(t, "mouseReleased", 15, 25, `"button": "left", "buttons": 0, "clickCount": 1`)
	inpage.Eval(t, "entered")
	if !win.FullScreen() {
		t.Error("the canvas does not fill the screen")
	}
	win.SetFullScreen(false)
	inpage.Eval(t, "changed()")
	expectSize(t, win, 160, 120, 2)
}

func TestBrowserTouch(t *testing.T) {
	newPage(t, "")
	win := openCanvas(t, "view")
	send := func(kind, points string) {
		inpage.Devtools(t, "Input.dispatchTouchEvent", fmt.Sprintf(`{"type": %q, "touchPoints": [%s]}`, kind, points), nil)
	}
	const first = `{"id": 1, "x": 40, "y": 30}`
	send("touchStart", `{"id": 1, "x": 20, "y": 30}`)
	send("touchMove", first)
	inFrame(t, win, func(in *window.Input) {
		step := mgl32.Vec2{40, 0}
		if !in.ButtonPressed(window.ButtonLeft) || in.Pointer != (mgl32.Vec2{20, 20}) || in.Drag(window.ButtonLeft) != step ||
			len(in.Touches) != 1 || in.Touches[0].Position != (mgl32.Vec2{60, 20}) || in.Touches[0].Motion != step {
			t.Errorf("one finger gave %+v", in)
		}
	})
	send("touchStart", first+`, {"id": 2, "x": 60, "y": 30}`)
	send("touchMove", first+`, {"id": 2, "x": 80, "y": 30}`)
	inFrame(t, win, func(in *window.Input) {
		growth := math.Pow(1.1, float64(in.Wheel.Y()))
		if in.ButtonDown(window.ButtonLeft) || len(in.Touches) != 2 || math.Abs(growth-2) > 0.001 {
			t.Errorf("a pinch to twice the distance gave %+v", in)
		}
	})
	send("touchEnd", "")
	inFrame(t, win, func(in *window.Input) {
		if len(in.Touches) != 0 {
			t.Errorf("fingers are left: %+v", in.Touches)
		}
	})
}

func TestBrowserRecoversFromALostContext(t *testing.T) {
	newPage(t, "")
	win := openCanvas(t, "view")
	for range 2 {
		expectSize(t, win, 160, 120, 2)
		inpage.Eval(t, `view.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext()`)
		for range 2 {
			if err := runFrame(win, func(*window.Input) {}); !errors.Is(err, d3d9.ErrDeviceLost) {
				t.Fatalf("Run gave %v, want ErrDeviceLost", err)
			}
		}
		win.Close()
		win = openCanvas(t, "view")
	}
	expectSize(t, win, 160, 120, 2)
	expectShown(t, image.Rect(20, 40, 180, 160))
}

func TestBrowserCapturesTheMouseAtAClick(t *testing.T) {
	newPage(t, "")
	win := openCanvas(t, "view")
	const nextChange = `void (changed = new Promise((done) => (document.onpointerlockchange = document.onpointerlockerror = done)))`
	holder := func() string {
		return inpage.Eval(t, `changed.then(() => document.pointerLockElement?.id ?? "nothing")`).String()
	}
	inpage.Eval(t, nextChange)
	win.CaptureMouse(true)
	sendMouse(t, "mousePressed", 15, 25, `"button": "left", "buttons": 1, "clickCount": 1`)
	sendMouse(t, "mouseReleased", 15, 25, `"button": "left", "buttons": 0, "clickCount": 1`)
	if got := holder(); got != "view" {
		t.Fatalf("%s has the mouse", got)
	}
	inFrame(t, win, func(*window.Input) {})
	inpage.Eval(t, `view.dispatchEvent(new PointerEvent("pointermove", {movementX: 500, movementY: -3}))`)
	inFrame(t, win, func(in *window.Input) {
		if in.Motion != (mgl32.Vec2{1000, -6}) {
			t.Errorf("the motion is %v", in.Motion)
		}
	})
	inpage.Eval(t, nextChange)
	win.CaptureMouse(false)
	if got := holder(); got != "nothing" {
		t.Errorf("%s still has the mouse", got)
	}
}
