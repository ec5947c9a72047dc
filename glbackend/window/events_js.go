package window

import (
	"math"
	"slices"
	"syscall/js"
	"unicode/utf8"

	"github.com/go-gl/mathgl/mgl32"
)

// events holds the page's events until the next frame, since they can come while a frame waits for something.
type events struct {
	input    *Input
	queued   []func()
	removers []func()
	located  bool // the mouse has been seen, so that its first event is no motion
}

func (e *events) later(apply func()) { e.queued = append(e.queued, apply) }

func (e *events) deliver() {
	for _, apply := range e.queued {
		apply()
	}
	e.queued = e.queued[:0]
}

func (e *events) on(target js.Value, name string, handle func(event js.Value)) {
	listener := js.FuncOf(func(_ js.Value, args []js.Value) any {
		handle(args[0])
		return nil
	})
	target.Call("addEventListener", name, listener, map[string]any{"passive": false})
	e.removers = append(e.removers, func() {
		target.Call("removeEventListener", name, listener)
		listener.Release()
	})
}

func (e *events) stopListening() {
	for _, remove := range e.removers {
		remove()
	}
}

func (s *screen) listen(input *Input) {
	s.input = input
	s.on(s.canvas, "keydown", s.onKeyDown)
	s.on(s.canvas, "keyup", s.onKeyUp)
	s.on(s.canvas, "blur", func(js.Value) { s.later(input.releaseKeys) })
	for _, name := range []string{"pointerdown", "pointermove", "pointerup", "pointercancel"} {
		s.on(s.canvas, name, s.onPointer)
	}
	s.on(s.canvas, "wheel", s.onWheel)
	s.on(s.canvas, "contextmenu", preventDefault)
	s.on(s.canvas, "mouseup", preventDefault) // or the back button would leave the page
	s.on(s.document, "visibilitychange", func(js.Value) { s.wasAway = true })
}

func preventDefault(event js.Value) { event.Call("preventDefault") }

func keyOf(event js.Value) Key { return keysByCode[event.Get("code").String()] }

func (s *screen) onKeyDown(event js.Value) {
	key, repeat := keyOf(event), event.Get("repeat").Bool()
	s.later(func() { s.input.onKeyDown(key, repeat) })
	commanded := event.Get("ctrlKey").Bool() || event.Get("metaKey").Bool()
	isShortcut := commanded && !event.Call("getModifierState", "AltGraph").Bool()
	text := event.Get("key").String()
	if !isShortcut && utf8.RuneCountInString(text) == 1 {
		s.later(func() { s.input.onChar([]rune(text)[0]) })
	}
	// The browser keeps its shortcuts, and Tab leads out of a canvas that is part of a page.
	isBrowsers := isShortcut || key == KeyF5 || key == KeyF11 || key == KeyF12 || key == KeyTab && !s.fillsPage
	if !isBrowsers {
		preventDefault(event)
	}
	if key != KeyEscape {
		s.askForWishes()
	}
}

func (s *screen) onKeyUp(event js.Value) {
	key := keyOf(event)
	if key == KeyLeftSuper || key == KeyRightSuper {
		s.later(s.input.releaseKeys) // macOS does not report those that came up while Command was down
	} else {
		s.later(func() { s.input.onKeyUp(key) })
	}
}

func (in *Input) releaseKeys() {
	for len(in.held) > 0 {
		in.onKeyUp(in.held[0])
	}
}

func vectorOf(event js.Value, x, y string) mgl32.Vec2 {
	return vec2(event.Get(x).Float(), event.Get(y).Float())
}

func (s *screen) onPointer(event js.Value) {
	kind := event.Get("type").String()
	if kind == "pointerdown" {
		s.focus()
		s.followPointer(event.Get("pointerId"))
	}
	if event.Get("pointerType").String() == "touch" {
		s.onTouch(kind, event)
	} else {
		s.onMouse(event)
	}
	if kind == "pointerup" {
		s.askForWishes()
	}
}

// followPointer lets a drag leave the canvas. The browser throws if the mouse is captured or about
// to be, or if a script made the event, and then there is no need.
func (s *screen) followPointer(id js.Value) {
	defer func() { _ = recover() }()
	s.canvas.Call("setPointerCapture", id)
}

// onMouse goes by which buttons are held, since only the first and the last have events of their own.
func (s *screen) onMouse(event js.Value) {
	in, held, captured := s.input, event.Get("buttons").Int(), s.hasMouse()
	at, step := vectorOf(event, "offsetX", "offsetY"), vectorOf(event, "movementX", "movementY")
	arrives := !s.located
	s.located = true
	s.later(func() {
		switch {
		case captured:
			in.onMotion(step)
		case arrives:
			in.at = at
		default:
			in.onPointer(at)
		}
		for button := range buttonCount { // the bits are in the order of Button
			down := held>>button&1 != 0
			if down != in.ButtonDown(button) {
				in.onButton(button, down)
			}
		}
	})
}

func (s *screen) onWheel(event js.Value) {
	preventDefault(event)
	perNotch := [...]float32{100, 3, 1} // pixels, lines or pages
	notches := vectorOf(event, "deltaX", "deltaY").Mul(-1 / perNotch[event.Get("deltaMode").Int()])
	s.later(func() { s.input.onScroll(notches) })
}

func (s *screen) onTouch(kind string, event js.Value) {
	id, at := event.Get("pointerId").Int(), vectorOf(event, "offsetX", "offsetY")
	switch kind {
	case "pointerdown":
		s.later(func() { s.input.onFingerDown(id, at) })
	case "pointermove":
		s.later(func() { s.input.onFingerMove(id, at) })
	default:
		s.later(func() { s.input.onFingerUp(id) })
	}
}

// onFingerDown lets the left button go when a second finger comes, so that a pinch drags nothing.
func (in *Input) onFingerDown(id int, at mgl32.Vec2) {
	in.fingers = append(in.fingers, Touch{ID: id, Position: at})
	if len(in.fingers) == 1 {
		in.at = at
		in.onButton(ButtonLeft, true)
	} else if in.ButtonDown(ButtonLeft) {
		in.onButton(ButtonLeft, false)
	}
}

func (in *Input) onFingerMove(id int, at mgl32.Vec2) {
	n := slices.IndexFunc(in.fingers, func(t Touch) bool { return t.ID == id })
	if n < 0 {
		return
	}
	finger := &in.fingers[n]
	if len(in.fingers) == 2 {
		other := in.fingers[1-n].Position
		in.onPinch(finger.Position.Sub(other).Len(), at.Sub(other).Len())
	} else if in.ButtonDown(ButtonLeft) {
		in.onPointer(at)
	}
	finger.Motion = finger.Motion.Add(at.Sub(finger.Position))
	finger.Position = at
}

// onPinch takes the distances between two fingers.
func (in *Input) onPinch(before, after float32) {
	const growthPerNotch = 1.1
	growth := float64(max(after, 1) / max(before, 1))
	in.onScroll(vec2(0, math.Log(growth)/math.Log(growthPerNotch)))
}

func (in *Input) onFingerUp(id int) {
	in.fingers = slices.DeleteFunc(in.fingers, func(t Touch) bool { return t.ID == id })
	if in.ButtonDown(ButtonLeft) {
		in.onButton(ButtonLeft, false)
	}
}
