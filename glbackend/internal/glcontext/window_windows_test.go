package glcontext

import (
	"testing"
	"unsafe"
)

var (
	sendMessageTimeout = user32.NewProc("SendMessageTimeoutW")
	postMessage        = user32.NewProc("PostMessageW")
	isWindow           = user32.NewProc("IsWindow")
)

func (w *hiddenWindow) answers() bool {
	const wmNull, milliseconds = 0, 30_000
	var result uintptr
	ok, _, _ := sendMessageTimeout.Call(w.handle, wmNull, 0, 0, 0, milliseconds, uintptr(unsafe.Pointer(&result)))
	return ok != 0
}

func (w *hiddenWindow) exists() bool {
	ok, _, _ := isWindow.Call(w.handle)
	return int32(ok) != 0
}

func TestTheHiddenWindowAnswersUntilItsContextGoes(t *testing.T) {
	c := must(t)(New(false))
	window := c.native.window
	postMessage.Call(window.handle, wmClose, 0, 0)
	for range 20 { // sent messages overtake posted ones
		if !window.answers() {
			t.Fatal("a message from another thread got no answer")
		}
	}
	if !window.exists() {
		t.Error("WM_CLOSE took the window from under its context")
	}
	c.Destroy()
	if window.exists() {
		t.Error("the window outlives its context")
	}
}
