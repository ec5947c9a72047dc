package capture

import (
	"image"
	"math"
	"slices"

	"github.com/cascade9/cascade9/internal/imagediff"
)

const (
	// gridSize is how many checks go across and down a picture.
	gridSize = 16
	// fewestTelling is how many checks must fail without the draws, if so many cells have anything drawn in them.
	fewestTelling = 16
	// dullPenalty makes a small figure be checked, and not what lies around it.
	dullPenalty = 16
)

// A check is of one pixel.
type check struct {
	at        image.Point
	tolerance int
	contrast  int // how far the pixel would be off without the draws
}

func (c check) telling() bool { return c.contrast > c.tolerance }

// A cell of the grid has two candidates for its check. Renderers may differ along edges, so the safe one is a pixel
// that is like its neighbours, and allows for what difference there is. The sharp one is sure to be telling.
type cell struct{ safe, sharp check }

// Checks returns a check for each cell of a grid over a picture. Undrawn is that picture without the frame's draws.
func Checks(picture, undrawn *image.NRGBA) []byte {
	cells := cellsOf(picture, undrawn)
	sharpen(cells)
	out := &text{size: new(int)}
	out.line("")
	for i, cell := range cells {
		if cell.safe.tolerance == math.MaxUint8 && i > 0 { // it could not fail, but a test needs one check
			continue
		}
		at := cell.safe.at
		c := picture.NRGBAAt(at.X, at.Y)
		out.line("ExpectRGB(%d, %d, 0x%02x%02x%02x, %d);", at.X, at.Y, c.R, c.G, c.B, cell.safe.tolerance)
	}
	return out.Bytes()
}

// sharpen gives up safe checks until enough are telling. A picture of thin lines or of noise has no safe one that is.
func sharpen(cells []*cell) {
	wanted := fewestTelling
	var candidates []*cell
	for _, c := range cells {
		if c.safe.telling() {
			wanted--
		} else if c.sharp.telling() {
			candidates = append(candidates, c)
		}
	}
	slices.SortStableFunc(candidates, func(a, b *cell) int { return b.sharp.contrast - a.sharp.contrast })
	for _, c := range candidates[:min(max(wanted, 0), len(candidates))] {
		c.safe = c.sharp
	}
}

func cellsOf(picture, undrawn *image.NRGBA) (cells []*cell) {
	size := picture.Rect.Size()
	corner := func(column, row int) image.Point { return image.Pt(column*size.X, row*size.Y).Div(gridSize) }
	for row := range gridSize {
		for column := range gridSize {
			area := image.Rectangle{corner(column, row), corner(column+1, row+1)}
			if !area.Empty() {
				cells = append(cells, search(picture, undrawn, area))
			}
		}
	}
	return cells
}

func search(picture, undrawn *image.NRGBA, area image.Rectangle) *cell {
	rounding := imagediff.Renderers.Tolerance
	background := picture.NRGBAAt(0, 0)
	best, leastCost := new(cell), math.MaxInt
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			color := picture.NRGBAAt(x, y)
			contrast := imagediff.Distance(color, undrawn.NRGBAAt(x, y), false)
			if contrast > best.sharp.contrast {
				best.sharp = check{image.Pt(x, y), max(rounding, contrast/2), contrast}
			}
			safe := check{image.Pt(x, y), min(rounding+roughness(picture, x, y), math.MaxUint8), contrast}
			cost := safe.tolerance
			if color == background {
				cost += dullPenalty
			}
			if !safe.telling() {
				cost += dullPenalty
			}
			if cost < leastCost {
				best.safe, leastCost = safe, cost
			}
		}
	}
	return best
}

// roughness returns the most that a pixel differs from one next to it.
func roughness(m *image.NRGBA, x, y int) (most int) {
	around := image.Rect(x-1, y-1, x+2, y+2).Intersect(m.Rect)
	centre := m.NRGBAAt(x, y)
	for v := around.Min.Y; v < around.Max.Y; v++ {
		for u := around.Min.X; u < around.Max.X; u++ {
			most = max(most, imagediff.Distance(centre, m.NRGBAAt(u, v), false))
		}
	}
	return most
}
