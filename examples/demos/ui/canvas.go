package ui

import (
	"errors"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9"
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

// screenVertex is FVF_XYZRHW | FVF_DIFFUSE | FVF_TEX1.
type screenVertex struct {
	position mgl32.Vec4
	color    d3d9.Color
	uv       mgl32.Vec2
}

const screenFVF = d3d9.FVF_XYZRHW | d3d9.FVF_DIFFUSE | d3d9.FVF_TEX1

// Canvas draws text and panels over a device's picture. It collects them until Flush, which
// makes one draw.
type Canvas struct {
	Width, Height float32 // in units

	dev      *d3d9.Device
	defaults *d3d9.StateBlock
	atlas    *atlas
	texture  *d3d9.Texture
	vertices []screenVertex // with coordinates in texels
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
	c := &Canvas{dev: dev, defaults: defaults}
	return c, c.Begin()
}

// Begin starts a frame: it fits the canvas to the back buffer and restores the default state.
func (c *Canvas) Begin() error {
	config := c.dev.Config()
	scale := Scale(config.Width, config.Height)
	if c.atlas == nil || c.atlas.scale != scale {
		fresh, err := newAtlas(scale)
		if err != nil {
			return err
		}
		c.atlas = fresh
	}
	c.Width, c.Height, c.vertices = float32(config.Width)/scale, float32(config.Height)/scale, c.vertices[:0]
	return c.RestoreDefaults()
}

// RestoreDefaults gives the device its default state, with all the back buffer as its viewport.
func (c *Canvas) RestoreDefaults() error {
	return errors.Join(c.defaults.Apply(), c.dev.SetRenderTarget(0, c.dev.GetBackBuffer()))
}

// Aspect returns the back buffer's width over its height.
func (c *Canvas) Aspect() float32 { return c.Width / c.Height }

func (c *Canvas) pixel(units float32) int { return int(math.Round(float64(units * c.atlas.scale))) }

func (c *Canvas) pixels(b Box) image.Rectangle {
	return image.Rect(c.pixel(b.X), c.pixel(b.Y), c.pixel(b.X+b.W), c.pixel(b.Y+b.H))
}

// Viewport returns the viewport that covers a box.
func (c *Canvas) Viewport(b Box) d3d9.Viewport {
	r := c.pixels(b)
	return d3d9.Viewport{X: r.Min.X, Y: r.Min.Y, Width: r.Dx(), Height: r.Dy(), MaxZ: 1}
}

func appendQuad(vertices []screenVertex, to, from image.Rectangle, color d3d9.Color) []screenVertex {
	xs, ys := [2]int{to.Min.X, to.Max.X}, [2]int{to.Min.Y, to.Max.Y}
	us, vs := [2]int{from.Min.X, from.Max.X}, [2]int{from.Min.Y, from.Max.Y}
	for _, corner := range [...]image.Point{{0, 0}, {1, 0}, {0, 1}, {0, 1}, {1, 0}, {1, 1}} {
		vertices = append(vertices, screenVertex{
			// Direct3D 9 has pixel centres at whole numbers, so their edges are at halves.
			position: mgl32.Vec4{float32(xs[corner.X]) - 0.5, float32(ys[corner.Y]) - 0.5, 0, 1},
			color:    color,
			uv:       mgl32.Vec2{float32(us[corner.X]), float32(vs[corner.Y])},
		})
	}
	return vertices
}

// Panel fills a box with round corners.
func (c *Canvas) Panel(b Box, color d3d9.Color) {
	// The quarters of a disc are the corners, and its middle row and column stretch between them.
	to, from, r := c.pixels(b), c.atlas.disc, c.atlas.disc.Dx()/2
	cuts := func(lo, hi int) [4]int { return [4]int{lo, lo + r, hi - r, hi} }
	xs, ys, us, vs := cuts(to.Min.X, to.Max.X), cuts(to.Min.Y, to.Max.Y), cuts(from.Min.X, from.Max.X), cuts(from.Min.Y, from.Max.Y)
	for j := range 3 {
		for i := range 3 {
			c.vertices = appendQuad(c.vertices, image.Rect(xs[i], ys[j], xs[i+1], ys[j+1]), image.Rect(us[i], vs[j], us[i+1], vs[j+1]), color)
		}
	}
}

// Text writes one line with its baseline at y, and returns the x at which it ends.
func (c *Canvas) Text(x, y float32, font Font, color d3d9.Color, text string) float32 {
	for _, char := range text {
		g := c.atlas.glyph(font, char)
		if !g.texels.Empty() {
			at := image.Pt(c.pixel(x), c.pixel(y)).Add(g.offset)
			c.vertices = appendQuad(c.vertices, image.Rectangle{at, at.Add(g.texels.Size())}, g.texels, color)
		}
		x += g.advance / c.atlas.scale
	}
	return x
}

// Measure returns the width of a line of text.
func (c *Canvas) Measure(font Font, text string) (width float32) {
	for _, char := range text {
		width += c.atlas.glyph(font, char).advance
	}
	return width / c.atlas.scale
}

// Picture draws a texture into a box at once, and leaves the state changed. The picture is opaque,
// and if it is enlarged its texels stay sharp.
func (c *Canvas) Picture(b Box, tex *d3d9.Texture) error {
	quad := appendQuad(nil, c.pixels(b), image.Rect(0, 0, 1, 1), 0xffffffff)
	return errors.Join(c.prepare(tex), c.dev.SetSamplerState(0, d3d9.SAMP_MINFILTER, d3d9.TEXF_LINEAR), c.draw(quad))
}

// Flush draws the text and panels, and leaves the state changed.
func (c *Canvas) Flush() error {
	if err := c.upload(); err != nil {
		return err
	}
	size := c.atlas.image.Rect.Size()
	for i, v := range c.vertices {
		c.vertices[i].uv = mgl32.Vec2{v.uv.X() / float32(size.X), v.uv.Y() / float32(size.Y)}
	}
	vertices := c.vertices
	c.vertices = c.vertices[:0]
	return errors.Join(
		c.prepare(c.texture),
		c.dev.SetTextureStageState(0, d3d9.TSS_COLOROP, d3d9.TOP_SELECTARG2),
		c.dev.SetTextureStageState(0, d3d9.TSS_ALPHAOP, d3d9.TOP_MODULATE),
		c.dev.SetRenderStateBool(d3d9.RS_ALPHABLENDENABLE, true),
		c.dev.SetRenderState(d3d9.RS_SRCBLEND, d3d9.BLEND_SRCALPHA),
		c.dev.SetRenderState(d3d9.RS_DESTBLEND, d3d9.BLEND_INVSRCALPHA),
		c.draw(vertices),
	)
}

func (c *Canvas) prepare(tex *d3d9.Texture) error {
	return errors.Join(
		c.RestoreDefaults(),
		c.dev.SetRenderStateBool(d3d9.RS_ZENABLE, false),
		c.dev.SetTexture(0, tex),
		c.dev.SetFVF(screenFVF),
	)
}

func (c *Canvas) draw(vertices []screenVertex) error {
	if len(vertices) == 0 {
		return nil
	}
	return c.dev.DrawPrimitiveUP(d3d9.PT_TRIANGLELIST, len(vertices)/3, d3d9.Bytes(vertices), screenFVF.Size())
}

// upload makes the texture anew if the atlas has gained a glyph.
func (c *Canvas) upload() error {
	if !c.atlas.changed {
		return nil
	}
	m := c.atlas.image
	tex, err := c.dev.CreateTexture(m.Rect.Dx(), m.Rect.Dy(), 1, 0, d3d9.FMT_A8, d3d9.POOL_MANAGED)
	if err != nil {
		return err
	}
	if c.texture != nil {
		c.texture.Release()
	}
	c.texture, c.atlas.changed = tex, false
	locked, err := tex.LockRect(0, nil, 0)
	if err != nil {
		return err
	}
	for y := range m.Rect.Dy() {
		copy(locked.Bits[y*locked.Pitch:], m.Pix[y*m.Stride:][:m.Stride])
	}
	return tex.UnlockRect(0)
}
