package ui

import (
	"cmp"
	"errors"
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/gomono"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
)

// Box is a rectangle in canvas units, from its top left corner.
type Box struct{ X, Y, W, H float32 }

// Contains reports whether a point is in the box.
func (b Box) Contains(p mgl32.Vec2) bool {
	return p.X() >= b.X && p.X() < b.X+b.W && p.Y() >= b.Y && p.Y() < b.Y+b.H
}

// Scale returns the pixels in a canvas unit, for a back buffer of some size. Unless that is tiny,
// a canvas is at least 960 by 540 units, whatever the window and the display's density.
func Scale(width, height int) float32 {
	const steps = 12 // so that resizing seldom has the glyphs drawn again
	return float32(max(min(width*steps/960, height*steps/540), steps/2)) / steps
}

// Font is a face at a size.
type Font int

// The fonts.
const (
	Body Font = iota
	Strong
	Title
	Code
	fontCount
)

var faces = [...]struct {
	file []byte
	size float32
}{
	Body:   {gomedium.TTF, 12},
	Strong: {gobold.TTF, 11.5},
	Title:  {gobold.TTF, 22},
	Code:   {gomono.TTF, 11.5},
}

const cornerRadius = 5

// Canvas draws text and panels over a device's picture. It collects them until Flush, and nothing
// else may be drawn in between.
type Canvas struct {
	Width, Height float32 // in units

	dev      *d3d9.Device
	defaults *d3d9.StateBlock
	sprite   *d3dx.Sprite
	batching bool
	err      error // the first since the last Flush

	// These are made for one scale.
	scale  float32
	fonts  [2 * fontCount]*d3dx.Font // each face, and then each at twice its size
	disc   *d3d9.Texture             // for round corners
	radius int                       // of the disc, in pixels
}

// NewCanvas makes a canvas for a device that is in its default state.
func NewCanvas(dev *d3d9.Device) (*Canvas, error) {
	for light := range dev.GetDeviceCaps().MaxActiveLights { // a block holds only the lights that exist
		if err := dev.LightEnable(light, false); err != nil {
			return nil, err
		}
	}
	defaults, err := dev.CreateStateBlock(d3d9.SBT_ALL)
	if err != nil {
		return nil, err
	}
	sprite, err := d3dx.CreateSprite(dev)
	if err != nil {
		return nil, err
	}
	c := &Canvas{dev: dev, defaults: defaults, sprite: sprite}
	return c, c.Begin()
}

// Begin starts a frame: it fits the canvas to the back buffer and restores the default state.
func (c *Canvas) Begin() error {
	config := c.dev.Config()
	scale := Scale(config.Width, config.Height)
	if scale != c.scale {
		if err := c.rescale(scale); err != nil {
			return err
		}
	}
	c.Width, c.Height = float32(config.Width)/scale, float32(config.Height)/scale
	return c.RestoreDefaults()
}

func (c *Canvas) rescale(scale float32) (err error) {
	for i := range c.fonts {
		face := faces[i%len(faces)]
		if i >= len(faces) {
			face.size *= 2
		}
		c.fonts[i].Release()
		c.fonts[i], err = d3dx.CreateFont(c.dev, face.file, face.size*scale)
		if err != nil {
			return err
		}
	}
	c.radius = int(cornerRadius * scale)
	c.disc.Release()
	c.disc, err = d3dx.CreateTextureFromImage(c.dev, discImage(c.radius), nil)
	if err != nil {
		return err
	}
	c.scale = scale
	return nil
}

func discImage(radius int) image.Image {
	side := 2*radius + 1
	m := image.NewNRGBA(image.Rect(0, 0, side, side))
	for y := range side {
		for x := range side {
			inside := float64(radius) + 1 - math.Hypot(float64(x-radius), float64(y-radius))
			m.SetNRGBA(x, y, color.NRGBA{255, 255, 255, uint8(255 * min(max(inside, 0), 1))})
		}
	}
	return m
}

// RestoreDefaults gives the device its default state, with all the back buffer as its viewport.
func (c *Canvas) RestoreDefaults() error {
	return errors.Join(c.defaults.Apply(), c.dev.SetRenderTarget(0, c.dev.GetBackBuffer()))
}

// Aspect returns the back buffer's width over its height.
func (c *Canvas) Aspect() float32 { return c.Width / c.Height }

// Upright reports whether the canvas is about square or taller, as it is on an upright phone.
func (c *Canvas) Upright() bool { return c.Aspect() < 1.1 }

// Label returns the font for a demo's own labels, which an upright canvas has at twice the size.
func (c *Canvas) Label(font Font) Font {
	if c.Upright() {
		return font + fontCount
	}
	return font
}

func (c *Canvas) pixel(units float32) int { return int(math.Round(float64(units * c.scale))) }

func (c *Canvas) pixels(b Box) d3d9.Rect {
	return d3d9.Rect{Left: c.pixel(b.X), Top: c.pixel(b.Y), Right: c.pixel(b.X + b.W), Bottom: c.pixel(b.Y + b.H)}
}

// Viewport returns the viewport that covers a box.
func (c *Canvas) Viewport(b Box) d3d9.Viewport {
	r := c.pixels(b)
	return d3d9.Viewport{X: r.Left, Y: r.Top, Width: r.Right - r.Left, Height: r.Bottom - r.Top, MaxZ: 1}
}

func (c *Canvas) note(err error) { c.err = cmp.Or(c.err, err) }

func (c *Canvas) beginSprites(flags d3dx.SpriteFlags) error {
	return errors.Join(
		c.RestoreDefaults(),
		c.dev.SetRenderStateBool(d3d9.RS_ZENABLE, false),
		c.sprite.Begin(flags),
		c.dev.SetSamplerState(0, d3d9.SAMP_MAGFILTER, d3d9.TEXF_POINT),
	)
}

// batch returns the sprite that collects panels and text. Sorting by texture keeps the text over
// the panels, as a panel comes first.
func (c *Canvas) batch() *d3dx.Sprite {
	if !c.batching {
		c.batching = true
		c.note(c.beginSprites(d3dx.SPRITE_ALPHABLEND | d3dx.SPRITE_SORT_TEXTURE))
	}
	return c.sprite
}

// Flush draws the text and panels, and leaves the state changed.
func (c *Canvas) Flush() error {
	if c.batching {
		c.note(c.sprite.End())
	}
	err := c.err
	c.batching, c.err = false, nil
	return err
}

func stretch(sprite *d3dx.Sprite, tex *d3d9.Texture, from *d3d9.Rect, to d3d9.Rect, color d3d9.Color) error {
	corner := mgl32.Vec3{float32(to.Left), float32(to.Top), 0}
	size := mgl32.Vec2{float32(to.Right - to.Left), float32(to.Bottom - to.Top)}
	return sprite.DrawStretched(tex, from, corner, size, color)
}

// Panel fills a box with round corners.
func (c *Canvas) Panel(b Box, color d3d9.Color) {
	// The quarters of a disc are the corners, and its middle row and column stretch between them.
	cuts := func(low, high int) [4]int { return [4]int{low, low + c.radius, high - c.radius, high} }
	whole := c.pixels(b)
	xs, ys, texels := cuts(whole.Left, whole.Right), cuts(whole.Top, whole.Bottom), cuts(0, 2*c.radius+1)
	for j := range 3 {
		for i := range 3 {
			from := d3d9.Rect{Left: texels[i], Top: texels[j], Right: texels[i+1], Bottom: texels[j+1]}
			to := d3d9.Rect{Left: xs[i], Top: ys[j], Right: xs[i+1], Bottom: ys[j+1]}
			c.note(stretch(c.batch(), c.disc, &from, to, color))
		}
	}
}

// Text writes one line with its baseline at y, and returns the x at which it ends.
func (c *Canvas) Text(x, y float32, font Font, color d3d9.Color, text string) float32 {
	f := c.fonts[font]
	corner := d3d9.Rect{Left: c.pixel(x), Top: c.pixel(y) - f.GetTextMetrics().Ascent}
	_, err := f.DrawText(c.batch(), text, &corner, d3dx.DT_SINGLELINE|d3dx.DT_NOCLIP, color)
	c.note(err)
	return x + c.Measure(font, text)
}

// Measure returns the width of a line of text.
func (c *Canvas) Measure(font Font, text string) float32 {
	width, _ := c.fonts[font].MeasureText(text)
	return float32(width) / c.scale
}

// Picture draws a texture into a box at once, and leaves the state changed. The picture is opaque,
// and if it is enlarged its texels stay sharp.
func (c *Canvas) Picture(b Box, tex *d3d9.Texture) error {
	return errors.Join(c.beginSprites(0), stretch(c.sprite, tex, nil, c.pixels(b), 0xffffffff), c.sprite.End())
}
