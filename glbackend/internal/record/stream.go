package record

import (
	"slices"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/glbackend/internal/batch"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/generate/glsl"
)

// Small and short-lived geometry is copied into the batch and turned into indexed lists of
// triangles, so that any two draws with the same state and vertex format can be one.

// A draw from static buffers is copied only if that costs about what its record does.
const (
	smallVertices = 8
	smallCount    = 3 * smallVertices
)

func (r *Recorder) mustStream(layout *driver.Layout, d *driver.Draw) bool {
	needs, used := &r.current.recipe.needs, d.MaxVertex-d.MinVertex+1
	single := d.Instances == 1
	if needs.pulls || single && used <= smallVertices && d.Count <= smallCount {
		return true
	}
	if d.Indices != nil && d.Indices.Lifetime == driver.Transient {
		return true
	}
	for i := range layout.StreamCount {
		s := &d.Streams[i]
		unaligned := (s.Stride|s.Offset)%4 != 0 // with which some drivers are very slow
		rewritten := s.Buffer.Lifetime == driver.Dynamic && single && used <= 2*d.Count
		if s.Buffer.Lifetime == driver.Transient || unaligned || rewritten || r.Features.WebGL && s.Stride > widestStride {
			return true
		}
	}
	const restartIndex = 0xffff
	return r.Features.WebGL && (needs.flat || d.BaseVertex < 0 || d.IndexSize == 2 && d.MaxVertex-d.BaseVertex == restartIndex)
}

// primitivesIn returns how many a draw has.
func primitivesIn(d *driver.Draw, corners int) int {
	switch d3d9.PrimitiveType(d.Primitive) {
	case d3d9.PT_LINESTRIP, d3d9.PT_TRIANGLESTRIP, d3d9.PT_TRIANGLEFAN:
		return d.Count - corners + 1
	}
	return d.Count / corners
}

// These bound what one piece of a draw copies, which with a stride of 0 can be far more than its buffer holds.
const (
	primitivesPerPiece       = 1 << 14
	pulledPrimitivesPerPiece = 1 << 8
)

// streamInPieces follows prepare.
func (r *Recorder) streamInPieces(s *driver.State, d *driver.Draw) {
	total, each := primitivesIn(d, r.current.corners), primitivesPerPiece
	if r.current.recipe.needs.pulls {
		each = pulledPrimitivesPerPiece
	}
	for first := 0; first < total; first += each {
		if first > 0 {
			r.prepare(s, d)
		}
		r.stream(s, d, first, min(each, total-first))
	}
	r.startRun(d, total)
}

// stream copies some of a draw's primitives.
func (r *Recorder) stream(s *driver.State, d *driver.Draw, first, count int) {
	b, c := r.batch, &r.current
	start := len(b.Indices)
	b.Indices = appendCorners(b.Indices, d, first, count, c.corners)
	corners := b.Indices[start:]
	taken := vertexRange{d.MinVertex, d.MaxVertex - d.MinVertex + 1}
	if taken.count > len(corners) {
		least := slices.Min(corners)
		taken = vertexRange{int(least), int(slices.Max(corners)-least) + 1}
	}
	mostVertices := min(taken.count, len(corners))
	if c.recipe.needs.pulls {
		parts, cornersOfPart := glsl.Parts(&c.recipe.key.Primitive)
		mostVertices = count * parts * cornersOfPart
	}
	poolIndex := r.poolFor(c.format, mostVertices)
	r.pending.lastPool = poolIndex
	pool := &b.Pools[poolIndex]
	vertices := len(pool.Records)
	if c.recipe.needs.pulls {
		r.pull(s.Layout, d, pool, start, taken)
	} else {
		c.format.copyVertices(pool, d, corners, taken)
	}
	if r.Features.WebGL && c.recipe.needs.flat {
		putFirstLast(b.Indices[start:])
	}
	vertices = len(pool.Vertices)/pool.Stride - vertices
	tag(pool, vertices, c.data.recordAt)
	r.addIndices(r.groupFor(s, d, poolIndex), len(b.Indices)-start, vertices*pool.Stride)
}

type vertexRange struct{ first, count int }

// appendCorners appends the numbers of some primitives' vertices. Each primitive starts with the
// one that flat shading uses, and winds as the first does.
func appendCorners(list []uint32, d *driver.Draw, first, count, corners int) []uint32 {
	start := len(list)
	list = batch.Grow(list, count*corners)
	places := list[start:]
	switch d3d9.PrimitiveType(d.Primitive) {
	case d3d9.PT_LINESTRIP:
		for i := range count {
			places[2*i], places[2*i+1] = uint32(first+i), uint32(first+i+1)
		}
	case d3d9.PT_TRIANGLESTRIP:
		for i := range count {
			n := uint32(first + i)
			places[3*i], places[3*i+1], places[3*i+2] = n, n+1+n%2, n+2-n%2
		}
	case d3d9.PT_TRIANGLEFAN:
		for i := range count {
			places[3*i], places[3*i+1], places[3*i+2] = uint32(first+i+1), uint32(first+i+2), 0
		}
	default:
		d.ReadVertices(places, first*corners)
		return list
	}
	for i, place := range places {
		places[i] = uint32(d.VertexAt(int(place)))
	}
	return list
}

// putFirstLast turns each triangle round for WebGL, whose flat shading takes the last vertex.
func putFirstLast(triangles []uint32) {
	for t := range slices.Chunk(triangles, 3) {
		t[0], t[1], t[2] = t[1], t[2], t[0]
	}
}

// poolFor returns a pool that has room for some vertices. The batch's first format gets its mapped memory.
func (r *Recorder) poolFor(f *vertexFormat, vertices int) int32 {
	b, formats := r.batch, r.pending.formats
	if r.fitsMappedPool(f, vertices) {
		return batch.MappedPool
	}
	for index := batch.MappedPool + 1; index < len(formats); index++ {
		if formats[index] == f {
			return int32(index)
		}
	}
	r.pending.formats = append(formats, f)
	b.Pools = slices.Grow(b.Pools, 1)[:len(b.Pools)+1] // one that was used before keeps its memory
	pool := &b.Pools[len(b.Pools)-1]
	pool.Attributes, pool.Stride = f.streamed, f.stride
	return int32(len(b.Pools) - 1)
}

// fitsMappedPool first gives that pool the format, if it has none.
func (r *Recorder) fitsMappedPool(f *vertexFormat, vertices int) bool {
	pool, format := &r.batch.Pools[batch.MappedPool], &r.pending.formats[batch.MappedPool]
	if pool.Room() < vertices*f.stride {
		return false
	}
	if *format == nil {
		*format = f
		pool.Attributes, pool.Stride = f.streamed, f.stride
	}
	return *format == f
}

// copyVertices copies a range of vertices or, if that is sparse, one for each corner. It turns the
// corners into indices of the pool.
func (f *vertexFormat) copyVertices(pool *batch.Pool, d *driver.Draw, corners []uint32, taken vertexRange) {
	next := uint32(len(pool.Records))
	if taken.count > len(corners) {
		for i, vertex := range corners {
			f.copyVertex(pool, d, int(vertex))
			corners[i] = next + uint32(i)
		}
		return
	}
	for i := range corners {
		corners[i] += next - uint32(taken.first)
	}
	if f.isWhole(d) {
		pool.Vertices = append(pool.Vertices, d.Streams[0].Vertex(taken.first)[:taken.count*f.stride]...)
		return
	}
	for i := range taken.count {
		f.copyVertex(pool, d, taken.first+i)
	}
}

// isWhole reports whether a draw's vertices are already as they are streamed.
func (f *vertexFormat) isWhole(d *driver.Draw) bool {
	return len(f.pieces) == 1 && f.pieces[0] == driver.Element{Size: uint8(f.stride)} && d.Streams[0].Stride == f.stride
}

func (f *vertexFormat) copyVertex(pool *batch.Pool, d *driver.Draw, vertex int) {
	if len(f.pieces) == 0 {
		pool.Vertices = append(pool.Vertices, make([]byte, f.stride)...)
	}
	for _, piece := range f.pieces {
		pool.Vertices = append(pool.Vertices, d.Streams[piece.Stream].Vertex(vertex)[piece.Offset:][:piece.Size]...)
	}
}

// tag says that the pool's last vertices belong to a record.
func tag(pool *batch.Pool, count int, record int32) {
	pool.Records = batch.Grow(pool.Records, count)
	tags := pool.Records[len(pool.Records)-count:]
	for i := range tags {
		tags[i] = record
	}
}

// pull puts the inputs of some vertices into the batch's Data, and replaces the corners from start
// on with the indices of the triangles that draw their primitives.
func (r *Recorder) pull(layout *driver.Layout, d *driver.Draw, pool *batch.Pool, start int, taken vertexRange) {
	b, c := r.batch, &r.current
	r.pending.gathered = append(r.pending.gathered[:0], b.Indices[start:]...)
	places := r.pending.gathered
	r.decodeInputs(layout, d, places, taken)

	b.Indices = b.Indices[:start]
	parts, cornersOfPart := glsl.Parts(&c.recipe.key.Primitive)
	next := uint32(len(pool.Records))
	for primitive := range slices.Chunk(places, c.corners) {
		var pulled [1]glsl.Pulled
		for i, place := range primitive {
			pulled[0].Corners[i] = float32(place)
		}
		for part := range parts {
			for corner := range cornersOfPart {
				pulled[0].Place = float32(part*glsl.CornersPerPart + corner)
				pool.Vertices = append(pool.Vertices, batch.BytesOf(pulled[:])...)
			}
			b.Indices = append(b.Indices, next, next+1, next+2)
			if cornersOfPart == glsl.CornersPerPart {
				b.Indices = append(b.Indices, next+2, next+1, next+3)
			}
			next += uint32(cornersOfPart)
		}
	}
}

// decodeInputs is copyVertices for a program that pulls. It turns the corners into places in Data.
func (r *Recorder) decodeInputs(layout *driver.Layout, d *driver.Draw, corners []uint32, taken vertexRange) {
	b, reads := r.batch, r.current.recipe.needs.reads
	decode := func(vertex int) {
		for in := range reads.All {
			put(b, d.Fetch(layout.Elements[in], vertex))
		}
	}
	if taken.count > len(corners) {
		for i, vertex := range corners {
			corners[i] = uint32(len(b.Data))
			decode(int(vertex))
		}
		return
	}
	for i, vertex := range corners {
		corners[i] = uint32(len(b.Data) + (int(vertex)-taken.first)*reads.Len())
	}
	for i := range taken.count {
		decode(taken.first + i)
	}
}

const indexSize = 4

// indexShare is a part of the batch's Indices that belongs to one draw.
type indexShare struct{ draw, count int }

// addIndices gives a draw the batch's last indices.
func (r *Recorder) addIndices(draw, count, vertexBytes int) {
	p := &r.pending
	p.streamedBytes += vertexBytes + indexSize*count
	r.batch.Draws[draw].Indices.Count += int32(count)
	last := len(p.indexShares) - 1
	if last >= 0 && p.indexShares[last].draw == draw {
		p.indexShares[last].count += count
	} else {
		p.indexShares = append(p.indexShares, indexShare{draw, count})
	}
}

// gatherIndices puts the indices of each streamed draw side by side.
func (r *Recorder) gatherIndices() {
	b, p := r.batch, &r.pending
	var total int32
	for i := range b.Draws {
		indices := &b.Draws[i].Indices
		indices.First = total
		total += indices.Count
	}
	if !p.reordered {
		return
	}
	p.gathered = append(p.gathered[:0], b.Indices...)
	rest := p.gathered
	for _, share := range p.indexShares {
		indices := &b.Draws[share.draw].Indices
		indices.First += int32(copy(b.Indices[indices.First:], rest[:share.count]))
		rest = rest[share.count:]
	}
	for i := range b.Draws {
		b.Draws[i].Indices.First -= b.Draws[i].Indices.Count
	}
}
