// Package matrix has the products and inverses that both renderers take of Direct3D's
// matrices. Each product is rounded before it is added, which keeps the compiler from fusing
// the two, so results are the same bits on every processor.
package matrix

import "github.com/go-gl/mathgl/mgl32"

// Mul returns the matrix that applies a and then b.
func Mul(a, b *mgl32.Mat4) (m mgl32.Mat4) {
	MulTo(&m, a, b)
	return m
}

// mulPlain is MulTo in plain Go.
func mulPlain(m, a, b *mgl32.Mat4) {
	for row := 0; row < 16; row += 4 {
		x, y, z, w := a[row], a[row+1], a[row+2], a[row+3]
		m[row] = float32(x*b[0]) + float32(y*b[4]) + float32(z*b[8]) + float32(w*b[12])
		m[row+1] = float32(x*b[1]) + float32(y*b[5]) + float32(z*b[9]) + float32(w*b[13])
		m[row+2] = float32(x*b[2]) + float32(y*b[6]) + float32(z*b[10]) + float32(w*b[14])
		m[row+3] = float32(x*b[3]) + float32(y*b[7]) + float32(z*b[11]) + float32(w*b[15])
	}
}

// Transform returns the row vector v times m.
func Transform(v mgl32.Vec4, m *mgl32.Mat4) (out mgl32.Vec4) {
	for i := range out {
		out[i] = float32(v[0]*m[i]) + float32(v[1]*m[4+i]) + float32(v[2]*m[8+i]) + float32(v[3]*m[12+i])
	}
	return out
}

// Affine reports whether m's fourth column is exactly (0, 0, 0, 1).
func Affine(m *mgl32.Mat4) bool { return m[3] == 0 && m[7] == 0 && m[11] == 0 && m[15] == 1 }

// NormalTo stores the rows that transform the normals of geometry that m transforms: the first
// three of its inverse transpose, or of m itself if it has no inverse.
func NormalTo(rows *[3]mgl32.Vec4, m *mgl32.Mat4) {
	if !Affine(m) {
		n, _ := InverseTranspose(m)
		*rows = FirstRows(&n)
		return
	}
	a, b, c := row3(m, 0), row3(m, 1), row3(m, 2)
	x := b.cross(c)
	det := a.dot(x)
	if det == 0 {
		*rows = FirstRows(m)
		return
	}
	k := 1 / det
	x.scaleTo(&rows[0], k)
	c.cross(a).scaleTo(&rows[1], k)
	a.cross(b).scaleTo(&rows[2], k)
}

// FirstRows returns the three rows of m that transform a direction.
func FirstRows(m *mgl32.Mat4) [3]mgl32.Vec4 {
	return [3]mgl32.Vec4{mgl32.Vec4(m[0:]), mgl32.Vec4(m[4:]), mgl32.Vec4(m[8:])}
}

// InverseTranspose returns the transpose of m's inverse, or m and false if it has none.
func InverseTranspose(m *mgl32.Mat4) (mgl32.Mat4, bool) {
	others := [4][3]int{{1, 2, 3}, {0, 2, 3}, {0, 1, 3}, {0, 1, 2}}
	var cofactors [16]float64
	for i := range cofactors {
		rows, columns := others[i/4], others[i%4]
		var minor [3]vec3
		for j, row := range rows {
			minor[j] = vec3{float64(m[4*row+columns[0]]), float64(m[4*row+columns[1]]), float64(m[4*row+columns[2]])}
		}
		cofactors[i] = minor[0].dot(minor[1].cross(minor[2]))
		if (i/4+i%4)%2 == 1 {
			cofactors[i] = -cofactors[i]
		}
	}
	det := 0.0
	for i := range 4 {
		det += float64(float64(m[i]) * cofactors[i])
	}
	if det == 0 {
		return *m, false
	}
	var out mgl32.Mat4
	for i, c := range cofactors {
		out[i] = float32(c / det)
	}
	return out, true
}

type vec3 struct{ x, y, z float64 }

func row3(m *mgl32.Mat4, row int) vec3 {
	return vec3{float64(m[4*row]), float64(m[4*row+1]), float64(m[4*row+2])}
}

func (a vec3) scaleTo(out *mgl32.Vec4, k float64) {
	out[0], out[1], out[2], out[3] = float32(a.x*k), float32(a.y*k), float32(a.z*k), 0
}

func (a vec3) dot(b vec3) float64 { return float64(a.x*b.x) + float64(a.y*b.y) + float64(a.z*b.z) }

func (a vec3) cross(b vec3) vec3 {
	return vec3{
		float64(a.y*b.z) - float64(a.z*b.y),
		float64(a.z*b.x) - float64(a.x*b.z),
		float64(a.x*b.y) - float64(a.y*b.x),
	}
}
