//go:build cgo

package glfwgl

import (
	"runtime"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/cascade9/cascade9/internal/xtest"
)

func TestMain(m *testing.M) { xtest.Main(m) }

func open(t *testing.T, debug bool) *Context {
	t.Helper()
	runtime.LockOSThread()
	c, err := Open(8, 8, "", debug)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(c.Free)
	return c
}

func share(t *testing.T, c *Context) *Context {
	t.Helper()
	sharer, err := c.Share()
	if err != nil {
		t.Fatal(err)
	}
	return sharer.(*Context)
}

// GLFW reads these attributes back from the context.
func TestContextsAreForDebuggingWhenAsked(t *testing.T) {
	for debug, want := range map[bool]int{false: glfw.False, true: glfw.True} {
		first := open(t, debug)
		for _, c := range []*Context{first, share(t, first)} {
			if got := c.Window.GetAttrib(glfw.OpenGLDebugContext); got != want {
				t.Errorf("with debug %t the flag is %d", debug, got)
			}
		}
	}
}

// Mesa's software renderer offers robustness through EGL only, so the hints are tried there.
func TestTheHintsAskToHearOfResets(t *testing.T) {
	c := open(t, false)
	defer glfw.DefaultWindowHints()
	c.setHints()
	glfw.WindowHint(glfw.ContextCreationAPI, glfw.EGLContextAPI)
	window, err := glfw.CreateWindow(8, 8, "", nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer window.Destroy()
	if got := window.GetAttrib(glfw.ContextRobustness); got != glfw.LoseContextOnReset {
		t.Errorf("the robustness is %#x", got)
	}
}

func TestTheProgramsOwnWindowIsLeftAlone(t *testing.T) {
	c := open(t, true)
	sharer := share(t, c)
	own, err := glfw.CreateWindow(8, 8, "", nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer own.Destroy()
	for hint, want := range map[glfw.Hint]int{
		glfw.Visible:                 glfw.True,
		glfw.OpenGLDebugContext:      glfw.False,
		glfw.OpenGLForwardCompatible: glfw.False,
	} {
		if got := own.GetAttrib(hint); got != want {
			t.Errorf("attribute %#x is %d, want GLFW's default of %d", hint, got, want)
		}
	}

	own.MakeContextCurrent()
	sharer.Destroy() // as the engine does on this thread when it cannot start
	if glfw.GetCurrentContext() != own {
		t.Error("the program's context is no longer current")
	}
}
