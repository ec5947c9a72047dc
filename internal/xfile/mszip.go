package xfile

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"fmt"
	"io"
)

// An MSZIP body is the decompressed size of the whole file, then blocks. A block is its two sizes, "CK" and a
// deflate stream, which may refer back into the blocks before it.
const (
	blockHeaderSize = 6
	deflateWindow   = 32 << 10
	deflateMaxRatio = 1032
)

// decompress returns the file as it would be without compression. Its body is at data[start:].
func decompress(data []byte, start int) ([]byte, error) {
	if len(data)-start < 4 {
		return nil, fmt.Errorf("byte %d: the file ends before its decompressed size", len(data))
	}
	declared := int64(binary.LittleEndian.Uint32(data[start:]))
	if err := checkSize(declared); err != nil {
		return nil, fmt.Errorf("byte %d: decompressed size: %w", start, err)
	}

	// The blocks must bear the size out before it is allocated.
	first, total := start+4, int64(0)
	for pos := first; total+headerSize < declared; {
		size, _, next, err := block(data, pos)
		if err != nil {
			return nil, err
		}
		pos, total = next, total+int64(size)
	}
	if total > declared { // writers differ on whether the header counts
		return nil, fmt.Errorf("byte %d: the decompressed size is given as %d, but the blocks hold %d",
			start, declared, total)
	}

	out := append(make([]byte, 0, headerSize+total), data[start-headerSize:start]...)
	source := new(bytes.Reader)
	inflater := flate.NewReader(source)
	for pos := first; len(out) < cap(out); {
		size, stream, next, err := block(data, pos)
		if err != nil {
			return nil, err
		}
		source.Reset(stream)
		history := out[max(headerSize, len(out)-deflateWindow):]
		err = inflater.(flate.Resetter).Reset(source, history)
		if err == nil {
			_, err = io.ReadFull(inflater, out[len(out):len(out)+size])
		}
		if err != nil {
			return nil, fmt.Errorf("byte %d: MSZIP block does not inflate to its %d bytes: %w", pos, size, err)
		}
		pos, out = next, out[:len(out)+size]
	}
	return out, nil
}

// block returns the decompressed size and the stream of the block at pos, and where the next one starts.
func block(data []byte, pos int) (size int, stream []byte, next int, err error) {
	if len(data)-pos < blockHeaderSize {
		return 0, nil, 0, fmt.Errorf("byte %d: the file ends where an MSZIP block should start", pos)
	}
	size = int(binary.LittleEndian.Uint16(data[pos:]))
	stored := int(binary.LittleEndian.Uint16(data[pos+2:]))
	next = pos + 4 + stored
	switch {
	case stored < 2 || string(data[pos+4:pos+6]) != "CK":
		err = fmt.Errorf(`byte %d: MSZIP block lacks its signature "CK"`, pos)
	case next > len(data):
		err = fmt.Errorf("byte %d: the file ends inside an MSZIP block of %d bytes", pos, stored)
	case size > stored*deflateMaxRatio:
		err = fmt.Errorf("byte %d: MSZIP block of %d bytes cannot hold %d", pos, stored, size)
	default:
		stream = data[pos+blockHeaderSize : next]
	}
	return size, stream, next, err
}
