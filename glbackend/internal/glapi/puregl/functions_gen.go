// Code generated from glapi.go by go generate. DO NOT EDIT.

//go:build (amd64 || arm64) && ((linux && !android) || darwin || windows)

package puregl

import (
	"github.com/cascade9/cascade9/glbackend/internal/gl"
	"github.com/cascade9/cascade9/glbackend/internal/glapi"
)

type addresses struct {
	glGetError                            uintptr
	glGetIntegerv                         uintptr
	glGetString                           uintptr
	glGetStringi                          uintptr
	glFlush                               uintptr
	glFinish                              uintptr
	glEnable                              uintptr
	glDisable                             uintptr
	glViewport                            uintptr
	glScissor                             uintptr
	glDepthRange                          uintptr
	glFrontFace                           uintptr
	glCullFace                            uintptr
	glPolygonOffset                       uintptr
	glDepthFunc                           uintptr
	glDepthMask                           uintptr
	glStencilFuncSeparate                 uintptr
	glStencilOpSeparate                   uintptr
	glStencilMask                         uintptr
	glBlendColor                          uintptr
	glBlendEquationSeparate               uintptr
	glBlendFuncSeparate                   uintptr
	glColorMask                           uintptr
	glColorMaski                          uintptr
	glClearColor                          uintptr
	glClearDepth                          uintptr
	glClearStencil                        uintptr
	glClear                               uintptr
	glGenBuffers                          uintptr
	glDeleteBuffers                       uintptr
	glBindBuffer                          uintptr
	glBindBufferRange                     uintptr
	glBufferData                          uintptr
	glBufferSubData                       uintptr
	glGenVertexArrays                     uintptr
	glDeleteVertexArrays                  uintptr
	glBindVertexArray                     uintptr
	glEnableVertexAttribArray             uintptr
	glDisableVertexAttribArray            uintptr
	glVertexAttribPointer                 uintptr
	glVertexAttribIPointer                uintptr
	glVertexAttribDivisor                 uintptr
	glDrawArrays                          uintptr
	glDrawArraysInstanced                 uintptr
	glDrawElements                        uintptr
	glDrawElementsInstanced               uintptr
	glGenTextures                         uintptr
	glDeleteTextures                      uintptr
	glActiveTexture                       uintptr
	glBindTexture                         uintptr
	glTexParameteri                       uintptr
	glTexImage2D                          uintptr
	glTexImage3D                          uintptr
	glTexSubImage2D                       uintptr
	glTexSubImage3D                       uintptr
	glCompressedTexSubImage2D             uintptr
	glCompressedTexSubImage3D             uintptr
	glGenSamplers                         uintptr
	glDeleteSamplers                      uintptr
	glBindSampler                         uintptr
	glSamplerParameteri                   uintptr
	glGenRenderbuffers                    uintptr
	glDeleteRenderbuffers                 uintptr
	glBindRenderbuffer                    uintptr
	glRenderbufferStorageMultisample      uintptr
	glGetRenderbufferParameteriv          uintptr
	glGenFramebuffers                     uintptr
	glDeleteFramebuffers                  uintptr
	glBindFramebuffer                     uintptr
	glFramebufferRenderbuffer             uintptr
	glFramebufferTexture2D                uintptr
	glFramebufferTextureLayer             uintptr
	glCheckFramebufferStatus              uintptr
	glDrawBuffers                         uintptr
	glReadBuffer                          uintptr
	glBlitFramebuffer                     uintptr
	glReadPixels                          uintptr
	glCreateShader                        uintptr
	glDeleteShader                        uintptr
	glShaderSource                        uintptr
	glCompileShader                       uintptr
	glGetShaderInfoLog                    uintptr
	glCreateProgram                       uintptr
	glDeleteProgram                       uintptr
	glAttachShader                        uintptr
	glLinkProgram                         uintptr
	glGetProgramiv                        uintptr
	glGetProgramInfoLog                   uintptr
	glUseProgram                          uintptr
	glGetUniformLocation                  uintptr
	glGetUniformBlockIndex                uintptr
	glUniformBlockBinding                 uintptr
	glUniform1i                           uintptr
	glUniform4fv                          uintptr
	glProvokingVertex                     uintptr
	glClipControl                         uintptr
	glSampleMaski                         uintptr
	glSamplerParameterfv                  uintptr
	glTexBuffer                           uintptr
	glDrawElementsInstancedBaseVertex     uintptr
	glMultiDrawArrays                     uintptr
	glMultiDrawElementsBaseVertex         uintptr
	glBufferStorage                       uintptr
	glMapBufferRange                      uintptr
	glFenceSync                           uintptr
	glClientWaitSync                      uintptr
	glDeleteSync                          uintptr
	glGenQueries                          uintptr
	glDeleteQueries                       uintptr
	glBeginQuery                          uintptr
	glEndQuery                            uintptr
	glGetQueryObjectui64v                 uintptr
	glProgramParameteri                   uintptr
	glProgramBinary                       uintptr
	glGetProgramBinary                    uintptr
	glGetGraphicsResetStatusARB           uintptr
	glGetDebugMessageLog                  uintptr
	glGetDoublev                          uintptr
	glGetDoublei_v                        uintptr
	glGetInteger64i_v                     uintptr
	glGetBooleani_v                       uintptr
	glGetTexLevelParameteriv              uintptr
	glGetFramebufferAttachmentParameteriv uintptr
	glIsEnabledi                          uintptr
	glIsFramebuffer                       uintptr
	glIsProgram                           uintptr
	glIsTexture                           uintptr
	glEnablei                             uintptr
	glDisablei                            uintptr
	glPixelStorei                         uintptr
	glClampColor                          uintptr
	glPolygonMode                         uintptr
	glPolygonOffsetClampEXT               uintptr
	glLineWidth                           uintptr
	glBindBufferBase                      uintptr
	glViewportIndexedfv                   uintptr
	glScissorIndexed                      uintptr
	glDepthRangeArrayv                    uintptr
	glStencilMaskSeparate                 uintptr
	glBlendEquation                       uintptr
	glBlendEquationSeparateiARB           uintptr
	glBlendFuncSeparateiARB               uintptr
}

func findAddresses(required, optional func(name string) uintptr) addresses {
	return addresses{
		glGetError:                            required("glGetError"),
		glGetIntegerv:                         required("glGetIntegerv"),
		glGetString:                           required("glGetString"),
		glGetStringi:                          required("glGetStringi"),
		glFlush:                               required("glFlush"),
		glFinish:                              required("glFinish"),
		glEnable:                              required("glEnable"),
		glDisable:                             required("glDisable"),
		glViewport:                            required("glViewport"),
		glScissor:                             required("glScissor"),
		glDepthRange:                          required("glDepthRange"),
		glFrontFace:                           required("glFrontFace"),
		glCullFace:                            required("glCullFace"),
		glPolygonOffset:                       required("glPolygonOffset"),
		glDepthFunc:                           required("glDepthFunc"),
		glDepthMask:                           required("glDepthMask"),
		glStencilFuncSeparate:                 required("glStencilFuncSeparate"),
		glStencilOpSeparate:                   required("glStencilOpSeparate"),
		glStencilMask:                         required("glStencilMask"),
		glBlendColor:                          required("glBlendColor"),
		glBlendEquationSeparate:               required("glBlendEquationSeparate"),
		glBlendFuncSeparate:                   required("glBlendFuncSeparate"),
		glColorMask:                           required("glColorMask"),
		glColorMaski:                          required("glColorMaski"),
		glClearColor:                          required("glClearColor"),
		glClearDepth:                          required("glClearDepth"),
		glClearStencil:                        required("glClearStencil"),
		glClear:                               required("glClear"),
		glGenBuffers:                          required("glGenBuffers"),
		glDeleteBuffers:                       required("glDeleteBuffers"),
		glBindBuffer:                          required("glBindBuffer"),
		glBindBufferRange:                     required("glBindBufferRange"),
		glBufferData:                          required("glBufferData"),
		glBufferSubData:                       required("glBufferSubData"),
		glGenVertexArrays:                     required("glGenVertexArrays"),
		glDeleteVertexArrays:                  required("glDeleteVertexArrays"),
		glBindVertexArray:                     required("glBindVertexArray"),
		glEnableVertexAttribArray:             required("glEnableVertexAttribArray"),
		glDisableVertexAttribArray:            required("glDisableVertexAttribArray"),
		glVertexAttribPointer:                 required("glVertexAttribPointer"),
		glVertexAttribIPointer:                required("glVertexAttribIPointer"),
		glVertexAttribDivisor:                 required("glVertexAttribDivisor"),
		glDrawArrays:                          required("glDrawArrays"),
		glDrawArraysInstanced:                 required("glDrawArraysInstanced"),
		glDrawElements:                        required("glDrawElements"),
		glDrawElementsInstanced:               required("glDrawElementsInstanced"),
		glGenTextures:                         required("glGenTextures"),
		glDeleteTextures:                      required("glDeleteTextures"),
		glActiveTexture:                       required("glActiveTexture"),
		glBindTexture:                         required("glBindTexture"),
		glTexParameteri:                       required("glTexParameteri"),
		glTexImage2D:                          required("glTexImage2D"),
		glTexImage3D:                          required("glTexImage3D"),
		glTexSubImage2D:                       required("glTexSubImage2D"),
		glTexSubImage3D:                       required("glTexSubImage3D"),
		glCompressedTexSubImage2D:             required("glCompressedTexSubImage2D"),
		glCompressedTexSubImage3D:             required("glCompressedTexSubImage3D"),
		glGenSamplers:                         required("glGenSamplers"),
		glDeleteSamplers:                      required("glDeleteSamplers"),
		glBindSampler:                         required("glBindSampler"),
		glSamplerParameteri:                   required("glSamplerParameteri"),
		glGenRenderbuffers:                    required("glGenRenderbuffers"),
		glDeleteRenderbuffers:                 required("glDeleteRenderbuffers"),
		glBindRenderbuffer:                    required("glBindRenderbuffer"),
		glRenderbufferStorageMultisample:      required("glRenderbufferStorageMultisample"),
		glGetRenderbufferParameteriv:          required("glGetRenderbufferParameteriv"),
		glGenFramebuffers:                     required("glGenFramebuffers"),
		glDeleteFramebuffers:                  required("glDeleteFramebuffers"),
		glBindFramebuffer:                     required("glBindFramebuffer"),
		glFramebufferRenderbuffer:             required("glFramebufferRenderbuffer"),
		glFramebufferTexture2D:                required("glFramebufferTexture2D"),
		glFramebufferTextureLayer:             required("glFramebufferTextureLayer"),
		glCheckFramebufferStatus:              required("glCheckFramebufferStatus"),
		glDrawBuffers:                         required("glDrawBuffers"),
		glReadBuffer:                          required("glReadBuffer"),
		glBlitFramebuffer:                     required("glBlitFramebuffer"),
		glReadPixels:                          required("glReadPixels"),
		glCreateShader:                        required("glCreateShader"),
		glDeleteShader:                        required("glDeleteShader"),
		glShaderSource:                        required("glShaderSource"),
		glCompileShader:                       required("glCompileShader"),
		glGetShaderInfoLog:                    required("glGetShaderInfoLog"),
		glCreateProgram:                       required("glCreateProgram"),
		glDeleteProgram:                       required("glDeleteProgram"),
		glAttachShader:                        required("glAttachShader"),
		glLinkProgram:                         required("glLinkProgram"),
		glGetProgramiv:                        required("glGetProgramiv"),
		glGetProgramInfoLog:                   required("glGetProgramInfoLog"),
		glUseProgram:                          required("glUseProgram"),
		glGetUniformLocation:                  required("glGetUniformLocation"),
		glGetUniformBlockIndex:                required("glGetUniformBlockIndex"),
		glUniformBlockBinding:                 required("glUniformBlockBinding"),
		glUniform1i:                           required("glUniform1i"),
		glUniform4fv:                          required("glUniform4fv"),
		glProvokingVertex:                     required("glProvokingVertex"),
		glClipControl:                         optional("glClipControl"),
		glSampleMaski:                         required("glSampleMaski"),
		glSamplerParameterfv:                  required("glSamplerParameterfv"),
		glTexBuffer:                           required("glTexBuffer"),
		glDrawElementsInstancedBaseVertex:     required("glDrawElementsInstancedBaseVertex"),
		glMultiDrawArrays:                     required("glMultiDrawArrays"),
		glMultiDrawElementsBaseVertex:         required("glMultiDrawElementsBaseVertex"),
		glBufferStorage:                       optional("glBufferStorage"),
		glMapBufferRange:                      required("glMapBufferRange"),
		glFenceSync:                           required("glFenceSync"),
		glClientWaitSync:                      required("glClientWaitSync"),
		glDeleteSync:                          required("glDeleteSync"),
		glGenQueries:                          required("glGenQueries"),
		glDeleteQueries:                       required("glDeleteQueries"),
		glBeginQuery:                          required("glBeginQuery"),
		glEndQuery:                            required("glEndQuery"),
		glGetQueryObjectui64v:                 required("glGetQueryObjectui64v"),
		glProgramParameteri:                   optional("glProgramParameteri"),
		glProgramBinary:                       optional("glProgramBinary"),
		glGetProgramBinary:                    optional("glGetProgramBinary"),
		glGetGraphicsResetStatusARB:           optional("glGetGraphicsResetStatusARB"),
		glGetDebugMessageLog:                  optional("glGetDebugMessageLog"),
		glGetDoublev:                          required("glGetDoublev"),
		glGetDoublei_v:                        optional("glGetDoublei_v"),
		glGetInteger64i_v:                     required("glGetInteger64i_v"),
		glGetBooleani_v:                       required("glGetBooleani_v"),
		glGetTexLevelParameteriv:              required("glGetTexLevelParameteriv"),
		glGetFramebufferAttachmentParameteriv: required("glGetFramebufferAttachmentParameteriv"),
		glIsEnabledi:                          required("glIsEnabledi"),
		glIsFramebuffer:                       required("glIsFramebuffer"),
		glIsProgram:                           required("glIsProgram"),
		glIsTexture:                           required("glIsTexture"),
		glEnablei:                             required("glEnablei"),
		glDisablei:                            required("glDisablei"),
		glPixelStorei:                         required("glPixelStorei"),
		glClampColor:                          required("glClampColor"),
		glPolygonMode:                         required("glPolygonMode"),
		glPolygonOffsetClampEXT:               optional("glPolygonOffsetClampEXT"),
		glLineWidth:                           required("glLineWidth"),
		glBindBufferBase:                      required("glBindBufferBase"),
		glViewportIndexedfv:                   optional("glViewportIndexedfv"),
		glScissorIndexed:                      optional("glScissorIndexed"),
		glDepthRangeArrayv:                    optional("glDepthRangeArrayv"),
		glStencilMaskSeparate:                 required("glStencilMaskSeparate"),
		glBlendEquation:                       required("glBlendEquation"),
		glBlendEquationSeparateiARB:           optional("glBlendEquationSeparateiARB"),
		glBlendFuncSeparateiARB:               optional("glBlendFuncSeparateiARB"),
	}
}

func (f *functions) GetError() gl.Enum {
	return gl.Enum(f.call(f.glGetError))
}

func (f *functions) GetIntegerv(name gl.Enum, values []int32) {
	f.call(f.glGetIntegerv, uintptr(name), lend(f, values))
}

func (f *functions) GetString(name gl.Enum) string {
	return goString(f.call(f.glGetString, uintptr(name)))
}

func (f *functions) GetStringi(name gl.Enum, index uint32) string {
	return goString(f.call(f.glGetStringi, uintptr(name), uintptr(index)))
}

func (f *functions) Flush() {
	f.call(f.glFlush)
}

func (f *functions) Finish() {
	f.call(f.glFinish)
}

func (f *functions) Enable(which gl.Enum) {
	f.call(f.glEnable, uintptr(which))
}

func (f *functions) Disable(which gl.Enum) {
	f.call(f.glDisable, uintptr(which))
}

func (f *functions) Viewport(x int32, y int32, width int32, height int32) {
	f.call(f.glViewport, uintptr(x), uintptr(y), uintptr(width), uintptr(height))
}

func (f *functions) Scissor(x int32, y int32, width int32, height int32) {
	f.call(f.glScissor, uintptr(x), uintptr(y), uintptr(width), uintptr(height))
}

func (f *functions) DepthRange(near float64, far float64) {
	f.callWithFloats(f.glDepthRange, float64Word(near), float64Word(far))
}

func (f *functions) FrontFace(winding gl.Enum) {
	f.call(f.glFrontFace, uintptr(winding))
}

func (f *functions) CullFace(face gl.Enum) {
	f.call(f.glCullFace, uintptr(face))
}

func (f *functions) PolygonOffset(factor float32, units float32) {
	f.callWithFloats(f.glPolygonOffset, float32Word(factor), float32Word(units))
}

func (f *functions) DepthFunc(test gl.Enum) {
	f.call(f.glDepthFunc, uintptr(test))
}

func (f *functions) DepthMask(writes bool) {
	f.call(f.glDepthMask, boolWord(writes))
}

func (f *functions) StencilFuncSeparate(face gl.Enum, test gl.Enum, reference int32, mask uint32) {
	f.call(f.glStencilFuncSeparate, uintptr(face), uintptr(test), uintptr(reference), uintptr(mask))
}

func (f *functions) StencilOpSeparate(face gl.Enum, fail gl.Enum, depthFail gl.Enum, pass gl.Enum) {
	f.call(f.glStencilOpSeparate, uintptr(face), uintptr(fail), uintptr(depthFail), uintptr(pass))
}

func (f *functions) StencilMask(mask uint32) {
	f.call(f.glStencilMask, uintptr(mask))
}

func (f *functions) BlendColor(red float32, green float32, blue float32, alpha float32) {
	f.callWithFloats(f.glBlendColor, float32Word(red), float32Word(green), float32Word(blue), float32Word(alpha))
}

func (f *functions) BlendEquationSeparate(color gl.Enum, alpha gl.Enum) {
	f.call(f.glBlendEquationSeparate, uintptr(color), uintptr(alpha))
}

func (f *functions) BlendFuncSeparate(sourceColor gl.Enum, destColor gl.Enum, sourceAlpha gl.Enum, destAlpha gl.Enum) {
	f.call(f.glBlendFuncSeparate, uintptr(sourceColor), uintptr(destColor), uintptr(sourceAlpha), uintptr(destAlpha))
}

func (f *functions) ColorMask(red bool, green bool, blue bool, alpha bool) {
	f.call(f.glColorMask, boolWord(red), boolWord(green), boolWord(blue), boolWord(alpha))
}

func (f *functions) ColorMaski(target uint32, red bool, green bool, blue bool, alpha bool) {
	f.call(f.glColorMaski, uintptr(target), boolWord(red), boolWord(green), boolWord(blue), boolWord(alpha))
}

func (f *functions) ClearColor(red float32, green float32, blue float32, alpha float32) {
	f.callWithFloats(f.glClearColor, float32Word(red), float32Word(green), float32Word(blue), float32Word(alpha))
}

func (f *functions) ClearDepth(depth float64) {
	f.callWithFloats(f.glClearDepth, float64Word(depth))
}

func (f *functions) ClearStencil(value int32) {
	f.call(f.glClearStencil, uintptr(value))
}

func (f *functions) Clear(buffers gl.Enum) {
	f.call(f.glClear, uintptr(buffers))
}

func (f *functions) GenBuffer() glapi.Buffer {
	return glapi.Buffer(f.genOne(f.glGenBuffers))
}

func (f *functions) DeleteBuffer(buffer glapi.Buffer) {
	f.deleteOne(f.glDeleteBuffers, uint32(buffer))
}

func (f *functions) BindBuffer(target gl.Enum, buffer glapi.Buffer) {
	f.call(f.glBindBuffer, uintptr(target), uintptr(buffer))
}

func (f *functions) BindBufferRange(target gl.Enum, index uint32, buffer glapi.Buffer, offset int, size int) {
	f.call(f.glBindBufferRange, uintptr(target), uintptr(index), uintptr(buffer), uintptr(offset), uintptr(size))
}

func (f *functions) BufferData(target gl.Enum, size int, data []byte, usage gl.Enum) {
	f.call(f.glBufferData, uintptr(target), uintptr(size), lend(f, data), uintptr(usage))
}

func (f *functions) BufferSubData(target gl.Enum, offset int, size int, data []byte) {
	f.call(f.glBufferSubData, uintptr(target), uintptr(offset), uintptr(size), lend(f, data))
}

func (f *functions) GenVertexArray() glapi.VertexArray {
	return glapi.VertexArray(f.genOne(f.glGenVertexArrays))
}

func (f *functions) DeleteVertexArray(array glapi.VertexArray) {
	f.deleteOne(f.glDeleteVertexArrays, uint32(array))
}

func (f *functions) BindVertexArray(array glapi.VertexArray) {
	f.call(f.glBindVertexArray, uintptr(array))
}

func (f *functions) EnableVertexAttribArray(location uint32) {
	f.call(f.glEnableVertexAttribArray, uintptr(location))
}

func (f *functions) DisableVertexAttribArray(location uint32) {
	f.call(f.glDisableVertexAttribArray, uintptr(location))
}

func (f *functions) VertexAttribPointer(location uint32, size int32, kind gl.Enum, normalized bool, stride int32, offset glapi.Offset) {
	f.call(f.glVertexAttribPointer, uintptr(location), uintptr(size), uintptr(kind), boolWord(normalized), uintptr(stride), uintptr(offset))
}

func (f *functions) VertexAttribIPointer(location uint32, size int32, kind gl.Enum, stride int32, offset glapi.Offset) {
	f.call(f.glVertexAttribIPointer, uintptr(location), uintptr(size), uintptr(kind), uintptr(stride), uintptr(offset))
}

func (f *functions) VertexAttribDivisor(location uint32, divisor uint32) {
	f.call(f.glVertexAttribDivisor, uintptr(location), uintptr(divisor))
}

func (f *functions) DrawArrays(mode gl.Enum, first int32, count int32) {
	f.call(f.glDrawArrays, uintptr(mode), uintptr(first), uintptr(count))
}

func (f *functions) DrawArraysInstanced(mode gl.Enum, first int32, count int32, instances int32) {
	f.call(f.glDrawArraysInstanced, uintptr(mode), uintptr(first), uintptr(count), uintptr(instances))
}

func (f *functions) DrawElements(mode gl.Enum, count int32, kind gl.Enum, offset glapi.Offset) {
	f.call(f.glDrawElements, uintptr(mode), uintptr(count), uintptr(kind), uintptr(offset))
}

func (f *functions) DrawElementsInstanced(mode gl.Enum, count int32, kind gl.Enum, offset glapi.Offset, instances int32) {
	f.call(f.glDrawElementsInstanced, uintptr(mode), uintptr(count), uintptr(kind), uintptr(offset), uintptr(instances))
}

func (f *functions) GenTexture() glapi.Texture {
	return glapi.Texture(f.genOne(f.glGenTextures))
}

func (f *functions) DeleteTexture(texture glapi.Texture) {
	f.deleteOne(f.glDeleteTextures, uint32(texture))
}

func (f *functions) ActiveTexture(unit gl.Enum) {
	f.call(f.glActiveTexture, uintptr(unit))
}

func (f *functions) BindTexture(target gl.Enum, texture glapi.Texture) {
	f.call(f.glBindTexture, uintptr(target), uintptr(texture))
}

func (f *functions) TexParameteri(target gl.Enum, name gl.Enum, value int32) {
	f.call(f.glTexParameteri, uintptr(target), uintptr(name), uintptr(value))
}

func (f *functions) TexImage2D(target gl.Enum, level int32, format int32, width int32, height int32, border int32, layout gl.Enum, kind gl.Enum, data []byte) {
	f.call(f.glTexImage2D, uintptr(target), uintptr(level), uintptr(format), uintptr(width), uintptr(height), uintptr(border), uintptr(layout), uintptr(kind), lend(f, data))
}

func (f *functions) TexImage3D(target gl.Enum, level int32, format int32, width int32, height int32, depth int32, border int32, layout gl.Enum, kind gl.Enum, data []byte) {
	f.call(f.glTexImage3D, uintptr(target), uintptr(level), uintptr(format), uintptr(width), uintptr(height), uintptr(depth), uintptr(border), uintptr(layout), uintptr(kind), lend(f, data))
}

func (f *functions) TexSubImage2D(target gl.Enum, level int32, x int32, y int32, width int32, height int32, layout gl.Enum, kind gl.Enum, data []byte) {
	f.call(f.glTexSubImage2D, uintptr(target), uintptr(level), uintptr(x), uintptr(y), uintptr(width), uintptr(height), uintptr(layout), uintptr(kind), lend(f, data))
}

func (f *functions) TexSubImage3D(target gl.Enum, level int32, x int32, y int32, z int32, width int32, height int32, depth int32, layout gl.Enum, kind gl.Enum, data []byte) {
	if packsStack {
		f.call(f.glTexSubImage3D, uintptr(target), uintptr(level), uintptr(x), uintptr(y), uintptr(z), uintptr(width), uintptr(height), uintptr(depth), pair(uint32(layout), uint32(kind)), lend(f, data))
	} else {
		f.call(f.glTexSubImage3D, uintptr(target), uintptr(level), uintptr(x), uintptr(y), uintptr(z), uintptr(width), uintptr(height), uintptr(depth), uintptr(layout), uintptr(kind), lend(f, data))
	}
}

func (f *functions) CompressedTexSubImage2D(target gl.Enum, level int32, x int32, y int32, width int32, height int32, format gl.Enum, size int32, data []byte) {
	f.call(f.glCompressedTexSubImage2D, uintptr(target), uintptr(level), uintptr(x), uintptr(y), uintptr(width), uintptr(height), uintptr(format), uintptr(size), lend(f, data))
}

func (f *functions) CompressedTexSubImage3D(target gl.Enum, level int32, x int32, y int32, z int32, width int32, height int32, depth int32, format gl.Enum, size int32, data []byte) {
	if packsStack {
		f.call(f.glCompressedTexSubImage3D, uintptr(target), uintptr(level), uintptr(x), uintptr(y), uintptr(z), uintptr(width), uintptr(height), uintptr(depth), pair(uint32(format), uint32(size)), lend(f, data))
	} else {
		f.call(f.glCompressedTexSubImage3D, uintptr(target), uintptr(level), uintptr(x), uintptr(y), uintptr(z), uintptr(width), uintptr(height), uintptr(depth), uintptr(format), uintptr(size), lend(f, data))
	}
}

func (f *functions) GenSampler() glapi.Sampler {
	return glapi.Sampler(f.genOne(f.glGenSamplers))
}

func (f *functions) DeleteSampler(sampler glapi.Sampler) {
	f.deleteOne(f.glDeleteSamplers, uint32(sampler))
}

func (f *functions) BindSampler(unit uint32, sampler glapi.Sampler) {
	f.call(f.glBindSampler, uintptr(unit), uintptr(sampler))
}

func (f *functions) SamplerParameteri(sampler glapi.Sampler, name gl.Enum, value int32) {
	f.call(f.glSamplerParameteri, uintptr(sampler), uintptr(name), uintptr(value))
}

func (f *functions) GenRenderbuffer() glapi.Renderbuffer {
	return glapi.Renderbuffer(f.genOne(f.glGenRenderbuffers))
}

func (f *functions) DeleteRenderbuffer(renderbuffer glapi.Renderbuffer) {
	f.deleteOne(f.glDeleteRenderbuffers, uint32(renderbuffer))
}

func (f *functions) BindRenderbuffer(target gl.Enum, renderbuffer glapi.Renderbuffer) {
	f.call(f.glBindRenderbuffer, uintptr(target), uintptr(renderbuffer))
}

func (f *functions) RenderbufferStorageMultisample(target gl.Enum, samples int32, format gl.Enum, width int32, height int32) {
	f.call(f.glRenderbufferStorageMultisample, uintptr(target), uintptr(samples), uintptr(format), uintptr(width), uintptr(height))
}

func (f *functions) GetRenderbufferParameteriv(target gl.Enum, name gl.Enum, values []int32) {
	f.call(f.glGetRenderbufferParameteriv, uintptr(target), uintptr(name), lend(f, values))
}

func (f *functions) GenFramebuffer() glapi.Framebuffer {
	return glapi.Framebuffer(f.genOne(f.glGenFramebuffers))
}

func (f *functions) DeleteFramebuffer(framebuffer glapi.Framebuffer) {
	f.deleteOne(f.glDeleteFramebuffers, uint32(framebuffer))
}

func (f *functions) BindFramebuffer(target gl.Enum, framebuffer glapi.Framebuffer) {
	f.call(f.glBindFramebuffer, uintptr(target), uintptr(framebuffer))
}

func (f *functions) FramebufferRenderbuffer(target gl.Enum, attachment gl.Enum, kind gl.Enum, renderbuffer glapi.Renderbuffer) {
	f.call(f.glFramebufferRenderbuffer, uintptr(target), uintptr(attachment), uintptr(kind), uintptr(renderbuffer))
}

func (f *functions) FramebufferTexture2D(target gl.Enum, attachment gl.Enum, kind gl.Enum, texture glapi.Texture, level int32) {
	f.call(f.glFramebufferTexture2D, uintptr(target), uintptr(attachment), uintptr(kind), uintptr(texture), uintptr(level))
}

func (f *functions) FramebufferTextureLayer(target gl.Enum, attachment gl.Enum, texture glapi.Texture, level int32, layer int32) {
	f.call(f.glFramebufferTextureLayer, uintptr(target), uintptr(attachment), uintptr(texture), uintptr(level), uintptr(layer))
}

func (f *functions) CheckFramebufferStatus(target gl.Enum) gl.Enum {
	return gl.Enum(f.call(f.glCheckFramebufferStatus, uintptr(target)))
}

func (f *functions) DrawBuffers(count int32, buffers []gl.Enum) {
	f.call(f.glDrawBuffers, uintptr(count), lend(f, buffers))
}

func (f *functions) ReadBuffer(buffer gl.Enum) {
	f.call(f.glReadBuffer, uintptr(buffer))
}

func (f *functions) BlitFramebuffer(fromX0 int32, fromY0 int32, fromX1 int32, fromY1 int32, toX0 int32, toY0 int32, toX1 int32, toY1 int32, buffers gl.Enum, filter gl.Enum) {
	if packsStack {
		f.call(f.glBlitFramebuffer, uintptr(fromX0), uintptr(fromY0), uintptr(fromX1), uintptr(fromY1), uintptr(toX0), uintptr(toY0), uintptr(toX1), uintptr(toY1), pair(uint32(buffers), uint32(filter)))
	} else {
		f.call(f.glBlitFramebuffer, uintptr(fromX0), uintptr(fromY0), uintptr(fromX1), uintptr(fromY1), uintptr(toX0), uintptr(toY0), uintptr(toX1), uintptr(toY1), uintptr(buffers), uintptr(filter))
	}
}

func (f *functions) ReadPixels(x int32, y int32, width int32, height int32, layout gl.Enum, kind gl.Enum, data []byte) {
	f.call(f.glReadPixels, uintptr(x), uintptr(y), uintptr(width), uintptr(height), uintptr(layout), uintptr(kind), lend(f, data))
}

func (f *functions) CreateShader(kind gl.Enum) glapi.Shader {
	return glapi.Shader(f.call(f.glCreateShader, uintptr(kind)))
}

func (f *functions) DeleteShader(shader glapi.Shader) {
	f.call(f.glDeleteShader, uintptr(shader))
}

func (f *functions) CompileShader(shader glapi.Shader) {
	f.call(f.glCompileShader, uintptr(shader))
}

func (f *functions) GetShaderInfoLog(shader glapi.Shader, size int32, length []int32, log []byte) {
	f.call(f.glGetShaderInfoLog, uintptr(shader), uintptr(size), lend(f, length), lend(f, log))
}

func (f *functions) CreateProgram() glapi.Program {
	return glapi.Program(f.call(f.glCreateProgram))
}

func (f *functions) DeleteProgram(program glapi.Program) {
	f.call(f.glDeleteProgram, uintptr(program))
}

func (f *functions) AttachShader(program glapi.Program, shader glapi.Shader) {
	f.call(f.glAttachShader, uintptr(program), uintptr(shader))
}

func (f *functions) LinkProgram(program glapi.Program) {
	f.call(f.glLinkProgram, uintptr(program))
}

func (f *functions) GetProgramiv(program glapi.Program, name gl.Enum, values []int32) {
	f.call(f.glGetProgramiv, uintptr(program), uintptr(name), lend(f, values))
}

func (f *functions) GetProgramInfoLog(program glapi.Program, size int32, length []int32, log []byte) {
	f.call(f.glGetProgramInfoLog, uintptr(program), uintptr(size), lend(f, length), lend(f, log))
}

func (f *functions) UseProgram(program glapi.Program) {
	f.call(f.glUseProgram, uintptr(program))
}

func (f *functions) GetUniformLocation(program glapi.Program, name string) int32 {
	return int32(f.call(f.glGetUniformLocation, uintptr(program), lend(f, cString(name))))
}

func (f *functions) GetUniformBlockIndex(program glapi.Program, name string) uint32 {
	return uint32(f.call(f.glGetUniformBlockIndex, uintptr(program), lend(f, cString(name))))
}

func (f *functions) UniformBlockBinding(program glapi.Program, index uint32, binding uint32) {
	f.call(f.glUniformBlockBinding, uintptr(program), uintptr(index), uintptr(binding))
}

func (f *functions) Uniform1i(location int32, value int32) {
	f.call(f.glUniform1i, uintptr(location), uintptr(value))
}

func (f *functions) Uniform4fv(location int32, count int32, values []float32) {
	f.call(f.glUniform4fv, uintptr(location), uintptr(count), lend(f, values))
}

func (f *functions) ProvokingVertex(convention gl.Enum) {
	f.call(f.glProvokingVertex, uintptr(convention))
}

func (f *functions) ClipControl(origin gl.Enum, depth gl.Enum) {
	f.call(f.glClipControl, uintptr(origin), uintptr(depth))
}

func (f *functions) SampleMaski(word uint32, mask uint32) {
	f.call(f.glSampleMaski, uintptr(word), uintptr(mask))
}

func (f *functions) SamplerParameterfv(sampler glapi.Sampler, name gl.Enum, values []float32) {
	f.call(f.glSamplerParameterfv, uintptr(sampler), uintptr(name), lend(f, values))
}

func (f *functions) TexBuffer(target gl.Enum, format gl.Enum, buffer glapi.Buffer) {
	f.call(f.glTexBuffer, uintptr(target), uintptr(format), uintptr(buffer))
}

func (f *functions) DrawElementsInstancedBaseVertex(mode gl.Enum, count int32, kind gl.Enum, offset glapi.Offset, instances int32, baseVertex int32) {
	f.call(f.glDrawElementsInstancedBaseVertex, uintptr(mode), uintptr(count), uintptr(kind), uintptr(offset), uintptr(instances), uintptr(baseVertex))
}

func (f *functions) MultiDrawArrays(mode gl.Enum, firsts []int32, counts []int32, draws int32) {
	f.call(f.glMultiDrawArrays, uintptr(mode), lend(f, firsts), lend(f, counts), uintptr(draws))
}

func (f *functions) MultiDrawElementsBaseVertex(mode gl.Enum, counts []int32, kind gl.Enum, offsets []glapi.Offset, draws int32, baseVertices []int32) {
	f.call(f.glMultiDrawElementsBaseVertex, uintptr(mode), lend(f, counts), uintptr(kind), lend(f, offsets), uintptr(draws), lend(f, baseVertices))
}

func (f *functions) BufferStorage(target gl.Enum, size int, data []byte, flags gl.Enum) {
	f.call(f.glBufferStorage, uintptr(target), uintptr(size), lend(f, data), uintptr(flags))
}

func (f *functions) FenceSync(condition gl.Enum, flags gl.Enum) glapi.Sync {
	return glapi.Sync(f.call(f.glFenceSync, uintptr(condition), uintptr(flags)))
}

func (f *functions) ClientWaitSync(sync glapi.Sync, flags gl.Enum, nanoseconds uint64) gl.Enum {
	return gl.Enum(f.call(f.glClientWaitSync, uintptr(sync), uintptr(flags), uintptr(nanoseconds)))
}

func (f *functions) DeleteSync(sync glapi.Sync) {
	f.call(f.glDeleteSync, uintptr(sync))
}

func (f *functions) GenQuery() glapi.Query {
	return glapi.Query(f.genOne(f.glGenQueries))
}

func (f *functions) DeleteQuery(query glapi.Query) {
	f.deleteOne(f.glDeleteQueries, uint32(query))
}

func (f *functions) BeginQuery(target gl.Enum, query glapi.Query) {
	f.call(f.glBeginQuery, uintptr(target), uintptr(query))
}

func (f *functions) EndQuery(target gl.Enum) {
	f.call(f.glEndQuery, uintptr(target))
}

func (f *functions) GetQueryObjectui64v(query glapi.Query, name gl.Enum, values []uint64) {
	f.call(f.glGetQueryObjectui64v, uintptr(query), uintptr(name), lend(f, values))
}

func (f *functions) ProgramParameteri(program glapi.Program, name gl.Enum, value int32) {
	f.call(f.glProgramParameteri, uintptr(program), uintptr(name), uintptr(value))
}

func (f *functions) ProgramBinary(program glapi.Program, format gl.Enum, binary []byte, size int32) {
	f.call(f.glProgramBinary, uintptr(program), uintptr(format), lend(f, binary), uintptr(size))
}

func (f *functions) GetProgramBinary(program glapi.Program, size int32, length []int32, format []gl.Enum, binary []byte) {
	f.call(f.glGetProgramBinary, uintptr(program), uintptr(size), lend(f, length), lend(f, format), lend(f, binary))
}

func (f *functions) GetGraphicsResetStatusARB() gl.Enum {
	return gl.Enum(f.call(f.glGetGraphicsResetStatusARB))
}

func (f *functions) GetDebugMessageLog(count uint32, size int32, sources []gl.Enum, kinds []gl.Enum, ids []uint32, severities []gl.Enum, lengths []int32, log []byte) uint32 {
	return uint32(f.call(f.glGetDebugMessageLog, uintptr(count), uintptr(size), lend(f, sources), lend(f, kinds), lend(f, ids), lend(f, severities), lend(f, lengths), lend(f, log)))
}

func (f *functions) GetDoublev(name gl.Enum, values []float64) {
	f.call(f.glGetDoublev, uintptr(name), lend(f, values))
}

func (f *functions) GetDoublei_v(name gl.Enum, index uint32, values []float64) {
	f.call(f.glGetDoublei_v, uintptr(name), uintptr(index), lend(f, values))
}

func (f *functions) GetInteger64i_v(name gl.Enum, index uint32, values []int64) {
	f.call(f.glGetInteger64i_v, uintptr(name), uintptr(index), lend(f, values))
}

func (f *functions) GetBooleani_v(name gl.Enum, index uint32, values []bool) {
	f.call(f.glGetBooleani_v, uintptr(name), uintptr(index), lend(f, values))
}

func (f *functions) GetTexLevelParameteriv(target gl.Enum, level int32, name gl.Enum, values []int32) {
	f.call(f.glGetTexLevelParameteriv, uintptr(target), uintptr(level), uintptr(name), lend(f, values))
}

func (f *functions) GetFramebufferAttachmentParameteriv(target gl.Enum, attachment gl.Enum, name gl.Enum, values []int32) {
	f.call(f.glGetFramebufferAttachmentParameteriv, uintptr(target), uintptr(attachment), uintptr(name), lend(f, values))
}

func (f *functions) IsEnabledi(which gl.Enum, index uint32) bool {
	return uint8(f.call(f.glIsEnabledi, uintptr(which), uintptr(index))) != 0
}

func (f *functions) IsFramebuffer(framebuffer glapi.Framebuffer) bool {
	return uint8(f.call(f.glIsFramebuffer, uintptr(framebuffer))) != 0
}

func (f *functions) IsProgram(program glapi.Program) bool {
	return uint8(f.call(f.glIsProgram, uintptr(program))) != 0
}

func (f *functions) IsTexture(texture glapi.Texture) bool {
	return uint8(f.call(f.glIsTexture, uintptr(texture))) != 0
}

func (f *functions) Enablei(which gl.Enum, index uint32) {
	f.call(f.glEnablei, uintptr(which), uintptr(index))
}

func (f *functions) Disablei(which gl.Enum, index uint32) {
	f.call(f.glDisablei, uintptr(which), uintptr(index))
}

func (f *functions) PixelStorei(name gl.Enum, value int32) {
	f.call(f.glPixelStorei, uintptr(name), uintptr(value))
}

func (f *functions) ClampColor(target gl.Enum, clamp gl.Enum) {
	f.call(f.glClampColor, uintptr(target), uintptr(clamp))
}

func (f *functions) PolygonMode(face gl.Enum, mode gl.Enum) {
	f.call(f.glPolygonMode, uintptr(face), uintptr(mode))
}

func (f *functions) PolygonOffsetClampEXT(factor float32, units float32, clamp float32) {
	f.callWithFloats(f.glPolygonOffsetClampEXT, float32Word(factor), float32Word(units), float32Word(clamp))
}

func (f *functions) LineWidth(width float32) {
	f.callWithFloats(f.glLineWidth, float32Word(width))
}

func (f *functions) BindBufferBase(target gl.Enum, index uint32, buffer glapi.Buffer) {
	f.call(f.glBindBufferBase, uintptr(target), uintptr(index), uintptr(buffer))
}

func (f *functions) ScissorIndexed(index uint32, x int32, y int32, width int32, height int32) {
	f.call(f.glScissorIndexed, uintptr(index), uintptr(x), uintptr(y), uintptr(width), uintptr(height))
}

func (f *functions) StencilMaskSeparate(face gl.Enum, mask uint32) {
	f.call(f.glStencilMaskSeparate, uintptr(face), uintptr(mask))
}

func (f *functions) BlendEquation(equation gl.Enum) {
	f.call(f.glBlendEquation, uintptr(equation))
}

func (f *functions) BlendEquationSeparateiARB(target uint32, color gl.Enum, alpha gl.Enum) {
	f.call(f.glBlendEquationSeparateiARB, uintptr(target), uintptr(color), uintptr(alpha))
}

func (f *functions) BlendFuncSeparateiARB(target uint32, sourceColor gl.Enum, destColor gl.Enum, sourceAlpha gl.Enum, destAlpha gl.Enum) {
	f.call(f.glBlendFuncSeparateiARB, uintptr(target), uintptr(sourceColor), uintptr(destColor), uintptr(sourceAlpha), uintptr(destAlpha))
}
