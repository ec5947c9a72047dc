package imagefile

import (
	"fmt"
	"math/bits"

	"github.com/cascade9/cascade9/internal/pixel"
)

// ddsShape is what the headers say about the pixels that follow.
type ddsShape struct {
	packing
	size        pixel.Size
	cube        bool
	volume      bool
	storedFaces uint32 // a bit for each face that the file has

	// Each face takes the room of storedLevels, of which the first levels are used.
	levels, storedLevels int
	paddedRows           bool
}

func openDDS(r *reader) (*Source, error) {
	var h ddsHeader
	if err := r.read(&h, "the header"); err != nil {
		return nil, err
	}
	s, err := readDDSShape(r, &h)
	if err != nil {
		return nil, err
	}
	if err := checkDecodedBytes(s.decodedBytes()); err != nil {
		return nil, errorAt(ddsHeightAt, "%w", err)
	}
	header := Header{Format: s.format, Size: s.size, Faces: s.faces(), Volume: s.volume}
	if infoOf(s.format).Paletted {
		header.Palette, err = readDDSPalette(r)
		if err != nil {
			return nil, err
		}
	}

	promisedLevels := s.levels
	s.paddedRows = s.hasPaddedRows(&h, r.remaining())
	s.fitLevels(r.remaining())
	if err := s.checkTopLevels(*r); err != nil {
		return nil, err
	}
	header.Levels = s.levels
	if s.levels < promisedLevels {
		warning := fmt.Sprintf("the file ends after %d of its %d mip levels", s.levels, promisedLevels)
		header.Warnings = append(header.Warnings, warning)
	}
	if s.storedFaceCount() < s.faces() {
		warning := fmt.Sprintf("the cube has %d of its 6 faces, and the rest are blank", s.storedFaceCount())
		header.Warnings = append(header.Warnings, warning)
	}
	return &Source{Header: header, images: func() ([]pixel.Image, error) { return s.readImages(r) }}, nil
}

func readDDSShape(r *reader, h *ddsHeader) (*ddsShape, error) {
	if !ddsHeaderSizes[h.Size] {
		return nil, errorAt(ddsSizeAt, "header size is %d, not %d", h.Size, ddsHeaderSize)
	}
	s := &ddsShape{
		cube:   h.Caps2&ddsCaps2Cube != 0 || h.Caps2&ddsCaps2AllFaces == ddsCaps2AllFaces,
		volume: h.Caps2&ddsCaps2Volume != 0 || h.Flags&ddsdDepth != 0 && h.Depth > 1,
	}
	if err := s.readFormat(r, h); err != nil {
		return nil, err
	}

	depth := uint32(1)
	if s.volume {
		depth = max(h.Depth, 1)
	}
	if err := checkSides(int64(h.Width), int64(h.Height), int64(depth)); err != nil {
		return nil, errorAt(ddsHeightAt, "%w", err)
	}
	s.size = pixel.Size{int(h.Width), int(h.Height), int(depth)}
	switch {
	case !s.cube:
		s.storedFaces = 1
	case s.volume:
		return nil, errorAt(ddsCaps2At, "marked both as a cube map and as a volume")
	case h.Width != h.Height:
		return nil, errorAt(ddsHeightAt, "cube map faces are %dx%d, not square", h.Width, h.Height)
	case h.Caps2&ddsCaps2AllFaces == 0: // a cube that names no face has them all
		s.storedFaces = 1<<CubeFaces - 1
	default:
		s.storedFaces = h.Caps2 & ddsCaps2AllFaces / ddsCaps2FirstFace
	}
	return s, s.countLevels(h)
}

func (s *ddsShape) readFormat(r *reader, h *ddsHeader) (err error) {
	if !h.Format.usesFourCC() || h.Format.FourCC != fourCCDX10 {
		s.packing, err = h.Format.packing()
		if err != nil {
			return errorAt(ddsFormatAt, "%w", err)
		}
		return nil
	}
	var dx10 dx10Header
	if err := r.read(&dx10, "the DX10 header"); err != nil {
		return err
	}
	s.packing, err = dx10.packing()
	if err != nil {
		return errorAt(dx10FormatAt, "%w", err)
	}
	s.cube = s.cube || dx10.MiscFlag&dx10Cube != 0
	s.volume = dx10.Dimension == dx10Texture3D
	countsFaces := s.cube && dx10.ArraySize == CubeFaces // as some writers do
	if dx10.ArraySize > 1 && !countsFaces {
		return errorAt(dx10ArraySizeAt, "an array of %d textures has no Direct3D 9 equal", dx10.ArraySize)
	}
	return nil
}

// countLevels believes a possible count without its flag, which writers often leave out. With the flag it also takes
// a count that goes on past one texel.
func (s *ddsShape) countLevels(h *ddsHeader) error {
	const mostStoredLevels = 32
	full := pixel.FullLevels(s.size[0], s.size[1], s.size[2])
	switch {
	case h.MipMapCount <= uint32(full):
		s.storedLevels = max(int(h.MipMapCount), 1)
	case h.Flags&ddsdMipMapCount == 0:
		s.storedLevels = 1
	case h.MipMapCount <= mostStoredLevels:
		s.storedLevels = int(h.MipMapCount)
	default:
		return errorAt(ddsMipCountAt, "%d mip levels, but %dx%dx%d has at most %d",
			h.MipMapCount, s.size[0], s.size[1], s.size[2], full)
	}
	s.levels = min(s.storedLevels, full)
	return nil
}

func (s *ddsShape) faces() int {
	if s.cube {
		return CubeFaces
	}
	return 1
}

func (s *ddsShape) storedFaceCount() int { return bits.OnesCount32(s.storedFaces) }

func (s *ddsShape) hasFace(face int) bool { return s.storedFaces>>face&1 != 0 }

func (s *ddsShape) decodedBytes() (total int64) {
	for level := range s.levels {
		size := s.size.Level(level)
		total += imageBytes(s.format, s.format.Pitch(size[0]), size[1], size[2])
	}
	return total * int64(s.faces())
}

// storedPitch returns the distance between the rows of a level in the file.
func (s *ddsShape) storedPitch(level int) int {
	width := pixel.LevelSize(s.size[0], level)
	if s.paddedRows {
		return s.stored.Pitch(width)
	}
	return s.stored.RowBytes(width)
}

func (s *ddsShape) levelBytes(level int) int64 {
	size := s.size.Level(level)
	return imageBytes(s.stored, s.storedPitch(level), size[1], size[2])
}

// chainBytes returns the room that the first levels of one face take in the file.
func (s *ddsShape) chainBytes(levels int) (total int64) {
	for level := range levels {
		total += s.levelBytes(level)
	}
	return total
}

// hasPaddedRows reports whether an old writer padded the rows to 4 bytes. The file's length tells, unless the header
// says that the top level is not padded.
func (s *ddsShape) hasPaddedRows(h *ddsHeader, length int64) bool {
	padded := *s
	padded.paddedRows = true
	tightPitch := s.stored.RowBytes(s.size[0])
	saysTight := int(h.PitchOrLinearSize) == tightPitch && tightPitch != padded.storedPitch(0)
	return !saysTight && padded.chainBytes(s.storedLevels)*int64(s.storedFaceCount()) == length
}

// fitLevels gives up the levels that a file of that length cannot hold, but never the top one.
func (s *ddsShape) fitLevels(length int64) {
	faces := int64(s.storedFaceCount())
	if faces*s.chainBytes(s.storedLevels) <= length {
		return
	}
	for levels := s.storedLevels - 1; levels >= 1; levels-- {
		if faces*s.chainBytes(levels) == length { // every face stops short
			s.storedLevels, s.levels = levels, min(s.levels, levels)
			return
		}
	}
	s.storedLevels = s.levels
	lastFaceLength := length - (faces-1)*s.chainBytes(s.storedLevels)
	for s.levels > 1 && s.chainBytes(s.levels) > lastFaceLength {
		s.levels--
	}
}

// checkTopLevels fails if the file ends before the top level of a face does.
func (s *ddsShape) checkTopLevels(r reader) error {
	for face := range s.faces() {
		if !s.hasFace(face) {
			continue
		}
		if err := r.need(s.levelBytes(0), s.describeLevel(face, 0)); err != nil {
			return err
		}
		r.offset += int(min(s.chainBytes(s.storedLevels), r.remaining()))
	}
	return nil
}

func (s *ddsShape) describeLevel(face, level int) string {
	size := s.size.Level(level)
	what := fmt.Sprintf("level %d (%dx%d %v)", level, size[0], size[1], s.format)
	if s.cube {
		return fmt.Sprintf("face %d, %s", face, what)
	}
	return what
}

func (s *ddsShape) readImages(r *reader) ([]pixel.Image, error) {
	var images []pixel.Image
	unusedBytes := s.chainBytes(s.storedLevels) - s.chainBytes(s.levels)
	for face := range s.faces() {
		for level := range s.levels {
			m, err := s.readImage(r, face, level)
			if err != nil {
				return nil, err
			}
			images = append(images, m)
		}
		if s.hasFace(face) {
			r.offset += int(min(unusedBytes, r.remaining()))
		}
	}
	return images, nil
}

func (s *ddsShape) readImage(r *reader, face, level int) (pixel.Image, error) {
	size := s.size.Level(level)
	if !s.hasFace(face) {
		return pixel.NewImage(s.format, size[0], size[1], size[2]), nil
	}
	what := s.describeLevel(face, level)
	m := pixel.NewImage(s.stored, size[0], size[1], size[2])
	for z := range m.Depth {
		for y := range s.stored.Rows(m.Height) {
			row, err := r.take(int64(s.storedPitch(level)), what)
			if err != nil {
				return pixel.Image{}, err
			}
			copy(m.Row(y, z), row)
		}
	}
	if s.redFirst {
		swapBlockHalves(m.Data)
	}
	return s.unpack(m), nil
}

// swapBlockHalves turns BC5 into ATI2.
func swapBlockHalves(blocks []byte) {
	for ; len(blocks) >= 16; blocks = blocks[16:] {
		first, second := (*[8]byte)(blocks), (*[8]byte)(blocks[8:])
		*first, *second = *second, *first
	}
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
