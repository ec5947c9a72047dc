package record

import (
	"slices"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/glbackend/internal/batch"
	"github.com/cascade9/cascade9/glbackend/internal/gl"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/region"
)

type buffers struct {
	all     driver.Table[buffer]
	handles handles[batch.Buffer]
}

// buffer is the recorder's side of a vertex or index buffer. GL gets a copy when a draw first needs one.
type buffer struct {
	handle  batch.Buffer
	stale   region.Spans
	reaches map[reachKey]int // see paletteReach
}

func (r *Recorder) bufferOf(from *driver.Buffer) *buffer {
	place := r.buffers.all.At(from.ID)
	if *place == nil {
		*place = new(buffer)
	}
	return *place
}

func (r *Recorder) BufferChanged(from *driver.Buffer, start, end int) {
	b := r.bufferOf(from)
	if b.handle != 0 {
		b.stale.Add(region.Span{Start: start, End: end})
	}
	clear(b.reaches)
	r.pending.instanced.forget()
}

func (r *Recorder) DestroyBuffer(from *driver.Buffer) {
	handle := r.bufferOf(from).handle
	r.buffers.all[from.ID] = nil
	if handle != 0 {
		r.command(batch.DeleteBuffer, uint32(handle))
		r.buffers.handles.giveBack(handle)
		r.pending.source = nil
		r.submitIfFull()
	}
}

// uploaded returns GL's copy of a buffer, in which some bytes are up to date.
func (r *Recorder) uploaded(from *driver.Buffer, start, end int, indices bool) batch.Buffer {
	b := r.bufferOf(from)
	if b.handle == 0 {
		b.handle, b.stale = r.buffers.handles.take(), region.Whole(len(from.Data))
		made := batch.NewBuffer{Buffer: b.handle, Size: len(from.Data), Indices: indices, Dynamic: from.Lifetime == driver.Dynamic}
		listed(r, batch.CreateBuffer, &r.batch.NewBuffers, made)
	}
	if b.stale.Empty() {
		return b.handle
	}
	b.stale.Take(region.Span{Start: start, End: end}, func(part region.Span) {
		extent, room := r.reserve(part.End - part.Start)
		copy(room, from.Data[part.Start:part.End])
		listed(r, batch.DoWrite, &r.batch.Writes, batch.Write{To: b.handle, Offset: part.Start, Data: extent})
	})
	return b.handle
}

// everyInstance is a divisor that gives all instances element 0. GL has no stride of 0.
const everyInstance = 1 << 30

func (r *Recorder) streamOf(layout *driver.Layout, d *driver.Draw, i int) batch.Stream {
	s := &d.Streams[i]
	first, last, divisor := d.MinVertex, d.MaxVertex, 0
	switch {
	case s.Stride == 0:
		divisor = everyInstance
	case s.PerInstance != 0:
		first, last, divisor = 0, (d.Instances-1)/s.PerInstance, s.PerInstance
	}
	start, end := s.Offset+first*s.Stride, s.Offset+last*s.Stride+int(layout.Extents[i])
	return batch.Stream{Buffer: r.uploaded(s.Buffer, start, end, false), Offset: int32(s.Offset), Stride: int32(s.Stride), Divisor: uint32(divisor)}
}

// sourceFor uploads what a draw reads, and returns the place of its buffers in the batch's Sources.
func (r *Recorder) sourceFor(layout *driver.Layout, d *driver.Draw) int32 {
	b, format := r.batch, r.current.format
	var indices batch.Buffer
	if d.Indices != nil {
		indices = r.uploaded(d.Indices, d.First*d.IndexSize, (d.First+d.Count)*d.IndexSize, true)
	}
	last := len(b.Sources) - 1
	same := r.pending.source == format && b.Sources[last].Indices == indices
	for i := range layout.StreamCount {
		stream := r.streamOf(layout, d, i)
		same = same && b.Sources[last].Streams[i] == stream
	}
	if same {
		return int32(last)
	}
	source := batch.Source{Attributes: format.inBuffers, Indices: indices, IndexKind: gl.UNSIGNED_INT}
	if d.IndexSize == 2 {
		source.IndexKind = gl.UNSIGNED_SHORT
	}
	for i := range layout.StreamCount {
		source.Streams[i] = r.streamOf(layout, d, i)
	}
	b.Sources, r.pending.source = append(b.Sources, source), format
	return int32(last + 1)
}

func modeOf(d *driver.Draw) gl.Enum {
	switch d3d9.PrimitiveType(d.Primitive) {
	case d3d9.PT_TRIANGLESTRIP:
		return gl.TRIANGLE_STRIP
	case d3d9.PT_TRIANGLEFAN:
		return gl.TRIANGLE_FAN
	}
	return gl.TRIANGLES
}

// geometry is all that says which vertices a draw takes.
type geometry struct {
	format                   *vertexFormat
	streams                  []driver.Stream
	indices                  *driver.Buffer
	primitive                uint32
	first, count, baseVertex int
}

func (g *geometry) set(format *vertexFormat, layout *driver.Layout, d *driver.Draw) {
	g.format, g.streams, g.indices = format, append(g.streams[:0], d.Streams[:layout.StreamCount]...), d.Indices
	g.primitive, g.first, g.count, g.baseVertex = d.Primitive, d.First, d.Count, d.BaseVertex
}

// forget makes it equal to no draw's.
func (g *geometry) forget() { g.format = nil }

func (g *geometry) is(format *vertexFormat, d *driver.Draw) bool {
	sameRange := g.primitive == d.Primitive && g.first == d.First && g.count == d.Count && g.baseVertex == d.BaseVertex
	return sameRange && g.format == format && g.indices == d.Indices && slices.Equal(g.streams, d.Streams[:len(g.streams)])
}

// drawFromBuffers joins the last draw as one more instance of the same geometry, or as one more
// range with the same record, or else starts another.
func (r *Recorder) drawFromBuffers(layout *driver.Layout, d *driver.Draw) {
	b, p, record := r.batch, &r.pending, r.current.data.recordAt
	p.bufferedVertices += min(d.Count*d.Instances, manyVertices)
	single := d.Instances == 1 && !hasInstanceData(layout, d)
	draw := r.lastDrawFromBuffers()
	if single && draw != nil && p.instanced.is(r.current.format, d) {
		b.Records = append(b.Records, record)
		draw.Records.Count++
		return
	}

	source, mode := r.sourceFor(layout, d), modeOf(d)
	p.instanced.forget()
	draw = r.lastDrawFromBuffers() // an upload may have come between
	joins := single && draw != nil && draw.Source == source && draw.Mode == mode && draw.Instances == 1 &&
		draw.Records.Count == 1 && b.Records[draw.Records.First] == record
	if !joins {
		draw = r.newDraw(mode, batch.NoPool)
		draw.Source, draw.Instances = source, int32(d.Instances)
		draw.Ranges.First = int32(len(b.Ranges.Counts))
		draw.Records = batch.Span{First: int32(len(b.Records)), Count: 1}
		b.Records = append(b.Records, record)
		p.floor = len(b.Draws) - 1 // its bounds are unknown
	}
	if single && !joins {
		p.instanced.set(r.current.format, layout, d)
	}
	addRange(&b.Ranges, d)
	draw.Ranges.Count++
}

// lastDrawFromBuffers is lastDraw, but nil for a streamed one.
func (r *Recorder) lastDrawFromBuffers() *batch.Draw {
	draw := r.lastDraw()
	if draw == nil || draw.Pool != batch.NoPool {
		return nil
	}
	return draw
}

func addRange(to *batch.Ranges, d *driver.Draw) {
	first, offset := d.First, 0
	if d.Indices != nil {
		first, offset = d.BaseVertex, d.First*d.IndexSize
	}
	to.Counts = append(to.Counts, int32(d.Count))
	to.Firsts = append(to.Firsts, int32(first))
	to.Offsets = append(to.Offsets, offset)
}

func hasInstanceData(layout *driver.Layout, d *driver.Draw) bool {
	for i := range layout.StreamCount {
		if d.Streams[i].PerInstance != 0 {
			return true
		}
	}
	return false
}
