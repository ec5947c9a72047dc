package skin

import "fmt"

// Blend transforms each vertex of src into dst, as Direct3D does with D3DRS_VERTEXBLEND set to the given number of
// stored weights: 0 to 3, for 1 to 4 matrices. Weights are neither clamped nor renormalised, and normals are not
// brought back to unit length.
//
// It uses AVX2 where the processor has it, and all cores for a large mesh. Neither changes the result.
func (p *Palette) Blend(dst []Point, src []Vertex, weights int) error {
	if weights < 0 || weights >= MaxInfluences {
		return fmt.Errorf("skin: Blend: %d weights, but a vertex stores 0 to %d", weights, MaxInfluences-1)
	}
	if len(dst) < len(src) {
		return fmt.Errorf("skin: Blend: dst has room for %d of the %d vertices", len(dst), len(src))
	}
	if len(src) < parallelFrom {
		blend(p, dst, src, weights)
	} else {
		blendInParallel(p, dst, src, weights)
	}
	return nil
}

// blendPlain is the portable kernel, and the definition of what the others compute.
// The conversions forbid fused multiply-add, which would round differently on some processors.
func blendPlain(p *Palette, dst []Point, src []Vertex, weights int) {
	dst = dst[:len(src)]
	for i := range src {
		v := &src[i]
		x, y, z := v.Position[0], v.Position[1], v.Position[2]
		a, b, c := v.Normal[0], v.Normal[1], v.Normal[2]
		var px, py, pz, nx, ny, nz float32
		rest, indices := float32(1), v.Indices
		for k := 0; k <= weights; k++ {
			w := rest
			if k < weights {
				w = v.Weights[k]
				rest -= w
			}
			e := &p.entries[uint8(indices)]
			indices >>= 8
			px += float32(w * (dot(x, y, z, e[0].position[0], e[1].position[0], e[2].position[0]) + e[3].position[0]))
			py += float32(w * (dot(x, y, z, e[0].position[1], e[1].position[1], e[2].position[1]) + e[3].position[1]))
			pz += float32(w * (dot(x, y, z, e[0].position[2], e[1].position[2], e[2].position[2]) + e[3].position[2]))
			nx += float32(w * dot(a, b, c, e[0].normal[0], e[1].normal[0], e[2].normal[0]))
			ny += float32(w * dot(a, b, c, e[0].normal[1], e[1].normal[1], e[2].normal[1]))
			nz += float32(w * dot(a, b, c, e[0].normal[2], e[1].normal[2], e[2].normal[2]))
		}
		out := &dst[i]
		out.Position[0], out.Position[1], out.Position[2] = px, py, pz
		out.Normal[0], out.Normal[1], out.Normal[2] = nx, ny, nz
	}
}

func dot(x, y, z, a, b, c float32) float32 {
	return float32(x*a) + float32(y*b) + float32(z*c)
}

// Tween stores from·(1−t) + to·t in dst, as D3DVBF_TWEENING does with D3DRS_TWEENFACTOR at t.
// The factor is not clamped, and dst may be from or to.
func Tween(dst, from, to []Point, t float32) error {
	if len(from) != len(to) {
		return fmt.Errorf("skin: Tween: the shapes have %d and %d vertices", len(from), len(to))
	}
	if len(dst) < len(from) {
		return fmt.Errorf("skin: Tween: dst has room for %d of the %d vertices", len(dst), len(from))
	}
	for i := range from {
		dst[i] = Point{lerp(from[i].Position, to[i].Position, t), lerp(from[i].Normal, to[i].Normal, t)}
	}
	return nil
}
