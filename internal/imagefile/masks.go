package imagefile

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"github.com/cascade9/cascade9/internal/pixel"
)

// packing is how a file stores a texel.
type packing struct {
	format pixel.Format // of the decoded image
	stored pixel.Format // one with the stored texel's size; format itself unless masks is set
	masks  [4]uint32    // set if Direct3D has no such format and the texels must be unpacked

	redFirst bool // the halves of each block are in the opposite order to ATI2's
}

func native(f pixel.Format) packing { return packing{format: f, stored: f} }

// findFormat returns the format of the given kind that has these masks.
func findFormat(bitCount uint32, masks [4]uint32, kind func(pixel.Info) bool) (pixel.Format, bool) {
	for _, f := range pixel.Formats() {
		info, _ := f.Info()
		if m, ok := f.Masks(); ok && m == masks && uint32(8*info.Bytes) == bitCount && kind(info) {
			return f, true
		}
	}
	return 0, false
}

func infoOf(f pixel.Format) pixel.Info {
	info, _ := f.Info()
	return info
}

func isColor(info pixel.Info) bool     { return !info.Signed && !info.Luminance && !info.Paletted }
func isLuminance(info pixel.Info) bool { return info.Luminance }
func isSigned(info pixel.Info) bool    { return info.Signed }

var formatOfSize = map[uint32]pixel.Format{8: pixel.L8, 16: pixel.L16, 24: pixel.R8G8B8, 32: pixel.A8R8G8B8}

// maskedPacking returns the packing of unsigned r, g, b and a masks.
func maskedPacking(bitCount uint32, masks [4]uint32) (packing, error) {
	if f, ok := findFormat(bitCount, masks, isColor); ok {
		return native(f), nil
	}
	stored, ok := formatOfSize[bitCount]
	if !ok {
		return packing{}, fmt.Errorf("%d bits a pixel is not 8, 16, 24 or 32", bitCount)
	}
	if masks == [4]uint32{} {
		return packing{}, errors.New("all channel masks are empty")
	}
	p := packing{format: pixel.X8R8G8B8, stored: stored, masks: masks}
	if masks[3] != 0 {
		p.format = pixel.A8R8G8B8
	}
	for _, mask := range masks {
		run := mask >> bits.TrailingZeros32(mask)
		if run&(run+1) != 0 || uint32(bits.Len32(mask)) > bitCount {
			return packing{}, fmt.Errorf("channel mask %#x is not one run of bits within a %d-bit pixel", mask, bitCount)
		}
		if run > 0xff {
			p.format = pixel.A16B16G16R16
		}
	}
	return p, nil
}

// unpack returns stored, an image in p.stored, in p.format.
func (p packing) unpack(stored pixel.Image) pixel.Image {
	if p.masks == [4]uint32{} {
		return stored
	}
	m := pixel.NewImage(p.format, stored.Width, stored.Height, stored.Depth)
	size := p.stored.RowBytes(1)
	texels := make([]pixel.RGBA, m.Width)
	for z := range m.Depth {
		for y := range m.Height {
			row := stored.Row(y, z)
			for x := range texels {
				word := littleEndian(row[x*size:][:size])
				c := [4]float32{3: 1}
				for i, mask := range p.masks {
					if mask != 0 {
						c[i] = float32(float64(word&mask) / float64(mask))
					}
				}
				texels[x] = pixel.RGBA{R: c[0], G: c[1], B: c[2], A: c[3]}
			}
			m.Sub(pixel.Box{Top: y, Front: z, Right: m.Width, Bottom: y + 1, Back: z + 1}).Encode(texels)
		}
	}
	return m
}

// withoutAlpha maps a format to the one that has the same colours alone.
var withoutAlpha = map[pixel.Format]pixel.Format{
	pixel.A8R8G8B8: pixel.X8R8G8B8,
	pixel.A1R5G5B5: pixel.X1R5G5B5,
	pixel.A8L8:     pixel.L8,
}

func dropAlpha(m pixel.Image) pixel.Image {
	format := withoutAlpha[m.Format]
	if format.RowBytes(1) == m.Format.RowBytes(1) {
		m.Format = format
		return m
	}
	narrower := pixel.NewImage(format, m.Width, m.Height, m.Depth)
	narrower.Convert(m, nil)
	return narrower
}

// dropUnusedAlpha makes an A8R8G8B8 or A1R5G5B5 image opaque if its alpha is 0
// throughout, which is how writers fill bits that they do not use.
func dropUnusedAlpha(m pixel.Image) pixel.Image {
	masks, _ := m.Format.Masks()
	size := m.Format.RowBytes(1)
	for y := range m.Height {
		for row := m.Row(y, 0); len(row) > 0; row = row[size:] {
			if littleEndian(row[:size])&masks[3] != 0 {
				return m
			}
		}
	}
	return dropAlpha(m)
}

// fillUnusedAlpha is dropUnusedAlpha for palette entries.
func fillUnusedAlpha(entries []uint32) {
	if slices.ContainsFunc(entries, func(c uint32) bool { return c&opaque != 0 }) {
		return
	}
	for i := range entries {
		entries[i] |= opaque
	}
}
