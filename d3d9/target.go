package d3d9

import (
	"image"

	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
)

var errOneTarget = invalid("there is one render target, with index 0")

// GetBackBuffer returns the surface that Present shows. Reset and Resize replace it.
func (d *Device) GetBackBuffer() *Surface { return d.backBuffer }

// Image returns a copy of the back buffer. Its alpha is what was drawn, which a window would
// not show. For opaque pictures, make the device with FMT_X8R8G8B8.
func (d *Device) Image() (*image.NRGBA, error) { return d.backBuffer.Image() }

// ReadPixels is [Surface.ReadPixels] for the back buffer.
func (d *Device) ReadPixels(dst *image.NRGBA) error { return d.backBuffer.ReadPixels(dst) }

// SetRenderTarget makes draws and Clear go to a surface that has USAGE_RENDERTARGET, and
// resets the viewport and the scissor to all of it. The index must be 0.
func (d *Device) SetRenderTarget(index int, s *Surface) error {
	if index > 0 && index < 4 && s == nil {
		return nil // ported code clears the targets that it does not use
	}
	err := errOneTarget
	if index == 0 {
		err = d.checkSurface(s, "the surface")
	}
	if err == nil && s.role() != driver.ColorTarget {
		err = invalid("the surface lacks USAGE_RENDERTARGET")
	}
	if err != nil {
		return d.reject("SetRenderTarget", err)
	}
	d.bindTargets(s, d.depthBuffer)
	d.resetViewport()
	return nil
}

// GetRenderTarget returns the surface that draws go to.
func (d *Device) GetRenderTarget(index int) (*Surface, error) {
	if index != 0 {
		return nil, d.reject("GetRenderTarget", errOneTarget)
	}
	return d.target, nil
}

// SetDepthStencilSurface sets the depth buffer; nil means none.
func (d *Device) SetDepthStencilSurface(s *Surface) error {
	if s != nil {
		err := d.checkSurface(s, "the surface")
		if err == nil && s.role() != driver.DepthTarget {
			err = invalid("the surface lacks USAGE_DEPTHSTENCIL")
		}
		if err != nil {
			return d.reject("SetDepthStencilSurface", err)
		}
	}
	d.bindTargets(d.target, s)
	return nil
}

// GetDepthStencilSurface returns the depth buffer, or nil.
func (d *Device) GetDepthStencilSurface() *Surface { return d.depthBuffer }

// checkSurface explains why the renderer cannot work on a surface now, if it cannot.
func (d *Device) checkSurface(s *Surface, name string) error {
	switch {
	case s == nil:
		return invalid("%s is nil", name)
	case s.lock.held:
		return invalid("%s is locked", name)
	}
	return s.texture.orBlank().usableOn(d)
}

func (d *Device) bindTargets(target, depth *Surface) {
	for _, s := range [...]*Surface{target, depth} {
		if s != nil {
			s.texture.hold()
		}
	}
	for _, s := range [...]*Surface{d.target, d.depthBuffer} {
		if s != nil {
			s.texture.drop()
		}
	}
	d.target, d.depthBuffer = target, depth
	color, suited := target.storage(), depth.storage()
	if depth != nil && (!color.Bounds().In(suited.Bounds()) || color.Texture.Samples != suited.Texture.Samples) {
		suited = driver.Surface{}
	}
	const dirty = driver.DirtyOutput | driver.DirtyConstants | driver.DirtyTextures
	store(&d.state, &d.state.Target, color, dirty)
	store(&d.state, &d.state.DepthBuffer, suited, dirty)
	d.state.Dirty |= driver.DirtyOutput // an unsuited depth buffer may have come or gone
}

func (d *Device) resetViewport() {
	whole := d.state.Target.Bounds()
	d.state.setViewport(driver.Viewport{Width: whole.Dx(), Height: whole.Dy(), MaxZ: 1})
	d.state.setScissor(whole)
}

// Clear fills the render target, the depth or the stencil inside each rectangle, or everywhere
// if rects is nil. It keeps to the viewport and the scissor, ignores the write masks, and obeys
// RS_SRGBWRITEENABLE. An empty list that is not nil clears nothing.
func (d *Device) Clear(rects []Rect, flags ClearFlags, color Color, z float32, stencil uint32) error {
	s := &d.state
	c := driver.Clear{
		Target: s.Target, DepthBuffer: d.depthBuffer.storage(),
		Color: flags&CLEAR_TARGET != 0, Depth: flags&CLEAR_ZBUFFER != 0, Stencil: flags&CLEAR_STENCIL != 0,
		ColorValue: driver.Word(color).Color(), StencilValue: uint8(stencil),
	}
	if z > 0 {
		c.DepthValue = min(z, 1)
	}
	switch {
	case d.closed:
		return d.reject("Clear", errClosed)
	case flags > CLEAR_TARGET|CLEAR_ZBUFFER|CLEAR_STENCIL:
		return d.reject("Clear", invalid("%v has unknown flags", flags))
	case (c.Depth || c.Stencil) && d.depthBuffer == nil:
		return d.reject("Clear", invalid("%v needs a depth buffer", flags&^CLEAR_TARGET))
	case c.Stencil && d.depthBuffer.texture.spec.format.info().StencilBits == 0:
		return d.reject("Clear", invalid("CLEAR_STENCIL needs stencil bits, and %v has none", d.depthBuffer.texture.spec.format))
	}
	if v := &c.ColorValue; s.Render[RS_SRGBWRITEENABLE].Bool() && driver.HasSRGB(s.Target.Texture.Format) {
		*v = pixel.RGBA{R: driver.EncodeSRGB(v.R), G: driver.EncodeSRGB(v.G), B: driver.EncodeSRGB(v.B), A: v.A}
	}
	area := s.Viewport.Rect()
	if s.Render[RS_SCISSORTESTENABLE].Bool() {
		area = area.Intersect(s.Scissor)
	}
	if rects == nil {
		d.clear(c, area)
	}
	for _, r := range rects {
		d.clear(c, area.Intersect(r.rectangle()))
	}
	if c.Color {
		d.target.texture.touch()
	}
	return nil
}

// clear passes a request on, in two parts if the depth buffer does not suit the target.
func (d *Device) clear(c driver.Clear, area image.Rectangle) {
	send := func(c driver.Clear, bounds image.Rectangle) {
		if c.Rect = area.Intersect(bounds); !c.Rect.Empty() && (c.Color || c.Depth || c.Stencil) {
			d.core.Driver.Clear(c)
		}
	}
	if c.DepthBuffer != d.state.DepthBuffer {
		depth := c
		depth.Target, depth.Color = driver.Surface{}, false
		send(depth, c.DepthBuffer.Bounds())
		c.DepthBuffer, c.Depth, c.Stencil = driver.Surface{}, false, false
	}
	send(c, c.Target.Bounds())
}
