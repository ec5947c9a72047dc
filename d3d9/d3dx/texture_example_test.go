package d3dx_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"log"
	"testing/fstest"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
	"github.com/cascade9/cascade9/d3d9/ref"
)

func ExampleLoadTexture() {
	dev, err := d3d9.CreateDevice(ref.Renderer(), d3d9.Config{Width: 64, Height: 64})
	if err != nil {
		log.Fatal(err)
	}
	defer dev.Close()

	// Any fs.FS will do, such as os.DirFS or an embed.FS.
	var file bytes.Buffer
	png.Encode(&file, image.NewGray(image.Rect(0, 0, 100, 60)))
	files := fstest.MapFS{"fence.png": {Data: file.Bytes()}}

	tex, err := d3dx.LoadTexture(dev, files, "fence.png", &d3dx.TextureOptions{
		Format:    d3d9.FMT_DXT1,
		MipLevels: d3dx.FullMipChain,
		ColorKey:  d3d9.XRGB(255, 0, 255),
	})
	if err != nil {
		log.Fatal(err)
	}
	defer tex.Release()

	desc, _ := tex.GetLevelDesc(1)
	fmt.Println(tex.GetLevelCount(), "levels; the second is", desc.Width, "by", desc.Height)
	// Output: 7 levels; the second is 50 by 30
}
