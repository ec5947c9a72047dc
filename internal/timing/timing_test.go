package timing

import (
	"errors"
	"testing"
	"time"
)

func TestStatistics(t *testing.T) {
	for _, c := range []struct{ n, median, p99 time.Duration }{{1, 10, 10}, {2, 15, 20}, {5, 30, 50}, {100, 505, 990}, {101, 510, 1000}} {
		var tens []time.Duration
		for i := range c.n {
			tens = append(tens, 10*(i+1))
		}
		if m, p := median(tens), percentile(tens, 99); m != c.median || p != c.p99 {
			t.Errorf("%d times: median %d and p99 %d, want %d and %d", c.n, m, p, c.median, c.p99)
		}
	}
}

// compiling is a device with programs pending.
type compiling struct{ pending, finishes int }

func (c *compiling) Stats() Counts        { return Counts{PendingPrograms: c.pending} }
func (c *compiling) RendererName() string { return "slow" }

func (c *compiling) Finish() error {
	c.finishes++
	return nil
}

func TestFramesAreTimedOnceCompilingHasSettled(t *testing.T) {
	slow := &compiling{pending: 10}
	frames := 0
	b := Bench[Counts]{Device: slow, Frame: func() error {
		frames++
		slow.pending = max(0, slow.pending-1)
		return nil
	}}
	if err := b.Settle(); err != nil || frames != 10+warmUpFrames {
		t.Fatalf("settling took %d frames (%v), want %d", frames, err, 10+warmUpFrames)
	}
	frames, slow.finishes = 0, 0
	if r, err := b.Measure(5); err != nil || r.Frames != 5 || frames != 5 || slow.finishes != 5 {
		t.Errorf("%d frames and %d waits gave %+v, %v; want 5 of each", frames, slow.finishes, r, err)
	}
}

func TestAFailedFrameEndsTheRun(t *testing.T) {
	failure := errors.New("no frame")
	b := Bench[Counts]{Device: &compiling{}, Frame: func() error { return failure }}
	if _, err := b.Measure(1); err != failure || b.Settle() != failure {
		t.Errorf("got %v, want the frame's error from both steps", err)
	}
}
