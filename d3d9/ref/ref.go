// Package ref is the software reference renderer: the fixed-function pipeline in plain Go, and
// the project's definition of the right picture.
//
// It reads the device's state itself and shares no key, optimiser or cascade code with the
// OpenGL renderer, so that their agreement means something. It uses every core, and gives the
// same bytes on any number of cores and any processor: edges are fixed-point, each band of
// rows takes its triangles in order, and no multiplication is fused with an addition.
package ref

import (
	"fmt"
	"sync/atomic"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
)

// Renderer returns the reference renderer, for [d3d9.CreateDevice].
func Renderer() d3d9.Renderer {
	return driver.NewRenderer(func() (driver.Driver, error) { return &renderer{}, nil })
}

// renderer transforms, clips and sets up each draw at once, and queues its triangles until
// their pixels are needed.
type renderer struct {
	textures driver.Table[texture]
	vertices vertexStage
	geometry assembler
	queue    queue
	resolved []vec // see picture

	pixels    *pixelStage // that of the last draw, while it is still right
	counter   *counter
	inspector inspector
}

func (r *renderer) Limits() driver.Limits {
	return driver.Limits{Name: "Cascade9 reference", TextureSize: 8192, VolumeSize: 512, SampleCounts: []int{2, 4, 8}}
}

func (r *renderer) Stats() driver.Stats { return driver.Stats{} }

func (r *renderer) Draw(s *driver.State, d *driver.Draw) {
	const vertexOnly = driver.DirtyWorld | driver.DirtyView | driver.DirtyLights
	shape := shapeOf(s, d)
	if r.queue.full() {
		r.flush()
	}
	if r.pixels == nil || s.Dirty&^vertexOnly != 0 || r.pixels.shape != shape || r.inspector.report != nil {
		r.pixels = r.newPixelStage(s, shape)
	}
	r.vertices.prepare(s, s.Dirty, r.pixels.sampled)
	r.geometry.draw(s, d, &r.vertices, r.pixels, &r.queue)
	r.pixels.target.texture.drawnInto()
	if r.inspector.report != nil {
		r.flush()
	}
}

func (r *renderer) flush() {
	r.queue.run()
	r.pixels = nil
}

func (r *renderer) ProcessVertices(s *driver.State, d *driver.Draw, out []driver.ProcessedVertex) {
	var stage vertexStage
	stage.prepare(s, driver.DirtyAll, 1<<driver.Stages-1)
	parallel(len(out), verticesPerTask, func(_, from, to int) {
		var v vertex
		for i := from; i < to; i++ {
			stage.process(&v, d, d.MinVertex+i)
			out[i] = stage.export(&v)
		}
	})
}

// Buffers are read during Draw, so there is nothing to keep of them.

func (r *renderer) BufferChanged(*driver.Buffer, int, int) {}
func (r *renderer) DestroyBuffer(*driver.Buffer)           {}

// maxTexels bounds a texture's top level, of which the renderer keeps 16 bytes a texel whatever
// the format.
const maxTexels = 1 << 27

func (r *renderer) CreateTexture(t *driver.Texture) error {
	if n := t.Width * t.Height * t.Depth * t.Faces() * t.Samples; n > maxTexels {
		return fmt.Errorf("%w: %d texels and samples are more than its limit of %d", driver.ErrOutOfMemory, n, maxTexels)
	}
	*r.textures.At(t.ID) = newTexture(t)
	return nil
}

func (r *renderer) TextureChanged(s driver.Surface, box pixel.Box) {
	r.textures[s.Texture.ID].changed(s, box)
}

func (r *renderer) DestroyTexture(t *driver.Texture) { r.textures[t.ID] = nil }

func (r *renderer) Present(driver.Surface) error { return r.Finish() }

func (r *renderer) Finish() error {
	r.flush()
	return nil
}

func (r *renderer) Close() error {
	*r = renderer{}
	return nil
}

type counter struct {
	renderer *renderer
	samples  atomic.Uint64
}

func (r *renderer) CountSamples() driver.Counter {
	r.counter, r.pixels = &counter{renderer: r}, nil
	return r.counter
}

func (r *renderer) StopCounting() { r.counter, r.pixels = nil, nil }

func (c *counter) Result() (uint64, error) {
	c.renderer.flush()
	return c.samples.Load(), nil
}

func (c *counter) Release() {}
