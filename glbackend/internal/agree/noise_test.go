package agree

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/bytecode"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/go-gl/mathgl/mgl32"
)

// The errors that a correct OpenGL driver may make. docs/conformance.md derives each.
const (
	level = 1.0 / 255

	snapError      = 1.0 / 128 // pixels
	depthError     = 1.0 / (1 << 21)
	subtexelError  = 1.0 / 256 // texels
	leastLODError  = -0.5
	mostLODError   = 1
	bumpedLODError = 8
	givenLODError  = 1.0 / 256
	filterError    = 1.5 * level
	narrowError    = 0.5 * level // a field of under 8 bits, widened to 8
	dxtError       = 7 * level
	drawnError     = 1 * level // a texture that OpenGL drew itself
	srgbSlope      = 2.3       // the steepest that decoding gets
	shaderError    = 0.1 * level
	blendError     = 1 * level
)

// noisy is the reference renderer, making those errors at random.
type noisy struct {
	driver.Noisy
	*rand.Rand
	source *rand.PCG
	salt   uint64
	steady bool // every triangle of every draw errs alike, as a driver does when a draw is repeated
}

func newNoisy(reference driver.Driver, trial int) *noisy {
	source := rand.NewPCG(uint64(trial), 1)
	return &noisy{reference.(driver.Noisy), rand.New(source), source, source.Uint64(), trial%4 == 3}
}

// signed maps random bits to between -1 and 1. It favours the ends, where a smooth function has
// its extremes, and zero, where ties go the way that they would with no error.
func signed(bits uint64) float64 {
	if bits>>12%8 == 0 {
		return 0
	}
	return max(-1, min(float64(bits%4096)/1024-2, 1))
}

func (n *noisy) vector(size float64) (v mgl32.Vec4) {
	for i := range v {
		v[i] = float32(size * signed(n.Uint64()))
	}
	return v
}

// move depends on nothing but the position, as a driver's rounding does. Triangles that share an
// edge still meet, and a second pass still lands on the depth of the first.
func (n *noisy) move(x, y, z float64) (dx, dy, dz float64) {
	bitsOf := func(v float64) uint64 { return uint64(math.Float32bits(float32(v))) }
	bits := rand.NewPCG(bitsOf(x)<<32|bitsOf(y), bitsOf(z)^n.salt).Uint64()
	return snapError * signed(bits), snapError * signed(bits>>20), depthError * signed(bits>>40)
}

func (n *noisy) Draw(s *driver.State, d *driver.Draw) {
	n.restartIfSteady(driver.Samplers)
	noise := &driver.Noise{Move: n.move, Color: n.vector(shaderError)}
	if s.Render[d3d9.RS_ALPHABLENDENABLE].Bool() {
		noise.Color, noise.Decoded, noise.Blended = n.vector(blendError/2+shaderError), n.vector(narrowError), n.vector(blendError)
	}
	for sampler, t := range s.Textures {
		if t != nil {
			dependent := readsDependently(s, sampler)
			noise.Samplers[sampler] = make([]driver.StageNoise, errorSets)
			for turn := range errorSets {
				n.restartIfSteady(sampler)
				noise.Samplers[sampler][turn] = n.lookup(t, &s.Sampler[sampler], dependent)
			}
		}
	}
	if corner := int(n.salt % 8); corner < 4 { // a driver takes derivatives in one way throughout
		noise.Coarse = &corner
	}
	n.SetNoise(noise)
	n.Noisy.Draw(s, d)
	n.SetNoise(nil)
}

// errorSets is how many different errors a sampler makes in a draw.
const errorSets = 11

// readsDependently reports whether a sampler's coordinates may come from a texel or a shader's arithmetic.
func readsDependently(s *driver.State, sampler int) bool {
	if s.PixelShader == nil {
		return sampler > 0 && sampler < driver.Stages && bumps(d3d9.TextureOp(s.Stage[sampler-1][d3d9.TSS_COLOROP]))
	}
	return slices.ContainsFunc(s.PixelShader.Instructions, func(in bytecode.Instruction) bool {
		if read, ok := in.Sampler(); !ok || read != sampler || in.Op == bytecode.OpTex {
			return false
		}
		return s.PixelShader.Version < bytecode.PS14 || in.Src[0].Type == bytecode.RegTemp
	})
}

func (n *noisy) restartIfSteady(series int) {
	if n.steady {
		n.source.Seed(n.salt, uint64(series))
	}
}

// lookup returns the errors of one sampler.
func (n *noisy) lookup(t *driver.Texture, states *driver.SamplerTable, dependent bool) driver.StageNoise {
	filter := func(state d3d9.SamplerState) d3d9.TextureFilter { return d3d9.TextureFilter(states[state]) }
	mag, minify, mip := filter(d3d9.SAMP_MAGFILTER), filter(d3d9.SAMP_MINFILTER), filter(d3d9.SAMP_MIPFILTER)

	lodError := leastLODError + (mostLODError-leastLODError)*(signed(n.Uint64())+1)/2
	if dependent && n.IntN(4) == 0 {
		lodError = bumpedLODError * math.Pow(signed(n.Uint64()), 3)
	}

	var texelError float64
	switch info := facts(t.Format); {
	case info.Compressed:
		texelError = dxtError
	case t.Role == driver.ColorTarget:
		texelError = drawnError
	case info.Bits[0]%8 != 0:
		texelError = narrowError
	}
	if states[d3d9.SAMP_SRGBTEXTURE]&1 != 0 {
		texelError = srgbSlope*texelError + narrowError
	}
	if max(mag, minify, mip) >= d3d9.TEXF_LINEAR {
		texelError += filterError
	}

	smallest := t.LOD
	if mip != d3d9.TEXF_NONE {
		smallest = t.Levels - 1
	}
	width, height, depth := t.LevelSize(n.IntN(smallest + 1))
	coords := n.vector(subtexelError)
	if t.Shape == driver.Cube {
		coords, depth = coords.Mul(2), width // a face is 2 wide
	}
	for axis, size := range [...]int{width, height, depth} {
		coords[axis] /= float32(size)
	}
	cubeLOD := math.Pow(signed(n.Uint64()), 3) // so that a wide range has its middle tried too
	return driver.StageNoise{
		Coords: coords, LOD: float32(lodError), Corner: n.IntN(4), CubeLOD: float32(cubeLOD), Texel: n.vector(texelError),
		GivenLOD: float32(givenLODError * signed(n.Uint64())),
	}
}
