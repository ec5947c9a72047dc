// Package shade is the reference renderer's third step. It gives each pixel of a span its colour,
// by the texture cascade or a pixel shader, and then fogs it.
package shade

import (
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/ref/internal/exact"
	"github.com/cascade9/cascade9/d3d9/ref/internal/fog"
	"github.com/cascade9/cascade9/d3d9/ref/internal/interpret"
	"github.com/cascade9/cascade9/d3d9/ref/internal/lanes"
	"github.com/cascade9/cascade9/d3d9/ref/internal/raster"
	"github.com/cascade9/cascade9/d3d9/ref/internal/texture"
	"github.com/cascade9/cascade9/d3d9/ref/internal/vertex"
	"github.com/cascade9/cascade9/internal/bytecode"
	"github.com/cascade9/cascade9/internal/driver"
)

// colorer is the part of shading that a pixel shader replaces.
type colorer interface {
	// prepare copies the state, and adds to a signature what it needs from vertices.
	prepare(s *driver.State, signature *vertex.Signature, o *Options)
	// color fills the span's Colors.
	color(span *raster.Span, w *Workspace)
}

// Options is what shading depends on besides the device's state.
type Options struct {
	Textures    interpret.Binder
	Raster      *raster.Setup // which need not be prepared yet
	Sprites     bool
	Noise       *driver.Noise
	ShownStages int  // unless it is 0, the cascade stops after this many, without specular or fog
	Watching    bool // a span may be Watched
}

// Stage is a copy of the state that shading depends on.
type Stage struct {
	Signature vertex.Signature
	Targets   uint8 // a bit for each that it has a colour for
	// DecidesDepth says that a pixel's depth, or whether it is drawn at all, is not known before it is shaded.
	DecidesDepth bool

	colorer  colorer
	fog      fog.Fog
	fogColor exact.Vec
	fogSlot  int
	noise    *driver.Noise

	cascadeRoom *cascade
	shaderRoom  *pixelShader
}

// Prepare copies the state.
func (st *Stage) Prepare(s *driver.State, o *Options) {
	st.Signature.Reset()
	st.fog, st.noise = fog.Of(s), o.Noise
	if shader := s.PixelShader; shader != nil {
		st.colorer = allocated(&st.shaderRoom)
		st.Targets, st.DecidesDepth = shader.Targets, shader.Kills || shader.WritesDepth
		if shader.Version == bytecode.PS30 {
			st.fog.Source = fog.None
		}
	} else {
		st.colorer = allocated(&st.cascadeRoom)
		st.Targets, st.DecidesDepth = 1, false
		if o.ShownStages > 0 {
			st.fog.Source = fog.None
		}
	}
	st.colorer.prepare(s, &st.Signature, o)
	st.fogColor = exact.FromColor(s.Render[d3d9.RS_FOGCOLOR].Color())
	if st.fog.Source == fog.Given || st.fog.Source == fog.VertexDistance {
		st.fogSlot = st.Signature.Add(vertex.FogFactor, 0)
	}
}

func allocated[T any](room **T) *T {
	if *room == nil {
		*room = new(T)
	}
	return *room
}

// Workspace is the scratch memory of one core.
type Workspace struct {
	scratch   lanes.Vec
	registers registers

	Textures *texture.Workspace
	machine  *interpret.Machine
}

// Shade fills the span's Colors and Depths, and removes the pixels that a shader kills.
func (st *Stage) Shade(span *raster.Span, w *Workspace) {
	span.Depths = nil
	st.colorer.color(span, w)
	if st.fog.Source != fog.None {
		st.applyFog(span, w)
	}
	for target := 0; st.noise != nil && target < driver.Targets; target++ {
		if st.Targets>>target&1 != 0 {
			disturb(span, target, st.noise)
		}
	}
	if span.Watched != nil {
		span.Watched.Color = watched(span, span.Colors[0])
	}
}

func (st *Stage) applyFog(span *raster.Span, w *Workspace) {
	n, factors, distances, color := span.Lanes(), &w.scratch[0], &w.scratch[1], &w.scratch[2]
	switch st.fog.Source {
	case fog.PixelDepth:
		span.TriangleDepths(distances)
		st.fog.AtPixels(n, factors, distances, color)
	case fog.PixelW:
		st.fog.AtPixels(n, factors, &span.W, color)
	default:
		span.Interpolate(lanes.Rows{factors}, st.fogSlot, 1)
	}
	n.Saturate(factors, factors)
	for channel, row := range span.Colors[0][:3] {
		n.Fill(color, st.fogColor.Array()[channel])
		n.Lerp(row, color, row, factors)
	}
	if span.Watched != nil {
		span.Watched.Fogged, span.Watched.FogFactor = true, factors[span.WatchedLane]
	}
}

func watched(span *raster.Span, rows lanes.Rows) d3d9.ColorValue {
	return d3d9.ColorValue(rows.At(span.WatchedLane).Color())
}

func saturate(n lanes.Count, rows lanes.Rows) {
	for _, row := range rows {
		n.Saturate(row, row)
	}
}
