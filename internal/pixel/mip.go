package pixel

import "math/bits"

// LevelSize returns the length at a mip level of a side that is n at level 0.
func LevelSize(n, level int) int { return max(n>>level, 1) }

// FullLevels returns the number of levels in a mip chain that ends at one texel.
func FullLevels(width, height, depth int) int { return bits.Len(uint(max(width, height, depth))) }

// Halve writes to dst the mip level after src, whose size is given. It is a box
// filter; along an odd side each texel is weighed by the area that it covers.
// dst may be src.
func Halve(dst, src []RGBA, width, height, depth int) {
	next := 0
	for z := range LevelSize(depth, 1) {
		zWeights, slices := halvingWeights(z, depth)
		for y := range LevelSize(height, 1) {
			yWeights, rows := halvingWeights(y, height)
			for x := range LevelSize(width, 1) {
				xWeights, columns := halvingWeights(x, width)
				var sum RGBA
				for k, wz := range zWeights[:slices] {
					for j, wy := range yWeights[:rows] {
						row := src[((2*z+k)*height+2*y+j)*width+2*x:]
						for i, wx := range xWeights[:columns] {
							sum = sum.AddScaled(row[i], wz*wy*wx)
						}
					}
				}
				dst[next] = sum
				next++
			}
		}
	}
}

// halvingWeights returns the weights, in output texel i, of the texels from 2i
// on along a side of n.
func halvingWeights(i, n int) (weights [3]float32, count int) {
	switch {
	case n == 1:
		return [3]float32{1}, 1
	case n%2 == 0:
		return [3]float32{0.5, 0.5}, 2
	}
	half, whole := float32(n/2), float32(n)
	return [3]float32{(half - float32(i)) / whole, half / whole, float32(i+1) / whole}, 3
}
