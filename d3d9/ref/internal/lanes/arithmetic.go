package lanes

import (
	"math"

	"github.com/cascade9/cascade9/d3d9/ref/internal/exact"
	"github.com/cascade9/cascade9/internal/pixel"
)

// Fill sets every lane to v.
func (n Count) Fill(out *Row, v float32) {
	if Accelerated {
		fillAVX2(n, out, v)
		return
	}
	for i := range out[:n] {
		out[i] = v
	}
}

// Add computes a + b.
func (n Count) Add(out, a, b *Row) {
	if Accelerated {
		addAVX2(n, out, a, b)
		return
	}
	for i := range out[:n] {
		out[i] = a[i] + b[i]
	}
}

// Sub computes a − b.
func (n Count) Sub(out, a, b *Row) {
	if Accelerated {
		subAVX2(n, out, a, b)
		return
	}
	for i := range out[:n] {
		out[i] = a[i] - b[i]
	}
}

// Mul computes a·b.
func (n Count) Mul(out, a, b *Row) {
	if Accelerated {
		mulAVX2(n, out, a, b)
		return
	}
	for i := range out[:n] {
		out[i] = a[i] * b[i]
	}
}

// Div computes a/b.
func (n Count) Div(out, a, b *Row) {
	if Accelerated {
		divAVX2(n, out, a, b)
		return
	}
	for i := range out[:n] {
		out[i] = a[i] / b[i]
	}
}

// MulAdd computes a·b + c.
func (n Count) MulAdd(out, a, b, c *Row) {
	if Accelerated {
		mulAddAVX2(n, out, a, b, c)
		return
	}
	for i := range out[:n] {
		out[i] = float32(a[i]*b[i]) + c[i]
	}
}

// Lerp goes from a, at t = 0, to b.
func (n Count) Lerp(out, a, b, t *Row) {
	if Accelerated {
		lerpAVX2(n, out, a, b, t)
		return
	}
	for i := range out[:n] {
		out[i] = a[i] + float32(t[i]*(b[i]-a[i]))
	}
}

// Affine computes a·factor + offset.
func (n Count) Affine(out, a *Row, factor, offset float32) {
	if Accelerated {
		affineAVX2(n, out, a, factor, offset)
		return
	}
	for i := range out[:n] {
		out[i] = float32(a[i]*factor) + offset
	}
}

// Clamp keeps a between lo and hi, and makes NaN lo.
func (n Count) Clamp(out, a *Row, lo, hi float32) {
	if Accelerated {
		clampAVX2(n, out, a, lo, hi)
		return
	}
	for i := range out[:n] {
		out[i] = exact.Clamp(a[i], lo, hi)
	}
}

// Min takes a where it is less than b, and b elsewhere.
func (n Count) Min(out, a, b *Row) {
	if Accelerated {
		minAVX2(n, out, a, b)
		return
	}
	for i := range out[:n] {
		out[i] = choose(a[i] < b[i], a[i], b[i])
	}
}

// Max takes a where it is greater than b, and b elsewhere.
func (n Count) Max(out, a, b *Row) {
	if Accelerated {
		maxAVX2(n, out, a, b)
		return
	}
	for i := range out[:n] {
		out[i] = choose(a[i] > b[i], a[i], b[i])
	}
}

// IfNotNegative takes a where test is at least 0, and b elsewhere.
func (n Count) IfNotNegative(out, test, a, b *Row) {
	if Accelerated {
		ifNotNegativeAVX2(n, out, test, a, b)
		return
	}
	for i := range out[:n] {
		out[i] = choose(test[i] >= 0, a[i], b[i])
	}
}

// Abs clears the sign.
func (n Count) Abs(out, a *Row) {
	if Accelerated {
		absAVX2(n, out, a)
		return
	}
	for i := range out[:n] {
		out[i] = exact.Abs(a[i])
	}
}

// Sqrt takes the square root.
func (n Count) Sqrt(out, a *Row) {
	if Accelerated {
		sqrtAVX2(n, out, a)
		return
	}
	for i := range out[:n] {
		out[i] = exact.Sqrt(a[i])
	}
}

// Floor rounds down.
func (n Count) Floor(out, a *Row) {
	if Accelerated {
		floorAVX2(n, out, a)
		return
	}
	for i := range out[:n] {
		out[i] = exact.Floor(a[i])
	}
}

// Log2 is [exact.Log2].
func (n Count) Log2(out, a *Row) {
	if Accelerated {
		log2AVX2(n, out, a)
		return
	}
	for i := range out[:n] {
		out[i] = float32(exact.Log2(a[i]))
	}
}

// Exp2 raises 2 to the power of a·factor.
func (n Count) Exp2(out, a *Row, factor float64) {
	if Accelerated {
		exp2AVX2(n, out, a, factor)
		return
	}
	for i := range out[:n] {
		out[i] = exact.Exp2(exact.Mul(float64(a[i]), factor))
	}
}

// RoundToHalf gives the nearest value that a 16-bit float can hold.
func (n Count) RoundToHalf(out, a *Row) {
	if Accelerated {
		roundToHalfAVX2(n, out, a)
		return
	}
	for i := range out[:n] {
		out[i] = pixel.HalfToFloat(pixel.FloatToHalf(a[i]))
	}
}

func choose(condition bool, a, b float32) float32 {
	if condition {
		return a
	}
	return b
}

// Copy copies a.
func (n Count) Copy(out, a *Row) { copy(out[:n], a[:n]) }

// FillVec sets every lane to v.
func (n Count) FillVec(out Rows, v exact.Vec) {
	for component, value := range v.Array() {
		n.Fill(out[component], value)
	}
}

// negativeZero is the only number that changes nothing when it is added, not even a zero's sign.
var negativeZero = float32(math.Copysign(0, -1))

// Scale computes a·factor.
func (n Count) Scale(out, a *Row, factor float32) { n.Affine(out, a, factor, negativeZero) }

// Shift computes a + offset.
func (n Count) Shift(out, a *Row, offset float32) { n.Affine(out, a, 1, offset) }

// Complement computes 1 − a.
func (n Count) Complement(out, a *Row) { n.Affine(out, a, -1, 1) }

// Saturate keeps a between 0 and 1, and makes NaN 0.
func (n Count) Saturate(out, a *Row) { n.Clamp(out, a, 0, 1) }

// Dot computes the dot product of the first components of a and b, none of which may be out.
func (n Count) Dot(out *Row, a, b Rows, components int) {
	n.Mul(out, a[0], b[0])
	for c := 1; c < components; c++ {
		n.MulAdd(out, a[c], b[c], out)
	}
}

// Project divides a by b, and gives 0 where b is 0.
func (n Count) Project(out, a, b *Row) {
	for i := range out[:n] {
		out[i] = choose(b[i] != 0, a[i]/b[i], 0)
	}
}
