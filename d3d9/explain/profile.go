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
	for _, profile := range caps.Profiles() {
		dev, err := d3d9.CreateDevice(ref.Renderer(), d3d9.Config{Width: 1, Height: 1, Profile: profile, IgnoreUnusedArg1: s.IgnoreUnusedArg1})
		if err == nil {
			if err = tryOn(dev, s, software); err == nil && profile == caps.Full {
				_, invalid = dev.ValidateDevice()
			}
			dev.Close() // the reference renderer has nothing to fail at
		}
		verdicts = append(verdicts, Verdict{profile, withoutCall(err)})
	}
	return verdicts, withoutCall(invalid)
}

func withoutCall(err error) error { return errors.Unwrap(err) }

// tryOn draws a point in the state, with stand-ins for the textures that it reads.
func tryOn(dev *d3d9.Device, s *driver.State, software bool) error {
	fvf := d3d9.FVF_XYZ
	if s.Layout.Transformed {
		fvf = d3d9.FVF_XYZRHW
	}
	if err := cmp.Or(dev.SetFVF(fvf), dev.SetSoftwareVertexProcessing(software)); err != nil {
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
	return dev.DrawPrimitiveUP(d3d9.PT_POINTLIST, 1, make([]byte, fvf.Size()), fvf.Size())
}

func standInFor(dev *d3d9.Device, t *driver.Texture) (d3d9.BaseTexture, error) {
	const side = pixel.BlockSize
	switch format := d3d9.Format(t.Format); t.Shape {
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
