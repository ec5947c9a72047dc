package explain

import (
	"errors"
	"slices"

	"github.com/cascade9/cascade9/caps"
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/ref"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
)

// Verdict is whether a device with a caps profile can draw a configuration.
type Verdict struct {
	Profile caps.Profile
	Err     error // nil if it can; otherwise the reason, which wraps a d3d9.Code
}

// judge tries a setup on a small device of each profile, so that the rules stay in package d3d9.
func (c *Configuration) judge(u *setup) {
	c.Verdicts = nil
	for _, profile := range caps.Profiles() {
		refusal, invalid := tryProfile(profile, u, c.matrixIndex)
		c.Verdicts = append(c.Verdicts, Verdict{profile, withoutCall(refusal)})
		if profile == caps.Full {
			c.invalid = withoutCall(invalid)
		}
	}
}

// withoutCall takes off the name of the trial's call, which the user never made.
func withoutCall(err error) error { return errors.Unwrap(err) }

// judgeIndices judges the configuration again if a draw reaches further into the palette than those before it.
func (c *Configuration) judgeIndices(u *setup, d *driver.Draw) {
	highest := highestMatrixIndex(u.state, d)
	if highest > c.matrixIndex {
		c.matrixIndex = highest
		c.judge(u)
	}
}

// highestMatrixIndex returns 0 if the draw's vertices choose no matrices.
func highestMatrixIndex(s *driver.State, d *driver.Draw) (highest uint8) {
	matrices, indexed := worldMatrices(s)
	if !indexed {
		return 0
	}
	for i := range d.Count {
		indices := d.FetchIndices(s.Layout.Elements[driver.BlendIndices], d.VertexAt(i))
		highest = max(highest, slices.Max(indices[:matrices]))
	}
	return highest
}

// tryProfile returns why a profile refuses to draw a setup or, if it draws, what ValidateDevice says.
func tryProfile(profile caps.Profile, u *setup, matrixIndex uint8) (refusal, invalid error) {
	dev, err := d3d9.CreateDevice(ref.Renderer(), d3d9.Config{
		Width:            1,
		Height:           1,
		Profile:          profile,
		IgnoreUnusedArg1: u.state.IgnoreUnusedArg1,
		OnWarning:        func(d3d9.Warning) {}, // the real device has given them
	})
	if err != nil {
		return err, nil
	}
	defer dev.Close() // the reference renderer has nothing to fail at

	t := trial{setup: u, dev: dev, matrixIndex: matrixIndex}
	for _, step := range []func() error{t.setStates, t.setShaders, t.setTargets, t.setTextures, t.draw} {
		if err := step(); err != nil {
			return err, nil
		}
	}
	_, invalid = dev.ValidateDevice()
	return nil, invalid
}

// A trial repeats a setup on another device, with small stand-ins for its textures and targets.
type trial struct {
	*setup
	dev         *d3d9.Device
	matrixIndex uint8
}

func (t trial) setStates() error {
	own := driver.CoreOf(t.dev).State
	own.Render = t.state.Render
	own.Stage = t.state.Stage
	own.Sampler = t.state.Sampler
	own.Dirty = driver.DirtyAll
	return t.dev.SetSoftwareVertexProcessing(t.call.software)
}

func (t trial) setShaders() error {
	if t.state.VertexShader != nil {
		shader, err := t.dev.CreateVertexShader(t.state.VertexShader.Tokens)
		if err != nil {
			return err
		}
		if err := t.dev.SetVertexShader(shader); err != nil {
			return err
		}
	}
	if t.state.PixelShader == nil {
		return nil
	}
	shader, err := t.dev.CreatePixelShader(t.state.PixelShader.Tokens)
	if err != nil {
		return err
	}
	return t.dev.SetPixelShader(shader)
}

func (t trial) setTargets() error {
	for index, format := range t.call.targets {
		if format == d3d9.FMT_UNKNOWN {
			continue
		}
		standIn, err := t.dev.CreateRenderTarget(1, 1, format, d3d9.MULTISAMPLE_NONE, false)
		if err != nil {
			return err
		}
		if err := t.dev.SetRenderTarget(index, standIn); err != nil {
			return err
		}
	}
	return nil
}

func (t trial) setTextures() error {
	for slot, texture := range t.state.Textures {
		// A stage needs its texture even if it does not read it, or the cascade may end there.
		needed := slot < t.state.Cascade.Length || t.state.Sampled.Has(slot)
		if texture == nil || !needed {
			continue
		}
		standIn, err := t.standInFor(texture)
		if err != nil {
			return err
		}
		sampler := slot
		if slot >= driver.FirstVertexSampler {
			sampler = d3d9.VERTEXTEXTURESAMPLER0 + slot - driver.FirstVertexSampler
		}
		if err := t.dev.SetTexture(sampler, standIn); err != nil {
			return err
		}
	}
	return nil
}

func (t trial) standInFor(texture *driver.Texture) (d3d9.BaseTexture, error) {
	const side = pixel.BlockSize
	format := d3d9.Format(texture.Format)
	switch {
	case texture.Role == driver.DepthTarget:
		return t.dev.CreateTexture(side, side, 1, d3d9.USAGE_DEPTHSTENCIL, format, d3d9.POOL_DEFAULT)
	case texture.Shape == driver.Cube:
		return t.dev.CreateCubeTexture(side, 1, 0, format, d3d9.POOL_MANAGED)
	case texture.Shape == driver.Volume:
		return t.dev.CreateVolumeTexture(side, side, 1, 1, 0, format, d3d9.POOL_MANAGED)
	}
	return t.dev.CreateTexture(side, side, 1, 0, format, d3d9.POOL_MANAGED)
}

// draw draws one point.
func (t trial) draw() error {
	displaces := slices.ContainsFunc(t.call.elements(), func(e d3d9.VertexElement) bool { return e.Usage == d3d9.DECLUSAGE_SAMPLE })
	if t.call.drawsPatches() || displaces {
		if err := t.dev.SetNPatchMode(float32(t.call.segments)); err != nil {
			return err
		}
	}
	fvf := d3d9.FVF_XYZRHW
	vertex := make([]byte, fvf.Size())
	if !t.state.Layout.Transformed {
		fvf = d3d9.FVF_XYZB4 | d3d9.FVF_LASTBETA_UBYTE4
		const positionAndWeights = 6 * 4
		vertex = append(make([]byte, positionAndWeights), t.matrixIndex, 0, 0, 0)
	}
	if err := t.dev.SetFVF(fvf); err != nil {
		return err
	}
	return t.dev.DrawPrimitiveUP(d3d9.PT_POINTLIST, 1, vertex, len(vertex))
}

// describeVerdicts names the profiles that can draw, and then the others by reason.
func describeVerdicts(verdicts []Verdict) []string {
	var able, reasons []string
	unable := map[string][]string{} // by reason
	for _, v := range verdicts {
		if v.Err == nil {
			able = append(able, v.Profile.String())
			continue
		}
		reason := v.Err.Error()
		if unable[reason] == nil {
			reasons = append(reasons, reason)
		}
		unable[reason] = append(unable[reason], v.Profile.String())
	}
	if len(reasons) == 0 {
		return []string{"all can draw it"}
	}
	if len(able) == 0 {
		able = []string{"none"}
	}
	lines := []string{join(", ", able...) + " can draw it"}
	for _, reason := range reasons {
		lines = append(lines, "not "+join(" or ", unable[reason]...)+": "+reason)
	}
	return lines
}
