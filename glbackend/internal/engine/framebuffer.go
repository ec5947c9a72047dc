package engine

import (
	"cmp"
	"fmt"
	"image"

	"github.com/cascade9/cascade9/internal/pixel"
	"github.com/go-gl/gl/v3.3-core/gl"
)

type framebufferKey struct{ color, depth attachment }

// framebuffer returns a complete framebuffer, and may change the one bound for reading.
func (x *executor) framebuffer(key framebufferKey) uint32 {
	if key.color.storage != nil && key.color.storage.host {
		if key.depth.storage != nil && !key.depth.storage.hostDepth {
			x.failure.note(errForeignDepth)
		}
		return x.host.Framebuffer
	}
	name, ok := x.framebuffers[key]
	if ok {
		return name
	}
	name = x.objects.create(framebufferObject)
	x.framebuffers[key], x.bound.targets = name, framebufferKey{}
	gl.BindFramebuffer(gl.FRAMEBUFFER, name)
	x.attach(gl.COLOR_ATTACHMENT0, key.color)
	x.attach(gl.DEPTH_STENCIL_ATTACHMENT, key.depth)
	if key.color.storage == nil {
		gl.DrawBuffer(gl.NONE)
		gl.ReadBuffer(gl.NONE)
	}
	if status := gl.CheckFramebufferStatus(gl.FRAMEBUFFER); status != gl.FRAMEBUFFER_COMPLETE {
		x.checkErrors() // lack of memory is the likelier cause
		x.failure.note(fmt.Errorf("OpenGL cannot draw into this target (status %#x)", status))
	}
	return name
}

func (x *executor) attach(point uint32, a attachment) {
	switch {
	case a.storage == nil:
	case a.storage.target == gl.RENDERBUFFER:
		gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, point, gl.RENDERBUFFER, x.storageName(a.storage))
	case a.flatTarget() != 0:
		gl.FramebufferTexture2D(gl.FRAMEBUFFER, point, a.flatTarget(), x.storageName(a.storage), a.level)
	default:
		gl.FramebufferTextureLayer(gl.FRAMEBUFFER, point, x.storageName(a.storage), a.level, a.layer)
	}
}

func (x *executor) bindTargets(color, depth attachment) {
	key := framebufferKey{color, depth}
	if x.bound.targets == key {
		return
	}
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, x.framebuffer(key))
	x.bound.targets = key
	main := cmp.Or(color, depth)
	width, height := main.storage.size(int(main.level))
	gl.Viewport(0, 0, width, height)
	if x.features.flipsExactly {
		gl.ClipControl(pick[uint32](main.storage.host, gl.UPPER_LEFT, gl.LOWER_LEFT), gl.NEGATIVE_ONE_TO_ONE)
	}
	// The front is what Direct3D calls clockwise.
	gl.FrontFace(pick[uint32](main.storage.host && !x.features.flipsExactly, gl.CW, gl.CCW))
}

var everyChannel = [4]bool{true, true, true, true}

func (x *executor) clear(c *clearCommand) {
	o := output{color: c.color, depth: c.depth, writes: writeMask{everyChannel, true, 0xff}}
	o.keepTo(c.Rect, cmp.Or(c.color, c.depth).bounds())
	if c.depth.storage != nil && c.depth.bounds() != c.Rect {
		o.keepTo(c.Rect, c.depth.bounds()) // it may be larger than the target
	}
	x.applyOutput(&o)
	var buffers uint32
	if v := c.ColorValue; c.Color {
		gl.ClearColor(v.R, v.G, v.B, v.A)
		buffers |= gl.COLOR_BUFFER_BIT
	}
	if c.Depth {
		// Rounded as a vertex's depth is in GL's clip space, so that a draw at the same depth is equal.
		gl.ClearDepth(float64((2*c.DepthValue-1)/2 + 0.5))
		buffers |= gl.DEPTH_BUFFER_BIT
	}
	if c.Stencil {
		gl.ClearStencil(int32(c.StencilValue))
		buffers |= gl.STENCIL_BUFFER_BIT
	}
	gl.Clear(buffers)
}

// copyRect is one glBlitFramebuffer, which copies bits and does no sRGB conversion.
func (x *executor) copyRect(c *blitCommand) {
	src, dst, buffers := framebufferKey{color: c.src}, framebufferKey{color: c.dst}, uint32(gl.COLOR_BUFFER_BIT)
	if c.depth {
		src, dst, buffers = framebufferKey{depth: c.src}, framebufferKey{depth: c.dst}, gl.DEPTH_BUFFER_BIT|gl.STENCIL_BUFFER_BIT
	}
	source := x.framebuffer(src)
	x.applyOutput(&output{color: dst.color, depth: dst.depth, writes: writeMask{everyChannel, true, 0xff}})
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, source)
	fromTop, fromBottom := c.src.rows(c.from)
	toTop, toBottom := c.dst.rows(c.to)
	gl.BlitFramebuffer(int32(c.from.Min.X), fromTop, int32(c.from.Max.X), fromBottom, int32(c.to.Min.X), toTop, int32(c.to.Max.X), toBottom,
		buffers, pick[uint32](c.linear, gl.LINEAR, gl.NEAREST))
}

// twin returns an image like a, with one sample a pixel and its top row first. GL copies to and
// from a multisampled image only at the same size and in the same format.
func (a attachment) twin() attachment {
	if s := a.storage; s.resolved == nil {
		s.resolved = newStorage(storageDesc{target: gl.RENDERBUFFER, format: s.format, width: s.width, height: s.height})
	}
	return attachment{storage: a.storage.resolved}
}

// resolve returns a, or its twin with its contents.
func (x *executor) resolve(a attachment) attachment {
	if a.storage.samples <= 1 && !a.storage.host {
		return a
	}
	x.copyRect(&blitCommand{src: a, dst: a.twin(), from: a.bounds(), to: a.bounds()})
	return a.twin()
}

func (x *executor) blit(c *blitCommand) {
	if c.depth {
		x.copyRect(c)
		return
	}
	step := *c
	if step.src = x.resolve(c.src); c.dst.storage.samples > 1 || c.dst.storage.host {
		step.dst = c.dst.twin()
		x.copyRect(&step)
		step = blitCommand{src: step.dst, dst: c.dst, from: c.to, to: c.to}
	}
	x.copyRect(&step)
	if c.missing != [4]bool{} {
		x.applyOutput(&output{color: c.dst, writes: writeMask{color: c.missing}})
		gl.ClearColor(1, 1, 1, 1)
		gl.Clear(gl.COLOR_BUFFER_BIT)
	}
}

func (x *executor) read(c *readCommand) {
	src, dst := x.resolve(c.src), c.dst
	x.applyOutput(&output{color: src}) // for its switches: some drivers decode sRGB as they read
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, x.framebuffer(framebufferKey{color: src}))
	width, height := int32(dst.Width), int32(dst.Height)
	if dst.Format == pixel.A8B8G8R8 && dst.Pitch == 4*dst.Width {
		gl.ReadPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pointerTo(dst.Data))
		return
	}
	layout, kind, size := src.storage.format.transfer()
	x.pixels = grown(x.pixels[:0], dst.Texels()*size)
	gl.ReadPixels(0, 0, width, height, layout, kind, pointerTo(x.pixels))
	if src.storage.format.eightBit() {
		dst.EncodeBGRA8(x.pixels)
	} else {
		dst.Encode(asColors(x.pixels))
	}
}

func (x *executor) present(backBuffer attachment) {
	size, name := backBuffer.bounds().Size(), uint32(0)
	switch {
	case x.screen != nil:
		size = image.Pt(x.screen.Size())
		defer x.screen.Swap()
	case x.host != nil && !x.host.Direct:
		name = x.host.Framebuffer
	default:
		gl.Flush()
		return
	}
	src := x.resolve(backBuffer)
	from := src.bounds().Size()
	x.applyOutput(&output{color: src, writes: writeMask{color: everyChannel}})
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, x.framebuffer(framebufferKey{color: src}))
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, name)
	x.bound.targets = framebufferKey{}
	gl.BlitFramebuffer(0, 0, int32(from.X), int32(from.Y), 0, int32(size.Y), int32(size.X), 0, gl.COLOR_BUFFER_BIT, pick[uint32](from == size, gl.NEAREST, gl.LINEAR))
}
