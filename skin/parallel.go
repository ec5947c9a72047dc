package skin

import (
	"runtime"
	"sync"
	"sync/atomic"
)

const (
	// parallelFrom is the number of vertices whose blending takes clearly longer than waking another core.
	parallelFrom = 8 * chunkSize
	chunkSize    = 4096
)

// A blendJob deals out one call's vertices in chunks. Jobs are pooled, with their goroutines' entry point,
// because a go statement with arguments allocates.
type blendJob struct {
	palette *Palette
	dst     []Point
	src     []Vertex
	weights int

	claimed atomic.Int64
	helpers sync.WaitGroup
	help    func()
}

var blendJobs = sync.Pool{New: func() any {
	j := new(blendJob)
	j.help = func() {
		j.work()
		j.helpers.Done()
	}
	return j
}}

func blendInParallel(p *Palette, dst []Point, src []Vertex, weights int) {
	j := blendJobs.Get().(*blendJob)
	j.palette, j.dst, j.src, j.weights = p, dst, src, weights
	j.claimed.Store(0)
	for range min(runtime.GOMAXPROCS(0), len(src)/(parallelFrom/2)) - 1 {
		j.helpers.Add(1)
		go j.help()
	}
	j.work()
	j.helpers.Wait()
	j.palette, j.dst, j.src = nil, nil, nil
	blendJobs.Put(j)
}

func (j *blendJob) work() {
	for {
		start := int(j.claimed.Add(chunkSize)) - chunkSize
		if start >= len(j.src) {
			return
		}
		end := min(start+chunkSize, len(j.src))
		blend(j.palette, j.dst[start:end], j.src[start:end], j.weights)
	}
}
