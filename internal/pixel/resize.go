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

// Level returns the size of a mip level.
func (s Size) Level(level int) Size {
	return Size{LevelSize(s[0], level), LevelSize(s[1], level), LevelSize(s[2], level)}
}

// band returns the BlockSize rows from y of slice z, or as many as there are.
func (s Size) band(y, z int) Box {
	return Box{Top: y, Front: z, Right: s[0], Bottom: min(y+BlockSize, s[1]), Back: z + 1}
}

// Resize scales an image, clamping at its edges. It holds only a few rows at a
// time: read fills texels with a band of the source, and write takes a band of
// the result. A band is whole rows of one slice and starts on a DXT block.
func Resize(from, to Size, k Kernel, read, write func(texels []RGBA, band Box)) {
	var taps [3][][]tap
	for axis := range taps {
		for i := range to[axis] {
			taps[axis] = append(taps[axis], k.taps(i, from[axis], to[axis]))
		}
	}
	in, out := make([]RGBA, from[0]*BlockSize), make([]RGBA, to[0]*BlockSize)
	var held Box // the band that is in the buffer
	sourceRow := func(y, z int) []RGBA {
		band := from.band(y-y%BlockSize, z)
		if band != held {
			read(in[:from[0]*(band.Bottom-band.Top)], band)
			held = band
		}
		return in[y%BlockSize*from[0]:]
	}
	for z, slices := range taps[2] {
		for top := 0; top < to[1]; top += BlockSize {
			band := to.band(top, z)
			clear(out)
			for _, slice := range slices {
				for y, rows := range taps[1][band.Top:band.Bottom] {
					for _, row := range rows {
						addRow(out[y*to[0]:], sourceRow(row.index, slice.index), taps[0], slice.weight*row.weight)
					}
				}
			}
			write(out[:to[0]*(band.Bottom-band.Top)], band)
		}
	}
}

// addRow adds src, resized by the columns' taps and weighed, to dst.
func addRow(dst, src []RGBA, columns [][]tap, weight float32) {
	for x, taps := range columns {
		sum := dst[x]
		for _, t := range taps {
			sum = sum.AddScaled(src[t.index], weight*t.weight)
		}
		dst[x] = sum
	}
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
		weight := min(reach-max(distance, -distance), flat)
		if weight > 0 {
			taps = append(taps, tap{min(max(j, 0), n-1), float32(weight)})
			total += weight
		}
	}
	for j := range taps {
		taps[j].weight /= float32(total)
	}
	return taps
}
