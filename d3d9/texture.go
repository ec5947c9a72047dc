package d3d9

import (
	"github.com/cascade9/cascade9/caps"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
)

// BaseTexture is a [Texture], a [CubeTexture] or a [VolumeTexture].
type BaseTexture interface {
	AddRef()
	Release()
	GetType() ResourceType
	GetLevelCount() int
	GetLevelDesc(level int) (SurfaceDesc, error)
	SetLOD(level int) int
	GetLOD() int

	base() *texture
}

// Texture is a two-dimensional texture with one or more mip levels.
type Texture struct{ *texture }

// CubeTexture is six square faces, looked up by a direction.
type CubeTexture struct{ *texture }

// VolumeTexture is a three-dimensional texture.
type VolumeTexture struct{ *texture }

// A nil pointer of any of the three unbinds, as a nil BaseTexture does.

func (t *Texture) base() *texture {
	if t == nil {
		return nil
	}
	return t.orBlank()
}
func (t *CubeTexture) base() *texture   { return (*Texture)(t).base() }
func (t *VolumeTexture) base() *texture { return (*Texture)(t).base() }

// CreateTexture makes a texture filled with zeros. Levels 0 means a full mip chain. Any size up
// to the caps' limit will do, for every format.
func (d *Device) CreateTexture(width, height, levels int, usage Usage, format Format, pool Pool) (*Texture, error) {
	t, err := d.newTexture(textureSpec{
		kind: RTYPE_TEXTURE, width: width, height: height, depth: 1,
		levels: levels, usage: usage, format: format, pool: pool,
	})
	if err != nil {
		return nil, d.conclude("CreateTexture", err)
	}
	outer := &Texture{t}
	t.outer = outer
	return outer, nil
}

// CreateCubeTexture is CreateTexture for a cube whose faces are size texels square.
func (d *Device) CreateCubeTexture(size, levels int, usage Usage, format Format, pool Pool) (*CubeTexture, error) {
	t, err := d.newTexture(textureSpec{
		kind: RTYPE_CUBETEXTURE, width: size, height: size, depth: 1,
		levels: levels, usage: usage, format: format, pool: pool,
	})
	if err != nil {
		return nil, d.conclude("CreateCubeTexture", err)
	}
	outer := &CubeTexture{t}
	t.outer = outer
	return outer, nil
}

// CreateVolumeTexture is CreateTexture for a volume.
func (d *Device) CreateVolumeTexture(width, height, depth, levels int, usage Usage, format Format, pool Pool) (*VolumeTexture, error) {
	t, err := d.newTexture(textureSpec{
		kind: RTYPE_VOLUMETEXTURE, width: width, height: height, depth: depth,
		levels: levels, usage: usage, format: format, pool: pool,
	})
	if err != nil {
		return nil, d.conclude("CreateVolumeTexture", err)
	}
	outer := &VolumeTexture{t}
	t.outer = outer
	return outer, nil
}

// bindable explains why SetTexture must refuse t, if it must.
func (d *Device) bindable(t *texture) error {
	switch {
	case t == nil:
		return nil
	case t.spec.format == FMT_NULL:
		return errNullTarget
	case t.spec.pool == POOL_SCRATCH:
		return invalid("the pool is POOL_SCRATCH, which cannot be bound")
	case t.spec.pool == POOL_SYSTEMMEM && d.hardware.DevCaps&caps.DEVCAPS_TEXTURESYSTEMMEMORY == 0:
		return invalid("the pool is POOL_SYSTEMMEM, and the caps lack DEVCAPS_TEXTURESYSTEMMEMORY")
	}
	return t.usableOn(d)
}

// AddRef adds a reference, which needs a Release of its own.
func (t *texture) AddRef() { t.orBlank().resource.AddRef() }

// GetType returns RTYPE_TEXTURE, RTYPE_CUBETEXTURE or RTYPE_VOLUMETEXTURE.
func (t *texture) GetType() ResourceType { return t.orBlank().spec.kind }

// GetLevelCount returns the number of mip levels, which is 1 with USAGE_AUTOGENMIPMAP.
func (t *texture) GetLevelCount() int { return t.orBlank().spec.levels }

// GetLevelDesc describes a mip level.
func (t *texture) GetLevelDesc(level int) (SurfaceDesc, error) {
	s, err := t.surface(0, level)
	if err != nil {
		return SurfaceDesc{}, t.conclude("GetLevelDesc", err)
	}
	return s.GetDesc(), nil
}

// SetLOD hides the levels of a managed texture that are larger than level, and returns the
// previous setting. In other pools it does nothing and returns 0.
func (t *texture) SetLOD(level int) int {
	previous := t.GetLOD()
	if t.orBlank().spec.pool == POOL_MANAGED {
		store(&t.device.state, &t.storage.LOD, min(max(level, 0), t.spec.levels-1), driver.DirtyTextures)
	}
	return previous
}

// GetLOD returns what SetLOD set.
func (t *texture) GetLOD() int { return t.orBlank().storage.LOD }

// SetAutoGenFilterType chooses the filter for automatic mipmaps. All but TEXF_POINT act as
// TEXF_LINEAR, the default.
func (t *texture) SetAutoGenFilterType(filter TextureFilter) error {
	err := t.orBlank().usable()
	switch {
	case err != nil:
	case filter == TEXF_NONE || !filter.exists():
		err = invalid("%v is not a filter", filter)
	case filter != t.mipFilter:
		t.mipFilter = filter
		t.touch()
	}
	return t.conclude("SetAutoGenFilterType", err)
}

// GetAutoGenFilterType returns the filter for automatic mipmaps.
func (t *texture) GetAutoGenFilterType() TextureFilter { return t.orBlank().mipFilter }

// GenerateMipSubLevels brings automatic mipmaps up to date now, and not when a draw next
// needs them.
func (t *texture) GenerateMipSubLevels() {
	if t.orBlank().usable() == nil {
		t.refreshMips()
	}
}

// GetSurfaceLevel returns a mip level as a surface.
func (t *Texture) GetSurfaceLevel(level int) (*Surface, error) {
	s, err := t.surface(0, level)
	return s, t.conclude("GetSurfaceLevel", err)
}

// LockRect is [Surface.LockRect] for a mip level.
func (t *Texture) LockRect(level int, rect *Rect, flags LockFlags) (LockedRect, error) {
	return (*CubeTexture)(t).LockRect(0, level, rect, flags)
}

// UnlockRect ends the lock of a mip level.
func (t *Texture) UnlockRect(level int) error { return t.unlock("UnlockRect", 0, level) }

// GetCubeMapSurface returns a mip level of a face as a surface.
func (t *CubeTexture) GetCubeMapSurface(face CubeMapFace, level int) (*Surface, error) {
	s, err := t.surface(face, level)
	return s, t.conclude("GetCubeMapSurface", err)
}

// LockRect is [Surface.LockRect] for a mip level of a face.
func (t *CubeTexture) LockRect(face CubeMapFace, level int, rect *Rect, flags LockFlags) (LockedRect, error) {
	s, err := t.surface(face, level)
	if err != nil {
		return LockedRect{}, t.conclude("LockRect", err)
	}
	return s.LockRect(rect, flags)
}

// UnlockRect ends the lock of a mip level of a face.
func (t *CubeTexture) UnlockRect(face CubeMapFace, level int) error {
	return t.unlock("UnlockRect", face, level)
}

// LockedBox is the memory of a locked part of a volume, valid until it is unlocked.
type LockedBox struct {
	Bits                 []byte // from the box's first texel on
	RowPitch, SlicePitch int    // bytes from one row, and one slice, to the next
}

// LockBox is [Surface.LockRect] for a box of a mip level, or all of it if box is nil.
func (t *VolumeTexture) LockBox(level int, box *Box, flags LockFlags) (LockedBox, error) {
	var m pixel.Image
	s, err := t.surface(0, level)
	if err == nil {
		m, err = s.acquire(box.texels(), flags)
	}
	return LockedBox{m.Data, m.Pitch, m.SlicePitch}, t.conclude("LockBox", err)
}

// UnlockBox ends the lock of a mip level.
func (t *VolumeTexture) UnlockBox(level int) error { return t.unlock("UnlockBox", 0, level) }

func (t *texture) unlock(call string, face CubeMapFace, level int) error {
	s, err := t.surface(face, level)
	if err == nil {
		err = s.unlock()
	}
	return t.conclude(call, err)
}
