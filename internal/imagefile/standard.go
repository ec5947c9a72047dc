package imagefile

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"io"

	"github.com/cascade9/cascade9/internal/pixel"
)

// The standard library decodes PNG and JPEG. What is here finds out, without decoding, what its result will be.

func openPNG(r *reader) (*Source, error) {
	h, err := readPNGHeader(*r)
	if err != nil {
		return nil, err
	}
	hasKey, err := scanPNG(*r)
	if err != nil {
		return nil, err
	}
	const deflateBestRatio = 1032
	mostPixelsPerByte := deflateBestRatio * 8 / max(pngChannels[h.ColorType]*int64(h.Depth), 1)
	s, err := standardSource(r, h.format(hasKey), int(h.Width), int(h.Height), mostPixelsPerByte, png.Decode)
	if err != nil {
		return nil, err
	}
	if _, err := runDecoder(r, png.DecodeConfig); err != nil { // it checks the rest of the header
		return nil, err
	}
	return s, nil
}

func openJPEG(r *reader) (*Source, error) {
	config, err := runDecoder(r, jpeg.DecodeConfig)
	if err != nil {
		return nil, err
	}
	if err := checkSides(int64(config.Width), int64(config.Height)); err != nil {
		return nil, errorAt(0, "%w", err)
	}
	if err := scanJPEG(*r); err != nil {
		return nil, err
	}
	format := pixel.X8R8G8B8
	if config.ColorModel == color.GrayModel {
		format = pixel.L8
	}
	const mostPixelsPerByte = 8 * 8 * 8 // every 8x8 block takes at least one bit
	return standardSource(r, format, config.Width, config.Height, mostPixelsPerByte, jpeg.Decode)
}

// runDecoder calls a decoder of the standard library on the whole file, and gives its error a place.
func runDecoder[T any](r *reader, decode func(io.Reader) (T, error)) (T, error) {
	file := io.NewSectionReader(r.file, 0, int64(r.size))
	result, err := decode(file)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return result, errorAt(r.size, "file is cut short")
	}
	if err != nil {
		readSoFar, _ := file.Seek(0, io.SeekCurrent) // the decoders read ahead
		return result, fmt.Errorf("before byte %d: %w", readSoFar, err)
	}
	return result, nil
}

func standardSource(
	r *reader, format pixel.Format, width, height int, mostPixelsPerByte int64,
	decode func(io.Reader) (image.Image, error),
) (*Source, error) {
	if err := checkSize(format, int64(width), int64(height)); err != nil {
		return nil, errorAt(0, "%w", err)
	}
	if int64(width*height) > mostPixelsPerByte*int64(r.size) {
		return nil, errorAt(r.size, "file is cut short: it is too small to hold %dx%d pixels", width, height)
	}
	return singleSource(format, width, height, nil, func() (pixel.Image, error) {
		m, err := runDecoder(r, func(file io.Reader) (image.Image, error) { return decode(bufio.NewReader(file)) })
		if err != nil {
			return pixel.Image{}, err
		}
		file, err := FromImage(m)
		if err != nil {
			return pixel.Image{}, err
		}
		return file.Images[0], nil
	}), nil
}

// The colour types of PNG.
const (
	pngGrey      = 0
	pngColor     = 2
	pngPaletted  = 3
	pngGreyAlpha = 4
	pngRGBA      = 6
)

var pngChannels = map[byte]int64{pngGrey: 1, pngColor: 3, pngPaletted: 1, pngGreyAlpha: 2, pngRGBA: 4}

// pngHeader is the start of the first chunk.
type pngHeader struct {
	_                uint32
	Name             [4]byte
	Width, Height    uint32
	Depth, ColorType byte
}

const (
	pngFirstChunkAt = 8
	pngWidthAt      = 16
)

func readPNGHeader(r reader) (h pngHeader, err error) {
	if err := r.skip(pngFirstChunkAt, "the signature"); err != nil {
		return h, err
	}
	data, err := r.take(int64(binary.Size(h)), "the header")
	if err != nil {
		return h, err
	}
	if _, err := binary.Decode(data, binary.BigEndian, &h); err != nil {
		return h, err
	}
	if string(h.Name[:]) != "IHDR" {
		return h, errorAt(pngFirstChunkAt, "the first chunk is %q, not the header", h.Name[:])
	}
	if err := checkSides(int64(h.Width), int64(h.Height)); err != nil {
		return h, errorAt(pngWidthAt, "%w", err)
	}
	return h, nil
}

func (h pngHeader) format(hasKey bool) pixel.Format {
	grey := h.ColorType == pngGrey && !hasKey
	switch {
	case grey && h.Depth == 16:
		return pixel.L16
	case grey:
		return pixel.L8
	case h.Depth == 16:
		return pixel.A16B16G16R16
	case hasKey || h.ColorType == pngGreyAlpha || h.ColorType == pngRGBA:
		return pixel.A8R8G8B8
	}
	return pixel.X8R8G8B8
}

// scanPNG steps through the chunks to the last, and reports whether one makes some colours transparent.
func scanPNG(r reader) (hasKey bool, err error) {
	const checksumBytes = 4
	r.offset = pngFirstChunkAt
	for name := ""; name != "IEND"; {
		start, err := r.take(8, "the next chunk")
		if err != nil {
			return false, err
		}
		length := int64(binary.BigEndian.Uint32(start))
		name = string(start[4:])
		hasKey = hasKey || name == "tRNS"
		if err := r.skip(length+checksumBytes, "a chunk"); err != nil {
			return false, err
		}
	}
	return hasKey, nil
}

// The markers of JPEG. Those from the first restart to the end of the image stand alone; the rest start a segment.
const (
	jpegFirstMarker  = 0xc0
	jpegFirstRestart = 0xd0
	jpegEndOfImage   = 0xd9
	jpegEscape       = 0xff // comes before each
)

// scanJPEG fails unless the picture's data has an end. A thumbnail inside an earlier segment has one of its own.
func scanJPEG(r reader) error {
	for {
		if err := r.skipPast(jpegEscape, "the end marker"); err != nil {
			return err
		}
		code, err := r.take(1, "a marker")
		if err != nil {
			return err
		}
		marker := code[0]
		switch {
		case marker == jpegEndOfImage:
			return nil
		case marker == jpegEscape: // the one before was padding
			r.offset--
		case marker >= jpegFirstMarker && (marker < jpegFirstRestart || marker > jpegEndOfImage):
			length, err := r.take(2, "a segment's length")
			if err != nil {
				return err
			}
			if err := r.skip(max(int64(binary.BigEndian.Uint16(length))-2, 0), "a segment"); err != nil {
				return err
			}
		}
	}
}
