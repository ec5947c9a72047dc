package explain_test

import (
	"errors"
	"image/color"
	"slices"
	"testing"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/explain"
	"github.com/cascade9/cascade9/d3d9/script"
)

func TestSheetShowsEachStageAndThenTheFrame(t *testing.T) {
	s, err := script.Parse("s", []byte(`SetTexture(0, Texture(1, 1, D3DFMT_A8R8G8B8, {0x40404040}));
		SetTextureStageState(0, D3DTSS_COLOROP, D3DTOP_SELECTARG1); SetTextureStageState(1, D3DTSS_CONSTANT, 0x10200000);
		SetTextureStageState(1, D3DTSS_COLOROP, D3DTOP_ADD); SetTextureStageState(1, D3DTSS_COLORARG1, D3DTA_CONSTANT);
		SetTextureStageState(1, D3DTSS_ALPHAOP, D3DTOP_ADD); SetTextureStageState(1, D3DTSS_ALPHAARG1, D3DTA_CONSTANT);
		SetRenderState(D3DRS_FOGENABLE, TRUE); SetRenderState(D3DRS_FOGTABLEMODE, D3DFOG_LINEAR);`+cover), nil)
	check(t, err)
	dev := open(t, d3d9.Config{Width: 4, Height: 4})
	sheet, err := explain.Sheet(dev, func() error { return s.Play(dev).Err() })
	check(t, err)

	// Going down a column, the long runs of a dark colour are the pictures.
	pictures := func(x int) (colors []color.NRGBA) {
		run := 0
		for y := range sheet.Rect.Dy() {
			if run++; sheet.NRGBAAt(x, y) != sheet.NRGBAAt(x, y-1) {
				run = 0
			} else if run == 200 {
				colors = append(colors, sheet.NRGBAAt(x, y))
			}
		}
		return colors
	}
	got, want := pictures(sheet.Rect.Dx()/4), []color.NRGBA{{64, 64, 64, 255}, {96, 64, 64, 255}, {48, 32, 32, 255}}
	if !slices.Equal(got, want) {
		t.Errorf("the colours are %v, not %v", got, want)
	}
	got, want = pictures(sheet.Rect.Dx()*3/4), []color.NRGBA{{64, 64, 64, 255}, {80, 80, 80, 255}, {80, 80, 80, 255}}
	if !slices.Equal(got, want) {
		t.Errorf("the alphas are %v, not %v", got, want)
	}

	calls, broken := 0, errors.New("broken")
	_, err = explain.Sheet(dev, func() error {
		if calls++; calls == 2 {
			return broken
		}
		return s.Play(dev).Err()
	})
	check(t, s.Play(dev).Err())
	if got := pictureOf(t, dev).NRGBAAt(1, 1); err != broken || got.R != 48 {
		t.Errorf("after a failed frame the error is %v and the device draws %v", err, got)
	}
}
