package imagefile

import (
	"encoding/binary"
	"fmt"
	"io"

	"github.com/cascade9/cascade9/internal/pixel"
)

// WriteDDS writes every face and level of f, in its own format and with the
// header that Direct3D 9 tools read.
func (f *File) WriteDDS(w io.Writer) error {
	if !holdsColors(f.Format) {
		return fmt.Errorf("DDS cannot hold the format %v", f.Format)
	}
	out, err := binary.Append(nil, binary.LittleEndian, f.ddsHeader())
	if err != nil {
		return err
	}
	if infoOf(f.Format).Paletted {
		for i := range len(pixel.Palette{}) {
			out = binary.LittleEndian.AppendUint32(out, swapRedBlue(f.Palette.At(byte(i))))
		}
	}
	for _, m := range f.Images {
		for z := range m.Depth {
			for y := range m.Format.Rows(m.Height) {
				out = append(out, m.Row(y, z)...)
			}
		}
	}
	_, err = w.Write(out)
	return err
}

func (f *File) ddsHeader() *ddsHeader {
	top := f.Images[0]
	h := &ddsHeader{
		Magic:             [4]byte([]byte(ddsMagic)),
		Size:              ddsHeaderSize,
		Flags:             ddsdRequired,
		Height:            uint32(top.Height),
		Width:             uint32(top.Width),
		PitchOrLinearSize: uint32(f.Format.RowBytes(top.Width)),
		Format:            ddsPixelFormatOf(f.Format),
		Caps:              ddsCapsTexture,
	}
	if infoOf(f.Format).Compressed {
		h.Flags |= ddsdLinearSize
		h.PitchOrLinearSize *= uint32(f.Format.Rows(top.Height))
	} else {
		h.Flags |= ddsdPitch
	}
	if f.Levels > 1 {
		h.Flags |= ddsdMipMapCount
		h.Caps |= ddsCapsComplex | ddsCapsMipMap
		h.MipMapCount = uint32(f.Levels)
	}
	if f.Faces == CubeFaces {
		h.Caps |= ddsCapsComplex
		h.Caps2 = ddsCaps2Cube | ddsCaps2AllFaces
	}
	if f.Volume {
		h.Flags |= ddsdDepth
		h.Caps |= ddsCapsComplex
		h.Caps2 = ddsCaps2Volume
		h.Depth = uint32(top.Depth)
	}
	return h
}

// ddsPixelFormatOf describes f as D3DX does.
func ddsPixelFormatOf(f pixel.Format) ddsPixelFormat {
	masks, ok := f.Masks()
	if !ok {
		return ddsPixelFormat{Size: ddsPixelFormatSize, Flags: ddpfFourCC, FourCC: uint32(f)}
	}
	if hasSwappedMasks(f) {
		masks = swapMasks(masks)
	}
	info, _ := f.Info()
	pf := ddsPixelFormat{Size: ddsPixelFormatSize, BitCount: uint32(8 * info.Bytes), Masks: masks}
	switch {
	case info.Paletted:
		pf.Flags, pf.Masks[0] = ddpfPalette8, 0
	case info.Luminance:
		pf.Flags = ddpfLuminance
	case info.Signed && info.Stored[2] && !info.Negative[2]:
		pf.Flags = ddpfBumpLuminance
	case info.Signed:
		pf.Flags = ddpfBumpDuDv
	case info.Stored[0]:
		pf.Flags = ddpfRGB
	default:
		pf.Flags = ddpfAlpha
	}
	if masks[3] != 0 && info.Stored[0] && !info.Negative[3] {
		pf.Flags |= ddpfAlphaPixels
	}
	return pf
}
