package hall

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/internal/demos/internal/art"
)

// window is a half circle on top of a rectangle, or a whole circle if that has no height.
type window struct {
	centre, right  vec // of the circle, and along the wall
	radius, height float32
}

const lancetRadius, lancetHeight, lancetY = 0.62, 1.85, 3.05

var (
	rose    = window{vec{0, 4.15, halfLength}, vec{1, 0, 0}, 1.45, 0}
	windows = [...]window{lancet(-1.5), lancet(1.5), lancet(4.5), lancet(-4.5), rose}
)

func lancet(z float32) window {
	return window{vec{-halfWidth, lancetY, z}, vec{0, 0, 1}, lancetRadius, lancetHeight}
}

func (w window) inward() vec { return w.right.Cross(vec{0, -1, 0}) }

func (w window) place(p mgl32.Vec2) vec {
	return w.centre.Add(w.right.Mul(p.X())).Add(vec{0, p.Y(), 0})
}

// outline goes clockwise round the window, grown by a margin.
func (w window) outline(t, margin float32) mgl32.Vec2 {
	r := w.radius + margin
	p := mgl32.Vec2{-r * art.Cos(t*art.Turn), r * art.Sin(t*art.Turn)}
	if w.height == 0 || t <= 0.5 {
		return p
	}
	sill := -w.height - margin
	corners := [...]mgl32.Vec2{{r, 0}, {r, sill}, {0, sill}, {-r, sill}, {-r, 0}}
	i := min(int((t-0.5)*8), 3)
	return corners[i].Add(corners[i+1].Sub(corners[i]).Mul((t-0.5)*8 - float32(i)))
}

// frame is the moulding round the window.
func (w window) frame(u, v float32) vec {
	return w.place(w.outline(u, 0.1+0.11*art.Cos(v*art.Turn/2))).Add(w.inward().Mul(0.1 * art.Sin(v*art.Turn/2)))
}

// color returns the glass at a point of the window's plane, and black outside it.
func (w window) color(p mgl32.Vec2) vec {
	if w.height == 0 {
		return roseGlass(p.Mul(1 / w.radius))
	}
	inside := min(w.radius-art.Hypot(p.X(), max(p.Y(), 0)), p.Y()+w.height)
	if inside <= 0 {
		return vec{}
	}
	const pane, border = 0.5, 0.12
	a, b := (p.X()+0.75*p.Y())/pane, (p.X()-0.75*p.Y())/pane
	lead := pane * min(0.5-art.Abs(art.Fract(a)-0.5), 0.5-art.Abs(art.Fract(b)-0.5))
	panes := [...]uint32{0xffeab8, 0x4aa0ff, 0xffeab8, 0xff5a48, 0xfff2d0, 0x58d098}
	glass := art.RGB(panes[((art.Floor(a)-art.Floor(b))%6+6)%6])
	if inside < border {
		glass, lead = art.RGB(0xffb43c), 1
	}
	return glass.Mul(art.Lerp(0.1, 1, art.Step(0.006, 0.02, min(lead, art.Abs(inside-border)))))
}

// roseGlass is petals in rings, within the unit circle.
func roseGlass(p mgl32.Vec2) vec {
	r, turns := p.Len(), float32(math.Atan2(float64(p.Y()), float64(p.X())))/art.Turn
	if r > 1 {
		return vec{}
	}
	glass, lead := art.Ramp(r, 0x58b0ff, 0x2858d8, 0x2038a0), float32(1)
	for _, ring := range [...]struct {
		count, shift, radius, length, width float32
		inner, outer                        uint32
	}{
		{24, 0.5, 0.89, 0.085, 0.085, 0xfff0b0, 0xffa830},
		{12, 0.5, 0.7, 0.075, 0.06, 0xc8ffe0, 0x38c890},
		{12, 0, 0.5, 0.28, 0.115, 0xffd0a0, 0xf03848},
		{1, 0, 0, 0.19, 0.19, 0xffffff, 0xffc848},
	} {
		angle := (art.Fract(turns*ring.count+ring.shift+0.5) - 0.5) * art.Turn / ring.count
		d := art.Hypot((r*art.Cos(angle)-ring.radius)/ring.length, r*art.Sin(angle)/ring.width)
		lead = min(lead, art.Abs(d-1)*ring.width)
		if d < 1 {
			glass = art.Ramp(d, ring.inner, ring.outer)
		}
	}
	return glass.Mul(art.Lerp(0.08, 1, art.Step(0.005, 0.016, lead)))
}

// through returns the glass that a ray from inside meets, or black if it meets a wall.
func through(from, direction vec) (glass vec, distance float32) {
	for _, w := range windows {
		in := w.inward()
		if direction.Dot(in) < 0 {
			distance = w.centre.Sub(from).Dot(in) / direction.Dot(in)
			hit := from.Add(direction.Mul(distance)).Sub(w.centre)
			p := mgl32.Vec2{hit.Dot(w.right), hit.Y()}
			if art.Abs(p.X()) < w.radius && p.Y() < w.radius {
				return w.color(p), distance
			}
		}
	}
	return vec{}, 0
}

// The picture of the glass has a lancet on its left and the rose on its right.
const glassWidth, glassHeight, lancetLeft = 4.5, 3, 0.75

func (w window) coordinates(p mgl32.Vec2) mgl32.Vec2 {
	centre := mgl32.Vec2{lancetLeft, lancetLeft}
	if w == rose {
		centre = mgl32.Vec2{3, 1.5}
	}
	return mgl32.Vec2{(centre.X() + p.X()) / glassWidth, (centre.Y() - p.Y()) / glassHeight}
}

func paintGlass() image.Image {
	return art.Paint(480, 320, func(u, v float32) (vec, float32) {
		w := lancet(0)
		if u > 2*lancetLeft/glassWidth {
			w = rose
		}
		origin := w.coordinates(mgl32.Vec2{})
		p := mgl32.Vec2{(u - origin.X()) * glassWidth, (origin.Y() - v) * glassHeight}
		return w.color(p).Mul(0.85 + 0.4*art.Noise(p.Mul(9).Vec3(0), 2)), 1
	})
}

// addGlass fills the windows, and hangs faint sheets along the sunbeams, streaked by the glass.
func (h *Hall) addGlass() {
	for _, w := range windows {
		h.Windows.Grid(64, 1, func(u, v float32) art.Vertex {
			p := w.outline(u, 0).Mul(1 - v)
			return art.Vertex{Position: w.place(p).Add(w.inward().Mul(0.02)), Color: 0xffffffff, UV: w.coordinates(p)}
		})
		for sheet := 0; sheet < 4 && w != rose; sheet++ {
			h.Shafts.Grid(4, 6, func(u, v float32) art.Vertex {
				p := mgl32.Vec2{0.27*float32(sheet) - 0.44, art.Lerp(0.42, -w.height, v)}
				from := w.place(p)
				strength := 0.055 * art.Lerp(1, 0.12, u) * art.Step(0, 0.15, min(v, 1-v))
				position := from.Add(Sunlight.Mul(u * from.Y() / -Sunlight.Y()))
				return art.Vertex{Position: position, Color: art.Pack(art.Grey(strength), 1), UV: w.coordinates(p)}
			})
		}
	}
}
