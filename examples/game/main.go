// Game is a small game in a window: a robot gathers gems in a ruin at night. It has a light-mapped
// level (level.go), an animated .x model (robot.go) and a 2D overlay (overlay.go).
package main

import (
	"bytes"
	"flag"
	"log"
	"os"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
	"github.com/cascade9/cascade9/glbackend/window"
)

func main() {
	frames := flag.Int("frames", 0, "walk unsteered for this many frames and stop; 0 lets you play")
	screenshot := flag.String("screenshot", "", "save the last frame in this PNG `file`")
	flag.Parse()
	log.SetFlags(0)
	if err := run(*frames, *screenshot); err != nil {
		log.Fatal(err)
	}
}

func run(frames int, screenshot string) error {
	win, err := window.Open(window.Config{
		Title: "Gems", Width: 960, Height: 540,
		Device: d3d9.Config{Format: d3d9.FMT_X8R8G8B8, MultiSample: d3d9.MULTISAMPLE_4_SAMPLES}, // no alpha, so screenshots are opaque
	})
	if err != nil {
		return err
	}
	defer win.Close()
	g, err := newGame(win.Device())
	if err != nil {
		return err
	}

	frame := 0
	err = win.Run(func(in *window.Input) error {
		if frame++; frame == frames || in.Pressed(window.KeyEscape) {
			win.Quit()
		}
		if frames > 0 {
			g.update(mgl32.Vec3{2, 0, -1}, 1.0/60)
		} else {
			g.update(steering(in), min(float32(in.Elapsed.Seconds()), 0.1)) // a longer step could pass through a wall
		}
		return g.draw(in.Width, in.Height)
	})
	if err != nil || screenshot == "" {
		return err
	}
	return save(win.Device(), screenshot)
}

var directions = map[window.Key]mgl32.Vec3{
	window.KeyW: {0, 0, 1}, window.KeyA: {-1, 0, 0}, window.KeyS: {0, 0, -1}, window.KeyD: {1, 0, 0},
}

func steering(in *window.Input) (sum mgl32.Vec3) {
	for key, direction := range directions {
		if in.Down(key) {
			sum = sum.Add(direction)
		}
	}
	return sum
}

func save(dev *d3d9.Device, path string) error {
	var file bytes.Buffer
	if err := d3dx.SaveSurface(dev, &file, d3dx.IFF_PNG, dev.GetBackBuffer(), nil); err != nil {
		return err
	}
	return os.WriteFile(path, file.Bytes(), 0o666)
}
