package region

import (
	"math"
	"slices"

	"github.com/cascade9/cascade9/internal/pixel"
)

// mostBoxes bounds a list. Past it a new box joins the one that it enlarges least.
const mostBoxes = 512

// Boxes is the changed texels of an image. The boxes may overlap, but not so much that they
// hold many times the texels of the box around them all.
type Boxes []pixel.Box

// Add marks texels as changed.
func (b *Boxes) Add(added pixel.Box) {
	if volume(added) == 0 {
		return
	}
	nearest, leastGrowth := 0, math.MaxInt
	around, total := added, volume(added)
	for i, old := range *b {
		growth := volume(union(old, added)) - volume(old)
		if growth == 0 {
			return
		}
		if growth < leastGrowth {
			nearest, leastGrowth = i, growth
		}
		around = union(around, old)
		total += volume(old)
	}
	switch {
	case total >= volume(around):
		*b = append((*b)[:0], around)
	case len(*b) < mostBoxes:
		*b = slices.DeleteFunc(*b, func(old pixel.Box) bool { return union(old, added) == added })
		*b = append(*b, added)
	default:
		(*b)[nearest] = union((*b)[nearest], added)
	}
}

// Clear forgets the boxes, and keeps their memory.
func (b *Boxes) Clear() { *b = (*b)[:0] }

func volume(b pixel.Box) int {
	return max(b.Right-b.Left, 0) * max(b.Bottom-b.Top, 0) * max(b.Back-b.Front, 0)
}

func union(a, b pixel.Box) pixel.Box {
	return pixel.Box{
		Left: min(a.Left, b.Left), Top: min(a.Top, b.Top), Front: min(a.Front, b.Front),
		Right: max(a.Right, b.Right), Bottom: max(a.Bottom, b.Bottom), Back: max(a.Back, b.Back),
	}
}
