//go:build cgo

package main

import (
	"errors"
	"fmt"
	"image"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/ref"
	"github.com/cascade9/cascade9/glbackend"
	"github.com/cascade9/cascade9/glbackend/headless"
	"github.com/cascade9/cascade9/internal/imagediff"
	"github.com/cascade9/cascade9/internal/timing"
)

func fullScenes() []scene {
	return []scene{
		// This comes first, before a driver can have any of its programs in memory.
		tiles("compile", 20, 10, 200),
		newSprites(20_000).scene(),
		newSprites(20_000).batched(),
		newObjects(5_000, 16).scene(),
		tiles("statechurn", 100, 50, 64),
		fill8(1280, 720),
		lightmap(1280, 720),
		crowd("skinned", 100, d3d9.VBF_3WEIGHTS),
		crowd("unskinned", 100, d3d9.VBF_DISABLE),
		newPerPixel(1280, 720, 24, 14).scene(),
		postProcess(1280, 720),
		shaderTiles("shadercompile", 20, 10, 200),
	}
}

func openGL(mode glbackend.CompileMode) d3d9.Renderer {
	return headless.Renderer(glbackend.Options{Compile: mode})
}

type result struct {
	timing.Result
	create  time.Duration // of the device
	picture *image.NRGBA  // of the last frame
}

func timeFrames(device timing.Device[d3d9.Stats], frame func() error, frames int) (timing.Result, error) {
	bench := timing.Bench[d3d9.Stats]{Device: device, Frame: frame}
	if err := bench.Settle(); err != nil {
		return timing.Result{}, err
	}
	return bench.Measure(frames)
}

// measure times a scene on a new device.
func measure(s scene, renderer d3d9.Renderer, frames int) (r result, err error) {
	start := time.Now()
	st, err := s.open(renderer)
	if err != nil {
		return r, err
	}
	r.create = time.Since(start)
	defer func() { err = errors.Join(err, st.Close()) }()
	st.draw = s.build(st)
	if r.Result, err = timeFrames(st, st.frame, frames); err != nil {
		return r, fmt.Errorf("%s: %w", s.name, err)
	}
	r.picture, err = st.Image()
	return r, err
}

func timeScenes(o *options, t table) error {
	t.row("scene\tdraws\tGL draws\tprograms\tallocs\tcreate ms\tfirst ms\tsettle ms\tmedian ms\tp99 ms")
	var r result
	for _, s := range fullScenes() {
		if !slices.Contains(o.Scenes, s.name) {
			continue
		}
		var err error
		if r, err = measure(s, openGL(glbackend.CompileInBackground), o.Frames); err != nil {
			return err
		}
		t.row("%s\t%.0f\t%.0f\t%d\t%.2f\t%.0f\t%.1f\t%.0f\t%.2f\t%.2f", s.name, r.DrawsPerFrame, r.GLDrawsPerFrame,
			r.Programs, r.AllocsPerFrame, 1000*r.create.Seconds(), r.FirstFrameMS, r.SettleMS, r.MedianMS, r.P99MS)
		if o.Pictures != "" {
			if err := imagediff.Save(filepath.Join(o.Pictures, s.name+".png"), imagediff.Opaque(r.picture)); err != nil {
				return err
			}
		}
	}
	t.row("on %s", r.Renderer)
	return nil
}

// compareByHand times a workload both ways, and fails unless they draw the same picture.
func compareByHand(w workload, frames int) (ours, theirs result, err error) {
	if ours, err = measure(w.scene(), openGL(glbackend.CompileNow), frames); err != nil {
		return ours, theirs, err
	}
	err = withCanvas(w, func(c *canvas) (err error) {
		if theirs.Result, err = timeFrames(c, c.frame, frames); err == nil {
			theirs.picture, err = c.picture()
		}
		return err
	})
	if err != nil {
		return ours, theirs, err
	}
	if difference := imagediff.Compare(ours.picture, theirs.picture, imagediff.Renderers); !difference.Match() {
		err = fmt.Errorf("%s by hand is another picture: %v", w.scene().name, difference)
	}
	return ours, theirs, err
}

func timeByHand(o *options, t table) error {
	t.row("scene\tGL draws by hand\tours\tby hand ms\tours ms\tour speed")
	for _, w := range []workload{newSprites(20_000), newObjects(5_000, 16), newPerPixel(1280, 720, 24, 14)} {
		ours, theirs, err := compareByHand(w, o.Frames)
		if theirs.picture == nil {
			return err
		}
		t.row("%s\t%.0f\t%.0f\t%.2f\t%.2f\t%.2fx", w.scene().name, theirs.GLDrawsPerFrame, ours.GLDrawsPerFrame,
			theirs.MedianMS, ours.MedianMS, theirs.MedianMS/ours.MedianMS)
		if err != nil {
			return err
		}
	}
	return nil
}

// coreCounts is one and all.
func coreCounts() []int { return slices.Compact([]int{1, runtime.GOMAXPROCS(0)}) }

func timeReference(o *options, t table) error {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	t.row("cores\tallocs\tmedian ms\tp99 ms\tspeed")
	var alone float64
	for _, cores := range coreCounts() {
		runtime.GOMAXPROCS(cores)
		r, err := measure(lightmap(1280, 720), ref.Renderer(), o.Frames)
		if err != nil {
			return err
		}
		if cores == 1 {
			alone = r.MedianMS
		}
		t.row("%d\t%.2f\t%.2f\t%.2f\t%.2fx", cores, r.AllocsPerFrame, r.MedianMS, r.P99MS, alone/r.MedianMS)
	}
	return nil
}
