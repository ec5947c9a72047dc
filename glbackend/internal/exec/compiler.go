package exec

import (
	"slices"
	"strings"

	"github.com/cascade9/cascade9/glbackend/internal/gl"
	"github.com/cascade9/cascade9/glbackend/internal/glapi"
	"github.com/cascade9/cascade9/glbackend/internal/programcache"
)

// compiler makes programs on one thread.
type compiler struct {
	gl            glapi.Functions
	cache         *programcache.Cache
	binaryFormats []int32
	shaders       map[string]glapi.Shader // by source, so that programs share a stage that they have in common
}

const mostShaders = 256

// start does not wait for the driver.
func (c *compiler) start(p *program) {
	if c.load(p) {
		return
	}
	if len(c.shaders) >= mostShaders {
		c.deleteShaders()
	}
	p.name = c.gl.CreateProgram()
	p.shaders = [...]glapi.Shader{c.shader(gl.VERTEX_SHADER, p.vertex), c.shader(gl.FRAGMENT_SHADER, p.fragment)}
	for _, shader := range p.shaders {
		c.gl.AttachShader(p.name, shader)
	}
	if c.keeps(p) {
		c.gl.ProgramParameteri(p.name, gl.PROGRAM_BINARY_RETRIEVABLE_HINT, 1)
	}
	c.gl.LinkProgram(p.name)
}

func (c *compiler) keeps(p *program) bool { return c.cache != nil && !p.uncached }

func (c *compiler) load(p *program) bool {
	if !c.keeps(p) {
		return false
	}
	binary, found := c.cache.Load(p.vertex, p.fragment)
	if !found || !slices.Contains(c.binaryFormats, int32(binary.Format)) {
		return false
	}
	name := c.gl.CreateProgram()
	c.gl.ProgramBinary(name, gl.Enum(binary.Format), binary.Data, int32(len(binary.Data)))
	if c.ask(name, gl.LINK_STATUS) == 0 {
		c.gl.DeleteProgram(name)
		return false
	}
	p.name, p.finished = name, true
	return true
}

func (c *compiler) shader(kind gl.Enum, source string) glapi.Shader {
	if c.shaders == nil {
		c.shaders = map[string]glapi.Shader{}
	}
	if c.shaders[source] == 0 {
		name := c.gl.CreateShader(kind)
		c.gl.ShaderSource(name, source)
		c.gl.CompileShader(name)
		c.shaders[source] = name
	}
	return c.shaders[source]
}

// deleteShaders leaves each to GL until no program has it attached.
func (c *compiler) deleteShaders() {
	for _, name := range c.shaders {
		c.gl.DeleteShader(name)
	}
	clear(c.shaders)
}

func (c *compiler) ask(name glapi.Program, what gl.Enum) int32 {
	answer := make([]int32, 1)
	c.gl.GetProgramiv(name, what, answer)
	return answer[0]
}

// finish waits for a program that has been started.
func (c *compiler) finish(p *program) {
	if p.finished {
		return
	}
	p.finished = true
	if c.ask(p.name, gl.LINK_STATUS) == 0 {
		p.log = c.logOf(p)
		return
	}
	if !c.keeps(p) {
		return
	}
	if size := c.ask(p.name, gl.PROGRAM_BINARY_LENGTH); size > 0 {
		length, format, binary := make([]int32, 1), make([]gl.Enum, 1), make([]byte, size)
		c.gl.GetProgramBinary(p.name, size, length, format, binary)
		c.cache.Store(p.vertex, p.fragment, programcache.Binary{Format: uint32(format[0]), Data: binary[:length[0]]})
	}
}

func (c *compiler) logOf(p *program) string {
	const longest = 2048
	length, text := make([]int32, 1), make([]byte, longest)
	c.gl.GetProgramInfoLog(p.name, longest, length, text)
	log := "the driver says: " + string(text[:length[0]])
	for _, shader := range p.shaders {
		length[0] = 0
		c.gl.GetShaderInfoLog(shader, longest, length, text)
		log += " " + string(text[:length[0]])
	}
	return strings.Join(strings.Fields(log), " ")
}
