// Package imagediff compares two pictures channel by channel, and says where and by how much
// they differ.
package imagediff

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
)

// Limits is how far two pictures may differ and still match. The zero value asks for equal colours.
type Limits struct {
	Tolerance int     // levels out of 255 by which any channel of any pixel may differ
	Fraction  float64 // the share of the pixels that may be further off than that
	Alpha     bool    // compare alpha too
}

// Renderers is how far two correct renderers may differ. Their filtering and blending round
// differently, by a few levels, and a pixel centre that lies almost on the edge of a triangle or
// a texel may fall on either side of it.
var Renderers = Limits{Tolerance: 4, Fraction: 0.005}

// Check refuses limits that are out of range.
func (l Limits) Check() error {
	if l.Tolerance < 0 || l.Tolerance > 255 {
		return fmt.Errorf("tolerance %d is not from 0 to 255", l.Tolerance)
	}
	if !(l.Fraction >= 0 && l.Fraction <= 1) {
		return fmt.Errorf("fraction %v is not from 0 to 1", l.Fraction)
	}
	return nil
}

// distance is the difference in the channel where a and b differ most.
func (l Limits) distance(a, b color.NRGBA) int {
	d := max(gap(a.R, b.R), gap(a.G, b.G), gap(a.B, b.B))
	if l.Alpha {
		d = max(d, gap(a.A, b.A))
	}
	return d
}

func gap(a, b uint8) int { return int(max(a, b) - min(a, b)) }

// Result is the outcome of a comparison. Its positions count from the pictures' top left.
type Result struct {
	Limits    Limits
	Want, Got *image.NRGBA

	// These are zero if the sizes differ.
	Outside int             // pixels further off than the tolerance
	Region  image.Rectangle // the bounds of those pixels
	Worst   int             // the largest difference in any channel
	WorstAt image.Point     // the first pixel that has it
}

// Compare compares straight (not premultiplied) 8-bit colours. The result may refer to the pictures.
func Compare(want, got image.Image, limits Limits) Result {
	r := Result{Limits: limits, Want: Straight(want), Got: Straight(got)}
	if !r.SameSize() {
		return r
	}
	for y := range r.Want.Rect.Dy() {
		for x := range r.Want.Rect.Dx() {
			d := limits.distance(r.Want.NRGBAAt(x, y), r.Got.NRGBAAt(x, y))
			if d > r.Worst {
				r.Worst, r.WorstAt = d, image.Pt(x, y)
			}
			if d > limits.Tolerance {
				r.Outside++
				r.Region = r.Region.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return r
}

// SameSize reports whether the pictures have one size. Those that do not never match.
func (r Result) SameSize() bool { return r.Want.Rect == r.Got.Rect }

// Match reports whether the pictures are within the limits.
func (r Result) Match() bool {
	return r.SameSize() && (r.Outside == 0 || r.fraction() <= r.Limits.Fraction)
}

func (r Result) pixels() int       { return r.Want.Rect.Dx() * r.Want.Rect.Dy() }
func (r Result) fraction() float64 { return float64(r.Outside) / float64(r.pixels()) }

// String says in one line where and by how much the pictures differ.
func (r Result) String() string {
	switch {
	case !r.SameSize():
		return fmt.Sprintf("the picture is %dx%d, want %dx%d", r.Got.Rect.Dx(), r.Got.Rect.Dy(), r.Want.Rect.Dx(), r.Want.Rect.Dy())
	case r.Worst == 0:
		return fmt.Sprintf("all %d pixels are equal", r.pixels())
	}
	x, y := r.WorstAt.X, r.WorstAt.Y
	worst := fmt.Sprintf("the largest difference is %d at (%d, %d): got %s, want %s",
		r.Worst, x, y, r.hex(r.Got.NRGBAAt(x, y)), r.hex(r.Want.NRGBAAt(x, y)))
	if r.Outside == 0 {
		return fmt.Sprintf("all %d pixels are within %d; %s", r.pixels(), r.Limits.Tolerance, worst)
	}
	return fmt.Sprintf("%d of %d pixels (%.3g%%, %.3g%% allowed) differ by more than %d, from (%d, %d) to (%d, %d); %s",
		r.Outside, r.pixels(), 100*r.fraction(), 100*r.Limits.Fraction, r.Limits.Tolerance,
		r.Region.Min.X, r.Region.Min.Y, r.Region.Max.X-1, r.Region.Max.Y-1, worst)
}

// hex writes a colour as scripts do.
func (r Result) hex(c color.NRGBA) string {
	if r.Limits.Alpha {
		return fmt.Sprintf("0x%02x%02x%02x%02x", c.A, c.R, c.G, c.B)
	}
	return fmt.Sprintf("0x%02x%02x%02x", c.R, c.G, c.B)
}

// Picture shows the differences over a dim grey copy of the wanted picture. Pixels that differ
// within the tolerance are blue; those beyond it run from red to yellow as the difference grows.
// Where only one picture has pixels, it is magenta.
func (r Result) Picture() *image.NRGBA {
	out := image.NewNRGBA(r.Want.Rect.Union(r.Got.Rect))
	draw.Draw(out, out.Rect, image.NewUniform(color.NRGBA{255, 0, 255, 255}), image.Point{}, draw.Src)
	both := r.Want.Rect.Intersect(r.Got.Rect)
	for y := range both.Dy() {
		for x := range both.Dx() {
			want := r.Want.NRGBAAt(x, y)
			grey := uint8((int(want.R) + 2*int(want.G) + int(want.B)) / 12)
			mark := color.NRGBA{grey, grey, grey, 255}
			if d := r.Limits.distance(want, r.Got.NRGBAAt(x, y)); d > r.Limits.Tolerance {
				mark = color.NRGBA{255, uint8(d), 0, 255}
			} else if d > 0 {
				mark.B += 96
			}
			out.SetNRGBA(x, y, mark)
		}
	}
	return out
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
