package merge

import (
	"image"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/internal/trace"
	"github.com/cascade9/cascade9/d3d9/ref/internal/lanes"
	"github.com/cascade9/cascade9/d3d9/ref/internal/raster"
	"github.com/cascade9/cascade9/d3d9/ref/internal/texture"
	"github.com/cascade9/cascade9/internal/driver"
)

// depthTests is the stencil test and the depth test.
type depthTests struct {
	buffer  texture.Surface
	samples []image.Point

	depth       d3d9.CmpFunc
	writesDepth bool

	stenciled                   bool
	clockwise, counterClockwise stencilRule
	reference, mask, writeMask  uint8
}

type stencilRule struct {
	test                  d3d9.CmpFunc
	fail, depthFail, pass d3d9.StencilOp
}

func stencilRuleOf(r *driver.RenderTable, test, fail, depthFail, pass d3d9.RenderState) stencilRule {
	return stencilRule{d3d9.CmpFunc(r[test]), d3d9.StencilOp(r[fail]), d3d9.StencilOp(r[depthFail]), d3d9.StencilOp(r[pass])}
}

func (d *depthTests) prepare(r *driver.RenderTable, buffer texture.Surface, samples []image.Point) {
	*d = depthTests{buffer: buffer, samples: samples, depth: d3d9.CMP_ALWAYS}
	if !buffer.Exists() {
		return
	}
	if r[d3d9.RS_ZENABLE].Bool() {
		d.depth, d.writesDepth = d3d9.CmpFunc(r[d3d9.RS_ZFUNC]), r[d3d9.RS_ZWRITEENABLE].Bool()
	}
	d.stenciled = r[d3d9.RS_STENCILENABLE].Bool() && buffer.Texture.HasStencil()
	d.reference = uint8(r[d3d9.RS_STENCILREF])
	d.mask, d.writeMask = uint8(r[d3d9.RS_STENCILMASK]), uint8(r[d3d9.RS_STENCILWRITEMASK])
	d.clockwise = stencilRuleOf(r, d3d9.RS_STENCILFUNC, d3d9.RS_STENCILFAIL, d3d9.RS_STENCILZFAIL, d3d9.RS_STENCILPASS)
	d.counterClockwise = d.clockwise
	if r[d3d9.RS_TWOSIDEDSTENCILMODE].Bool() {
		d.counterClockwise = stencilRuleOf(r,
			d3d9.RS_CCW_STENCILFUNC, d3d9.RS_CCW_STENCILFAIL, d3d9.RS_CCW_STENCILZFAIL, d3d9.RS_CCW_STENCILPASS)
	}
}

func (d *depthTests) needed() bool { return d.stenciled || d.writesDepth || d.depth != d3d9.CMP_ALWAYS }

func (d *depthTests) ruleFor(t *raster.Triangle) *stencilRule {
	if t.CounterClockwise {
		return &d.counterClockwise
	}
	return &d.clockwise
}

// testQuads tests a triangle's quads, and leaves covered the samples that pass.
func (d *depthTests) testQuads(t *raster.Triangle, quads []raster.Quad) {
	if lanes.Accelerated && !d.stenciled {
		d.testQuadsQuickly(t, quads)
		return
	}
	for i := range quads {
		for lane := range lanes.PerQuad {
			d.testPixel(t, &quads[i], lane, nil, nil)
		}
	}
}

// testSpan is testQuads after shading.
func (d *depthTests) testSpan(span *raster.Span) {
	for _, run := range span.Runs {
		if span.Depths == nil && span.Watched == nil {
			d.testQuads(run.Triangle, span.Quads[run.From:run.To])
			continue
		}
		for lane := run.From * lanes.PerQuad; lane < run.To*lanes.PerQuad; lane++ {
			var given *float32
			if span.Depths != nil {
				given = &span.Depths[lane]
			}
			var record *trace.Fragment
			if lane == span.WatchedLane {
				record = span.Watched
			}
			d.testPixel(run.Triangle, &span.Quads[lane/lanes.PerQuad], lane%lanes.PerQuad, given, record)
		}
	}
}

// testPixel takes the depth that a shader has given, and a record to keep, either of which may be nil.
func (d *depthTests) testPixel(t *raster.Triangle, quad *raster.Quad, lane int, given *float32, record *trace.Fragment) {
	x, y := quad.Pixel(lane)
	for i, sample := range d.samples {
		if !quad.Covered.Sample(i).Has(lane) {
			continue
		}
		dx, dy := raster.InPixels(sample)
		depth := t.Depth.At(float64(x)+dx, float64(y)+dy)
		if given != nil {
			depth = float64(*given)
		}
		cell := &d.buffer.Packed[d.buffer.Offset(x, y, i)]
		before := *cell
		outcome := d.testSample(cell, texture.QuantizeDepth(depth), d.ruleFor(t))
		if outcome != trace.Written {
			quad.Covered &^= raster.Coverage(1 << lane).AtSample(i)
		}
		if record != nil {
			record.StoredDepth, record.StoredStencil, record.NewStencil = texture.DepthOf(before), uint8(before), uint8(*cell)
			record.Outcome = outcome
		}
		if outcome == trace.Written {
			record = nil
		}
	}
}

func (d *depthTests) testSample(cell *uint32, incoming uint32, rule *stencilRule) trace.Outcome {
	depth, stencil := *cell>>texture.StencilBits, uint8(*cell)
	outcome, op := trace.Written, rule.pass
	switch {
	case d.stenciled && !passes(rule.test, uint32(d.reference&d.mask), uint32(stencil&d.mask)):
		outcome, op = trace.FailedStencilTest, rule.fail
	case !passes(d.depth, incoming, depth):
		outcome, op = trace.FailedDepthTest, rule.depthFail
	case d.writesDepth:
		depth = incoming
	}
	if d.stenciled {
		stencil = d.applyStencil(op, stencil)&d.writeMask | stencil&^d.writeMask
	}
	*cell = depth<<texture.StencilBits | uint32(stencil)
	return outcome
}

func (d *depthTests) applyStencil(op d3d9.StencilOp, stored uint8) uint8 {
	switch op {
	case d3d9.STENCILOP_ZERO:
		return 0
	case d3d9.STENCILOP_REPLACE:
		return d.reference
	case d3d9.STENCILOP_INVERT:
		return ^stored
	case d3d9.STENCILOP_INCRSAT:
		return min(stored, 254) + 1
	case d3d9.STENCILOP_DECRSAT:
		return max(stored, 1) - 1
	case d3d9.STENCILOP_INCR:
		return stored + 1
	case d3d9.STENCILOP_DECR:
		return stored - 1
	}
	return stored
}
