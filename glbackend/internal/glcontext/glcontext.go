// Package glcontext makes OpenGL 3.3 core contexts that have no visible window: with EGL on Linux
// and the BSDs, WGL on Windows and CGL on macOS. It needs no cgo, and loads the system's library
// when the first context is asked for.
package glcontext

import "unsafe"

// Context is an OpenGL 3.3 core context.
type Context struct {
	native *native // each platform's file has this type, and newNative
	traits traits
}

// traits is what a context may be asked for beyond its version.
type traits struct {
	debug        bool // it must report wrong use
	resetNotice  bool // it says when the GPU was reset
	robustAccess bool // a read outside a buffer cannot fault
}

// New returns a context that is current on no thread, and as robust as the driver can make it.
// It may be called on any thread, and leaves that thread's own context current.
func New(debug bool) (*Context, error) {
	return mostRobust(debug, func(t traits) (*Context, error) { return create(t, nil) })
}

func mostRobust(debug bool, try func(traits) (*Context, error)) (c *Context, err error) {
	for _, t := range [...]traits{
		{debug: debug, resetNotice: true, robustAccess: true},
		{debug: debug, resetNotice: true},
		{debug: debug},
	} {
		c, err = try(t)
		if err == nil || err == errStuck {
			break
		}
	}
	return c, err
}

func create(t traits, shared *native) (*Context, error) {
	c := &Context{traits: t}
	err := Exclusively(func() (err error) {
		c.native, err = newNative(t, shared)
		return err
	})
	if err != nil {
		return nil, err
	}
	return c, nil
}

// Share returns a second context with the same objects. Some drivers for Windows refuse once the
// first is current on another thread.
func (c *Context) Share() (*Context, error) { return create(c.traits, c.native) }

// MakeCurrent makes the context current on the calling thread, to which the goroutine is locked.
func (c *Context) MakeCurrent() error { return c.native.makeCurrent() }

// ProcAddress finds a function of the context, which must be current. It may return nil if there
// is none.
func (c *Context) ProcAddress(name string) unsafe.Pointer {
	address := c.native.procAddress(name)
	return *(*unsafe.Pointer)(unsafe.Pointer(&address)) // it is C's, so the collector has no say
}

// Destroy frees the context, which must not be current on any thread but the calling one.
func (c *Context) Destroy() {
	c.native.leave()
	_ = Exclusively(func() error { // if the driver is stuck, the context is left to it
		c.native.destroy()
		return nil
	})
}
