package deform

import (
	"slices"

	"github.com/cascade9/cascade9/skin"
	"github.com/go-gl/mathgl/mgl32"
)

// A Blender skins a mesh on the CPU, with any number of bones in all and on a vertex.
//
// Package skin blends four bones of a palette. Blending is linear, so a vertex with more is a sum of several terms of
// four, and the terms are split between palettes.
type Blender struct {
	terms   []term
	parts   []skin.Part // whose vertices are terms
	palette *skin.Palette
	blended []skin.Point
}

type term struct {
	vertex int
	share  float32 // of the vertex's weight
}

// NewBlender prepares for a mesh's weights. A palette is large, so blenders that take turns can share one.
func NewBlender(weights Weights, palette *skin.Palette) (*Blender, error) {
	b := &Blender{palette: palette, terms: make([]term, 0, len(weights))}
	influences := make([]skin.Influences, 0, len(weights))
	triangles := make([]uint32, 0, 3*len(weights)) // Split takes only triangles, so each term is one with no area
	for vertex, list := range weights {
		for four := range slices.Chunk(list, skin.MaxInfluences) {
			share := float32(0)
			for _, in := range four {
				share += in.Weight
			}
			index := uint32(len(b.terms))
			triangles = append(triangles, index, index, index)
			influences = append(influences, skin.Reduce(four))
			b.terms = append(b.terms, term{vertex, share})
		}
	}
	var err error
	b.parts, err = skin.Split(make([]skin.Point, len(b.terms)), influences, triangles, skin.Limits{})
	for i := range b.parts {
		b.parts[i].Triangles = nil
	}
	return b, err
}

// Blend stores the skinned points of src in dst, which must be another slice. There is a matrix for each bone of the
// weights, the frame of the mesh too.
func (b *Blender) Blend(dst, src []skin.Point, matrices []mgl32.Mat4) error {
	clear(dst)
	for _, part := range b.parts {
		for entry, bone := range part.Bones {
			b.palette.Set(uint8(entry), matrices[bone])
		}
		for i, source := range part.Sources {
			from := &src[b.terms[source].vertex]
			part.Vertices[i].Position = from.Position
			part.Vertices[i].Normal = from.Normal
		}
		b.blended = resize(b.blended, len(part.Vertices))
		if err := b.palette.Blend(b.blended, part.Vertices, part.Weights); err != nil {
			return err
		}
		for i, source := range part.Sources {
			t := b.terms[source]
			addScaled(&dst[t.vertex].Position, &b.blended[i].Position, t.share)
			addScaled(&dst[t.vertex].Normal, &b.blended[i].Normal, t.share)
		}
	}
	return nil
}

// addScaled rounds each product, so that no processor fuses it with the sum.
func addScaled(sum, v *mgl32.Vec3, scale float32) {
	sum[0] += float32(v[0] * scale)
	sum[1] += float32(v[1] * scale)
	sum[2] += float32(v[2] * scale)
}

// resize returns a slice of n elements with any contents, in the same memory if that is enough.
func resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }
