package ref

import (
	"image"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/internal/trace"
	"github.com/cascade9/cascade9/d3d9/ref/internal/lanes"
	"github.com/cascade9/cascade9/d3d9/ref/internal/raster"
	"github.com/cascade9/cascade9/d3d9/ref/internal/texture"
)

// inspector is what package trace asks for. Ordinary drawing pays for it once a span.
type inspector struct {
	pixel       image.Point
	report      func(trace.Fragment)
	target      *texture.Surface
	shownStages int
}

// Watch implements trace.Inspector.
func (r *renderer) Watch(pixel image.Point, report func(trace.Fragment)) {
	r.flush()
	r.inspector.pixel, r.inspector.report, r.inspector.target = pixel, report, &r.queue.surfaces.Targets[0]
}

// ShowStage implements trace.Inspector.
func (r *renderer) ShowStage(stage int) {
	r.flush()
	r.inspector.shownStages = max(stage+1, 0)
}

// begin starts a record if the span covers the watched pixel.
func (in *inspector) begin(span *raster.Span, w *texture.Workspace) {
	for lane := range int(span.Lanes()) {
		if image.Pt(span.Pixel(lane)) == in.pixel && span.Quads[lane/lanes.PerQuad].Covered.Lanes().Has(lane) {
			span.Watched, span.WatchedLane = &trace.Fragment{Before: in.color(w)}, lane
		}
	}
}

func (in *inspector) end(span *raster.Span, w *texture.Workspace) {
	span.Watched.After = in.color(w)
	in.report(*span.Watched)
	span.Watched = nil
}

func (in *inspector) color(w *texture.Workspace) d3d9.ColorValue {
	if !in.target.Exists() {
		return d3d9.ColorValue{}
	}
	return d3d9.ColorValue(in.target.Pixel(in.pixel.X, in.pixel.Y, w).Color())
}
