package driver

import (
	"encoding/binary"
	"errors"

	"github.com/cascade9/cascade9/internal/bytecode"
	"github.com/go-gl/mathgl/mgl32"
)

// ShaderInputs is how many input registers a vertex shader has.
const ShaderInputs = 16

// Shader is a vertex or pixel shader. Nothing in it ever changes.
type Shader struct {
	*bytecode.Program
	Code    string     // its tokens without their comments, as little-endian bytes; equal for equal shaders
	Sampled SamplerSet // the samplers that it reads, in the device's numbering
}

// NewShader decodes and checks bytecode.
func NewShader(tokens []uint32) (*Shader, error) {
	program, err := bytecode.Decode(tokens)
	if err != nil {
		return nil, err
	}
	s := &Shader{Program: program, Code: withoutComments(program.Tokens)}
	for _, sampler := range program.Samplers {
		s.Sampled |= 1 << s.SamplerOf(sampler.Index)
	}
	return s, nil
}

// ShaderFromCode is NewShader for a Code.
func ShaderFromCode(code string) (*Shader, error) {
	if len(code)%4 != 0 {
		return nil, errors.New("the bytecode is not a whole number of tokens")
	}
	tokens := make([]uint32, len(code)/4)
	for i := range tokens {
		tokens[i] = binary.LittleEndian.Uint32([]byte(code[4*i : 4*i+4]))
	}
	return NewShader(tokens)
}

// SamplerOf returns the device's number for one of the shader's sampler registers.
func (s *Shader) SamplerOf(register int) int {
	if s.Version.Kind() == bytecode.Vertex {
		return FirstVertexSampler + register
	}
	return register
}

// withoutComments takes tokens that have been decoded.
func withoutComments(tokens []uint32) string {
	listing, _ := bytecode.Parse(tokens)
	comments := listing.Comments
	var code []byte
	for i := 0; i < len(tokens); i++ {
		for len(comments) > 0 && len(comments[0]) == 0 {
			comments = comments[1:]
		}
		if len(comments) > 0 && i+1 < len(tokens) && &comments[0][0] == &tokens[i+1] {
			i += len(comments[0])
			comments = comments[1:]
			continue
		}
		code = binary.LittleEndian.AppendUint32(code, tokens[i])
	}
	return string(code)
}

// Constants is the constant registers of one kind of shader. Each file is as long as the last
// register that was ever set. Those after it read as zero.
type Constants struct {
	Floats []mgl32.Vec4
	Ints   [][4]int32
	Bools  []bool

	FloatLimit int // no shader can read a register from this one on
}

// Float returns a float register.
func (c *Constants) Float(register int) mgl32.Vec4 { return registerAt(c.Floats, register) }

// Int returns an integer register.
func (c *Constants) Int(register int) [4]int32 { return registerAt(c.Ints, register) }

// Bool returns a boolean register.
func (c *Constants) Bool(register int) bool { return registerAt(c.Bools, register) }

// Reachable returns the float registers that were set and that a shader can read.
func (c *Constants) Reachable() []mgl32.Vec4 { return c.Floats[:min(len(c.Floats), c.FloatLimit)] }

func registerAt[T any](file []T, register int) (value T) {
	if register < len(file) {
		return file[register]
	}
	return value
}
