package ref

import (
	"github.com/cascade9/cascade9/d3d9/ref/internal/merge"
	"github.com/cascade9/cascade9/d3d9/ref/internal/raster"
	"github.com/cascade9/cascade9/d3d9/ref/internal/shade"
	"github.com/cascade9/cascade9/d3d9/ref/internal/texture"
)

// worker is the memory of one core. The rows of lanes come first, where they are aligned.
type worker struct {
	textures  texture.Workspace
	shading   shade.Workspace
	merging   merge.Workspace
	span      raster.Span
	assembler raster.Assembler

	pipeline *pipeline // that of the span
	quads    []raster.Quad
}

// draw takes the part of a triangle that lies in one band through the pipeline.
func (w *worker) draw(t *raster.Triangle, p *pipeline, band int) {
	if p != w.pipeline || p.triangleByTriangle {
		w.finishSpan()
		w.pipeline = p
		w.span.Reset(p.merge.Blends())
	}
	w.quads = t.Scan(w.quads[:0], &p.raster, band)
	p.merge.TestEarly(t, w.quads)
	waiting := w.span.Add(t, w.quads)
	for len(waiting) > 0 {
		w.finishSpan()
		waiting = w.span.Add(t, waiting)
	}
}

// finishSpan shades and merges the span, and empties it.
func (w *worker) finishSpan() {
	p, span := w.pipeline, &w.span
	if len(span.Quads) == 0 {
		return
	}
	span.Weigh()
	if p.inspector != nil {
		p.inspector.begin(span, &w.textures)
	}
	p.shade.Shade(span, &w.shading)
	p.merge.Merge(span, &w.merging)
	if span.Watched != nil {
		p.inspector.end(span, &w.textures)
	}
	span.Reset(p.merge.Blends())
}
