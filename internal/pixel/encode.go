package pixel

import (
	"encoding/binary"
	"math"
)

// Encode is the inverse of Decode: it stores the nearest value that the format
// can hold, takes luminance from r, g and b, and sets X bits. DXT1 makes texels
// with alpha under one half transparent. It is not for Paletted or Depth formats.
func (m Image) Encode(src []RGBA) {
	l := m.Format.layout()
	if l.sharesBytes() {
		m.encodeShared(func(i int) uint32 { return src[i].ARGB() })
		return
	}
	m.eachRow(func(row []byte, first int) {
		in := src[first : first+m.Width]
		if l.is8888() {
			for x, c := range in {
				binary.LittleEndian.PutUint32(row[4*x:], l.swizzle(c.ARGB()))
			}
			return
		}
		for x, c := range in {
			l.encode(row[x*l.bytes:][:l.bytes], c)
		}
	})
}

// EncodeBGRA8 is Encode from tight B, G, R, A bytes.
func (m Image) EncodeBGRA8(src []byte) {
	l := m.Format.layout()
	at := func(i int) uint32 { return binary.LittleEndian.Uint32(src[4*i:]) }
	if l.sharesBytes() {
		m.encodeShared(at)
		return
	}
	m.eachRow(func(row []byte, first int) {
		if l.is8888() {
			l.swizzleRow(row, src[4*first:4*(first+m.Width)])
			return
		}
		for x := range m.Width {
			l.encode(row[x*l.bytes:][:l.bytes], FromARGB(at(first+x)))
		}
	})
}

func (m Image) encodeShared(at func(texel int) uint32) {
	if m.Format.layout().info.YUV {
		m.encodePairs(at)
	} else {
		m.encodeBlocks(at)
	}
}

// EncodeIndices is Encode for P8 and A8P8: each texel takes the nearest entry of p.
func (m Image) EncodeIndices(src []RGBA, p *Palette) {
	size := m.Format.layout().bytes
	compared := uint32(0xffffffff)
	if m.Format == A8P8 {
		compared = 0xffffff
	}
	m.eachRow(func(row []byte, first int) {
		for x, c := range src[first : first+m.Width] {
			argb := c.ARGB()
			copy(row[x*size:][:size], []byte{p.nearest(argb, compared), byte(argb >> 24)})
		}
	})
}

// nearest returns the first entry closest to c in the channels of the mask.
func (p *Palette) nearest(c, mask uint32) (index byte) {
	least := math.MaxInt
	for i := 0; i < len(Palette{}) && least > 0; i++ {
		distance := 0
		for a, b := c&mask, p.At(byte(i))&mask; a != b; a, b = a>>8, b>>8 {
			d := int(a&0xff) - int(b&0xff)
			distance += d * d
		}
		if distance < least {
			index, least = byte(i), distance
		}
	}
	return index
}

func (l *layout) encode(texel []byte, c RGBA) {
	if l.model == luminance {
		c.R = c.luminance()
	}
	w := words{l.padding}
	for i, v := range [4]float32{c.R, c.G, c.B, c.A} {
		l.fields[i].encode(&w, v)
	}
	w.store(texel)
}
