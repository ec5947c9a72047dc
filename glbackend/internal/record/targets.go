package record

import (
	"cmp"
	"image"

	"github.com/cascade9/cascade9/glbackend/internal/batch"
	"github.com/cascade9/cascade9/glbackend/internal/gl"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
)

// forWriting makes a target's newest view one that can be written with or without sRGB encoding.
// With a switch for that, a view that can encode serves both, so alternating copies nothing.
func (r *Recorder) forWriting(t *texture, srgb bool) {
	servesBoth := t.newest.srgb && !r.Features.WebGL || t.newest.storage.owner == batch.HostColor
	if t.newest.srgb != srgb && !servesBoth {
		t.newest = r.viewOf(t, viewKey{srgb: srgb})
	}
	t.outdateOthers()
}

// drawable returns a target's image for draws whose surfaces have a size in common.
func (r *Recorder) drawable(s driver.Surface, srgb bool, common image.Point) batch.Image {
	t := r.textureOf(s)
	r.forWriting(t, srgb)
	if r.Features.WebGL {
		return r.cropped(t, s, common)
	}
	return t.newest.image(s)
}

// writable returns a target's image for a clear or a copy, or no image for no surface.
func (r *Recorder) writable(s driver.Surface) batch.Image {
	if !s.Exists() {
		return batch.Image{}
	}
	t := r.textureOf(s)
	r.uncrop(t)
	r.forWriting(t, false)
	r.current.dirty |= driver.DirtyTextures | driver.DirtyOutput
	return t.newest.image(s)
}

// readable returns a surface's image as the source of a copy.
func (r *Recorder) readable(s driver.Surface) batch.Image {
	t := r.textureOf(s)
	if t.Role == driver.Plain {
		return r.viewOf(t, viewKey{}).image(s)
	}
	r.uncrop(t)
	return t.newest.image(s)
}

// besideDepth returns the colour that a depth buffer is used with when there is no target. A
// host's depth buffer can be reached only through its framebuffer.
func (r *Recorder) besideDepth(depth driver.Surface) batch.Image {
	if depth.Exists() && r.textureOf(depth).newest.storage.owner == batch.HostDepth {
		return batch.Image{Texture: r.textures.hostColor}
	}
	return batch.Image{}
}

func (r *Recorder) Clear(c driver.Clear) { r.clear(c, r.besideDepth(c.DepthBuffer)) }

func (r *Recorder) clear(c driver.Clear, withNoTarget batch.Image) {
	if r.Features.WebGL && c.Target.Exists() && c.DepthBuffer.Exists() && c.Target.Bounds() != c.DepthBuffer.Bounds() {
		color, depth := c, c
		color.DepthBuffer, color.Depth, color.Stencil = driver.Surface{}, false, false
		depth.Target, depth.Color = driver.Surface{}, false
		r.Clear(color)
		r.Clear(depth)
		return
	}
	command := batch.Clear{
		Color: cmp.Or(r.writable(c.Target), withNoTarget), Depth: r.writable(c.DepthBuffer), Rect: c.Rect,
		DepthValue: c.DepthValue, StencilValue: c.StencilValue,
	}
	if c.Color {
		command.Buffers |= gl.COLOR_BUFFER_BIT
		command.ColorValue = withMissingChannels(c.ColorValue, r.textureOf(c.Target).stored)
	}
	if c.Depth {
		command.Buffers |= gl.DEPTH_BUFFER_BIT
	}
	if c.Stencil {
		command.Buffers |= gl.STENCIL_BUFFER_BIT
	}
	listed(r, batch.DoClear, &r.batch.Clears, command)
	r.submitIfFull()
}

func withMissingChannels(c pixel.RGBA, stored batch.Channels) pixel.RGBA {
	for channel, value := range [...]*float32{&c.R, &c.G, &c.B, &c.A} {
		if stored>>channel&1 == 0 {
			*value = 1
		}
	}
	return c
}

func (r *Recorder) Stretch(dst driver.Surface, to image.Rectangle, src driver.Surface, from image.Rectangle, linear bool) {
	command := batch.Copy{Source: r.readable(src), Target: r.writable(dst), From: from, To: to, Linear: linear && from.Size() != to.Size()}
	if dst.Texture.Role == driver.ColorTarget {
		// A channel that the format lacks must stay 1, as it is in a source of that format.
		command.Channels = r.textureOf(dst).stored
		if src.Texture.Format == dst.Texture.Format {
			command.Channels = batch.AllChannels
		}
	}
	listed(r, batch.DoCopy, &r.batch.Copies, command)
	r.submitIfFull()
}

// copyWhole copies a rectangle to the same place in another image of the same texture.
func (r *Recorder) copyWhole(to, from batch.Image, rect image.Rectangle, t *texture) {
	command := batch.Copy{Source: from, Target: to, From: rect, To: rect}
	if t.Role == driver.ColorTarget {
		command.Channels = batch.AllChannels
	}
	listed(r, batch.DoCopy, &r.batch.Copies, command)
}

func (r *Recorder) Preserve(front, back *driver.Texture, overwritten bool) {
	kept, drawn := r.textures.all[front.ID], r.textures.all[back.ID]
	if !overwritten {
		whole := back.Surface(0).Bounds()
		r.Stretch(front.Surface(0), whole, back.Surface(0), whole, false)
		return
	}
	r.uncrop(drawn)
	kept.views, drawn.views = drawn.views, kept.views
	kept.newest, drawn.newest = drawn.newest, kept.newest
	for _, t := range [...]*texture{kept, drawn} {
		for _, v := range t.views {
			v.texture = t
		}
	}
	r.current.dirty |= driver.DirtyOutput
}
