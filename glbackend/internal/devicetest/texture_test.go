package devicetest

import (
	"testing"

	"github.com/cascade9/cascade9/d3d9"
)

func row(y int) d3d9.Rect { return rect(0, y, side, y+1) }

func TestWritesToTexturesBetweenDraws(t *testing.T) {
	onEach(t, func(d device) {
		for _, tex := range []*d3d9.Texture{d.texture(side, 1, 0, d3d9.POOL_MANAGED), d.texture(side, 1, d3d9.USAGE_DYNAMIC, d3d9.POOL_DEFAULT)} {
			// Row y is drawn when the columns up to y have been written, and samples texel row 8.
			for y := range side {
				column := rect(y, 5, y+1, 11)
				paint(level(tex, 0), &column, shifted(pattern, y, 5))
				strip := quad(row(y), 0, white, flat)
				for i := range strip {
					strip[i].Coords[1] = 8.5 / side
				}
				d.drawStrip(tex, strip)
			}
			d.expect(tex.GetLevelCount(), 0, func(x, y int) d3d9.Color {
				if x > y {
					return 0
				}
				return pattern(x, 8)
			})
		}
	})
}

func TestTexturesReleasedBetweenDraws(t *testing.T) {
	onEach(t, func(d device) {
		for y := range side {
			tex := d.texture(1+y%3, 1, 0, d3d9.POOL_MANAGED)
			paint(level(tex, 0), nil, solid(pattern(0, y)))
			d.show(tex, row(y), flat)
			tex.Release()
		}
		d.expect("rows", 0, func(_, y int) d3d9.Color { return pattern(0, y) })
	})
}

func TestPingPongBetweenTargets(t *testing.T) {
	onEach(t, func(d device) {
		pair := [2]*d3d9.Texture{d.texture(side, 1, d3d9.USAGE_RENDERTARGET, d3d9.POOL_DEFAULT), d.texture(side, 1, d3d9.USAGE_RENDERTARGET, d3d9.POOL_DEFAULT)}
		for y := range side {
			d.SetRenderTarget(0, level(pair[y%2], 0))
			d.show(pair[1-y%2], whole, flat)
			d.fill(row(y), 0, pattern(0, y))
		}
		d.expectIn(level(pair[1], 0), "rows", 0, func(_, y int) d3d9.Color { return pattern(0, y) })
	})
}

func TestAutomaticMipmaps(t *testing.T) {
	onEach(t, func(d device) {
		d.SetSamplerState(0, d3d9.SAMP_MIPFILTER, d3d9.TEXF_POINT)
		managed := d.texture(side, 0, d3d9.USAGE_AUTOGENMIPMAP, d3d9.POOL_MANAGED)
		target := d.texture(side, 0, d3d9.USAGE_AUTOGENMIPMAP|d3d9.USAGE_RENDERTARGET, d3d9.POOL_DEFAULT)
		for _, p := range []picture{pattern, func(x, y int) d3d9.Color { return [2]d3d9.Color{red, blue}[(x+y)%2] }} {
			paint(level(managed, 0), nil, p)
			d.SetRenderTarget(0, level(target, 0))
			d.show(managed, whole, flat)
			d.SetRenderTarget(0, d.GetBackBuffer())
			for n := 1; n <= 4; n++ {
				p = halved(p)
				for i, tex := range []*d3d9.Texture{managed, target} {
					area := rect(0, 0, side>>n, side>>n)
					d.clear(0)
					d.show(tex, area, flat)
					d.expect(label("texture", i, "level", n), 2, inset(area, p, solid(0)))
				}
			}
		}
		// Every 2×2 has one colour, so it does not matter which texel a point filter takes.
		paint(level(managed, 0), nil, magnified(pattern, 2))
		managed.SetAutoGenFilterType(d3d9.TEXF_POINT)
		managed.GenerateMipSubLevels()
		d.SetSamplerState(0, d3d9.SAMP_MAXMIPLEVEL, d3d9.DWORD(1))
		d.show(managed, whole, flat)
		d.expect("the point filter", 0, magnified(pattern, 2))
	})
}

func TestSetLOD(t *testing.T) {
	onEach(t, func(d device) {
		tex := d.texture(8, 0, 0, d3d9.POOL_MANAGED)
		for n := range 4 {
			paint(level(tex, n), nil, solid(pattern(n, 0)))
		}
		cases := []struct {
			mip                  d3d9.TextureFilter
			lod, largest, chosen int
		}{
			{d3d9.TEXF_NONE, 0, 2, 0}, {d3d9.TEXF_NONE, 1, 2, 1}, {d3d9.TEXF_NONE, 9, 0, 3}, {d3d9.TEXF_NONE, 0, 0, 0},
			{d3d9.TEXF_POINT, 1, 0, 1}, {d3d9.TEXF_POINT, 1, 2, 2}, {d3d9.TEXF_LINEAR, 2, 1, 2}, {d3d9.TEXF_LINEAR, 0, 9, 3},
		}
		for y := range side {
			c := cases[y%len(cases)]
			tex.SetLOD(c.lod)
			d.SetSamplerState(0, d3d9.SAMP_MIPFILTER, c.mip)
			d.SetSamplerState(0, d3d9.SAMP_MAXMIPLEVEL, d3d9.DWORD(c.largest))
			d.show(tex, rect(0, y, side, y+side), flat)
		}
		d.expect("rows", 0, func(_, y int) d3d9.Color { return pattern(cases[y%len(cases)].chosen, 0) })
	})
}

func TestPalettesChangeBetweenDraws(t *testing.T) {
	onEach(t, func(d device) {
		tex := made(d.CreateTexture(1, 1, 1, 0, d3d9.FMT_P8, d3d9.POOL_MANAGED))
		made(tex.LockRect(0, nil, 0)).Bits[0] = 5
		tex.UnlockRect(0)
		steps := []struct {
			change func()
			want   d3d9.Color
		}{
			{func() {}, white},
			{func() { d.SetPaletteEntries(0, [256]d3d9.Color{5: 0x80102030}) }, 0x80102030},
			{func() { d.SetPaletteEntries(3, [256]d3d9.Color{5: red}) }, 0x80102030},
			{func() { d.SetCurrentTexturePalette(3) }, red},
			{func() { // while no stage reads the texture
				d.SetTextureStageState(0, d3d9.TSS_COLOROP, d3d9.TOP_DISABLE)
				d.SetPaletteEntries(3, [256]d3d9.Color{5: green})
				d.show(tex, row(side-1), flat)
				d.SetTextureStageState(0, d3d9.TSS_COLOROP, d3d9.TOP_MODULATE)
			}, green},
			{func() { d.SetCurrentTexturePalette(4) }, white},
		}
		for y, step := range steps {
			step.change()
			d.show(tex, rect(0, y, side, side), flat)
		}
		d.expect("rows", 0, func(_, y int) d3d9.Color { return steps[min(y, len(steps)-1)].want })
	})
}
