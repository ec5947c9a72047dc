//go:build !purego

package skin

import "golang.org/x/sys/cpu"

func blend(p *Palette, dst []Point, src []Vertex, weights int) {
	if cpu.X86.HasAVX2 {
		blendAVX2(p, dst, src, weights)
	} else {
		blendPlain(p, dst, src, weights)
	}
}

// blendAVX2 does blendPlain's operations in the same order, on a position and its normal at once.
// It trusts that dst is as long as src and that weights is 0 to 3.
//
//go:noescape
func blendAVX2(p *Palette, dst []Point, src []Vertex, weights int)
