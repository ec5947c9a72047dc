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

// readings are the pictures that checks have read, which hold until another kind of call is made.
type readings struct {
	reader         int          // the last call that changed no picture
	backBuffer     *image.NRGBA // its memory is used again
	haveBackBuffer bool
	surfaces       map[*d3d9.Surface]*image.NRGBA
}

func (r *readings) forget() {
	r.haveBackBuffer = false
	clear(r.surfaces)
}

// onlyReads is called by each call that changes no picture.
func (p *Player) onlyReads() {
	if p.readings.reader != p.current-1 {
		p.readings.forget()
	}
	p.readings.reader = p.current
}

func (p *Player) backBufferPicture() (*image.NRGBA, error) {
	r := &p.readings
	if r.haveBackBuffer {
		return r.backBuffer, nil
	}
	desc := p.dev.GetBackBuffer().GetDesc()
	bounds := image.Rect(0, 0, desc.Width, desc.Height)
	if r.backBuffer == nil || r.backBuffer.Rect != bounds {
		r.backBuffer = image.NewNRGBA(bounds)
	}
	err := p.dev.GetBackBuffer().ReadPixels(r.backBuffer)
	r.haveBackBuffer = err == nil
	return r.backBuffer, err
}

func (p *Player) pictureOf(s *d3d9.Surface) (*image.NRGBA, error) {
	r := &p.readings
	if picture, ok := r.surfaces[s]; ok {
		return picture, nil
	}
	picture, err := s.Image()
	if err != nil {
		return nil, err
	}
	if r.surfaces == nil {
		r.surfaces = map[*d3d9.Surface]*image.NRGBA{}
	}
	r.surfaces[s] = picture
	return picture, nil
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
