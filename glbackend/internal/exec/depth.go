package exec

import (
	_ "embed"
	"image"
	"math"

	"github.com/cascade9/cascade9/glbackend/internal/batch"
	"github.com/cascade9/cascade9/glbackend/internal/gl"
	"github.com/cascade9/cascade9/internal/generate/glsl"
)

// WebGL can neither read depth and stencil nor blit them into samples. So they pass through a
// colour target that holds the bytes of D24S8. No shader can read or write stencil, so each of its
// bits takes a draw.

var (
	//go:embed packdepth.frag
	packDepthFragment string
	//go:embed unpackdepth.frag
	unpackDepthFragment string
)

// depthProgram is one of those two. It is made when it is first needed.
type depthProgram struct {
	program  *program
	location int32
	settings [4]float32
}

func (x *Executor) useDepthProgram(p *depthProgram, fragment string) bool {
	if p.program != nil {
		return x.useProgram(p.program)
	}
	preamble := glsl.Preamble(true)
	p.program = &program{vertex: preamble + copyVertex, fragment: preamble + fragment, uncached: true}
	if !x.useProgram(p.program) {
		return false
	}
	x.setUnit(p.program, "source", batch.ScratchUnit)
	p.location = x.gl.GetUniformLocation(p.program.name, "settings")
	return true
}

func (x *Executor) drawStencilBit(p *depthProgram, bit uint8, toTexel image.Point) {
	p.settings = [4]float32{float32(bit), float32(toTexel.X), float32(toTexel.Y)}
	x.gl.Uniform4fv(p.location, 1, p.settings[:])
	x.drawSquare()
}

func (x *Executor) bindSourceOfCopy(t *texture) {
	x.bindTexture(batch.ScratchUnit, t)
	x.bindSampler(batch.ScratchUnit, x.copier.sampler)
}

// packDepth returns a colour surface that lasts as long as the depth surface does. It holds the
// bytes of a part of that, at the same place.
func (x *Executor) packDepth(s surface, part image.Rectangle) surface {
	const red batch.Channels = 1
	depth, p := x.plain(s, part), &x.copier.packDepth
	if depth.texture.twin == nil {
		depth.texture.twin = &texture{Storage: depth.texture.Storage}
		depth.texture.twin.Format = gl.RGBA8
	}
	bytes := surface{texture: depth.texture.twin}
	if !x.useDepthProgram(p, packDepthFragment) {
		return bytes
	}
	target := colorAlone(bytes)
	x.aim(&target, part)
	x.applyOutput(&batch.Output{Writes: everyWrite})
	x.bindSourceOfCopy(depth.texture)
	x.drawStencilBit(p, 0, image.Point{})

	target.depth = depth
	x.aim(&target, part) // which unbinds it from the sampler
	add, keep := batch.Blend{Equation: uint16(gl.FUNC_ADD), Source: uint16(gl.ONE), Dest: uint16(gl.ONE)}, uint16(gl.KEEP)
	for bit := uint8(1); bit != 0; bit <<= 1 {
		isSet := batch.Stencil{Test: uint16(gl.EQUAL), Fail: keep, DepthFail: keep, Pass: keep, Reference: bit, Mask: bit}
		x.applyOutput(&batch.Output{
			Enabled: batch.Blending | batch.StencilTesting,
			Blend:   [2]batch.Blend{add, add},
			Stencil: [2]batch.Stencil{isSet, isSet},
			Writes:  batch.Writes{Colors: [4]batch.Channels{red, red, red, red}},
		})
		x.drawStencilBit(p, bit, image.Point{})
	}
	return bytes
}

// drawDepthCopy gives all the samples of a pixel one depth and stencil.
func (x *Executor) drawDepthCopy(c *copying) {
	bytes, p := x.packDepth(c.source, c.from), &x.copier.unpackDepth
	if !x.useDepthProgram(p, unpackDepthFragment) {
		return
	}
	target, replace := alone(c.target), uint16(gl.REPLACE)
	x.aim(&target, c.to)
	x.bindSourceOfCopy(bytes.texture)
	draw := func(bit, written uint8) {
		set := batch.Stencil{Test: uint16(gl.ALWAYS), Fail: replace, DepthFail: replace, Pass: replace, Reference: bit}
		x.applyOutput(&batch.Output{
			Enabled:   batch.DepthTesting | batch.StencilTesting,
			DepthTest: uint16(gl.ALWAYS),
			Far:       math.Float32bits(1),
			Stencil:   [2]batch.Stencil{set, set},
			Writes:    batch.Writes{Depth: true, Stencil: written},
		})
		x.drawStencilBit(p, bit, c.from.Min.Sub(c.to.Min))
	}
	draw(0, math.MaxUint8)
	for bit := uint8(1); bit != 0; bit <<= 1 {
		draw(bit, bit)
	}
}
