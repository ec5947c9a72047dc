package hall

import (
	"image"
	"slices"

	"github.com/cascade9/cascade9/internal/demos/internal/art"
)

// pack moves rectangles from the origin into rows, tallest first, and returns the room they need.
func pack(places []image.Rectangle) image.Rectangle {
	const width = 512
	order := make([]*image.Rectangle, len(places))
	for i := range places {
		order[i] = &places[i]
	}
	slices.SortStableFunc(order, func(a, b *image.Rectangle) int { return b.Dy() - a.Dy() })
	var at image.Point
	bottom := 0
	for _, r := range order {
		if at.X+r.Dx() > width {
			at = image.Pt(0, bottom)
		}
		*r = r.Add(at)
		at.X, bottom = r.Max.X, max(bottom, r.Max.Y)
	}
	return image.Rect(0, 0, width, bottom)
}

func (b *block) distance(p vec) float32 {
	x := art.Abs(p[0]-b.centre[0]) - b.size[0]/2
	y := art.Abs(p[1]-b.centre[1]) - b.size[1]/2
	z := art.Abs(p[2]-b.centre[2]) - b.size[2]/2
	return vec{max(x, 0), max(y, 0), max(z, 0)}.Len()
}

// toObstacle returns the distance to the nearest thing that stands in the room.
func toObstacle(p vec) float32 {
	column := min(max(int((p[2]-firstColumn)/bay+0.5), 0), columns-1)
	q := vec{art.Abs(p[0]) - columnX, p[1], p[2] - float32(firstColumn+bay*column)}
	d := max(art.Hypot(q[0], q[2])-columnRadius, p[1]-aisleHeight)
	d = min(d, columnBlocks[min(int(max(p[1], 0)/2), 1)].distance(q))
	d = min(d, art.Hypot(max(art.Abs(q[0])-0.32, 0), max(art.Abs(p[1]-3.9)-0.2, 0))) // the beam
	if p[2] < 4 {
		return min(d, 5.2-p[2]) // the altar is no nearer than that
	}
	for i := range loneBlocks {
		d = min(d, loneBlocks[i].distance(p))
	}
	return d
}

// toShell returns the distance to the floor, the walls or the roof.
func toShell(p vec) float32 {
	roof := max(aisleHeight-p[1], vaultRadius-art.Hypot(p[0], p[1]-aisleHeight))
	return min(p[1], halfWidth-art.Abs(p[0]), halfLength-p[2], roof)
}

// visible returns how much of a light of some angular radius shows along a ray. The nearer that the
// ray passes to an obstacle, the less.
func visible(from, direction vec, distance, radius float32) float32 {
	seen := float32(1)
	for t := float32(0.08); t < distance && seen > 0.01; {
		d := toObstacle(from.Add(direction.Mul(t)))
		seen = min(seen, d/(radius*t))
		t += max(d, 0.05)
	}
	return art.Step(0, 1, seen)
}

// openness returns how far a point is from corners, which little stray light reaches.
func openness(p, normal vec) float32 {
	open := float32(1)
	for _, reach := range [...]float32{0.06, 0.15, 0.3, 0.55, 0.9} {
		q := p.Add(normal.Mul(reach))
		open -= 0.17 * (1 - min(max(min(toObstacle(q), toShell(q))/reach, 0), 1))
	}
	return open
}

// throughGlass returns the light of the windows along a cone of rays.
func throughGlass(p, direction vec, radius float32, rays int) (light vec) {
	const goldenAngle = 2.39996
	side := direction.Cross(vec{0, 1, 0}).Normalize()
	up, reach := side.Cross(direction), float32(0)
	for i := range rays {
		r, a := radius*art.Pow((float32(i)+0.5)/float32(rays), 0.5), goldenAngle*float32(i)
		glass, distance := through(p, direction.Add(side.Mul(r*art.Cos(a))).Add(up.Mul(r*art.Sin(a))))
		light, reach = light.Add(glass), max(reach, distance)
	}
	return light.Mul(visible(p, direction, reach, 2*radius) / float32(rays))
}

// source is a light that falls off with the square of the distance.
type source struct {
	at, color vec
	size      float32
	shadows   bool
}

// sources are the lamps, the sky in each window, and the sun's bounce from the floor beneath it.
var sources = func() (all []source) {
	for _, at := range Lamps {
		all = append(all, source{at, vec{2.1, 0.85, 0.24}, 0.35, true})
	}
	for _, w := range windows {
		middle := w.centre.Sub(vec{0, w.height / 3, 0})
		all = append(all, source{middle.Add(w.inward().Mul(0.7)), vec{0.3, 0.45, 0.85}.Mul(w.radius * 1.1), 0.9, true})
		if w != rose {
			onFloor := middle.Add(Sunlight.Mul((middle.Y() - 0.1) / -Sunlight.Y()))
			all = append(all, source{onFloor, vec{0.62, 0.42, 0.24}, 1.5, false})
		}
	}
	return all
}()

// lightAt returns the light that falls on a point, in linear units.
func lightAt(p, normal vec) vec {
	open := openness(p, normal)
	light := vec{0.028, 0.034, 0.062}.Mul(open * open)
	p = p.Add(normal.Mul(0.02))
	for _, s := range sources {
		to := s.at.Sub(p)
		distance := to.Len()
		strength := to.Dot(normal) / distance / (distance*distance + s.size*s.size)
		if strength <= 0 {
			continue
		}
		if s.shadows {
			strength *= visible(p, to.Mul(1/distance), distance, min(0.4*s.size/distance, 0.3))
		}
		light = light.Add(s.color.Mul(strength * open))
	}
	facing := -Sunlight.Dot(normal)
	if facing > 0 {
		glass := throughGlass(p, Sunlight.Mul(-1), 0.012, 10)
		light = light.Add(art.Times(art.Times(glass, glass), vec{5.2, 4.3, 3.3}).Mul(facing))
	}
	return light
}

// bake lights a shape into its place in the light map.
func bake(m *image.NRGBA, place image.Rectangle, shape art.Shape) {
	encode := func(linear float32) float32 { return art.Pow(linear, 1/2.0) / 2 }
	art.Parallel(place.Dy(), func(y int) {
		for x := range place.Dx() {
			u, v := float32(x)/float32(place.Dx()-1), float32(y)/float32(place.Dy()-1)
			light := lightAt(shape(u, v), shape.Normal(u, v))
			color := vec{encode(light[0]), encode(light[1]), encode(light[2])}
			art.Put(m, place.Min.X+x, place.Min.Y+y, color, encode(light.Dot(vec{0.3, 0.59, 0.11})))
		}
	})
}

// bakeSheen paints the blurred windows and lamps that the floor mirrors. A specular light map is
// right for one place of the eye, and passes for the places near it.
func bakeSheen() image.Image {
	eye := vec{0.85, 1.95, -4.6}
	return art.Paint(96, 160, func(u, v float32) (vec, float32) {
		p := vec{halfWidth * (2*u - 1), 0.02, halfLength * (1 - 2*v)}
		ray := art.Times(p.Sub(eye), vec{1, -1, 1}).Normalize()
		light := throughGlass(p, ray, 0.07, 24).Mul(0.6)
		for _, lamp := range Lamps {
			miss := art.Times(lamp.Sub(p).Normalize().Sub(ray), vec{28, 9, 9}).Len()
			light = light.Add(vec{0.8, 0.45, 0.16}.Mul(1 / art.Pow(1+miss*miss, 2)))
		}
		return light.Mul(art.Pow(1-ray.Y(), 1.5)), 1
	})
}
