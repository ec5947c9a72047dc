package d3d9

import (
	"cmp"
	"image"

	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
)

func checkPools(src, dst *textureSpec) error {
	switch {
	case src.pool != POOL_SYSTEMMEM || dst.pool != POOL_DEFAULT:
		return invalid("it copies from POOL_SYSTEMMEM to POOL_DEFAULT, not from %v to %v", src.pool, dst.pool)
	case dst.samples != MULTISAMPLE_NONE:
		return invalid("the destination is multisampled")
	}
	return nil
}

func formatsDiffer(src, dst *textureSpec) error {
	return invalid("the formats %v and %v differ", src.format, dst.format)
}

// UpdateSurface copies a rectangle, or everything if it is nil, from a POOL_SYSTEMMEM surface
// to a place in a POOL_DEFAULT one of the same format.
func (d *Device) UpdateSurface(src *Surface, srcRect *Rect, dst *Surface, at image.Point) error {
	return d.conclude("UpdateSurface", d.updateSurface(src, srcRect, dst, at))
}

func (d *Device) updateSurface(src *Surface, srcRect *Rect, dst *Surface, at image.Point) error {
	if err := d.checkPair(src, dst); err != nil {
		return err
	}
	if err := checkPools(&src.texture.spec, &dst.texture.spec); err != nil {
		return err
	}
	if src.texture.spec.format != dst.texture.spec.format {
		return formatsDiffer(&src.texture.spec, &dst.texture.spec)
	}
	from, errFrom := src.part(srcRect)
	_, errTo := dst.part(&Rect{at.X, at.Y, at.X + from.Dx(), at.Y + from.Dy()})
	if err := cmp.Or(errFrom, errTo); err != nil {
		return err
	}
	dst.write(at, src.storage().Image().Sub(boxOf(from)))
	return nil
}

// UpdateTexture copies a POOL_SYSTEMMEM texture to a POOL_DEFAULT one of the same kind and
// format. Levels of the source that are larger than the destination are left out.
//
// It copies only the source's dirty regions, which are then clean. A new texture is dirty all
// over, and a part becomes dirty when it is written or through [Texture.AddDirtyRect].
func (d *Device) UpdateTexture(src, dst BaseTexture) error {
	if src == nil || dst == nil || src.base() == nil || dst.base() == nil {
		return d.conclude("UpdateTexture", invalid("a texture is nil"))
	}
	return d.conclude("UpdateTexture", d.updateTexture(src.base(), dst.base()))
}

func (d *Device) updateTexture(src, dst *texture) error {
	if err := cmp.Or(src.usableOn(d), dst.usableOn(d)); err != nil {
		return err
	}
	if err := checkPools(&src.spec, &dst.spec); err != nil {
		return err
	}
	if src.spec.kind != dst.spec.kind {
		return invalid("a %v cannot be copied to a %v", src.spec.kind, dst.spec.kind)
	}
	skipped := 0
	for skipped < src.spec.levels-1 && !contains(dst.surfaces[0].whole(), src.surfaces[skipped].whole()) {
		skipped++
	}
	if err := d.checkUpdate(src, dst, skipped); err != nil {
		return err
	}
	for face, dirty := range src.dirty {
		for level := range min(dst.spec.levels, src.spec.levels-skipped) {
			from := &src.surfaces[face*src.storage.Levels+level+skipped]
			to := &dst.surfaces[face*dst.storage.Levels+level]
			for _, box := range dirty {
				to.update(from, scaledDown(box, from.level))
			}
		}
		if src.surfaces[skipped].whole() == dst.surfaces[0].whole() {
			src.dirty[face].Clear()
		}
	}
	return nil
}

// checkUpdate settles the mistakes that Windows does not look for.
func (d *Device) checkUpdate(src, dst *texture, skipped int) error {
	if src.spec.format != dst.spec.format {
		differ := func() error { return formatsDiffer(&src.spec, &dst.spec) }
		if !convertible(src.spec.format, dst.spec.format) {
			return differ()
		}
		if err := d.tolerate(updateOfOtherFormat, 0, differ); err != nil {
			return err
		}
	}
	if src.surfaces[skipped].whole() != dst.surfaces[0].whole() || src.spec.levels-skipped < dst.spec.levels {
		err := d.tolerate(updateOfOtherShape, 0, func() error {
			return invalid("the source lacks some of the destination's levels")
		})
		if err != nil {
			return err
		}
	}
	if src.locked() || dst.locked() {
		return d.tolerate(updateWhileLocked, 0, func() error { return invalid("a level is locked") })
	}
	return nil
}

// scaledDown returns the texels of a level that lie under a box of level 0.
func scaledDown(b pixel.Box, level int) pixel.Box {
	up := func(v int) int { return (v + 1<<level - 1) >> level }
	return pixel.Box{
		Left: b.Left >> level, Top: b.Top >> level, Front: b.Front >> level,
		Right: up(b.Right), Bottom: up(b.Bottom), Back: up(b.Back),
	}
}

// update copies a box of another surface to the same place, as far as both reach.
func (s *Surface) update(from *Surface, box pixel.Box) {
	a, b := from.whole(), s.whole()
	shared := pixel.Box{Right: min(a.Right, b.Right), Bottom: min(a.Bottom, b.Bottom), Back: min(a.Back, b.Back)}
	box.Back = min(box.Back, shared.Back)
	box = wholeBlocks(from.texture.spec.format, box, shared)
	box = wholeBlocks(s.texture.spec.format, box, shared)
	if !contains(shared, box) {
		return
	}
	texels := from.storage().Image().Sub(box)
	if s.role() != driver.Plain {
		s.write(image.Pt(box.Left, box.Top), texels)
		return
	}
	s.storage().Image().Sub(box).Convert(texels, nil)
	s.changed(box)
}

// AddDirtyRect makes UpdateTexture copy a rectangle of level 0, or all of it for nil, with the
// texels of the other levels that lie under it.
func (t *Texture) AddDirtyRect(rect *Rect) error { return (*CubeTexture)(t).AddDirtyRect(0, rect) }

// AddDirtyRect is [Texture.AddDirtyRect] for one face.
func (t *CubeTexture) AddDirtyRect(face CubeMapFace, rect *Rect) error {
	var part *pixel.Box
	if rect != nil {
		part = new(boxOf(rect.rectangle()))
	}
	return t.conclude("AddDirtyRect", t.addDirty(face, part))
}

// AddDirtyBox is [Texture.AddDirtyRect] for a volume.
func (t *VolumeTexture) AddDirtyBox(box *Box) error {
	return t.conclude("AddDirtyBox", t.addDirty(0, box.texels()))
}

func (t *texture) addDirty(face CubeMapFace, part *pixel.Box) error {
	top, err := t.surface(face, 0)
	if err != nil {
		return err
	}
	box := top.whole()
	if part != nil {
		box = *part
	}
	if !contains(top.whole(), box) {
		return invalid("%+v is empty or not inside %+v", box, top.whole())
	}
	if top.role() != driver.Plain {
		return nil
	}
	// A program may have kept the memory of a lock, and written it since.
	for level := range t.spec.levels {
		s := &t.surfaces[top.storage().Index()+level]
		under := scaledDown(box, level)
		under.Back = min(under.Back, s.whole().Back)
		under = wholeBlocks(t.spec.format, under, s.whole())
		if contains(s.whole(), under) {
			s.announce(under, level == 0)
		}
	}
	return nil
}

// markDirty notes that a box of the surface must be copied by the next UpdateTexture.
func (s *Surface) markDirty(box pixel.Box) {
	t := s.texture
	if t.dirty == nil {
		return
	}
	top := t.surfaces[0].whole()
	up := func(v, limit, levelLimit int) int {
		if v == levelLimit {
			return limit // an odd size loses a texel at each level
		}
		return v << s.level
	}
	own := s.whole()
	t.dirty[s.face].Add(pixel.Box{
		Left: box.Left << s.level, Top: box.Top << s.level, Front: box.Front << s.level,
		Right:  up(box.Right, top.Right, own.Right),
		Bottom: up(box.Bottom, top.Bottom, own.Bottom),
		Back:   up(box.Back, top.Back, own.Back),
	})
}
