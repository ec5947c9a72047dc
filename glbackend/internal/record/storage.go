package record

import (
	"math/bits"
	"slices"

	"github.com/cascade9/cascade9/glbackend/internal/batch"
	"github.com/cascade9/cascade9/glbackend/internal/gl"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/generate/key"
	"github.com/cascade9/cascade9/internal/pixel"
)

// storage is one GL texture. Plain 2D textures of one size and format are layers of arrays, so
// that draws that differ in their texture need no change of state.
type storage struct {
	batch.Storage
	handle batch.Texture
	owner  batch.Owner

	// Of an array that views share.
	family *family
	layers []*view
	used   int
}

// family is the Plain 2D textures, or the views of them, that could share an array.
type family struct {
	layer    batch.Storage
	textures int        // that have this form as their first view
	open     []*storage // the arrays that have a free layer
	arrays   int
}

// Every Direct3D format but DXT is widened on the CPU to one of a few with four channels, so that
// GL's rules for missing channels, swizzles and border colours never come into it.
var (
	precisions = [...]gl.Enum{pixel.Unorm8: gl.RGBA8, pixel.Unorm16: gl.RGBA16, pixel.Half: gl.RGBA16F, pixel.Float: gl.RGBA32F}

	compressedFormats = map[pixel.Format]struct{ linear, srgb gl.Enum }{
		pixel.DXT1: {gl.COMPRESSED_RGBA_S3TC_DXT1_EXT, gl.COMPRESSED_SRGB_ALPHA_S3TC_DXT1_EXT},
		pixel.DXT2: {gl.COMPRESSED_RGBA_S3TC_DXT3_EXT, gl.COMPRESSED_SRGB_ALPHA_S3TC_DXT3_EXT},
		pixel.DXT3: {gl.COMPRESSED_RGBA_S3TC_DXT3_EXT, gl.COMPRESSED_SRGB_ALPHA_S3TC_DXT3_EXT},
		pixel.DXT4: {gl.COMPRESSED_RGBA_S3TC_DXT5_EXT, gl.COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT},
		pixel.DXT5: {gl.COMPRESSED_RGBA_S3TC_DXT5_EXT, gl.COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT},
	}

	textureTargets = [...]gl.Enum{
		key.Layer: gl.TEXTURE_2D_ARRAY, key.Flat: gl.TEXTURE_2D, key.Volume: gl.TEXTURE_3D,
		key.Cube: gl.TEXTURE_CUBE_MAP, key.CubeLayers: gl.TEXTURE_2D_ARRAY,
	}
)

func (r *Recorder) formatOf(t *texture, srgb bool) gl.Enum {
	forms, compressed := compressedFormats[t.Format]
	compressed = compressed && r.Features.S3TC && t.Shape != driver.Volume
	switch {
	case t.Role == driver.DepthTarget:
		return gl.DEPTH24_STENCIL8
	case compressed && srgb:
		return forms.srgb
	case compressed:
		return forms.linear
	case srgb:
		return gl.SRGB8_ALPHA8
	case t.info.Precision == pixel.Unorm16 && !r.Features.Unorm16:
		return gl.RGBA32F
	}
	return precisions[t.info.Precision]
}

// describe returns the storage that a view would need by itself.
func (r *Recorder) describe(t *texture, k viewKey) batch.Storage {
	kind := key.KindOf(t.Texture, r.current.target)
	s := batch.Storage{Target: textureTargets[kind], Format: r.formatOf(t, k.srgb), Levels: t.Levels - k.base, Samples: t.Samples}
	s.Width, s.Height, s.Depth = t.LevelSize(k.base)
	if kind == key.CubeLayers {
		s.Depth = t.Faces()
	}
	if t.Samples > 1 {
		s.Target = gl.RENDERBUFFER
	}
	return s
}

func (r *Recorder) ownerOf(t *texture) batch.Owner {
	switch {
	case t.Shared && len(t.views) == 0:
		return batch.HostTexture
	case t.BackBuffer && r.Direct && t.Role == driver.ColorTarget:
		return batch.HostColor
	case t.BackBuffer && r.Direct:
		return batch.HostDepth
	}
	return batch.Own
}

func (r *Recorder) newStorage(form batch.Storage, owner batch.Owner) *storage {
	s := &storage{Storage: form, handle: r.textures.handles.take(), owner: owner}
	listed(r, batch.CreateTexture, &r.batch.NewTextures, batch.NewTexture{Texture: s.handle, Storage: form, Owner: owner})
	return s
}

func (r *Recorder) deleteStorage(s *storage) {
	r.command(batch.DeleteTexture, uint32(s.handle))
	r.textures.handles.giveBack(s.handle)
}

func (t *texture) sharesArrays() bool { return t.Role == driver.Plain && t.Shape == driver.Flat }

func (r *Recorder) familyOf(layer batch.Storage) *family {
	all := &r.textures
	if all.families == nil {
		all.families = map[batch.Storage]*family{}
	}
	if all.families[layer] == nil {
		all.families[layer] = &family{layer: layer}
	}
	return all.families[layer]
}

func (r *Recorder) joinFamily(t *texture) {
	if t.sharesArrays() {
		t.family = r.familyOf(r.describe(t, viewKey{}))
		t.family.textures++
	}
}

func (r *Recorder) leaveFamily(t *texture) {
	if t.family != nil {
		t.family.textures--
		r.forgetIfEmpty(t.family)
	}
}

func (r *Recorder) forgetIfEmpty(f *family) {
	if f.textures == 0 && f.arrays == 0 {
		delete(r.textures.families, f.layer)
	}
}

const largestArray = 8 << 20 // bytes, at four a texel

// place gives a view its storage. A new array has room for as many textures as there are of that
// kind, so little is wasted.
func (r *Recorder) place(v *view) {
	t := v.texture
	form := r.describe(t, v.viewKey)
	if !t.sharesArrays() {
		v.storage = r.newStorage(form, r.ownerOf(t))
		return
	}
	f := r.familyOf(form)
	if len(f.open) == 0 {
		peers := 1 << bits.Len(uint(t.family.textures-1))
		form.Depth = max(1, min(peers, r.Features.ArrayLayers, largestArray/4/(form.Width*form.Height)))
		array := r.newStorage(form, batch.Own)
		array.family, array.layers = f, make([]*view, form.Depth)
		f.open = append(f.open, array)
		f.arrays++
	}
	array := f.open[len(f.open)-1]
	v.storage, v.layer = array, slices.Index(array.layers, nil)
	array.layers[v.layer] = v
	array.used++
	if array.used == len(array.layers) {
		f.open = f.open[:len(f.open)-1]
	}
}

// dropView also gives up an array that has become mostly empty, so that a few textures cannot keep
// it. They are uploaded again when they are next drawn with.
func (r *Recorder) dropView(v *view) {
	const sparse = 4 // layers for each that is in use
	v.texture.forget(v)
	s, f := v.storage, v.storage.family
	if f == nil {
		r.deleteStorage(s)
		return
	}
	if s.used == len(s.layers) {
		f.open = append(f.open, s)
	}
	s.layers[v.layer] = nil
	s.used--
	if s.used*sparse > len(s.layers) {
		return
	}
	for _, other := range s.layers {
		if other != nil {
			other.texture.forget(other)
		}
	}
	r.deleteStorage(s)
	f.open = slices.DeleteFunc(f.open, func(other *storage) bool { return other == s })
	f.arrays--
	r.forgetIfEmpty(f)
	r.current.dirty |= driver.DirtyTextures
}

func (t *texture) forget(v *view) {
	t.views = slices.DeleteFunc(t.views, func(other *view) bool { return other == v })
}
