package record

import (
	"slices"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/glbackend/internal/batch"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
	"github.com/cascade9/cascade9/internal/region"
)

type textures struct {
	hostColor batch.Texture // the newest back buffer that stands for a host's framebuffer
	all       driver.Table[texture]
	handles   handles[batch.Texture]
	families  map[batch.Storage]*family // by the storage of one layer
	shared    []*texture
	adopting  bool
}

// texture is the recorder's side of a texture or surface.
type texture struct {
	*driver.Texture
	info    pixel.Info
	stored  batch.Channels
	hasSRGB bool // GL can decode and encode it
	family  *family

	views  []*view
	newest *view // of a target: the view that holds its contents
	crops  crops
}

// view is a GL copy of a texture. In GL 3.3 sRGB decoding and the base level belong to the
// texture, and in Direct3D to the sampler, so each combination that is sampled gets a copy.
// Nearly every texture has one.
type view struct {
	viewKey
	texture *texture
	storage *storage
	layer   int

	outdated bool
	stale    []region.Boxes // of a Plain texture: what has changed, by driver.Surface.Index
}

type viewKey struct {
	srgb bool
	base int
}

func (t *texture) keyFor(states *driver.SamplerTable) viewKey {
	k := viewKey{srgb: t.hasSRGB && states[d3d9.SAMP_SRGBTEXTURE]&1 != 0, base: t.LOD}
	if d3d9.TextureFilter(states[d3d9.SAMP_MIPFILTER]) != d3d9.TEXF_NONE {
		k.base = max(k.base, int(min(states[d3d9.SAMP_MAXMIPLEVEL], driver.Word(t.Levels-1))))
	}
	return k
}

func (v *view) image(s driver.Surface) batch.Image {
	return batch.Image{Texture: v.storage.handle, Level: int32(s.Level - v.base), Layer: int32(v.layer + s.Face)}
}

func (r *Recorder) textureOf(s driver.Surface) *texture { return r.textures.all[s.Texture.ID] }

// Adopt calls create, whose render-target texture then stands for the one that the host has offered.
func (r *Recorder) Adopt(create func()) {
	r.textures.adopting = true
	create()
	r.textures.adopting = false
}

func (r *Recorder) CreateTexture(from *driver.Texture) error {
	from.Shared = r.textures.adopting
	t := &texture{Texture: from, hasSRGB: driver.HasSRGB(from.Format) && from.Reading == driver.AsColor}
	t.info, _ = from.Format.Info()
	for channel, stored := range t.info.Stored {
		if stored {
			t.stored |= 1 << channel
		}
	}
	*r.textures.all.At(from.ID) = t
	if from.Role == driver.Plain {
		r.joinFamily(t)
		return nil
	}
	// Samples cannot be copied from one view to another, so theirs can take sRGB writes from the start.
	t.newest = r.newView(t, viewKey{srgb: t.hasSRGB && t.Samples > 1 && !r.Features.WebGL && r.ownerOf(t) == batch.Own})
	if from.Shared {
		r.textures.shared = append(r.textures.shared, t)
	} else if t.newest.storage.owner != batch.HostColor {
		r.clearNewTarget(t)
	} else {
		r.textures.hostColor = t.newest.storage.handle
	}
	err := r.Wait() // so that running out of memory is this call's failure
	if err != nil {
		r.DestroyTexture(from)
	}
	return err
}

func (r *Recorder) clearNewTarget(t *texture) {
	for i := range t.Surfaces() {
		s := t.Surface(i)
		if t.Role == driver.DepthTarget {
			r.clear(driver.Clear{Rect: s.Bounds(), DepthBuffer: s, Depth: true, Stencil: true, DepthValue: 1}, batch.Image{})
		} else {
			r.Clear(driver.Clear{Rect: s.Bounds(), Target: s, Color: true})
		}
	}
}

func (r *Recorder) DestroyTexture(from *driver.Texture) {
	all := &r.textures
	t := all.all[from.ID]
	if from.Shared {
		r.returnSharedTextures()
		all.shared = slices.DeleteFunc(all.shared, func(other *texture) bool { return other == t })
	}
	for len(t.views) > 0 {
		r.dropView(t.views[0])
	}
	r.dropCrops(t)
	r.leaveFamily(t)
	all.all[from.ID] = nil
	r.submitIfFull()
}

func (r *Recorder) TextureChanged(s driver.Surface, box pixel.Box) {
	box = s.Texture.Format.Cover(box, s.Image().Bounds())
	for _, v := range r.textureOf(s).views {
		v.stale[s.Index()].Add(box)
		v.outdated = true
	}
}

func (r *Recorder) newView(t *texture, k viewKey) *view {
	v := &view{viewKey: k, texture: t, outdated: t.Role == driver.Plain || t.newest != nil}
	r.place(v)
	v.stale = make([]region.Boxes, len(t.Images))
	for i, image := range t.Images {
		v.stale[i].Add(image.Bounds())
	}
	t.views = append(t.views, v)
	return v
}

// viewOf returns a view that is up to date.
func (r *Recorder) viewOf(t *texture, k viewKey) *view {
	var v *view
	for _, other := range t.views {
		if other.viewKey == k {
			v = other
		}
	}
	if v == nil {
		v = r.newView(t, k)
	}
	if t.crops.active != nil {
		r.uncrop(t)
	}
	if v.outdated {
		r.refresh(v)
	}
	return v
}

func (r *Recorder) refresh(v *view) {
	t := v.texture
	for i := range t.Surfaces() {
		s := t.Surface(i)
		switch {
		case s.Level < v.base:
		case t.Role == driver.Plain:
			for _, box := range v.stale[i] {
				r.upload(v.image(s), v.storage.Format, box, s.Image().Sub(box))
			}
			v.stale[i].Clear()
		default:
			r.copyWhole(v.image(s), t.newest.image(s), s.Bounds(), t)
		}
	}
	v.outdated = false
	if t.Role != driver.Plain {
		r.current.dirty |= driver.DirtyOutput // so that the next draw into it outdates this view again
	}
}

// returnSharedTextures puts what was drawn into the host's own textures, which it may then change as well.
func (r *Recorder) returnSharedTextures() {
	for _, t := range r.textures.shared {
		t.newest = r.viewOf(t, viewKey{})
		t.outdateOthers()
		r.current.dirty |= driver.DirtyTextures | driver.DirtyOutput
	}
}

// outdateOthers must precede a change to a target's newest view.
func (t *texture) outdateOthers() {
	for _, v := range t.views {
		v.outdated = v != t.newest
	}
}
