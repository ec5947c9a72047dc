package driver

import "github.com/go-gl/mathgl/mgl32"

// Noise is a set of small errors for the reference renderer to make on purpose. How far they
// move a pixel tells a test how far a correct OpenGL driver may be from the reference there.
type Noise struct {
	// Move returns what to add to a vertex's x and y, in pixels, and to its depth.
	Move     func(x, y, z float64) (dx, dy, dz float64)
	Samplers [Samplers][]StageNoise // for each with a texture, the sets that its lookups choose among
	Color    mgl32.Vec4             // added to a pixel before the alpha test
	Decoded  mgl32.Vec4             // added to what blending reads from an sRGB target
	Blended  mgl32.Vec4             // added to the result of blending
	// Coarse, unless it is nil, is the pixel of each quad, 0 to 3, whose dsx and dsy the others take.
	Coarse *int
}

// Lookup returns one of a sampler's sets of errors, or nil if it has none.
func (n *Noise) Lookup(sampler int, choice uint64) *StageNoise {
	sets := n.Samplers[sampler]
	if len(sets) == 0 {
		return nil
	}
	return &sets[choice%uint64(len(sets))]
}

// StageNoise is the errors of one texture lookup.
type StageNoise struct {
	Coords   mgl32.Vec4 // added; for a cube, times the length of the direction
	LOD      float32    // added to a mip level that comes from derivatives
	GivenLOD float32    // added to one that a shader gives
	Corner   int        // the pixel of each quad, 0 to 3, from which derivatives are taken
	CubeLOD  float32    // -1 to 1: the share added of what is in doubt about a cube's mip level
	Texel    mgl32.Vec4 // added
}

// Noisy is a Driver that can make such errors in the draws that follow; nil stops them.
type Noisy interface {
	Driver
	SetNoise(*Noise)
}
