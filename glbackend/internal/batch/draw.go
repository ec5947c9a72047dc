package batch

import (
	"image"

	"github.com/cascade9/cascade9/glbackend/internal/gl"
	"github.com/cascade9/cascade9/internal/generate/blocks"
)

// Draw is one GL draw call.
type Draw struct {
	Program  Program
	Output   int32               // in Batch.Outputs
	Bindings Span                // of Batch.Bindings
	Blocks   [blocks.Count]int32 // where each starts in Batch.Uniforms, or NoBlock
	Mode     gl.Enum

	// Either streamed vertices...
	Pool    int32 // in Batch.Pools, or NoPool
	Indices Span  // of Batch.Indices

	// ...or ranges of buffers. Several ranges have one record, and several records one range.
	Source    int32 // in Batch.Sources
	Ranges    Span
	Records   Span
	Instances int32 // of each record
}

// Span is a part of one of a batch's lists.
type Span struct{ First, Count int32 }

// What a Draw may lack.
const (
	NoBlock = -1
	NoPool  = -1
)

// Ranges is the arguments of glMultiDraw, for all of a batch's draws.
type Ranges struct {
	Counts  []int32
	Firsts  []int32 // the first vertex or, with indices, the base vertex
	Offsets []int   // of the first index, in bytes
}

// Binding gives a texture unit its texture and sampler.
type Binding struct {
	Unit    uint32
	Texture Texture
	Sampler Sampler
}

// The stages of the cascade have the first texture units, and these two the next, so that fixed
// function touches few. The other samplers follow.
const (
	DataUnit    = 8
	ScratchUnit = 9
	BasicUnits  = 10
	MostUnits   = 23
)

// UnitOf returns the texture unit of one of the device's samplers.
func UnitOf(slot int) int {
	if slot < DataUnit {
		return slot
	}
	return slot + BasicUnits - DataUnit
}

// RecordLocation is the attribute that says where a vertex's record starts. Attributes has those after it.
const RecordLocation = 0

// Attributes says where the parts of a vertex are.
type Attributes [15]Attribute

// Attribute is one of them.
type Attribute struct {
	Kind       gl.Enum
	Size       uint16 // 0 if it is not used; 1 to 4; or BGRA
	Offset     uint16
	Stream     uint8
	Normalized bool
}

// Pool holds a batch's streamed vertices of one format.
type Pool struct {
	Attributes Attributes
	Stride     int
	Vertices   []byte
	Records    []int32 // one for each vertex
}

// MappedPool is the pool whose Vertices, if they have any capacity, are memory that the driver draws
// from as it is. They must never outgrow it, and are slow to read.
const MappedPool = 0

// Room returns how many more bytes fit in the pool's memory.
func (p *Pool) Room() int { return cap(p.Vertices) - len(p.Vertices) }

// Source is the buffers that a draw reads.
type Source struct {
	Attributes Attributes
	Indices    Buffer
	IndexKind  gl.Enum
	Streams    [16]Stream
}

// Stream is a source of vertices.
type Stream struct {
	Buffer         Buffer
	Offset, Stride int32
	Divisor        uint32
}

// Targets is where draws go.
type Targets struct {
	Colors  [4]Image
	Depth   Image
	Written uint8       // a bit for each of Colors that programs write
	Size    image.Point // of the part that all have
}

// Output is the GL state of everything after the shaders. What is switched off is zero, so that
// states that draw alike are equal. Floats are kept as bits, since a NaN equals nothing.
type Output struct {
	Targets     int32    // in Batch.Targets
	Scissor     [4]int32 // left, top, width and height, with y down the picture
	Enabled     Switches
	SampleMask  uint32
	Near, Far   uint32
	Bias, Slope uint32 // the bias is a share of the whole range of depth
	BlendColor  uint32 // 0xAARRGGBB
	Blend       [2]Blend
	Stencil     [2]Stencil
	Cull        uint16
	DepthTest   uint16
	Writes      Writes
}

// Blend is that of colour, or of alpha.
type Blend struct{ Equation, Source, Dest uint16 }

// Stencil is the test of front faces, or of back faces.
type Stencil struct {
	Test, Fail, DepthFail, Pass uint16
	Reference, Mask             uint8
}

// Writes is the write masks.
type Writes struct {
	Colors  [4]Channels
	Depth   bool
	Stencil uint8
	_       [2]byte // so that an Output has no padding, and is hashed in one piece
}

// Switches has a bit for each of SwitchNames.
type Switches uint32

// The switches. WebGL has those before DepthClamp.
const (
	Blending Switches = 1 << iota
	Culling
	DepthTesting
	StencilTesting
	Scissoring
	DepthOffset
	DepthClamp
	SRGBWrites
	Multisampling
	SampleMasking
)

// SwitchNames has GL's name for each switch.
var SwitchNames = [...]gl.Enum{
	gl.BLEND, gl.CULL_FACE, gl.DEPTH_TEST, gl.STENCIL_TEST, gl.SCISSOR_TEST, gl.POLYGON_OFFSET_FILL,
	gl.DEPTH_CLAMP, gl.FRAMEBUFFER_SRGB, gl.MULTISAMPLE, gl.SAMPLE_MASK,
}

// Set turns switches on if a condition holds.
func (s *Switches) Set(which Switches, on bool) {
	if on {
		*s |= which
	}
}
