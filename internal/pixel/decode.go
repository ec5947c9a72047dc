package pixel

import (
	"encoding/binary"
	"math"
)

// Decode fills dst with Width*Height*Depth texels as a sampler reads them. A
// missing channel reads 1, except A8's colour, which reads 0. Depth reads as
// luminance.
func (m Image) Decode(dst []RGBA, p *Palette) {
	l := m.Format.layout()
	if l.sharesBytes() {
		m.decodeShared(func(i int, c uint32) { dst[i] = FromARGB(c) })
		return
	}
	m.eachRow(func(row []byte, first int) {
		out := dst[first : first+m.Width]
		if l.is8888() {
			for x := range out {
				out[x] = FromARGB(l.swizzle(binary.LittleEndian.Uint32(row[4*x:])))
			}
			return
		}
		for x := range out {
			out[x] = l.decode(row[x*l.bytes:][:l.bytes], p)
		}
	})
}

// DecodeBGRA8 is Decode to tight B, G, R, A bytes, rounded to nearest. It loses
// nothing of a Unorm8 format, and clamps the others to 0..1.
func (m Image) DecodeBGRA8(dst []byte, p *Palette) {
	l := m.Format.layout()
	if l.sharesBytes() {
		m.decodeShared(func(i int, c uint32) { binary.LittleEndian.PutUint32(dst[4*i:], c) })
		return
	}
	m.eachRow(func(row []byte, first int) {
		out := dst[4*first : 4*(first+m.Width)]
		switch {
		case l.is8888():
			l.swizzleRow(out, row)
		case l.format == R8G8B8:
			padRow(out, row)
		case l.info.Precision == Unorm8:
			l.widenRow(out, row, p)
		default:
			for x := range m.Width {
				binary.LittleEndian.PutUint32(out[4*x:], l.decode(row[x*l.bytes:][:l.bytes], p).ARGB())
			}
		}
	})
}

// sharesBytes reports whether texels are stored in blocks or pairs, and not one by one.
func (l *layout) sharesBytes() bool { return l.info.Compressed || l.info.YUV }

func (m Image) decodeShared(set func(texel int, argb uint32)) {
	if m.Format.layout().info.YUV {
		m.decodePairs(set)
	} else {
		m.decodeBlocks(set)
	}
}

func (l *layout) decode(texel []byte, p *Palette) RGBA {
	var w words
	w.load(texel)
	f := &l.fields
	c := RGBA{f[0].decode(&w), f[1].decode(&w), f[2].decode(&w), f[3].decode(&w)}
	switch l.model {
	case alphaOnly:
		return RGBA{A: c.A}
	case luminance, depth:
		c.G, c.B = c.R, c.R
	case normal:
		c.B = float32(math.Sqrt(float64(max(1-float32(c.R*c.R)-float32(c.G*c.G), 0))))
	case paletted:
		entry := FromARGB(p.At(texel[0]))
		if f[3].bits > 0 {
			entry.A = c.A
		}
		return entry
	}
	return c
}
