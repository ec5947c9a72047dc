package d3d9

import (
	"math"
	"slices"

	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
)

// drawing is what the draw calls keep, so that they need not allocate.
type drawing struct {
	current           driver.Draw
	vertices, indices driver.Buffer // copies of the UP calls' data, whose slices thus stay on the caller's stack
	cascade           cascadeSummary
}

// zeroes is read by a stream that has no buffer.
var zeroes = driver.Buffer{Data: make([]byte, maxStride), Lifetime: driver.Transient}

// topologies gives the vertices that n primitives take, as n*each + extra.
var topologies = [...]struct{ each, extra int }{
	PT_POINTLIST: {1, 0}, PT_LINELIST: {2, 0}, PT_LINESTRIP: {1, 1},
	PT_TRIANGLELIST: {3, 0}, PT_TRIANGLESTRIP: {1, 2}, PT_TRIANGLEFAN: {1, 2},
}

// DrawPrimitive draws count primitives from the streams' vertices, from startVertex on.
func (d *Device) DrawPrimitive(primitive PrimitiveType, startVertex, count int) error {
	draw, err := d.beginDraw(primitive, startVertex, count)
	if draw != nil {
		err = d.finishDraw(draw, nil)
	}
	return d.reject("DrawPrimitive", err)
}

// DrawIndexedPrimitive draws count primitives from the index buffer, from startIndex on, with
// baseVertex added to each index. minIndex and numVertices are hints that Direct3D's drivers
// ignore, and so does this. With no index buffer nothing is drawn.
func (d *Device) DrawIndexedPrimitive(primitive PrimitiveType, baseVertex, minIndex, numVertices, startIndex, count int) error {
	draw, err := d.beginDraw(primitive, startIndex, count)
	if b := d.state.indices; draw != nil && b != nil {
		b.publish()
		if err = useIndices(draw, &b.storage, b.desc.Format, baseVertex, b.indexRanges); err == nil {
			err = d.finishDraw(draw, nil)
		}
	}
	return d.reject("DrawIndexedPrimitive", err)
}

// DrawPrimitiveUP draws count primitives from vertices that are stride bytes apart. [Bytes]
// turns a slice of structs into the argument. Afterwards stream 0 has no buffer.
func (d *Device) DrawPrimitiveUP(primitive PrimitiveType, count int, vertices []byte, stride int) error {
	draw, err := d.beginDraw(primitive, 0, count)
	if draw != nil {
		err = d.finishDrawUP(draw, vertices, stride)
	}
	if err == nil && d.state.streams[0] != (streamSource{}) {
		d.state.setStream(0, streamSource{})
	}
	return d.reject("DrawPrimitiveUP", err)
}

// DrawIndexedPrimitiveUP is DrawPrimitiveUP with FMT_INDEX16 or FMT_INDEX32 indices.
// Afterwards there is no index buffer either.
func (d *Device) DrawIndexedPrimitiveUP(primitive PrimitiveType, minIndex, numVertices, count int, indices []byte, indexFormat Format, vertices []byte, stride int) error {
	draw, err := d.beginDraw(primitive, 0, count)
	if draw != nil {
		b := &d.draws.indices
		b.Data, b.Lifetime = append(b.Data[:0], indices[:min(len(indices), 4*draw.Count)]...), driver.Transient
		if err = useIndices(draw, b, indexFormat, 0, nil); err == nil {
			err = d.finishDrawUP(draw, vertices, stride)
		}
	}
	if err == nil {
		d.state.setStream(0, streamSource{})
		d.state.setIndices(nil)
	}
	return d.reject("DrawIndexedPrimitiveUP", err)
}

// beginDraw checks what all draws have in common. It returns no Draw if there is nothing to do.
func (d *Device) beginDraw(primitive PrimitiveType, first, count int) (*driver.Draw, error) {
	switch layout := d.state.Layout; {
	case d.closed:
		return nil, errClosed
	case primitive < PT_POINTLIST || primitive > PT_TRIANGLEFAN:
		return nil, invalid("%v is not a primitive type", primitive)
	case count < 0 || count > maxPrimitives:
		return nil, invalid("%d primitives are not from 0 to %d", count, maxPrimitives)
	case first < 0 || first > maxBufferBytes:
		return nil, invalid("the start, %d, is outside any buffer", first)
	case layout == nil:
		return nil, invalid("no FVF or vertex declaration is set")
	case !layout.Has(driver.Position):
		return nil, invalid("the vertices have no position")
	case count == 0:
		return nil, nil
	}
	draw, t := &d.draws.current, topologies[primitive]
	draw.Primitive, draw.First, draw.Count = uint32(primitive), first, count*t.each+t.extra
	draw.Indices, draw.IndexSize, draw.BaseVertex = nil, 0, 0
	draw.MinVertex, draw.MaxVertex = first, first+draw.Count-1
	return draw, nil
}

// maxIndexRanges bounds an index buffer's memory of its runs.
const maxIndexRanges = 1 << 16

// useIndices makes a draw indexed, and finds the vertices that it really uses.
func useIndices(draw *driver.Draw, b *driver.Buffer, format Format, base int, known map[span]span) error {
	size, err := indexSize(format)
	run := span{draw.First, draw.First + draw.Count - 1}
	switch {
	case err != nil:
		return err
	case (run.last+1)*size > len(b.Data):
		return invalid("indices %d to %d are needed, and there are %d", run.first, run.last, len(b.Data)/size)
	case base < -math.MaxInt32 || base > maxBufferBytes:
		return invalid("the base vertex, %d, is outside any buffer", base)
	}
	draw.Indices, draw.IndexSize = b, size
	used, ok := known[run]
	if !ok {
		used = span{math.MaxInt, 0}
		for i := range draw.Count {
			index := draw.VertexAt(i)
			used = span{min(used.first, index), max(used.last, index)}
		}
		if known != nil && len(known) < maxIndexRanges {
			known[run] = used
		}
	}
	draw.BaseVertex, draw.MinVertex, draw.MaxVertex = base, base+used.first, base+used.last
	if draw.MinVertex < 0 || draw.MaxVertex >= maxBufferBytes/4 {
		return invalid("with base vertex %d, the vertices %d to %d are outside any buffer", base, draw.MinVertex, draw.MaxVertex)
	}
	return nil
}

func (d *Device) finishDrawUP(draw *driver.Draw, vertices []byte, stride int) error {
	if stride < 1 || stride > maxStride {
		return invalid("stride %d is not from 1 to %d", stride, maxStride)
	}
	b, layout, last := &d.draws.vertices, d.state.Layout, stride
	if i := slices.Index(layout.Sources[:layout.StreamCount], 0); i >= 0 {
		last = max(last, int(layout.Extents[i])) // vertices may overlap
	}
	b.Data, b.Lifetime = append(b.Data[:0], vertices[:min(len(vertices), draw.MaxVertex*stride+last)]...), driver.Transient
	return d.finishDraw(draw, &driver.Stream{Buffer: b, Stride: stride})
}

func (d *Device) finishDraw(draw *driver.Draw, stream0 *driver.Stream) error {
	s := &d.state
	if err := d.bindStreams(draw, stream0); err != nil {
		return err
	}
	if s.Dirty != 0 {
		if err := d.resolve(); err != nil {
			return err
		}
	}
	d.core.Driver.Draw(&s.State, draw)
	d.drawCount++
	if s.Dirty&driver.DirtyWorld != 0 {
		s.ChangedWorlds = [len(s.ChangedWorlds)]uint64{}
	}
	s.Dirty = 0
	if t := d.target.texture; t.spec.usage&USAGE_AUTOGENMIPMAP != 0 {
		t.mipsStale = true
	}
	return nil
}

// bindStreams gives a draw the streams that the layout reads, once they prove long enough.
func (d *Device) bindStreams(draw *driver.Draw, stream0 *driver.Stream) error {
	layout := d.state.Layout
	for i, n := range layout.Sources[:layout.StreamCount] {
		stream := &draw.Streams[i]
		switch source := &d.state.streams[n]; {
		case n == 0 && stream0 != nil:
			*stream = *stream0
		case source.buffer != nil:
			source.buffer.publish()
			*stream = driver.Stream{Buffer: &source.buffer.storage, Offset: source.offset, Stride: source.stride}
		case int(layout.Elements[driver.Position].Stream) == i:
			return invalid("stream %d has the positions and no buffer", n)
		default:
			*stream = driver.Stream{Buffer: &zeroes}
		}
		if need := stream.Offset + draw.MaxVertex*stream.Stride + int(layout.Extents[i]); need > len(stream.Buffer.Data) {
			return invalid("vertex %d needs %d bytes in stream %d, and there are %d", draw.MaxVertex, need, n, len(stream.Buffer.Data))
		}
	}
	return nil
}

// resolve checks the state that has changed, and derives from it what the driver needs.
func (d *Device) resolve() error {
	s := &d.state
	if s.Dirty&driver.DirtyLights != 0 {
		s.gatherLights()
	}
	if s.Dirty&driver.DirtyProgram != 0 {
		d.draws.cascade = s.summarizeCascade()
	}
	if s.Dirty&(driver.DirtyProgram|driver.DirtyOutput) != 0 {
		if err := d.checkDrawable(d.draws.cascade); err != nil {
			return err
		}
	}
	if s.Dirty&(driver.DirtyProgram|driver.DirtyTextures) != 0 {
		if err := d.prepareTextures(); err != nil {
			return err
		}
	}
	if d.config.OnWarning != nil {
		d.warnOfTraps(d.draws.cascade)
	}
	return nil
}

func (d *Device) prepareTextures() error {
	s := &d.state
	for stage := range d.draws.cascade.length {
		if !d.draws.cascade.samples[stage] {
			continue
		}
		t := s.textures[stage]
		if t == d.target.texture {
			return invalid("stage %d reads the texture that is being drawn into", stage)
		}
		t.refreshMips()
		if t.storage.Format == pixel.P8 || t.storage.Format == pixel.A8P8 {
			store(s, &s.Palette, d.palettes[s.palette], driver.DirtyTextures)
		}
	}
	return nil
}
