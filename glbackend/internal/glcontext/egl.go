//go:build (cgo && (linux || freebsd || netbsd)) || (linux && !android && (amd64 || arm64))

package glcontext

import (
	"errors"
	"fmt"
	"runtime"
	"sync"

	"github.com/ebitengine/purego"
)

// From EGL 1.4, EGL_KHR_create_context and EGL_EXT_platform_device.
const (
	eglFalse          = 0
	eglNone           = 0x3038
	eglOpenGLAPI      = 0x30a2
	eglPlatformDevice = 0x313f

	eglMajorVersion       = 0x3098
	eglMinorVersion       = 0x30fb
	eglProfileMask        = 0x30fd
	eglCoreProfileBit     = 1
	eglFlags              = 0x30fc
	eglDebugBit           = 1
	eglRobustAccessBit    = 4
	eglResetStrategy      = 0x31bd
	eglLoseContextOnReset = 0x31bf
)

const (
	eglLibrary = "libEGL.so.1"
	maxDevices = 32

	installEGL    = "install libegl1 on Debian and Ubuntu, libglvnd-egl on Fedora, or libglvnd on Arch"
	installDriver = "install a GPU driver, or Mesa for software rendering (libegl-mesa0 and libgl1-mesa-dri on Debian)"
)

type (
	eglDevice  uintptr
	eglDisplay uintptr
	eglContext uintptr
)

// eglAPI is the functions of EGL. Its last error and its bound API belong to a thread.
type eglAPI struct {
	getProcAddress    func(name string) uintptr
	getError          func() int32
	initialize        func(display eglDisplay, major, minor *int32) uint32
	queryAPI          func() uint32
	bindAPI           func(api uint32) uint32
	createContext     func(display eglDisplay, config uintptr, shared eglContext, attributes *int32) eglContext
	destroyContext    func(display eglDisplay, context eglContext) uint32
	makeCurrent       func(display eglDisplay, draw, read uintptr, context eglContext) uint32
	getCurrentContext func() eglContext
	releaseThread     func() uint32
}

func loadEGL(path string) (*eglAPI, error) {
	egl := new(eglAPI)
	_, err := bind(path, map[string]any{
		"eglGetProcAddress":    &egl.getProcAddress,
		"eglGetError":          &egl.getError,
		"eglInitialize":        &egl.initialize,
		"eglQueryAPI":          &egl.queryAPI,
		"eglBindAPI":           &egl.bindAPI,
		"eglCreateContext":     &egl.createContext,
		"eglDestroyContext":    &egl.destroyContext,
		"eglMakeCurrent":       &egl.makeCurrent,
		"eglGetCurrentContext": &egl.getCurrentContext,
		"eglReleaseThread":     &egl.releaseThread,
	})
	if err != nil {
		return nil, fmt.Errorf("%w; %s", err, installEGL)
	}
	return egl, nil
}

// gpu is a device of EGL's, or its software renderer.
type gpu struct {
	egl     *eglAPI
	display eglDisplay
}

// gpus lists hardware before software renderers.
func (egl *eglAPI) gpus() (all []gpu) {
	query, get := egl.getProcAddress("eglQueryDevicesEXT"), egl.getProcAddress("eglGetPlatformDisplayEXT")
	if query == 0 || get == 0 {
		return nil
	}
	var queryDevices func(most int32, devices *eglDevice, count *int32) uint32
	var getDisplay func(platform uint32, device eglDevice, attributes *int32) eglDisplay
	purego.RegisterFunc(&queryDevices, query)
	purego.RegisterFunc(&getDisplay, get)

	var devices [maxDevices]eglDevice
	var count int32
	if queryDevices(maxDevices, &devices[0], &count) == eglFalse {
		return nil
	}
	for _, device := range devices[:count] {
		all = append(all, gpu{egl, getDisplay(eglPlatformDevice, device, nil)})
	}
	return all
}

// firstGPU finds the first that gives OpenGL 3.3. Its display stays initialised, since terminating
// it would end every context in the process.
var firstGPU = sync.OnceValues(func() (gpu, error) {
	egl, err := loadEGL(eglLibrary)
	if err != nil {
		return gpu{}, err
	}
	failure := errors.New("EGL lists no device")
	for _, g := range egl.gpus() {
		trial, err := g.newContext(traits{}, 0)
		if err == nil {
			trial.destroy()
			return g, nil
		}
		failure = err
	}
	return gpu{}, fmt.Errorf("%w; %s", failure, installDriver)
})

// native is an EGL context with no config and no surface, so it needs no X or Wayland display.
type native struct {
	gpu
	context eglContext
}

func newNative(t traits, shared *native) (*native, error) {
	if shared != nil {
		return shared.newContext(t, shared.context)
	}
	g, err := firstGPU()
	if err != nil {
		return nil, err
	}
	return g.newContext(t, 0)
}

func (g gpu) newContext(t traits, shared eglContext) (*native, error) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	defer g.egl.bindAPI(g.egl.queryAPI()) // the thread may be a host's, with OpenGL ES

	var context eglContext
	if g.egl.initialize(g.display, nil, nil) != eglFalse && g.egl.bindAPI(eglOpenGLAPI) != eglFalse {
		context = g.egl.createContext(g.display, 0, shared, &t.attributes()[0])
	}
	if context == 0 {
		return nil, fmt.Errorf("EGL cannot make an OpenGL 3.3 core context (error %#x)", g.egl.getError())
	}
	return &native{g, context}, nil
}

func (t traits) attributes() []int32 {
	list := []int32{eglMajorVersion, 3, eglMinorVersion, 3, eglProfileMask, eglCoreProfileBit}
	if t.resetNotice {
		list = append(list, eglResetStrategy, eglLoseContextOnReset)
	}
	var flags int32
	if t.debug {
		flags |= eglDebugBit
	}
	if t.robustAccess {
		flags |= eglRobustAccessBit
	}
	return append(list, eglFlags, flags, eglNone)
}

func (n *native) makeCurrent() error {
	if n.egl.bindAPI(eglOpenGLAPI) == eglFalse || n.egl.makeCurrent(n.display, 0, 0, n.context) == eglFalse {
		return fmt.Errorf("EGL cannot make a context current without a surface (error %#x)", n.egl.getError())
	}
	return nil
}

func (n *native) procAddress(name string) uintptr { return n.egl.getProcAddress(name) }

// leave makes the context not current, if it is on this thread.
func (n *native) leave() {
	if n.egl.getCurrentContext() == n.context {
		n.egl.releaseThread()
	}
}

func (n *native) destroy() { n.egl.destroyContext(n.display, n.context) }
