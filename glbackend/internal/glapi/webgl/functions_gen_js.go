// Code generated from glapi.go by go generate. DO NOT EDIT.

package webgl

import (
	"github.com/cascade9/cascade9/glbackend/internal/gl"
	"github.com/cascade9/cascade9/glbackend/internal/glapi"
)

func (c *Context) GetError() gl.Enum {
	c.put(0)
	return gl.Enum(c.askNumber())
}

func (c *Context) GetIntegerv(name gl.Enum, values []int32) {
	c.put(1, uint32(name), uint32(len(values)))
	c.askInto(bytesOf(values))
}

func (c *Context) GetString(name gl.Enum) string {
	c.put(2, uint32(name))
	return c.askText()
}

func (c *Context) GetStringi(name gl.Enum, index uint32) string {
	c.put(3, uint32(name), index)
	return c.askText()
}

func (c *Context) Flush() {
	c.put(4)
}

func (c *Context) Finish() {
	c.put(5)
}

func (c *Context) Enable(which gl.Enum) {
	c.put(6, uint32(which))
}

func (c *Context) Disable(which gl.Enum) {
	c.put(7, uint32(which))
}

func (c *Context) Viewport(x int32, y int32, width int32, height int32) {
	c.put(8, uint32(x), uint32(y), uint32(width), uint32(height))
}

func (c *Context) Scissor(x int32, y int32, width int32, height int32) {
	c.put(9, uint32(x), uint32(y), uint32(width), uint32(height))
}

func (c *Context) DepthRange(near float64, far float64) {
	c.put(10, floatWord(near), floatWord(far))
}

func (c *Context) FrontFace(winding gl.Enum) {
	c.put(11, uint32(winding))
}

func (c *Context) CullFace(face gl.Enum) {
	c.put(12, uint32(face))
}

func (c *Context) PolygonOffset(factor float32, units float32) {
	c.put(13, floatWord(factor), floatWord(units))
}

func (c *Context) DepthFunc(test gl.Enum) {
	c.put(14, uint32(test))
}

func (c *Context) DepthMask(writes bool) {
	c.put(15, boolWord(writes))
}

func (c *Context) StencilFuncSeparate(face gl.Enum, test gl.Enum, reference int32, mask uint32) {
	c.put(16, uint32(face), uint32(test), uint32(reference), mask)
}

func (c *Context) StencilOpSeparate(face gl.Enum, fail gl.Enum, depthFail gl.Enum, pass gl.Enum) {
	c.put(17, uint32(face), uint32(fail), uint32(depthFail), uint32(pass))
}

func (c *Context) StencilMask(mask uint32) {
	c.put(18, mask)
}

func (c *Context) BlendColor(red float32, green float32, blue float32, alpha float32) {
	c.put(19, floatWord(red), floatWord(green), floatWord(blue), floatWord(alpha))
}

func (c *Context) BlendEquationSeparate(color gl.Enum, alpha gl.Enum) {
	c.put(20, uint32(color), uint32(alpha))
}

func (c *Context) BlendFuncSeparate(sourceColor gl.Enum, destColor gl.Enum, sourceAlpha gl.Enum, destAlpha gl.Enum) {
	c.put(21, uint32(sourceColor), uint32(destColor), uint32(sourceAlpha), uint32(destAlpha))
}

func (c *Context) ColorMask(red bool, green bool, blue bool, alpha bool) {
	c.put(22, boolWord(red), boolWord(green), boolWord(blue), boolWord(alpha))
}

func (c *Context) ColorMaski(target uint32, red bool, green bool, blue bool, alpha bool) {
	c.put(23, target, boolWord(red), boolWord(green), boolWord(blue), boolWord(alpha))
}

func (c *Context) ClearColor(red float32, green float32, blue float32, alpha float32) {
	c.put(24, floatWord(red), floatWord(green), floatWord(blue), floatWord(alpha))
}

func (c *Context) ClearDepth(depth float64) {
	c.put(25, floatWord(depth))
}

func (c *Context) ClearStencil(value int32) {
	c.put(26, uint32(value))
}

func (c *Context) Clear(buffers gl.Enum) {
	c.put(27, uint32(buffers))
}

func (c *Context) GenBuffer() glapi.Buffer {
	name := c.newName()
	c.put(28, name)
	return glapi.Buffer(name)
}

func (c *Context) DeleteBuffer(buffer glapi.Buffer) {
	c.put(29, uint32(buffer))
	c.freeName(uint32(buffer))
}

func (c *Context) BindBuffer(target gl.Enum, buffer glapi.Buffer) {
	c.put(30, uint32(target), uint32(buffer))
}

func (c *Context) BindBufferRange(target gl.Enum, index uint32, buffer glapi.Buffer, offset int, size int) {
	c.put(31, uint32(target), index, uint32(buffer), uint32(offset), uint32(size))
}

func (c *Context) BufferData(target gl.Enum, size int, data []byte, usage gl.Enum) {
	c.put(32, uint32(target), uint32(size))
	c.putBytes(bytesOf(data))
	c.put(uint32(usage))
}

func (c *Context) BufferSubData(target gl.Enum, offset int, size int, data []byte) {
	c.put(33, uint32(target), uint32(offset), uint32(size))
	c.putBytes(bytesOf(data))
}

func (c *Context) GenVertexArray() glapi.VertexArray {
	name := c.newName()
	c.put(34, name)
	return glapi.VertexArray(name)
}

func (c *Context) DeleteVertexArray(array glapi.VertexArray) {
	c.put(35, uint32(array))
	c.freeName(uint32(array))
}

func (c *Context) BindVertexArray(array glapi.VertexArray) {
	c.put(36, uint32(array))
}

func (c *Context) EnableVertexAttribArray(location uint32) {
	c.put(37, location)
}

func (c *Context) DisableVertexAttribArray(location uint32) {
	c.put(38, location)
}

func (c *Context) VertexAttribPointer(location uint32, size int32, kind gl.Enum, normalized bool, stride int32, offset glapi.Offset) {
	c.put(39, location, uint32(size), uint32(kind), boolWord(normalized), uint32(stride), uint32(offset))
}

func (c *Context) VertexAttribIPointer(location uint32, size int32, kind gl.Enum, stride int32, offset glapi.Offset) {
	c.put(40, location, uint32(size), uint32(kind), uint32(stride), uint32(offset))
}

func (c *Context) VertexAttribDivisor(location uint32, divisor uint32) {
	c.put(41, location, divisor)
}

func (c *Context) DrawArrays(mode gl.Enum, first int32, count int32) {
	c.put(42, uint32(mode), uint32(first), uint32(count))
}

func (c *Context) DrawArraysInstanced(mode gl.Enum, first int32, count int32, instances int32) {
	c.put(43, uint32(mode), uint32(first), uint32(count), uint32(instances))
}

func (c *Context) DrawElements(mode gl.Enum, count int32, kind gl.Enum, offset glapi.Offset) {
	c.put(44, uint32(mode), uint32(count), uint32(kind), uint32(offset))
}

func (c *Context) DrawElementsInstanced(mode gl.Enum, count int32, kind gl.Enum, offset glapi.Offset, instances int32) {
	c.put(45, uint32(mode), uint32(count), uint32(kind), uint32(offset), uint32(instances))
}

func (c *Context) GenTexture() glapi.Texture {
	name := c.newName()
	c.put(46, name)
	return glapi.Texture(name)
}

func (c *Context) DeleteTexture(texture glapi.Texture) {
	c.put(47, uint32(texture))
	c.freeName(uint32(texture))
}

func (c *Context) ActiveTexture(unit gl.Enum) {
	c.put(48, uint32(unit))
}

func (c *Context) BindTexture(target gl.Enum, texture glapi.Texture) {
	c.put(49, uint32(target), uint32(texture))
}

func (c *Context) TexParameteri(target gl.Enum, name gl.Enum, value int32) {
	c.put(50, uint32(target), uint32(name), uint32(value))
}

func (c *Context) TexImage2D(target gl.Enum, level int32, format int32, width int32, height int32, border int32, layout gl.Enum, kind gl.Enum, data []byte) {
	c.put(51, uint32(target), uint32(level), uint32(format), uint32(width), uint32(height), uint32(border), uint32(layout), uint32(kind))
	c.putBytes(bytesOf(data))
}

func (c *Context) TexImage3D(target gl.Enum, level int32, format int32, width int32, height int32, depth int32, border int32, layout gl.Enum, kind gl.Enum, data []byte) {
	c.put(52, uint32(target), uint32(level), uint32(format), uint32(width), uint32(height), uint32(depth), uint32(border), uint32(layout), uint32(kind))
	c.putBytes(bytesOf(data))
}

func (c *Context) TexSubImage2D(target gl.Enum, level int32, x int32, y int32, width int32, height int32, layout gl.Enum, kind gl.Enum, data []byte) {
	c.put(53, uint32(target), uint32(level), uint32(x), uint32(y), uint32(width), uint32(height), uint32(layout), uint32(kind))
	c.putBytes(bytesOf(data))
}

func (c *Context) TexSubImage3D(target gl.Enum, level int32, x int32, y int32, z int32, width int32, height int32, depth int32, layout gl.Enum, kind gl.Enum, data []byte) {
	c.put(54, uint32(target), uint32(level), uint32(x), uint32(y), uint32(z), uint32(width), uint32(height), uint32(depth), uint32(layout), uint32(kind))
	c.putBytes(bytesOf(data))
}

func (c *Context) CompressedTexSubImage2D(target gl.Enum, level int32, x int32, y int32, width int32, height int32, format gl.Enum, size int32, data []byte) {
	c.put(55, uint32(target), uint32(level), uint32(x), uint32(y), uint32(width), uint32(height), uint32(format), uint32(size))
	c.putBytes(bytesOf(data))
}

func (c *Context) CompressedTexSubImage3D(target gl.Enum, level int32, x int32, y int32, z int32, width int32, height int32, depth int32, format gl.Enum, size int32, data []byte) {
	c.put(56, uint32(target), uint32(level), uint32(x), uint32(y), uint32(z), uint32(width), uint32(height), uint32(depth), uint32(format), uint32(size))
	c.putBytes(bytesOf(data))
}

func (c *Context) GenSampler() glapi.Sampler {
	name := c.newName()
	c.put(57, name)
	return glapi.Sampler(name)
}

func (c *Context) DeleteSampler(sampler glapi.Sampler) {
	c.put(58, uint32(sampler))
	c.freeName(uint32(sampler))
}

func (c *Context) BindSampler(unit uint32, sampler glapi.Sampler) {
	c.put(59, unit, uint32(sampler))
}

func (c *Context) SamplerParameteri(sampler glapi.Sampler, name gl.Enum, value int32) {
	c.put(60, uint32(sampler), uint32(name), uint32(value))
}

func (c *Context) GenRenderbuffer() glapi.Renderbuffer {
	name := c.newName()
	c.put(61, name)
	return glapi.Renderbuffer(name)
}

func (c *Context) DeleteRenderbuffer(renderbuffer glapi.Renderbuffer) {
	c.put(62, uint32(renderbuffer))
	c.freeName(uint32(renderbuffer))
}

func (c *Context) BindRenderbuffer(target gl.Enum, renderbuffer glapi.Renderbuffer) {
	c.put(63, uint32(target), uint32(renderbuffer))
}

func (c *Context) RenderbufferStorageMultisample(target gl.Enum, samples int32, format gl.Enum, width int32, height int32) {
	c.put(64, uint32(target), uint32(samples), uint32(format), uint32(width), uint32(height))
}

func (c *Context) GetRenderbufferParameteriv(target gl.Enum, name gl.Enum, values []int32) {
	c.put(65, uint32(target), uint32(name), uint32(len(values)))
	c.askInto(bytesOf(values))
}

func (c *Context) GenFramebuffer() glapi.Framebuffer {
	name := c.newName()
	c.put(66, name)
	return glapi.Framebuffer(name)
}

func (c *Context) DeleteFramebuffer(framebuffer glapi.Framebuffer) {
	c.put(67, uint32(framebuffer))
	c.freeName(uint32(framebuffer))
}

func (c *Context) BindFramebuffer(target gl.Enum, framebuffer glapi.Framebuffer) {
	c.put(68, uint32(target), uint32(framebuffer))
}

func (c *Context) FramebufferRenderbuffer(target gl.Enum, attachment gl.Enum, kind gl.Enum, renderbuffer glapi.Renderbuffer) {
	c.put(69, uint32(target), uint32(attachment), uint32(kind), uint32(renderbuffer))
}

func (c *Context) FramebufferTexture2D(target gl.Enum, attachment gl.Enum, kind gl.Enum, texture glapi.Texture, level int32) {
	c.put(70, uint32(target), uint32(attachment), uint32(kind), uint32(texture), uint32(level))
}

func (c *Context) FramebufferTextureLayer(target gl.Enum, attachment gl.Enum, texture glapi.Texture, level int32, layer int32) {
	c.put(71, uint32(target), uint32(attachment), uint32(texture), uint32(level), uint32(layer))
}

func (c *Context) CheckFramebufferStatus(target gl.Enum) gl.Enum {
	c.put(72, uint32(target))
	return gl.Enum(c.askNumber())
}

func (c *Context) DrawBuffers(count int32, buffers []gl.Enum) {
	c.put(73, uint32(count))
	c.putBytes(bytesOf(buffers))
}

func (c *Context) ReadBuffer(buffer gl.Enum) {
	c.put(74, uint32(buffer))
}

func (c *Context) BlitFramebuffer(fromX0 int32, fromY0 int32, fromX1 int32, fromY1 int32, toX0 int32, toY0 int32, toX1 int32, toY1 int32, buffers gl.Enum, filter gl.Enum) {
	c.put(75, uint32(fromX0), uint32(fromY0), uint32(fromX1), uint32(fromY1), uint32(toX0), uint32(toY0), uint32(toX1), uint32(toY1), uint32(buffers), uint32(filter))
}

func (c *Context) ReadPixels(x int32, y int32, width int32, height int32, layout gl.Enum, kind gl.Enum, data []byte) {
	c.put(76, uint32(x), uint32(y), uint32(width), uint32(height), uint32(layout), uint32(kind), uint32(len(data)))
	c.askInto(bytesOf(data))
}

func (c *Context) CreateShader(kind gl.Enum) glapi.Shader {
	name := c.newName()
	c.put(77, name, uint32(kind))
	return glapi.Shader(name)
}

func (c *Context) DeleteShader(shader glapi.Shader) {
	c.put(78, uint32(shader))
	c.freeName(uint32(shader))
}

func (c *Context) ShaderSource(shader glapi.Shader, source string) {
	c.put(79, uint32(shader))
	c.putBytes([]byte(source))
}

func (c *Context) CompileShader(shader glapi.Shader) {
	c.put(80, uint32(shader))
}

func (c *Context) GetShaderInfoLog(shader glapi.Shader, size int32, length []int32, log []byte) {
	c.put(81, uint32(shader), uint32(size), uint32(len(length)), uint32(len(log)))
	c.askInto(bytesOf(length), bytesOf(log))
}

func (c *Context) CreateProgram() glapi.Program {
	name := c.newName()
	c.put(82, name)
	return glapi.Program(name)
}

func (c *Context) DeleteProgram(program glapi.Program) {
	c.put(83, uint32(program))
	c.freeName(uint32(program))
}

func (c *Context) AttachShader(program glapi.Program, shader glapi.Shader) {
	c.put(84, uint32(program), uint32(shader))
}

func (c *Context) LinkProgram(program glapi.Program) {
	c.put(85, uint32(program))
}

func (c *Context) GetProgramiv(program glapi.Program, name gl.Enum, values []int32) {
	c.put(86, uint32(program), uint32(name), uint32(len(values)))
	c.askInto(bytesOf(values))
}

func (c *Context) GetProgramInfoLog(program glapi.Program, size int32, length []int32, log []byte) {
	c.put(87, uint32(program), uint32(size), uint32(len(length)), uint32(len(log)))
	c.askInto(bytesOf(length), bytesOf(log))
}

func (c *Context) UseProgram(program glapi.Program) {
	c.put(88, uint32(program))
}

func (c *Context) GetUniformLocation(program glapi.Program, name string) int32 {
	c.put(89, uint32(program))
	c.putBytes([]byte(name))
	return int32(c.askNumber())
}

func (c *Context) GetUniformBlockIndex(program glapi.Program, name string) uint32 {
	c.put(90, uint32(program))
	c.putBytes([]byte(name))
	return uint32(c.askNumber())
}

func (c *Context) UniformBlockBinding(program glapi.Program, index uint32, binding uint32) {
	c.put(91, uint32(program), index, binding)
}

func (c *Context) Uniform1i(location int32, value int32) {
	c.put(92, uint32(location), uint32(value))
}

func (c *Context) Uniform4fv(location int32, count int32, values []float32) {
	c.put(93, uint32(location), uint32(count))
	c.putBytes(bytesOf(values))
}
