package exec

import (
	_ "embed"
	"encoding/binary"
	"slices"

	"github.com/cascade9/cascade9/glbackend/internal/batch"
	"github.com/cascade9/cascade9/glbackend/internal/gl"
	"github.com/cascade9/cascade9/internal/generate/glsl"
)

// What is done another way because WebGL cannot read depth or count samples, and is slow to answer.

// checksErrorsOf spares a steady frame on WebGL the wait for the browser's GPU process. An error
// of such a frame is kept for the next batch that waits anyway.
func (x *Executor) checksErrorsOf(b *batch.Batch) bool {
	if !x.features.WebGL || x.config.Debug || len(b.Reads)+len(b.NewTextures)+len(b.NewBuffers)+len(b.Compiles) > 0 {
		return true
	}
	return slices.ContainsFunc(b.Commands, func(c batch.Command) bool { return c.Kind == batch.Finish || c.Kind == batch.Close })
}

func (x *Executor) probeWebGL(square *program) error {
	m := &x.features.Measured
	m.ScissorLeaks = x.driver.roundsDepthTwice // which is llvmpipe
	m.CompilesAtDraw = true                    // as on Vulkan and Metal, and it cannot be timed
	const nearer = 0.25
	depths, nearerDepths := x.probeDepths(square, 1), x.probeDepths(square, nearer)
	m.OwnsLowEdge, m.OwnsLeftEdge = depths[1][1] < 1, depths[2][0] < 1
	m.ExactEdges = m.OwnsLowEdge && m.OwnsLeftEdge && x.integer(gl.SUBPIXEL_BITS) == 8
	offset, nearerOffset := depths[2][1]-0.5, nearerDepths[2][1]-nearer/2
	m.FloatDepth = nearerOffset < offset/2
	return x.findDepthSteps(depths[2][1])
}

// probeDepths draws the square with a depth offset, half way to far.
func (x *Executor) probeDepths(square *program, far float64) (rows [probeSize][probeSize]float32) {
	const stencilBits, steps = 8, 1<<24 - 1
	depth := surface{texture: probeStorage(gl.DEPTH24_STENCIL8, 1)}
	defer x.deleteTexture(depth.texture)
	x.aimWithOffset(&attachments{depth: depth})
	x.gl.DepthRange(0, far)
	x.gl.ClearDepth(1)
	x.gl.Clear(gl.DEPTH_BUFFER_BIT)
	x.useProgram(square)
	x.drawSquare()
	pixels := x.readDepthAsColor(depth, nil)
	for i := range probeSize * probeSize {
		rows[i/probeSize][i%probeSize] = float32(binary.LittleEndian.Uint32(pixels[4*i:])>>stencilBits) / steps
	}
	return rows
}

//go:embed depth.frag
var depthFragment string

// readDepthAsColor draws the bytes of D24S8 into a colour target, and reads that. Stencil cannot
// be sampled, so each of its bits is added by a draw that tests it.
func (x *Executor) readDepthAsColor(s surface, room []byte) []byte {
	const red batch.Channels = 1
	area := s.bounds()
	bytes := surface{texture: &texture{Storage: batch.Storage{
		Target: gl.RENDERBUFFER, Format: gl.RGBA8, Width: area.Dx(), Height: area.Dy(), Samples: 1,
	}}}
	defer x.deleteTexture(bytes.texture)
	preamble := glsl.Preamble(true)
	p := &program{vertex: preamble + copyVertex, fragment: preamble + depthFragment, uncached: true}
	defer x.deleteProgram(p)
	twin, target := x.plain(s, area), colorAlone(bytes)
	if !x.useProgram(p) {
		return x.readPlain(bytes, batch.RGBABytes, room)
	}
	x.setUnit(p, "source", batch.ScratchUnit)
	x.aim(&target, area)
	x.applyOutput(&batch.Output{Writes: everyWrite})
	x.bindTexture(batch.ScratchUnit, twin.texture)
	x.bindSampler(batch.ScratchUnit, x.copier.sampler)
	x.drawSquare()

	target.depth = twin
	x.aim(&target, area) // which unbinds it
	location := x.gl.GetUniformLocation(p.name, "stencilBit")
	add := batch.Blend{Equation: uint16(gl.FUNC_ADD), Source: uint16(gl.ONE), Dest: uint16(gl.ONE)}
	keep := uint16(gl.KEEP)
	for bit := uint8(1); bit != 0; bit <<= 1 {
		isSet := batch.Stencil{Test: uint16(gl.EQUAL), Fail: keep, DepthFail: keep, Pass: keep, Reference: bit, Mask: bit}
		x.applyOutput(&batch.Output{
			Enabled: batch.Blending | batch.StencilTesting,
			Blend:   [2]batch.Blend{add, add},
			Stencil: [2]batch.Stencil{isSet, isSet},
			Writes:  batch.Writes{Colors: [4]batch.Channels{red, red, red, red}},
		})
		x.gl.Uniform4fv(location, 1, []float32{float32(bit), 0, 0, 0})
		x.drawSquare()
	}
	return x.readPlain(bytes, batch.RGBABytes, room)
}
