//go:build cgo

package main

import (
	"bytes"
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cascade9/cascade9/cmd/internal/scene"
	"github.com/cascade9/cascade9/d3d9/script"
	"github.com/cascade9/cascade9/internal/demos"
	"github.com/cascade9/cascade9/internal/demos/ui"
	"github.com/cascade9/cascade9/internal/imagediff"
	"github.com/cascade9/cascade9/internal/xfile/xfiletest"
	"github.com/cascade9/cascade9/internal/xtest"
)

// The tests run their own program again, with this set, to have the command.
const commandVariable = "CASCADE9_VIEW_TEST_COMMAND"

func TestMain(m *testing.M) {
	if os.Getenv(commandVariable) != "" {
		main()
	}
	os.Setenv(commandVariable, "1")
	xtest.Main(m)
}

func viewCommand(t *testing.T, folder string, args ...string) (command *exec.Cmd, stderr *bytes.Buffer) {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	command, stderr = exec.CommandContext(t.Context(), self, args...), new(bytes.Buffer)
	command.Dir, command.Stderr = folder, stderr
	return command, stderr
}

func write(t *testing.T, folder, name, content string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
}

// user works a running viewer.
type user struct {
	xtest.Window
	t *testing.T
}

// start runs the viewer until the test ends, and then expects Escape to end it quietly.
func start(t *testing.T, folder string, args ...string) user {
	command, stderr := viewCommand(t, folder, append(args, "--size", "320x180", "--samples", "1")...)
	command.Cancel = nil
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	var u user
	t.Cleanup(func() {
		if t.Failed() {
			command.Process.Kill()
		} else {
			xtest.Run(t, "xdotool", "key", "Escape")
		}
		if err := command.Wait(); err != nil || stderr.Len() > 0 {
			t.Errorf("the viewer ended with %v: %s", err, stderr)
		}
	})
	u = user{xtest.Find(t, "Cascade9$"), t}
	return u
}

func (u user) awaitTitle(want string) {
	u.t.Helper()
	xtest.Await(u.t, "the title "+want, func() bool { return strings.Contains(u.Do("getwindowname WINDOW"), want) })
}

func (u user) await(what string, shows func(*image.NRGBA) bool) (last *image.NRGBA) {
	u.t.Helper()
	xtest.Await(u.t, what, func() bool {
		last = u.Screenshot()
		return shows(last)
	})
	return last
}

// alike allows for the change from the general shader to one compiled in the background.
func alike(a, b *image.NRGBA) bool {
	return imagediff.Compare(a, b, imagediff.Limits{Tolerance: 4, Fraction: 0.0005}).Match()
}

// change expects each action in turn to change a picture that is otherwise still.
func (u user) change(picture *image.NRGBA, actions ...string) *image.NRGBA {
	u.t.Helper()
	for _, action := range actions {
		u.Do(action)
		before := picture
		picture = u.await("a change after "+action, func(m *image.NRGBA) bool { return !alike(before, m) })
	}
	return picture
}

// freeze pauses the animation, hides the text and returns the picture. Keys are obeyed in order,
// so once the title shows a later one, the picture is still.
func (u user) freeze() *image.NRGBA {
	u.t.Helper()
	u.Do("key space h d")
	u.awaitTitle("difference")
	difference := u.await("a dim picture", func(m *image.NRGBA) bool { return greyShare(m) > 0.9 })
	u.Do("key d")
	u.awaitTitle("OpenGL")
	return u.await("the picture again", func(m *image.NRGBA) bool { return !alike(difference, m) && greyShare(m) < 0.9 })
}

// greyShare returns the share of pixels with as much red as green, as those within tolerance have
// in a picture of differences.
func greyShare(m *image.NRGBA) float64 {
	grey := 0
	for i := 0; i < len(m.Pix); i += 4 {
		if m.Pix[i] == m.Pix[i+1] {
			grey++
		}
	}
	return float64(grey) / float64(len(m.Pix)/4)
}

const (
	drag = "mousemove --window WINDOW 280 90 mousedown 1 mousemove_relative -- -25 4 mouseup 1"
	zoom = "click 4"
)

func TestEachDemoObeysKeysMouseAndResizing(t *testing.T) {
	keys := map[string][]string{
		"cascade":  {"key Down", "key Right", "key 1", "key t", "key z", "mousemove --window WINDOW 100 126 click 1"},
		"lightmap": {"key m", "key s", "key o l"},
		"skinning": {"key v", "key w", "key l", "key b"},
		"crowd":    {"key s", "key Down"},
		"water":    {"key Up", "key b"},
		"terrain":  {"key Down", "key s"},
		"patches":  {"key Left", "key w"},
	}
	for _, name := range demos.Names() {
		t.Run(name, func(t *testing.T) {
			u := start(t, t.TempDir(), name)
			picture := u.change(u.freeze(), append(keys[name], drag, zoom)...)
			u.Do("windowsize WINDOW 400 300")
			u.await("a larger picture", func(m *image.NRGBA) bool {
				return m.Rect.Size() == image.Pt(400, 300) && m.NRGBAAt(399, 299) != color.NRGBA{A: 255} && !alike(picture, m)
			})
		})
	}
}

func TestTheViewersOwnKeys(t *testing.T) {
	folder := t.TempDir()
	u := start(t, folder, "WATER")
	gl := u.freeze()
	u.Do("key r")
	u.awaitTitle("Water - reference")
	u.await("the reference's picture", func(m *image.NRGBA) bool {
		return !bytes.Equal(m.Pix, gl.Pix) && imagediff.Compare(gl, m, imagediff.Limits{Tolerance: 8, Fraction: 0.05}).Match()
	})

	write(t, folder, "capture-1.d3d", "mine")
	u.Do("key c r Tab")
	u.awaitTitle("Terrain - OpenGL")
	u.Do("key c f")
	u.await("full screen", func(m *image.NRGBA) bool { return m.Rect.Size() == image.Pt(xtest.Width, xtest.Height) })
	if mine, _ := os.ReadFile(filepath.Join(folder, "capture-1.d3d")); string(mine) != "mine" {
		t.Error("a capture replaced a file")
	}
	if _, err := script.Load(filepath.Join(folder, "capture-2.d3d")); err != nil {
		t.Error(err)
	}
	u.Do("windowfocus --sync WINDOW")
}

func TestAModelTurnsAndMoves(t *testing.T) {
	folder := t.TempDir()
	write(t, folder, "worm.X", string(xfiletest.Encode(xfiletest.Worm{Bones: 4, RingsPerBone: 3, Sides: 12, Spread: 2}.Body(), "0303txt 0032")))
	u := start(t, folder, "worm.X")
	u.change(u.freeze(), drag, zoom, "key b", "key w", "key Left", "key Right space")
}

func TestAScriptIsPlayedAgainWhenSaved(t *testing.T) {
	folder := t.TempDir()
	fill := func(color string) {
		write(t, folder, "a.d3d", "Target(16, 9); Clear(0, NULL, D3DCLEAR_TARGET, "+color+", 1.0, 0);")
	}
	showing := func(want color.NRGBA, complaint bool) func(*image.NRGBA) bool {
		// A complaint's panel covers the second point.
		return func(m *image.NRGBA) bool {
			return m.NRGBAAt(160, 120) == want && (m.NRGBAAt(9, 46) != want) == complaint
		}
	}
	red, green := color.NRGBA{255, 0, 0, 255}, color.NRGBA{0, 255, 0, 255}
	fill("0xffff0000")
	u := start(t, folder, "a.d3d")
	u.await("red", showing(red, false))
	fill("oops(")
	u.await("the last picture and a complaint", showing(red, true))
	fill("0xff00ff00")
	u.await("green", showing(green, false))
	os.Remove(filepath.Join(folder, "a.d3d"))
	u.await("a complaint of the missing file", showing(green, true))
	fill("0xffff0000")
	u.await("red again", showing(red, false))
}

func TestAHalfSavedScriptIsNotPlayed(t *testing.T) {
	folder := t.TempDir()
	s := &still{file: scene.File{Path: filepath.Join(folder, "a.d3d")}}
	for _, content := range []string{"BeginScene();", "", "End", "EndScene();"} {
		write(t, folder, "a.d3d", content)
		if s.Update(ui.Input{}); s.version != 1 {
			t.Fatalf("version %d with %q only just written", s.version, content)
		}
	}
	xtest.Await(t, "the finished file", func() bool {
		s.Update(ui.Input{})
		return s.version == 2
	})
}

func TestScreenshot(t *testing.T) {
	folder := t.TempDir()
	write(t, folder, "a.d3d", "Target(4, 4); Clear(0, NULL, D3DCLEAR_TARGET, 0x00123456, 1.0, 0);")
	for _, backend := range []string{"gl", "ref"} {
		command, stderr := viewCommand(t, folder, "a.d3d", "--frames", "3", "--screenshot", backend+".png", "--size", "400x300", "--backend", backend)
		if err := command.Run(); err != nil {
			t.Fatalf("%v: %s", err, stderr)
		}
		m, err := imagediff.Load(filepath.Join(folder, backend+".png"))
		if err != nil || m.Rect.Size() != image.Pt(400, 300) || m.NRGBAAt(200, 150) != (color.NRGBA{0x12, 0x34, 0x56, 255}) {
			t.Errorf("%s: the screenshot is not the script's picture: %v", backend, err)
		}
	}
}

func TestExitStatuses(t *testing.T) {
	folder := t.TempDir()
	write(t, folder, "wrong.d3d", "ExpectRGB(0, 0, 0xffffff, 0);")
	write(t, folder, "broken.d3d", "Frobnicate();")
	write(t, folder, "broken.x", "xof 0303txt 0032 Mesh {")
	for _, c := range []struct {
		args, output string
		status       int
		noDisplay    bool
	}{
		{args: "--list", output: "cascade\nlightmap\nskinning\ncrowd\nwater\n", noDisplay: true},
		{args: "water", output: "there is no display", status: 2, noDisplay: true},
		{args: "lava", output: "neither a file nor a demo", status: 2},
		{args: "--frames 0", output: "--frames", status: 2},
		{args: "--size 9", output: "640x480", status: 2},
		{args: "--size 99999x9", output: "16384", status: 2},
		{args: "water --profile one-texture", output: "--profile", status: 2},
		{args: "--screenshot broken.x", output: "only .png", status: 2},
		{args: "water --profile abacus", output: "abacus", status: 2},
		{args: "broken.x", output: "broken.x", status: 2},
		{args: "broken.d3d --frames 1", output: "broken.d3d:1:", status: 2},
		{args: "wrong.d3d --frames 1", output: "wrong.d3d:1:", status: 1},
		{args: "wrong.d3d --screenshot none/a.png", output: "a.png", status: 2},
	} {
		command, stderr := viewCommand(t, folder, strings.Fields(c.args)...)
		if c.noDisplay {
			command.Env = append(os.Environ(), "DISPLAY=")
		}
		stdout, _ := command.Output()
		output := string(stdout) + stderr.String()
		if got := command.ProcessState.ExitCode(); got != c.status || !strings.Contains(output, c.output) || c.status != 0 && strings.Count(output, "\n") != 1 {
			t.Errorf("%s: status %d and %q, want %d and one line with %q", c.args, got, output, c.status, c.output)
		}
	}
}
