package ref

import (
	"slices"

	"github.com/cascade9/cascade9/internal/driver"
)

// Only the tests that bound OpenGL's distance from this renderer ask for noise.

func (r *renderer) SetNoise(n *driver.Noise) { r.vertices.noise, r.pixels = n, nil }

func (p *position) disturb(n *driver.Noise) {
	dx, dy, dz := n.Move(p.x/p.w, p.y/p.w, p.z/p.w)
	p.x, p.y, p.z = p.x+mul(dx, p.w), p.y+mul(dy, p.w), p.z+mul(dz, p.w)
}

// disturb slides depth and the varyings apart from the triangle's edges, as they are in a driver
// that interpolates between the corners before they are snapped.
func (t *triangle) disturb(n *driver.Noise, x, y [3]int64, varyings []vec) {
	dx, dy, _ := n.Move(float64(x[0]+x[1]+x[2]), float64(y[0]+y[1]+y[2]), 0)
	t.depth.x, t.depth.y = t.depth.x+dx, t.depth.y+dy
	share := func(e edge) float32 {
		return float32((mul(dx, float64(e.perX)) + mul(dy, float64(e.perY))) * subpixels / 4 * t.perArea)
	}
	for v := range slices.Chunk(varyings, 3) {
		v[0] = v[0].plus(share(t.edges[1]), v[1]).plus(share(t.edges[2]), v[2])
	}
}

// sampleNoisily is sample with a stage's errors.
func (sm sampler) sampleNoisily(out, coords []vec, n *driver.StageNoise) {
	for i, at := range coords {
		scale := float32(1)
		if sm.shape == driver.Cube {
			scale = max(at.length3(), 1e-9)
		}
		coords[i] = at.plus(scale, vecOf(n.Coords))
	}
	sm.corner, sm.bias = n.Corner, sm.bias+n.LOD
	for first, bias := 0, sm.bias; first < len(coords); first += quadLanes {
		quad := coords[first:][:quadLanes]
		if sm.shape == driver.Cube {
			sm.bias = bias + mul(n.CubeLOD, cubeLODDoubt(quad))
		}
		sm.sample(out[first:], quad, nil)
	}
	for i := range out {
		out[i] = out[i].add(vecOf(n.Texel))
	}
}

// cubeLODDoubt returns by how many levels the ways of finding derivatives on a cube can differ.
// They divide by the square of the major component, at one pixel of the quad or another; and
// nothing defines them across an edge.
func cubeLODDoubt(quad []vec) float32 {
	face := faceOf(quad[0])
	least, most := float32(1/tiny), float32(tiny)
	for _, direction := range quad {
		if faceOf(direction) != face {
			return 16
		}
		major := direction.dot3(cubeFaces[face].out)
		least, most = min(least, major), max(most, major)
	}
	return float32(2 * log2(most/least))
}

func disturbColors(colors []vec, n *driver.Noise) {
	for i := range colors {
		colors[i] = colors[i].add(vecOf(n.Color)).saturate()
	}
}
