package skin

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// Transform is an affine matrix taken apart so that it can be interpolated.
// A point is scaled and sheared, then rotated, then translated.
type Transform struct {
	Scale       mgl32.Vec3
	Shear       mgl32.Vec3 // what y adds to x, z adds to x, and z adds to y; most transforms have none
	Rotation    mgl32.Quat // of unit length
	Translation mgl32.Vec3
}

// Identity returns the transform that changes nothing.
func Identity() Transform {
	return Transform{Scale: mgl32.Vec3{1, 1, 1}, Rotation: mgl32.QuatIdent()}
}

// Matrix returns the transform as a matrix.
func (t Transform) Matrix() mgl32.Mat4 {
	m := t.Rotation.Mat4()
	for i := range 3 {
		x, y, z := m[i], m[4+i], m[8+i]
		m[i] = x * t.Scale[0]
		m[4+i] = x*t.Shear[0] + y*t.Scale[1]
		m[8+i] = x*t.Shear[1] + y*t.Shear[2] + z*t.Scale[2]
		m[12+i] = t.Translation[i]
	}
	return m
}

// Decompose is the inverse of [Transform.Matrix] for any affine matrix, sheared and singular ones included.
// A mirror becomes a negative z scale.
func Decompose(m mgl32.Mat4) Transform {
	a, b, c := axes(m)
	// Gram-Schmidt. Where an axis has collapsed, the others say where it would have pointed.
	x := firstDirection(0, a, b.Cross(c), perpendicular(b.Add(c)))
	across := c.Cross(x)
	y := firstDirection(1e-7*b.Len(), b.Sub(x.Mul(x.Dot(b))), across, perpendicular(x))
	z := x.Cross(y).Normalize()
	y = z.Cross(x)
	rotation := mgl32.Mat3FromCols(narrow(x), narrow(y), narrow(z))
	return Transform{
		Scale:       narrow(mgl64.Vec3{x.Dot(a), y.Dot(b), z.Dot(c)}),
		Shear:       narrow(mgl64.Vec3{x.Dot(b), x.Dot(c), y.Dot(c)}),
		Rotation:    mgl32.Mat4ToQuat(rotation.Mat4()).Normalize(),
		Translation: m.Col(3).Vec3(),
	}
}

// firstDirection normalises the first vector longer than noise, or else the last.
func firstDirection(noise float64, first, second, last mgl64.Vec3) mgl64.Vec3 {
	switch {
	case first.Len() > noise:
		return first.Normalize()
	case second.Len() > noise:
		return second.Normalize()
	}
	return last.Normalize()
}

// perpendicular returns a vector at right angles to v that is never zero.
func perpendicular(v mgl64.Vec3) mgl64.Vec3 {
	if v[0] == 0 {
		return mgl64.Vec3{1, 0, 0}
	}
	return mgl64.Vec3{-v[1], v[0], 0}
}

// Mix returns the transform a fraction f of the way from t to other.
func (t Transform) Mix(other Transform, f float32) Transform {
	return Transform{
		Scale:       lerp(t.Scale, other.Scale, f),
		Shear:       lerp(t.Shear, other.Shear, f),
		Rotation:    Slerp(t.Rotation, other.Rotation, f),
		Translation: lerp(t.Translation, other.Translation, f),
	}
}

// Slerp interpolates between two rotations at constant speed and the short way round, as D3DXQuaternionSlerp does.
func Slerp(from, to mgl32.Quat, t float32) mgl32.Quat {
	cos := float64(from.Dot(to))
	a, b := float64(1-t), float64(t)
	if math.Abs(cos) < 0.9995 { // any closer, and the chord is as good as the arc
		angle := math.Acos(math.Abs(cos))
		a, b = math.Sin(a*angle), math.Sin(b*angle)
	}
	if cos < 0 {
		b = -b
	}
	return from.Scale(float32(a)).Add(to.Scale(float32(b))).Normalize()
}

func lerp(from, to mgl32.Vec3, t float32) mgl32.Vec3 {
	return mgl32.Vec3{lerpScalar(from[0], to[0], t), lerpScalar(from[1], to[1], t), lerpScalar(from[2], to[2], t)}
}

func lerpScalar(from, to, t float32) float32 {
	return float32(from*(1-t)) + float32(to*t)
}

// axes returns the images of the x, y and z axes.
func axes(m mgl32.Mat4) (x, y, z mgl64.Vec3) {
	return mgl64.Vec3{float64(m[0]), float64(m[1]), float64(m[2])},
		mgl64.Vec3{float64(m[4]), float64(m[5]), float64(m[6])},
		mgl64.Vec3{float64(m[8]), float64(m[9]), float64(m[10])}
}

func narrow(v mgl64.Vec3) mgl32.Vec3 {
	return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])}
}
