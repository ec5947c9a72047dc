package d3d9

import (
	"image"

	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
)

// Clear fills every render target, the depth or the stencil inside each rectangle, or everywhere
// if rects is nil. It keeps to the viewport and the scissor, ignores the write masks, and obeys
// RS_SRGBWRITEENABLE. An empty list that is not nil clears nothing.
func (d *Device) Clear(rects []Rect, flags ClearFlags, color Color, z float32, stencil uint32) error {
	if err := d.checkClear(flags); err != nil {
		return d.conclude("Clear", err)
	}
	c := driver.Clear{
		Color: flags&CLEAR_TARGET != 0, Depth: flags&CLEAR_ZBUFFER != 0, Stencil: flags&CLEAR_STENCIL != 0,
		ColorValue: driver.Word(color).Color(), DepthValue: saturate(z), StencilValue: uint8(stencil),
	}
	area := d.state.clipArea()
	if rects == nil {
		d.clearArea(c, area)
	}
	for _, r := range rects {
		d.clearArea(c, area.Intersect(r.rectangle()))
	}
	return nil
}

func (d *Device) checkClear(flags ClearFlags) error {
	switch {
	case d.closed:
		return errClosed
	case flags > CLEAR_TARGET|CLEAR_ZBUFFER|CLEAR_STENCIL:
		return invalid("%v has unknown flags", flags)
	case flags&^CLEAR_TARGET != 0 && d.depthBuffer == nil:
		return invalid("%v needs a depth buffer", flags&^CLEAR_TARGET)
	case flags&CLEAR_STENCIL != 0 && d.depthBuffer.texture.spec.format.info().StencilBits == 0:
		return invalid("CLEAR_STENCIL needs stencil bits, and %v has none", d.depthBuffer.texture.spec.format)
	}
	return nil
}

// clearArea clears each surface by itself, except that a depth buffer which suits the first
// target goes with it.
func (d *Device) clearArea(c driver.Clear, area image.Rectangle) {
	depth := d.depthBuffer.storage()
	for _, target := range d.targets {
		if target == nil || target.isNull() {
			continue
		}
		one := c
		one.Target = target.storage()
		one.Rect = area.Intersect(one.Target.Bounds())
		if depth.Exists() && one.Target.Bounds().In(depth.Bounds()) && one.Target.Texture.Samples == depth.Texture.Samples {
			one.DepthBuffer, depth = depth, driver.Surface{}
		} else {
			one.Depth, one.Stencil = false, false
		}
		if c.Color && !one.Rect.Empty() {
			one.ColorValue = d.clearColor(c.ColorValue, one.Target.Texture.Format)
			target.willChange(one.Rect == one.Target.Bounds())
			target.texture.touch()
		}
		d.sendClear(one)
	}
	if depth.Exists() {
		c.Color, c.DepthBuffer, c.Rect = false, depth, area.Intersect(depth.Bounds())
		d.sendClear(c)
	}
	if c.Depth {
		d.depthBuffer.texture.touch()
	}
}

func (d *Device) sendClear(c driver.Clear) {
	if !c.Rect.Empty() && (c.Color || c.Depth || c.Stencil) {
		d.core.Driver.Clear(c)
	}
}

func (d *Device) clearColor(c pixel.RGBA, format pixel.Format) pixel.RGBA {
	if d.state.Render[RS_SRGBWRITEENABLE].Bool() && driver.HasSRGB(format) {
		return pixel.RGBA{R: driver.EncodeSRGB(c.R), G: driver.EncodeSRGB(c.G), B: driver.EncodeSRGB(c.B), A: c.A}
	}
	return c
}
