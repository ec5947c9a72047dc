package texture

import (
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/ref/internal/exact"
	"github.com/cascade9/cascade9/d3d9/ref/internal/lanes"
)

// cubeFaces has the direction of each face, and those in which its u and v grow.
var cubeFaces = [6]struct{ out, u, v exact.Vec }{
	d3d9.CUBEMAP_FACE_POSITIVE_X: {exact.Vec{X: 1}, exact.Vec{Z: -1}, exact.Vec{Y: -1}},
	d3d9.CUBEMAP_FACE_NEGATIVE_X: {exact.Vec{X: -1}, exact.Vec{Z: 1}, exact.Vec{Y: -1}},
	d3d9.CUBEMAP_FACE_POSITIVE_Y: {exact.Vec{Y: 1}, exact.Vec{X: 1}, exact.Vec{Z: 1}},
	d3d9.CUBEMAP_FACE_NEGATIVE_Y: {exact.Vec{Y: -1}, exact.Vec{X: 1}, exact.Vec{Z: -1}},
	d3d9.CUBEMAP_FACE_POSITIVE_Z: {exact.Vec{Z: 1}, exact.Vec{X: 1}, exact.Vec{Y: -1}},
	d3d9.CUBEMAP_FACE_NEGATIVE_Z: {exact.Vec{Z: -1}, exact.Vec{X: -1}, exact.Vec{Y: -1}},
}

func faceOf(direction exact.Vec) d3d9.CubeMapFace {
	face, major := d3d9.CUBEMAP_FACE_POSITIVE_X, direction.X
	if exact.Abs(direction.Y) >= exact.Abs(major) {
		face, major = d3d9.CUBEMAP_FACE_POSITIVE_Y, direction.Y
	}
	if exact.Abs(direction.Z) >= exact.Abs(major) {
		face, major = d3d9.CUBEMAP_FACE_POSITIVE_Z, direction.Z
	}
	if major < 0 {
		face++
	}
	return face
}

// onFace returns where a direction meets the plane of a face.
func onFace(direction exact.Vec, face d3d9.CubeMapFace) exact.Vec {
	f := &cubeFaces[face]
	scale := 0.5 / max(exact.Abs(direction.Dot3(f.out)), exact.Tiny)
	return exact.Vec{X: exact.Mul(direction.Dot3(f.u), scale) + 0.5, Y: exact.Mul(direction.Dot3(f.v), scale) + 0.5}
}

// onOneFace puts three directions on the face of the first.
func onOneFace(a, b, c exact.Vec) (_, _, _ exact.Vec) {
	face := faceOf(a)
	return onFace(a, face), onFace(b, face), onFace(c, face)
}

// gradientOnFace returns the derivative of onFace along a change of the direction.
func gradientOnFace(direction, change exact.Vec) exact.Vec {
	f := &cubeFaces[faceOf(direction)]
	major := max(direction.Dot3(f.out), exact.Tiny)
	across := change.Plus(-change.Dot3(f.out)/major, direction)
	return exact.Vec{X: across.Dot3(f.u), Y: across.Dot3(f.v)}.Scale(0.5 / major)
}

// onFaces turns directions into u, v and the number of a face.
func onFaces(n lanes.Count, directions lanes.Rows, w *Workspace) lanes.Rows {
	out := w.onFaces.Rows()
	for lane := range int(n) {
		direction := directionAt(directions, lane)
		face := faceOf(direction)
		at := onFace(direction, face)
		out[0][lane], out[1][lane], out[2][lane] = at.X, at.Y, float32(face)
	}
	return out
}

func directionAt(directions lanes.Rows, lane int) exact.Vec {
	return exact.Vec{X: directions[0][lane], Y: directions[1][lane], Z: directions[2][lane]}
}

// findZeroDirections makes exactly zero a direction that is within 1/1024 pixel of where it is
// zero. Otherwise the rounding of interpolation would choose its face.
func findZeroDirections(n lanes.Count, directions lanes.Rows, w *Workspace) lanes.Rows {
	out := w.directions.Rows()
	for first := 0; first < int(n); first += lanes.PerQuad {
		origin := directionAt(directions, first)
		perX, perY := directionAt(directions, first+1).Sub(origin), directionAt(directions, first+2).Sub(origin)
		for lane := first; lane < first+lanes.PerQuad; lane++ {
			at := directionAt(directions, lane)
			if nearZero(at.X, perX.X, perY.X) && nearZero(at.Y, perX.Y, perY.Y) && nearZero(at.Z, perX.Z, perY.Z) {
				at = exact.Vec{}
			}
			out.Put(lane, at)
		}
	}
	return out
}

func nearZero(v, perX, perY float32) bool {
	return exact.Abs(v) <= (exact.Abs(perX)+exact.Abs(perY))/1024
}
