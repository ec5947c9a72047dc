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
	desc := s.GetDesc()
	m := region(desc, locked.Bits, locked.Pitch, 0)
	if rect != nil {
		m = narrow(m, d3d9.Box{Left: rect.Left, Top: rect.Top, Right: rect.Right, Bottom: rect.Bottom, Back: 1})
	}
	if flags&d3d9.LOCK_READONLY == 0 {
		err = pack(m, texels)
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
	m := region(desc, locked.Bits, locked.RowPitch, locked.SlicePitch)
	if box != nil {
		m = narrow(m, *box)
	}
	if flags&d3d9.LOCK_READONLY == 0 {
		err = pack(m, texels)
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
	for dst.Bounds().Dx() > s.GetDesc().Width || dst.Bounds().Dy() > s.GetDesc().Height {
		dst.Level++
	}
	size := dst.Bounds().Size()
	m := pixel.NewImage(pixel.D24S8, size.X, size.Y, 1)
	if err := pack(m, texels); err != nil {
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

// narrow gives m the size of a locked box, which for DXT starts on a block.
func narrow(m pixel.Image, b d3d9.Box) pixel.Image {
	start := m.Format.Cover(pixel.Box{Left: b.Left, Top: b.Top}, m.Bounds())
	b.Left, b.Top = start.Left, start.Top
	m.Width, m.Height, m.Depth = b.Right-b.Left, b.Bottom-b.Top, b.Back-b.Front
	return m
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
