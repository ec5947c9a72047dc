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

const (
	tgaMapped, tgaTrueColor, tgaGrey = 1, 2, 3
	tgaRLE                           = 8 // added to the type

	tgaAlphaBits   = 0x0f // in the descriptor
	tgaRightToLeft = 0x10
	tgaTopDown     = 0x20
	tgaInterleaved = 0xc0

	tgaRunFlag   = 0x80
	tgaMaxPacket = 128

	// Offsets of header fields, for errors.
	tgaHasMapAt, tgaMapBitsAt, tgaWidthAt, tgaBitsAt, tgaDescriptorAt = 1, 7, 12, 16, 17
)

// tgaFormats gives the format by image type and bits a pixel. L16 stands for a 16-bit index.
var tgaFormats = map[uint8]map[uint8]pixel.Format{
	tgaMapped:    {8: pixel.P8, 16: pixel.L16},
	tgaTrueColor: {15: pixel.X1R5G5B5, 16: pixel.A1R5G5B5, 24: pixel.R8G8B8, 32: pixel.A8R8G8B8},
	tgaGrey:      {8: pixel.L8, 16: pixel.A8L8},
}

func looksLikeTGA(data []byte) bool {
	return len(data) >= 3 && data[1] <= 1 && tgaFormats[data[2]&^tgaRLE] != nil
}

func decodeTGA(data []byte) (*File, error) {
	r := &reader{data: data}
	var h tgaHeader
	if err := r.read(&h, "the header"); err != nil {
		return nil, err
	}
	kind := h.Type &^ tgaRLE
	format, ok := tgaFormats[kind][h.Bits]
	switch {
	case !ok:
		return nil, errorAt(tgaBitsAt, "image type %d cannot have %d bits a pixel", h.Type, h.Bits)
	case kind == tgaMapped && (h.HasMap == 0 || h.MapLength == 0):
		return nil, errorAt(tgaHasMapAt, "a colour-mapped image has no colour map")
	case h.Descriptor&tgaInterleaved != 0:
		return nil, errorAt(tgaDescriptorAt, "interleaved rows are not supported")
	}
	if err := checkSize(format, int64(h.Width), int64(h.Height)); err != nil {
		return nil, errorAt(tgaWidthAt, "%w", err)
	}
	if _, err := r.take(int64(h.IDLength), "the image ID"); err != nil {
		return nil, err
	}
	colors, err := h.readColorMap(r)
	if err != nil {
		return nil, err
	}

	pixelsAt, size, count := r.offset, format.RowBytes(1), int(h.Width)*int(h.Height)
	var stored []byte
	if h.Type&tgaRLE != 0 {
		stored, err = expandTGA(r, count, size)
	} else {
		stored, err = r.take(int64(count*size), "the pixel data")
	}
	if err != nil {
		return nil, err
	}
	m := h.upright(format, stored)
	if kind == tgaMapped {
		return h.applyColorMap(m, colors, pixelsAt)
	}
	return Single(h.settleAlpha(m), nil), nil
}

// readColorMap returns the map as 0xAARRGGBB. It passes over one that the image does not use.
func (h *tgaHeader) readColorMap(r *reader) ([]uint32, error) {
	if h.HasMap == 0 {
		return nil, nil
	}
	data, err := r.take(int64(h.MapLength)*((int64(h.MapBits)+7)/8), "the colour map")
	if err != nil || h.Type&^tgaRLE != tgaMapped {
		return nil, err
	}
	format, ok := tgaFormats[tgaTrueColor][h.MapBits]
	if !ok {
		return nil, errorAt(tgaMapBitsAt, "colour map entries cannot have %d bits", h.MapBits)
	}
	entries := pixel.Image{Format: format, Width: int(h.MapLength), Height: 1, Depth: 1, Data: data}
	bgra := make([]byte, 4*entries.Width)
	h.settleAlpha(entries).DecodeBGRA8(bgra, nil)
	colors := make([]uint32, entries.Width)
	for i := range colors {
		colors[i] = binary.LittleEndian.Uint32(bgra[4*i:])
	}
	return colors, nil
}

// settleAlpha decides whether the top bits are alpha. Writers disagree with
// their own descriptors: 32-bit files hold alpha without declaring it, and 16-bit
// ones declare a bit that they leave 0, or leave rubbish in an undeclared one.
func (h *tgaHeader) settleAlpha(m pixel.Image) pixel.Image {
	declared := h.Descriptor&tgaAlphaBits != 0
	switch {
	case m.Format == pixel.A1R5G5B5 && !declared:
		m.Format = pixel.X1R5G5B5
	case m.Format == pixel.A1R5G5B5, m.Format == pixel.A8R8G8B8 && !declared:
		m = dropUnusedAlpha(m)
	}
	return m
}

// expandTGA undoes run-length coding. Packets may cross rows.
func expandTGA(r *reader, count, size int) ([]byte, error) {
	packets := (count + tgaMaxPacket - 1) / tgaMaxPacket
	if err := r.need(int64(packets*(1+size)), "even the shortest run-length coding of the pixels"); err != nil {
		return nil, err
	}
	out := make([]byte, 0, count*size)
	for count > 0 {
		head, err := r.take(1, "a run-length packet")
		if err != nil {
			return nil, err
		}
		n := int(head[0]&^tgaRunFlag) + 1
		if n > count {
			return nil, errorAt(r.offset-1, "a packet of %d pixels overruns the image, which lacks only %d", n, count)
		}
		distinct, repeats := n, 1
		if head[0]&tgaRunFlag != 0 {
			distinct, repeats = 1, n
		}
		body, err := r.take(int64(distinct*size), "a run-length packet")
		if err != nil {
			return nil, err
		}
		for range repeats {
			out = append(out, body...)
		}
		count -= n
	}
	return out, nil
}

// upright returns the stored pixels with the top-left one first.
func (h *tgaHeader) upright(format pixel.Format, stored []byte) pixel.Image {
	m := pixel.NewImage(format, int(h.Width), int(h.Height), 1)
	for y := range m.Height {
		row := rowInFileOrder(m, y, h.Descriptor&tgaTopDown != 0)
		copy(row, stored[y*len(row):])
		if h.Descriptor&tgaRightToLeft != 0 {
			slices.Reverse(row)
			for texel := range slices.Chunk(row, format.RowBytes(1)) {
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

// applyColorMap keeps 8-bit indices with a palette, and looks up 16-bit ones.
func (h *tgaHeader) applyColorMap(indices pixel.Image, colors []uint32, pixelsAt int) (*File, error) {
	first, size := int(h.MapFirst), indices.Format.RowBytes(1)
	f := Single(indices, blackPalette())
	if size == 1 {
		copy(f.Palette[min(first, len(f.Palette)):], colors)
	} else {
		f = Single(pixel.NewImage(pixel.A8R8G8B8, indices.Width, indices.Height, 1), nil)
	}
	for y := range indices.Height {
		in, out := indices.Row(y, 0), f.Images[0].Row(y, 0)
		for x := range indices.Width {
			index := int(littleEndian(in[x*size:][:size]))
			if index < first || index >= first+len(colors) {
				return nil, errorAt(pixelsAt, "pixel (%d, %d) has index %d, outside the colour map's %d to %d", x, y, index, first, first+len(colors)-1)
			}
			if size > 1 {
				binary.LittleEndian.PutUint32(out[4*x:], colors[index-first])
			}
		}
	}
	return f, nil
}
