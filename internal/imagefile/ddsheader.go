package imagefile

import (
	"encoding/binary"
	"fmt"

	"github.com/cascade9/cascade9/internal/pixel"
)

const ddsMagic = "DDS "

// ddsHeader is the magic and DDS_HEADER.
type ddsHeader struct {
	Magic                [4]byte
	Size, Flags          uint32
	Height, Width        uint32
	PitchOrLinearSize    uint32
	Depth, MipMapCount   uint32
	_                    [11]uint32
	Format               ddsPixelFormat
	Caps, Caps2, _, _, _ uint32
}

type ddsPixelFormat struct {
	Size, Flags, FourCC, BitCount uint32
	Masks                         [4]uint32
}

// dx10Header follows ddsHeader when the FourCC is "DX10".
type dx10Header struct {
	Format, Dimension, MiscFlag, ArraySize, MiscFlags2 uint32
}

// Offsets of header fields, for errors.
const (
	ddsSizeAt       = 4
	ddsHeightAt     = 12
	ddsMipCountAt   = 28
	ddsFormatAt     = 76
	ddsCaps2At      = 112
	dx10FormatAt    = 128
	dx10ArraySizeAt = 140
)

// Values of header fields, named as in ddraw.h.
const (
	ddsHeaderSize      = 124
	ddsPixelFormatSize = 32

	ddsdRequired    = 0x1007 // caps, height, width and pixel format
	ddsdPitch       = 0x8
	ddsdMipMapCount = 0x20000
	ddsdLinearSize  = 0x80000
	ddsdDepth       = 0x800000

	ddpfAlphaPixels   = 0x1
	ddpfAlpha         = 0x2
	ddpfFourCC        = 0x4
	ddpfPalette8      = 0x20
	ddpfRGB           = 0x40
	ddpfLuminance     = 0x20000
	ddpfBumpLuminance = 0x40000
	ddpfBumpDuDv      = 0x80000

	ddsCapsComplex   = 0x8
	ddsCapsTexture   = 0x1000
	ddsCapsMipMap    = 0x400000
	ddsCaps2Cube     = 0x200
	ddsCaps2AllFaces = 0xfc00
	ddsCaps2Volume   = 0x200000

	fourCCDX10        = 'D' | 'X'<<8 | '1'<<16 | '0'<<24
	dx10Texture3D     = 4
	dx10Cube          = 0x4
	dx10AlphaMode     = 0x7
	dx10Premultiplied = 2
)

// dxgiFormats maps DXGI_FORMAT values to their Direct3D 9 equals. Typeless and
// sRGB variants have the same bits; sRGB is a sampler state here.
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
}

// laterCompressions names the DXGI formats that today's tools are likeliest to write in place of DXT.
var laterCompressions = map[uint32]string{
	79: "BC4", 80: "BC4", 81: "BC4", 82: "BC5", 83: "BC5", 84: "BC5", 94: "BC6H", 95: "BC6H", 96: "BC6H", 97: "BC7", 98: "BC7", 99: "BC7",
}

var premultiplied = map[pixel.Format]pixel.Format{pixel.DXT3: pixel.DXT2, pixel.DXT5: pixel.DXT4}

func (h dx10Header) packing() (packing, error) {
	f, ok := dxgiFormats[h.Format]
	if name, known := laterCompressions[h.Format]; known {
		return packing{}, fmt.Errorf("DXGI format %d is %s, which Direct3D 9 lacks; save the file as BC1, BC2 or BC3", h.Format, name)
	}
	if !ok {
		return packing{}, fmt.Errorf("DXGI format %d has no Direct3D 9 equal", h.Format)
	}
	if label, ok := premultiplied[f]; ok && h.MiscFlags2&dx10AlphaMode == dx10Premultiplied {
		f = label
	}
	return native(f), nil
}

// mislabelled pairs the two formats whose red and blue masks D3DX swaps, in
// writing and in reading. Other tools have followed it.
var mislabelled = map[pixel.Format]pixel.Format{pixel.A2R10G10B10: pixel.A2B10G10R10, pixel.A2B10G10R10: pixel.A2R10G10B10}

func (pf ddsPixelFormat) packing() (packing, error) {
	switch {
	case pf.Flags&ddpfFourCC != 0 && pf.FourCC != 0:
		if info, ok := pixel.Format(pf.FourCC).Info(); ok && !info.Depth {
			return native(pixel.Format(pf.FourCC)), nil
		}
		if pf.FourCC <= 0xff {
			return packing{}, fmt.Errorf("format number %d is not a supported texture format", pf.FourCC)
		}
		return packing{}, fmt.Errorf("FourCC %q is not a supported texture format", binary.LittleEndian.AppendUint32(nil, pf.FourCC))
	case pf.Flags&ddpfPalette8 != 0 && pf.BitCount == 16:
		return native(pixel.A8P8), nil
	case pf.Flags&ddpfPalette8 != 0:
		return native(pixel.P8), nil
	case pf.Flags&(ddpfBumpDuDv|ddpfBumpLuminance) != 0:
		if f, ok := findFormat(pf.BitCount, pf.Masks, isSigned); ok {
			return native(f), nil
		}
		return packing{}, fmt.Errorf("no bump format has %d bits and masks %#x", pf.BitCount, pf.Masks)
	case pf.Flags&(ddpfRGB|ddpfLuminance) != 0:
		return pf.unsignedPacking()
	case pf.Flags&(ddpfAlpha|ddpfAlphaPixels) != 0 && pf.BitCount == 8:
		return native(pixel.A8), nil
	}
	return packing{}, fmt.Errorf("pixel format flags %#x with %d bits name no texture format", pf.Flags, pf.BitCount)
}

func (pf ddsPixelFormat) unsignedPacking() (packing, error) {
	r, g, b, a := pf.Masks[0], pf.Masks[1], pf.Masks[2], pf.Masks[3]
	if pf.Flags&(ddpfAlphaPixels|ddpfAlpha) == 0 {
		a = 0
	}
	// NVIDIA's tools flag luminance as RGB with a red mask alone.
	if pf.Flags&ddpfLuminance != 0 || g|b == 0 && r != 0 {
		if pf.BitCount == 8 && a == 0xff00 { // some writers count the luminance bits only
			pf.BitCount = 16
		}
		if f, ok := findFormat(pf.BitCount, [4]uint32{r, 3: a}, isLuminance); ok {
			return native(f), nil
		}
		// Pillow writes masks that lie outside the pixel.
		if outside := r == 0 || r>>pf.BitCount != 0; outside && pf.BitCount == 8 {
			return native(pixel.L8), nil
		} else if (outside || a>>16 != 0) && pf.BitCount == 16 && a != 0 {
			return native(pixel.A8L8), nil
		}
		g, b = r, r
	}
	p, err := maskedPacking(pf.BitCount, [4]uint32{r, g, b, a})
	if meant, ok := mislabelled[p.format]; ok {
		p = native(meant)
	}
	return p, err
}

// ddsPixelFormatOf describes f as D3DX does.
func ddsPixelFormatOf(f pixel.Format) ddsPixelFormat {
	if label, ok := mislabelled[f]; ok {
		f = label
	}
	masks, ok := f.Masks()
	if !ok {
		return ddsPixelFormat{Size: ddsPixelFormatSize, Flags: ddpfFourCC, FourCC: uint32(f)}
	}
	info, _ := f.Info()
	pf := ddsPixelFormat{Size: ddsPixelFormatSize, BitCount: uint32(8 * info.Bytes), Masks: masks}
	switch {
	case info.Paletted:
		pf.Flags, pf.Masks[0] = ddpfPalette8, 0
	case info.Luminance:
		pf.Flags = ddpfLuminance
	case info.Signed && info.Stored[2] && !info.Negative[2]:
		pf.Flags = ddpfBumpLuminance
	case info.Signed:
		pf.Flags = ddpfBumpDuDv
	case info.Stored[0]:
		pf.Flags = ddpfRGB
	default:
		pf.Flags = ddpfAlpha
	}
	if masks[3] != 0 && info.Stored[0] && !info.Negative[3] {
		pf.Flags |= ddpfAlphaPixels
	}
	return pf
}
