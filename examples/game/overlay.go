package main

import (
	"errors"

	"golang.org/x/image/font/basicfont"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
)

type screenVertex struct {
	X, Y, Z, RHW float32
	Color        d3d9.Color
	U, V         float32
}

const screenFVF = d3d9.FVF_XYZRHW | d3d9.FVF_DIFFUSE | d3d9.FVF_TEX1

type box struct{ x, y, w, h float32 }

// face keeps its glyphs in one column, from the space on.
var face = basicfont.Face7x13

// overlay draws in pixels, over the scene. A draw for each glyph is cheap: the device merges them.
type overlay struct {
	dev    *d3d9.Device
	glyphs *d3d9.Texture
}

func newOverlay(dev *d3d9.Device) (*overlay, error) {
	glyphs, err := d3dx.CreateTextureFromImage(dev, face.Mask, nil)
	return &overlay{dev, glyphs}, err
}

func (o *overlay) begin() error {
	return errors.Join(
		o.dev.SetFVF(screenFVF),
		o.dev.SetRenderState(d3d9.RS_ZENABLE, d3d9.ZB_FALSE),
		o.dev.SetRenderStateBool(d3d9.RS_ALPHABLENDENABLE, true),
		o.dev.SetRenderState(d3d9.RS_SRCBLEND, d3d9.BLEND_SRCALPHA),
		o.dev.SetRenderState(d3d9.RS_DESTBLEND, d3d9.BLEND_INVSRCALPHA),
		o.dev.SetTextureStageState(0, d3d9.TSS_ALPHAOP, d3d9.TOP_MODULATE),
	)
}

// picture draws part of a texture, tinted. With no texture it draws the tint alone.
func (o *overlay) picture(to box, texture d3d9.BaseTexture, from box, tint d3d9.Color) error {
	corner := func(right, down float32) screenVertex {
		// Pixel centres are at whole numbers, so a pixel's corner is half a pixel up and left.
		return screenVertex{to.x + right*to.w - 0.5, to.y + down*to.h - 0.5, 0, 1, tint, from.x + right*from.w, from.y + down*from.h}
	}
	strip := []screenVertex{corner(0, 0), corner(1, 0), corner(0, 1), corner(1, 1)}
	return errors.Join(
		o.dev.SetTexture(0, texture),
		o.dev.DrawPrimitiveUP(d3d9.PT_TRIANGLESTRIP, 2, d3d9.Bytes(strip), screenFVF.Size()),
	)
}

func (o *overlay) fill(b box, color d3d9.Color) error { return o.picture(b, nil, box{}, color) }

// text writes ASCII from its top left corner.
func (o *overlay) text(x, y, scale float32, color d3d9.Color, text string) (err error) {
	share := float32(face.Height) / float32(face.Mask.Bounds().Dy())
	for i, c := range text {
		to := box{x + float32(i*face.Advance)*scale, y, float32(face.Width) * scale, float32(face.Height) * scale}
		err = errors.Join(err, o.picture(to, o.glyphs, box{0, float32(c-' ') * share, 1, share}, color))
	}
	return err
}
