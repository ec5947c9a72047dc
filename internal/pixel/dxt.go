package pixel

import "encoding/binary"

// block is 4x4 texels as 0xAARRGGBB, rows from the top.
type block [BlockSize * BlockSize]uint32

// channelShift is the place of a channel in 0xAARRGGBB.
type channelShift uint8

const (
	blueShift channelShift = 8 * iota
	greenShift
	redShift
	alphaShift
)

// rgb is a colour with 8-bit channels, in a type wide enough for sums.
type rgb [3]int32

func rgbOf(c uint32) rgb { return rgb{int32(c >> 16 & 0xff), int32(c >> 8 & 0xff), int32(c & 0xff)} }

func (c rgb) opaque() uint32 { return 0xff<<24 | uint32(c[0]<<16|c[1]<<8|c[2]) }

// endpointBits is the width of each channel of a colour block's endpoint.
var endpointBits = rgb{5, 6, 5}

// replicate widens a 5- or 6-bit value to 8 bits by repeating its top bits.
func replicate(v, bits int32) int32 { return v<<(8-bits) | v>>(2*bits-8) }

func expand565(c uint16) rgb {
	v := int32(c)
	return rgb{replicate(v>>11, 5), replicate(v>>5&63, 6), replicate(v&31, 5)}
}

// colorRamp returns what a colour block's four codes stand for.
func colorRamp(c0, c1 uint16, threeColors bool) [4]uint32 {
	a, b := expand565(c0), expand565(c1)
	mix := func(wa, wb, bias int32) uint32 {
		var c rgb
		for i := range c {
			c[i] = (wa*a[i] + wb*b[i] + bias) / (wa + wb)
		}
		return c.opaque()
	}
	if threeColors {
		return [4]uint32{a.opaque(), b.opaque(), mix(1, 1, 0), 0}
	}
	return [4]uint32{a.opaque(), b.opaque(), mix(2, 1, 1), mix(1, 2, 1)}
}

// channelRamp returns what the eight codes of a one-channel block stand for: the
// alpha of DXT4 and DXT5, or a channel of ATI1 and ATI2.
func channelRamp(a0, a1 uint32) [8]uint32 {
	ramp := [8]uint32{a0, a1, 6: 0, 7: 255}
	steps := uint32(5)
	if a0 > a1 {
		steps = 7
	}
	for j := uint32(1); j < steps; j++ {
		ramp[j+1] = ((steps-j)*a0 + j*a1 + steps/2) / steps
	}
	return ramp
}

func (b *block) decode(f Format, data []byte) {
	first := binary.LittleEndian.Uint64(data)
	last := binary.LittleEndian.Uint64(data[len(data)-8:])
	switch f {
	case DXT1:
		b.decodeColors(last, true)
	case DXT2, DXT3:
		b.decodeColors(last, false)
		for i := range b {
			b[i] = b[i]&0xffffff | uint32(first>>(4*i)&15)*0x11<<alphaShift
		}
	case DXT4, DXT5:
		b.decodeColors(last, false)
		b.decodeChannel(first, alphaShift)
	case ATI1: // grey, as on ATI's own cards
		b.decodeChannel(first, blueShift)
		for i := range b {
			b[i] = 0xff<<alphaShift | b[i]&0xff*0x010101
		}
	case ATI2: // green comes first, unlike in Direct3D 10's BC5
		for i := range b {
			b[i] = 0xffffffff
		}
		b.decodeChannel(first, greenShift)
		b.decodeChannel(last, redShift)
	}
}

func (b *block) decodeColors(bits uint64, oneBitAlpha bool) {
	c0, c1 := uint16(bits), uint16(bits>>16)
	ramp := colorRamp(c0, c1, oneBitAlpha && c0 <= c1)
	for i := range b {
		b[i] = ramp[bits>>(32+2*i)&3]
	}
}

// decodeChannel replaces one channel of every texel.
func (b *block) decodeChannel(bits uint64, shift channelShift) {
	ramp := channelRamp(uint32(bits&0xff), uint32(bits>>8&0xff))
	for i := range b {
		b[i] = b[i]&^(0xff<<shift) | ramp[bits>>(16+3*i)&7]<<shift
	}
}

// eachBlock calls visit with every block's bytes, the index of its first texel,
// and how many of its columns and rows lie inside the image.
func (m Image) eachBlock(visit func(data []byte, first, columns, rows int)) {
	size := m.Format.layout().bytes
	for z := range m.Depth {
		for y := 0; y < m.Height; y += BlockSize {
			row := m.Row(y/BlockSize, z)
			for x := 0; x < m.Width; x, row = x+BlockSize, row[size:] {
				visit(row[:size], (z*m.Height+y)*m.Width+x, min(BlockSize, m.Width-x), min(BlockSize, m.Height-y))
			}
		}
	}
}

func (m Image) decodeBlocks(set func(texel int, argb uint32)) {
	m.eachBlock(func(data []byte, first, columns, rows int) {
		var b block
		b.decode(m.Format, data)
		for y := range rows {
			for x := range columns {
				set(first+y*m.Width+x, b[y*BlockSize+x])
			}
		}
	})
}

// encodeBlocks fills the part of a block that is outside the image with repeats
// of the part inside, so that it adds no new colours.
func (m Image) encodeBlocks(at func(texel int) uint32) {
	m.eachBlock(func(data []byte, first, columns, rows int) {
		var b block
		for i := range b {
			b[i] = at(first + i/BlockSize%rows*m.Width + i%BlockSize%columns)
		}
		b.encode(m.Format, data)
	})
}
