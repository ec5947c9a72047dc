package ref

import (
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/ref/internal/merge"
	"github.com/cascade9/cascade9/d3d9/ref/internal/raster"
	"github.com/cascade9/cascade9/d3d9/ref/internal/shade"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
)

// pipeline is the steps after the vertex stage, set up for one or more draws.
type pipeline struct {
	tag    int32 // its place in the queue
	raster raster.Setup
	shade  shade.Stage
	merge  merge.Stage

	triangleByTriangle bool // a span may hold only one
	inspector          *inspector
	options            shade.Options
}

// vertexOnly is the state that no pipeline depends on.
const vertexOnly = driver.DirtyWorld | driver.DirtyView | driver.DirtyLights | driver.DirtyVertexConstants

// appearance is what pipelines take from the state that most often changes from one draw to the next.
type appearance struct {
	textures [driver.Samplers]*driver.Texture
	lods     [driver.Samplers]uint8
	palette  *pixel.Palette
	factor   driver.Word
}

const ofAppearance = driver.DirtyTextures | driver.DirtyMaterial

// sibling is a queued pipeline that differs from the current one only in its appearance.
type sibling struct {
	appearance appearance
	pipeline   *pipeline
}

const mostSiblings = 32

// siblingFor saves setting a pipeline up again when draws take turns among a few textures.
func (r *renderer) siblingFor(s *driver.State, shape raster.Shape) *pipeline {
	a := appearance{textures: s.Textures, palette: s.Palette, factor: s.Render[d3d9.RS_TEXTUREFACTOR]}
	for slot, t := range &s.Textures {
		if t != nil {
			a.lods[slot] = uint8(t.LOD)
		}
	}
	for i := range r.siblings {
		if r.siblings[i].appearance == a {
			return r.siblings[i].pipeline
		}
	}
	p := r.newPipeline(s, shape)
	if len(r.siblings) < mostSiblings {
		r.siblings = append(r.siblings, sibling{a, p})
	}
	return p
}

func (r *renderer) Draw(s *driver.State, d *driver.Draw) {
	if r.queue.full() {
		r.flush()
	}
	r.queue.shared.Notice(s)
	primitive := d3d9.PrimitiveType(d.Primitive)
	shape := raster.ShapeOf(s, primitive)
	if r.pipeline == nil || s.Dirty&^(vertexOnly|ofAppearance) != 0 || r.pipeline.raster.Shape != shape {
		r.useSurfaces(s)
		r.siblings = r.siblings[:0]
		r.pipeline, r.vertices = r.newPipeline(s, shape), nil
	} else if s.Dirty&ofAppearance != 0 {
		r.pipeline = r.siblingFor(s, shape)
	}
	if r.vertices == nil || s.Dirty != 0 {
		r.vertices = r.queue.stages.next()
		r.vertices.Prepare(s, &r.pipeline.shade.Signature, &r.queue.shared, r, r.noise)
	}
	g := r.queue.draws.next()
	g.Primitive, g.Primitives = primitive, raster.PrimitivesIn(primitive, d.Count)
	g.Vertices, g.Setup, g.Tag = r.vertices, &r.pipeline.raster, r.pipeline.tag
	g.Source.Refer(s.Layout, d, r)
	r.queue.add(g, d.Instances)
	if r.inspector.report != nil {
		r.flush()
	}
}

// Repeat declines, since a draw costs little beside its pixels.
func (r *renderer) Repeat() []byte { return nil }

// ShaderCreated has nothing to compile.
func (r *renderer) ShaderCreated(*driver.Shader) {}

// useSurfaces flushes a queue whose draws go elsewhere.
func (r *renderer) useSurfaces(s *driver.State) {
	if r.queue.goesTo(s) {
		return
	}
	r.flush()
	r.queue.targets, r.queue.depthBuffer = s.Targets, s.DepthBuffer
	for i, target := range s.Targets {
		r.queue.surfaces.Targets[i] = r.surfaceOf(target)
	}
	r.queue.surfaces.DepthBuffer = r.surfaceOf(s.DepthBuffer)
}

func (r *renderer) newPipeline(s *driver.State, shape raster.Shape) *pipeline {
	tag := int32(r.queue.pipelines.used)
	p := r.queue.pipelines.next()
	watching := r.inspector.report != nil
	p.tag, p.triangleByTriangle, p.inspector = tag, watching || r.noise != nil, nil
	if watching {
		p.inspector = &r.inspector
	}
	p.options = shade.Options{
		Textures: r, Raster: &p.raster, Sprites: raster.DrawsSprites(s, shape),
		Noise: r.noise, ShownStages: r.inspector.shownStages, Watching: watching,
	}
	p.shade.Prepare(s, &p.options)
	p.raster.Prepare(s, shape, &p.shade.Signature, r.noise)
	options := merge.Options{
		Surfaces: &r.queue.surfaces, Samples: p.raster.Samples, Noise: r.noise,
		Shaded: p.shade.Targets, TestsLate: p.shade.DecidesDepth || watching,
	}
	if r.counter != nil {
		options.Counter = &r.counter.samples
	}
	p.merge.Prepare(s, &options)
	return p
}
