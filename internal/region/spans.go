// Package region remembers which parts of a buffer or an image have changed, so that a small
// write costs little however large the resource is.
package region

import (
	"math"
	"slices"
)

// Span is the bytes from Start up to End.
type Span struct{ Start, End int }

// mostSpans bounds a set. Past it the two spans that lie closest together become one.
const mostSpans = 32

// Spans is the stale bytes of a copy of a buffer. The zero value has none.
//
// Direct3D programs often lock all the rest of a buffer and write a little of it, so stale
// bytes are handed out only once something reads them. To keep the pieces few when much was
// written after all, each Take that finds work reads twice as far ahead as the last.
type Spans struct {
	sorted    []Span
	readAhead int
}

// Whole returns the spans of a copy that holds nothing yet. The first Take gets them all.
func Whole(size int) Spans { return Spans{sorted: []Span{{0, size}}, readAhead: size} }

// Empty reports whether no byte is stale.
func (s *Spans) Empty() bool { return len(s.sorted) == 0 }

// Overlap reports whether any of some bytes is stale.
func (s *Spans) Overlap(needed Span) bool {
	return slices.ContainsFunc(s.sorted, func(stale Span) bool { return stale.Start < needed.End && needed.Start < stale.End })
}

// Add marks bytes as stale.
func (s *Spans) Add(added Span) {
	if added.Start >= added.End {
		return
	}
	first := 0
	for first < len(s.sorted) && s.sorted[first].End < added.Start {
		first++
	}
	last := first
	for ; last < len(s.sorted) && s.sorted[last].Start <= added.End; last++ {
		added = Span{min(added.Start, s.sorted[last].Start), max(added.End, s.sorted[last].End)}
	}
	s.sorted = slices.Replace(s.sorted, first, last, added)
	s.readAhead = 0
	if len(s.sorted) > mostSpans {
		s.joinClosest()
	}
}

func (s *Spans) joinClosest() {
	closest, gap := 0, math.MaxInt
	for i := range len(s.sorted) - 1 {
		between := s.sorted[i+1].Start - s.sorted[i].End
		if between < gap {
			closest, gap = i, between
		}
	}
	s.sorted[closest].End = s.sorted[closest+1].End
	s.sorted = slices.Delete(s.sorted, closest+1, closest+2)
}

// Take calls refresh with the stale bytes among those needed, and perhaps with others. They
// are then no longer stale.
func (s *Spans) Take(needed Span, refresh func(Span)) {
	if !s.Overlap(needed) {
		return
	}
	taken := Span{needed.Start - s.readAhead, needed.End + min(s.readAhead, math.MaxInt-needed.End)}
	s.readAhead = 2 * min(max(s.readAhead, needed.End-needed.Start), math.MaxInt/4)

	var room [mostSpans + 1]Span
	kept := room[:0]
	for _, stale := range s.sorted {
		part := Span{max(stale.Start, taken.Start), min(stale.End, taken.End)}
		if part.Start >= part.End {
			kept = append(kept, stale)
			continue
		}
		refresh(part)
		if stale.Start < part.Start {
			kept = append(kept, Span{stale.Start, part.Start})
		}
		if part.End < stale.End {
			kept = append(kept, Span{part.End, stale.End})
		}
	}
	s.sorted = append(s.sorted[:0], kept...)
	if len(s.sorted) > mostSpans {
		s.joinClosest()
	}
}
