package suite

import (
	"fmt"
	"image"
	"image/color"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/script"
	"github.com/cascade9/cascade9/internal/imagediff"
)

// maxSwatches bounds the pixel checks that are shown for one renderer. All are listed as text.
const maxSwatches = 4

// An exhibit is a row of pictures in the report.
type exhibit struct {
	caption  string
	pictures []labelled
}

type labelled struct {
	label string
	image *image.NRGBA
}

// exhibits shows the failed checks, and then the final pictures.
func (o Outcome) exhibits() []exhibit {
	var rows []exhibit
	for _, p := range o.plays {
		rows = append(rows, p.failedChecks()...)
	}
	if o.agreement != nil {
		caption := fmt.Sprintf("%s against %s: %v", o.plays[1].backend, o.plays[0].backend, o.agreement)
		return append(rows, sideBySide(caption, *o.agreement))
	}
	for _, p := range o.plays {
		if p.picture != nil {
			caption := fmt.Sprintf("The final picture on %s", p.backend)
			rows = append(rows, exhibit{caption, []labelled{{"Actual", p.picture}}})
		}
	}
	return rows
}

func (p play) failedChecks() []exhibit {
	var rows []exhibit
	swatches := 0
	for _, f := range p.Failures {
		caption := fmt.Sprintf("Line %d on %s: %s", f.Line, p.backend, f.Message)
		if f.Image != nil {
			rows = append(rows, sideBySide(caption, compareImage(f.Image)))
		} else if f.Pixel != nil && swatches < maxSwatches {
			swatches++
			rows = append(rows, sideBySide(caption, comparePixel(f.Pixel)))
		}
	}
	return rows
}

func compareImage(m *script.ImageMismatch) imagediff.Result {
	return imagediff.Compare(m.Expected, m.Actual, imagediff.Limits{Tolerance: m.Tolerance})
}

func comparePixel(m *script.PixelMismatch) imagediff.Result {
	return imagediff.Compare(swatch(m.Expected), swatch(m.Actual), imagediff.Limits{Tolerance: m.Tolerance, Alpha: true})
}

func swatch(c d3d9.Color) *image.NRGBA {
	m := image.NewNRGBA(image.Rect(0, 0, 1, 1))
	m.SetNRGBA(0, 0, color.NRGBA{uint8(c >> 16), uint8(c >> 8), uint8(c), uint8(c >> 24)})
	return m
}

func sideBySide(caption string, r imagediff.Result) exhibit {
	return exhibit{caption, []labelled{{"Expected", r.Want}, {"Actual", r.Got}, {"Difference", r.Picture()}}}
}
