package d3d9

import (
	"image"

	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
)

type surfaceLock struct {
	held    bool
	flags   LockFlags
	box     pixel.Box   // the texels that may be written
	further int         // how many of the surfaces after this one may be written too
	staging pixel.Image // a render target's contents, fetched from the renderer
}

// LockedRect is the memory of a locked part of a surface, valid until it is unlocked.
type LockedRect struct {
	Bits  []byte // from the rectangle's first texel on
	Pitch int    // bytes from one row to the next; for DXT, from one row of blocks to the next
}

// LockRect gives access to the texels of rect, or of the whole surface if rect is nil. In
// POOL_DEFAULT only dynamic textures, offscreen plain surfaces, lockable render targets and a
// back buffer without multisampling can be locked.
//
// In the other pools a texture's levels follow one another in memory, face by face, as they do
// on Windows. A lock of all of level 0 reaches the levels below it, and that of a cube's first
// face reaches the other faces.
func (s *Surface) LockRect(rect *Rect, flags LockFlags) (LockedRect, error) {
	var part *pixel.Box
	if rect != nil {
		part = new(boxOf(rect.rectangle()))
	}
	m, err := s.acquire(part, flags)
	return LockedRect{m.Data, m.Pitch}, s.texture.conclude("LockRect", err)
}

// UnlockRect ends a lock. Later draws see what was written, and earlier ones do not.
func (s *Surface) UnlockRect() error { return s.texture.conclude("UnlockRect", s.unlock()) }

func (s *Surface) whole() pixel.Box {
	desc := s.GetDesc()
	return pixel.Box{Right: desc.Width, Bottom: desc.Height, Back: desc.Depth}
}

// acquire locks a part of the surface, or all of it for nil.
func (s *Surface) acquire(part *pixel.Box, flags LockFlags) (pixel.Image, error) {
	if err := s.checkLock(part, flags); err != nil {
		return pixel.Image{}, err
	}
	m, err := s.contents()
	if err != nil {
		return pixel.Image{}, err
	}
	lock, whole := &s.lock, s.whole()
	lock.held, lock.flags, lock.box, lock.further = true, flags, whole, 0
	switch {
	case part == nil && s.level == 0 && s.texture.spec.pool != POOL_DEFAULT:
		lock.further, m.Data = s.texture.memoryFrom(s.face)
	case part == nil:
	case contains(whole, *part):
		lock.box = wholeBlocks(s.texture.spec.format, *part, whole)
		m = m.Sub(lock.box)
	default:
		m = strayLock(m, *part)
	}
	return m, nil
}

// strayLock returns what Windows gives for a box that is empty or reaches outside: the memory
// from its corner on. If even the corner is outside, writes go nowhere.
func strayLock(m pixel.Image, box pixel.Box) pixel.Image {
	whole := m.Bounds()
	box.Right, box.Bottom, box.Back = whole.Right, whole.Bottom, whole.Back
	if !contains(whole, box) {
		return pixel.NewImage(m.Format, m.Width, m.Height, m.Depth)
	}
	return m.Sub(wholeBlocks(Format(m.Format), box, whole))
}

// contents returns the memory that a lock gives out.
func (s *Surface) contents() (pixel.Image, error) {
	if s.role() == driver.Plain {
		return s.storage().Image(), nil
	}
	if s.lock.staging.Data == nil {
		desc := s.GetDesc()
		s.lock.staging = pixel.NewImage(pixel.Format(desc.Format), desc.Width, desc.Height, 1)
	}
	return s.lock.staging, rendererFailure(s.texture.device.core.Driver.Read(s.storage(), s.lock.staging))
}

func (s *Surface) checkLock(part *pixel.Box, flags LockFlags) error {
	if err := s.texture.orBlank().usable(); err != nil {
		return err
	}
	d, spec, whole := s.texture.device, &s.texture.spec, s.whole()
	dynamic := spec.usage&USAGE_DYNAMIC != 0
	plainBackBuffer := spec.backBuffer && s.role() == driver.ColorTarget && spec.samples == MULTISAMPLE_NONE
	switch {
	case spec.pool == POOL_DEFAULT && !dynamic && !spec.lockable && !plainBackBuffer, s.isNull():
		return invalid("it is in POOL_DEFAULT, and neither dynamic nor lockable")
	case s.lock.held:
		return invalid("it is already locked")
	}
	if part != nil && !contains(whole, *part) {
		box := *part
		outside := func() error { return invalid("%+v is empty or not inside %+v", box, whole) }
		if spec.pool == POOL_DEFAULT {
			return outside()
		}
		if err := d.tolerate(lockOutsideSurface, 0, outside); err != nil {
			return err
		}
	}
	if part != nil && spec.pool == POOL_DEFAULT && wholeBlocks(spec.format, *part, whole) != *part {
		return invalid("%+v cuts through blocks of %v", *part, spec.format)
	}
	if flags&LOCK_DISCARD != 0 && (part != nil || !dynamic && !plainBackBuffer) {
		return d.tolerate(discardOfStatic, 0, func() error { return invalid("LOCK_DISCARD needs USAGE_DYNAMIC and no rectangle") })
	}
	return nil
}

func contains(whole, b pixel.Box) bool {
	return min(b.Left, b.Top, b.Front) >= 0 && b.Left < b.Right && b.Top < b.Bottom && b.Front < b.Back &&
		b.Right <= whole.Right && b.Bottom <= whole.Bottom && b.Back <= whole.Back
}

// wholeBlocks widens a box to the blocks that it touches, since a write changes the whole of each.
func wholeBlocks(format Format, b, whole pixel.Box) pixel.Box {
	return pixel.Format(format).Cover(b, whole)
}

func (s *Surface) unlock() error {
	if err := s.texture.orBlank().usable(); err != nil {
		return err
	}
	t, lock := s.texture, &s.lock
	if !lock.held {
		return t.device.tolerate(secondUnlock, 1, func() error { return invalid("it is not locked") })
	}
	lock.held = false
	switch {
	case lock.flags&LOCK_READONLY != 0:
		return nil
	case s.role() != driver.Plain:
		s.write(image.Pt(lock.box.Left, lock.box.Top), lock.staging.Sub(lock.box))
		return nil
	}
	s.announce(lock.box, lock.flags&LOCK_NO_DIRTY_UPDATE == 0)
	for i := range lock.further {
		next := &t.surfaces[s.storage().Index()+1+i]
		next.announce(next.whole(), false)
	}
	return nil
}
