//go:build cgo

package glbackend_test

import (
	"bytes"
	"errors"
	"fmt"
	"log"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/glbackend"
	"github.com/cascade9/cascade9/glbackend/headless"
)

// A device draws into the framebuffer of a game, whose context is current. With GLFW, the host
// would have glfw.GetProcAddress and framebuffer 0.
func Example() {
	game := startGame(64, 64)
	defer game.quit()

	host := glbackend.Host{GetProcAddress: getProcAddress, Framebuffer: game.framebuffer, Direct: true}
	dev, err := d3d9.CreateDevice(glbackend.Renderer(host, glbackend.Options{}), d3d9.Config{Width: 64, Height: 64})
	if err != nil {
		log.Fatal(err)
	}
	defer dev.Close()

	topHalf := []d3d9.Rect{{Right: 64, Bottom: 32}}
	if err := errors.Join(dev.Clear(topHalf, d3d9.CLEAR_TARGET, d3d9.XRGB(255, 128, 0), 1, 0), dev.Present()); err != nil {
		log.Fatal(err)
	}

	var topLeft [4]byte
	gl.ReadPixels(0, 63, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(&topLeft[0]))
	fmt.Println(topLeft)
	// Output: [255 128 0 255]
}

// A device draws into a texture of the game's. In Direct mode Present leaves the game's
// framebuffer alone.
func ExampleWrapTexture() {
	game := startGame(64, 64)
	defer game.quit()
	name := newTexture(16, 16)

	host := glbackend.Host{GetProcAddress: getProcAddress, Framebuffer: game.framebuffer, Direct: true}
	dev, err := d3d9.CreateDevice(glbackend.Renderer(host, glbackend.Options{}), d3d9.Config{Width: 64, Height: 64})
	if err != nil {
		log.Fatal(err)
	}
	defer dev.Close()

	texture, err := glbackend.WrapTexture(dev, name, 16, 16)
	if err != nil {
		log.Fatal(err)
	}
	surface, err := texture.GetSurfaceLevel(0)
	err = errors.Join(err,
		dev.SetRenderTarget(0, surface),
		dev.Clear(nil, d3d9.CLEAR_TARGET, d3d9.XRGB(255, 128, 0), 1, 0),
		dev.Present(),
	)
	fmt.Println(readTexture(name, 16*16)[0], err)
	// Output: 0xffff8000 <nil>
}

// A game ships the list of keys from a play-through, and compiles it while it loads.
func ExampleWarmUp() {
	renderer := headless.Renderer(glbackend.Options{})
	playThrough, errFirst := d3d9.CreateDevice(renderer, d3d9.Config{Width: 64, Height: 64})
	dev, errSecond := d3d9.CreateDevice(renderer, d3d9.Config{Width: 64, Height: 64})
	if err := errors.Join(errFirst, errSecond); err != nil {
		log.Fatal(err)
	}
	defer playThrough.Close()
	defer dev.Close()

	var list bytes.Buffer
	err := errors.Join(
		playThrough.SetFVF(d3d9.FVF_XYZ),
		playThrough.DrawPrimitiveUP(d3d9.PT_TRIANGLELIST, 1, d3d9.Bytes([]float32{0, 0, 0, 0, 1, 0, 1, 0, 0}), 12),
		glbackend.WriteKeys(&list, playThrough),
		glbackend.WarmUp(dev, &list),
	)
	fmt.Println(dev.Stats().Programs, "program before any draw;", err)
	// Output: 1 program before any draw; <nil>
}
