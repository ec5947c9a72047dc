package d3dx

import (
	"errors"
	"image"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/image/font"
)

// TextFormat says how [Font.DrawText] lays out text in its rectangle.
type TextFormat uint32

// The TextFormat flags.
const (
	DT_TOP        TextFormat = 0
	DT_LEFT       TextFormat = 0
	DT_CENTER     TextFormat = 0x1
	DT_RIGHT      TextFormat = 0x2
	DT_VCENTER    TextFormat = 0x4
	DT_BOTTOM     TextFormat = 0x8
	DT_WORDBREAK  TextFormat = 0x10  // starts a new line before a word that would pass the right edge
	DT_SINGLELINE TextFormat = 0x20  // ignores line ends and DT_WORDBREAK
	DT_EXPANDTABS TextFormat = 0x40  // puts a tab stop every eight spaces; otherwise a tab is one space
	DT_NOCLIP     TextFormat = 0x100 // lets text show outside the rectangle
	DT_CALCRECT   TextFormat = 0x400 // draws nothing, and makes the rectangle that of the text

	everyTextFormat = DT_CENTER | DT_RIGHT | DT_VCENTER | DT_BOTTOM | DT_WORDBREAK | DT_SINGLELINE | DT_EXPANDTABS |
		DT_NOCLIP | DT_CALCRECT
)

// TextMetrics holds a font's measures in pixels.
type TextMetrics struct {
	Height  int // from one line to the next
	Ascent  int // from the top of a line to its baseline
	Descent int // from the baseline to the lowest that a letter goes
}

// A Font draws UTF-8 text as sprites. It puts each glyph in a texture when it is first drawn, and allocates nothing for
// text whose characters it has seen.
type Font struct {
	metrics    TextMetrics
	typesetter typesetter
	atlas      glyphAtlas
	sprite     *Sprite // for a caller that gives none; nil once the font is released
}

var errNoFont = invalidTextureCall("the font is nil or released")

func newFont(dev *d3d9.Device, face font.Face) (*Font, error) {
	if dev == nil {
		return nil, errNilTextureDevice
	}
	sprite, err := CreateSprite(dev)
	if err != nil {
		return nil, err
	}
	given := face.Metrics()
	metrics := TextMetrics{Ascent: given.Ascent.Ceil(), Descent: given.Descent.Ceil()}
	metrics.Height = max(given.Height.Ceil(), metrics.Ascent+metrics.Descent, 1)
	return &Font{
		metrics:    metrics,
		typesetter: newTypesetter(face),
		atlas:      newGlyphAtlas(dev, face, metrics.Height),
		sprite:     sprite,
	}, nil
}

func (f *Font) usable() bool { return f != nil && f.sprite != nil }

// Release frees the font's textures. Text that is waiting in a Sprite is still drawn.
func (f *Font) Release() {
	if f.usable() {
		f.atlas.empty()
		f.sprite.Release()
		*f = Font{}
	}
}

// GetTextMetrics returns the font's measures.
func (f *Font) GetTextMetrics() TextMetrics {
	if !f.usable() {
		return TextMetrics{}
	}
	return f.metrics
}

// MeasureText returns the pixels that text takes when it is broken only at its line ends. To measure wrapped text, use
// DT_CALCRECT.
func (f *Font) MeasureText(text string) (width, height int) {
	if !f.usable() {
		return 0, 0
	}
	size := f.blockSize(f.typesetter.breakLines(text, 0, 0))
	return size.X, size.Y
}

// PreloadText puts the glyphs of a text in the font's textures now, so that no later frame has to.
func (f *Font) PreloadText(text string) error {
	const call = "Font.PreloadText"
	if !f.usable() {
		return errorIn(call, errNoFont)
	}
	for _, char := range text {
		if isInvisible(char) {
			continue
		}
		if _, err := f.atlas.glyph(char); err != nil {
			return errorIn(call, err)
		}
	}
	return nil
}

// DrawText writes text in a rectangle, and returns the distance from the rectangle's top to the bottom of the text. A
// nil rectangle is the point (0, 0) with DT_NOCLIP.
//
// With a sprite, which must have begun with SPRITE_ALPHABLEND, the glyphs join its batch and follow its transform.
// With nil they are drawn at once, and the device's state is restored.
func (f *Font) DrawText(sprite *Sprite, text string, rect *d3d9.Rect, format TextFormat, color d3d9.Color) (int, error) {
	const call = "Font.DrawText"
	if !f.usable() {
		return 0, errorIn(call, errNoFont)
	}
	if format&^everyTextFormat != 0 {
		return 0, errorIn(call, invalidTextureCall("the format %#x is not supported", uint32(format&^everyTextFormat)))
	}
	block := f.layOut(text, rect, format)
	if format&DT_CALCRECT != 0 {
		if rect != nil {
			*rect = *deviceRect(block.bounds)
		}
		return block.bounds.Dy(), nil
	}
	if err := f.draw(sprite, &block, color); err != nil {
		return 0, errorIn(call, err)
	}
	return block.bounds.Max.Y - block.area.Min.Y, nil
}

// A textBlock is a text that has been laid out.
type textBlock struct {
	text   string
	format TextFormat
	lines  []textLine
	area   image.Rectangle // the caller's rectangle
	bounds image.Rectangle // of the lines
}

func (f *Font) layOut(text string, rect *d3d9.Rect, format TextFormat) textBlock {
	b := textBlock{text: text, format: format}
	if rect == nil {
		b.format = format&^DT_WORDBREAK | DT_NOCLIP
	} else {
		b.area.Min = image.Pt(clampPixels(int64(rect.Left)), clampPixels(int64(rect.Top)))
		b.area.Max = image.Pt(clampPixels(int64(rect.Right)), clampPixels(int64(rect.Bottom)))
	}
	b.lines = f.typesetter.breakLines(text, b.area.Dx(), b.format)
	size := f.blockSize(b.lines)
	corner := image.Pt(b.leftOf(size.X), b.topOf(size.Y))
	b.bounds = image.Rectangle{Min: corner, Max: corner.Add(size)}
	return b
}

func (f *Font) blockSize(lines []textLine) (size image.Point) {
	for _, line := range lines {
		size.X = max(size.X, line.width.ceiling())
	}
	size.Y = clampPixels(int64(len(lines)) * int64(f.metrics.Height))
	return size
}

func (b *textBlock) leftOf(width int) int {
	switch {
	case b.format&DT_CENTER != 0:
		return b.area.Min.X + (b.area.Dx()-width)/2
	case b.format&DT_RIGHT != 0:
		return b.area.Max.X - width
	}
	return b.area.Min.X
}

func (b *textBlock) topOf(height int) int {
	switch {
	case b.format&DT_VCENTER != 0:
		return b.area.Min.Y + (b.area.Dy()-height)/2
	case b.format&DT_BOTTOM != 0:
		return b.area.Max.Y - height
	}
	return b.area.Min.Y
}

func (f *Font) draw(sprite *Sprite, b *textBlock, color d3d9.Color) error {
	if sprite != nil {
		return f.addGlyphs(sprite, b, color)
	}
	if err := f.sprite.Begin(SPRITE_ALPHABLEND); err != nil {
		return err
	}
	return errors.Join(f.addGlyphs(f.sprite, b, color), f.sprite.End())
}

func (f *Font) addGlyphs(sprite *Sprite, b *textBlock, color d3d9.Color) error {
	if err := sprite.checkBegun(); err != nil {
		return err
	}
	height := f.metrics.Height
	for i, line := range b.lines {
		top := b.bounds.Min.Y + clampPixels(int64(i)*int64(height))
		// An accent or a tail may reach into the next line.
		farOutside := top+2*height <= b.area.Min.Y || top-height >= b.area.Max.Y
		if farOutside && b.format&DT_NOCLIP == 0 {
			continue
		}
		if err := f.addLine(sprite, b, line, top+f.metrics.Ascent, color); err != nil {
			return err
		}
	}
	return nil
}

func (f *Font) addLine(sprite *Sprite, b *textBlock, line textLine, baseline int, color d3d9.Color) error {
	left := b.leftOf(line.width.ceiling())
	p := pen{typesetter: &f.typesetter, expandTabs: b.format&DT_EXPANDTABS != 0}
	for _, char := range b.text[line.start:line.end] {
		at, visible := p.write(char)
		if !visible {
			continue
		}
		g, err := f.atlas.glyph(char)
		if err != nil {
			return err
		}
		corner := image.Pt(left+at.rounded(), baseline).Add(g.offset)
		place := image.Rectangle{Min: corner, Max: corner.Add(g.texels.Size())}
		if b.format&DT_NOCLIP == 0 {
			place = place.Intersect(b.area)
		}
		if place.Empty() {
			continue
		}
		texels := deviceRect(place.Sub(corner).Add(g.texels.Min))
		position := mgl32.Vec3{float32(place.Min.X), float32(place.Min.Y), 0}
		if err := sprite.Draw(g.page, texels, mgl32.Vec3{}, position, color); err != nil {
			return err
		}
	}
	return nil
}
