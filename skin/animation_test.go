package skin

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

var zAxis = mgl32.Vec3{0, 0, 1}

func TestDecomposeRoundTrips(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for i := range 2000 {
		m := randomTransform(r).Matrix()
		// Keep, mirror, collapse or duplicate each axis.
		for axis := range 3 {
			m.SetCol(axis, []mgl32.Vec4{m.Col(axis), m.Col(axis).Mul(-1), {}, m.Col((axis + 1) % 3).Mul(-1)}[i>>(2*axis)&3])
		}
		got := Decompose(m).Matrix()
		for col := range 4 {
			if !near(got.Col(col).Vec3(), m.Col(col).Vec3()) {
				t.Fatalf("case %d:\n%v came back as\n%v", i, m, got)
			}
		}
	}
}

func TestSlerpTakesTheShortWayAtConstantSpeed(t *testing.T) {
	for _, degrees := range []float32{1, 90, 179, -120} {
		angle := mgl32.DegToRad(degrees)
		for _, sign := range []float32{1, -1} {
			got := Slerp(mgl32.QuatIdent(), mgl32.QuatRotate(angle, zAxis).Scale(sign), 0.25).Rotate(mgl32.Vec3{1, 0, 0})
			sin, cos := math.Sincos(float64(angle / 4))
			if want := (mgl32.Vec3{float32(cos), float32(sin), 0}); !near(got, want) {
				t.Errorf("%v degrees, sign %v: got %v, want %v", degrees, sign, got, want)
			}
		}
	}
}

func arm(t testing.TB) *Skeleton {
	reach := Identity()
	reach.Translation = mgl32.Vec3{2, 0, 0}
	s, err := NewSkeleton([]Bone{{"shoulder", NoParent, Identity(), nil}, {"hand", 0, reach, []float32{0.5}}})
	must(t, err)
	return s
}

// slide moves the shoulder from x = from at 1 s to x = to at 3 s.
func slide(from, to float32) *Clip {
	keys := []Key[mgl32.Vec3]{{Time: 1, Value: mgl32.Vec3{from}}, {Time: 3, Value: mgl32.Vec3{to}}}
	return &Clip{Duration: 4, Tracks: []Track{{Translation: keys}, {Bone: 9}}}
}

func TestSampleHoldsInterpolatesAndLoops(t *testing.T) {
	clip, pose := slide(10, 20), arm(t).NewPose()
	for seconds, want := range map[float64]float32{0: 10, 1: 10, 1.5: 12.5, 3: 20, 3.9: 20, 6: 15, -1.5: 17.5, 4e9 + 2: 15} {
		pose.Sample(clip, clip.Loop(seconds))
		if got := pose.Matrices(nil, mgl32.Translate3D(0, 1, 0))[1].Col(3).Vec3(); !near(got, mgl32.Vec3{want + 2, 1, 0}) {
			t.Errorf("at %v s the hand is at %v, want x = %v", seconds, got, want+2)
		}
	}
}

func TestOverlayKeepsAndSampleResets(t *testing.T) {
	var turn Track
	turn.Add(0, Decompose(mgl32.HomogRotate3DZ(math.Pi/2)))
	pose := arm(t).NewPose()
	pose.Sample(&Clip{Tracks: []Track{turn}}, 0)
	pose.Overlay(slide(10, 20), 0)
	if got := pose.Matrices(nil, mgl32.Ident4())[1].Col(3).Vec3(); !near(got, mgl32.Vec3{10, 2, 0}) {
		t.Errorf("overlaid, the hand is at %v", got)
	}
	pose.Sample(nil, 0)
	if pose.Local[0] != Identity() {
		t.Errorf("at rest, the shoulder is %v", pose.Local[0])
	}
}

func TestPlayerFades(t *testing.T) {
	p := NewPlayer(arm(t))
	expect := func(step float64, want float32, finished bool) {
		t.Helper()
		if got := p.Advance(step).Local[0].Translation; !near(got, mgl32.Vec3{want}) || p.Finished() != finished {
			t.Errorf("x = %v, finished %v; want %v, %v", got[0], p.Finished(), want, finished)
		}
	}
	expect(1, 0, true)
	p.Play(slide(0, 20), Repeat, 0)
	expect(5, 0, false)
	p.Play(slide(100, 100), Repeat, 2)
	expect(1, (10+100)/2, false) // the first clip has played on
	p.Play(slide(-5, -5), Once, 1)
	expect(0, 55, false)
	expect(0.5, 25, false)
	p.Play(slide(5, 7), Once, 1)
	expect(0, 25, false)
	expect(4, 7, true)
}

func TestPlayerKeepsItsClipAndPose(t *testing.T) {
	p, clip := NewPlayer(arm(t)), slide(3, 3)
	if p.Clip() != nil || p.Pose().Local[0] != Identity() {
		t.Errorf("a new player has the clip %v and the shoulder at %v", p.Clip(), p.Pose().Local[0])
	}
	p.Play(clip, Repeat, 0)
	p.Advance(1)
	if got := p.Pose().Local[0].Translation; p.Clip() != clip || !near(got, mgl32.Vec3{3}) {
		t.Errorf("the player has the clip %v and the shoulder at %v", p.Clip(), got)
	}
}

func TestParentsMustComeFirst(t *testing.T) {
	for _, parent := range []int{0, 1, -2} {
		if _, err := NewSkeleton([]Bone{{Parent: parent}, {Parent: NoParent}}); err == nil {
			t.Errorf("parent %d: no error", parent)
		}
	}
}
