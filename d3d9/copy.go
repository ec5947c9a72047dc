package d3d9

import (
	"cmp"
	"image"

	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
)

var errNullTarget = invalid("a surface of FMT_NULL holds nothing")

func (d *Device) checkPair(src, dst *Surface) error {
	if err := cmp.Or(d.checkSurface(src, "the source"), d.checkSurface(dst, "the destination")); err != nil {
		return err
	}
	switch {
	case src == dst:
		return invalid("the source is the destination")
	case src.isNull() || dst.isNull():
		return errNullTarget
	}
	return nil
}

// area returns a rectangle of a surface, or all of it for nil.
func (s *Surface) area(rect *Rect) (image.Rectangle, error) {
	whole := s.storage().Bounds()
	if rect == nil {
		return whole, nil
	}
	r := rect.rectangle()
	if !contains(boxOf(whole), boxOf(r)) {
		return r, invalid("%+v is empty or not inside the %d×%d surface", *rect, whole.Dx(), whole.Dy())
	}
	return r, nil
}

// part is area for a rectangle that must hold whole compressed blocks and whole YUV pairs.
func (s *Surface) part(rect *Rect) (image.Rectangle, error) {
	r, err := s.area(rect)
	if err == nil && s.cutsBlocks(r) {
		return r, invalid("%+v cuts through blocks of %v", *rect, s.texture.spec.format)
	}
	return r, err
}

func (s *Surface) cutsBlocks(r image.Rectangle) bool {
	return wholeBlocks(s.texture.spec.format, boxOf(r), s.whole()) != boxOf(r)
}

// GetRenderTargetData copies a render target that is not multisampled to a POOL_SYSTEMMEM
// surface of the same size and format.
func (d *Device) GetRenderTargetData(target, dst *Surface) error {
	return d.conclude("GetRenderTargetData", d.getRenderTargetData(target, dst))
}

func (d *Device) getRenderTargetData(target, dst *Surface) error {
	if err := d.checkPair(target, dst); err != nil {
		return err
	}
	from, to := target.GetDesc(), dst.GetDesc()
	switch {
	case target.role() != driver.ColorTarget || from.MultiSampleType != MULTISAMPLE_NONE:
		return invalid("the source must be a render target without multisampling")
	case to.Pool != POOL_SYSTEMMEM:
		return invalid("the destination is in %v, not POOL_SYSTEMMEM", to.Pool)
	case from.Format != to.Format || from.Width != to.Width || from.Height != to.Height:
		return invalid("%d×%d of %v cannot be copied to %d×%d of %v",
			from.Width, from.Height, from.Format, to.Width, to.Height, to.Format)
	}
	m := dst.storage().Image()
	if err := d.core.Driver.Read(target.storage(), m); err != nil {
		return rendererFailure(err)
	}
	dst.changed(m.Bounds())
	return nil
}

// StretchRect copies between POOL_DEFAULT surfaces; a nil rectangle is the whole surface. It
// converts the format, and onto a render target it also scales and resolves multisampling. It
// copies between offscreen plain surfaces at the same size, and between whole depth buffers.
func (d *Device) StretchRect(src *Surface, srcRect *Rect, dst *Surface, dstRect *Rect, filter TextureFilter) error {
	return d.conclude("StretchRect", d.stretchRect(src, srcRect, dst, dstRect, filter))
}

func (d *Device) stretchRect(src *Surface, srcRect *Rect, dst *Surface, dstRect *Rect, filter TextureFilter) error {
	if err := d.checkPair(src, dst); err != nil {
		return err
	}
	from, errFrom := src.part(srcRect)
	if src.texture.spec.format.info().YUV {
		from, errFrom = src.area(srcRect) // half a pair can be read, though not written
	}
	to, errTo := dst.part(dstRect)
	if err := cmp.Or(errFrom, errTo); err != nil {
		return err
	}
	a, b := src.GetDesc(), dst.GetDesc()
	switch {
	case a.Pool != POOL_DEFAULT || b.Pool != POOL_DEFAULT:
		return invalid("both surfaces must be in POOL_DEFAULT, not %v and %v", a.Pool, b.Pool)
	case filter > TEXF_LINEAR:
		return invalid("%v is not TEXF_NONE, TEXF_POINT or TEXF_LINEAR", filter)
	case (a.Usage|b.Usage)&USAGE_DEPTHSTENCIL != 0:
		if !depthCopies(a, b) || from != to || from != src.storage().Bounds() {
			return invalid("a depth buffer is copied only whole, and to one like it or like it without multisampling")
		}
	case dst.role() == driver.Plain:
		return copyPlain(src, from, dst, to)
	case !stretchable(a.Format):
		return invalid("%v cannot be converted", a.Format)
	}
	dst.willChange(to == dst.storage().Bounds())
	d.core.Driver.Stretch(dst.storage(), to, src.storage(), from, filter == TEXF_LINEAR)
	dst.texture.touch()
	return nil
}

func depthCopies(from, to SurfaceDesc) bool {
	sameSamples := from.MultiSampleType == to.MultiSampleType || to.MultiSampleType == MULTISAMPLE_NONE
	return from.Usage == to.Usage && from.Width == to.Width && from.Height == to.Height && sameSamples &&
		from.Format.info().StencilBits == to.Format.info().StencilBits
}

// stretchable reports whether StretchRect can convert from a format.
func stretchable(f Format) bool { return !f.info().Compressed && !f.info().Paletted }

// convertible reports whether texels of one format can be written as another.
func convertible(from, to Format) bool {
	holdsColors := func(f Format) bool {
		info, known := pixel.Format(f).Info()
		return known && stretchable(f) && !info.Depth
	}
	return holdsColors(from) && holdsColors(to)
}

func copyPlain(src *Surface, from image.Rectangle, dst *Surface, to image.Rectangle) error {
	a, b := src.texture.spec.format, dst.texture.spec.format
	switch {
	case src.role() != driver.Plain || !src.standsAlone() || !dst.standsAlone() || from.Size() != to.Size():
		return invalid("the destination is no render target, so both must be offscreen plain surfaces, with no change of size")
	case a != b && !convertible(a, b):
		return invalid("%v cannot be converted to %v", a, b)
	}
	dst.write(to.Min, src.texels(from))
	return nil
}

// texels returns a rectangle of a plain surface. One that cuts through YUV pairs is decoded first.
func (s *Surface) texels(r image.Rectangle) pixel.Image {
	all := s.storage().Image()
	if !s.cutsBlocks(r) {
		return all.Sub(boxOf(r))
	}
	pairs := wholeBlocks(s.texture.spec.format, boxOf(r), s.whole())
	decoded := pixel.NewImage(pixel.A8R8G8B8, pairs.Right-pairs.Left, r.Dy(), 1)
	decoded.Convert(all.Sub(pairs), nil)
	return decoded.Sub(boxOf(r.Sub(image.Pt(pairs.Left, pairs.Top))))
}

// ColorFill fills a rectangle, or everything if it is nil, of a render target or of an
// offscreen plain surface in POOL_DEFAULT.
func (d *Device) ColorFill(s *Surface, rect *Rect, color Color) error {
	return d.conclude("ColorFill", d.colorFill(s, rect, color))
}

func (d *Device) colorFill(s *Surface, rect *Rect, color Color) error {
	if err := d.checkSurface(s, "the surface"); err != nil {
		return err
	}
	r, err := s.part(rect)
	switch {
	case err != nil || s.isNull():
		return err
	case s.role() == driver.ColorTarget:
		s.willChange(r == s.storage().Bounds())
		d.core.Driver.Clear(driver.Clear{Rect: r, Target: s.storage(), Color: true, ColorValue: pixel.RGBA(color.Value())})
		s.texture.touch()
		return nil
	case s.role() != driver.Plain || !s.standsAlone() || s.texture.spec.pool != POOL_DEFAULT:
		return invalid("the surface must be a render target, or an offscreen plain surface in POOL_DEFAULT")
	}
	m := s.storage().Image().Sub(boxOf(r))
	if s.texture.spec.format.info().Paletted {
		err := d.tolerate(fillOfPalette, 0, func() error {
			return invalid("the surface holds indices into a palette, not colours")
		})
		if err != nil {
			return err
		}
		fillIndices(m, color)
	} else {
		fill(m, pixel.RGBA(color.Value()))
	}
	s.changed(boxOf(r))
	return nil
}

func fill(m pixel.Image, color pixel.RGBA) {
	band := make([]pixel.RGBA, m.Width*pixel.BlockSize)
	for i := range band {
		band[i] = color
	}
	for y := 0; y < m.Height; y += pixel.BlockSize {
		rows := m.Sub(pixel.Box{Top: y, Right: m.Width, Bottom: min(y+pixel.BlockSize, m.Height), Back: 1})
		rows.Encode(band[:rows.Texels()])
	}
}

// fillIndices takes the index from the colour's low byte, and any alpha from its alpha.
func fillIndices(m pixel.Image, color Color) {
	texel := []byte{byte(color), byte(color >> 24)}[:m.Format.RowBytes(1)]
	for y := range m.Height {
		row := m.Row(y, 0)
		for x := range row {
			row[x] = texel[x%len(texel)]
		}
	}
}
