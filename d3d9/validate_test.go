package d3d9_test

import (
	"errors"
	"testing"

	"github.com/cascade9/cascade9/caps"
	. "github.com/cascade9/cascade9/d3d9"
)

// stages makes a cascade of n stages that each read a texture.
func stages(n int) func(*Device) error {
	return func(dev *Device) error {
		tex := solidTexture(dev, all)
		for i := range n {
			ok(dev.SetTexture(i, tex), dev.SetTextureStageState(i, TSS_COLOROP, TOP_MODULATE))
		}
		return nil
	}
}

func stageState(state TextureStageState, v Value) func(*Device) error {
	return func(dev *Device) error { return dev.SetTextureStageState(0, state, v) }
}

func together(setUps ...func(*Device) error) func(*Device) error {
	return func(dev *Device) (err error) {
		for _, setUp := range setUps {
			err = errors.Join(err, setUp(dev))
		}
		return err
	}
}

func filter(state SamplerState, f TextureFilter) func(*Device) error {
	return func(dev *Device) error { return dev.SetSamplerState(0, state, f) }
}

func vertexBlend(mode VertexBlendFlags, indexed, software bool) func(*Device) error {
	return func(dev *Device) error {
		return errors.Join(dev.SetRenderState(RS_VERTEXBLEND, mode), dev.SetRenderStateBool(RS_INDEXEDVERTEXBLENDENABLE, indexed),
			dev.SetSoftwareVertexProcessing(software))
	}
}

func TestValidateDeviceAndDraws(t *testing.T) {
	destAlpha := func(dev *Device) error {
		return errors.Join(dev.SetRenderState(RS_ALPHABLENDENABLE, TRUE), dev.SetRenderState(RS_SRCBLEND, BLEND_DESTALPHA))
	}
	bothOverrides := func(dev *Device) error {
		return errors.Join(destAlpha(dev), dev.SetRenderState(RS_SRCBLEND, BLEND_BOTHSRCALPHA), dev.SetRenderState(RS_DESTBLEND, BLEND_DESTALPHA))
	}
	laterAlphaOp := func(op TextureOp) func(*Device) error {
		return together(stages(2), func(dev *Device) error { return dev.SetTextureStageState(1, TSS_ALPHAOP, op) })
	}
	smallDepth := func(dev *Device) error {
		return dev.SetDepthStencilSurface(must(dev.CreateDepthStencilSurface(4, 4, FMT_D16, 0)))
	}
	for _, c := range []struct {
		name    string
		profile caps.Profile
		setUp   func(*Device) error
		code    Code // 0 if valid
		draws   bool
	}{
		{"eight stages", caps.Full, stages(8), 0, true},
		{"no min filter", caps.Full, filter(SAMP_MINFILTER, TEXF_NONE), ErrUnsupportedTextureFilter, true},
		{"Gaussian", caps.Full, filter(SAMP_MAGFILTER, TEXF_GAUSSIANQUAD), ErrUnsupportedTextureFilter, true},
		{"anisotropic mips", caps.Full, filter(SAMP_MIPFILTER, TEXF_ANISOTROPIC), ErrUnsupportedTextureFilter, true},
		{"anisotropic", caps.Full, filter(SAMP_MINFILTER, TEXF_ANISOTROPIC), 0, true},
		{"colour-only alpha", caps.Full, stageState(TSS_ALPHAOP, TOP_MODULATEALPHA_ADDCOLOR), ErrUnsupportedAlphaOperation, true},
		{"bump of colours", caps.Full, stageState(TSS_COLOROP, TOP_BUMPENVMAP), ErrWrongTextureFormat, true},
		{"operations before formats", caps.Full, together(laterAlphaOp(TOP_BUMPENVMAP), stageState(TSS_COLOROP, TOP_BUMPENVMAP)), ErrUnsupportedAlphaOperation, true},
		{"small depth buffer", caps.Full, smallDepth, ErrConflictingRenderState, false},

		{"one stage", caps.OneTexture, stages(1), 0, true},
		{"two stages", caps.OneTexture, stages(2), ErrTooManyOperations, false},
		{"colour op", caps.OneTexture, stageState(TSS_COLOROP, TOP_MODULATE2X), ErrUnsupportedColorOperation, false},
		{"alpha op", caps.OneTexture, stageState(TSS_ALPHAOP, TOP_SUBTRACT), ErrUnsupportedAlphaOperation, false},
		{"destination alpha", caps.OneTexture, destAlpha, ErrConflictingRenderState, false},
		{"overridden destination alpha", caps.OneTexture, bothOverrides, 0, true},
		{"blending", caps.OneTexture, vertexBlend(VBF_1WEIGHTS, false, false), ErrConflictingRenderState, false},
		{"software blending", caps.OneTexture, vertexBlend(VBF_3WEIGHTS, true, true), 0, true},

		{"two stages", caps.TwoStages, stages(2), 0, true},
		{"three stages", caps.TwoStages, stages(3), ErrTooManyOperations, false},
		{"destination alpha", caps.TwoStages, destAlpha, 0, true},
		{"TEMP", caps.TwoStages, stageState(TSS_COLORARG2, TA_TEMP), ErrUnsupportedColorArg, false},
		{"unread TEMP", caps.TwoStages, stageState(TSS_COLORARG0, TA_TEMP), 0, true},
		{"ignored alpha op", caps.TwoStages, together(stageState(TSS_COLOROP, TOP_DOTPRODUCT3), stageState(TSS_ALPHAOP, TOP_LERP)), 0, true},
		{"operations before arguments", caps.TwoStages, together(laterAlphaOp(TOP_LERP), stageState(TSS_COLORARG2, TA_TEMP)), ErrUnsupportedAlphaOperation, false},
		{"two matrices", caps.TwoStages, vertexBlend(VBF_1WEIGHTS, false, false), 0, true},
		{"three matrices", caps.TwoStages, vertexBlend(VBF_2WEIGHTS, false, false), ErrConflictingRenderState, false},
		{"indexing", caps.TwoStages, vertexBlend(VBF_0WEIGHTS, true, false), ErrConflictingRenderState, false},
		{"tweening", caps.TwoStages, vertexBlend(VBF_TWEENING, false, false), ErrConflictingRenderState, false},

		{"four stages", caps.FourStages, stages(4), 0, true},
		{"five stages", caps.FourStages, stages(5), ErrTooManyOperations, false},
		{"CONSTANT", caps.FourStages, stageState(TSS_ALPHAARG1, TA_CONSTANT), ErrUnsupportedAlphaArg, false},
		{"indexing", caps.FourStages, vertexBlend(VBF_3WEIGHTS, true, false), 0, true},
	} {
		t.Run(c.profile.String()+"/"+c.name, func(t *testing.T) {
			dev := newDevice(t, Config{Profile: c.profile})
			drawIt := func() error { return dev.DrawPrimitiveUP(PT_TRIANGLELIST, 1, cover(0), vertexSize) }
			ok(stages(1)(dev), dev.SetFVF(FVF_XYZ), drawIt(), c.setUp(dev))
			if passes, err := dev.ValidateDevice(); c.code != 0 {
				fails(t, err, c.code, "ValidateDevice")
			} else if passes != 1 || err != nil {
				t.Errorf("got %d passes and %v", passes, err)
			}
			for range 2 { // a refusal must not be forgotten with the dirty flags
				if err := drawIt(); c.draws {
					equal(t, "the draw's error", err, nil)
				} else {
					fails(t, err, c.code, "DrawPrimitiveUP")
				}
			}
		})
	}
}

func TestDevicesReportTheirProfile(t *testing.T) {
	full := newDevice(t, Config{}).GetDeviceCaps()
	for _, p := range caps.Profiles() {
		dev := newDevice(t, Config{Profile: p})
		have := dev.GetDeviceCaps()
		equal(t, "the caps", have, p.Apply(full))
		equal(t, "cubes can be made", errorOf(dev.CreateCubeTexture(1, 1, 0, FMT_L8, POOL_MANAGED)) == nil, have.TextureCaps&caps.PTEXTURECAPS_CUBEMAP != 0)
		equal(t, "volumes can be made", errorOf(dev.CreateVolumeTexture(1, 1, 1, 1, 0, FMT_L8, POOL_MANAGED)) == nil, have.MaxVolumeExtent > 0)
		must(dev.CreateVolumeTexture(1, 1, 1, 1, 0, FMT_L8, POOL_SCRATCH))
		ok(dev.SetSoftwareVertexProcessing(true))
		equal(t, "the highest index in software", dev.GetDeviceCaps().MaxVertexBlendMatrixIndex, 255)
	}
}

func TestUnusedArg1EndsTheCascade(t *testing.T) {
	for ignore, want := range map[bool]Color{false: 0xff0000ff, true: 0xffff0000} {
		dev := newDevice(t, Config{IgnoreUnusedArg1: ignore})
		ok(dev.SetTextureStageState(0, TSS_COLOROP, TOP_SELECTARG2), dev.SetTextureStageState(0, TSS_COLORARG2, TA_TFACTOR),
			dev.SetRenderState(RS_TEXTUREFACTOR, Color(0xffff0000)), draw(dev, 0xff0000ff))
		equal(t, "the picture", centre(dev), want)
	}
}
