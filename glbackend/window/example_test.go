//go:build cgo

package window_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/glbackend/window"
)

func Example() {
	win, err := window.Open(window.Config{Title: "Hello", Width: 640, Height: 480})
	if err != nil {
		log.Fatal(err)
	}
	defer win.Close()
	dev, frames := win.Device(), 0
	err = win.Run(func(in *window.Input) error {
		frames++
		if frames == 60 || in.Pressed(window.KeyEscape) {
			win.Quit()
		}
		return dev.Clear(nil, d3d9.CLEAR_TARGET, d3d9.XRGB(0, 80, uint8(4*frames)), 1, 0)
	})
	fmt.Println(frames, "frames, error:", err)
	// Output: 60 frames, error: <nil>
}

// A browser can take a context away, and a desktop's GPU can be reset. The state of the game lives
// outside play, and its resources inside.
func Example_recovering() {
	type game struct{ frames int }
	play := func(state *game) error {
		win, err := window.Open(window.Config{Canvas: "view", Width: 640, Height: 480})
		if err != nil {
			return err
		}
		defer win.Close()
		return win.Run(func(*window.Input) error {
			state.frames++
			return win.Device().Clear(nil, d3d9.CLEAR_TARGET, d3d9.XRGB(0, 80, uint8(state.frames)), 1, 0)
		})
	}
	state := new(game)

	// play opens a window, loads what it needs, runs, and closes the window.
	err := play(state)
	for errors.Is(err, d3d9.ErrDeviceLost) {
		err = play(state)
	}
	if err != nil {
		log.Fatal(err)
	}
}
