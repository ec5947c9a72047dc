// Package pixel describes Direct3D 9's pixel formats and converts texels to and
// from them.
//
// Results are the same bits on every processor: each float product that feeds a
// sum is wrapped in a conversion, which stops the compiler from fusing the two.
// Callers check formats and sizes first; the conversions do not.
package pixel

import "fmt"

// Format is a D3DFORMAT value.
type Format uint32

// The known formats. A name lists channels from the most significant bit of a
// little-endian word.
const (
	R8G8B8        Format = 20
	A8R8G8B8      Format = 21
	X8R8G8B8      Format = 22
	R5G6B5        Format = 23
	X1R5G5B5      Format = 24
	A1R5G5B5      Format = 25
	A4R4G4B4      Format = 26
	R3G3B2        Format = 27
	A8            Format = 28
	A8R3G3B2      Format = 29
	X4R4G4B4      Format = 30
	A2B10G10R10   Format = 31
	A8B8G8R8      Format = 32
	X8B8G8R8      Format = 33
	G16R16        Format = 34
	A2R10G10B10   Format = 35
	A16B16G16R16  Format = 36
	A8P8          Format = 40
	P8            Format = 41
	L8            Format = 50
	A8L8          Format = 51
	A4L4          Format = 52
	V8U8          Format = 60
	L6V5U5        Format = 61
	X8L8V8U8      Format = 62
	Q8W8V8U8      Format = 63
	V16U16        Format = 64
	A2W10V10U10   Format = 67
	D16_LOCKABLE  Format = 70
	D32           Format = 71
	D15S1         Format = 73
	D24S8         Format = 75
	D24X8         Format = 77
	D24X4S4       Format = 79
	D16           Format = 80
	L16           Format = 81
	Q16W16V16U16  Format = 110
	R16F          Format = 111
	G16R16F       Format = 112
	A16B16G16R16F Format = 113
	R32F          Format = 114
	G32R32F       Format = 115
	A32B32G32R32F Format = 116
	CxV8U8        Format = 117
	DXT1          Format = 'D' | 'X'<<8 | 'T'<<16 | '1'<<24
	DXT2          Format = 'D' | 'X'<<8 | 'T'<<16 | '2'<<24
	DXT3          Format = 'D' | 'X'<<8 | 'T'<<16 | '3'<<24
	DXT4          Format = 'D' | 'X'<<8 | 'T'<<16 | '4'<<24
	DXT5          Format = 'D' | 'X'<<8 | 'T'<<16 | '5'<<24
	INTZ          Format = 'I' | 'N'<<8 | 'T'<<16 | 'Z'<<24
	DF16          Format = 'D' | 'F'<<8 | '1'<<16 | '6'<<24
	DF24          Format = 'D' | 'F'<<8 | '2'<<16 | '4'<<24
	ATI1          Format = 'A' | 'T'<<8 | 'I'<<16 | '1'<<24
	ATI2          Format = 'A' | 'T'<<8 | 'I'<<16 | '2'<<24
	YUY2          Format = 'Y' | 'U'<<8 | 'Y'<<16 | '2'<<24
	UYVY          Format = 'U' | 'Y'<<8 | 'V'<<16 | 'Y'<<24
)

// BlockSize is the side of a compressed block in texels.
const BlockSize = 4

// Precision is the narrowest RGBA storage that holds a format.
type Precision uint8

// The precisions, narrowest first.
const (
	Unorm8  Precision = iota // unsigned up to 8 bits, palettes and DXT
	Unorm16                  // unsigned 10 and 16 bits
	Half                     // 16-bit floats
	Float                    // 32-bit floats and all signed formats
)

// Info holds the facts of a format.
type Info struct {
	Bytes       int // per texel, or per 4x4 block if Compressed
	Compressed  bool
	YUV         bool // each pair of texels in a row shares its chroma
	Paletted    bool
	Signed      bool // a bump format
	Depth       bool
	StencilBits int
	Precision   Precision
	Stored      [4]bool // which of r, g, b, a come from the data instead of reading a constant
	Luminance   bool    // r, g and b are one stored value
	Negative    [4]bool // which of r, g, b, a range from -1 to 1
	Floating    bool
	Bits        [4]int // the width of r, g, b and a; depth counts as r
}

// Formats returns every known format, in a fixed order.
func Formats() []Format {
	formats := make([]Format, len(layouts))
	for i := range layouts {
		formats[i] = layouts[i].format
	}
	return formats
}

// String returns the header's name less "D3DFMT_".
func (f Format) String() string {
	l := f.layout()
	if l != nil {
		return l.name
	}
	return fmt.Sprintf("Format(%d)", uint32(f))
}

// Info returns the format's facts, or false if it is unknown.
func (f Format) Info() (Info, bool) {
	l := f.layout()
	if l != nil {
		return l.info, true
	}
	return Info{}, false
}

// RowBytes returns the size of a row of texels, or of blocks, without padding.
// It is 0 for an unknown format.
func (f Format) RowBytes(width int) int {
	l := f.layout()
	switch {
	case l == nil:
		return 0
	case l.info.Compressed:
		return roundUp(width, BlockSize) / BlockSize * l.bytes
	case l.info.YUV:
		return roundUp(width, 2) * l.bytes
	}
	return width * l.bytes
}

// Pitch returns RowBytes rounded up to 4 bytes.
func (f Format) Pitch(width int) int { return (f.RowBytes(width) + 3) &^ 3 }

// Rows returns the number of rows of texels, or of blocks, in height texels.
func (f Format) Rows(height int) int {
	_, blockHeight := f.block()
	return roundUp(height, blockHeight) / blockHeight
}

// Cover grows a box inside whole until it cuts through no compressed block and no YUV pair.
func (f Format) Cover(b, whole Box) Box {
	width, height := f.block()
	b.Left -= b.Left % width
	b.Top -= b.Top % height
	b.Right = min(roundUp(b.Right, width), whole.Right)
	b.Bottom = min(roundUp(b.Bottom, height), whole.Bottom)
	return b
}

// block returns the size of the smallest piece that can be read or written alone.
func (f Format) block() (width, height int) {
	l := f.layout()
	switch {
	case l != nil && l.info.Compressed:
		return BlockSize, BlockSize
	case l != nil && l.info.YUV:
		return 2, 1
	}
	return 1, 1
}

func roundUp(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }

// Masks returns the bits of r, g, b and a in a texel, as DDS and BMP headers
// give them; luminance and a palette index count as r. It returns false for
// formats that masks cannot describe: compressed, YUV, float, depth, CxV8U8 and
// any wider than 32 bits.
func (f Format) Masks() (masks [4]uint32, ok bool) {
	l := f.layout()
	if l == nil || l.bytes > 4 || l.info.Compressed || l.info.YUV || l.info.Depth || l.model == normal || l.info.Floating {
		return masks, false
	}
	for i, c := range l.fields {
		masks[i] = c.mask() << c.shift
	}
	return masks, true
}
