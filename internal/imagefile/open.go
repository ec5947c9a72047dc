package imagefile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/cascade9/cascade9/internal/pixel"
)

// ErrUnknownContainer is returned for data that is none of the containers.
var ErrUnknownContainer = errors.New("not a DDS, TGA, BMP, PNG or JPEG file")

// Header is what is known of a file before any pixel is decoded.
type Header struct {
	Container Container
	Format    pixel.Format // decoding may find that its alpha is unused, and drop it
	Size      pixel.Size
	Faces     int // 1 or CubeFaces
	Volume    bool
	Levels    int
	Palette   *pixel.Palette
	Warnings  []string // what the file lacks of what it promises
}

// Source is a file that is within the limits and long enough for its pixels.
type Source struct {
	Header
	name   string
	images func() ([]pixel.Image, error) // decodes them, in the order of File.Images
}

// singleSource returns the Source of a file that holds one flat image.
func singleSource(f pixel.Format, width, height int, p *pixel.Palette, decode func() (pixel.Image, error)) *Source {
	return &Source{
		Header: Header{Format: f, Size: pixel.Size{width, height, 1}, Faces: 1, Levels: 1, Palette: p},
		images: func() ([]pixel.Image, error) {
			m, err := decode()
			return []pixel.Image{m}, err
		},
	}
}

// signatureBytes is as much of a file's start as it takes to tell its container.
const signatureBytes = 16

// DIB and TGA have no signature, so they come last and are known by a plausible header.
var containers = []struct {
	name       Container
	recognises func(start []byte) bool
	open       func(r *reader) (*Source, error)
}{
	{DDS, startsWith(ddsMagic), openDDS},
	{BMP, startsWith("BM"), openBMP},
	{PNG, startsWith("\x89PNG"), openPNG},
	{JPEG, startsWith("\xff\xd8\xff"), openJPEG},
	{DIB, looksLikeDIB, openDIB},
	{TGA, looksLikeTGA, openTGA},
}

func startsWith(magic string) func([]byte) bool {
	return func(data []byte) bool { return bytes.HasPrefix(data, []byte(magic)) }
}

// Open reads the headers of a file, which it knows by its content. The file must stay open until it is decoded.
// Errors give the name, the container, the byte offset and the cause.
func Open(f fs.File, name string) (*Source, error) {
	r, err := fileReader(f)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	s, err := open(r)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	s.name = name
	return s, nil
}

func fileReader(f fs.File) (*reader, error) {
	stat, err := f.Stat()
	if err != nil {
		return nil, err
	}
	if stat.Size() > MaxFileBytes {
		return nil, fmt.Errorf("the file has %d bytes, over the limit of %d", stat.Size(), MaxFileBytes)
	}
	if file, ok := f.(io.ReaderAt); ok && stat.Mode().IsRegular() {
		return &reader{file: file, size: int(stat.Size())}, nil
	}
	data, err := io.ReadAll(io.LimitReader(f, MaxFileBytes)) // a pipe, or a file in an archive
	return memoryReader(data), err
}

func open(r *reader) (*Source, error) {
	if r.size == 0 {
		return nil, fmt.Errorf("%w: it is empty", ErrUnknownContainer)
	}
	start, err := r.take(min(r.remaining(), signatureBytes), "the signature")
	if err != nil {
		return nil, err
	}
	r.offset = 0
	for _, c := range containers {
		if !c.recognises(start) {
			continue
		}
		s, err := c.open(r)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", c.name, err)
		}
		s.Container = c.name
		return s, nil
	}
	return nil, fmt.Errorf("%w: it starts with %q", ErrUnknownContainer, start[:min(len(start), 8)])
}

// Decode reads the pixels. It may be called once.
func (s *Source) Decode() (*File, error) {
	images, err := s.images()
	if err != nil && s.name != "" {
		return nil, fmt.Errorf("%s: %s: %w", s.name, s.Container, err)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.Container, err)
	}
	return &File{
		Name:      s.name,
		Container: s.Container,
		Format:    images[0].Format,
		Faces:     s.Faces,
		Volume:    s.Volume,
		Levels:    s.Levels,
		Images:    images,
		Palette:   s.Palette,
		Warnings:  s.Warnings,
	}, nil
}

// Read opens and decodes a file.
func Read(f fs.File, name string) (*File, error) {
	s, err := Open(f, name)
	if err != nil {
		return nil, err
	}
	return s.Decode()
}

// Decode is Read for a file in memory, which has no name. The result does not refer to data.
func Decode(data []byte) (*File, error) {
	s, err := open(memoryReader(data))
	if err != nil {
		return nil, err
	}
	return s.Decode()
}
