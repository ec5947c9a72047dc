//go:build !linux

package headless

import (
	"runtime"
	"sync"

	"github.com/cascade9/cascade9/glbackend/internal/engine"
	"github.com/cascade9/cascade9/glbackend/internal/glfwgl"
)

// macOS makes windows only on the main thread, so there a device must be created on the main
// goroutine, which this keeps on that thread.
func init() {
	if runtime.GOOS == "darwin" {
		runtime.LockOSThread()
	}
}

// windowThread starts a thread that never ends, as a window lasts only as long as its maker.
var windowThread = sync.OnceValue(func() chan<- func() {
	jobs := make(chan func())
	go func() {
		runtime.LockOSThread()
		for job := range jobs {
			job()
		}
	}()
	return jobs
})

func onWindowThread(job func()) {
	if runtime.GOOS == "darwin" {
		job()
		return
	}
	done := make(chan struct{})
	windowThread() <- func() {
		defer close(done)
		job()
	}
	<-done
}

// retired holds the windows of closed devices. A device may be closed on any thread, so they are
// freed when the next one is made.
var retired struct {
	sync.Mutex
	windows []*glfwgl.Context
}

// hiddenWindow is the context of a window that is never shown.
type hiddenWindow struct{ *glfwgl.Context }

func newContext() (engine.Context, error) {
	var window *glfwgl.Context
	var err error
	onWindowThread(func() {
		retired.Lock()
		defer retired.Unlock()
		for _, old := range retired.windows {
			old.Free()
		}
		retired.windows = nil
		window, err = glfwgl.Open(1, 1, "")
	})
	if err != nil {
		return nil, err
	}
	return hiddenWindow{window}, nil
}

func (w hiddenWindow) Share() (sharer engine.Context, err error) {
	onWindowThread(func() { sharer, err = w.Context.Share() })
	return sharer, err
}

func (w hiddenWindow) Destroy() {
	w.Context.Destroy()
	retired.Lock()
	defer retired.Unlock()
	retired.windows = append(retired.windows, w.Context)
}
