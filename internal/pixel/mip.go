package pixel

import "math/bits"

// LevelSize returns the length at a mip level of a side that is n at level 0.
func LevelSize(n, level int) int { return max(n>>level, 1) }

// FullLevels returns the number of levels in a mip chain that ends at one texel.
func FullLevels(width, height, depth int) int { return bits.Len(uint(max(width, height, depth))) }
