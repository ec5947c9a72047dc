package exec

import (
	"encoding/binary"
	"slices"

	"github.com/cascade9/cascade9/glbackend/internal/batch"
	"github.com/cascade9/cascade9/glbackend/internal/gl"
)

// What is done another way because WebGL cannot count samples or time its work, and is slow to answer.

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
	m.ScissorLeaks = x.driver.llvmpipe
	m.CompilesAtDraw = true // as on Vulkan and Metal, and it cannot be timed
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
	pixels := x.readPlain(x.packDepth(depth, probeArea), batch.RGBABytes, nil)
	for i := range probeSize * probeSize {
		rows[i/probeSize][i%probeSize] = float32(binary.LittleEndian.Uint32(pixels[4*i:])>>stencilBits) / steps
	}
	return rows
}
