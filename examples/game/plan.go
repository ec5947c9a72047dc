package main

import (
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9"
)

const columns, rows = 17, 12

// plan is the level from above, a unit to a character: # is a wall, o and b are orange and blue
// lamps, * is a gem, w a wisp's lair and @ the start. Columns run along +x and rows along -z.
var plan = [rows]string{
	"########w########",
	"#*  #     #    *#",
	"# b    *     o  #",
	"#   #     #     #",
	"## ### ## ### ###",
	"#        *      #",
	"w *  #  o  #  b w",
	"#     @*     *  #",
	"#  b #     #    #",
	"#        *    o #",
	"#*              #",
	"###########w#####",
}

// center returns the middle of a cell's floor.
func center(cell image.Point) mgl32.Vec3 {
	return mgl32.Vec3{float32(cell.X) + 0.5, 0, -float32(cell.Y) - 0.5}
}

// cellAt returns the cell that a point is in, or over.
func cellAt(p mgl32.Vec3) image.Point {
	return image.Pt(int(math.Floor(float64(p.X()))), int(math.Floor(float64(-p.Z()))))
}

// find returns the middles of the cells that hold a character.
func find(mark rune) (places []mgl32.Vec3) {
	for row, line := range plan {
		for column, c := range line {
			if c == mark {
				places = append(places, center(image.Pt(column, row)))
			}
		}
	}
	return places
}

// solid reports whether a cell is a wall, a lair within one, or outside.
func solid(cell image.Point) bool {
	if !cell.In(image.Rect(0, 0, columns, rows)) {
		return true
	}
	mark := plan[cell.Y][cell.X]
	return mark == '#' || mark == 'w'
}

var neighbours = []image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}

// route returns a way with the fewest steps to the open cell that is nearest a goal. It is never empty.
func route(from, goal mgl32.Vec3) []mgl32.Vec3 {
	start := cellAt(from)
	best, cameFrom := start, map[image.Point]image.Point{start: start}
	for queue := []image.Point{start}; len(queue) > 0; queue = queue[1:] {
		cell := queue[0]
		if center(cell).Sub(goal).Len() < center(best).Sub(goal).Len() {
			best = cell
		}
		for _, step := range neighbours {
			next := cell.Add(step)
			cutsCorner := solid(image.Pt(next.X, cell.Y)) || solid(image.Pt(cell.X, next.Y))
			_, seen := cameFrom[next]
			if !seen && !solid(next) && !cutsCorner {
				cameFrom[next] = cell
				queue = append(queue, next)
			}
		}
	}
	way := []mgl32.Vec3{center(best)}
	for cell := cameFrom[best]; cell != start; cell = cameFrom[cell] {
		way = append(way, center(cell))
	}
	slices.Reverse(way)
	return way
}

// mapCoords returns the texture coordinates of a point in a picture of the whole plan.
func mapCoords(p mgl32.Vec3) mgl32.Vec2 { return mgl32.Vec2{p.X() / columns, -p.Z() / rows} }

// lamps are baked into the light map, and are also the device's lights for what moves.
var lamps = append(lampsAt('o', 0xffffa850), lampsAt('b', 0xff58a0ff)...)

func lampsAt(mark rune, color d3d9.Color) (lights []d3d9.Light) {
	for _, place := range find(mark) {
		lights = append(lights, d3d9.Light{
			Type: d3d9.LIGHT_POINT, Position: place.Add(mgl32.Vec3{0, 1.5, 0}), Diffuse: color.Value(),
			Range: 20, Attenuation0: 0.3, Attenuation2: 0.2,
		})
	}
	return lights
}
