//go:build cgo

// Package glfwgl makes GLFW windows whose OpenGL contexts the engine can use.
package glfwgl

import (
	"errors"
	"fmt"
	"sync"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/cascade9/cascade9/glbackend/internal/engine"
	"github.com/cascade9/cascade9/glbackend/internal/glapi"
	"github.com/cascade9/cascade9/glbackend/internal/glapi/binding"
	"github.com/cascade9/cascade9/glbackend/internal/glcontext"
)

// Context is a window with an OpenGL 3.3 core context. Open, Share and Free belong to one thread,
// which on macOS is the main one.
type Context struct {
	Window *glfw.Window

	// Locker is set by MakeCurrent. The engine holds it to draw, and the window's thread to handle
	// events or resize, because on macOS GLFW then changes the context.
	sync.Locker

	debug, robust bool
	sharers       []*Context
}

// Open makes a hidden window whose size is scaled by the display's density, with a context as
// robust as the driver allows. GLFW is never terminated, as that unloads the OpenGL library under
// any other device.
func Open(width, height int, title string, debug bool) (*Context, error) {
	c := &Context{debug: debug, robust: true}
	err := c.open(width, height, title, nil)
	if errors.Is(err, errRefused) {
		c.robust = false
		err = c.open(width, height, title, nil)
	}
	if err != nil {
		return nil, err
	}
	return c, nil
}

var errRefused = errors.New("cannot open a window with OpenGL 3.3")

func (c *Context) open(width, height int, title string, share *glfw.Window) error {
	if err := checkThread(); err != nil {
		return err
	}
	return glcontext.Exclusively(func() error {
		if err := catch(connect); err != nil {
			return fmt.Errorf("there is no display to open a window on: %w", err)
		}
		defer glfw.DefaultWindowHints() // or ours would shape the program's next window
		c.setHints()
		err := catch(func() (err error) {
			c.Window, err = glfw.CreateWindow(width, height, title, nil, share)
			if c.Window == nil && err == nil {
				return errors.New("the window system refused")
			}
			return err
		})
		if err != nil {
			return fmt.Errorf("%w: %w", errRefused, err)
		}
		return nil
	})
}

// connect starts GLFW, unless that is done, and drops any hints that the program has set.
func connect() error {
	if err := glfw.Init(); err != nil {
		return err
	}
	glfw.DefaultWindowHints() // panics if Init failed in a way that it only logs
	return nil
}

func (c *Context) setHints() {
	glfw.WindowHint(glfw.ContextVersionMajor, 3)
	glfw.WindowHint(glfw.ContextVersionMinor, 3)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True) // macOS has no other core context
	if c.debug {
		glfw.WindowHint(glfw.OpenGLDebugContext, glfw.True)
	}
	if c.robust {
		glfw.WindowHint(glfw.ContextRobustness, glfw.LoseContextOnReset) // with robust buffer access
	}

	glfw.WindowHint(glfw.Visible, glfw.False)
	glfw.WindowHint(glfw.ScaleToMonitor, glfw.True)
	// The window only receives finished pictures, and their alpha must not show through.
	glfw.WindowHint(glfw.AlphaBits, 0)
	glfw.WindowHint(glfw.DepthBits, 0)
	glfw.WindowHint(glfw.StencilBits, 0)
}

// MakeCurrent makes the context current on the calling thread.
func (c *Context) MakeCurrent() (_ glapi.Functions, err error) {
	c.Window.MakeContextCurrent()
	if glfw.GetCurrentContext() != c.Window {
		return nil, errors.New("the window's OpenGL context cannot be made current")
	}
	c.Locker, err = glcontext.DrawingLock()
	if err != nil {
		return nil, err
	}
	return binding.Load(glfw.GetProcAddress)
}

// Destroy makes the context not current. Only Free, on its own thread, can do the rest.
func (c *Context) Destroy() {
	if glfw.GetCurrentContext() == c.Window {
		glfw.DetachCurrentContext()
	}
}

// Share makes a second context with the same objects, which is freed with this one.
func (c *Context) Share() (engine.Context, error) {
	sharer := &Context{debug: c.debug, robust: c.robust} // sharers must treat a reset alike
	if err := sharer.open(1, 1, "", c.Window); err != nil {
		return nil, err
	}
	c.sharers = append(c.sharers, sharer)
	return sharer, nil
}

// Free closes the window, whose context must not be current on any thread.
func (c *Context) Free() {
	for _, sharer := range c.sharers {
		sharer.Free()
	}
	_ = glcontext.Exclusively(func() error { // if the driver is stuck, the window is left to it
		c.Window.Destroy()
		return nil
	})
}
