package engine

import (
	"unsafe"

	"github.com/cascade9/cascade9/internal/driver"
	"github.com/go-gl/gl/v3.3-core/gl"
)

// recordAttribute is the location of inRecord in shaders/batched.glsl. Those before it are
// the parts of a vertex, as in shaders/transform.glsl.
const recordAttribute = 15

func inputAt(location int, tween bool) driver.Input {
	switch in := driver.Input(location); {
	case in < driver.BlendWeights || in <= driver.BlendIndices && !tween:
		return in
	default:
		return in + driver.Position2 - driver.BlendWeights
	}
}

var attributeTypes = [...]struct {
	kind       uint32
	normalized bool
}{
	driver.Float1: {gl.FLOAT, false}, driver.Float2: {gl.FLOAT, false}, driver.Float3: {gl.FLOAT, false}, driver.Float4: {gl.FLOAT, false},
	driver.Color: {gl.UNSIGNED_BYTE, true}, driver.UByte4: {gl.UNSIGNED_BYTE, false}, driver.UByte4N: {gl.UNSIGNED_BYTE, true},
	driver.Short2: {gl.SHORT, false}, driver.Short4: {gl.SHORT, false}, driver.Short2N: {gl.SHORT, true}, driver.Short4N: {gl.SHORT, true},
	driver.UShort2N: {gl.UNSIGNED_SHORT, true}, driver.UShort4N: {gl.UNSIGNED_SHORT, true},
	driver.Half2: {gl.HALF_FLOAT, false}, driver.Half4: {gl.HALF_FLOAT, false},
}

// vertexBinding says what the attributes point at: a pool or a source of this batch.
type vertexBinding struct {
	pool   *vertexPool
	source *vertexSource
	tween  bool
}

// streamPlace is where the vertices of one stream are.
type streamPlace struct {
	buffer         uint32
	offset, stride int
}

func (x *executor) bindVertices(v vertexBinding) {
	var layout *driver.Layout
	var places [driver.Streams]streamPlace
	if p := v.pool; p != nil {
		layout = p.layout
		at := p.verticesAt
		for i, extent := range layout.Extents[:layout.StreamCount] {
			places[i] = streamPlace{x.streams[vertexStream], at, p.stride}
			at += int(extent)
		}
		x.bindRecords(p.recordsAt, 0)
		x.bindIndexBuffer(x.streams[indexStream])
	} else {
		layout = v.source.layout
		for i, s := range v.source.streams[:layout.StreamCount] {
			places[i] = streamPlace{s.buffer.name, bufferMargin + int(s.offset), int(s.stride)}
		}
		if v.source.indices != nil {
			x.bindIndexBuffer(v.source.indices.name)
		}
	}
	for location := range uint32(recordAttribute) {
		e := layout.Elements[inputAt(int(location), v.tween)]
		if used := e.Components != 0; used != x.attributes[location] {
			x.attributes[location] = used
			pick(used, gl.EnableVertexAttribArray, gl.DisableVertexAttribArray)(location)
		}
		if place, t := &places[e.Stream], attributeTypes[e.Type]; e.Components != 0 {
			x.bindArrayBuffer(place.buffer)
			size := pick(e.Type == driver.Color, gl.BGRA, int32(e.Components))
			gl.VertexAttribPointerWithOffset(location, size, t.kind, t.normalized, int32(place.stride), uintptr(place.offset+int(e.Offset)))
		}
	}
	x.bound.vertices = v
}

// bindRecords points inRecord at a value for each vertex or, with a divisor of 1, each instance.
func (x *executor) bindRecords(at int, divisor uint32) {
	x.bindArrayBuffer(x.streams[vertexStream])
	gl.VertexAttribIPointerWithOffset(recordAttribute, 1, gl.INT, 4, uintptr(at))
	if x.recordDivisor != divisor {
		gl.VertexAttribDivisor(recordAttribute, divisor)
		x.recordDivisor = divisor
	}
}

func (x *executor) bindArrayBuffer(name uint32) {
	if x.bound.arrayBuffer != name {
		gl.BindBuffer(gl.ARRAY_BUFFER, name)
		x.bound.arrayBuffer = name
	}
}

func (x *executor) bindIndexBuffer(name uint32) {
	if x.bound.indexBuffer != name {
		gl.BindBuffer(gl.ELEMENT_ARRAY_BUFFER, name)
		x.bound.indexBuffer = name
	}
}

func (x *executor) draw(b *batch, d *drawCommand) {
	if !x.applyState(b, &d.state) {
		return
	}
	v := vertexBinding{pool: d.pool, tween: d.tween}
	if d.pool == nil {
		v.source = &b.sources[d.source]
	}
	if v != x.bound.vertices {
		if v.source != nil && v.source.refused() {
			x.failure.note(driver.ErrOutOfMemory)
			return
		}
		x.bindVertices(v)
	}
	if d.pool != nil {
		gl.DrawElementsWithOffset(d.mode, int32(d.count), gl.UNSIGNED_INT, uintptr(4*d.firstIndex))
		return
	}
	x.bindRecords(4*d.firstInstance, 1)
	r, n, indexType := &b.ranges, d.firstRange, pick[uint32](v.source.indexSize == 2, gl.UNSIGNED_SHORT, gl.UNSIGNED_INT)
	switch indexed := v.source.indices != nil; {
	case indexed && d.ranges > 1:
		gl.MultiDrawElementsBaseVertex(d.mode, &r.counts[n], indexType, (*unsafe.Pointer)(unsafe.Pointer(&r.offsets[n])), int32(d.ranges), &r.firsts[n])
	case indexed:
		gl.DrawElementsInstancedBaseVertex(d.mode, r.counts[n], indexType, unsafe.Add(nil, r.offsets[n]), int32(d.instances), r.firsts[n])
	case d.ranges > 1:
		gl.MultiDrawArrays(d.mode, &r.firsts[n], &r.counts[n], int32(d.ranges))
	default:
		gl.DrawArraysInstanced(d.mode, r.firsts[n], r.counts[n], int32(d.instances))
	}
}

// The buffers that each batch fills afresh.
const (
	vertexStream = iota // the instances' records, then each pool's vertices and records
	indexStream
	uniformStream
	dataStream
	streamCount
)

// uploadStreams gives GL new memory for each buffer, so that it never waits for the last batch.
func (x *executor) uploadStreams(b *batch) {
	fill := func(stream, size int, data unsafe.Pointer) {
		x.bindArrayBuffer(x.streams[stream])
		gl.BufferData(gl.ARRAY_BUFFER, size, data, gl.STREAM_DRAW)
	}
	if indices := b.gatherIndices(&x.gathered); len(indices) > 0 {
		fill(indexStream, 4*len(indices), pointerTo(indices))
	}
	fill(uniformStream, len(b.uniforms), pointerTo(b.uniforms))
	fill(dataStream, 16*len(b.drawData), pointerTo(b.drawData))

	size := 4 * len(b.instances)
	for _, p := range b.pools[:b.poolsUsed] {
		p.verticesAt, p.recordsAt = size, size+len(p.vertices)
		size = p.recordsAt + 4*len(p.records)
	}
	fill(vertexStream, size, nil)
	gl.BufferSubData(gl.ARRAY_BUFFER, 0, 4*len(b.instances), pointerTo(b.instances))
	for _, p := range b.pools[:b.poolsUsed] {
		gl.BufferSubData(gl.ARRAY_BUFFER, p.verticesAt, len(p.vertices), pointerTo(p.vertices))
		gl.BufferSubData(gl.ARRAY_BUFFER, p.recordsAt, 4*len(p.records), pointerTo(p.records))
	}
	x.selectUnit(dataUnit)
	gl.BindTexture(gl.TEXTURE_BUFFER, x.dataTexture)
	gl.TexBuffer(gl.TEXTURE_BUFFER, gl.RGBA32F, x.streams[dataStream])
}
