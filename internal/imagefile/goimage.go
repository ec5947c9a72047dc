package imagefile

import (
	"encoding/binary"
	"image"
	"image/color"

	"github.com/cascade9/cascade9/internal/pixel"
)

// formatForModel returns the format that holds a colour model without loss.
func formatForModel(model color.Model) pixel.Format {
	if _, ok := model.(color.Palette); ok { // a slice, which cannot be compared
		return pixel.A8R8G8B8
	}
	switch model {
	case color.GrayModel:
		return pixel.L8
	case color.Gray16Model:
		return pixel.L16
	case color.RGBA64Model, color.NRGBA64Model, color.Alpha16Model:
		return pixel.A16B16G16R16
	}
	return pixel.A8R8G8B8
}

// FromImage copies any image, with straight alpha. Grey images become L8 or
// L16, other 16-bit ones A16B16G16R16, opaque ones X8R8G8B8 and the rest A8R8G8B8.
func FromImage(src image.Image) (*File, error) {
	bounds, format := src.Bounds(), formatForModel(src.ColorModel())
	if err := checkSize(format, int64(bounds.Dx()), int64(bounds.Dy())); err != nil {
		return nil, err
	}
	m := pixel.NewImage(format, bounds.Dx(), bounds.Dy(), 1)
	at, size := straightReader(src), format.RowBytes(1)
	leastAlpha := uint16(0xffff)
	for y := range m.Height {
		row := m.Row(y, 0)
		for x := range m.Width {
			c, texel := at(bounds.Min.X+x, bounds.Min.Y+y), row[x*size:]
			leastAlpha = min(leastAlpha, c.A)
			switch format {
			case pixel.L8:
				texel[0] = narrow(c.R)
			case pixel.L16:
				binary.LittleEndian.PutUint16(texel, c.R)
			case pixel.A16B16G16R16:
				for i, v := range [...]uint16{c.R, c.G, c.B, c.A} {
					binary.LittleEndian.PutUint16(texel[2*i:], v)
				}
			default:
				texel[0], texel[1], texel[2], texel[3] = narrow(c.B), narrow(c.G), narrow(c.R), narrow(c.A)
			}
		}
	}
	if format == pixel.A8R8G8B8 && leastAlpha == 0xffff {
		m.Format = pixel.X8R8G8B8
	}
	return Single(m, nil), nil
}

func narrow(v uint16) byte { return byte((uint32(v) + 0x80) / 0x101) }

func widen(c color.NRGBA) color.NRGBA64 {
	return color.NRGBA64{
		R: uint16(c.R) * 0x101,
		G: uint16(c.G) * 0x101,
		B: uint16(c.B) * 0x101,
		A: uint16(c.A) * 0x101,
	}
}

// straight avoids Color.RGBA where it can: that premultiplies, which loses the
// colour of transparent texels, and filtering shows that colour.
func straight(c color.Color) color.NRGBA64 {
	switch c := c.(type) {
	case color.NRGBA:
		return widen(c)
	case color.NRGBA64:
		return c
	case color.NYCbCrA:
		r, g, b := color.YCbCrToRGB(c.Y, c.Cb, c.Cr)
		return widen(color.NRGBA{R: r, G: g, B: b, A: c.A})
	}
	r, g, b, a := c.RGBA()
	return unpremultiply(color.RGBA64{R: uint16(r), G: uint16(g), B: uint16(b), A: uint16(a)})
}

func unpremultiply(c color.RGBA64) color.NRGBA64 {
	if c.A == 0 || c.A == 0xffff {
		return color.NRGBA64(c)
	}
	divide := func(v uint16) uint16 { return uint16(uint32(min(v, c.A)) * 0xffff / uint32(c.A)) }
	return color.NRGBA64{R: divide(c.R), G: divide(c.G), B: divide(c.B), A: c.A}
}

// straightReader returns straight(src.At(x, y)), without an allocation a pixel
// for the types that the decoders return.
func straightReader(src image.Image) func(x, y int) color.NRGBA64 {
	switch src := src.(type) {
	case *image.NRGBA:
		return func(x, y int) color.NRGBA64 { return widen(src.NRGBAAt(x, y)) }
	case *image.NRGBA64:
		return src.NRGBA64At
	case *image.YCbCr:
		return func(x, y int) color.NRGBA64 {
			c := src.YCbCrAt(x, y)
			r, g, b := color.YCbCrToRGB(c.Y, c.Cb, c.Cr)
			return widen(color.NRGBA{R: r, G: g, B: b, A: 0xff})
		}
	case *image.Paletted:
		var colors [256]color.NRGBA64
		for i, c := range src.Palette[:min(len(src.Palette), len(colors))] {
			colors[i] = straight(c)
		}
		return func(x, y int) color.NRGBA64 { return colors[src.ColorIndexAt(x, y)] }
	case *image.RGBA, *image.RGBA64, *image.Gray, *image.Gray16, *image.CMYK:
		at := src.(image.RGBA64Image).RGBA64At
		return func(x, y int) color.NRGBA64 { return unpremultiply(at(x, y)) }
	}
	return func(x, y int) color.NRGBA64 { return straight(src.At(x, y)) }
}

// ToNRGBA returns the front slice of m at 8 bits a channel. Signed channels are
// shifted from -1..1 to 0..1; floats are clamped.
func ToNRGBA(m pixel.Image, p *pixel.Palette) *image.NRGBA {
	out := image.NewNRGBA(image.Rect(0, 0, m.Width, m.Height))
	convertFront(m, p, pixel.A8B8G8R8, out.Pix, out.Stride)
	return out
}

// ToImage is ToNRGBA, except that formats of more than 8 bits a channel give an *image.NRGBA64.
func ToImage(m pixel.Image, p *pixel.Palette) image.Image {
	if infoOf(m.Format).Bits[0] <= 8 {
		return ToNRGBA(m, p)
	}
	out := image.NewNRGBA64(image.Rect(0, 0, m.Width, m.Height))
	convertFront(m, p, pixel.A16B16G16R16, out.Pix, out.Stride)
	for i := 0; i < len(out.Pix); i += 2 { // Go's images are big-endian
		out.Pix[i], out.Pix[i+1] = out.Pix[i+1], out.Pix[i]
	}
	return out
}

func convertFront(m pixel.Image, p *pixel.Palette, format pixel.Format, pix []byte, stride int) {
	m.Depth = 1
	pixel.Image{Format: format, Width: m.Width, Height: m.Height, Depth: 1, Pitch: stride, Data: pix}.Convert(m, p)
}
