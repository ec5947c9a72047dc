package record_test

import (
	"slices"
	"testing"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/glbackend/internal/record"
	"github.com/go-gl/mathgl/mgl32"
)

func TestMerging(t *testing.T) {
	// Each case makes three draws: plain, blended and plain again, unless it says otherwise.
	cases := map[string]struct {
		calls func(*rig)
		want  int
	}{
		"equal draws are one": {func(r *rig) { r.square(0); r.square(0); r.square(0) }, 1},
		"a factor is in the record": {func(r *rig) {
			r.cascade(0)
			for i := range 3 {
				r.must(r.dev.SetRenderState(d3d9.RS_TEXTUREFACTOR, d3d9.Color(i)))
				r.square(0)
			}
		}, 1},
		"a draw passes one that it does not touch": {func(r *rig) {
			r.square(0)
			r.blend(true)
			r.square(1)
			r.blend(false)
			r.square(2)
		}, 2},
		"but not one that it touches": {func(r *rig) {
			r.square(0)
			r.blend(true)
			r.square(1)
			r.blend(false)
			r.square(1)
		}, 3},
		"nor a clear": {func(r *rig) {
			r.square(0)
			r.must(r.dev.Clear(nil, d3d9.CLEAR_TARGET, 0, 1, 0))
			r.square(2)
		}, 2},
		"nor a line, whose bounds are unknown": {func(r *rig) {
			r.square(0)
			ends := [2]corner{{x: 40, y: 40, rhw: 1}, {x: 50, y: 40, rhw: 1}}
			r.must(r.dev.DrawPrimitiveUP(d3d9.PT_LINELIST, 1, d3d9.Bytes(ends[:]), cornerSize))
			r.square(2)
		}, 3},
	}
	for name, c := range cases {
		r := newRig(t, record.Config{})
		if got := r.frame(func() { c.calls(r) }).draws; got != c.want {
			t.Errorf("%s: %d GL draws, want %d", name, got, c.want)
		}
	}
}

func TestMovedDrawKeepsItsTrianglesInOrder(t *testing.T) {
	r := newRig(t, record.Config{})
	got := r.frame(func() {
		for cell := range 3 {
			r.blend(cell == 1)
			r.square(cell)
		}
	}).indices
	want := []uint32{0, 1, 2, 1, 3, 2, 8, 9, 10, 9, 11, 10, 4, 5, 6, 5, 7, 6}
	if !slices.Equal(got, want) {
		t.Errorf("the indices are %v, want %v", got, want)
	}
}

func TestNoMerging(t *testing.T) {
	r := newRig(t, record.Config{NoMerging: true})
	if got := r.frame(func() { r.square(0); r.square(1); r.square(2) }).draws; got != 3 {
		t.Errorf("%d GL draws, want 3", got)
	}
}

func TestMeshAtManyPlacesIsOneDraw(t *testing.T) {
	const vertices, vertexSize = 300, 12
	r := newRig(t, record.Config{})
	mesh, err := r.dev.CreateVertexBuffer(vertices*vertexSize, 0, d3d9.FVF_XYZ, d3d9.POOL_MANAGED)
	r.must(err, r.dev.SetFVF(d3d9.FVF_XYZ), r.dev.SetStreamSource(0, mesh, 0, vertexSize))
	draw := func() {
		for i := range 50 {
			r.must(r.dev.SetTransform(d3d9.TS_WORLD, mgl32.Mat4{0: 1, 5: 1, 10: 1, 12: float32(i), 15: 1}))
			r.must(r.dev.DrawPrimitive(d3d9.PT_TRIANGLELIST, 0, vertices/3))
		}
	}
	if first := r.frame(draw); first.draws != 1 || first.uploadedBytes != vertices*vertexSize {
		t.Errorf("the first frame has %d draws and sends %d bytes", first.draws, first.uploadedBytes)
	}
	if second := r.frame(draw); second.draws != 1 || second.uploadedBytes != 0 {
		t.Errorf("the second frame has %d draws and sends %d bytes", second.draws, second.uploadedBytes)
	}
}

// A user interface writes its indices in each frame, and draws many parts of them.
func TestRewrittenIndicesAllocateNothing(t *testing.T) {
	const parts = 300
	r := newRig(t, record.Config{})
	vertices, err := r.dev.CreateVertexBuffer(cornerSize, 0, cornerFVF, d3d9.POOL_MANAGED)
	r.must(err)
	zeros := make([]byte, 3*2*parts)
	indices, err := r.dev.CreateIndexBuffer(len(zeros), d3d9.USAGE_DYNAMIC, d3d9.FMT_INDEX16, d3d9.POOL_DEFAULT)
	r.must(err, r.dev.SetStreamSource(0, vertices, 0, cornerSize), r.dev.SetIndices(indices))
	frame := func() {
		r.must(indices.Write(0, zeros))
		for part := range parts {
			r.must(r.dev.DrawIndexedPrimitive(d3d9.PT_TRIANGLELIST, 0, 0, 1, 3*part, 1))
		}
		r.must(r.dev.Present())
	}
	frame() // there are two batches to grow, and AllocsPerRun warms up with one frame
	if allocations := testing.AllocsPerRun(10, frame); allocations > 0 {
		t.Errorf("a frame allocates %v times", allocations)
	}
}

func TestSteadyFrameAllocatesNothing(t *testing.T) {
	r := newRig(t, record.Config{})
	draw := func() {
		for i := range 200 {
			r.blend(i%3 == 0)
			r.square(i % 16)
		}
	}
	r.frame(draw)
	r.frame(draw)
	if got := testing.AllocsPerRun(5, func() { r.frame(draw) }); got != 0 {
		t.Errorf("a frame makes %v allocations", got)
	}
}
