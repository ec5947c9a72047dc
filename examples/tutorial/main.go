// Tutorial shows a small scene in a window.
package main

import (
	"log"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
	"github.com/cascade9/cascade9/glbackend/window"
	"github.com/go-gl/mathgl/mgl32"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func main() {
	win, err := window.Open(window.Config{
		Title: "Tutorial", Width: 640, Height: 400,
		Device: d3d9.Config{Strict: true, OnError: check},
	})
	check(err)
	defer win.Close()
	dev := win.Device()
	ground := newFloor(dev)
	groundLight := bake(dev, poolOfLight)
	dancer := newFigure(dev)
	dancerLight := bake(dev, darkAtTheFeet)

	var turn float32
	check(win.Run(func(in *window.Input) error {
		if in.Pressed(window.KeyEscape) {
			win.Quit()
		}
		turn += in.Drag(window.ButtonLeft).X() / 100
		aimCamera(dev, turn, float32(in.Width)/float32(in.Height))

		dev.Clear(nil, d3d9.CLEAR_TARGET|d3d9.CLEAR_ZBUFFER, d3d9.XRGB(16, 20, 36), 1, 0)
		ground.prepare(dev)
		drawUnder(dev, groundLight, ground.draw)
		dancer.prepare(dev, in.Elapsed.Seconds())
		drawUnder(dev, dancerLight, dancer.draw)
		return nil
	}))
}

// aimCamera looks at the middle of the scene from a place on a circle round it.
func aimCamera(dev *d3d9.Device, turn, aspect float32) {
	eye := mgl32.Rotate3DY(turn).Mul3x1(mgl32.Vec3{0, 3, -6})
	target, up := mgl32.Vec3{0, 1, 0}, mgl32.Vec3{0, 1, 0}
	dev.SetTransform(d3d9.TS_VIEW, d3dx.LookAtLH(eye, target, up))
	dev.SetTransform(d3d9.TS_PROJECTION, d3dx.PerspectiveFovLH(mgl32.DegToRad(40), aspect, 0.5, 50))
}
