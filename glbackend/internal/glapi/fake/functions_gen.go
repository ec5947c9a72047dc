// Code generated from glapi.go by go generate. DO NOT EDIT.

package fake

import (
	"github.com/cascade9/cascade9/glbackend/internal/gl"
	"github.com/cascade9/cascade9/glbackend/internal/glapi"
)

func (l *log) GetError() gl.Enum {
	l.note("GetError")
	var zero gl.Enum
	return zero
}

func (l *log) GetIntegerv(name gl.Enum, values []int32) {
	l.note("GetIntegerv", name, values)
}

func (l *log) GetString(name gl.Enum) string {
	l.note("GetString", name)
	var zero string
	return zero
}

func (l *log) GetStringi(name gl.Enum, index uint32) string {
	l.note("GetStringi", name, index)
	var zero string
	return zero
}

func (l *log) Flush() {
	l.note("Flush")
}

func (l *log) Finish() {
	l.note("Finish")
}

func (l *log) Enable(which gl.Enum) {
	l.note("Enable", which)
}

func (l *log) Disable(which gl.Enum) {
	l.note("Disable", which)
}

func (l *log) Viewport(x int32, y int32, width int32, height int32) {
	l.note("Viewport", x, y, width, height)
}

func (l *log) Scissor(x int32, y int32, width int32, height int32) {
	l.note("Scissor", x, y, width, height)
}

func (l *log) DepthRange(near float64, far float64) {
	l.note("DepthRange", near, far)
}

func (l *log) FrontFace(winding gl.Enum) {
	l.note("FrontFace", winding)
}

func (l *log) CullFace(face gl.Enum) {
	l.note("CullFace", face)
}

func (l *log) PolygonOffset(factor float32, units float32) {
	l.note("PolygonOffset", factor, units)
}

func (l *log) DepthFunc(test gl.Enum) {
	l.note("DepthFunc", test)
}

func (l *log) DepthMask(writes bool) {
	l.note("DepthMask", writes)
}

func (l *log) StencilFuncSeparate(face gl.Enum, test gl.Enum, reference int32, mask uint32) {
	l.note("StencilFuncSeparate", face, test, reference, mask)
}

func (l *log) StencilOpSeparate(face gl.Enum, fail gl.Enum, depthFail gl.Enum, pass gl.Enum) {
	l.note("StencilOpSeparate", face, fail, depthFail, pass)
}

func (l *log) StencilMask(mask uint32) {
	l.note("StencilMask", mask)
}

func (l *log) BlendColor(red float32, green float32, blue float32, alpha float32) {
	l.note("BlendColor", red, green, blue, alpha)
}

func (l *log) BlendEquationSeparate(color gl.Enum, alpha gl.Enum) {
	l.note("BlendEquationSeparate", color, alpha)
}

func (l *log) BlendFuncSeparate(sourceColor gl.Enum, destColor gl.Enum, sourceAlpha gl.Enum, destAlpha gl.Enum) {
	l.note("BlendFuncSeparate", sourceColor, destColor, sourceAlpha, destAlpha)
}

func (l *log) ColorMask(red bool, green bool, blue bool, alpha bool) {
	l.note("ColorMask", red, green, blue, alpha)
}

func (l *log) ColorMaski(target uint32, red bool, green bool, blue bool, alpha bool) {
	l.note("ColorMaski", target, red, green, blue, alpha)
}

func (l *log) ClearColor(red float32, green float32, blue float32, alpha float32) {
	l.note("ClearColor", red, green, blue, alpha)
}

func (l *log) ClearDepth(depth float64) {
	l.note("ClearDepth", depth)
}

func (l *log) ClearStencil(value int32) {
	l.note("ClearStencil", value)
}

func (l *log) Clear(buffers gl.Enum) {
	l.note("Clear", buffers)
}

func (l *log) GenBuffer() glapi.Buffer {
	l.note("GenBuffer")
	return glapi.Buffer(l.create())
}

func (l *log) DeleteBuffer(buffer glapi.Buffer) {
	l.note("DeleteBuffer", buffer)
	l.delete(uint32(buffer))
}

func (l *log) BindBuffer(target gl.Enum, buffer glapi.Buffer) {
	l.note("BindBuffer", target, buffer)
}

func (l *log) BindBufferRange(target gl.Enum, index uint32, buffer glapi.Buffer, offset int, size int) {
	l.note("BindBufferRange", target, index, buffer, offset, size)
}

func (l *log) BufferData(target gl.Enum, size int, data []byte, usage gl.Enum) {
	l.note("BufferData", target, size, data, usage)
}

func (l *log) BufferSubData(target gl.Enum, offset int, size int, data []byte) {
	l.note("BufferSubData", target, offset, size, data)
}

func (l *log) GenVertexArray() glapi.VertexArray {
	l.note("GenVertexArray")
	return glapi.VertexArray(l.create())
}

func (l *log) DeleteVertexArray(array glapi.VertexArray) {
	l.note("DeleteVertexArray", array)
	l.delete(uint32(array))
}

func (l *log) BindVertexArray(array glapi.VertexArray) {
	l.note("BindVertexArray", array)
}

func (l *log) EnableVertexAttribArray(location uint32) {
	l.note("EnableVertexAttribArray", location)
}

func (l *log) DisableVertexAttribArray(location uint32) {
	l.note("DisableVertexAttribArray", location)
}

func (l *log) VertexAttribPointer(location uint32, size int32, kind gl.Enum, normalized bool, stride int32, offset glapi.Offset) {
	l.note("VertexAttribPointer", location, size, kind, normalized, stride, offset)
}

func (l *log) VertexAttribIPointer(location uint32, size int32, kind gl.Enum, stride int32, offset glapi.Offset) {
	l.note("VertexAttribIPointer", location, size, kind, stride, offset)
}

func (l *log) VertexAttribDivisor(location uint32, divisor uint32) {
	l.note("VertexAttribDivisor", location, divisor)
}

func (l *log) DrawArrays(mode gl.Enum, first int32, count int32) {
	l.note("DrawArrays", mode, first, count)
}

func (l *log) DrawArraysInstanced(mode gl.Enum, first int32, count int32, instances int32) {
	l.note("DrawArraysInstanced", mode, first, count, instances)
}

func (l *log) DrawElements(mode gl.Enum, count int32, kind gl.Enum, offset glapi.Offset) {
	l.note("DrawElements", mode, count, kind, offset)
}

func (l *log) DrawElementsInstanced(mode gl.Enum, count int32, kind gl.Enum, offset glapi.Offset, instances int32) {
	l.note("DrawElementsInstanced", mode, count, kind, offset, instances)
}

func (l *log) GenTexture() glapi.Texture {
	l.note("GenTexture")
	return glapi.Texture(l.create())
}

func (l *log) DeleteTexture(texture glapi.Texture) {
	l.note("DeleteTexture", texture)
	l.delete(uint32(texture))
}

func (l *log) ActiveTexture(unit gl.Enum) {
	l.note("ActiveTexture", unit)
}

func (l *log) BindTexture(target gl.Enum, texture glapi.Texture) {
	l.note("BindTexture", target, texture)
}

func (l *log) TexParameteri(target gl.Enum, name gl.Enum, value int32) {
	l.note("TexParameteri", target, name, value)
}

func (l *log) TexImage2D(target gl.Enum, level int32, format int32, width int32, height int32, border int32, layout gl.Enum, kind gl.Enum, data []byte) {
	l.note("TexImage2D", target, level, format, width, height, border, layout, kind, data)
}

func (l *log) TexImage3D(target gl.Enum, level int32, format int32, width int32, height int32, depth int32, border int32, layout gl.Enum, kind gl.Enum, data []byte) {
	l.note("TexImage3D", target, level, format, width, height, depth, border, layout, kind, data)
}

func (l *log) TexSubImage2D(target gl.Enum, level int32, x int32, y int32, width int32, height int32, layout gl.Enum, kind gl.Enum, data []byte) {
	l.note("TexSubImage2D", target, level, x, y, width, height, layout, kind, data)
}

func (l *log) TexSubImage3D(target gl.Enum, level int32, x int32, y int32, z int32, width int32, height int32, depth int32, layout gl.Enum, kind gl.Enum, data []byte) {
	l.note("TexSubImage3D", target, level, x, y, z, width, height, depth, layout, kind, data)
}

func (l *log) CompressedTexSubImage2D(target gl.Enum, level int32, x int32, y int32, width int32, height int32, format gl.Enum, size int32, data []byte) {
	l.note("CompressedTexSubImage2D", target, level, x, y, width, height, format, size, data)
}

func (l *log) CompressedTexSubImage3D(target gl.Enum, level int32, x int32, y int32, z int32, width int32, height int32, depth int32, format gl.Enum, size int32, data []byte) {
	l.note("CompressedTexSubImage3D", target, level, x, y, z, width, height, depth, format, size, data)
}

func (l *log) GenSampler() glapi.Sampler {
	l.note("GenSampler")
	return glapi.Sampler(l.create())
}

func (l *log) DeleteSampler(sampler glapi.Sampler) {
	l.note("DeleteSampler", sampler)
	l.delete(uint32(sampler))
}

func (l *log) BindSampler(unit uint32, sampler glapi.Sampler) {
	l.note("BindSampler", unit, sampler)
}

func (l *log) SamplerParameteri(sampler glapi.Sampler, name gl.Enum, value int32) {
	l.note("SamplerParameteri", sampler, name, value)
}

func (l *log) GenRenderbuffer() glapi.Renderbuffer {
	l.note("GenRenderbuffer")
	return glapi.Renderbuffer(l.create())
}

func (l *log) DeleteRenderbuffer(renderbuffer glapi.Renderbuffer) {
	l.note("DeleteRenderbuffer", renderbuffer)
	l.delete(uint32(renderbuffer))
}

func (l *log) BindRenderbuffer(target gl.Enum, renderbuffer glapi.Renderbuffer) {
	l.note("BindRenderbuffer", target, renderbuffer)
}

func (l *log) RenderbufferStorageMultisample(target gl.Enum, samples int32, format gl.Enum, width int32, height int32) {
	l.note("RenderbufferStorageMultisample", target, samples, format, width, height)
}

func (l *log) GetRenderbufferParameteriv(target gl.Enum, name gl.Enum, values []int32) {
	l.note("GetRenderbufferParameteriv", target, name, values)
}

func (l *log) GenFramebuffer() glapi.Framebuffer {
	l.note("GenFramebuffer")
	return glapi.Framebuffer(l.create())
}

func (l *log) DeleteFramebuffer(framebuffer glapi.Framebuffer) {
	l.note("DeleteFramebuffer", framebuffer)
	l.delete(uint32(framebuffer))
}

func (l *log) BindFramebuffer(target gl.Enum, framebuffer glapi.Framebuffer) {
	l.note("BindFramebuffer", target, framebuffer)
}

func (l *log) FramebufferRenderbuffer(target gl.Enum, attachment gl.Enum, kind gl.Enum, renderbuffer glapi.Renderbuffer) {
	l.note("FramebufferRenderbuffer", target, attachment, kind, renderbuffer)
}

func (l *log) FramebufferTexture2D(target gl.Enum, attachment gl.Enum, kind gl.Enum, texture glapi.Texture, level int32) {
	l.note("FramebufferTexture2D", target, attachment, kind, texture, level)
}

func (l *log) FramebufferTextureLayer(target gl.Enum, attachment gl.Enum, texture glapi.Texture, level int32, layer int32) {
	l.note("FramebufferTextureLayer", target, attachment, texture, level, layer)
}

func (l *log) CheckFramebufferStatus(target gl.Enum) gl.Enum {
	l.note("CheckFramebufferStatus", target)
	var zero gl.Enum
	return zero
}

func (l *log) DrawBuffers(count int32, buffers []gl.Enum) {
	l.note("DrawBuffers", count, buffers)
}

func (l *log) ReadBuffer(buffer gl.Enum) {
	l.note("ReadBuffer", buffer)
}

func (l *log) BlitFramebuffer(fromX0 int32, fromY0 int32, fromX1 int32, fromY1 int32, toX0 int32, toY0 int32, toX1 int32, toY1 int32, buffers gl.Enum, filter gl.Enum) {
	l.note("BlitFramebuffer", fromX0, fromY0, fromX1, fromY1, toX0, toY0, toX1, toY1, buffers, filter)
}

func (l *log) ReadPixels(x int32, y int32, width int32, height int32, layout gl.Enum, kind gl.Enum, data []byte) {
	l.note("ReadPixels", x, y, width, height, layout, kind, data)
}

func (l *log) CreateShader(kind gl.Enum) glapi.Shader {
	l.note("CreateShader", kind)
	return glapi.Shader(l.create())
}

func (l *log) DeleteShader(shader glapi.Shader) {
	l.note("DeleteShader", shader)
	l.delete(uint32(shader))
}

func (l *log) ShaderSource(shader glapi.Shader, source string) {
	l.note("ShaderSource", shader, source)
}

func (l *log) CompileShader(shader glapi.Shader) {
	l.note("CompileShader", shader)
}

func (l *log) GetShaderInfoLog(shader glapi.Shader, size int32, length []int32, log []byte) {
	l.note("GetShaderInfoLog", shader, size, length, log)
}

func (l *log) CreateProgram() glapi.Program {
	l.note("CreateProgram")
	return glapi.Program(l.create())
}

func (l *log) DeleteProgram(program glapi.Program) {
	l.note("DeleteProgram", program)
	l.delete(uint32(program))
}

func (l *log) AttachShader(program glapi.Program, shader glapi.Shader) {
	l.note("AttachShader", program, shader)
}

func (l *log) LinkProgram(program glapi.Program) {
	l.note("LinkProgram", program)
}

func (l *log) GetProgramiv(program glapi.Program, name gl.Enum, values []int32) {
	l.note("GetProgramiv", program, name, values)
}

func (l *log) GetProgramInfoLog(program glapi.Program, size int32, length []int32, log []byte) {
	l.note("GetProgramInfoLog", program, size, length, log)
}

func (l *log) UseProgram(program glapi.Program) {
	l.note("UseProgram", program)
}

func (l *log) GetUniformLocation(program glapi.Program, name string) int32 {
	l.note("GetUniformLocation", program, name)
	var zero int32
	return zero
}

func (l *log) GetUniformBlockIndex(program glapi.Program, name string) uint32 {
	l.note("GetUniformBlockIndex", program, name)
	var zero uint32
	return zero
}

func (l *log) UniformBlockBinding(program glapi.Program, index uint32, binding uint32) {
	l.note("UniformBlockBinding", program, index, binding)
}

func (l *log) Uniform1i(location int32, value int32) {
	l.note("Uniform1i", location, value)
}

func (l *log) Uniform4fv(location int32, count int32, values []float32) {
	l.note("Uniform4fv", location, count, values)
}

func (l *log) ProvokingVertex(convention gl.Enum) {
	l.note("ProvokingVertex", convention)
}

func (l *log) ClipControl(origin gl.Enum, depth gl.Enum) {
	l.note("ClipControl", origin, depth)
}

func (l *log) SampleMaski(word uint32, mask uint32) {
	l.note("SampleMaski", word, mask)
}

func (l *log) SamplerParameterfv(sampler glapi.Sampler, name gl.Enum, values []float32) {
	l.note("SamplerParameterfv", sampler, name, values)
}

func (l *log) TexBuffer(target gl.Enum, format gl.Enum, buffer glapi.Buffer) {
	l.note("TexBuffer", target, format, buffer)
}

func (l *log) DrawElementsInstancedBaseVertex(mode gl.Enum, count int32, kind gl.Enum, offset glapi.Offset, instances int32, baseVertex int32) {
	l.note("DrawElementsInstancedBaseVertex", mode, count, kind, offset, instances, baseVertex)
}

func (l *log) MultiDrawArrays(mode gl.Enum, firsts []int32, counts []int32, draws int32) {
	l.note("MultiDrawArrays", mode, firsts, counts, draws)
}

func (l *log) MultiDrawElementsBaseVertex(mode gl.Enum, counts []int32, kind gl.Enum, offsets []glapi.Offset, draws int32, baseVertices []int32) {
	l.note("MultiDrawElementsBaseVertex", mode, counts, kind, offsets, draws, baseVertices)
}

func (l *log) BufferStorage(target gl.Enum, size int, data []byte, flags gl.Enum) {
	l.note("BufferStorage", target, size, data, flags)
}

func (l *log) MapBufferRange(target gl.Enum, offset int, size int, access gl.Enum) []byte {
	l.note("MapBufferRange", target, offset, size, access)
	var zero []byte
	return zero
}

func (l *log) FenceSync(condition gl.Enum, flags gl.Enum) glapi.Sync {
	l.note("FenceSync", condition, flags)
	return glapi.Sync(l.create())
}

func (l *log) ClientWaitSync(sync glapi.Sync, flags gl.Enum, nanoseconds uint64) gl.Enum {
	l.note("ClientWaitSync", sync, flags, nanoseconds)
	var zero gl.Enum
	return zero
}

func (l *log) DeleteSync(sync glapi.Sync) {
	l.note("DeleteSync", sync)
	l.delete(uint32(sync))
}

func (l *log) GenQuery() glapi.Query {
	l.note("GenQuery")
	return glapi.Query(l.create())
}

func (l *log) DeleteQuery(query glapi.Query) {
	l.note("DeleteQuery", query)
	l.delete(uint32(query))
}

func (l *log) BeginQuery(target gl.Enum, query glapi.Query) {
	l.note("BeginQuery", target, query)
}

func (l *log) EndQuery(target gl.Enum) {
	l.note("EndQuery", target)
}

func (l *log) GetQueryObjectui64v(query glapi.Query, name gl.Enum, values []uint64) {
	l.note("GetQueryObjectui64v", query, name, values)
}

func (l *log) ProgramParameteri(program glapi.Program, name gl.Enum, value int32) {
	l.note("ProgramParameteri", program, name, value)
}

func (l *log) ProgramBinary(program glapi.Program, format gl.Enum, binary []byte, size int32) {
	l.note("ProgramBinary", program, format, binary, size)
}

func (l *log) GetProgramBinary(program glapi.Program, size int32, length []int32, format []gl.Enum, binary []byte) {
	l.note("GetProgramBinary", program, size, length, format, binary)
}

func (l *log) GetGraphicsResetStatusARB() gl.Enum {
	l.note("GetGraphicsResetStatusARB")
	var zero gl.Enum
	return zero
}

func (l *log) GetDebugMessageLog(count uint32, size int32, sources []gl.Enum, kinds []gl.Enum, ids []uint32, severities []gl.Enum, lengths []int32, log []byte) uint32 {
	l.note("GetDebugMessageLog", count, size, sources, kinds, ids, severities, lengths, log)
	var zero uint32
	return zero
}

func (l *log) GetDoublev(name gl.Enum, values []float64) {
	l.note("GetDoublev", name, values)
}

func (l *log) GetDoublei_v(name gl.Enum, index uint32, values []float64) {
	l.note("GetDoublei_v", name, index, values)
}

func (l *log) GetInteger64i_v(name gl.Enum, index uint32, values []int64) {
	l.note("GetInteger64i_v", name, index, values)
}

func (l *log) GetBooleani_v(name gl.Enum, index uint32, values []bool) {
	l.note("GetBooleani_v", name, index, values)
}

func (l *log) GetTexLevelParameteriv(target gl.Enum, level int32, name gl.Enum, values []int32) {
	l.note("GetTexLevelParameteriv", target, level, name, values)
}

func (l *log) GetFramebufferAttachmentParameteriv(target gl.Enum, attachment gl.Enum, name gl.Enum, values []int32) {
	l.note("GetFramebufferAttachmentParameteriv", target, attachment, name, values)
}

func (l *log) IsEnabledi(which gl.Enum, index uint32) bool {
	l.note("IsEnabledi", which, index)
	var zero bool
	return zero
}

func (l *log) IsFramebuffer(framebuffer glapi.Framebuffer) bool {
	l.note("IsFramebuffer", framebuffer)
	var zero bool
	return zero
}

func (l *log) IsProgram(program glapi.Program) bool {
	l.note("IsProgram", program)
	var zero bool
	return zero
}

func (l *log) IsTexture(texture glapi.Texture) bool {
	l.note("IsTexture", texture)
	var zero bool
	return zero
}

func (l *log) Enablei(which gl.Enum, index uint32) {
	l.note("Enablei", which, index)
}

func (l *log) Disablei(which gl.Enum, index uint32) {
	l.note("Disablei", which, index)
}

func (l *log) PixelStorei(name gl.Enum, value int32) {
	l.note("PixelStorei", name, value)
}

func (l *log) ClampColor(target gl.Enum, clamp gl.Enum) {
	l.note("ClampColor", target, clamp)
}

func (l *log) PolygonMode(face gl.Enum, mode gl.Enum) {
	l.note("PolygonMode", face, mode)
}

func (l *log) PolygonOffsetClampEXT(factor float32, units float32, clamp float32) {
	l.note("PolygonOffsetClampEXT", factor, units, clamp)
}

func (l *log) LineWidth(width float32) {
	l.note("LineWidth", width)
}

func (l *log) BindBufferBase(target gl.Enum, index uint32, buffer glapi.Buffer) {
	l.note("BindBufferBase", target, index, buffer)
}

func (l *log) ViewportIndexedf(index uint32, x float32, y float32, width float32, height float32) {
	l.note("ViewportIndexedf", index, x, y, width, height)
}

func (l *log) ScissorIndexed(index uint32, x int32, y int32, width int32, height int32) {
	l.note("ScissorIndexed", index, x, y, width, height)
}

func (l *log) DepthRangeIndexed(index uint32, near float64, far float64) {
	l.note("DepthRangeIndexed", index, near, far)
}

func (l *log) StencilMaskSeparate(face gl.Enum, mask uint32) {
	l.note("StencilMaskSeparate", face, mask)
}

func (l *log) BlendEquation(equation gl.Enum) {
	l.note("BlendEquation", equation)
}

func (l *log) BlendEquationSeparateiARB(target uint32, color gl.Enum, alpha gl.Enum) {
	l.note("BlendEquationSeparateiARB", target, color, alpha)
}

func (l *log) BlendFuncSeparateiARB(target uint32, sourceColor gl.Enum, destColor gl.Enum, sourceAlpha gl.Enum, destAlpha gl.Enum) {
	l.note("BlendFuncSeparateiARB", target, sourceColor, destColor, sourceAlpha, destAlpha)
}
