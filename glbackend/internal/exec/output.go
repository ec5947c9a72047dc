package exec

import (
	"image"
	"math"
	"math/bits"

	"github.com/cascade9/cascade9/glbackend/internal/batch"
	"github.com/cascade9/cascade9/glbackend/internal/gl"
	"github.com/cascade9/cascade9/internal/pixel"
)

var everyWrite = batch.Writes{
	Colors: [4]batch.Channels{batch.AllChannels, batch.AllChannels, batch.AllChannels, batch.AllChannels},
	Depth:  true, Stencil: 0xff,
}

// update stores a value and reports whether GL must be told of it.
func update[T comparable](x *Executor, bound *T, value T) bool {
	changed := *bound != value || !x.bound.outputKnown
	*bound = value
	return changed
}

// applyOutput makes the GL calls for what differs from the last output. The arguments of what is
// switched off are left as they are. It must follow aim.
func (x *Executor) applyOutput(o *batch.Output) {
	b := &x.bound.output
	if !x.bound.outputKnown {
		const unknown = math.MaxUint16 // no GL enum
		*b = batch.Output{
			Enabled: ^o.Enabled, Cull: unknown, DepthTest: unknown, Scissor: [4]int32{2: -1},
			Blend: [2]batch.Blend{{Equation: unknown}}, Stencil: [2]batch.Stencil{{Test: unknown}},
		}
	}
	x.applySwitches(o.Enabled)
	if update(x, &b.Writes, o.Writes) {
		x.applyWrites(o.Writes)
	}
	x.applyRaster(o)
	x.applyTests(o)
	x.applyBlend(o)
	x.bound.outputKnown, x.bound.outputIndex = true, unknownIndex
}

func (x *Executor) applySwitches(wanted batch.Switches) {
	existing := batch.Switches(1)<<len(batch.SwitchNames) - 1
	if x.features.WebGL {
		existing = batch.DepthClamp - 1
	}
	for changed := (x.bound.output.Enabled ^ wanted) & existing; changed != 0; changed &= changed - 1 {
		n := bits.TrailingZeros32(uint32(changed))
		if wanted>>n&1 != 0 {
			x.gl.Enable(batch.SwitchNames[n])
		} else {
			x.gl.Disable(batch.SwitchNames[n])
		}
	}
	x.bound.output.Enabled = wanted
}

func flagsOf(c batch.Channels) (red, green, blue, alpha bool) {
	return c&1 != 0, c&2 != 0, c&4 != 0, c&8 != 0
}

func (x *Executor) applyWrites(w batch.Writes) {
	x.gl.ColorMask(flagsOf(w.Colors[0]))
	for target, channels := range w.Colors {
		if channels != w.Colors[0] {
			red, green, blue, alpha := flagsOf(channels)
			x.gl.ColorMaski(uint32(target), red, green, blue, alpha)
		}
	}
	x.gl.DepthMask(w.Depth)
	x.gl.StencilMask(uint32(w.Stencil))
}

// throughClipSpace rounds a depth as mapping it to between -1 and 1, and back, does.
func throughClipSpace(depth float32) float32 { return float32(2*depth-1)/2 + 0.5 }

func (x *Executor) applyRaster(o *batch.Output) {
	b := &x.bound.output
	nearMoved, farMoved := update(x, &b.Near, o.Near), update(x, &b.Far, o.Far)
	if nearMoved || farMoved {
		near, far := throughClipSpace(math.Float32frombits(o.Near)), throughClipSpace(math.Float32frombits(o.Far)) // as a clear's is
		x.gl.DepthRange(float64(near), float64(far))
	}
	biasChanged, slopeChanged := update(x, &b.Bias, o.Bias), update(x, &b.Slope, o.Slope)
	if biasChanged || slopeChanged {
		x.gl.PolygonOffset(math.Float32frombits(o.Slope), math.Float32frombits(o.Bias)*x.features.DepthSteps)
	}
	if !x.features.WebGL && update(x, &b.SampleMask, o.SampleMask) {
		x.gl.SampleMaski(0, o.SampleMask)
	}
	if o.Enabled&batch.Scissoring != 0 && update(x, &b.Scissor, x.inWindow(o.Scissor)) {
		x.gl.Scissor(b.Scissor[0], b.Scissor[1], b.Scissor[2], b.Scissor[3])
	}
	if o.Enabled&batch.Culling != 0 && update(x, &b.Cull, o.Cull) {
		x.gl.CullFace(gl.Enum(o.Cull))
	}
}

func (x *Executor) applyTests(o *batch.Output) {
	b := &x.bound.output
	if o.Enabled&batch.DepthTesting != 0 && update(x, &b.DepthTest, o.DepthTest) {
		x.gl.DepthFunc(gl.Enum(o.DepthTest))
	}
	if o.Enabled&batch.StencilTesting == 0 || !update(x, &b.Stencil, o.Stencil) {
		return
	}
	for i, face := range [...]gl.Enum{gl.FRONT, gl.BACK} {
		s := &o.Stencil[i]
		x.gl.StencilFuncSeparate(face, gl.Enum(s.Test), int32(s.Reference), uint32(s.Mask))
		x.gl.StencilOpSeparate(face, gl.Enum(s.Fail), gl.Enum(s.DepthFail), gl.Enum(s.Pass))
	}
}

func (x *Executor) applyBlend(o *batch.Output) {
	b := &x.bound.output
	if update(x, &b.BlendColor, o.BlendColor) {
		c := pixel.FromARGB(o.BlendColor)
		x.gl.BlendColor(c.R, c.G, c.B, c.A)
	}
	if o.Enabled&batch.Blending != 0 && update(x, &b.Blend, o.Blend) {
		color, alpha := o.Blend[0], o.Blend[1]
		x.gl.BlendEquationSeparate(gl.Enum(color.Equation), gl.Enum(alpha.Equation))
		x.gl.BlendFuncSeparate(gl.Enum(color.Source), gl.Enum(color.Dest), gl.Enum(alpha.Source), gl.Enum(alpha.Dest))
	}
}

func (x *Executor) clear(c *batch.Clear) {
	if c.Buffers == 0 { // which a browser warns of
		return
	}
	a := attachments{colors: [4]surface{x.surface(c.Color)}, depth: x.surface(c.Depth), written: 1}
	o := batch.Output{Writes: everyWrite}
	for _, s := range [...]surface{a.colors[0], a.depth} {
		o.Enabled.Set(batch.Scissoring, s.texture != nil && s.bounds() != c.Rect)
	}
	o.Scissor = [4]int32{int32(c.Rect.Min.X), int32(c.Rect.Min.Y), int32(c.Rect.Dx()), int32(c.Rect.Dy())}
	x.aim(&a, image.Rectangle{Max: c.Rect.Max})
	x.applyOutput(&o)
	x.gl.ClearColor(c.ColorValue.R, c.ColorValue.G, c.ColorValue.B, c.ColorValue.A)
	x.gl.ClearDepth(x.depthAsDrawn(c.DepthValue))
	x.gl.ClearStencil(int32(c.StencilValue))
	x.gl.Clear(c.Buffers)
}

// depthAsDrawn rounds a depth as a draw does, so that a draw at the depth of a clear is equal to it. For a
// draw llvmpipe scales depth to 24 bits in a float, and for a clear in a double, which can differ by a step.
func (x *Executor) depthAsDrawn(depth float32) float64 {
	const steps = 1<<24 - 1
	depth = throughClipSpace(depth)
	if !x.driver.llvmpipe {
		return float64(depth)
	}
	return math.RoundToEven(float64(float32(depth*steps))) / steps
}
