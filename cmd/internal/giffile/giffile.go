// Package giffile writes looping GIF animations with a palette fitted to their colours.
package giffile

import (
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"io"
	"math"
)

const (
	maxPixels     = 1 << 28 // of all frames together, which are held in memory
	paletteSize   = 256
	shortestDelay = 2 // hundredths of a second; browsers slow anything shorter down to 10
	longestDelay  = math.MaxUint16
)

// Check refuses an animation that is too large, before any of it is drawn.
func Check(frames, width, height int) error {
	if int64(frames)*int64(width)*int64(height) > maxPixels {
		return fmt.Errorf("%d frames of %dx%d are over a GIF's limit of %d pixels in all; write numbered PNG files",
			frames, width, height, maxPixels)
	}
	return nil
}

// Encode writes frames of one size that together last so many seconds. Pixels that are less than
// half opaque become transparent.
//
// All frames share one palette and nothing is dithered, so that still areas do not flicker.
func Encode(w io.Writer, frames []*image.NRGBA, seconds float64) error {
	counts := map[color.NRGBA]int{}
	for _, frame := range frames {
		eachRun(frame, func(c color.NRGBA, _, length int) { counts[c] += length })
	}
	palette, indexOf := fitPalette(counts)

	size := frames[0].Rect.Size()
	animation := gif.GIF{Config: image.Config{ColorModel: palette, Width: size.X, Height: size.Y}}
	// Rounding each frame's end, not its length, keeps the total right.
	end := func(frame int) float64 { return math.Round(100 * seconds * float64(frame) / float64(len(frames))) }
	for i, frame := range frames {
		indexed := image.NewPaletted(frame.Rect, palette)
		eachRun(frame, func(c color.NRGBA, start, length int) {
			index := indexOf[c]
			for i := range length {
				indexed.Pix[start+i] = index
			}
		})
		animation.Image = append(animation.Image, indexed)
		animation.Delay = append(animation.Delay, int(min(max(end(i+1)-end(i), shortestDelay), longestDelay)))
		animation.Disposal = append(animation.Disposal, gif.DisposalBackground)
	}
	return gif.EncodeAll(w, &animation)
}

// eachRun visits each run of one colour within a row. The colour is opaque, or zero for transparent.
func eachRun(m *image.NRGBA, visit func(c color.NRGBA, start, length int)) {
	width := m.Rect.Dx()
	for y := range m.Rect.Dy() {
		for x := 0; x < width; {
			c, start := m.NRGBAAt(x, y), x
			for x < width && m.NRGBAAt(x, y) == c {
				x++
			}
			if c.A < 128 {
				c = color.NRGBA{}
			} else {
				c.A = 255
			}
			visit(c, y*width+start, x-start)
		}
	}
}
