package engine

import (
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
)

// largestPiece bounds the vertices that one streamed draw copies, which with a stride of 0 can be
// far more than its buffer holds. It is a whole number of lines, and an even one of triangles.
const largestPiece = 6 << 13

// splits reports whether a streamed draw must be made in pieces. An indexed one copies no more
// vertices than it has indices, and each triangle of a fan needs the first vertex.
func splits(d *driver.Draw) bool {
	return d.Count > largestPiece && d.Indices == nil && d3d9.PrimitiveType(d.Primitive) != d3d9.PT_TRIANGLEFAN
}

func (e *Engine) drawInPieces(s *driver.State, d *driver.Draw) {
	overlap := [...]int{d3d9.PT_LINESTRIP: 1, d3d9.PT_TRIANGLESTRIP: 2}[d.Primitive]
	piece := *d
	for done := 0; done+overlap < d.Count; done += largestPiece - overlap {
		piece.First, piece.Count = d.First+done, min(largestPiece, d.Count-done)
		piece.MinVertex, piece.MaxVertex = piece.First, piece.First+piece.Count-1
		e.Draw(s, &piece)
	}
}
