// Code generated from glapi.go by go generate. DO NOT EDIT.

//go:build cgo

package gogl

import (
	"unsafe"

	"github.com/cascade9/cascade9/glbackend/internal/gl"
	"github.com/cascade9/cascade9/glbackend/internal/glapi"
	gogl "github.com/go-gl/gl/v3.3-core/gl"
)

func (f *functions) GetError() gl.Enum {
	return gl.Enum(gogl.GetError())
}

func (f *functions) GetIntegerv(name gl.Enum, values []int32) {
	gogl.GetIntegerv(uint32(name), unsafe.SliceData(values))
}

func (f *functions) GetString(name gl.Enum) string {
	return text(gogl.GetString(uint32(name)))
}

func (f *functions) GetStringi(name gl.Enum, index uint32) string {
	return text(gogl.GetStringi(uint32(name), index))
}

func (f *functions) Flush() {
	gogl.Flush()
}

func (f *functions) Finish() {
	gogl.Finish()
}

func (f *functions) Enable(which gl.Enum) {
	gogl.Enable(uint32(which))
}

func (f *functions) Disable(which gl.Enum) {
	gogl.Disable(uint32(which))
}

func (f *functions) Viewport(x int32, y int32, width int32, height int32) {
	gogl.Viewport(x, y, width, height)
}

func (f *functions) Scissor(x int32, y int32, width int32, height int32) {
	gogl.Scissor(x, y, width, height)
}

func (f *functions) DepthRange(near float64, far float64) {
	gogl.DepthRange(near, far)
}

func (f *functions) FrontFace(winding gl.Enum) {
	gogl.FrontFace(uint32(winding))
}

func (f *functions) CullFace(face gl.Enum) {
	gogl.CullFace(uint32(face))
}

func (f *functions) PolygonOffset(factor float32, units float32) {
	gogl.PolygonOffset(factor, units)
}

func (f *functions) DepthFunc(test gl.Enum) {
	gogl.DepthFunc(uint32(test))
}

func (f *functions) DepthMask(writes bool) {
	gogl.DepthMask(writes)
}

func (f *functions) StencilFuncSeparate(face gl.Enum, test gl.Enum, reference int32, mask uint32) {
	gogl.StencilFuncSeparate(uint32(face), uint32(test), reference, mask)
}

func (f *functions) StencilOpSeparate(face gl.Enum, fail gl.Enum, depthFail gl.Enum, pass gl.Enum) {
	gogl.StencilOpSeparate(uint32(face), uint32(fail), uint32(depthFail), uint32(pass))
}

func (f *functions) StencilMask(mask uint32) {
	gogl.StencilMask(mask)
}

func (f *functions) BlendColor(red float32, green float32, blue float32, alpha float32) {
	gogl.BlendColor(red, green, blue, alpha)
}

func (f *functions) BlendEquationSeparate(color gl.Enum, alpha gl.Enum) {
	gogl.BlendEquationSeparate(uint32(color), uint32(alpha))
}

func (f *functions) BlendFuncSeparate(sourceColor gl.Enum, destColor gl.Enum, sourceAlpha gl.Enum, destAlpha gl.Enum) {
	gogl.BlendFuncSeparate(uint32(sourceColor), uint32(destColor), uint32(sourceAlpha), uint32(destAlpha))
}

func (f *functions) ColorMask(red bool, green bool, blue bool, alpha bool) {
	gogl.ColorMask(red, green, blue, alpha)
}

func (f *functions) ColorMaski(target uint32, red bool, green bool, blue bool, alpha bool) {
	gogl.ColorMaski(target, red, green, blue, alpha)
}

func (f *functions) ClearColor(red float32, green float32, blue float32, alpha float32) {
	gogl.ClearColor(red, green, blue, alpha)
}

func (f *functions) ClearDepth(depth float64) {
	gogl.ClearDepth(depth)
}

func (f *functions) ClearStencil(value int32) {
	gogl.ClearStencil(value)
}

func (f *functions) Clear(buffers gl.Enum) {
	gogl.Clear(uint32(buffers))
}

func (f *functions) GenBuffer() glapi.Buffer {
	gogl.GenBuffers(1, &f.name)
	return glapi.Buffer(f.name)
}

func (f *functions) DeleteBuffer(buffer glapi.Buffer) {
	f.name = uint32(buffer)
	gogl.DeleteBuffers(1, &f.name)
}

func (f *functions) BindBuffer(target gl.Enum, buffer glapi.Buffer) {
	gogl.BindBuffer(uint32(target), uint32(buffer))
}

func (f *functions) BindBufferRange(target gl.Enum, index uint32, buffer glapi.Buffer, offset int, size int) {
	gogl.BindBufferRange(uint32(target), index, uint32(buffer), offset, size)
}

func (f *functions) BufferData(target gl.Enum, size int, data []byte, usage gl.Enum) {
	gogl.BufferData(uint32(target), size, pointerTo(data), uint32(usage))
}

func (f *functions) BufferSubData(target gl.Enum, offset int, size int, data []byte) {
	gogl.BufferSubData(uint32(target), offset, size, pointerTo(data))
}

func (f *functions) GenVertexArray() glapi.VertexArray {
	gogl.GenVertexArrays(1, &f.name)
	return glapi.VertexArray(f.name)
}

func (f *functions) DeleteVertexArray(array glapi.VertexArray) {
	f.name = uint32(array)
	gogl.DeleteVertexArrays(1, &f.name)
}

func (f *functions) BindVertexArray(array glapi.VertexArray) {
	gogl.BindVertexArray(uint32(array))
}

func (f *functions) EnableVertexAttribArray(location uint32) {
	gogl.EnableVertexAttribArray(location)
}

func (f *functions) DisableVertexAttribArray(location uint32) {
	gogl.DisableVertexAttribArray(location)
}

func (f *functions) VertexAttribPointer(location uint32, size int32, kind gl.Enum, normalized bool, stride int32, offset glapi.Offset) {
	gogl.VertexAttribPointerWithOffset(location, size, uint32(kind), normalized, stride, uintptr(offset))
}

func (f *functions) VertexAttribIPointer(location uint32, size int32, kind gl.Enum, stride int32, offset glapi.Offset) {
	gogl.VertexAttribIPointerWithOffset(location, size, uint32(kind), stride, uintptr(offset))
}

func (f *functions) VertexAttribDivisor(location uint32, divisor uint32) {
	gogl.VertexAttribDivisor(location, divisor)
}

func (f *functions) DrawArrays(mode gl.Enum, first int32, count int32) {
	gogl.DrawArrays(uint32(mode), first, count)
}

func (f *functions) DrawArraysInstanced(mode gl.Enum, first int32, count int32, instances int32) {
	gogl.DrawArraysInstanced(uint32(mode), first, count, instances)
}

func (f *functions) DrawElements(mode gl.Enum, count int32, kind gl.Enum, offset glapi.Offset) {
	gogl.DrawElementsWithOffset(uint32(mode), count, uint32(kind), uintptr(offset))
}

func (f *functions) GenTexture() glapi.Texture {
	gogl.GenTextures(1, &f.name)
	return glapi.Texture(f.name)
}

func (f *functions) DeleteTexture(texture glapi.Texture) {
	f.name = uint32(texture)
	gogl.DeleteTextures(1, &f.name)
}

func (f *functions) ActiveTexture(unit gl.Enum) {
	gogl.ActiveTexture(uint32(unit))
}

func (f *functions) BindTexture(target gl.Enum, texture glapi.Texture) {
	gogl.BindTexture(uint32(target), uint32(texture))
}

func (f *functions) TexParameteri(target gl.Enum, name gl.Enum, value int32) {
	gogl.TexParameteri(uint32(target), uint32(name), value)
}

func (f *functions) TexImage2D(target gl.Enum, level int32, format int32, width int32, height int32, border int32, layout gl.Enum, kind gl.Enum, data []byte) {
	gogl.TexImage2D(uint32(target), level, format, width, height, border, uint32(layout), uint32(kind), pointerTo(data))
}

func (f *functions) TexImage3D(target gl.Enum, level int32, format int32, width int32, height int32, depth int32, border int32, layout gl.Enum, kind gl.Enum, data []byte) {
	gogl.TexImage3D(uint32(target), level, format, width, height, depth, border, uint32(layout), uint32(kind), pointerTo(data))
}

func (f *functions) TexSubImage2D(target gl.Enum, level int32, x int32, y int32, width int32, height int32, layout gl.Enum, kind gl.Enum, data []byte) {
	gogl.TexSubImage2D(uint32(target), level, x, y, width, height, uint32(layout), uint32(kind), pointerTo(data))
}

func (f *functions) TexSubImage3D(target gl.Enum, level int32, x int32, y int32, z int32, width int32, height int32, depth int32, layout gl.Enum, kind gl.Enum, data []byte) {
	gogl.TexSubImage3D(uint32(target), level, x, y, z, width, height, depth, uint32(layout), uint32(kind), pointerTo(data))
}

func (f *functions) CompressedTexSubImage2D(target gl.Enum, level int32, x int32, y int32, width int32, height int32, format gl.Enum, size int32, data []byte) {
	gogl.CompressedTexSubImage2D(uint32(target), level, x, y, width, height, uint32(format), size, pointerTo(data))
}

func (f *functions) CompressedTexSubImage3D(target gl.Enum, level int32, x int32, y int32, z int32, width int32, height int32, depth int32, format gl.Enum, size int32, data []byte) {
	gogl.CompressedTexSubImage3D(uint32(target), level, x, y, z, width, height, depth, uint32(format), size, pointerTo(data))
}

func (f *functions) GenSampler() glapi.Sampler {
	gogl.GenSamplers(1, &f.name)
	return glapi.Sampler(f.name)
}

func (f *functions) DeleteSampler(sampler glapi.Sampler) {
	f.name = uint32(sampler)
	gogl.DeleteSamplers(1, &f.name)
}

func (f *functions) BindSampler(unit uint32, sampler glapi.Sampler) {
	gogl.BindSampler(unit, uint32(sampler))
}

func (f *functions) SamplerParameteri(sampler glapi.Sampler, name gl.Enum, value int32) {
	gogl.SamplerParameteri(uint32(sampler), uint32(name), value)
}

func (f *functions) GenRenderbuffer() glapi.Renderbuffer {
	gogl.GenRenderbuffers(1, &f.name)
	return glapi.Renderbuffer(f.name)
}

func (f *functions) DeleteRenderbuffer(renderbuffer glapi.Renderbuffer) {
	f.name = uint32(renderbuffer)
	gogl.DeleteRenderbuffers(1, &f.name)
}

func (f *functions) BindRenderbuffer(target gl.Enum, renderbuffer glapi.Renderbuffer) {
	gogl.BindRenderbuffer(uint32(target), uint32(renderbuffer))
}

func (f *functions) RenderbufferStorageMultisample(target gl.Enum, samples int32, format gl.Enum, width int32, height int32) {
	gogl.RenderbufferStorageMultisample(uint32(target), samples, uint32(format), width, height)
}

func (f *functions) GetRenderbufferParameteriv(target gl.Enum, name gl.Enum, values []int32) {
	gogl.GetRenderbufferParameteriv(uint32(target), uint32(name), unsafe.SliceData(values))
}

func (f *functions) GenFramebuffer() glapi.Framebuffer {
	gogl.GenFramebuffers(1, &f.name)
	return glapi.Framebuffer(f.name)
}

func (f *functions) DeleteFramebuffer(framebuffer glapi.Framebuffer) {
	f.name = uint32(framebuffer)
	gogl.DeleteFramebuffers(1, &f.name)
}

func (f *functions) BindFramebuffer(target gl.Enum, framebuffer glapi.Framebuffer) {
	gogl.BindFramebuffer(uint32(target), uint32(framebuffer))
}

func (f *functions) FramebufferRenderbuffer(target gl.Enum, attachment gl.Enum, kind gl.Enum, renderbuffer glapi.Renderbuffer) {
	gogl.FramebufferRenderbuffer(uint32(target), uint32(attachment), uint32(kind), uint32(renderbuffer))
}

func (f *functions) FramebufferTexture2D(target gl.Enum, attachment gl.Enum, kind gl.Enum, texture glapi.Texture, level int32) {
	gogl.FramebufferTexture2D(uint32(target), uint32(attachment), uint32(kind), uint32(texture), level)
}

func (f *functions) FramebufferTextureLayer(target gl.Enum, attachment gl.Enum, texture glapi.Texture, level int32, layer int32) {
	gogl.FramebufferTextureLayer(uint32(target), uint32(attachment), uint32(texture), level, layer)
}

func (f *functions) CheckFramebufferStatus(target gl.Enum) gl.Enum {
	return gl.Enum(gogl.CheckFramebufferStatus(uint32(target)))
}

func (f *functions) DrawBuffers(count int32, buffers []gl.Enum) {
	gogl.DrawBuffers(count, (*uint32)(unsafe.SliceData(buffers)))
}

func (f *functions) ReadBuffer(buffer gl.Enum) {
	gogl.ReadBuffer(uint32(buffer))
}

func (f *functions) BlitFramebuffer(fromX0 int32, fromY0 int32, fromX1 int32, fromY1 int32, toX0 int32, toY0 int32, toX1 int32, toY1 int32, buffers gl.Enum, filter gl.Enum) {
	gogl.BlitFramebuffer(fromX0, fromY0, fromX1, fromY1, toX0, toY0, toX1, toY1, uint32(buffers), uint32(filter))
}

func (f *functions) ReadPixels(x int32, y int32, width int32, height int32, layout gl.Enum, kind gl.Enum, data []byte) {
	gogl.ReadPixels(x, y, width, height, uint32(layout), uint32(kind), pointerTo(data))
}

func (f *functions) CreateShader(kind gl.Enum) glapi.Shader {
	return glapi.Shader(gogl.CreateShader(uint32(kind)))
}

func (f *functions) DeleteShader(shader glapi.Shader) {
	gogl.DeleteShader(uint32(shader))
}

func (f *functions) CompileShader(shader glapi.Shader) {
	gogl.CompileShader(uint32(shader))
}

func (f *functions) GetShaderInfoLog(shader glapi.Shader, size int32, length []int32, log []byte) {
	gogl.GetShaderInfoLog(uint32(shader), size, unsafe.SliceData(length), unsafe.SliceData(log))
}

func (f *functions) CreateProgram() glapi.Program {
	return glapi.Program(gogl.CreateProgram())
}

func (f *functions) DeleteProgram(program glapi.Program) {
	gogl.DeleteProgram(uint32(program))
}

func (f *functions) AttachShader(program glapi.Program, shader glapi.Shader) {
	gogl.AttachShader(uint32(program), uint32(shader))
}

func (f *functions) LinkProgram(program glapi.Program) {
	gogl.LinkProgram(uint32(program))
}

func (f *functions) GetProgramiv(program glapi.Program, name gl.Enum, values []int32) {
	gogl.GetProgramiv(uint32(program), uint32(name), unsafe.SliceData(values))
}

func (f *functions) GetProgramInfoLog(program glapi.Program, size int32, length []int32, log []byte) {
	gogl.GetProgramInfoLog(uint32(program), size, unsafe.SliceData(length), unsafe.SliceData(log))
}

func (f *functions) UseProgram(program glapi.Program) {
	gogl.UseProgram(uint32(program))
}

func (f *functions) GetUniformLocation(program glapi.Program, name string) int32 {
	return gogl.GetUniformLocation(uint32(program), gogl.Str(name+"\x00"))
}

func (f *functions) GetUniformBlockIndex(program glapi.Program, name string) uint32 {
	return gogl.GetUniformBlockIndex(uint32(program), gogl.Str(name+"\x00"))
}

func (f *functions) UniformBlockBinding(program glapi.Program, index uint32, binding uint32) {
	gogl.UniformBlockBinding(uint32(program), index, binding)
}

func (f *functions) Uniform1i(location int32, value int32) {
	gogl.Uniform1i(location, value)
}

func (f *functions) Uniform4fv(location int32, count int32, values []float32) {
	gogl.Uniform4fv(location, count, unsafe.SliceData(values))
}

func (f *functions) ProvokingVertex(convention gl.Enum) {
	gogl.ProvokingVertex(uint32(convention))
}

func (f *functions) ClipControl(origin gl.Enum, depth gl.Enum) {
	gogl.ClipControl(uint32(origin), uint32(depth))
}

func (f *functions) SampleMaski(word uint32, mask uint32) {
	gogl.SampleMaski(word, mask)
}

func (f *functions) SamplerParameterfv(sampler glapi.Sampler, name gl.Enum, values []float32) {
	gogl.SamplerParameterfv(uint32(sampler), uint32(name), unsafe.SliceData(values))
}

func (f *functions) TexBuffer(target gl.Enum, format gl.Enum, buffer glapi.Buffer) {
	gogl.TexBuffer(uint32(target), uint32(format), uint32(buffer))
}

func (f *functions) MultiDrawArrays(mode gl.Enum, firsts []int32, counts []int32, draws int32) {
	gogl.MultiDrawArrays(uint32(mode), unsafe.SliceData(firsts), unsafe.SliceData(counts), draws)
}

func (f *functions) MultiDrawElementsBaseVertex(mode gl.Enum, counts []int32, kind gl.Enum, offsets []glapi.Offset, draws int32, baseVertices []int32) {
	gogl.MultiDrawElementsBaseVertex(uint32(mode), unsafe.SliceData(counts), uint32(kind), (*unsafe.Pointer)(unsafe.Pointer(unsafe.SliceData(offsets))), draws, unsafe.SliceData(baseVertices))
}

func (f *functions) BufferStorage(target gl.Enum, size int, data []byte, flags gl.Enum) {
	gogl.BufferStorage(uint32(target), size, pointerTo(data), uint32(flags))
}

func (f *functions) FenceSync(condition gl.Enum, flags gl.Enum) glapi.Sync {
	return glapi.Sync(gogl.FenceSync(uint32(condition), uint32(flags)))
}

func (f *functions) ClientWaitSync(sync glapi.Sync, flags gl.Enum, nanoseconds uint64) gl.Enum {
	return gl.Enum(gogl.ClientWaitSync(uintptr(sync), uint32(flags), nanoseconds))
}

func (f *functions) DeleteSync(sync glapi.Sync) {
	gogl.DeleteSync(uintptr(sync))
}

func (f *functions) GenQuery() glapi.Query {
	gogl.GenQueries(1, &f.name)
	return glapi.Query(f.name)
}

func (f *functions) DeleteQuery(query glapi.Query) {
	f.name = uint32(query)
	gogl.DeleteQueries(1, &f.name)
}

func (f *functions) BeginQuery(target gl.Enum, query glapi.Query) {
	gogl.BeginQuery(uint32(target), uint32(query))
}

func (f *functions) EndQuery(target gl.Enum) {
	gogl.EndQuery(uint32(target))
}

func (f *functions) GetQueryObjectui64v(query glapi.Query, name gl.Enum, values []uint64) {
	gogl.GetQueryObjectui64v(uint32(query), uint32(name), unsafe.SliceData(values))
}

func (f *functions) ProgramParameteri(program glapi.Program, name gl.Enum, value int32) {
	gogl.ProgramParameteri(uint32(program), uint32(name), value)
}

func (f *functions) ProgramBinary(program glapi.Program, format gl.Enum, binary []byte, size int32) {
	gogl.ProgramBinary(uint32(program), uint32(format), pointerTo(binary), size)
}

func (f *functions) GetProgramBinary(program glapi.Program, size int32, length []int32, format []gl.Enum, binary []byte) {
	gogl.GetProgramBinary(uint32(program), size, unsafe.SliceData(length), (*uint32)(unsafe.SliceData(format)), pointerTo(binary))
}

func (f *functions) GetGraphicsResetStatusARB() gl.Enum {
	return gl.Enum(gogl.GetGraphicsResetStatusARB())
}

func (f *functions) GetDebugMessageLog(count uint32, size int32, sources []gl.Enum, kinds []gl.Enum, ids []uint32, severities []gl.Enum, lengths []int32, log []byte) uint32 {
	return gogl.GetDebugMessageLog(count, size, (*uint32)(unsafe.SliceData(sources)), (*uint32)(unsafe.SliceData(kinds)), unsafe.SliceData(ids), (*uint32)(unsafe.SliceData(severities)), unsafe.SliceData(lengths), unsafe.SliceData(log))
}

func (f *functions) GetDoublev(name gl.Enum, values []float64) {
	gogl.GetDoublev(uint32(name), unsafe.SliceData(values))
}

func (f *functions) GetDoublei_v(name gl.Enum, index uint32, values []float64) {
	gogl.GetDoublei_v(uint32(name), index, unsafe.SliceData(values))
}

func (f *functions) GetInteger64i_v(name gl.Enum, index uint32, values []int64) {
	gogl.GetInteger64i_v(uint32(name), index, unsafe.SliceData(values))
}

func (f *functions) GetBooleani_v(name gl.Enum, index uint32, values []bool) {
	gogl.GetBooleani_v(uint32(name), index, unsafe.SliceData(values))
}

func (f *functions) GetTexLevelParameteriv(target gl.Enum, level int32, name gl.Enum, values []int32) {
	gogl.GetTexLevelParameteriv(uint32(target), level, uint32(name), unsafe.SliceData(values))
}

func (f *functions) GetFramebufferAttachmentParameteriv(target gl.Enum, attachment gl.Enum, name gl.Enum, values []int32) {
	gogl.GetFramebufferAttachmentParameteriv(uint32(target), uint32(attachment), uint32(name), unsafe.SliceData(values))
}

func (f *functions) IsEnabledi(which gl.Enum, index uint32) bool {
	return gogl.IsEnabledi(uint32(which), index)
}

func (f *functions) IsFramebuffer(framebuffer glapi.Framebuffer) bool {
	return gogl.IsFramebuffer(uint32(framebuffer))
}

func (f *functions) IsProgram(program glapi.Program) bool {
	return gogl.IsProgram(uint32(program))
}

func (f *functions) IsTexture(texture glapi.Texture) bool {
	return gogl.IsTexture(uint32(texture))
}

func (f *functions) Enablei(which gl.Enum, index uint32) {
	gogl.Enablei(uint32(which), index)
}

func (f *functions) Disablei(which gl.Enum, index uint32) {
	gogl.Disablei(uint32(which), index)
}

func (f *functions) PixelStorei(name gl.Enum, value int32) {
	gogl.PixelStorei(uint32(name), value)
}

func (f *functions) ClampColor(target gl.Enum, clamp gl.Enum) {
	gogl.ClampColor(uint32(target), uint32(clamp))
}

func (f *functions) PolygonMode(face gl.Enum, mode gl.Enum) {
	gogl.PolygonMode(uint32(face), uint32(mode))
}

func (f *functions) PolygonOffsetClampEXT(factor float32, units float32, clamp float32) {
	gogl.PolygonOffsetClampEXT(factor, units, clamp)
}

func (f *functions) LineWidth(width float32) {
	gogl.LineWidth(width)
}

func (f *functions) BindBufferBase(target gl.Enum, index uint32, buffer glapi.Buffer) {
	gogl.BindBufferBase(uint32(target), index, uint32(buffer))
}

func (f *functions) ViewportIndexedf(index uint32, x float32, y float32, width float32, height float32) {
	gogl.ViewportIndexedf(index, x, y, width, height)
}

func (f *functions) ScissorIndexed(index uint32, x int32, y int32, width int32, height int32) {
	gogl.ScissorIndexed(index, x, y, width, height)
}

func (f *functions) DepthRangeIndexed(index uint32, near float64, far float64) {
	gogl.DepthRangeIndexed(index, near, far)
}

func (f *functions) StencilMaskSeparate(face gl.Enum, mask uint32) {
	gogl.StencilMaskSeparate(uint32(face), mask)
}

func (f *functions) BlendEquation(equation gl.Enum) {
	gogl.BlendEquation(uint32(equation))
}

func (f *functions) BlendEquationSeparateiARB(target uint32, color gl.Enum, alpha gl.Enum) {
	gogl.BlendEquationSeparateiARB(target, uint32(color), uint32(alpha))
}

func (f *functions) BlendFuncSeparateiARB(target uint32, sourceColor gl.Enum, destColor gl.Enum, sourceAlpha gl.Enum, destAlpha gl.Enum) {
	gogl.BlendFuncSeparateiARB(target, uint32(sourceColor), uint32(destColor), uint32(sourceAlpha), uint32(destAlpha))
}
