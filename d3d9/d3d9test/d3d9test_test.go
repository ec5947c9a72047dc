package d3d9test_test

import (
	"fmt"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3d9test"
	"github.com/cascade9/cascade9/d3d9/ref"
	"github.com/cascade9/cascade9/internal/imagediff"
)

var small = d3d9.Config{Width: 4, Height: 4}

// spy records failures. Its nil TB panics on Fatal, Skip and anything else that it lacks.
type spy struct {
	testing.TB
	failures []string
}

func (*spy) Helper()             {}
func (*spy) Logf(string, ...any) {}
func (*spy) Name() string        { return "TestA/b:c" }
func (s *spy) Failed() bool      { return len(s.failures) > 0 }
func (s *spy) Errorf(format string, args ...any) {
	s.failures = append(s.failures, fmt.Sprintf(format, args...))
}

func (s *spy) mustHaveSaid(t *testing.T, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if said := strings.Join(s.failures, "\n"); !strings.Contains(said, part) {
			t.Errorf("the failures lack %q:\n%s", part, said)
		}
	}
}

func clearTo(c d3d9.Color) func(*d3d9.Device) error {
	return func(dev *d3d9.Device) error { return dev.Clear(nil, d3d9.CLEAR_TARGET, c, 1, 0) }
}

func plain(t *testing.T, c d3d9.Color) *image.NRGBA {
	return d3d9test.Render(t, ref.Renderer(), small, clearTo(c))
}

func TestRenderSeesEveryRefusal(t *testing.T) {
	hooked := small
	heard := 0
	hooked.OnError = func(error) { heard++ }
	for _, draw := range []func(*d3d9.Device){
		func(dev *d3d9.Device) { dev.EndScene() },
		func(dev *d3d9.Device) { dev.SetRenderState(d3d9.RS_CULLMODE, d3d9.Cull(77)) }, // Windows lets it pass
		func(dev *d3d9.Device) {
			dev.Reset(d3d9.Config{Width: 1, Height: 1, OnError: hooked.OnError})
			dev.SetRenderState(d3d9.RS_CULLMODE, d3d9.Cull(77))
		},
	} {
		var s spy
		d3d9test.Render(&s, ref.Renderer(), hooked, func(dev *d3d9.Device) error {
			draw(dev)
			return nil
		})
		s.mustHaveSaid(t, "D3DERR_INVALIDCALL")
	}
	if heard != 3 {
		t.Errorf("the hook heard of %d failures", heard)
	}
}

func inEmptyFolder(t *testing.T, update string) {
	t.Chdir(t.TempDir())
	t.Setenv("CASCADE9_UPDATE", update)
}

func mustHaveFiles(t *testing.T, want ...string) {
	t.Helper()
	if got, _ := filepath.Glob("*"); !slices.Equal(got, want) {
		t.Errorf("the files are %q, want %q", got, want)
	}
}

func mustHaveColour(t *testing.T, path string, want color.NRGBA) {
	t.Helper()
	m, err := imagediff.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	if got := m.NRGBAAt(0, 0); got != want {
		t.Errorf("%s has %v, want %v", path, got, want)
	}
}

func TestMissingGoldenFailsAndIsNotCreated(t *testing.T) {
	for _, off := range []string{"", "0"} {
		inEmptyFolder(t, off)
		var s spy
		if d3d9test.Golden(&s, plain(t, 0x102030), "g.png", d3d9test.Limits{}) {
			t.Error("it passed")
		}
		s.mustHaveSaid(t, "g.png is missing", "CASCADE9_UPDATE=1")
		mustHaveFiles(t, "g.TestA_b_c.actual.png")
	}
}

func TestUpdateWritesOnlyWhatDiffers(t *testing.T) {
	inEmptyFolder(t, "1")
	const path = "new/folder/g.png"
	for _, c := range []struct {
		drawn  d3d9.Color
		limits d3d9test.Limits
		stored color.NRGBA
	}{
		{0x00102030, d3d9test.Limits{}, color.NRGBA{0x10, 0x20, 0x30, 0xff}},
		{0x00102031, d3d9test.Limits{Tolerance: 1}, color.NRGBA{0x10, 0x20, 0x30, 0xff}},
		{0x00102032, d3d9test.Limits{Tolerance: 1}, color.NRGBA{0x10, 0x20, 0x32, 0xff}},
		{0x40102032, d3d9test.Limits{Alpha: true}, color.NRGBA{0x10, 0x20, 0x32, 0x40}},
	} {
		d3d9test.Golden(t, plain(t, c.drawn), path, c.limits)
		mustHaveColour(t, path, c.stored)
	}
}

func TestMismatchLeavesEvidenceUntilItPasses(t *testing.T) {
	inEmptyFolder(t, "")
	if err := imagediff.Save("g.png", plain(t, 0xff102030)); err != nil {
		t.Fatal(err)
	}
	var s spy
	if d3d9test.Golden(&s, plain(t, 0x102039), "g.png", d3d9test.Limits{Tolerance: 8}) {
		t.Error("it passed")
	}
	s.mustHaveSaid(t, "16 of 16 pixels", "is 9 at (0, 0): got 0x102039, want 0x102030", "difference: g.TestA_b_c.diff.png")
	d3d9test.Golden(&s, plain(t, 0x102030), "g.png", d3d9test.Limits{})
	mustHaveColour(t, "g.TestA_b_c.actual.png", color.NRGBA{0x10, 0x20, 0x39, 0xff})
	mustHaveColour(t, "g.TestA_b_c.diff.png", color.NRGBA{255, 9, 0, 255})

	if !d3d9test.Golden(new(spy), plain(t, 0x102039), "g.png", d3d9test.Limits{Tolerance: 9}) {
		t.Error("it failed within the tolerance")
	}
	mustHaveFiles(t, "g.png")
}

func TestDamagedGoldenIsNamed(t *testing.T) {
	inEmptyFolder(t, "")
	if err := os.WriteFile("g.png", []byte("a pointer to a large file"), 0o666); err != nil {
		t.Fatal(err)
	}
	var s spy
	d3d9test.Golden(&s, plain(t, 0), "g.png", d3d9test.Limits{})
	s.mustHaveSaid(t, "g.png: not a")
}

func TestFailedDrawingNeverBecomesAGolden(t *testing.T) {
	inEmptyFolder(t, "1")
	ignoresAnError := func(dev *d3d9.Device) error {
		dev.EndScene()
		return nil
	}
	for cause, render := range map[string]func(testing.TB) *image.NRGBA{
		"EndScene":    func(s testing.TB) *image.NRGBA { return d3d9test.Render(s, ref.Renderer(), small, ignoresAnError) },
		"no renderer": func(s testing.TB) *image.NRGBA { return d3d9test.Render(s, d3d9.Renderer{}, small, clearTo(0)) },
		"no picture":  func(testing.TB) *image.NRGBA { return nil },
	} {
		var s spy
		d3d9test.Golden(&s, render(&s), "g.png", d3d9test.Limits{})
		s.mustHaveSaid(t, cause)
		mustHaveFiles(t)
	}
}

func TestLimitsOutOfRangeFail(t *testing.T) {
	inEmptyFolder(t, "1")
	var s spy
	d3d9test.Golden(&s, plain(t, 0), "g.png", d3d9test.Limits{Fraction: 5})
	d3d9test.Agree(&s, ref.Renderer(), ref.Renderer(), small, clearTo(0), d3d9test.Limits{Tolerance: 256})
	s.mustHaveSaid(t, "fraction 5", "tolerance 256")
	if d3d9test.Compare(plain(t, 0), plain(t, 0), d3d9test.Limits{Tolerance: -1}) == nil {
		t.Error("Compare took a negative tolerance")
	}
}

func TestDisagreementLeavesBothPictures(t *testing.T) {
	inEmptyFolder(t, "")
	blue := d3d9.Color(0)
	drifts := func(dev *d3d9.Device) error {
		blue += 100
		return clearTo(blue)(dev)
	}
	var s spy
	if d3d9test.Agree(&s, ref.Renderer(), ref.Renderer(), small, drifts, d3d9test.BetweenRenderers()) {
		t.Error("it passed")
	}
	s.mustHaveSaid(t, "disagree", "got 0x0000c8, want 0x000064")
	mustHaveColour(t, "TestA_b_c.expected.png", color.NRGBA{0, 0, 100, 255})
	mustHaveColour(t, "TestA_b_c.actual.png", color.NRGBA{0, 0, 200, 255})

	if !d3d9test.Agree(new(spy), ref.Renderer(), ref.Renderer(), small, clearTo(7), d3d9test.Limits{}) {
		t.Error("equal pictures failed")
	}
	mustHaveFiles(t)
}

func TestFromManyGoroutines(t *testing.T) {
	for i := range 3 {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			t.Parallel()
			var group sync.WaitGroup
			for range 4 {
				group.Go(func() { TestFlag(t) })
			}
			group.Wait()
		})
	}
}
