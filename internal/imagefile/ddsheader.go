package imagefile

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
	ddpfKinds         = ddpfAlpha | ddpfPalette8 | ddpfRGB | ddpfLuminance | ddpfBumpLuminance | ddpfBumpDuDv

	ddsCapsComplex    = 0x8
	ddsCapsTexture    = 0x1000
	ddsCapsMipMap     = 0x400000
	ddsCaps2Cube      = 0x200
	ddsCaps2FirstFace = 0x400
	ddsCaps2AllFaces  = 0xfc00
	ddsCaps2Volume    = 0x200000

	fourCCDX10        = 'D' | 'X'<<8 | '1'<<16 | '0'<<24
	fourCCBC4         = 'B' | 'C'<<8 | '4'<<16 | 'U'<<24
	fourCCBC5         = 'B' | 'C'<<8 | '5'<<16 | 'U'<<24
	dx10Texture3D     = 4
	dx10Cube          = 0x4
	dx10AlphaMode     = 0x7
	dx10Premultiplied = 2
)

// ddsHeaderSizes holds the size that the header has, and the wrong ones that writers give it: none, that of its first
// fields alone, and that with the magic.
var ddsHeaderSizes = map[uint32]bool{ddsHeaderSize: true, 0: true, 24: true, ddsHeaderSize + 4: true}
