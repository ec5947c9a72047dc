package gltf

import "github.com/go-gl/mathgl/mgl32"

// These take glTF's numbers into left-handed space, by the mirror that negates z.

func mirroredVector(v []float32) mgl32.Vec3 { return mgl32.Vec3{v[0], v[1], 0 - v[2]} }

// mirroredRotation takes x, y, z and w.
func mirroredRotation(q []float32) mgl32.Quat {
	return mgl32.Quat{W: q[3], V: mgl32.Vec3{0 - q[0], 0 - q[1], q[2]}}
}

func mirroredMatrix(m []float32) mgl32.Mat4 {
	mirror := mgl32.Scale3D(1, 1, -1)
	return mirror.Mul4(mgl32.Mat4(m)).Mul4(mirror)
}

// plainVector is for a scale, which is the same in a mirror.
func plainVector(v []float32) mgl32.Vec3 { return mgl32.Vec3(v) }
