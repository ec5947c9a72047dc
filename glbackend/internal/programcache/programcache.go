// Package programcache keeps the binaries of programs on disk, one a file.
//
// A file is named by a hash of the driver and the source, so a change of either finds none. It
// appears whole, by a rename, so processes can share a folder, and it ends in a checksum, so
// damage never reaches the driver. Whatever goes wrong with a file, the program is simply compiled.
package programcache

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/cascade9/cascade9/internal/atomicfile"
)

// MaxBytes bounds the folder. Past it the files that were used longest ago are deleted.
const MaxBytes = 256 << 20

const extension = ".program"

// Cache may be used on any goroutine. A nil *Cache keeps nothing.
type Cache struct {
	folder, driver string
	limit          int64

	mutex sync.Mutex
	room  int64 // how much may be stored before the folder is measured again
}

// New returns nil if folder is empty.
func New(folder, driver string) *Cache {
	if folder == "" {
		return nil
	}
	return &Cache{folder: folder, driver: driver, limit: MaxBytes}
}

// Binary is a program in one of the driver's own formats.
type Binary struct {
	Format uint32
	Data   []byte
}

func (c *Cache) path(vertex, fragment string) string {
	return filepath.Join(c.folder, fmt.Sprintf("%x%s", sha256.Sum256([]byte(c.driver+"\x00"+vertex+fragment)), extension))
}

// Load finds the program that has two shaders.
func (c *Cache) Load(vertex, fragment string) (b Binary, found bool) {
	const word = 4
	if c == nil {
		return b, false
	}
	path := c.path(vertex, fragment)
	data, err := os.ReadFile(path)
	end := len(data) - word
	if err != nil || end <= word || crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) {
		return b, false
	}
	_ = os.Chtimes(path, time.Time{}, time.Now()) // if that fails, the file is only pruned sooner
	return Binary{binary.LittleEndian.Uint32(data), data[word:end]}, true
}

// Store keeps a program.
func (c *Cache) Store(vertex, fragment string, b Binary) {
	if c == nil {
		return
	}
	data := append(binary.LittleEndian.AppendUint32(nil, b.Format), b.Data...)
	data = binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
	if os.MkdirAll(c.folder, 0o777) != nil {
		return
	}
	_ = atomicfile.Write(c.path(vertex, fragment), func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.room -= int64(len(data))
	if c.room < 0 {
		c.room = c.limit - c.prune()
	}
}

// prune leaves a quarter of the limit free, and returns the size of what is left.
func (c *Cache) prune() (size int64) {
	entries, _ := os.ReadDir(c.folder)
	var files []fs.FileInfo
	for _, entry := range entries {
		info, err := entry.Info()
		if err == nil && isOurs(entry.Name()) {
			files, size = append(files, info), size+info.Size()
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return a.ModTime().Compare(b.ModTime()) })
	for _, file := range files {
		if size <= c.limit*3/4 {
			break
		}
		if os.Remove(filepath.Join(c.folder, file.Name())) == nil {
			size -= file.Size()
		}
	}
	return size
}

// isOurs keeps pruning away from anything else that a user has in the folder.
func isOurs(name string) bool {
	hash, cut := strings.CutSuffix(name, extension)
	return cut && len(hash) == 2*sha256.Size && strings.Trim(hash, "0123456789abcdef") == ""
}
