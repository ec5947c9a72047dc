package exec

import (
	"image"

	"github.com/cascade9/cascade9/glbackend/internal/batch"
	"github.com/cascade9/cascade9/glbackend/internal/gl"
	"github.com/cascade9/cascade9/glbackend/internal/glapi"
)

// HostFramebuffer is the framebuffer that batch.HostColor stands for, and that is presented to.
type HostFramebuffer struct {
	Name glapi.Framebuffer
	SRGB bool
}

type hostObjects struct {
	framebuffer HostFramebuffer
	offered     glapi.Texture
}

// SetHostFramebuffer takes effect from the next batch on.
func (x *Executor) SetHostFramebuffer(f HostFramebuffer) { x.host.framebuffer = f }

// Offer gives the name for the next texture whose owner is batch.HostTexture.
func (x *Executor) Offer(name glapi.Texture) { x.host.offered = name }

// attachments is the contents of a framebuffer.
type attachments struct {
	colors  [4]surface
	depth   surface
	written uint8
}

func colorAlone(s surface) attachments { return attachments{colors: [4]surface{s}, written: 1} }

// alone returns the attachments for reading or writing one surface.
func alone(s surface) attachments {
	if s.texture.Format == gl.DEPTH24_STENCIL8 {
		return attachments{depth: s}
	}
	return colorAlone(s)
}

func (a *attachments) has(t *texture) bool {
	for _, color := range a.colors {
		if color.texture == t {
			return true
		}
	}
	return a.depth.texture == t
}

// hosts returns the attachment that stands for the host's framebuffer or the screen, or nil.
func (a *attachments) hosts() *texture {
	for _, color := range a.colors {
		if color.texture != nil && color.texture.owner == batch.HostColor {
			return color.texture
		}
	}
	return nil
}

// framebuffer returns a complete framebuffer, and may change both that are bound.
func (x *Executor) framebuffer(a *attachments) glapi.Framebuffer {
	if a.hosts() != nil {
		if a.depth.texture != nil && a.depth.texture.owner != batch.HostDepth {
			x.fail(batch.Failed, "the back buffer is the host's framebuffer, which can have only the device's own depth buffer")
		}
		if a.colors != [4]surface{a.colors[0]} {
			x.fail(batch.Failed, "the back buffer is the host's framebuffer, which cannot be one of several targets")
		}
		return x.host.framebuffer.Name
	}
	name, exists := x.framebuffers[*a]
	if !exists {
		name = x.createFramebuffer(a)
	}
	return name
}

func (x *Executor) createFramebuffer(a *attachments) glapi.Framebuffer {
	name := x.gl.GenFramebuffer()
	x.framebuffers[*a], x.bound.attachments = name, attachments{}
	x.gl.BindFramebuffer(gl.FRAMEBUFFER, name)
	x.attach(gl.DEPTH_STENCIL_ATTACHMENT, a.depth)
	drawn := make([]gl.Enum, len(a.colors)) // NONE keeps the picture of a target that programs do not write
	for i, color := range a.colors {
		x.attach(gl.COLOR_ATTACHMENT0+gl.Enum(i), color)
		if color.texture != nil && a.written>>i&1 != 0 {
			drawn[i] = gl.COLOR_ATTACHMENT0 + gl.Enum(i)
		}
	}
	for len(drawn) > 1 && drawn[len(drawn)-1] == gl.NONE {
		drawn = drawn[:len(drawn)-1]
	}
	x.gl.DrawBuffers(int32(len(drawn)), drawn)
	x.gl.ReadBuffer(drawn[0])
	status := x.gl.CheckFramebufferStatus(gl.FRAMEBUFFER)
	if status != gl.FRAMEBUFFER_COMPLETE {
		x.checkErrors() // lack of memory is the likelier cause
		x.fail(batch.Failed, "OpenGL cannot draw into this target (status %#x)", uint32(status))
	}
	return name
}

func (x *Executor) attach(point gl.Enum, s surface) {
	if s.texture == nil {
		return
	}
	x.allocate(s.texture)
	s.texture.attached = true
	switch {
	case s.texture.Target == gl.RENDERBUFFER:
		x.gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, point, gl.RENDERBUFFER, s.texture.renderbuffer)
	case s.flatTarget() != 0:
		x.gl.FramebufferTexture2D(gl.FRAMEBUFFER, point, s.flatTarget(), s.texture.name, s.level)
	default:
		x.gl.FramebufferTextureLayer(gl.FRAMEBUFFER, point, s.texture.name, s.level, s.layer)
	}
}

func (x *Executor) deleteFramebuffersOf(t *texture) {
	for a, name := range x.framebuffers {
		if a.has(t) {
			x.gl.DeleteFramebuffer(name)
			delete(x.framebuffers, a)
		}
	}
}

// aim chooses where the next draws go. The viewport has y down the picture.
func (x *Executor) aim(a *attachments, viewport image.Rectangle) {
	x.bound.outputIndex = unknownIndex
	if x.bound.attachments != *a {
		x.bindFramebuffer(a)
	}
	box := x.inWindow([4]int32{int32(viewport.Min.X), int32(viewport.Min.Y), int32(viewport.Dx()), int32(viewport.Dy())})
	if x.bound.viewport != box {
		x.gl.Viewport(box[0], box[1], box[2], box[3])
		x.bound.viewport = box
	}
}

// inWindow turns the top of a box into the y that GL takes.
func (x *Executor) inWindow(box [4]int32) [4]int32 {
	if t := x.bound.attachments.colors[0].texture; t != nil && t.bottomUp {
		box[1] = int32(t.Height) - box[1] - box[3]
	}
	return box
}

func (x *Executor) bindFramebuffer(a *attachments) {
	x.endScene()
	x.gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, x.framebuffer(a))
	x.bound.attachments = *a
	// A program may have a sampler that it does not read, and GL would still see a feedback loop.
	for unit, t := range x.bound.textures {
		if t != nil && a.has(t) {
			x.unbindTexture(unit)
		}
	}
	front, origin := gl.CCW, gl.LOWER_LEFT // the front is what Direct3D calls clockwise
	if a.hosts() != nil && x.features.FlipsExactly {
		origin = gl.UPPER_LEFT
	} else if a.hosts() != nil {
		front = gl.CW
	}
	x.gl.FrontFace(front)
	if x.features.FlipsExactly {
		x.gl.ClipControl(origin, gl.NEGATIVE_ONE_TO_ONE)
	}
}
