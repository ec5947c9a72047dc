package pixel

import "math"

const (
	halfSign     = 0x8000
	halfInfinity = 0x7c00
	halfQuietNaN = 0x7e00
	halfFraction = 0x03ff

	floatInfinity = 0x7f800000
	extraBits     = 13               // a float's fraction is this much longer than a half's
	rebias        = (127 - 15) << 23 // the difference of the exponent biases, in a float's bits
)

// HalfToFloat widens an IEEE 754 16-bit float.
func HalfToFloat(h uint16) float32 {
	sign, magnitude := uint32(h&halfSign)<<16, uint32(h&^halfSign)
	switch {
	case magnitude >= halfInfinity:
		return math.Float32frombits(sign | floatInfinity | magnitude&halfFraction<<extraBits)
	case magnitude <= halfFraction: // subnormal
		return math.Float32frombits(sign | math.Float32bits(float32(magnitude)*0x1p-24))
	}
	return math.Float32frombits(sign | (magnitude<<extraBits + rebias))
}

// FloatToHalf returns the nearest 16-bit float, the even one of a tie.
// Magnitudes from 65520 up become infinite.
func FloatToHalf(f float32) uint16 {
	sign := uint16(math.Float32bits(f)>>16) & halfSign
	bits := math.Float32bits(f) &^ (1 << 31)
	magnitude := math.Float32frombits(bits)
	switch {
	case bits > floatInfinity:
		return sign | halfQuietNaN
	case magnitude >= 65520:
		return sign | halfInfinity
	case magnitude < 0x1p-14: // subnormal
		return sign | uint16(math.RoundToEven(float64(magnitude)*0x1p24))
	}
	odd := bits >> extraBits & 1
	return sign | uint16((bits-rebias+1<<(extraBits-1)-1+odd)>>extraBits)
}
