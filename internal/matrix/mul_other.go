//go:build !amd64

package matrix

import "github.com/go-gl/mathgl/mgl32"

// MulTo stores Mul(a, b) in m, which must not be b.
func MulTo(m, a, b *mgl32.Mat4) { mulPlain(m, a, b) }
