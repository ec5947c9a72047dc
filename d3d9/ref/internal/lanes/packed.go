package lanes

import "github.com/cascade9/cascade9/d3d9/ref/internal/exact"

// Shifts says where a packed colour keeps red, green, blue and alpha.
var Shifts = [4]uint{16, 8, 0, 24}

// Unorm says what the bytes of a packed colour mean. Each is a fraction of its channel's top value.
//
// Dividing is slow, and one multiplication rounds some quotients wrongly. So a byte is multiplied
// by a small whole number and then by a factor, the two chosen so that every quotient is right.
type Unorm struct {
	multipliers [4]uint32 // each in the place of its channel's byte
	factors     [4]float32
}

// Bytes is the usual Unorm, in which 255 is 1.
var Bytes = NewUnorm([4]uint32{255, 255, 255, 255})

// NewUnorm returns the Unorm whose channels are 1 at these values, each one less than a power of 2.
func NewUnorm(tops [4]uint32) *Unorm {
	var u Unorm
	for channel, top := range tops {
		multiplier := uint32(1)
		for !dividesExactly(multiplier, top) {
			multiplier++
		}
		u.multipliers[channel] = multiplier << Shifts[channel]
		u.factors[channel] = 1 / float32(multiplier*top)
	}
	return &u
}

func dividesExactly(multiplier, top uint32) bool {
	factor := 1 / float32(multiplier*top)
	for v := range top + 1 {
		if float32(v*multiplier)*factor != float32(v)/float32(top) {
			return false
		}
	}
	return true
}

func (u *Unorm) channel(packed uint32, channel int) float32 {
	shift := Shifts[channel] % 32
	product := packed >> shift & 0xff * (u.multipliers[channel] >> shift)
	return exact.Mul(float32(int32(product)), u.factors[channel])
}

// Unpack returns one packed colour as floats.
func (u *Unorm) Unpack(packed uint32) exact.Vec {
	return exact.Vec{X: u.channel(packed, 0), Y: u.channel(packed, 1), Z: u.channel(packed, 2), W: u.channel(packed, 3)}
}

// Unpack turns packed colours into floats.
func (n Count) Unpack(out Rows, packed *Words, u *Unorm) {
	if Accelerated {
		unpackAVX2(n, &out, packed, u)
		return
	}
	for channel, row := range out {
		for i := range row[:n] {
			row[i] = u.channel(packed[i], channel)
		}
	}
}

// Pack returns the nearest packed colour whose Unorm is Bytes.
func Pack(c exact.Vec) uint32 {
	level := func(v float32) uint32 { return uint32(int32(exact.Mul(exact.Saturate(v), 255) + 0.5)) }
	return level(c.W)<<24 | level(c.X)<<16 | level(c.Y)<<8 | level(c.Z)
}

// Pack packs each lane.
func (n Count) Pack(out *Words, colors Rows) {
	if Accelerated {
		packAVX2(n, out, &colors)
		return
	}
	for i := range out[:n] {
		out[i] = Pack(colors.At(i))
	}
}
