package ref

import (
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"testing"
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
		near("log2", v, log2(v), math.Log2(float64(v)), 0.01)

		v = 160*random.Float32() - 80
		want := math.Exp(float64(v))
		near("exp", v, float64(exp(v)), want, want)
		near("cos", v, float64(cos(v)), math.Cos(float64(v)), 1)

		v, p := random.Float32(), 200*random.Float32()
		want = math.Pow(float64(v), float64(p))
		near("pow", v, float64(pow(v, p)), want, max(want, 1e-37))
	}
}

func TestSeriesAtTheirEnds(t *testing.T) {
	inf := float32(math.Inf(1))
	got := [...]float32{pow(0, 0), pow(0, 2), pow(1, 500), exp(0), exp(-inf), exp(inf), cos(0)}
	if want := [...]float32{1, 0, 1, 1, 0, inf, 1}; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

// The compiler fuses wherever it may on arm64, so its assembly shows each unguarded product.
func TestNoFusedMultiplyAdd(t *testing.T) {
	build := exec.Command("go", "build", "-gcflags=-S", ".", "..", "../../internal/matrix", "../../internal/driver", "../../internal/pixel")
	build.Env = append(os.Environ(), "GOARCH=arm64", "CGO_ENABLED=0")
	assembly, err := build.CombinedOutput()
	if err != nil || !regexp.MustCompile(`\sFMULS\s`).Match(assembly) {
		t.Fatalf("got no assembly: %v\n%.500s", err, assembly)
	}
	for _, fused := range regexp.MustCompile(`\(\S+\)\tFN?M(ADD|SUB)[SD]\t`).FindAll(assembly, -1) {
		t.Errorf("%s", fused)
	}
}
