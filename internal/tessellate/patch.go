package tessellate

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Two rules keep edges closed. Every product is rounded by a conversion, so that no compiler fuses it with a sum.
// And on an edge each sum has at most two terms that are not zero, so that the order of the corners does not matter.

// weights are barycentric coordinates.
type weights [3]float64

// weigh leaves out a corner that has no weight, even an infinite one.
func weigh(value, weight float64) float64 {
	if weight == 0 {
		return 0
	}
	return float64(value * weight)
}

func interpolate(a, b, c mgl32.Vec4, at weights) mgl32.Vec4 {
	var result mgl32.Vec4
	for i := range result {
		result[i] = float32(weigh(float64(a[i]), at[0]) + weigh(float64(b[i]), at[1]) + weigh(float64(c[i]), at[2]))
	}
	return result
}

type vector struct{ x, y, z float64 }

func vectorOf(v mgl32.Vec4) vector { return vector{float64(v[0]), float64(v[1]), float64(v[2])} }

// store leaves the element's w as it is.
func (v vector) store(element *mgl32.Vec4) {
	*element = mgl32.Vec4{float32(v.x), float32(v.y), float32(v.z), element[3]}
}

func (v vector) plus(u vector) vector   { return vector{v.x + u.x, v.y + u.y, v.z + u.z} }
func (v vector) minus(u vector) vector  { return vector{v.x - u.x, v.y - u.y, v.z - u.z} }
func (v vector) times(f float64) vector { return vector{weigh(v.x, f), weigh(v.y, f), weigh(v.z, f)} }
func (v vector) dot(u vector) float64   { return float64(v.x*u.x) + float64(v.y*u.y) + float64(v.z*u.z) }

// unit leaves the zero vector as it is.
func (v vector) unit() vector {
	length := math.Sqrt(v.dot(v))
	if length == 0 {
		return v
	}
	return v.times(1 / length)
}

// patch has the control points of a triangle. Edge i runs from corner i to the next.
type patch struct {
	corners            [3]vector
	nearStart, nearEnd [3]vector // of each edge
	middle             vector
	normals            [3]vector
	edgeNormals        [3]vector
}

func next(corner int) int { return (corner + 1) % 3 }

func newPatch(vertices [3][]mgl32.Vec4, s *Settings) patch {
	var p patch
	for i, vertex := range vertices {
		p.corners[i] = vectorOf(vertex[s.Position])
		p.normals[i] = vectorOf(vertex[s.Normal]).unit()
	}
	var edgeMean, cornerMean vector
	for i, start := range p.corners {
		end := p.corners[next(i)]
		p.nearStart[i] = controlPoint(start, end, p.normals[i])
		p.nearEnd[i] = controlPoint(end, start, p.normals[next(i)])
		p.edgeNormals[i] = mirror(p.normals[i].plus(p.normals[next(i)]), end.minus(start)).unit()
		edgeMean = edgeMean.plus(p.nearStart[i].plus(p.nearEnd[i]).times(1.0 / 6))
		cornerMean = cornerMean.plus(start.times(1.0 / 3))
	}
	p.middle = edgeMean.plus(edgeMean.minus(cornerMean).times(0.5))
	return p
}

// controlPoint goes a third of the way along an edge, and drops onto the tangent plane of the corner it came from.
func controlPoint(from, to, normal vector) vector {
	height := to.minus(from).dot(normal)
	return from.times(2).plus(to).minus(normal.times(height)).times(1.0 / 3)
}

// mirror reflects v in the plane that is perpendicular to an edge.
func mirror(v, edge vector) vector {
	lengthSquared := edge.dot(edge)
	if lengthSquared == 0 {
		return v
	}
	return v.minus(edge.times(2 * edge.dot(v) / lengthSquared))
}

func (p *patch) position(at weights) vector {
	var corners, edges vector
	for i, u := range at {
		v := at[next(i)]
		corners = corners.plus(p.corners[i].times(u * u * u))
		edges = edges.plus(p.nearStart[i].times(3 * u * u * v).plus(p.nearEnd[i].times(3 * v * v * u)))
	}
	return corners.plus(edges).plus(p.middle.times(6 * at[0] * at[1] * at[2]))
}

// normal weighs the edges' normals by uv, as the paper does, where a Bézier triangle would have 2uv.
func (p *patch) normal(at weights, quadratic bool) vector {
	var corners, edges vector
	for i, u := range at {
		if quadratic {
			corners = corners.plus(p.normals[i].times(u * u))
			edges = edges.plus(p.edgeNormals[i].times(u * at[next(i)]))
		} else {
			corners = corners.plus(p.normals[i].times(u))
		}
	}
	return corners.plus(edges).unit()
}
