package d3dx

import (
	"image"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/pixel"
)

func wholeSurface(s *d3d9.Surface) image.Rectangle {
	desc := s.GetDesc()
	return image.Rect(0, 0, desc.Width, desc.Height)
}

func deviceRect(r image.Rectangle) *d3d9.Rect {
	return &d3d9.Rect{Left: r.Min.X, Top: r.Min.Y, Right: r.Max.X, Bottom: r.Max.Y}
}

func flatBox(r image.Rectangle) pixel.Box {
	return pixel.Box{Left: r.Min.X, Top: r.Min.Y, Right: r.Max.X, Bottom: r.Max.Y, Back: 1}
}

func cloneImage(m pixel.Image) pixel.Image { return convertedImage(m, m.Format) }

func convertedImage(m pixel.Image, format pixel.Format) pixel.Image {
	out := pixel.NewImage(format, m.Width, m.Height, m.Depth)
	out.Convert(m, nil)
	return out
}

func withLockedRect(s *d3d9.Surface, r image.Rectangle, flags d3d9.LockFlags, use func(pixel.Image)) error {
	locked, err := s.LockRect(deviceRect(r), flags)
	if err != nil {
		return err
	}
	format := pixel.Format(s.GetDesc().Format)
	use(pixel.Image{Format: format, Width: r.Dx(), Height: r.Dy(), Depth: 1, Pitch: locked.Pitch, Data: locked.Bits})
	return s.UnlockRect()
}

// readSurface copies a rectangle that cuts through no DXT block.
func readSurface(dev *d3d9.Device, s *d3d9.Surface, r image.Rectangle) (m pixel.Image, err error) {
	desc := s.GetDesc()
	if desc.Usage&d3d9.USAGE_RENDERTARGET == 0 {
		return readLockable(s, r)
	}
	// A copy to a lockable target also resolves multisampling.
	staging, err := dev.CreateRenderTarget(r.Dx(), r.Dy(), desc.Format, d3d9.MULTISAMPLE_NONE, true)
	if err != nil {
		return m, err
	}
	defer staging.Release()
	if err := dev.StretchRect(s, deviceRect(r), staging, nil, d3d9.TEXF_NONE); err != nil {
		return m, err
	}
	return readLockable(staging, wholeSurface(staging))
}

func readLockable(s *d3d9.Surface, r image.Rectangle) (m pixel.Image, err error) {
	err = withLockedRect(s, r, d3d9.LOCK_READONLY, func(locked pixel.Image) { m = cloneImage(locked) })
	return m, err
}

// writeSurface copies m, which has the surface's format, to a place where it cuts through no DXT block.
func writeSurface(dev *d3d9.Device, s *d3d9.Surface, at image.Point, m pixel.Image) error {
	desc := s.GetDesc()
	if desc.Pool != d3d9.POOL_DEFAULT {
		place := image.Rect(0, 0, m.Width, m.Height).Add(at)
		return withLockedRect(s, place, 0, func(locked pixel.Image) { locked.CopyFrom(m) })
	}
	staging, err := dev.CreateOffscreenPlainSurface(m.Width, m.Height, desc.Format, d3d9.POOL_SYSTEMMEM)
	if err != nil {
		return err
	}
	defer staging.Release()
	if err := writeSurface(dev, staging, image.Point{}, m); err != nil {
		return err
	}
	return dev.UpdateSurface(staging, nil, s, at)
}
