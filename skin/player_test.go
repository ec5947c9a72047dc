package skin

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

// holding returns a clip that keeps one bone at x.
func holding(bone int, x float32) *Clip {
	keys := []Key[mgl32.Vec3]{{Value: mgl32.Vec3{x}}}
	return &Clip{Duration: 1, Tracks: []Track{{Bone: bone, Translation: keys}}}
}

func wantX(t *testing.T, pose *Pose, shoulder, hand float32) {
	t.Helper()
	got := mgl32.Vec3{pose.Local[0].Translation[0], pose.Local[1].Translation[0]}
	if !near(got, mgl32.Vec3{shoulder, hand}) {
		t.Errorf("the shoulder and the hand are at %v and %v, want %v and %v", got[0], got[1], shoulder, hand)
	}
}

func TestTimeOfEachPlayback(t *testing.T) {
	for playback, wants := range map[Playback][3]float64{Repeat: {1, 3, 2}, Once: {4, 2, 4}, PingPong: {3, 3, 2}} {
		p := NewPlayer(arm(t))
		p.Play(slide(10, 20), playback, 0)
		var got [3]float64
		p.Advance(5)
		got[0] = p.Time()
		p.Advance(-2)
		p.Advance(math.NaN())
		got[1] = p.Time()
		p.SetTime(6)
		got[2] = p.Time()
		if got != wants {
			t.Errorf("playback %d: the times are %v, want %v", playback, got, wants)
		}
		p.SetTime(1.5)
		wantX(t, p.Advance(0), 12.5, 2)
	}
}

func TestLayersMixByWeightAndPriority(t *testing.T) {
	p := NewPlayer(arm(t))
	p.Play(holding(0, 10), Repeat, 0)
	second := p.AddLayer()
	second.Play(holding(0, 50), Repeat, 0)
	second.Weight = 3
	wantX(t, p.Advance(0), 40, 2)

	p.Layer(0).Weight, second.Weight = 0.25, 0.25
	wantX(t, p.Advance(0), 15, 2) // half is at rest

	p.Layer(0).Weight, second.Priority = 1, High
	wantX(t, p.Advance(0), 20, 2)

	second.Weight, p.PriorityBlend = 1, 0.5
	wantX(t, p.Advance(0), 30, 2)

	p.PriorityBlend = 1
	second.Play(holding(1, 6), Repeat, 4) // the shoulder goes back to the first layer, and not to rest
	wantX(t, p.Advance(1), 40, 3)

	second.Enabled = false
	wantX(t, p.Advance(0.5), 10, 2)
	if second.Time() != 0 || p.Time() != 0.5 || p.Layer(2) != nil {
		t.Errorf("the layers are at %v and %v", p.Time(), second.Time())
	}
}

// inRandomSteps advances a player by a total of whole 64ths of a second, and returns the names of the events.
func inRandomSteps(p *Player, seed uint64, seconds float64) string {
	var names strings.Builder
	r := rand.New(rand.NewPCG(seed, 1))
	for left := int(math.Abs(seconds) * 64); left > 0; {
		step := r.IntN(min(left, 1<<(seed%10)) + 1)
		left -= step
		p.Advance(math.Copysign(float64(step)/64, seconds))
		for _, e := range p.Events() {
			names.WriteString(e.Name)
		}
	}
	return names.String()
}

func TestEventsComeOnceAtAnyFrameRate(t *testing.T) {
	clip := &Clip{Duration: 1, Events: []Event{{1, "z"}, {0.25, "m"}, {0, "a"}, {7, "outside"}}}
	for _, c := range []struct {
		playback Playback
		seconds  float64
		want     string
	}{
		{Once, 3, "amz"}, {Repeat, 2.5, "amzamzam"}, {PingPong, 3, "amzmamz"}, {Repeat, -1.5, "amza"}, {Once, -1, "a"},
	} {
		for seed := range uint64(30) {
			p := NewPlayer(arm(t))
			p.Play(clip, c.playback, 0)
			if got := inRandomSteps(p, seed, c.seconds); got != c.want {
				t.Fatalf("%+v, seed %d: got %q", c, seed, got)
			}
		}
	}
}

func TestAHugeStepGivesFewEvents(t *testing.T) {
	p := NewPlayer(arm(t))
	p.Play(&Clip{Duration: 1, Events: []Event{{Time: 0.5}}}, Repeat, 0)
	p.Advance(1e300)
	if n := len(p.Events()); n < maxEventLoops || n > maxEventLoops+1 {
		t.Errorf("%d events", n)
	}
}

func TestKeyedChangesDoNotDependOnTheFrameRate(t *testing.T) {
	for seed := range uint64(30) {
		p := NewPlayer(arm(t))
		p.Play(&Clip{Duration: 100}, Once, 0)
		l := p.Layer(0)
		l.KeyTime(10, 0.3)
		l.KeySpeed(3, Transition{Delay: 1, Duration: 2, Ease: seed%2 == 0})
		l.KeyEnabled(false, 3.5)
		l.KeyWeight(0, Transition{Duration: 2})
		l.KeyWeight(1, Transition{Delay: 1, Duration: 6}) // from 0.5, in place of the first
		p.KeyPriorityBlend(0, Transition{Duration: 16, Ease: true})
		inRandomSteps(p, seed, 4)
		got := mgl32.Vec3{float32(l.Time()), float32(l.Weight), float32(p.PriorityBlend)}
		if want := (mgl32.Vec3{10 + 0.7 + 2*2 + 0.5*3, 0.75, 1 - 5./32}); !near(got, want) {
			t.Fatalf("seed %d: the time, weight and blend are %v, want %v", seed, got, want)
		}
		l.Unkey()
		p.UnkeyPriorityBlend()
		p.Advance(20)
		if float32(l.Weight) != got[1] || float32(p.PriorityBlend) != got[2] {
			t.Fatal("changes went on after Unkey")
		}
	}
}

func TestLayersAllocateNothingPerFrame(t *testing.T) {
	p, clip := NewPlayer(arm(t)), slide(0, 1)
	clip.Events = []Event{{Time: 1}}
	p.Play(clip, PingPong, 100)
	p.AddLayer().Play(clip, Repeat, 0)
	if n := testing.AllocsPerRun(20, func() {
		p.Layer(1).KeyWeight(0.5, Transition{Duration: 1})
		p.Advance(8).Matrix(1, mgl32.Ident4())
	}); n != 0 {
		t.Errorf("%v allocations a frame", n)
	}
}

func TestANilSkeletonKeepsTimeAndHasNoBones(t *testing.T) {
	player := NewPlayer(nil)
	player.Play(&Clip{Duration: 2, Tracks: []Track{{}}}, Once, 0)
	pose := player.Advance(0.5)
	pose.Mix(nil, 0.5)
	if player.Time() != 0.5 || len(pose.Local) != 0 {
		t.Errorf("the time is %v, and the pose %v", player.Time(), pose.Local)
	}
}
