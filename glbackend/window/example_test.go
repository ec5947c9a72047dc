//go:build cgo

package window_test

import (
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
		if frames++; frames == 60 || in.Pressed(window.KeyEscape) {
			win.Quit()
		}
		return dev.Clear(nil, d3d9.CLEAR_TARGET, d3d9.XRGB(0, 80, uint8(4*frames)), 1, 0)
	})
	fmt.Println(frames, "frames, error:", err)
	// Output: 60 frames, error: <nil>
}
