package imagefile

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"io"
)

// codec is a decoder of the standard library.
type codec struct {
	config func(io.Reader) (image.Config, error)
	decode func(io.Reader) (image.Image, error)
	// densest is the most pixels that one byte of such a file can stand for.
	densest func(data []byte) int64
}

func decodePNG(data []byte) (*File, error) {
	return codec{png.DecodeConfig, png.Decode, pngDensest}.read(data)
}

func decodeJPEG(data []byte) (*File, error) {
	// Every 8x8 block takes at least one bit.
	return codec{jpeg.DecodeConfig, jpeg.Decode, func([]byte) int64 { return 8 * 8 * 8 }}.read(data)
}

// pngDensest needs a file whose header has been checked.
func pngDensest(data []byte) int64 {
	const deflateBestRatio, depthAt, colorTypeAt = 1032, 24, 25
	channels := [...]int64{0: 1, 2: 3, 3: 1, 4: 2, 6: 4}[data[colorTypeAt]]
	return deflateBestRatio * 8 / (channels * int64(data[depthAt]))
}

func (c codec) read(data []byte) (*File, error) {
	r := bytes.NewReader(data)
	// The decoders read ahead, so the place is only known from above.
	failed := func(err error) (*File, error) {
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return nil, errorAt(len(data), "file is cut short")
		}
		return nil, fmt.Errorf("before byte %d: %w", len(data)-r.Len(), err)
	}
	config, err := c.config(r)
	if err != nil {
		return failed(err)
	}
	width, height := int64(config.Width), int64(config.Height)
	if err := checkSize(formatForModel(config.ColorModel), width, height); err != nil {
		return failed(err)
	}
	if width*height > c.densest(data)*int64(len(data)) {
		return nil, errorAt(len(data), "file is cut short: it is too small to hold %dx%d pixels", width, height)
	}
	r.Reset(data)
	m, err := c.decode(r)
	if err != nil {
		return failed(err)
	}
	return FromImage(m)
}
