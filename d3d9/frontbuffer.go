package d3d9

import (
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
)

// frontBuffer is the picture that Present last showed. The back buffer holds it until something
// changes that. A frame that starts by clearing everything keeps it without a copy.
type frontBuffer struct {
	surface      *Surface // nil until the picture first has to be kept
	inBackBuffer bool
}

// willChange must come before anything that changes a colour target.
func (s *Surface) willChange(whole bool) {
	d := s.texture.device
	if s != d.backBuffer || !d.front.inBackBuffer || d.limits.HostsBackBuffer {
		return
	}
	if d.front.surface == nil {
		spec := s.texture.spec
		spec.backBuffer = false
		front, err := d.newSurface(spec)
		if err != nil {
			return // drawing matters more, and the back buffer stands in
		}
		d.front.surface = front
	}
	d.core.Driver.Preserve(&d.front.surface.texture.storage, &s.texture.storage, whole)
	d.front.inBackBuffer = false
	d.state.Dirty |= driver.DirtyOutput
}

func (f *frontBuffer) release() {
	f.surface.Release()
	*f = frontBuffer{}
}

// GetFrontBufferData copies the picture that the last Present showed to an FMT_A8R8G8B8 surface
// in POOL_SYSTEMMEM or POOL_SCRATCH that is at least as large. As on a screen, it is opaque. Before
// the first Present, and in a host's own framebuffer, it gives the back buffer.
func (d *Device) GetFrontBufferData(dst *Surface) error {
	return d.conclude("GetFrontBufferData", d.getFrontBufferData(dst))
}

func (d *Device) getFrontBufferData(dst *Surface) error {
	if err := d.checkSurface(dst, "the destination"); err != nil {
		return err
	}
	src := d.backBuffer
	if d.front.surface != nil && !d.front.inBackBuffer {
		src = d.front.surface
	}
	desc, area := dst.GetDesc(), src.storage().Bounds()
	switch {
	case desc.Pool != POOL_SYSTEMMEM && desc.Pool != POOL_SCRATCH:
		return invalid("the destination is in %v, not POOL_SYSTEMMEM or POOL_SCRATCH", desc.Pool)
	case desc.Format != FMT_A8R8G8B8:
		return invalid("the destination has %v, not FMT_A8R8G8B8", desc.Format)
	case !area.In(dst.storage().Bounds()):
		return invalid("the destination is %d×%d, and the picture %d×%d", desc.Width, desc.Height, area.Dx(), area.Dy())
	}
	picture := dst.storage().Image().Sub(boxOf(area))
	if err := d.core.Driver.Read(src.storage(), picture); err != nil {
		return rendererFailure(err)
	}
	makeOpaque(picture)
	dst.changed(boxOf(area))
	return nil
}

// makeOpaque takes an image of A8R8G8B8 or A8B8G8R8.
func makeOpaque(m pixel.Image) {
	for y := range m.Height {
		row := m.Row(y, 0)
		for alpha := 3; alpha < len(row); alpha += 4 {
			row[alpha] = 0xff
		}
	}
}
