package capture

import (
	"image"
	"image/color"
	"math"

	"github.com/cascade9/cascade9/internal/imagediff"
)

// gridSize is how many checks go across and down a picture.
const gridSize = 16

// writeChecks checks a pixel in each cell of a grid. Renderers may differ along edges, so it
// picks pixels that are like their neighbours, and allows for what difference there is.
func writeChecks(out *text, m *image.NRGBA) {
	const backgroundPenalty = 16 // so that a small figure is checked, and not what lies around it
	size, background := m.Rect.Size(), m.NRGBAAt(0, 0)
	for cell := range gridSize * gridSize {
		column, row := cell%gridSize, cell/gridSize
		var best image.Point
		least := math.MaxInt
		for y := row * size.Y / gridSize; y < (row+1)*size.Y/gridSize; y++ {
			for x := column * size.X / gridSize; x < (column+1)*size.X/gridSize; x++ {
				cost := roughness(m, x, y)
				if m.NRGBAAt(x, y) == background {
					cost += backgroundPenalty
				}
				if cost < least {
					best, least = image.Pt(x, y), cost
				}
			}
		}
		if c := m.NRGBAAt(best.X, best.Y); least != math.MaxInt {
			tolerance := min(imagediff.Renderers.Tolerance+roughness(m, best.X, best.Y), math.MaxUint8)
			out.line("ExpectRGB(%d, %d, 0x%02x%02x%02x, %d);", best.X, best.Y, c.R, c.G, c.B, tolerance)
		}
	}
}

// roughness returns the most that a pixel differs from one next to it.
func roughness(m *image.NRGBA, x, y int) (most int) {
	around, centre := image.Rect(x-1, y-1, x+2, y+2).Intersect(m.Rect), m.NRGBAAt(x, y)
	for v := around.Min.Y; v < around.Max.Y; v++ {
		for u := around.Min.X; u < around.Max.X; u++ {
			most = max(most, distance(centre, m.NRGBAAt(u, v)))
		}
	}
	return most
}

func distance(a, b color.NRGBA) int {
	apart := func(a, b uint8) uint8 { return max(a, b) - min(a, b) }
	return int(max(apart(a.R, b.R), apart(a.G, b.G), apart(a.B, b.B)))
}
