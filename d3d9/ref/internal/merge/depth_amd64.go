package merge

import (
	"github.com/cascade9/cascade9/d3d9/ref/internal/lanes"
	"github.com/cascade9/cascade9/d3d9/ref/internal/raster"
	"github.com/cascade9/cascade9/d3d9/ref/internal/texture"
)

// depthPass is what the assembly needs to test one sample of some quads.
type depthPass struct {
	plane    depthPlane
	dx, dy   float64 // of the sample
	maxDepth float64
	cells    *uint32
	pitch    int
	shift    int // of the sample's bits in a Coverage

	// Each has all bits set or none.
	less, equal, greater, writes int32
}

// Assembly sees only the types of its own package.
type (
	quad       raster.Quad
	depthPlane raster.DepthPlane
)

var _ quad

//go:noescape
func testDepthAVX2(pass *depthPass, quads []raster.Quad)

// testQuadsQuickly is the twin of testQuads for when there is no stencil test.
func (d *depthTests) testQuadsQuickly(t *raster.Triangle, quads []raster.Quad) {
	pass := depthPass{
		plane: depthPlane(t.Depth), maxDepth: texture.MaxDepth, pitch: d.buffer.Pitch,
		less:    allBitsIf(passes(d.depth, 0, 1)),
		equal:   allBitsIf(passes(d.depth, 0, 0)),
		greater: allBitsIf(passes(d.depth, 1, 0)),
		writes:  allBitsIf(d.writesDepth),
	}
	for i, sample := range d.samples {
		pass.dx, pass.dy = raster.InPixels(sample)
		pass.cells, pass.shift = &d.buffer.Packed[d.buffer.Offset(0, 0, i)], i*lanes.PerQuad
		testDepthAVX2(&pass, quads)
	}
}

func allBitsIf(condition bool) int32 {
	if condition {
		return -1
	}
	return 0
}
