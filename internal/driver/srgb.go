package driver

import (
	"math"

	"github.com/cascade9/cascade9/internal/pixel"
)

// HasSRGB reports whether a format obeys SAMP_SRGBTEXTURE and RS_SRGBWRITEENABLE.
func HasSRGB(f pixel.Format) bool {
	info, _ := f.Info()
	return info.Precision == pixel.Unorm8 && !info.Depth
}

// linearOf holds the light that each sRGB level stands for, and at the odd places that of the
// points halfway between levels.
var linearOf = func() (table [511]float32) {
	for i := range table {
		x := float64(i) / 510
		if x > 0.04045 {
			table[i] = float32(math.Pow((x+0.055)/1.055, 2.4))
		} else {
			table[i] = float32(x / 12.92)
		}
	}
	return table
}()

// DecodeSRGB turns the nearest 8-bit sRGB level to v, from 0 to 1, into linear light.
func DecodeSRGB(v float32) float32 { return linearOf[2*int(uint8(float32(v*255)+0.5))] }

// EncodeSRGB turns linear light into the nearest 8-bit sRGB level, from 0 to 1.
func EncodeSRGB(light float32) float32 {
	level := 0
	for step := 128; step > 0; step /= 2 {
		if light >= linearOf[2*(level+step)-1] {
			level += step
		}
	}
	return float32(level) / 255
}
