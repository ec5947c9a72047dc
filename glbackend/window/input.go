package window

import (
	"slices"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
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

	Pointer mgl32.Vec2
	Motion  mgl32.Vec2 // of the pointer
	Wheel   mgl32.Vec2 // in notches; y is positive away from the user

	held, released []Key
	buttons        [buttonCount]buttonState
}

// Keystroke is a key going down or repeating.
type Keystroke struct {
	Key    Key  // KeyUnknown for text that came from an input method
	Char   rune // what it types in the user's layout, or 0
	Repeat bool
}

type buttonState struct {
	down, pressed, released bool
	drag                    mgl32.Vec2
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
func (in *Input) ButtonPressed(b Button) bool { return in.button(b).pressed }

// ButtonReleased reports whether a mouse button came up.
func (in *Input) ButtonReleased(b Button) bool { return in.button(b).released }

// Drag returns the part of Motion during which a button was held.
func (in *Input) Drag(b Button) mgl32.Vec2 { return in.button(b).drag }

func (in *Input) button(b Button) buttonState {
	if b < 0 || b >= buttonCount {
		return buttonState{}
	}
	return in.buttons[b]
}

func (in *Input) endFrame() {
	in.Typed, in.released = in.Typed[:0], in.released[:0]
	in.Motion, in.Wheel = mgl32.Vec2{}, mgl32.Vec2{}
	for b, state := range in.buttons {
		in.buttons[b] = buttonState{down: state.down}
	}
}

func (in *Input) listen(native *glfw.Window) {
	in.locate(native)
	native.SetKeyCallback(in.onKey)
	native.SetCharCallback(in.onChar)
	native.SetMouseButtonCallback(in.onButton)
	native.SetCursorPosCallback(in.onPointer)
	native.SetScrollCallback(func(_ *glfw.Window, x, y float64) { in.Wheel = in.Wheel.Add(mgl32.Vec2{float32(x), float32(y)}) })
}

func (in *Input) onKey(_ *glfw.Window, native glfw.Key, _ int, action glfw.Action, _ glfw.ModifierKey) {
	key := Key(max(native, 0)) // GLFW's unknown key is -1
	switch action {
	case glfw.Press:
		in.held = append(in.held, key)
	case glfw.Release:
		in.held = slices.DeleteFunc(in.held, func(k Key) bool { return k == key })
		in.released = append(in.released, key)
		return
	}
	in.Typed = append(in.Typed, Keystroke{Key: key, Repeat: action == glfw.Repeat})
}

// onChar completes the keystroke that GLFW has just reported, if that is one that can type.
func (in *Input) onChar(_ *glfw.Window, char rune) {
	if n := len(in.Typed); n == 0 || in.Typed[n-1].Char != 0 || !in.Typed[n-1].Key.canType() {
		in.Typed = append(in.Typed, Keystroke{})
	}
	in.Typed[len(in.Typed)-1].Char = char
}

func (in *Input) onButton(_ *glfw.Window, b glfw.MouseButton, action glfw.Action, _ glfw.ModifierKey) {
	if Button(b) < buttonCount {
		state := &in.buttons[b]
		state.down = action == glfw.Press
		state.pressed, state.released = state.pressed || state.down, state.released || !state.down
	}
}

func (in *Input) onPointer(native *glfw.Window, x, y float64) {
	at := inPixels(native, x, y)
	step := at.Sub(in.Pointer)
	in.Pointer, in.Motion = at, in.Motion.Add(step)
	for b := range in.buttons {
		if state := &in.buttons[b]; state.down {
			state.drag = state.drag.Add(step)
		}
	}
}

func (in *Input) locate(native *glfw.Window) {
	x, y := native.GetCursorPos()
	in.Pointer = inPixels(native, x, y)
}

// inPixels converts from GLFW's screen coordinates, which on macOS are larger than pixels.
func inPixels(native *glfw.Window, x, y float64) mgl32.Vec2 {
	pixels, _ := native.GetFramebufferSize()
	units, _ := native.GetSize()
	return mgl32.Vec2{float32(x), float32(y)}.Mul(float32(max(pixels, 1)) / float32(max(units, 1)))
}
