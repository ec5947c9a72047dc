package engine

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/cascade9/cascade9/internal/atomicfile"
	"github.com/cascade9/cascade9/shadergen"
)

// diskCache keeps program binaries, one a file. A file is named by a hash of the driver and the
// source, so a change of either finds none; it appears whole, by a rename, so processes can share
// a directory; and it ends in a checksum, so damage never reaches the driver. Whatever goes wrong
// with a file, the program is simply compiled.
type diskCache struct {
	dir     string // empty for no cache
	driver  string
	formats []int32 // giving GL another is an error
}

func (c diskCache) path(s shadergen.Source) string {
	return filepath.Join(c.dir, fmt.Sprintf("%x.program", sha256.Sum256([]byte(c.driver+"\x00"+s.Vertex+s.Geometry+s.Fragment))))
}

func (c diskCache) has(key shadergen.Key) bool {
	if c.dir == "" {
		return false
	}
	_, _, ok := c.load(key.Source())
	return ok
}

func (c diskCache) load(s shadergen.Source) (format uint32, program []byte, ok bool) {
	if c.dir == "" {
		return 0, nil, false
	}
	data, err := os.ReadFile(c.path(s))
	end := len(data) - 4
	if err != nil || end <= 4 || crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) {
		return 0, nil, false
	}
	format = binary.LittleEndian.Uint32(data)
	return format, data[4:end], slices.Contains(c.formats, int32(format))
}

func (c diskCache) store(s shadergen.Source, format uint32, program []byte) {
	data := append(binary.LittleEndian.AppendUint32(nil, format), program...)
	data = binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
	if os.MkdirAll(c.dir, 0o777) == nil {
		atomicfile.Write(c.path(s), func(w io.Writer) error {
			_, err := w.Write(data)
			return err
		})
	}
}
