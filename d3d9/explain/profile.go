package explain

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/cascade9/cascade9/caps"
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/ref"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
	"github.com/cascade9/cascade9/shadergen"
	"github.com/go-gl/mathgl/mgl32"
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
		refusal, doubt := judgeOn(profile, s, software)
		verdicts = append(verdicts, Verdict{profile, withoutCall(refusal)})
		if profile == caps.Full {
			invalid = withoutCall(doubt)
		}
	}
	return verdicts, invalid
}

func judgeOn(profile caps.Profile, s *driver.State, software bool) (refusal, invalid error) {
	config := d3d9.Config{Width: 1, Height: 1, Profile: profile, IgnoreUnusedArg1: s.IgnoreUnusedArg1}
	dev, err := d3d9.CreateDevice(ref.Renderer(), config)
	if err != nil {
		return err, nil
	}
	defer dev.Close() // the reference renderer has nothing to fail at
	if err := tryOn(dev, s, software); err != nil {
		return err, nil
	}
	_, invalid = dev.ValidateDevice()
	return nil, invalid
}

// judgeIndices counts a draw against the profiles whose palette its vertices reach past. No device refuses such a
// draw, since it would have to read every vertex, but the hardware has no matrix to give.
func judgeIndices(verdicts []Verdict, s *driver.State, d *driver.Draw) {
	highest := highestMatrixIndex(s, d)
	if highest == 0 {
		return
	}
	for i, v := range verdicts {
		limit := v.Profile.Apply(caps.Caps{MaxVertexBlendMatrixIndex: driver.Worlds - 1}).MaxVertexBlendMatrixIndex
		if v.Err == nil && highest > limit {
			verdicts[i].Err = fmt.Errorf("a vertex uses matrix %d, and MaxVertexBlendMatrixIndex is %d; "+
				"split the mesh or use software vertex processing (%w)", highest, limit, d3d9.ErrConflictingRenderState)
		}
	}
}

// highestMatrixIndex returns the highest index that has any weight in a draw's vertices, or 0 if they are not indexed.
func highestMatrixIndex(s *driver.State, d *driver.Draw) (highest int) {
	layout := s.Layout
	if layout.Transformed || !layout.Has(driver.BlendIndices) || !s.Render[d3d9.RS_INDEXEDVERTEXBLENDENABLE].Bool() {
		return 0
	}
	mode := d3d9.VertexBlendFlags(s.Render[d3d9.RS_VERTEXBLEND])
	stored := 0
	if mode >= d3d9.VBF_1WEIGHTS && mode <= d3d9.VBF_3WEIGHTS && layout.Has(driver.BlendWeights) {
		stored = int(mode)
	} else if mode != d3d9.VBF_0WEIGHTS {
		return 0
	}
	for i := range d.Count {
		vertex := d.VertexAt(i)
		var weights mgl32.Vec4
		if stored > 0 {
			fetched := d.Fetch(layout.Elements[driver.BlendWeights], vertex)
			copy(weights[:], fetched[:stored])
		}
		weights[stored] = 1 - weights[0] - weights[1] - weights[2]
		for k, index := range d.FetchIndices(layout.Elements[driver.BlendIndices], vertex) {
			if weights[k] != 0 {
				highest = max(highest, int(index))
			}
		}
	}
	return highest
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
