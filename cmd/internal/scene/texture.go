package scene

import (
	"errors"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
	"github.com/cascade9/cascade9/internal/pixel"
)

// startTexture sets up a quad that shows what sampling gives: the texture's top level, a cube's +X
// face or a volume's front slice.
func (s *Scene) startTexture(file File, opts Options, open Opener) error {
	info, err := d3dx.ReadImageInfo(file.Folder, file.Name)
	if err != nil {
		return err
	}
	dev, err := open(opts.resize(d3d9.Config{Width: info.Width, Height: info.Height, NoDepthBuffer: true}))
	if err != nil {
		return err
	}
	s.Device = dev
	width, height := dev.Config().Width, dev.Config().Height

	var load d3dx.TextureOptions
	filter := d3d9.TEXF_POINT
	if width != info.Width || height != info.Height {
		load.MipLevels, filter = d3dx.FullMipChain, d3d9.TEXF_LINEAR
	}
	texture, err := d3dx.LoadTexture(dev, file.Folder, file.Name, &load)
	if err != nil {
		return err
	}
	quad := d3d9.Bytes(screenQuad(float32(width), float32(height), info.ResourceType))
	s.Frame = func(float64) error { return dev.DrawPrimitiveUP(d3d9.PT_TRIANGLESTRIP, 2, quad, quadFVF.Size()) }
	return errors.Join(
		dev.SetFVF(quadFVF),
		dev.SetTexture(0, texture),
		dev.SetSamplerState(0, d3d9.SAMP_MINFILTER, filter),
		dev.SetSamplerState(0, d3d9.SAMP_MAGFILTER, filter),
		dev.SetSamplerState(0, d3d9.SAMP_MIPFILTER, filter),
		dev.SetSamplerState(0, d3d9.SAMP_ADDRESSU, d3d9.TADDRESS_CLAMP),
		dev.SetSamplerState(0, d3d9.SAMP_ADDRESSV, d3d9.TADDRESS_CLAMP),
		dev.SetSamplerState(0, d3d9.SAMP_ADDRESSW, d3d9.TADDRESS_CLAMP),
		showTexels(dev, info.Format),
	)
}

var quadFVF = d3d9.FVF_XYZRHW | d3d9.FVF_TEX1 | d3d9.FVF_TEXCOORDSIZE3(0)

type quadVertex struct {
	position [4]float32
	coords   [3]float32
}

func screenQuad(width, height float32, kind d3d9.ResourceType) []quadVertex {
	var quad []quadVertex
	for _, corner := range [][2]float32{{0, 0}, {1, 0}, {0, 1}, {1, 1}} {
		u, v := corner[0], corner[1]
		coords := [3]float32{u, v, 0}
		if kind == d3d9.RTYPE_CUBETEXTURE {
			coords = [3]float32{1, 1 - 2*v, 1 - 2*u}
		}
		// Pixel centres are at whole numbers, so the target's edges are half a pixel before them.
		quad = append(quad, quadVertex{[4]float32{u*width - 0.5, v*height - 0.5, 0, 1}, coords})
	}
	return quad
}

// showTexels makes the cascade output the texture, with signed channels moved from -1..1 to 0..1.
func showTexels(dev *d3d9.Device, format d3d9.Format) error {
	info, _ := pixel.Format(format).Info()
	op, scale, offset := d3d9.TOP_SELECTARG1, [4]uint8{255, 255, 255, 255}, [4]uint8{}
	for i, signed := range info.Negative {
		if signed {
			op, scale[i], offset[i] = d3d9.TOP_MULTIPLYADD, 127, 128
		}
	}
	return errors.Join(
		dev.SetRenderState(d3d9.RS_TEXTUREFACTOR, d3d9.ARGB(scale[3], scale[0], scale[1], scale[2])),
		dev.SetTextureStageState(0, d3d9.TSS_CONSTANT, d3d9.ARGB(offset[3], offset[0], offset[1], offset[2])),
		dev.SetTextureStageState(0, d3d9.TSS_COLOROP, op),
		dev.SetTextureStageState(0, d3d9.TSS_COLORARG0, d3d9.TA_CONSTANT),
		dev.SetTextureStageState(0, d3d9.TSS_COLORARG2, d3d9.TA_TFACTOR),
		dev.SetTextureStageState(0, d3d9.TSS_ALPHAOP, op),
		dev.SetTextureStageState(0, d3d9.TSS_ALPHAARG0, d3d9.TA_CONSTANT),
		dev.SetTextureStageState(0, d3d9.TSS_ALPHAARG2, d3d9.TA_TFACTOR),
	)
}
