package pixel

import "math"

// Kernel says which source texels make a resized one.
type Kernel uint8

// The kernels.
const (
	Area     Kernel = iota // all that it covers, weighed by how much
	Nearest                // the one under its centre
	Linear                 // the two around its centre along each axis
	Triangle               // as Linear, but widened when shrinking so that every source texel counts
)

// Size is a width, a height and a depth.
type Size [3]int

// Size returns the image's width, height and depth.
func (m Image) Size() Size { return Size{m.Width, m.Height, m.Depth} }

func (s Size) texels() int { return s[0] * s[1] * s[2] }

// Resize returns src, which has the size from, at the size to. Edges are
// clamped. If the sizes are equal it returns src itself.
func Resize(src []RGBA, from, to Size, k Kernel) []RGBA {
	// Shrinking first keeps every step no larger than the source or the result.
	for _, growing := range [...]bool{false, true} {
		for axis := range from {
			if to[axis] != from[axis] && to[axis] > from[axis] == growing {
				src = resizeAxis(src, from, axis, to[axis], k)
				from[axis] = to[axis]
			}
		}
	}
	return src
}

func resizeAxis(src []RGBA, size Size, axis, length int, k Kernel) []RGBA {
	n := size[axis]
	stride := Size{1, size[0], size[0] * size[1]}[axis]
	lines := size.texels() / (stride * n)
	taps := make([][]tap, length)
	for i := range taps {
		taps[i] = k.taps(i, n, length)
	}
	dst := make([]RGBA, lines*length*stride)
	for line := range lines {
		for i := range taps {
			out := dst[(line*length+i)*stride:][:stride]
			for _, t := range taps[i] {
				for j, c := range src[(line*n+t.index)*stride:][:stride] {
					out[j] = out[j].AddScaled(c, t.weight)
				}
			}
		}
	}
	return dst
}

type tap struct {
	index  int
	weight float32
}

// taps returns the source texels of texel i when a side goes from n to m.
// Positions are integers, in units that make a source texel 2m long and a new one 2n.
func (k Kernel) taps(i, n, m int) []tap {
	centre := (2*i + 1) * n
	if k == Nearest {
		return []tap{{centre / (2 * m), 1}}
	}
	reach, flat := 2*m, math.MaxInt
	switch k {
	case Area: // the overlap of two boxes is a triangle with its top cut off
		reach, flat = n+m, 2*min(n, m)
	case Triangle:
		reach = 2 * max(n, m)
	}
	var taps []tap
	total := 0
	for j := (centre-reach)/(2*m) - 1; (2*j+1)*m < centre+reach; j++ {
		distance := (2*j+1)*m - centre
		if weight := min(reach-max(distance, -distance), flat); weight > 0 {
			taps = append(taps, tap{min(max(j, 0), n-1), float32(weight)})
			total += weight
		}
	}
	for j := range taps {
		taps[j].weight /= float32(total)
	}
	return taps
}
