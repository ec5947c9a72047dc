package script

import (
	"fmt"
	"image"
	"slices"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/imagediff"
	"github.com/cascade9/cascade9/internal/imagefile"
)

const (
	opaque d3d9.Color = 0xff000000

	// maxPictures bounds the failures that keep their pictures.
	maxPictures = 16
)

// backBufferPicture reads the back buffer, once for checks that follow one another.
func (p *Player) backBufferPicture() (*image.NRGBA, error) {
	if p.pictureUser != p.current-1 {
		desc := p.dev.GetBackBuffer().GetDesc()
		if bounds := image.Rect(0, 0, desc.Width, desc.Height); p.picture == nil || p.picture.Rect != bounds {
			p.picture = image.NewNRGBA(bounds)
		}
		if err := p.dev.ReadPixels(p.picture); err != nil {
			return nil, err
		}
	}
	p.pictureUser = p.current
	return p.picture, nil
}

func colorAt(m *image.NRGBA, x, y int) d3d9.Color {
	c := m.NRGBAAt(x, y)
	return d3d9.ARGB(c.A, c.R, c.G, c.B)
}

func channelDistance(a, b d3d9.Color) (largest int) {
	for ; a != b; a, b = a>>8, b>>8 {
		d := int(a&0xff) - int(b&0xff)
		largest = max(largest, d, -d)
	}
	return largest
}

// pixelCheck is the arguments of a check of one pixel.
type pixelCheck struct {
	x, y      int
	color     d3d9.Color
	ignored   d3d9.Color // a mask
	tolerance int
}

func (c *compiler) pixel(ignored d3d9.Color) pixelCheck {
	return pixelCheck{c.int(), c.int(), enum[d3d9.Color](c) | ignored, ignored, c.tolerance()}
}

func (c *compiler) expectPixel(ignored d3d9.Color) {
	want := c.pixel(ignored)
	c.check(func(p *Player) error {
		picture, err := p.backBufferPicture()
		if err != nil {
			return err
		}
		return want.judge(picture)
	})
}

func (want pixelCheck) judge(m *image.NRGBA) error {
	if !image.Pt(want.x, want.y).In(m.Rect) {
		return fmt.Errorf("(%d, %d) is outside the %d×%d picture", want.x, want.y, m.Rect.Dx(), m.Rect.Dy())
	}
	got := colorAt(m, want.x, want.y) | want.ignored
	if channelDistance(got, want.color) <= want.tolerance {
		return nil
	}
	digits := 8
	if want.ignored != 0 {
		digits = 6
	}
	failure := checkFailed("at (%d, %d) expected 0x%0*x within %d, got 0x%0*x",
		want.x, want.y, digits, uint32(want.color&^want.ignored), want.tolerance, digits, uint32(got&^want.ignored))
	failure.Pixel = &PixelMismatch{want.x, want.y, want.color, got, want.tolerance}
	return failure
}

func (p *Player) expectImage(file string, tolerance int, fraction float64) error {
	actual, err := p.backBufferPicture()
	if err != nil {
		return err
	}
	expected, err := p.script.readPicture(file)
	if err != nil {
		return err
	}
	diff := imagediff.Compare(expected, actual, imagediff.Limits{Tolerance: tolerance, Fraction: fraction})
	if diff.Match() {
		return nil
	}
	failure := checkFailed("%s: %v", file, diff)
	if p.pictures < maxPictures && !p.failed[p.current] {
		p.pictures++
		kept := *actual
		kept.Pix = slices.Clone(kept.Pix)
		failure.Image = &ImageMismatch{file, expected, &kept, tolerance, fraction}
	}
	return failure
}

func (s *Script) readPicture(file string) (*image.NRGBA, error) {
	files, name, err := s.find(file)
	if err != nil {
		return nil, err
	}
	f, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	decoded, err := imagefile.Read(f, file)
	if err != nil {
		return nil, err
	}
	return imagefile.ToNRGBA(decoded.Images[0], decoded.Palette), nil
}
