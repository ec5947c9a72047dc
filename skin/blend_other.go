//go:build !amd64 || purego

package skin

func blend(p *Palette, dst []Point, src []Vertex, weights int) {
	blendPlain(p, dst, src, weights)
}
