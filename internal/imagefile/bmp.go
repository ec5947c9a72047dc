package imagefile

import (
	"encoding/binary"

	"github.com/cascade9/cascade9/internal/pixel"
)

// bmpFileHeader is what a BMP has before its DIB.
type bmpFileHeader struct {
	_        [10]byte // the magic, and a file size that writers get wrong
	PixelsAt uint32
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

// Sizes of the versions of the header.
const (
	bmpCoreSize = 12
	bmpInfoSize = 40
	bmpOS2Size  = 64
	bmpV5Size   = 124
)

// Kinds of compression.
const (
	bmpRGB            = 0
	bmpRLE8           = 1
	bmpRLE4           = 2
	bmpBitFields      = 3
	bmpAlphaBitFields = 6
)

// Offsets of fields, for errors: of the first in the file, and of the rest in the DIB.
const (
	bmpPixelsAtAt   = 10
	bmpWidthAt      = 4
	bmpBitsAt       = 14
	bmpColorsUsedAt = 32
	bmpMasksAt      = 40
)

// bmpFormats gives the format by compression and bits a pixel. Bit fields override it.
var bmpFormats = map[uint32]map[uint16]pixel.Format{
	bmpRGB: {
		1: pixel.P8, 2: pixel.P8, 4: pixel.P8, 8: pixel.P8,
		16: pixel.X1R5G5B5, 24: pixel.R8G8B8, 32: pixel.A8R8G8B8,
	},
	bmpRLE8:           {8: pixel.P8},
	bmpRLE4:           {4: pixel.P8},
	bmpBitFields:      {16: pixel.X1R5G5B5, 32: pixel.X8R8G8B8},
	bmpAlphaBitFields: {16: pixel.X1R5G5B5, 32: pixel.X8R8G8B8},
}

// bitmap is a DIB, in a BMP or alone.
type bitmap struct {
	bmpHeader
	packing
	start      int    // where it is in the file
	headerSize uint32 // which tells the version
	pixelsAt   int    // 0 puts them straight after the palette
}

func looksLikeDIB(start []byte) bool {
	if len(start) < signatureBytes {
		return false
	}
	size := binary.LittleEndian.Uint32(start)
	planesAt := 12
	if size == bmpCoreSize {
		planesAt = 8
	}
	return isBMPHeaderSize(size) && binary.LittleEndian.Uint16(start[planesAt:]) == 1
}

func isBMPHeaderSize(size uint32) bool {
	return size >= bmpCoreSize && size <= bmpV5Size && size%4 == 0
}

func openBMP(r *reader) (*Source, error) {
	var h bmpFileHeader
	if err := r.read(&h, "the file header"); err != nil {
		return nil, err
	}
	b := &bitmap{start: r.offset}
	if err := b.readHeader(r); err != nil {
		return nil, err
	}
	if int64(h.PixelsAt) > int64(r.size) {
		return nil, errorAt(bmpPixelsAtAt, "the pixels start at byte %d, but the file ends at %d", h.PixelsAt, r.size)
	}
	b.pixelsAt = int(h.PixelsAt)
	if b.pixelsAt != 0 && b.pixelsAt < r.offset {
		return nil, errorAt(bmpPixelsAtAt, "the pixels start at byte %d, but the headers end at %d", b.pixelsAt, r.offset)
	}
	if b.pixelsAt == r.offset && b.format == pixel.P8 { // the writer forgot to count the palette
		b.pixelsAt = 0
	}
	return b.open(r)
}

func openDIB(r *reader) (*Source, error) {
	b := new(bitmap)
	if err := b.readHeader(r); err != nil {
		return nil, err
	}
	return b.open(r)
}

func (b *bitmap) readHeader(r *reader) error {
	if err := r.read(&b.headerSize, "the header"); err != nil {
		return err
	}
	if !isBMPHeaderSize(b.headerSize) {
		return errorAt(b.start, "no version of the header has %d bytes", b.headerSize)
	}
	if err := b.readFields(r); err != nil {
		return err
	}
	if err := b.choosePacking(); err != nil {
		return err
	}
	rows := max(int64(b.Height), -int64(b.Height))
	if err := checkSize(b.format, int64(b.Width), rows); err != nil {
		return errorAt(b.start+bmpWidthAt, "%w", err)
	}
	return nil
}

func (b *bitmap) readFields(r *reader) error {
	if b.headerSize == bmpCoreSize {
		var core struct{ Width, Height, Planes, Bits uint16 }
		err := r.read(&core, "the header")
		b.bmpHeader = bmpHeader{Width: int32(core.Width), Height: int32(core.Height), Bits: core.Bits}
		return err
	}
	stored, err := r.take(int64(b.headerSize)-4, "the header")
	if err != nil {
		return err
	}
	padded := make([]byte, binary.Size(b.bmpHeader))
	copy(padded, stored)
	if _, err := binary.Decode(padded, binary.LittleEndian, &b.bmpHeader); err != nil {
		return err
	}
	switch {
	case b.headerSize == bmpOS2Size && b.Compression > bmpRLE4:
		return errorAt(b.start+bmpBitsAt, "OS/2 compression %d is not supported", b.Compression)
	case b.headerSize == bmpInfoSize && b.Compression == bmpBitFields:
		return r.read(b.Masks[:3], "the channel masks")
	case b.headerSize == bmpInfoSize && b.Compression == bmpAlphaBitFields:
		return r.read(b.Masks[:], "the channel masks")
	}
	return nil
}

func (b *bitmap) choosePacking() (err error) {
	format, ok := bmpFormats[b.Compression][b.Bits]
	if !ok {
		return errorAt(b.start+bmpBitsAt, "%d bits a pixel with compression %d is not supported", b.Bits, b.Compression)
	}
	if b.Compression < bmpBitFields {
		b.packing = native(format)
		return nil
	}
	b.packing, err = maskedPacking(uint32(b.Bits), b.Masks)
	if err != nil {
		return errorAt(b.start+bmpMasksAt, "%w", err)
	}
	return nil
}

// open goes on from the end of the header.
func (b *bitmap) open(r *reader) (*Source, error) {
	palette, err := b.readPalette(r)
	if err != nil {
		return nil, err
	}
	if b.pixelsAt != 0 {
		r.offset = b.pixelsAt
	}
	if b.runLengthCoded() {
		err = b.walkRuns(*r, func(bmpRun) {})
	} else {
		err = r.need(b.pixelBytes(), "the pixel data")
	}
	if err != nil {
		return nil, err
	}
	decode := func() (pixel.Image, error) { return b.decode(r) }
	return singleSource(b.format, int(b.Width), b.rows(), palette, decode), nil
}

// readPalette leaves black the entries that the file does not give. It returns nil for a bitmap of direct colours,
// which may still list some as advice to old displays.
func (b *bitmap) readPalette(r *reader) (*pixel.Palette, error) {
	size := int64(4)
	if b.headerSize == bmpCoreSize {
		size = 3
	}
	count := int64(b.ColorsUsed)
	if b.format != pixel.P8 {
		if b.pixelsAt != 0 {
			return nil, nil
		}
		return nil, r.skip(count*size, "the palette")
	}
	if count*size > r.remaining() {
		return nil, errorAt(b.start+bmpColorsUsedAt, "a palette of %d colours needs %d bytes, %d remain",
			count, count*size, r.remaining())
	}
	if count == 0 {
		count = 1 << b.Bits
	}
	if b.pixelsAt != 0 {
		count = min(count, int64(b.pixelsAt-r.offset)/size)
	}
	if count == 0 {
		return nil, errorAt(bmpPixelsAtAt, "the pixels start at byte %d, which leaves no room for a palette", b.pixelsAt)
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

func (b *bitmap) decode(r *reader) (pixel.Image, error) {
	if b.runLengthCoded() {
		return b.readRuns(r)
	}
	m, err := b.readRows(r)
	if err != nil {
		return m, err
	}
	// Without masks the fourth byte is reserved, yet games keep alpha there and D3DX honours it.
	if b.Compression == bmpRGB && b.Bits == 32 {
		m = dropUnusedAlpha(m)
	}
	return b.unpack(m), nil
}

func (h *bmpHeader) rows() int     { return int(max(h.Height, -h.Height)) }
func (h *bmpHeader) rowBytes() int { return (int(h.Width)*int(h.Bits) + 7) / 8 }
func (h *bmpHeader) pitch() int    { return (h.rowBytes() + 3) &^ 3 }

// pixelBytes does not count the last row's padding, which some writers leave off.
func (h *bmpHeader) pixelBytes() int64 {
	return int64(h.pitch())*int64(h.rows()-1) + int64(h.rowBytes())
}

// packedIndex returns the ith index of data, whose first is in the high bits.
func packedIndex(data []byte, i, bits int) byte {
	return data[i*bits/8] << (i * bits % 8) >> (8 - bits)
}

func (b *bitmap) readRows(r *reader) (pixel.Image, error) {
	m := pixel.NewImage(b.stored, int(b.Width), b.rows(), 1)
	for y := range m.Height {
		in, err := r.take(min(int64(b.pitch()), r.remaining()), "the pixel data")
		if err != nil {
			return m, err
		}
		out := rowInFileOrder(m, y, b.Height < 0)
		if b.Bits >= 8 {
			copy(out, in)
			continue
		}
		for x := range out {
			out[x] = packedIndex(in, x, int(b.Bits))
		}
	}
	return m, nil
}
