package ref

import (
	"runtime"
	"sync"
	"sync/atomic"
)

const (
	bandRows        = 8 // even, so that no quad of pixels is split
	maxTriangles    = 1 << 15
	maxPixelStages  = 1 << 10
	verticesPerTask = 256
)

// queue holds triangles for one pair of targets, sorted into bands of rows. Bands share no
// pixel, so cores can take them in any order.
type queue struct {
	target, depth plane
	triangles     []triangle
	varyings      []vec // see triangle.varyings
	bands         [][]int32
	pixels        int // roughly how many the triangles cover
	stages        []*pixelStage
	stagesUsed    int
	spans         []*span // one for each worker
	runs          int
}

func (q *queue) full() bool {
	return len(q.triangles) >= maxTriangles || q.stagesUsed >= maxPixelStages
}

// newStage returns a pixelStage that lasts until the queue has run.
func (q *queue) newStage() *pixelStage {
	if q.stagesUsed == len(q.stages) {
		q.stages = append(q.stages, new(pixelStage))
	}
	q.stagesUsed++
	return q.stages[q.stagesUsed-1]
}

func (q *queue) add(t *triangle) {
	last := (t.bounds.Max.Y - 1) / bandRows
	for last >= len(q.bands) {
		q.bands = append(q.bands, nil)
	}
	for band := t.bounds.Min.Y / bandRows; band <= last; band++ {
		q.bands[band] = append(q.bands[band], int32(len(q.triangles)))
	}
	q.triangles = append(q.triangles, *t)
	q.pixels += t.bounds.Dx() * t.bounds.Dy()
	if len(q.triangles) >= 2*maxTriangles {
		q.drawTriangles() // in the middle of one huge draw, whose pixelStage must stay
	}
}

func (q *queue) run() {
	q.drawTriangles()
	for _, stage := range q.stages[:q.stagesUsed] {
		*stage = pixelStage{} // lets go of its textures
	}
	q.stagesUsed = 0
	q.runs++
}

func (q *queue) drawTriangles() {
	const worthACore = 2048
	if len(q.triangles) == 0 {
		return
	}
	for len(q.spans) < runtime.GOMAXPROCS(0) {
		q.spans = append(q.spans, new(span))
	}
	bandsPerTask := 1
	if q.pixels < worthACore {
		bandsPerTask = len(q.bands)
	}
	spread(len(q.spans), len(q.bands), bandsPerTask, func(worker, from, to int) {
		for band := from; band < to; band++ {
			for _, i := range q.bands[band] {
				q.spans[worker].rasterize(&q.triangles[i], q.varyings, band*bandRows, (band+1)*bandRows)
			}
			q.bands[band] = q.bands[band][:0]
		}
	})
	q.triangles, q.varyings, q.pixels = q.triangles[:0], q.varyings[:0], 0
}

// parallel calls work on every core for pieces of the range 0 to n, and waits for them.
func parallel(n, piece int, work func(worker, from, to int)) {
	spread(runtime.GOMAXPROCS(0), n, piece, work)
}

func spread(workers, n, piece int, work func(worker, from, to int)) {
	if workers = min(workers, n/piece); workers < 2 {
		work(0, 0, n)
		return
	}
	var next atomic.Int64
	var group sync.WaitGroup
	for worker := range workers {
		group.Go(func() {
			for {
				to := int(next.Add(int64(piece)))
				if to-piece >= n {
					return
				}
				work(worker, to-piece, min(to, n))
			}
		})
	}
	group.Wait()
}
