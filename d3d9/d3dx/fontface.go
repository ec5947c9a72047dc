package d3dx

import (
	"fmt"
	"io"
	"io/fs"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/winpath"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

const (
	maxFontSize      = 1024 // pixels to the em
	maxFontFileBytes = 256 << 20
)

// CreateFont makes a font from the bytes of a TrueType or OpenType file, which must not change afterwards. Of a
// collection it takes the first font. A nil file gives the built-in font, Go Regular, which has Latin, Greek and
// Cyrillic letters. size is the height of the em in pixels, from 1 to 1,024.
func CreateFont(dev *d3d9.Device, file []byte, size float32) (*Font, error) {
	if file == nil {
		file = goregular.TTF
	}
	f, err := fontFromFile(dev, file, size)
	return f, errorIn("CreateFont", err)
}

// LoadFont is [CreateFont] for a file in fsys, whose name may have backslashes and any letter case.
func LoadFont(dev *d3d9.Device, fsys fs.FS, name string, size float32) (*Font, error) {
	if fsys == nil {
		return nil, invalidTextureCall("%s: the file system is nil", name)
	}
	file, err := winpath.Open(fsys, name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	stat, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if stat.Size() > maxFontFileBytes {
		return nil, fmt.Errorf("%s: the file has %d bytes, over the limit of %d", name, stat.Size(), maxFontFileBytes)
	}
	data, err := io.ReadAll(io.LimitReader(file, maxFontFileBytes))
	if err != nil {
		return nil, err
	}
	f, err := fontFromFile(dev, data, size)
	return f, errorIn(name, err)
}

// CreateFontFromFace makes a font from any face, such as a bitmap one. The face must stay open while the font is used.
func CreateFontFromFace(dev *d3d9.Device, face font.Face) (*Font, error) {
	const call = "CreateFontFromFace"
	if face == nil {
		return nil, errorIn(call, invalidTextureCall("the face is nil"))
	}
	f, err := newFont(dev, face)
	return f, errorIn(call, err)
}

func fontFromFile(dev *d3d9.Device, file []byte, size float32) (*Font, error) {
	if !(size >= 1 && size <= maxFontSize) {
		return nil, invalidTextureCall("the size %v is not from 1 to %d", size, maxFontSize)
	}
	collection, err := opentype.ParseCollection(file)
	if err != nil {
		return nil, fmt.Errorf("not a TrueType or OpenType font: %w", err)
	}
	outlines, err := collection.Font(0)
	if err != nil {
		return nil, fmt.Errorf("not a TrueType or OpenType font: %w", err)
	}
	// Hinting makes every advance whole, so that glyphs which are drawn at whole pixels are evenly spaced.
	options := &opentype.FaceOptions{Size: float64(size), DPI: 72, Hinting: font.HintingFull}
	face, err := opentype.NewFace(outlines, options)
	if err != nil {
		return nil, err
	}
	return newFont(dev, &kernedFace{Face: face, outlines: outlines, size: fixed.Int26_6(size*64 + 0.5)})
}

// kernedFace corrects opentype.Face, whose kerning takes no account of its size.
type kernedFace struct {
	font.Face
	outlines *sfnt.Font
	size     fixed.Int26_6
	buffer   sfnt.Buffer
}

// Kern gives 0 for a pair, or a font, that has no kerning.
func (f *kernedFace) Kern(left, right rune) fixed.Int26_6 {
	first, _ := f.outlines.GlyphIndex(&f.buffer, left)
	second, _ := f.outlines.GlyphIndex(&f.buffer, right)
	kern, _ := f.outlines.Kern(&f.buffer, first, second, f.size, font.HintingFull)
	return kern
}
