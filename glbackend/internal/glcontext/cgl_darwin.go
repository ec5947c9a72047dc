package glcontext

import (
	"fmt"
	"sync"

	"github.com/ebitengine/purego"
)

// From CGLTypes.h.
const (
	cglNoError               = 0
	cglAllowOfflineRenderers = 96
	cglOpenGLProfile         = 99
	cglCoreProfile           = 0x3200 // 3.2, or any later version that the GPU has
)

const openGLFramework = "/System/Library/Frameworks/OpenGL.framework/OpenGL"

type (
	cglContext     uintptr
	cglPixelFormat uintptr
	cglError       int32
)

// cglAPI is the functions of CGL, which any thread may call.
type cglAPI struct {
	library uintptr

	choosePixelFormat  func(attributes *int32, format *cglPixelFormat, screens *int32) cglError
	releasePixelFormat func(format cglPixelFormat)
	createContext      func(format cglPixelFormat, shared cglContext, context *cglContext) cglError
	releaseContext     func(context cglContext)
	setCurrentContext  func(context cglContext) cglError
	getCurrentContext  func() cglContext
	lockContext        func(context cglContext) cglError
	unlockContext      func(context cglContext) cglError
	errorString        func(code cglError) string
}

var loadCGL = sync.OnceValues(func() (cgl *cglAPI, err error) {
	cgl = new(cglAPI)
	cgl.library, err = bind(openGLFramework, map[string]any{
		"CGLChoosePixelFormat":  &cgl.choosePixelFormat,
		"CGLReleasePixelFormat": &cgl.releasePixelFormat,
		"CGLCreateContext":      &cgl.createContext,
		"CGLReleaseContext":     &cgl.releaseContext,
		"CGLSetCurrentContext":  &cgl.setCurrentContext,
		"CGLGetCurrentContext":  &cgl.getCurrentContext,
		"CGLLockContext":        &cgl.lockContext,
		"CGLUnlockContext":      &cgl.unlockContext,
		"CGLErrorString":        &cgl.errorString,
	})
	if err != nil {
		return nil, fmt.Errorf("this macOS lacks OpenGL.framework, which only Apple can supply: %w", err)
	}
	return cgl, nil
})

// native is a CGL context with no drawable.
type native struct {
	cgl     *cglAPI
	context cglContext
}

// newNative ignores the traits, since macOS has none of them.
func newNative(_ traits, shared *native) (*native, error) {
	cgl, err := loadCGL()
	if err != nil {
		return nil, err
	}
	// An offline renderer is a GPU that drives no display.
	attributes := []int32{cglOpenGLProfile, cglCoreProfile, cglAllowOfflineRenderers, 0}
	var format cglPixelFormat
	var screens int32
	code := cgl.choosePixelFormat(&attributes[0], &format, &screens)
	if code != cglNoError || format == 0 {
		return nil, fmt.Errorf("CGL has no renderer with a core profile (error %d)", code)
	}
	defer cgl.releasePixelFormat(format)

	var sharedContext, context cglContext
	if shared != nil {
		sharedContext = shared.context
	}
	code = cgl.createContext(format, sharedContext, &context)
	if code != cglNoError {
		return nil, fmt.Errorf("CGL cannot make an OpenGL core context: %s", cgl.errorString(code))
	}
	return &native{cgl, context}, nil
}

func (n *native) makeCurrent() error {
	code := n.cgl.setCurrentContext(n.context)
	if code != cglNoError {
		return fmt.Errorf("CGL cannot make a context current: %s", n.cgl.errorString(code))
	}
	return nil
}

func (n *native) procAddress(name string) uintptr {
	address, _ := purego.Dlsym(n.cgl.library, name) // 0 says it all
	return address
}

// leave makes the context not current, if it is on this thread.
func (n *native) leave() {
	if n.cgl.getCurrentContext() == n.context {
		n.cgl.setCurrentContext(0)
	}
}

func (n *native) destroy() { n.cgl.releaseContext(n.context) }

func (n *native) Lock()   { n.cgl.lockContext(n.context) }
func (n *native) Unlock() { n.cgl.unlockContext(n.context) }

// DrawingLock returns the lock to hold while drawing with the calling thread's context, whoever
// made it, and while another thread moves or resizes its window. A thread may take it repeatedly.
func DrawingLock() (sync.Locker, error) {
	cgl, err := loadCGL()
	if err != nil {
		return nil, err
	}
	return &native{cgl, cgl.getCurrentContext()}, nil
}
