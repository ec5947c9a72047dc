package exact

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/cascade9/cascade9/internal/pixel"
)

func TestSeriesAgainstPackageMath(t *testing.T) {
	const lastBit = 0x1p-23
	near := func(name string, v float32, got, want, scale float64) {
		if !(math.Abs(got-want) <= lastBit*scale) {
			t.Fatalf("%s of %g is %g, want %g", name, v, got, want)
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 100_000 {
		v := math.Float32frombits(1 + random.Uint32N(0x7f7fffff))
		near("log2", v, Log2(v), math.Log2(float64(v)), 0.01)

		v = 160*random.Float32() - 80
		want := math.Exp(float64(v))
		near("exp", v, float64(Exp(v)), want, want)
		near("cos", v, float64(Cos(v)), math.Cos(float64(v)), 1)
		near("sin", v, float64(Sin(v)), math.Sin(float64(v)), 1)

		v, p := random.Float32(), 200*random.Float32()
		want = math.Pow(float64(v), float64(p))
		near("pow", v, float64(Pow(v, p)), want, max(want, 1e-37))
	}
}

func TestSeriesAtTheirEnds(t *testing.T) {
	inf := float32(math.Inf(1))
	got := [...]float32{Pow(0, 0), Pow(0, 2), Pow(0, 0.001), Pow(1, 500), Exp(0), Exp(-inf), Exp(inf), Cos(0)}
	want := [...]float32{1, 0, 0, 1, 1, 0, inf, 1}
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestVecAndRGBAHaveOneLayout(t *testing.T) {
	colors := AsColors([]Vec{{1, 2, 3, 4}, {5, 6, 7, 8}})
	if colors[1] != (pixel.RGBA{R: 5, G: 6, B: 7, A: 8}) {
		t.Errorf("got %v", colors)
	}
}
