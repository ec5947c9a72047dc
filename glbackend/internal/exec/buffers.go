package exec

import (
	"github.com/cascade9/cascade9/glbackend/internal/batch"
	"github.com/cascade9/cascade9/glbackend/internal/gl"
	"github.com/cascade9/cascade9/glbackend/internal/glapi"
	"github.com/cascade9/cascade9/internal/generate/blocks"
)

type buffer struct {
	name    glapi.Buffer
	target  gl.Enum // WebGL lets a buffer hold either vertices or indices
	size    int
	refused bool // GL had no memory for it
}

func (x *Executor) bindVertexArray(name glapi.VertexArray) {
	if x.bound.vertexArray != name {
		x.gl.BindVertexArray(name)
		x.bound.vertexArray = name
	}
}

func (x *Executor) bindBuffer(target gl.Enum, name glapi.Buffer) {
	bound := &x.bound.arrayBuffer
	if target == gl.ELEMENT_ARRAY_BUFFER {
		x.bindVertexArray(x.streams.array)
		bound = &x.streams.boundIndices
	}
	if *bound != name {
		x.gl.BindBuffer(target, name)
		*bound = name
	}
}

func (x *Executor) createBuffer(c *batch.NewBuffer) {
	b, usage := &buffer{name: x.gl.GenBuffer(), target: gl.ARRAY_BUFFER, size: c.Size}, gl.STATIC_DRAW
	if c.Indices {
		b.target = gl.ELEMENT_ARRAY_BUFFER
	}
	if c.Dynamic {
		usage = gl.DYNAMIC_DRAW
	}
	x.bindBuffer(b.target, b.name)
	x.gl.BufferData(b.target, c.Size, nil, usage)
	b.refused = !x.allocated()
	x.buffers.set(c.Buffer, b)
}

func (x *Executor) write(w *batch.Write, data []byte) {
	b := x.buffers.get(w.To)
	if !b.refused {
		x.bindBuffer(b.target, b.name)
		x.gl.BufferSubData(b.target, w.Offset, len(data), data)
	}
}

func (x *Executor) deleteBuffer(b *buffer) {
	if b == nil {
		return
	}
	x.bindVertexArray(x.streams.array) // so that it lets go of the buffer
	x.gl.DeleteBuffer(b.name)
	x.noteDeleted(int64(b.size))
	x.bound.arrayBuffer, x.streams.boundIndices, x.bound.vertices = 0, 0, vertexBinding{}
}

// streams is the objects that each batch fills afresh, and the vertex array of all its draws.
type streams struct {
	vertices                glapi.Buffer // the instances' records, then each pool's vertices and records
	indices, uniforms, data glapi.Buffer
	dataTexture             glapi.Texture
	pools                   []poolPlace
	blockEnds               [blocks.Count]int // of the ranges of uniforms that were last bound

	array        glapi.VertexArray
	boundIndices glapi.Buffer
	locations    [1 + len(batch.Attributes{})]location
	offsets      []glapi.Offset
}

// poolPlace is where a pool's vertices are in a buffer, and its records in streams.vertices.
type poolPlace struct {
	buffer            glapi.Buffer
	vertices, records int
}

// location is the state of an attribute.
type location struct {
	enabled bool
	divisor uint32
}

func (s *streams) create(api glapi.Functions) {
	s.vertices, s.indices, s.uniforms, s.data = api.GenBuffer(), api.GenBuffer(), api.GenBuffer(), api.GenBuffer()
	s.dataTexture, s.array = api.GenTexture(), api.GenVertexArray()
}

func (s *streams) delete(api glapi.Functions) {
	api.DeleteVertexArray(s.array)
	api.DeleteTexture(s.dataTexture)
	for _, name := range [...]glapi.Buffer{s.vertices, s.indices, s.uniforms, s.data} {
		api.DeleteBuffer(name)
	}
}

// uploadStreams gives GL new memory for each buffer, so that it never waits for the last batch. It
// reports whether the batch can be drawn.
func (x *Executor) uploadStreams(b *batch.Batch) bool {
	s := &x.streams
	if len(b.Indices) > 0 {
		x.refill(gl.ELEMENT_ARRAY_BUFFER, s.indices, batch.BytesOf(b.Indices))
	}
	// The recorder writes only the start of a block that is an array, and all of it must be bound.
	b.Uniforms = batch.Grow(b.Uniforms, blocks.PixelConstantsBlock.Size())
	x.keepBlocksWithin(len(b.Uniforms))
	x.refill(gl.ARRAY_BUFFER, s.uniforms, b.Uniforms)
	x.uploadVertices(b)
	x.uploadData(b)
	return x.allocated()
}

func (x *Executor) bindBlock(block blocks.Block, start int) {
	x.gl.BindBufferRange(gl.UNIFORM_BUFFER, uint32(block), x.streams.uniforms, start, block.Size())
	x.streams.blockEnds[block] = start + block.Size()
}

// keepBlocksWithin must come before the buffer of uniforms shrinks. A range that is left bound past
// its end can make NVIDIA's driver reset the GPU, even if no draw reads it.
func (x *Executor) keepBlocksWithin(size int) {
	for block := range blocks.Count {
		if x.streams.blockEnds[block] > size {
			x.bindBlock(block, 0)
		}
	}
}

func (x *Executor) refill(target gl.Enum, name glapi.Buffer, data []byte) {
	x.bindBuffer(target, name)
	x.gl.BufferData(target, len(data), data, gl.STREAM_DRAW)
}

func (x *Executor) uploadVertices(b *batch.Batch) {
	s, records := &x.streams, batch.BytesOf(b.Records)
	if len(b.Indices) == 0 {
		x.refill(gl.ARRAY_BUFFER, s.vertices, records)
		return
	}
	size := len(records)
	s.pools = s.pools[:0]
	for i := range b.Pools {
		place := poolPlace{buffer: s.vertices, records: size}
		size += recordSize * len(b.Pools[i].Records)
		if i == batch.MappedPool && b.Mapping != 0 {
			place.buffer = x.mappings.all.get(b.Mapping).name
		} else {
			place.vertices = size
			size += len(b.Pools[i].Vertices)
		}
		s.pools = append(s.pools, place)
	}
	x.bindBuffer(gl.ARRAY_BUFFER, s.vertices)
	x.gl.BufferData(gl.ARRAY_BUFFER, size, nil, gl.STREAM_DRAW)
	x.fillPart(0, records)
	for i, place := range s.pools {
		x.fillPart(place.records, batch.BytesOf(b.Pools[i].Records))
		if place.buffer == s.vertices {
			x.fillPart(place.vertices, b.Pools[i].Vertices)
		}
	}
}

func (x *Executor) fillPart(offset int, data []byte) {
	if len(data) > 0 {
		x.gl.BufferSubData(gl.ARRAY_BUFFER, offset, len(data), data)
	}
}

func (x *Executor) uploadData(b *batch.Batch) {
	s := &x.streams
	x.selectUnit(batch.DataUnit)
	if !x.features.WebGL {
		b.Data = batch.Grow(b.Data, steadySize(len(b.Data))-len(b.Data))
		x.refill(gl.ARRAY_BUFFER, s.data, batch.BytesOf(b.Data))
		x.gl.BindTexture(gl.TEXTURE_BUFFER, s.dataTexture)
		x.gl.TexBuffer(gl.TEXTURE_BUFFER, gl.RGBA32I, s.data)
		return
	}
	rows := (len(b.Data) + blocks.DataWidth - 1) / blocks.DataWidth
	b.Data = batch.Grow(b.Data, rows*blocks.DataWidth-len(b.Data))
	x.gl.BindTexture(gl.TEXTURE_2D, s.dataTexture)
	x.gl.TexImage2D(gl.TEXTURE_2D, 0, int32(gl.RGBA32I), blocks.DataWidth, int32(rows), 0, gl.RGBA_INTEGER, gl.INT, batch.BytesOf(b.Data))
	x.gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, int32(gl.NEAREST))
	x.gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, int32(gl.NEAREST))
}
