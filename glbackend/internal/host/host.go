// Package host saves and restores the OpenGL state of a program that lends its context. An
// executor works without it.
package host

import (
	"errors"
	"fmt"

	"github.com/cascade9/cascade9/glbackend/internal/batch"
	"github.com/cascade9/cascade9/glbackend/internal/gl"
	"github.com/cascade9/cascade9/glbackend/internal/glapi"
)

// Keeper holds a host's state while an executor has the context. One walk over the state both
// saves and restores it, so the two cannot drift apart.
type Keeper struct {
	gl          glapi.Host
	later       laterState
	framebuffer glapi.Framebuffer // that is drawn or presented to

	values    []float64 // which holds every name, enum and number exactly
	next      int
	restoring bool
	units     int
	errors    []gl.Enum // the host's error flags, which must not be taken for ours
	exists    bool      // the framebuffer does

	// A query of the stencil reference is clamped to the bits of the bound framebuffer, so one
	// with a stencil buffer is bound for it.
	stencilled glapi.Framebuffer
	stencil    glapi.Renderbuffer

	// Locals would escape through the interface, and so allocate.
	numbers  [4]float64
	integers [1]int64
	answer   [4]int32
	flags    [4]bool
	buffers  [drawBuffers]gl.Enum
}

// New returns a keeper for the current context.
func New(functions glapi.Host) *Keeper {
	k := &Keeper{gl: functions}
	k.later = k.findLaterState()
	return k
}

func (k *Keeper) integer(name gl.Enum) int32 {
	k.gl.GetIntegerv(name, k.answer[:])
	return k.answer[0]
}

// SetFramebuffer refuses one that the host does not have, since a failed bind would send the draws
// to whichever is bound.
func (k *Keeper) SetFramebuffer(name glapi.Framebuffer) error {
	if name != 0 && !k.gl.IsFramebuffer(name) {
		return fmt.Errorf("the host has no framebuffer %d", name)
	}
	k.framebuffer = name
	return nil
}

// Borrow saves the state, with that of some texture units, and sets what an executor takes for
// granted. It reports whether the framebuffer still exists. Return must follow.
func (k *Keeper) Borrow(units int) (framebufferExists bool) {
	k.values, k.errors, k.restoring, k.units = k.values[:0], k.errors[:0], false, max(units, batch.BasicUnits)
	const mostFlags = 8 // a lost context never runs out
	for code := k.gl.GetError(); code != gl.NO_ERROR && len(k.errors) < mostFlags; code = k.gl.GetError() {
		k.errors = append(k.errors, code)
	}
	k.walk()
	k.setBaseline()
	return k.exists
}

// Return puts the state back.
func (k *Keeper) Return() {
	k.next, k.restoring = 0, true
	k.walk()
	for _, code := range k.errors {
		k.raise(code)
	}
}

// raise sets an error flag. GL has no call for that, but these wrong calls do nothing else.
func (k *Keeper) raise(code gl.Enum) {
	switch code {
	case gl.INVALID_ENUM:
		k.gl.CullFace(gl.NONE)
	case gl.INVALID_VALUE:
		k.gl.LineWidth(0)
	case gl.INVALID_OPERATION:
		k.gl.BindVertexArray(1<<32 - 1)
	}
}

// Close deletes the keeper's own objects.
func (k *Keeper) Close() {
	k.gl.DeleteFramebuffer(k.stencilled)
	k.gl.DeleteRenderbuffer(k.stencil)
}

// FramebufferIsSRGB must be called between Borrow and Return.
func (k *Keeper) FramebufferIsSRGB() bool {
	k.gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, k.framebuffer)
	attachment := gl.Enum(k.integer(gl.DRAW_BUFFER0))
	switch attachment {
	case gl.NONE:
		return false
	case gl.BACK:
		attachment = gl.BACK_LEFT
	case gl.FRONT:
		attachment = gl.FRONT_LEFT
	}
	k.answer[0] = 0
	k.gl.GetFramebufferAttachmentParameteriv(gl.DRAW_FRAMEBUFFER, attachment, gl.FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING, k.answer[:])
	k.gl.GetError() // a context with no window has no such attachment
	return gl.Enum(k.answer[0]) == gl.SRGB
}

// CheckTexture explains why the host's texture cannot be wrapped at a size, if it cannot. It must
// be called between Borrow and Return.
func (k *Keeper) CheckTexture(name glapi.Texture, width, height int) error {
	if !k.gl.IsTexture(name) {
		return fmt.Errorf("the host has no texture %d", name)
	}
	k.gl.ActiveTexture(gl.TEXTURE0 + batch.ScratchUnit)
	k.gl.BindTexture(gl.TEXTURE_2D, name)
	if k.gl.GetError() != gl.NO_ERROR {
		return fmt.Errorf("texture %d is not a GL_TEXTURE_2D", name)
	}
	k.gl.GetTexLevelParameteriv(gl.TEXTURE_2D, 0, gl.TEXTURE_WIDTH, k.answer[0:])
	k.gl.GetTexLevelParameteriv(gl.TEXTURE_2D, 0, gl.TEXTURE_HEIGHT, k.answer[1:])
	if int(k.answer[0]) != width || int(k.answer[1]) != height {
		return fmt.Errorf("texture %d is %d×%d, not %d×%d", name, k.answer[0], k.answer[1], width, height)
	}
	return nil
}

// ErrFramebufferGone is the failure of work for a framebuffer that the host has deleted.
var ErrFramebufferGone = errors.New("the host has deleted its framebuffer; give the device the new one with glbackend.SetFramebuffer")
