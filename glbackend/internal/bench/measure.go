//go:build cgo

package main

import (
	"errors"
	"fmt"
	"image"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/pprof"
	"time"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/timing"
)

type result struct {
	timing.Result
	CreateMS float64      // making the device
	SetUpMS  float64      // making the scene's resources, shaders included
	Held     memory       // after the last frame
	Picture  *image.NRGBA // of the last frame
}

func millisecondsSince(start time.Time) float64 { return 1000 * time.Since(start).Seconds() }

// measureDevice times a scene on a new device.
func (j job) measureDevice(s scene, renderer d3d9.Renderer) (r result, err error) {
	start := time.Now()
	st, err := s.open(renderer)
	if err != nil {
		return r, err
	}
	defer func() { err = errors.Join(err, st.dev.Close()) }()
	r.CreateMS = millisecondsSince(start)

	start = time.Now()
	st.draw = s.build(st)
	if err := st.dev.Finish(); err != nil {
		return r, err
	}
	r.SetUpMS = millisecondsSince(start)

	r.Result, err = j.timeFrames(st.dev, st.frame)
	if err != nil {
		return r, err
	}
	r.Held = memoryHeld()
	r.Picture, err = st.dev.Image()
	return r, err
}

func (j job) measureByHand(s scene) (result, error) {
	var r result
	err := withCanvas(s, func(c *canvas) (err error) {
		r.Result, err = j.timeFrames(c, c.frame)
		if err != nil {
			return err
		}
		r.Picture, err = c.picture()
		return err
	})
	return r, err
}

func (j job) timeFrames(device timing.Device[d3d9.Stats], frame func() error) (r timing.Result, err error) {
	bench := timing.Bench[d3d9.Stats]{Device: device, Frame: frame}
	if err := bench.Settle(); err != nil {
		return r, err
	}
	if j.Profile == "" {
		return bench.Measure(j.Frames)
	}

	file, err := os.Create(j.Profile)
	if err != nil {
		return r, err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	if err := pprof.StartCPUProfile(file); err != nil {
		return r, err
	}
	defer pprof.StopCPUProfile()
	return bench.Measure(j.Frames)
}

// memory is what a process holds once its garbage is gone, in bytes.
type memory struct {
	Heap     uint64 // Go's live objects
	Resident uint64 // all of it, the driver's included; 0 except on Linux
}

func memoryHeld() memory {
	debug.FreeOSMemory()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return memory{Heap: stats.HeapAlloc, Resident: residentBytes()}
}

func residentBytes() uint64 {
	text, err := os.ReadFile("/proc/self/statm")
	if err != nil {
		return 0
	}
	var allPages, residentPages uint64
	if _, err := fmt.Sscan(string(text), &allPages, &residentPages); err != nil {
		return 0
	}
	return residentPages * uint64(os.Getpagesize())
}
