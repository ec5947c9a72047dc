//go:build !amd64

package merge

import "github.com/cascade9/cascade9/d3d9/ref/internal/raster"

// testQuadsQuickly is never called, since lanes.Accelerated is false.
func (d *depthTests) testQuadsQuickly(*raster.Triangle, []raster.Quad) {}
