package d3d9test

import (
	"errors"
	"image"

	"github.com/cascade9/cascade9/internal/imagediff"
)

// Limits is how far two pictures may differ and still match. The zero value asks for equal colours.
type Limits struct {
	Tolerance int     // levels out of 255 by which any channel of any pixel may differ
	Fraction  float64 // the share of the pixels, from 0 to 1, that may be further off than that
	Alpha     bool    // compare alpha too, and keep it in the files that are written
	Patch     int     // the side of a solid square of pixels beyond Tolerance that fails whatever Fraction is; 0 for none
}

// BetweenRenderers returns the limits that suit pictures from different renderers or drivers: a
// few levels for rounding, and a few pixels on the edges of triangles and texels, but no solid patch.
func BetweenRenderers() Limits { return Limits(imagediff.Renderers) }

// Compare returns nil if the pictures match, and otherwise an error that says where and by how
// much they differ.
func Compare(want, got image.Image, limits Limits) error {
	if err := errors.Join(limits.check(), drawn(want), drawn(got)); err != nil {
		return err
	}
	result := limits.compare(want, got)
	if !result.Match() {
		return errors.New(result.String())
	}
	return nil
}

func (l Limits) check() error { return imagediff.Limits(l).Check() }

func (l Limits) compare(want, got image.Image) imagediff.Result {
	return imagediff.Compare(want, got, imagediff.Limits(l))
}

// visible drops an alpha that is not compared. A back buffer's is often 0, which would make its
// file look empty.
func (l Limits) visible(m image.Image) image.Image {
	if l.Alpha {
		return m
	}
	return imagediff.Opaque(imagediff.Straight(m))
}

// drawn refuses what a failed Render or Device.Image returns.
func drawn(m image.Image) error {
	nrgba, ok := m.(*image.NRGBA)
	if m == nil || ok && nrgba == nil || m.Bounds().Empty() {
		return errors.New("there is no picture to compare")
	}
	return nil
}
