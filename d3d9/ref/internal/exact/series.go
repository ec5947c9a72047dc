package exact

import "math"

// The coefficients of the series, from the constant term up. All are good to the last bit of a float32.
var (
	LogSeries    = [...]float64{1, 1.0 / 3, 1.0 / 5, 1.0 / 7, 1.0 / 9, 1.0 / 11}
	ExpSeries    = [...]float64{1, 1, 1.0 / 2, 1.0 / 6, 1.0 / 24, 1.0 / 120, 1.0 / 720, 1.0 / 5040, 1.0 / 40320}
	cosineSeries = [...]float64{1, -1.0 / 2, 1.0 / 24, -1.0 / 720, 1.0 / 40320, -1.0 / 3628800, 1.0 / 479001600}
)

// The powers of 2 that are zero and infinite in a float32, with room to spare.
const (
	LeastExponent    = -160
	GreatestExponent = 130
)

// The layout of a float64.
const (
	fractionBits = 52
	exponentBias = 1023
)

// Log2 returns the logarithm to base 2, or the lowest float32 if v is not positive.
func Log2(v float32) float64 {
	if !(v > 0) {
		return -math.MaxFloat32
	}
	bits := math.Float64bits(float64(min(v, math.MaxFloat32)) * math.Sqrt2)
	exponent := int(bits>>fractionBits) - exponentBias
	fraction := math.Float64frombits(bits&(1<<fractionBits-1) | exponentBias<<fractionBits)
	nearOne := Mul(fraction, 1/math.Sqrt2)
	s := (nearOne - 1) / (nearOne + 1)
	return float64(exponent) + Mul(Mul(2/math.Ln2, s), polynomial(s*s, LogSeries[:]))
}

// Exp2 returns 2 to the power of v.
func Exp2(v float64) float32 {
	v = Clamp(v, LeastExponent, GreatestExponent)
	whole := math.Floor(v + 0.5)
	power := math.Float64frombits(uint64(int(whole)+exponentBias) << fractionBits)
	return float32(polynomial((v-whole)*math.Ln2, ExpSeries[:]) * power)
}

// Exp returns e to the power of v.
func Exp(v float32) float32 { return Exp2(Mul(float64(v), math.Log2E)) }

// Pow returns v to the power of p.
func Pow(v, p float32) float32 { return Exp2(Mul(Log2(v), float64(p))) }

// Cos returns the cosine.
func Cos(v float32) float32 { return cosine(float64(v)) }

// Sin returns the sine.
func Sin(v float32) float32 { return cosine(float64(v) - math.Pi/2) }

func cosine(angle float64) float32 {
	if math.Abs(angle) > math.Pi {
		angle = math.Remainder(angle, 2*math.Pi)
	}
	quarter := angle / 4
	c := polynomial(quarter*quarter, cosineSeries[:])
	for range 2 {
		c = Mul(2*c, c) - 1 // of twice the angle
	}
	return float32(c)
}

func polynomial(x float64, coefficients []float64) float64 {
	sum := coefficients[len(coefficients)-1]
	for i := len(coefficients) - 2; i >= 0; i-- {
		sum = Mul(sum, x) + coefficients[i]
	}
	return sum
}
