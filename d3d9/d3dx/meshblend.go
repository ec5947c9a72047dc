package d3dx

import (
	"encoding/binary"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/skin"
)

// blendedData is a mesh cut up so that each subset has one material and fits one palette.
type blendedData struct {
	MeshData
	weights      int // stored in a vertex
	combinations []BoneCombination
	sources      []uint32 // the original of each vertex
}

// splitForBlending takes vertices that start with FVF_XYZ.
func splitForBlending(src MeshData, influences []skin.Influences, limits skin.Limits) (*blendedData, error) {
	src.Indices, src.Subsets = sortBySubset(src.Indices, src.Subsets)
	out := new(blendedData)
	out.Indices = make([]uint32, 0, len(src.Indices))
	out.Subsets = make([]int, 0, len(src.Subsets))
	points := make([]skin.Point, len(influences)) // unused, since whole vertices are copied from src
	var parts []skin.Part
	for _, r := range attributeRanges(src) {
		some, err := skin.Split(points, influences, src.Indices[3*r.FaceStart:][:3*r.FaceCount], limits)
		if err != nil {
			return nil, err
		}
		for _, part := range some {
			out.addFaces(part, r.AttribID)
		}
		parts = append(parts, some...)
	}

	out.FVF = src.FVF&^d3d9.FVF_POSITION_MASK | blendFormat(out.weights, !limits.Unindexed)
	out.Vertices = make([]byte, 0, len(out.sources)*out.FVF.Size())
	stride := src.FVF.Size()
	for _, part := range parts {
		for i, source := range part.Sources {
			from := src.Vertices[int(source)*stride:][:stride]
			out.Vertices = append(out.Vertices, from[:vec3Bytes]...)
			out.Vertices = append(out.Vertices, d3d9.Bytes(part.Vertices[i].Weights[:out.weights])...)
			if !limits.Unindexed {
				out.Vertices = binary.LittleEndian.AppendUint32(out.Vertices, uint32(part.Vertices[i].Indices))
			}
			out.Vertices = append(out.Vertices, from[vec3Bytes:]...)
		}
	}
	return out, nil
}

func (b *blendedData) addFaces(part skin.Part, attribute int) {
	r := AttributeRange{
		AttribID:    attribute,
		FaceStart:   len(b.Subsets),
		FaceCount:   len(part.Triangles) / 3,
		VertexStart: len(b.sources),
		VertexCount: len(part.Sources),
	}
	for _, index := range part.Triangles {
		b.Indices = append(b.Indices, uint32(r.VertexStart)+index)
	}
	for range r.FaceCount {
		b.Subsets = append(b.Subsets, len(b.combinations))
	}
	b.combinations = append(b.combinations, BoneCombination{r, part.Bones})
	b.sources = append(b.sources, part.Sources...)
	b.weights = max(b.weights, part.Weights)
}

// blendFormat is the part of a vertex format before the normal.
func blendFormat(weights int, indexed bool) d3d9.FVF {
	withBetas := [...]d3d9.FVF{d3d9.FVF_XYZ, d3d9.FVF_XYZB1, d3d9.FVF_XYZB2, d3d9.FVF_XYZB3, d3d9.FVF_XYZB4}
	if indexed {
		return withBetas[weights+1] | d3d9.FVF_LASTBETA_UBYTE4
	}
	return withBetas[weights]
}
