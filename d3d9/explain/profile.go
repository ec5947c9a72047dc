package explain

import (
	"cmp"
	"errors"
	"slices"

	"github.com/cascade9/cascade9/caps"
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/ref"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
	"github.com/cascade9/cascade9/shadergen"
)

// Verdict is whether a device with a caps profile can draw a configuration.
type Verdict struct {
	Profile caps.Profile
	Err     error // nil if it can; otherwise the reason, which wraps a d3d9.Code
}

// judge tries a state on a small device of each profile, so that the rules stay in package d3d9.
// It also returns what ValidateDevice holds against the state on the full one.
func judge(s *driver.State, software bool) (verdicts []Verdict, invalid error) {
	return judgeTrial(trial{state: s, software: software})
}

// A trial is a state, with what else of a draw a profile can refuse.
type trial struct {
	state       *driver.State
	software    bool
	matrixIndex uint8
}

func judgeTrial(t trial) (verdicts []Verdict, invalid error) {
	for _, profile := range caps.Profiles() {
		refusal, doubt := judgeOn(profile, t)
		verdicts = append(verdicts, Verdict{profile, withoutCall(refusal)})
		if profile == caps.Full {
			invalid = withoutCall(doubt)
		}
	}
	return verdicts, invalid
}

func judgeOn(profile caps.Profile, t trial) (refusal, invalid error) {
	config := d3d9.Config{Width: 1, Height: 1, Profile: profile, IgnoreUnusedArg1: t.state.IgnoreUnusedArg1}
	config.OnWarning = func(d3d9.Warning) {} // the real device has given them
	dev, err := d3d9.CreateDevice(ref.Renderer(), config)
	if err != nil {
		return err, nil
	}
	defer dev.Close() // the reference renderer has nothing to fail at
	if err := tryOn(dev, t); err != nil {
		return err, nil
	}
	_, invalid = dev.ValidateDevice()
	return nil, invalid
}

// judgeIndices judges the configuration again if a draw reaches further into the palette than those before it.
func (c *Configuration) judgeIndices(s *driver.State, d *driver.Draw, software bool) {
	highest := highestMatrixIndex(s, d)
	if highest > c.matrixIndex {
		c.matrixIndex = highest
		c.Verdicts, c.invalid = judgeTrial(trial{s, software, highest})
	}
}

// highestMatrixIndex returns 0 if the draw's vertices choose no matrices.
func highestMatrixIndex(s *driver.State, d *driver.Draw) (highest uint8) {
	mode := d3d9.VertexBlendFlags(s.Render[d3d9.RS_VERTEXBLEND])
	indexed := s.Render[d3d9.RS_INDEXEDVERTEXBLENDENABLE].Bool() && s.Layout.Has(driver.BlendIndices)
	if !indexed || s.Layout.Transformed || mode == d3d9.VBF_DISABLE || mode == d3d9.VBF_TWEENING {
		return 0
	}
	matrices := 1
	if mode <= d3d9.VBF_3WEIGHTS {
		matrices += int(mode)
	}
	for i := range d.Count {
		indices := d.FetchIndices(s.Layout.Elements[driver.BlendIndices], d.VertexAt(i))
		highest = max(highest, slices.Max(indices[:matrices]))
	}
	return highest
}

func withoutCall(err error) error { return errors.Unwrap(err) }

// tryOn draws a point in the state, with stand-ins for the textures that it reads.
func tryOn(dev *d3d9.Device, tried trial) error {
	s := tried.state
	fvf := d3d9.FVF_XYZB4 | d3d9.FVF_LASTBETA_UBYTE4
	if s.Layout.Transformed {
		fvf = d3d9.FVF_XYZRHW
	}
	if err := cmp.Or(dev.SetFVF(fvf), dev.SetSoftwareVertexProcessing(tried.software)); err != nil {
		return err
	}
	own := driver.CoreOf(dev).State
	own.Render, own.Stage, own.Sampler, own.Dirty = s.Render, s.Stage, s.Sampler, driver.DirtyAll
	for stage, t := range s.Textures[:len(shadergen.EffectsOf(&driver.Core{State: s}))] {
		if t == nil {
			continue
		}
		standIn, err := standInFor(dev, t)
		if err == nil {
			err = dev.SetTexture(stage, standIn)
		}
		if err != nil {
			return err
		}
	}
	vertex := make([]byte, fvf.Size())
	vertex[len(vertex)-4] = tried.matrixIndex // the first of the indices that end it
	return dev.DrawPrimitiveUP(d3d9.PT_POINTLIST, 1, vertex, len(vertex))
}

func standInFor(dev *d3d9.Device, t *driver.Texture) (d3d9.BaseTexture, error) {
	const side = pixel.BlockSize
	format := d3d9.Format(t.Format)
	switch t.Shape {
	case driver.Cube:
		return dev.CreateCubeTexture(side, 1, 0, format, d3d9.POOL_MANAGED)
	case driver.Volume:
		return dev.CreateVolumeTexture(side, side, 1, 1, 0, format, d3d9.POOL_MANAGED)
	default:
		return dev.CreateTexture(side, side, 1, 0, format, d3d9.POOL_MANAGED)
	}
}

// describeVerdicts names the profiles that can draw, and then the others by reason.
func describeVerdicts(verdicts []Verdict) []string {
	reasons, names := []string{""}, map[string][]string{}
	for _, v := range verdicts {
		reason := ""
		if v.Err != nil {
			reason = v.Err.Error()
		}
		if !slices.Contains(reasons, reason) {
			reasons = append(reasons, reason)
		}
		names[reason] = append(names[reason], v.Profile.String())
	}
	if len(reasons) == 1 {
		return []string{"all can draw it"}
	}
	lines := []string{cmp.Or(join(", ", names[""]...), "none") + " can draw it"}
	for _, reason := range reasons[1:] {
		lines = append(lines, "not "+join(" or ", names[reason]...)+": "+reason)
	}
	return lines
}
