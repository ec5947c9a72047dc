// Package raster is the reference renderer's second step. It joins vertices into primitives, clips
// them, turns each into triangles, and finds the pixels that those cover.
package raster

import (
	"image"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/ref/internal/exact"
	"github.com/cascade9/cascade9/d3d9/ref/internal/vertex"
	"github.com/cascade9/cascade9/internal/bytecode"
	"github.com/cascade9/cascade9/internal/driver"
)

// Shape is what a draw's primitives are finally drawn as.
type Shape uint8

// The shapes.
const (
	Solid Shape = iota
	Lines
	Points
)

// ShapeOf applies the fill mode to a kind of primitive.
func ShapeOf(s *driver.State, primitive d3d9.PrimitiveType) Shape {
	fill := d3d9.FillMode(s.Render[d3d9.RS_FILLMODE])
	switch {
	case primitive == d3d9.PT_POINTLIST:
		return Points
	case primitive < d3d9.PT_TRIANGLELIST || fill == d3d9.FILL_WIREFRAME:
		return Lines
	case fill == d3d9.FILL_POINT:
		return Points
	}
	return Solid
}

// DrawsSprites reports whether each point replaces its texture coordinates.
func DrawsSprites(s *driver.State, shape Shape) bool {
	return shape == Points && s.Render[d3d9.RS_POINTSPRITEENABLE].Bool()
}

// Setup is a copy of the state that this step depends on.
type Setup struct {
	Shape   Shape
	Samples []image.Point // in subpixels from a pixel's centre

	area        image.Rectangle // the pixels that may be drawn
	sampleReach int64           // how far from a pixel's centre a sample can lie
	sampleMask  Coverage
	depth       vertex.DepthRange
	bias, slope float64
	cull        d3d9.Cull
	lastPixel   bool
	planes      planeSet // those that clip primitives
	cuts        uint8    // the user's planes that cut solid triangles, pixel by pixel
	noise       *driver.Noise

	slots                  int
	flat, wrapped, sprited [vertex.MaxSlots]exact.Channels
	adjusts                bool // something is flat or wrapped
}

// samplePatterns has Direct3D's standard sample positions.
var samplePatterns = [...][]image.Point{
	1: {{0, 0}},
	2: {{64, 64}, {-64, -64}},
	4: {{-32, -96}, {96, -32}, {-96, 32}, {32, 96}},
	8: {{16, -48}, {-16, 48}, {80, 16}, {-48, -80}, {-80, 80}, {-112, -16}, {48, 112}, {112, -112}},
}

const maxSamples = len(samplePatterns) - 1

var centred [maxSamples]image.Point

// Prepare copies the state.
func (p *Setup) Prepare(s *driver.State, shape Shape, signature *vertex.Signature, noise *driver.Noise) {
	r := &s.Render
	*p = Setup{
		Shape: shape, area: s.Area, depth: vertex.DepthRangeOf(s), noise: noise, slots: signature.Slots,
		bias:      float64(r[d3d9.RS_DEPTHBIAS].Float()),
		slope:     float64(r[d3d9.RS_SLOPESCALEDEPTHBIAS].Float()),
		cull:      d3d9.Cull(r[d3d9.RS_CULLMODE]),
		lastPixel: r[d3d9.RS_LASTPIXEL].Bool(),
	}
	p.chooseSamples(s)
	p.choosePlanes(s)
	flat := d3d9.ShadeMode(r[d3d9.RS_SHADEMODE]) == d3d9.SHADE_FLAT
	for _, v := range signature.Varyings {
		switch {
		case v.Usage == bytecode.UsageColor && flat:
			p.flat[v.Slot] |= v.Channels
		case v.Usage == bytecode.UsageTexCoord && DrawsSprites(s, shape):
			p.sprited[v.Slot] |= v.Channels
		case v.Usage == bytecode.UsageTexCoord:
			p.wrapped[v.Slot] |= v.Channels & vertex.Wrap(s, v.Index)
		}
		p.adjusts = p.adjusts || p.flat[v.Slot]|p.wrapped[v.Slot] != 0
	}
}

func (p *Setup) chooseSamples(s *driver.State) {
	count := s.AnySurface().Texture.Samples
	p.Samples = centred[:count]
	enabled := ^driver.Word(0)
	if count > 1 && s.Render[d3d9.RS_MULTISAMPLEANTIALIAS].Bool() {
		p.Samples, p.sampleReach = samplePatterns[count], subpixels/2
		enabled = s.Render[d3d9.RS_MULTISAMPLEMASK]
	}
	for sample := range count {
		if enabled>>sample&1 != 0 {
			p.sampleMask |= WholeQuad.AtSample(sample)
		}
	}
}

func (p *Setup) culls(counterClockwise bool) bool {
	return p.cull == d3d9.CULL_CCW && counterClockwise || p.cull == d3d9.CULL_CW && !counterClockwise
}

// depthBias returns what to add to the depth of a triangle with these slopes.
func (p *Setup) depthBias(perX, perY float64) float64 {
	if p.slope == 0 {
		return p.bias
	}
	return p.bias + exact.Mul(p.slope, max(perX, -perX, perY, -perY))
}
