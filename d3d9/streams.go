package d3d9

import (
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/region"
)

var errNoStream = invalid("the streams are 0 to %d", driver.Streams-1)

// SetStreamSource makes a stream read vertices of stride bytes from a byte offset in b, and
// keeps b alive while it does. A stride of 0 gives every vertex the same data. With a nil b the
// stream keeps its offset and stride.
func (d *Device) SetStreamSource(stream int, b *VertexBuffer, offset, stride int) error {
	var err error
	switch {
	case stream < 0 || stream >= driver.Streams:
		err = errNoStream
	case b == nil:
	case offset < 0 || offset > maxBufferBytes || stride < 0 || stride > maxStride:
		err = invalid("offset %d must not be negative, and stride %d must be from 0 to %d", offset, stride, maxStride)
	default:
		err = b.usableOn(d)
	}
	if err != nil {
		return concludeAt(d, err, "SetStreamSource", stream)
	}
	s := d.writable(item{kind: streamItem, index: stream})
	if b == nil {
		offset, stride = s.streams[stream].offset, s.streams[stream].stride
	}
	s.setStream(stream, streamSource{b, offset, stride})
	return nil
}

// GetStreamSource returns what SetStreamSource set.
func (d *Device) GetStreamSource(stream int) (b *VertexBuffer, offset, stride int, err error) {
	if stream < 0 || stream >= driver.Streams {
		return nil, 0, 0, concludeAt(d, errNoStream, "GetStreamSource", stream)
	}
	s := d.state.streams[stream]
	return s.buffer, s.offset, s.stride, nil
}

// SetIndices sets the buffer that DrawIndexedPrimitive reads, or none for nil.
func (d *Device) SetIndices(b *IndexBuffer) error {
	if b != nil {
		if err := b.usableOn(d); err != nil {
			return d.conclude("SetIndices", err)
		}
	}
	d.writable(item{kind: indicesItem}).setIndices(b)
	return nil
}

// GetIndices returns the index buffer, or nil.
func (d *Device) GetIndices() *IndexBuffer { return d.state.indices }

// maxVertex is the greatest vertex that the largest buffer can hold.
const maxVertex = maxBufferBytes/4 - 1

// useIndexBuffer makes a draw indexed, and finds the vertices that it really uses. It may
// shorten the draw, even to a Count of 0.
func (d *Device) useIndexBuffer(draw *driver.Draw, base int) error {
	if base < -maxBufferBytes || base > maxBufferBytes/2 {
		return invalid("the base vertex, %d, is outside any buffer", base)
	}
	b := d.state.indices
	size, _ := indexSize(b.desc.Format) // it was checked when the buffer was made
	present := b.desc.Size / size
	if draw.First+draw.Count > present {
		err := d.tolerate(drawPastIndices, 0, func() error {
			return invalid("indices %d to %d are needed, and there are %d", draw.First, draw.First+draw.Count-1, present)
		})
		shorten(draw, present-draw.First)
		if err != nil || draw.Count == 0 {
			return err
		}
	}
	b.publish()
	b.checkIndices(region.Span{Start: draw.First * size, End: (draw.First + draw.Count) * size})
	draw.Indices, draw.IndexSize = &b.storage, size

	used := b.indexRanges.verticesOf(draw)
	draw.BaseVertex, draw.MinVertex, draw.MaxVertex = base, base+used.first, base+used.last
	return nil
}

// useIndexSlice is useIndexBuffer for an UP draw, whose slice must be long enough.
func (d *Device) useIndexSlice(draw *driver.Draw, indices []byte, format Format) error {
	size, err := indexSize(format)
	if err != nil {
		return err
	}
	if draw.Count > len(indices)/size {
		return invalid("indices 0 to %d are needed, and there are %d", draw.Count-1, len(indices)/size)
	}
	b := &d.draws.indices
	b.Data, b.Lifetime = append(b.Data[:0], indices[:draw.Count*size]...), driver.Transient
	draw.Indices, draw.IndexSize = b, size
	used := verticesOf(draw)
	draw.MinVertex, draw.MaxVertex = used.first, used.last
	return nil
}

// verticesOf returns the least and the greatest vertex of a draw. Any index that lies beyond
// all buffers counts as just beyond them, so that sums with it cannot overflow.
func verticesOf(draw *driver.Draw) span {
	if draw.Indices == nil {
		return span{draw.First, draw.First + draw.Count - 1}
	}
	least, greatest := draw.IndexRange()
	return span{draw.BaseVertex + int(min(least, maxBufferBytes)), draw.BaseVertex + int(min(greatest, maxBufferBytes))}
}

// shorten keeps the whole primitives among a draw's first count vertices or indices.
func shorten(draw *driver.Draw, count int) {
	t := topologies[draw.Primitive]
	primitives := (min(count, draw.Count) - t.extra) / t.each
	if primitives <= 0 {
		draw.Count = 0
		return
	}
	draw.Count = primitives*t.each + t.extra
}

// zeroes is read by a stream that has no buffer.
var zeroes = driver.Buffer{Data: make([]byte, maxStride), Lifetime: driver.Transient}

// bindStreams gives a draw the streams that the layout reads, once they prove long enough. It
// may shorten the draw, even to a Count of 0.
func (d *Device) bindStreams(draw *driver.Draw, stream0 *driver.Stream) error {
	layout := d.sourceLayout()
	if d.state.hasFrequencies {
		draw.Instances = d.state.instancesOf(draw, layout)
		if draw.Instances > maxInstancedVertices/draw.Count {
			return invalid("%d instances of %d indices are more than %d in all", draw.Instances, draw.Count, maxInstancedVertices)
		}
	}
	for i, n := range layout.Sources[:layout.StreamCount] {
		stream, source := &draw.Streams[i], &d.state.streams[n]
		switch {
		case n == 0 && stream0 != nil:
			*stream = *stream0
		case source.buffer != nil:
			source.buffer.publish()
			*stream = driver.Stream{Buffer: &source.buffer.storage, Offset: source.offset, Stride: source.stride}
			inside := source.bytesFor(draw.MaxVertex, layout.Extents[i]) <= int64(source.buffer.desc.Size) && draw.MinVertex >= 0
			if inside && !d.state.hasFrequencies {
				continue
			}
			if err := d.fitStream(draw, i, inside); err != nil || draw.Count == 0 {
				return err
			}
		case int(layout.Elements[driver.Position].Stream) == i && !layout.Shaded:
			draw.Count = 0
			return d.tolerate(drawWithoutPositions, 1, func() error { return invalid("stream %d has the positions and no buffer", n) })
		default:
			*stream = driver.Stream{Buffer: &zeroes}
		}
	}
	return nil
}

// fitStream deals with a stream that has a frequency, or whose buffer a draw's vertices are not inside.
func (d *Device) fitStream(draw *driver.Draw, stream int, inside bool) error {
	s, layout := &d.state, d.sourceLayout()
	n, extent := layout.Sources[stream], layout.Extents[stream]
	if s.frequencies[n].perInstance() {
		return d.bindInstanceStream(draw, &draw.Streams[stream], int(n), extent)
	}
	if d.dividesStreams(draw) {
		source := &s.streams[n]
		inside = source.bytesFor(draw.MaxVertex/s.divisorOf(n), extent) <= int64(source.buffer.desc.Size)
	}
	if inside {
		return nil
	}
	return d.readPastEnd(draw, int(n), extent)
}

// bytesFor returns how long a buffer must be to hold the first extent bytes of a vertex.
func (s *streamSource) bytesFor(vertex int, extent uint16) int64 {
	return int64(s.offset) + int64(vertex)*int64(s.stride) + int64(extent)
}

// maxPadding is how far past the end of a buffer a draw can read zeros.
const maxPadding = 16 << 20

// readPastEnd settles a draw that reaches outside a stream's buffer. Just past the end it reads
// zeros, as graphics cards do. It stops at the first vertex that lies further out.
func (d *Device) readPastEnd(draw *driver.Draw, stream int, extent uint16) error {
	source := &d.state.streams[stream]
	b := source.buffer
	err := d.tolerate(drawPastVertices, 0, func() error {
		if draw.MinVertex < 0 {
			return invalid("with base vertex %d, vertex %d is outside any buffer", draw.BaseVertex, draw.MinVertex)
		}
		needed := source.bytesFor(draw.MaxVertex, extent)
		return invalid("vertex %d needs %d bytes in stream %d, and there are %d", draw.MaxVertex, needed, stream, b.desc.Size)
	})
	if err != nil {
		return err
	}
	limit := int64(b.desc.Size) + maxPadding
	if b.locks > 0 {
		limit = int64(len(b.storage.Data)) // the program holds its memory, so it cannot move
	}
	for i := range draw.Count {
		vertex := draw.VertexAt(i)
		if vertex < 0 || vertex > maxVertex || source.bytesFor(vertex, extent) > limit {
			shorten(draw, i)
			break
		}
	}
	if draw.Count == 0 {
		return nil
	}
	used := verticesOf(draw)
	draw.MinVertex, draw.MaxVertex = used.first, used.last
	b.pad(int(source.bytesFor(draw.MaxVertex, extent)))
	return nil
}
