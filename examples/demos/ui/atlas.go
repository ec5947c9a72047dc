package ui

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// Font is a face at a size.
type Font int

// The fonts.
const (
	Body Font = iota
	Strong
	Title
	Code
)

var fonts = [...]struct {
	file []byte
	size float64
}{
	Body:   {gomedium.TTF, 12},
	Strong: {gobold.TTF, 11.5},
	Title:  {gobold.TTF, 22},
	Code:   {gomono.TTF, 11.5},
}

const cornerRadius = 5

type glyphKey struct {
	font Font
	char rune
}

type glyph struct {
	texels  image.Rectangle
	offset  image.Point // from the pen, which is on the baseline
	advance float32
}

// atlas holds the coverage of the glyphs used so far at one scale, and a disc for round corners.
type atlas struct {
	scale   float32
	faces   [len(fonts)]font.Face
	glyphs  map[glyphKey]glyph
	image   *image.Alpha
	row     image.Rectangle // what is taken of the last row
	disc    image.Rectangle
	changed bool
}

func newAtlas(scale float32) (*atlas, error) {
	a := &atlas{scale: scale, glyphs: map[glyphKey]glyph{}, image: image.NewAlpha(image.Rect(0, 0, int(384*scale), 32))}
	for i, f := range fonts {
		parsed, err := opentype.Parse(f.file)
		if err != nil {
			return nil, err
		}
		if a.faces[i], err = opentype.NewFace(parsed, &opentype.FaceOptions{Size: f.size * float64(scale), DPI: 72}); err != nil {
			return nil, err
		}
	}
	r := int(cornerRadius * scale)
	a.disc = a.reserve(image.Pt(2*r+1, 2*r+1))
	for y := range 2*r + 1 {
		for x := range 2*r + 1 {
			coverage := min(max(float64(r)+1-math.Hypot(float64(x-r), float64(y-r)), 0), 1)
			a.image.SetAlpha(a.disc.Min.X+x, a.disc.Min.Y+y, color.Alpha{uint8(255 * coverage)})
		}
	}
	return a, nil
}

// reserve finds room for a picture, and makes the atlas taller if it must.
func (a *atlas) reserve(size image.Point) image.Rectangle {
	if a.row.Max.X+size.X > a.image.Rect.Dx() {
		a.row = image.Rect(0, a.row.Max.Y, 0, a.row.Max.Y)
	}
	place := image.Rectangle{Max: size}.Add(image.Pt(a.row.Max.X, a.row.Min.Y))
	a.row.Max = image.Pt(place.Max.X+1, max(a.row.Max.Y, place.Max.Y+1))
	for a.row.Max.Y > a.image.Rect.Dy() {
		a.image.Pix = append(a.image.Pix, make([]byte, len(a.image.Pix))...)
		a.image.Rect.Max.Y *= 2
	}
	a.changed = true
	return place
}

func (a *atlas) glyph(f Font, char rune) glyph {
	g, known := a.glyphs[glyphKey{f, char}]
	if !known {
		// A character that the font lacks comes back as its box.
		bounds, mask, at, advance, _ := a.faces[f].Glyph(fixed.Point26_6{}, char)
		g = glyph{offset: bounds.Min, advance: float32(advance) / 64}
		if !bounds.Empty() {
			g.texels = a.reserve(bounds.Size())
			draw.Draw(a.image, g.texels, mask, at, draw.Src)
		}
		a.glyphs[glyphKey{f, char}] = g
	}
	return g
}
