package matrix

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func ExampleMul() {
	scale, move := mgl32.Scale3D(2, 2, 2), mgl32.Translate3D(10, 0, 0)
	both := Mul(&scale, &move)
	fmt.Println(Transform(mgl32.Vec4{1, 1, 1, 1}, &both))
	// Output: [12 2 2 1]
}

// randomMatrix has a heavy diagonal, which keeps it far from singular.
func randomMatrix(random *rand.Rand, affine bool) mgl32.Mat4 {
	m := mgl32.Ident4().Mul(4)
	for i := range m {
		m[i] += 2*random.Float32() - 1
	}
	if affine {
		m.SetRow(3, mgl32.Vec4{0, 0, 0, 1})
	}
	return m
}

func TestAgainstMathGL(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	near := func(what string, got, want mgl32.Mat4) {
		if !got.ApproxFuncEqual(want, func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-5 }) {
			t.Fatalf("%s is\n%v, want\n%v", what, got, want)
		}
	}
	for i := range 500 {
		a, b := randomMatrix(random, i%2 == 0), randomMatrix(random, false)
		if Affine(&a) != (i%2 == 0) {
			t.Fatalf("Affine is wrong about\n%v", a)
		}
		near("Mul", Mul(&a, &b), b.Mul4(a))
		near("Transform", mgl32.Diag4(Transform(b.Col(0), &a)), mgl32.Diag4(a.Mul4x1(b.Col(0))))
		inverse, _ := InverseTranspose(&a)
		near("InverseTranspose", inverse, a.Inv().Transpose())
		near("Normal", normal(&a).Mat4(), a.Inv().Transpose().Mat3().Mat4())
	}
}

func normal(m *mgl32.Mat4) mgl32.Mat3 {
	var rows [3]mgl32.Vec4
	NormalTo(&rows, m)
	return mgl32.Mat3FromCols(rows[0].Vec3(), rows[1].Vec3(), rows[2].Vec3())
}

func TestSingularMatricesStayAsTheyAre(t *testing.T) {
	for _, m := range []mgl32.Mat4{{}, mgl32.Scale3D(2, 0, 3), mgl32.Diag4(mgl32.Vec4{1, 2, 3, 0})} {
		if inverse, ok := InverseTranspose(&m); ok || inverse != m || normal(&m) != m.Mat3() {
			t.Errorf("got an inverse of\n%v", m)
		}
	}
}

func TestTinyScalesHaveAnInverse(t *testing.T) {
	m := mgl32.Scale3D(0x1p-60, 0x1p-60, 0x1p-60) // its determinant underflows a float32
	if got := normal(&m)[0]; got != 0x1p60 {
		t.Errorf("the normal's scale is %g, want 2^60", got)
	}
}
