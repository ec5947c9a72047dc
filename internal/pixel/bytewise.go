package pixel

import "encoding/binary"

// This file holds the integer fast paths. Tests hold them to the general ones.

// is8888 reports whether a texel is four bytes with green second and alpha or padding last.
func (l *layout) is8888() bool { return l.bytes == 4 && l.fields[1] == un(8, 8) }

// swizzle converts an 8888 texel to 0xAARRGGBB, or back.
func (l *layout) swizzle(c uint32) uint32 {
	if l.fields[0].shift == 0 {
		c = c&0xff00ff00 | c>>16&0xff | c&0xff<<16
	}
	return c | l.padding
}

func (l *layout) swizzleRow(dst, src []byte) {
	if l.format == A8R8G8B8 {
		copy(dst, src)
		return
	}
	for ; len(src) >= 4 && len(dst) >= 4; dst, src = dst[4:], src[4:] {
		binary.LittleEndian.PutUint32(dst, l.swizzle(binary.LittleEndian.Uint32(src)))
	}
}

// padRow converts a row of R8G8B8, the usual format of BMP and TGA files, to B, G, R, A bytes.
func padRow(dst, src []byte) {
	for ; len(src) >= 3 && len(dst) >= 4; dst, src = dst[4:], src[3:] {
		dst[0], dst[1], dst[2], dst[3] = src[0], src[1], src[2], 0xff
	}
}

// widened[n][v] is the n-bit value v as the nearest 8-bit one. A missing field reads 255.
var widened = func() (table [9][256]byte) {
	table[0][0] = 255
	for bits := 1; bits <= 8; bits++ {
		top := 1<<bits - 1
		for v := range top + 1 {
			table[bits][v] = byte((v*255 + top/2) / top)
		}
	}
	return table
}()

// widenRow converts a row of an uncompressed Unorm8 format to B, G, R, A bytes.
func (l *layout) widenRow(dst, row []byte, p *Palette) {
	var w words
	widen := func(c field) uint32 { return uint32(widened[c.bits][byte(w[0]>>(c.shift%32)&c.mask())]) }
	r, g, b, a := l.fields[0], l.fields[1], l.fields[2], l.fields[3]
	for ; len(row) > 0; dst, row = dst[4:], row[l.bytes:] {
		w.load(row[:l.bytes])
		c := widen(a) << 24
		switch l.model {
		case direct:
			c |= widen(r)<<16 | widen(g)<<8 | widen(b)
		case luminance:
			c |= widen(r) * 0x010101
		case paletted:
			entry := p.At(row[0])
			if a.bits > 0 {
				c |= entry & 0xffffff
			} else {
				c = entry
			}
		}
		binary.LittleEndian.PutUint32(dst, c)
	}
}
