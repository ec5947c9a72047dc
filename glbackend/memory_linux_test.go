//go:build cgo

package glbackend_test

import (
	"errors"
	"image"
	"runtime"
	"testing"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
	"github.com/cascade9/cascade9/glbackend"
	"github.com/cascade9/cascade9/glbackend/headless"
)

// onEachKind runs a test on a headless device, and on an embedded one of each mode.
func onEachKind(t *testing.T, size int, test func(*testing.T, *d3d9.Device)) {
	t.Run("headless", func(t *testing.T) { test(t, newDevice(t, headless.Renderer(glbackend.Options{}), size, size)) })
	for name, direct := range modes {
		t.Run(name, func(t *testing.T) { test(t, newGame(t, size, size).device(t, direct)) })
	}
}

func TestBackgroundCompilingSettlesInAHost(t *testing.T) {
	g := newGame(t, 32, 32)
	checkBackgroundCompiling(t, func(opts glbackend.Options) d3d9.Renderer { return g.renderer(true, opts) })
}

// steadyFrame returns a frame that changes a buffer, a texture and a target, and reads itself back.
func steadyFrame(t *testing.T, dev *d3d9.Device) func() {
	buffer, errBuffer := dev.CreateVertexBuffer(4*cornerSize, d3d9.USAGE_DYNAMIC|d3d9.USAGE_WRITEONLY, cornerFVF, d3d9.POOL_DEFAULT)
	video, errVideo := dev.CreateTexture(8, 8, 1, d3d9.USAGE_DYNAMIC, d3d9.FMT_A8R8G8B8, d3d9.POOL_DEFAULT)
	mirror, errMirror := dev.CreateTexture(8, 8, 1, d3d9.USAGE_RENDERTARGET, d3d9.FMT_A8R8G8B8, d3d9.POOL_DEFAULT)
	ball, errBall := d3dx.CreateSphere(dev, 0.2, 8, 4)
	must(t, errBuffer, errVideo, errMirror, errBall)
	inMirror, err := mirror.GetSurfaceLevel(0)
	must(t, err)
	pixels, n := pictureOf(t, dev), 0
	return func() {
		n++
		corners := quad(image.Rect(0, 0, 8, 8), 0.5, white)
		room, err := buffer.Lock(0, 0, d3d9.LOCK_DISCARD)
		copy(room, d3d9.Bytes(corners[:]))
		err = errors.Join(err, buffer.Unlock(), paint(video, shade(n)),
			dev.SetRenderTarget(0, inMirror), dev.Clear(nil, everything, black, 1, 0), dev.SetTexture(0, video),
			dev.SetFVF(cornerFVF), dev.SetStreamSource(0, buffer, 0, cornerSize), dev.DrawPrimitive(d3d9.PT_TRIANGLESTRIP, 0, 2),
			dev.SetRenderTarget(0, dev.GetBackBuffer()), dev.Clear(nil, everything, black, 1, 0), dev.SetTexture(0, mirror),
			fill(dev, image.Rect(0, 0, 2, 2), 0.5, white), dev.SetTexture(0, nil),
			dev.SetTransform(d3d9.TS_WORLD, mgl32.Translate3D(float32(n%8)/16, 0, 0.5)), dev.SetRenderState(d3d9.RS_AMBIENT, shade(n)), ball.Draw(),
			dev.Present(), dev.ReadPixels(pixels),
		)
		if c := pixels.NRGBAAt(0, 0); err != nil || d3d9.XRGB(c.R, c.G, c.B) != shade(n) {
			t.Fatalf("frame %d shows %v (%v), want %v", n, d3d9.XRGB(c.R, c.G, c.B), err, shade(n))
		}
	}
}

func liveHeap() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestSteadyFramesAllocateNothing(t *testing.T) {
	onEachKind(t, 16, func(t *testing.T, dev *d3d9.Device) {
		frame := steadyFrame(t, dev)
		for range 10 {
			frame()
		}
		if allocations := testing.AllocsPerRun(100, frame); allocations != 0 {
			t.Errorf("a frame allocates %v times", allocations)
		}
	})
}

// countObjects asks the current context how many objects it has. Drivers give out small names.
func countObjects() (count int) {
	for _, is := range []func(uint32) bool{
		gl.IsBuffer, gl.IsTexture, gl.IsRenderbuffer, gl.IsFramebuffer, gl.IsSampler, gl.IsVertexArray, gl.IsQuery, gl.IsShader, gl.IsProgram,
	} {
		for name := range uint32(1 << 15) {
			if is(name) {
				count++
			}
		}
	}
	return count
}

// Samplers are the one GL object that a changing constant makes.
func TestMemoryIsFlatOverThousandsOfFrames(t *testing.T) {
	dev := newGame(t, 16, 16).device(t, true)
	frame := steadyFrame(t, dev)
	must(t, dev.SetSamplerState(0, d3d9.SAMP_MAGFILTER, d3d9.TEXF_LINEAR))
	run := func(frames int) (heap, objects int) {
		for n := range frames {
			must(t, dev.SetSamplerStateFloat(0, d3d9.SAMP_MIPMAPLODBIAS, -float32(n)/4096))
			frame()
		}
		return liveHeap(), countObjects()
	}
	heap, objects := run(10)
	heapAfter, objectsAfter := run(3000)
	t.Logf("the heap grew by %d bytes, and GL objects by %d", heapAfter-heap, objectsAfter-objects)
	if heapAfter-heap > 256<<10 || objectsAfter-objects > 1025 {
		t.Error("want no more than a full cache of samplers")
	}
}

// useResources makes five resources, draws with them and releases them.
func useResources(t *testing.T, dev *d3d9.Device, n int) {
	var corners [18]corner // too many to be copied instead
	texture := solidTexture(t, dev, 1+n%5, shade(n))
	cube, errCube := dev.CreateCubeTexture(2, 1, 0, d3d9.FMT_A8R8G8B8, d3d9.POOL_MANAGED)
	target, errTarget := dev.CreateRenderTarget(2, 2, d3d9.FMT_A8R8G8B8, d3d9.MULTISAMPLE_NONE, false)
	buffer, errBuffer := dev.CreateVertexBuffer(len(corners)*cornerSize, 0, cornerFVF, d3d9.POOL_MANAGED)
	query, errQuery := dev.CreateQuery(d3d9.QUERYTYPE_OCCLUSION)
	must(t, errCube, errTarget, errBuffer, errQuery)
	must(t,
		dev.SetRenderTarget(0, target), dev.SetFVF(cornerFVF), dev.SetStreamSource(0, buffer, 0, cornerSize), query.Issue(d3d9.ISSUE_BEGIN),
		dev.SetTexture(0, texture), dev.DrawPrimitive(d3d9.PT_TRIANGLELIST, 0, 6),
		dev.SetTexture(0, cube), dev.DrawPrimitive(d3d9.PT_TRIANGLELIST, 0, 6), query.Issue(d3d9.ISSUE_END),
		dev.SetRenderTarget(0, dev.GetBackBuffer()), dev.SetStreamSource(0, nil, 0, 0), dev.SetTexture(0, nil),
	)
	for _, r := range []interface{ Release() }{texture, cube, target, buffer, query} {
		r.Release()
	}
}

func TestTenThousandResourcesLeaveNothing(t *testing.T) {
	dev := newGame(t, 4, 4).device(t, false)
	run := func(rounds int) (heap, objects int) {
		for n := range rounds {
			useResources(t, dev, n)
		}
		must(t, dev.Finish())
		return liveHeap(), countObjects()
	}
	heap, objects := run(10)
	heapAfter, objectsAfter := run(2000)
	t.Logf("the heap grew by %d bytes, and GL objects by %d", heapAfter-heap, objectsAfter-objects)
	if heapAfter-heap > 64<<10 || objectsAfter != objects {
		t.Error("want neither to grow")
	}
}

func TestTwoHundredDevicesLeaveNothing(t *testing.T) {
	g := newGame(t, 4, 4)
	objects, heap := countObjects(), liveHeap()
	for n := range 200 {
		dev, err := d3d9.CreateDevice(g.renderer(n%2 == 0, glbackend.Options{}), d3d9.Config{Width: 4, Height: 4})
		must(t, err)
		must(t, dev.Clear(nil, everything, red, 1, 0), dev.Present())
		if n%25 == 0 { // few draw, as each must compile afresh
			useResources(t, dev, n)
			must(t, dev.SetTexture(0, solidTexture(t, dev, 2, red)), fill(dev, image.Rect(0, 0, 2, 2), 0.5, white))
			if pictureOf(t, dev); countObjects() <= objects {
				t.Fatal("a live device's objects are not seen")
			}
		}
		must(t, dev.Close())
	}
	grown, left := liveHeap()-heap, countObjects()-objects
	t.Logf("the heap grew by %d bytes, and GL objects by %d", grown, left)
	if grown > 64<<10 || left != 0 {
		t.Error("want neither to grow")
	}
}
