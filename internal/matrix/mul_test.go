package matrix

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func TestMulGivesTheBitsOfItsPlainTwin(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 1000 {
		var a, b, want mgl32.Mat4
		for i := range a {
			a[i], b[i] = float32(r.NormFloat64()*1000), float32(r.NormFloat64())
		}
		mulPlain(&want, &a, &b)
		if got := Mul(&a, &b); got != want {
			t.Fatalf("%v times %v is %v, want %v", a, b, got, want)
		}
	}
}
