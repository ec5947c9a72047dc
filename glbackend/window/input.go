package window

import (
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"
)

// Input is the state of the window for one frame, and what happened since the last. Nothing is
// lost however slow the frames are. Positions are in the back buffer's pixels, from its top left.
type Input struct {
	Elapsed       time.Duration // since the last frame began
	Width, Height int           // of the back buffer
	Scale         float32       // the display's density: 1 if ordinary, 2 if text needs twice the pixels

	// Typed is the keys that went down or repeated, in order.
	Typed []Keystroke

	// Clicks is the mouse buttons that went down or came up, in order.
	Clicks []Click

	// Pointer is where the pointer is. In a frame with clicks it is where the first button went
	// down or, if none did, came up; so it always goes with ButtonPressed.
	Pointer mgl32.Vec2
	Motion  mgl32.Vec2 // of the pointer
	Wheel   mgl32.Vec2 // in notches; y is positive away from the user

	// Touches is the fingers on the window, in the order that they came down. Only a browser reports
	// them. One finger also acts as the left button, and two that pinch as the wheel.
	Touches []Touch

	fingers        []Touch // what Touches is made from
	held, released []Key
	buttons        [buttonCount]buttonState

	// at is where the pointer is, in the units of events. Clicks, Motion, fingers and the drags are
	// gathered in those too, until beginFrame knows the size of the back buffer.
	at mgl32.Vec2
}

// Click is a mouse button going down or coming up.
type Click struct {
	Button  Button
	Down    bool
	Pointer mgl32.Vec2 // where the pointer was then
}

// Touch is a finger on the window.
type Touch struct {
	ID       int // the same for as long as the finger is down
	Position mgl32.Vec2
	Motion   mgl32.Vec2
}

// Keystroke is a key going down or repeating.
type Keystroke struct {
	Key    Key  // KeyUnknown for text that came from an input method
	Char   rune // what it types in the user's layout, or 0
	Repeat bool
}

type buttonState struct {
	down bool
	drag mgl32.Vec2
}

// Down reports whether a key is held.
func (in *Input) Down(k Key) bool { return slices.Contains(in.held, k) }

// Pressed reports whether a key went down. Repeats do not count.
func (in *Input) Pressed(k Key) bool {
	return slices.ContainsFunc(in.Typed, func(s Keystroke) bool { return s.Key == k && !s.Repeat })
}

// Released reports whether a key came up.
func (in *Input) Released(k Key) bool { return slices.Contains(in.released, k) }

// ButtonDown reports whether a mouse button is held.
func (in *Input) ButtonDown(b Button) bool { return in.button(b).down }

// ButtonPressed reports whether a mouse button went down.
func (in *Input) ButtonPressed(b Button) bool { return in.clicked(b, true) }

// ButtonReleased reports whether a mouse button came up.
func (in *Input) ButtonReleased(b Button) bool { return in.clicked(b, false) }

func (in *Input) clicked(b Button, down bool) bool {
	return slices.ContainsFunc(in.Clicks, func(c Click) bool { return c.Button == b && c.Down == down })
}

// Drag returns the part of Motion during which a button was held.
func (in *Input) Drag(b Button) mgl32.Vec2 { return in.button(b).drag }

func (in *Input) button(b Button) buttonState {
	if b < 0 || b >= buttonCount {
		return buttonState{}
	}
	return in.buttons[b]
}
