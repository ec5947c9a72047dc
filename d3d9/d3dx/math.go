package d3dx

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Multiply returns the product in Direct3D's order, which is the order in which the transforms apply:
// Multiply(world, view, projection) is what mathgl writes projection.Mul4(view).Mul4(world).
func Multiply(first mgl32.Mat4, then ...mgl32.Mat4) mgl32.Mat4 {
	for _, m := range then {
		first = m.Mul4(first)
	}
	return first
}

// LookAtLH returns a left-handed view matrix: the camera is at eye and looks along +z towards at.
func LookAtLH(eye, at, up mgl32.Vec3) mgl32.Mat4 {
	z := at.Sub(eye).Normalize()
	x := up.Cross(z).Normalize()
	y := z.Cross(x)
	return mgl32.Mat4{
		x[0], y[0], z[0], 0,
		x[1], y[1], z[1], 0,
		x[2], y[2], z[2], 0,
		-x.Dot(eye), -y.Dot(eye), -z.Dot(eye), 1,
	}
}

// PerspectiveFovLH returns a left-handed perspective projection that maps depths zn and zf to 0 and 1.
// fovY is the vertical field of view in radians, and aspect is width over height.
func PerspectiveFovLH(fovY, aspect, zn, zf float32) mgl32.Mat4 {
	yScale := float32(1 / math.Tan(float64(fovY)/2))
	return mgl32.Mat4{
		yScale / aspect, 0, 0, 0,
		0, yScale, 0, 0,
		0, 0, zf / (zf - zn), 1,
		0, 0, zn * zf / (zn - zf), 0,
	}
}

// PerspectiveOffCenterLH is [PerspectiveFovLH] for a view given by its edges on the near plane.
func PerspectiveOffCenterLH(left, right, bottom, top, zn, zf float32) mgl32.Mat4 {
	return mgl32.Mat4{
		2 * zn / (right - left), 0, 0, 0,
		0, 2 * zn / (top - bottom), 0, 0,
		(left + right) / (left - right), (bottom + top) / (bottom - top), zf / (zf - zn), 1,
		0, 0, zn * zf / (zn - zf), 0,
	}
}

// OrthoLH returns a left-handed orthographic projection of a w by h view that maps depths zn and zf to 0 and 1.
func OrthoLH(w, h, zn, zf float32) mgl32.Mat4 {
	return OrthoOffCenterLH(-w/2, w/2, -h/2, h/2, zn, zf)
}

// OrthoOffCenterLH is [OrthoLH] for a view given by its edges.
func OrthoOffCenterLH(left, right, bottom, top, zn, zf float32) mgl32.Mat4 {
	return mgl32.Mat4{
		2 / (right - left), 0, 0, 0,
		0, 2 / (top - bottom), 0, 0,
		0, 0, 1 / (zf - zn), 0,
		(left + right) / (left - right), (bottom + top) / (bottom - top), zn / (zn - zf), 1,
	}
}

// RotationYawPitchRoll returns the rotation by roll about z, then pitch about x, then yaw about y, in radians.
func RotationYawPitchRoll(yaw, pitch, roll float32) mgl32.Mat4 {
	return Multiply(mgl32.HomogRotate3DZ(roll), mgl32.HomogRotate3DX(pitch), mgl32.HomogRotate3DY(yaw))
}

// Reflect returns the mirror in the plane ax + by + cz + d = 0.
func Reflect(plane mgl32.Vec4) mgl32.Mat4 {
	plane = unitPlane(plane)
	return mgl32.Ident4().Sub(plane.Vec3().Vec4(0).OuterProd4(plane).Mul(2))
}

// Shadow returns the matrix that flattens geometry onto the plane ax + by + cz + d = 0, as seen from a light.
// The light is a position if its w is 1, and the direction towards a distant light if its w is 0.
func Shadow(light, plane mgl32.Vec4) mgl32.Mat4 {
	plane = unitPlane(plane)
	return mgl32.Ident4().Mul(plane.Dot(light)).Sub(light.OuterProd4(plane))
}

func unitPlane(plane mgl32.Vec4) mgl32.Vec4 {
	return plane.Mul(1 / plane.Vec3().Len())
}
