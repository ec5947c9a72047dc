package art

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
)

// VertexShader assembles a vertex shader.
func (l *Loader) VertexShader(source string) *d3d9.VertexShader {
	shader, err := l.Dev.CreateVertexShader(l.assemble(source))
	l.Keep(err)
	return shader
}

// PixelShader assembles a pixel shader.
func (l *Loader) PixelShader(source string) *d3d9.PixelShader {
	shader, err := l.Dev.CreatePixelShader(l.assemble(source))
	l.Keep(err)
	return shader
}

func (l *Loader) assemble(source string) []uint32 {
	code, err := d3dx.AssembleShader(source)
	l.Keep(err)
	return code
}

// Declaration makes the declaration of a Vertex in stream 0, with more elements.
func (l *Loader) Declaration(more ...d3d9.VertexElement) *d3d9.VertexDeclaration {
	declaration, err := l.Dev.CreateVertexDeclaration(append(Vertex{}.FVF().Elements(), more...))
	l.Keep(err)
	return declaration
}

// Registers returns a matrix as the constants that m4x4 and its like multiply by.
func Registers(m mgl32.Mat4) []mgl32.Vec4 {
	return []mgl32.Vec4{m.Row(0), m.Row(1), m.Row(2), m.Row(3)}
}
