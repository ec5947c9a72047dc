package driver

import (
	"image"
	"math"
	"math/bits"

	"github.com/cascade9/cascade9/internal/pixel"
	"github.com/go-gl/mathgl/mgl32"
)

// The sizes of the pipeline.
const (
	Stages        = 8
	CoordSets     = 16
	Targets       = 4
	Worlds        = 256
	Lights        = 8
	ClipPlanes    = 6
	Streams       = 16
	MaxPointSize  = 256
	MaxAnisotropy = 16

	RenderStates  = 210
	StageStates   = 33
	SamplerStates = 14
)

// The samplers are numbered without a gap: those of pixels, of which the cascade's stages use
// the first, then the displacement map's, then those of vertices.
const (
	PixelSamplers       = 16
	DisplacementSampler = PixelSamplers
	FirstVertexSampler  = DisplacementSampler + 1
	VertexSamplers      = 4
	Samplers            = FirstVertexSampler + VertexSamplers
)

// SamplerSet has a bit for each sampler.
type SamplerSet uint32

// Has reports whether a sampler is in the set.
func (s SamplerSet) Has(sampler int) bool { return s>>sampler&1 != 0 }

// All yields the samplers of the set, in order.
func (s SamplerSet) All(yield func(sampler int) bool) {
	for ; s != 0; s &= s - 1 {
		if !yield(bits.TrailingZeros32(uint32(s))) {
			return
		}
	}
}

// Word is the stored value of a render, stage or sampler state.
type Word uint32

// Bool reads the word as a BOOL.
func (w Word) Bool() bool { return w != 0 }

// Float reads the word as the bits of a float.
func (w Word) Float() float32 { return math.Float32frombits(uint32(w)) }

// Color reads the word as a D3DCOLOR.
func (w Word) Color() pixel.RGBA {
	return pixel.FromARGB(uint32(w))
}

// The state tables, indexed by the constants of d3d9.
type (
	RenderTable  [RenderStates]Word
	StageTable   [StageStates]Word
	SamplerTable [SamplerStates]Word
)

// State is everything, apart from the geometry, that decides what a draw does.
type State struct {
	Dirty         Dirty
	ChangedWorlds [Worlds / 64]uint64 // a bit for each entry of World

	Render   RenderTable
	Stage    [Stages]StageTable
	Sampler  [Samplers]SamplerTable
	Textures [Samplers]*Texture
	Palette  *pixel.Palette // never changed in place

	// The shaders that run; nil chooses the fixed-function pipeline.
	VertexShader, PixelShader       *Shader
	VertexConstants, PixelConstants Constants

	Layout           *Layout // equal layouts are the same pointer
	View, Projection mgl32.Mat4
	TextureMatrix    [Stages]mgl32.Mat4
	World            [Worlds]mgl32.Mat4
	Material         Material
	Lights           []Light // the enabled ones of known type, in index order
	ClipPlanes       [ClipPlanes]mgl32.Vec4

	Viewport Viewport // its MinZ is at most its MaxZ
	Scissor  image.Rectangle

	// The surfaces that a draw goes to. At least one exists, and all have the same number of
	// samples. Their sizes may differ.
	Targets     [Targets]Surface
	DepthBuffer Surface
	Area        image.Rectangle // the pixels inside the viewport, the scissor and all those surfaces

	Cascade Cascade
	Sampled SamplerSet // the samplers that have a texture and that a draw may read; none reads a target

	// IgnoreUnusedArg1 keeps the cascade going past a stage that has no texture when its
	// COLORARG1 is TEXTURE but its operation does not read that argument.
	IgnoreUnusedArg1 bool
}

// Cascade says how far the texture cascade goes. The reference renderer finds that by itself.
type Cascade struct {
	Length int
	End    CascadeEnd
}

// CascadeEnd is why a cascade has no more stages.
type CascadeEnd uint8

// The ends.
const (
	EndsAtDisable        CascadeEnd = iota // the next stage's colour operation is DISABLE
	EndsAtLastStage                        // all are in use
	EndsAtMissingTexture                   // the next stage's colour operation reads a texture that it lacks
	ReplacedByShader                       // a pixel shader runs, and no stage
	EndsAtUnusedArg1                       // the next stage lacks the texture that its unused COLORARG1 names
)

// AnySurface returns one of the surfaces that a draw goes to.
func (s *State) AnySurface() Surface {
	for _, target := range s.Targets {
		if target.Exists() {
			return target
		}
	}
	return s.DepthBuffer
}

// SetWord changes one of the state's render, stage or sampler states, if it differs.
func (s *State) SetWord(word *Word, value Word, dirty Dirty) {
	if *word == value {
		return
	}
	*word, s.Dirty = value, s.Dirty|dirty
}

// Dirty is a set of groups of state that changed since the last draw.
type Dirty uint16

// The groups.
const (
	DirtyProgram         Dirty = 1 << iota // which computations are made
	DirtyOutput                            // culling, targets, viewport, scissor and tests
	DirtyBlend                             // blending
	DirtySamplers                          // sampler states
	DirtyTextures                          // bound textures, their contents and the palette
	DirtyWorld                             // world matrices
	DirtyView                              // the view matrix
	DirtyLights                            // lights
	DirtyMaterial                          // material, texture factor and texture matrices
	DirtyConstants                         // all other numbers of the fixed-function pipeline
	DirtyVertexConstants                   // the vertex shader, or its constants
	DirtyPixelConstants                    // the pixel shader, or its constants

	DirtyAll = DirtyPixelConstants<<1 - 1
)

// Material is D3DMATERIAL9.
type Material struct {
	Diffuse, Ambient, Specular, Emissive pixel.RGBA
	Power                                float32
}

// Light is D3DLIGHT9.
type Light struct {
	Type                       uint32
	Diffuse, Specular, Ambient pixel.RGBA
	Position, Direction        mgl32.Vec3
	Range, Falloff             float32
	Attenuation                mgl32.Vec3
	Theta, Phi                 float32
}

// Viewport is D3DVIEWPORT9.
type Viewport struct {
	X, Y, Width, Height int
	MinZ, MaxZ          float32
}

// Rect returns the viewport's pixels, which may reach past the target.
func (v Viewport) Rect() image.Rectangle {
	return image.Rect(v.X, v.Y, v.X+v.Width, v.Y+v.Height)
}
