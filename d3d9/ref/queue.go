package ref

import (
	"github.com/cascade9/cascade9/d3d9/ref/internal/merge"
	"github.com/cascade9/cascade9/d3d9/ref/internal/raster"
	"github.com/cascade9/cascade9/d3d9/ref/internal/vertex"
	"github.com/cascade9/cascade9/internal/driver"
)

// These bound the queue's memory.
const (
	primitivesPerChunk = 1024
	maxChunks          = 256
	maxDraws           = 1 << 13
	maxKeptBytes       = 16 << 20
	maxKeptMatrices    = 1 << 16
)

// queue holds draws that go to one set of surfaces. It runs in two phases, each on all cores:
// chunks of primitives become triangles, and then each band of rows takes its triangles in order.
// The first phase starts on each chunk as it fills, while more draws arrive.
type queue struct {
	crew       *crew
	generation int // counts resets

	targets     [driver.Targets]driver.Surface
	depthBuffer driver.Surface
	surfaces    merge.Surfaces

	// What draws refer to, until the next reset.
	pipelines pool[pipeline]
	stages    pool[vertex.Stage]
	draws     pool[raster.Geometry]
	shared    vertex.Shared
	kept      []byte

	chunks  pool[chunk]
	offered [maxChunks]*chunk // the tasks of the first phase, which read nothing else of the queue
	offers  int
}

// chunk is one core's share of the primitives.
type chunk struct {
	pending    []piece
	primitives int // those already assembled included
	batch      raster.Batch
}

// piece is some primitives of one draw.
type piece struct {
	draw  *raster.Geometry
	first int64
	count int
}

// pool hands out values that are used again after a reset, as they were left.
type pool[T any] struct {
	items []*T
	used  int
}

func (p *pool[T]) next() *T {
	if p.used == len(p.items) {
		p.items = append(p.items, new(T))
	}
	p.used++
	return p.items[p.used-1]
}

func (p *pool[T]) inUse() []*T { return p.items[:p.used] }

func (q *queue) full() bool {
	return q.draws.used >= maxDraws || len(q.kept) >= maxKeptBytes || q.shared.Matrices() >= maxKeptMatrices
}

func (q *queue) goesTo(s *driver.State) bool {
	return q.draws.used > 0 && q.targets == s.Targets && q.depthBuffer == s.DepthBuffer
}

// add queues a draw. If copying the bytes that may change would cost more than using them, it is assembled at once.
func (q *queue) add(draw *raster.Geometry, instances int) {
	const bytesWorthAPrimitive = 512
	total := int64(draw.Primitives) * int64(instances)
	keeps := int64(draw.Source.Size()) <= min(total*bytesWorthAPrimitive, maxKeptBytes/4)
	if keeps {
		q.kept = draw.Source.Keep(q.kept)
	}
	for first := int64(0); first < total; {
		c := q.openChunk()
		count := int(min(total-first, int64(primitivesPerChunk-c.primitives)))
		c.pending = append(c.pending, piece{draw, first, count})
		c.primitives += count
		first += int64(count)
		if c.primitives == primitivesPerChunk {
			q.offer(c, 1)
		}
	}
	if !keeps {
		q.assemble()
	}
}

// openChunk returns a chunk that has room.
func (q *queue) openChunk() *chunk {
	last := q.chunks.used - 1
	if last >= 0 && q.chunks.items[last].primitives < primitivesPerChunk {
		return q.chunks.items[last]
	}
	if q.chunks.used == maxChunks {
		q.drain()
	}
	c := q.chunks.next()
	c.primitives = 0
	return c
}

// drain draws what is queued, and leaves the state that draws refer to.
func (q *queue) drain() {
	if q.chunks.used == 0 {
		return
	}
	q.assemble()
	bands, pixels := 0, int64(0)
	for _, c := range q.chunks.inUse() {
		bands, pixels = max(bands, len(c.batch.Bands)), pixels+c.batch.Pixels
	}
	const pixelsWorthACore = 4096
	q.crew.run((*bandPhase)(q), bands, int(min(pixels/pixelsWorthACore, int64(bands))))
	for _, c := range q.chunks.inUse() {
		c.batch.Reset()
	}
	q.chunks.used = 0
}

func (q *queue) offer(c *chunk, helpers int) {
	q.offered[q.offers] = c
	q.offers++
	q.crew.offer((*chunkPhase)(q), 1, helpers)
}

// assemble ends the first phase.
func (q *queue) assemble() {
	if q.chunks.used == 0 {
		return
	}
	last := q.chunks.items[q.chunks.used-1]
	if last.primitives < primitivesPerChunk {
		q.offer(last, 0)
	}
	q.crew.finish()
	q.offers = 0
}

// reset takes an empty queue.
func (q *queue) reset() {
	for _, draw := range q.draws.inUse() {
		draw.Source.Forget()
	}
	q.pipelines.used, q.stages.used, q.draws.used = 0, 0, 0
	q.kept = q.kept[:0]
	q.shared.Reset()
	q.generation++
}

type (
	chunkPhase queue
	bandPhase  queue
)

func (q *chunkPhase) do(w *worker, task int) {
	c := q.offered[task]
	for _, p := range c.pending {
		w.assembler.Assemble(&c.batch, p.draw, p.first, p.count)
	}
	c.pending = c.pending[:0]
}

func (q *bandPhase) do(w *worker, band int) {
	for _, c := range q.chunks.inUse() {
		if band >= len(c.batch.Bands) {
			continue
		}
		for _, i := range c.batch.Bands[band] {
			t := &c.batch.Triangles[i]
			w.draw(t, q.pipelines.items[t.Tag], band)
		}
	}
	w.finishSpan()
	w.pipeline = nil
}
