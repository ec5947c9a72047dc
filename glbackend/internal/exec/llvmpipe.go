package exec

import (
	"github.com/cascade9/cascade9/glbackend/internal/batch"
	"github.com/cascade9/cascade9/glbackend/internal/gl"
	"github.com/cascade9/cascade9/glbackend/internal/glapi"
)

// What is done only because of llvmpipe.

// steadySize rounds a count of texels up to an odd multiple of 16, from 48 on. llvmpipe would compile
// each vertex shader again for a size in bytes that is a power of two, or whose second byte is 0.
func steadySize(texels int) int {
	const step = 32
	return (texels/step+1)*step + step/2
}

// keepSceneMemory is needed once in a process. llvmpipe frees a scene's memory after each frame, and glibc returns it to
// the system, so that the next frame faults it in again. But glibc keeps twice the largest block that was ever freed.
func (x *Executor) keepSceneMemory() {
	const size = 4 << 20
	if !x.driver.llvmpipe || x.features.WebGL {
		return
	}
	large := &buffer{name: x.gl.GenBuffer()}
	x.bindBuffer(gl.ARRAY_BUFFER, large.name)
	x.gl.BufferData(gl.ARRAY_BUFFER, size, nil, gl.STATIC_DRAW)
	x.deleteBuffer(large)
}

// heldFences keeps llvmpipe from corrupting the heap. It ends a scene at each flush and each change of
// framebuffer, and may free the scene's fence while one of its threads is still unlocking it. A fence
// of ours at that point is the same object, and so keeps it alive until long afterwards.
type heldFences struct {
	ring [1024]glapi.Sync
	next int
}

func mayEndScene(kind batch.Kind) bool {
	switch kind {
	case batch.DoClear, batch.DoWrite, batch.CreateBuffer, batch.CreateSampler, batch.DeleteBuffer, batch.DeleteSampler:
		return false
	}
	return true
}

// endScene must come before and after whatever may make llvmpipe end one by itself.
func (x *Executor) endScene() {
	if !x.driver.llvmpipe || x.features.WebGL {
		return
	}
	h := &x.heldFences
	if h.ring[h.next] != 0 {
		x.gl.DeleteSync(h.ring[h.next])
	}
	h.ring[h.next] = x.gl.FenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0)
	h.next = (h.next + 1) % len(h.ring)
}

// paceScenes follows each draw of a batch. llvmpipe starts on pixels only when a scene ends, and a long
// one holds much memory.
func (x *Executor) paceScenes(drawn int) {
	const drawsPerScene = 32
	if drawn%drawsPerScene == 0 {
		x.endScene()
	}
}

func (x *Executor) deleteHeldFences() {
	for _, fence := range x.heldFences.ring {
		if fence != 0 {
			x.gl.DeleteSync(fence)
		}
	}
	x.heldFences = heldFences{}
}
