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

// SurfaceDesc describes a surface or a level of a texture.
type SurfaceDesc struct {
	Format          Format
	Usage           Usage
	Pool            Pool
	MultiSampleType MultisampleType
	Width, Height   int
	Depth           int // 1 unless it is a level of a volume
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
		return nil, d.conclude("CreateRenderTarget", invalid("a target with %v cannot be lockable", samples))
	}
	s, err := d.newSurface(textureSpec{
		width: width, height: height, format: format, usage: USAGE_RENDERTARGET, samples: samples, lockable: lockable,
	})
	return s, d.conclude("CreateRenderTarget", err)
}

// CreateDepthStencilSurface makes a depth buffer, cleared to 1 with stencil 0. It serves any
// render target that is no larger and has as many samples.
func (d *Device) CreateDepthStencilSurface(width, height int, format Format, samples MultisampleType) (*Surface, error) {
	s, err := d.newSurface(textureSpec{width: width, height: height, format: format, usage: USAGE_DEPTHSTENCIL, samples: samples})
	return s, d.conclude("CreateDepthStencilSurface", err)
}

// CreateOffscreenPlainSurface makes a lockable surface to copy from and to.
func (d *Device) CreateOffscreenPlainSurface(width, height int, format Format, pool Pool) (*Surface, error) {
	if pool == POOL_MANAGED {
		return nil, d.conclude("CreateOffscreenPlainSurface", invalid("the pool cannot be POOL_MANAGED"))
	}
	s, err := d.newSurface(textureSpec{width: width, height: height, format: format, pool: pool, lockable: true})
	return s, d.conclude("CreateOffscreenPlainSurface", err)
}

func (s *Surface) storage() driver.Surface {
	if s == nil {
		return driver.Surface{}
	}
	return driver.Surface{Texture: &s.texture.storage, Face: s.face, Level: s.level}
}

func (s *Surface) role() driver.Role { return s.texture.storage.Role }

// isNull reports whether the surface is a target that takes no colour, of which renderers know nothing.
func (s *Surface) isNull() bool { return s.texture.spec.format == FMT_NULL }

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

// changed announces that the device's copy of a plain surface was written.
func (s *Surface) changed(box pixel.Box) { s.announce(box, true) }

func (s *Surface) announce(box pixel.Box, dirty bool) {
	s.texture.device.core.Driver.TextureChanged(s.storage(), box)
	s.texture.touch()
	if dirty {
		s.markDirty(box)
	}
}

// write copies texels into the surface, converting their format.
func (s *Surface) write(at image.Point, src pixel.Image) {
	area := image.Rect(0, 0, src.Width, src.Height).Add(at)
	if s.role() == driver.Plain {
		s.storage().Image().Sub(boxOf(area)).Convert(src, nil)
		s.changed(boxOf(area))
		return
	}
	format := s.storage().Texture.Format
	if src.Format != format {
		converted := pixel.NewImage(format, src.Width, src.Height, 1)
		converted.Convert(src, nil)
		src = converted
	}
	s.willChange(area == s.storage().Bounds())
	s.texture.device.core.Driver.Write(s.storage(), at, src)
	s.texture.touch()
}

// Image returns a copy of a colour surface's picture, whatever its format and pool.
func (s *Surface) Image() (*image.NRGBA, error) {
	if err := s.readable(); err != nil {
		return nil, s.texture.conclude("Image", err)
	}
	m := image.NewNRGBA(s.storage().Bounds())
	if err := s.read(m); err != nil {
		return nil, s.texture.conclude("Image", err)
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
	return s.texture.conclude("ReadPixels", err)
}

func (s *Surface) readable() error {
	err := s.texture.orBlank().usable()
	switch {
	case err != nil:
		return err
	case s.role() == driver.DepthTarget:
		return invalid("a depth buffer cannot be read")
	case s.isNull():
		return errNullTarget
	}
	return nil
}

func (s *Surface) read(dst *image.NRGBA) error {
	d, size := s.texture.device, s.storage().Bounds().Size()
	row := 4 * size.X
	if dst == nil || dst.Rect.Size() != size || dst.Stride < row || len(dst.Pix) < row || (len(dst.Pix)-row)/dst.Stride < size.Y-1 {
		return invalid("the image is not %d×%d like the surface", size.X, size.Y)
	}
	m := pixel.Image{
		Format: pixel.A8B8G8R8, Width: size.X, Height: size.Y, Depth: 1,
		Pitch: dst.Stride, SlicePitch: len(dst.Pix), Data: dst.Pix,
	}
	if s.role() != driver.Plain {
		return rendererFailure(d.core.Driver.Read(s.storage(), m))
	}
	m.Convert(s.storage().Image(), d.palettes[d.state.palette])
	return nil
}
