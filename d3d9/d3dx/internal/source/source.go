// Package source gives the reader of each model format its file, the files that it names, and a list for warnings.
// It opens nothing outside the file system that it is given.
package source

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode"

	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/cascade9/cascade9/d3d9/d3dx/modeldata"
	"github.com/cascade9/cascade9/internal/winpath"
)

// Limits on a model of any format.
const (
	MaxFileSize  = 256 << 20 // bytes of the model's own file, or of a buffer or material library
	MaxTotalSize = 1 << 30   // bytes of all its files, pictures too
	MaxFrames    = 1 << 18
	MaxFaces     = 1 << 26 // counting a mesh once for each frame that shows it

	maxWarnings = 50
)

// File is a model's file.
type File struct {
	Name string // in the file system
	Data []byte

	fsys     fs.FS
	finder   *winpath.Finder
	total    int64 // bytes read
	written  map[pictureName]*modeldata.Image
	pictures map[string]*modeldata.Image // by the name in the file system
	warnings []string
}

// Open reads a model's file.
func Open(fsys fs.FS, name string) (*File, error) {
	f := &File{
		fsys:     fsys,
		finder:   winpath.NewFinder(fsys),
		written:  map[pictureName]*modeldata.Image{},
		pictures: map[string]*modeldata.Image{},
	}
	var err error
	f.Name, err = f.finder.Find(name)
	if err != nil {
		return nil, err
	}
	f.Data, err = f.read(f.Name, MaxFileSize)
	if err != nil {
		return nil, err
	}
	return f, nil
}

// ReadBeside reads a file by its path from the model's folder.
func (f *File) ReadBeside(written string) ([]byte, error) {
	if f.leadsOutside(written) {
		return nil, fmt.Errorf("%s is outside the files that the model was given", Quote(written))
	}
	name, err := f.finder.Find(path.Join(path.Dir(f.Name), slashed(written)))
	if err != nil {
		return nil, err
	}
	return f.read(name, MaxFileSize)
}

// ReadNear is like ReadBeside for a path that may come from another machine.
func (f *File) ReadNear(written string) (name string, data []byte, err error) {
	for _, spelling := range spellings(written) {
		if name, ok := f.finder.FindNear(path.Dir(f.Name), spelling); ok {
			data, err := f.read(name, MaxFileSize)
			return name, data, err
		}
	}
	return "", nil, fs.ErrNotExist
}

// BytesRead returns the size of all the files that have been read.
func (f *File) BytesRead() int64 { return f.total }

// Text returns a text file's contents without their byte-order mark, and as UTF-8 if that was UTF-16's.
func Text(data []byte) ([]byte, error) {
	text, _, err := transform.Bytes(textunicode.BOMOverride(transform.Nop), data)
	return text, err
}

func slashed(name string) string { return strings.ReplaceAll(name, `\`, "/") }

func (f *File) leadsOutside(written string) bool {
	name := slashed(written)
	return path.IsAbs(name) || strings.HasPrefix(path.Join(path.Dir(f.Name), name)+"/", "../")
}

func (f *File) read(name string, limit int64) ([]byte, error) {
	file, err := f.fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if err := f.checkSize(name, info.Size(), limit); err != nil {
		return nil, err
	}
	data := bytes.NewBuffer(make([]byte, 0, max(0, info.Size())+bytes.MinRead))
	size, err := data.ReadFrom(io.LimitReader(file, limit+1))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if err := f.checkSize(name, size, limit); err != nil {
		return nil, err
	}
	f.total += size
	return data.Bytes(), nil
}

func (f *File) checkSize(name string, size, limit int64) error {
	if size > limit {
		return fmt.Errorf("%s: %d bytes is over the limit of %d MiB", name, size, limit>>20)
	}
	if f.total+size > MaxTotalSize {
		return fmt.Errorf("%s: the model's files together are over the limit of %d MiB", name, MaxTotalSize>>20)
	}
	return nil
}

// Warn notes something wrong with the file that does not stop it loading. The same words are noted once.
func (f *File) Warn(format string, args ...any) {
	if len(f.warnings) > maxWarnings {
		return
	}
	warning := f.Name + ": " + fmt.Sprintf(format, args...)
	if slices.Contains(f.warnings, warning) {
		return
	}
	if len(f.warnings) == maxWarnings {
		warning = f.Name + ": there are more warnings than these"
	}
	f.warnings = append(f.warnings, warning)
}

// Warnings returns what Warn has noted.
func (f *File) Warnings() []string { return f.warnings }

// Quote keeps a name from a file to one short line of a message, without doubling its backslashes as %q would.
func Quote(name string) string {
	printable := func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return unicode.ReplacementChar
	}
	return fmt.Sprintf(`"%.260s"`, strings.Map(printable, name))
}
