// Demo draws a light-mapped hall with a skinned dancer into a PNG file, with no display.
//
//	go run ./examples/demo -o demo.png
//	go run ./examples/demo -o demo.png -backend ref
//
// The scene is lightmap.go in internal/demos.
package main

import (
	"bytes"
	"flag"
	"fmt"
	"image"
	"image/png"
	"os"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/ref"
	"github.com/cascade9/cascade9/glbackend"
	"github.com/cascade9/cascade9/glbackend/headless"
	"github.com/cascade9/cascade9/internal/demos"
)

func main() {
	path := flag.String("o", "demo.png", "the PNG `file` to write")
	backend := flag.String("backend", "gl", "the `renderer`: gl (OpenGL) or ref (software)")
	flag.Parse()
	if flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	if err := run(*backend, *path); err != nil {
		fmt.Fprintln(os.Stderr, "demo:", err)
		os.Exit(2)
	}
}

func run(backend, path string) error {
	renderer, known := map[string]d3d9.Renderer{"gl": headless.Renderer(glbackend.Options{}), "ref": ref.Renderer()}[backend]
	if !known {
		return fmt.Errorf("-backend is gl or ref, not %q", backend)
	}
	// A back buffer without alpha gives an opaque picture, as a window would show it.
	config := d3d9.Config{Width: 1280, Height: 720, Format: d3d9.FMT_X8R8G8B8, MultiSample: d3d9.MULTISAMPLE_4_SAMPLES}
	dev, err := d3d9.CreateDevice(renderer, config)
	if err != nil {
		return fmt.Errorf("%w; -backend ref draws without OpenGL", err)
	}
	defer dev.Close()

	picture, err := draw(dev)
	if err != nil {
		return err
	}
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		return err
	}
	if err := os.WriteFile(path, file.Bytes(), 0o666); err != nil {
		return err
	}
	fmt.Printf("wrote %s: %d draws on %s\n", path, dev.Stats().Draws, dev.RendererName())
	return nil
}

func draw(dev *d3d9.Device) (image.Image, error) {
	hall, err := demos.New("lightmap")
	if err != nil {
		return nil, err
	}
	screen, err := demos.NewScreen(dev)
	if err != nil {
		return nil, err
	}
	if err := screen.Draw(hall); err != nil {
		return nil, err
	}
	return dev.Image()
}
