package exec

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/cascade9/cascade9/glbackend/internal/batch"
	"github.com/cascade9/cascade9/glbackend/internal/gl"
	"github.com/cascade9/cascade9/internal/generate/glsl"
)

// answers remembers what was measured of each driver, for the life of the process.
var answers sync.Map // of answer, by question

type question struct {
	driver    string
	compiling bool
}

type answer struct {
	measured     batch.Measured
	sampleCounts []int
}

func (x *Executor) measure() error {
	f := &x.features
	asked := question{f.Name, x.config.MeasuresCompiling}
	known, found := answers.Load(asked)
	if !found {
		x.keepSceneMemory()
		f.SampleCounts = x.sampleCounts()
		if err := x.probe(); err != nil {
			return err
		}
		known, _ = answers.LoadOrStore(asked, answer{f.Measured, f.SampleCounts})
	}
	f.Measured, f.SampleCounts = known.(answer).measured, known.(answer).sampleCounts
	f.FlipsExactly = f.FlipsExactly && x.config.Borrowed && !x.config.NoExtensions
	return nil
}

const (
	// The probe is a square at depth 0.5, two of whose edges run through the centres of row 1 and column 0.
	probeSize     = 4
	probeVertex   = "layout(location = 0) in vec2 corner;\nvoid main() { gl_Position = vec4(vec2(-0.75, -0.25) + 2.0 * corner, 0.0, 1.0); }"
	probeFragment = "out vec4 color;\nvoid main() { color = vec4(1.0); }"
	probeOffset   = 1 << 16
)

func (x *Executor) probe() error {
	preamble := glsl.Preamble(x.features.WebGL)
	p := &program{vertex: preamble + probeVertex, fragment: preamble + x.fragmentForProbe(), uncached: true}
	defer x.deleteProgram(p)
	if !x.useProgram(p) {
		return nil // Start finds the failure
	}
	if x.features.WebGL {
		return x.probeWebGL(p)
	}
	if err := x.probeEdges(); err != nil {
		return err
	}
	if len(x.features.SampleCounts) > 0 {
		x.probeScissor(x.features.SampleCounts[0])
	}
	if x.config.MeasuresCompiling {
		x.probeCompiling()
	}
	return nil
}

// fragmentForProbe gives a software driver a shader that its disk cache has not seen. The cache would hide
// from probeCompiling that it compiles at draws, and a general program would then stand in for no gain.
func (x *Executor) fragmentForProbe() string {
	if x.config.MeasuresCompiling && x.features.Software && !x.features.WebGL {
		return fmt.Sprintf("out vec4 color;\nvoid main() { color = vec4(%.9f); }", rand.Float32())
	}
	return probeFragment
}

func probeStorage(format gl.Enum, samples int) *texture {
	return &texture{Storage: batch.Storage{Target: gl.RENDERBUFFER, Format: format, Width: probeSize, Height: probeSize, Samples: samples}}
}

var probeArea = image.Rect(0, 0, probeSize, probeSize)

func (x *Executor) aimWithOffset(depth *attachments) {
	x.features.DepthSteps = 1
	x.aim(depth, probeArea)
	x.applyOutput(&batch.Output{
		Enabled: batch.DepthTesting | batch.DepthOffset, DepthTest: uint16(gl.ALWAYS), Writes: batch.Writes{Depth: true},
		Far: math.Float32bits(1), Bias: math.Float32bits(probeOffset),
	})
	x.bound.outputKnown = false // the offset is not yet in its true unit
}

// probeEdges draws the square with a depth offset, and reads back its depth.
func (x *Executor) probeEdges() error {
	m, depth := &x.features.Measured, attachments{depth: surface{texture: probeStorage(gl.DEPTH24_STENCIL8, 1)}}
	defer x.deleteTexture(depth.depth.texture)
	x.aimWithOffset(&depth)
	x.gl.BindFramebuffer(gl.READ_FRAMEBUFFER, x.framebuffer(&depth))
	drawn := func() (rows [probeSize][probeSize]float32) {
		x.gl.ClearDepth(1)
		x.gl.Clear(gl.DEPTH_BUFFER_BIT)
		x.drawSquare()
		x.gl.ReadPixels(0, 0, probeSize, probeSize, gl.DEPTH_COMPONENT, gl.FLOAT, batch.BytesOf(rows[:]))
		return rows
	}
	depths := drawn()
	m.OwnsLowEdge, m.OwnsLeftEdge = depths[1][1] < 1, depths[2][0] < 1
	m.ExactEdges = m.OwnsLowEdge && m.OwnsLeftEdge && x.integer(gl.SUBPIXEL_BITS) == 8
	if x.driver.clipControl {
		x.gl.ClipControl(gl.UPPER_LEFT, gl.NEGATIVE_ONE_TO_ONE)
		m.FlipsExactly = drawn()[2][1] < 1
		x.gl.ClipControl(gl.LOWER_LEFT, gl.NEGATIVE_ONE_TO_ONE)
	}
	return x.findDepthSteps(depths[2][1])
}

// findDepthSteps takes the depth at which the square was drawn.
func (x *Executor) findDepthSteps(inside float32) error {
	m := &x.features.Measured
	m.DepthSteps = probeOffset / (inside - 0.5)
	const fewest, most = 1 << 20, 1 << 26 // an undrawn square gives fewer
	if !(m.DepthSteps > fewest && m.DepthSteps < most) {
		return fmt.Errorf("a test square at depth 0.5 with a small offset was drawn at depth %v", inside)
	}
	return nil
}

// probeScissor counts the samples that pass a scissor of one pixel, in the last column.
func (x *Executor) probeScissor(samples int) {
	depth := attachments{depth: surface{texture: probeStorage(gl.DEPTH24_STENCIL8, samples)}}
	defer x.deleteTexture(depth.depth.texture)
	x.aim(&depth, probeArea.Inset(-probeSize)) // so that the square covers the scissor with room to spare
	x.applyOutput(&batch.Output{Enabled: batch.Scissoring | batch.Multisampling, Scissor: [4]int32{probeSize - 1, 2, 1, 1}})
	x.counting = new(counter)
	x.resumeCounting()
	x.drawSquare()
	x.pauseCounting()
	x.features.ScissorLeaks = x.total(x.counting) != uint64(samples)
	x.deleteCounter(x.counting)
}

// probeCompiling times draws with new blend states against the same draws again.
func (x *Executor) probeCompiling() {
	color := colorAlone(surface{texture: probeStorage(gl.RGBA8, 1)})
	defer x.deleteTexture(color.colors[0].texture)
	x.aim(&color, probeArea)
	timed := func(dest gl.Enum) time.Duration {
		start := time.Now()
		blend := batch.Blend{Equation: uint16(gl.FUNC_ADD), Source: uint16(gl.ONE), Dest: uint16(dest)}
		x.applyOutput(&batch.Output{Enabled: batch.Blending, Blend: [2]batch.Blend{blend, blend}, Writes: everyWrite})
		x.drawSquare()
		x.gl.Finish()
		return time.Since(start)
	}
	timed(gl.ZERO)
	fresh := min(timed(gl.ONE), timed(gl.SRC_ALPHA))
	again := min(timed(gl.ONE), timed(gl.SRC_ALPHA))
	const leastCompiling = 500 * time.Microsecond
	x.features.CompilesAtDraw = fresh > 2*again+leastCompiling
}
