package script

import (
	"cmp"
	"fmt"
	"image"

	"github.com/cascade9/cascade9/d3d9"
)

var surfaceCalls = []call{
	{"SetRenderTarget(index, surface)", "For indices 1 to 3 the surface may be `NULL`.", func(c *compiler) {
		index := c.int()
		c.onSurface(c.surface(), func(p *Player, s *d3d9.Surface) error { return p.dev.SetRenderTarget(index, s) })
	}},
	{"SetDepthStencilSurface(surface)", "The surface may be `NULL`.", func(c *compiler) {
		c.onSurface(c.surface(), func(p *Player, s *d3d9.Surface) error {
			p.noteDepthBuffer()
			return p.dev.SetDepthStencilSurface(s)
		})
	}},
	{"surface = GetRenderTarget(index)", "", func(c *compiler) {
		index := c.int()
		c.borrow(func(p *Player) (*d3d9.Surface, error) {
			s, err := p.dev.GetRenderTarget(index)
			if s == nil && err == nil {
				return nil, fmt.Errorf("there is no render target %d", index)
			}
			return s, err
		})
	}},
	{"surface = GetDepthStencilSurface()", "", func(c *compiler) {
		c.borrow(func(p *Player) (*d3d9.Surface, error) { return p.dev.GetDepthStencilSurface(), nil })
	}},
	{"surface = GetBackBuffer([0], [0], [type])", "", func(c *compiler) {
		for c.more() {
			c.null("there is one back buffer")
		}
		c.borrow(func(p *Player) (*d3d9.Surface, error) { return p.dev.GetBackBuffer(), nil })
	}},
	{"surface = GetSurfaceLevel(texture, level)", "", func(c *compiler) {
		n, level := c.object(aTexture), c.int()
		c.borrow(func(p *Player) (*d3d9.Surface, error) { return levelOf(p.resources[n].texture, level) })
	}},
	{"surface = GetCubeMapSurface(texture, face, level)", "", func(c *compiler) {
		n, face, level := c.object(aTexture), enum[d3d9.CubeMapFace](c), c.int()
		c.borrow(func(p *Player) (*d3d9.Surface, error) { return faceOf(p.resources[n].texture, face, level) })
	}},
	{"surface = CreateRenderTarget(width, height, format, [multiSample], [quality], [lockable])",
		"The quality is 0.",
		func(c *compiler) {
			width, height, format, samples := c.int(), c.int(), enum[d3d9.Format](c), c.samples()
			lockable := c.bool()
			c.newSurface(imageBytes(format, 1, width, height, int(samples)), func(p *Player) (*d3d9.Surface, error) {
				return p.dev.CreateRenderTarget(width, height, format, samples, lockable)
			})
		}},
	{"surface = CreateDepthStencilSurface(width, height, format, [multiSample], [quality], [discard])",
		"The same; `discard` has no effect.",
		func(c *compiler) {
			width, height, format, samples := c.int(), c.int(), enum[d3d9.Format](c), c.samples()
			c.bool()
			c.newSurface(imageBytes(format, 1, width, height, int(samples)), func(p *Player) (*d3d9.Surface, error) {
				return p.dev.CreateDepthStencilSurface(width, height, format, samples)
			})
		}},
	{"surface = CreateOffscreenPlainSurface(width, height, format, pool)", "", func(c *compiler) {
		width, height, format, pool := c.int(), c.int(), enum[d3d9.Format](c), enum[d3d9.Pool](c)
		c.newSurface(imageBytes(format, 1, width, height), func(p *Player) (*d3d9.Surface, error) {
			return p.dev.CreateOffscreenPlainSurface(width, height, format, pool)
		})
	}},
	{"WriteSurface(surface, rect, {texels}, [lockFlags])",
		"`LockRect`, write, `UnlockRect`. The rectangle may be `NULL`.",
		func(c *compiler) {
			n := c.object(aSurface, aTexture)
			c.writeSurface(func(p *Player) (*d3d9.Surface, error) { return p.surface(n) })
		}},
	{"ColorFill(surface, rect, colour)", "", func(c *compiler) {
		n, rect, color := c.surface(), optional[d3d9.Rect](c), enum[d3d9.Color](c)
		c.onSurface(n, func(p *Player, s *d3d9.Surface) error { return p.dev.ColorFill(s, rect, color) })
	}},
	{"StretchRect(source, sourceRect, destination, destinationRect, filter)", "", func(c *compiler) {
		from, fromRect := c.surface(), optional[d3d9.Rect](c)
		to, toRect := c.surface(), optional[d3d9.Rect](c)
		filter := enum[d3d9.TextureFilter](c)
		c.onSurfaces(from, to, func(p *Player, src, dst *d3d9.Surface) error {
			return p.dev.StretchRect(src, fromRect, dst, toRect, filter)
		})
	}},
	{"UpdateSurface(source, sourceRect, destination, point)", "The point is `{x, y}` or `NULL`.", func(c *compiler) {
		from, rect := c.surface(), optional[d3d9.Rect](c)
		to, at := c.surface(), cmp.Or(optional[image.Point](c), new(image.Point))
		c.onSurfaces(from, to, func(p *Player, src, dst *d3d9.Surface) error {
			return p.dev.UpdateSurface(src, rect, dst, *at)
		})
	}},
	{"GetFrontBufferData([0], destination)", "Copies what the last `Present` showed.", func(c *compiler) {
		if len(c.args) > 1 {
			c.null("there is one swap chain")
		}
		c.onSurface(c.surface(), func(p *Player, s *d3d9.Surface) error { return p.dev.GetFrontBufferData(s) })
	}},
	{"WriteDepthStencil({texels})",
		"Fills the depth buffer that is set, whatever its format, with values laid out as `D3DFMT_D24S8`.",
		func(c *compiler) {
			texels := c.next().Texels()
			c.emit(func(p *Player) error { return writeDepth(p.dev, texels) })
		}},
	{"GetRenderTargetData(target, destination)", "", func(c *compiler) {
		c.onSurfaces(c.surface(), c.surface(), func(p *Player, src, dst *d3d9.Surface) error {
			return p.dev.GetRenderTargetData(src, dst)
		})
	}},
}

// samples takes a multisample type and its quality.
func (c *compiler) samples() d3d9.MultisampleType {
	samples := enum[d3d9.MultisampleType](c)
	quality := c.next()
	if quality.Int() != 0 {
		quality.Fail("the only multisample quality is 0")
	}
	return samples
}

func (c *compiler) onSurface(n int, do func(*Player, *d3d9.Surface) error) {
	c.onSurfaces(n, null, func(p *Player, s, _ *d3d9.Surface) error { return do(p, s) })
}

func (c *compiler) onSurfaces(first, second int, do func(p *Player, a, b *d3d9.Surface) error) {
	c.emit(func(p *Player) error {
		a, errA := p.surface(first)
		b, errB := p.surface(second)
		if err := cmp.Or(errA, errB); err != nil {
			return err
		}
		return do(p, a, b)
	})
}

func (c *compiler) newSurface(bytes int64, build func(*Player) (*d3d9.Surface, error)) {
	c.create(object{kind: aSurface, bytes: bytes}, func(p *Player) (resource, error) {
		s, err := build(p)
		if s == nil {
			return resource{}, cmp.Or(err, errNoDepthBuffer)
		}
		return resource{surface: s, owner: s}, err
	})
}

// borrow gives the script a reference of its own to a surface that exists already.
func (c *compiler) borrow(find func(*Player) (*d3d9.Surface, error)) {
	c.newSurface(0, func(p *Player) (*d3d9.Surface, error) {
		p.onlyReads()
		s, err := find(p)
		if s != nil {
			s.AddRef()
		}
		return s, err
	})
}
