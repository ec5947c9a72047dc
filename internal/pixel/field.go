package pixel

import (
	"encoding/binary"
	"math"
)

// number says how a field's bits stand for a value.
type number uint8

const (
	unsigned number = iota // v / (2^n - 1)
	signed                 // max(v / (2^(n-1) - 1), -1)
	lopsided               // as signed, but negatives divide by 2^(n-1), as L6V5U5 does on hardware
	floating               // IEEE 754, 16 or 32 bits
)

// field is one channel's place in a texel. Width 0 means that it is missing.
// No field crosses a 32-bit boundary.
type field struct {
	number      number
	shift, bits uint8
}

func un(shift, bits uint8) field { return field{unsigned, shift, bits} }
func sn(shift, bits uint8) field { return field{signed, shift, bits} }
func fl(shift, bits uint8) field { return field{floating, shift, bits} }

// words is one texel as little-endian 32-bit words.
type words [4]uint32

func (w *words) load(texel []byte) {
	switch len(texel) {
	case 1:
		w[0] = uint32(texel[0])
	case 2:
		w[0] = uint32(binary.LittleEndian.Uint16(texel))
	case 3:
		w[0] = uint32(texel[0]) | uint32(texel[1])<<8 | uint32(texel[2])<<16
	default:
		for i := range len(texel) / 4 {
			w[i] = binary.LittleEndian.Uint32(texel[4*i:])
		}
	}
}

func (w *words) store(texel []byte) {
	for i := range texel {
		texel[i] = byte(w[i/4] >> (i % 4 * 8))
	}
}

func (c field) mask() uint32           { return uint32(1)<<c.bits - 1 }
func (c field) get(w *words) uint32    { return w[c.shift/32%4] >> (c.shift % 32) & c.mask() }
func (c field) put(w *words, v uint32) { w[c.shift/32%4] |= v & c.mask() << (c.shift % 32) }

// scale returns the magnitude of the integer that stands for -1 or for 1.
func (c field) scale(negative bool) uint32 {
	switch {
	case c.number == unsigned:
		return c.mask()
	case c.number == lopsided && negative:
		return c.mask()/2 + 1
	}
	return c.mask() / 2
}

// decode reads the field. A missing one reads 1.
func (c field) decode(w *words) float32 {
	v := c.get(w)
	switch {
	case c.bits == 0:
		return 1
	case c.number == unsigned:
		return float32(v) / float32(c.mask())
	case c.number == floating && c.bits == 16:
		return HalfToFloat(uint16(v))
	case c.number == floating:
		return math.Float32frombits(v)
	}
	extended := int32(v<<(32-c.bits)) >> (32 - c.bits)
	return max(float32(extended)/float32(c.scale(extended < 0)), -1)
}

// encode stores the nearest value that the field can hold. NaN becomes 0 in an
// integer field.
func (c field) encode(w *words, v float32) {
	switch {
	case c.bits == 0:
	case c.number == floating && c.bits == 16:
		c.put(w, uint32(FloatToHalf(v)))
	case c.number == floating:
		c.put(w, math.Float32bits(v))
	case c.number != unsigned && v < 0:
		c.put(w, -quantize(-v, c.scale(true)))
	default:
		c.put(w, quantize(v, c.scale(false)))
	}
}

// quantize maps 0..1 to the nearest of 0..top. The product is exact in 64 bits.
func quantize(v float32, top uint32) uint32 {
	if !(v > 0) {
		return 0
	}
	return uint32(float64(float64(min(v, 1))*float64(top)) + 0.5)
}
