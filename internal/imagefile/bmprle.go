package imagefile

import "github.com/cascade9/cascade9/internal/pixel"

// The codes that follow a count of 0. Higher ones count literal pixels.
const bmpEndOfRow, bmpEndOfImage, bmpSkip = 0, 1, 2

// readRuns decodes RLE8 and RLE4. Pixels that the runs skip keep index 0.
func (h *bmpHeader) readRuns(r *reader, format pixel.Format, rows int) (pixel.Image, error) {
	// The length says nothing of the image's size, so check the runs before allocating.
	if err := h.walkRuns(*r, rows, func(x, y int, index byte) {}); err != nil {
		return pixel.Image{}, err
	}
	m := pixel.NewImage(format, int(h.Width), rows, 1)
	return m, h.walkRuns(*r, rows, func(x, y int, index byte) { rowInFileOrder(m, y, h.Height < 0)[x] = index })
}

func (h *bmpHeader) walkRuns(r reader, rows int, set func(x, y int, index byte)) error {
	bits, width := int(h.Bits), int(h.Width)
	paddedWidth := (width*bits + 31) &^ 31 / bits // some writers code the padding too
	for x, y := 0, 0; y < rows; {
		if r.remaining() == 0 && y == rows-1 && x >= width {
			break // complete but for the closing codes
		}
		at := r.offset
		pair, err := r.take(2, "the next run")
		if err != nil {
			return err
		}
		count, indices, period := int(pair[0]), pair[1:], 8/bits
		switch {
		case count > 0:
		case pair[1] == bmpEndOfRow:
			x, y = 0, y+1
		case pair[1] == bmpEndOfImage:
			return nil
		case pair[1] == bmpSkip:
			if pair, err = r.take(2, "a skip"); err != nil {
				return err
			}
			x, y = x+int(pair[0]), y+int(pair[1])
		default:
			count, period = int(pair[1]), int(pair[1])
			if indices, err = r.take(int64(count*bits+15)/16*2, "a literal run"); err != nil {
				return err
			}
		}
		if x+count > paddedWidth || y > rows {
			return errorAt(at, "a run ends at column %d of row %d, outside the %dx%d image", x+count, y, width, rows)
		}
		for i := range min(count, width-x) {
			set(x+i, y, packedIndex(indices, i%period, bits))
		}
		x += count
	}
	return nil
}
