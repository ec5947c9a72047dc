package script

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"image"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/script/internal/lang"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
)

// writeSurface locks a rectangle, or everything if it is nil, and fills it.
func writeSurface(s *d3d9.Surface, rect *d3d9.Rect, texels *lang.Texels, flags d3d9.LockFlags) error {
	locked, err := s.LockRect(rect, flags)
	if err != nil {
		return err
	}
	var box *d3d9.Box
	if rect != nil {
		box = &d3d9.Box{Left: rect.Left, Top: rect.Top, Right: rect.Right, Bottom: rect.Bottom, Back: 1}
	}
	if flags&d3d9.LOCK_READONLY == 0 {
		err = packBox(region(s.GetDesc(), locked.Bits, locked.Pitch, 0), box, texels)
	}
	return cmp.Or(err, s.UnlockRect())
}

// writeVolume is writeSurface for a level of a volume.
func writeVolume(t d3d9.BaseTexture, level int, box *d3d9.Box, texels *lang.Texels, flags d3d9.LockFlags) error {
	volume, err := shaped[*d3d9.VolumeTexture](t, "volume")
	if err != nil {
		return err
	}
	locked, err := volume.LockBox(level, box, flags)
	if err != nil {
		return err
	}
	desc, _ := volume.GetLevelDesc(level) // the lock has proved the level
	if flags&d3d9.LOCK_READONLY == 0 {
		err = packBox(region(desc, locked.Bits, locked.RowPitch, locked.SlicePitch), box, texels)
	}
	return cmp.Or(err, volume.UnlockBox(level))
}

// writeDepth goes past the device, since Direct3D has no call that fills a depth buffer.
func writeDepth(dev *d3d9.Device, texels *lang.Texels) error {
	s := dev.GetDepthStencilSurface()
	if s == nil {
		return errNoDepthBuffer
	}
	dst := driver.TextureOf(s).Surface(0)
	size := dst.Bounds().Size()
	m := pixel.NewImage(pixel.D24S8, size.X, size.Y, 1)
	if err := pack(m, texels); err != nil {
		return err
	}
	// A Clear of no area fails if the device is closed, and otherwise tells it that the buffer changes.
	if err := dev.Clear([]d3d9.Rect{{}}, d3d9.CLEAR_ZBUFFER, 0, 0, 0); err != nil {
		return err
	}
	driver.CoreOf(dev).Driver.Write(dst, image.Point{}, m)
	return nil
}

func region(desc d3d9.SurfaceDesc, bits []byte, pitch, slicePitch int) pixel.Image {
	return pixel.Image{
		Format: pixel.Format(desc.Format), Width: desc.Width, Height: desc.Height, Depth: desc.Depth,
		Pitch: pitch, SlicePitch: slicePitch, Data: bits,
	}
}

// packBox fills a locked box, or everything if it is nil. m has the size of the whole level and the
// memory of the lock. A device lets a box that reaches outside be locked, but has no memory for it.
func packBox(m pixel.Image, b *d3d9.Box, texels *lang.Texels) error {
	switch {
	case b == nil:
		return pack(m, texels)
	case b.Left >= b.Right || b.Top >= b.Bottom || b.Front >= b.Back:
		return nil
	case min(b.Left, b.Top, b.Front) < 0 || b.Right > m.Width || b.Bottom > m.Height || b.Back > m.Depth:
		return fmt.Errorf("the texels to write reach outside the %d×%d×%d that there are", m.Width, m.Height, m.Depth)
	}
	start := m.Format.Cover(pixel.Box{Left: b.Left, Top: b.Top}, m.Bounds()) // a lock starts on a block
	m.Width, m.Height, m.Depth = b.Right-start.Left, b.Bottom-start.Top, b.Back-b.Front
	return pack(m, texels)
}

// pack fills m from a list, or leaves it alone if the list does not suit it.
func pack(m pixel.Image, texels *lang.Texels) error {
	size, fill := lang.TexelWord(m.Format)
	rows, words := m.Format.Rows(m.Height), texels.Words
	needed := m.Format.RowBytes(m.Width) / size * rows * m.Depth
	info, _ := m.Format.Info()
	switch {
	case len(words) != needed && len(words) != fill && len(words) != 1:
		return fmt.Errorf("%d×%d×%d texels of D3DFMT_%v need %s, and the list has %d",
			m.Width, m.Height, m.Depth, m.Format, lang.Plural(needed, "value"), len(words))
	case texels.Floats && (size != 4 || !info.Floating || info.Bits[0] != 32):
		return fmt.Errorf("texels of D3DFMT_%v are integers, and the list has a float", m.Format)
	case texels.Bits > 8*size:
		return fmt.Errorf("the list has a value of %d bits, and those of D3DFMT_%v have %d", texels.Bits, m.Format, 8*size)
	}
	next := 0
	for z := range m.Depth {
		for y := range rows {
			for row := m.Row(y, z); len(row) > 0; row = row[size:] {
				if size == 4 {
					binary.LittleEndian.PutUint32(row, uint32(words[next]))
				} else {
					for i := range size {
						row[i] = byte(words[next] >> (8 * i))
					}
				}
				next++
				if next == len(words) {
					next = 0
				}
			}
		}
	}
	return nil
}
