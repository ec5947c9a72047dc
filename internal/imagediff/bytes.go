package imagediff

import (
	"fmt"
	"image"
	"image/color"
)

// A bytePair is two pictures of 8 bits a channel.
type bytePair struct {
	want, got *image.NRGBA
	alpha     bool
}

func (p bytePair) distance(x, y int) int {
	return Distance(p.want.NRGBAAt(x, y), p.got.NRGBAAt(x, y), p.alpha)
}

// Distance returns the difference in the channel where two colours differ most.
func Distance(a, b color.NRGBA, alpha bool) int {
	d := max(gap(a.R, b.R), gap(a.G, b.G), gap(a.B, b.B))
	if alpha {
		d = max(d, gap(a.A, b.A))
	}
	return d
}

func gap(a, b uint8) int { return int(max(a, b) - min(a, b)) }

func (p bytePair) spell(x, y int) (want, got string) {
	return p.hex(p.want.NRGBAAt(x, y)), p.hex(p.got.NRGBAAt(x, y))
}

// hex writes a colour as scripts do.
func (p bytePair) hex(c color.NRGBA) string {
	if p.alpha {
		return fmt.Sprintf("0x%02x%02x%02x%02x", c.A, c.R, c.G, c.B)
	}
	return fmt.Sprintf("0x%02x%02x%02x", c.R, c.G, c.B)
}

// Straight returns m as straight 8-bit colour with its top left at (0, 0): m itself, if it is that.
func Straight(m image.Image) *image.NRGBA {
	bounds := m.Bounds()
	if same, ok := m.(*image.NRGBA); ok && bounds.Min == (image.Point{}) {
		return same
	}
	out := image.NewNRGBA(image.Rectangle{Max: bounds.Size()})
	for y := range bounds.Dy() {
		for x := range bounds.Dx() {
			out.SetNRGBA(x, y, straightColor(m.At(bounds.Min.X+x, bounds.Min.Y+y)))
		}
	}
	return out
}

func straightColor(c color.Color) color.NRGBA {
	// The model would premultiply this type on the way, and lose the colour of clear pixels.
	if wide, ok := c.(color.NRGBA64); ok {
		return color.NRGBA{uint8(wide.R >> 8), uint8(wide.G >> 8), uint8(wide.B >> 8), uint8(wide.A >> 8)}
	}
	return color.NRGBAModel.Convert(c).(color.NRGBA)
}

// Opaque returns a copy of m with the same colours and full alpha, as a screen shows a back buffer.
func Opaque(m *image.NRGBA) *image.NRGBA {
	out := image.NewNRGBA(m.Rect)
	for y := m.Rect.Min.Y; y < m.Rect.Max.Y; y++ {
		for x := m.Rect.Min.X; x < m.Rect.Max.X; x++ {
			c := m.NRGBAAt(x, y)
			c.A = 255
			out.SetNRGBA(x, y, c)
		}
	}
	return out
}
