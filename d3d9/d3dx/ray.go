package d3dx

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// A Ray starts at Origin and runs without end along Direction. Distances along it count in lengths of Direction. A ray
// with no direction hits nothing.
type Ray struct{ Origin, Direction mgl32.Vec3 }

// At returns the point at a distance along the ray.
func (r Ray) At(distance float32) mgl32.Vec3 { return r.Origin.Add(r.Direction.Mul(distance)) }

// Transform returns the ray in another space, such as a model's own, given the inverse of its world matrix. The
// direction is scaled with the space, so a distance names the same point before and after.
func (r Ray) Transform(m mgl32.Mat4) Ray {
	return Ray{mgl32.TransformCoordinate(r.Origin, m), mgl32.TransformNormal(r.Direction, m)}
}

// A Hit is where a ray meets a triangle.
type Hit struct {
	Face     int     // which triangle of a mesh it is; 0 for a lone one
	U, V     float32 // the point is p0 + U·(p1 − p0) + V·(p2 − p0)
	Distance float32 // see [Ray.At]
}

// IntersectTri finds where a ray meets a triangle, from either side. Edges count, so no ray slips between two
// triangles that share one.
func IntersectTri(p0, p1, p2 mgl32.Vec3, ray Ray) (hit Hit, ok bool) {
	origin, direction := preciseVec3(ray.Origin), preciseVec3(ray.Direction)
	a, b, c := preciseVec3(p0).Sub(origin), preciseVec3(p1).Sub(origin), preciseVec3(p2).Sub(origin)

	// Each corner weighs as much as the volume between the ray and the opposite edge.
	w0, w1, w2 := signedVolume(direction, b, c), signedVolume(direction, c, a), signedVolume(direction, a, b)
	inside := min(w0, w1, w2) >= 0 || max(w0, w1, w2) <= 0
	total := w0 + w1 + w2
	if !inside || total == 0 {
		return Hit{}, false
	}
	distance := signedVolume(a, b, c) / total
	if !(distance >= 0) {
		return Hit{}, false
	}
	return Hit{U: float32(w1 / total), V: float32(w2 / total), Distance: float32(distance)}, true
}

// signedVolume returns a · (b × c). The conversions keep the compiler from fusing a product with a sum, so that
// swapping b and c changes the sign and nothing else.
func signedVolume(a, b, c mgl64.Vec3) float64 {
	return a.Dot(mgl64.Vec3{
		float64(b[1]*c[2]) - float64(b[2]*c[1]),
		float64(b[2]*c[0]) - float64(b[0]*c[2]),
		float64(b[0]*c[1]) - float64(b[1]*c[0]),
	})
}

// BoxBoundProbe returns the distance at which a ray enters a box, which is 0 if it starts inside.
func BoxBoundProbe(box Bounds, ray Ray) (distance float32, ok bool) {
	if box.Empty() || ray.Direction == (mgl32.Vec3{}) {
		return 0, false
	}
	origin := preciseVec3(ray.Origin)
	toMin, toMax := preciseVec3(box.Min).Sub(origin), preciseVec3(box.Max).Sub(origin)
	enter, leave := 0.0, math.Inf(1)
	for axis, speed := range preciseVec3(ray.Direction) {
		if speed == 0 {
			between := toMin[axis] <= 0 && toMax[axis] >= 0
			if !between {
				return 0, false
			}
			continue
		}
		atMin, atMax := toMin[axis]/speed, toMax[axis]/speed
		enter = max(enter, min(atMin, atMax))
		leave = min(leave, max(atMin, atMax))
	}
	if !(enter <= leave) {
		return 0, false
	}
	return float32(enter), true
}

// SphereBoundProbe returns the distance at which a ray enters a sphere, which is 0 if it starts inside.
func SphereBoundProbe(center mgl32.Vec3, radius float32, ray Ray) (distance float32, ok bool) {
	if radius < 0 || ray.Direction == (mgl32.Vec3{}) {
		return 0, false
	}
	direction := preciseVec3(ray.Direction)
	toCenter := preciseVec3(center).Sub(preciseVec3(ray.Origin))
	closest := toCenter.Dot(direction) / direction.LenSqr()
	miss := toCenter.Sub(direction.Mul(closest))
	halfChord := math.Sqrt((float64(radius)*float64(radius) - miss.LenSqr()) / direction.LenSqr())
	if !(closest+halfChord >= 0) { // the sphere is behind, or the root is NaN because the ray passes it by
		return 0, false
	}
	return float32(max(closest-halfChord, 0)), true
}
