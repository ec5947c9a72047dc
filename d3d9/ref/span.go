package ref

import (
	"image"
	"math"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
)

// pixelStage is the pixel half of the pipeline, set up for one or more draws.
type pixelStage struct {
	shape    shape
	sprites  bool
	varyings int // how many of a vertex's are used

	samples     []image.Point
	sampleReach int64 // how far from a pixel's centre they can lie
	sampleMask  coverage

	cascade
	addSpecular bool
	fog         fog
	merger
	inspector *inspector
}

var centred [maxSamples]image.Point

func (r *renderer) newPixelStage(s *driver.State, shape shape) *pixelStage {
	target, depth := r.planeOf(s.Targets[0]), r.planeOf(s.DepthBuffer)
	if !target.is(r.queue.target) || !depth.is(r.queue.depth) {
		r.flush()
		r.queue.target, r.queue.depth = target, depth
	}
	sprites := shape == points && s.Render[d3d9.RS_POINTSPRITEENABLE].Bool()
	var c cascade
	c.prepare(r, s, sprites) // may run the queue, so it comes before newStage
	for stage, t := range s.Textures[:c.length] {
		if c.sampled.has(stage) {
			r.textures[t.ID].lastRun = r.queue.runs
		}
	}

	p := r.queue.newStage()
	*p = pixelStage{
		shape: shape, sprites: sprites, varyings: coordVarying + c.length,
		samples: centred[:target.samples], sampleMask: 1<<target.samples - 1,
		cascade:     c,
		addSpecular: s.Render[d3d9.RS_SPECULARENABLE].Bool(),
		fog:         fogOf(s),
		merger:      mergerOf(s, target, depth, r.counter),
	}
	if target.samples > 1 && s.Render[d3d9.RS_MULTISAMPLEANTIALIAS].Bool() {
		p.samples, p.sampleReach = samplePatterns[target.samples], subpixels/2
		p.sampleMask &= coverage(s.Render[d3d9.RS_MULTISAMPLEMASK])
	}
	p.noise = r.vertices.noise
	r.inspector.adjust(p)
	return p
}

// A span is up to spanLanes pixels of one triangle, which go through each step of the pipeline
// together. They come in quads of 2×2, as on a GPU, because the differences within a quad
// choose the mip level; so the pixels of a quad that are not covered are interpolated too.
const (
	spanLanes = 128
	quadLanes = 4
)

// coverage has a bit for each sample of a pixel that is still to be drawn.
type coverage uint8

type lanes [spanLanes]vec

type span struct {
	triangle *triangle
	stage    *pixelStage
	varyings []vec

	n       int // lanes in use
	origins [spanLanes / quadLanes]image.Point
	covered [spanLanes]coverage

	weight1, weight2, w [spanLanes]float32 // of corners 1 and 2, with perspective; and clip w

	registers [d3d9.TA_CONSTANT + 1]lanes
	bump      lanes // the texels of the last stage, if it was a bump stage
	scratch   [6]lanes

	watched *Fragment // the record of one lane, while a pixel is watched
	lane    int
}

func (s *span) pixel(lane int) (x, y int) {
	origin := s.origins[lane/quadLanes]
	return origin.X + lane&1, origin.Y + lane>>1&1
}

// rasterize draws the part of a triangle that lies in the rows from top to bottom.
func (s *span) rasterize(t *triangle, varyings []vec, top, bottom int) {
	s.triangle, s.stage, s.varyings = t, t.stage, varyings[t.varyings:]
	samples := s.stage.samples
	var runs [maxSamples][2]struct{ from, to int }
	for y := max(top, t.bounds.Min.Y) &^ 1; y < min(bottom, t.bounds.Max.Y); y += 2 {
		left, right := math.MaxInt, 0
		for i, sample := range samples {
			for row := range 2 {
				run := &runs[i][row]
				if run.from, run.to = t.columns(y+row, sample); run.from < run.to {
					left, right = min(left, run.from), max(right, run.to)
				}
			}
		}
		for x := left &^ 1; x < right; x += 2 {
			var quad [quadLanes]coverage
			for i := range samples {
				for lane := range quad {
					if run, column := &runs[i][lane>>1], x+lane&1; column >= run.from && column < run.to {
						quad[lane] |= 1 << i & s.stage.sampleMask
					}
				}
			}
			s.addQuad(x, y, &quad)
		}
	}
	s.shade()
}

func (s *span) addQuad(x, y int, quad *[quadLanes]coverage) {
	if s.stage.testsEarly {
		for lane, covered := range quad {
			if covered != 0 {
				quad[lane] = s.stage.testDepthAndStencil(s.triangle, x+lane&1, y+lane>>1, covered, nil)
			}
		}
	}
	if *quad == [quadLanes]coverage{} {
		return
	}
	s.origins[s.n/quadLanes] = image.Pt(x, y)
	*(*[quadLanes]coverage)(s.covered[s.n:]) = *quad
	if s.n += quadLanes; s.n == spanLanes {
		s.shade()
	}
}

// shade takes the span's pixels through the pipeline, and empties it.
func (s *span) shade() {
	if s.n == 0 {
		return
	}
	p := s.stage
	s.findWeights()
	if s.watched = nil; p.inspector != nil {
		p.inspector.begin(s)
	}
	colors := s.runCascade()
	if p.addSpecular {
		for i, specular := range s.registers[d3d9.TA_SPECULAR][:s.n] {
			colors[i] = colors[i].add(specular.withW(0)).saturate()
		}
	}
	if p.fog.source != noFog {
		s.applyFog(colors)
	}
	if p.noise != nil {
		disturbColors(colors, p.noise)
	}
	s.merge(colors)
	if s.watched != nil {
		p.inspector.end(s, colors)
	}
	s.n = 0
}

func (s *span) findWeights() {
	t := s.triangle
	// Each corner's share on screen, over its w, is linear in x and y.
	var perX, perY [3]float32
	for i := range t.edges {
		k := subpixels * t.perArea * float64(t.perW[i])
		perX[i], perY[i] = float32(float64(t.edges[i].perX)*k), float32(float64(t.edges[i].perY)*k)
	}
	right, down := vec{perX[0], perX[1], perX[2], 0}, vec{perY[0], perY[1], perY[2], 0}
	for quad, origin := range s.origins[:s.n/quadLanes] {
		x, y := int64(origin.X*subpixels), int64(origin.Y*subpixels)
		share := func(i int) float32 { return mul(float32(float64(t.edges[i].at(x, y))*t.perArea), t.perW[i]) }
		first := vec{share(0), share(1), share(2), 0}
		for lane, v := range [...]vec{first, first.add(right), first.add(down), first.add(right).add(down)} {
			i, w := quad*quadLanes+lane, 1/(v.x+v.y+v.z)
			s.weight1[i], s.weight2[i], s.w[i] = v.y*w, v.z*w, w
		}
	}
}

func (s *span) interpolate(out []vec, varying int) {
	first, to1, to2 := s.varyings[3*varying], s.varyings[3*varying+1], s.varyings[3*varying+2]
	weight1, weight2 := s.weight1[:len(out)], s.weight2[:len(out)]
	for i := range out {
		out[i] = first.plus(weight1[i], to1).plus(weight2[i], to2)
	}
}
