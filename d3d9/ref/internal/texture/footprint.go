package texture

import (
	"math"

	"github.com/cascade9/cascade9/d3d9/ref/internal/exact"
	"github.com/cascade9/cascade9/d3d9/ref/internal/lanes"
	"github.com/cascade9/cascade9/internal/driver"
)

// footprint is how a pixel is filtered. It is one number, so that two compare quickly: the mip
// level, the number of probes of anisotropic filtering above that, and two flags.
type footprint uint16

const (
	levelBits   = 5
	probeBits   = 5
	linearFlag  = 1 << (levelBits + probeBits)
	blendsFlag  = linearFlag << 1 // the next level has a share
	finished    = ^footprint(0)
	probesShift = levelBits
)

func (f footprint) level() int   { return int(f & (1<<levelBits - 1)) }
func (f footprint) probes() int  { return int(f >> probesShift & (1<<probeBits - 1)) }
func (f footprint) linear() bool { return f&linearFlag != 0 }
func (f footprint) blends() bool { return f&blendsFlag != 0 }

func everyLane[T footprint | float32](v T) [lanes.PerQuad]T { return [...]T{v, v, v, v} }

// blending is what differs between lanes that have one footprint.
type blending struct {
	next   lanes.Row    // the share of the next level
	stride [2]lanes.Row // the probes are spread along it
}

func (b *blending) copyQuad(quad int, from *blending, fromQuad int) {
	*b.next.Quad(quad) = *from.next.Quad(fromQuad)
	*b.stride[0].Quad(quad) = *from.stride[0].Quad(fromQuad)
	*b.stride[1].Quad(quad) = *from.stride[1].Quad(fromQuad)
}

// findFootprints fills w.footprints and w.each. It reports whether all footprints are the first.
func (s *Sampler) findFootprints(n lanes.Count, l *Lookup, w *Workspace) (uniform bool) {
	if len(s.levels) == 1 && s.magLinear == s.minLinear && s.anisotropy <= 1 {
		w.footprints[0][0], _ = s.footprintAt(0)
		return true
	}
	quads := int(n) / lanes.PerQuad
	clear(w.footprints[:quads])
	switch {
	case l.Level != nil:
		n.Shift(&w.lengths, l.Level, -float32(s.base))
		s.settleLanes(n, &w.lengths, w)
	case l.usesQuads():
		s.measureQuads(quads, l.At, w)
		s.settleQuads(quads, l.Bias, w)
	default:
		s.measureLanes(n, l, w)
		s.settleLanes(n, &w.lengths, w)
	}
	first := everyLane(w.footprints[0][0])
	for _, quad := range w.footprints[:quads] {
		if quad != first {
			return false
		}
	}
	return true
}

// measureQuads leaves each quad's mip level, before any bias, in w.lengths.
func (s *Sampler) measureQuads(quads int, at lanes.Rows, w *Workspace) {
	size := s.size()
	if s.Coordinates() < 3 {
		at[2] = at[0] // it counts for nothing, since its size is 0
	}
	origin, right, below := s.corner&3, (s.corner^1)&3, (s.corner^2)&3
	for quad := range quads {
		u, v, z := at[0].Quad(quad), at[1].Quad(quad), at[2].Quad(quad)
		start := exact.Vec{X: u[origin], Y: v[origin], Z: z[origin]}
		perX, perY := exact.Vec{X: u[right], Y: v[right], Z: z[right]}, exact.Vec{X: u[below], Y: v[below], Z: z[below]}
		if s.IsCube() {
			start, perX, perY = onOneFace(start, perX, perY)
		}
		perX, perY = perX.Sub(start), perY.Sub(start)
		long, short := squaredLength(perX, size), squaredLength(perY, size)
		if short > long {
			perX, long, short = perY, short, long
		}
		if s.anisotropy > 1 {
			var probes footprint
			probes, long = s.spread(long, short)
			w.footprints[quad] = everyLane(probes)
			*w.each.stride[0].Quad(quad), *w.each.stride[1].Quad(quad) = everyLane(perX.X), everyLane(perX.Y)
		}
		w.lengths[quad] = long
	}
	levelsFromLengths(lanes.Count(quads), &w.lengths)
}

// measureLanes is measureQuads for gradients that a shader gives.
func (s *Sampler) measureLanes(n lanes.Count, l *Lookup, w *Workspace) {
	size := s.size()
	for lane := range int(n) {
		perX, perY := l.PerX.At(lane), l.PerY.At(lane)
		if s.IsCube() {
			at := l.At.At(lane)
			perX, perY = gradientOnFace(at, perX), gradientOnFace(at, perY)
		} else if s.shape == driver.Flat {
			perX.Z, perY.Z = 0, 0
		}
		long, short := squaredLength(perX, size), squaredLength(perY, size)
		if short > long {
			perX, long, short = perY, short, long
		}
		w.footprints[lane/lanes.PerQuad][lane%lanes.PerQuad], w.lengths[lane] = s.spread(long, short)
		w.each.stride[0][lane], w.each.stride[1][lane] = perX.X, perX.Y
	}
	levelsFromLengths(n, &w.lengths)
}

func levelsFromLengths(n lanes.Count, squared *lanes.Row) {
	n.Log2(squared, squared)
	n.Scale(squared, squared, 0.5)
}

// size returns the size of the base level, along the axes that count towards the mip level.
func (s *Sampler) size() exact.Vec {
	base := &s.levels[0]
	size := exact.Vec{X: float32(base.Width), Y: float32(base.Height)}
	if s.shape == driver.Volume {
		size.Z = float32(base.Slices)
	}
	return size
}

func squaredLength(step, size exact.Vec) float32 {
	x, y, z := step.X*size.X, step.Y*size.Y, step.Z*size.Z
	return float32(x*x) + float32(y*y) + float32(z*z)
}

// ratioSlack keeps rounding from adding a probe to a footprint whose sides have a whole ratio.
const ratioSlack = 1.0 / 32

// spread takes the squares of a footprint's sides, in texels. It returns how many probes cover
// it, and the square of the side that each one covers.
func (s *Sampler) spread(long, short float32) (probes footprint, covered float32) {
	if s.anisotropy <= 1 || !(long > 1) {
		return 0, long
	}
	ratio := exact.Sqrt(long / max(short, 1))
	count := exact.Clamp(float32(math.Ceil(float64(ratio-ratioSlack))), 1, s.anisotropy)
	const stillMinified = 1 + 1e-6
	return footprint(count) << probesShift, max(long/(count*count), stillMinified)
}

func (s *Sampler) settleQuads(quads int, bias *lanes.Row, w *Workspace) {
	if bias != nil {
		for quad := range quads {
			for lane, extra := range bias.Quad(quad) {
				w.bias.Quad(quad)[lane] = w.lengths[quad] + extra
			}
		}
		s.settleLanes(lanes.Count(quads*lanes.PerQuad), &w.bias, w)
		return
	}
	for quad, level := range w.lengths[:quads] {
		f, next := s.footprintAt(level + s.bias)
		w.footprints[quad] = everyLane(w.footprints[quad][0] | f)
		*w.each.next.Quad(quad) = everyLane(next)
	}
}

func (s *Sampler) settleLanes(n lanes.Count, levels *lanes.Row, w *Workspace) {
	for lane, level := range levels[:n] {
		f, next := s.footprintAt(level + s.bias)
		w.footprints[lane/lanes.PerQuad][lane%lanes.PerQuad] |= f
		w.each.next[lane] = next
	}
}

// footprintAt returns the footprint for a mip level, and the share of the next level.
func (s *Sampler) footprintAt(level float32) (f footprint, next float32) {
	if !(level > 0) {
		if s.magLinear {
			f = linearFlag
		}
		return f, 0
	}
	if s.minLinear {
		f = linearFlag
	}
	level = exact.Clamp(level, 0, float32(len(s.levels)-1))
	if !s.mipLinear {
		return f | footprint(-int(exact.Floor(0.5-level))), 0
	}
	whole := int(level)
	next = level - float32(whole)
	if next > 0 {
		f |= blendsFlag
	}
	return f | footprint(whole), next
}
