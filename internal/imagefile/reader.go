package imagefile

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"

	"github.com/cascade9/cascade9/internal/pixel"
)

// errorAt returns an error about the byte at offset.
func errorAt(offset int, format string, args ...any) error {
	return fmt.Errorf("byte %d: %w", offset, fmt.Errorf(format, args...))
}

// reader walks through a file, and holds only a window of it. A copy of a reader walks on by itself.
type reader struct {
	file   io.ReaderAt
	size   int
	offset int

	window   []byte // never written again, so what take returns stays valid
	windowAt int
}

const windowBytes = 64 << 10

func memoryReader(data []byte) *reader {
	return &reader{file: bytes.NewReader(data), size: len(data), window: data}
}

func (r *reader) remaining() int64 { return int64(r.size - r.offset) }

// need fails unless n more bytes, which hold what, are there.
func (r *reader) need(n int64, what string) error {
	if n > r.remaining() {
		return errorAt(r.offset, "file is cut short: %s needs %d bytes, %d remain", what, n, r.remaining())
	}
	return nil
}

func (r *reader) skip(n int64, what string) error {
	if err := r.need(n, what); err != nil {
		return err
	}
	r.offset += int(n)
	return nil
}

// peek returns at least the next n bytes, and as many more as the window has.
func (r *reader) peek(n int64, what string) ([]byte, error) {
	if err := r.need(n, what); err != nil {
		return nil, err
	}
	if r.offset < r.windowAt || r.offset+int(n) > r.windowAt+len(r.window) {
		window := make([]byte, max(n, min(windowBytes, r.remaining())))
		got, err := r.file.ReadAt(window, int64(r.offset))
		if got < len(window) {
			return nil, errorAt(r.offset+got, "%w", err)
		}
		r.window, r.windowAt = window, r.offset
	}
	return r.window[r.offset-r.windowAt:], nil
}

func (r *reader) take(n int64, what string) ([]byte, error) {
	data, err := r.peek(n, what)
	if err != nil {
		return nil, err
	}
	r.offset += int(n)
	return data[:n], nil
}

// skipPast moves to just after the next byte with that value.
func (r *reader) skipPast(value byte, what string) error {
	for {
		data, err := r.peek(1, what)
		if err != nil {
			return err
		}
		before, _, found := bytes.Cut(data, []byte{value})
		r.offset += len(before)
		if found {
			r.offset++
			return nil
		}
	}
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
	names := [...]string{"width", "height", "depth"}
	for i, n := range sides {
		if n < 1 || n > MaxSide {
			return fmt.Errorf("%s %d is outside the limits of 1 to %d", names[i], n, MaxSide)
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
