package ref_test

import (
	"fmt"
	"log"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/ref"
)

func ExampleRenderer() {
	dev, err := d3d9.CreateDevice(ref.Renderer(), d3d9.Config{Width: 4, Height: 4})
	if err != nil {
		log.Fatal(err)
	}
	defer dev.Close()

	dev.Clear(nil, d3d9.CLEAR_TARGET, d3d9.XRGB(10, 20, 30), 0, 0)
	picture, _ := dev.Image()
	fmt.Println(dev.RendererName(), picture.At(0, 0))
	// Output: Cascade9 reference {10 20 30 255}
}

func ExampleWatch() {
	dev, err := d3d9.CreateDevice(ref.Renderer(), d3d9.Config{Width: 4, Height: 4})
	if err != nil {
		log.Fatal(err)
	}
	defer dev.Close()

	ref.Watch(dev, 2, 1, func(f ref.Fragment) { fmt.Printf("draw %d at depth %.2f: %v\n", f.Draw, f.Depth, f.Outcome) })
	dev.SetFVF(d3d9.FVF_XYZRHW)
	for _, z := range []float32{0.25, 0.75} {
		dev.DrawPrimitiveUP(d3d9.PT_POINTLIST, 1, d3d9.Bytes([]float32{2, 1, z, 1}), 16)
	}
	// Output:
	// draw 0 at depth 0.25: written
	// draw 1 at depth 0.75: failed the depth test
}
