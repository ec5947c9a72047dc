package window

import (
	"errors"
	"fmt"
	"image"
	"math"
	"strings"
	"syscall/js"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/glbackend"
	"github.com/cascade9/cascade9/glbackend/internal/engine"
	"github.com/cascade9/cascade9/glbackend/internal/glapi/webgl"
)

// screen is a canvas of the page.
type screen struct {
	*webgl.Context
	document, canvas js.Value
	fillsPage        bool        // the canvas is ours, and not the page's
	asked            image.Point // the size that the canvas was last given

	frames   chan struct{}
	onFrame  js.Func
	request  js.Value // of requestAnimationFrame
	quitting bool
	wasAway  bool // the page has been hidden since the last frame

	wantsFull, wantsMouse bool
	events
}

var _ engine.Screen = (*screen)(nil)

// inUse marks a canvas that has a window, since two devices cannot share a context.
const inUse = "cascade9Window"

func openScreen(config Config, _ bool, input *Input) (*screen, error) {
	s := &screen{document: js.Global().Get("document"), fillsPage: config.Canvas == "", frames: make(chan struct{}, 1)}
	if s.document.IsUndefined() {
		return nil, errors.New("a window needs a page, and this is a worker or no browser")
	}
	if err := s.findCanvas(config.Canvas); err != nil {
		return nil, err
	}
	var err error
	s.Context, err = webgl.Open(s.canvas)
	if err != nil {
		return nil, err
	}
	s.canvas.Set(inUse, true)
	s.layOut(config)
	s.onFrame = js.FuncOf(func(js.Value, []js.Value) any {
		s.wake()
		return nil
	})
	s.listen(input)
	return s, nil
}

func (s *screen) findCanvas(id string) error {
	if s.fillsPage {
		s.canvas = s.document.Call("createElement", "canvas")
		return nil
	}
	s.canvas = s.document.Call("getElementById", id)
	if !s.canvas.InstanceOf(js.Global().Get("HTMLCanvasElement")) {
		return fmt.Errorf("the page has no canvas with the id %q", id)
	}
	if s.canvas.Get(inUse).Truthy() {
		return fmt.Errorf("the canvas %q already has a window; close that first", id)
	}
	return nil
}

// layOut makes the canvas's size on the page independent of how many pixels it has, which follows from that size.
func (s *screen) layOut(config Config) {
	style := s.canvas.Get("style")
	style.Set("contain", "size")
	style.Set("containIntrinsicSize", fmt.Sprintf("%dpx %dpx", config.Width, config.Height))
	style.Set("touchAction", "none")
	if !s.canvas.Call("hasAttribute", "tabindex").Bool() {
		s.canvas.Set("tabIndex", 0) // so that it can take keys
	}
	if config.FixedSize {
		style.Set("width", fmt.Sprint(config.Width, "px"))
		style.Set("height", fmt.Sprint(config.Height, "px"))
	}
	if s.fillsPage {
		s.addToPage(config.FixedSize)
	}
	if strings.HasPrefix(js.Global().Call("getComputedStyle", s.canvas).Get("aspectRatio").String(), "auto") {
		style.Set("aspectRatio", fmt.Sprint(config.Width, " / ", config.Height))
	}
}

func (s *screen) addToPage(fixedSize bool) {
	style := s.canvas.Get("style")
	style.Set("position", "fixed")
	style.Set("inset", "0")
	style.Set("margin", "auto")
	style.Set("outline", "none")
	if !fixedSize {
		style.Set("width", "100%")
		style.Set("height", "100%")
	}
	s.document.Get("documentElement").Call("append", s.canvas)
}

func (s *screen) renderer(options glbackend.Options) d3d9.Renderer {
	return engine.OnCanvas(func() (engine.Canvas, error) { return s, nil }, options)
}

// show takes the keyboard, unless the user is at work elsewhere on the page.
func (s *screen) show(config Config) {
	if config.Title != "" {
		s.setTitle(config.Title)
	}
	if s.fillsPage || s.document.Get("activeElement").Equal(s.document.Get("body")) {
		s.focus()
	}
}

func (s *screen) focus() {
	s.canvas.Call("focus", map[string]any{"preventScroll": true, "focusVisible": false})
}

func (s *screen) free() {
	s.setFull(false)
	s.captureMouse(false)
	s.stopListening()
	js.Global().Call("cancelAnimationFrame", s.request)
	s.onFrame.Release()
	s.wake() // a Run on another goroutine
	s.canvas.Delete(inUse)
	if s.fillsPage {
		s.canvas.Call("remove")
		s.GiveUp()
	}
}

func (s *screen) wake() {
	select {
	case s.frames <- struct{}{}:
	default:
	}
}

// awaitFrame returns inside the browser's callback, which lasts until every goroutine waits again.
func (s *screen) awaitFrame() (paused bool) {
	if s.quitting {
		return false
	}
	s.request = js.Global().Call("requestAnimationFrame", s.onFrame)
	<-s.frames
	s.deliver()
	paused, s.wasAway = s.wasAway, false
	return paused
}

// awaitChange has nothing to do, since awaitFrame waits.
func (s *screen) awaitChange() {}

// Swap has nothing to do, since the browser shows the canvas when the frame's callback ends.
func (s *screen) Swap() {}

func (s *screen) units() image.Point {
	return image.Pt(s.canvas.Get("clientWidth").Int(), s.canvas.Get("clientHeight").Int())
}

func (s *screen) density() float32 { return float32(js.Global().Get("devicePixelRatio").Float()) }

// measure gives the canvas a pixel for each of the display's.
func (s *screen) measure() image.Point {
	units, density := s.units(), float64(s.density())
	pixels := func(length int) int { return int(math.Round(float64(length) * density)) }
	size := image.Pt(pixels(units.X), pixels(units.Y))
	if size != s.asked && size.X > 0 && size.Y > 0 {
		s.asked = size
		s.canvas.Set("width", size.X)
		s.canvas.Set("height", size.Y)
	}
	return size
}

func (s *screen) isQuitting() bool    { return s.quitting }
func (s *screen) setQuitting(on bool) { s.quitting = on }
func (s *screen) setVSync(bool)       {}

// setTitle leaves alone a page of which the canvas is only a part.
func (s *screen) setTitle(title string) {
	s.canvas.Call("setAttribute", "aria-label", title)
	if s.fillsPage {
		s.document.Set("title", title)
	}
}

func (s *screen) isFull() bool   { return s.document.Get("fullscreenElement").Equal(s.canvas) }
func (s *screen) hasMouse() bool { return s.document.Get("pointerLockElement").Equal(s.canvas) }

func (s *screen) setFull(on bool) {
	s.wantsFull = on && !s.isFull()
	if !on && s.isFull() {
		s.document.Call("exitFullscreen")
	}
	s.askForWishes()
}

func (s *screen) captureMouse(on bool) {
	s.wantsMouse = on
	if !on && s.hasMouse() {
		s.document.Call("exitPointerLock")
	}
	s.askForWishes()
}

// askForWishes asks for what a browser grants only just after a click or a key. Escape takes both
// away; the mouse is captured again at the next click.
func (s *screen) askForWishes() {
	activation := js.Global().Get("navigator").Get("userActivation")
	if activation.Truthy() && !activation.Get("isActive").Bool() {
		return
	}
	if s.wantsMouse && !s.hasMouse() {
		s.askCanvas("requestPointerLock")
	}
	if s.wantsFull {
		s.wantsFull = false
		s.askCanvas("requestFullscreen")
	}
}

// askCanvas calls a method that a phone may lack, and that the browser may refuse.
func (s *screen) askCanvas(method string) {
	if s.canvas.Get(method).IsUndefined() {
		return
	}
	promise := s.canvas.Call(method)
	if promise.Truthy() {
		promise.Call("catch", js.Global().Get("console").Get("info"))
	}
}
