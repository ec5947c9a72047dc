package skin

import (
	"cmp"
	"math"
	"slices"
)

// Influence is the pull of one bone on one vertex.
type Influence struct {
	Bone   int
	Weight float32
}

// Influences are the bones of one vertex, as [Reduce] returns them: heaviest first, with weights that sum to 1.
// Those not in use come last and weigh 0.
type Influences [MaxInfluences]Influence

// Len returns the number of influences in use.
func (in Influences) Len() int {
	n := 0
	for n < len(in) && in[n].Weight > 0 {
		n++
	}
	return n
}

// Reduce keeps the four heaviest of a vertex's influences and scales their weights to sum to 1.
// Weights of one bone are added together first, a tie goes to the lower bone, and a weight that is not a positive
// number is dropped. If none is left, the result's Len is 0.
func Reduce(all []Influence) Influences {
	var room [16]Influence
	sorted := slices.DeleteFunc(append(room[:0], all...), func(in Influence) bool {
		return !(in.Weight > 0 && in.Weight <= math.MaxFloat32)
	})
	slices.SortFunc(sorted, func(a, b Influence) int { return cmp.Compare(a.Bone, b.Bone) })

	merged := sorted[:0]
	for _, in := range sorted {
		last := len(merged) - 1
		if last >= 0 && merged[last].Bone == in.Bone {
			merged[last].Weight = min(merged[last].Weight+in.Weight, math.MaxFloat32)
		} else {
			merged = append(merged, in)
		}
	}
	slices.SortFunc(merged, func(a, b Influence) int {
		return cmp.Or(cmp.Compare(b.Weight, a.Weight), cmp.Compare(a.Bone, b.Bone))
	})

	var best Influences
	n := copy(best[:], merged)
	kept := best[:n]
	total := 0.0
	for _, in := range kept {
		total += float64(in.Weight)
	}
	for i := range kept {
		kept[i].Weight = float32(float64(kept[i].Weight) / total)
	}
	return best
}
