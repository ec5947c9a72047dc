package d3d9

import "github.com/cascade9/cascade9/internal/driver"

// indexRanges remembers the least and the greatest index of each part of a buffer that was drawn.
type indexRanges struct {
	known   map[span]indexRange
	version uint64 // of the indices, from 1 up once any is known

	// The latest, since a mesh is often drawn many times in a row.
	lastPart span
	last     indexRange
}

type indexRange struct {
	used    span
	version uint64
}

// These bound the entries that are kept, and those that are kept to be written over after a change.
const (
	maxIndexRanges      = 1 << 16
	maxStaleIndexRanges = 1 << 12
)

// verticesOf takes a draw with no base vertex yet.
func (r *indexRanges) verticesOf(draw *driver.Draw) span {
	if r.known == nil {
		r.known = map[span]indexRange{}
		r.version++
	}
	part := span{draw.First, draw.First + draw.Count - 1}
	if part != r.lastPart {
		r.lastPart, r.last = part, r.known[part]
	}
	if r.last.version != r.version {
		r.last = indexRange{verticesOf(draw), r.version}
		if len(r.known) < maxIndexRanges {
			r.known[part] = r.last
		}
	}
	return r.last.used
}

// forget follows a change of the indices.
func (r *indexRanges) forget() {
	r.version++
	if len(r.known) > maxStaleIndexRanges {
		r.known = nil
	}
}
