// Package merge is the reference renderer's last step: the alpha, stencil and depth tests,
// blending, and the write to the targets.
package merge

import (
	"image"
	"math/bits"
	"sync/atomic"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/internal/trace"
	"github.com/cascade9/cascade9/d3d9/ref/internal/exact"
	"github.com/cascade9/cascade9/d3d9/ref/internal/lanes"
	"github.com/cascade9/cascade9/d3d9/ref/internal/raster"
	"github.com/cascade9/cascade9/d3d9/ref/internal/texture"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
)

// Surfaces is where draws go.
type Surfaces struct {
	Targets     [driver.Targets]texture.Surface
	DepthBuffer texture.Surface
}

// Options is what merging depends on besides the device's state.
type Options struct {
	Surfaces  *Surfaces
	Samples   []image.Point
	Shaded    uint8          // a bit for each target that has a colour
	TestsLate bool           // depth and stencil must wait for shading
	Counter   *atomic.Uint64 // of the samples that pass, or nil
	Noise     *driver.Noise
}

// Stage is a copy of the state that merging depends on.
type Stage struct {
	alpha   alphaTest
	tests   depthTests
	early   bool // depth and stencil are tested before shading, to the same effect
	counter *atomic.Uint64
	samples int

	targets []target
	blender blender
	noise   *driver.Noise
}

// Prepare copies the state.
func (st *Stage) Prepare(s *driver.State, o *Options) {
	st.alpha = alphaTestOf(&s.Render, o.Surfaces.Targets[0])
	st.tests.prepare(&s.Render, o.Surfaces.DepthBuffer, o.Samples)
	st.early = st.alpha.test == d3d9.CMP_ALWAYS && !o.TestsLate
	st.counter, st.samples, st.noise = o.Counter, len(o.Samples), o.Noise
	st.blender.prepare(&s.Render)
	st.targets = st.targets[:0]
	for number, surface := range o.Surfaces.Targets {
		if !surface.Exists() || o.Shaded>>number&1 == 0 {
			continue
		}
		if t := targetOf(&s.Render, number, surface); t.written != 0 {
			st.targets = append(st.targets, t)
		}
	}
}

// Blends reports whether a pixel's result depends on what the target holds.
func (st *Stage) Blends() bool { return st.blender.enabled }

// TestEarly makes the depth and stencil tests on a triangle's quads, if they need not wait.
func (st *Stage) TestEarly(t *raster.Triangle, quads []raster.Quad) {
	if st.early && st.tests.needed() && len(quads) > 0 {
		st.tests.testQuads(t, quads)
	}
}

// Workspace is the scratch memory of one core.
type Workspace struct {
	stored, blended, final lanes.Vec
	factors                [2]lanes.Row
	words                  lanes.Words
}

// Merge tests a shaded span's pixels and writes those that pass.
func (st *Stage) Merge(span *raster.Span, w *Workspace) {
	if span.Watched != nil {
		st.describe(span)
	}
	if st.alpha.test != d3d9.CMP_ALWAYS {
		span.Remove(st.alpha.failures(span), trace.FailedAlphaTest)
	}
	if !st.early && st.tests.needed() {
		st.tests.testSpan(span)
	}
	if st.counter != nil {
		count := 0
		for _, quad := range span.Quads {
			count += bits.OnesCount32(uint32(quad.Covered))
		}
		st.counter.Add(uint64(count))
	}
	for i := range st.targets {
		st.write(&st.targets[i], span, w)
	}
}

func (st *Stage) describe(span *raster.Span) {
	f, triangle := span.Watched, span.Runs[0].Triangle
	f.Blended, f.AlphaFunc, f.DepthFunc, f.StencilFunc = st.Blends(), st.alpha.test, st.tests.depth, d3d9.CMP_ALWAYS
	if st.tests.stenciled {
		f.StencilFunc = st.tests.ruleFor(triangle).test
	}
	x, y := span.Pixel(span.WatchedLane)
	f.Depth = float32(triangle.Depth.At(float64(x), float64(y)))
	if span.Depths != nil {
		f.Depth = span.Depths[span.WatchedLane]
	}
}

// alphaTest compares whole numbers.
type alphaTest struct {
	test      d3d9.CmpFunc
	steps     float32
	reference uint32
}

func alphaTestOf(r *driver.RenderTable, first texture.Surface) alphaTest {
	if !r[d3d9.RS_ALPHATESTENABLE].Bool() {
		return alphaTest{test: d3d9.CMP_ALWAYS}
	}
	a := alphaTest{d3d9.CmpFunc(r[d3d9.RS_ALPHAFUNC]), 255, uint32(r[d3d9.RS_ALPHAREF] & 0xff)}
	if first.Exists() && first.Texture.Storage().Precision != pixel.Unorm8 {
		const finer = 16
		a.steps, a.reference = finer*a.steps, finer*a.reference
	}
	return a
}

func (a *alphaTest) failures(span *raster.Span) (failed lanes.Set) {
	for lane, alpha := range span.Colors[0][3][:span.Lanes()] {
		level := int32(exact.Mul(exact.Saturate(alpha), a.steps) + 0.5)
		if !passes(a.test, uint32(level), a.reference) {
			failed.Add(lane)
		}
	}
	return failed
}

// One less than a CmpFunc has a bit for each outcome that passes.
const (
	whenLess = 1 << iota
	whenEqual
	whenGreater
)

func passes(f d3d9.CmpFunc, incoming, stored uint32) bool {
	switch {
	case incoming < stored:
		return (f-1)&whenLess != 0
	case incoming == stored:
		return (f-1)&whenEqual != 0
	}
	return (f-1)&whenGreater != 0
}
