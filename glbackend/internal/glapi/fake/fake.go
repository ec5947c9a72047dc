// Package fake is an OpenGL that draws nothing. Tests use it to see which calls are made, and to
// make any of them fail.
package fake

import (
	"encoding/binary"
	"math"
	"slices"
	"sync"

	"github.com/cascade9/cascade9/glbackend/internal/gl"
	"github.com/cascade9/cascade9/glbackend/internal/glapi"
)

// Call is one call of a function.
type Call struct {
	Name string
	Args []any
}

// log has every function, and gives each the least that it must do.
type log struct {
	mutex    sync.Mutex
	calls    []Call
	before   func(Call)
	objects  map[uint32]bool
	lastName uint32
}

func (l *log) note(name string, args ...any) {
	call := Call{name, args}
	l.mutex.Lock()
	l.calls = append(l.calls, call)
	before := l.before
	l.mutex.Unlock()
	if before != nil {
		before(call)
	}
}

func (l *log) create() uint32 {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.lastName++
	l.objects[l.lastName] = true
	return l.lastName
}

func (l *log) delete(name uint32) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	delete(l.objects, name)
}

// GL answers as a plain OpenGL 3.3 driver would. Its methods may be called on any goroutine.
type GL struct {
	log
	faults Faults
	raised gl.Enum
}

// Faults is what goes wrong. The zero value is nothing.
type Faults struct {
	LinksFail    bool
	Lost         bool // glGetError says so, as with KHR_robustness
	Reset        bool // only the reset status says so, as with ARB_robustness
	EndlessDebug bool // the debug log never runs out
}

var _ glapi.Host = (*GL)(nil)

// New returns a driver with no objects.
func New() *GL { return &GL{log: log{objects: map[uint32]bool{}}} }

// Fail chooses the faults from now on.
func (g *GL) Fail(f Faults) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	g.faults = f
}

func (g *GL) failing() Faults {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	return g.faults
}

// Before has a function see every later call as it starts. It may Raise an error, panic or block.
func (g *GL) Before(see func(Call)) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	g.before = see
}

// Raise sets the error flag.
func (g *GL) Raise(code gl.Enum) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	g.raised = code
}

// Take returns the calls since it was last called: those of the named functions, or else all.
func (g *GL) Take(names ...string) []Call {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	calls := g.calls
	g.calls = nil
	return slices.DeleteFunc(calls, func(c Call) bool { return len(names) > 0 && !slices.Contains(names, c.Name) })
}

// Objects returns how many exist.
func (g *GL) Objects() int {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	return len(g.objects)
}

// GetError implements glapi.Functions, as do the methods below.
func (g *GL) GetError() gl.Enum {
	g.log.GetError()
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if g.faults.Lost {
		return gl.CONTEXT_LOST
	}
	code := g.raised
	g.raised = gl.NO_ERROR
	return code
}

func (g *GL) GetGraphicsResetStatusARB() gl.Enum {
	if g.failing().Reset {
		return gl.GUILTY_CONTEXT_RESET
	}
	return gl.NO_ERROR
}

var extensions = []string{"GL_ARB_robustness", "GL_KHR_debug"}

var integers = map[gl.Enum]int32{
	gl.MAJOR_VERSION: 3, gl.MINOR_VERSION: 3, gl.NUM_EXTENSIONS: int32(len(extensions)), gl.SUBPIXEL_BITS: 8,
	gl.MAX_TEXTURE_SIZE: 4096, gl.MAX_RENDERBUFFER_SIZE: 4096, gl.MAX_CUBE_MAP_TEXTURE_SIZE: 4096,
	gl.MAX_3D_TEXTURE_SIZE: 256, gl.MAX_ARRAY_TEXTURE_LAYERS: 256, gl.UNIFORM_BUFFER_OFFSET_ALIGNMENT: 256,
}

func (g *GL) GetIntegerv(name gl.Enum, values []int32) { values[0] = integers[name] }
func (g *GL) GetString(gl.Enum) string                 { return "fake" }
func (g *GL) GetStringi(_ gl.Enum, i uint32) string    { return extensions[i] }
func (g *GL) CheckFramebufferStatus(gl.Enum) gl.Enum   { return gl.FRAMEBUFFER_COMPLETE }

func (g *GL) GetProgramiv(program glapi.Program, name gl.Enum, values []int32) {
	g.log.GetProgramiv(program, name, values)
	values[0] = 0
	if name == gl.LINK_STATUS && !g.failing().LinksFail {
		values[0] = 1
	}
}

func (g *GL) GetProgramInfoLog(_ glapi.Program, _ int32, length []int32, text []byte) {
	length[0] = int32(copy(text, "the link was made to fail"))
}

func (g *GL) GetDebugMessageLog(_ uint32, _ int32, _, kinds []gl.Enum, _ []uint32, _ []gl.Enum, lengths []int32, text []byte) uint32 {
	if !g.failing().EndlessDebug {
		return 0
	}
	kinds[0], lengths[0] = gl.DEBUG_TYPE_ERROR, int32(copy(text, "again\x00"))
	return 1
}

// ReadPixels gives floats that pass for the depths of the start-up probe, and leaves all else as it is.
func (g *GL) ReadPixels(x, y, width, height int32, layout, kind gl.Enum, data []byte) {
	g.log.ReadPixels(x, y, width, height, layout, kind, data)
	if layout != gl.DEPTH_COMPONENT {
		return
	}
	const probedDepth = 0.5 + 1.0/256
	for i := 0; i < len(data); i += 4 {
		binary.LittleEndian.PutUint32(data[i:], math.Float32bits(probedDepth))
	}
}
