package skin

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func randomVec(r *rand.Rand) mgl32.Vec3 {
	return mgl32.Vec3{r.Float32()*2 - 1, r.Float32()*2 - 1, r.Float32()*2 - 1}
}

func randomTransform(r *rand.Rand) Transform {
	return Transform{
		Scale:       randomVec(r).Add(mgl32.Vec3{2, 2, 2}),
		Shear:       randomVec(r),
		Rotation:    mgl32.QuatRotate(r.Float32()*7, randomVec(r).Normalize()),
		Translation: randomVec(r),
	}
}

func randomMesh(n int) (*Palette, []Vertex) {
	r := rand.New(rand.NewPCG(1, 2))
	p := NewPalette()
	for i := range PaletteSize {
		p.Set(uint8(i), randomTransform(r).Matrix())
	}
	src := make([]Vertex, n)
	for i := range src {
		src[i] = Vertex{randomVec(r), randomVec(r), Indices(r.Uint32()), randomVec(r)}
	}
	return p, src
}

func near(a, b mgl32.Vec3) bool { return a.Sub(b).Len() < 1e-4 }

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestBlendFollowsTheFormula(t *testing.T) {
	p, src := randomMesh(200)
	dst := make([]Point, len(src))
	for n := range MaxInfluences {
		must(t, p.Blend(dst, src, n))
		for i, v := range src {
			weights := append(slices.Clone(v.Weights[:n]), 1)
			for _, w := range v.Weights[:n] {
				weights[n] -= w
			}
			var want Point
			for k, w := range weights {
				m := p.Matrix(v.Indices.Unpack()[k])
				want.Position = want.Position.Add(mgl32.TransformCoordinate(v.Position, m).Mul(w))
				want.Normal = want.Normal.Add(mgl32.TransformNormal(v.Normal, m.Inv().Transpose()).Mul(w))
			}
			if !near(dst[i].Position, want.Position) || !near(dst[i].Normal, want.Normal) {
				t.Fatalf("%d weights, vertex %d: got %v, want %v", n, i, dst[i], want)
			}
		}
	}
}

func TestEveryRouteGivesThePlainKernelsNumbers(t *testing.T) {
	for _, size := range []int{0, 1, 7, parallelFrom + 5} {
		p, src := randomMesh(size)
		for n := range MaxInfluences {
			// The extra point shows a write past the end.
			got := slices.Repeat([]Point{{Position: mgl32.Vec3{7, 7, 7}}}, size+1)
			want := slices.Clone(got)
			must(t, p.Blend(got, src, n))
			blendPlain(p, want, src, n)
			if !slices.Equal(got, want) {
				t.Errorf("%d vertices with %d weights differ", size, n)
			}
		}
	}
}

func TestNormalsUnderScale(t *testing.T) {
	for _, c := range []struct{ scale, want mgl32.Vec3 }{
		{mgl32.Vec3{1, 1, 2}, mgl32.Vec3{1, 1, 0.5}},
		{mgl32.Vec3{2, 0, 3}, mgl32.Vec3{2, 0, 3}}, // singular, so not inverted
		{mgl32.Vec3{0x1p-60, 0x1p-60, 0x1p-60}, mgl32.Vec3{0x1p60, 0x1p60, 0x1p60}},
	} {
		p, dst := NewPalette(), make([]Point, 1)
		p.Set(0, mgl32.Scale3D(c.scale.Elem()))
		must(t, p.Blend(dst, []Vertex{{Normal: mgl32.Vec3{1, 1, 1}}}, 0))
		if dst[0].Normal != c.want {
			t.Errorf("scale %v gives normal %v, want %v", c.scale, dst[0].Normal, c.want)
		}
	}
}

func TestFirstIndexIsTheLowestByte(t *testing.T) {
	if got := Pack(5, 4, 7, 6); got != 0x06070405 || got.Unpack() != [4]uint8{5, 4, 7, 6} {
		t.Errorf("got %#x, %v", got, got.Unpack())
	}
}

func TestTweenExtrapolatesInPlace(t *testing.T) {
	from := []Point{{mgl32.Vec3{1, 2, 3}, mgl32.Vec3{1, 0, 0}}}
	must(t, Tween(from, from, []Point{{mgl32.Vec3{3, 2, 1}, mgl32.Vec3{0, 1, 0}}}, 1.5))
	if want := (Point{mgl32.Vec3{4, 2, 0}, mgl32.Vec3{-0.5, 1.5, 0}}); from[0] != want {
		t.Errorf("got %v, want %v", from[0], want)
	}
}

func TestBadBlendArguments(t *testing.T) {
	p, src := randomMesh(2)
	dst := make([]Point, 2)
	for name, err := range map[string]error{
		"four weights":     p.Blend(dst, src, 4),
		"negative weights": p.Blend(dst, src, -1),
		"short dst":        p.Blend(dst[:1], src, 1),
		"unequal shapes":   Tween(dst, dst, dst[:1], 0),
		"short tween dst":  Tween(dst[:1], dst, dst, 0),
	} {
		if err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}

func BenchmarkBlend(b *testing.B) {
	run := func(name string, size int, kernel func(*Palette, []Point, []Vertex, int)) {
		b.Run(fmt.Sprintf("%s/%d", name, size), func(b *testing.B) {
			p, src := randomMesh(size)
			dst := make([]Point, size)
			b.ReportAllocs()
			for b.Loop() {
				kernel(p, dst, src, 3)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*size), "ns/vertex")
		})
	}
	run("plain", 5000, blendPlain)
	run("fastest", 5000, blend)
	run("fastest", 500_000, blend)
	run("parallel", 500_000, blendInParallel)
}
