// Package imagediff compares two pictures channel by channel, and says where and by how much
// they differ.
package imagediff

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
)

// Limits is how far two pictures may differ and still match. The zero value asks for equal colours.
type Limits struct {
	Tolerance int     // levels out of 255 by which any channel of any pixel may differ
	Fraction  float64 // the share of the pixels that may be further off than that
	Alpha     bool    // compare alpha too
	Patch     int     // the side of a solid square of such pixels that is a mismatch whatever the share; 0 for none
}

// Renderers is how far two correct renderers may differ. Their filtering and blending round
// differently, by a few levels, and a pixel centre that lies almost on the edge of a triangle or
// a texel may fall on either side of it. Such pixels lie in thin lines, so an area of them is
// taken for a fault.
var Renderers = Limits{Tolerance: 4, Fraction: 0.005, Patch: 3}

// Check refuses limits that are out of range.
func (l Limits) Check() error {
	if l.Tolerance < 0 || l.Tolerance > 255 {
		return fmt.Errorf("tolerance %d is not from 0 to 255", l.Tolerance)
	}
	if !(l.Fraction >= 0 && l.Fraction <= 1) {
		return fmt.Errorf("fraction %v is not from 0 to 1", l.Fraction)
	}
	if l.Patch < 0 {
		return fmt.Errorf("patch %d is below 0", l.Patch)
	}
	return nil
}

// A pair is two pictures, as exactly as they are known.
type pair interface {
	// distance returns the levels of difference in the channel where a pixel differs most.
	distance(x, y int) int
	spell(x, y int) (want, got string)
}

// Result is the outcome of a comparison. Its positions count from the pictures' top left.
type Result struct {
	Limits    Limits
	Want, Got *image.NRGBA

	// These are zero if the sizes differ.
	Outside int             // pixels further off than the tolerance
	Region  image.Rectangle // the bounds of those pixels
	Patch   image.Rectangle // the largest square that they fill
	Worst   int             // the largest difference in any channel
	WorstAt image.Point     // the first pixel that has it

	pair  pair
	part  string // of two files, such as a cube's face
	shape string // how two files differ in their parts
}

// Compare compares straight (not premultiplied) 8-bit colours. The result may refer to the pictures.
func Compare(want, got image.Image, limits Limits) Result {
	r := Result{Limits: limits, Want: Straight(want), Got: Straight(got)}
	r.pair = bytePair{r.Want, r.Got, limits.Alpha}
	r.measure()
	return r
}

func (r *Result) measure() {
	if !r.SameSize() {
		return
	}
	// At x+1 these hold the side of the largest square of pixels that are off whose last is in column x.
	width := r.Want.Rect.Dx()
	above, sides := make([]int, width+1), make([]int, width+1)
	for y := range r.Want.Rect.Dy() {
		above, sides = sides, above
		clear(sides)
		for x := range width {
			d := r.pair.distance(x, y)
			if d > r.Worst {
				r.Worst, r.WorstAt = d, image.Pt(x, y)
			}
			if d <= r.Limits.Tolerance {
				continue
			}
			r.Outside++
			r.Region = r.Region.Union(image.Rect(x, y, x+1, y+1))
			side := 1 + min(sides[x], above[x], above[x+1])
			sides[x+1] = side
			if side > r.Patch.Dx() {
				r.Patch = image.Rect(x+1-side, y+1-side, x+1, y+1)
			}
		}
	}
}

// SameSize reports whether the pictures have one size. Those that do not never match.
func (r Result) SameSize() bool { return r.shape == "" && r.Want.Rect == r.Got.Rect }

// Match reports whether the pictures are within the limits.
func (r Result) Match() bool {
	if !r.SameSize() || r.hasPatch() {
		return false
	}
	return r.Outside == 0 || r.fraction() <= r.Limits.Fraction
}

func (r Result) hasPatch() bool    { return r.Limits.Patch > 0 && r.Patch.Dx() >= r.Limits.Patch }
func (r Result) pixels() int       { return r.Want.Rect.Dx() * r.Want.Rect.Dy() }
func (r Result) fraction() float64 { return float64(r.Outside) / float64(r.pixels()) }

// String says in one line where and by how much the pictures differ.
func (r Result) String() string {
	if r.part != "" {
		return r.part + ": " + r.describe()
	}
	return r.describe()
}

func (r Result) describe() string {
	switch {
	case r.shape != "":
		return r.shape
	case !r.SameSize():
		got, want := r.Got.Rect.Size(), r.Want.Rect.Size()
		return fmt.Sprintf("the picture is %dx%d, want %dx%d", got.X, got.Y, want.X, want.Y)
	case r.Worst == 0:
		return fmt.Sprintf("all %d pixels are equal", r.pixels())
	}
	x, y := r.WorstAt.X, r.WorstAt.Y
	want, got := r.pair.spell(x, y)
	worst := fmt.Sprintf("the largest difference is %d at (%d, %d): got %s, want %s", r.Worst, x, y, got, want)
	if r.Outside == 0 {
		return fmt.Sprintf("all %d pixels are within %d; %s", r.pixels(), r.Limits.Tolerance, worst)
	}
	patch := ""
	if r.hasPatch() {
		patch = fmt.Sprintf(", and fill a square of %d at (%d, %d)", r.Patch.Dx(), r.Patch.Min.X, r.Patch.Min.Y)
	}
	return fmt.Sprintf("%d of %d pixels (%.3g%%, %.3g%% allowed) differ by more than %d, from (%d, %d) to (%d, %d)%s; %s",
		r.Outside, r.pixels(), 100*r.fraction(), 100*r.Limits.Fraction, r.Limits.Tolerance,
		r.Region.Min.X, r.Region.Min.Y, r.Region.Max.X-1, r.Region.Max.Y-1, patch, worst)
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
			d := r.pair.distance(x, y)
			if d > r.Limits.Tolerance {
				mark = color.NRGBA{255, uint8(min(d, math.MaxUint8)), 0, 255}
			} else if d > 0 {
				mark.B += 96
			}
			out.SetNRGBA(x, y, mark)
		}
	}
	return out
}
