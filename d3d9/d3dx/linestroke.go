package d3dx

import (
	"math"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/go-gl/mathgl/mgl64"
)

type strokeStyle struct {
	width, patternScale float64
	antialias           bool
}

// A stroke turns a strip of points into quads. Its points are pixels and depths that have yet to be divided by w.
type stroke struct {
	strokeStyle
	rails  []rail
	planes [6]mgl64.Vec4 // a point that can be drawn has a dot product of 0 or more with each

	started  bool
	previous mgl64.Vec4
	run      []mgl64.Vec3 // the points since the strip last came into view
	quads    []spriteQuad
}

// A rail runs beside the strip, and quads fill the gap between one rail and the next.
type rail struct {
	offset float64 // in pixels, along the normal
	color  d3d9.Color
}

func (s *stroke) start(style strokeStyle, color d3d9.Color, viewport d3d9.Viewport) {
	s.strokeStyle, s.started = style, false
	s.run, s.quads = s.run[:0], s.quads[:0]

	half := style.width / 2
	if style.antialias {
		faded := color & 0xffffff
		if style.width < 1 { // it is drawn one pixel wide, and fainter
			color = faded | d3d9.Color(float64(color>>24)*style.width+0.5)<<24
			half = 0.5
		}
		s.rails = append(s.rails[:0], rail{-half - 0.5, faded}, rail{0.5 - half, color})
		s.rails = append(s.rails, rail{half - 0.5, color}, rail{half + 0.5, faded})
	} else {
		s.rails = append(s.rails[:0], rail{-half, color}, rail{half, color})
	}

	// Cutting far outside the viewport keeps coordinates precise, and seldom moves the dashes.
	margin := 4096 + style.width
	left, top := float64(viewport.X)-margin, float64(viewport.Y)-margin
	right, bottom := float64(viewport.X+viewport.Width)+margin, float64(viewport.Y+viewport.Height)+margin
	s.planes = [...]mgl64.Vec4{
		{1, 0, 0, -left}, {-1, 0, 0, right},
		{0, 1, 0, -top}, {0, -1, 0, bottom},
		{0, 0, 1, 0}, {0, 0, -1, 1},
	}
}

func (s *stroke) lineTo(point mgl64.Vec4) {
	from, first := s.previous, !s.started
	s.previous, s.started = point, true
	if first {
		return
	}
	enter, leave := s.visiblePart(from, point)
	start, end := lerpVec4(from, point, enter), lerpVec4(from, point, leave)
	if !(enter < leave && start.W() > 0 && end.W() > 0) { // so a NaN is left out too
		s.endRun()
		return
	}
	s.extendRun(start)
	s.extendRun(end)
	if leave < 1 {
		s.endRun()
	}
}

// lerpVec4 is exact at both ends.
func lerpVec4(a, b mgl64.Vec4, share float64) mgl64.Vec4 { return a.Mul(1 - share).Add(b.Mul(share)) }

// visiblePart returns the shares of the way from a to b between which a segment can be drawn.
func (s *stroke) visiblePart(a, b mgl64.Vec4) (enter, leave float64) {
	enter, leave = 0, 1
	for _, plane := range s.planes {
		atA, atB := plane.Dot(a), plane.Dot(b)
		switch {
		case atA >= 0 && atB >= 0:
		case atA >= 0:
			leave = min(leave, atA/(atA-atB))
		case atB >= 0:
			enter = max(enter, atA/(atA-atB))
		default:
			return 0, 0
		}
	}
	return enter, leave
}

func (s *stroke) extendRun(point mgl64.Vec4) {
	p := point.Vec3().Mul(1 / point.W())
	if len(s.run) == 0 || !samePlace(p, s.run[len(s.run)-1]) {
		s.run = append(s.run, p)
	}
}

// samePlace is true of points that are too close on the screen to give a direction.
func samePlace(a, b mgl64.Vec3) bool {
	const closest = 1.0 / 256
	return a.Vec2().Sub(b.Vec2()).Len() < closest
}

func (s *stroke) finish() []spriteQuad {
	s.endRun()
	return s.quads
}

// A segment is a straight part of a run.
type segment struct {
	from, to          mgl64.Vec3
	direction, normal mgl64.Vec2
	length            float64
}

func (s *stroke) segment(i int) segment {
	from, to := s.run[i], s.run[i+1]
	span := to.Vec2().Sub(from.Vec2())
	direction := span.Normalize()
	return segment{from, to, direction, mgl64.Vec2{-direction.Y(), direction.X()}, span.Len()}
}

// A crossSection is where the rails pass a point of the run.
type crossSection struct {
	point    mgl64.Vec3
	side     mgl64.Vec2 // the step for each pixel of a rail's offset
	distance float64    // along the run
	skew     float64    // how much further along each pixel of offset is
}

func (s *stroke) endRun() {
	count := len(s.run) - 1
	closed := count > 2 && samePlace(s.run[0], s.run[count])
	distance := 0.0
	for i := range count {
		this := s.segment(i)
		start := crossSection{point: this.from, side: this.normal, distance: distance}
		end := crossSection{point: this.to, side: this.normal, distance: distance + this.length}
		if i > 0 || closed {
			start.side, _ = s.mitre(s.segment((i+count-1)%count), this, this.normal)
		}
		if i < count-1 || closed {
			next := s.segment((i + 1) % count)
			var mitred bool
			end.side, mitred = s.mitre(this, next, this.normal)
			if !mitred {
				s.bevel(end, this, next)
			}
		}
		start.skew, end.skew = start.side.Dot(this.direction), end.side.Dot(this.direction)
		s.connect(start, end)
		distance = math.Mod(end.distance, patternBits*s.patternScale)
	}
	s.run = s.run[:0]
}

// mitre returns the side along which two segments meet. If the corner is too sharp for that, or a segment too short,
// it returns square and false.
func (s *stroke) mitre(before, after segment, square mgl64.Vec2) (side mgl64.Vec2, ok bool) {
	const sharpestCosine = -0.7 // a turn of about 135°, whose point is 2.6 half widths long
	cosine := before.direction.Dot(after.direction)
	if cosine < sharpestCosine {
		return square, false
	}
	side = before.normal.Add(after.normal).Mul(1 / (1 + cosine))
	retreat := math.Abs(side.Dot(before.direction)) * s.width / 2
	if retreat > min(before.length, after.length)/2 {
		return square, false
	}
	return side, true
}

// bevel fills the gap on the outside of a corner between two square ends.
func (s *stroke) bevel(at crossSection, before, after segment) {
	outside := -math.Copysign(1, before.normal.Dot(after.direction))
	from, to := at, at
	from.side, to.side = before.normal.Mul(outside), after.normal.Mul(outside)
	outer := s.rails[len(s.rails)/2:]
	inner := rail{offset: 0, color: outer[0].color}
	for _, r := range outer {
		s.addQuad(from, to, inner, r)
		inner = r
	}
}

func (s *stroke) connect(from, to crossSection) {
	for i := 1; i < len(s.rails); i++ {
		s.addQuad(from, to, s.rails[i-1], s.rails[i])
	}
}

func (s *stroke) addQuad(from, to crossSection, a, b rail) {
	if a.offset != b.offset {
		s.quads = append(s.quads, spriteQuad{s.vertex(from, a), s.vertex(to, a), s.vertex(from, b), s.vertex(to, b)})
	}
}

func (s *stroke) vertex(at crossSection, r rail) spriteVertex {
	// The device is set up for sprites, whose pixel centres are at halves.
	const toCentre = 0.5
	place := at.point.Vec2().Add(at.side.Mul(r.offset))
	distance := at.distance + at.skew*r.offset + toCentre
	return spriteVertex{
		x:     float32(place.X() + toCentre),
		y:     float32(place.Y() + toCentre),
		z:     float32(at.point.Z()),
		color: r.color,
		u:     float32(distance / (patternBits * s.patternScale)),
		v:     0.5,
	}
}
