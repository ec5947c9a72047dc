package engine

import (
	"image"

	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
)

// attachment is one image of a storage. The zero attachment is none.
type attachment struct {
	storage      *storage
	level, layer int32 // a cube's faces count as layers
}

// rows returns GL's y for the top and the bottom of a rectangle.
func (a attachment) rows(r image.Rectangle) (top, bottom int32) {
	if a.storage != nil && a.storage.host {
		return int32(a.storage.height - r.Min.Y), int32(a.storage.height - r.Max.Y)
	}
	return int32(r.Min.Y), int32(r.Max.Y)
}

func (a attachment) bounds() image.Rectangle {
	width, height := a.storage.size(int(a.level))
	return image.Rect(0, 0, int(width), int(height))
}

// drawable returns a target's image for draws, which must then call wrote.
func (e *Engine) drawable(s driver.Surface, srgb bool) attachment {
	t := e.textures.all[s.Texture.ID]
	if t.Bindable {
		t.newest = e.viewOf(t, viewKey{srgb: srgb}, nil)
	}
	return t.newest.attachment(s)
}

// writable returns a target's image for a clear or a copy.
func (e *Engine) writable(s driver.Surface) attachment {
	t := e.textures.all[s.Texture.ID]
	t.wrote()
	return t.newest.attachment(s)
}

// readable returns a surface's image as the source of a copy.
func (e *Engine) readable(s driver.Surface) attachment {
	t := e.textures.all[s.Texture.ID]
	if t.Role == driver.Plain {
		return e.viewOf(t, viewKey{}, nil).attachment(s)
	}
	return t.newest.attachment(s)
}

func (e *Engine) depthAttachment(s driver.Surface) attachment {
	if s.Texture == nil {
		return attachment{}
	}
	return e.readable(s)
}

// returnSharedTextures puts what was drawn into the host's own textures, which it may then
// change as well.
func (e *Engine) returnSharedTextures() {
	for _, t := range e.textures.shared {
		t.newest = e.viewOf(t, viewKey{}, nil)
		t.wrote()
		e.current.dirty |= driver.DirtyTextures | driver.DirtyOutput
	}
}

func withMissingChannels(c pixel.RGBA, f pixel.Format) pixel.RGBA {
	stored := infoOf(f).Stored
	return pixel.RGBA{R: c.R, G: pick(stored[1], c.G, 1), B: pick(stored[2], c.B, 1), A: pick(stored[3], c.A, 1)}
}

func (e *Engine) Preserve(front, back *driver.Texture, _ bool) {
	whole := back.Surface(0).Bounds()
	e.Stretch(front.Surface(0), whole, back.Surface(0), whole, false)
}
