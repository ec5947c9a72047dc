package deform

import (
	"cmp"
	"math"
	"slices"

	"github.com/cascade9/cascade9/d3d9/d3dx/modeldata"
	"github.com/cascade9/cascade9/skin"
)

// Weights holds the bones of each vertex of a mesh: the heaviest first, and with weights that sum to 1. A vertex that
// no bone moves has one more, numbered after the last, which stands for the frame that shows the mesh.
type Weights [][]skin.Influence

// NewWeights turns a mesh's bones into the bones of each vertex, and keeps at most limit for each unless that is 0.
// Every index of a vertex must be in range.
func NewWeights(bones []modeldata.Bone, vertices, limit int) Weights {
	counts := make([]int, vertices)
	total := 0
	for _, bone := range bones {
		total += len(bone.Vertices)
		for _, vertex := range bone.Vertices {
			counts[vertex]++
		}
	}
	room := make([]skin.Influence, total)
	w := make(Weights, vertices)
	for vertex, count := range counts {
		w[vertex] = room[:0:count]
		room = room[count:]
	}
	for index, bone := range bones {
		for i, vertex := range bone.Vertices {
			w.add(vertex, skin.Influence{Bone: index, Weight: bone.Weights[i]})
		}
	}
	for vertex, list := range w {
		if len(list) == 0 {
			list = append(list, skin.Influence{Bone: len(bones), Weight: 1})
		}
		slices.SortStableFunc(list, func(a, b skin.Influence) int { return cmp.Compare(b.Weight, a.Weight) })
		if limit > 0 {
			list = list[:min(len(list), limit)]
		}
		w[vertex] = normalize(list)
	}
	return w
}

// add must be called for one bone after another.
func (w Weights) add(vertex uint32, in skin.Influence) {
	if !(in.Weight > 0 && in.Weight <= math.MaxFloat32) {
		return
	}
	list := w[vertex]
	last := len(list) - 1
	if last >= 0 && list[last].Bone == in.Bone {
		list[last].Weight = min(list[last].Weight+in.Weight, math.MaxFloat32)
		return
	}
	w[vertex] = append(list, in)
}

// normalize also drops the weights that are too small to show beside the rest.
func normalize(list []skin.Influence) []skin.Influence {
	const negligible = 1e-6
	total := 0.0
	for _, in := range list {
		total += float64(in.Weight)
	}
	for i := range list {
		list[i].Weight = float32(float64(list[i].Weight) / total)
		if i > 0 && list[i].Weight < negligible {
			return list[:i]
		}
	}
	return list
}

// Most returns the largest number of bones on a vertex.
func (w Weights) Most() int {
	most := 0
	for _, list := range w {
		most = max(most, len(list))
	}
	return most
}

// Heaviest returns the four heaviest bones of each vertex.
func (w Weights) Heaviest() []skin.Influences {
	heaviest := make([]skin.Influences, len(w))
	for vertex, list := range w {
		kept := copy(heaviest[vertex][:], list)
		if kept < len(list) {
			normalize(heaviest[vertex][:])
		}
	}
	return heaviest
}

// FaceBones appends the bones of a face's vertices to dst, each once and with the sum of its weights.
func (w Weights) FaceBones(dst []skin.Influence, face []uint32) []skin.Influence {
	for _, vertex := range face {
		for _, in := range w[vertex] {
			i := slices.IndexFunc(dst, func(other skin.Influence) bool { return other.Bone == in.Bone })
			if i < 0 {
				dst = append(dst, in)
			} else {
				dst[i].Weight += in.Weight
			}
		}
	}
	return dst
}

// FitTriangles drops the lightest bones of each triangle that has more than limit, which is at least 3. No vertex
// loses its heaviest.
func (w Weights) FitTriangles(triangles []uint32, limit int) {
	var bones []skin.Influence
	for triangle := range slices.Chunk(triangles, 3) {
		bones = w.FaceBones(bones[:0], triangle)
		excess := len(bones) - limit
		if excess <= 0 {
			continue
		}
		bones = slices.DeleteFunc(bones, func(in skin.Influence) bool {
			return slices.ContainsFunc(triangle, func(vertex uint32) bool { return w[vertex][0].Bone == in.Bone })
		})
		slices.SortStableFunc(bones, func(a, b skin.Influence) int { return cmp.Compare(a.Weight, b.Weight) })
		for _, lightest := range bones[:excess] {
			isLightest := func(in skin.Influence) bool { return in.Bone == lightest.Bone }
			for _, vertex := range triangle {
				w[vertex] = normalize(slices.DeleteFunc(w[vertex], isLightest))
			}
		}
	}
}
