package engine

import (
	"slices"

	"github.com/cascade9/cascade9/internal/driver"
	"github.com/go-gl/gl/v3.3-core/gl"
)

// buffer is the GL copy of a vertex or index buffer, made when a draw first needs it.
type buffer struct {
	name    uint32
	size    int
	dynamic bool
	refused bool // GL had no memory for it; the executor's

	stale   extent
	reaches map[reachKey]int // see paletteReach
}

// GL takes the offset of indices as a pointer, and Go's runtime stops at a pointer below this.
// So data starts this far into a buffer.
const bufferMargin = 4096

func (e *Engine) bufferOf(from *driver.Buffer) *buffer {
	place := e.buffers.At(from.ID)
	if *place == nil {
		*place = &buffer{size: len(from.Data), dynamic: from.Lifetime == driver.Dynamic, stale: extent{0, len(from.Data)}}
	}
	return *place
}

func (e *Engine) BufferChanged(from *driver.Buffer, start, end int) {
	b := e.bufferOf(from)
	if b.stale.start == b.stale.end {
		b.stale = extent{start, end}
	}
	b.stale = extent{min(b.stale.start, start), max(b.stale.end, end)}
	clear(b.reaches)
}

func (e *Engine) DestroyBuffer(from *driver.Buffer) {
	if place := e.buffers.At(from.ID); *place != nil {
		b := *place
		*place = nil
		e.call(func() { e.gl.deleteBuffer(b) })
		e.submitIfFull()
	}
}

func (e *Engine) uploadBuffers(layout *driver.Layout, d *driver.Draw) {
	for i := range layout.StreamCount {
		e.uploadBuffer(d.Streams[i].Buffer)
	}
	if d.Indices != nil {
		e.uploadBuffer(d.Indices)
	}
}

func (e *Engine) uploadBuffer(from *driver.Buffer) {
	if b := e.bufferOf(from); b.stale.start < b.stale.end {
		data, room := e.batch.reserve(b.stale.end - b.stale.start)
		copy(room, from.Data[b.stale.start:b.stale.end])
		record(e, &e.batch.writes, writeKind, writeCommand{b, b.stale.start, data})
		b.stale = extent{}
	}
}

// vertexSource is the buffers that a draw reads.
type vertexSource struct {
	layout    *driver.Layout
	indices   *buffer
	indexSize int
	streams   [driver.Streams]boundStream
}

// refused reports whether GL lacks one of the buffers, in which case a draw could crash.
func (s *vertexSource) refused() bool {
	return s.indices != nil && s.indices.refused ||
		slices.ContainsFunc(s.streams[:s.layout.StreamCount], func(b boundStream) bool { return b.buffer.refused })
}

type boundStream struct {
	buffer         *buffer
	offset, stride int32
}

// drawRanges is the arguments of glMultiDraw, for all of a batch's draws.
type drawRanges struct {
	counts  []int32
	firsts  []int32 // the first vertex or, with indices, the base vertex
	offsets []uintptr
}

func (e *Engine) sourceFor(layout *driver.Layout, d *driver.Draw) int {
	b := e.batch
	var indices *buffer
	if d.Indices != nil {
		indices = e.buffers[d.Indices.ID]
	}
	stream := func(i int) boundStream {
		s := &d.Streams[i]
		return boundStream{e.buffers[s.Buffer.ID], int32(s.Offset), int32(s.Stride)}
	}
	if n := len(b.sources) - 1; n >= 0 {
		last := &b.sources[n]
		same := last.layout == layout && last.indices == indices
		for i := 0; i < layout.StreamCount && same; i++ {
			same = last.streams[i] == stream(i)
		}
		if same {
			return n
		}
	}
	source := vertexSource{layout: layout, indices: indices, indexSize: d.IndexSize}
	for i := range layout.StreamCount {
		source.streams[i] = stream(i)
	}
	b.sources = append(b.sources, source)
	return len(b.sources) - 1
}

// drawFromBuffers joins the last draw as one more instance of the same geometry, or as one
// more range with the same record, or else starts another.
func (e *Engine) drawFromBuffers(layout *driver.Layout, d *driver.Draw, record int32) {
	b, source, mode := e.batch, e.sourceFor(layout, d), topologies[d.Primitive].mode
	count, first, offset := int32(d.Count), int32(d.First), uintptr(0)
	if d.Indices != nil {
		first, offset = int32(d.BaseVertex), uintptr(bufferMargin+d.First*d.IndexSize)
	}
	r, draw := &b.ranges, e.lastDraw()
	joins := draw != nil && draw.pool == nil && draw.source == source && draw.mode == mode
	n := len(r.counts) - 1
	repeats := joins && draw.ranges == 1 && r.counts[n] == count && r.firsts[n] == first && r.offsets[n] == offset
	extends := joins && !repeats && draw.instances == 1 && b.instances[draw.firstInstance] == record
	if !repeats && !extends {
		draw = e.newDraw(mode)
		draw.source, draw.firstRange, draw.firstInstance = source, len(r.counts), len(b.instances)
	}
	if !repeats {
		r.counts, r.firsts, r.offsets = append(r.counts, count), append(r.firsts, first), append(r.offsets, offset)
		draw.ranges++
	}
	if !extends {
		b.instances = append(b.instances, record)
		draw.instances++
	}
	e.reorder.floor = len(b.draws)
}

func (x *executor) write(c *writeCommand, data []byte) {
	b := c.dst
	if b.name == 0 {
		b.name = x.objects.create(bufferObject)
		x.bindArrayBuffer(b.name)
		gl.BufferData(gl.ARRAY_BUFFER, bufferMargin+b.size, nil, pick[uint32](b.dynamic, gl.DYNAMIC_DRAW, gl.STATIC_DRAW))
		b.refused = x.noteErrors("")
	}
	if b.refused {
		return
	}
	x.bindArrayBuffer(b.name)
	gl.BufferSubData(gl.ARRAY_BUFFER, bufferMargin+c.offset, len(data), pointerTo(data))
}

func (x *executor) deleteBuffer(b *buffer) {
	x.objects.delete(bufferObject, b.name)
	x.bound.arrayBuffer, x.bound.indexBuffer, x.bound.vertices = 0, 0, vertexBinding{}
}

func pick[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}
