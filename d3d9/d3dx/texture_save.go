package d3dx

import (
	"image/png"
	"io"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/imagefile"
)

// SaveTexture writes a texture as IFF_DDS or IFF_PNG. DDS holds every face and level, bit for bit. PNG holds the top
// level, of the +X face or the front slice, with its alpha and at 16 bits if the format has more than 8; signed
// channels are mapped to 0 to 1, and floats are clamped to it. The colours of DXT2 and DXT4 are divided by alpha.
//
// Paletted textures use the device's current palette. A texture in POOL_DEFAULT must be dynamic or a render target,
// or it cannot be read.
func SaveTexture(dev *d3d9.Device, w io.Writer, format ImageFileFormat, tex d3d9.BaseTexture) error {
	const call = "SaveTexture"
	file, err := readTexture(dev, tex)
	if err != nil {
		return errorIn(call, err)
	}
	return errorIn(call, writeImageFile(w, format, file))
}

// SaveSurface is [SaveTexture] for a rectangle of a surface, or all of it if rect is nil. A rectangle that cuts
// through DXT blocks is saved decompressed.
func SaveSurface(dev *d3d9.Device, w io.Writer, format ImageFileFormat, s *d3d9.Surface, rect *d3d9.Rect) error {
	const call = "SaveSurface"
	part, err := surfacePartOf(dev, s, rect)
	if err != nil {
		return errorIn(call, err)
	}
	p, err := part.read()
	if err != nil {
		return errorIn(call, err)
	}
	if p.premultiplied != p.Format.Premultiplied() {
		p = p.straight()
	}
	return errorIn(call, writeImageFile(w, format, imagefile.Single(p.Image, p.palette)))
}

func writeImageFile(w io.Writer, format ImageFileFormat, file *imagefile.File) error {
	switch {
	case w == nil:
		return invalidTextureCall("the writer is nil")
	case format == IFF_DDS:
		return file.WriteDDS(w)
	case format == IFF_PNG:
		top := newPicture(file.Images[0], file.Palette).straight()
		return png.Encode(w, imagefile.ToImage(top.Image, top.palette))
	}
	return invalidTextureCall("only DDS and PNG can be written, not %q", format)
}
