package giffile

import (
	"cmp"
	"image/color"
	"slices"
)

// A sample is an opaque colour and the number of pixels that have it.
type sample struct {
	rgb   [3]int
	count int
}

// A cluster is the colours that share a palette entry.
type cluster struct {
	samples []sample
	mean    [3]float64
	axis    int     // the channel that varies most
	spread  float64 // its squared error, over all the pixels
}

func newCluster(samples []sample) cluster {
	c := cluster{samples: samples}
	for axis := range c.mean {
		var n, sum, squares int64
		for _, s := range samples {
			count, v := int64(s.count), int64(s.rgb[axis])
			n += count
			sum += count * v
			squares += count * v * v
		}
		c.mean[axis] = float64(sum) / float64(n)
		spread := float64(squares) - float64(sum)*c.mean[axis]
		if spread > c.spread {
			c.axis, c.spread = axis, spread
		}
	}
	return c
}

// split cuts a cluster of several colours at its mean.
func (c cluster) split() (low, high cluster) {
	n := 0
	for i, s := range c.samples {
		if float64(s.rgb[c.axis]) < c.mean[c.axis] {
			c.samples[i], c.samples[n] = c.samples[n], s
			n++
		}
	}
	return newCluster(c.samples[:n]), newCluster(c.samples[n:])
}

// fitPalette splits the cluster with the largest error until the palette is full. Colours that fit
// in a palette are kept exactly. It returns the entry of every colour that was counted.
func fitPalette(counts map[color.NRGBA]int) (color.Palette, map[color.NRGBA]uint8) {
	var palette color.Palette
	var samples []sample
	indexOf := map[color.NRGBA]uint8{}
	for c, count := range counts {
		if c.A == 0 {
			palette, indexOf[c] = append(palette, c), 0
		} else {
			samples = append(samples, sample{[3]int{int(c.R), int(c.G), int(c.B)}, count})
		}
	}
	if len(samples) == 0 {
		return palette, indexOf
	}

	clusters := []cluster{newCluster(samples)}
	for len(palette)+len(clusters) < paletteSize {
		slices.SortStableFunc(clusters, func(a, b cluster) int { return cmp.Compare(b.spread, a.spread) })
		if clusters[0].spread == 0 {
			break
		}
		low, high := clusters[0].split()
		clusters = append(clusters[1:], low, high)
	}
	for _, c := range clusters {
		for _, s := range c.samples {
			indexOf[color.NRGBA{uint8(s.rgb[0]), uint8(s.rgb[1]), uint8(s.rgb[2]), 255}] = uint8(len(palette))
		}
		palette = append(palette, color.NRGBA{uint8(c.mean[0] + 0.5), uint8(c.mean[1] + 0.5), uint8(c.mean[2] + 0.5), 255})
	}
	return palette, indexOf
}
