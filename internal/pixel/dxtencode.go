package pixel

import (
	"encoding/binary"
	"math"
)

// The encoder works in integers, so it writes the same blocks everywhere.

func (b *block) encode(f Format, data []byte) {
	put := binary.LittleEndian.PutUint64
	switch f {
	case DXT1:
		put(data, b.colorBlock(true))
	case DXT2, DXT3:
		put(data, b.explicitAlpha())
		put(data[8:], b.colorBlock(false))
	case DXT4, DXT5:
		put(data, b.channel(alphaShift).encode())
		put(data[8:], b.colorBlock(false))
	case ATI1:
		put(data, b.luminance().encode())
	case ATI2:
		put(data, b.channel(greenShift).encode())
		put(data[8:], b.channel(redShift).encode())
	}
}

func (b *block) explicitAlpha() (bits uint64) {
	for i, c := range b {
		bits |= uint64((c>>24+8)/17) << (4 * i)
	}
	return bits
}

// channelBlock is one 8-bit channel of a block.
type channelBlock [len(block{})]uint32

func (b *block) channel(shift channelShift) (values channelBlock) {
	for i, c := range b {
		values[i] = c >> shift & 0xff
	}
	return values
}

func (b *block) luminance() (values channelBlock) {
	for i, c := range b {
		values[i] = quantize(FromARGB(c).luminance(), 255)
	}
	return values
}

// encode tries eight steps over the whole range, and six over the values that
// the fixed codes for 0 and 255 leave.
func (b channelBlock) encode() uint64 {
	var low, high, innerLow, innerHigh uint32 = 255, 0, 255, 0
	for _, v := range b {
		low, high = min(low, v), max(high, v)
		if v != 0 && v != 255 {
			innerLow, innerHigh = min(innerLow, v), max(innerHigh, v)
		}
	}
	eight, eightError := b.fit(high, low)
	if eightError == 0 {
		return eight
	}
	six, sixError := b.fit(innerLow, innerHigh)
	if sixError < eightError {
		return six
	}
	return eight
}

func (b *channelBlock) fit(end0, end1 uint32) (bits uint64, squaredError int32) {
	ramp := channelRamp(end0, end1)
	bits = uint64(end0 | end1<<8)
	for i, v := range b {
		code, least := 0, int32(math.MaxInt32)
		for j, step := range ramp {
			d := int32(step) - int32(v)
			if d*d < least {
				code, least = j, d*d
			}
		}
		bits |= uint64(code) << (16 + 3*i)
		squaredError += least
	}
	return bits, squaredError
}

// colorSet is the texels of a block whose colour counts.
type colorSet struct {
	colors      []rgb
	threeColors bool // code 3 is kept for transparent texels
}

// colorFit is one way to encode a colorSet.
type colorFit struct {
	c0, c1       uint16
	codes        [len(block{})]uint8
	squaredError int32
}

// colorBlock starts from the extremes along the colours' main axis, then moves
// the endpoints by least squares while that helps.
func (b *block) colorBlock(oneBitAlpha bool) uint64 {
	transparent := func(c uint32) bool { return oneBitAlpha && c>>24 < 128 }
	var storage [len(b)]rgb
	count := 0
	for _, c := range b {
		if !transparent(c) {
			storage[count] = rgbOf(c)
			count++
		}
	}
	if count == 0 {
		return 0xffffffff << 32
	}
	set := colorSet{storage[:count], count < len(b)}
	best := set.fit(set.extremes())
	for best.squaredError > 0 {
		next := set.fit(set.leastSquares(&best))
		if next.squaredError >= best.squaredError {
			break
		}
		best = next
	}

	bits, codes := uint64(best.c0)|uint64(best.c1)<<16, best.codes[:]
	for i, c := range b {
		code := uint8(3)
		if !transparent(c) {
			code, codes = codes[0], codes[1:]
		}
		bits |= uint64(code) << (32 + 2*i)
	}
	return bits
}

// fit orders the endpoints for the set's mode and gives each colour its nearest
// code. Equal endpoints give code 0 throughout, which reads the same in both modes.
func (s colorSet) fit(c0, c1 uint16) colorFit {
	readsAsFourColors := c0 > c1
	if readsAsFourColors == s.threeColors {
		c0, c1 = c1, c0
	}
	var storage [4]rgb
	for i, c := range colorRamp(c0, c1, s.threeColors) {
		storage[i] = rgbOf(c)
	}
	ramp := storage[:s.steps()+1]
	fit := colorFit{c0: c0, c1: c1}
	for i, c := range s.colors {
		least := int32(math.MaxInt32)
		for code := range ramp {
			r, g, b := c[0]-ramp[code][0], c[1]-ramp[code][1], c[2]-ramp[code][2]
			d := r*r + g*g + b*b
			if d < least {
				fit.codes[i], least = uint8(code), d
			}
		}
		fit.squaredError += least
	}
	return fit
}

// steps is the number of intervals between the endpoints.
func (s colorSet) steps() int32 {
	if s.threeColors {
		return 2
	}
	return 3
}

func (s colorSet) mean() (mean rgb) {
	n := int32(len(s.colors))
	for i := range mean {
		for _, c := range s.colors {
			mean[i] += c[i]
		}
		mean[i] = (mean[i] + n/2) / n
	}
	return mean
}

// mainAxis approximates the direction of greatest variance by power iteration,
// from the channel that varies most. Two rounds cannot overflow.
func (s colorSet) mainAxis() [3]int64 {
	mean := s.mean()
	var covariance [3][3]int64
	widest := 0
	for i := range 3 {
		for j := range 3 {
			for _, c := range s.colors {
				covariance[i][j] += int64((c[i] - mean[i]) * (c[j] - mean[j]))
			}
		}
		if covariance[i][i] > covariance[widest][widest] {
			widest = i
		}
	}
	axis := covariance[widest]
	for range 2 {
		var next [3]int64
		for i, row := range covariance {
			next[i] = (row[0]*axis[0] + row[1]*axis[1] + row[2]*axis[2]) / max(covariance[widest][widest], 1)
		}
		axis = next
	}
	return axis
}

func (s colorSet) extremes() (c0, c1 uint16) {
	axis := s.mainAxis()
	along := func(c rgb) int64 { return axis[0]*int64(c[0]) + axis[1]*int64(c[1]) + axis[2]*int64(c[2]) }
	low, high := s.colors[0], s.colors[0]
	for _, c := range s.colors {
		if along(c) < along(low) {
			low = c
		} else if along(c) > along(high) {
			high = c
		}
	}
	return pack565(narrow(high)), pack565(narrow(low))
}

// leastSquares returns the endpoints that suit fit's codes best.
func (s colorSet) leastSquares(fit *colorFit) (c0, c1 uint16) {
	steps := s.steps()
	shareOfC1 := [4]int32{0, steps, 1, 2}
	var aa, ab, bb int32
	var ac, bc rgb
	for i, c := range s.colors {
		b := shareOfC1[fit.codes[i]]
		a := steps - b
		aa, ab, bb = aa+a*a, ab+a*b, bb+b*b
		for k := range c {
			ac[k], bc[k] = ac[k]+a*c[k], bc[k]+b*c[k]
		}
	}
	det := aa*bb - ab*ab
	if det == 0 { // one code throughout
		return s.straddle()
	}
	var e0, e1 rgb
	for k := range e0 {
		e0[k] = (steps*(ac[k]*bb-bc[k]*ab) + det/2) / det
		e1[k] = (steps*(bc[k]*aa-ac[k]*ab) + det/2) / det
	}
	return pack565(narrow(e0)), pack565(narrow(e1))
}

// straddle returns nearby endpoints whose blend hits the mean colour, which
// serves a flat block better than either endpoint can alone.
func (s colorSet) straddle() (c0, c1 uint16) {
	mean, steps := s.mean(), s.steps()
	nearest := narrow(mean)
	var e0, e1 rgb
	for k, bits := range endpointBits {
		least := int32(math.MaxInt32)
		low, high := max(nearest[k]-1, 0), min(nearest[k]+1, 1<<bits-1)
		for a := low; a <= high; a++ {
			for b := low; b <= high; b++ {
				d := (steps-1)*replicate(a, bits) + replicate(b, bits) - steps*mean[k]
				if d*d < least {
					e0[k], e1[k], least = a, b, d*d
				}
			}
		}
	}
	return pack565(e0), pack565(e1)
}

// narrow clamps c and rounds it to an endpoint's widths.
func narrow(c rgb) rgb {
	for k, bits := range endpointBits {
		c[k] = (min(max(c[k], 0), 255)*(1<<bits-1) + 127) / 255
	}
	return c
}

func pack565(c rgb) uint16 { return uint16(c[0]<<11 | c[1]<<5 | c[2]) }
