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
