package engine

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"unsafe"

	"github.com/cascade9/cascade9/internal/driver"
	"github.com/go-gl/gl/v3.3-core/gl"
)

// features is what differs between GL drivers.
type features struct {
	limits           driver.Limits
	uniformAlignment int
	arrayLayers      int

	// Extensions that the engine uses.
	s3tc, debugOutput, resetStatus bool
	binaryFormats                  []int32 // of programs; none without the extension

	laterState

	// compilesAtDraw is true of Mesa's llvmpipe, which makes machine code when a program first
	// meets each combination of blend and sampler state.
	compilesAtDraw bool

	measured
}

// measured is what GL leaves to the driver and has no query for.
type measured struct {
	ownsLowEdge  bool // a pixel centre on a horizontal edge goes to the triangle of higher y
	ownsLeftEdge bool // and one on a vertical edge to the triangle of higher x
	exactEdges   bool // and vertices snap to Direct3D's grid
	// Under clip control's upper-left origin that edge still has the centre, so a host's
	// framebuffer can be drawn into by Direct3D's rule exactly.
	flipsExactly bool
	depthSteps   float32 // units of glPolygonOffset in the depth range
}

var functions struct {
	sync.Mutex
	loaded bool
}

// loadFunctions fills go-gl's table, which the whole process shares, once.
func loadFunctions(procAddress func(string) unsafe.Pointer) error {
	functions.Lock()
	defer functions.Unlock()
	if procAddress == nil {
		return errors.New("the host has no GetProcAddress")
	}
	if !functions.loaded {
		if err := gl.InitWithProcAddrFunc(procAddress); err != nil {
			return fmt.Errorf("OpenGL 3.3 is needed, and the driver lacks %w", err)
		}
	}
	functions.loaded = true
	return nil
}

func integer(name uint32) int {
	var value int32
	gl.GetIntegerv(name, &value)
	return int(value)
}

func (f *features) detect(opts Options) error {
	if gl.GetString(gl.VERSION) == nil {
		return errors.New("no OpenGL context is current on this thread")
	}
	renderer, version := gl.GoStr(gl.GetString(gl.RENDERER)), gl.GoStr(gl.GetString(gl.VERSION))
	if 10*integer(gl.MAJOR_VERSION)+integer(gl.MINOR_VERSION) < 33 {
		return fmt.Errorf("OpenGL 3.3 is needed, and %s has %s", renderer, version)
	}
	has := map[string]bool{}
	for i := range integer(gl.NUM_EXTENSIONS) {
		has[gl.GoStr(gl.GetStringi(gl.EXTENSIONS, uint32(i)))] = true
	}
	has[compatibility] = integer(gl.CONTEXT_PROFILE_MASK)&gl.CONTEXT_COMPATIBILITY_PROFILE_BIT != 0
	uses := func(name string) bool { return has[name] && !opts.NoExtensions }
	*f = features{
		limits: driver.Limits{
			Name:        renderer + ", OpenGL " + version,
			TextureSize: min(8192, integer(gl.MAX_TEXTURE_SIZE), integer(gl.MAX_RENDERBUFFER_SIZE), integer(gl.MAX_CUBE_MAP_TEXTURE_SIZE)),
			VolumeSize:  min(512, integer(gl.MAX_3D_TEXTURE_SIZE)),
		},
		uniformAlignment: max(16, integer(gl.UNIFORM_BUFFER_OFFSET_ALIGNMENT)),
		arrayLayers:      min(256, integer(gl.MAX_ARRAY_TEXTURE_LAYERS)),

		s3tc:        uses("GL_EXT_texture_compression_s3tc") && uses("GL_EXT_texture_sRGB"),
		resetStatus: has["GL_ARB_robustness"],
		debugOutput: has["GL_KHR_debug"],

		laterState:     laterStateOf(has),
		compilesAtDraw: strings.HasPrefix(renderer, "llvmpipe"),
	}
	if uses("GL_ARB_get_program_binary") && integer(gl.NUM_PROGRAM_BINARY_FORMATS) > 0 {
		f.binaryFormats = make([]int32, integer(gl.NUM_PROGRAM_BINARY_FORMATS))
		gl.GetIntegerv(gl.PROGRAM_BINARY_FORMATS, &f.binaryFormats[0])
	}
	return nil
}

// probes remembers each driver's answers for the life of the process.
var probes sync.Map

type probeResult struct {
	measured
	sampleCounts []int
}

func (x *executor) probe() error {
	f := &x.features
	known, ok := probes.Load(f.limits.Name)
	if !ok {
		m, err := x.measure()
		if err != nil {
			return err
		}
		known = probeResult{m, x.sampleCounts()}
		probes.Store(f.limits.Name, known)
	}
	f.measured, f.limits.SampleCounts = known.(probeResult).measured, known.(probeResult).sampleCounts
	f.flipsExactly = f.flipsExactly && x.host != nil && !x.opts.NoExtensions
	return nil
}

// sampleCounts returns those that the driver gives exactly, and not by rounding up.
func (x *executor) sampleCounts() (counts []int) {
	for samples := 2; samples <= min(8, integer(gl.MAX_SAMPLES)); samples *= 2 {
		s := newStorage(storageDesc{target: gl.RENDERBUFFER, format: rgba8, width: 1, height: 1, samples: samples})
		var given int32
		gl.BindRenderbuffer(gl.RENDERBUFFER, x.storageName(s))
		if gl.GetRenderbufferParameteriv(gl.RENDERBUFFER, gl.RENDERBUFFER_SAMPLES, &given); int(given) == samples {
			counts = append(counts, samples)
		}
		x.deleteStorage(s)
	}
	return counts
}

const (
	// A triangle at depth 0.5 whose edges run through the centres of row 1 and column 0 of a 4×4 target.
	probeVertex = `#version 330 core
void main() { gl_Position = vec4(gl_VertexID == 1 ? 1.0 : -0.75, gl_VertexID == 2 ? 1.0 : -0.25, 0.0, 1.0); }`
	probeFragment = "#version 330 core\nvoid main() {}"
	probeOffset   = 1 << 16
)

// measure draws that triangle with a depth offset, and reads back its depth.
func (x *executor) measure() (m measured, err error) {
	name, err := x.compiler.link(probeVertex, "", probeFragment)
	if err != nil {
		return m, err
	}
	depth := attachment{storage: newStorage(storageDesc{target: gl.RENDERBUFFER, format: depthStencil, width: 4, height: 4})}
	x.features.depthSteps = 1
	x.applyOutput(&output{
		depth: depth, enabled: depthTest | depthOffset, depthFunc: gl.ALWAYS, writes: writeMask{depth: true},
		far: wordOf(1), bias: wordOf(probeOffset),
	})
	gl.ClearBufferfi(gl.DEPTH_STENCIL, 0, 1, 0)
	gl.UseProgram(name)
	gl.DrawArrays(gl.TRIANGLES, 0, 3)
	var depths [4]float32 // of columns 0 and 1, in rows 1 and 2
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, x.framebuffer(framebufferKey{depth: depth}))
	gl.ReadPixels(0, 1, 2, 2, gl.DEPTH_COMPONENT, gl.FLOAT, pointerTo(depths[:]))
	if x.features.clipControl {
		var flipped [1]float32
		gl.ClearBufferfi(gl.DEPTH_STENCIL, 0, 1, 0)
		gl.ClipControl(gl.UPPER_LEFT, gl.NEGATIVE_ONE_TO_ONE)
		gl.DrawArrays(gl.TRIANGLES, 0, 3)
		gl.ClipControl(gl.LOWER_LEFT, gl.NEGATIVE_ONE_TO_ONE)
		gl.ReadPixels(1, 2, 1, 1, gl.DEPTH_COMPONENT, gl.FLOAT, pointerTo(flipped[:]))
		m.flipsExactly = flipped[0] < 1
	}
	gl.UseProgram(0)
	x.compiler.objects.delete(programObject, name)
	x.deleteStorage(depth.storage)
	x.bound.outputKnown = false

	m.ownsLowEdge, m.ownsLeftEdge = depths[1] < 1, depths[2] < 1
	m.exactEdges = m.ownsLowEdge && m.ownsLeftEdge && integer(gl.SUBPIXEL_BITS) == 8
	if m.depthSteps = probeOffset / (depths[3] - 0.5); !(m.depthSteps > 1<<16 && m.depthSteps < 1<<26) {
		return m, fmt.Errorf("a test triangle at depth 0.5 with a small offset was drawn at depth %v", depths[3])
	}
	return m, nil
}
