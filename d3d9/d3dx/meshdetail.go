package d3dx

import (
	"slices"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/simplify"
)

// Simplify returns a level of detail with at most the given number of triangles, which shares this mesh's vertex
// buffer as with [Mesh.WithIndices]. Outlines, texture seams and the borders between subsets stay closed, so where
// there are many of those it may have to keep more triangles.
func (m *Mesh) Simplify(faces int) (*Mesh, error) {
	if faces < 1 {
		return nil, badArgument("Mesh.Simplify", "%d is not a positive number of triangles", faces)
	}
	return m.withTriangles(m.simplifier(nil).Reduce(faces))
}

func (m *Mesh) simplifier(drift func(a, b uint32) float64) *simplify.Mesh {
	// Vertices that differ only in their normals look alike. Otherwise a faceted mesh would be all seams.
	elements := m.data.FVF.Elements()
	normal := slices.IndexFunc(elements, func(e d3d9.VertexElement) bool { return e.Usage == d3d9.DECLUSAGE_NORMAL })
	vertices, looks := make([]simplify.Vertex, m.NumVertices()), map[string]int{}
	look := make([]byte, m.stride)
	for i := range vertices {
		if copy(look, m.vertex(i)); normal >= 0 {
			clear(look[elements[normal].Offset:][:vec3Size])
		}
		first, known := looks[string(look)]
		if !known {
			first, looks[string(look)] = i, i
		}
		vertices[i] = simplify.Vertex{Position: m.position(i), Look: first}
	}
	triangles := make([]simplify.Triangle, m.NumFaces())
	for i := range triangles {
		triangles[i] = simplify.Triangle{Corners: [3]uint32(m.data.Indices[3*i:]), Group: m.data.Subsets[i]}
	}
	return simplify.New(vertices, triangles, drift)
}

const vec3Size = 12

func (m *Mesh) withTriangles(triangles []simplify.Triangle) (*Mesh, error) {
	indices, subsets := m.data.Indices[:3], m.data.Subsets[:1] // a mesh needs a triangle, even if none has an area
	if len(triangles) > 0 {
		indices, subsets = nil, nil
	}
	for _, t := range triangles {
		indices, subsets = append(indices, t.Corners[:]...), append(subsets, t.Group)
	}
	return m.withIndices("Mesh.Simplify", indices, subsets)
}
