package demos_test

import (
	"fmt"
	"image"
	"log"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3d9test"
	"github.com/cascade9/cascade9/d3d9/ref"
	"github.com/cascade9/cascade9/internal/demos"
	"github.com/cascade9/cascade9/internal/demos/ui"
)

// shot draws a demo after some keys, and fails the test at any warning.
func shot(t *testing.T, r d3d9.Renderer, config d3d9.Config, name, keys string, draw func(*demos.Screen, demos.Demo) error) *image.NRGBA {
	t.Helper()
	config.OnWarning = func(w d3d9.Warning) { t.Errorf("%s after %q: %v", name, keys, w) }
	return d3d9test.Render(t, r, config, func(dev *d3d9.Device) error {
		demo, err := demos.New(name)
		if err != nil {
			return err
		}
		demo.Update(ui.Input{Seconds: 1.3, Keys: []ui.Key(keys)})
		screen, err := demos.NewScreen(dev)
		if err != nil {
			return err
		}
		return draw(screen, demo)
	})
}

var small = d3d9.Config{Width: 320, Height: 180}

func TestTheHallLooksTheSameWithOneTexture(t *testing.T) {
	// Without the specular map there are two passes, and so two more roundings.
	for _, keys := range []string{"s", "sm"} {
		one, several := shot(t, ref.Renderer(), small, "lightmap", keys, (*demos.Screen).Draw), shot(t, ref.Renderer(), small, "lightmap", keys+"o", (*demos.Screen).Draw)
		if err := d3d9test.Compare(one, several, d3d9test.Limits{Tolerance: 2}); err != nil {
			t.Errorf("after %q: %v", keys, err)
		}
	}
}

// Going all the way round the operations or the arguments draws each one, and ends at the start.
func TestEveryChoiceOfTheCascadeDraws(t *testing.T) {
	tiny := d3d9.Config{Width: 480, Height: 40}
	want := shot(t, ref.Renderer(), tiny, "cascade", "", (*demos.Screen).Draw)
	for key, choices := range map[ui.Key]int{ui.Right: 26, '1': 7 * 4} {
		got := shot(t, ref.Renderer(), tiny, "cascade", "", func(screen *demos.Screen, demo demos.Demo) error {
			for range choices {
				demo.Update(ui.Input{Keys: []ui.Key{key}})
				if err := screen.Draw(demo); err != nil {
					return err
				}
			}
			return nil
		})
		if err := d3d9test.Compare(want, got, d3d9test.Limits{}); err != nil {
			t.Errorf("after %d times %c: %v", choices, key, err)
		}
	}
}

func TestADemoDoesNotDependOnTheOneBefore(t *testing.T) {
	names := demos.Names()
	for i, name := range names {
		before, _ := demos.New(names[(i+len(names)-1)%len(names)])
		before.Update(ui.Input{Keys: []ui.Key("owb")})
		after := shot(t, ref.Renderer(), small, name, "", func(screen *demos.Screen, demo demos.Demo) error {
			if err := screen.Draw(before); err != nil {
				return err
			}
			return screen.Draw(demo)
		})
		if err := d3d9test.Compare(shot(t, ref.Renderer(), small, name, "", (*demos.Screen).Draw), after, d3d9test.Limits{}); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func Example() {
	dev, err := d3d9.CreateDevice(ref.Renderer(), d3d9.Config{Width: 160, Height: 90})
	if err != nil {
		log.Fatal(err)
	}
	defer dev.Close()
	screen, _ := demos.NewScreen(dev)
	crowd, _ := demos.New("crowd")
	crowd.Update(ui.Input{Seconds: 0.5, Keys: []ui.Key{ui.Up}})
	fmt.Println(screen.Draw(crowd), crowd.Describe().Keys[0].Does)
	// Output: <nil> rings: 9
}

func TestEachKeyOfTheShaderDemosChangesThePicture(t *testing.T) {
	for name, keys := range map[string]string{"terrain": "↑→sw", "patches": "↑←w"} {
		plain := shot(t, ref.Renderer(), small, name, "", (*demos.Screen).Draw)
		for _, key := range keys {
			changed := shot(t, ref.Renderer(), small, name, string(key), (*demos.Screen).Draw)
			if d3d9test.Compare(plain, changed, d3d9test.Limits{Tolerance: 4, Fraction: 0.001}) == nil {
				t.Errorf("%s looks the same after %c", name, key)
			}
		}
	}
}

func TestTheCascadesListIsClickedWhereItIsDrawn(t *testing.T) {
	for _, c := range []struct {
		width, height int
		lastRow       mgl32.Vec2
	}{{480, 270, mgl32.Vec2{400, 440}}, {480, 640, mgl32.Vec2{900, 1180}}} {
		config := d3d9.Config{Width: c.width, Height: c.height}
		shot(t, ref.Renderer(), config, "cascade", "", func(screen *demos.Screen, demo demos.Demo) error {
			err := screen.Draw(demo)
			demo.Update(ui.Input{Clicked: true, Pointer: c.lastRow})
			if got := demo.Describe().Keys[0].Does; got != "stage 7" {
				t.Errorf("at %d×%d a click at %v chooses %s, want stage 7", c.width, c.height, c.lastRow, got)
			}
			return err
		})
	}
}
