package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9"
)

const columns, rows = 17, 12

// plan is the level from above, a unit to a character: # is a wall, o and b are orange and blue
// lamps, * is a gem and @ the start. Columns run along +x and rows along -z.
var plan = [rows]string{
	"#################",
	"#*  #     #    *#",
	"# b    *     o  #",
	"#   #     #     #",
	"## ### ## ### ###",
	"#        *      #",
	"# *  #  o  #  b #",
	"#     @*     *  #",
	"#  b #     #    #",
	"#        *    o #",
	"#*              #",
	"#################",
}

// center returns the middle of a cell's floor.
func center(column, row int) mgl32.Vec3 {
	return mgl32.Vec3{float32(column) + 0.5, 0, -float32(row) - 0.5}
}

// find returns the cells that hold a character.
func find(mark rune) (cells []mgl32.Vec3) {
	for row, line := range plan {
		for column, c := range line {
			if c == mark {
				cells = append(cells, center(column, row))
			}
		}
	}
	return cells
}

// solid reports whether a point is in, or over, a wall or the outside.
func solid(p mgl32.Vec3) bool {
	column, row := int(math.Floor(float64(p.X()))), int(math.Floor(float64(-p.Z())))
	return column < 0 || column >= columns || row < 0 || row >= rows || plan[row][column] == '#'
}

// mapCoords returns the texture coordinates of a point in a picture of the whole plan.
func mapCoords(p mgl32.Vec3) mgl32.Vec2 { return mgl32.Vec2{p.X() / columns, -p.Z() / rows} }

// lamps are baked into the light map, and are also the device's lights for what moves.
var lamps = append(lampsAt('o', 0xffffa850), lampsAt('b', 0xff58a0ff)...)

func lampsAt(mark rune, color d3d9.Color) (lights []d3d9.Light) {
	for _, cell := range find(mark) {
		lights = append(lights, d3d9.Light{
			Type: d3d9.LIGHT_POINT, Position: cell.Add(mgl32.Vec3{0, 1.5, 0}), Diffuse: color.Value(),
			Range: 20, Attenuation0: 0.3, Attenuation2: 0.2,
		})
	}
	return lights
}
