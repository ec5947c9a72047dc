package imagefile

import "github.com/cascade9/cascade9/internal/pixel"

// The codes that follow a count of 0. Higher ones count literal pixels.
const (
	bmpEndOfRow   = 0
	bmpEndOfImage = 1
	bmpSkip       = 2
)

// A bmpRun is count pixels from x in row y of the file. Their packed indices start again after period pixels.
type bmpRun struct {
	x, y, count, period int
	indices             []byte
}

func (h *bmpHeader) runLengthCoded() bool {
	return h.Compression == bmpRLE8 || h.Compression == bmpRLE4
}

// readRuns decodes RLE8 and RLE4. Pixels that the runs skip keep index 0.
func (h *bmpHeader) readRuns(r *reader) (pixel.Image, error) {
	m := pixel.NewImage(pixel.P8, int(h.Width), h.rows(), 1)
	return m, h.walkRuns(*r, func(run bmpRun) {
		row := rowInFileOrder(m, run.y, h.Height < 0)
		for i := range min(run.count, m.Width-run.x) {
			row[run.x+i] = packedIndex(run.indices, i%run.period, int(h.Bits))
		}
	})
}

func (h *bmpHeader) walkRuns(r reader, visit func(bmpRun)) error {
	bits, width, rows := int(h.Bits), int(h.Width), h.rows()
	paddedWidth := h.pitch() * 8 / bits // some writers code the padding too
	for x, y := 0, 0; y < rows; {
		if r.remaining() == 0 && y == rows-1 && x >= width {
			break // complete but for the closing codes
		}
		at := r.offset
		pair, err := r.take(2, "the next run")
		if err != nil {
			return err
		}
		run := bmpRun{x: x, y: y, count: int(pair[0]), period: 8 / bits, indices: pair[1:]}
		code := int(pair[1])
		switch {
		case run.count > 0:
		case code == bmpEndOfRow:
			x, y = 0, y+1
		case code == bmpEndOfImage:
			return nil
		case code == bmpSkip:
			step, err := r.take(2, "a skip")
			if err != nil {
				return err
			}
			x, y = x+int(step[0]), y+int(step[1])
		default:
			run.count, run.period = code, code
			words := int64(code*bits+15) / 16
			run.indices, err = r.take(2*words, "a literal run")
			if err != nil {
				return err
			}
		}
		x += run.count
		if x > paddedWidth || y > rows {
			return errorAt(at, "a run ends at column %d of row %d, outside the %dx%d image", x, y, width, rows)
		}
		if run.count > 0 {
			visit(run)
		}
	}
	return nil
}
