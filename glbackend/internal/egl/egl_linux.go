package egl

/*
#cgo LDFLAGS: -lEGL
#define EGL_NO_X11
#include <stdlib.h>
#include <EGL/egl.h>
#include <EGL/eglext.h>

enum { maxDevices = 32 };

// deviceDisplay returns the display of the n'th device, or EGL_NO_DISPLAY past the last.
static EGLDisplay deviceDisplay(int n) {
	PFNEGLQUERYDEVICESEXTPROC query = (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
	PFNEGLGETPLATFORMDISPLAYEXTPROC get = (PFNEGLGETPLATFORMDISPLAYEXTPROC)eglGetProcAddress("eglGetPlatformDisplayEXT");
	EGLDeviceEXT devices[maxDevices];
	EGLint count = 0;
	if (!query || !get || !query(maxDevices, devices, &count) || n >= count) {
		return EGL_NO_DISPLAY;
	}
	return get(EGL_PLATFORM_DEVICE_EXT, devices[n], NULL);
}

// The bound API and the last error belong to a thread, so each of these is one call from Go.

static EGLint createContext(EGLDisplay display, EGLContext shared, EGLint onReset, EGLContext *context) {
	EGLint attributes[] = {
		EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3,
		EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
		onReset ? EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY_KHR : EGL_NONE, onReset,
		EGL_NONE,
	};
	EGLenum callersAPI = eglQueryAPI(); // the caller's thread may be a host's, with OpenGL ES
	if (eglInitialize(display, NULL, NULL) && eglBindAPI(EGL_OPENGL_API)) {
		*context = eglCreateContext(display, EGL_NO_CONFIG_KHR, shared, attributes);
	}
	EGLint code = eglGetError();
	eglBindAPI(callersAPI);
	return code;
}

static EGLint makeCurrent(EGLDisplay display, EGLContext context) {
	if (eglBindAPI(EGL_OPENGL_API)) {
		eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
	}
	return eglGetError();
}

static void destroyContext(EGLDisplay display, EGLContext context) {
	if (eglGetCurrentContext() == context) {
		eglReleaseThread();
	}
	eglDestroyContext(display, context);
}
*/
import "C"

import (
	"errors"
	"fmt"
	"sync"
	"unsafe"

	"github.com/cascade9/cascade9/glbackend/internal/engine"
)

// device is an EGL device that gives OpenGL 3.3 contexts.
type device struct {
	display C.EGLDisplay
	onReset C.EGLint // how a context hears that the GPU was reset; 0 if the driver cannot say
}

// firstDevice finds the first device that works. EGL lists GPUs before software renderers.
// Its display stays initialised, since terminating it would end every context in the process.
var firstDevice = sync.OnceValues(func() (device, error) {
	err := errors.New("EGL lists no device; install a GPU driver, or Mesa for software rendering")
	for n := C.int(0); C.deviceDisplay(n) != 0; n++ {
		for _, onReset := range []C.EGLint{C.EGL_LOSE_CONTEXT_ON_RESET_KHR, 0} {
			d := device{C.deviceDisplay(n), onReset}
			var trial engine.Context
			if trial, err = d.newContext(nil); err == nil {
				trial.Destroy()
				return d, nil
			}
		}
	}
	return device{}, err
})

type context struct {
	device
	handle C.EGLContext
}

// NewContext returns an OpenGL 3.3 core context that is current on no thread.
func NewContext() (engine.Context, error) {
	d, err := firstDevice()
	if err != nil {
		return nil, err
	}
	return d.newContext(nil)
}

func (d device) newContext(shared C.EGLContext) (engine.Context, error) {
	var handle C.EGLContext
	if code := C.createContext(d.display, shared, d.onReset, &handle); handle == nil {
		return nil, fmt.Errorf("EGL cannot make an OpenGL 3.3 core context (error %#x)", code)
	}
	return &context{d, handle}, nil
}

func (c *context) Share() (engine.Context, error) { return c.newContext(c.handle) }

func (c *context) MakeCurrent() error {
	if code := C.makeCurrent(c.display, c.handle); code != C.EGL_SUCCESS {
		return fmt.Errorf("EGL cannot make a context current without a surface (error %#x)", code)
	}
	return nil
}

func (c *context) ProcAddress(name string) unsafe.Pointer {
	text := C.CString(name)
	defer C.free(unsafe.Pointer(text))
	return unsafe.Pointer(C.eglGetProcAddress(text))
}

func (c *context) Destroy() { C.destroyContext(c.display, c.handle) }
