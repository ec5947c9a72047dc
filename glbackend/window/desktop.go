//go:build cgo

package window

import (
	"image"
	"runtime"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/glbackend"
	"github.com/cascade9/cascade9/glbackend/internal/engine"
	"github.com/cascade9/cascade9/glbackend/internal/glfwgl"
)

func init() { runtime.LockOSThread() }

// openScreen makes a window that is hidden until show.
func openScreen(config Config, debug bool, input *Input) (*screen, error) {
	runtime.LockOSThread()
	context, err := glfwgl.Open(config.Width, config.Height, config.Title, debug)
	if err != nil {
		runtime.UnlockOSThread()
		return nil, err
	}
	s := &screen{Context: context, input: input}
	s.keepWithin(maxSide)
	s.listen()
	return s, nil
}

func (s *screen) renderer(options glbackend.Options) d3d9.Renderer {
	return engine.Renderer(func() (engine.Context, error) { return s, nil }, options)
}

func (s *screen) show(config Config) {
	if config.FixedSize {
		s.Window.SetAttrib(glfw.Resizable, glfw.False)
	}
	s.betweenDraws(s.Window.Show)
}

func (s *screen) free() {
	s.Free()
	runtime.UnlockOSThread()
}

func (s *screen) listen() {
	in, native := s.input, s.Window
	s.locatePointer()
	native.SetKeyCallback(s.onKey)
	native.SetCharCallback(func(_ *glfw.Window, char rune) { in.onChar(char) })
	native.SetMouseButtonCallback(func(_ *glfw.Window, button glfw.MouseButton, action glfw.Action, _ glfw.ModifierKey) {
		in.onButton(Button(button), action == glfw.Press)
	})
	native.SetCursorPosCallback(func(_ *glfw.Window, x, y float64) { in.onPointer(vec2(x, y)) })
	native.SetScrollCallback(func(_ *glfw.Window, x, y float64) { in.onScroll(vec2(x, y)) })
}

func (s *screen) onKey(_ *glfw.Window, native glfw.Key, _ int, action glfw.Action, _ glfw.ModifierKey) {
	key := Key(max(native, 0)) // GLFW's unknown key is -1
	if action == glfw.Release {
		s.input.onKeyUp(key)
	} else {
		s.input.onKeyDown(key, action == glfw.Repeat)
	}
}

func (s *screen) locatePointer() { s.input.at = vec2(s.Window.GetCursorPos()) }

// awaitFrame gives the input its events, and reports whether the window is out of sight.
func (s *screen) awaitFrame() (paused bool) {
	s.betweenDraws(glfw.PollEvents)
	return s.Window.GetAttrib(glfw.Iconified) == glfw.True
}

func (s *screen) awaitChange() { s.betweenDraws(glfw.WaitEvents) }

func (s *screen) units() image.Point { return image.Pt(s.Window.GetSize()) }

func (s *screen) density() float32 {
	density, _ := s.Window.GetContentScale()
	return density
}

func (s *screen) isQuitting() bool      { return s.Window.ShouldClose() }
func (s *screen) setQuitting(on bool)   { s.Window.SetShouldClose(on) }
func (s *screen) setTitle(title string) { s.Window.SetTitle(title) }
func (s *screen) setVSync(on bool)      { s.vsync.Store(on) }

func (s *screen) captureMouse(on bool) {
	mode := glfw.CursorNormal
	if on {
		mode = glfw.CursorDisabled
	}
	s.Window.SetInputMode(glfw.CursorMode, mode)
	s.locatePointer() // it may have jumped, which is not motion
}
