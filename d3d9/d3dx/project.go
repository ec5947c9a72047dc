package d3dx

import (
	"github.com/cascade9/cascade9/d3d9"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// Project returns the pixel and the depth at which a point of a model is drawn. Pixel centres are at whole numbers. A
// point is in front of the camera, and within its range, if the depth is from the viewport's MinZ to its MaxZ.
func Project(point mgl32.Vec3, viewport d3d9.Viewport, projection, view, world mgl32.Mat4) mgl32.Vec3 {
	toScreen := viewportMatrix(viewport).Mul4(clipMatrix(projection, view, world))
	return roundedVec3(mgl64.TransformCoordinate(preciseVec3(point), toScreen))
}

// Unproject is the inverse of [Project]. If the transforms have no inverse, the result is not a number.
func Unproject(screen mgl32.Vec3, viewport d3d9.Viewport, projection, view, world mgl32.Mat4) mgl32.Vec3 {
	return roundedVec3(unproject(preciseVec3(screen), viewport, clipMatrix(projection, view, world)))
}

// PickRay returns the ray, in world space, of everything that is drawn at a place on the screen. It starts on the near
// plane, and its direction has length 1.
func PickRay(x, y float32, viewport d3d9.Viewport, projection, view mgl32.Mat4) Ray {
	viewport.MinZ, viewport.MaxZ = 0, 1
	toClip := clipMatrix(projection, view, mgl32.Ident4())
	near := unproject(mgl64.Vec3{float64(x), float64(y), 0}, viewport, toClip)
	beyond := unproject(mgl64.Vec3{float64(x), float64(y), 0.5}, viewport, toClip) // the far plane may be at infinity
	return Ray{roundedVec3(near), roundedVec3(beyond.Sub(near).Normalize())}
}

func unproject(screen mgl64.Vec3, viewport d3d9.Viewport, toClip mgl64.Mat4) mgl64.Vec3 {
	return mgl64.TransformCoordinate(screen, viewportMatrix(viewport).Mul4(toClip).Inv())
}

// clipMatrix works in 64 bits, because 32 cannot invert the view of a camera that is far from the origin.
func clipMatrix(projection, view, world mgl32.Mat4) mgl64.Mat4 {
	return preciseMat4(projection).Mul4(preciseMat4(view)).Mul4(preciseMat4(world))
}

// viewportMatrix maps clip space to pixels and depths.
func viewportMatrix(v d3d9.Viewport) mgl64.Mat4 {
	halfWidth, halfHeight := float64(v.Width)/2, float64(v.Height)/2
	scale := mgl64.Scale3D(halfWidth, -halfHeight, float64(v.MaxZ)-float64(v.MinZ))
	return mgl64.Translate3D(float64(v.X)+halfWidth, float64(v.Y)+halfHeight, float64(v.MinZ)).Mul4(scale)
}

func preciseMat4(m mgl32.Mat4) (precise mgl64.Mat4) {
	for i, v := range m {
		precise[i] = float64(v)
	}
	return precise
}

func preciseVec3(v mgl32.Vec3) mgl64.Vec3 {
	return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])}
}

func roundedVec3(v mgl64.Vec3) mgl32.Vec3 {
	return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])}
}
