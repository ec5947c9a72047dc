package shade

import (
	"math"

	"github.com/cascade9/cascade9/d3d9/ref/internal/exact"
	"github.com/cascade9/cascade9/d3d9/ref/internal/raster"
	"github.com/cascade9/cascade9/internal/driver"
)

// Only the tests that bound OpenGL's distance from this renderer ask for noise. A span then has one triangle.

// noiseOf returns the errors of a lookup. They differ from triangle to triangle, and between the lookups of a shader.
func noiseOf(noise *driver.Noise, span *raster.Span, sampler, lookup int) *driver.StageNoise {
	if noise == nil {
		return nil
	}
	plane := &span.Runs[0].Triangle.Depth
	arbitrary := math.Float64bits(plane.X)>>8 ^ math.Float64bits(plane.Y)>>16 ^ math.Float64bits(plane.PerX)>>24
	return noise.Lookup(sampler, arbitrary+uint64(lookup))
}

// disturb leaves unclamped what a shader has put outside 0 to 1 for a float target.
func disturb(span *raster.Span, target int, noise *driver.Noise) {
	for channel, row := range span.Colors[target] {
		for lane, v := range row[:span.Lanes()] {
			row[lane] = v + noise.Color[channel]
			if v == exact.Saturate(v) {
				row[lane] = exact.Saturate(row[lane])
			}
		}
	}
}
