// The race detector makes sync.Pool drop its items, so allocations are counted without it.

//go:build !race

package skin

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func TestAFrameAllocatesNothing(t *testing.T) {
	player, clip := NewPlayer(arm(t)), slide(0, 1)
	palette, src := randomMesh(parallelFrom)
	dst := make([]Point, len(src))
	var matrices []mgl32.Mat4
	if n := testing.AllocsPerRun(20, func() {
		player.Play(clip, Repeat, 1)
		matrices = player.Advance(0.1).Matrices(matrices, mgl32.Ident4())
		palette.Set(0, matrices[1])
		must(t, palette.Blend(dst, src, 3))
	}); n != 0 {
		t.Errorf("%v allocations a frame", n)
	}
}
