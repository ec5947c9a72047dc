package stored

import (
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/generate/key"
)

// numbering gives the stored numbers of an enum. Numbers that Direct3D defines are stored as they are.
type numbering[T comparable] map[uint8]T

var (
	indexScales  = numbering[key.Indices]{0: key.InOrder, 1: key.WholeIndices, 255: key.ColorIndices}
	colorSources = numbering[key.ColorSource]{0: key.UnusedColor, 1: key.DefaultColor, 2: key.VertexColor, 3: key.LitColor}
	shapes       = numbering[key.Shape]{0: key.Solid, 1: key.Lines, 2: key.Points}

	// Older lists have a 5 beside table fog, which the vertex side need not know of.
	vertexFogs   = numbering[key.FogSource]{0: key.NoFog, 1: key.FogFromSpecular, 3: key.FogFromZ, 4: key.FogFromRange, 5: key.NoFog}
	fragmentFogs = numbering[key.FogSource]{0: key.NoFog, 2: key.FogInterpolated, 5: key.FogFromDepth, 6: key.FogFromW}

	textureKinds = numbering[key.TextureKind]{
		unread: key.NoTexture, readButMissing: key.NoTexture, 2: key.Layer, 3: key.Flat, 4: key.Cube, 5: key.Volume, 6: key.CubeLayers,
	}
	readings = numbering[driver.Reading]{
		0: driver.AsColor, 1: driver.ThroughPalette, 2: driver.AsComparison, 3: driver.AsDepth, 4: driver.AsDepthInRed,
	}
)

const (
	unread         = 0
	readButMissing = 1
)

// of returns the lowest number of a value.
func (n numbering[T]) of(value T) uint8 {
	lowest := ^uint8(0)
	for number, other := range n {
		if other == value {
			lowest = min(lowest, number)
		}
	}
	return lowest
}

// read returns the value of a number, and notes one that has none.
func (n numbering[T]) read(r *reader, number uint8) T {
	value, known := n[number]
	r.require(known)
	return value
}
