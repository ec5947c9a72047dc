package polygon

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// Normal returns the unit normal of a polygon that is clockwise in left-handed space, or zero if it has no area.
func Normal(polygon []uint32, positions []mgl32.Vec3) mgl32.Vec3 {
	origin := widen(positions[polygon[0]])
	var sum mgl64.Vec3
	for i := 2; i < len(polygon); i++ {
		a := widen(positions[polygon[i-1]]).Sub(origin)
		b := widen(positions[polygon[i]]).Sub(origin)
		sum = sum.Add(a.Cross(b))
	}
	return direction(sum)
}

// Angle returns that between the two edges at a polygon's corner, in radians.
func Angle(polygon []uint32, positions []mgl32.Vec3, corner int) float32 {
	n := len(polygon)
	here := positions[polygon[corner]]
	a := Unit(positions[polygon[(corner+1)%n]].Sub(here))
	b := Unit(positions[polygon[(corner+n-1)%n]].Sub(here))
	return float32(math.Acos(float64(mgl32.Clamp(a.Dot(b), -1, 1))))
}

// SmoothNormals gives each position the mean of its triangles' normals, weighted by their angles there.
func SmoothNormals(triangles []uint32, positions []mgl32.Vec3) []mgl32.Vec3 {
	normals := make([]mgl32.Vec3, len(positions))
	for triangle := range slices.Chunk(triangles, 3) {
		normal := Normal(triangle, positions)
		for i, here := range triangle {
			normals[here] = normals[here].Add(normal.Mul(Angle(triangle, positions, i)))
		}
	}
	for i, sum := range normals {
		normals[i] = UnitOrUp(sum)
	}
	return normals
}

// Unit normalises a vector, or returns zero if it has no direction.
func Unit(v mgl32.Vec3) mgl32.Vec3 { return direction(widen(v)) }

// UnitOrUp is like Unit, but returns +y in place of zero.
func UnitOrUp(v mgl32.Vec3) mgl32.Vec3 {
	v = Unit(v)
	if v == (mgl32.Vec3{}) {
		return mgl32.Vec3{0, 1, 0}
	}
	return v
}

func direction(v mgl64.Vec3) mgl32.Vec3 {
	length := v.Len()
	if !(length > 0 && length < math.MaxFloat64) {
		return mgl32.Vec3{}
	}
	return mgl32.Vec3{float32(v[0] / length), float32(v[1] / length), float32(v[2] / length)}
}

func widen(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }
