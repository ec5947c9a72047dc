package webgl

import (
	_ "embed"
	"errors"
	"fmt"
	"sync"
	"syscall/js"
	"time"

	"github.com/cascade9/cascade9/glbackend/internal/glapi"
)

var (
	//go:embed interpreter.js
	interpreterSource string
	//go:embed commands_gen.js
	commandsSource string
)

// Context is the WebGL 2 context of a canvas.
type Context struct {
	glapi.Desktop // nil: these are never called

	gl, interpreter js.Value
	ownsCanvas      bool
	commandBuffer
}

var _ glapi.Functions = (*Context)(nil)

// attributes ask for the least, since a device draws into buffers of its own and only copies to the canvas.
var attributes = map[string]any{"alpha": false, "antialias": false, "depth": false, "powerPreference": "high-performance"}

var errNoWebGL = errors.New("this browser gives no WebGL 2 context; it may be switched off, or the canvas may have another kind")

// Offscreen returns the context of a new canvas that is not shown.
func Offscreen() (*Context, error) {
	class := js.Global().Get("OffscreenCanvas")
	if class.IsUndefined() {
		return nil, errors.New("there is no OffscreenCanvas here, and so no WebGL 2")
	}
	c, err := Open(class.New(1, 1))
	if err == nil {
		c.ownsCanvas = true
	}
	return c, err
}

// Open returns the context of a canvas. If that was lost, it waits for the browser to restore it.
func Open(canvas js.Value) (*Context, error) {
	start, err := compiledInterpreter()
	if err != nil {
		return nil, err
	}
	gl := canvas.Call("getContext", "webgl2", attributes)
	if gl.IsNull() {
		return nil, errNoWebGL
	}
	c := &Context{gl: gl, interpreter: start.Invoke(gl)}
	const patience, pause = 10 * time.Second, 50 * time.Millisecond
	for deadline := time.Now().Add(patience); !c.interpreter.Call("begin").Bool(); {
		if time.Now().After(deadline) {
			return nil, fmt.Errorf("the WebGL context was lost, and the browser has not restored it in %v", patience)
		}
		time.Sleep(pause)
		c.interpreter.Call("askForRestoring")
	}
	return c, nil
}

var compiledInterpreter = sync.OnceValues(func() (start js.Value, err error) {
	defer func() {
		if refusal := recover(); refusal != nil {
			err = fmt.Errorf("the page's Content-Security-Policy must allow 'unsafe-eval' for WebGL: %v", refusal)
		}
	}()
	return js.Global().Get("Function").New("gl", `"use strict";`+commandsSource+interpreterSource), nil
})

// Size returns that of the canvas's picture, which the browser may have made smaller than was asked.
func (c *Context) Size() (width, height int) {
	return c.gl.Get("drawingBufferWidth").Int(), c.gl.Get("drawingBufferHeight").Int()
}

// Submit runs the calls so far, and reports whether the context is still there.
func (c *Context) Submit() bool {
	c.run()
	return !c.interpreter.Call("isLost").Bool()
}

// Destroy leaves a page's canvas fit for another device.
func (c *Context) Destroy() {
	c.run()
	c.interpreter.Call("end")
	if c.ownsCanvas {
		c.GiveUp()
	}
}

// GiveUp frees the context of a canvas that will not be used again, since a page may have only a few.
func (c *Context) GiveUp() { c.interpreter.Call("giveUp") }
