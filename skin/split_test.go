package skin

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func TestReduce(t *testing.T) {
	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	for name, c := range map[string]struct {
		all  []Influence
		want Influences
	}{
		"none":      {nil, Influences{}},
		"unusable":  {[]Influence{{1, 0}, {2, -1}, {3, nan}, {4, inf}, {5, 0.1}}, Influences{{5, 1}}},
		"best four": {[]Influence{{0, 0.5}, {9, 1}, {2, 4}, {3, 1}, {4, 2}, {10, 1}}, Influences{{2, 0.5}, {4, 0.25}, {3, 0.125}, {9, 0.125}}},
		"repeated":  {append(slices.Repeat([]Influence{{7, 1}}, 30), Influence{1, 10}), Influences{{7, 0.75}, {1, 0.25}}},
	} {
		if got := Reduce(c.all); got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

// ribbon is a strip along a chain of bones, in which a vertex has up to spread of them and a triangle one more.
func ribbon(bones, spread int) (points []Point, influences []Influences, triangles []uint32) {
	r := rand.New(rand.NewPCG(5, 6))
	for v := range 4 * bones {
		var all []Influence
		for k := range 1 + r.IntN(spread) {
			all = append(all, Influence{v/4 + k, 0.1 + r.Float32()})
		}
		points, influences = append(points, Point{randomVec(r), randomVec(r)}), append(influences, Reduce(all))
		if v >= 2 {
			triangles = append(triangles, uint32(v-2), uint32(v-1), uint32(v))
		}
	}
	return points, influences, triangles
}

func TestPartsBlendAsTheWholeMesh(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 8))
	matrices := make([]mgl32.Mat4, 610)
	for i := range matrices {
		matrices[i] = randomTransform(r).Matrix()
	}
	for _, c := range []struct {
		limits                    Limits
		spread, palette, maxParts int
	}{
		{Limits{}, 4, 256, 6},
		{Limits{Palette: 8}, 4, 8, 200},
		{Limits{Unindexed: true}, 3, 4, 600},
		{Limits{Unindexed: true, PerVertex: 2}, 1, 2, 600},
	} {
		points, influences, triangles := ribbon(600, c.spread)
		parts, err := Split(points, influences, triangles, c.limits)
		must(t, err)
		if len(parts) > c.maxParts {
			t.Errorf("%+v: %d parts, want at most %d", c.limits, len(parts), c.maxParts)
		}
		var found [][]uint32
		for _, part := range parts {
			if len(part.Bones) > c.palette {
				t.Fatalf("%+v: a part has %d bones", c.limits, len(part.Bones))
			}
			palette, blended := new(Palette), make([]Point, len(part.Vertices))
			for entry, bone := range part.Bones {
				palette.Set(uint8(entry), matrices[bone])
			}
			must(t, palette.Blend(blended, part.Vertices, part.Weights))
			for i, v := range part.Sources {
				var want mgl32.Vec3
				for _, in := range influences[v] {
					want = want.Add(mgl32.TransformCoordinate(points[v].Position, matrices[in.Bone]).Mul(in.Weight))
				}
				if !near(blended[i].Position, want) || c.limits.Unindexed && part.Vertices[i].Indices != Unindexed {
					t.Fatalf("%+v: vertex %d is %v and goes to %v, want %v", c.limits, v, part.Vertices[i], blended[i].Position, want)
				}
			}
			for tri := range slices.Chunk(part.Triangles, 3) {
				found = append(found, []uint32{part.Sources[tri[0]], part.Sources[tri[1]], part.Sources[tri[2]]})
			}
		}
		slices.SortFunc(found, slices.Compare)
		if !slices.Equal(slices.Concat(found...), triangles) {
			t.Errorf("%+v: the parts do not hold each triangle once", c.limits)
		}
	}
}

func TestSplitRefuses(t *testing.T) {
	points, influences, triangles := ribbon(50, 4)
	for name, c := range map[string]struct {
		influences []Influences
		triangles  []uint32
		limits     Limits
		doesNotFit bool
	}{
		"small palette":   {influences, triangles, Limits{Palette: 4}, true},
		"no indexing":     {influences, triangles, Limits{Unindexed: true}, true},
		"two a vertex":    {influences, triangles, Limits{PerVertex: 2}, true},
		"huge palette":    {influences, triangles, Limits{Palette: 257}, false},
		"few influences":  {influences[1:], triangles, Limits{}, false},
		"half a triangle": {influences, triangles[:4], Limits{}, false},
		"no such vertex":  {influences, []uint32{0, 1, 200}, Limits{}, false},
		"no bone":         {make([]Influences, len(points)), triangles, Limits{}, false},
	} {
		if _, err := Split(points, c.influences, c.triangles, c.limits); err == nil || errors.Is(err, ErrDoesNotFit) != c.doesNotFit {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func BenchmarkSplit(b *testing.B) {
	for _, bones := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(bones, "bones"), func(b *testing.B) {
			points, influences, triangles := ribbon(bones, 4)
			for b.Loop() {
				_, err := Split(points, influences, triangles, Limits{Palette: 8})
				must(b, err)
			}
		})
	}
}
