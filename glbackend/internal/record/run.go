package record

import (
	"github.com/cascade9/cascade9/glbackend/internal/batch"
	"github.com/cascade9/cascade9/internal/driver"
)

// run is a streamed draw and those after it that differ only in their vertices, as sprites, particles
// and text do. Each adds its vertices at once, and endRun adds the rest for them all.
type run struct {
	buffer    *driver.Buffer
	primitive uint32
	vertices  int // of each draw, like the next two
	bytes     int
	indices   int

	pool    *batch.Pool
	repeats int // so far
	allowed int // more than that, before the batch is full
}

// startRun follows a streamed draw.
func (r *Recorder) startRun(d *driver.Draw, primitives int) {
	c, p := &r.current, &r.pending
	needs := &c.recipe.needs
	if d.Indices != nil || p.lookout > 0 || needs.pulls || needs.indexed || r.NoMerging {
		return
	}
	if primitives > primitivesPerPiece || !c.format.isWhole(d) {
		return
	}
	pool := &r.batch.Pools[p.lastPool]
	bytes, indices := d.Count*pool.Stride, 3*primitives
	allowed := r.room() / (bytes + indexSize*indices)
	if p.lastPool == batch.MappedPool {
		allowed = min(allowed, pool.Room()/bytes)
	}
	p.run = run{
		buffer: d.Streams[0].Buffer, primitive: d.Primitive, vertices: d.Count, bytes: bytes, indices: indices,
		pool: pool, allowed: allowed,
	}
}

// continuedBy reports whether a draw with the run's state is like the others. The device calls Repeat
// itself for most draws from slices, and this serves the rest, such as those from dynamic buffers.
func (run *run) continuedBy(d *driver.Draw) bool {
	stream := &d.Streams[0]
	return run.allowed > 0 && d.Indices == nil && d.Count == run.vertices && d.Primitive == run.primitive &&
		stream.Buffer == run.buffer && stream.Stride == run.pool.Stride
}

func (r *Recorder) Repeat() []byte {
	run := &r.pending.run
	if run.allowed <= 0 || r.current.dirty != 0 {
		return nil
	}
	run.allowed--
	run.repeats++
	start := len(run.pool.Vertices)
	run.pool.Vertices = batch.Grow(run.pool.Vertices, run.bytes)
	return run.pool.Vertices[start:]
}

// endRun must come before any other draw, and before the batch is handed over.
func (r *Recorder) endRun() {
	b, run := r.batch, &r.pending.run
	run.allowed = 0
	if run.repeats == 0 {
		return
	}
	tag(run.pool, run.repeats*run.vertices, r.current.data.recordAt)
	start := len(b.Indices)
	b.Indices = batch.Grow(b.Indices, run.repeats*run.indices)
	added := b.Indices[start:]
	earlier := b.Indices[start-run.indices:][:len(added)] // each draw's follow from those of the one before
	for i := range added {
		added[i] = earlier[i] + uint32(run.vertices)
	}
	r.addIndices(len(b.Draws)-1, len(added), run.repeats*run.bytes)
	run.repeats = 0
}
