package engine

import (
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/shadergen"
)

// Small and short-lived geometry is copied into the batch and turned into indexed lists, so
// that any two draws with the same state and vertex format can be one.

// vertexPool holds a batch's streamed vertices of one format.
type vertexPool struct {
	layout   *driver.Layout
	stride   int
	vertices []byte
	records  []int32 // the draw of each vertex

	verticesAt, recordsAt int // in the stream buffer; the executor's
}

// indexRun is a part of batch.indices that belongs to one draw.
type indexRun struct{ draw, count int }

// A draw from static buffers is copied only if that costs about what its record does.
const (
	smallVertices = 16
	smallCount    = 3 * smallVertices
)

func shouldStream(layout *driver.Layout, d *driver.Draw, needs *shadergen.Needs) bool {
	used := d.MaxVertex - d.MinVertex + 1
	for i := range layout.StreamCount {
		// GL has no stride of 0, and some drivers are very slow with unaligned data.
		s := &d.Streams[i]
		if s.Buffer.Lifetime == driver.Transient || s.Stride == 0 || (s.Stride|s.Offset)%4 != 0 ||
			s.Buffer.Lifetime == driver.Dynamic && used <= 2*d.Count {
			return true
		}
	}
	// Drivers disagree on the order in which a geometry shader sees strips and fans.
	return used <= smallVertices && d.Count <= smallCount || d.Indices != nil && d.Indices.Lifetime == driver.Transient ||
		needs.WholePrimitives && d3d9.PrimitiveType(d.Primitive) > d3d9.PT_TRIANGLELIST
}

func (b *batch) poolFor(layout *driver.Layout, stride int) *vertexPool {
	for _, p := range b.pools[:b.poolsUsed] {
		if p.layout == layout && p.stride == stride {
			return p
		}
	}
	if b.poolsUsed == len(b.pools) {
		b.pools = append(b.pools, new(vertexPool))
	}
	p := b.pools[b.poolsUsed]
	p.layout, p.stride = layout, stride
	b.poolsUsed++
	return p
}

// packedStride returns the size of a vertex that has the used part of each stream in turn.
func packedStride(layout *driver.Layout) (size int) {
	for _, extent := range layout.Extents[:layout.StreamCount] {
		size += int(extent)
	}
	return size
}

func (e *Engine) stream(s *driver.State, d *driver.Draw, record int32) {
	b, layout := e.batch, s.Layout
	pool := b.poolFor(layout, packedStride(layout))
	first, used := len(pool.records), d.MaxVertex-d.MinVertex+1
	sparse := used > d.Count
	if sparse {
		used = d.Count
	}
	pool.append(d, used, sparse, record)

	start := len(b.indices)
	b.indices = appendList(b.indices, d3d9.PrimitiveType(d.Primitive), d.Count)
	list := b.indices[start:]
	if d.Indices == nil || sparse {
		for i := range list {
			list[i] += uint32(first)
		}
	} else {
		for i, position := range list {
			list[i] = uint32(first + d.VertexAt(int(position)) - d.MinVertex)
		}
	}
	b.streamedSize += used*(pool.stride+4) + 4*len(list)

	n := e.groupFor(s, d, pool)
	b.draws[n].count += len(list)
	if last := len(b.indexRuns) - 1; last >= 0 && b.indexRuns[last].draw == n {
		b.indexRuns[last].count += len(list)
	} else {
		b.indexRuns = append(b.indexRuns, indexRun{n, len(list)})
	}
	if stream := &d.Streams[0]; d.Indices == nil && layout.StreamCount == 1 && stream.Stride == pool.stride &&
		e.reorder.lookout == 0 && !e.current.recipe.needs.Indexed && !e.opts.NoMerging {
		e.run = run{pool: pool, record: record, buffer: stream.Buffer, primitive: d.Primitive, count: d.Count, corners: len(list), room: b.room()}
	}
}

// run is the shortest way through Draw, for sprites, particles and text: a streamed draw that
// is like the last in all but its vertices.
type run struct {
	pool           *vertexPool // nil if the last thing recorded was not such a draw
	record         int32
	buffer         *driver.Buffer
	primitive      uint32
	count, corners int
	room           int
}

// extend adds a draw to the last, if it continues the run.
func (r *run) extend(b *batch, d *driver.Draw) bool {
	p, stream := r.pool, &d.Streams[0]
	if p == nil || d.Indices != nil || d.Count != r.count || d.Primitive != r.primitive ||
		stream.Buffer != r.buffer || stream.Stride != p.stride || r.room <= 0 {
		return false
	}
	p.vertices = append(p.vertices, stream.Vertex(d.First)[:r.count*p.stride]...)
	p.tag(r.count, r.record)
	b.indices = grown(b.indices, r.corners)
	both := b.indices[len(b.indices)-2*r.corners:]
	for i, index := range both[:r.corners] {
		both[r.corners+i] = index + uint32(r.count)
	}
	b.draws[len(b.draws)-1].count += r.corners
	b.indexRuns[len(b.indexRuns)-1].count += r.corners
	size := r.count*(p.stride+4) + 4*r.corners
	b.streamedSize, r.room = b.streamedSize+size, r.room-size
	return true
}

// tag says that the next count vertices belong to a record.
func (p *vertexPool) tag(count int, record int32) {
	p.records = grown(p.records, count)
	tags := p.records[len(p.records)-count:]
	for i := range tags {
		tags[i] = record
	}
}

// append copies a draw's range of vertices or, if it is sparse, one for each index.
func (p *vertexPool) append(d *driver.Draw, count int, sparse bool, record int32) {
	p.tag(count, record)
	if first := &d.Streams[0]; first.Stride == p.stride && p.layout.StreamCount == 1 && !sparse {
		p.vertices = append(p.vertices, first.Vertex(d.MinVertex)[:count*p.stride]...)
		return
	}
	for i := range count {
		vertex := d.MinVertex + i
		if sparse {
			vertex = d.VertexAt(i)
		}
		for n, extent := range p.layout.Extents[:p.layout.StreamCount] {
			p.vertices = append(p.vertices, d.Streams[n].Vertex(vertex)[:extent]...)
		}
	}
}

// appendList appends the corners of a draw's primitives, as positions in the draw. Each
// primitive starts with the vertex that flat shading uses, and winds as the first does.
func appendList(list []uint32, primitive d3d9.PrimitiveType, count int) []uint32 {
	switch n := uint32(count); primitive {
	case d3d9.PT_LINESTRIP:
		for i := range n - 1 {
			list = append(list, i, i+1)
		}
	case d3d9.PT_TRIANGLESTRIP:
		for i := range n - 2 {
			list = append(list, i, i+1+i&1, i+2-i&1)
		}
	case d3d9.PT_TRIANGLEFAN:
		for i := range n - 2 {
			list = append(list, i+1, i+2, 0)
		}
	default:
		for i := range n {
			list = append(list, i)
		}
	}
	return list
}

// gatherIndices puts the indices of each streamed draw side by side, using scratch if some are
// not, and returns them.
func (b *batch) gatherIndices(scratch *[]uint32) []uint32 {
	total, streamed := 0, 0
	for i := range b.draws {
		if d := &b.draws[i]; d.pool != nil {
			d.firstIndex, total, streamed = total, total+d.count, streamed+1
		}
	}
	if streamed == len(b.indexRuns) {
		return b.indices
	}
	*scratch = grown((*scratch)[:0], total)
	rest := b.indices
	for _, run := range b.indexRuns {
		d := &b.draws[run.draw]
		d.firstIndex += copy((*scratch)[d.firstIndex:], rest[:run.count])
		rest = rest[run.count:]
	}
	for i := range b.draws {
		b.draws[i].firstIndex -= b.draws[i].count
	}
	return *scratch
}
