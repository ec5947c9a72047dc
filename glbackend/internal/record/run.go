package record

import (
	"slices"

	"github.com/cascade9/cascade9/glbackend/internal/batch"
	"github.com/cascade9/cascade9/internal/driver"
)

// run is the shortest way through Draw, for sprites, particles and text: a streamed draw that
// is like the last in all but its vertices.
type run struct {
	active    bool
	pool      *batch.Pool
	buffer    *driver.Buffer
	primitive uint32
	vertices  int
	indices   int
	room      int
}

// startRun follows a streamed draw.
func (r *Recorder) startRun(d *driver.Draw, primitives int) {
	c, p := &r.current, &r.pending
	needs := &c.recipe.needs
	if d.Indices != nil || p.lookout > 0 || needs.pulls || needs.indexed || r.NoMerging || !c.format.isWhole(d) {
		return
	}
	p.run = run{
		active: primitives <= primitivesPerPiece,
		pool:   &r.batch.Pools[slices.Index(p.formats, c.format)],
		buffer: d.Streams[0].Buffer, primitive: d.Primitive, vertices: d.Count, indices: 3 * primitives,
		room: r.room(),
	}
}

// extendRun adds a draw to the last, if it continues the run.
func (r *Recorder) extendRun(d *driver.Draw) bool {
	b, run, stream := r.batch, &r.pending.run, &d.Streams[0]
	if !run.active || run.room <= 0 || d.Indices != nil || d.Count != run.vertices || d.Primitive != run.primitive {
		return false
	}
	if stream.Buffer != run.buffer || stream.Stride != run.pool.Stride {
		return false
	}
	pool, record := run.pool, r.current.data.recordAt
	size := run.vertices * stream.Stride
	pool.Vertices = append(pool.Vertices, stream.Vertex(d.First)[:size]...)
	if run.vertices == quadVertices && run.indices == quadIndices { // the commonest, without its loops
		last := (*[quadIndices]uint32)(b.Indices[len(b.Indices)-quadIndices:])
		const n = quadVertices
		pool.Records = append(pool.Records, record, record, record, record)
		b.Indices = append(b.Indices, last[0]+n, last[1]+n, last[2]+n, last[3]+n, last[4]+n, last[5]+n)
	} else {
		tag(pool, run.vertices, record)
		b.Indices = repeatLast(b.Indices, run.indices, uint32(run.vertices))
	}
	r.addIndices(len(b.Draws)-1, run.indices, size)
	run.room -= size
	return true
}

const quadVertices, quadIndices = 4, 6

// repeatLast appends the last few indices again, each moved by a step.
func repeatLast(indices []uint32, count int, step uint32) []uint32 {
	indices = batch.Grow(indices, count)
	both := indices[len(indices)-2*count:]
	for i, index := range both[:count] {
		both[count+i] = index + step
	}
	return indices
}
