package imagefile

import (
	"encoding/binary"
	"fmt"

	"github.com/cascade9/cascade9/internal/pixel"
)

// bc5 is ATI2 with its two channels in the other order.
var bc5 = packing{format: pixel.ATI2, stored: pixel.ATI2, redFirst: true}

// dxgiFormats maps DXGI_FORMAT values to their Direct3D 9 equals. Typeless and sRGB variants have the same bits; sRGB
// is a sampler state here.
var dxgiFormats = map[uint32]pixel.Format{
	2: pixel.A32B32G32R32F, 16: pixel.G32R32F, 41: pixel.R32F,
	10: pixel.A16B16G16R16F, 34: pixel.G16R16F, 54: pixel.R16F,
	11: pixel.A16B16G16R16, 35: pixel.G16R16, 24: pixel.A2B10G10R10,
	13: pixel.Q16W16V16U16, 31: pixel.Q8W8V8U8, 37: pixel.V16U16, 51: pixel.V8U8,
	49: pixel.A8L8, 56: pixel.L16, 61: pixel.L8, 65: pixel.A8,
	85: pixel.R5G6B5, 86: pixel.A1R5G5B5, 115: pixel.A4R4G4B4,
	27: pixel.A8B8G8R8, 28: pixel.A8B8G8R8, 29: pixel.A8B8G8R8,
	87: pixel.A8R8G8B8, 90: pixel.A8R8G8B8, 91: pixel.A8R8G8B8,
	88: pixel.X8R8G8B8, 92: pixel.X8R8G8B8, 93: pixel.X8R8G8B8,
	70: pixel.DXT1, 71: pixel.DXT1, 72: pixel.DXT1,
	73: pixel.DXT3, 74: pixel.DXT3, 75: pixel.DXT3,
	76: pixel.DXT5, 77: pixel.DXT5, 78: pixel.DXT5,
	79: pixel.ATI1, 80: pixel.ATI1,
	82: pixel.ATI2, 83: pixel.ATI2,
	107: pixel.YUY2,
}

// laterCompressions names the DXGI formats that today's tools are likeliest to write in place of DXT.
var laterCompressions = map[uint32]string{
	81: "signed BC4", 84: "signed BC5",
	94: "BC6H", 95: "BC6H", 96: "BC6H",
	97: "BC7", 98: "BC7", 99: "BC7",
}

func (h dx10Header) packing() (packing, error) {
	if name, ok := laterCompressions[h.Format]; ok {
		const advice = "save the file as BC1, BC2 or BC3"
		return packing{}, fmt.Errorf("DXGI format %d is %s, which Direct3D 9 lacks; %s", h.Format, name, advice)
	}
	f, ok := dxgiFormats[h.Format]
	premultiplied := h.MiscFlags2&dx10AlphaMode == dx10Premultiplied
	switch {
	case !ok:
		return packing{}, fmt.Errorf("DXGI format %d has no Direct3D 9 equal", h.Format)
	case f == pixel.ATI2:
		return bc5, nil
	case f == pixel.DXT3 && premultiplied:
		return native(pixel.DXT2), nil
	case f == pixel.DXT5 && premultiplied:
		return native(pixel.DXT4), nil
	}
	return native(f), nil
}

// hasSwappedMasks reports whether D3DX swaps a format's first and third masks, in writing and in reading. Other tools
// have followed it.
func hasSwappedMasks(f pixel.Format) bool {
	return f == pixel.A2R10G10B10 || f == pixel.A2B10G10R10 || f == pixel.A2W10V10U10
}

func swapMasks(masks [4]uint32) [4]uint32 { return [4]uint32{masks[2], masks[1], masks[0], masks[3]} }

// usesFourCC believes the code without its flag too, if nothing else describes the texels.
func (pf ddsPixelFormat) usesFourCC() bool {
	if pf.FourCC == 0 {
		return false
	}
	return pf.Flags&ddpfFourCC != 0 || pf.Flags&ddpfKinds == 0 || pf.BitCount == 0
}

func (pf ddsPixelFormat) packing() (packing, error) {
	switch {
	case pf.usesFourCC():
		return fourCCPacking(pf.FourCC)
	case pf.Flags&ddpfPalette8 != 0 && pf.BitCount == 16:
		return native(pixel.A8P8), nil
	case pf.Flags&ddpfPalette8 != 0:
		return native(pixel.P8), nil
	case pf.Flags&(ddpfBumpDuDv|ddpfBumpLuminance) != 0:
		return pf.signedPacking()
	case pf.Flags&(ddpfRGB|ddpfLuminance) != 0:
		return pf.unsignedPacking()
	case pf.Flags&(ddpfAlpha|ddpfAlphaPixels) != 0 && pf.BitCount == 8:
		return native(pixel.A8), nil
	case pf.Flags&^(ddpfAlphaPixels|ddpfFourCC) == 0 && pf.Masks[0] != 0: // the masks are all there is to go by
		pf.Flags |= ddpfAlphaPixels
		return pf.unsignedPacking()
	}
	return packing{}, fmt.Errorf("pixel format flags %#x with %d bits name no texture format", pf.Flags, pf.BitCount)
}

func fourCCPacking(code uint32) (packing, error) {
	switch {
	case code == fourCCBC4:
		return native(pixel.ATI1), nil
	case code == fourCCBC5:
		return bc5, nil
	case holdsColors(pixel.Format(code)):
		return native(pixel.Format(code)), nil
	case code <= 0xff:
		return packing{}, fmt.Errorf("format number %d is not a supported texture format", code)
	}
	letters := binary.LittleEndian.AppendUint32(nil, code)
	return packing{}, fmt.Errorf("FourCC %q is not a supported texture format", letters)
}

func holdsColors(f pixel.Format) bool {
	info, ok := f.Info()
	return ok && !info.Depth && info.Stored != [4]bool{}
}

func (pf ddsPixelFormat) signedPacking() (packing, error) {
	if f, ok := findFormat(pf.BitCount, pf.Masks, isSigned); ok {
		return native(f), nil
	}
	if f, ok := findFormat(pf.BitCount, swapMasks(pf.Masks), isSigned); ok && hasSwappedMasks(f) {
		return native(f), nil
	}
	return packing{}, fmt.Errorf("no bump format has %d bits and masks %#x", pf.BitCount, pf.Masks)
}

func (pf ddsPixelFormat) unsignedPacking() (packing, error) {
	if pf.Flags&(ddpfAlphaPixels|ddpfAlpha) == 0 {
		pf.Masks[3] = 0
	}
	onlyRed := pf.Masks[0] != 0 && pf.Masks[1]|pf.Masks[2] == 0 // how NVIDIA's tools mark luminance
	if pf.Flags&ddpfLuminance != 0 || onlyRed {
		return pf.luminancePacking()
	}
	if f, ok := findFormat(pf.BitCount, swapMasks(pf.Masks), isColor); ok && hasSwappedMasks(f) {
		return native(f), nil
	}
	return maskedPacking(pf.BitCount, pf.Masks)
}

func (pf ddsPixelFormat) luminancePacking() (packing, error) {
	grey, alpha := pf.Masks[0], pf.Masks[3]
	if pf.BitCount == 8 && alpha == 0xff00 { // some writers count the luminance bits only
		pf.BitCount = 16
	}
	if f, ok := findFormat(pf.BitCount, [4]uint32{grey, 3: alpha}, isLuminance); ok {
		return native(f), nil
	}
	// Pillow writes masks that lie outside the pixel.
	greyOutside := grey == 0 || grey>>pf.BitCount != 0
	alphaOutside := alpha>>pf.BitCount != 0
	if pf.BitCount == 8 && greyOutside {
		return native(pixel.L8), nil
	}
	if pf.BitCount == 16 && alpha != 0 && (greyOutside || alphaOutside) {
		return native(pixel.A8L8), nil
	}
	return maskedPacking(pf.BitCount, [4]uint32{grey, grey, grey, alpha})
}
