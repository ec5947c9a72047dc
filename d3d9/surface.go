package d3d9

import (
	"image"

	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
)

// Surface is a two-dimensional image: a level of a texture, a render target, a depth buffer
// or an offscreen plain surface.
type Surface struct {
	textureHandle
	texture     *texture
	face, level int
	lock        surfaceLock
}

type surfaceLock struct {
	held, readOnly bool
	box            pixel.Box
	staging        pixel.Image // a render target's contents, fetched from the renderer
}

// SurfaceDesc describes a surface or a level of a texture.
type SurfaceDesc struct {
	Format          Format
	Usage           Usage
	Pool            Pool
	MultiSampleType MultisampleType
	Width, Height   int
	Depth           int // 1 unless it is a level of a volume
}

// LockedRect is the memory of a locked part of a surface, valid until it is unlocked.
type LockedRect struct {
	Bits  []byte // from the rectangle's first texel on
	Pitch int    // bytes from one row to the next; for DXT, from one row of blocks to the next
}

func (d *Device) newSurface(spec textureSpec) (*Surface, error) {
	spec.kind, spec.depth, spec.levels = RTYPE_SURFACE, 1, 1
	t, err := d.newTexture(spec)
	if err != nil {
		return nil, err
	}
	return &t.surfaces[0], nil
}

// CreateRenderTarget makes a surface to draw into, cleared to 0. To sample what was drawn,
// make a texture with USAGE_RENDERTARGET instead.
func (d *Device) CreateRenderTarget(width, height int, format Format, samples MultisampleType, lockable bool) (*Surface, error) {
	if lockable && samples != MULTISAMPLE_NONE {
		return nil, d.reject("CreateRenderTarget", invalid("a target with %v cannot be lockable", samples))
	}
	s, err := d.newSurface(textureSpec{width: width, height: height, format: format, usage: USAGE_RENDERTARGET, samples: samples, lockable: lockable})
	return s, d.reject("CreateRenderTarget", err)
}

// CreateDepthStencilSurface makes a depth buffer, cleared to 1 with stencil 0. It serves any
// render target that is no larger and has as many samples.
func (d *Device) CreateDepthStencilSurface(width, height int, format Format, samples MultisampleType) (*Surface, error) {
	s, err := d.newSurface(textureSpec{width: width, height: height, format: format, usage: USAGE_DEPTHSTENCIL, samples: samples})
	return s, d.reject("CreateDepthStencilSurface", err)
}

// CreateOffscreenPlainSurface makes a lockable surface to copy from and to.
func (d *Device) CreateOffscreenPlainSurface(width, height int, format Format, pool Pool) (*Surface, error) {
	if pool == POOL_MANAGED {
		return nil, d.reject("CreateOffscreenPlainSurface", invalid("the pool cannot be POOL_MANAGED"))
	}
	s, err := d.newSurface(textureSpec{width: width, height: height, format: format, pool: pool, lockable: true})
	return s, d.reject("CreateOffscreenPlainSurface", err)
}

func (s *Surface) storage() driver.Surface {
	if s == nil {
		return driver.Surface{}
	}
	return driver.Surface{Texture: &s.texture.storage, Face: s.face, Level: s.level}
}

func (s *Surface) role() driver.Role { return s.texture.storage.Role }

// standsAlone reports whether the program owns the surface itself, and not through a texture
// or the device.
func (s *Surface) standsAlone() bool {
	return s != nil && s.texture != nil && s.texture.outer == nil && !s.texture.spec.backBuffer
}

// AddRef adds a reference to a surface that was created by itself.
func (s *Surface) AddRef() {
	if s.standsAlone() {
		s.texture.AddRef()
	}
}

// Release gives up a reference to a surface that was created by itself. It does nothing to a
// level of a texture or to the device's own buffers, which live as long as their owner.
func (s *Surface) Release() {
	if s.standsAlone() {
		s.texture.release()
	}
}

// GetContainer returns the texture that the surface is a level of, or nil.
func (s *Surface) GetContainer() BaseTexture { return s.texture.orBlank().outer }

// GetDesc describes the surface.
func (s *Surface) GetDesc() SurfaceDesc {
	if s.texture == nil {
		return SurfaceDesc{}
	}
	spec := &s.texture.spec
	width, height, depth := s.texture.storage.LevelSize(s.level)
	return SurfaceDesc{spec.format, spec.usage, spec.pool, spec.samples, width, height, depth}
}

// LockRect gives access to the texels of rect, or of the whole surface if rect is nil. In
// POOL_DEFAULT only dynamic textures, offscreen plain surfaces, lockable render targets and a
// back buffer without multisampling can be locked.
func (s *Surface) LockRect(rect *Rect, flags LockFlags) (LockedRect, error) {
	var part *pixel.Box
	if rect != nil {
		box := boxOf(rect.rectangle())
		part = &box
	}
	m, err := s.acquire(part, flags)
	return LockedRect{m.Data, m.Pitch}, s.texture.reject("LockRect", err)
}

// UnlockRect ends a lock. Later draws see what was written, and earlier ones do not.
func (s *Surface) UnlockRect() error { return s.texture.reject("UnlockRect", s.unlock()) }

func (s *Surface) acquire(part *pixel.Box, flags LockFlags) (pixel.Image, error) {
	desc := s.GetDesc()
	whole := pixel.Box{Right: desc.Width, Bottom: desc.Height, Back: desc.Depth}
	box := whole
	if part != nil {
		box = *part
	}
	if err := s.checkLock(box, whole, part != nil, flags); err != nil {
		return pixel.Image{}, err
	}
	m := s.lock.staging
	if s.role() == driver.Plain {
		m = s.storage().Image()
	} else {
		if m.Data == nil {
			m = pixel.NewImage(pixel.Format(desc.Format), desc.Width, desc.Height, 1)
		}
		if err := s.texture.device.core.Driver.Read(s.storage(), m); err != nil {
			return pixel.Image{}, rendererFailure(err)
		}
		s.lock.staging = m
	}
	box = pixel.Format(desc.Format).Cover(box, whole) // a write changes the whole of each block
	s.lock.held, s.lock.readOnly, s.lock.box = true, flags&LOCK_READONLY != 0, box
	return m.Sub(box), nil
}

func (s *Surface) checkLock(box, whole pixel.Box, partial bool, flags LockFlags) error {
	if err := s.texture.orBlank().usable(); err != nil {
		return err
	}
	spec := &s.texture.spec
	dynamic := spec.usage&USAGE_DYNAMIC != 0
	lockable := spec.pool != POOL_DEFAULT || dynamic || spec.lockable ||
		spec.backBuffer && s.role() == driver.ColorTarget && spec.samples == MULTISAMPLE_NONE
	switch {
	case !lockable:
		return invalid("it is in POOL_DEFAULT, and neither dynamic nor lockable")
	case s.lock.held:
		return invalid("it is already locked")
	case !contains(whole, box):
		return invalid("%+v is empty or not inside %+v", box, whole)
	case flags&LOCK_DISCARD != 0 && (!dynamic || partial):
		return invalid("LOCK_DISCARD needs USAGE_DYNAMIC and no rectangle")
	case spec.pool == POOL_DEFAULT && !blockAligned(spec.format, box, whole):
		return invalid("%+v cuts through blocks of %v", box, spec.format)
	}
	return nil
}

func contains(whole, b pixel.Box) bool {
	return min(b.Left, b.Top, b.Front) >= 0 && b.Left < b.Right && b.Top < b.Bottom && b.Front < b.Back &&
		b.Right <= whole.Right && b.Bottom <= whole.Bottom && b.Back <= whole.Back
}

func blockAligned(format Format, b, whole pixel.Box) bool {
	return pixel.Format(format).Cover(b, whole) == b
}

func (s *Surface) unlock() error {
	if err := s.texture.orBlank().usable(); err != nil {
		return err
	}
	if !s.lock.held {
		return invalid("it is not locked")
	}
	s.lock.held = false
	switch box := s.lock.box; {
	case s.lock.readOnly:
	case s.role() == driver.Plain:
		s.changed(box)
	default:
		s.write(image.Pt(box.Left, box.Top), s.lock.staging.Sub(box))
	}
	return nil
}

// changed announces that the device's copy of a plain surface was written.
func (s *Surface) changed(box pixel.Box) {
	s.texture.device.core.Driver.TextureChanged(s.storage(), box)
	s.texture.touch()
}

// write copies texels of the surface's own format into it.
func (s *Surface) write(at image.Point, src pixel.Image) {
	if s.role() != driver.Plain {
		s.texture.device.core.Driver.Write(s.storage(), at, src)
		s.texture.touch()
		return
	}
	box := pixel.Box{Left: at.X, Top: at.Y, Right: at.X + src.Width, Bottom: at.Y + src.Height, Back: src.Depth}
	s.storage().Image().Sub(box).CopyFrom(src)
	s.changed(box)
}

// Image returns a copy of a colour surface's picture, whatever its format and pool.
func (s *Surface) Image() (*image.NRGBA, error) {
	if err := s.readable(); err != nil {
		return nil, s.texture.reject("Image", err)
	}
	m := image.NewNRGBA(s.storage().Bounds())
	if err := s.read(m); err != nil {
		return nil, s.texture.reject("Image", err)
	}
	return m, nil
}

// ReadPixels is Image into the caller's memory, which must have the surface's size. It waits
// for queued draws, and allocates nothing.
func (s *Surface) ReadPixels(dst *image.NRGBA) error {
	err := s.readable()
	if err == nil {
		err = s.read(dst)
	}
	return s.texture.reject("ReadPixels", err)
}

func (s *Surface) readable() error {
	err := s.texture.orBlank().usable()
	if err == nil && s.role() == driver.DepthTarget {
		return invalid("a depth buffer cannot be read")
	}
	return err
}

func (s *Surface) read(dst *image.NRGBA) error {
	d, size := s.texture.device, s.storage().Bounds().Size()
	row := 4 * size.X
	if dst == nil || dst.Rect.Size() != size || dst.Stride < row || len(dst.Pix) < row || (len(dst.Pix)-row)/dst.Stride < size.Y-1 {
		return invalid("the image is not %d×%d like the surface", size.X, size.Y)
	}
	m := pixel.Image{Format: pixel.A8B8G8R8, Width: size.X, Height: size.Y, Depth: 1, Pitch: dst.Stride, SlicePitch: len(dst.Pix), Data: dst.Pix}
	if s.role() != driver.Plain {
		return rendererFailure(d.core.Driver.Read(s.storage(), m))
	}
	m.Convert(s.storage().Image(), d.palettes[d.state.palette])
	return nil
}
