package imagefile

import (
	"encoding/binary"
	"fmt"

	"github.com/cascade9/cascade9/internal/pixel"
)

// errorAt returns an error about the byte at offset.
func errorAt(offset int, format string, args ...any) error {
	return fmt.Errorf("byte %d: %w", offset, fmt.Errorf(format, args...))
}

// reader walks through a file.
type reader struct {
	data   []byte
	offset int
}

func (r *reader) remaining() int64 { return int64(len(r.data) - r.offset) }

// need fails unless n more bytes, which hold what, are there.
func (r *reader) need(n int64, what string) error {
	if n > r.remaining() {
		return errorAt(r.offset, "file is cut short: %s needs %d bytes, %d remain", what, n, r.remaining())
	}
	return nil
}

func (r *reader) take(n int64, what string) ([]byte, error) {
	if err := r.need(n, what); err != nil {
		return nil, err
	}
	r.offset += int(n)
	return r.data[r.offset-int(n) : r.offset], nil
}

// read fills a header struct from little-endian bytes.
func (r *reader) read(header any, what string) error {
	data, err := r.take(int64(binary.Size(header)), what)
	if err != nil {
		return err
	}
	_, err = binary.Decode(data, binary.LittleEndian, header)
	return err
}

// littleEndian reads a word of up to 4 bytes.
func littleEndian(data []byte) (word uint32) {
	for i, b := range data {
		word |= uint32(b) << (8 * i)
	}
	return word
}

// checkSides holds a width, a height and a depth to MaxSide.
func checkSides(sides ...int64) error {
	for i, n := range sides {
		if n < 1 || n > MaxSide {
			return fmt.Errorf("%s %d is outside the limits of 1 to %d", [...]string{"width", "height", "depth"}[i], n, MaxSide)
		}
	}
	return nil
}

// imageBytes returns the size of an image with rows of pitch bytes.
func imageBytes(f pixel.Format, pitch, height, depth int) int64 {
	return int64(pitch) * int64(f.Rows(height)) * int64(depth)
}

func checkDecodedBytes(n int64) error {
	if n > MaxDecodedBytes {
		return fmt.Errorf("the pixels take %d bytes, over the limit of %d", n, MaxDecodedBytes)
	}
	return nil
}

// checkSize holds a flat image to both limits.
func checkSize(f pixel.Format, width, height int64) error {
	if err := checkSides(width, height); err != nil {
		return err
	}
	return checkDecodedBytes(imageBytes(f, f.Pitch(int(width)), int(height), 1))
}
