//go:build cgo || amd64 || arm64

package headless_test

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"sync"
	"testing"
	"time"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/glbackend"
	"github.com/cascade9/cascade9/glbackend/headless"
)

func open(opts glbackend.Options) (*d3d9.Device, error) {
	opts.Debug = true
	return d3d9.CreateDevice(headless.Renderer(opts), d3d9.Config{Width: 2, Height: 2})
}

// clearAndCheck fails unless the device reads back the colour that it was cleared to.
func clearAndCheck(dev *d3d9.Device, n int) error {
	want := d3d9.XRGB(uint8(n), uint8(3*n), 200)
	if err := errors.Join(dev.Clear(nil, d3d9.CLEAR_TARGET, want, 1, 0), dev.Present()); err != nil {
		return err
	}
	m, err := dev.Image()
	if err != nil {
		return err
	}
	if c := m.NRGBAAt(1, 1); d3d9.ARGB(c.A, c.R, c.G, c.B) != want {
		return fmt.Errorf("the pixel is %v, want %v", c, want)
	}
	return nil
}

func TestDevicesWorkAtOnce(t *testing.T) {
	var all sync.WaitGroup
	for worker := range 8 {
		all.Go(func() {
			dev, err := open(glbackend.Options{})
			if err != nil {
				t.Error(err)
				return
			}
			for frame := range 20 {
				err = errors.Join(err, clearAndCheck(dev, 20*worker+frame))
			}
			if err := errors.Join(err, dev.Close()); err != nil {
				t.Error(err)
			}
		})
	}
	all.Wait()
}

func TestDeviceMovesBetweenThreads(t *testing.T) {
	dev, err := open(glbackend.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer dev.Close()
	for n := range 10 {
		result := make(chan error)
		go func() {
			runtime.LockOSThread() // so that the thread ends, and the next is another
			result <- clearAndCheck(dev, n)
		}()
		if err := <-result; err != nil {
			t.Error(err)
		}
	}
}

type usage struct{ goroutines, files, heap int }

func measure() usage {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	files, _ := os.ReadDir("/dev/fd") // none on Windows
	return usage{runtime.NumGoroutine(), len(files), int(stats.HeapAlloc)}
}

func TestTwoHundredDevicesLeaveNothing(t *testing.T) {
	cycle := func(n int) {
		dev, err := open(glbackend.Options{Compile: []glbackend.CompileMode{glbackend.CompileNow, glbackend.CompileInBackground}[n%2]})
		if err == nil {
			err = errors.Join(clearAndCheck(dev, n), dev.Close())
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	cycle(1)
	before := measure()
	for n := range 200 {
		cycle(n)
	}
	// The last goroutine may still be returning.
	for tries := 0; runtime.NumGoroutine() > before.goroutines && tries < 1000; tries++ {
		time.Sleep(10 * time.Millisecond)
	}
	after := measure()
	t.Logf("%+v became %+v", before, after)
	if after.goroutines > before.goroutines || after.files > before.files || after.heap > before.heap+256<<10 {
		t.Error("want none to grow")
	}
}
