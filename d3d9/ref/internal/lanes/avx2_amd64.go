package lanes

import (
	"math"

	"github.com/cascade9/cascade9/d3d9/ref/internal/exact"
	"golang.org/x/sys/cpu"
)

// Accelerated says whether the twins in assembly are used. Only tests change it. Every processor
// that has AVX2 has F16C too.
var Accelerated = cpu.X86.HasAVX2

// seriesConstants are the numbers of exact.Log2 and exact.Exp2.
type seriesConstants struct {
	log                             [len(exact.LogSeries)]float64
	exp                             [len(exact.ExpSeries)]float64
	sqrt2, perSqrt2, ln2, twoPerLn2 float64
	leastExponent, greatestExponent float64
}

//lint:ignore U1000 The assembly reads it.
var series = seriesConstants{
	log: exact.LogSeries, exp: exact.ExpSeries,
	sqrt2: math.Sqrt2, perSqrt2: 1 / math.Sqrt2, ln2: math.Ln2, twoPerLn2: 2 / math.Ln2,
	leastExponent: exact.LeastExponent, greatestExponent: exact.GreatestExponent,
}

//go:noescape
func fillAVX2(n Count, out *Row, v float32)

//go:noescape
func addAVX2(n Count, out, a, b *Row)

//go:noescape
func subAVX2(n Count, out, a, b *Row)

//go:noescape
func mulAVX2(n Count, out, a, b *Row)

//go:noescape
func divAVX2(n Count, out, a, b *Row)

//go:noescape
func mulAddAVX2(n Count, out, a, b, c *Row)

//go:noescape
func lerpAVX2(n Count, out, a, b, t *Row)

//go:noescape
func affineAVX2(n Count, out, a *Row, factor, offset float32)

//go:noescape
func clampAVX2(n Count, out, a *Row, lo, hi float32)

//go:noescape
func minAVX2(n Count, out, a, b *Row)

//go:noescape
func maxAVX2(n Count, out, a, b *Row)

//go:noescape
func ifNotNegativeAVX2(n Count, out, test, a, b *Row)

//go:noescape
func absAVX2(n Count, out, a *Row)

//go:noescape
func sqrtAVX2(n Count, out, a *Row)

//go:noescape
func floorAVX2(n Count, out, a *Row)

//go:noescape
func log2AVX2(n Count, out, a *Row)

//go:noescape
func exp2AVX2(n Count, out, a *Row, factor float64)

//go:noescape
func roundToHalfAVX2(n Count, out, a *Row)

//go:noescape
func packAVX2(n Count, out *Words, colors *Rows)

//go:noescape
func unpackAVX2(n Count, out *Rows, packed *Words, u *Unorm)

//go:noescape
func locateAVX2(n Count, out *Neighbors, at *Row, grid *grid)

//go:noescape
func bilinearAVX2(n Count, out *Rows, texels *uint32, u *Unorm, columns, rows *Neighbors)

//go:noescape
func bilinearFloatsAVX2(n Count, out *Rows, texels *exact.Vec, columns, rows *Neighbors)
