package record_test

import (
	"errors"
	"testing"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/glbackend/internal/batch"
	"github.com/cascade9/cascade9/glbackend/internal/record"
	"github.com/cascade9/cascade9/internal/generate/blocks"
)

func usesSwitches(d *batch.Draw) bool { return d.Blocks[blocks.SwitchesBlock] != batch.NoBlock }

// cascades returns a frame that draws with each of a range of them.
func (r *rig) cascades(first, count int) func() {
	return func() {
		for n := range count {
			r.cascade(first + n)
			r.square(0)
		}
	}
}

func TestProgramIsCompiledOnce(t *testing.T) {
	r := newRig(t, record.Config{})
	if got := r.frame(r.cascades(0, 10)).compiles; got != 10 {
		t.Errorf("ten cascades made %d programs", got)
	}
	if got := r.frame(r.cascades(0, 10)).compiles; got != 0 {
		t.Errorf("the same ten made %d more", got)
	}
}

func TestProgramsAreBounded(t *testing.T) {
	const perFrame, frames = 100, 12
	r, live := newRig(t, record.Config{}), 0
	for i := range frames {
		sent := r.frame(r.cascades(i*perFrame, perFrame))
		live += sent.compiles - sent.deletedPrograms
		if sent.compiles != perFrame || live > record.MaxPrograms+perFrame {
			t.Fatalf("frame %d compiles %d programs and leaves %d", i, sent.compiles, live)
		}
	}
	if got := r.frame(r.cascades((frames-1)*perFrame, perFrame)).compiles; got != 0 {
		t.Errorf("%d of the newest programs were dropped", got)
	}
	if got := r.frame(r.cascades(0, perFrame)).compiles; got != perFrame {
		t.Errorf("only %d of the oldest programs were dropped", got)
	}
}

func TestStandInGivesWayToOwnPrograms(t *testing.T) {
	r := newRig(t, record.Config{Compiling: record.CompileInBackground, HasCompiler: true})
	if got := r.frame(r.cascades(0, 10)); got.standIns != 10 || got.compiles != 0 {
		t.Errorf("the first frame has %d stand-ins and waits for %d programs", got.standIns, got.compiles)
	}
	for range 3 { // four are started in each
		r.frame(r.cascades(0, 10))
	}
	if got := r.frame(r.cascades(0, 10)).standIns; got != 0 {
		t.Errorf("the fifth frame has %d stand-ins", got)
	}
}

func TestFailureIsReportedOnceButLossForGood(t *testing.T) {
	r := newRig(t, record.Config{})
	r.tally.reply = batch.Failure{Kind: batch.OutOfMemory}
	if err := r.dev.Finish(); !errors.Is(err, d3d9.ErrOutOfVideoMemory) {
		t.Errorf("got %v, want ErrOutOfVideoMemory", err)
	}
	r.tally.reply = batch.Failure{}
	r.must(r.dev.Finish())
	r.tally.reply = batch.Failure{Kind: batch.Lost}
	for range 2 {
		if err := r.dev.Finish(); !errors.Is(err, d3d9.ErrDeviceLost) {
			t.Errorf("got %v, want ErrDeviceLost", err)
		}
		r.tally.reply = batch.Failure{}
	}
}
