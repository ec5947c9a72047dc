package glcontext

import (
	"errors"
	"fmt"
	"sync"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// From wingdi.h, WGL_ARB_create_context and WGL_ARB_create_context_robustness.
const (
	pfdDrawToWindow  = 0x04
	pfdSupportOpenGL = 0x20

	wglMajorVersion       = 0x2091
	wglMinorVersion       = 0x2092
	wglProfileMask        = 0x9126
	wglCoreProfileBit     = 1
	wglFlags              = 0x2094
	wglDebugBit           = 1
	wglRobustAccessBit    = 4
	wglResetStrategy      = 0x8256
	wglLoseContextOnReset = 0x8252
)

const installDriver = "install the GPU's driver, or put Mesa's opengl32.dll beside the program"

var (
	gdi32             = windows.NewLazySystemDLL("gdi32.dll")
	choosePixelFormat = gdi32.NewProc("ChoosePixelFormat")
	setPixelFormat    = gdi32.NewProc("SetPixelFormat")

	opengl32             = windows.NewLazySystemDLL("opengl32.dll")
	wglCreateContext     = opengl32.NewProc("wglCreateContext")
	wglDeleteContext     = opengl32.NewProc("wglDeleteContext")
	wglMakeCurrent       = opengl32.NewProc("wglMakeCurrent")
	wglGetCurrentContext = opengl32.NewProc("wglGetCurrentContext")
	wglGetProcAddress    = opengl32.NewProc("wglGetProcAddress")
)

// loadOpenGL looks beside the program before it looks in the system's folder, as linking would.
// From then on the name means the library that it found, to GDI too.
var loadOpenGL = sync.OnceValue(func() error {
	if _, err := windows.LoadLibraryEx(opengl32.Name, 0, windows.LOAD_LIBRARY_SEARCH_DEFAULT_DIRS); err != nil {
		return fmt.Errorf("%s cannot be loaded (%w); %s", opengl32.Name, err, installDriver)
	}
	return nil
})

// pixelFormatDescriptor is PIXELFORMATDESCRIPTOR.
type pixelFormatDescriptor struct {
	size, version        uint16
	flags                uint32
	pixelType, colorBits uint8
	_                    [30]byte
}

// native is a WGL context. It draws only into framebuffer objects, but cannot exist without a window.
type native struct {
	window  *hiddenWindow
	context uintptr
}

func newNative(t traits, shared *native) (*native, error) {
	if err := loadOpenGL(); err != nil {
		return nil, err
	}
	var sharedContext uintptr
	if shared != nil {
		sharedContext = shared.context
	}
	n := new(native)
	var err error
	n.window, err = openHiddenWindow(func(dc uintptr) (err error) {
		n.context, err = createCoreContext(dc, t, sharedContext)
		return err
	})
	if err != nil {
		return nil, err
	}
	return n, nil
}

// createCoreContext must have a thread with no context of its own. The function that makes a core
// context can be found only while an old kind of context is current.
func createCoreContext(dc uintptr, t traits, shared uintptr) (uintptr, error) {
	if err := prepareForOpenGL(dc); err != nil {
		return 0, fmt.Errorf("WGL has no pixel format for OpenGL (%w); %s", err, installDriver)
	}
	old, _, err := wglCreateContext.Call(dc)
	if old == 0 {
		return 0, fmt.Errorf("WGL cannot make a context (%w); %s", err, installDriver)
	}
	defer wglDeleteContext.Call(old)
	if err := makeCurrent(dc, old); err != nil {
		return 0, err
	}
	defer wglMakeCurrent.Call(0, 0)

	create := extensionAddress("wglCreateContextAttribsARB")
	if create == 0 {
		return 0, errors.New("the driver is older than OpenGL 3.3; " + installDriver)
	}
	attributes := t.attributes()
	context, _, code := syscall.SyscallN(create, dc, shared, uintptr(unsafe.Pointer(&attributes[0])))
	if context == 0 {
		return 0, fmt.Errorf("WGL cannot make an OpenGL 3.3 core context (error %#x); %s", uint32(code), installDriver)
	}
	return context, nil
}

func prepareForOpenGL(dc uintptr) error {
	wanted := pixelFormatDescriptor{version: 1, flags: pfdDrawToWindow | pfdSupportOpenGL, colorBits: 24}
	wanted.size = uint16(unsafe.Sizeof(wanted))
	format, _, err := choosePixelFormat.Call(dc, uintptr(unsafe.Pointer(&wanted)))
	if int32(format) == 0 {
		return err
	}
	ok, _, err := setPixelFormat.Call(dc, format, uintptr(unsafe.Pointer(&wanted)))
	if int32(ok) == 0 {
		return err
	}
	return nil
}

func (t traits) attributes() []int32 {
	var flags int32
	if t.debug {
		flags |= wglDebugBit
	}
	if t.robustAccess {
		flags |= wglRobustAccessBit
	}
	list := []int32{wglMajorVersion, 3, wglMinorVersion, 3, wglProfileMask, wglCoreProfileBit, wglFlags, flags}
	if t.resetNotice {
		list = append(list, wglResetStrategy, wglLoseContextOnReset)
	}
	return append(list, 0)
}

func makeCurrent(dc, context uintptr) error {
	ok, _, err := wglMakeCurrent.Call(dc, context)
	if int32(ok) == 0 {
		return fmt.Errorf("WGL cannot make a context current: %w", err)
	}
	return nil
}

// extensionAddress finds a function from after OpenGL 1.1, or returns 0.
func extensionAddress(name string) uintptr {
	text := append([]byte(name), 0)
	address, _, _ := wglGetProcAddress.Call(uintptr(unsafe.Pointer(&text[0])))
	if address <= 3 || address == ^uintptr(0) { // what some drivers give for none
		return 0
	}
	return address
}

func (n *native) makeCurrent() error { return makeCurrent(n.window.dc, n.context) }

func (n *native) procAddress(name string) uintptr {
	address := extensionAddress(name)
	if address == 0 {
		address, _ = windows.GetProcAddress(windows.Handle(opengl32.Handle()), name) // 0 says it all
	}
	return address
}

// leave makes the context not current, if it is on this thread.
func (n *native) leave() {
	current, _, _ := wglGetCurrentContext.Call()
	if current == n.context {
		wglMakeCurrent.Call(0, 0)
	}
}

func (n *native) destroy() {
	wglDeleteContext.Call(n.context)
	n.window.close()
}
