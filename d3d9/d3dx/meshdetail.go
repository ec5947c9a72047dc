package d3dx

import (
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
	normal, hasNormal := normalOffset(m.data.FVF)
	vertices := make([]simplify.Vertex, m.NumVertices())
	firstWith := map[string]int{}
	look := make([]byte, m.stride)
	for i := range vertices {
		copy(look, m.vertex(i))
		if hasNormal {
			clear(look[normal:][:vec3Bytes])
		}
		first, known := firstWith[string(look)]
		if !known {
			first = i
			firstWith[string(look)] = i
		}
		vertices[i] = simplify.Vertex{Position: m.position(uint32(i)), Look: first}
	}
	triangles := make([]simplify.Triangle, m.NumFaces())
	for i := range triangles {
		triangles[i] = simplify.Triangle{Corners: [3]uint32(m.data.Indices[3*i:]), Group: m.data.Subsets[i]}
	}
	return simplify.New(vertices, triangles, drift)
}

func (m *Mesh) withTriangles(triangles []simplify.Triangle) (*Mesh, error) {
	const call = "Mesh.Simplify"
	if len(triangles) == 0 { // a mesh needs a triangle, even if none has an area
		return m.withIndices(call, m.data.Indices[:3], m.data.Subsets[:1])
	}
	var indices []uint32
	var subsets []int
	for _, t := range triangles {
		indices = append(indices, t.Corners[:]...)
		subsets = append(subsets, t.Group)
	}
	return m.withIndices(call, indices, subsets)
}
