package d3d9

import (
	"cmp"
	"slices"

	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
	"github.com/cascade9/cascade9/internal/region"
)

type textureHandle = driver.Handle[driver.Texture]

// texture is the storage of the three kinds of texture, and of a lone surface.
type texture struct {
	resource
	textureHandle
	storage  driver.Texture
	spec     textureSpec
	outer    BaseTexture // nil for a lone surface
	surfaces []Surface   // by driver.Surface.Index

	mipFilter TextureFilter
	mipsStale bool // automatic mipmaps are made when a draw needs them

	memory  []byte         // of all the surfaces of a plain texture
	dirty   []region.Boxes // by face, in POOL_SYSTEMMEM: what UpdateTexture must copy
	heights []pixel.RGBA   // level 0 as a displacement map reads it; nil until then, and after a change
	standIn *standIn       // nil until a draw reads the texture while it is a target
}

// blank stands behind the zero value of each kind of texture and of Surface. It has no device,
// so every use of it fails.
var blank texture

func (t *texture) orBlank() *texture {
	if t == nil {
		return &blank
	}
	return t
}

func (t *texture) conclude(call string, reason error) error {
	return t.orBlank().device.conclude(call, reason)
}

// textureSpec is the arguments of any call that creates a texture or a surface.
type textureSpec struct {
	kind                 ResourceType
	width, height, depth int
	levels               int
	usage                Usage
	format               Format
	pool                 Pool
	samples              MultisampleType
	lockable, backBuffer bool
}

const targetUsages = USAGE_RENDERTARGET | USAGE_DEPTHSTENCIL

func (d *Device) checkSpec(s textureSpec) error {
	const usages = targetUsages | USAGE_DYNAMIC | USAGE_AUTOGENMIPMAP | USAGE_DMAP | USAGE_SOFTWAREPROCESSING
	limit := d.limits.TextureSize
	copies := int(min(max(s.samples, 1), MULTISAMPLE_16_SAMPLES))
	switch s.kind {
	case RTYPE_VOLUMETEXTURE:
		limit = d.limits.VolumeSize
	case RTYPE_CUBETEXTURE:
		copies = 6
	}
	autoMips := s.usage&USAGE_AUTOGENMIPMAP != 0
	format := pixel.Format(s.format)
	switch {
	case d.closed:
		return errClosed
	case min(s.width, s.height, s.depth) < 1 || max(s.width, s.height, s.depth) > limit:
		return invalid("the size %d×%d×%d must be from 1 to %d each way", s.width, s.height, s.depth, limit)
	case int64(format.Pitch(s.width))*int64(format.Rows(s.height)*s.depth) > int64(maxTextureBytes/copies):
		return ErrOutOfVideoMemory.because("%d×%d×%d of %v, with all faces and samples, is more than the limit of %d MiB",
			s.width, s.height, s.depth, s.format, maxTextureBytes>>20)
	case s.levels < 0 || s.levels > pixel.FullLevels(s.width, s.height, s.depth):
		return invalid("%d levels are not from 0 to the %d of a full chain", s.levels, pixel.FullLevels(s.width, s.height, s.depth))
	case s.pool > POOL_SCRATCH:
		return invalid("%v is not a pool", s.pool)
	case s.usage&^usages != 0:
		return invalid("a texture cannot have %v", s.usage&^usages)
	case s.usage&targetUsages != 0 && (s.pool != POOL_DEFAULT || s.usage&USAGE_DYNAMIC != 0):
		return invalid("%v needs POOL_DEFAULT, and excludes USAGE_DYNAMIC", s.usage&targetUsages)
	case s.usage&USAGE_DYNAMIC != 0 && (s.pool == POOL_MANAGED || s.pool == POOL_SCRATCH),
		autoMips && s.pool >= POOL_SYSTEMMEM:
		return invalid("%v cannot be in %v", s.usage, s.pool)
	case s.usage&USAGE_DEPTHSTENCIL != 0 && s.levels > 1:
		return invalid("a depth texture has one level, not %d", s.levels)
	case autoMips && s.levels > 1:
		return invalid("USAGE_AUTOGENMIPMAP needs 0 or 1 levels, not %d", s.levels)
	}
	kind := s.kind
	if s.pool == POOL_SCRATCH {
		kind = RTYPE_SURFACE // a scratch resource need not suit the caps
	}
	// A displacement map can be made and bound even where the caps give it no use.
	if err := d.checkFormat(s.usage&^USAGE_DMAP, kind, s.format); err != nil {
		return invalid("%w", err)
	}
	return nil
}

func (d *Device) newTexture(spec textureSpec) (*texture, error) {
	if err := d.checkSpec(spec); err != nil {
		return nil, err
	}
	samples, err := d.sampleCount(spec.samples)
	if err != nil {
		return nil, err
	}
	levels := spec.levels
	if spec.usage&USAGE_AUTOGENMIPMAP != 0 {
		levels, spec.levels = 0, 1
	}
	if spec.usage&USAGE_DEPTHSTENCIL != 0 {
		levels, spec.levels = 1, 1
	}
	levels = cmp.Or(levels, pixel.FullLevels(spec.width, spec.height, spec.depth))
	spec.levels = cmp.Or(spec.levels, levels)

	t := &texture{spec: spec, mipFilter: TEXF_LINEAR, storage: driver.Texture{
		ID:      d.textureIDs.take(),
		Shape:   shapes[spec.kind],
		Role:    roles[spec.usage&targetUsages],
		Reading: readingOf(spec.format),
		Format:  pixel.Format(spec.format),
		Width:   spec.width, Height: spec.height, Depth: spec.depth,
		Levels: levels, Samples: samples,
		Bindable: spec.kind != RTYPE_SURFACE, BackBuffer: spec.backBuffer,
	}}
	t.textureHandle = driver.NewHandle(&t.storage)
	for i := range t.storage.Surfaces() {
		place := t.storage.Surface(i)
		t.surfaces = append(t.surfaces, Surface{textureHandle: t.textureHandle, texture: t, face: place.Face, level: place.Level})
	}
	if t.storage.Role == driver.Plain {
		t.allocate()
	}
	if spec.format != FMT_NULL {
		if err := d.core.Driver.CreateTexture(&t.storage); err != nil {
			d.textureIDs.giveBack(t.storage.ID)
			return nil, rendererFailure(err)
		}
	}
	t.resource = d.newResource(t.destroy)
	return t, nil
}

// allocate lays out the surfaces one after another, as Windows does.
func (t *texture) allocate() {
	format, total := t.storage.Format, 0
	for i := range t.surfaces {
		width, height, depth := t.storage.LevelSize(t.surfaces[i].level)
		m := pixel.Image{Format: format, Width: width, Height: height, Depth: depth, Pitch: format.Pitch(width)}
		m.SlicePitch = m.Pitch * format.Rows(height)
		t.storage.Images = append(t.storage.Images, m)
		total += m.SlicePitch * depth
	}
	t.memory = alignedBytes(total)
	rest := t.memory
	for i := range t.storage.Images {
		m := &t.storage.Images[i]
		size := m.SlicePitch * m.Depth
		m.Data, rest = rest[:size:size], rest[size:]
	}
	if t.spec.pool == POOL_SYSTEMMEM && t.storage.Bindable {
		t.dirty = make([]region.Boxes, t.storage.Faces())
		for face := range t.dirty {
			t.dirty[face].Add(t.surfaces[0].whole())
		}
	}
}

// memoryFrom returns what a lock of a face's level 0 reaches, and how many further surfaces lie in it.
func (t *texture) memoryFrom(face int) (further int, memory []byte) {
	if face == 0 {
		return len(t.surfaces) - 1, t.memory
	}
	size := len(t.memory) / t.storage.Faces()
	return t.storage.Levels - 1, t.memory[face*size:][:size:size]
}

func (t *texture) destroy() {
	d := t.device
	if t.spec.format != FMT_NULL {
		d.core.Driver.DestroyTexture(&t.storage)
	}
	d.textureIDs.giveBack(t.storage.ID)
	if t.standIn != nil {
		t.standIn.release()
	}
	t.storage.Images, t.memory, t.dirty, t.heights, t.standIn = nil, nil, nil, nil, nil
	for i := range t.surfaces {
		t.surfaces[i].lock = surfaceLock{}
	}
}

var (
	shapes = [...]driver.Shape{RTYPE_CUBETEXTURE: driver.Cube, RTYPE_VOLUMETEXTURE: driver.Volume}
	roles  = [...]driver.Role{USAGE_RENDERTARGET: driver.ColorTarget, USAGE_DEPTHSTENCIL: driver.DepthTarget}
)

func readingOf(format Format) driver.Reading {
	switch {
	case format == FMT_INTZ:
		return driver.AsDepth
	case format == FMT_DF16 || format == FMT_DF24:
		return driver.AsDepthInRed
	case format.info().Depth:
		return driver.AsComparison
	case format.info().Paletted:
		return driver.ThroughPalette
	}
	return driver.AsColor
}

// surface returns a level that the program may see, which automatic mipmaps are not.
func (t *texture) surface(face CubeMapFace, level int) (*Surface, error) {
	if err := t.orBlank().usable(); err != nil {
		return nil, err
	}
	switch {
	case face >= CubeMapFace(t.storage.Faces()):
		return nil, invalid("%v is not a face", face)
	case level < 0 || level >= t.spec.levels:
		return nil, invalid("level %d is not from 0 to %d", level, t.spec.levels-1)
	}
	return &t.surfaces[int(face)*t.storage.Levels+level], nil
}

func (t *texture) locked() bool {
	return slices.ContainsFunc(t.surfaces, func(s Surface) bool { return s.lock.held })
}

// touch notes that the texture's contents have changed.
func (t *texture) touch() {
	t.mipsStale = t.spec.usage&USAGE_AUTOGENMIPMAP != 0
	t.device.state.Dirty |= driver.DirtyTextures
	t.heights = nil
	if t.standIn != nil {
		clear(t.standIn.fresh)
	}
}

// refreshMips makes each automatic level from the one above it.
func (t *texture) refreshMips() {
	if !t.mipsStale {
		return
	}
	kernel := pixel.Area
	if t.mipFilter == TEXF_POINT {
		kernel = pixel.Nearest
	}
	drv := t.device.core.Driver
	for i := range t.surfaces {
		dst := t.surfaces[i].storage()
		if dst.Level == 0 {
			continue
		}
		src := t.surfaces[i-1].storage()
		if t.storage.Role != driver.Plain {
			drv.Stretch(dst, dst.Bounds(), src, src.Bounds(), kernel == pixel.Area)
			continue
		}
		from, to := src.Image(), dst.Image()
		pixel.Resize(from.Size(), to.Size(), kernel,
			func(texels []pixel.RGBA, band pixel.Box) { from.Sub(band).Decode(texels, nil) },
			func(texels []pixel.RGBA, band pixel.Box) { to.Sub(band).Encode(texels) })
		drv.TextureChanged(dst, to.Bounds())
	}
	t.touch()
	t.mipsStale = false
}
