package simplify

import "github.com/go-gl/mathgl/mgl64"

// A quadric sums the weighted squared distances of a point from a set of planes (Garland and Heckbert, 1997).
type quadric struct {
	sum    mgl64.Mat4
	weight float64
}

// planeQuadric is the quadric of the plane through a point. A zero normal gives the empty one.
func planeQuadric(point, normal mgl64.Vec3, weight float64) quadric {
	if normal.Len() == 0 {
		return quadric{}
	}
	normal = normal.Normalize()
	plane := normal.Vec4(-normal.Dot(point))
	return quadric{plane.OuterProd4(plane.Mul(weight)), weight}
}

func (q *quadric) add(other quadric) {
	q.sum = q.sum.Add(other.sum)
	q.weight += other.weight
}

func (q *quadric) at(point mgl64.Vec3) float64 {
	p := point.Vec4(1)
	return p.Dot(q.sum.Mul4x1(p))
}
