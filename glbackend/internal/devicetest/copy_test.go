package devicetest

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/go-gl/mathgl/mgl32"
)

var origin image.Point

func shifted(p picture, dx, dy int) picture {
	return func(x, y int) d3d9.Color { return p(x+dx, y+dy) }
}

func TestUpdateSurface(t *testing.T) {
	onEach(t, func(d device) {
		source := d.plain(13, 9, d3d9.POOL_SYSTEMMEM, pattern)
		for _, usage := range []d3d9.Usage{0, d3d9.USAGE_DYNAMIC, d3d9.USAGE_RENDERTARGET} {
			tex, from := d.texture(side, 1, usage, d3d9.POOL_DEFAULT), rect(2, 3, 7, 9)
			d.show(tex, whole, flat)
			d.UpdateSurface(source, &from, level(tex, 0), image.Pt(11, 1))
			d.expect(label(usage, "drawn before"), 0, solid(0))
			d.show(tex, whole, flat)
			d.expect(usage, 0, inset(rect(11, 1, 16, 7), shifted(pattern, 2, 3), solid(0)))
		}
	})
}

func TestUpdateTexture(t *testing.T) {
	onEach(t, func(d device) {
		d.SetSamplerState(0, d3d9.SAMP_MIPFILTER, d3d9.TEXF_POINT)
		source := made(d.CreateCubeTexture(2*side, 0, 0, d3d9.FMT_A8R8G8B8, d3d9.POOL_SYSTEMMEM))
		for i := range 6 * 3 {
			paint(made(source.GetCubeMapSurface(d3d9.CubeMapFace(i/3), i%3)), nil, shifted(pattern, i/3, i%3))
		}
		for _, usage := range []d3d9.Usage{0, d3d9.USAGE_RENDERTARGET} {
			cube := made(d.CreateCubeTexture(side, 2, usage, d3d9.FMT_A8R8G8B8, d3d9.POOL_DEFAULT))
			for face := range d3d9.CubeMapFace(6) {
				source.AddDirtyRect(face, nil) // the last update left nothing dirty
			}
			d.UpdateTexture(source, cube)
			for i := range 6 * 2 {
				face, n := i/2, i%2
				d.SetSamplerState(0, d3d9.SAMP_MAXMIPLEVEL, d3d9.DWORD(n))
				d.show(cube, whole, onFace(d3d9.CubeMapFace(face)))
				d.expect(label(usage, face, n), 0, magnified(shifted(pattern, face, n+1), 1<<n))
			}
		}

		var volumes [2]*d3d9.VolumeTexture
		for i, pool := range []d3d9.Pool{d3d9.POOL_SYSTEMMEM, d3d9.POOL_DEFAULT} {
			volumes[i] = made(d.CreateVolumeTexture(1, 1, 2, 1, 0, d3d9.FMT_A8R8G8B8, pool))
		}
		copy(made(volumes[0].LockBox(0, nil, 0)).Bits, d3d9.Bytes([]d3d9.Color{red, blue}))
		volumes[0].UnlockBox(0)
		d.UpdateTexture(volumes[0], volumes[1])
		d.show(volumes[1], whole, func(u, _ float32) mgl32.Vec3 { return mgl32.Vec3{0, 0, u} })
		d.expect("a volume", 0, inset(rect(0, 0, 8, side), solid(red), solid(blue)))
	})
}

func TestUpdateOfATargetKeepsToItsChannels(t *testing.T) {
	onEach(t, func(d device) {
		for format, want := range map[d3d9.Format]d3d9.Color{d3d9.FMT_G16R16: 0xff3366ff, d3d9.FMT_X8R8G8B8: 0xff336600} {
			source := d.texture(side, 1, 0, d3d9.POOL_SYSTEMMEM)
			paint(level(source, 0), nil, solid(0x80336600))
			target := made(d.CreateTexture(side, side, 1, d3d9.USAGE_RENDERTARGET, format, d3d9.POOL_DEFAULT))
			d.UpdateTexture(source, target)
			d.show(target, whole, flat)
			d.expect(format, 0, solid(want))
		}
	})
}

// halved averages each 2×2 of a picture.
func halved(p picture) picture {
	return func(x, y int) d3d9.Color {
		var sum mgl32.Vec4
		for i := range 4 {
			sum = sum.Add(vectorOf(p(2*x+i%2, 2*y+i/2)))
		}
		return colorOf(sum.Mul(0.25))
	}
}

func TestStretchRect(t *testing.T) {
	onEach(t, func(d device) {
		dynamic := level(d.texture(2*side, 2, d3d9.USAGE_DYNAMIC, d3d9.POOL_DEFAULT), 1)
		target := made(d.CreateRenderTarget(side, side, d3d9.FMT_A8R8G8B8, 0, true))
		paint(dynamic, nil, pattern)
		paint(target, nil, pattern)
		// None of these states may touch a copy.
		d.SetViewport(d3d9.Viewport{Width: 1, Height: 1})
		d.SetScissorRect(d3d9.Rect{})
		d.SetRenderState(d3d9.RS_SCISSORTESTENABLE, d3d9.TRUE)
		d.SetRenderState(d3d9.RS_COLORWRITEENABLE, d3d9.DWORD(0))
		d.SetRenderState(d3d9.RS_SRGBWRITEENABLE, d3d9.TRUE)
		for i, source := range []*d3d9.Surface{d.plain(side, side, d3d9.POOL_DEFAULT, pattern), dynamic, target} {
			for _, c := range []struct {
				from, to d3d9.Rect
				filter   d3d9.TextureFilter
				want     picture
			}{
				{rect(1, 2, 9, 7), rect(6, 10, 14, 15), d3d9.TEXF_LINEAR, shifted(pattern, 1, 2)},
				{rect(4, 8, 8, 13), rect(1, 0, 13, 15), d3d9.TEXF_POINT, magnified(shifted(pattern, 4, 8), 3)},
				{rect(0, 0, 15, 15), rect(2, 2, 7, 7), d3d9.TEXF_NONE, func(x, y int) d3d9.Color { return pattern(3*x+1, 3*y+1) }},
				{whole, rect(8, 0, 16, 8), d3d9.TEXF_LINEAR, halved(pattern)},
			} {
				d.fill(whole, 0, white)
				d.ColorFill(d.GetBackBuffer(), nil, blue)
				d.StretchRect(source, &c.from, d.GetBackBuffer(), &c.to, c.filter)
				d.expect(label("source", i, c.from, c.to), 1, inset(c.to, c.want, solid(blue)))
			}
		}

		from, to, plain := rect(3, 4, 6, 9), rect(0, 1, 3, 6), d.plain(8, 8, d3d9.POOL_DEFAULT, solid(red))
		d.StretchRect(d.plain(9, 9, d3d9.POOL_DEFAULT, pattern), &from, plain, &to, d3d9.TEXF_NONE)
		d.expectIn(plain, "between plain surfaces", 0, inset(to, shifted(pattern, 3, 4), solid(red)))
	})
}

func TestStretchRectConvertsPlainSurfaces(t *testing.T) {
	onEach(t, func(d device) {
		for format, want := range map[d3d9.Format]d3d9.Color{
			d3d9.FMT_X8R8G8B8: 0xff3366cc, d3d9.FMT_R8G8B8: 0xff3366cc, d3d9.FMT_A4R4G4B4: 0x993366cc, d3d9.FMT_A8: 0x99000000,
			d3d9.FMT_G16R16: 0xff3366ff, d3d9.FMT_A16B16G16R16F: 0x993366cc,
		} {
			source := made(d.CreateOffscreenPlainSurface(3, 3, format, d3d9.POOL_DEFAULT))
			d.ColorFill(source, nil, 0x993366cc)
			d.StretchRect(source, nil, d.GetBackBuffer(), nil, d3d9.TEXF_LINEAR)
			d.expect(format, 0, solid(want))
		}
	})
}

func TestStretchRectCropsVideoAtAnyColumn(t *testing.T) {
	onEach(t, func(d device) {
		for _, format := range []d3d9.Format{d3d9.FMT_YUY2, d3d9.FMT_UYVY} {
			video := made(d.CreateOffscreenPlainSurface(side, side, format, d3d9.POOL_DEFAULT))
			locked := made(video.LockRect(nil, 0))
			values := fillRandomly(format, side, locked.Bits, locked.Pitch, rand.New(rand.NewPCG(1, 2)))
			video.UnlockRect()
			frame := func(x, y int) d3d9.Color { return colorOf(values[y*side+x]) }

			from, to := rect(3, 1, 9, 6), rect(0, 2, 6, 7)
			for _, dst := range []*d3d9.Surface{d.GetBackBuffer(), d.plain(side, side, d3d9.POOL_DEFAULT, pattern)} {
				d.ColorFill(dst, nil, red)
				d.StretchRect(video, &from, dst, &to, d3d9.TEXF_NONE)
				d.expectIn(dst, format, 1, inset(to, shifted(frame, 3, 1), solid(red)))
			}
		}
	})
}

func TestStretchRectCopiesDepthAndStencil(t *testing.T) {
	onEach(t, func(d device) {
		near, marked := rect(0, 0, 5, 9), rect(9, 3, 14, 16)
		d.fill(near, 0.25, blue)
		d.Clear([]d3d9.Rect{marked}, d3d9.CLEAR_STENCIL, 0, 0, 7)
		copied := made(d.CreateDepthStencilSurface(side, side, d3d9.FMT_D24S8, 0))
		d.StretchRect(d.GetDepthStencilSurface(), nil, copied, nil, d3d9.TEXF_NONE)
		d.clear(blue)
		d.SetDepthStencilSurface(copied)
		d.SetRenderState(d3d9.RS_STENCILENABLE, d3d9.TRUE)
		d.SetRenderState(d3d9.RS_STENCILFUNC, d3d9.CMP_EQUAL)
		d.fill(whole, 0.5, green)
		d.expect("behind the copy", 0, inset(near, solid(blue), inset(marked, solid(blue), solid(green))))
	})
}

func TestColorFill(t *testing.T) {
	onEach(t, func(d device) {
		area := rect(4, 0, 8, 4)
		for _, s := range []*d3d9.Surface{
			d.GetBackBuffer(), level(d.texture(2*side, 2, d3d9.USAGE_RENDERTARGET, d3d9.POOL_DEFAULT), 1),
			made(d.CreateRenderTarget(9, 9, d3d9.FMT_X8R8G8B8, slices.Max(d.sampleCounts()), false)),
			made(d.CreateOffscreenPlainSurface(9, 7, d3d9.FMT_R5G6B5, d3d9.POOL_DEFAULT)),
			made(d.CreateOffscreenPlainSurface(10, 6, d3d9.FMT_DXT1, d3d9.POOL_DEFAULT)),
		} {
			d.ColorFill(s, nil, red)
			d.ColorFill(s, &area, green)
			d.expectIn(s, s.GetDesc(), 0, inset(area, solid(green), solid(red)))
		}
	})
}
