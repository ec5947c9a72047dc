package devicetest

import (
	"image"
	"math"
	"strings"
	"testing"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/go-gl/mathgl/mgl32"
)

func TestTargetsOfAnySize(t *testing.T) {
	onEach(t, func(d device) {
		longest := d.GetDeviceCaps().MaxTextureWidth
		for _, size := range []image.Point{{1, 1}, {3, 5}, {257, 33}, {longest, 2}, {2, longest}} {
			target := made(d.CreateRenderTarget(size.X, size.Y, d3d9.FMT_A8R8G8B8, 0, false))
			d.SetRenderTarget(0, target)
			d.SetDepthStencilSurface(made(d.CreateDepthStencilSurface(size.X, size.Y, d3d9.FMT_D24S8, 0)))
			corner := rect(size.X/2, size.Y/2, size.X, size.Y)
			d.fill(corner, 0.25, red)
			d.fill(rect(0, 0, size.X, size.Y), 0.5, green)
			d.expectIn(target, size, 0, inset(corner, solid(red), solid(green)))
		}
	})
}

func TestFacesAndLevelsAsTargets(t *testing.T) {
	const levels = 3
	onEach(t, func(d device) {
		cube := made(d.CreateCubeTexture(side, levels, d3d9.USAGE_RENDERTARGET, d3d9.FMT_A8R8G8B8, d3d9.POOL_DEFAULT))
		mark := rect(0, 0, 2, 1)
		for i := range 6 * levels {
			d.SetRenderTarget(0, made(cube.GetCubeMapSurface(d3d9.CubeMapFace(i/levels), i%levels)))
			d.clear(pattern(i/levels, i%levels))
			d.fill(mark, 0, white)
		}
		d.SetRenderTarget(0, d.GetBackBuffer())
		d.SetSamplerState(0, d3d9.SAMP_MIPFILTER, d3d9.TEXF_POINT)
		for i := range 6 * levels {
			face, n := d3d9.CubeMapFace(i/levels), i%levels
			want := inset(mark, solid(white), solid(pattern(int(face), n)))
			d.expectIn(made(cube.GetCubeMapSurface(face, n)), label(face, n), 0, want)
			d.SetSamplerState(0, d3d9.SAMP_MAXMIPLEVEL, d3d9.DWORD(n))
			d.show(cube, whole, onFace(face))
			d.expect(label(face, n, "sampled"), 0, magnified(want, 1<<n))
		}
	})
}

func TestOneDepthSurfaceServesSmallerTargets(t *testing.T) {
	onEach(t, func(d device) {
		for _, format := range d.formatsFor(d3d9.USAGE_DEPTHSTENCIL, d3d9.RTYPE_SURFACE) {
			d.SetDepthStencilSurface(made(d.CreateDepthStencilSurface(40, 24, format, 0)))
			d.SetRenderTarget(0, made(d.CreateRenderTarget(6, 9, d3d9.FMT_R5G6B5, 0, false)))
			d.Clear(nil, d3d9.CLEAR_ZBUFFER, 0, 0.25, 0)
			d.SetRenderTarget(0, d.GetBackBuffer())
			d.Clear(nil, d3d9.CLEAR_TARGET, blue, 0, 0)
			d.fill(whole, 0.5, green)
			d.expect(format, 0, inset(rect(0, 0, 6, 9), solid(blue), solid(green)))
		}
		d.SetDepthStencilSurface(nil)
		d.fill(whole, 0.75, red)
		d.expect("no depth surface", 0, solid(red))
	})
}

func TestStencilNeedsStencilBits(t *testing.T) {
	onEach(t, func(d device) {
		d.SetRenderState(d3d9.RS_STENCILENABLE, d3d9.TRUE)
		d.SetRenderState(d3d9.RS_STENCILFUNC, d3d9.CMP_NEVER)
		for format, want := range map[d3d9.Format]d3d9.Color{d3d9.FMT_D24S8: blue, d3d9.FMT_D24X8: red, d3d9.FMT_D16: red} {
			d.SetDepthStencilSurface(made(d.CreateDepthStencilSurface(side, side, format, 0)))
			d.clear(blue)
			d.fill(whole, 0, red)
			d.expect(format, 0, solid(want))
		}
	})
}

func TestLockedTargets(t *testing.T) {
	onEach(t, func(d device) {
		for _, target := range []*d3d9.Surface{d.GetBackBuffer(), made(d.CreateRenderTarget(13, 11, d3d9.FMT_A8R8G8B8, 0, true))} {
			d.SetRenderTarget(0, target)
			d.fill(whole, 0, blue)
			area := rect(3, 2, 9, 7)
			paint(target, &area, pattern)
			d.expectIn(target, "written", 0, inset(area, pattern, solid(blue)))

			locked := made(target.LockRect(&area, d3d9.LOCK_READONLY))
			if got, want := locked.Bits[2*locked.Pitch+4:][:4], d3d9.Bytes([]d3d9.Color{pattern(1, 2)}); string(got) != string(want) {
				d.t.Errorf("the lock shows %v, want %v", got, want)
			}
			target.UnlockRect()
		}
	})
}

func TestReadPixelsIntoPartOfAnImage(t *testing.T) {
	onEach(t, func(d device) {
		paint(d.GetBackBuffer(), nil, pattern)
		sheet, area := image.NewNRGBA(image.Rect(0, 0, 30, 30)), rect(5, 7, 5+side, 7+side)
		d.ReadPixels(sheet.SubImage(image.Rect(area.Left, area.Top, area.Right, area.Bottom)).(*image.NRGBA))
		d.expectIn(d.plain(30, 30, d3d9.POOL_SCRATCH, inset(area, pattern, solid(0))), "the sheet", 0, func(x, y int) d3d9.Color {
			c := sheet.NRGBAAt(x, y)
			return d3d9.ARGB(c.A, c.R, c.G, c.B)
		})
	})
}

func eachColorChannel(p picture, f func(float64) float64) picture {
	return func(x, y int) d3d9.Color {
		v := vectorOf(p(x, y))
		for i := range 3 {
			v[i] = float32(f(float64(v[i])))
		}
		return colorOf(v)
	}
}

func toLinear(v float64) float64 {
	if v <= 0.04045 {
		return v / 12.92
	}
	return math.Pow((v+0.055)/1.055, 2.4)
}

func toSRGB(v float64) float64 {
	if v <= 0.0031308 {
		return v * 12.92
	}
	return 1.055*math.Pow(v, 1/2.4) - 0.055
}

func TestSRGBTargetReadAsATexture(t *testing.T) {
	onEach(t, func(d device) {
		source, target := d.texture(side, 1, 0, d3d9.POOL_MANAGED), d.texture(side, 1, d3d9.USAGE_RENDERTARGET, d3d9.POOL_DEFAULT)
		for _, p := range []picture{pattern, func(x, y int) d3d9.Color { return pattern(y, x) }} {
			paint(level(source, 0), nil, p)
			d.SetRenderTarget(0, level(target, 0))
			d.SetRenderState(d3d9.RS_SRGBWRITEENABLE, d3d9.TRUE)
			d.show(source, whole, flat)
			d.SetRenderState(d3d9.RS_SRGBWRITEENABLE, d3d9.FALSE)
			d.SetRenderTarget(0, d.GetBackBuffer())
			d.show(target, whole, flat)
			d.expect("as stored", 1, eachColorChannel(p, toSRGB))

			d.SetSamplerState(0, d3d9.SAMP_SRGBTEXTURE, d3d9.TRUE)
			d.show(target, whole, flat)
			d.expect("decoded", 2, p)
			d.show(source, whole, flat)
			d.expect("a plain texture decoded", 1, eachColorChannel(p, toLinear))
			d.SetSamplerState(0, d3d9.SAMP_SRGBTEXTURE, d3d9.FALSE)
		}
		d.SetRenderState(d3d9.RS_SRGBWRITEENABLE, d3d9.TRUE)
		d.clear(0x40404040)
		d.expect("cleared", 1, eachColorChannel(solid(0x40404040), toSRGB))
		d.ColorFill(d.GetBackBuffer(), nil, 0x40404040)
		d.expect("filled, which ignores the state", 0, solid(0x40404040))
	})
}

func TestResetResizeAndPresent(t *testing.T) {
	onEach(t, func(d device) {
		target := d.texture(side, 1, d3d9.USAGE_RENDERTARGET, d3d9.POOL_DEFAULT)
		d.UpdateSurface(d.plain(side, side, d3d9.POOL_SYSTEMMEM, pattern), nil, level(target, 0), origin)
		d.SetRenderState(d3d9.RS_COLORWRITEENABLE, d3d9.COLORWRITEENABLE_GREEN)
		d.fill(whole, 0, white)
		d.Present()
		d.expect("after Present", 0, solid(0x0000ff00))

		d.Resize(21, 9)
		d.expect("after Resize", 0, solid(0))
		d.fill(rect(0, 0, 21, 9), 0.5, white)
		d.expect("the state after Resize", 0, solid(0x0000ff00))

		d.fill(whole, 0, white) // still queued when its target goes
		config := d.Config()
		config.Width, config.Height, config.Format, config.NoDepthBuffer = 20, 30, d3d9.FMT_X8R8G8B8, true
		d.Reset(config)
		d.show(target, whole, flat)
		d.Present()
		d.expect("a target that outlived Reset", 0, asStoredIn(d3d9.FMT_X8R8G8B8, inset(whole, pattern, solid(0))))
	})
}

// sampleCounts lists MULTISAMPLE_NONE and whatever else the device has, which on softpipe is nothing.
func (d device) sampleCounts() []d3d9.MultisampleType {
	counts := []d3d9.MultisampleType{d3d9.MULTISAMPLE_NONE}
	for n := d3d9.MULTISAMPLE_2_SAMPLES; n <= d3d9.MULTISAMPLE_16_SAMPLES; n++ {
		if d.CheckDeviceMultiSampleType(n) == nil {
			counts = append(counts, n)
		}
	}
	if len(counts) == 1 && !strings.Contains(d.RendererName(), "softpipe") {
		d.t.Fatal("there is no multisampling")
	}
	return counts
}

func TestMultisampling(t *testing.T) {
	onEach(t, func(d device) {
		resolved := made(d.CreateRenderTarget(side, side, d3d9.FMT_A8R8G8B8, 0, false))
		for _, samples := range d.sampleCounts()[1:] {
			config := d.Config()
			config.MultiSample = samples
			d.Reset(config)
			check := func(what string, strip []vertex, want picture) {
				d.clear(0)
				d.drawStrip(nil, strip)
				d.expect(label(samples, what), 1, want)
				d.StretchRect(d.GetBackBuffer(), nil, resolved, nil, d3d9.TEXF_NONE)
				d.expectIn(resolved, label(samples, what, "resolved"), 1, want)
			}
			// The quad's right edge passes just beside the centres of column 8, and so halves its samples.
			left, strip := rect(0, 0, 8, side), quad(rect(0, 0, 8, side), 0.5, white, flat)
			strip[1].Position[0], strip[3].Position[0] = 8-1.0/64, 8-1.0/64
			check("edge", strip, inset(left, solid(white), inset(rect(8, 0, 9, side), solid(0x80808080), solid(0))))

			d.SetRenderState(d3d9.RS_MULTISAMPLEMASK, d3d9.DWORD(2))
			check("one sample", quad(whole, 0.5, white, flat), solid(colorOf(mgl32.Vec4{1, 1, 1, 1}.Mul(1/float32(samples)))))

			d.SetRenderState(d3d9.RS_MULTISAMPLEMASK, d3d9.DWORD(math.MaxUint32))
			d.SetRenderState(d3d9.RS_MULTISAMPLEANTIALIAS, d3d9.FALSE)
			check("toggled off", strip, inset(left, solid(white), solid(0)))

			// A mask does not hold back Clear, or a copy into every sample.
			d.SetRenderState(d3d9.RS_MULTISAMPLEANTIALIAS, d3d9.TRUE)
			d.SetRenderState(d3d9.RS_MULTISAMPLEMASK, d3d9.DWORD(0))
			check("no sample", strip, solid(0))
			d.StretchRect(d.plain(8, 8, d3d9.POOL_DEFAULT, pattern), nil, d.GetBackBuffer(), nil, d3d9.TEXF_POINT)
			d.expect(label(samples, "stretched onto"), 0, magnified(pattern, 2))
			d.StretchRect(d.GetBackBuffer(), &d3d9.Rect{Right: 8, Bottom: 8}, resolved, nil, d3d9.TEXF_POINT)
			d.expectIn(resolved, label(samples, "resolved and scaled"), 0, magnified(pattern, 4))
			d.Present()
		}
	})
}

// The largest viewport is larger than some OpenGL drivers take.
func TestViewportsPastTheTarget(t *testing.T) {
	onEach(t, func(d device) {
		d.SetRenderState(d3d9.RS_LIGHTING, d3d9.FALSE)
		d.SetFVF(d3d9.FVF_XYZ)
		for _, size := range []int{32, 4096, 32768} {
			d.SetViewport(d3d9.Viewport{Width: side, Height: side, MaxZ: 1})
			d.clear(blue)
			d.SetViewport(d3d9.Viewport{X: 2, Y: 3, Width: size, Height: size, MaxZ: 1})
			far := 1 - 2*7.5/float32(size)
			d.DrawPrimitiveUP(d3d9.PT_TRIANGLESTRIP, 2, d3d9.Bytes([]mgl32.Vec3{{-2, 2, 0}, {-far, 2, 0}, {-2, far, 0}, {-far, far, 0}}), 12)
			d.expect(size, 0, inset(rect(2, 3, 10, 11), solid(white), solid(blue)))
		}
	})
}
