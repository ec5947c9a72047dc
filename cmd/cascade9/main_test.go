package main

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/cascade9/cascade9/internal/imagediff"
	"github.com/cascade9/cascade9/internal/imagefile"
	"github.com/cascade9/cascade9/internal/pixel"
	"github.com/cascade9/cascade9/internal/xfile/xfiletest"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"cascade9": main}) }

func TestWithTheReference(t *testing.T) { runScripts(t, "testdata/ref") }

func runScripts(t *testing.T, folder string) {
	testscript.Run(t, testscript.Params{
		Dir: folder,
		Setup: func(env *testscript.Env) error {
			// OpenGL drivers are chosen through the environment, and keep caches in the home folder.
			env.Vars = append(os.Environ(), env.Vars...)
			env.Setenv("HOME", env.WorkDir)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status":   statusCmd,
			"paint":    paintCmd,
			"dds":      ddsCmd,
			"worm":     wormCmd,
			"describe": describeCmd,
		},
	})
}

// status N ARG... runs cascade9 and checks its exit status. Status 2 must come with one line of error.
func statusCmd(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	err := ts.Exec("cascade9", args[1:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if status != number(ts, args[0]) {
		ts.Fatalf("the exit status is %d", status)
	}
	if said := ts.ReadFile("stderr"); status == 2 && (!strings.HasPrefix(said, "cascade9: ") || strings.Count(said, "\n") != 1) {
		ts.Fatalf("the error is not one line")
	}
}

// paint FILE WIDTH 0xAARRGGBB... writes a PNG file.
func paintCmd(ts *testscript.TestScript, _ bool, args []string) {
	width, colors := number(ts, args[1]), args[2:]
	m := image.NewNRGBA(image.Rect(0, 0, width, len(colors)/width))
	for i, text := range colors {
		c := number(ts, text)
		m.SetNRGBA(i%width, i/width, color.NRGBA{uint8(c >> 16), uint8(c >> 8), uint8(c), uint8(c >> 24)})
	}
	ts.Check(imagediff.Save(ts.MkAbs(args[0]), m))
}

// dds FILE cube|volume|bump writes a DDS file of 2 by 2 whose texels' bytes count up from 1 in steps of 3.
func ddsCmd(ts *testscript.TestScript, _ bool, args []string) {
	file := map[string]*imagefile.File{
		"cube":   {Format: pixel.L8, Faces: imagefile.CubeFaces, Levels: 1},
		"volume": {Format: pixel.L8, Faces: 1, Levels: 1, Volume: true},
		"bump":   {Format: pixel.V8U8, Faces: 1, Levels: 1},
	}[args[1]]
	next, depth := byte(1), map[bool]int{false: 1, true: 2}[file.Volume]
	info, _ := file.Format.Info()
	for range file.Faces {
		face := pixel.NewImage(file.Format, 2, 2, depth)
		for row := range slices.Chunk(face.Data, face.Pitch) {
			for i := range 2 * info.Bytes {
				row[i], next = next, next+3
			}
		}
		file.Images = append(file.Images, face)
	}
	var data strings.Builder
	ts.Check(file.WriteDDS(&data))
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(data.String()), 0o666))
}

// worm FILE ENCODING writes a model of 12 bones and 384 triangles, with a clip "curl" of one second.
func wormCmd(ts *testscript.TestScript, _ bool, args []string) {
	worm := xfiletest.Worm{Bones: 12, RingsPerBone: 2, Sides: 8, Spread: 2}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), xfiletest.Encode(worm.Body(), args[1]), 0o666))
}

// describe FILE X,Y... prints a PNG's size and those pixels, or a GIF's size and delays.
func describeCmd(ts *testscript.TestScript, _ bool, args []string) {
	if isGIF(args[0]) {
		animation, err := gif.DecodeAll(strings.NewReader(ts.ReadFile(args[0])))
		ts.Check(err)
		fmt.Fprintf(ts.Stdout(), "%dx%d %v\n", animation.Config.Width, animation.Config.Height, animation.Delay)
		return
	}
	m, err := imagediff.Load(ts.MkAbs(args[0]))
	ts.Check(err)
	fmt.Fprintf(ts.Stdout(), "%dx%d", m.Rect.Dx(), m.Rect.Dy())
	for _, place := range args[1:] {
		x, y, _ := strings.Cut(place, ",")
		c := m.NRGBAAt(number(ts, x), number(ts, y))
		fmt.Fprintf(ts.Stdout(), " %02x%02x%02x%02x", c.A, c.R, c.G, c.B)
	}
	fmt.Fprintln(ts.Stdout())
}

func number(ts *testscript.TestScript, text string) int {
	n, err := strconv.ParseInt(text, 0, 64)
	ts.Check(err)
	return int(n)
}
