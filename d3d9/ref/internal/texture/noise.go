package texture

import (
	"github.com/cascade9/cascade9/d3d9/ref/internal/exact"
	"github.com/cascade9/cascade9/d3d9/ref/internal/lanes"
)

// sampleNoisily is Sample with the errors of a driver.StageNoise.
func (s Sampler) sampleNoisily(n lanes.Count, out lanes.Rows, l Lookup, w *Workspace) {
	noise := l.Noise
	l.Noise = nil
	for axis := s.Coordinates(); axis < len(l.At); axis++ {
		l.At[axis] = l.At[0]
	}
	noisy := w.noisy.Rows()
	for lane := range int(n) {
		at, scale := l.At.At(lane), float32(1)
		if s.IsCube() {
			scale = max(at.Length3(), 1e-9)
		}
		noisy.Put(lane, at.Plus(scale, exact.FromArray(noise.Coords)))
	}
	l.At = noisy
	s.corner = noise.Corner
	if l.Level != nil {
		s.bias += noise.GivenLOD
	} else {
		s.bias += noise.LOD
	}
	if s.IsCube() && l.usesQuads() {
		bias := noisy[3]
		for quad := range int(n) / lanes.PerQuad {
			*bias.Quad(quad) = everyLane(exact.Mul(noise.CubeLOD, cubeLevelDoubt(noisy, quad)))
		}
		if l.Bias != nil {
			n.Add(bias, bias, l.Bias)
		}
		l.Bias = bias
	}
	s.Sample(n, out, l, w)
	for channel, row := range out {
		n.Shift(row, row, noise.Texel[channel])
	}
}

// cubeLevelDoubt returns by how many levels the ways of finding derivatives on a cube can differ.
// They divide by the square of the major component, at one pixel of the quad or another; and
// nothing defines them across an edge.
func cubeLevelDoubt(directions lanes.Rows, quad int) float32 {
	const everyLevel = 16
	first := quad * lanes.PerQuad
	face := faceOf(directionAt(directions, first))
	least, most := float32(1/exact.Tiny), float32(exact.Tiny)
	for lane := first; lane < first+lanes.PerQuad; lane++ {
		direction := directionAt(directions, lane)
		if faceOf(direction) != face {
			return everyLevel
		}
		major := direction.Dot3(cubeFaces[face].out)
		least, most = min(least, major), max(most, major)
	}
	return float32(2 * exact.Log2(most/least))
}
