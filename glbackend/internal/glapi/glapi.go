// Package glapi lists the OpenGL functions in use, and holds no logic. Each binding is generated
// from this list, and so is the fake that tests use.
//
// A method has the name and the parameters of its C function, less "gl", except that:
//   - a slice stands for a pointer to its first element, or a null pointer if it is empty;
//   - GenBuffer, DeleteBuffer and the like make or delete one object;
//   - mapped memory comes out as a slice, which is nil after a failure;
//   - text goes in and out as a string.
package glapi

import "github.com/cascade9/cascade9/glbackend/internal/gl"

//go:generate go run ./generate

// The names of objects. 0 is no object.
type (
	Buffer       uint32
	Framebuffer  uint32
	Program      uint32
	Query        uint32
	Renderbuffer uint32
	Sampler      uint32
	Shader       uint32
	Texture      uint32
	VertexArray  uint32
)

// Offset is a place in a buffer that C takes as a pointer. It is never a pointer in Go, whose
// runtime would look at what it points to.
type Offset uintptr

// Sync is a fence. Like an Offset, it is a pointer only in C.
type Sync uintptr

// Functions is what the executor calls.
type Functions interface {
	Common
	Desktop
}

// Common is the functions that OpenGL 3.3 and WebGL 2 both have, or have through an extension.
type Common interface {
	GetError() gl.Enum
	GetIntegerv(name gl.Enum, values []int32)
	GetString(name gl.Enum) string
	GetStringi(name gl.Enum, index uint32) string
	Flush()
	Finish()

	Enable(which gl.Enum)
	Disable(which gl.Enum)
	Viewport(x, y, width, height int32)
	Scissor(x, y, width, height int32)
	DepthRange(near, far float64)
	FrontFace(winding gl.Enum)
	CullFace(face gl.Enum)
	PolygonOffset(factor, units float32)
	DepthFunc(test gl.Enum)
	DepthMask(writes bool)
	StencilFuncSeparate(face, test gl.Enum, reference int32, mask uint32)
	StencilOpSeparate(face, fail, depthFail, pass gl.Enum)
	StencilMask(mask uint32)
	BlendColor(red, green, blue, alpha float32)
	BlendEquationSeparate(color, alpha gl.Enum)
	BlendFuncSeparate(sourceColor, destColor, sourceAlpha, destAlpha gl.Enum)
	ColorMask(red, green, blue, alpha bool)
	ColorMaski(target uint32, red, green, blue, alpha bool)
	ClearColor(red, green, blue, alpha float32)
	ClearDepth(depth float64)
	ClearStencil(value int32)
	Clear(buffers gl.Enum)

	GenBuffer() Buffer
	DeleteBuffer(buffer Buffer)
	BindBuffer(target gl.Enum, buffer Buffer)
	BindBufferRange(target gl.Enum, index uint32, buffer Buffer, offset, size int)
	BufferData(target gl.Enum, size int, data []byte, usage gl.Enum)
	BufferSubData(target gl.Enum, offset, size int, data []byte)

	GenVertexArray() VertexArray
	DeleteVertexArray(array VertexArray)
	BindVertexArray(array VertexArray)
	EnableVertexAttribArray(location uint32)
	DisableVertexAttribArray(location uint32)
	VertexAttribPointer(location uint32, size int32, kind gl.Enum, normalized bool, stride int32, offset Offset)
	VertexAttribIPointer(location uint32, size int32, kind gl.Enum, stride int32, offset Offset)
	VertexAttribDivisor(location, divisor uint32)
	DrawArrays(mode gl.Enum, first, count int32)
	DrawArraysInstanced(mode gl.Enum, first, count, instances int32)
	DrawElements(mode gl.Enum, count int32, kind gl.Enum, offset Offset)
	DrawElementsInstanced(mode gl.Enum, count int32, kind gl.Enum, offset Offset, instances int32)

	GenTexture() Texture
	DeleteTexture(texture Texture)
	ActiveTexture(unit gl.Enum)
	BindTexture(target gl.Enum, texture Texture)
	TexParameteri(target, name gl.Enum, value int32)
	TexImage2D(target gl.Enum, level, format, width, height, border int32, layout, kind gl.Enum, data []byte)
	TexImage3D(target gl.Enum, level, format, width, height, depth, border int32, layout, kind gl.Enum, data []byte)
	TexSubImage2D(target gl.Enum, level, x, y, width, height int32, layout, kind gl.Enum, data []byte)
	TexSubImage3D(target gl.Enum, level, x, y, z, width, height, depth int32, layout, kind gl.Enum, data []byte)
	CompressedTexSubImage2D(target gl.Enum, level, x, y, width, height int32, format gl.Enum, size int32, data []byte)
	CompressedTexSubImage3D(target gl.Enum, level, x, y, z, width, height, depth int32, format gl.Enum, size int32, data []byte)

	GenSampler() Sampler
	DeleteSampler(sampler Sampler)
	BindSampler(unit uint32, sampler Sampler)
	SamplerParameteri(sampler Sampler, name gl.Enum, value int32)

	GenRenderbuffer() Renderbuffer
	DeleteRenderbuffer(renderbuffer Renderbuffer)
	BindRenderbuffer(target gl.Enum, renderbuffer Renderbuffer)
	RenderbufferStorageMultisample(target gl.Enum, samples int32, format gl.Enum, width, height int32)
	GetRenderbufferParameteriv(target, name gl.Enum, values []int32)

	GenFramebuffer() Framebuffer
	DeleteFramebuffer(framebuffer Framebuffer)
	BindFramebuffer(target gl.Enum, framebuffer Framebuffer)
	FramebufferRenderbuffer(target, attachment, kind gl.Enum, renderbuffer Renderbuffer)
	FramebufferTexture2D(target, attachment, kind gl.Enum, texture Texture, level int32)
	FramebufferTextureLayer(target, attachment gl.Enum, texture Texture, level, layer int32)
	CheckFramebufferStatus(target gl.Enum) gl.Enum
	DrawBuffers(count int32, buffers []gl.Enum)
	ReadBuffer(buffer gl.Enum)
	BlitFramebuffer(fromX0, fromY0, fromX1, fromY1, toX0, toY0, toX1, toY1 int32, buffers, filter gl.Enum)
	ReadPixels(x, y, width, height int32, layout, kind gl.Enum, data []byte)

	CreateShader(kind gl.Enum) Shader
	DeleteShader(shader Shader)
	ShaderSource(shader Shader, source string)
	CompileShader(shader Shader)
	GetShaderInfoLog(shader Shader, size int32, length []int32, log []byte)
	CreateProgram() Program
	DeleteProgram(program Program)
	AttachShader(program Program, shader Shader)
	LinkProgram(program Program)
	GetProgramiv(program Program, name gl.Enum, values []int32)
	GetProgramInfoLog(program Program, size int32, length []int32, log []byte)
	UseProgram(program Program)
	GetUniformLocation(program Program, name string) int32
	GetUniformBlockIndex(program Program, name string) uint32
	UniformBlockBinding(program Program, index, binding uint32)
	Uniform1i(location, value int32)
	Uniform4fv(location, count int32, values []float32)
}

// Desktop is the functions that are never called on WebGL.
type Desktop interface {
	ProvokingVertex(convention gl.Enum)
	ClipControl(origin, depth gl.Enum)
	SampleMaski(word, mask uint32)
	SamplerParameterfv(sampler Sampler, name gl.Enum, values []float32)
	TexBuffer(target, format gl.Enum, buffer Buffer)
	DrawElementsInstancedBaseVertex(mode gl.Enum, count int32, kind gl.Enum, offset Offset, instances, baseVertex int32)
	MultiDrawArrays(mode gl.Enum, firsts, counts []int32, draws int32)
	MultiDrawElementsBaseVertex(mode gl.Enum, counts []int32, kind gl.Enum, offsets []Offset, draws int32, baseVertices []int32)

	BufferStorage(target gl.Enum, size int, data []byte, flags gl.Enum)
	MapBufferRange(target gl.Enum, offset, size int, access gl.Enum) []byte
	FenceSync(condition, flags gl.Enum) Sync
	ClientWaitSync(sync Sync, flags gl.Enum, nanoseconds uint64) gl.Enum
	DeleteSync(sync Sync)

	GenQuery() Query
	DeleteQuery(query Query)
	BeginQuery(target gl.Enum, query Query)
	EndQuery(target gl.Enum)
	GetQueryObjectui64v(query Query, name gl.Enum, values []uint64)

	ProgramParameteri(program Program, name gl.Enum, value int32)
	ProgramBinary(program Program, format gl.Enum, binary []byte, size int32)
	GetProgramBinary(program Program, size int32, length []int32, format []gl.Enum, binary []byte)
	GetGraphicsResetStatusARB() gl.Enum
	GetDebugMessageLog(count uint32, size int32, sources, kinds []gl.Enum, ids []uint32, severities []gl.Enum, lengths []int32, log []byte) uint32
}

// Host adds the functions that are needed only to look at a host's state, and to put it back.
type Host interface {
	Functions

	GetDoublev(name gl.Enum, values []float64)
	GetDoublei_v(name gl.Enum, index uint32, values []float64)
	GetInteger64i_v(name gl.Enum, index uint32, values []int64)
	GetBooleani_v(name gl.Enum, index uint32, values []bool)
	GetTexLevelParameteriv(target gl.Enum, level int32, name gl.Enum, values []int32)
	GetFramebufferAttachmentParameteriv(target, attachment, name gl.Enum, values []int32)
	IsEnabledi(which gl.Enum, index uint32) bool
	IsFramebuffer(framebuffer Framebuffer) bool
	IsProgram(program Program) bool
	IsTexture(texture Texture) bool

	Enablei(which gl.Enum, index uint32)
	Disablei(which gl.Enum, index uint32)
	PixelStorei(name gl.Enum, value int32)
	ClampColor(target, clamp gl.Enum)
	PolygonMode(face, mode gl.Enum)
	PolygonOffsetClampEXT(factor, units, clamp float32)
	LineWidth(width float32)
	BindBufferBase(target gl.Enum, index uint32, buffer Buffer)
	ViewportIndexedf(index uint32, x, y, width, height float32)
	ScissorIndexed(index uint32, x, y, width, height int32)
	DepthRangeIndexed(index uint32, near, far float64)
	StencilMaskSeparate(face gl.Enum, mask uint32)
	BlendEquation(equation gl.Enum)
	BlendEquationSeparateiARB(target uint32, color, alpha gl.Enum)
	BlendFuncSeparateiARB(target uint32, sourceColor, destColor, sourceAlpha, destAlpha gl.Enum)
}
