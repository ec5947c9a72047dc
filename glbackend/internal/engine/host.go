package engine

import (
	"errors"
	"fmt"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// An embedded engine finds GL in whatever state the host left, and must leave it so.

// hostState is the host's GL state. One walk over the state both saves and restores it, so the
// two cannot drift apart.
type hostState struct {
	values    []float64 // which holds every name, enum and number exactly
	next      int
	restoring bool

	errors       []uint32 // the host's error flags, which must not be taken for ours
	stencilled   *storage // see walkFramebuffers
	targetExists bool

	// Locals would escape through go-gl, and so allocate.
	numbers [4]float64
	integer int64
	flags   [4]bool
	buffers [drawBuffers]uint32
}

// drawBuffers is how many GL 3.3 promises, each with its own mask and blending.
const drawBuffers = 8

// GL has no call that sets an error flag, but these wrong calls do nothing else.
var raise = map[uint32]func(){
	gl.INVALID_ENUM:      func() { gl.CullFace(gl.NONE) },
	gl.INVALID_VALUE:     func() { gl.LineWidth(0) },
	gl.INVALID_OPERATION: func() { gl.BindVertexArray(1<<32 - 1) },
}

func (h *hostState) save(x *executor) {
	h.values, h.errors, h.restoring = h.values[:0], h.errors[:0], false
	drainErrors(func(code uint32) { h.errors = append(h.errors, code) })
	h.walk(x)
}

func (h *hostState) restore(x *executor) {
	h.next, h.restoring = 0, true
	h.walk(x)
	for _, code := range h.errors {
		if again := raise[code]; again != nil {
			again()
		}
	}
}

// keep saves the numbers that get leaves, or returns those that were saved.
func (h *hostState) keep(count int, get func()) (values []float64, restoring bool) {
	if !h.restoring {
		get()
		h.values = append(h.values, h.numbers[:count]...)
	}
	h.next = pick(h.restoring, h.next+count, len(h.values))
	return h.values[h.next-count : h.next], h.restoring
}

// numeric keeps a state of up to four numbers.
func (h *hostState) numeric(name uint32, count int) ([]float64, bool) {
	return h.keep(count, func() { gl.GetDoublev(name, &h.numbers[0]) })
}

// words keeps several states of one integer each.
func (h *hostState) words(names ...uint32) (w [8]uint32) {
	for i, name := range names {
		v, _ := h.numeric(name, 1)
		w[i] = uint32(int64(v[0]))
	}
	return w
}

// indexed is words for one element of indexed states.
func (h *hostState) indexed(index uint32, names ...uint32) (w [8]int64) {
	for i, name := range names {
		v, _ := h.keep(1, func() {
			gl.GetInteger64i_v(name, index, &h.integer)
			h.numbers[0] = float64(h.integer)
		})
		w[i] = int64(v[0])
	}
	return w
}

func (h *hostState) word(name uint32, set func(uint32)) {
	if w := h.words(name); h.restoring {
		set(w[0])
	}
}

func (h *hostState) binding(name, target uint32, bind func(target, object uint32)) {
	h.word(name, func(object uint32) { bind(target, object) })
}

func (h *hostState) indexedSwitch(which, index uint32) {
	if v, ok := h.keep(1, func() { h.numbers[0] = pick(gl.IsEnabledi(which, index), 1.0, 0) }); ok {
		pick(v[0] != 0, gl.Enablei, gl.Disablei)(which, index)
	}
}

// check refuses a framebuffer that the host does not have, since a failed bind would send the
// draws to whichever one is bound.
func (h *Host) check() error {
	if h.Framebuffer != 0 && !gl.IsFramebuffer(h.Framebuffer) {
		return fmt.Errorf("the host has no framebuffer %d", h.Framebuffer)
	}
	return nil
}

// CheckHostTexture explains why the host's texture cannot be wrapped at a size, if it cannot.
func (e *Engine) CheckHostTexture(name uint32, width, height int) (problem error) {
	e.call(func() {
		x := &e.gl
		if !gl.IsTexture(name) {
			problem = fmt.Errorf("the host has no texture %d", name)
			return
		}
		x.checkErrors() // so that the next is the bind's
		x.selectUnit(uploadUnit)
		x.bound.textures[uploadUnit] = nil
		if gl.BindTexture(gl.TEXTURE_2D, name); gl.GetError() != gl.NO_ERROR {
			problem = fmt.Errorf("texture %d is not a GL_TEXTURE_2D", name)
			return
		}
		var w, h int32
		gl.GetTexLevelParameteriv(gl.TEXTURE_2D, 0, gl.TEXTURE_WIDTH, &w)
		if gl.GetTexLevelParameteriv(gl.TEXTURE_2D, 0, gl.TEXTURE_HEIGHT, &h); int(w) != width || int(h) != height {
			problem = fmt.Errorf("texture %d is %d×%d, not %d×%d", name, w, h, width, height)
		}
	})
	e.submit()
	return problem
}

var errForeignDepth = errors.New("the back buffer is the host's framebuffer, which can have only the device's own depth buffer")
