package glcontext

import (
	"errors"
	"fmt"
	"runtime"
	"sync"
	"unsafe"

	"golang.org/x/sys/windows"
)

// From winuser.h.
const (
	csOwnDC        = 0x0020
	wsPopup        = 0x80000000
	wsClipSiblings = 0x04000000
	wsClipChildren = 0x02000000
	wmClose        = 0x0010
	wmQuit         = 0x0012
)

const className = "Cascade9Headless"

var (
	user32            = windows.NewLazySystemDLL("user32.dll")
	registerClass     = user32.NewProc("RegisterClassW")
	defWindowProc     = user32.NewProc("DefWindowProcW")
	createWindowEx    = user32.NewProc("CreateWindowExW")
	destroyWindow     = user32.NewProc("DestroyWindow")
	getDC             = user32.NewProc("GetDC")
	getMessage        = user32.NewProc("GetMessageW")
	dispatchMessage   = user32.NewProc("DispatchMessageW")
	postThreadMessage = user32.NewProc("PostThreadMessageW")
)

// windowClass is WNDCLASSW.
type windowClass struct {
	style                    uint32
	procedure                uintptr
	classExtra, windowExtra  int32
	instance                 windows.Handle
	icon, cursor, background uintptr
	menuName, name           *uint16
}

// message is MSG.
type message struct {
	window         uintptr
	kind           uint32
	wParam, lParam uintptr
	time           uint32
	x, y           int32
	_              uint32
}

// hiddenClass gives each window a device context that lasts as long as the window, as WGL needs.
var hiddenClass = sync.OnceValues(func() (*windowClass, error) {
	class := &windowClass{style: csOwnDC, procedure: defWindowProc.Addr(), name: windows.StringToUTF16Ptr(className)}
	if err := windows.GetModuleHandleEx(0, nil, &class.instance); err != nil {
		return nil, err
	}
	atom, _, err := registerClass.Call(uintptr(unsafe.Pointer(class)))
	if uint16(atom) == 0 && !errors.Is(err, windows.ERROR_CLASS_ALREADY_EXISTS) { // from another copy of this package
		return nil, err
	}
	return class, nil
})

// hiddenWindow is never shown. It has a thread that does nothing but answer its messages, because
// a program that sends one to every window waits for each answer.
type hiddenWindow struct {
	handle, dc uintptr
	thread     uint32
	gone       chan struct{}
}

// openHiddenWindow calls prepare on the new window's thread, and closes the window if that fails.
func openHiddenWindow(prepare func(dc uintptr) error) (*hiddenWindow, error) {
	w := &hiddenWindow{gone: make(chan struct{})}
	opened := make(chan error)
	go func() {
		runtime.LockOSThread() // for good, so that the thread and its queue end with the goroutine
		defer close(w.gone)
		if err := w.create(); err != nil {
			opened <- fmt.Errorf("cannot make the hidden window that WGL needs: %w", err)
			return
		}
		defer destroyWindow.Call(w.handle)
		err := prepare(w.dc)
		opened <- err
		if err == nil {
			answerMessages()
		}
	}()
	if err := <-opened; err != nil {
		<-w.gone
		return nil, err
	}
	return w, nil
}

func (w *hiddenWindow) create() error {
	class, err := hiddenClass()
	if err != nil {
		return err
	}
	const style = wsPopup | wsClipSiblings | wsClipChildren
	const none, x, y, width, height = 0, 0, 0, 1, 1
	w.handle, _, err = createWindowEx.Call(none, uintptr(unsafe.Pointer(class.name)), none, style,
		x, y, width, height, none, none, uintptr(class.instance), none)
	if w.handle == 0 {
		return err
	}
	w.dc, _, _ = getDC.Call(w.handle) // without one, choosing a pixel format fails
	w.thread = windows.GetCurrentThreadId()
	return nil
}

// answerMessages returns at WM_QUIT.
func answerMessages() {
	var m message
	for {
		more, _, _ := getMessage.Call(uintptr(unsafe.Pointer(&m)), 0, 0, 0)
		if int32(more) <= 0 {
			return
		}
		if m.kind != wmClose { // another program may ask all windows to close, but a device still needs this one
			dispatchMessage.Call(uintptr(unsafe.Pointer(&m)))
		}
	}
}

func (w *hiddenWindow) close() {
	posted, _, _ := postThreadMessage.Call(uintptr(w.thread), wmQuit, 0, 0)
	if int32(posted) != 0 {
		<-w.gone
	}
}
