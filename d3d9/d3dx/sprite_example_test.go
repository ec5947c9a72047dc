package d3dx_test

import (
	"errors"
	"fmt"
	"image"
	"log"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
	"github.com/cascade9/cascade9/d3d9/ref"
	"github.com/go-gl/mathgl/mgl32"
)

func overlayDevice() *d3d9.Device {
	dev, err := d3d9.CreateDevice(ref.Renderer(), d3d9.Config{Width: 320, Height: 240})
	if err != nil {
		log.Fatal(err)
	}
	return dev
}

func ExampleSprite() {
	dev := overlayDevice()
	defer dev.Close()
	sheet, err := d3dx.CreateTextureFromImage(dev, image.NewGray(image.Rect(0, 0, 64, 64)), nil)
	if err != nil {
		log.Fatal(err)
	}

	sprite, err := d3dx.CreateSprite(dev)
	if err != nil {
		log.Fatal(err)
	}
	defer sprite.Release()

	ship := &d3d9.Rect{Left: 0, Top: 0, Right: 32, Bottom: 32}
	middle := mgl32.Vec3{16, 16, 0}
	err = errors.Join(
		sprite.Begin(d3dx.SPRITE_ALPHABLEND),
		sprite.Draw(sheet, ship, middle, mgl32.Vec3{100, 80, 0}, 0xffffffff),
		sprite.Draw(sheet, ship, middle, mgl32.Vec3{160, 80, 0}, 0x80ff4040),
		sprite.End(),
	)

	fmt.Println(err, dev.Stats().Draws)
	// Output: <nil> 1
}

func ExampleFont() {
	dev := overlayDevice()
	defer dev.Close()

	font, err := d3dx.CreateFont(dev, nil, 16)
	if err != nil {
		log.Fatal(err)
	}
	defer font.Release()

	box := &d3d9.Rect{Left: 10, Top: 10, Right: 150, Bottom: 200}
	height, err := font.DrawText(nil, "Find the key, then open the gate.", box, d3dx.DT_CENTER|d3dx.DT_WORDBREAK, 0xffffffff)

	fmt.Println(err, height/font.GetTextMetrics().Height, "lines")
	// Output: <nil> 2 lines
}

func ExampleLine() {
	dev := overlayDevice()
	defer dev.Close()

	line, err := d3dx.CreateLine(dev)
	if err != nil {
		log.Fatal(err)
	}
	defer line.Release()

	line.SetAntialias(true)
	err = errors.Join(
		line.SetWidth(3),
		line.SetPattern(0x00ff00ff),
		line.Draw([]mgl32.Vec2{{20, 200}, {120, 60}, {300, 120}}, 0xffffc040),
	)

	fmt.Println(err)
	// Output: <nil>
}
