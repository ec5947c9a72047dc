// Ebitengine shows a Cascade9 scene inside an Ebitengine game. Ebitengine does not lend out its
// graphics context, so the scene is drawn headless, and each frame is read back and uploaded.
//
// It is a module of its own, so that the library does not depend on Ebitengine. Neither needs
// cgo, so it cross-compiles with CGO_ENABLED=0.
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

const (
	width, height = 800, 500 // of the game

	margin, barHeight       = 40, 40
	sceneWidth, sceneHeight = width - 2*margin, height - 2*margin - barHeight
)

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
	dev, err := newDevice()
	if err != nil {
		return err
	}
	defer dev.Close()
	scene, err := newScene(dev)
	if err != nil {
		return err
	}
	g := &game{
		dev:        dev,
		scene:      scene,
		pixels:     image.NewNRGBA(image.Rect(0, 0, sceneWidth, sceneHeight)),
		layer:      ebiten.NewImage(sceneWidth, sceneHeight),
		lastFrame:  frames,
		screenshot: screenshot,
	}
	ebiten.SetWindowSize(width, height)
	ebiten.SetWindowTitle("Cascade9 in Ebitengine")
	return ebiten.RunGame(g)
}

func newDevice() (*d3d9.Device, error) {
	renderer := headless.Renderer(glbackend.Options{Compile: glbackend.CompileInBackground})
	// A window ignores the alpha that blending leaves behind, but Ebitengine would see through it.
	return d3d9.CreateDevice(renderer, d3d9.Config{Width: sceneWidth, Height: sceneHeight, Format: d3d9.FMT_X8R8G8B8})
}

func (g *game) Layout(int, int) (int, int) { return width, height }

func (g *game) Update() error { return g.err }

func (g *game) Draw(screen *ebiten.Image) {
	if g.err == nil {
		g.err = g.draw(screen)
	}
}

func (g *game) draw(screen *ebiten.Image) error {
	g.frame++
	drawBackdrop(screen)
	if err := g.drawScene(screen); err != nil {
		return err
	}
	vector.FillRect(screen, 0, height-barHeight, width, barHeight, color.RGBA{A: 160}, false)
	const caption = "Ebitengine draws the stripes and this bar. Cascade9 draws the panel of rings."
	ebitenutil.DebugPrintAt(screen, caption, margin, height-28)

	if g.frame != g.lastFrame {
		return nil
	}
	if err := save(g.screenshot, screen); err != nil {
		return err
	}
	return ebiten.Termination
}

func (g *game) drawScene(screen *ebiten.Image) error {
	err := errors.Join(g.scene.draw(float32(g.frame)/60), g.dev.Present(), g.dev.ReadPixels(g.pixels))
	if err != nil {
		return err
	}
	g.layer.WritePixels(g.pixels.Pix)
	var place ebiten.DrawImageOptions
	place.GeoM.Translate(margin, margin)
	screen.DrawImage(g.layer, &place)
	return nil
}

func drawBackdrop(screen *ebiten.Image) {
	const stripes = 10
	for i := range uint8(stripes) {
		shade := color.RGBA{R: 24 + 9*i, G: 28 + 4*i, B: 64 + 5*i, A: 255}
		vector.FillRect(screen, 0, float32(i)*height/stripes, width, height/stripes, shade, false)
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
