package d3dx

import (
	"image"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/imagefile"
	"github.com/cascade9/cascade9/internal/pixel"
)

// currentPalette returns the palette that the device reads a format with, which is nil for most.
func currentPalette(dev *d3d9.Device, format pixel.Format) *pixel.Palette {
	if !formatInfo(format).Paletted {
		return nil
	}
	entries, _ := dev.GetPaletteEntries(dev.GetCurrentTexturePalette()) // the current number is always valid
	p := new(pixel.Palette)
	for i, c := range entries {
		p[i] = uint32(c)
	}
	return p
}

// levelSurface returns a level of a flat or cube texture.
func levelSurface(tex d3d9.BaseTexture, face, level int) (*d3d9.Surface, error) {
	if cube, ok := tex.(*d3d9.CubeTexture); ok {
		return cube.GetCubeMapSurface(d3d9.CubeMapFace(face), level)
	}
	return tex.(*d3d9.Texture).GetSurfaceLevel(level)
}

// readTexture copies every face and level.
func readTexture(dev *d3d9.Device, tex d3d9.BaseTexture) (*imagefile.File, error) {
	file := &imagefile.File{Faces: 1}
	flat, _ := tex.(*d3d9.Texture)
	cube, _ := tex.(*d3d9.CubeTexture)
	volume, _ := tex.(*d3d9.VolumeTexture)
	switch {
	case dev == nil:
		return nil, errNilTextureDevice
	case cube != nil:
		file.Faces = imagefile.CubeFaces
	case volume != nil:
		file.Volume = true
	case flat == nil:
		return nil, invalidTextureCall("the texture is nil")
	}
	file.Levels = tex.GetLevelCount()
	for i := range file.Faces * file.Levels {
		m, err := readLevel(dev, tex, i/file.Levels, i%file.Levels)
		if err != nil {
			return nil, err
		}
		file.Images = append(file.Images, m)
	}
	file.Format = file.Images[0].Format
	file.Palette = currentPalette(dev, file.Format)
	return file, nil
}

func readLevel(dev *d3d9.Device, tex d3d9.BaseTexture, face, level int) (m pixel.Image, err error) {
	if volume, ok := tex.(*d3d9.VolumeTexture); ok {
		err = withVolumeLevel(volume, level, d3d9.LOCK_READONLY, func(locked pixel.Image) { m = cloneImage(locked) })
		return m, err
	}
	s, err := levelSurface(tex, face, level)
	if err != nil {
		return m, err
	}
	return readSurface(dev, s, wholeSurface(s))
}

// writeTexture copies in the levels from firstLevel on. file has the texture's shape and format.
func writeTexture(dev *d3d9.Device, tex d3d9.BaseTexture, file *imagefile.File, firstLevel int) error {
	if volume, ok := tex.(*d3d9.VolumeTexture); ok {
		return writeVolume(dev, volume, file)
	}
	for face := range file.Faces {
		for level := firstLevel; level < file.Levels; level++ {
			s, err := levelSurface(tex, face, level)
			if err != nil {
				return err
			}
			if err := writeSurface(dev, s, image.Point{}, file.Images[face*file.Levels+level]); err != nil {
				return err
			}
		}
	}
	return nil
}

// writeVolume writes every level, as UpdateTexture can do no less.
func writeVolume(dev *d3d9.Device, volume *d3d9.VolumeTexture, file *imagefile.File) error {
	desc, err := volume.GetLevelDesc(0)
	if err != nil {
		return err
	}
	if desc.Pool == d3d9.POOL_DEFAULT {
		staging, err := dev.CreateVolumeTexture(
			desc.Width, desc.Height, desc.Depth, file.Levels, 0, desc.Format, d3d9.POOL_SYSTEMMEM)
		if err != nil {
			return err
		}
		defer staging.Release()
		if err := writeVolume(dev, staging, file); err != nil {
			return err
		}
		return dev.UpdateTexture(staging, volume)
	}
	for level, m := range file.Images {
		if err := withVolumeLevel(volume, level, 0, func(locked pixel.Image) { locked.CopyFrom(m) }); err != nil {
			return err
		}
	}
	return nil
}

func withVolumeLevel(volume *d3d9.VolumeTexture, level int, flags d3d9.LockFlags, use func(pixel.Image)) error {
	desc, err := volume.GetLevelDesc(level)
	if err != nil {
		return err
	}
	box, err := volume.LockBox(level, nil, flags)
	if err != nil {
		return err
	}
	use(pixel.Image{
		Format: pixel.Format(desc.Format), Width: desc.Width, Height: desc.Height, Depth: desc.Depth,
		Pitch: box.RowPitch, SlicePitch: box.SlicePitch, Data: box.Bits,
	})
	return volume.UnlockBox(level)
}
