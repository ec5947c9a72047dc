package island

import (
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/demos/internal/art"
)

// Fir returns a tree one unit tall: a trunk under three cones.
func Fir() *art.Mesh[art.Vertex] {
	m := new(art.Mesh[art.Vertex])
	cone := func(sides int, radius, top, bottom float32, tip, rim art.Vec) {
		shape := art.Lathe(art.Vec{}, func(v float32) (float32, float32) { return radius * v, art.Lerp(top, bottom, v) })
		m.Grid(sides, 1, func(u, v float32) art.Vertex { return art.Plain(shape, art.Mix(tip, rim, v))(u, v) })
	}
	bark, dark, light := art.RGB(0x6a4630), art.RGB(0x24482c), art.RGB(0x5c9448)
	cone(3, 0.06, 0.6, -0.2, bark, bark)
	cone(6, 0.28, 0.62, 0.14, dark, light)
	cone(6, 0.21, 0.82, 0.40, dark, light)
	cone(5, 0.14, 1.00, 0.64, light, light)
	return m
}

// Tree is what differs from one instance of the fir to the next. It has no height, since the
// vertex shader reads that from the map.
type Tree struct {
	X, Z, Size, Phase float32
	Tint              d3d9.Color
}

// TreeSize is the bytes in a Tree.
const TreeSize = 20

// TreeElements describes a Tree in stream 1.
var TreeElements = []d3d9.VertexElement{
	{Stream: 1, Offset: 0, Type: d3d9.DECLTYPE_FLOAT4, Usage: d3d9.DECLUSAGE_TEXCOORD, UsageIndex: 1},
	{Stream: 1, Offset: 16, Type: d3d9.DECLTYPE_D3DCOLOR, Usage: d3d9.DECLUSAGE_COLOR, UsageIndex: 1},
}

// Forest scatters trees where the ground suits them.
func Forest(count int) []Tree {
	var trees []Tree
	for try := 0; len(trees) < count; try++ {
		u, v := art.Hash(try, 0, 1), art.Hash(try, 0, 2)
		if groundAt(u, v).wood <= art.Hash(try, 0, 3) {
			continue
		}
		trees = append(trees, Tree{
			X: (u - 0.5) * Width, Z: (v - 0.5) * Width, Size: 1.3 + 1.3*art.Hash(try, 0, 4), Phase: 4 * u,
			Tint: art.Pack(art.Ramp(art.Hash(try, 0, 5), 0x90b8c0, 0xd0e0d0, 0xffffa0), 1),
		})
	}
	return trees
}
