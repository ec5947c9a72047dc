package skin

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// ErrDoesNotFit is wrapped by the error of [Split] when a single vertex or triangle needs more matrices than the
// limits allow. Such a mesh can still be blended on the CPU.
var ErrDoesNotFit = errors.New("too many bones for the device")

// Limits says what one draw can blend. The zero value is all that Direct3D 9 allows, and every mesh fits it.
type Limits struct {
	// Palette is the number of matrices that indices can reach: MaxVertexBlendMatrixIndex + 1. 0 means 256.
	Palette int
	// PerVertex is the number of matrices that can act on one vertex: MaxVertexBlendMatrices. 0 means 4.
	PerVertex int
	// Unindexed says that vertices cannot carry indices, so that all in a draw share PerVertex matrices.
	Unindexed bool
}

// Part is a piece of a mesh that one palette, and so one draw, can blend.
type Part struct {
	Bones     []int    // the bone whose matrix belongs in each palette entry
	Weights   int      // the number of stored weights to blend with
	Vertices  []Vertex // with weights and indices for this palette
	Sources   []uint32 // the mesh's vertex that each of Vertices stands for, to look up other attributes
	Triangles []uint32 // three indices into Vertices for each triangle
}

// Split cuts a mesh into parts that keep within limits. The mesh is its points, the influences on each, and three
// indices for each triangle. Each triangle goes to one part, in its order and winding; a vertex is copied to every
// part that uses it.
func Split(points []Point, influences []Influences, triangles []uint32, limits Limits) ([]Part, error) {
	if limits.Palette < 0 || limits.Palette > PaletteSize || limits.PerVertex < 0 || limits.PerVertex > MaxInfluences {
		return nil, fmt.Errorf("skin: Split: limits %+v are outside 0 to %d matrices, 0 to %d a vertex",
			limits, PaletteSize, MaxInfluences)
	}
	limits.PerVertex = cmp.Or(limits.PerVertex, MaxInfluences)
	limits.Palette = cmp.Or(limits.Palette, PaletteSize)
	if limits.Unindexed {
		limits.Palette = min(limits.Palette, limits.PerVertex)
	}
	if len(points) != len(influences) {
		return nil, fmt.Errorf("skin: Split: %d points, but influences for %d", len(points), len(influences))
	}
	if len(triangles)%3 != 0 {
		return nil, fmt.Errorf("skin: Split: %d indices do not make whole triangles", len(triangles))
	}
	sets, setOf, err := boneSets(influences, triangles, limits)
	if err != nil {
		return nil, fmt.Errorf("skin: Split: %w", err)
	}
	parts, partOf := packSets(sets, limits.Palette)
	for t, set := range setOf {
		part := &parts[partOf[set]]
		part.Triangles = append(part.Triangles, triangles[3*t:3*t+3]...)
	}
	for i := range parts {
		parts[i].gather(points, influences, limits.Unindexed)
	}
	return parts, nil
}

// A boneSet is the bones of one triangle, in rising order.
type boneSet struct {
	bones [3 * MaxInfluences]int
	n     int
}

func (s *boneSet) list() []int { return s.bones[:s.n] }

// boneSets returns the distinct sets of bones that triangles use, and which of them each triangle has.
func boneSets(influences []Influences, triangles []uint32, limits Limits) (sets []boneSet, setOf []int, err error) {
	known := map[boneSet]int{}
	setOf = make([]int, len(triangles)/3)
	for t := range setOf {
		var set boneSet
		for _, v := range triangles[3*t : 3*t+3] {
			if uint64(v) >= uint64(len(influences)) {
				return nil, nil, fmt.Errorf("triangle %d uses vertex %d of %d", t, v, len(influences))
			}
			n := influences[v].Len()
			if n == 0 {
				return nil, nil, fmt.Errorf("vertex %d has no bone", v)
			}
			if n > limits.PerVertex {
				return nil, nil, fmt.Errorf("%w: vertex %d has %d, and the limit is %d",
					ErrDoesNotFit, v, n, limits.PerVertex)
			}
			for _, in := range influences[v][:n] {
				if !slices.Contains(set.list(), in.Bone) {
					set.bones[set.n] = in.Bone
					set.n++
				}
			}
		}
		if set.n > limits.Palette {
			return nil, nil, fmt.Errorf("%w: triangle %d has %d, and the palette holds %d",
				ErrDoesNotFit, t, set.n, limits.Palette)
		}
		slices.Sort(set.list())
		index, ok := known[set]
		if !ok {
			index = len(sets)
			known[set] = index
			sets = append(sets, set)
		}
		setOf[t] = index
	}
	return sets, setOf, nil
}

// packSets fills palettes greedily: the largest sets first, each into the part that it adds the fewest bones to.
func packSets(sets []boneSet, palette int) (parts []Part, partOf []int) {
	const recent = 8 // trying only a bone's latest parts keeps the time linear

	order := make([]int, len(sets))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int {
		return cmp.Or(sets[b].n-sets[a].n, slices.Compare(sets[a].list(), sets[b].list()))
	})

	partOf = make([]int, len(sets))
	partsWith := map[int][]int{}
	var candidates []int
	for _, s := range order {
		bones := sets[s].list()
		candidates = candidates[:0]
		for _, bone := range bones {
			with := partsWith[bone]
			candidates = append(candidates, with[max(0, len(with)-recent):]...)
		}
		for p := max(0, len(parts)-recent); p < len(parts); p++ {
			candidates = append(candidates, p)
		}
		slices.Sort(candidates)

		best, fewest := len(parts), len(bones)+1
		for _, p := range slices.Compact(candidates) {
			n := parts[p].lacks(bones)
			if n < fewest && len(parts[p].Bones)+n <= palette {
				best, fewest = p, n
			}
		}
		if best == len(parts) {
			parts = append(parts, Part{})
		}
		for _, bone := range bones {
			at, has := slices.BinarySearch(parts[best].Bones, bone)
			if !has {
				parts[best].Bones = slices.Insert(parts[best].Bones, at, bone)
				partsWith[bone] = append(partsWith[bone], best)
			}
		}
		partOf[s] = best
	}
	return parts, partOf
}

// lacks counts the bones that are not yet in the part's palette.
func (p *Part) lacks(bones []int) (n int) {
	for _, bone := range bones {
		if _, has := slices.BinarySearch(p.Bones, bone); !has {
			n++
		}
	}
	return n
}

// gather gives the part vertices of its own, and renumbers its triangles to match.
func (p *Part) gather(points []Point, influences []Influences, unindexed bool) {
	local := make(map[uint32]uint32, len(p.Triangles)/4)
	for i, v := range p.Triangles {
		index, ok := local[v]
		if !ok {
			index = uint32(len(p.Sources))
			local[v] = index
			p.Sources = append(p.Sources, v)
			p.Weights = max(p.Weights, influences[v].Len()-1)
		}
		p.Triangles[i] = index
	}
	if unindexed {
		p.Weights = len(p.Bones) - 1
	}
	p.Vertices = make([]Vertex, len(p.Sources))
	for i, v := range p.Sources {
		var weights [MaxInfluences]float32
		var entries [MaxInfluences]uint8
		for k, in := range influences[v][:influences[v].Len()] {
			entry, _ := slices.BinarySearch(p.Bones, in.Bone)
			if unindexed {
				weights[entry] += in.Weight
				entries = Unindexed.Unpack()
				continue
			}
			// Spare places repeat the entry before, so that rounding in the implied weight stays with a nearby bone.
			weights[k] = in.Weight
			for place := k; place < MaxInfluences; place++ {
				entries[place] = uint8(entry)
			}
		}
		indices := Pack(entries[0], entries[1], entries[2], entries[3])
		p.Vertices[i] = Vertex{points[v].Position, [3]float32(weights[:3]), indices, points[v].Normal}
	}
}
