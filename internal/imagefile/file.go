// Package imagefile reads DDS, TGA, BMP, PNG and JPEG files into Direct3D 9
// pixel formats, and writes DDS.
package imagefile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/cascade9/cascade9/internal/pixel"
)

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
	PNG  Container = "PNG"
	JPEG Container = "JPEG"
)

// CubeFaces is the number of faces of a cube map: +X, -X, +Y, -Y, +Z, -Z.
const CubeFaces = 6

// File is a decoded image file. Its pixels keep the file's own format where
// Direct3D 9 has it, so DXT stays compressed and a palette stays a palette.
type File struct {
	Container Container
	Format    pixel.Format
	Faces     int // 1 or CubeFaces
	Volume    bool
	Levels    int
	Images    []pixel.Image  // at face*Levels + level
	Palette   *pixel.Palette // set if Format is P8 or A8P8; see ExpandPalette
}

// ErrUnknownContainer is returned for data that is none of the containers.
var ErrUnknownContainer = errors.New("not a DDS, TGA, BMP, PNG or JPEG file")

// TGA has no signature, so it comes last and is known by a plausible header.
var containers = []struct {
	name       Container
	recognises func(data []byte) bool
	decode     func(data []byte) (*File, error)
}{
	{DDS, startsWith(ddsMagic), decodeDDS},
	{BMP, startsWith("BM"), decodeBMP},
	{PNG, startsWith("\x89PNG"), decodePNG},
	{JPEG, startsWith("\xff\xd8\xff"), decodeJPEG},
	{TGA, looksLikeTGA, decodeTGA},
}

func startsWith(magic string) func([]byte) bool {
	return func(data []byte) bool { return bytes.HasPrefix(data, []byte(magic)) }
}

// Read decodes an open file, unless it is too large. Its errors give the name.
func Read(f fs.File, name string) (*File, error) {
	stat, err := f.Stat()
	if err != nil {
		return nil, err
	}
	if stat.Size() > MaxFileBytes {
		return nil, fmt.Errorf("%s: the file has %d bytes, over the limit of %d", name, stat.Size(), MaxFileBytes)
	}
	data, err := io.ReadAll(io.LimitReader(f, MaxFileBytes))
	if err != nil {
		return nil, err
	}
	file, err := Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return file, nil
}

// Decode reads a file, which it knows by its content. Errors give the container,
// the byte offset and the cause. The result does not refer to data.
func Decode(data []byte) (*File, error) {
	if len(data) == 0 {
		return nil, fmt.Errorf("%w: it is empty", ErrUnknownContainer)
	}
	for _, c := range containers {
		if !c.recognises(data) {
			continue
		}
		f, err := c.decode(data)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", c.name, err)
		}
		f.Container = c.name
		return f, nil
	}
	return nil, fmt.Errorf("%w: it starts with %q", ErrUnknownContainer, data[:min(len(data), 8)])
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

// ExpandPalette converts a paletted file to DirectFormat and leaves any other alone.
func (f *File) ExpandPalette() {
	if f.Palette == nil {
		return
	}
	f.Format = f.DirectFormat()
	for i, m := range f.Images {
		f.Images[i] = pixel.NewImage(f.Format, m.Width, m.Height, m.Depth)
		f.Images[i].Convert(m, f.Palette)
	}
	f.Palette = nil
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
