package shadergen_test

import (
	"errors"
	"fmt"
	"log"
	"strings"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/ref"
	"github.com/cascade9/cascade9/shadergen"
)

func ExampleKeyOf() {
	dev, err := d3d9.CreateDevice(ref.Renderer(), d3d9.Config{Width: 1, Height: 1})
	if err != nil {
		log.Fatal(err)
	}
	defer dev.Close()
	if err := errors.Join(
		dev.SetTextureStageState(0, d3d9.TSS_COLOROP, d3d9.TOP_MODULATE2X),
		dev.SetTextureStageState(0, d3d9.TSS_COLORARG1, d3d9.TA_TFACTOR),
		dev.SetTextureStageState(0, d3d9.TSS_ALPHAOP, d3d9.TOP_DISABLE),
	); err != nil {
		log.Fatal(err)
	}

	key := shadergen.KeyOf(dev, d3d9.PT_TRIANGLELIST)
	_, main, _ := strings.Cut(key.Portable().Source().Fragment, "// stage 0")
	fmt.Println(strings.TrimSpace(strings.Split(main, "\n")[1]))

	if err := dev.SetRenderState(d3d9.RS_TEXTUREFACTOR, d3d9.XRGB(255, 0, 0)); err != nil {
		log.Fatal(err)
	}
	fmt.Println(shadergen.KeyOf(dev, d3d9.PT_TRIANGLELIST) == key)
	// Output:
	// current = saturate(vec4(modulate2x(uTextureFactor, diffuse).rgb, current.a));
	// true
}
