package skin

import "github.com/go-gl/mathgl/mgl32"

const (
	// PaletteSize is the number of matrices that an index can reach.
	PaletteSize = 256
	// MaxInfluences is the number of matrices that can act on one vertex.
	MaxInfluences = 4
)

// Indices holds four palette indices as D3DDECLTYPE_UBYTE4 does: the first is in the lowest byte.
type Indices uint32

// Unindexed selects matrices 0 to 3 in order, which is how Direct3D blends with indexing off.
const Unindexed Indices = 0x03020100

// Pack packs four palette indices.
func Pack(i0, i1, i2, i3 uint8) Indices {
	return Indices(i0) | Indices(i1)<<8 | Indices(i2)<<16 | Indices(i3)<<24
}

// Unpack is the inverse of [Pack].
func (x Indices) Unpack() [MaxInfluences]uint8 {
	return [MaxInfluences]uint8{uint8(x), uint8(x >> 8), uint8(x >> 16), uint8(x >> 24)}
}

// Vertex is a vertex before blending. It is laid out as FVF_XYZB4 | FVF_LASTBETA_UBYTE4 | FVF_NORMAL,
// so a device can draw the same slice.
type Vertex struct {
	Position mgl32.Vec3
	Weights  [MaxInfluences - 1]float32 // the weight after the last one in use is implied: 1 less their sum
	Indices  Indices
	Normal   mgl32.Vec3
}

// Point is a vertex after blending, laid out as FVF_XYZ | FVF_NORMAL.
type Point struct {
	Position mgl32.Vec3
	Normal   mgl32.Vec3
}
