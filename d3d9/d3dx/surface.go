package d3dx

import (
	"cmp"
	"image"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/pixel"
)

// LoadSurfaceFromSurface copies a rectangle of src to one of dst, converting the format and scaling with filter. A
// nil rectangle is the whole surface; rectangles may cut through DXT blocks, and may overlap on one surface. Texels
// equal to colorKey become transparent black, unless it is 0. Paletted surfaces use the device's current palette.
// Between signed and unsigned formats, -1 to 1 is mapped to 0 to 1 and back. Colours are multiplied by alpha on
// their way into DXT2 and DXT4, and divided by it on their way out.
//
// A level of a POOL_DEFAULT texture can be read only if the texture is dynamic or a render target. A multisampled
// surface can be read but not written.
func LoadSurfaceFromSurface(
	dev *d3d9.Device, dst *d3d9.Surface, dstRect *d3d9.Rect, src *d3d9.Surface, srcRect *d3d9.Rect,
	filter Filter, colorKey d3d9.Color,
) error {
	const call = "LoadSurfaceFromSurface"
	to, dstErr := surfacePartOf(dev, dst, dstRect)
	from, srcErr := surfacePartOf(dev, src, srcRect)
	if err := cmp.Or(errorIn("the destination", dstErr), errorIn("the source", srcErr), filter.check()); err != nil {
		return errorIn(call, err)
	}
	p, err := from.read()
	if err != nil {
		return errorIn(call, err)
	}
	p.key = colorKey
	return errorIn(call, to.write(p, filter))
}

// surfacePart is a checked rectangle of a colour surface.
type surfacePart struct {
	dev     *d3d9.Device
	surface *d3d9.Surface
	format  pixel.Format
	rect    image.Rectangle
	cover   image.Rectangle // rect, grown to whole blocks or YUV pairs
}

func surfacePartOf(dev *d3d9.Device, s *d3d9.Surface, rect *d3d9.Rect) (p surfacePart, err error) {
	switch {
	case dev == nil:
		return p, errNilTextureDevice
	case s == nil:
		return p, invalidTextureCall("the surface is nil")
	}
	whole, format := wholeSurface(s), pixel.Format(s.GetDesc().Format)
	r := whole
	if rect != nil {
		r = image.Rectangle{Min: image.Pt(rect.Left, rect.Top), Max: image.Pt(rect.Right, rect.Bottom)}
	}
	p = surfacePart{dev, s, format, r, r}
	switch {
	case formatInfo(format).Depth:
		return p, invalidTextureCall("%v is a depth format", format)
	case r.Empty() || !r.In(whole):
		return p, invalidTextureCall("%+v is empty or not inside the %d×%d surface", *rect, whole.Dx(), whole.Dy())
	}
	cover := format.Cover(flatBox(r), flatBox(whole))
	p.cover = image.Rect(cover.Left, cover.Top, cover.Right, cover.Bottom)
	return p, nil
}

// unpackCover returns the covering blocks decompressed, and the view of them that is the rectangle.
func (p surfacePart) unpackCover() (cover pixel.Image, part picture, err error) {
	packed, err := readSurface(p.dev, p.surface, p.cover)
	if err != nil {
		return cover, part, err
	}
	cover = convertedImage(packed, pixel.A8R8G8B8)
	part.Image = cover.Sub(flatBox(p.rect.Sub(p.cover.Min)))
	part.premultiplied = p.format.Premultiplied()
	return cover, part, nil
}

// read returns the texels in the surface's format, or decompressed if the rectangle cuts through blocks.
func (p surfacePart) read() (picture, error) {
	if p.cover != p.rect {
		_, part, err := p.unpackCover()
		return part, err
	}
	m, err := readSurface(p.dev, p.surface, p.rect)
	return newPicture(m, currentPalette(p.dev, p.format)), err
}

func (p surfacePart) write(src picture, filter Filter) error {
	m := pixel.NewImage(p.format, p.cover.Dx(), p.cover.Dy(), 1)
	if p.cover == p.rect {
		newPicture(m, currentPalette(p.dev, p.format)).fill(src, filter)
	} else {
		cover, part, err := p.unpackCover()
		if err != nil {
			return err
		}
		part.fill(src, filter)
		m.Convert(cover, nil)
	}
	return writeSurface(p.dev, p.surface, p.cover.Min, m)
}
