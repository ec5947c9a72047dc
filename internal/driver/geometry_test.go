package driver

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestRangeOfAnyNumberOfIndices(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		indices := make([]uint32, 1+random.IntN(13))
		for i := range indices {
			indices[i] = random.Uint32()
		}
		least, greatest := rangeOf(indices)
		if least != slices.Min(indices) || greatest != slices.Max(indices) {
			t.Fatalf("the range of %v is given as %d to %d", indices, least, greatest)
		}
	}
}
