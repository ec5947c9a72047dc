package imagefile

import (
	"encoding/binary"
	"slices"

	"github.com/cascade9/cascade9/internal/pixel"
)

type tgaHeader struct {
	IDLength, HasMap, Type uint8
	MapFirst, MapLength    uint16
	MapBits                uint8
	_, _                   uint16 // the position on a screen
	Width, Height          uint16
	Bits, Descriptor       uint8
}

// Image types.
const (
	tgaMapped    = 1
	tgaTrueColor = 2
	tgaGrey      = 3
	tgaRLE       = 8 // added to one of the others
)

// Bits of the descriptor.
const (
	tgaAlphaBits   = 0x0f
	tgaRightToLeft = 0x10
	tgaTopDown     = 0x20
	tgaInterleaved = 0xc0
)

const (
	tgaRunFlag   = 0x80
	tgaMaxPacket = 128
)

// Offsets of header fields, for errors.
const (
	tgaHasMapAt     = 1
	tgaMapBitsAt    = 7
	tgaWidthAt      = 12
	tgaBitsAt       = 16
	tgaDescriptorAt = 17
)

// tgaFormats gives the format by image type and bits a pixel. L16 stands for a 16-bit index.
var tgaFormats = map[uint8]map[uint8]pixel.Format{
	tgaMapped:    {8: pixel.P8, 16: pixel.L16},
	tgaTrueColor: {15: pixel.X1R5G5B5, 16: pixel.A1R5G5B5, 24: pixel.R8G8B8, 32: pixel.A8R8G8B8},
	tgaGrey:      {8: pixel.L8, 16: pixel.A8L8},
}

func looksLikeTGA(start []byte) bool {
	return len(start) >= 3 && start[1] <= 1 && tgaFormats[start[2]&^tgaRLE] != nil
}

// tgaFile is what precedes the pixels, and what follows them.
type tgaFile struct {
	tgaHeader
	stored pixel.Format
	alpha  tgaAlpha
	colors []uint32 // the colour map as 0xAARRGGBB, if the image uses one
}

func (h *tgaHeader) mapped() bool { return h.Type&^tgaRLE == tgaMapped }

func openTGA(r *reader) (*Source, error) {
	t := new(tgaFile)
	if err := t.readHeader(r); err != nil {
		return nil, err
	}
	t.alpha = readTGAAlpha(*r)
	if err := r.skip(int64(t.IDLength), "the image ID"); err != nil {
		return nil, err
	}
	if err := t.readColorMap(r); err != nil {
		return nil, err
	}
	if err := t.checkPixels(*r); err != nil {
		return nil, err
	}

	format := t.formatOf(t.stored)
	var palette *pixel.Palette
	if t.stored == pixel.P8 {
		palette = blackPalette()
		copy(palette[min(int(t.MapFirst), len(palette)):], t.colors)
	} else if t.mapped() {
		format = pixel.A8R8G8B8
	}
	decode := func() (pixel.Image, error) { return t.decode(r) }
	return singleSource(format, int(t.Width), int(t.Height), palette, decode), nil
}

func (t *tgaFile) readHeader(r *reader) error {
	if err := r.read(&t.tgaHeader, "the header"); err != nil {
		return err
	}
	format, ok := tgaFormats[t.Type&^tgaRLE][t.Bits]
	switch {
	case !ok:
		return errorAt(tgaBitsAt, "image type %d cannot have %d bits a pixel", t.Type, t.Bits)
	case t.mapped() && (t.HasMap == 0 || t.MapLength == 0):
		return errorAt(tgaHasMapAt, "a colour-mapped image has no colour map")
	case t.Descriptor&tgaInterleaved != 0:
		return errorAt(tgaDescriptorAt, "interleaved rows are not supported")
	}
	if err := checkSize(format, int64(t.Width), int64(t.Height)); err != nil {
		return errorAt(tgaWidthAt, "%w", err)
	}
	t.stored = format
	return nil
}

// readColorMap passes over a map that the image does not use.
func (t *tgaFile) readColorMap(r *reader) error {
	if t.HasMap == 0 {
		return nil
	}
	entryBytes := (int64(t.MapBits) + 7) / 8
	data, err := r.take(int64(t.MapLength)*entryBytes, "the colour map")
	if err != nil || !t.mapped() {
		return err
	}
	format, ok := tgaFormats[tgaTrueColor][t.MapBits]
	if !ok {
		return errorAt(tgaMapBitsAt, "colour map entries cannot have %d bits", t.MapBits)
	}
	entries := pixel.NewImage(format, int(t.MapLength), 1, 1)
	copy(entries.Data, data)
	bgra := make([]byte, 4*entries.Width)
	t.settleAlpha(entries).DecodeBGRA8(bgra, nil)
	for entry := range slices.Chunk(bgra, 4) {
		t.colors = append(t.colors, binary.LittleEndian.Uint32(entry))
	}
	return nil
}

func (t *tgaFile) pixelCount() int { return int(t.Width) * int(t.Height) }

// checkPixels fails unless the file holds all of them.
func (t *tgaFile) checkPixels(r reader) error {
	size := int64(t.stored.RowBytes(1))
	if t.Type&tgaRLE == 0 {
		return r.need(int64(t.pixelCount())*size, "the pixel data")
	}
	packets := int64(t.pixelCount()+tgaMaxPacket-1) / tgaMaxPacket
	if err := r.need(packets*(1+size), "even the shortest run-length coding of the pixels"); err != nil {
		return err
	}
	return t.walkPackets(&r, func([]byte, int) {})
}

// walkPackets visits the run-length packets, which may cross rows. Each stands for its pixels, repeated.
func (t *tgaFile) walkPackets(r *reader, visit func(pixels []byte, repeats int)) error {
	size := t.stored.RowBytes(1)
	for left := t.pixelCount(); left > 0; {
		head, err := r.take(1, "a run-length packet")
		if err != nil {
			return err
		}
		count := int(head[0]&^tgaRunFlag) + 1
		if count > left {
			return errorAt(r.offset-1, "a packet of %d pixels overruns the image, which lacks only %d", count, left)
		}
		distinct, repeats := count, 1
		if head[0]&tgaRunFlag != 0 {
			distinct, repeats = 1, count
		}
		pixels, err := r.take(int64(distinct*size), "a run-length packet")
		if err != nil {
			return err
		}
		visit(pixels, repeats)
		left -= count
	}
	return nil
}

func (t *tgaFile) decode(r *reader) (pixel.Image, error) {
	pixelsAt := r.offset
	stored, err := t.readPixels(r)
	if err != nil {
		return pixel.Image{}, err
	}
	m := t.upright(stored)
	if t.mapped() {
		return t.applyColorMap(m, pixelsAt)
	}
	return t.settleAlpha(m), nil
}

func (t *tgaFile) readPixels(r *reader) ([]byte, error) {
	size := t.pixelCount() * t.stored.RowBytes(1)
	if t.Type&tgaRLE == 0 {
		return r.take(int64(size), "the pixel data")
	}
	expanded := make([]byte, 0, size)
	err := t.walkPackets(r, func(pixels []byte, repeats int) {
		for range repeats {
			expanded = append(expanded, pixels...)
		}
	})
	return expanded, err
}

// upright returns the stored pixels with the top-left one first.
func (t *tgaFile) upright(stored []byte) pixel.Image {
	m := pixel.NewImage(t.stored, int(t.Width), int(t.Height), 1)
	for y := range m.Height {
		row := rowInFileOrder(m, y, t.Descriptor&tgaTopDown != 0)
		copy(row, stored[y*len(row):])
		if t.Descriptor&tgaRightToLeft != 0 {
			slices.Reverse(row)
			for texel := range slices.Chunk(row, t.stored.RowBytes(1)) {
				slices.Reverse(texel)
			}
		}
	}
	return m
}

// rowInFileOrder returns the row of m that a file stores as its nth.
func rowInFileOrder(m pixel.Image, n int, topDown bool) []byte {
	if topDown {
		return m.Row(n, 0)
	}
	return m.Row(m.Height-1-n, 0)
}

// applyColorMap checks 8-bit indices, which stay with their palette, and looks up 16-bit ones.
func (t *tgaFile) applyColorMap(indices pixel.Image, pixelsAt int) (pixel.Image, error) {
	first, last := int(t.MapFirst), int(t.MapFirst)+len(t.colors)-1
	size := indices.Format.RowBytes(1)
	m := indices
	if size > 1 {
		m = pixel.NewImage(pixel.A8R8G8B8, indices.Width, indices.Height, 1)
	}
	for y := range indices.Height {
		in, out := indices.Row(y, 0), m.Row(y, 0)
		for x := range indices.Width {
			index := int(littleEndian(in[x*size:][:size]))
			if index < first || index > last {
				return m, errorAt(pixelsAt, "pixel (%d, %d) has index %d, outside the colour map's %d to %d",
					x, y, index, first, last)
			}
			if size > 1 {
				binary.LittleEndian.PutUint32(out[4*x:], t.colors[index-first])
			}
		}
	}
	return m, nil
}
