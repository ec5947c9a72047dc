package driver

import (
	"image"
	"math"
	"unsafe"

	"github.com/cascade9/cascade9/internal/pixel"
	"github.com/go-gl/mathgl/mgl32"
)

// The sizes of the pipeline.
const (
	Stages        = 8
	Samplers      = 21 // 16 for pixels, the displacement map and 4 for vertices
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

// Word is the stored value of a render, stage or sampler state.
type Word uint32

// Bool reads the word as a BOOL.
func (w Word) Bool() bool { return w != 0 }

// Float reads the word as the bits of a float.
func (w Word) Float() float32 { return math.Float32frombits(uint32(w)) }

// Color reads the word as a D3DCOLOR.
func (w Word) Color() pixel.RGBA {
	return pixel.RGBA{
		R: float32(w>>16&0xff) / 255,
		G: float32(w>>8&0xff) / 255,
		B: float32(w&0xff) / 255,
		A: float32(w>>24) / 255,
	}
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

	// ProgramHash stands for the values of all the words that DirtyProgram covers, so that a
	// driver can recognise a state that it has met without reading them.
	ProgramHash uint64

	Render   RenderTable
	Stage    [Stages]StageTable
	Sampler  [Samplers]SamplerTable
	Textures [Samplers]*Texture
	Palette  *pixel.Palette // never changed in place

	Layout           *Layout // equal layouts are the same pointer
	View, Projection mgl32.Mat4
	TextureMatrix    [Stages]mgl32.Mat4
	World            [Worlds]mgl32.Mat4
	Material         Material
	Lights           []Light // the enabled ones of known type, in index order
	ClipPlanes       [ClipPlanes]mgl32.Vec4

	Viewport            Viewport
	Scissor             image.Rectangle
	Target, DepthBuffer Surface // DepthBuffer is empty unless it suits Target

	// IgnoreUnusedArg1 keeps the cascade going past a stage that has no texture when its
	// COLORARG1 is TEXTURE but its operation does not read that argument.
	IgnoreUnusedArg1 bool
}

// SetWord changes one of the state's render, stage or sampler states, if it differs.
func (s *State) SetWord(word *Word, value Word, dirty Dirty) {
	if *word == value {
		return
	}
	if dirty&DirtyProgram != 0 {
		place := uint64(uintptr(unsafe.Pointer(word))-uintptr(unsafe.Pointer(s))) << 32
		s.ProgramHash ^= scramble(place|uint64(*word)) ^ scramble(place|uint64(value))
	}
	*word, s.Dirty = value, s.Dirty|dirty
}

// scramble is a one-to-one function each of whose bits depends on every bit of x.
func scramble(x uint64) uint64 {
	x = (x ^ x>>32) * 0xd6e8feb86659fd93
	x = (x ^ x>>32) * 0xd6e8feb86659fd93
	return x ^ x>>32
}

// Dirty is a set of groups of state that changed since the last draw.
type Dirty uint16

// The groups.
const (
	DirtyProgram   Dirty = 1 << iota // which computations are made
	DirtyOutput                      // culling, targets, viewport, scissor, tests and blending
	DirtySamplers                    // sampler states
	DirtyTextures                    // bound textures, their contents and the palette
	DirtyWorld                       // world matrices
	DirtyView                        // the view matrix
	DirtyLights                      // lights
	DirtyMaterial                    // material, texture factor and texture matrices
	DirtyConstants                   // all other numbers

	DirtyAll = DirtyConstants<<1 - 1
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
