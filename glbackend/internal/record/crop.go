package record

import (
	"image"

	"github.com/cascade9/cascade9/glbackend/internal/batch"
	"github.com/cascade9/cascade9/internal/driver"
)

// WebGL draws only into surfaces of one size, and Direct3D programs often use a large depth buffer
// with a small target. So the corner of a larger surface moves to a crop while it is drawn into.

type crops struct {
	all []*storage

	active  *storage // nil unless it holds a part of the texture's contents
	surface driver.Surface
	view    *view // that the part belongs in
}

// maxCrops is enough for the levels of a chain of blurs.
const maxCrops = 16

// cropped returns an image of a size that stands for a surface of the target's newest view.
func (r *Recorder) cropped(t *texture, s driver.Surface, size image.Point) batch.Image {
	c := &t.crops
	form := t.newest.storage.Storage
	form.Width, form.Height, form.Depth, form.Levels = size.X, size.Y, 1, 1
	if c.active != nil && c.active.Storage == form && c.surface == s {
		return batch.Image{Texture: c.active.handle}
	}
	r.uncrop(t)
	if s.Bounds().Size() == size {
		return t.newest.image(s)
	}
	c.active, c.surface, c.view = r.cropStorage(t, form), s, t.newest
	crop := batch.Image{Texture: c.active.handle}
	r.copyWhole(crop, c.view.image(s), image.Rectangle{Max: size}, t)
	return crop
}

func (r *Recorder) cropStorage(t *texture, form batch.Storage) *storage {
	for _, s := range t.crops.all {
		if s.Storage == form {
			return s
		}
	}
	if len(t.crops.all) == maxCrops {
		r.dropCrops(t)
	}
	made := r.newStorage(form, batch.Own)
	t.crops.all = append(t.crops.all, made)
	return made
}

// uncrop puts the part back, if there is one.
func (r *Recorder) uncrop(t *texture) {
	c := &t.crops
	if c.active == nil {
		return
	}
	r.copyWhole(c.view.image(c.surface), batch.Image{Texture: c.active.handle}, image.Rect(0, 0, c.active.Width, c.active.Height), t)
	c.active = nil
	r.current.dirty |= driver.DirtyOutput
}

func (r *Recorder) dropCrops(t *texture) {
	for _, s := range t.crops.all {
		r.deleteStorage(s)
	}
	t.crops = crops{}
}
