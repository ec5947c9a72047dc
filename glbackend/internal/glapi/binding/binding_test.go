//go:build cgo || ((amd64 || arm64) && ((linux && !android) || darwin || windows))

package binding_test

import (
	"errors"
	"image"
	"runtime"
	"testing"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/glbackend"
	"github.com/cascade9/cascade9/glbackend/headless"
	"github.com/cascade9/cascade9/glbackend/internal/gl"
	"github.com/cascade9/cascade9/glbackend/internal/glapi"
	"github.com/cascade9/cascade9/glbackend/internal/glapi/binding"
	"github.com/cascade9/cascade9/glbackend/internal/glcontext"
)

const size = 8

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// newHost makes a context current, and a framebuffer in it, as a game would.
func newHost(t *testing.T) (glapi.Host, glbackend.Host) {
	runtime.LockOSThread()
	t.Cleanup(runtime.UnlockOSThread)
	context, err := glcontext.New(false)
	must(t, err)
	t.Cleanup(context.Destroy)
	must(t, context.MakeCurrent())
	api, err := binding.Load(context.ProcAddress)
	must(t, err)

	framebuffer, color := api.GenFramebuffer(), api.GenRenderbuffer()
	api.BindRenderbuffer(gl.RENDERBUFFER, color)
	api.RenderbufferStorageMultisample(gl.RENDERBUFFER, 0, gl.RGBA8, size, size)
	api.BindFramebuffer(gl.FRAMEBUFFER, framebuffer)
	api.FramebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, color)
	return api, glbackend.Host{GetProcAddress: context.ProcAddress, Framebuffer: uint32(framebuffer)}
}

// newFrame returns a function that draws orange on the left of blue, and reads that back.
func newFrame(t *testing.T, renderer d3d9.Renderer) func() {
	dev, err := d3d9.CreateDevice(renderer, d3d9.Config{Width: size, Height: size})
	must(t, err)
	t.Cleanup(func() { must(t, dev.Close()) })
	type vertex struct {
		x, y, z, rhw float32
		color        d3d9.Color
	}
	const orange, blue, fvf = 0xffff8000, 0xff0000ff, d3d9.FVF_XYZRHW | d3d9.FVF_DIFFUSE
	triangle := d3d9.Bytes([]vertex{{4, -20, 0, 1, orange}, {4, 30, 0, 1, orange}, {-20, 4, 0, 1, orange}})
	pixels := image.NewNRGBA(image.Rect(0, 0, size, size))
	return func() {
		err := errors.Join(
			dev.Clear(nil, d3d9.CLEAR_TARGET|d3d9.CLEAR_ZBUFFER, blue, 1, 0),
			dev.SetFVF(fvf),
			dev.DrawPrimitiveUP(d3d9.PT_TRIANGLELIST, 1, triangle, fvf.Size()),
			dev.Present(),
			dev.ReadPixels(pixels),
		)
		left, right := pixels.NRGBAAt(0, 0), pixels.NRGBAAt(size-1, 0)
		if err != nil || d3d9.XRGB(left.R, left.G, left.B) != orange || d3d9.XRGB(right.R, right.G, right.B) != blue {
			t.Fatalf("the frame shows %v and %v (%v)", left, right, err)
		}
	}
}

func TestADeviceDrawsInAHostAndKeepsItsFloats(t *testing.T) {
	api, host := newHost(t)
	api.ClearColor(0.125, 0.25, 0.5, 0.75)
	api.DepthRange(0.25, 0.625)
	newFrame(t, glbackend.Renderer(host, glbackend.Options{}))()

	var pixel [4]byte
	api.ReadPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel[:])
	if pixel != [4]byte{255, 128, 0, 255} {
		t.Errorf("the host's framebuffer holds %v", pixel)
	}
	var color [4]float64
	var depths [2]float64
	api.GetDoublev(gl.COLOR_CLEAR_VALUE, color[:])
	api.GetDoublev(gl.DEPTH_RANGE, depths[:])
	if color != [4]float64{0.125, 0.25, 0.5, 0.75} || depths != [2]float64{0.25, 0.625} {
		t.Errorf("the host's clear colour is %v, and its depth range %v", color, depths)
	}
}

func TestTheBindingAllocatesNothingInASteadyFrame(t *testing.T) {
	_, host := newHost(t)
	for name, renderer := range map[string]d3d9.Renderer{
		"headless":  headless.Renderer(glbackend.Options{}),
		"in a host": glbackend.Renderer(host, glbackend.Options{}),
	} {
		frame := newFrame(t, renderer)
		for range 10 {
			frame()
		}
		if allocations := testing.AllocsPerRun(50, frame); allocations != 0 {
			t.Errorf("%s, a frame allocates %v times", name, allocations)
		}
	}
}
