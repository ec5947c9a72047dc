package devicetest

import (
	"errors"
	"math"
	"runtime"
	"testing"
	"time"

	"github.com/cascade9/cascade9/d3d9"
)

func memory() (stats runtime.MemStats) {
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return stats
}

// expectNoLeak runs work a few times, so that caches fill, and then n times.
func expectNoLeak(t *testing.T, n int, work func(i int)) {
	t.Helper()
	for i := range n / 10 {
		work(i)
	}
	before, goroutines := memory().HeapAlloc, runtime.NumGoroutine()
	for i := range n {
		work(i)
	}
	for wait := 0; runtime.NumGoroutine() > goroutines && wait < 1000; wait++ {
		time.Sleep(time.Millisecond) // a goroutine that has been told to end takes a moment to
	}
	grown, extra := int(memory().HeapAlloc)-int(before), runtime.NumGoroutine()-goroutines
	if t.Logf("the heap grew by %d bytes, and the goroutines by %d", grown, extra); grown > 128<<10 || extra > 0 {
		t.Error("that is a leak")
	}
}

func TestTenThousandResourcesLeakNothing(t *testing.T) {
	onEach(t, func(d device) {
		expectNoLeak(d.t, 1250, func(i int) {
			tex, target := d.texture(32, 0, 0, d3d9.POOL_MANAGED), d.texture(8, 1, d3d9.USAGE_RENDERTARGET, d3d9.POOL_DEFAULT)
			depth, plain := made(d.CreateDepthStencilSurface(8, 8, d3d9.FMT_D24S8, 0)), d.plain(8, 8, d3d9.POOL_DEFAULT, pattern)
			vertices, indices := d.vertexBuffer(0, rowVertices(0)), made(d.CreateIndexBuffer(1024, 0, d3d9.FMT_INDEX16, d3d9.POOL_DEFAULT))
			query := d.beginQuery()
			d.SetRenderTarget(0, level(target, 0))
			d.SetDepthStencilSurface(depth)
			d.StretchRect(plain, nil, level(target, 0), nil, d3d9.TEXF_NONE)
			d.SetTexture(0, tex)
			d.SetFVF(vertexFVF)
			d.SetStreamSource(0, vertices, 0, vertexSize)
			d.SetIndices(indices)
			d.DrawIndexedPrimitive(d3d9.PT_TRIANGLELIST, 0, 0, 4, 0, 1)
			block := made(d.CreateStateBlock(d3d9.SBT_ALL))
			for _, r := range []interface{ Release() }{tex, target, depth, plain, vertices, indices, query, block} {
				r.Release()
			}
			if i%25 == 24 {
				d.Finish()
			}
		})
	})
}

func TestTwoHundredDevicesLeakNothing(t *testing.T) {
	for name, r := range map[string]d3d9.Renderer{"ref": reference, "gl": openGL} {
		t.Run(name, func(t *testing.T) {
			expectNoLeak(t, 200, func(int) {
				config := d3d9.Config{Width: side, Height: side, OnError: func(err error) { t.Fatal(err) }}
				d := device{made(d3d9.CreateDevice(r, config)), t}
				d.texture(64, 0, 0, d3d9.POOL_MANAGED)
				d.beginQuery()
				d.clear(red)
				d.Close()
			})
		})
	}
}

func errorOf[T any](_ T, err error) error { return err }

// A refusal that allocates next to nothing has done no work that grows with the request.
func TestRefusalsPastTheLimitsTakeNoMemory(t *testing.T) {
	const argb, wide, huge = d3d9.FMT_A8R8G8B8, d3d9.FMT_A32B32G32R32F, math.MaxInt
	eachRenderer(t, func(t *testing.T, r d3d9.Renderer) {
		dev, err := d3d9.CreateDevice(r, d3d9.Config{Width: 8, Height: 8, Strict: true})
		if err != nil {
			t.Fatal(err)
		}
		defer dev.Close()
		have, small := dev.GetDeviceCaps(), made(dev.CreateVertexBuffer(64, 0, vertexFVF, d3d9.POOL_DEFAULT))
		longest := have.MaxTextureWidth
		if err := errors.Join(dev.SetFVF(d3d9.FVF_XYZ), dev.SetStreamSource(0, small, 0, 12), dev.Finish()); err != nil {
			t.Fatal(err)
		}
		before := memory().TotalAlloc
		for code, errs := range map[d3d9.Code][]error{
			d3d9.ErrInvalidCall: {
				errorOf(dev.CreateTexture(longest+1, longest, 0, 0, argb, d3d9.POOL_MANAGED)),
				errorOf(dev.CreateTexture(huge, huge, huge, 0, argb, d3d9.POOL_SCRATCH)),
				errorOf(dev.CreateVolumeTexture(1, 1, have.MaxVolumeExtent+1, 0, 0, argb, d3d9.POOL_MANAGED)),
				errorOf(dev.CreateRenderTarget(longest+1, 1, argb, 0, false)),
				errorOf(dev.CreateDepthStencilSurface(1, huge, d3d9.FMT_D16, 0)),
				dev.Resize(longest+1, longest),
				dev.DrawPrimitive(d3d9.PT_TRIANGLELIST, 0, have.MaxPrimitiveCount),
				dev.DrawPrimitiveUP(d3d9.PT_TRIANGLELIST, huge, make([]byte, 64), 12),
				dev.DrawIndexedPrimitiveUP(d3d9.PT_POINTLIST, 0, 1, 1, []byte{0, 0, 0, 15}, d3d9.FMT_INDEX32, make([]byte, 64), 12),
				dev.ProcessVertices(0, 0, have.MaxPrimitiveCount, small, 0),
			},
			d3d9.ErrOutOfVideoMemory: {
				errorOf(dev.CreateCubeTexture(longest, 1, 0, wide, d3d9.POOL_MANAGED)),
				errorOf(dev.CreateVolumeTexture(512, 512, 512, 1, 0, wide, d3d9.POOL_MANAGED)),
				errorOf(dev.CreateRenderTarget(longest, longest, wide, d3d9.MULTISAMPLE_16_SAMPLES, false)),
				errorOf(dev.CreateVertexBuffer(1<<30+1, 0, 0, d3d9.POOL_DEFAULT)),
				errorOf(dev.CreateIndexBuffer(huge, 0, d3d9.FMT_INDEX32, d3d9.POOL_DEFAULT)),
			},
		} {
			for i, err := range errs {
				if !errors.Is(err, code) {
					t.Errorf("call %d gives %v, want %v", i, err, code)
				}
			}
		}
		if used := memory().TotalAlloc - before; used > 64<<10 {
			t.Errorf("the refusals took %d bytes", used)
		}
	})
}

func TestStrictRefusesToDrawATextureIntoItself(t *testing.T) {
	eachRenderer(t, func(t *testing.T, r d3d9.Renderer) {
		var errs []error
		dev, err := d3d9.CreateDevice(r, d3d9.Config{Width: side, Height: side, Strict: true, OnError: func(err error) { errs = append(errs, err) }})
		if err != nil {
			t.Fatal(err)
		}
		defer dev.Close()
		d := device{dev, t}
		tex := d.texture(side, 1, d3d9.USAGE_RENDERTARGET, d3d9.POOL_DEFAULT)
		d.show(tex, whole, flat)
		d.SetRenderTarget(0, level(tex, 0))
		d.clear(red)
		d.show(tex, whole, flat)
		d.SetTextureStageState(0, d3d9.TSS_COLOROP, d3d9.TOP_DISABLE) // bound but not read, which is allowed
		d.show(tex, row(0), flat)
		d.expectIn(level(tex, 0), "the target", 0, inset(row(0), solid(white), solid(red)))
		if len(errs) != 1 || !errors.Is(errs[0], d3d9.ErrInvalidCall) {
			t.Errorf("got %v, want one refusal", errs)
		}
	})
}
