package d3d9_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/ref"
	"github.com/go-gl/mathgl/mgl32"
)

func Example() {
	dev, err := d3d9.CreateDevice(ref.Renderer(), d3d9.Config{
		Width: 64, Height: 64,
		OnError: func(err error) { log.Fatal(err) },
	})
	if err != nil {
		log.Fatal(err)
	}
	defer dev.Close()

	type vertex struct {
		Position mgl32.Vec3
		Color    d3d9.Color
	}
	const fvf = d3d9.FVF_XYZ | d3d9.FVF_DIFFUSE
	triangle := []vertex{
		{mgl32.Vec3{-1, -1, 0}, 0xffff0000},
		{mgl32.Vec3{0, 1, 0}, 0xff00ff00},
		{mgl32.Vec3{1, -1, 0}, 0xff0000ff},
	}
	dev.Clear(nil, d3d9.CLEAR_TARGET|d3d9.CLEAR_ZBUFFER, d3d9.XRGB(0, 0, 0), 1, 0)
	dev.SetRenderState(d3d9.RS_LIGHTING, d3d9.FALSE)
	dev.SetFVF(fvf)
	dev.DrawPrimitiveUP(d3d9.PT_TRIANGLELIST, 1, d3d9.Bytes(triangle), fvf.Size())

	picture, _ := dev.Image()
	fmt.Println(picture.At(32, 16))
	// Output: {32 191 32 255}
}

// open stands for the program's own call of CreateDevice.
func open() *d3d9.Device {
	dev, err := d3d9.CreateDevice(ref.Renderer(), d3d9.Config{Width: 64, Height: 64})
	if err != nil {
		log.Fatal(err)
	}
	return dev
}

func ExampleDevice_SetRenderState() {
	dev := open()
	defer dev.Close()

	dev.SetRenderState(d3d9.RS_CULLMODE, d3d9.CULL_NONE)
	dev.SetRenderState(d3d9.RS_ALPHAREF, d3d9.DWORD(128))
	dev.SetRenderState(d3d9.RS_FOGCOLOR, d3d9.XRGB(90, 110, 140))
	dev.SetRenderStateBool(d3d9.RS_FOGENABLE, true)
	dev.SetRenderStateFloat(d3d9.RS_FOGEND, 250)

	cull, _ := dev.GetRenderState(d3d9.RS_CULLMODE)
	end, _ := dev.GetRenderState(d3d9.RS_FOGEND)
	fmt.Println(d3d9.Cull(cull), end.Float())
	// Output: CULL_NONE 250
}

func ExampleCode() {
	dev := open()
	defer dev.Close()

	err := dev.DrawPrimitive(d3d9.PT_TRIANGLELIST, 0, 1)
	if errors.Is(err, d3d9.ErrInvalidCall) {
		fmt.Println(err)
	}
	// Output: DrawPrimitive: no FVF or vertex declaration is set (D3DERR_INVALIDCALL)
}

func ExampleTexture_LockRect() {
	dev := open()
	defer dev.Close()
	rows := [][]d3d9.Color{{0xffff0000, 0xff00ff00}, {0xff0000ff, 0xffffffff}}

	tex, err := dev.CreateTexture(2, 2, 1, 0, d3d9.FMT_A8R8G8B8, d3d9.POOL_MANAGED)
	if err != nil {
		log.Fatal(err)
	}
	defer tex.Release()
	locked, _ := tex.LockRect(0, nil, 0)
	for y, row := range rows {
		copy(locked.Bits[y*locked.Pitch:], d3d9.Bytes(row))
	}
	tex.UnlockRect(0)

	level, _ := tex.GetSurfaceLevel(0)
	picture, _ := level.Image()
	fmt.Println(picture.At(0, 1))
	// Output: {0 0 255 255}
}

func ExampleDevice_SetTransform() {
	dev := open()
	defer dev.Close()

	// In C++: world = scale * move.
	scale, move := mgl32.Scale3D(2, 2, 2), mgl32.Translate3D(10, 0, 0)
	dev.SetTransform(d3d9.TS_WORLD, move.Mul4(scale))

	world, _ := dev.GetTransform(d3d9.TS_WORLD)
	fmt.Println("_11 is", world[0], "and _41 is", world[12])
	// Output: _11 is 2 and _41 is 10
}

func ExampleDevice_BeginStateBlock() {
	dev := open()
	defer dev.Close()

	dev.BeginStateBlock()
	dev.SetRenderState(d3d9.RS_ALPHABLENDENABLE, d3d9.TRUE)
	dev.SetRenderState(d3d9.RS_DESTBLEND, d3d9.BLEND_ONE)
	additive, _ := dev.EndStateBlock()
	defer additive.Release()

	before, _ := dev.GetRenderState(d3d9.RS_DESTBLEND)
	additive.Apply()
	after, _ := dev.GetRenderState(d3d9.RS_DESTBLEND)
	fmt.Println(d3d9.Blend(before), d3d9.Blend(after))
	// Output: BLEND_ZERO BLEND_ONE
}
