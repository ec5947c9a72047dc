package engine

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/glbackend/internal/gl"
	"github.com/cascade9/cascade9/glbackend/internal/glapi"
	"github.com/cascade9/cascade9/glbackend/internal/glapi/fake"
)

// fakeContext is a Context of a fake driver.
type fakeContext struct{ gl *fake.GL }

func (c fakeContext) MakeCurrent() (glapi.Functions, error) { return c.gl, nil }
func (c fakeContext) Destroy()                              {}
func (c fakeContext) Share() (Context, error)               { return c, nil }

func onOwnThread(g *fake.GL) d3d9.Renderer {
	return Renderer(func() (Context, error) { return fakeContext{g}, nil }, Options{Debug: true})
}

func onHost(g *fake.GL) d3d9.Renderer {
	return Embedded(Host{Load: func() (glapi.Host, error) { return g, nil }}, Options{})
}

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err, code error, text string) {
	t.Helper()
	if err == nil || code != nil && !errors.Is(err, code) || !strings.Contains(err.Error(), text) {
		t.Errorf("got error %v, want %v with %q", err, code, text)
	}
}

const vertexSize = 16

func newDevice(t *testing.T, r d3d9.Renderer) *d3d9.Device {
	t.Helper()
	dev, err := d3d9.CreateDevice(r, d3d9.Config{Width: 4, Height: 4})
	must(t, err)
	must(t, dev.SetFVF(d3d9.FVF_XYZRHW), dev.Finish())
	return dev
}

func drawFrame(dev *d3d9.Device) error {
	return errors.Join(dev.DrawPrimitiveUP(d3d9.PT_TRIANGLELIST, 1, make([]byte, 3*vertexSize), vertexSize), dev.Finish())
}

// onBoth also checks that closing the device leaves no object.
func onBoth(t *testing.T, test func(*testing.T, *fake.GL, *d3d9.Device)) {
	for name, renderer := range map[string]func(*fake.GL) d3d9.Renderer{"thread": onOwnThread, "host": onHost} {
		t.Run(name, func(t *testing.T) {
			g := fake.New()
			dev := newDevice(t, renderer(g))
			test(t, g, dev)
			dev.Close()
			if left := g.Objects(); left != 0 {
				t.Errorf("%d GL objects are left", left)
			}
		})
	}
}

// refuse makes the functions whose names start with any of some words run out of memory.
func refuse(g *fake.GL, names ...string) {
	g.Before(func(c fake.Call) {
		for _, name := range names {
			if strings.HasPrefix(c.Name, name) {
				g.Raise(gl.OUT_OF_MEMORY)
			}
		}
	})
}

func TestOutOfMemoryFailsTheCallThatMakesATarget(t *testing.T) {
	onBoth(t, func(t *testing.T, g *fake.GL, dev *d3d9.Device) {
		refuse(g, "TexImage", "RenderbufferStorage")
		_, err := dev.CreateRenderTarget(512, 512, d3d9.FMT_A8R8G8B8, d3d9.MULTISAMPLE_NONE, false)
		wantError(t, err, d3d9.ErrOutOfVideoMemory, "CreateRenderTarget")
		_, err = dev.CreateTexture(512, 512, 1, d3d9.USAGE_RENDERTARGET, d3d9.FMT_A8R8G8B8, d3d9.POOL_DEFAULT)
		wantError(t, err, d3d9.ErrOutOfVideoMemory, "CreateTexture")
		wantError(t, dev.Resize(512, 512), d3d9.ErrOutOfVideoMemory, "Resize")
		refuse(g)
		must(t, drawFrame(dev))
	})
}

func TestOutOfMemoryFailsCreateDevice(t *testing.T) {
	for _, renderer := range []func(*fake.GL) d3d9.Renderer{onOwnThread, onHost} {
		g := fake.New()
		refuse(g, "TexImage")
		_, err := d3d9.CreateDevice(renderer(g), d3d9.Config{Width: 512, Height: 512})
		wantError(t, err, d3d9.ErrOutOfVideoMemory, "CreateDevice")
		if left := g.Objects(); left != 0 {
			t.Errorf("%d GL objects are left", left)
		}
	}
}

// Other resources reach GL at their first draw.
func TestOutOfMemoryFailsTheFrameThatUsesAResource(t *testing.T) {
	onBoth(t, func(t *testing.T, g *fake.GL, dev *d3d9.Device) {
		refuse(g, "TexImage")
		texture, err := dev.CreateTexture(512, 512, 1, 0, d3d9.FMT_A8R8G8B8, d3d9.POOL_MANAGED)
		must(t, err, dev.SetTexture(0, texture))
		wantError(t, drawFrame(dev), d3d9.ErrOutOfVideoMemory, "Finish")
		must(t, dev.SetTexture(0, nil))

		refuse(g, "BufferData")
		g.Take()
		wantError(t, drawFrame(dev), d3d9.ErrOutOfVideoMemory, "Finish")
		if draws := g.Take("DrawElements"); len(draws) > 0 {
			t.Error("a draw read buffers that do not exist")
		}
		refuse(g)
		must(t, drawFrame(dev))
		if draws := g.Take("DrawElements"); len(draws) != 1 {
			t.Errorf("with memory again, there are %d draws", len(draws))
		}
	})
}

func TestRefusedBufferIsNeverDrawnFrom(t *testing.T) {
	const size = 300 * vertexSize
	onBoth(t, func(t *testing.T, g *fake.GL, dev *d3d9.Device) {
		g.Before(func(c fake.Call) {
			if c.Name == "BufferData" && c.Args[1] == size {
				g.Raise(gl.OUT_OF_MEMORY)
			}
		})
		buffer, err := dev.CreateVertexBuffer(size, 0, 0, d3d9.POOL_MANAGED)
		must(t, err, dev.SetStreamSource(0, buffer, 0, vertexSize))
		for range 2 {
			must(t, dev.DrawPrimitive(d3d9.PT_TRIANGLELIST, 0, 100))
			wantError(t, dev.Finish(), d3d9.ErrOutOfVideoMemory, "Finish")
		}
		if draws := g.Take("DrawArraysInstanced"); len(draws) > 0 {
			t.Error("a draw read a buffer that does not exist")
		}
	})
}

func TestFailedLinkIsAnErrorWithTheLog(t *testing.T) {
	onBoth(t, func(t *testing.T, g *fake.GL, dev *d3d9.Device) {
		g.Fail(fake.Faults{LinksFail: true})
		g.Take()
		for range 2 {
			wantError(t, drawFrame(dev), nil, "the link was made to fail")
		}
		if draws := g.Take("DrawElements"); len(draws) > 0 {
			t.Error("a draw used the program")
		}
	})
}

func wantLostForGood(t *testing.T, dev *d3d9.Device, text string) {
	t.Helper()
	for range 5 { // more batches than can be in flight
		wantError(t, dev.Present(), d3d9.ErrDeviceLost, text)
	}
	_, err := dev.Image()
	wantError(t, err, d3d9.ErrDeviceLost, text)
	wantError(t, dev.Close(), d3d9.ErrDeviceLost, text)
}

func TestLostContextStaysLost(t *testing.T) {
	onBoth(t, func(t *testing.T, g *fake.GL, dev *d3d9.Device) {
		g.Fail(fake.Faults{Lost: true})
		wantError(t, drawFrame(dev), d3d9.ErrDeviceLost, "Finish")
		g.Fail(fake.Faults{})
		wantLostForGood(t, dev, "")
	})
}

func TestResetLosesTheDevice(t *testing.T) {
	g := fake.New()
	dev := newDevice(t, onOwnThread(g))
	g.Fail(fake.Faults{Reset: true})
	wantError(t, drawFrame(dev), d3d9.ErrDeviceLost, "reset")
	wantLostForGood(t, dev, "reset")
}

func TestPanicOnTheThreadLosesTheDevice(t *testing.T) {
	g := fake.New()
	dev := newDevice(t, onOwnThread(g))
	g.Before(func(c fake.Call) {
		if c.Name == "DrawElements" {
			panic("made to fail")
		}
	})
	wantError(t, drawFrame(dev), d3d9.ErrDeviceLost, "made to fail")
	wantLostForGood(t, dev, "made to fail")
}

func TestStuckThreadLosesTheDevice(t *testing.T) {
	g, release := fake.New(), make(chan struct{})
	defer close(release)
	dev := newDevice(t, onOwnThread(g))
	defer func(usual time.Duration) { patience = usual }(patience)
	patience = 20 * time.Millisecond
	g.Before(func(fake.Call) { <-release })
	wantError(t, drawFrame(dev), d3d9.ErrDeviceLost, "has not answered")
	wantLostForGood(t, dev, "has not answered")
}

func TestEndlessDebugOutputEnds(t *testing.T) {
	g := fake.New()
	dev := newDevice(t, onOwnThread(g))
	defer dev.Close()
	g.Fail(fake.Faults{EndlessDebug: true})
	wantError(t, drawFrame(dev), nil, "again")
}

func TestNoBlockStaysBoundPastItsBuffer(t *testing.T) {
	g := fake.New()
	dev := newDevice(t, onOwnThread(g))
	for _, colors := range []int{60, 1} {
		for color := range colors {
			must(t, dev.SetRenderState(d3d9.RS_FOGCOLOR, d3d9.Color(color)), dev.SetFVF(d3d9.FVF_XYZRHW))
			must(t, dev.DrawPrimitiveUP(d3d9.PT_TRIANGLELIST, 1, make([]byte, 3*16), 16))
		}
		must(t, dev.Finish())
	}
	var bound, uniforms glapi.Buffer
	ends := map[uint32]int{}
	for _, call := range g.Take("BindBuffer", "BufferData", "BindBufferRange") {
		switch call.Name {
		case "BindBuffer":
			bound = call.Args[1].(glapi.Buffer)
		case "BindBufferRange":
			uniforms = call.Args[2].(glapi.Buffer)
			ends[call.Args[1].(uint32)] = call.Args[3].(int) + call.Args[4].(int)
		case "BufferData":
			for block, end := range ends {
				if size := call.Args[1].(int); bound == uniforms && end > size {
					t.Errorf("block %d is bound up to byte %d of %d", block, end, size)
				}
			}
		}
	}
	if len(ends) == 0 {
		t.Error("no block was bound")
	}
}

func TestATextureThatWasReadIsUnboundBeforeItIsDrawnInto(t *testing.T) {
	g := fake.New()
	dev := newDevice(t, onOwnThread(g))
	defer dev.Close()
	tex, err := dev.CreateTexture(8, 8, 1, d3d9.USAGE_RENDERTARGET, d3d9.FMT_A8R8G8B8, d3d9.POOL_DEFAULT)
	must(t, err)
	surface, err := tex.GetSurfaceLevel(0)
	must(t, err)
	draw := func() error { return dev.DrawPrimitiveUP(d3d9.PT_TRIANGLELIST, 1, make([]byte, 3*16), 16) }
	must(t, dev.SetFVF(d3d9.FVF_XYZRHW), dev.SetTexture(0, tex), draw())
	must(t, dev.SetTexture(0, nil), dev.SetRenderTarget(0, surface), dev.SetDepthStencilSurface(nil), draw(), dev.Finish())

	var unit gl.Enum
	var framebuffer glapi.Framebuffer
	bound, attached := map[gl.Enum]glapi.Texture{}, map[glapi.Framebuffer]glapi.Texture{}
	for _, call := range g.Take() {
		switch call.Name {
		case "ActiveTexture":
			unit = call.Args[0].(gl.Enum)
		case "BindTexture":
			bound[unit] = call.Args[1].(glapi.Texture)
		case "BindFramebuffer":
			framebuffer = call.Args[1].(glapi.Framebuffer)
		case "FramebufferTexture2D":
			attached[framebuffer] = call.Args[3].(glapi.Texture)
		case "FramebufferTextureLayer":
			attached[framebuffer] = call.Args[2].(glapi.Texture)
		}
	}
	target := attached[framebuffer]
	if _, used := bound[gl.TEXTURE0]; !used || target == 0 {
		t.Fatal("the texture was not both read and drawn into")
	}
	for unit, texture := range bound {
		if texture == target {
			t.Errorf("the target is still bound to unit %d", unit-gl.TEXTURE0)
		}
	}
}

func TestSteadyFrameSetsNoStateAgain(t *testing.T) {
	g := fake.New()
	dev := newDevice(t, onOwnThread(g))
	defer dev.Close()
	must(t, drawFrame(dev))
	g.Take()
	must(t, drawFrame(dev))
	if calls := g.Take("UseProgram", "LinkProgram", "Enable", "Disable", "BindFramebuffer", "Viewport"); len(calls) > 0 {
		t.Errorf("the second frame calls %v", calls)
	}
}

func TestDriverCannotHoardReleasedTextures(t *testing.T) {
	const side, count = 1024, 40 // 160 MiB in all
	g := fake.New()
	dev := newDevice(t, onHost(g))
	defer dev.Close()
	g.Take()
	for range count {
		texture, err := dev.CreateTexture(side, side, 1, 0, d3d9.FMT_A8R8G8B8, d3d9.POOL_MANAGED)
		must(t, err, dev.SetTexture(0, texture))
		must(t, dev.DrawPrimitiveUP(d3d9.PT_TRIANGLELIST, 1, make([]byte, 3*vertexSize), vertexSize))
		texture.Release()
	}
	if waits := len(g.Take("Finish")); waits != 2 {
		t.Errorf("GL was made to finish %d times, want once for each 64 MiB", waits)
	}
}
