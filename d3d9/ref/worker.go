package ref

import (
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/cascade9/cascade9/d3d9/ref/internal/merge"
	"github.com/cascade9/cascade9/d3d9/ref/internal/raster"
	"github.com/cascade9/cascade9/d3d9/ref/internal/shade"
	"github.com/cascade9/cascade9/d3d9/ref/internal/texture"
)

// worker is the memory of one core. The rows of lanes come first, where they are aligned.
type worker struct {
	textures  texture.Workspace
	shading   shade.Workspace
	merging   merge.Workspace
	span      raster.Span
	assembler raster.Assembler

	pipeline *pipeline // that of the span
	quads    []raster.Quad
	start    func() // kept so that starting a goroutine allocates nothing
}

// draw takes the part of a triangle that lies in one band through the pipeline.
func (w *worker) draw(t *raster.Triangle, p *pipeline, band int) {
	if p != w.pipeline || p.triangleByTriangle {
		w.finishSpan()
		w.pipeline = p
		w.span.Reset(p.merge.Blends())
	}
	w.quads = t.Scan(w.quads[:0], &p.raster, band)
	p.merge.TestEarly(t, w.quads)
	waiting := w.span.Add(t, w.quads)
	for len(waiting) > 0 {
		w.finishSpan()
		waiting = w.span.Add(t, waiting)
	}
}

// finishSpan shades and merges the span, and empties it.
func (w *worker) finishSpan() {
	p, span := w.pipeline, &w.span
	if len(span.Quads) == 0 {
		return
	}
	span.Weigh()
	if p.inspector != nil {
		p.inspector.begin(span, &w.textures)
	}
	p.shade.Shade(span, &w.shading)
	p.merge.Merge(span, &w.merging)
	if span.Watched != nil {
		p.inspector.end(span, &w.textures)
	}
	span.Reset(p.merge.Blends())
}

// job is work that is divided into tasks, which may be done in any order.
type job interface{ do(w *worker, task int) }

// crew spreads jobs over the cores. Its goroutines last only as long as a job.
type crew struct {
	workers []*worker
	job     job
	tasks   int
	next    atomic.Int64
	helpers sync.WaitGroup
}

func (c *crew) worker(i int) *worker {
	for i >= len(c.workers) {
		w := new(worker)
		w.shading.Textures, w.assembler.Vertices.Textures = &w.textures, &w.textures
		w.start = func() {
			defer c.helpers.Done()
			c.work(w)
		}
		c.workers = append(c.workers, w)
	}
	return c.workers[i]
}

// run does a job on at most a number of cores, and waits for it.
func (c *crew) run(j job, tasks, cores int) {
	c.job, c.tasks = j, tasks
	c.next.Store(0)
	if cores > 1 {
		cores = min(cores, runtime.GOMAXPROCS(0))
	}
	for i := 1; i < cores; i++ {
		c.helpers.Add(1)
		go c.worker(i).start()
	}
	c.work(c.worker(0))
	c.helpers.Wait()
}

func (c *crew) work(w *worker) {
	for {
		task := int(c.next.Add(1) - 1)
		if task >= c.tasks {
			return
		}
		c.job.do(w, task)
	}
}
