package xfile

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// maxEarClipped is the most corners that a concave face may have and still be cut with care, which takes cubic time.
const maxEarClipped = 64

// triangulate appends a polygon's n-2 triangles, as indices into it. A convex one becomes a fan, as in D3DX;
// a concave one, where a fan would spill over the outline, has its ears cut off first.
func triangulate(dst []int, polygon []uint32, positions []mgl32.Vec3) []int {
	if n := len(polygon); n > 3 && n <= maxEarClipped {
		return clipEars(dst, polygon, positions)
	}
	for i := 2; i < len(polygon); i++ {
		dst = append(dst, 0, i-1, i)
	}
	return dst
}

func clipEars(dst []int, polygon []uint32, positions []mgl32.Vec3) []int {
	at := func(corner int) mgl32.Vec3 { return positions[polygon[corner]] }
	var normal mgl32.Vec3
	var room [maxEarClipped]int
	left := room[:len(polygon)]
	for i := range left {
		left[i] = i
		normal = normal.Add(at(i).Sub(at(0)).Cross(at((i + 1) % len(left)).Sub(at(0))))
	}
	turn := func(a, b, c int) float32 { return at(b).Sub(at(a)).Cross(at(c).Sub(at(a))).Dot(normal) }
	isEar := func(a, b, c int) bool {
		return turn(a, b, c) >= 0 && !slices.ContainsFunc(left, func(q int) bool {
			return at(q) != at(a) && at(q) != at(b) && at(q) != at(c) && turn(a, b, q) >= 0 && turn(b, c, q) >= 0 && turn(c, a, q) >= 0
		})
	}
	convex := true
	for i := range left {
		convex = convex && turn(i, (i+1)%len(left), (i+2)%len(left)) >= 0
	}
	for tip := 1; !convex && len(left) > 3 && tip <= len(left); tip++ {
		if a, b, c := left[tip-1], left[tip%len(left)], left[(tip+1)%len(left)]; isEar(a, b, c) {
			dst = append(dst, a, b, c)
			left, tip = slices.Delete(left, tip%len(left), tip%len(left)+1), 0
		}
	}
	for i := 2; i < len(left); i++ {
		dst = append(dst, left[0], left[i-1], left[i])
	}
	return dst
}

// computeMissingNormals gives each vertex that has no normal the mean of its triangles', weighted by their angles there.
func (m *Mesh) computeMissingNormals() {
	missing := func(v Vertex) bool { return v.Normal == mgl32.Vec3{} }
	if !slices.ContainsFunc(m.Vertices, missing) {
		return
	}
	sums := make([]mgl32.Vec3, len(m.Positions))
	for triangle := range slices.Chunk(m.Triangles, 3) {
		corner := func(i int) uint32 { return m.Vertices[triangle[i%3]].Position }
		for i := range 3 {
			origin := m.Positions[corner(i)]
			a, b := unit(m.Positions[corner(i+1)].Sub(origin)), unit(m.Positions[corner(i+2)].Sub(origin))
			angle := math.Acos(float64(mgl32.Clamp(a.Dot(b), -1, 1)))
			sums[corner(i)] = sums[corner(i)].Add(unit(a.Cross(b)).Mul(float32(angle)))
		}
	}
	for i := range m.Vertices {
		v := &m.Vertices[i]
		if missing(*v) {
			v.Normal = unit(sums[v.Position])
		}
		if missing(*v) {
			v.Normal = mgl32.Vec3{0, 1, 0}
		}
	}
}

// unit normalises a vector, or returns zero if it has no direction.
func unit(v mgl32.Vec3) mgl32.Vec3 {
	x, y, z := float64(v[0]), float64(v[1]), float64(v[2])
	length := math.Sqrt(x*x + y*y + z*z)
	if !(length > 0 && length < math.MaxFloat64) {
		return mgl32.Vec3{}
	}
	return mgl32.Vec3{float32(x / length), float32(y / length), float32(z / length)}
}
