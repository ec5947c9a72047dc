package engine

import "github.com/go-gl/gl/v3.3-core/gl"

type objectKind uint8

const (
	bufferObject objectKind = iota
	textureObject
	renderbufferObject
	framebufferObject
	samplerObject
	vertexArrayObject
	queryObject
	shaderObject
	programObject
)

var objectCalls = [...]struct{ create, delete func(int32, *uint32) }{
	bufferObject:       {gl.GenBuffers, gl.DeleteBuffers},
	textureObject:      {gl.GenTextures, gl.DeleteTextures},
	renderbufferObject: {gl.GenRenderbuffers, gl.DeleteRenderbuffers},
	framebufferObject:  {gl.GenFramebuffers, gl.DeleteFramebuffers},
	samplerObject:      {gl.GenSamplers, gl.DeleteSamplers},
	vertexArrayObject:  {gl.GenVertexArrays, gl.DeleteVertexArrays},
	queryObject:        {gl.GenQueries, gl.DeleteQueries},
	shaderObject:       {nil, func(_ int32, name *uint32) { gl.DeleteShader(*name) }},
	programObject:      {nil, func(_ int32, name *uint32) { gl.DeleteProgram(*name) }},
}

type object struct {
	kind objectKind
	name uint32
}

// objects is every GL object that the engine owns, so that closing it leaves none in a host's
// context.
type objects map[object]struct{}

func (o objects) create(kind objectKind) (name uint32) {
	objectCalls[kind].create(1, &name)
	return o.adopt(kind, name)
}

func (o objects) adopt(kind objectKind, name uint32) uint32 {
	o[object{kind, name}] = struct{}{}
	return name
}

// delete ignores a name that is not the engine's, such as 0 or a host's texture.
func (o objects) delete(kind objectKind, name uint32) {
	if _, owned := o[object{kind, name}]; owned {
		delete(o, object{kind, name})
		objectCalls[kind].delete(1, &name)
	}
}

func (o objects) deleteAll() {
	for each := range o {
		o.delete(each.kind, each.name)
	}
}
