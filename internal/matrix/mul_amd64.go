package matrix

import "github.com/go-gl/mathgl/mgl32"

// MulTo stores Mul(a, b) in m, which must not be b. It gives the bits of mulPlain.
//
//go:noescape
func MulTo(m, a, b *mgl32.Mat4)
