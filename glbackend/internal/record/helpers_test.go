package record_test

import (
	"errors"
	"image"
	"testing"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/glbackend/internal/batch"
	"github.com/cascade9/cascade9/glbackend/internal/record"
	"github.com/cascade9/cascade9/internal/driver"
)

// tally is a record.Runner that runs nothing, and counts what it is given.
type tally struct {
	counts
	reply    batch.Failure
	finished *batch.Batch
}

type counts struct {
	draws, standIns           int
	compiles, deletedPrograms int
	textures, deletedTextures int
	uploadedBytes             int
	indices                   []uint32 // of the last batch that had any
}

func (t *tally) Start(b *batch.Batch) {
	t.draws += len(b.Draws)
	t.deletedPrograms += len(b.DeletedPrograms)
	t.textures += len(b.NewTextures)
	t.uploadedBytes += len(b.Bytes)
	for _, c := range b.Compiles {
		if c.When == batch.Background {
			b.Replies.Compiled = append(b.Replies.Compiled, c.Program)
		}
		if c.Vertex != "" {
			t.compiles++
		}
	}
	for _, c := range b.Commands {
		if c.Kind == batch.DeleteTexture {
			t.deletedTextures++
		}
	}
	for i := range b.Draws {
		if usesSwitches(&b.Draws[i]) {
			t.standIns++
		}
	}
	if len(b.Indices) > 0 {
		t.indices = append(t.indices[:0], b.Indices...)
	}
	b.Replies.Failure, t.finished = t.reply, b
}

func (t *tally) Finished(bool) *batch.Batch {
	b := t.finished
	t.finished = nil
	return b
}

// recorderAlone is a driver.Driver.
type recorderAlone struct{ *record.Recorder }

func (recorderAlone) ProcessVertices(*driver.State, *driver.Draw, []driver.ProcessedVertex) {}

var plainGPU = batch.Features{
	TextureSize: 4096, VolumeSize: 256, ArrayLayers: 256, UniformAlignment: 256, Unorm16: true,
	Measured: batch.Measured{OwnsLowEdge: true, OwnsLeftEdge: true, ExactEdges: true, DepthSteps: 1 << 24},
}

func renderer(config record.Config, to *tally) d3d9.Renderer {
	software := config.Features.Software
	config.Features = plainGPU
	config.Features.Software = software
	return driver.NewRenderer(func() (driver.Driver, error) { return recorderAlone{record.New(config, to)}, nil })
}

// rig is a device on a recorder. Any call that fails ends the test.
type rig struct {
	testing.TB
	dev   *d3d9.Device
	tally tally
}

func newRig(t testing.TB, config record.Config) *rig {
	r := &rig{TB: t}
	dev, err := d3d9.CreateDevice(renderer(config, &r.tally), d3d9.Config{Width: 64, Height: 64})
	r.must(err)
	r.dev = dev
	t.Cleanup(func() { dev.Close() })
	r.must(dev.SetFVF(cornerFVF))
	r.frame(func() {})
	return r
}

func (r *rig) must(errs ...error) {
	r.Helper()
	if err := errors.Join(errs...); err != nil {
		r.Fatal(err)
	}
}

// frame returns what some calls send to the executor.
func (r *rig) frame(calls func()) counts {
	r.Helper()
	r.tally.counts = counts{indices: r.tally.indices}
	calls()
	r.must(r.dev.Finish())
	return r.tally.counts
}

type corner struct{ x, y, z, rhw, u, v float32 }

const (
	cornerFVF  = d3d9.FVF_XYZRHW | d3d9.FVF_TEX1
	cornerSize = 24
)

// square draws the 4×4 pixels of one cell of a row.
func (r *rig) square(cell int) {
	area := image.Rect(4*cell, 0, 4*cell+4, 4)
	left, top := float32(area.Min.X)-0.5, float32(area.Min.Y)-0.5
	right, bottom := float32(area.Max.X)-0.5, float32(area.Max.Y)-0.5
	corners := [4]corner{{left, top, 0, 1, 0, 0}, {right, top, 0, 1, 1, 0}, {left, bottom, 0, 1, 0, 1}, {right, bottom, 0, 1, 1, 1}}
	r.must(r.dev.DrawPrimitiveUP(d3d9.PT_TRIANGLESTRIP, 2, d3d9.Bytes(corners[:]), cornerSize))
}

func (r *rig) blend(on bool) { r.must(r.dev.SetRenderStateBool(d3d9.RS_ALPHABLENDENABLE, on)) }

func (r *rig) texture(size int) *d3d9.Texture {
	t, err := r.dev.CreateTexture(size, size, 1, 0, d3d9.FMT_A8R8G8B8, d3d9.POOL_MANAGED)
	r.must(err)
	return t
}

// cascade sets a different one for each n below 1,296.
func (r *rig) cascade(n int) {
	ops := [...]d3d9.TextureOp{
		d3d9.TOP_MODULATE, d3d9.TOP_MODULATE2X, d3d9.TOP_MODULATE4X, d3d9.TOP_ADD, d3d9.TOP_SUBTRACT, d3d9.TOP_ADDSIGNED,
	}
	for stage := range 4 {
		r.must(r.dev.SetTextureStageState(stage, d3d9.TSS_COLOROP, ops[n%len(ops)]),
			r.dev.SetTextureStageState(stage, d3d9.TSS_COLORARG1, d3d9.TA_TFACTOR))
		n /= len(ops)
	}
}
