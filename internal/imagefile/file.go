// Package imagefile reads DDS, TGA, BMP, DIB, PNG and JPEG files into Direct3D 9
// pixel formats, and writes DDS.
package imagefile

import "github.com/cascade9/cascade9/internal/pixel"

// Limits on what a file may describe. They are checked before any pixels are allocated.
const (
	MaxSide         = 16384   // width, height or depth
	MaxDecodedBytes = 1 << 30 // all faces and levels together
)

// MaxFileBytes leaves room for headers and for run-length coding that fails to compress.
const MaxFileBytes = MaxDecodedBytes + MaxDecodedBytes/2

// Container is a kind of image file.
type Container string

// The containers that Decode recognises.
const (
	DDS  Container = "DDS"
	TGA  Container = "TGA"
	BMP  Container = "BMP"
	DIB  Container = "DIB" // a BMP without its file header
	PNG  Container = "PNG"
	JPEG Container = "JPEG"
)

// CubeFaces is the number of faces of a cube map: +X, -X, +Y, -Y, +Z, -Z.
const CubeFaces = 6

// File is a decoded image file. Its pixels keep the file's own format where
// Direct3D 9 has it, so DXT stays compressed and a palette stays a palette.
type File struct {
	Name      string // for messages; it may be empty
	Container Container
	Format    pixel.Format
	Faces     int // 1 or CubeFaces
	Volume    bool
	Levels    int
	Images    []pixel.Image  // at face*Levels + level
	Palette   *pixel.Palette // set if Format is P8 or A8P8
	Warnings  []string       // as in Header
}

// Single returns a file of one image.
func Single(m pixel.Image, p *pixel.Palette) *File {
	return &File{Format: m.Format, Faces: 1, Volume: m.Depth > 1, Levels: 1, Images: []pixel.Image{m}, Palette: p}
}

// DirectFormat returns f.Format, or for a paletted file the 8888 format that
// holds its colours.
func (f *File) DirectFormat() pixel.Format {
	if f.Palette == nil {
		return f.Format
	}
	alpha := f.Format == pixel.A8P8
	for _, entry := range f.Palette {
		alpha = alpha || entry < opaque
	}
	if alpha {
		return pixel.A8R8G8B8
	}
	return pixel.X8R8G8B8
}

// opaque is the alpha of an opaque 0xAARRGGBB.
const opaque = 0xff << 24

// blackPalette is the start of a palette that the file may fill only in part.
func blackPalette() *pixel.Palette {
	p := new(pixel.Palette)
	for i := range p {
		p[i] = opaque
	}
	return p
}
