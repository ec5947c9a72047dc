package d3d9

import "github.com/cascade9/cascade9/internal/driver"

// indexRuns remembers the least and the greatest index of the runs that were drawn from a buffer.
type indexRuns struct {
	known map[span]span

	// The latest, since a mesh is often drawn many times in a row.
	lastRun, lastUsed span
	hasLast           bool
}

const maxIndexRuns = 1 << 16

// verticesOf takes a draw with no base vertex yet.
func (r *indexRuns) verticesOf(draw *driver.Draw) span {
	run := span{draw.First, draw.First + draw.Count - 1}
	if r.hasLast && run == r.lastRun {
		return r.lastUsed
	}
	used, known := r.known[run]
	if !known {
		used = verticesOf(draw)
		r.remember(run, used)
	}
	r.lastRun, r.lastUsed, r.hasLast = run, used, true
	return used
}

func (r *indexRuns) remember(run, used span) {
	if r.known == nil {
		r.known = map[span]span{}
	}
	if len(r.known) < maxIndexRuns {
		r.known[run] = used
	}
}

// forget follows a change of the indices.
func (r *indexRuns) forget() {
	const worthKeeping = 64 // clearing a map takes as long as its greatest size did
	if len(r.known) > worthKeeping {
		r.known = nil
	}
	clear(r.known)
	r.hasLast = false
}
