package imagefile

import (
	"encoding/binary"

	"github.com/cascade9/cascade9/internal/pixel"
)

// tgaAlpha is what a file means by the bits beside its colours.
type tgaAlpha uint8

const (
	alphaUnstated tgaAlpha = iota // the file has no extension area
	alphaUnused
	alphaStraight
	alphaPremultiplied
)

// tgaAttributeTypes gives the meaning of the last field of the extension area.
var tgaAttributeTypes = map[byte]tgaAlpha{
	0: alphaUnused,
	1: alphaUnused,
	2: alphaUnused, // data of some other kind
	3: alphaStraight,
	4: alphaPremultiplied,
}

const tgaSignature = "TRUEVISION-XFILE.\x00"

// tgaFooter ends a file of version 2.
type tgaFooter struct {
	ExtensionAt, _ uint32
	Signature      [len(tgaSignature)]byte
}

type tgaExtension struct {
	Size          uint16
	_             [492]byte
	AttributeType byte
}

// readTGAAlpha takes a missing or broken extension area to state nothing. r is at the end of the header.
func readTGAAlpha(r reader) tgaAlpha {
	var footer tgaFooter
	headerEnd, footerAt := r.offset, r.size-binary.Size(footer)
	if footerAt < headerEnd {
		return alphaUnstated
	}
	r.offset = footerAt
	if r.read(&footer, "the footer") != nil || string(footer.Signature[:]) != tgaSignature {
		return alphaUnstated
	}
	if int64(footer.ExtensionAt) < int64(headerEnd) || int64(footer.ExtensionAt) > int64(footerAt) {
		return alphaUnstated
	}
	var extension tgaExtension
	r.offset = int(footer.ExtensionAt)
	if r.read(&extension, "the extension area") != nil || int(extension.Size) < binary.Size(extension) {
		return alphaUnstated
	}
	return tgaAttributeTypes[extension.AttributeType]
}

// formatOf returns the format of pixels or map entries, as far as the headers decide it.
func (t *tgaFile) formatOf(stored pixel.Format) pixel.Format {
	rubbishBit := stored == pixel.A1R5G5B5 && t.alpha == alphaUnstated && !t.declaresAlpha()
	if f, ok := withoutAlpha[stored]; ok && (t.alpha == alphaUnused || rubbishBit) {
		return f
	}
	return stored
}

func (t *tgaFile) declaresAlpha() bool { return t.Descriptor&tgaAlphaBits != 0 }

// settleAlpha returns the stored pixels with straight alpha, or with none. Without an extension area the pixels have
// a say, because writers disagree with their own descriptors: 32-bit files hold alpha without declaring it, and 16-bit
// ones declare a bit that they leave 0.
func (t *tgaFile) settleAlpha(m pixel.Image) pixel.Image {
	format := t.formatOf(m.Format)
	doubtful := format == pixel.A1R5G5B5 || format == pixel.A8R8G8B8 && !t.declaresAlpha()
	switch {
	case format != m.Format:
		return dropAlpha(m)
	case t.alpha == alphaUnstated && doubtful:
		return dropUnusedAlpha(m)
	case t.alpha == alphaPremultiplied:
		divideByAlpha(m)
	}
	return m
}

func divideByAlpha(m pixel.Image) {
	texels := make([]pixel.RGBA, m.Width)
	for y := range m.Height {
		row := m.Sub(pixel.Box{Top: y, Right: m.Width, Bottom: y + 1, Back: 1})
		row.Decode(texels, nil)
		pixel.DivideByAlpha(texels)
		row.Encode(texels)
	}
}
