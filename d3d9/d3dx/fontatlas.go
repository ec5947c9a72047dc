package d3dx

import (
	"fmt"
	"image"
	"image/color"

	"github.com/cascade9/cascade9/d3d9"
	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"
)

const (
	leastAtlasPage = 256
	mostAtlasPage  = 2048
	maxAtlasTexels = 16 << 20 // 32 MiB; an atlas that would pass it starts again
	glyphGutter    = 1        // keeps filtering from reading a neighbour
)

// glyphAtlas keeps the glyphs that have been drawn in textures, in rows from left to right.
type glyphAtlas struct {
	dev      *d3d9.Device
	face     font.Face
	pageSide int

	glyphs map[rune]glyphImage
	pages  []*d3d9.Texture
	row    image.Rectangle // what is taken of the last row of the last page
}

// A glyphImage has no page if the glyph has no ink.
type glyphImage struct {
	page   *d3d9.Texture
	texels image.Rectangle
	offset image.Point // of its corner from the pen, which is on the baseline
}

func newGlyphAtlas(dev *d3d9.Device, face font.Face, lineHeight int) glyphAtlas {
	const linesOnAPage = 8 // enough for ASCII
	side := leastAtlasPage
	for side < mostAtlasPage && side/linesOnAPage < lineHeight {
		side *= 2
	}
	side = min(side, dev.GetDeviceCaps().MaxTextureWidth)
	return glyphAtlas{dev: dev, face: face, pageSide: side, glyphs: map[rune]glyphImage{}}
}

// empty drops every glyph. A sprite that has yet to draw some keeps their pages alive.
func (a *glyphAtlas) empty() {
	for _, page := range a.pages {
		page.Release()
	}
	a.pages = nil
	clear(a.glyphs)
}

func (a *glyphAtlas) glyph(char rune) (glyphImage, error) {
	if g, ok := a.glyphs[char]; ok {
		return g, nil
	}
	g, err := a.render(char)
	if err != nil {
		return glyphImage{}, err
	}
	a.glyphs[char] = g
	return g, nil
}

func (a *glyphAtlas) render(char rune) (glyphImage, error) {
	outline, _, _ := a.face.GlyphBounds(char)
	size := image.Pt(outline.Max.X.Ceil()-outline.Min.X.Floor(), outline.Max.Y.Ceil()-outline.Min.Y.Floor())
	if err := a.checkFits(char, size); err != nil { // before the face allocates for it
		return glyphImage{}, err
	}
	// A character that the font lacks comes back as the font's own box, if it has one.
	bounds, mask, corner, _, _ := a.face.Glyph(fixed.Point26_6{}, char)
	if bounds.Empty() || mask == nil {
		return glyphImage{}, nil
	}
	if err := a.checkFits(char, bounds.Size()); err != nil {
		return glyphImage{}, err
	}
	texels, err := a.reserve(bounds.Size())
	if err != nil {
		return glyphImage{}, err
	}
	page := a.pages[len(a.pages)-1]
	err = writeCoverage(page, *deviceRect(texels), func(x, y int) byte {
		return color.AlphaModel.Convert(mask.At(corner.X+x, corner.Y+y)).(color.Alpha).A
	})
	return glyphImage{page: page, texels: texels, offset: bounds.Min}, err
}

func (a *glyphAtlas) checkFits(char rune, size image.Point) error {
	limit := a.pageSide - 2*glyphGutter
	if max(size.X, size.Y) > limit {
		return fmt.Errorf("the glyph of %q has %d×%d pixels, over this font's limit of %d", char, size.X, size.Y, limit)
	}
	return nil
}

// reserve finds room on the last page, and adds a page if it must.
func (a *glyphAtlas) reserve(size image.Point) (image.Rectangle, error) {
	end := a.pageSide - glyphGutter
	corner := image.Pt(a.row.Max.X+glyphGutter, a.row.Min.Y)
	if corner.X+size.X > end {
		corner = image.Pt(glyphGutter, a.row.Max.Y+glyphGutter)
		a.row = image.Rectangle{Min: corner, Max: corner}
	}
	if len(a.pages) == 0 || corner.Y+size.Y > end {
		if err := a.addPage(); err != nil {
			return image.Rectangle{}, err
		}
		corner = image.Pt(glyphGutter, glyphGutter)
		a.row = image.Rectangle{Min: corner, Max: corner}
	}
	place := image.Rectangle{Min: corner, Max: corner.Add(size)}
	a.row = a.row.Union(place)
	return place, nil
}

func (a *glyphAtlas) addPage() error {
	if (len(a.pages)+1)*a.pageSide*a.pageSide > maxAtlasTexels {
		a.empty()
	}
	page, err := createCoverageTexture(a.dev, a.pageSide, a.pageSide, 0)
	if err != nil {
		return err
	}
	a.pages = append(a.pages, page)
	return nil
}
