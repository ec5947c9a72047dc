//go:build cgo || amd64 || arm64

package headless_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/glbackend"
	"github.com/cascade9/cascade9/glbackend/headless"
)

func Example() {
	dev, err := d3d9.CreateDevice(headless.Renderer(glbackend.Options{}), d3d9.Config{Width: 64, Height: 64})
	if err != nil {
		log.Fatal(err)
	}
	defer dev.Close()

	type vertex struct {
		x, y, z, rhw float32
		color        d3d9.Color
	}
	orange := d3d9.XRGB(255, 128, 0)
	triangle := []vertex{{32, 4, 0, 1, orange}, {60, 60, 0, 1, orange}, {4, 60, 0, 1, orange}}
	err = errors.Join(
		dev.Clear(nil, d3d9.CLEAR_TARGET, d3d9.XRGB(0, 0, 64), 1, 0),
		dev.SetFVF(d3d9.FVF_XYZRHW|d3d9.FVF_DIFFUSE),
		dev.DrawPrimitiveUP(d3d9.PT_TRIANGLELIST, 1, d3d9.Bytes(triangle), dev.GetFVF().Size()),
	)
	if err != nil {
		log.Fatal(err)
	}
	picture, err := dev.Image()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(picture.At(32, 32), picture.At(0, 0))
	// Output: {255 128 0 255} {0 0 64 255}
}
