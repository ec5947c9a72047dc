package main

import (
	"image"

	"github.com/cascade9/cascade9/d3d9"
)

// picture is an image as a texture of one device.
type picture struct {
	texture *d3d9.Texture
	size    image.Point
}

func (p *picture) set(dev *d3d9.Device, m *image.NRGBA) error {
	size := m.Rect.Size()
	if size != p.size {
		// A8B8G8R8 has the bytes of an NRGBA, in their order.
		texture, err := dev.CreateTexture(size.X, size.Y, 1, d3d9.USAGE_DYNAMIC, d3d9.FMT_A8B8G8R8, d3d9.POOL_DEFAULT)
		if err != nil {
			return err
		}
		p.texture.Release()
		p.texture, p.size = texture, size
	}
	locked, err := p.texture.LockRect(0, nil, d3d9.LOCK_DISCARD)
	if err != nil {
		return err
	}
	for y := range p.size.Y {
		copy(locked.Bits[y*locked.Pitch:], m.Pix[y*m.Stride:][:4*p.size.X])
	}
	return p.texture.UnlockRect(0)
}
