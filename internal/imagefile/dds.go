package imagefile

import (
	"encoding/binary"
	"fmt"
	"io"
	"math/bits"

	"github.com/cascade9/cascade9/internal/pixel"
)

// ddsShape is what the headers say about the pixels that follow.
type ddsShape struct {
	packing
	width, height, depth int
	faces, levels        int
	volume               bool
}

func decodeDDS(data []byte) (*File, error) {
	r := &reader{data: data}
	var h ddsHeader
	if err := r.read(&h, "the header"); err != nil {
		return nil, err
	}
	s, err := readDDSShape(r, &h)
	if err != nil {
		return nil, err
	}
	if err := checkDecodedBytes(s.bytes(s.format, s.format.Pitch)); err != nil {
		return nil, errorAt(ddsHeightAt, "%w", err)
	}
	f := &File{Format: s.format, Faces: s.faces, Volume: s.volume, Levels: s.levels}
	if info, _ := s.format.Info(); info.Paletted {
		if f.Palette, err = readDDSPalette(r); err != nil {
			return nil, err
		}
	}

	// Rows are tight, but old writers padded them to 4 bytes. The file's length
	// tells, unless the header says that the top level is not padded.
	pitchOf := s.stored.RowBytes
	saysTight := int(h.PitchOrLinearSize) == pitchOf(s.width) && pitchOf(s.width) != s.stored.Pitch(s.width)
	if !saysTight && s.bytes(s.stored, s.stored.Pitch) == r.remaining() {
		pitchOf = s.stored.Pitch
	}
	views := make([]pixel.Image, s.faces*s.levels)
	for i := range views {
		m := s.level(s.stored, i%s.levels, pitchOf)
		what := fmt.Sprintf("level %d (%dx%d %v)", i%s.levels, m.Width, m.Height, s.format)
		if s.faces > 1 {
			what = fmt.Sprintf("face %d, %s", i/s.levels, what)
		}
		if m.Data, err = r.take(imageBytes(m.Format, m.Pitch, m.Height, m.Depth), what); err != nil {
			return nil, err
		}
		views[i] = m
	}
	for _, view := range views {
		m := pixel.NewImage(view.Format, view.Width, view.Height, view.Depth)
		m.CopyFrom(view)
		f.Images = append(f.Images, s.unpack(m))
	}
	return f, nil
}

func readDDSShape(r *reader, h *ddsHeader) (s ddsShape, err error) {
	if h.Size != ddsHeaderSize {
		return s, errorAt(ddsSizeAt, "header size is %d, not %d", h.Size, ddsHeaderSize)
	}
	cube := h.Caps2&ddsCaps2Cube != 0
	if cube && h.Caps2&ddsCaps2AllFaces != ddsCaps2AllFaces {
		return s, errorAt(ddsCaps2At, "cube map has %d of its 6 faces", bits.OnesCount32(h.Caps2&ddsCaps2AllFaces))
	}
	s.volume = h.Caps2&ddsCaps2Volume != 0 || h.Flags&ddsdDepth != 0 && h.Depth > 1

	if h.Format.Flags&ddpfFourCC != 0 && h.Format.FourCC == fourCCDX10 {
		var dx10 dx10Header
		if err := r.read(&dx10, "the DX10 header"); err != nil {
			return s, err
		}
		if s.packing, err = dx10.packing(); err != nil {
			return s, errorAt(dx10FormatAt, "%w", err)
		}
		// Some writers count a cube's faces in the array size.
		cube = cube || dx10.MiscFlag&dx10Cube != 0
		if dx10.ArraySize > 1 && !(cube && dx10.ArraySize == CubeFaces) {
			return s, errorAt(dx10ArraySizeAt, "an array of %d textures has no Direct3D 9 equal", dx10.ArraySize)
		}
		s.volume = dx10.Dimension == dx10Texture3D
	} else if s.packing, err = h.Format.packing(); err != nil {
		return s, errorAt(ddsFormatAt, "%w", err)
	}

	depth := uint32(1)
	if s.volume {
		depth = max(h.Depth, 1)
	}
	if err := checkSides(int64(h.Width), int64(h.Height), int64(depth)); err != nil {
		return s, errorAt(ddsHeightAt, "%w", err)
	}
	s.width, s.height, s.depth, s.faces = int(h.Width), int(h.Height), int(depth), 1
	switch {
	case cube && s.volume:
		return s, errorAt(ddsCaps2At, "marked both as a cube map and as a volume")
	case cube && s.width != s.height:
		return s, errorAt(ddsHeightAt, "cube map faces are %dx%d, not square", s.width, s.height)
	case cube:
		s.faces = CubeFaces
	}

	// Writers often leave out the flag for the count, so a possible count is believed without it.
	s.levels = 1
	if full := pixel.FullLevels(s.width, s.height, s.depth); h.MipMapCount <= uint32(full) {
		s.levels = max(int(h.MipMapCount), 1)
	} else if h.Flags&ddsdMipMapCount != 0 {
		return s, errorAt(ddsMipCountAt, "%d mip levels, but %dx%dx%d has at most %d", h.MipMapCount, s.width, s.height, s.depth, full)
	}
	return s, nil
}

// level returns a mip level without its data.
func (s ddsShape) level(f pixel.Format, level int, pitchOf func(width int) int) pixel.Image {
	m := pixel.Image{
		Format: f,
		Width:  pixel.LevelSize(s.width, level),
		Height: pixel.LevelSize(s.height, level),
		Depth:  pixel.LevelSize(s.depth, level),
	}
	m.Pitch = pitchOf(m.Width)
	m.SlicePitch = m.Pitch * f.Rows(m.Height)
	return m
}

// bytes returns the size of every face and level.
func (s ddsShape) bytes(f pixel.Format, pitchOf func(width int) int) (total int64) {
	for level := range s.levels {
		m := s.level(f, level, pitchOf)
		total += imageBytes(f, m.Pitch, m.Height, m.Depth)
	}
	return total * int64(s.faces)
}

// readDDSPalette reads 256 entries of R, G, B, A. Alpha that is 0 throughout is unused.
func readDDSPalette(r *reader) (*pixel.Palette, error) {
	p := new(pixel.Palette)
	if err := r.read(p, "the palette"); err != nil {
		return nil, err
	}
	for i, entry := range p {
		p[i] = swapRedBlue(entry)
	}
	fillUnusedAlpha(p[:])
	return p, nil
}

func swapRedBlue(c uint32) uint32 { return c&0xff00ff00 | c>>16&0xff | c&0xff<<16 }

// WriteDDS writes every face and level of f, in its own format and with the
// header that Direct3D 9 tools read.
func (f *File) WriteDDS(w io.Writer) error {
	if info, ok := f.Format.Info(); !ok || info.Depth {
		return fmt.Errorf("DDS cannot hold the format %v", f.Format)
	}
	out, err := binary.Append(nil, binary.LittleEndian, f.ddsHeader())
	if err != nil {
		return err
	}
	if info, _ := f.Format.Info(); info.Paletted {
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
	if info, _ := f.Format.Info(); info.Compressed {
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
