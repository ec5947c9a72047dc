// Ebitengine shows a Cascade9 scene inside an Ebitengine game. Ebitengine does not lend out its
// graphics context, so the scene is drawn headless, and each frame is read back and uploaded.
//
// It is a module of its own, so that the library does not depend on Ebitengine. It runs on Linux;
// elsewhere package headless brings a second copy of GLFW, and ref.Renderer must take its place.
package main

import (
	"bytes"
	"errors"
	"flag"
	"image"
	"image/color"
	"image/png"
	"log"
	"os"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/glbackend"
	"github.com/cascade9/cascade9/glbackend/headless"
)

const width, height = 800, 500

type game struct {
	dev    *d3d9.Device
	scene  *scene
	pixels *image.NRGBA  // the scene, read back
	layer  *ebiten.Image // and uploaded

	frame, lastFrame int
	screenshot       string
	err              error // Draw cannot return one, so the next Update does
}

func main() {
	frames := flag.Int("frames", 0, "stop after this many frames; 0 runs until the window is closed")
	screenshot := flag.String("screenshot", "", "save the last of those frames in this PNG `file`")
	flag.Parse()
	log.SetFlags(0)
	if *screenshot != "" {
		*frames = max(*frames, 1)
	}
	if err := run(*frames, *screenshot); err != nil {
		log.Fatal(err)
	}
}

func run(frames int, screenshot string) error {
	renderer := headless.Renderer(glbackend.Options{Compile: glbackend.CompileInBackground})
	dev, err := d3d9.CreateDevice(renderer, d3d9.Config{Width: width, Height: height})
	if err != nil {
		return err
	}
	defer dev.Close()
	g := &game{
		dev: dev, lastFrame: frames, screenshot: screenshot,
		pixels: image.NewNRGBA(image.Rect(0, 0, width, height)), layer: ebiten.NewImage(width, height),
	}
	if g.scene, err = newScene(dev); err != nil {
		return err
	}
	ebiten.SetWindowSize(width, height)
	ebiten.SetWindowTitle("Cascade9 in Ebitengine")
	return ebiten.RunGame(g)
}

func (g *game) Layout(int, int) (int, int) { return width, height }

func (g *game) Update() error { return g.err }

func (g *game) Draw(screen *ebiten.Image) {
	if g.err != nil {
		return
	}
	g.frame++
	drawBackdrop(screen)
	if g.err = g.drawScene(screen); g.err != nil {
		return
	}
	vector.DrawFilledRect(screen, 0, height-40, width, 40, color.RGBA{A: 160}, false)
	ebitenutil.DebugPrintAt(screen, "Ebitengine draws the stripes and this bar. Cascade9 draws the rings between them.", 16, height-28)

	if g.frame == g.lastFrame {
		if g.err = save(g.screenshot, screen); g.err == nil {
			g.err = ebiten.Termination
		}
	}
}

func (g *game) drawScene(screen *ebiten.Image) error {
	err := errors.Join(g.scene.draw(float32(g.frame)/60), g.dev.Present(), g.dev.ReadPixels(g.pixels))
	if err != nil {
		return err
	}
	// Ebitengine takes premultiplied alpha, which opaque shapes on transparent black already are.
	g.layer.WritePixels(g.pixels.Pix)
	screen.DrawImage(g.layer, nil)
	return nil
}

func drawBackdrop(screen *ebiten.Image) {
	const stripes = 10
	for i := range uint8(stripes) {
		shade := color.RGBA{R: 24 + 9*i, G: 28 + 4*i, B: 64 + 5*i, A: 255}
		vector.DrawFilledRect(screen, 0, float32(i)*height/stripes, width, height/stripes, shade, false)
	}
}

func save(path string, screen *ebiten.Image) error {
	if path == "" {
		return nil
	}
	picture := image.NewRGBA(screen.Bounds())
	screen.ReadPixels(picture.Pix)
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		return err
	}
	return os.WriteFile(path, file.Bytes(), 0o666)
}
