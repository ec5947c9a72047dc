// Package ref is the software reference renderer, and the project's definition of the right picture.
//
// It reads the device's state itself and shares no key, optimiser or translator with the OpenGL
// renderer, so that their agreement means something. It uses every core, and gives the same bytes
// on any number of cores and any processor: edges are fixed-point, each band of rows takes its
// triangles in order, and no multiplication is fused with an addition.
package ref

import (
	"sync/atomic"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/ref/internal/texture"
	"github.com/cascade9/cascade9/d3d9/ref/internal/vertex"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
)

// Renderer returns the reference renderer, for [d3d9.CreateDevice].
func Renderer() d3d9.Renderer {
	return driver.NewRenderer(func() (driver.Driver, error) { return newRenderer(), nil })
}

// renderer copies what each draw needs into a queue, which runs when the pixels are wanted.
type renderer struct {
	textures driver.Table[texture.Texture]
	buffers  driver.Table[bufferCopy]
	crew     crew
	queue    queue
	copier   copier

	// Those of the last draw, while they are still right.
	pipeline *pipeline
	vertices *vertex.Stage
	siblings []sibling

	counter   *counter
	noise     *driver.Noise
	inspector inspector
}

func newRenderer() *renderer {
	r := new(renderer)
	r.queue.crew, r.queue.generation = &r.crew, 1
	r.copier.crew = &r.crew
	return r
}

func (r *renderer) Limits() driver.Limits {
	return driver.Limits{Name: "Cascade9 reference", TextureSize: texture.MaxSize, VolumeSize: 512, SampleCounts: []int{2, 4, 8}}
}

func (r *renderer) Stats() driver.Stats { return driver.Stats{} }

// flush draws all that is queued.
func (r *renderer) flush() {
	r.queue.drain()
	r.queue.reset()
	r.pipeline, r.vertices = nil, nil
}

func (r *renderer) CreateTexture(from *driver.Texture) error {
	t, err := texture.New(from)
	if err != nil {
		return err
	}
	*r.textures.At(from.ID) = t
	return nil
}

func (r *renderer) TextureChanged(s driver.Surface, box pixel.Box) {
	r.textures[s.Texture.ID].Changed(s, box)
	r.siblings = r.siblings[:0]
}

func (r *renderer) DestroyTexture(from *driver.Texture) {
	t := r.textures[from.ID]
	if t.LastUse == r.queue.generation {
		r.flush()
	}
	t.Free()
	r.textures[from.ID] = nil
}

// current returns a texture with its latest contents. The draws that need the old ones are made first.
func (r *renderer) current(from *driver.Texture) *texture.Texture {
	t := r.textures[from.ID]
	if t.Stale() {
		if t.LastUse == r.queue.generation {
			r.queue.drain()
		}
		t.Refresh(&r.crew.caller().textures)
	}
	t.LastUse = r.queue.generation
	return t
}

func (r *renderer) surfaceOf(s driver.Surface) texture.Surface {
	if !s.Exists() {
		return texture.Surface{}
	}
	return r.current(s.Texture).SurfaceOf(s)
}

// Bind implements interpret.Binder.
func (r *renderer) Bind(sampler *texture.Sampler, s *driver.State, slot int) {
	if s.Textures[slot] == nil {
		*sampler = texture.Sampler{}
		return
	}
	sampler.Prepare(r.current(s.Textures[slot]), &s.Sampler[slot], s.Palette)
}

func (r *renderer) Present(driver.Surface) error { return r.Finish() }

func (r *renderer) Finish() error {
	r.flush()
	return nil
}

func (r *renderer) Close() error {
	r.crew.finish()
	*r = renderer{}
	return nil
}

// SetNoise implements driver.Noisy.
func (r *renderer) SetNoise(n *driver.Noise) { r.noise, r.pipeline = n, nil }

type counter struct {
	renderer *renderer
	samples  atomic.Uint64
}

func (r *renderer) CountSamples() driver.Counter {
	r.counter, r.pipeline = &counter{renderer: r}, nil
	return r.counter
}

func (r *renderer) StopCounting() { r.counter, r.pipeline = nil, nil }

func (c *counter) Result() (uint64, error) {
	c.renderer.flush()
	return c.samples.Load(), nil
}

func (c *counter) Release() {}
