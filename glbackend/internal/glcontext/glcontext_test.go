//go:build (linux || darwin || windows) && (cgo || amd64 || arm64)

package glcontext

import (
	"errors"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ebitengine/purego"
)

const (
	glVersion            = 0x1f02
	glArrayBuffer        = 0x8892
	glArrayBufferBinding = 0x8894
	glContextFlags       = 0x821e
	glDebugBit           = 2
	glRobustAccessBit    = 4
	glResetStrategy      = 0x8256
	glLoseContextOnReset = 0x8252
)

// glCalls is enough of OpenGL to tell contexts apart, and needs no cgo.
type glCalls struct {
	getString   func(name uint32) string
	getIntegerv func(name uint32, value *int32)
	genBuffers  func(count int32, names *uint32)
	bindBuffer  func(target, name uint32)
	isBuffer    func(name uint32) bool
}

func (gl *glCalls) integer(name uint32) (value int32) {
	gl.getIntegerv(name, &value)
	return value
}

func (gl *glCalls) bindNewBuffer() (name uint32) {
	gl.genBuffers(1, &name)
	gl.bindBuffer(glArrayBuffer, name)
	return name
}

func must(t *testing.T) func(*Context, error) *Context {
	return func(c *Context, err error) *Context {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return c
	}
}

// enter makes a context current for the rest of the test, and then destroys it.
func enter(t *testing.T, c *Context) *glCalls {
	t.Helper()
	runtime.LockOSThread()
	t.Cleanup(c.Destroy)
	if err := c.MakeCurrent(); err != nil {
		t.Fatal(err)
	}
	gl := new(glCalls)
	for name, variable := range map[string]any{
		"glGetString": &gl.getString, "glGetIntegerv": &gl.getIntegerv,
		"glGenBuffers": &gl.genBuffers, "glBindBuffer": &gl.bindBuffer, "glIsBuffer": &gl.isBuffer,
	} {
		purego.RegisterFunc(variable, uintptr(c.ProcAddress(name)))
	}
	return gl
}

func TestContextsHaveTheTraitsThatTheyClaim(t *testing.T) {
	for _, debug := range []bool{false, true} {
		first := must(t)(New(debug))
		for _, c := range []*Context{first, must(t)(first.Share())} {
			gl := enter(t, c)
			version := gl.getString(glVersion)
			if version < "3.3" {
				t.Errorf("the version is %q", version)
			}
			if runtime.GOOS == "darwin" {
				continue
			}
			flags := gl.integer(glContextFlags)
			got := traits{
				debug:        flags&glDebugBit != 0,
				robustAccess: flags&glRobustAccessBit != 0,
				resetNotice:  gl.integer(glResetStrategy) == glLoseContextOnReset,
			}
			want := c.traits
			if strings.Contains(version, "Mesa") && runtime.GOOS == "linux" {
				want = traits{debug: debug, resetNotice: true, robustAccess: true}
			}
			if strings.Contains(version, "Mesa") && runtime.GOOS == "windows" {
				want.resetNotice = got.resetNotice // Wine 8 accepts the request, and does not pass it on
			}
			if got != want {
				t.Errorf("%s has %+v, want %+v", version, got, want)
			}
		}
	}
}

func TestADriverIsAskedForLessUntilItAgrees(t *testing.T) {
	for _, most := range []traits{{true, true, true}, {true, true, false}, {true, false, false}} {
		c, err := mostRobust(true, func(asked traits) (*Context, error) {
			if asked.resetNotice && !most.resetNotice || asked.robustAccess && !most.robustAccess {
				return nil, errors.New("bad attribute")
			}
			return &Context{traits: asked}, nil
		})
		if err != nil || c.traits != most {
			t.Errorf("a driver with %+v gives %+v, %v", most, c, err)
		}
	}
}

func TestOnlyASharerSeesTheObjects(t *testing.T) {
	first, stranger := must(t)(New(false)), must(t)(New(false))
	sharer := must(t)(first.Share())
	buffer := enter(t, first).bindNewBuffer()
	if !enter(t, sharer).isBuffer(buffer) {
		t.Error("the sharer lacks the buffer")
	}
	if enter(t, stranger).isBuffer(buffer) {
		t.Error("a context that shares nothing has the buffer")
	}
}

func TestTheCallersContextStaysCurrent(t *testing.T) {
	gl := enter(t, must(t)(New(false)))
	buffer := gl.bindNewBuffer()
	other := must(t)(New(false))
	must(t)(other.Share()).Destroy()
	other.Destroy()
	if bound := gl.integer(glArrayBufferBinding); bound != int32(buffer) {
		t.Errorf("the thread's context has buffer %d bound, want %d", bound, buffer)
	}
}

func TestJobsTakeTurns(t *testing.T) {
	var running atomic.Int32
	var all sync.WaitGroup
	for range 50 {
		all.Go(func() {
			err := Exclusively(func() error {
				defer running.Add(-1)
				running.Add(1)
				runtime.Gosched()
				if running.Load() > 1 {
					return errors.New("two jobs ran at once")
				}
				return nil
			})
			if err != nil {
				t.Error(err)
			}
		})
	}
	all.Wait()
}

func TestAStuckDriverIsAnErrorAndNoHang(t *testing.T) {
	c := must(t)(New(false))
	defer func(usual time.Duration) { patience = usual }(patience)
	patience = time.Millisecond
	Exclusively(func() error {
		if _, err := New(false); err != errStuck {
			t.Errorf("New gives %v", err)
		}
		if _, err := c.Share(); err != errStuck {
			t.Errorf("Share gives %v", err)
		}
		c.Destroy()
		return nil
	})
	enter(t, c) // Destroy gave up, so the context still works
}
