// Game is a small game in a window: a robot gathers gems in a haunted ruin.
//
// Only this file knows of the window. The rules are in game.go, and the picture is in scene.go and overlay.go.
package main

import (
	"bytes"
	"embed"
	"flag"
	"image/png"
	"log"
	"os"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/glbackend/window"
)

//go:embed robot.x
var files embed.FS

func main() {
	frames := flag.Int("frames", 0, "let the game play itself for this many frames, and stop")
	screenshot := flag.String("screenshot", "", "save the last frame in this PNG `file`")
	flag.Parse()
	log.SetFlags(0)
	if err := run(*frames, *screenshot); err != nil {
		log.Fatal(err)
	}
}

func run(frames int, screenshot string) error {
	win, err := window.Open(window.Config{
		Title: "Wisps", Width: 960, Height: 540,
		Device: d3d9.Config{MultiSample: d3d9.MULTISAMPLE_4_SAMPLES},
	})
	if err != nil {
		return err
	}
	defer win.Close()
	g, err := newGame(win.Device(), files)
	if err != nil {
		return err
	}

	frame := 0
	err = win.Run(func(in *window.Input) error {
		frame++
		if frame == frames || in.Pressed(window.KeyEscape) {
			win.Quit()
		}
		g.resize(in.Width, in.Height)
		if frames > 0 {
			g.update(g.autopilot())
		} else {
			g.update(input{
				seconds: min(float32(in.Elapsed.Seconds()), 0.1), // a stall is not the player's fault
				clicked: in.ButtonPressed(window.ButtonLeft),
				pointer: in.Pointer,
			})
		}
		return g.draw()
	})
	if err != nil || screenshot == "" {
		return err
	}
	return save(win, screenshot)
}

func save(win *window.Window, path string) error {
	picture, err := win.Screenshot()
	if err != nil {
		return err
	}
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		return err
	}
	return os.WriteFile(path, file.Bytes(), 0o666)
}
