package skin

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func roots(t *testing.T, names ...string) *Skeleton {
	var bones []Bone
	for _, name := range names {
		bones = append(bones, Bone{Name: name, Parent: NoParent, Rest: Identity()})
	}
	s, err := NewSkeleton(bones)
	must(t, err)
	return s
}

// numbering returns a clip that puts bone i of a skeleton at x = i + 1.
func numbering(s *Skeleton) *Clip {
	clip := &Clip{Skeleton: s}
	for i := range s.Len() {
		keys := []Key[mgl32.Vec3]{{Value: mgl32.Vec3{float32(i + 1)}}}
		clip.Tracks = append(clip.Tracks, Track{Bone: i, Translation: keys})
	}
	return clip
}

func TestAClipMovesBonesByName(t *testing.T) {
	for _, c := range []struct {
		made, played []string
		want         []float32
		missing      []string
	}{
		{[]string{"hip", "arm"}, []string{"arm", "tail", "hip"}, []float32{2, 0, 1}, nil},
		{[]string{"hip", "wing"}, []string{"hip", "arm"}, []float32{1, 0}, []string{"wing"}},
		{[]string{"ARM", "arm", "Hip"}, []string{"hip", "arm"}, []float32{3, 2}, []string{"ARM"}},
		{[]string{"toe", "toe"}, []string{"hip", "toe", "toe"}, []float32{0, 1, 2}, nil},
		{[]string{"", "hip"}, []string{"", "arm", "hip"}, []float32{0, 0, 2}, []string{""}},
		{[]string{"", ""}, []string{"", ""}, []float32{1, 2}, nil},
	} {
		clip, pose := numbering(roots(t, c.made...)), roots(t, c.played...).NewPose()
		if n := testing.AllocsPerRun(5, func() { pose.Sample(clip, 0) }); n != 0 {
			t.Errorf("%v allocations a frame", n)
		}
		var got []float32
		for _, local := range pose.Local {
			got = append(got, local.Translation[0])
		}
		missing := clip.Missing(pose.Skeleton())
		if !slices.Equal(got, c.want) || !slices.Equal(missing, c.missing) {
			t.Errorf("%q on %q: got %v without %q, want %v without %q", c.made, c.played, got, missing, c.want, c.missing)
		}
	}
}

func TestEachKindOfInterpolation(t *testing.T) {
	// Keys of t³, which a cubic spline follows exactly.
	vectors := []Key[mgl32.Vec3]{
		{Time: 1, Value: mgl32.Vec3{1}, In: mgl32.Vec3{99}, Out: mgl32.Vec3{3}},
		{Time: 3, Value: mgl32.Vec3{27}, In: mgl32.Vec3{27}, Out: mgl32.Vec3{99}},
	}
	weights := [][]Key[float32]{{{Time: 1, Value: 1, Out: 3}, {Time: 3, Value: 27, In: 27}}, {{Value: 5}}}
	for how, wants := range map[Interpolation]map[float64]float32{
		Step:        {0: 1, 2.9: 1, 3: 27},
		Linear:      {1.5: 7.5},
		CubicSpline: {0: 1, 1.5: 3.375, 2: 8, 4: 27},
	} {
		clip := &Clip{Tracks: []Track{{Bone: 1, Interpolation: how, Translation: vectors, Morphs: weights}}}
		pose := arm(t).NewPose()
		for seconds, want := range wants {
			pose.Sample(clip, seconds)
			if x, weight := pose.Local[1].Translation[0], pose.Morphs[1][0]; x != want || weight != want {
				t.Errorf("interpolation %d at %v s: x = %v and weight = %v, want %v", how, seconds, x, weight, want)
			}
		}
		pose.Reset()
		if pose.Morphs[1][0] != 0.5 {
			t.Errorf("the weight at rest is %v", pose.Morphs[1][0])
		}
	}
}

func TestASplineOfRotationsKeepsUnitLength(t *testing.T) {
	keys := []Key[mgl32.Quat]{{Value: mgl32.QuatIdent()}, {Time: 1, Value: mgl32.QuatRotate(math.Pi, zAxis)}}
	pose := arm(t).NewPose()
	pose.Sample(&Clip{Tracks: []Track{{Interpolation: CubicSpline, Rotation: keys}}}, 0.5)
	if got := pose.Matrices(nil, mgl32.Ident4())[1].Col(3).Vec3(); !near(got, mgl32.Vec3{0, 2, 0}) {
		t.Errorf("half way, the hand is at %v", got)
	}
}
