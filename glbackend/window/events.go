package window

import (
	"image"
	"slices"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl32"
)

func (in *Input) listen(native *glfw.Window) {
	in.locate(native)
	native.SetKeyCallback(in.onKey)
	native.SetCharCallback(in.onChar)
	native.SetMouseButtonCallback(in.onButton)
	native.SetCursorPosCallback(in.onPointer)
	native.SetScrollCallback(in.onScroll)
}

// beginFrame turns what has been gathered into the back buffer's pixels.
func (in *Input) beginFrame(native *glfw.Window, sizes fit, elapsed time.Duration) {
	in.Elapsed = elapsed
	in.Width, in.Height = sizes.buffers.X, sizes.buffers.Y
	density, _ := native.GetContentScale()
	in.Scale = density * ratio(sizes.buffers.X, sizes.shown.X)

	units := image.Pt(native.GetSize()) // on macOS they are larger than pixels
	across, down := ratio(in.Width, units.X), ratio(in.Height, units.Y)
	inPixels := func(v mgl32.Vec2) mgl32.Vec2 { return mgl32.Vec2{v.X() * across, v.Y() * down} }
	in.Pointer = inPixels(in.pointerOfFrame())
	in.Motion = inPixels(in.Motion)
	for i, click := range in.Clicks {
		in.Clicks[i].Pointer = inPixels(click.Pointer)
	}
	for b, state := range in.buttons {
		in.buttons[b].drag = inPixels(state.drag)
	}
}

func ratio(a, b int) float32 { return float32(a) / float32(max(b, 1)) }

func (in *Input) pointerOfFrame() mgl32.Vec2 {
	for _, click := range in.Clicks {
		if click.Down {
			return click.Pointer
		}
	}
	if len(in.Clicks) > 0 {
		return in.Clicks[0].Pointer
	}
	return in.at
}

func (in *Input) endFrame() {
	in.Typed, in.Clicks, in.released = in.Typed[:0], in.Clicks[:0], in.released[:0]
	in.Motion, in.Wheel = mgl32.Vec2{}, mgl32.Vec2{}
	for b := range in.buttons {
		in.buttons[b].drag = mgl32.Vec2{}
	}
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
	if len(in.Typed) > 0 {
		last := &in.Typed[len(in.Typed)-1]
		if last.Char == 0 && last.Key.canType() {
			last.Char = char
			return
		}
	}
	in.Typed = append(in.Typed, Keystroke{Char: char})
}

func (in *Input) onButton(_ *glfw.Window, native glfw.MouseButton, action glfw.Action, _ glfw.ModifierKey) {
	click := Click{Button: Button(native), Down: action == glfw.Press, Pointer: in.at}
	if click.Button < buttonCount {
		in.buttons[click.Button].down = click.Down
		in.Clicks = append(in.Clicks, click)
	}
}

func (in *Input) onPointer(_ *glfw.Window, x, y float64) {
	at := vec2(x, y)
	step := at.Sub(in.at)
	in.at = at
	in.Motion = in.Motion.Add(step)
	for b, state := range in.buttons {
		if state.down {
			in.buttons[b].drag = state.drag.Add(step)
		}
	}
}

func (in *Input) onScroll(_ *glfw.Window, x, y float64) { in.Wheel = in.Wheel.Add(vec2(x, y)) }

func (in *Input) locate(native *glfw.Window) { in.at = vec2(native.GetCursorPos()) }

func vec2(x, y float64) mgl32.Vec2 { return mgl32.Vec2{float32(x), float32(y)} }
