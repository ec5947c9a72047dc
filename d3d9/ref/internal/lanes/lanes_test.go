package lanes

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/cascade9/cascade9/d3d9/ref/internal/exact"
)

var awkward = []float32{
	0, negativeZero, 1, -1, 0.5, 65504, 65519, 65520, 1e-40, 6e-8, 3e-8, math.MaxFloat32, -math.MaxFloat32,
	float32(math.Inf(1)), float32(math.Inf(-1)), float32(math.NaN()),
}

func randomRow(random *rand.Rand) *Row {
	var row Row
	for i := range row {
		switch random.IntN(4) {
		case 0:
			row[i] = awkward[random.IntN(len(awkward))]
		case 1:
			row[i] = math.Float32frombits(random.Uint32())
		default:
			row[i] = 4*random.Float32() - 2
		}
	}
	return &row
}

// sameBits counts all NaNs as one.
func sameBits(a, b float32) bool {
	return math.Float32bits(a) == math.Float32bits(b) || a != a && b != b
}

func TestTwinsGiveTheSameBits(t *testing.T) {
	accelerated := Accelerated
	defer func() { Accelerated = accelerated }()

	const side = 16
	random := rand.New(rand.NewPCG(1, 2))
	packed, floats := make([]uint32, side*side), make([]exact.Vec, side*side)
	for i := range packed {
		packed[i] = random.Uint32()
		floats[i] = Bytes.Unpack(packed[i])
	}
	var n Count
	var a, b, c *Row
	locate := func(edges Edges) (columns, rows *Neighbors) {
		columns, rows = new(Neighbors), new(Neighbors)
		n.Locate(columns, a, side, 1, edges, true)
		n.Locate(rows, b, side, side, edges, true)
		return columns, rows
	}
	operations := map[string]func(out Rows){
		"Fill":          func(out Rows) { n.Fill(out[0], a[0]) },
		"Add":           func(out Rows) { n.Add(out[0], a, b) },
		"Sub":           func(out Rows) { n.Sub(out[0], a, b) },
		"Mul":           func(out Rows) { n.Mul(out[0], a, b) },
		"Div":           func(out Rows) { n.Div(out[0], a, b) },
		"Min":           func(out Rows) { n.Min(out[0], a, b) },
		"Max":           func(out Rows) { n.Max(out[0], a, b) },
		"MulAdd":        func(out Rows) { n.MulAdd(out[0], a, b, c) },
		"Lerp":          func(out Rows) { n.Lerp(out[0], a, b, c) },
		"Affine":        func(out Rows) { n.Affine(out[0], a, b[0], c[0]) },
		"Clamp":         func(out Rows) { n.Clamp(out[0], a, 0, 1) },
		"IfNotNegative": func(out Rows) { n.IfNotNegative(out[0], a, b, c) },
		"Abs":           func(out Rows) { n.Abs(out[0], a) },
		"Sqrt":          func(out Rows) { n.Sqrt(out[0], a) },
		"Floor":         func(out Rows) { n.Floor(out[0], a) },
		"Log2":          func(out Rows) { n.Log2(out[0], a) },
		"Exp2":          func(out Rows) { n.Exp2(out[0], a, -40) },
		"RoundToHalf":   func(out Rows) { n.RoundToHalf(out[0], a) },
		"Pack and Unpack": func(out Rows) {
			var words Words
			n.Pack(&words, Rows{a, b, c, a})
			n.Unpack(out, &words, NewUnorm([4]uint32{31, 63, 7, 255}))
		},
		"Locate": func(out Rows) {
			var found Neighbors
			n.Locate(&found, a, 16384, 1, Unbounded, false)
			for i := range int(n) {
				out.Put(i, exact.Vec{X: float32(found.First[i]), Y: float32(found.Second[i]), Z: found.Share[i]})
			}
		},
		"Bilinear": func(out Rows) {
			columns, rows := locate(Repeated)
			n.Bilinear(out, packed, Bytes, columns, rows)
		},
		"BilinearFloats": func(out Rows) {
			columns, rows := locate(Clamped)
			n.BilinearFloats(out, floats, columns, rows)
		},
	}
	for range 300 {
		n, a, b, c = Count(1+random.IntN(Width)), randomRow(random), randomRow(random), randomRow(random)
		for name, operation := range operations {
			var plain, twin Vec
			Accelerated = false
			operation(plain.Rows())
			Accelerated = accelerated
			operation(twin.Rows())
			for c := range plain {
				if !slices.EqualFunc(plain[c][:n], twin[c][:n], sameBits) {
					t.Fatalf("%s gives\n%v in Go, and\n%v in assembly", name, plain[c][:n], twin[c][:n])
				}
			}
		}
	}
}

func TestUnpackingIsDivision(t *testing.T) {
	for bits := 1; bits <= 8; bits++ {
		top := uint32(1)<<bits - 1
		u := NewUnorm([4]uint32{top, top, top, top})
		for v := range top + 1 {
			var words Words
			var out Vec
			words[0] = v * 0x01010101
			rows := out.Rows()
			Count(1).Unpack(rows, &words, u)
			if rows.At(0) != exact.Splat(float32(v)/float32(top)) {
				t.Fatalf("%d of %d is %v", v, top, rows.At(0))
			}
		}
	}
}

func TestSets(t *testing.T) {
	var s Set
	for _, lane := range []int{0, 63, 64, 127} {
		s.Add(lane)
	}
	if got := slices.Collect(s.And(Count(65).All()).Each); !slices.Equal(got, []int{0, 63, 64}) {
		t.Errorf("the lanes below 65 are %v", got)
	}
	if s.Quad(15) != 0b1000 || s.Quad(16) != 0b0001 || !s.Without(Count(Width).All()).Empty() {
		t.Errorf("got %v", s)
	}
}
