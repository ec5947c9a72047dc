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

func TestAnisotropyWaitsForNoProgram(t *testing.T) {
	r := newRig(t, record.Config{Compiling: record.CompileInBackground, HasCompiler: true})
	r.must(r.dev.SetTexture(0, r.texture(4)))
	r.must(r.dev.SetSamplerState(0, d3d9.SAMP_MINFILTER, d3d9.TEXF_ANISOTROPIC))
	r.must(r.dev.SetSamplerState(0, d3d9.SAMP_MAXANISOTROPY, d3d9.DWORD(8)))
	if got := r.frame(func() { r.square(0) }); got.standIns != 1 || got.compiles != 0 {
		t.Errorf("the frame has %d stand-ins and waits for %d programs", got.standIns, got.compiles)
	}
}

// A program for point sampling can draw with linear filters, but not the other way round.
func TestLinearFiltersGetAProgramOnlyWhereItPays(t *testing.T) {
	const point, linear = d3d9.TEXF_POINT, d3d9.TEXF_LINEAR
	for _, c := range []struct {
		software bool
		filters  []d3d9.TextureFilter
		want     int
	}{
		{false, []d3d9.TextureFilter{linear, point}, 1},
		{true, []d3d9.TextureFilter{point, linear}, 1},
		{true, []d3d9.TextureFilter{linear, point, linear}, 2},
	} {
		r := newRig(t, record.Config{Features: batch.Features{Software: c.software}})
		r.must(r.dev.SetTexture(0, r.texture(4)), r.dev.SetSamplerState(0, d3d9.SAMP_MINFILTER, linear))
		got := r.frame(func() {
			for _, filter := range c.filters {
				r.must(r.dev.SetSamplerState(0, d3d9.SAMP_MAGFILTER, filter))
				r.square(0)
			}
		})
		if got.compiles != c.want {
			t.Errorf("%+v made %d programs", c, got.compiles)
		}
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
