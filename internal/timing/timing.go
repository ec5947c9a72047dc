// Package timing times the frames of a scene.
package timing

import (
	"fmt"
	"math"
	"runtime"
	"slices"
	"time"
)

const (
	warmUpFrames = 3
	// settleLimit is how long the number of programs being compiled may go without falling.
	settleLimit = 2 * time.Minute
)

// Result holds the times of whole frames, each from its first call until its picture is finished.
type Result struct {
	Renderer        string  `json:"renderer"`
	Frames          int     `json:"frames"`
	DrawsPerFrame   float64 `json:"draws_per_frame"`
	GLDrawsPerFrame float64 `json:"gl_draws_per_frame"`
	Programs        int     `json:"programs"`
	AllocsPerFrame  float64 `json:"allocs_per_frame"`
	FirstFrameMS    float64 `json:"first_frame_ms"`
	SettleMS        float64 `json:"settle_ms"` // from the end of the first frame until nothing is being compiled
	MinMS           float64 `json:"min_ms"`
	MedianMS        float64 `json:"median_ms"`
	P99MS           float64 `json:"p99_ms"`
}

// Counts has the fields of d3d9.Stats, which this package lies below.
type Counts = struct{ Draws, GLDraws, Programs, PendingPrograms int }

// Device is what frames are drawn on: a d3d9.Device, or something to compare one with.
type Device[S ~Counts] interface {
	Finish() error
	Stats() S
	RendererName() string
}

// Bench times one scene: first Settle, then Measure.
type Bench[S ~Counts] struct {
	Device Device[S]
	Frame  func() error

	first, settle time.Duration
}

// Settle times the first frame, cold, and then draws frames until no program is being compiled and a
// few more have warmed the caches.
func (b *Bench[S]) Settle() (err error) {
	// Uploads that the set-up queued are not the frame's work.
	if err := b.Device.Finish(); err != nil {
		return err
	}
	runtime.GC()
	b.first, err = b.timeFrame()
	if err != nil {
		return err
	}

	start := time.Now()
	fewest, fell := math.MaxInt, start
	for calm := 0; calm < warmUpFrames; {
		pending := Counts(b.Device.Stats()).PendingPrograms
		if pending > 0 && pending < fewest {
			fewest, fell = pending, time.Now()
		}
		if pending > 0 && time.Since(fell) > settleLimit {
			return fmt.Errorf("%d programs are still being compiled after %v", pending, settleLimit)
		}
		if _, err := b.timeFrame(); err != nil {
			return err
		}
		calm++
		if pending > 0 {
			calm = 0
			b.settle = time.Since(start)
		}
	}
	return nil
}

// Measure times at least one frame.
func (b *Bench[S]) Measure(frames int) (_ Result, err error) {
	times := make([]time.Duration, frames)
	var memoryBefore, memoryAfter runtime.MemStats
	before := Counts(b.Device.Stats())
	runtime.ReadMemStats(&memoryBefore)
	for i := range times {
		times[i], err = b.timeFrame()
		if err != nil {
			return Result{}, err
		}
	}
	runtime.ReadMemStats(&memoryAfter)
	after := Counts(b.Device.Stats())

	slices.Sort(times)
	perFrame := func(n int) float64 { return math.Round(100*float64(n)/float64(frames)) / 100 }
	return Result{
		Renderer:        b.Device.RendererName(),
		Frames:          frames,
		DrawsPerFrame:   perFrame(after.Draws - before.Draws),
		GLDrawsPerFrame: perFrame(after.GLDraws - before.GLDraws),
		Programs:        after.Programs,
		AllocsPerFrame:  perFrame(int(memoryAfter.Mallocs - memoryBefore.Mallocs)),
		FirstFrameMS:    milliseconds(b.first),
		SettleMS:        milliseconds(b.settle),
		MinMS:           milliseconds(times[0]),
		MedianMS:        milliseconds(median(times)),
		P99MS:           milliseconds(percentile(times, 99)),
	}, nil
}

func (b *Bench[S]) timeFrame() (time.Duration, error) {
	start := time.Now()
	if err := b.Frame(); err != nil {
		return 0, err
	}
	err := b.Device.Finish()
	return time.Since(start), err
}

func median(sorted []time.Duration) time.Duration {
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// percentile is the least time that so many in a hundred do not exceed.
func percentile(sorted []time.Duration, percent int) time.Duration {
	return sorted[(len(sorted)*percent+99)/100-1]
}

func milliseconds(d time.Duration) float64 { return float64(d.Round(100*time.Nanosecond)) / 1e6 }
