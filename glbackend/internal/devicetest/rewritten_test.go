package devicetest

import (
	"encoding/binary"
	"math"
	"testing"

	"github.com/cascade9/cascade9/d3d9"
)

// Each source is new and larger, has the number of the one before, and is written twice.
func TestProcessVerticesReadsTheBufferAsItIsNow(t *testing.T) {
	onEach(t, func(d device) {
		const stride, processedStride, most = 12, 16, 100
		into := made(d.CreateVertexBuffer(most*processedStride, 0, d3d9.FVF_XYZRHW, d3d9.POOL_MANAGED))
		half := float32(d.GetViewport().Width) / 2
		d.SetFVF(d3d9.FVF_XYZ)
		for _, count := range []int{1, most} {
			from := made(d.CreateVertexBuffer(count*stride, 0, d3d9.FVF_XYZ, d3d9.POOL_MANAGED))
			d.SetStreamSource(0, from, 0, stride)
			for _, x := range []float32{0.5, -0.5} {
				from.Write(0, d3d9.Bytes([]float32{x}))
				d.ProcessVertices(0, 0, count, into, 0)
				got := math.Float32frombits(binary.LittleEndian.Uint32(made(into.Lock(0, 0, d3d9.LOCK_READONLY))))
				into.Unlock()
				if got != half+half*x {
					d.t.Errorf("with %d vertices, x = %v went to pixel %v", count, x, got)
				}
			}
			d.SetStreamSource(0, nil, 0, 0)
			from.Release()
		}
	})
}
