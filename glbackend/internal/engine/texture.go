package engine

import (
	"cmp"
	"math/bits"
	"slices"
	"unsafe"

	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
	"github.com/go-gl/gl/v3.3-core/gl"
)

// texture is the recorder's side of a texture or surface.
type texture struct {
	*driver.Texture
	stored [4]bool
	srgb   bool // its format has an sRGB form
	views  []*view
	newest *view // of a target: the view that holds its contents
}

// view is a GL copy of a texture. In GL 3.3 sRGB decoding and the base level belong to the
// texture, and in Direct3D to the sampler, so each combination that is sampled gets a copy.
// Nearly every texture has one.
type view struct {
	viewKey
	storage *storage
	layer   int

	stale   []pixel.Box // of a plain texture: what has changed, by driver.Surface.Index
	dirty   bool
	palette *pixel.Palette
}

type viewKey struct {
	srgb bool
	base int
}

// textures keeps 2D textures of one size and format as layers of array textures, so that
// draws that differ in their texture need no change of state.
type textures struct {
	all     driver.Table[texture]
	counts  map[storageDesc]int        // how many textures could share an array
	arrays  map[storageDesc][]*storage // those with a free layer
	shared  []*texture
	adopted uint32 // the host's texture that CreateTexture is to wrap
}

const largestArray = 16 << 20 // bytes, at four a texel

func (t *textures) init() { t.counts, t.arrays = map[storageDesc]int{}, map[storageDesc][]*storage{} }

func (e *Engine) describe(t *driver.Texture, key viewKey) storageDesc {
	width, height, depth := t.LevelSize(key.base)
	desc := storageDesc{
		target: [...]uint32{driver.Flat: gl.TEXTURE_2D_ARRAY, driver.Cube: gl.TEXTURE_CUBE_MAP, driver.Volume: gl.TEXTURE_3D}[t.Shape],
		format: formatOf(t.Format, key.srgb),
		width:  width, height: height, depth: depth, levels: t.Levels - key.base, samples: t.Samples,
	}
	switch forms, compressed := compressedFormats[t.Format]; {
	case compressed && e.gl.features.s3tc && t.Shape != driver.Volume:
		desc.format = pick(key.srgb, forms[1], forms[0])
	case t.Shared:
		desc.target = gl.TEXTURE_2D
	case t.Role == driver.DepthTarget:
		desc.target, desc.format = gl.RENDERBUFFER, depthStencil
	case t.Role == driver.ColorTarget && !t.Bindable:
		// It is never sampled, so one copy serves with and without sRGB writes.
		desc.target, desc.format = gl.RENDERBUFFER, formatOf(t.Format, driver.HasSRGB(t.Format))
	}
	return desc
}

func (e *Engine) CreateTexture(from *driver.Texture) error {
	all := &e.textures
	from.Shared = all.adopted != 0
	t := &texture{Texture: from, stored: infoOf(from.Format).Stored, srgb: driver.HasSRGB(from.Format)}
	*all.all.At(from.ID) = t
	if from.Role == driver.Plain {
		all.counts[e.describe(from, viewKey{})]++
		return nil
	}
	t.newest = e.newView(t, viewKey{})
	switch s := t.newest.storage; {
	case from.Shared:
		s.name, all.shared = all.adopted, append(all.shared, t)
		return nil
	case from.BackBuffer && from.Role == driver.ColorTarget && e.gl.host != nil && e.gl.host.Direct:
		s.host, s.format = true, rgba8
		return nil
	default:
		s.hostDepth = from.BackBuffer
	}
	for i := range from.Faces() * from.Levels {
		surface := driver.Surface{Texture: from, Face: i / from.Levels, Level: i % from.Levels}
		if from.Role == driver.DepthTarget {
			e.Clear(driver.Clear{Rect: surface.Bounds(), DepthBuffer: surface, Depth: true, Stencil: true, DepthValue: 1})
		} else {
			e.Clear(driver.Clear{Rect: surface.Bounds(), Target: surface, Color: true})
		}
	}
	err := e.wait() // so that running out of memory is this call's failure
	if err != nil {
		e.DestroyTexture(from)
	}
	return err
}

// Adopt calls create, whose render-target texture becomes a name for the host's.
func (e *Engine) Adopt(name uint32, create func()) {
	e.textures.adopted = name
	create()
	e.textures.adopted = 0
}

// Embedded reports whether the engine draws with a host's context.
func (e *Engine) Embedded() bool { return e.gl.host != nil }

func (e *Engine) DestroyTexture(from *driver.Texture) {
	all := &e.textures
	t := all.all[from.ID]
	if from.Shared {
		e.returnSharedTextures()
		all.shared = slices.DeleteFunc(all.shared, func(other *texture) bool { return other == t })
	}
	if desc := e.describe(from, viewKey{}); from.Role == driver.Plain {
		if all.counts[desc]--; all.counts[desc] == 0 {
			delete(all.counts, desc)
		}
	}
	for _, v := range t.views {
		e.freeLayer(v.storage, v.layer)
	}
	all.all[from.ID] = nil
	e.submitIfFull()
}

func (e *Engine) newView(t *texture, key viewKey) *view {
	v, desc := &view{viewKey: key, dirty: true}, e.describe(t.Texture, key)
	if t.Role == driver.Plain && t.Shape == driver.Flat {
		v.storage, v.layer = e.takeLayer(desc, e.textures.counts[e.describe(t.Texture, viewKey{})])
	} else {
		v.storage = newStorage(desc)
	}
	for _, m := range t.Images {
		v.stale = append(v.stale, m.Bounds())
	}
	t.views = append(t.views, v)
	return v
}

// takeLayer finds room in an array. A new array has room for as many textures as there are of
// that kind, so little is wasted.
func (e *Engine) takeLayer(desc storageDesc, peers int) (*storage, int) {
	open := e.textures.arrays[desc]
	if len(open) == 0 {
		s := newStorage(desc)
		s.depth = max(1, min(1<<bits.Len(uint(peers-1)), e.gl.features.arrayLayers, largestArray/(4*desc.width*desc.height)))
		for layer := range s.depth {
			s.freeLayers = append(s.freeLayers, s.depth-1-layer)
		}
		open = append(open, s)
	}
	s := open[len(open)-1]
	layer := s.freeLayers[len(s.freeLayers)-1]
	if s.freeLayers = s.freeLayers[:len(s.freeLayers)-1]; len(s.freeLayers) == 0 {
		open = open[:len(open)-1]
	}
	e.textures.setOpen(desc, open)
	return s, layer
}

func (e *Engine) freeLayer(s *storage, layer int) {
	desc := s.storageDesc
	desc.depth = 1
	open := slices.DeleteFunc(e.textures.arrays[desc], func(other *storage) bool { return other == s })
	if s.freeLayers = append(s.freeLayers, layer); s.target == gl.TEXTURE_2D_ARRAY && len(s.freeLayers) < s.depth {
		open = append(open, s)
	} else {
		e.deleteStorage(s)
	}
	e.textures.setOpen(desc, open)
}

func (t *textures) setOpen(desc storageDesc, open []*storage) {
	if t.arrays[desc] = open; len(open) == 0 {
		delete(t.arrays, desc)
	}
}

func (e *Engine) TextureChanged(s driver.Surface, box pixel.Box) {
	for _, v := range e.textures.all[s.Texture.ID].views {
		old := cmp.Or(v.stale[s.Index()], box)
		v.stale[s.Index()], v.dirty = pixel.Box{
			Left: min(old.Left, box.Left), Top: min(old.Top, box.Top), Front: min(old.Front, box.Front),
			Right: max(old.Right, box.Right), Bottom: max(old.Bottom, box.Bottom), Back: max(old.Back, box.Back),
		}, true
	}
}

// wrote notes that a target's newest view has changed.
func (t *texture) wrote() {
	for _, v := range t.views {
		v.dirty = v != t.newest
	}
}

// viewOf returns a view that is up to date.
func (e *Engine) viewOf(t *texture, key viewKey, palette *pixel.Palette) *view {
	var v *view
	for _, other := range t.views {
		if other.viewKey == key {
			v = other
		}
	}
	if v == nil {
		v = e.newView(t, key)
	}
	if v.palette != palette && (t.Format == pixel.P8 || t.Format == pixel.A8P8) {
		v.palette, v.dirty = palette, true
		for i, m := range t.Images {
			v.stale[i] = m.Bounds()
		}
	}
	if v.dirty && v != t.newest {
		e.refresh(t, v)
	}
	v.dirty = false
	return v
}

func (v *view) attachment(s driver.Surface) attachment {
	return attachment{v.storage, int32(s.Level - v.base), int32(v.layer + s.Face)}
}

func (e *Engine) refresh(t *texture, v *view) {
	for i := range t.Faces() * t.Levels {
		switch s := (driver.Surface{Texture: t.Texture, Face: i / t.Levels, Level: i % t.Levels}); {
		case s.Level < v.base:
		case t.Role != driver.Plain:
			record(e, &e.batch.blits, blitKind, blitCommand{src: t.newest.attachment(s), dst: v.attachment(s), from: s.Bounds(), to: s.Bounds()})
		case v.stale[i] != pixel.Box{}:
			box, m := v.stale[i], s.Image()
			if v.storage.format.compressed() {
				box.Right, box.Bottom = min(alignUp(box.Right, pixel.BlockSize), m.Width), min(alignUp(box.Bottom, pixel.BlockSize), m.Height)
			}
			e.upload(v.attachment(s), box, m.Sub(box), v.palette)
			v.stale[i] = pixel.Box{}
		}
	}
}

// upload copies src into the batch, in the form that GL takes, to be put at the corner of box.
func (e *Engine) upload(dst attachment, box pixel.Box, src pixel.Image, palette *pixel.Palette) {
	_, _, texelSize := dst.storage.format.transfer()
	size, rowBytes := src.Texels()*texelSize, src.Format.RowBytes(src.Width)
	if dst.storage.format.compressed() {
		size = rowBytes * src.Format.Rows(src.Height)
	}
	data, room := e.batch.reserve(size)
	switch {
	case dst.storage.format.compressed():
		pixel.Image{Format: src.Format, Width: src.Width, Height: src.Height, Depth: 1, Pitch: rowBytes, SlicePitch: size, Data: room}.CopyFrom(src)
	case dst.storage.format.eightBit():
		src.DecodeBGRA8(room, palette)
	default:
		src.Decode(asColors(room), palette)
	}
	box.Right, box.Bottom, box.Back = box.Left+src.Width, box.Top+src.Height, box.Front+src.Depth
	record(e, &e.batch.uploads, uploadKind, uploadCommand{dst, box, data})
}

func asColors(data []byte) []pixel.RGBA {
	return unsafe.Slice((*pixel.RGBA)(pointerTo(data)), len(data)/int(unsafe.Sizeof(pixel.RGBA{})))
}
