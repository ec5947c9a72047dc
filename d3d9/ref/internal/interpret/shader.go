// Package interpret runs vertex and pixel shaders. Each instruction works on all lanes before the
// next one starts, and a lane that a branch leaves out keeps its registers as they are.
//
// It shares nothing with the translation to GLSL but the decoder.
package interpret

import (
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/ref/internal/texture"
	"github.com/cascade9/cascade9/internal/bytecode"
	"github.com/cascade9/cascade9/internal/driver"
)

// Shader is a program with a copy of the state that it reads.
type Shader struct {
	*bytecode.Program
	constants driver.Constants // its own definitions included
	Samplers  [driver.PixelSamplers]texture.Sampler
	Stages    [driver.Stages]Stage // for ps_1_x
}

// NotProjected is the Divisor of coordinates that are used as they are.
const NotProjected = -1

// Stage is what the cascade and ps_1_x both take from a stage's states.
type Stage struct {
	Divisor                         int           // the coordinate that divides the others
	BumpMatrix                      [2][2]float32 // the shift of u and v for du = 1, and for dv = 1
	LuminanceScale, LuminanceOffset float32
}

// ReadBump reads all but the Divisor.
func (s *Stage) ReadBump(t *driver.StageTable) {
	s.BumpMatrix = [2][2]float32{
		{t[d3d9.TSS_BUMPENVMAT00].Float(), t[d3d9.TSS_BUMPENVMAT01].Float()},
		{t[d3d9.TSS_BUMPENVMAT10].Float(), t[d3d9.TSS_BUMPENVMAT11].Float()},
	}
	s.LuminanceScale = t[d3d9.TSS_BUMPENVLSCALE].Float()
	s.LuminanceOffset = t[d3d9.TSS_BUMPENVLOFFSET].Float()
}

// Binder sets a sampler up as one of the device's is, or as having no texture.
type Binder interface {
	Bind(sampler *texture.Sampler, s *driver.State, slot int)
}

// Prepare takes a shader with its constants and samplers.
func (sh *Shader) Prepare(s *driver.State, shader *driver.Shader, device *driver.Constants, textures Binder) {
	sh.Program = shader.Program
	for _, sampler := range sh.Program.Samplers {
		textures.Bind(&sh.Samplers[sampler.Index], s, shader.SamplerOf(sampler.Index))
	}
	c := &sh.constants
	c.Floats = copyFile(c.Floats, device.Reachable(), &sh.Floats)
	c.Ints = copyFile(c.Ints, device.Ints, &sh.Ints)
	c.Bools = copyFile(c.Bools, device.Bools, &sh.Bools)
	for _, own := range sh.Floats.Defined {
		c.Floats[own.Index] = own.Value
	}
	for _, own := range sh.Ints.Defined {
		c.Ints[own.Index] = own.Value
	}
	for _, own := range sh.Bools.Defined {
		c.Bools[own.Index] = own.Value
	}
}

// copyFile copies the registers that a shader can read, with room for all that it names.
func copyFile[T, Own any](into, device []T, use *bytecode.Constants[Own]) []T {
	if !use.Relative {
		device = device[:min(len(device), use.Count)]
	}
	into = append(into[:0], device...)
	return append(into, make([]T, max(use.Count-len(into), 0))...)
}

// clampsConstants is true of ps_1_x.
func (sh *Shader) clampsConstants() bool {
	return sh.Version >= bytecode.PS11 && sh.Version <= bytecode.PS14
}

// ColorsInTextureRegisters is true up to ps_1_3, where a texture instruction leaves its result in t#.
func (sh *Shader) ColorsInTextureRegisters() bool {
	return sh.Version >= bytecode.PS11 && sh.Version <= bytecode.PS13
}
