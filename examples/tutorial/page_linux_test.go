//go:build cgo

package main

import (
	"bytes"
	"flag"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
	"github.com/cascade9/cascade9/internal/imagediff"
	"github.com/cascade9/cascade9/internal/xtest"
)

var update = flag.Bool("update", false, "write the tutorial's pictures")

func TestMain(m *testing.M) { xtest.Main(m) }

var (
	savedFile = regexp.MustCompile("(?s)Save this as `([^`]+)`.*?```go\n(.*?)```")
	change    = regexp.MustCompile("(?s)```diff\n(.*?)```")
)

// TestTutorial does what the page tells its reader to, from an empty folder, and runs the program after each step.
func TestTutorial(t *testing.T) {
	sections := strings.Split(read(t, "../../docs/tutorial.md"), "\n## ")[1:]
	folder := t.TempDir()
	for i, step := range []struct {
		picture string
		run     func(t *testing.T, program string) image.Image
	}{
		{"triangle", expectTriangle}, {"floor", expectFloor}, {"lightmap", expectLitFloor}, {"figure", expectFigure},
	} {
		follow(t, sections[i], folder)
		program := filepath.Join(t.TempDir(), "dancer")
		xtest.Run(t, "go", append([]string{"build", "-o", program}, sources(folder)...)...)
		picture := step.run(t, program)
		if *update {
			var encoded bytes.Buffer
			check(png.Encode(&encoded, picture))
			check(os.WriteFile("../../docs/images/tutorial-"+step.picture+".png", encoded.Bytes(), 0o666))
		}
	}
	for _, file := range sources(folder) {
		if read(t, file) != read(t, filepath.Base(file)) {
			t.Errorf("the page ends with another %s than this folder's", filepath.Base(file))
		}
	}
}

func read(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func sources(folder string) []string {
	files, _ := filepath.Glob(filepath.Join(folder, "*.go")) // the pattern is sound
	return files
}

// follow saves a section's files, and makes its changes to main.go.
func follow(t *testing.T, section, folder string) {
	for _, m := range savedFile.FindAllStringSubmatch(section, -1) {
		check(os.WriteFile(filepath.Join(folder, m[1]), []byte(m[2]), 0o666))
	}
	path := filepath.Join(folder, "main.go")
	text := read(t, path)
	for _, m := range change.FindAllStringSubmatch(section, -1) {
		var before, after string
		for line := range strings.Lines(m[1]) {
			if line[0] != '+' {
				before += line[1:]
			}
			if line[0] != '-' {
				after += line[1:]
			}
		}
		if strings.Count(text, before) != 1 {
			t.Fatalf("main.go does not have exactly one of these:\n%s", before)
		}
		text = strings.Replace(text, before, after, 1)
	}
	check(os.WriteFile(path, []byte(text), 0o666))
}

func near(got color.NRGBA, want mgl32.Vec3) bool {
	const levels = 4
	off := mgl32.Vec3{float32(got.R), float32(got.G), float32(got.B)}.Sub(want)
	return max(mgl32.Abs(off[0]), mgl32.Abs(off[1]), mgl32.Abs(off[2])) <= levels
}

func expectTriangle(t *testing.T, program string) image.Image {
	command := exec.Command(program)
	command.Dir = filepath.Dir(program)
	if out, err := command.CombinedOutput(); err != nil || len(out) > 0 {
		t.Fatalf("%v: %s", err, out)
	}
	picture, err := imagediff.Load(filepath.Join(command.Dir, "triangle.png"))
	if err != nil {
		t.Fatal(err)
	}
	// Halfway from the green corner to the middle of the red and the blue.
	if got := picture.NRGBAAt(160, 100); !near(got, mgl32.Vec3{64, 128, 64}) {
		t.Errorf("the middle of the triangle is %v", got)
	}
	return picture
}

// watch runs a program until its window shows what is wanted, and then quits it with Esc.
func watch(t *testing.T, program, what string, wanted func(*image.NRGBA) bool) image.Image {
	var complaints bytes.Buffer
	command := exec.CommandContext(t.Context(), program)
	command.Stderr = &complaints
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	win := xtest.Find(t, "^Tutorial$")
	var picture *image.NRGBA
	xtest.Await(t, what, func() bool {
		picture = win.Screenshot()
		return wanted(picture)
	})
	win.Do("key Escape")
	if err := command.Wait(); err != nil || strings.Contains(complaints.String(), "d3d9") {
		t.Fatalf("%v: %s", err, &complaints)
	}
	return picture
}

// seenAt returns the pixel that shows a place in the scene.
func seenAt(picture *image.NRGBA, place mgl32.Vec3) color.NRGBA {
	view := d3dx.LookAtLH(mgl32.Vec3{0, 3, -6}, mgl32.Vec3{0, 1, 0}, mgl32.Vec3{0, 1, 0})
	projection := d3dx.PerspectiveFovLH(mgl32.DegToRad(40), 640.0/400, 0.5, 50)
	at := d3dx.Project(place, d3d9.Viewport{Width: 640, Height: 400, MaxZ: 1}, projection, view, mgl32.Ident4())
	return picture.NRGBAAt(int(math.Round(float64(at.X()))), int(math.Round(float64(at.Y()))))
}

// showsTiles looks at the middles of some tiles that the figure never hides.
func showsTiles(picture *image.NRGBA, light func(u, v float64) float64) bool {
	colors := [2]mgl32.Vec3{{200, 190, 170}, {130, 120, 110}}
	for _, tile := range []image.Point{{1, 4}, {2, 5}, {5, 5}, {6, 4}, {7, 1}} {
		u, v := (float64(tile.X)+0.5)/8, (float64(tile.Y)+0.5)/8
		got := seenAt(picture, mgl32.Vec3{float32(6*u - 3), 0, float32(3 - 6*v)})
		if !near(got, colors[(tile.X+tile.Y)%2].Mul(float32(light(u, v)))) {
			return false
		}
	}
	return true
}

func expectFloor(t *testing.T, program string) image.Image {
	return watch(t, program, "the tiles", func(picture *image.NRGBA) bool {
		return showsTiles(picture, func(u, v float64) float64 { return 1 })
	})
}

func expectLitFloor(t *testing.T, program string) image.Image {
	return watch(t, program, "the lit tiles", func(picture *image.NRGBA) bool { return showsTiles(picture, poolOfLight) })
}

func expectFigure(t *testing.T, program string) image.Image {
	isOrange := func(c color.NRGBA) bool { return c.R > 20 && int(c.R) > 2*int(c.G) && c.G > c.B }
	leanedLeft := false
	return watch(t, program, "the figure to lean both ways", func(picture *image.NRGBA) bool {
		shin, belly := seenAt(picture, mgl32.Vec3{0, 0.2, -0.3}), seenAt(picture, mgl32.Vec3{0, 0.85, -0.4})
		lightMapped := isOrange(shin) && isOrange(belly) && int(belly.R) > 2*int(shin.R)
		left, right := isOrange(seenAt(picture, mgl32.Vec3{-0.6, 2, 0})), isOrange(seenAt(picture, mgl32.Vec3{0.6, 2, 0}))
		leanedLeft = leanedLeft || left && !right
		return leanedLeft && right && !left && lightMapped && showsTiles(picture, poolOfLight)
	})
}
