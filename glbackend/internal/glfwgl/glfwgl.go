// Package glfwgl makes GLFW windows whose OpenGL contexts the engine can use.
package glfwgl

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"log"
	"strings"
	"sync"
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/cascade9/cascade9/glbackend/internal/engine"
)

// Context is a window with an OpenGL 3.3 core context. Open, Share and Free belong to one thread,
// which on macOS is the main one.
type Context struct {
	Window *glfw.Window

	sharers []*Context
}

// globals guards GLFW's hints and its list of windows.
var globals sync.Mutex

// Open makes a hidden window whose size is scaled by the display's density. GLFW is never
// terminated, as that unloads the OpenGL library under any other device.
func Open(width, height int, title string) (*Context, error) { return open(width, height, title, nil) }

func open(width, height int, title string, share *glfw.Window) (*Context, error) {
	if err := checkThread(); err != nil {
		return nil, err
	}
	globals.Lock()
	defer globals.Unlock()
	if err := catch(start); err != nil {
		return nil, fmt.Errorf("there is no display to open a window on: %w", err)
	}
	c := new(Context)
	err := catch(func() (err error) {
		if c.Window, err = glfw.CreateWindow(width, height, title, nil, share); c.Window == nil && err == nil {
			return errors.New("the window system refused")
		}
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("cannot open a window with OpenGL 3.3: %w", err)
	}
	return c, nil
}

// start connects to the display, unless that is done, and says what kind of window to make.
func start() error {
	if err := glfw.Init(); err != nil {
		return err
	}
	glfw.DefaultWindowHints()
	for hint, value := range map[glfw.Hint]int{
		glfw.ContextVersionMajor:     3,
		glfw.ContextVersionMinor:     3,
		glfw.OpenGLProfile:           glfw.OpenGLCoreProfile,
		glfw.OpenGLForwardCompatible: glfw.True, // macOS has no other core context
		glfw.Visible:                 glfw.False,
		glfw.ScaleToMonitor:          glfw.True,
		// The window only receives finished pictures, and their alpha must not show through.
		glfw.AlphaBits: 0, glfw.DepthBits: 0, glfw.StencilBits: 0,
	} {
		glfw.WindowHint(hint, value)
	}
	return nil
}

// catch calls GLFW and returns its failure. The Go binding only logs one of the window system, and
// panics at the next call, so the log is the one place that has the cause.
func catch(call func() error) (err error) {
	tap := &logTap{Writer: log.Writer()}
	log.SetOutput(tap)
	defer func() {
		log.SetOutput(tap.Writer)
		if failure := recover(); failure != nil {
			err = fmt.Errorf("%v", failure)
		}
		if err != nil && tap.cause != "" {
			err = errors.New(tap.cause)
		}
	}()
	return call()
}

// logTap takes GLFW's first complaint out of the log, and passes all else on.
type logTap struct {
	io.Writer
	cause string
}

func (t *logTap) Write(line []byte) (int, error) {
	_, cause, found := bytes.Cut(line, []byte("PlatformError: "))
	if !found || t.cause != "" {
		return t.Writer.Write(line)
	}
	t.cause = strings.TrimSpace(string(cause))
	return len(line), nil
}

// MakeCurrent makes the context current on the calling thread.
func (c *Context) MakeCurrent() error {
	c.Window.MakeContextCurrent()
	if glfw.GetCurrentContext() != c.Window {
		return errors.New("the window's OpenGL context cannot be made current")
	}
	return nil
}

// ProcAddress finds a function of the current context.
func (c *Context) ProcAddress(name string) unsafe.Pointer { return glfw.GetProcAddress(name) }

// Destroy makes the context not current. Only Free, on its own thread, can do the rest.
func (c *Context) Destroy() { glfw.DetachCurrentContext() }

// Share makes a second context with the same objects, which is freed with this one.
func (c *Context) Share() (engine.Context, error) {
	sharer, err := open(1, 1, "", c.Window)
	if err != nil {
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
	globals.Lock()
	defer globals.Unlock()
	c.Window.Destroy()
}
