package imagefile

import (
	"encoding/binary"

	"github.com/cascade9/cascade9/internal/pixel"
)

// bmpStart is the file header and the size of the header after it.
type bmpStart struct {
	_                    [10]byte // the magic, and a file size that writers get wrong
	PixelsAt, HeaderSize uint32
}

// bmpHeader is BITMAPV4HEADER's start, after its size. Shorter headers leave the rest 0.
type bmpHeader struct {
	Width, Height int32
	Planes, Bits  uint16
	Compression   uint32
	_             [3]uint32 // image size and resolution
	ColorsUsed    uint32
	_             uint32
	Masks         [4]uint32
}

const (
	bmpCoreSize, bmpInfoSize, bmpOS2Size, bmpV5Size = 12, 40, 64, 124

	bmpRGB, bmpRLE8, bmpRLE4, bmpBitFields, bmpAlphaBitFields = 0, 1, 2, 3, 6

	// Offsets of header fields, for errors.
	bmpPixelsAtAt, bmpHeaderAt, bmpWidthAt, bmpBitsAt, bmpColorsUsedAt, bmpMasksAt = 10, 14, 18, 28, 46, 54
)

// bmpFormats gives the format by compression and bits a pixel. Bit fields override it.
var bmpFormats = map[uint32]map[uint16]pixel.Format{
	bmpRGB:            {1: pixel.P8, 2: pixel.P8, 4: pixel.P8, 8: pixel.P8, 16: pixel.X1R5G5B5, 24: pixel.R8G8B8, 32: pixel.A8R8G8B8},
	bmpRLE8:           {8: pixel.P8},
	bmpRLE4:           {4: pixel.P8},
	bmpBitFields:      {16: pixel.X1R5G5B5, 32: pixel.X8R8G8B8},
	bmpAlphaBitFields: {16: pixel.X1R5G5B5, 32: pixel.X8R8G8B8},
}

func decodeBMP(data []byte) (*File, error) {
	r := &reader{data: data}
	var start bmpStart
	if err := r.read(&start, "the file header"); err != nil {
		return nil, err
	}
	h, err := readBMPHeader(r, start.HeaderSize)
	if err != nil {
		return nil, err
	}
	p, err := h.packing()
	if err != nil {
		return nil, err
	}
	rows := max(int64(h.Height), -int64(h.Height))
	if err := checkSize(p.format, int64(h.Width), rows); err != nil {
		return nil, errorAt(bmpWidthAt, "%w", err)
	}
	if int64(start.PixelsAt) > int64(len(data)) {
		return nil, errorAt(bmpPixelsAtAt, "the pixels start at byte %d, but the file ends at %d", start.PixelsAt, len(data))
	}
	var palette *pixel.Palette
	if p.format == pixel.P8 {
		if palette, err = h.readPalette(r, start); err != nil {
			return nil, err
		}
	}
	if at := int(start.PixelsAt); at != 0 { // 0 puts them straight after the palette
		if at < r.offset {
			return nil, errorAt(bmpPixelsAtAt, "the pixels start at byte %d, but the headers and palette end at %d", at, r.offset)
		}
		r.offset = at
	}

	read := h.readRows
	if h.Compression == bmpRLE8 || h.Compression == bmpRLE4 {
		read = h.readRuns
	}
	m, err := read(r, p.stored, int(rows))
	if err != nil {
		return nil, err
	}
	// Without masks the fourth byte is reserved, yet games keep alpha there and D3DX honours it.
	if h.Compression == bmpRGB && h.Bits == 32 {
		m = dropUnusedAlpha(m)
	}
	return Single(p.unpack(m), palette), nil
}

func readBMPHeader(r *reader, size uint32) (*bmpHeader, error) {
	if size < bmpCoreSize || size > bmpV5Size || size%4 != 0 {
		return nil, errorAt(bmpHeaderAt, "no version of the header has %d bytes", size)
	}
	if size == bmpCoreSize {
		var core struct{ Width, Height, Planes, Bits uint16 }
		err := r.read(&core, "the header")
		return &bmpHeader{Width: int32(core.Width), Height: int32(core.Height), Bits: core.Bits}, err
	}
	stored, err := r.take(int64(size)-4, "the header")
	if err != nil {
		return nil, err
	}
	h := new(bmpHeader)
	padded := make([]byte, binary.Size(h))
	copy(padded, stored)
	if _, err := binary.Decode(padded, binary.LittleEndian, h); err != nil {
		return nil, err
	}
	switch {
	case size == bmpOS2Size && h.Compression > bmpRLE4:
		err = errorAt(bmpBitsAt, "OS/2 compression %d is not supported", h.Compression)
	case size == bmpInfoSize && h.Compression == bmpBitFields:
		err = r.read(h.Masks[:3], "the channel masks")
	case size == bmpInfoSize && h.Compression == bmpAlphaBitFields:
		err = r.read(h.Masks[:], "the channel masks")
	}
	return h, err
}

func (h *bmpHeader) packing() (packing, error) {
	format, ok := bmpFormats[h.Compression][h.Bits]
	if !ok {
		return packing{}, errorAt(bmpBitsAt, "%d bits a pixel with compression %d is not supported", h.Bits, h.Compression)
	}
	if h.Compression < bmpBitFields {
		return native(format), nil
	}
	p, err := maskedPacking(uint32(h.Bits), h.Masks)
	if err != nil {
		return p, errorAt(bmpMasksAt, "%w", err)
	}
	return p, nil
}

// readPalette leaves black the entries that the file does not give.
func (h *bmpHeader) readPalette(r *reader, start bmpStart) (*pixel.Palette, error) {
	size := int64(4)
	if start.HeaderSize == bmpCoreSize {
		size = 3
	}
	count := int64(h.ColorsUsed)
	if count == 0 { // a full palette, or as much as fits before the pixels
		count = 1 << h.Bits
		if start.PixelsAt != 0 {
			count = min(count, max(int64(start.PixelsAt)-int64(r.offset), 0)/size)
		}
	} else if count*size > r.remaining() {
		return nil, errorAt(bmpColorsUsedAt, "a palette of %d colours needs %d bytes, %d remain", count, count*size, r.remaining())
	}
	if count == 0 {
		return nil, errorAt(bmpPixelsAtAt, "the pixels start at byte %d, which leaves no room for a palette", start.PixelsAt)
	}
	data, err := r.take(count*size, "the palette")
	if err != nil {
		return nil, err
	}
	p := blackPalette()
	for i := range min(count, int64(len(p))) {
		p[i] |= littleEndian(data[i*size:][:3])
	}
	return p, nil
}

// packedIndex returns the ith index of data, whose first is in the high bits.
func packedIndex(data []byte, i, bits int) byte {
	return data[i*bits/8] << (i * bits % 8) >> (8 - bits)
}

func (h *bmpHeader) readRows(r *reader, format pixel.Format, rows int) (pixel.Image, error) {
	bits := int(h.Bits)
	rowBytes := (int(h.Width)*bits + 7) / 8
	pitch := (rowBytes + 3) &^ 3
	// Some writers leave the padding off the last row.
	data, err := r.take(int64(pitch)*int64(rows-1)+int64(rowBytes), "the pixel data")
	if err != nil {
		return pixel.Image{}, err
	}
	m := pixel.NewImage(format, int(h.Width), rows, 1)
	for y := range rows {
		in, out := data[y*pitch:], rowInFileOrder(m, y, h.Height < 0)
		if bits >= 8 {
			copy(out, in)
			continue
		}
		for x := range out {
			out[x] = packedIndex(in, x, bits)
		}
	}
	return m, nil
}
