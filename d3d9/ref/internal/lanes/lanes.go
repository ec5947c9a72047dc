// Package lanes does arithmetic on many pixels or vertices at once. Each is a lane, and a [Row]
// holds one number for every lane.
//
// Each operation is defined by a loop in Go. Where the processor has AVX2, a twin in assembly
// takes its place and gives the same bits. A twin works on eight lanes at a time, so it may write
// to as many as seven lanes after those in use.
package lanes

import (
	"math/bits"

	"github.com/cascade9/cascade9/d3d9/ref/internal/exact"
)

// Width is how many lanes there are.
const Width = 128

// Pixels come in quads of 2×2, because the differences within a quad choose the mip level. The
// lanes of a quad are its upper left, upper right, lower left and lower right pixel.
const (
	PerQuad = 4
	Quads   = Width / PerQuad
)

const padded = Width + 8

// Row is a number for each lane.
type Row [padded]float32

// Words is a packed colour for each lane, as 0xAARRGGBB.
type Words [padded]uint32

// Ints is an integer for each lane.
type Ints [padded]int32

// Vec is storage for four components.
type Vec [4]Row

// Rows names the rows of four components, wherever they are stored.
type Rows [4]*Row

// Rows returns the rows of v.
func (v *Vec) Rows() Rows { return Rows{&v[0], &v[1], &v[2], &v[3]} }

// At returns one lane.
func (r *Rows) At(lane int) exact.Vec {
	return exact.Vec{X: r[0][lane], Y: r[1][lane], Z: r[2][lane], W: r[3][lane]}
}

// Put sets one lane.
func (r *Rows) Put(lane int, v exact.Vec) {
	r[0][lane], r[1][lane], r[2][lane], r[3][lane] = v.X, v.Y, v.Z, v.W
}

// Quad returns the lanes of one quad.
func (r *Row) Quad(quad int) *[PerQuad]float32 { return (*[PerQuad]float32)(r[quad*PerQuad:]) }

// Count is how many lanes are in use. The result of any of its operations may be one of the operands.
type Count int

// Set is a set of lanes.
type Set struct{ low, high uint64 }

// All returns the lanes that are in use.
func (n Count) All() Set {
	if n <= 64 {
		return Set{low: 1<<n - 1}
	}
	return Set{low: 1<<64 - 1, high: 1<<(n-64) - 1}
}

// Add puts a lane into the set.
func (s *Set) Add(lane int) {
	if lane < 64 {
		s.low |= 1 << lane
	} else {
		s.high |= 1 << (lane - 64)
	}
}

// Has reports whether a lane is in the set.
func (s Set) Has(lane int) bool { return s.from(lane)&1 != 0 }

// Quad returns a bit for each lane of a quad.
func (s Set) Quad(quad int) uint32 { return uint32(s.from(quad*PerQuad)) & (1<<PerQuad - 1) }

func (s Set) from(lane int) uint64 {
	if lane < 64 {
		return s.low >> lane
	}
	return s.high >> (lane - 64)
}

// Empty reports whether the set has no lane.
func (s Set) Empty() bool { return s == Set{} }

// And returns the lanes that are in both sets.
func (s Set) And(t Set) Set { return Set{s.low & t.low, s.high & t.high} }

// Or returns the lanes that are in either set.
func (s Set) Or(t Set) Set { return Set{s.low | t.low, s.high | t.high} }

// Without returns the lanes that are not in t.
func (s Set) Without(t Set) Set { return Set{s.low &^ t.low, s.high &^ t.high} }

// Each yields the lanes in order.
func (s Set) Each(yield func(lane int) bool) {
	for half, word := range [...]uint64{s.low, s.high} {
		for ; word != 0; word &= word - 1 {
			if !yield(64*half + bits.TrailingZeros64(word)) {
				return
			}
		}
	}
}
