package ref

import (
	"math/bits"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
)

// merger is the end of the pipeline: the alpha, stencil and depth tests, and the write.
type merger struct {
	target, depthBuffer plane
	counter             *counter

	alphaFunc  d3d9.CmpFunc
	alphaSteps float32
	alphaRef   uint32

	testsEarly bool // depth and stencil can be tested before shading, to the same effect
	depthFunc  d3d9.CmpFunc
	depthWrite bool
	stenciled  bool
	stencils   [2]stencilRule // for clockwise triangles, and for the others

	blender
	srgb    bool
	storage storage
	written [4]bool
	noise   *driver.Noise
}

type stencilRule struct {
	test                  d3d9.CmpFunc
	fail, depthFail, pass d3d9.StencilOp
	ref, mask, writeMask  uint8
}

func mergerOf(s *driver.State, target, depthBuffer plane, c *counter) merger {
	r := &s.Render
	m := merger{
		target: target, depthBuffer: depthBuffer, counter: c,
		alphaFunc: d3d9.CMP_ALWAYS, alphaSteps: 255, depthFunc: d3d9.CMP_ALWAYS,
		blender: blenderOf(r),
		srgb:    r[d3d9.RS_SRGBWRITEENABLE].Bool() && driver.HasSRGB(target.texture.Format),
		storage: storageOf(target.texture.Format),
	}
	for channel, stored := range m.storage.stored {
		m.written[channel] = stored && r[d3d9.RS_COLORWRITEENABLE]>>channel&1 != 0
	}
	if r[d3d9.RS_ALPHATESTENABLE].Bool() {
		m.alphaFunc, m.alphaRef = d3d9.CmpFunc(r[d3d9.RS_ALPHAFUNC]), uint32(r[d3d9.RS_ALPHAREF]&0xff)
		if m.storage.precision != pixel.Unorm8 {
			m.alphaSteps, m.alphaRef = 16*m.alphaSteps, 16*m.alphaRef
		}
	}
	if depthBuffer.texture == nil {
		return m
	}
	if r[d3d9.RS_ZENABLE].Bool() {
		m.depthFunc, m.depthWrite = d3d9.CmpFunc(r[d3d9.RS_ZFUNC]), r[d3d9.RS_ZWRITEENABLE].Bool()
	}
	info, _ := depthBuffer.texture.Format.Info()
	m.stenciled = r[d3d9.RS_STENCILENABLE].Bool() && info.StencilBits > 0
	rule := func(test, fail, depthFail, pass d3d9.RenderState) stencilRule {
		return stencilRule{
			d3d9.CmpFunc(r[test]), d3d9.StencilOp(r[fail]), d3d9.StencilOp(r[depthFail]), d3d9.StencilOp(r[pass]),
			uint8(r[d3d9.RS_STENCILREF]), uint8(r[d3d9.RS_STENCILMASK]), uint8(r[d3d9.RS_STENCILWRITEMASK]),
		}
	}
	m.stencils[0] = rule(d3d9.RS_STENCILFUNC, d3d9.RS_STENCILFAIL, d3d9.RS_STENCILZFAIL, d3d9.RS_STENCILPASS)
	if m.stencils[1] = m.stencils[0]; r[d3d9.RS_TWOSIDEDSTENCILMODE].Bool() {
		m.stencils[1] = rule(d3d9.RS_CCW_STENCILFUNC, d3d9.RS_CCW_STENCILFAIL, d3d9.RS_CCW_STENCILZFAIL, d3d9.RS_CCW_STENCILPASS)
	}
	m.testsEarly = m.usesDepthBuffer() && m.alphaFunc == d3d9.CMP_ALWAYS
	return m
}

func (m *merger) usesDepthBuffer() bool {
	return m.stenciled || m.depthWrite || m.depthFunc != d3d9.CMP_ALWAYS
}

// passes uses the fact that one less than a CmpFunc has a bit each for less, equal and greater.
func passes(f d3d9.CmpFunc, incoming, stored uint32) bool {
	switch {
	case incoming < stored:
		return (f-1)&1 != 0
	case incoming == stored:
		return (f-1)&2 != 0
	}
	return (f-1)&4 != 0
}

func (r *stencilRule) apply(op d3d9.StencilOp, stored uint8) uint8 {
	next := [...]uint8{
		d3d9.STENCILOP_KEEP: stored, d3d9.STENCILOP_ZERO: 0, d3d9.STENCILOP_REPLACE: r.ref, d3d9.STENCILOP_INVERT: ^stored,
		d3d9.STENCILOP_INCRSAT: min(stored, 254) + 1, d3d9.STENCILOP_DECRSAT: max(stored, 1) - 1,
		d3d9.STENCILOP_INCR: stored + 1, d3d9.STENCILOP_DECR: stored - 1,
	}[op]
	return next&r.writeMask | stored&^r.writeMask
}

func quantizeDepth(z float64) uint32 { return uint32(mul(clamp(z, 0, 1), maxDepth) + 0.5) }

// testDepthAndStencil updates a pixel's depth and stencil, and returns the samples that pass.
func (p *pixelStage) testDepthAndStencil(t *triangle, x, y int, covered coverage, watched *Fragment) (passed coverage) {
	cells := p.depthBuffer.texture.depth[p.depthBuffer.offset(x, y):]
	for i, sample := range p.samples {
		if covered>>i&1 == 0 {
			continue
		}
		z := quantizeDepth(t.depth.at(mul(float64(x*subpixels+sample.X), 1.0/subpixels), mul(float64(y*subpixels+sample.Y), 1.0/subpixels)))
		depth, stencil := cells[i]>>stencilBits, uint8(cells[i])
		stencilPassed, depthPassed := true, passes(p.depthFunc, z, depth)
		if p.stenciled {
			rule := &p.stencils[0]
			if t.counterClockwise {
				rule = &p.stencils[1]
			}
			op := rule.pass
			if stencilPassed = passes(rule.test, uint32(rule.ref&rule.mask), uint32(stencil&rule.mask)); !stencilPassed {
				op = rule.fail
			} else if !depthPassed {
				op = rule.depthFail
			}
			stencil = rule.apply(op, stencil)
		}
		if watched != nil && passed == 0 {
			watched.noteTests(cells[i], stencilPassed, depthPassed, stencil)
		}
		if stencilPassed && depthPassed {
			if passed |= 1 << i; p.depthWrite {
				depth = z
			}
		}
		cells[i] = depth<<stencilBits | uint32(stencil)
	}
	return passed
}

// merge tests a span's colours and writes those that pass.
func (s *span) merge(colors []vec) {
	p := s.stage
	testsLate := !p.testsEarly && p.usesDepthBuffer()
	plain := !p.blends && !p.srgb && p.written == [4]bool{true, true, true, true}
	count := 0
	for lane, color := range colors {
		covered := s.covered[lane]
		if covered == 0 {
			continue
		}
		var watched *Fragment
		if lane == s.lane {
			watched = s.watched
		}
		if p.alphaFunc != d3d9.CMP_ALWAYS && !passes(p.alphaFunc, uint32(mul(color.w, p.alphaSteps)+0.5), p.alphaRef) {
			if watched != nil {
				watched.Outcome = FailedAlphaTest
			}
			continue
		}
		x, y := s.pixel(lane)
		if testsLate {
			covered = p.testDepthAndStencil(s.triangle, x, y, covered, watched)
		}
		count += bits.OnesCount8(uint8(covered))
		for cells := p.target.colors[p.target.offset(x, y):]; covered != 0; covered &= covered - 1 {
			if cell := &cells[bits.TrailingZeros8(uint8(covered))]; plain {
				*cell = p.storage.roundChannels(color)
			} else {
				*cell = p.combined(color, *cell)
			}
		}
	}
	if p.counter != nil {
		p.counter.samples.Add(uint64(count))
	}
}

// combined returns what a sample holds after a colour is written over old.
func (m *merger) combined(color, old vec) vec {
	if m.blends && m.srgb {
		dest := decodeSRGB(old)
		if m.noise != nil {
			dest = dest.add(vecOf(m.noise.Decoded))
		}
		color = m.blend(color, dest)
	} else if m.blends {
		color = m.blend(color, old)
	}
	if m.srgb {
		color = encodeSRGB(color)
	}
	if m.noise != nil {
		color = color.add(vecOf(m.noise.Blended))
	}
	if color = m.storage.roundChannels(color); m.written != [4]bool{true, true, true, true} {
		color = choose(m.written, color, old)
	}
	return color
}
