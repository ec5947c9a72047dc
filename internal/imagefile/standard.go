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
	config, err := readConfig(r, png.DecodeConfig)
	if err != nil {
		return nil, err
	}
	format, bitsPerPixel, err := scanPNG(*r)
	if err != nil {
		return nil, err
	}
	const deflateBestRatio = 1032
	return standardSource(r, config, format, deflateBestRatio*8/bitsPerPixel, png.Decode)
}

func openJPEG(r *reader) (*Source, error) {
	config, err := readConfig(r, jpeg.DecodeConfig)
	if err != nil {
		return nil, err
	}
	if err := scanJPEG(*r); err != nil {
		return nil, err
	}
	format := pixel.X8R8G8B8
	if config.ColorModel == color.GrayModel {
		format = pixel.L8
	}
	const mostPixelsPerByte = 8 * 8 * 8 // every 8x8 block takes at least one bit
	return standardSource(r, config, format, mostPixelsPerByte, jpeg.Decode)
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

func readConfig(r *reader, decodeConfig func(io.Reader) (image.Config, error)) (image.Config, error) {
	return runDecoder(r, func(file io.Reader) (image.Config, error) {
		config, err := decodeConfig(file)
		if err != nil {
			return config, err
		}
		return config, checkSides(int64(config.Width), int64(config.Height))
	})
}

func standardSource(
	r *reader, config image.Config, format pixel.Format, mostPixelsPerByte int64,
	decode func(io.Reader) (image.Image, error),
) (*Source, error) {
	width, height := int64(config.Width), int64(config.Height)
	if err := checkSize(format, width, height); err != nil {
		return nil, errorAt(0, "%w", err)
	}
	if width*height > mostPixelsPerByte*int64(r.size) {
		return nil, errorAt(r.size, "file is cut short: it is too small to hold %dx%d pixels", width, height)
	}
	return singleSource(format, config.Width, config.Height, nil, func() (pixel.Image, error) {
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

// scanPNG steps through the chunks of a file whose header has been checked.
func scanPNG(r reader) (format pixel.Format, bitsPerPixel int64, err error) {
	const firstChunkAt, depthAt, checksumBytes = 8, 24, 4
	var header struct{ Depth, ColorType byte }
	r.offset = depthAt
	if err := r.read(&header, "the header"); err != nil {
		return 0, 0, err
	}
	hasAlpha := header.ColorType == pngGreyAlpha || header.ColorType == pngRGBA
	r.offset = firstChunkAt
	for name := ""; name != "IEND"; {
		start, err := r.take(8, "the next chunk")
		if err != nil {
			return 0, 0, err
		}
		name = string(start[4:])
		hasAlpha = hasAlpha || name == "tRNS"
		if err := r.skip(int64(binary.BigEndian.Uint32(start))+checksumBytes, "a chunk"); err != nil {
			return 0, 0, err
		}
	}

	grey := header.ColorType == pngGrey && !hasAlpha
	switch {
	case grey && header.Depth == 16:
		format = pixel.L16
	case grey:
		format = pixel.L8
	case header.Depth == 16:
		format = pixel.A16B16G16R16
	case hasAlpha:
		format = pixel.A8R8G8B8
	default:
		format = pixel.X8R8G8B8
	}
	return format, max(pngChannels[header.ColorType]*int64(header.Depth), 1), nil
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
