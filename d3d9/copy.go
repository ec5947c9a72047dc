package d3d9

import (
	"cmp"
	"image"

	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
)

func (d *Device) checkPair(src, dst *Surface) error {
	if err := cmp.Or(d.checkSurface(src, "the source"), d.checkSurface(dst, "the destination")); err != nil {
		return err
	}
	if src == dst {
		return invalid("the source is the destination")
	}
	return nil
}

// part returns a rectangle of a surface, or all of it for nil.
func (s *Surface) part(rect *Rect) (image.Rectangle, error) {
	whole := s.storage().Bounds()
	if rect == nil {
		return whole, nil
	}
	r := rect.rectangle()
	switch {
	case !contains(boxOf(whole), boxOf(r)):
		return r, invalid("%+v is empty or not inside the %d×%d surface", *rect, whole.Dx(), whole.Dy())
	case !blockAligned(s.texture.spec.format, boxOf(r), boxOf(whole)):
		return r, invalid("%+v cuts through blocks of %v", *rect, s.texture.spec.format)
	}
	return r, nil
}

func checkUpload(src, dst *textureSpec) error {
	switch {
	case src.pool != POOL_SYSTEMMEM || dst.pool != POOL_DEFAULT:
		return invalid("it copies from POOL_SYSTEMMEM to POOL_DEFAULT, not from %v to %v", src.pool, dst.pool)
	case src.format != dst.format:
		return invalid("the formats %v and %v differ", src.format, dst.format)
	case dst.samples != MULTISAMPLE_NONE:
		return invalid("the destination is multisampled")
	}
	return nil
}

// UpdateSurface copies a rectangle, or everything if it is nil, from a POOL_SYSTEMMEM surface
// to a place in a POOL_DEFAULT one of the same format.
func (d *Device) UpdateSurface(src *Surface, srcRect *Rect, dst *Surface, at image.Point) error {
	return d.reject("UpdateSurface", d.updateSurface(src, srcRect, dst, at))
}

func (d *Device) updateSurface(src *Surface, srcRect *Rect, dst *Surface, at image.Point) error {
	if err := d.checkPair(src, dst); err != nil {
		return err
	}
	from, err := src.part(srcRect)
	_, errTo := dst.part(&Rect{at.X, at.Y, at.X + from.Dx(), at.Y + from.Dy()})
	if err := cmp.Or(checkUpload(&src.texture.spec, &dst.texture.spec), err, errTo); err != nil {
		return err
	}
	dst.write(at, src.storage().Image().Sub(boxOf(from)))
	return nil
}

// UpdateTexture copies a POOL_SYSTEMMEM texture to a POOL_DEFAULT one of the same kind and
// format. The source may have more levels, and larger ones, which are left out.
func (d *Device) UpdateTexture(src, dst BaseTexture) error {
	if src == nil || dst == nil || src.base() == nil || dst.base() == nil {
		return d.reject("UpdateTexture", invalid("a texture is nil"))
	}
	return d.reject("UpdateTexture", d.updateTexture(src.base(), dst.base()))
}

func (d *Device) updateTexture(src, dst *texture) error {
	if err := cmp.Or(src.usableOn(d), dst.usableOn(d), checkUpload(&src.spec, &dst.spec)); err != nil {
		return err
	}
	top := pixel.Size{dst.spec.width, dst.spec.height, dst.spec.depth}
	skipped := 0
	for skipped < src.spec.levels && src.storage.Images[skipped].Size() != top {
		skipped++
	}
	switch {
	case src.spec.kind != dst.spec.kind:
		return invalid("a %v cannot be copied to a %v", src.spec.kind, dst.spec.kind)
	case src.spec.levels-skipped < dst.spec.levels:
		return invalid("the source lacks some of the destination's levels")
	case src.locked() || dst.locked():
		return invalid("a level is locked")
	}
	for i := range dst.surfaces {
		if s := &dst.surfaces[i]; s.level < dst.spec.levels {
			s.write(image.Point{}, driver.Surface{Texture: &src.storage, Face: s.face, Level: s.level + skipped}.Image())
		}
	}
	return nil
}

// GetRenderTargetData copies a render target that is not multisampled to a POOL_SYSTEMMEM
// surface of the same size and format.
func (d *Device) GetRenderTargetData(target, dst *Surface) error {
	return d.reject("GetRenderTargetData", d.getRenderTargetData(target, dst))
}

func (d *Device) getRenderTargetData(target, dst *Surface) error {
	if err := d.checkPair(target, dst); err != nil {
		return err
	}
	switch from, to := target.GetDesc(), dst.GetDesc(); {
	case target.role() != driver.ColorTarget || from.MultiSampleType != MULTISAMPLE_NONE:
		return invalid("the source must be a render target without multisampling")
	case to.Pool != POOL_SYSTEMMEM:
		return invalid("the destination is in %v, not POOL_SYSTEMMEM", to.Pool)
	case from.Format != to.Format || from.Width != to.Width || from.Height != to.Height:
		return invalid("%d×%d of %v cannot be copied to %d×%d of %v", from.Width, from.Height, from.Format, to.Width, to.Height, to.Format)
	}
	m := dst.storage().Image()
	if err := d.core.Driver.Read(target.storage(), m); err != nil {
		return rendererFailure(err)
	}
	dst.changed(m.Bounds())
	return nil
}

// StretchRect copies between POOL_DEFAULT surfaces; a nil rectangle is the whole surface. Onto
// a render target it scales, converts the format and resolves multisampling. It also copies
// between offscreen plain surfaces at the same size, and between whole depth buffers.
func (d *Device) StretchRect(src *Surface, srcRect *Rect, dst *Surface, dstRect *Rect, filter TextureFilter) error {
	return d.reject("StretchRect", d.stretchRect(src, srcRect, dst, dstRect, filter))
}

func (d *Device) stretchRect(src *Surface, srcRect *Rect, dst *Surface, dstRect *Rect, filter TextureFilter) error {
	if err := d.checkPair(src, dst); err != nil {
		return err
	}
	from, errFrom := src.part(srcRect)
	to, errTo := dst.part(dstRect)
	a, b := src.GetDesc(), dst.GetDesc()
	switch err := cmp.Or(errFrom, errTo); {
	case err != nil:
		return err
	case a.Pool != POOL_DEFAULT || b.Pool != POOL_DEFAULT:
		return invalid("both surfaces must be in POOL_DEFAULT, not %v and %v", a.Pool, b.Pool)
	case filter > TEXF_LINEAR:
		return invalid("%v is not TEXF_NONE, TEXF_POINT or TEXF_LINEAR", filter)
	case (a.Usage|b.Usage)&USAGE_DEPTHSTENCIL != 0:
		if a != b || from != to || from != src.storage().Bounds() {
			return invalid("a depth buffer is copied only whole, and to one like it")
		}
	case dst.role() == driver.Plain:
		if src.role() != driver.Plain || !src.standsAlone() || !dst.standsAlone() || a.Format != b.Format || from.Size() != to.Size() {
			return invalid("the destination is no render target, so both must be offscreen plain surfaces, with no change of size or format")
		}
		dst.write(to.Min, src.storage().Image().Sub(boxOf(from)))
		return nil
	case a.Format.info().Compressed || a.Format.info().Paletted:
		return invalid("%v cannot be converted", a.Format)
	}
	d.core.Driver.Stretch(dst.storage(), to, src.storage(), from, filter == TEXF_LINEAR)
	dst.texture.touch()
	return nil
}

// ColorFill fills a rectangle, or everything if it is nil, of a render target or of an
// offscreen plain surface in POOL_DEFAULT.
func (d *Device) ColorFill(s *Surface, rect *Rect, color Color) error {
	return d.reject("ColorFill", d.colorFill(s, rect, driver.Word(color).Color()))
}

func (d *Device) colorFill(s *Surface, rect *Rect, color pixel.RGBA) error {
	if err := d.checkSurface(s, "the surface"); err != nil {
		return err
	}
	r, err := s.part(rect)
	switch spec := &s.texture.spec; {
	case err != nil:
		return err
	case s.role() == driver.ColorTarget:
		d.core.Driver.Clear(driver.Clear{Rect: r, Target: s.storage(), Color: true, ColorValue: color})
		s.texture.touch()
	case s.role() != driver.Plain || !s.standsAlone() || spec.pool != POOL_DEFAULT || spec.format.info().Paletted:
		return invalid("the surface must be a render target, or an offscreen plain surface in POOL_DEFAULT without a palette")
	default:
		band := make([]pixel.RGBA, r.Dx()*pixel.BlockSize)
		for i := range band {
			band[i] = color
		}
		for y := r.Min.Y; y < r.Max.Y; y += pixel.BlockSize {
			rows := s.storage().Image().Sub(boxOf(image.Rect(r.Min.X, y, r.Max.X, min(y+pixel.BlockSize, r.Max.Y))))
			rows.Encode(band[:rows.Texels()])
		}
		s.changed(boxOf(r))
	}
	return nil
}
