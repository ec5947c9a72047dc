package engine

import (
	"fmt"
	"strings"

	"github.com/cascade9/cascade9/shadergen"
	"github.com/go-gl/gl/v3.3-core/gl"
)

// compiler makes programs on one thread.
type compiler struct {
	objects objects
	shaders map[string]uint32 // by source, so that programs share a stage that they have in common
	cache   diskCache
}

func newCompiler(f *features, cacheDir string) compiler {
	c := compiler{objects: objects{}, shaders: map[string]uint32{}}
	if len(f.binaryFormats) > 0 {
		c.cache = diskCache{dir: cacheDir, driver: f.limits.Name, formats: f.binaryFormats}
	}
	return c
}

func (c *compiler) build(key shadergen.Key) (uint32, error) {
	source := key.Source()
	if format, binary, ok := c.cache.load(source); ok {
		name := c.objects.adopt(programObject, gl.CreateProgram())
		if gl.ProgramBinary(name, format, pointerTo(binary), int32(len(binary))); linked(name) {
			return name, nil
		}
		c.objects.delete(programObject, name)
	}
	name, err := c.link(source.Vertex, source.Geometry, source.Fragment)
	if err == nil && c.cache.dir != "" {
		var size int32
		var format uint32
		if gl.GetProgramiv(name, gl.PROGRAM_BINARY_LENGTH, &size); size > 0 {
			binary := make([]byte, size)
			gl.GetProgramBinary(name, size, &size, &format, pointerTo(binary))
			c.cache.store(source, format, binary[:size])
		}
	}
	return name, err
}

func (c *compiler) link(vertex, geometry, fragment string) (uint32, error) {
	name := c.objects.adopt(programObject, gl.CreateProgram())
	var shaders []uint32
	for i, source := range [...]string{vertex, geometry, fragment} {
		if source != "" {
			shaders = append(shaders, c.shader([...]uint32{gl.VERTEX_SHADER, gl.GEOMETRY_SHADER, gl.FRAGMENT_SHADER}[i], source))
			gl.AttachShader(name, shaders[len(shaders)-1])
		}
	}
	if c.cache.dir != "" {
		gl.ProgramParameteri(name, gl.PROGRAM_BINARY_RETRIEVABLE_HINT, gl.TRUE)
	}
	if gl.LinkProgram(name); linked(name) {
		return name, nil
	}
	log := infoLog(name, gl.GetProgramInfoLog)
	for _, shader := range shaders {
		log += infoLog(shader, gl.GetShaderInfoLog)
	}
	return 0, fmt.Errorf("a GLSL program did not compile: %s", strings.Join(strings.Fields(log), " "))
}

func (c *compiler) shader(kind uint32, source string) uint32 {
	if c.shaders[source] == 0 {
		name := c.objects.adopt(shaderObject, gl.CreateShader(kind))
		text, free := gl.Strs(source + "\x00")
		defer free()
		gl.ShaderSource(name, 1, text, nil)
		gl.CompileShader(name)
		c.shaders[source] = name
	}
	return c.shaders[source]
}

func linked(name uint32) bool {
	var status int32
	gl.GetProgramiv(name, gl.LINK_STATUS, &status)
	return status == gl.TRUE
}

func infoLog(name uint32, get func(uint32, int32, *int32, *uint8)) string {
	var text [2048]byte
	var length int32
	get(name, int32(len(text)), &length, &text[0])
	return string(text[:length]) + " "
}
