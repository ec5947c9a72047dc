package glbackend_test

import (
	"image"
	"runtime"
	"testing"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/glbackend"
)

func TestHugeDrawFromATinyBufferTakesLittleMemory(t *testing.T) {
	dev := newDevice(t, debugRenderer(glbackend.Options{}), 2, 2)
	buffer, err := dev.CreateVertexBuffer(cornerSize, d3d9.USAGE_DYNAMIC, cornerFVF, d3d9.POOL_DEFAULT)
	must(t, err, dev.SetStreamSource(0, buffer, 0, 0))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	must(t, dev.DrawPrimitive(d3d9.PT_TRIANGLELIST, 0, 1<<21), dev.Finish())
	runtime.ReadMemStats(&after)
	if taken, copied := after.TotalAlloc-before.TotalAlloc, uint64(3<<21*cornerSize); taken > copied/3 {
		t.Errorf("it allocated %d MiB", taken>>20)
	}
}

// The strip adds a level to each pixel of a row in turn, so a triangle that is lost, doubled or
// turned round where the draw is split changes a count.
func TestHugeStripIsDrawnOnce(t *testing.T) {
	const width, passes = 1000, 60
	dev := newDevice(t, debugRenderer(glbackend.Options{}), width, 1)
	var strip []corner
	for range passes {
		for x := range width {
			q := quad(image.Rect(x, 0, x+1, 1), 0.5, d3d9.XRGB(1, 0, 0))
			strip = append(strip, q[2], q[0])
		}
		end := quad(image.Rect(width, 0, width+1, 1), 0.5, d3d9.XRGB(1, 0, 0))
		strip = append(strip, end[2], end[0]) // the way back is culled
	}
	must(t,
		dev.SetRenderState(d3d9.RS_ALPHABLENDENABLE, d3d9.TRUE), dev.SetRenderState(d3d9.RS_DESTBLEND, d3d9.BLEND_ONE),
		dev.DrawPrimitiveUP(d3d9.PT_TRIANGLESTRIP, len(strip)-2, d3d9.Bytes(strip), cornerSize),
	)
	m := pictureOf(t, dev)
	for x := range width {
		if got := m.NRGBAAt(x, 0).R; got != passes {
			t.Fatalf("pixel %d was drawn %d times, want %d", x, got, passes)
		}
	}
	if draws := dev.Stats().GLDraws; draws < 2 {
		t.Error("the strip is too short to be split")
	}
}
