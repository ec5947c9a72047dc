package agree

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
)

// faulty is a renderer that misreads the state.
type faulty struct {
	driver.Driver
	misread func(*driver.State)
}

func (f faulty) Draw(s *driver.State, d *driver.Draw) {
	wrong := *s
	wrong.Dirty = driver.DirtyAll
	f.misread(&wrong)
	f.Driver.Draw(&wrong, d)
}

var smallFaults = map[string]func(*driver.State){
	"texture factor 4 levels out": func(s *driver.State) { s.Render[d3d9.RS_TEXTUREFACTOR] ^= 0x400 },
	"picture 1/16 pixel right": func(s *driver.State) {
		for row := range 4 {
			s.Projection[4*row] += s.Projection[4*row+3] / 8 / float32(s.Viewport.Width)
		}
	},
	"texture matrices 1% large": func(s *driver.State) {
		for i, m := range s.TextureMatrix {
			s.TextureMatrix[i] = m.Mul(1.01)
		}
	},
	"mip level 1 low": func(s *driver.State) {
		for i := range driver.Stages {
			bias := &s.Sampler[i][d3d9.SAMP_MIPMAPLODBIAS]
			*bias = driver.Word(math.Float32bits(bias.Float() - 1))
		}
	},
	"alpha reference 1 out": func(s *driver.State) { s.Render[d3d9.RS_ALPHAREF] ^= 1 },
	"highlights 20% sharp":  func(s *driver.State) { s.Material.Power *= 1.2 },
}

// exposes reports whether a scene shows a fault that is planted in the reference, when judged as
// OpenGL is and after as many trials. Those take long, so a scene where few pixels are out at first
// is passed over.
func exposes(t *testing.T, scene *trial, misread func(*driver.State)) bool {
	const promising = 2 * fewPixels
	d, err := scene.drawThrough(&reference, func(d driver.Driver) driver.Driver { return faulty{d, misread} })
	if err == nil {
		err = scene.widen(4 * firstTrials)
	}
	if err != nil {
		t.Fatal(err)
	}
	if count, _ := scene.outside(d.NRGBA); count < promising {
		return false
	}
	return scene.check(d.NRGBA, scene.patience) != nil
}

func TestBoundsExposeSmallFaults(t *testing.T) {
	b := bench{}
	defer b.close()
	exposed := map[string]bool{}
	for seed := uint64(0); seed < 300 && len(exposed) < len(smallFaults); seed++ {
		_, trial, err := b.trialOf(fixedFunction, seed)
		if err != nil {
			t.Fatal(err)
		}
		for name, misread := range smallFaults {
			if !exposed[name] && exposes(t, trial, misread) {
				exposed[name] = true
				t.Logf("seed %d exposes %s, after %d trials", seed, name, trial.trials)
			}
		}
	}
	for name := range smallFaults {
		if !exposed[name] {
			t.Errorf("no scene exposes %s", name)
		}
	}
}

func TestShrinkKeepsOnlyWhatFails(t *testing.T) {
	needed := []string{"c", "d", "q"}
	got := shrink(strings.Split("abcdefghijklmnopqrs", ""), func(lines []string) bool {
		return !slices.ContainsFunc(needed, func(line string) bool { return !slices.Contains(lines, line) })
	})
	if want := []string{"a", "c", "d", "q"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
