package raster

import (
	"github.com/cascade9/cascade9/d3d9/internal/trace"
	"github.com/cascade9/cascade9/d3d9/ref/internal/exact"
	"github.com/cascade9/cascade9/d3d9/ref/internal/lanes"
	"github.com/cascade9/cascade9/d3d9/ref/internal/texture"
	"github.com/cascade9/cascade9/internal/driver"
)

// Span is quads of one band that go through each later step together. They may belong to several
// triangles of one draw. The pixels of a quad that are not covered are shaded too.
type Span struct {
	W                lanes.Row // of clip space
	weight1, weight2 lanes.Row // of corners 1 and 2, with perspective

	Quads []Quad
	Runs  []Run

	// The shading step leaves its results here. Depths is nil unless it replaces the triangles'.
	Colors [driver.Targets]lanes.Rows
	Depths *lanes.Row

	// Watched, unless it is nil, is for the later steps to record what becomes of one lane.
	Watched     *trace.Fragment
	WatchedLane int

	shares    [lanes.Quads][4]float32 // each corner's on the screen, over its w, at a quad's first pixel
	quadsRoom [lanes.Quads]Quad
	runsRoom  [lanes.Quads]Run
	exclusive bool
	taken     [BandRows / 2][texture.MaxSize / 2]uint8 // the lanes that an exclusive span holds
}

// Run is the quads that belong to one triangle.
type Run struct {
	Triangle *Triangle
	From, To int

	slots       []gradient
	right, down [4]float32 // the change in shares from one pixel to the next
}

// Lanes returns how many are in use.
func (s *Span) Lanes() lanes.Count { return lanes.Count(len(s.Quads) * lanes.PerQuad) }

// Pixel returns the place of a lane.
func (s *Span) Pixel(lane int) (x, y int) { return s.Quads[lane/lanes.PerQuad].Pixel(lane) }

// Reset empties the span. An exclusive one will hold no pixel twice, as blending needs.
func (s *Span) Reset(exclusive bool) {
	if s.exclusive {
		for i := range s.Quads {
			*s.takenAt(&s.Quads[i]) = 0
		}
	}
	s.Quads, s.Runs, s.exclusive = s.quadsRoom[:0], s.runsRoom[:0], exclusive
}

func (s *Span) takenAt(q *Quad) *uint8 { return &s.taken[uint32(q.Y)%BandRows/2][uint32(q.X)/2] }

// Add takes a triangle's covered quads. It returns those that must wait for the next span.
func (s *Span) Add(t *Triangle, quads []Quad) (rest []Quad) {
	from := len(s.Quads)
	count := from
	for i := range quads {
		q := &quads[i]
		if q.Covered == 0 {
			continue
		}
		if count == lanes.Quads || s.exclusive && !s.take(q) {
			rest = quads[i:]
			break
		}
		s.quadsRoom[count] = *q
		x, y, shares := int64(q.X)*subpixels, int64(q.Y)*subpixels, &s.shares[count]
		shares[0], shares[1], shares[2] = t.share(0, x, y), t.share(1, x, y), t.share(2, x, y)
		count++
	}
	if count > from {
		s.Quads = s.quadsRoom[:count]
		s.addRun(t, from, count)
	}
	return rest
}

func (s *Span) take(q *Quad) bool {
	taken, wanted := s.takenAt(q), uint8(q.Covered.Lanes())
	if *taken&wanted != 0 {
		return false
	}
	*taken |= wanted
	return true
}

func (t *Triangle) share(corner int, x, y int64) float32 {
	return float32(float64(t.edges[corner].at(x, y))*t.perArea) * t.perW[corner]
}

func (s *Span) addRun(t *Triangle, from, to int) {
	s.Runs = s.runsRoom[:len(s.Runs)+1]
	run := &s.Runs[len(s.Runs)-1]
	run.Triangle, run.From, run.To, run.slots = t, from, to, t.slots
	for i := range t.edges {
		scale := subpixels * t.perArea * float64(t.perW[i])
		run.right[i] = float32(float64(t.edges[i].perX) * scale)
		run.down[i] = float32(float64(t.edges[i].perY) * scale)
	}
}

// Weigh must be called when the span is complete.
func (s *Span) Weigh() {
	if lanes.Accelerated {
		weighAVX2(s)
		return
	}
	for r := range s.Runs {
		run := &s.Runs[r]
		right, down := exact.FromArray(run.right), exact.FromArray(run.down)
		toRight, toBelow := [...]exact.Vec{1: right, 3: right}, [...]exact.Vec{2: down, 3: down}
		for lane := run.From * lanes.PerQuad; lane < run.To*lanes.PerQuad; lane++ {
			shares := exact.FromArray(s.shares[lane/lanes.PerQuad])
			shares = shares.Add(toRight[lane%lanes.PerQuad]).Add(toBelow[lane%lanes.PerQuad])
			w := 1 / (shares.X + shares.Y + shares.Z)
			s.weight1[lane], s.weight2[lane], s.W[lane] = shares.Y*w, shares.Z*w, w
		}
	}
}

// Interpolate finds the first components of a slot at each pixel's centre.
func (s *Span) Interpolate(out lanes.Rows, slot, components int) {
	if lanes.Accelerated {
		interpolateAVX2(s, &out, slot, components)
		return
	}
	for r := range s.Runs {
		run := &s.Runs[r]
		g := &run.slots[slot]
		first, to1, to2 := g.first.Array(), g.to1.Array(), g.to2.Array()
		for c, row := range out[:components] {
			for lane := run.From * lanes.PerQuad; lane < run.To*lanes.PerQuad; lane++ {
				row[lane] = first[c] + exact.Mul(s.weight1[lane], to1[c]) + exact.Mul(s.weight2[lane], to2[c])
			}
		}
	}
}

// MoveToCentroids interpolates a slot again for each pixel whose centre lies outside its triangle,
// at the first of its samples that is covered.
func (s *Span) MoveToCentroids(out lanes.Rows, slot int, p *Setup) {
	for _, run := range s.Runs {
		for lane := run.From * lanes.PerQuad; lane < run.To*lanes.PerQuad; lane++ {
			if s.weight1[lane] >= 0 && s.weight2[lane] >= 0 && s.weight1[lane]+s.weight2[lane] <= 1 {
				continue
			}
			x, y := s.Pixel(lane)
			for i, sample := range p.Samples {
				if s.Quads[lane/lanes.PerQuad].Covered.Sample(i).Has(lane) {
					out.Put(lane, run.Triangle.valueAt(slot, int64(x*subpixels+sample.X), int64(y*subpixels+sample.Y)))
					break
				}
			}
		}
	}
}

func (t *Triangle) valueAt(slot int, x, y int64) exact.Vec {
	shares := exact.Vec{X: float32(t.share(0, x, y)), Y: float32(t.share(1, x, y)), Z: float32(t.share(2, x, y))}
	weights, g := shares.Scale(1/(shares.X+shares.Y+shares.Z)), &t.slots[slot]
	return g.first.Plus(weights.Y, g.to1).Plus(weights.Z, g.to2)
}

// TriangleDepths finds the depth at each pixel's centre.
func (s *Span) TriangleDepths(out *lanes.Row) {
	for _, run := range s.Runs {
		for lane := run.From * lanes.PerQuad; lane < run.To*lanes.PerQuad; lane++ {
			x, y := s.Pixel(lane)
			out[lane] = float32(run.Triangle.Depth.At(float64(x), float64(y)))
		}
	}
}

// Remove takes pixels out of the span. They keep their lanes.
func (s *Span) Remove(pixels lanes.Set, why trace.Outcome) {
	if pixels.Empty() {
		return
	}
	if s.Watched != nil && s.Watched.Outcome == trace.Written && pixels.Has(s.WatchedLane) {
		s.Watched.Outcome = why
	}
	for i := range s.Quads {
		s.Quads[i].Covered &^= Coverage(pixels.Quad(i)).AtEverySample()
	}
}
