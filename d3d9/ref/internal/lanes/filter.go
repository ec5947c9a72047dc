package lanes

import "github.com/cascade9/cascade9/d3d9/ref/internal/exact"

// Neighbors is the two texels, along one axis of a texture, that each lane lies between.
type Neighbors struct {
	First, Second Ints
	Share         Row // of the second
}

// farthest keeps coordinates times the largest size of a texture within an int32.
const farthest = 1<<17 - 2

// grid is one axis of a texture.
type grid struct {
	size, offset       float32 // turn a coordinate into texels
	mask, lowest, last int32   // bring a texel's number into the texture
	stride             int32   // turns that into its place in memory
}

// Edges says what happens to texels outside a texture.
type Edges uint8

// The edges.
const (
	Unbounded Edges = iota // nothing: their numbers are left for the caller
	Clamped
	Repeated // only for sizes that are powers of 2
)

// Locate finds the texels around coordinates from 0 to 1, and multiplies their numbers by stride.
// Without linear, First is the texel that holds the coordinate.
func (n Count) Locate(out *Neighbors, at *Row, size, stride int, edges Edges, linear bool) {
	g := grid{size: float32(size), mask: -1, last: int32(size - 1), stride: int32(stride)}
	if linear {
		g.offset = 0.5
	}
	switch edges {
	case Unbounded:
		g.lowest, g.last = -1<<31, 1<<31-1
	case Repeated:
		g.mask = g.last
	}
	if Accelerated {
		locateAVX2(n, out, at, &g)
		return
	}
	for i, coordinate := range at[:n] {
		texels := exact.Mul(exact.Clamp(coordinate, -farthest, farthest), g.size) - g.offset
		first := exact.Floor(texels)
		out.First[i] = g.place(int32(first))
		out.Second[i] = g.place(int32(first) + 1)
		out.Share[i] = texels - first
	}
}

func (g *grid) place(texel int32) int32 { return min(max(texel&g.mask, g.lowest), g.last) * g.stride }

// Bilinear blends four packed texels for each lane. All must lie in texels.
func (n Count) Bilinear(out Rows, texels []uint32, u *Unorm, columns, rows *Neighbors) {
	if Accelerated {
		bilinearAVX2(n, &out, &texels[0], u, columns, rows)
		return
	}
	for i := range int(n) {
		left, right, top, bottom := columns.First[i], columns.Second[i], rows.First[i], rows.Second[i]
		upper := u.Unpack(texels[top+left]).Lerp(u.Unpack(texels[top+right]), columns.Share[i])
		lower := u.Unpack(texels[bottom+left]).Lerp(u.Unpack(texels[bottom+right]), columns.Share[i])
		out.Put(i, upper.Lerp(lower, rows.Share[i]))
	}
}

// BilinearFloats is Bilinear for texels that are floats.
func (n Count) BilinearFloats(out Rows, texels []exact.Vec, columns, rows *Neighbors) {
	if Accelerated {
		bilinearFloatsAVX2(n, &out, &texels[0], columns, rows)
		return
	}
	for i := range int(n) {
		left, right, top, bottom := columns.First[i], columns.Second[i], rows.First[i], rows.Second[i]
		upper := texels[top+left].Lerp(texels[top+right], columns.Share[i])
		lower := texels[bottom+left].Lerp(texels[bottom+right], columns.Share[i])
		out.Put(i, upper.Lerp(lower, rows.Share[i]))
	}
}
