package bytecode

import "slices"

// ps20Swizzles are those that every card has, beside the four that replicate.
var ps20Swizzles = []Swizzle{{X, Y, Z, W}, {Y, Z, X, W}, {Z, X, Y, W}, {W, Z, Y, X}}

// features notes what a pixel shader does that some cards cannot, or that a renderer must prepare for.
func (d *decoder) features() {
	needs := &d.Needs
	for _, in := range d.Instructions {
		switch in.Op {
		case OpTexKill:
			d.Kills = true
		case OpSetP:
			needs.Predication = true
		case OpDsx, OpDsy, OpTexLdD:
			needs.Gradients = true
		}
		for _, s := range in.Src {
			common := s.Swizzle.replicates() || slices.Contains(ps20Swizzles, s.Swizzle)
			if !common && ps2Up.has(d.Version) {
				needs.ArbitrarySwizzle = true
			}
		}
	}
	if ps2Up.has(d.Version) {
		needs.DependentReads = d.dependentReads()
	}
}

// dependentReads follows each component of each temporary down the listing. Of an instruction that mixes components
// it follows only the first two, so that the count is never too high.
func (d *decoder) dependentReads() int {
	behind := make([][4]int, d.Temporaries) // how many reads, one after the other, led to the value
	longest := 0
	for _, in := range d.Instructions {
		if in.Dest.Type != RegTemp || in.Op == OpTexKill {
			continue
		}
		_, samples := in.Sampler()
		result := behind[in.Dest.Index]
		for c := X; c <= W; c++ {
			if !in.Dest.Mask.Has(c) {
				continue
			}
			result[c] = 0
			for _, s := range in.Src {
				switch {
				case s.Type != RegTemp:
				case opcodes[in.Op].traits&perComponent != 0:
					result[c] = max(result[c], behind[s.Index][s.Swizzle[c]])
				default:
					result[c] = max(result[c], behind[s.Index][s.Swizzle[X]], behind[s.Index][s.Swizzle[Y]])
				}
			}
			if samples {
				longest = max(longest, result[c])
				result[c]++
			}
		}
		behind[in.Dest.Index] = result
	}
	return longest
}
