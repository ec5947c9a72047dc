package window

import (
	"image"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"
)

// beginFrame turns what has been gathered into the back buffer's pixels. It takes the window's
// size in the units of its events, which on macOS and in a browser are larger than pixels.
func (in *Input) beginFrame(units image.Point, density float32, sizes fit, elapsed time.Duration) {
	in.Elapsed = elapsed
	in.Width, in.Height = sizes.buffers.X, sizes.buffers.Y
	in.Scale = density * ratio(sizes.buffers.X, sizes.shown.X)

	across, down := ratio(in.Width, units.X), ratio(in.Height, units.Y)
	inPixels := func(v mgl32.Vec2) mgl32.Vec2 { return mgl32.Vec2{v.X() * across, v.Y() * down} }
	in.Pointer = inPixels(in.pointerOfFrame())
	in.Motion = inPixels(in.Motion)
	for i, click := range in.Clicks {
		in.Clicks[i].Pointer = inPixels(click.Pointer)
	}
	in.Touches = in.Touches[:0]
	for _, touch := range in.fingers {
		in.Touches = append(in.Touches, Touch{ID: touch.ID, Position: inPixels(touch.Position), Motion: inPixels(touch.Motion)})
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
	for i := range in.fingers {
		in.fingers[i].Motion = mgl32.Vec2{}
	}
	for b := range in.buttons {
		in.buttons[b].drag = mgl32.Vec2{}
	}
}

func (in *Input) onKeyDown(key Key, repeat bool) {
	if !repeat {
		in.held = append(in.held, key)
	}
	in.Typed = append(in.Typed, Keystroke{Key: key, Repeat: repeat})
}

func (in *Input) onKeyUp(key Key) {
	in.held = slices.DeleteFunc(in.held, func(k Key) bool { return k == key })
	in.released = append(in.released, key)
}

// onChar completes the keystroke that has just been reported, if that is one that can type.
func (in *Input) onChar(char rune) {
	if len(in.Typed) > 0 {
		last := &in.Typed[len(in.Typed)-1]
		if last.Char == 0 && last.Key.canType() {
			last.Char = char
			return
		}
	}
	in.Typed = append(in.Typed, Keystroke{Char: char})
}

func (in *Input) onButton(button Button, down bool) {
	click := Click{Button: button, Down: down, Pointer: in.at}
	if click.Button < buttonCount {
		in.buttons[click.Button].down = click.Down
		in.Clicks = append(in.Clicks, click)
	}
}

func (in *Input) onPointer(at mgl32.Vec2) {
	in.onMotion(at.Sub(in.at))
	in.at = at
}

func (in *Input) onMotion(step mgl32.Vec2) {
	in.Motion = in.Motion.Add(step)
	for b, state := range in.buttons {
		if state.down {
			in.buttons[b].drag = state.drag.Add(step)
		}
	}
}

func (in *Input) onScroll(notches mgl32.Vec2) { in.Wheel = in.Wheel.Add(notches) }

func vec2(x, y float64) mgl32.Vec2 { return mgl32.Vec2{float32(x), float32(y)} }
