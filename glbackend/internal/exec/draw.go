package exec

import (
	"image"

	"github.com/cascade9/cascade9/glbackend/internal/batch"
	"github.com/cascade9/cascade9/glbackend/internal/gl"
	"github.com/cascade9/cascade9/glbackend/internal/glapi"
	"github.com/cascade9/cascade9/internal/generate/blocks"
)

const indexSize, recordSize = 4, 4

func (x *Executor) draw(b *batch.Batch, d *batch.Draw) {
	if !x.applyState(b, d) {
		return
	}
	x.bindVertexArray(x.streams.array)
	if d.Pool != batch.NoPool {
		x.bindPool(&b.Pools[d.Pool], x.streams.pools[d.Pool])
		x.gl.DrawElements(d.Mode, d.Indices.Count, gl.UNSIGNED_INT, glapi.Offset(indexSize*d.Indices.First))
		return
	}
	source := &b.Sources[d.Source]
	if x.bound.vertices.source != source && x.lacksBuffers(source) {
		x.fail(batch.OutOfMemory, "OpenGL refused a buffer")
		return
	}
	x.bindRecords(recordSize*int(d.Records.First), uint32(d.Instances))
	if x.features.WebGL {
		x.drawRangeByRange(b, d)
	} else {
		x.drawRanges(b, d)
	}
}

// applyState makes the GL calls for what differs from the last draw's state.
func (x *Executor) applyState(b *batch.Batch, d *batch.Draw) bool {
	if x.bound.outputIndex != d.Output {
		output := &b.Outputs[d.Output]
		if x.bound.outputIndex == unknownIndex || b.Outputs[x.bound.outputIndex].Targets != output.Targets {
			x.aimAt(&b.Targets[output.Targets])
		}
		x.applyOutput(output)
		x.bound.outputIndex = d.Output
	}
	if !x.useProgram(x.programs.get(d.Program)) {
		return false
	}
	for _, binding := range b.Bindings[d.Bindings.First:][:d.Bindings.Count] {
		if t := x.textures.get(binding.Texture); x.bound.textures[binding.Unit] != t {
			x.bindTexture(int(binding.Unit), t)
		}
		x.bindSampler(int(binding.Unit), *x.samplers.get(binding.Sampler))
	}
	for block, start := range d.Blocks {
		if start != batch.NoBlock && x.bound.blocks[block] != start {
			x.bindBlock(blocks.Block(block), int(start))
			x.bound.blocks[block] = start
		}
	}
	return true
}

func (x *Executor) aimAt(t *batch.Targets) {
	a := attachments{depth: x.surface(t.Depth), written: t.Written}
	for i, color := range t.Colors {
		a.colors[i] = x.surface(color)
	}
	x.aim(&a, image.Rectangle{Max: t.Size})
}

func (x *Executor) drawRanges(b *batch.Batch, d *batch.Draw) {
	source, first, n := &b.Sources[d.Source], d.Ranges.First, d.Ranges.Count
	counts, firsts, offsets := b.Ranges.Counts[first:], b.Ranges.Firsts[first:], b.Ranges.Offsets[first:][:n]
	instances := d.Records.Count * d.Instances
	x.bindSource(source, 0)
	switch {
	case source.Indices == 0 && n == 1:
		x.gl.DrawArraysInstanced(d.Mode, firsts[0], counts[0], instances)
	case source.Indices == 0:
		x.gl.MultiDrawArrays(d.Mode, firsts, counts, n)
	case n == 1:
		x.gl.DrawElementsInstancedBaseVertex(d.Mode, counts[0], source.IndexKind, glapi.Offset(offsets[0]), instances, firsts[0])
	default:
		x.streams.offsets = x.streams.offsets[:0]
		for _, offset := range offsets {
			x.streams.offsets = append(x.streams.offsets, glapi.Offset(offset))
		}
		x.gl.MultiDrawElementsBaseVertex(d.Mode, counts, source.IndexKind, x.streams.offsets, n, firsts)
	}
}

// drawRangeByRange puts the base vertex into the attributes' offsets.
func (x *Executor) drawRangeByRange(b *batch.Batch, d *batch.Draw) {
	source, r, instances := &b.Sources[d.Source], &b.Ranges, d.Records.Count*d.Instances
	for i := d.Ranges.First; i < d.Ranges.First+d.Ranges.Count; i++ {
		if source.Indices == 0 {
			x.bindSource(source, 0)
			x.gl.DrawArraysInstanced(d.Mode, r.Firsts[i], r.Counts[i], instances)
		} else {
			x.bindSource(source, r.Firsts[i])
			x.gl.DrawElementsInstanced(d.Mode, r.Counts[i], source.IndexKind, glapi.Offset(r.Offsets[i]), instances)
		}
	}
}

// vertexBinding says what the attributes point at: a pool or a source of the batch in hand.
type vertexBinding struct {
	pool       *batch.Pool
	source     *batch.Source
	baseVertex int32
}

func (x *Executor) bindPool(pool *batch.Pool, place poolPlace) {
	x.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, x.streams.indices)
	if x.bound.vertices.pool == pool {
		return
	}
	x.bound.vertices = vertexBinding{pool: pool}
	x.bindRecords(place.records, 0)
	for i, a := range pool.Attributes {
		x.point(i, a, place.buffer, place.vertices, batch.Stream{Stride: int32(pool.Stride)})
	}
}

func (x *Executor) lacksBuffers(source *batch.Source) bool {
	for _, a := range source.Attributes {
		if a.Size != 0 && x.buffers.get(source.Streams[a.Stream].Buffer).refused {
			return true
		}
	}
	return source.Indices != 0 && x.buffers.get(source.Indices).refused
}

func (x *Executor) bindSource(source *batch.Source, baseVertex int32) {
	if source.Indices != 0 {
		x.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, x.buffers.get(source.Indices).name)
	}
	wanted := vertexBinding{source: source, baseVertex: baseVertex}
	if x.bound.vertices == wanted {
		return
	}
	x.bound.vertices = wanted
	for i, a := range source.Attributes {
		if a.Size == 0 {
			x.point(i, a, 0, 0, batch.Stream{})
			continue
		}
		stream := source.Streams[a.Stream]
		start := int(stream.Offset)
		if stream.Divisor == 0 {
			start += int(baseVertex) * int(stream.Stride)
		}
		x.point(i, a, x.buffers.get(stream.Buffer).name, start, stream)
	}
}

// point takes an index of batch.Attributes, and where vertex 0 starts.
func (x *Executor) point(index int, a batch.Attribute, name glapi.Buffer, start int, stream batch.Stream) {
	at := uint32(batch.RecordLocation + 1 + index)
	x.setLocation(at, location{a.Size != 0, stream.Divisor})
	if a.Size != 0 {
		x.bindBuffer(gl.ARRAY_BUFFER, name)
		x.gl.VertexAttribPointer(at, int32(a.Size), a.Kind, a.Normalized, stream.Stride, glapi.Offset(start+int(a.Offset)))
	}
}

// bindRecords points at a value for each vertex or, with a divisor, for each so many instances.
func (x *Executor) bindRecords(start int, divisor uint32) {
	x.setLocation(batch.RecordLocation, location{true, divisor})
	x.bindBuffer(gl.ARRAY_BUFFER, x.streams.vertices)
	x.gl.VertexAttribIPointer(batch.RecordLocation, 1, gl.INT, recordSize, glapi.Offset(start))
}

func (x *Executor) setLocation(at uint32, wanted location) {
	current := &x.streams.locations[at]
	if wanted.enabled && !current.enabled {
		x.gl.EnableVertexAttribArray(at)
	} else if !wanted.enabled && current.enabled {
		x.gl.DisableVertexAttribArray(at)
	}
	if wanted.divisor != current.divisor {
		x.gl.VertexAttribDivisor(at, wanted.divisor)
	}
	*current = wanted
}
