package ref

import (
	"errors"
	"fmt"
	"image"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/go-gl/mathgl/mgl32"
)

// Fragment is the way of one primitive through the pipeline at one pixel.
type Fragment struct {
	Draw              int // how many draws the device had made before this one
	Diffuse, Specular d3d9.ColorValue
	Stages            []Stage // the active ones

	SpecularAdded bool
	Fogged        bool
	FogFactor     float32         // 1 is no fog
	Color         d3d9.ColorValue // after the cascade, specular and fog

	// The tests that were made; one that was off is CMP_ALWAYS. Under multisampling the stored
	// values are those of one covered sample.
	AlphaFunc, StencilFunc, DepthFunc d3d9.CmpFunc
	Depth, StoredDepth                float32
	StoredStencil, NewStencil         uint8
	Outcome                           Outcome

	Blended       bool
	Before, After d3d9.ColorValue // the pixel
}

// Stage is the work of one stage of the cascade at one pixel.
type Stage struct {
	Sampled bool // it read a texture
	Coords  mgl32.Vec3
	Texel   d3d9.ColorValue

	Color, Alpha Operation
	Destination  d3d9.TextureArg // TA_CURRENT or TA_TEMP
	Result       d3d9.ColorValue // what the destination holds afterwards
}

// Operation is the colour or the alpha half of a [Stage].
type Operation struct {
	Op     d3d9.TextureOp
	Args   [3]d3d9.TextureArg // arguments 0, 1 and 2
	Used   [3]bool
	Values [3]d3d9.ColorValue // of those that are used, after their modifiers
}

// Outcome is what became of a [Fragment].
type Outcome int

// The outcomes.
const (
	Written Outcome = iota
	FailedAlphaTest
	FailedStencilTest
	FailedDepthTest
)

// String returns the outcome in words.
func (o Outcome) String() string {
	words := [...]string{"written", "failed the alpha test", "failed the stencil test", "failed the depth test"}
	if o < 0 || int(o) >= len(words) {
		return fmt.Sprintf("Outcome(%d)", int(o))
	}
	return words[o]
}

// inspector is what Watch and ShowStage ask for. Ordinary drawing pays for it once a span.
type inspector struct {
	device *d3d9.Device
	pixel  image.Point
	report func(Fragment)
	draw   int
	shown  int // one more than the stage to show, or 0
}

// Watch calls report with each fragment that later draws make at a pixel of whichever target
// they draw into. Calls come in order, during the draw, and must not use the device. A nil
// report stops watching. The device must be the reference renderer's.
func Watch(dev *d3d9.Device, x, y int, report func(Fragment)) error {
	r, err := rendererOf(dev)
	if err == nil {
		r.inspector.device, r.inspector.pixel, r.inspector.report = dev, image.Pt(x, y), report
	}
	return err
}

// ShowStage makes later draws stop after a stage of the cascade and show its result, without
// specular or fog. A negative stage restores the whole pipeline. The device must be the
// reference renderer's.
func ShowStage(dev *d3d9.Device, stage int) error {
	r, err := rendererOf(dev)
	if err == nil {
		r.inspector.shown = min(max(stage, -1), driver.Stages-1) + 1
	}
	return err
}

func rendererOf(dev *d3d9.Device) (*renderer, error) {
	if dev == nil {
		return nil, errors.New("the device is nil")
	}
	r, ok := driver.CoreOf(dev).Renderer.(*renderer)
	if !ok {
		return nil, errors.New("only the reference renderer can be inspected")
	}
	r.flush()
	return r, nil
}

// adjust changes a draw's set-up to suit the inspection.
func (in *inspector) adjust(p *pixelStage) {
	if in.shown > 0 {
		p.addSpecular, p.fog.source = false, noFog
		if in.shown < p.length {
			p.length = in.shown
			if last := &p.stages[p.length-1]; !last.color.bumps() {
				p.output = last.result
			}
		}
	}
	if in.report != nil {
		p.inspector, p.testsEarly = in, false
		in.draw = in.device.Stats().Draws
	}
}

func valueOf(v vec) d3d9.ColorValue { return d3d9.ColorValue(v.rgba()) }

// begin starts a record if the span covers the watched pixel.
func (in *inspector) begin(s *span) {
	p := s.stage
	for lane, covered := range s.covered[:s.n] {
		if x, y := s.pixel(lane); covered != 0 && image.Pt(x, y) == in.pixel {
			s.lane, s.watched = lane, &Fragment{
				Draw: in.draw, SpecularAdded: p.addSpecular, Blended: p.blends,
				AlphaFunc: p.alphaFunc, StencilFunc: d3d9.CMP_ALWAYS, DepthFunc: p.depthFunc,
				Depth:  float32(s.triangle.depth.at(float64(x), float64(y))),
				Before: valueOf(p.target.resolved(x, y)),
			}
			if p.stenciled && s.triangle.counterClockwise {
				s.watched.StencilFunc = p.stencils[1].test
			} else if p.stenciled {
				s.watched.StencilFunc = p.stencils[0].test
			}
		}
	}
}

func (in *inspector) end(s *span, colors []vec) {
	f := s.watched
	f.Diffuse, f.Specular = valueOf(s.registers[d3d9.TA_DIFFUSE][s.lane]), valueOf(s.registers[d3d9.TA_SPECULAR][s.lane])
	f.Color, f.After = valueOf(colors[s.lane]), valueOf(s.stage.target.resolved(in.pixel.X, in.pixel.Y))
	in.report(*f)
}

func (st *stage) describe() Stage {
	return Stage{
		Color:       Operation{Op: st.color.op, Args: st.color.args, Used: operations[st.color.op].uses},
		Alpha:       Operation{Op: st.alpha.op, Args: st.alpha.args, Used: operations[st.alpha.op].uses},
		Destination: st.result,
	}
}

func (s *span) watchArguments(color, alpha [3][]vec) {
	st := &s.watched.Stages[len(s.watched.Stages)-1]
	for i := range color {
		if st.Color.Used[i] {
			st.Color.Values[i] = valueOf(color[i][s.lane])
		}
		if st.Alpha.Used[i] {
			st.Alpha.Values[i] = valueOf(alpha[i][s.lane])
		}
	}
}

func (s *span) watchStage(n int) {
	st, record := &s.stage.stages[n], &s.watched.Stages[n]
	if record.Result = valueOf(s.registers[st.result][s.lane]); st.reads.has(d3d9.TA_TEXTURE) {
		record.Texel = valueOf(s.registers[d3d9.TA_TEXTURE][s.lane])
	}
}

func (f *Fragment) noteTests(cell uint32, stencilPassed, depthPassed bool, newStencil uint8) {
	f.StoredDepth, f.StoredStencil, f.NewStencil = float32(cell>>stencilBits)/maxDepth, uint8(cell), newStencil
	switch {
	case !stencilPassed:
		f.Outcome = FailedStencilTest
	case !depthPassed:
		f.Outcome = FailedDepthTest
	default:
		f.Outcome = Written
	}
}
