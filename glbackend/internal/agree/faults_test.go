package agree

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/go-gl/mathgl/mgl32"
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

var smallShaderFaults = map[string]func(*driver.State){
	"pixel constants 1/32 out":  func(s *driver.State) { s.PixelConstants.Floats = shifted(s.PixelConstants.Floats, 0) },
	"vertex constants 1/32 out": func(s *driver.State) { s.VertexConstants.Floats = shifted(s.VertexConstants.Floats, matrixRegisters) },
	"a pixel's loops a turn long": func(s *driver.State) {
		s.PixelConstants.Ints = slices.Clone(s.PixelConstants.Ints)
		for i := range s.PixelConstants.Ints {
			s.PixelConstants.Ints[i][0]++
		}
	},
	"vertex textures half a level high": func(s *driver.State) {
		for i := range driver.VertexSamplers {
			bias := &s.Sampler[driver.FirstVertexSampler+i][d3d9.SAMP_MIPMAPLODBIAS]
			*bias = driver.Word(math.Float32bits(bias.Float() + 0.5))
		}
	},
}

// shifted returns a copy of the registers, with 1/32 added to each from the first on.
func shifted(registers []mgl32.Vec4, first int) []mgl32.Vec4 {
	const shift = 1.0 / 32
	registers = slices.Clone(registers)
	for i := first; i < len(registers); i++ {
		registers[i] = registers[i].Add(mgl32.Vec4{shift, shift, shift, shift})
	}
	return registers
}

// exposes reports whether a scene shows a fault that is planted in the reference, when judged as
// OpenGL is and after as many trials. Those take long, so a scene where few pixels are out at first
// is passed over.
func exposes(t *testing.T, scene *trial, misread func(*driver.State)) bool {
	const promising = 2 * fewPixels
	d, err := scene.drawThrough(&reference, func(d driver.Driver) driver.Driver { return faulty{d, misread} })
	if err != nil {
		t.Fatal(err)
	}
	for _, trials := range []int{0, 4 * firstTrials} {
		if err := scene.widen(trials); err != nil {
			t.Fatal(err)
		}
		if count, _ := scene.outside(d.NRGBA); count < promising {
			return false
		}
	}
	return scene.check(d.NRGBA, scene.patience) != nil
}

func TestBoundsExposeSmallFaults(t *testing.T) {
	t.Run("fixed function", func(t *testing.T) { expose(t, fixedFunction, smallFaults) })
	t.Run("shaders", func(t *testing.T) { expose(t, withShaders, smallShaderFaults) })
}

func expose(t *testing.T, f family, faults map[string]func(*driver.State)) {
	b := bench{}
	defer b.close()
	exposed := map[string]bool{}
	for seed := uint64(0); seed < 300 && len(exposed) < len(faults); seed++ {
		_, trial, err := b.trialOf(f, seed)
		if err != nil {
			t.Fatal(err)
		}
		for name, misread := range faults {
			if !exposed[name] && exposes(t, trial, misread) {
				exposed[name] = true
				t.Logf("seed %d exposes %s, after %d trials", seed, name, trial.trials)
			}
		}
	}
	for name := range faults {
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
