package glbackend_test

import (
	"image"
	"testing"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/glbackend"
	"github.com/cascade9/cascade9/glbackend/internal/glfault"
)

func setFaults(t *testing.T, f glfault.Faults) {
	glfault.Set(f)
	t.Cleanup(func() { glfault.Set(glfault.Faults{}) })
}

const scarce = 256 << 10

func TestOutOfMemoryFailsTheCallThatMakesATarget(t *testing.T) {
	onEachKind(t, 2, func(t *testing.T, dev *d3d9.Device) {
		setFaults(t, glfault.Faults{LargestAllocation: scarce})
		_, err := dev.CreateRenderTarget(512, 512, d3d9.FMT_A8R8G8B8, d3d9.MULTISAMPLE_NONE, false)
		wantError(t, err, d3d9.ErrOutOfVideoMemory, "CreateRenderTarget")
		_, err = dev.CreateTexture(512, 512, 1, d3d9.USAGE_RENDERTARGET, d3d9.FMT_A8R8G8B8, d3d9.POOL_DEFAULT)
		wantError(t, err, d3d9.ErrOutOfVideoMemory, "CreateTexture")
		wantError(t, dev.Resize(512, 512), d3d9.ErrOutOfVideoMemory, "Resize")

		must(t, fill(dev, image.Rect(0, 0, 2, 1), 0.5, red))
		wantRows(t, pictureOf(t, dev), "rr", "..")
	})
}

func TestOutOfMemoryFailsCreateDevice(t *testing.T) {
	g := newGame(t, 2, 2)
	objects := countObjects()
	setFaults(t, glfault.Faults{LargestAllocation: scarce})
	for _, r := range []d3d9.Renderer{g.renderer(false, glbackend.Options{}), debugRenderer(glbackend.Options{})} {
		_, err := d3d9.CreateDevice(r, d3d9.Config{Width: 512, Height: 512})
		wantError(t, err, d3d9.ErrOutOfVideoMemory, "CreateDevice")
	}
	if left := countObjects() - objects; left != 0 {
		t.Errorf("%d GL objects are left", left)
	}
}

// Other resources reach GL at their first draw.
func TestOutOfMemoryFailsTheFrameThatUsesAResource(t *testing.T) {
	onEachKind(t, 2, func(t *testing.T, dev *d3d9.Device) {
		setFaults(t, glfault.Faults{LargestAllocation: scarce})
		texture := solidTexture(t, dev, 512, green)
		must(t, dev.SetTexture(0, texture), fill(dev, image.Rect(0, 0, 2, 2), 0.5, white), dev.SetTexture(0, nil))
		wantError(t, dev.Finish(), d3d9.ErrOutOfVideoMemory, "Finish")
		texture.Release()

		buffer, err := dev.CreateVertexBuffer(2*scarce, 0, cornerFVF, d3d9.POOL_MANAGED)
		must(t, err, dev.SetStreamSource(0, buffer, 0, cornerSize), dev.DrawPrimitive(d3d9.PT_TRIANGLELIST, 0, 100), dev.SetStreamSource(0, nil, 0, 0))
		wantError(t, dev.Finish(), d3d9.ErrOutOfVideoMemory, "Finish")
		must(t, dev.SetStreamSource(0, buffer, 0, cornerSize), dev.DrawPrimitive(d3d9.PT_TRIANGLELIST, 0, 100), dev.SetStreamSource(0, nil, 0, 0))
		wantError(t, dev.Finish(), d3d9.ErrOutOfVideoMemory, "Finish")
		buffer.Release()

		must(t, dev.DrawPrimitiveUP(d3d9.PT_TRIANGLELIST, 6000, make([]byte, 18000*cornerSize), cornerSize))
		wantError(t, dev.Finish(), d3d9.ErrOutOfVideoMemory, "Finish")

		must(t, dev.Clear(nil, everything, black, 1, 0), dev.SetTexture(0, solidTexture(t, dev, 2, red)), fill(dev, image.Rect(0, 0, 2, 1), 0.5, white))
		wantRows(t, pictureOf(t, dev), "rr", "..")
	})
}

func TestLostContextStaysLost(t *testing.T) {
	check := func(t *testing.T, r d3d9.Renderer, f glfault.Faults) {
		dev, err := d3d9.CreateDevice(r, d3d9.Config{Width: 2, Height: 2})
		must(t, err)
		setFaults(t, f)
		must(t, dev.SetFVF(cornerFVF), fill(dev, image.Rect(0, 0, 2, 2), 0.5, red))
		wantError(t, dev.Finish(), d3d9.ErrDeviceLost, "Finish")
		glfault.Set(glfault.Faults{})
		wantError(t, dev.Present(), d3d9.ErrDeviceLost, "Present")
		_, err = dev.Image()
		wantError(t, err, d3d9.ErrDeviceLost, "Image")
		wantError(t, dev.Close(), d3d9.ErrDeviceLost, "Close")
		drawFlag(t, newDevice(t, r, 5, 4))
	}
	t.Run("embedded", func(t *testing.T) {
		check(t, newGame(t, 5, 4).renderer(true, glbackend.Options{}), glfault.Faults{ContextLost: true})
	})
	t.Run("headless", func(t *testing.T) { check(t, debugRenderer(glbackend.Options{}), glfault.Faults{ContextLost: true}) })
	t.Run("reset", func(t *testing.T) { check(t, debugRenderer(glbackend.Options{}), glfault.Faults{Reset: true}) })
}
